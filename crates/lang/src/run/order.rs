//! The order of a list that follows a path.
//!
//! The cells of an unknown path are listed in reading order, each under the test that the path visits it. That is all
//! that a sum or a loop needs, so the list only notes that its true order is the path's. Whatever minds the order
//! asks for it: in steps of the path where it can (`builtins::along`), and otherwise place by place, here.

use super::interruption::Run;
use super::path::OpenPath;
use super::track::Track;
use super::value::{List, Map};
use super::{Interpreter, Value};
use crate::term::{Num, Truth};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Order {
    /// One that lies within a turn of another comes before it.
    pub stretches: Vec<Stretch>,
    /// Whether the last item is followed by the first, as on a loop.
    pub is_ring: bool,
}

/// Items that come in the order in which a walk visits their nodes.
#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub guide: Guide,
    pub is_backwards: bool,
    /// Each node that the walk may visit, and its items, which are there only if it does. The ranges lie end to end.
    pub turns: Vec<(usize, Range<usize>)>,
    pub spacing: Spacing,
}

/// A path gets its direction only once that is asked for.
#[derive(Clone, Debug)]
pub(crate) enum Guide {
    Path(Rc<OpenPath>),
    Track(Rc<Track>),
}

/// Which items of a stretch can be there together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Spacing {
    /// At most one of each node, and their nodes are successive.
    Unbroken,
    /// At most one of each node.
    Single,
    Several,
}

impl Guide {
    /// For each node, that it is visited.
    pub fn on(&self) -> &[Truth] {
        match self {
            Guide::Path(path) => &path.on,
            Guide::Track(track) => &track.on,
        }
    }

    pub fn is_ring(&self) -> bool {
        match self {
            Guide::Path(path) => path.ends.is_none(),
            Guide::Track(track) => track.is_ring,
        }
    }
}

impl Stretch {
    pub fn items(&self) -> Range<usize> {
        self.turns.first().zip(self.turns.last()).map_or(0..0, |(first, last)| first.1.start..last.1.end)
    }

    /// The same for a list in which what was at `index` now starts at `start(index)`.
    pub fn moved(&self, start: impl Fn(usize) -> usize, stays_unbroken: bool) -> Stretch {
        let turns = self.turns.iter().map(|(node, items)| (*node, start(items.start)..start(items.end))).collect();
        let spacing = match self.items().all(|index| start(index + 1) - start(index) <= 1) {
            true if stays_unbroken => Spacing::Unbroken,
            true => Spacing::Single,
            false => Spacing::Several,
        };
        Stretch { guide: self.guide.clone(), turns, spacing: self.spacing.max(spacing), ..*self }
    }
}

impl Order {
    /// That of the reversed list, which has `length` items.
    pub fn reversed(&self, length: usize) -> Order {
        let turn = |(node, items): &(usize, Range<usize>)| (*node, length - items.end..length - items.start);
        let reverse = |stretch: &Stretch| Stretch {
            guide: stretch.guide.clone(),
            is_backwards: !stretch.is_backwards,
            turns: stretch.turns.iter().rev().map(turn).collect(),
            ..*stretch
        };
        Order { stretches: self.stretches.iter().map(reverse).collect(), ..*self }
    }
}

/// A list that is being made item by item from others, whose order it takes over.
#[derive(Default)]
pub(super) struct ListBuilder {
    pub list: List,
    order: Order,
}

impl ListBuilder {
    /// Notes that item `i` of `source` has become the items from `starts[i]` on. All are pushed.
    pub fn follow(&mut self, source: &List, starts: &[usize], stays_unbroken: bool) {
        let start = |index: usize| starts.get(index).copied().unwrap_or(self.list.items.len());
        let moved: Vec<Stretch> = source.stretches().iter().map(|it| it.moved(start, stays_unbroken)).collect();
        self.order.stretches.extend(moved);
    }

    /// Whether item `i` of `source` has become just item `starts[i]`, under the same guard.
    pub fn mirrors(&self, source: &List, starts: &[usize]) -> bool {
        let first = starts.first().copied().unwrap_or(0);
        self.list.items.len() == first + starts.len()
            && (0..starts.len()).all(|i| starts[i] == first + i && self.list.guard(first + i) == source.guard(i))
    }

    pub fn append(&mut self, source: &List) {
        let starts: Vec<usize> = (self.list.items.len()..).take(source.items.len()).collect();
        source.iter().for_each(|(guard, item)| self.list.push(guard, item.clone()));
        self.follow(source, &starts, true);
    }

