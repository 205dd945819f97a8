//! Statements about a puzzle's unknowns.

use ninefold_engine::{Lit, Mask};
use ninefold_lang::{Answer, LayerKind, LayerValue, Lowered, Pieces, Place, Wiring};
use rustc_hash::FxHashMap;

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
    (0..pieces.unknowns.len()).map(|unknown| full_domain(pieces, unknown)).collect()
}

pub fn full_domain(pieces: &Pieces, unknown: usize) -> Mask {
    Mask::MAX >> (64 - pieces.unknowns[unknown].values.len())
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

/// The bit for which a cell is blank, if this unknown has one.
pub fn blank(pieces: &Pieces, unknown: usize) -> Mask {
    let (values, is_digit) =
        (&pieces.unknowns[unknown].values, matches!(kind(pieces, unknown), LayerKind::Digits { .. }));
    Mask::from(is_digit && values.last() == Some(&pieces.program.grid.blank())) << (values.len() - 1)
}

/// Whether there is nothing to fill in, as the unknown is that of a hole or of a cell that the clues leave blank.
pub fn is_void(pieces: &Pieces, unknown: usize) -> bool {
    blank(pieces, unknown) == 1 || pieces.unknowns[unknown].place.cells().any(|cell| pieces.program.grid.is_hole(cell))
}

/// What a well-formed answer says, given the model of [`whole`].
pub fn of_answer(pieces: &Pieces, answer: &Answer, (lowered, wiring): &(Lowered, Wiring)) -> Vec<Fact> {
    // The unknowns of a wide number are its figures, of which the wiring knows nothing.
    let of_number = |(unknown, about): (usize, &ninefold_lang::Unknown)| {
        let LayerValue::Numbers(numbers) = answer.get(about.layer)? else { return None };
        let position = about.place.cells().next().map_or(0, |cell| cell.index());
        let value = match (kind(pieces, unknown), about.place) {
            (LayerKind::Digits { first, .. }, _) => numbers[position - first.index()]?,
            (LayerKind::Number(set) | LayerKind::Numbers(set), Place::Figure(_, power)) => {
                (numbers[position]? - set.bounds().0.min(0)) / 10_i64.pow(power) % 10
            }
            _ => numbers[position]?,
        };
        Some(Fact::new(unknown, about.values.binary_search(&value).map_or(0, |bit| 1 << bit)))
    };
    let mut facts = Vec::from_iter(pieces.unknowns.iter().enumerate().filter_map(of_number));
    let unless_numbers =
        |value: &LayerValue| if matches!(value, LayerValue::Numbers(_)) { LayerValue::Open } else { value.clone() };
    let pins = wiring.assume(&answer.iter().map(unless_numbers).collect());
    let unknowns = FxHashMap::from_iter(lowered.vars.iter().map(|&(unknown, var)| (var, unknown)));
    // A value that no unknown can take is pinned by a literal that is never true.
    let fact = |lit: Lit| unknowns.get(&lit.var).map_or(Fact::new(0, 0), |&unknown| Fact::new(unknown, lit.mask));
    facts.extend(pins.into_iter().filter(|&lit| lit != Lit::TRUE).map(fact));
    facts.sort_by_key(|fact| fact.unknown);
    facts
}
