//! True candidates.

use crate::budget::Budget;
use crate::results::{Detail, Entry};
use crate::{CandidateCount, CandidateCounts, Candidates, Error, Options, Place, Puzzle};
use ninefold_engine::{Mask, bits};

const USUAL_LIMIT: u64 = 1000;

impl Puzzle {
    /// Finds what each place holds in at least one solution, on all layers or on those of [`Options::on`]. They come
    /// layer by layer, cells in reading order and then steps. Holes have none. If the work is stopped, some values
    /// stay open.
    ///
    /// `on_news` is called for each place at the start, and again whenever more is proved of it.
    ///
    /// # Errors
    /// If `options` name a layer that the puzzle lacks, if the work is stopped before it starts, or if Ninefold
    /// contradicts itself.
    pub fn candidates(
        &self,
        options: &Options,
        mut on_news: impl FnMut(&Candidates),
    ) -> Result<Vec<Candidates>, Error> {
        let (budget, layers) = (Budget::start(options), self.judged_layers(options)?);
        let mut told: Vec<((Mask, Mask), Candidates)> = Vec::new();
        let mut tell = |found: &ninefold_setting::Candidates| {
            let masks = found.possible.iter().copied().zip(found.open.iter().copied());
            let places = found.unknowns.iter().zip(masks);
            let places =
                places.filter(|(unknown, _)| !unknown.place.cells().any(|cell| self.program.grid.is_hole(cell)));
            for (index, (unknown, masks)) in places.enumerate() {
                if told.get(index).is_some_and(|known| known.0 == masks) {
                    continue;
                }
                let value = |bit: u32| self.shown_value(unknown.layer, unknown.place, unknown.values[bit as usize]);
                let values = |mask| bits(mask).map(value).collect();
                let (layer, place) =
                    (self.compiled.layers[unknown.layer].name.clone(), Place::new(self, unknown.layer, unknown.place));
                let detail = Detail::of(&place);
                let news = Candidates { layer, place, detail, possible: values(masks.0), open: values(masks.1) };
                on_news(&news);
                match told.get_mut(index) {
                    Some(known) => *known = (masks, news),
                    None => told.push((masks, news)),
                }
            }
        };
        let found = ninefold_setting::candidates(&self.program, &layers, &budget.signal(), &mut tell);
        tell(&found.map_err(|fault| self.failed(fault))?);
        Ok(told.into_iter().map(|known| known.1).collect())
    }

    /// Counts the solutions that have each candidate, in the places that are not settled. A count ends at the
    /// [limit](Options::limit), or else at 1,000, unless all the solutions are few enough to go through.
    ///
    /// # Errors
    /// Those of [`candidates`](Self::candidates).
    pub fn count_candidates(&self, options: &Options) -> Result<CandidateCounts, Error> {
        let (budget, layers) = (Budget::start(options), self.judged_layers(options)?);
        let (limit, stop) = (options.limit.unwrap_or(USUAL_LIMIT), &budget.signal());
        let found =
            ninefold_setting::counts(&self.program, &layers, limit, stop).map_err(|fault| self.failed(fault))?;
        let count = |(unknown, value, count): (ninefold_lang::Unknown, i64, ninefold_setting::Count)| {
            let place = Place::new(self, unknown.layer, unknown.place);
            CandidateCount {
                layer: self.compiled.layers[unknown.layer].name.clone(),
                detail: Detail::of(&place),
                place,
                value: Entry(self.shown_value(unknown.layer, unknown.place, value)),
                count: count.solutions,
                complete: count.is_exact,
            }
        };
        let (count, complete, counts) =
            (found.total.solutions, found.total.is_exact, found.values.into_iter().map(count));
        Ok(CandidateCounts { count, complete, counts: counts.collect(), was_stopped: !complete && stop() })
    }
}
