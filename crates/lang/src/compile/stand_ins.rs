//! A total that has a stand-in anyway is best read from that: a test of two such totals is then one table.

use crate::run::Requirement;
use crate::term::{Id, Node, Num, Replacement, Terms, Truth};

struct StandingIn;

impl Replacement for StandingIn {
    const OPENS_STAND_INS: bool = false;

    fn number(&mut self, terms: &mut Terms, original: Id, remade: Num) -> Num {
        if let Some(stand_in) = terms.plain_stand_in(Num::Open(original)) {
            return stand_in;
        }
        // Comparing two totals makes one of them both.
        let Node::Linear(0, parts) = terms.node(original) else { return remade };
        let (added, taken): (Vec<(Id, i64)>, Vec<_>) = parts.iter().partition(|part| part.1 > 0);
        let sides = [(added, 1), (taken, -1)].map(|(parts, sign)| {
            let side = terms.linear(parts.iter().map(|&(id, factor)| (Num::Open(id), sign * factor)));
            terms.plain_stand_in(side).map(|stand_in| (stand_in, sign))
        });
        if let [Some(added), Some(taken)] = sides { terms.linear([added, taken]) } else { remade }
    }
}

/// A total that is simply required stays spelt out, since presolve can do more with it so.
pub(super) fn read_stand_ins(terms: &mut Terms, requirements: &mut [Requirement]) {
    if !terms.has_plain_stand_ins() {
        return;
    }
    let is_plain = |it: &Requirement| it.guard == Truth::TRUE && matches!(terms.node(it.test.id()), Node::Within(..));
    let mut others = Vec::from_iter(requirements.iter_mut().filter(|it| !is_plain(it)));
    let rebuilt = terms.rebuild(others.iter().flat_map(|it| [it.guard.id(), it.test.id()]), &mut StandingIn);
    others.iter_mut().for_each(|it| (it.guard, it.test) = (rebuilt.test(it.guard), rebuilt.test(it.test)));
}
