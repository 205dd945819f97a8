//! New items: at random, or such that a planted solution stands.

use super::domain::{Domain, Sampler, any_cell, cell_at, grown, near};
use super::draft::{Draft, Item, ItemId};
use super::generator::{Generator, Layout, Result};
use super::literal::Literal;
use ninefold_lang::fitting_numbers;
use ninefold_syntax::program::Cell;
use ninefold_syntax::template::Figure;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// One changed hole in so many jumps anywhere. The others stay near, where a fit is likelier.
const ANYWHERE_ODDS: usize = 4;
/// How many numbers the evaluator can judge in one run.
const NUMBERS_AT_ONCE: usize = 64;
/// How many numbers of a shortlist are tried one by one.
const MOST_TRIED: usize = 12;

impl Generator<'_> {
    fn random_values(&mut self, group: usize, anchor: Option<Cell>) -> Vec<Literal> {
        let mut sampler = Sampler::new(&self.template.program.grid, &mut self.random, anchor);
        self.plan.groups[group].domains.iter().map(|domain| sampler.draw(domain)).collect()
    }

    /// These values and their mirror images, if each has shapes of the right size and a place of its own.
    fn orbit(&self, draft: &Draft, group: usize, values: Vec<Literal>) -> Option<Item> {
        let (grid, own) = (&self.template.program.grid, &self.plan.groups[group]);
        if !own.domains.iter().zip(&values).all(|(domain, value)| is_full_grown(domain, value)) {
            return None;
        }
        let copies = match self.request.symmetry {
            Some(symmetry) if own.is_repeated => symmetry.orbit(grid, &own.domains, values)?,
            _ => vec![values],
        };
        // A given's image may fall on one of the setter's, and would only state it again.
        let written = || self.hand_set.clues.iter().filter(|clue| clue.entry.is_some()).flat_map(|clue| &clue.cells);
        let is_written = |copy: &[Literal]| own.is_last_resort && written().any(|cell| copy[0].cells().contains(cell));
        let mut draft = draft.clone();
        for copy in &copies {
            if is_written(copy) || draft.clashes(self.plan, grid, group, copy, self.ignores_limits) {
                return None;
            }
            draft = draft.with(group, Item { copies: vec![copy.clone()] });
        }
        Some(Item { copies })
    }

    /// The draft with one more item, which need not suit any solution.
    pub fn with_random(&mut self, draft: &Draft, group: usize) -> Option<Draft> {
        let values = self.random_values(group, None);
        Some(draft.with(group, self.orbit(draft, group, values)?)).filter(|draft| !self.is_over(draft, group))
    }

    /// The draft with another value, often a nearby one, in one hole of an item.
    pub fn with_changed(&mut self, draft: &Draft, place: ItemId, hole: usize) -> Option<Draft> {
        let (grid, group) = (&self.template.program.grid, place.0);
        let mut values = draft.item(place).copies[0].clone();
        let anchor = self.random.pick(&values[hole].cells()).copied().filter(|_| !self.random.one_in(ANYWHERE_ODDS));
        let anchor = anchor.map(|cell| near(grid, &mut self.random, cell));
        let value = Sampler::new(grid, &mut self.random, anchor).draw(&self.plan.groups[group].domains[hole]);
        let is_taken = matches!(value, Literal::Cell(_)) && values.contains(&value);
        if std::mem::replace(&mut values[hole], value) == values[hole] || is_taken {
            return None;
        }
        let mut changed = draft.without(place);
        let item =
            self.orbit(&changed, group, values).filter(|item| item.copies.len() == draft.item(place).copies.len())?;
        changed.0[group].insert(place.1, Rc::new(item));
        Some(changed)
    }

    /// One try at a draft with one more item that suits the layout. The group may then have too many.
    pub fn with_fitted(&mut self, layout: &Layout, group: usize, anchor: Option<Cell>) -> Result<Option<Draft>> {
        let grid = &self.template.program.grid;
        let anchor = anchor.map_or_else(|| any_cell(grid, &mut self.random), |place| cell_at(grid, place));
        let values = self.random_values(group, Some(anchor));
        let domains = &self.plan.groups[group].domains;
        match domains.iter().enumerate().find(|(_, domain)| matches!(domain, Domain::Shape(..))) {
            Some((hole, Domain::Shape(figure, sizes))) => {
                self.grow(layout, group, values, (hole, *figure, sizes), anchor)
            }
            _ => self.with_values(layout, group, values),
        }
    }

    /// Attempts take turns at any size, small ones and large ones, since which makes a puzzle easy depends on the rule.
    fn size(&mut self, sizes: &RangeInclusive<usize>) -> usize {
        let drawn = [(); 3].map(|()| self.random.between(*sizes.start(), *sizes.end()));
        match self.progress.attempt % 3 {
            1 => drawn[0],
            2 => drawn.into_iter().fold(usize::MAX, usize::min),
            _ => drawn.into_iter().fold(0, usize::max),
        }
    }

    /// Builds a shape cell by cell, keeping it true where it can: a whole random one is seldom true.
    fn grow(
        &mut self,
        layout: &Layout,
        group: usize,
        mut values: Vec<Literal>,
        (hole, figure, sizes): (usize, Figure, &RangeInclusive<usize>),
        anchor: Cell,
    ) -> Result<Option<Draft>> {
        let grid = &self.template.program.grid;
        let (mut cells, mut best) = (vec![anchor], None);
        for size in 1..=self.size(sizes) {
            let mut options = if size == 1 { vec![cells] } else { self.random.shuffled(grown(grid, figure, &cells)) };
            let mut fallback = None;
            cells = loop {
                let Some(option) = options.pop() else { break fallback.unwrap_or_default() };
                values[hole] = Literal::of_cells(&option);
                if size >= *sizes.start() {
                    if let Some(draft) = self.with_values(layout, group, values.clone())? {
                        best = Some(draft);
                        break option;
                    }
                } else if size == 1 || self.fit_copy(&layout.draft, layout, group, values.clone(), false)?.is_some() {
                    break option;
                }
                if best.is_none() && !layout.draft.clashes(self.plan, grid, group, &values, self.ignores_limits) {
                    fallback = Some(option);
                }
            };
            if cells.is_empty() {
                break;
            }
        }
        Ok(best)
    }

    /// The draft with these values and their images, if the last number of each can be made to suit the layout.
    pub fn with_values(&mut self, layout: &Layout, group: usize, values: Vec<Literal>) -> Result<Option<Draft>> {
        let Some(Item { copies }) = self.orbit(&layout.draft, group, values) else { return Ok(None) };
        let (mut item, count) = (Item::default(), copies.len());
        for (index, copy) in copies.into_iter().enumerate() {
            let draft = layout.draft.with(group, item.clone());
            // The image of a line that is true one way may be true the other way.
            let turned =
                (index > 0).then(|| turned(&self.plan.groups[group].domains, &copy)).filter(|turned| *turned != copy);
            let mut fitted = self.fit_copy(&draft, layout, group, copy, index + 1 == count)?;
            if let (None, Some(turned)) = (&fitted, turned) {
                fitted = self.fit_copy(&draft, layout, group, turned, index + 1 == count)?;
            }
            let Some(fitted) = fitted else { return Ok(None) };
            item.copies.push(fitted);
        }
        Ok(Some(layout.draft.with(group, item)))
    }

    fn fit_copy(
        &mut self,
        draft: &Draft,
        layout: &Layout,
        group: usize,
        mut values: Vec<Literal>,
        minds_wishes: bool,
    ) -> Result<Option<Vec<Literal>>> {
        if draft.clashes(self.plan, &self.template.program.grid, group, &values, self.ignores_limits) {
            return Ok(None);
        }
        let with = |values: &[Literal]| draft.with(group, Item { copies: vec![values.to_vec()] });
        let fits = |this: &mut Self, values: &[Literal]| match minds_wishes {
            true => this.suits(&with(values), layout),
            false => this.solves(&with(values), &layout.planted),
        };
        let domains = &self.plan.groups[group].domains;
        let Some((hole, Domain::Numbers(numbers))) =
            domains.iter().enumerate().rfind(|it| matches!(it.1, Domain::Numbers(_)))
        else {
            return Ok(fits(self, &values)?.then_some(values));
        };
        let mut shortlist = Vec::new();
        for chunk in numbers.chunks(NUMBERS_AT_ONCE) {
            values[hole] = Literal::OneOf(chunk.to_vec());
            self.load(&with(&values), &[])?;
            // A rule that needs the number known has each one tried.
            let fitting = fitting_numbers(&self.program, &layout.planted.layers, &layout.planted.answer, chunk);
            shortlist.extend(fitting.unwrap_or_else(|_| chunk.to_vec()));
            if shortlist.len() == 1 {
                break;
            }
        }
        for number in self.random.shuffled(shortlist).into_iter().take(MOST_TRIED) {
            values[hole] = Literal::Int(number);
            if fits(self, &values)? {
                return Ok(Some(values));
            }
        }
        Ok(None)
    }

    /// Adds an item that suits the layout and that the group has room for, if one of so many tries finds one.
    pub fn add(&mut self, layout: &mut Layout, group: usize, tries: usize) -> Result<bool> {
        let tries = if self.plan.groups[group].domains.is_empty() { 1 } else { tries };
        for _ in 0..if self.room(&layout.draft, group) > 0 { tries } else { 0 } {
            if let Some(draft) = self.with_fitted(layout, group, None)?.filter(|draft| !self.is_over(draft, group)) {
                layout.draft = draft;
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn is_full_grown(domain: &Domain, value: &Literal) -> bool {
    match (domain, value) {
        (Domain::Shape(_, sizes), Literal::List(cells)) => sizes.contains(&cells.len()),
        (Domain::Collection { parts, .. }, Literal::List(values) | Literal::Map(values)) => {
            parts.iter().cycle().zip(values).all(|(part, value)| is_full_grown(part, value))
        }
        _ => true,
    }
}

/// The values, with each line running the other way.
fn turned(domains: &[Domain], values: &[Literal]) -> Vec<Literal> {
    let turn = |(domain, value): (&Domain, &Literal)| match (domain, value) {
        (Domain::Shape(Figure::Path | Figure::Line, _), Literal::List(cells)) => {
            Literal::List(cells.iter().rev().cloned().collect())
        }
        _ => value.clone(),
    };
    domains.iter().zip(values).map(turn).collect()
}
