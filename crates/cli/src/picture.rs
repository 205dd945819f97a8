//! Solutions as pictures, with whatever a picture cannot hold listed beneath.

use crate::console::CONSOLE;
use crate::plain::wrapped;
use ninefold_core::{Cell, Layer, Puzzle, Solution, Solved};
use ninefold_render::terminal::{self, Diagram, Route};

/// Two pictures stand side by side if they fit in this many columns.
const SCREEN: usize = 80;
const GAP: &str = "    ";

/// The solutions found, or else the digits known so far.
pub fn of_result(puzzle: &Puzzle, solved: &Solved) -> Vec<String> {
    let marked = solved.differences().flat_map(|(_, cells)| indices(cells)).collect();
    let blank = Diagram { marked, ..blank(puzzle) };
    match solved.solutions() {
        [] if solved.known_digits().iter().all(Option::is_none) => Vec::new(),
        [] => draw(&Diagram { numbers: solved.known_digits().to_vec(), ..blank }),
        [only] => {
            let view = View::new(&blank, only);
            [draw(&view.diagram), view.legend(), view.notes].concat()
        }
        [first, second, ..] => pair(View::new(&blank, first), View::new(&blank, second)),
    }
}

fn pair(first: View, second: View) -> Vec<String> {
    let (left, right) = (draw(&first.diagram), draw(&second.diagram));
    let mut lines = if terminal::width(&first.diagram) + GAP.len() + terminal::width(&second.diagram) <= SCREEN {
        left.iter().zip(right).map(|(left, right)| format!("{left}{GAP}{right}")).collect()
    } else {
        [left, right].concat()
    };
    lines.extend(first.legend());
    if first.notes == second.notes {
        lines.extend(first.notes);
    } else {
        for (heading, notes) in [("In the first:", first.notes), ("In the second:", second.notes)] {
            lines.push(heading.into());
            lines.extend(notes.iter().map(|note| format!("  {note}")));
        }
    }
    lines
}

fn blank(puzzle: &Puzzle) -> Diagram {
    Diagram {
        height: puzzle.height(),
        width: puzzle.width(),
        box_size: puzzle.box_size(),
        wraps_horizontally: puzzle.wraps_horizontally(),
        wraps_vertically: puzzle.wraps_vertically(),
        ..Diagram::default()
    }
}

fn draw(diagram: &Diagram) -> Vec<String> {
    terminal::draw(diagram, CONSOLE.colour)
}

fn indices(cells: &[Cell]) -> Vec<usize> {
    cells.iter().filter_map(Cell::index).collect()
}

/// One solution. Its diagram shows the first shading, the first regions and every path.
struct View {
    diagram: Diagram,
    symbols: Vec<String>,
    notes: Vec<String>,
}

impl View {
    fn new(blank: &Diagram, solution: &Solution) -> Self {
        let diagram = Diagram { numbers: known(solution.digits()), ..blank.clone() };
        let mut view = Self { diagram, symbols: Vec::new(), notes: Vec::new() };
        let unmarked = Diagram { marked: Vec::new(), ..blank.clone() };
        for (name, layer) in solution.layers() {
            view.add(name, layer, &unmarked);
        }
        view
    }

    fn add(&mut self, name: &str, layer: &Layer, blank: &Diagram) {
        let lead = format!("{name}:");
        let apart = |numbers| [vec![lead.clone()], draw(&Diagram { numbers, ..blank.clone() })].concat();
        match layer {
            Layer::Shading(cells) if self.diagram.shaded.is_empty() => {
                self.diagram.shaded = vec![false; blank.height * blank.width];
                indices(cells).into_iter().for_each(|cell| self.diagram.shaded[cell] = true);
                self.symbols.push(format!("░ {name}"));
            }
            Layer::Shading(cells) if cells.is_empty() => self.notes.push(format!("{lead} no cell")),
            Layer::Shading(cells) => self.notes.extend(wrapped(&lead, cells)),
            Layer::Path(cells) | Layer::Loop(cells) => {
                self.diagram.routes.push(Route { cells: indices(cells), closed: matches!(layer, Layer::Loop(_)) });
                self.symbols.push(format!("━ {name}"));
                self.notes.extend(wrapped(&lead, cells));
            }
            Layer::Regions(labels) if self.diagram.regions.is_empty() => {
                self.diagram.regions.clone_from(labels);
                self.symbols.push(format!("║ {name}"));
            }
            Layer::Regions(labels) => self.notes.extend(apart(labels.iter().map(|&n| Some(n.into())).collect())),
            Layer::Numbers(numbers) => match usual(numbers) {
                Some(usual) if numbers.iter().all(|&number| number == usual) => {
                    self.notes.push(format!("{lead} {usual} in every cell"));
                }
                // The few cells that matter would be lost among the others.
                Some(usual) => {
                    let numbers = numbers.iter().map(|&number| (number != usual).then_some(number)).collect();
                    self.notes.push(format!("{lead} {usual} wherever no number is shown"));
                    self.notes.extend(draw(&Diagram { numbers, ..blank.clone() }));
                }
                None => self.notes.extend(apart(known(numbers))),
            },
            Layer::ExtraCells(digits) => self.notes.extend(wrapped(&lead, digits)),
            Layer::Number(number) => self.notes.push(format!("{lead} {number}")),
            _ => self.notes.push(format!("{lead} cannot be shown")),
        }
    }

    fn legend(&self) -> Vec<String> {
        let diagram = &self.diagram;
        let wraps = (diagram.wraps_horizontally || diagram.wraps_vertically).then(|| "┊ dotted edges wrap".into());
        let marks = (!diagram.marked.is_empty()).then(|| "* the two differ here".into());
        let symbols: Vec<_> = self.symbols.iter().cloned().chain(wraps).chain(marks).collect();
        symbols.chunks(4).map(|line| line.join("   ")).collect()
    }
}

fn known(numbers: &[i64]) -> Vec<Option<i64>> {
    numbers.iter().copied().map(Some).collect()
}

/// The number that at least two thirds of the cells hold.
fn usual(numbers: &[i64]) -> Option<i64> {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let middle = *sorted.get(sorted.len() / 2)?;
    (3 * numbers.iter().filter(|&&number| number == middle).count() >= 2 * numbers.len()).then_some(middle)
}
