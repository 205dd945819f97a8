//! The forms of requirement for which players have techniques of their own.

use super::scope::Leaves;
use crate::run::{Declared, Requirement, Unknowns};
use crate::term::{Node, Num, SpaceId, Terms, Truth};
use crate::{Layer, LayerKind};
use ninefold_engine::Mask;
use ninefold_syntax::program::Cell;
use std::rc::Rc;

/// What kind of thing a piece asks. Its unknowns are the piece's scope.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    /// Its one unknown takes one of these bits.
    Holds(Mask),
    /// Its unknowns, in which a bit stands for the same value, all differ. Any number of cells may be blank, though.
    Distinct,
    /// Its unknowns add up to this.
    Sum(i64),
    /// Some cells form one area.
    Connected,
    /// The total of one area, which the solution chooses, is limited. The plainest kind says how.
    AreaSum(Option<Area>),
    /// No number repeats among cells that the solution chooses, such as an area. If it says that of the digits in
    /// every area of a set of cells, it has the set's members.
    DistinctAmong(Option<Members>),
    /// This layer is a path, a loop or a division into regions.
    Layer(usize),
    /// Anything else.
    Other,
}

/// For each grid cell, the unknown that says whether it belongs to a set, and the bits for which it does.
pub type Members = Rc<[(usize, Mask)]>;

/// That the digits of one connected area of a set of cells have a total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    /// The set.
    pub members: Members,
    /// The cell whose area it is.
    pub root: Cell,
    /// The total.
    pub total: i64,
}

impl Form {
    pub(super) fn of(terms: &mut Terms, requirements: &[Requirement], leaves: &Leaves, blank: i64) -> Form {
        let Requirement { guard, test, .. } = requirements[0];
        let whole = terms.implies(guard, test);
        if let (Some((leaf, mask)), 1) = (terms.as_mask(whole), requirements.len()) {
            return leaves.unknown(leaf).map_or(Form::Other, |_| Form::Holds(mask));
        }
        let plain = |terms: &Terms, number| match number {
            Num::Open(id) => match *terms.node(id) {
                Node::Leaf(leaf) => leaves.unknown(leaf).map(|_| leaf),
                _ => None,
            },
            Num::Known(_) => None,
        };
        let all_alike = |terms: &Terms, numbers: &[Num]| {
            let found: Option<Vec<_>> = numbers.iter().map(|&number| plain(terms, number)).collect();
            found.is_some_and(|found| {
                super::sorted(&found).len() == found.len()
                    && found.iter().all(|&leaf| terms.values(leaf) == terms.values(found[0]))
            })
        };
        // A digit of the grid, which counts just where its cell is not blank.
        let counts_if_filled = |terms: &Terms, &(guard, number): &(Truth, Num)| {
            let is_digit = |leaf: &_| leaves.unknown(*leaf).is_some_and(|unknown| unknown < leaves.area);
            plain(terms, number).filter(is_digit).filter(|&leaf| match terms.values(leaf).split_last() {
                Some((&last, digits)) if last == blank => terms.as_mask(guard) == Some((leaf, (1 << digits.len()) - 1)),
                _ => guard == Truth::TRUE,
            })
        };
        let is_house = |terms: &Terms, items: &[(Truth, Num)]| {
            let found: Option<Vec<_>> = items.iter().map(|item| counts_if_filled(terms, item)).collect();
            found.is_some_and(|found| super::sorted(&found).len() == found.len())
        };
        let is_sure = guard == Truth::TRUE;
        match (terms.node(test.id()).clone(), test.is_negated()) {
            (Node::Connected(_), false) if is_sure => Form::Connected,
            (Node::Distinct(items), false) => {
                let (guards, numbers): (Vec<Truth>, Vec<Num>) = items.iter().copied().unzip();
                match guards.iter().all(|&guard| guard == Truth::TRUE) {
                    true if is_sure && all_alike(terms, &numbers) => Form::Distinct,
                    true => Form::Other,
                    false if is_sure && is_house(terms, &items) => Form::Distinct,
                    false => {
                        let guarded: Vec<_> = items.iter().copied().map(Some).collect();
                        let area = plain_area(terms, &guarded, leaves);
                        let is_for_every_area = |(members, _): &(Members, Cell)| {
                            let is_plain =
                                |one: &Requirement| matches!(terms.node(one.guard.id()), Node::FirstOfArea(..));
                            requirements.len() == members.len() && requirements.iter().all(is_plain)
                        };
                        Form::DistinctAmong(area.filter(is_for_every_area).map(|area| area.0))
                    }
                }
            }
            (Node::Within(total, min, max), negated) => {
                let (constant, parts) = terms.expand([(Num::Open(total), 1)]);
                let exact = (min == max).then(|| min - constant);
                let (numbers, factors): (Vec<Num>, Vec<i64>) =
                    parts.iter().map(|part| (Num::Open(part.0), part.1)).unzip();
                let is_plain = is_sure && all_alike(terms, &numbers);
                match (exact, &factors[..]) {
                    (Some(0), [1, -1]) if negated && is_plain => Form::Distinct,
                    (Some(total), _) if !negated && is_plain && factors.iter().all(|&factor| factor == 1) => {
                        Form::Sum(total)
                    }
                    _ if terms.reachable([total]).iter().any(|&id| matches!(terms.node(id), Node::InArea(..))) => {
                        let gates: Vec<_> =
                            parts.iter().map(|part| terms.as_gate(part.0).filter(|_| part.1 == 1)).collect();
                        let plain = exact.filter(|_| !negated && is_sure).zip(plain_area(terms, &gates, leaves));
                        Form::AreaSum(plain.map(|(total, (members, root))| Area { members, root, total }))
                    }
                    _ => Form::Other,
                }
            }
            _ => Form::Other,
        }
    }
}