    pub fn finish(mut self, is_ring: bool) -> List {
        self.list.set_order(Order { is_ring, ..self.order });
        self.list
    }
}

impl Interpreter<'_> {
    /// The same list with its items in their true order, and as no ring.
    pub(super) fn in_order(&mut self, list: &List) -> Run<List> {
        if list.order.is_none() {
            return Ok(list.clone());
        }
        if let Some(chain) = self.chain(list)? {
            return self.by_places(&chain);
        }
        Ok(self.arrange(list, 0..list.items.len(), list.stretches())?.into_iter().collect())
    }

    /// The same for what a loop goes through.
    pub(super) fn source_in_order(&mut self, source: &Value) -> Run<Value> {
        Ok(match source {
            Value::Choice(cases) => {
                let cases = cases.iter().map(|(guard, case)| Ok((*guard, self.source_in_order(case)?)));
                Value::Choice(Rc::new(cases.collect::<Run<_>>()?))
            }
            Value::Map(map) if !map.keys.stretches().is_empty() => {
                let values = self.in_order(&map.keys.with_items(map.values.clone()))?.items.clone();
                Map { keys: self.in_order(&map.keys)?, values }.into()
            }
            _ if source.has_open_order() => self.in_order(&*source.list()?)?.into(),
            _ => source.clone(),
        })
    }

    fn arrange(&mut self, list: &List, mut range: Range<usize>, mut stretches: &[Stretch]) -> Run<Vec<(Truth, Value)>> {
        let plain = |range: Range<usize>| range.map(|index| (list.guard(index), list.items[index].clone())).collect();
        let mut parts: Vec<Vec<(Truth, Value)>> = Vec::new();
        let lies_in =
            |it: &Stretch, range: &Range<usize>| range.start <= it.items().start && it.items().end <= range.end;
        while let Some(last) = stretches.iter().rposition(|stretch| lies_in(stretch, &range)) {
            let stretch = &stretches[last];
            parts.push(plain(stretch.items().end..range.end));
            (range.end, stretches) = (stretch.items().start, &stretches[..last]);
            parts.push(self.arrange_stretch(list, stretch, stretches)?);
        }
        parts.push(plain(range));
        Ok(parts.into_iter().rev().flatten().collect())
    }

    /// For each place on the path, the items of whichever cell is there.
    fn arrange_stretch(&mut self, list: &List, stretch: &Stretch, inner: &[Stretch]) -> Run<Vec<(Truth, Value)>> {
        let mut turns = Vec::with_capacity(stretch.turns.len());
        let track = self.track_under(&stretch.guide, stretch.is_backwards);
        let positions = self.track_positions(&track);
        for (node, items) in &stretch.turns {
            self.charge(inner.len())?;
            turns.push((positions[*node], self.arrange(list, items.clone(), inner)?));
        }
        let most = turns.iter().map(|turn| turn.1.len()).max().unwrap_or(0);
        let mut arranged = Vec::new();
        for place in (1..=turns.len() as i64).map(Num::Known) {
            for nth in 0..most {
                self.charge(turns.len())?;
                let mut cases = Vec::new();
                for (position, (guard, item)) in turns.iter().filter_map(|turn| Some((turn.0, turn.1.get(nth)?))) {
                    let is_here = self.terms.equal(position, place);
                    cases.push((self.terms.and(is_here, *guard), item.clone()));
                }
                let is_there = self.terms.any(cases.iter().map(|case| case.0));
                if is_there != Truth::FALSE {
                    arranged.push((is_there, self.merge(cases)?));
                }
            }
        }
        Ok(arranged)
    }
}

impl Value {
    pub(super) fn is_ring(&self) -> bool {
        match self {
            Value::List(list) => list.is_ring(),
            Value::Path(path) => path.cells.is_ring(),
            _ => false,
        }
    }

    /// Whether it is, or may be, a list or a map whose items are not held in their true order.
    pub(super) fn has_open_order(&self) -> bool {
        match self {
            Value::List(list) => !list.stretches().is_empty(),
            Value::Map(map) => !map.keys.stretches().is_empty(),
            Value::Path(path) => !path.cells.stretches().is_empty(),
            Value::Choice(cases) => cases.iter().any(|case| case.1.has_open_order()),
            _ => false,
        }
    }
}
