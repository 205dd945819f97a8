//! Which steps matter most, and how hard they are all together.

use super::{Role, Step, Technique};
use rustc_hash::FxHashMap;

const FEWEST_KEYS: usize = 5;
const MOST_KEYS: usize = 10;
/// The break-in is the hardest step before so many digits have followed the first that is not routine.
const OPENING_DIGITS: usize = 3;
/// In tenths. Steps of this grade or more are hard work, and add up.
const HARD_WORK: u32 = 30;

/// The difficulty of a path whose steps have these grades, in tenths: that of the hardest, and 0.2 more each time that
/// the hard work doubles. A step counts half as much as one that is graded 0.5 higher.
pub fn difficulty(grades: impl Iterator<Item = u32> + Clone) -> u32 {
    // Whole numbers keep it the same on every machine.
    let weight = |grade: u32| [1024_u64, 1176, 1351, 1552, 1783][grade as usize % 5] << (grade / 5);
    let hardest = grades.clone().fold(Technique::Given.grade(), u32::max);
    let work: u64 = grades.filter(|&grade| grade >= HARD_WORK).map(weight).sum();
    let times = u128::from(work * 16 / weight(hardest)).max(16);
    (hardest + (times * times / 256).ilog2()).min(100)
}

/// Picks the break-in, and after it the steps that are hardest and open up the most, with some variety.
pub fn pick_keys(steps: &mut [Step]) {
    let placed = |step: &Step| step.changes.iter().filter(|change| change.layer == 0 && change.value.is_some()).count();
    let is_real = |step: &Step| step.technique != Technique::Given;
    let Some(first) = steps.iter().position(|step| step.role != Role::Routine).or(steps.iter().position(is_real))
    else {
        return;
    };
    let mut digits = 0;
    let is_opening = |&index: &usize| {
        std::mem::replace(&mut digits, 0) < OPENING_DIGITS && {
            digits = steps[first..=index].iter().map(placed).sum();
            true
        }
    };
    let tenths = |step: &Step| (step.grade * 10.0).round() as i64;
    let break_in =
        (first..steps.len()).take_while(is_opening).min_by_key(|&index| -tenths(&steps[index])).unwrap_or(first);
    let worth = |index: usize| {
        let routine = steps[index + 1..].iter().take_while(|step| step.role == Role::Routine);
        let gain = placed(&steps[index]) + routine.map(placed).sum::<usize>();
        let is_routine = steps[index].role == Role::Routine;
        tenths(&steps[index]) + 3 * i64::from((1 + gain).ilog2()) - 100 * i64::from(is_routine)
    };
    let mut others =
        Vec::from_iter((break_in + 1..steps.len()).filter(|&it| is_real(&steps[it])).map(|it| (it, worth(it))));
    let wanted = (steps.iter().filter(|step| step.role != Role::Routine).count() / 4).clamp(FEWEST_KEYS, MOST_KEYS);
    let mut picked = FxHashMap::from_iter([(steps[break_in].technique, 1)]);
    steps[break_in].role = Role::BreakIn;
    for _ in 1..wanted {
        let rank = |&(index, worth): &(usize, i64)| 3 * picked.get(&steps[index].technique).unwrap_or(&0) - worth;
        let Some(best) = (0..others.len()).min_by_key(|&at| rank(&others[at])) else { break };
        let step = &mut steps[others.remove(best).0];
        step.role = Role::Key;
        *picked.entry(step.technique).or_default() += 1;
    }
}