/// If the items are the digits of the grid, each counted where it lies in one area of a set: the set, and the root.
fn plain_area(terms: &Terms, items: &[Option<(Truth, Num)>], leaves: &Leaves) -> Option<(Members, Cell)> {
    let place = |item: &Option<(Truth, Num)>| {
        let (guard, Num::Open(digit)) = (*item)? else { return None };
        match (terms.node(guard.id()), terms.node(digit)) {
            (&Node::InArea(space, root, node), &Node::Leaf(leaf))
                if !guard.is_negated() && leaves.unknown(leaf) == Some(node as usize) =>
            {
                Some((space, root))
            }
            _ => None,
        }
    };
    let (id, root) = place(items.first()?).filter(|&first| items.iter().all(|item| place(item) == Some(first)))?;
    let space = terms.space(id);
    let is_plain = items.len() == leaves.area && space.cells.iter().map(|cell| cell.index()).eq(0..leaves.area);
    let member = |&test: &Truth| terms.as_mask(test).and_then(|(leaf, mask)| Some((leaves.unknown(leaf)?, mask)));
    let members = space.present.iter().map(member).collect::<Option<_>>()?;
    (is_plain && space.edges.iter().all(|edge| edge.2 == Truth::TRUE)).then_some((members, Cell(root)))
}

/// If the requirement is one turn of a loop over areas that the solution chooses, the space that they lie in.
pub(super) fn areas_gone_through(terms: &Terms, requirement: &Requirement, layers: &[Declared]) -> Option<SpaceId> {
    let picked =
        |test: Truth| if let Node::FirstOfArea(space, _) = *terms.node(test.id()) { Some(space) } else { None };
    terms.conjuncts(requirement.guard).into_iter().find_map(picked).or_else(|| {
        let Node::Distinct(items) = terms.node(requirement.test.id()) else { return None };
        let (label, _) = terms.as_mask(items[0].0)?;
        let mut spaces =
            layers.iter().filter_map(|it| if let Unknowns::Regions(id) = it.unknowns { Some(id) } else { None });
        spaces.find(|&id| terms.space(id).labels.contains(&label))
    })
}

/// What is wrong with a value that the layer cannot have.
pub(super) fn complaint(layer: &Layer) -> String {
    let name = match layer.kind {
        _ if layer.name.len() > 2 => &layer.name.replace('_', " "),
        LayerKind::Loop { .. } => "loop",
        LayerKind::Regions { .. } => "regions",
        _ => "path",
    };
    match layer.kind {
        LayerKind::Loop { .. } => format!("the {name} cannot close as one loop"),
        LayerKind::Regions { .. } => format!("the grid cannot be divided into its {name}"),
        _ => format!("the {name} cannot run from end to end in one line"),
    }
}
