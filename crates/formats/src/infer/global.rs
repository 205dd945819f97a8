//! Rules that cover the whole grid, and so exist only in the text or as a flag.

use super::Inquiry;
use super::guess::{Guess, Lead};
use crate::prose::Kind;
use crate::puzzle::{Clue, Value, call};

/// The rules that a document can switch on by name.
pub const FLAGS: [&str; 6] = ["antiknight", "antiking", "nonconsecutive", "disjoint", "antiratio", "antixv"];

impl Inquiry<'_> {
    pub fn global_rules(&mut self) {
        let has_dots = self.has(&["white_dot", "black_dot"]);
        let nonconsecutive = if has_dots { "all_white_dots_given" } else { "nonconsecutive" };
        // The first of these go with the flags.
        let rules = [
            (Some(Kind::AntiKnight), "anti-knight", "anti_knight"),
            (Some(Kind::AntiKing), "anti-king", "anti_king"),
            (Some(Kind::NonConsecutive), "no unmarked consecutive neighbours", nonconsecutive),
            (None, "disjoint groups", "disjoint_groups"),
            (Some(Kind::AntiRatio), "no unmarked neighbours in the ratio 1:2", "all_black_dots_given"),
            (None, "all Xs and Vs are given", "all_xv_given"),
            (Some(Kind::GlobalEntropy), "global entropy", "global_entropy"),
            (Some(Kind::GlobalModular), "global modular blocks", "global_modular"),
            (Some(Kind::Flatmates), "Dutch flatmates", "dutch_flatmates"),
        ];
        for (index, (kind, name, rule)) in rules.into_iter().enumerate() {
            kind.into_iter().for_each(|kind| self.global(kind, name, vec![call!(rule)]));
            let guess = Guess::new(name, [call!(rule)]);
            if FLAGS.get(index).is_some_and(|flag| self.evidence.flags.contains(flag)) && !self.take(&guess) {
                self.refute(guess);
            }
        }
        for lead in self.leads(&[Kind::AntiSum]) {
            let clues = Some(lead.numbers()).filter(|totals| !totals.is_empty()).map(|totals| self.no_totals(totals));
            self.try_guess(lead, Guess::new("totals that neighbours never have", clues));
        }
        for lead in self.leads(&[Kind::AllGiven]) {
            let (names, clues): (Vec<_>, Vec<_>) = self.negatives(lead).into_iter().unzip();
            if self.try_guess(lead, Guess::new(format!("all {} are given", names.join(" and ")), clues)) {
                // Marks that are all given mean something even where there are none.
                let kinds: &[_] = if lead.says("x v xv") { &[Kind::Xv] } else { &[Kind::Difference, Kind::Ratio] };
                self.leads(kinds).iter().filter_map(|lead| lead.claim).for_each(|(claim, _)| self.met[claim] = true);
            }
        }
    }

    /// No neighbours have these totals, unless an X or a V joins them.
    fn no_totals(&self, totals: Vec<i64>) -> Clue {
        let signs = self.puzzle.clues.iter().filter_map(|clue| match clue {
            Clue::Call("xv", arguments) | Clue::Undrawn("xv", arguments) => Some(Value::from(&arguments[..2])),
            _ => None,
        });
        let except = Some(signs.collect::<Vec<_>>()).filter(|signs| !signs.is_empty());
        let arguments = [Some(Value::named("totals", totals)), except.map(|signs| Value::named("except", signs))];
        Clue::Call("negative_rule", arguments.into_iter().flatten().collect())
    }

    fn has(&self, rules: &[&str]) -> bool {
        self.puzzle.clues.iter().any(|clue| clue.calls(rules))
    }

    /// The marks that a claim says are all given, each with its rule.
    fn negatives(&self, lead: Lead) -> Vec<(&'static str, Clue)> {
        let is_general = !lead.says("dot kropki x v xv");
        let has_dots = self.has(&["white_dot", "black_dot"]);
        if is_general && has_dots && self.has(&["xv"]) && !self.can_test {
            return Vec::new();
        }
        let of_dots = lead.says("dot kropki") || (is_general && has_dots);
        let of_signs = lead.says("xv") || (is_general && self.has(&["xv"]));
        // Without a colour it is about the kinds of dot that the text explains.
        let explains = |kind| !self.leads(&[kind, Kind::Kropki]).is_empty();
        let is_about = |colour, kind| of_dots && (lead.says(colour) || (!lead.says("white black") && explains(kind)));
        let (of_x, of_v) = (of_signs || lead.says("x"), of_signs || lead.says("v"));
        let marks = [
            (is_about("white", Kind::Difference), "white dots", call!("all_white_dots_given")),
            (is_about("black", Kind::Ratio), "black dots", call!("all_black_dots_given")),
            (of_x && of_v, "Xs and Vs", call!("all_xv_given")),
            (of_x && !of_v, "Xs", self.no_totals(vec![10])),
            (of_v && !of_x, "Vs", self.no_totals(vec![5])),
        ];
        // The library's rules for all dots know only the usual difference.
        let is_usual =
            self.leads(&[Kind::Difference]).iter().all(|lead| lead.numbers().iter().all(|number| *number == 1));
        marks.into_iter().filter(|(is_meant, ..)| *is_meant && is_usual).map(|(_, name, clue)| (name, clue)).collect()
    }
}
