//! A puzzle taken apart into its single requirements, any set of which can be lowered to a model of its own.

mod claims;
mod form;
pub mod formula;
mod notes;
mod readback;
mod region;
mod scope;
mod tallies;
mod totals;
mod tracing;
mod unknowns;

pub use form::{Area, Form, Members};
pub use notes::{Subject, Telling, listed_source};
pub use region::OneRegion;
pub use tallies::Tally;
pub use totals::{Summand, Total};
pub use unknowns::{Place, Unknown};

use super::anchors::find_anchors;
use super::area_loops::AreaLoops;
use super::lowering::Lowering;
use super::tables::Relation;
use super::{Wiring, halt};
use crate::run::{Declared, Interpreter, Layers, Provenance, Requirement, StopSignal, Unknowns};
use crate::term::{Leaf, Shape, Terms};
use crate::{Halt, Layer, Wordings};
use claims::Claims;
use formula::Claim;
use ninefold_engine::{Lit, Model, Var};
use ninefold_syntax::program::Cell;
use ninefold_syntax::{Program, Span};
use notes::{Note, NoteTaker, Notes};
use rustc_hash::{FxHashMap, FxHashSet};
use scope::Leaves;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// Words that follow a noun, and cannot be part of it.
const AFTER_NOUNS: &str = "is are has have must may can cannot do does add sum hold holds starts shows of in on at to by from with between that and or";

/// One requirement: a `require` as run once, or what makes a layer a path or a division.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Its clue, as an index into the program's clues, and its statement. A layer's own form has neither.
    pub origin: Option<(usize, Span)>,
    /// The innermost public rule, or the layer.
    pub rule: String,
    /// An index into [`Pieces::subjects`].
    pub subject: usize,
    /// What is wrong where it does not hold, in its rule's words.
    pub complaint: String,
    /// How much that says.
    pub telling: Telling,
    /// The cells to point at, sorted. None if it is about the whole grid.
    pub cells: Vec<Cell>,
    /// Its mathematical form.
    pub form: Form,
    /// The unknowns that it reads, sorted, as indices into [`Pieces::unknowns`].
    pub scope: Vec<usize>,
}

/// Some pieces as a model.
#[derive(Clone, Debug)]
pub struct Lowered {
    /// What the engine solves.
    pub model: Model,
    /// The unknowns that it has, sorted, with their variables.
    pub vars: Vec<(usize, Var)>,
    /// For each switched group of pieces, the literal under which it binds.
    pub switches: Vec<Lit>,
}

/// A lowering, and what the posting of its layers' forms gave.
struct Attempt<T> {
    lowered: Lowered,
    forms: T,
    has_misread_labels: bool,
}

/// What a piece is made of.
#[derive(Default)]
struct Content {
    requirements: Vec<Requirement>,
    /// Their places among all those of the puzzle.
    indices: Vec<usize>,
    claims: OnceCell<Vec<Claim>>,
    /// The layers whose forms it needs.
    forms: Vec<usize>,
    /// The definitions that it needs.
    definitions: Vec<usize>,
}

/// A puzzle in pieces.
pub struct Pieces<'a> {
    /// The puzzle.
    pub program: &'a Program,
    /// The parts of a solution. The first is the grid's digits.
    pub layers: Vec<Layer>,
    /// The unknowns of each layer in turn: those of cells in order, and then those of edges.
    pub unknowns: Vec<Unknown>,
    /// The pieces: the forms of layers, and then the requirements in the order of the file.
    pub list: Vec<Piece>,
    /// What the pieces are about.
    pub subjects: Vec<Subject>,
    /// None until [`add_tallies`](Self::add_tallies) is called.
    pub tallies: Vec<Tally>,
    stop: StopSignal<'a>,
    contents: Vec<Content>,
    /// The layers, and then the helpers.
    declared: Vec<Declared>,
    definitions: Vec<Requirement>,
    /// Those that keep wide numbers in their ranges, and tie them to their figures.
    of_wide_numbers: Vec<usize>,
    leaves: Vec<Leaf>,
    /// Lent to each lowering in turn.
    shared: std::cell::Cell<Option<(Terms, FxHashMap<Shape, Relation>)>>,
    claims: OnceCell<Option<RefCell<Claims>>>,
    /// The wordings, and all the rules text in lower case.
    wordings: OnceCell<(Wordings, String)>,
}

