//! Random parts of a solution, as a player's work. The library's tests share this file.

use fastrand::Rng;
use ninefold_lang::{Answer, Compiled, LayerValue, Marks, Place, Work};
use ninefold_syntax::Program;
use ninefold_syntax::program::Cell;

/// Every mark that is true of a solution's paths and regions.
pub fn marks_of(program: &Program, compiled: &Compiled, answer: &Answer) -> Marks {
    let grid = &program.grid;
    let edges = || grid.cells().flat_map(|a| grid.neighbours(a).filter(move |&b| a < b).map(move |b| (a, b)));
    let mut marks = Vec::new();
    for (layer, value) in answer.iter().enumerate() {
        let mut mark = |place, yes: bool| marks.push((layer, place, yes.into()));
        match value {
            LayerValue::Path(order) => {
                let kind = &compiled.layers[layer].kind;
                let closing = order.first().filter(|_| kind.is_loop());
                let walk: Vec<Cell> = order.iter().chain(closing).copied().collect();
                let is_step = |a, b| walk.windows(2).any(|step| step == [a, b] || step == [b, a]);
                kind.stops(grid).into_iter().for_each(|cell| mark(Place::Cell(cell), order.contains(&cell)));
                kind.steps().unwrap().iter().for_each(|&(a, b)| mark(Place::Edge(a, b), is_step(a, b)));
            }
            LayerValue::Regions(labels) => {
                edges().for_each(|(a, b)| mark(Place::Edge(a, b), labels[a.index()] == labels[b.index()]));
            }
            _ => {}
        }
    }
    marks
}

/// Some of a solution. Digits, yeses and noes are each kept at a rate of their own, from none to all.
fn part_of(program: &Program, compiled: &Compiled, answer: &Answer, random: &mut Rng) -> Work {
    let [digits, no, yes] = [(); 3].map(|()| random.u8(..=4));
    let mut keeps = |rate: u8| random.u8(..4) < rate;
    let mut marks = marks_of(program, compiled, answer);
    marks.retain(|mark| keeps(if mark.2 == 1 { yes } else { no }));
    let thinned = |value: &LayerValue| match value {
        LayerValue::Numbers(all) => LayerValue::Numbers(all.iter().map(|n| n.filter(|_| keeps(digits))).collect()),
        LayerValue::Shading(all) => {
            LayerValue::Shading(all.iter().map(|s| s.filter(|&s| keeps(if s { yes } else { no }))).collect())
        }
        LayerValue::Chosen(all) => {
            LayerValue::Chosen(all.iter().map(|s| s.filter(|&s| keeps(if s { yes } else { no }))).collect())
        }
        _ => LayerValue::Open,
    };
    Work { answer: answer.iter().map(thinned).collect(), marks }
}

pub fn assert_parts_pass(program: &Program, compiled: &Compiled, solution: &Answer, parts: usize, random: &mut Rng) {
    for _ in 0..parts {
        let work = part_of(program, compiled, solution, random);
        let broken = compiled.review(program, &work, None).map(|judgement| judgement.broken);
        assert!(broken.as_ref().is_ok_and(Vec::is_empty), "{broken:?}\n{work:?}\n{}", program.sources[0].text);
    }
}
