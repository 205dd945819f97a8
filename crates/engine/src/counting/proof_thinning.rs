//! Proofs by counting that are short enough to read: few rows, with small whole weights.

use super::proof_simplex::cheapest;
use super::{Rows, Source};
use crate::Model;

/// No weight of a proof is larger.
const LARGEST_WEIGHT: i32 = 24;
/// No more groups of rows are tried without.
const MOST_TRIALS: usize = 12;
/// About a third of a second.
const MOST_WORK: u64 = 80_000_000;
/// A group adds as much to the cost of a proof as a weight with this price.
const GROUP_PRICE: f64 = 2.0;

/// Rows with their weights. A positive weight goes with a row's lower bound, and a negative one with its upper bound.
/// No choice of values brings the weighted rows up to the weighted bounds.
pub type Weighting = Vec<(Source, i32)>;

/// What it costs a reader to follow a row.
#[derive(Clone, Copy, Debug)]
pub struct Price {
    /// For each unit of its weight. It is positive.
    pub each: f64,
    /// Rows of one group, such as those of a house, are cheaper together.
    pub group: usize,
}

/// A cheap proof that the model has no solution, if counting has one. It is checked in whole numbers. Tables, pairs and
/// clauses that tie a few variables together are taken as read. Its effort is added to `work`. No domain may be empty.
pub fn thin_proof(model: &Model, price: &dyn Fn(Source) -> Price, work: &mut u64) -> Option<Weighting> {
    let (rows, most_work) = (Rows::new(&model.domains, model.constraints.iter()), *work + MOST_WORK);
    let prices = Vec::from_iter(rows.list.iter().map(|row| price(row.source)));
    // Each group that has a weight, the lightest first.
    let groups = |weights: &[f64]| {
        let largest = weights.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        let mut masses = std::collections::BTreeMap::<usize, f64>::new();
        for (weight, price) in weights.iter().zip(&prices).filter(|it| it.0.abs() > 1e-4 * largest) {
            *masses.entry(price.group).or_default() += weight.abs() * price.each;
        }
        let mut masses = Vec::from_iter(masses);
        masses.sort_by(|a, b| a.1.total_cmp(&b.1));
        Vec::from_iter(masses.into_iter().map(|mass| mass.0))
    };
    let cost = |whole: &Vec<i32>| {
        let weights = Vec::from_iter(whole.iter().copied().map(f64::from));
        let sizes = weights.iter().zip(&prices).map(|(weight, price)| weight.abs() * price.each);
        sizes.sum::<f64>() + GROUP_PRICE * groups(&weights).len() as f64
    };
    let mut solve = |is_allowed: &dyn Fn(usize) -> bool| {
        let allowed = Vec::from_iter(prices.iter().map(|price| is_allowed(price.group).then_some(price.each)));
        cheapest(&rows, &allowed, work, most_work)
    };
    let mut weights = solve(&|_| true)?;
    let (mut proofs, mut needed) = (Vec::from_iter(rounded(&rows, &weights)), Vec::new());
    for _ in 0..MOST_TRIALS {
        let used = groups(&weights);
        let Some(&spare) = used.iter().find(|group| !needed.contains(*group)) else { break };
        match solve(&|group| group != spare && used.contains(&group)) {
            Some(fewer) => weights = fewer,
            None => {
                needed.push(spare);
                continue;
            }
        }
        proofs.extend(rounded(&rows, &weights));
    }
    let best = proofs.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    Some(rows.list.iter().map(|row| row.source).zip(best).filter(|it| it.1 != 0).collect())
}

/// The smallest whole weights in about these ratios that refute the rows.
fn rounded(rows: &Rows, weights: &[f64]) -> Option<Vec<i32>> {
    let largest = weights.iter().fold(f64::MIN_POSITIVE, |largest, weight| weight.abs().max(largest));
    let scaled = |to: i32| Vec::from_iter(weights.iter().map(|it| (it / largest * f64::from(to)).round() as i32));
    (1..=LARGEST_WEIGHT).map(scaled).find(|whole| rows.is_refuted_by(whole, |_| true))
}
