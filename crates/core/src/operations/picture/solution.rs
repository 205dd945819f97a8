//! Which solution a picture shows, and what it may claim of it.

use super::Picture;
use crate::results::shortened;
use crate::{Diagnostic, Error, Options, Puzzle, Solution, Verdict};
use ninefold_lang::{LayerKind, LayerValue, Pick, describe};
use ninefold_render::layout::{Answer, Layer};
use ninefold_syntax::program::Grid;

/// The key beneath a picture names no more of the items of a choice.
const MOST_NAMED: usize = 12;

/// What [`Puzzle::solution_picture`] found.
#[derive(Clone, Debug)]
pub struct DrawnSolution {
    verdict: Option<Verdict>,
    picture: Option<Picture>,
}

impl DrawnSolution {
    /// How many solutions the rules that were read allow. There is no verdict if the stored solution was drawn.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The picture, unless no solution was found. If that is not proved to be the puzzle's only one, a line beneath the
    /// grid says so, and so does a [warning](Picture::warnings).
    pub fn picture(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }
}

impl Puzzle {
    /// Solves the puzzle and draws the solution. If it has [unread](Self::unread) rules and a stored solution, that is
    /// drawn instead, without a search. Unless `options` has a time-out, the search ends after 10 seconds.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve) and [`picture`](Self::picture).
    pub fn solution_picture(&self, options: &Options) -> Result<DrawnSolution, Error> {
        let has_unread = !self.unread().is_empty();
        if let Some(stored) = self.stored().filter(|_| has_unread) {
            let remark = "The setter's stored solution. It is not proved, as some rules are unread.";
            let answer = Answer { digits: stored.to_vec(), layers: Vec::new(), remark: Some(remark.into()) };
            return Ok(DrawnSolution { verdict: None, picture: Some(self.draw_answer(None, &answer)?) });
        }
        let solved = self.solve(&options.for_export())?;
        let remark = match solved.verdict() {
            _ if has_unread => Some("A solution of only the rules that were read. It may not be the puzzle's.".into()),
            Verdict::Unique if self.judged_layers(options)?.len() < self.compiled.layers.len() => {
                Some(format!("Proved unique only on: {}.", options.on.join(", ")))
            }
            Verdict::Unique => None,
            Verdict::Multiple => Some("One of several solutions.".into()),
            _ => Some("A solution. The search ended before it could rule out others.".into()),
        };
        let draw = |solution| self.draw_answer(Some(solution), &Answer { remark, ..self.to_draw(solution) });
        Ok(DrawnSolution {
            verdict: Some(solved.verdict()),
            picture: solved.solutions().first().map(draw).transpose()?,
        })
    }

    fn draw_answer(&self, solution: Option<&Solution>, answer: &Answer) -> Result<Picture, Error> {
        let mut picture = self.lay_out(&self.drawing(solution)?, Some(answer));
        let warning = |remark| Diagnostic::warning(format!("the picture is marked \"{remark}\"")).in_file(self.name());
        picture.warnings.extend(answer.remark.as_ref().map(warning));
        Ok(picture)
    }

    pub(super) fn to_draw(&self, solution: &Solution) -> Answer {
        let grid = &self.program.grid;
        let mut answer = Answer { digits: vec![None; grid.cell_count() as usize], ..Answer::default() };
        for (layer, value) in self.compiled.layers.iter().zip(&solution.answer) {
            let drawn = match (value, &layer.kind) {
                (LayerValue::Numbers(digits), LayerKind::Digits { first, .. }) => {
                    answer.digits[first.index()..][..digits.len()].copy_from_slice(digits);
                    continue;
                }
                (LayerValue::Numbers(numbers), LayerKind::Numbers(allowed)) => Layer::Numbers {
                    numbers: grid.cells().filter_map(|cell| Some((cell, numbers[cell.index()]?))).collect(),
                    lowest: allowed.bounds().0,
                },
                (LayerValue::Numbers(number), _) => Layer::Number(number[0].unwrap_or_default()),
                (LayerValue::Shading(shaded), _) => {
                    Layer::Shading(grid.cells().filter(|cell| shaded[cell.index()] == Some(true)).collect())
                }
                (LayerValue::Path(cells), kind) => {
                    Layer::Route(cells.iter().chain(cells.first().filter(|_| kind.is_loop())).copied().collect())
                }
                (LayerValue::Regions(labels), _) => Layer::Regions(labels.clone()),
                (LayerValue::Chosen(flags), kind) => {
                    chosen(grid, kind, &Vec::from_iter((0..flags.len()).filter(|&item| flags[item] == Some(true))))
                }
                (LayerValue::Open, _) => continue,
            };
            answer.layers.push((layer.name.clone(), drawn));
        }
        answer
    }
}

/// Shapes are drawn as regions.
fn chosen(grid: &Grid, kind: &LayerKind, items: &[usize]) -> Layer {
    let places = Vec::from_iter(items.iter().flat_map(|&item| kind.places_of(item)));
    match kind {
        LayerKind::Chosen { pick: Pick::Walls, .. } => Layer::Walls(places),
        LayerKind::Chosen { pick: Pick::Shapes, .. } if places.iter().all(|place| place.0 < grid.area()) => {
            let mut labels = vec![0; grid.area() as usize];
            for (label, &item) in (1..).zip(items) {
                kind.places_of(item).iter().for_each(|cell| labels[cell.index()] = label);
            }
            Layer::Regions(labels)
        }
        _ => {
            let named = items.iter().take(MOST_NAMED).map(|&item| shortened(&describe(grid, &kind.items()[item])));
            let rest = (items.len() > MOST_NAMED).then(|| format!("and {} more", items.len() - MOST_NAMED));
            let text = if items.is_empty() { "none".into() } else { Vec::from_iter(named.chain(rest)).join(", ") };
            Layer::Choice { text, places }
        }
    }
}