impl<'a> Pieces<'a> {
    /// Takes the puzzle apart. Unless `worded`, labels and complaints stay empty, which is quicker.
    pub fn new(program: &'a Program, worded: bool, stop: StopSignal<'a>) -> Result<Self, Halt> {
        let (mut run, taker) = (Interpreter::on_unknowns(program, stop), Rc::new(NoteTaker::new(worded)));
        run.run(taker.clone())?;
        let Notes { mut subjects, list: notes, .. } = taker.finish(&run);
        let (unknowns, leaves): (Vec<_>, Vec<_>) = unknowns::of(&mut run).into_iter().unzip();
        let Interpreter { mut terms, layers, requirements, definitions, .. } = run;
        let Layers { list: mut declared, helpers, .. } = layers;

        let mut drafts: Vec<(Note, Content)> = Vec::new();
        for (index, Declared { layer, unknowns, .. }) in declared.iter().enumerate() {
            if matches!(unknowns, Unknowns::Path(_) | Unknowns::Regions(_)) {
                let note = Note { subject: subjects.len(), complaint: form::complaint(layer), ..Note::default() };
                subjects.push(Subject { label: format!("the {}", layer.name), cells: Vec::new() });
                drafts.push((note, Content { forms: vec![index], ..Content::default() }));
            }
        }
        // A loop over areas asks its question of each cell that might start one, and the answers belong together.
        let mut over_areas = FxHashMap::default();
        // Nor can a player fill in a helper, so all that one subject asks of helpers is one piece.
        let mut of_helpers = FxHashMap::default();
        let helper_leaves: FxHashSet<usize> = helpers.leaves.into_iter().flatten().collect();
        let reads_helper = |terms: &Terms, Requirement { guard, test, .. }| {
            !helper_leaves.is_empty()
                && terms.chosen_under([guard, test]).iter().any(|leaf| helper_leaves.contains(&leaf.index()))
        };
        let layers: Vec<Layer> = declared.iter().map(|declared| declared.layer.clone()).collect();
        declared.extend(helpers.list);
        for (place, (requirement, mut note)) in requirements.into_iter().zip(notes).enumerate() {
            let mut index = drafts.len();
            if reads_helper(&terms, requirement) {
                index = *of_helpers.entry(note.subject).or_insert(index);
                drafts.get_mut(index).into_iter().for_each(|draft| draft.0.cells.extend(&note.cells));
            } else if let Some(space) = form::areas_gone_through(&terms, &requirement, &declared) {
                index = *over_areas.entry((requirement.provenance, note.subject, space)).or_insert(index);
                note.cells.clear();
            }
            drafts.extend((index == drafts.len()).then(|| (note, Content::default())));
            drafts[index].1.requirements.push(requirement);
            drafts[index].1.indices.push(place);
        }

        let reader = Leaves::new(&terms, &leaves, &definitions, &declared, program.grid.area() as usize);
        let (mut list, mut contents) = (Vec::new(), Vec::new());
        for (Note { subject, complaint, telling, cells }, mut content) in drafts {
            let scope = reader.complete(&terms, &mut content);
            let provenance = content.requirements.first().and_then(|requirement| requirement.provenance);
            let (rule, form) = match provenance {
                Some(provenance) if reads_helper(&terms, content.requirements[0]) => {
                    (Provenance::rule_name(program, provenance.rule), Form::Other)
                }
                Some(provenance) => (
                    Provenance::rule_name(program, provenance.rule),
                    Form::of(&mut terms, &content.requirements, &reader, program.grid.blank()),
                ),
                None => (declared[content.forms[0]].layer.name.clone(), Form::Layer(content.forms[0])),
            };
            let cells = cells_to_mark(cells, &scope, &unknowns, program);
            let origin = provenance.map(|provenance| (provenance.clue, provenance.span));
            list.push(Piece { origin, rule, subject, complaint, telling, cells, form, scope });
            contents.push(content);
        }
        let of_wide_numbers = reader.of_wide_numbers(&mut terms, &declared);
        let shared = Some((terms, FxHashMap::default())).into();
        Ok(Self {
            program,
            layers,
            unknowns,
            list,
            subjects,
            tallies: Vec::new(),
            stop,
            contents,
            declared,
            definitions,
            of_wide_numbers,
            leaves,
            shared,
            claims: OnceCell::new(),
            wordings: OnceCell::new(),
        })
    }

