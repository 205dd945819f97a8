//! The first stage: a draft with enough of everything, and a solution of it that meets the wishes.

use super::Failure;
use super::budgets::{FIRST_SOLUTION, NEARBY_SOLUTION};
use super::draft::Draft;
use super::generator::{Generator, Layout, Result};
use super::obstacle::Obstacle;
use super::offers::CELLS_PER_MARKER;
use super::solving::{Found, Start};

/// While a wish is unmet, one clue in so many is placed even so, in case the wish needs it.
const EARLY_ODDS: usize = 20;
/// One mending item in so many goes anywhere, since the breach's own cells may not help.
const ANYWHERE_ODDS: usize = 4;
/// How many rounds may pass without getting nearer.
const MOST_IDLE_ROUNDS: u32 = 400;
/// How many tries an item gets to suit the solution at hand, before the solution has to give way.
const TRIES: usize = 30;

impl Generator<'_> {
    pub fn place(&mut self) -> Result<Result<Layout, Obstacle>> {
        (self.is_muted, self.mistake) = (true, None);
        let placed = self.place_muted();
        self.is_muted = false;
        match placed? {
            Ok(layout) => self.mend(layout),
            Err(obstacle) => Ok(Err(obstacle)),
        }
    }

    fn place_muted(&mut self) -> Result<Result<Layout, Obstacle>> {
        let mut layout = match self.plant(&Draft::empty(self.plan), &[], Start::default(), FIRST_SOLUTION)? {
            Found::Some(layout) => layout,
            Found::Nothing => return Ok(Err(Obstacle::Unsolvable)),
            Found::Unknown => {
                return self.mistake.take().map_or(Ok(Err(Obstacle::TooHard)), |it| Err(Failure::from(it)));
            }
        };
        let (mut nearest, mut idle) = (self.shortfall(&layout), 0);
        while nearest != (0, 0, 0) {
            self.fill(&mut layout)?;
            self.test_open_holes(&layout.draft)?;
            self.pursue_wish(&mut layout, idle)?;
            if idle > 0
                && let Some(other) = self.vary(&layout)?
            {
                layout = other;
            }
            let shortfall = self.shortfall(&layout);
            (nearest, idle) = if shortfall < nearest { (shortfall, 0) } else { (nearest, idle + 1) };
            if idle > MOST_IDLE_ROUNDS || self.is_out_of_work() {
                return Ok(Err(self.obstacle_to(&layout)));
            }
        }
        Ok(Ok(layout))
    }

    /// The wishes that cannot be judged, the copies that are lacking, and the gaps to the other wishes.
    fn shortfall(&self, layout: &Layout) -> (usize, usize, i64) {
        let unjudged = layout.gaps.iter().filter(|gap| gap.is_none()).count();
        (unjudged, self.lacking(&layout.draft).len(), layout.gaps.iter().flatten().sum())
    }

    fn obstacle_to(&mut self, layout: &Layout) -> Obstacle {
        if let Some(&group) = self.lacking(&layout.draft).first() {
            let mistake = self.mistake.take().filter(|_| !self.has_compiled[group]);
            return Obstacle::NoPlace { group, placed: layout.draft.count(group), mistake };
        }
        let wish = layout.unmet_wish().unwrap_or(0);
        Obstacle::Unwished { wish, gap: layout.gaps[wish] }
    }

    /// Adds what is lacking. It waits with repeated things while a wish is unmet, since each one ties the solution down.
    fn fill(&mut self, layout: &mut Layout) -> Result<()> {
        let groups = &self.plan.groups;
        let mut failed = Vec::new();
        for group in self.lacking(&layout.draft) {
            let is_frame = groups[group].is_single();
            let is_homeless = groups[group].within.is_some_and(|clue| layout.draft.count(clue) == 0);
            let is_early = !is_frame && layout.unmet_wish().is_some() && !self.random.one_in(EARLY_ODDS);
            if is_homeless || is_early || failed.contains(&group) || layout.draft.count(group) >= groups[group].least {
                continue;
            }
            if !self.add(layout, group, if is_frame { TRIES / 10 } else { TRIES })? && !self.force(layout, group)? {
                failed.push(group);
            }
        }
        // It may be that what is lacking or wished for needs a marker first, or that a wish is about how many there are.
        if let Some(&group) = self.random.pick(&self.elastic_groups()) {
            let mut richer = layout.clone();
            let has_few = layout.draft.count(group) * CELLS_PER_MARKER < self.template.program.grid.area() as usize;
            let helps = groups[group].is_marker && (!failed.is_empty() || has_few && layout.unmet_wish().is_some());
            if (helps || layout.unmet_wish().is_some()) && self.add(&mut richer, group, TRIES / 10)? {
                let richer = self.measured(richer.draft, richer.planted)?;
                if helps || self.shortfall(&richer) < self.shortfall(layout) {
                    *layout = richer;
                }
            }
        }
        *layout = self.measured(layout.draft.clone(), layout.planted.clone())?;
        Ok(())
    }

    /// Adds a random item, and lets the solution give way.
    fn force(&mut self, layout: &mut Layout, group: usize) -> Result<bool> {
        let Some(bare) = self.with_random(&layout.draft, group) else { return Ok(false) };
        // Of the lists inside it, most rules take them empty. Some need one item, or the fewest that the template allows.
        // The rest need a whole set, such as a clue for each part of a division, whose numbers must fit together.
        let many = self.random.between(2, 2 + self.template.program.grid.area() as usize / 3);
        for (least, most) in [(0, 0), (0, 1), (0, usize::MAX), (1, usize::MAX), (many, usize::MAX)] {
            let (mut draft, mut is_short) = (bare.clone(), false);
            for (inner, own) in self.plan.groups.iter().enumerate().filter(|entry| entry.1.within == Some(group)) {
                let count = own.least.clamp(least, most).min(own.most);
                is_short |= count < own.most && least < many;
                for _ in 0..count * TRIES {
                    if draft.count(inner) < count {
                        draft = self.with_random(&draft, inner).unwrap_or(draft);
                    }
                }
            }
            if !self.compiles(&draft)? {
                continue;
            }
            self.has_compiled[group] = true;
            self.test_open_holes(&draft)?;
            let mut numbers = if least == many { self.inner_numbers(&draft, group) } else { Vec::new() };
            if !numbers.is_empty()
                && let loose = self.loosened(&draft, &numbers)
                && !self.compiles(&loose)?
            {
                numbers.clear();
            }
            let start = Start { is_loose: true, open_holes: &numbers, ..Start::default() };
            match self.plant(&draft, &layout.gaps, start, NEARBY_SOLUTION * 4)? {
                Found::Some(forced) => {
                    *layout = forced;
                    return Ok(true);
                }
                // A list may be too short so far.
                Found::Nothing if is_short => {}
                _ => break,
            }
        }
        Ok(false)
    }

    /// Asks the solver to come nearer to one wish. It tries harder after a success, and now and then.
    fn pursue_wish(&mut self, layout: &mut Layout, idle: u32) -> Result<()> {
        let unmet: Vec<usize> =
            (0..layout.gaps.len()).filter(|&wish| layout.gaps[wish].is_some_and(|gap| gap > 0)).collect();
        let Some(&wish) = self.random.pick(&unmet) else { return Ok(()) };
        let mut gaps = layout.gaps.clone();
        gaps[wish] = gaps[wish].map(|gap| gap - if idle == 0 { 1 + gap / 4 } else { 1 });
        let start = Start { near: Some(&layout.planted), is_loose: true, ..Start::default() };
        let budget = NEARBY_SOLUTION << (2 + self.random.streak().min(5));
        if let Found::Some(nearer) = self.plant(&layout.draft, &gaps, start, budget)? {
            *layout = nearer;
        }
        Ok(())
    }

    /// Adds items until the readers are content with the planted solution too.
    fn mend(&mut self, mut layout: Layout) -> Result<Result<Layout, Obstacle>> {
        let Some(mut broken) = self.breaches(&layout.draft, &layout.planted)? else {
            return Ok(Err(Obstacle::TooHard));
        };
        let (elastic, mut idle) = (self.elastic_groups(), 0);
        while let Some(breach) = self.random.pick(&broken) {
            idle += 1;
            let Some(&group) = self.random.pick(&elastic).filter(|_| idle < 10 * MOST_IDLE_ROUNDS) else {
                self.load(&layout.draft, &[])?;
                let span = breach.clue.map(|clue| self.program.clues[clue].stmt.span);
                return Ok(Err(Obstacle::Unmended { span, complaint: breach.message.clone() }));
            };
            let anchor = self.random.pick(&breach.cells).copied().filter(|_| !self.random.one_in(ANYWHERE_ODDS));
            self.is_muted = true;
            let draft = self.with_fitted(&layout, group, anchor);
            self.is_muted = false;
            if let Some(draft) = draft?.filter(|draft| !self.is_over(draft, group))
                && let Some(fewer) = self.breaches(&draft, &layout.planted)?.filter(|left| left.len() < broken.len())
            {
                (layout.draft, broken, idle) = (draft, fewer, 0);
            }
        }
        Ok(Ok(layout))
    }
}
