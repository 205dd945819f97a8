//! Which steps matter most, and how hard they are all together.

use super::{Role, Step, Technique};

const FEWEST_KEYS: usize = 5;
const MOST_KEYS: usize = 10;
/// The break-in is the best step before so many marks have followed the first that is not routine.
const OPENING_MARKS: usize = 2;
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

/// Picks the break-in, and after it the steps that are hardest and open up the most, of different kinds and times.
pub fn pick_keys(steps: &mut [Step]) {
    let marks = |step: &Step| {
        step.changes.iter().filter(|it| it.value.is_some_and(|value| it.layer == 0 || value != 0)).count()
    };
    let is_real = |step: &Step| step.technique != Technique::Given;
    let Some(first) = steps.iter().position(|step| step.role != Role::Routine).or(steps.iter().position(is_real))
    else {
        return;
    };
    // In tenths of a grade. What is particular to the puzzle counts for more than plain Sudoku.
    let worth = |index: usize| {
        let (step, routine) = (&steps[index], steps[index + 1..].iter().take_while(|step| step.role == Role::Routine));
        let gain = marks(step) + routine.map(marks).sum::<usize>();
        let is_particular = step.clues.iter().any(|clue| !clue.is_line);
        (step.grade * 10.0).round() as i64 + 3 * i64::from((1 + gain).ilog2()) + 6 * i64::from(is_particular)
            - 100 * i64::from(step.role == Role::Routine)
    };
    let opening =
        (first..steps.len()).take_while(|&index| steps[first..index].iter().map(marks).sum::<usize>() < OPENING_MARKS);
    let break_in = opening.min_by_key(|&index| -worth(index)).unwrap_or(first);
    let mut others =
        Vec::from_iter((break_in + 1..steps.len()).filter(|&it| is_real(&steps[it])).map(|it| (it, worth(it))));
    let wanted = (steps.iter().filter(|step| step.role != Role::Routine).count() / 4).clamp(FEWEST_KEYS, MOST_KEYS);
    let mut keys = vec![break_in];
    while keys.len() < wanted {
        let rank = |&(index, worth): &(usize, i64)| {
            let likeness = |&key: &usize| {
                4 * i64::from(steps[key].technique == steps[index].technique) + 3 * i64::from(key.abs_diff(index) < 4)
            };
            let is_hardest = keys.len() == 1 && steps.iter().all(|other| other.grade <= steps[index].grade);
            (!is_hardest, keys.iter().map(likeness).sum::<i64>() - worth)
        };
        let Some(best) = (0..others.len()).min_by_key(|&at| rank(&others[at])) else { break };
        keys.push(others.remove(best).0);
    }
    keys.into_iter().for_each(|key| steps[key].role = if key == break_in { Role::BreakIn } else { Role::Key });
}
