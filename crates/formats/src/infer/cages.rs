//! Killer cages.

use super::guess::{Guess, Lead};
use super::{Inquiry, cage, whole_number};
use crate::canvas::{Cage, CageStyle, centre, name};
use crate::colour::Colour;
use crate::prose::Kind;
use crate::puzzle::{Clue, call};

/// A cage with its clue, which may be a label of its own.
struct Clued<'a> {
    items: Vec<usize>,
    cage: &'a Cage,
    clue: &'a str,
}

impl<'a> Inquiry<'a> {
    pub fn cages(&mut self) {
        let is_killer =
            |cage: &Cage| cage.style == CageStyle::Dashed && cage.squares.iter().all(|square| self.is_on_grid(*square));
        let cages: Vec<_> =
            self.unread(cage).into_iter().filter(|(_, cage)| is_killer(cage)).map(|found| self.clued(found)).collect();
        let mut leads = self.leads(&[Kind::Cage]);
        if leads.is_empty() {
            leads.push(Lead::from_looks(Kind::Cage));
        }
        let says = |words| leads.iter().any(|lead| lead.says(words));
        let has_sums = says("sum killer") || leads[0].claim.is_none();
        let forbids_repeats = says("distinct") || (says("killer") && !says("repeat"));
        let is_silent = !forbids_repeats && !says("repeat");
        let is_flagged = cages.iter().all(|clued| clued.cage.is_distinct);
        let common_total = leads[0].numbers().first().copied().filter(|_| leads[0].is_sure() && leads[0].says("sum"));
        // Sums with no totals to go with them are some other rule.
        let lacks_totals =
            says("sum") && common_total.is_none() && cages.iter().all(|clued| whole_number(clued.clue).is_none());

        // Where the text is silent, custom says that digits do not repeat. Only a solution can confirm it.
        let is_assumed = is_silent && has_sums && (is_flagged || self.can_test);
        let mut readings = Vec::from_iter((forbids_repeats || is_assumed).then_some((has_sums, true)));
        readings.extend((has_sums && !forbids_repeats).then_some((true, false)));
        readings
            .extend((has_sums && forbids_repeats && !leads.iter().all(|lead| lead.is_sure())).then_some((false, true)));
        for (has_sums, is_distinct) in readings {
            let mut guess = killers(&cages, has_sums, is_distinct, common_total);
            guess.name += if is_distinct && is_silent && !is_flagged { ", taken to have no repeats" } else { "" };
            if !self.try_guess(leads[0], guess) {
                continue;
            }
            leads.iter().filter_map(|lead| lead.claim).for_each(|(claim, _)| self.met[claim] = !lacks_totals);
            if is_silent && !is_distinct && !self.can_test {
                self.puzzle.unread.push("whether digits may repeat in cages, which the text does not say".to_owned());
            }
            let odd = cages
                .iter()
                .filter(|clued| !clued.clue.is_empty() && (!has_sums || whole_number(clued.clue).is_none()));
            let odd: Vec<_> =
                odd.filter(|_| is_distinct).map(|clued| (clued.clue, name(clued.cage.squares[0]))).collect();
            match &odd[..] {
                [] => {}
                [(clue, at)] => {
                    self.puzzle.unread.push(format!("the clue \"{}\" of the cage at {at}", crate::excerpt(clue)))
                }
                [(_, at), ..] => {
                    self.puzzle.unread.push(format!("the clues of {} cages, the first at {at}", odd.len()))
                }
            }
            return;
        }
    }

    fn clued(&self, (id, cage): (usize, &'a Cage)) -> Clued<'a> {
        let in_corner = |square| self.labels_near(centre(square).plus(-0.3, -0.3), 0.2);
        let labels: Vec<_> =
            cage.squares.iter().copied().filter(|_| cage.value.is_empty()).flat_map(in_corner).collect();
        match labels[..] {
            [(label_id, label)] => Clued { items: vec![id, label_id], cage, clue: label.text() },
            _ => Clued { items: vec![id], cage, clue: &cage.value },
        }
    }
}

fn killers(cages: &[Clued], has_sums: bool, is_distinct: bool, common_total: Option<i64>) -> Guess {
    let mut guess = Guess {
        name: match (has_sums, is_distinct) {
            (true, true) => "killer cages",
            (true, false) => "cage totals, with repeats allowed",
            (false, _) => "cages without repeats",
        }
        .to_owned(),
        ..Guess::default()
    };
    for Clued { items, cage, clue } in cages {
        let total = if clue.is_empty() { common_total } else { whole_number(clue) };
        let (squares, total) = (&cage.squares[..], total.filter(|_| has_sums));
        let rule: Clue = match total {
            Some(total) => call!(if is_distinct { "cage" } else { "sum_cage" }, squares, total),
            None if is_distinct => call!("cage", squares),
            None => continue,
        };
        guess.parts.push(vec![rule]);
        guess.items.extend(items);
        let is_plain = |colour: Option<Colour>| colour.is_none_or(|colour| colour.name() == "black");
        guess.keeps_drawing |=
            total.is_none() != clue.is_empty() || !is_plain(cage.colour) || !is_plain(cage.text_colour);
    }
    guess
}
