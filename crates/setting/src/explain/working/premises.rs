//! What an argument starts from, in words: what its clues ask, and the candidates that matter.

use super::look::Look;
use super::notation::Notation;
use super::problem::{LONGEST_WHOLE, Problem};
use crate::citation;
use crate::fact::{self, Fact};
use crate::words::{self, capital, list};
use indexmap::{IndexMap, IndexSet};
use ninefold_engine::Mask;
use ninefold_lang::formula::Operator;

/// The candidates of no more unknowns are listed.
const MOST_LISTED: usize = 20;
/// Of one clue's many short requirements, no more are stated. An argument quotes those that it uses.
const MOST_STATED: usize = 6;

impl Problem<'_> {
    /// What these claims ask, a sentence for each clue. One that has no words is left out.
    pub fn statements(&self, used: &[usize]) -> Vec<String> {
        let (look, notation) = (Look::new(self.pieces, self.domains), Notation::new(self.pieces));
        let mut clues = IndexMap::<(String, String), Vec<&super::problem::Claim>>::new();
        for claim in used.iter().map(|&index| &self.claims[index]) {
            let Some(piece) = claim.piece.filter(|_| claim.text.is_some()) else { continue };
            let lead = match (
                notation.test(&claim.guard, true).filter(|it| it.len() < LONGEST_WHOLE),
                look.verdict(&claim.guard),
            ) {
                _ if claim.guard.constant().is_some() => String::new(),
                (Some(guard), None) => format!("if {guard}, "),
                (Some(guard), _) => format!("{guard}, so "),
                (None, _) => "where it applies, ".into(),
            };
            clues.entry((lead, citation::name(self.pieces, piece))).or_default().push(claim);
        }
        let sentence = |((lead, name), claims): ((String, String), Vec<&super::problem::Claim>)| {
            let is_cut = claims.len() > MOST_STATED && claims.iter().all(|claim| claim.quotation().is_some());
            let tests = IndexSet::<String>::from_iter(claims.iter().filter_map(|claim| claim.text.clone()));
            let tests =
                super::conditions::chained(tests.into_iter().take(if is_cut { 3 } else { usize::MAX }).collect());
            let legends =
                Vec::from_iter(IndexSet::<&str>::from_iter(claims.iter().flat_map(|it| &it.legends).map(|it| &**it)));
            let legend = if legends.is_empty() { String::new() } else { format!(", where {}", legends.join("; ")) };
            capital(&format!("{lead}{name} requires that {tests}{}{legend}.", if is_cut { ", and so on" } else { "" }))
        };
        let laid_out = used.iter().map(|&index| &self.claims[index]).filter(|claim| claim.layouts.is_some());
        let complaint = |claim: &super::problem::Claim| {
            let name = citation::name(self.pieces, claim.piece?);
            Some(capital(&format!("{name} is broken if {}.", self.complaint(claim, self.domains))))
        };
        clues.into_iter().map(sentence).chain(laid_out.filter_map(complaint)).collect()
    }

    /// A sentence with the candidates of what these claims read, where any are ruled out, and of `more`.
    pub fn candidates(&self, used: &[usize], more: &[usize]) -> Option<String> {
        let (pieces, look) = (self.pieces, Look::new(self.pieces, self.domains));
        let (mut read, mut described) = (more.to_vec(), IndexMap::new());
        let mut open = Vec::from_iter(used.iter().rev().map(|&index| &self.claims[index].test));
        while let Some(part) = open.pop() {
            match &part.operator {
                Operator::Unknown(unknown) | Operator::Is(unknown, _) => read.push(*unknown),
                Operator::Described(name) if !part.is_test && !part.is_wide => {
                    let few =
                        Some(look.values(part)).filter(|values| values.each().is_some_and(|each| each.count() <= 9));
                    described.extend(few.and_then(|values| values.words()).map(|values| (name, values)));
                    read.extend(part.scope.iter().filter(|_| part.scope.len() <= 3));
                }
                _ => open.extend(part.parts.iter().rev()),
            }
        }
        let is_narrowed =
            |&unknown: &usize| self.domains[unknown].count_ones() < pieces.unknowns[unknown].values.len() as u32;
        let read = crate::sorted(read.into_iter().filter(is_narrowed));
        let mut said =
            Vec::from_iter((1..=MOST_LISTED).contains(&read.len()).then(|| self.states(&read, self.domains)));
        let mut alike = IndexMap::<&str, Vec<&str>>::new();
        for (name, values) in described.iter().filter(|_| described.len() <= MOST_LISTED) {
            alike.entry(values).or_default().push(name);
        }
        said.extend(alike.iter().map(|(values, names)| {
            // "The value of" is said once.
            let lead = names[0].rsplit_once(' ').map_or("", |split| split.0);
            let others = names[1..].iter().map(|name| name.strip_prefix(lead).map_or(*name, str::trim_start));
            format!("{} is {values}", list([names[0]].into_iter().chain(others), "and of"))
        }));
        (!said.is_empty()).then(|| format!("So far, {}.", said.join("; ")))
    }

    /// A sentence for the houses that keep the cells of these claims apart.
    pub fn repeats(&self, used: &[usize]) -> Option<String> {
        let claims = || used.iter().map(|&index| &self.claims[index]);
        let subject = |piece: Option<usize>| piece.map(|piece| self.pieces.list[piece].subject);
        let name = |(index, house): (usize, &super::problem::House)| {
            claims().find(|claim| house.cells.iter().filter(|cell| claim.scope.contains(cell)).count() > 1)?;
            let is_own = claims().all(|claim| {
                subject(claim.piece) == subject(house.piece)
                    && claim.scope.iter().all(|cell| house.cells.contains(cell))
            }) && house.piece.is_none_or(|piece| !citation::is_house(self.pieces, piece));
            Some(if is_own { "it".into() } else { self.house_name(index) })
        };
        let names = IndexSet::<String>::from_iter(self.houses.iter().enumerate().filter_map(name));
        match names.len() {
            0 => None,
            _ if names.contains("it") => Some("No digit repeats in it.".into()),
            1..=3 => Some(format!("No digit repeats in {}.", list(names, "or"))),
            _ => Some("Cells that see each other differ.".into()),
        }
    }

    /// What these unknowns can be.
    pub fn states(&self, unknowns: &[usize], domains: &[Mask]) -> String {
        words::changes(self.pieces, &Vec::from_iter(unknowns.iter().map(|&it| (it, Mask::MAX, domains[it]))))
    }

    /// That an unknown with this domain takes one of some bits, as in "r1c1 is 7 or more".
    pub fn case(&self, Fact { unknown, mask }: Fact, domain: Mask) -> String {
        let (low, high) = (mask & mask.wrapping_neg(), 1 << mask.ilog2());
        let (name, value) = (words::name(self.pieces, unknown), |bit| words::values(self.pieces, unknown, bit, "or"));
        match domain & !mask {
            _ if !fact::is_number(self.pieces, unknown) => words::state(self.pieces, unknown, mask),
            rest if mask.count_ones() < 3 || rest == 0 || mask & fact::blank(self.pieces, unknown) != 0 => {
                format!("{name} is {}", value(mask))
            }
            rest if rest < low => format!("{name} is {} or more", value(low)),
            rest if rest.trailing_zeros() > mask.ilog2() => format!("{name} is {} or less", value(high)),
            _ => format!("{name} is {}", value(mask)),
        }
    }
}
