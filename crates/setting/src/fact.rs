//! Statements about a puzzle's unknowns.

use ninefold_engine::Mask;
use ninefold_lang::{Answer, LayerKind, Lowered, Pieces, Wiring};

/// The bits of an unknown that is a yes or a no.
pub const NO: Mask = 0b01;
pub const YES: Mask = 0b10;

/// That an unknown takes one of the bits of a mask. The mask may have bits outside its domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    pub unknown: usize,
    pub mask: Mask,
}

impl Fact {
    pub fn new(unknown: usize, mask: Mask) -> Self {
        Self { unknown, mask }
    }
}

impl std::ops::Not for Fact {
    type Output = Fact;

    fn not(self) -> Fact {
        Fact::new(self.unknown, !self.mask)
    }
}

/// Each bit of the mask alone, lowest first.
pub fn singles(mask: Mask) -> impl Iterator<Item = Mask> {
    ninefold_engine::bits(mask).map(|bit| 1 << bit)
}

/// For each unknown, all its bits.
pub fn full_domains(pieces: &Pieces) -> Vec<Mask> {
    pieces.unknowns.iter().map(|unknown| Mask::MAX >> (64 - unknown.values.len())).collect()
}

/// The numbers that the bits of a domain stand for.
pub fn values(pieces: &Pieces, unknown: usize, domain: Mask) -> Vec<i64> {
    let values = &pieces.unknowns[unknown].values;
    ninefold_engine::bits(domain).filter_map(|bit| values.get(bit as usize).copied()).collect()
}

/// The kind of the layer to which an unknown belongs.
pub fn kind<'a>(pieces: &'a Pieces, unknown: usize) -> &'a LayerKind {
    &pieces.layers[pieces.unknowns[unknown].layer].kind
}

/// Whether an unknown is a number, and not a yes or a no.
pub fn is_number(pieces: &Pieces, unknown: usize) -> bool {
    matches!(kind(pieces, unknown), LayerKind::Digits { .. } | LayerKind::Number(_) | LayerKind::Numbers(_))
}

/// The whole puzzle as a model, whose `vars` has every unknown at its own index.
pub fn whole(pieces: &Pieces) -> Result<(Lowered, Wiring), ninefold_lang::Halt> {
    pieces.lower_on_all_layers(&(0..pieces.list.len()).collect::<Vec<_>>(), &[])
}

/// What a well-formed answer says, given the model of [`whole`].
pub fn of_answer(answer: &Answer, (lowered, wiring): &(Lowered, Wiring)) -> Vec<Fact> {
    let unknown = |var| lowered.vars.binary_search_by_key(&var, |entry| entry.1).ok();
    // A value that no unknown can take is pinned by a literal that is never true.
    wiring
        .assume(answer)
        .into_iter()
        .map(|lit| unknown(lit.var).map_or(Fact::new(0, 0), |at| Fact::new(at, lit.mask)))
        .collect()
}
