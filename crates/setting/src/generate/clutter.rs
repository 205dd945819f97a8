//! Clues that get in each other's way, as their drawings show.

use super::draft::Draft;
use super::generator::Generator;
use super::literal::Literal;
use ninefold_lang::{Mark, drawing};
use ninefold_syntax::program::{Cell, Grid, Shape, StmtKind};
use rustc_hash::{FxHashMap, FxHashSet};

/// The grid is cut into so many parts each way, to see whether the clues leave one bare.
const PARTS: i64 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Clutter {
    /// Places where a new clue crosses or overlaps one that is written by hand.
    pub on_hand_set: usize,
    /// Givens and other new clues in the cell of a new icon.
    pub on_icons: usize,
    /// Places where two new clues cross or overlap.
    pub crossings: usize,
    /// Parts of the grid with no clue.
    pub bare_parts: usize,
}

/// A point in quarters of a cell, and whether it is the middle of a step round a wrapping edge.
type Point = (i64, i64, bool);

impl Generator<'_> {
    /// Of a draft that is loaded.
    pub fn clutter(&mut self, draft: &Draft) -> Clutter {
        self.work += self.work_of_a_walk(draft);
        let Ok(drawn) = drawing(&self.program) else { return Clutter::default() };
        let (grid, clues) = (&self.program.grid, &self.program.clues);
        let mut chosen = FxHashMap::<_, Vec<Cell>>::default();
        for (index, group) in self.plan.groups.iter().enumerate() {
            let span = self.plan.groups[group.within.unwrap_or(index)].span;
            chosen.entry(span).or_default().extend(draft.copies(index).flatten().flat_map(Literal::cells));
        }
        let is_new = |mark: &&Mark| {
            let has_chosen = chosen.get(&clues[mark.clue].stmt.span).is_some_and(|own| !own.is_empty());
            has_chosen && !mark.cells.iter().all(|cell| self.plan.fixed_cells.contains(cell))
        };
        let (new, hand_set): (Vec<&Mark>, Vec<&Mark>) = drawn.marks.iter().partition(is_new);
        let rule = |mark: &Mark| match clues[mark.clue].stmt.kind {
            StmtKind::Call { rule, .. } => Some(rule),
            _ => None,
        };
        let mut taken = FxHashMap::<_, FxHashSet<Point>>::default();
        hand_set.iter().for_each(|mark| taken.entry(rule(mark)).or_default().extend(points(grid, mark)));
        // A rule whose marks cover nearly all cells, as a full killer's do, is a background for those of other rules.
        let is_background = |points: &FxHashSet<Point>| {
            4 * grid.cells().filter(|&cell| points.contains(&middle(grid, &[cell]))).count() > 3 * grid.cells().count()
        };
        let taken = Vec::from_iter(taken.iter().map(|(rule, points)| (*rule, points, is_background(points))));
        let (mut clutter, mut owners) = (Clutter::default(), FxHashMap::default());
        for (mark, point) in new.iter().flat_map(|mark| points(grid, mark).into_iter().map(move |point| (mark, point)))
        {
            let meets = |&(other, points, is_background): &(_, &FxHashSet<Point>, bool)| {
                points.contains(&point) && (other == rule(mark) || !is_background)
            };
            clutter.on_hand_set += usize::from(taken.iter().any(meets));
            clutter.crossings += usize::from(owners.insert(point, mark.clue).is_some_and(|other| other != mark.clue));
        }
        let has = |marks: &[&Mark], shape, cell| marks.iter().any(|mark| mark.shape == shape && mark.cells == [cell]);
        let mut named = FxHashSet::default();
        for &cell in chosen.values().flatten() {
            let is_named_again = !named.insert(cell);
            let has_new_icon = has(&new, Shape::Icon, cell);
            let is_covered =
                has(&hand_set, Shape::Icon, cell) || has_new_icon && has(&hand_set, Shape::DigitText, cell);
            clutter.on_hand_set += usize::from(is_covered);
            clutter.on_icons += usize::from(is_named_again && has_new_icon);
        }
        let part = |&cell: &Cell| {
            let (row, column) = grid.position(cell);
            ((row - 1) * PARTS / i64::from(grid.height), (column - 1) * PARTS / i64::from(grid.width))
        };
        let marked = drawn.marks.iter().flat_map(|mark| &mark.cells).filter(|cell| cell.0 < grid.area());
        clutter.bare_parts = (PARTS * PARTS) as usize - crate::sorted(marked.map(part)).len();
        clutter
    }

    /// Whether a draft that is loaded keeps off icons and hand-set clues, as far as this attempt minds.
    pub fn is_tidy(&mut self, draft: &Draft) -> bool {
        !self.minds_clutter || matches!(self.clutter(draft), Clutter { on_hand_set: 0, on_icons: 0, .. })
    }
}

/// What a mark takes up. A digit takes nothing, since givens may well stand on lines and in cages.
fn points(grid: &Grid, mark: &Mark) -> Vec<Point> {
    let cells = Vec::from_iter(mark.cells.iter().copied().filter(|&cell| grid.group_of(cell).is_none()));
    let each = cells.chunks(1).map(|cell| middle(grid, cell));
    match mark.shape {
        _ if cells.is_empty() => Vec::new(),
        Shape::Line | Shape::ArrowLine => each.chain(cells.windows(2).map(|step| middle(grid, step))).collect(),
        Shape::Outline => each.collect(),
        Shape::OutsideText => {
            let beyond = |(row, column, _): Point| {
                mark.direction.map(|way| (row + 4 * i64::from(way.down), column + 4 * i64::from(way.right), false))
            };
            each.filter_map(beyond).collect()
        }
        Shape::Circle
        | Shape::Square
        | Shape::Diamond
        | Shape::Text
        | Shape::CornerText
        | Shape::Arrow
        | Shape::Edge
        | Shape::Icon => vec![middle(grid, &cells)],
        _ => Vec::new(),
    }
}

fn middle(grid: &Grid, places: &[Cell]) -> Point {
    let (halves, count) = (Vec::from_iter(places.iter().map(|&place| grid.halves(place))), places.len() as i64);
    let (rows, columns) = halves.iter().fold((0, 0), |sum, place| (sum.0 + place.0, sum.1 + place.1));
    let wraps = matches!(halves[..], [a, b] if a.0.abs_diff(b.0).max(a.1.abs_diff(b.1)) > 2);
    (2 * rows / count, 2 * columns / count, wraps)
}