    /// A piece's requirements as formulas. A layer's own form has none, and nor has any piece after a stop.
    pub fn claims(&self, piece: usize) -> &[Claim] {
        let content = &self.contents[piece];
        content.claims.get_or_init(|| {
            let new = || Claims::new(self.program, self.stop).ok().map(RefCell::new);
            let claim =
                |(&index, original)| self.claims.get_or_init(new).as_ref()?.borrow_mut().of(self, index, original);
            content.indices.iter().zip(&content.requirements).filter_map(claim).collect()
        })
    }

    /// What the rules say to players.
    pub fn wordings(&self) -> &Wordings {
        &self.texts().0
    }

    /// Whether the rules text has these words after an article, so that players know them as the name of a thing.
    pub fn speaks_of(&self, words: &str) -> bool {
        let text = &self.texts().1;
        text.match_indices(&format!(" {words}")).any(|(at, found)| {
            let before = text[..at].rsplit([' ', '\n', '\'', '’']).next().unwrap_or_default();
            let after = text[at + found.len()..].split([',', '.', ':', ';', '\n']).next().unwrap_or_default();
            // It must end its phrase, as "dot" does in "a dot joins", and "blue" does not in "a blue line".
            let ends_phrase =
                after.strip_prefix(' ').and_then(|after| after.split(' ').next()).map_or(after.is_empty(), |next| {
                    AFTER_NOUNS.split(' ').any(|word| word == next) || next.ends_with('s') && before != "the"
                });
            ends_phrase && matches!(before, "a" | "an" | "the" | "each" | "its" | "their" | "s")
        })
    }

    fn texts(&self) -> &(Wordings, String) {
        self.wordings.get_or_init(|| {
            let wordings = Wordings::of(self.program);
            let text = Vec::from_iter(wordings.printed().chain(self.program.rules_text.as_deref())).join("\n");
            (wordings, text.to_lowercase())
        })
    }

    /// Whether the caller that took the puzzle apart wants a stop.
    pub fn must_stop(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }

    /// A model of these pieces alone. Those in `always` always bind, and each group in `switched` has a switch.
    pub fn lower(&self, always: &[usize], switched: &[&[usize]]) -> Result<Lowered, Halt> {
        let all = || always.iter().chain(switched.iter().copied().flatten());
        let scope = sorted(all().flat_map(|&piece| &self.list[piece].scope));
        let forms = sorted(all().flat_map(|&piece| &self.contents[piece].forms));
        let layers = || forms.iter().map(|&layer| &self.declared[layer]);
        let attempt = |sure: &[usize]| {
            self.lower_with(&scope, &[], (always, switched), |lowering| {
                lowering.anchors = find_anchors(&lowering.terms, layers(), &self.requirements(sure));
                layers().for_each(|declared| drop(lowering.wire(declared)));
            })
        };
        // As in `compile`, it takes a second try, with no anchors, if a rule reads the order of labels.
        match attempt(if forms.is_empty() { &[] } else { always })? {
            Attempt { has_misread_labels: true, .. } => attempt(&[]).map(|second| second.lowered),
            first => Ok(first.lowered),
        }
    }

    fn requirements(&self, pieces: &[usize]) -> Vec<Requirement> {
        pieces.iter().flat_map(|&piece| &self.contents[piece].requirements).copied().collect()
    }

    /// Like [`lower`](Self::lower), with every layer and its form, whether a piece reads it or not.
    pub fn lower_on_all_layers(&self, always: &[usize], switched: &[&[usize]]) -> Result<(Lowered, Wiring), Halt> {
        let scope = Vec::from_iter(0..self.unknowns.len());
        let of_layers = (0..self.list.len()).take_while(|&piece| self.list[piece].origin.is_none());
        let always = sorted(always.iter().chain(&of_layers.collect::<Vec<_>>()));
        let attempt = self.lower_with(&scope, &self.of_wide_numbers, (&always, switched), |lowering| {
            let mut wiring = Wiring(self.declared.iter().map(|declared| lowering.wire(declared)).collect());
            wiring.0.truncate(self.layers.len() - self.tallies.iter().map(|tally| tally.counts.len()).sum::<usize>());
            wiring
        })?;
        Ok((attempt.lowered, attempt.forms))
    }

    /// `forms` posts what makes the layers paths or regions.
    fn lower_with<T>(
        &self,
        scope: &[usize],
        definitions: &[usize],
        (always, switched): (&[usize], &[&[usize]]),
        forms: impl FnOnce(&mut Lowering) -> T,
    ) -> Result<Attempt<T>, Halt> {
        let (mut terms, relations) = self.shared.take().expect("one lowering runs at a time");
        terms.effort = 0;
        let mut lowering = Lowering::new(terms, self.stop);
        (lowering.relations, lowering.mutual) = (relations, Some(Vec::new()));
        let vars = scope.iter().map(|&unknown| (unknown, lowering.var(self.leaves[unknown]))).collect();
        let forms = forms(&mut lowering);
        let switches: Vec<Lit> = switched.iter().map(|_| lowering.model.new_bool()).collect();
        let groups =
            || std::iter::once((Lit::TRUE, always)).chain(switches.iter().copied().zip(switched.iter().copied()));
        let contents =
            || groups().flat_map(|(when, group)| group.iter().map(move |&piece| (when, &self.contents[piece])));
        let definitions = sorted(contents().flat_map(|(_, content)| &content.definitions).chain(definitions));
        let definitions = definitions.iter().map(|&index| (Lit::TRUE, &self.definitions[index]));
        let requirements =
            contents().flat_map(|(when, content)| content.requirements.iter().map(move |one| (when, one)));
        let mut loops = AreaLoops::new(&self.declared);
        let mut result = definitions.chain(requirements).try_for_each(|(when, requirement)| {
            loops.require(&mut lowering, when, requirement.guard, requirement.test);
            lowering.finish()
        });
        loops.close(&mut lowering);
        result = result.and_then(|()| lowering.finish());
        lowering.post_cliques();
        let has_misread_labels = lowering.has_misread_labels();
        self.shared.set(Some((lowering.terms, lowering.relations)));
        result.map_err(|failure| halt(failure, self.program, None))?;
        Ok(Attempt { lowered: Lowered { model: lowering.model, vars, switches }, forms, has_misread_labels })
    }
}

fn sorted<'a, T: Copy + Ord + 'a>(items: impl IntoIterator<Item = &'a T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().copied().collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// The cells that the complaint names, or failing those the ones that are read, unless that is most of the grid.
fn cells_to_mark(named: Vec<Cell>, scope: &[usize], unknowns: &[Unknown], program: &Program) -> Vec<Cell> {
    if !named.is_empty() {
        return program.grid.cells_at(named);
    }
    let read = sorted(scope.iter().flat_map(|&unknown| &unknowns[unknown].cells));
    let grid = &program.grid;
    if read.len() as u32 > (grid.area() / 2).max(grid.width).max(grid.height) { Vec::new() } else { read }
}
