//! Solutions as pictures, with whatever a picture cannot hold listed beneath.

use crate::console::CONSOLE;
use crate::plain::{printable, wrapped};
use ninefold_core::{Cell, HOLE, Layer, Puzzle, Solution, Solved};
use ninefold_render::terminal::{self, Diagram};

/// Two pictures stand side by side if they fit in this many columns.
const SCREEN: usize = 80;
const GAP: &str = "    ";

/// The solutions found, or else the digits known so far.
pub fn of_result(puzzle: &Puzzle, solved: &Solved) -> Vec<String> {
    let differing = solved.differences().flat_map(|(_, cells)| cells).filter(|cell| cell.index().is_some());
    let blank = Diagram { marked: differing.map(|cell| cell.place).collect(), ..Diagram::new(&puzzle.program.grid) };
    let view = |solution| View::new(puzzle, &blank, solution);
    match solved.solutions() {
        [] if solved.known_digits().iter().all(Option::is_none) => Vec::new(),
        [] => {
            let labels = solved.known_digits().iter().map(|digit| digit.map(|digit| puzzle.symbol(digit))).collect();
            draw(&Diagram { labels, ..blank })
        }
        [only] => of_solution(puzzle, only),
        [first, second, ..] => pair(view(first), view(second)),
    }
}

pub fn of_solution(puzzle: &Puzzle, solution: &Solution) -> Vec<String> {
    let view = View::new(puzzle, &Diagram::new(&puzzle.program.grid), solution);
    [draw(&view.diagram), view.legend(), view.notes].concat()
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

fn draw(diagram: &Diagram) -> Vec<String> {
    terminal::draw(diagram, CONSOLE.colour)
}

/// One solution. Its diagram shows the first shading, the first layer that has borders, and every path.
struct View<'a> {
    puzzle: &'a Puzzle,
    diagram: Diagram<'a>,
    symbols: Vec<String>,
    notes: Vec<String>,
}

impl<'a> View<'a> {
    fn new(puzzle: &'a Puzzle, blank: &Diagram<'a>, solution: &Solution) -> Self {
        let labels = solution.digits().iter().map(|&digit| Some(puzzle.symbol(digit))).collect();
        let mut view =
            Self { puzzle, diagram: Diagram { labels, ..blank.clone() }, symbols: Vec::new(), notes: Vec::new() };
        solution.layers().for_each(|(name, layer)| view.add(name, layer));
        view
    }

    fn add(&mut self, name: &str, layer: &Layer) {
        let (lead, blank) = (format!("{name}:"), Diagram::new(self.diagram.grid));
        let is_free = |sign: char| !self.symbols.iter().any(|symbol| symbol.starts_with(sign));
        match layer {
            Layer::Shading(cells) if is_free('░') => {
                self.diagram.shaded = cells.iter().map(|cell| cell.place).collect();
                self.symbols.push(format!("░ {name}"));
            }
            Layer::Shading(cells) if cells.is_empty() => self.notes.push(format!("{lead} no cell")),
            Layer::Shading(cells) => self.notes.extend(wrapped(&lead, cells)),
            Layer::Path(cells) | Layer::Loop(cells) => self.add_route(name, cells, matches!(layer, Layer::Loop(_))),
            Layer::Regions(labels) if is_free('║') => {
                self.diagram.regions.clone_from(labels);
                self.symbols.push(format!("║ {name}"));
            }
            Layer::Regions(labels) => self.add_numbers(lead, labels.iter().map(|&label| Some(label.into()))),
            Layer::Shapes(shapes) if !shapes.is_empty() => {
                let mut labels = vec![0; blank.grid.area() as usize];
                for (label, shape) in (1..).zip(shapes) {
                    shape.iter().filter_map(Cell::index).for_each(|cell| labels[cell] = label);
                }
                // Borders alone do not tell a shape from the gap that several enclose.
                let is_tiling = blank.grid.cells().all(|cell| labels[cell.index()] > 0);
                if !is_tiling || !is_free('║') {
                    let listed = |shape: &Vec<Cell>| {
                        format!("[{}]", Vec::from_iter(shape.iter().map(Cell::to_string)).join(" "))
                    };
                    let is_free = is_free('║');
                    self.notes.extend(wrapped(&lead, shapes.iter().map(listed)));
                    if !is_free {
                        return;
                    }
                }
                self.diagram.regions = labels;
                self.symbols.push(format!("║ {name}"));
            }
            Layer::Walls(edges) if !edges.is_empty() => {
                let walls = edges.iter().map(|edge| edge.place).collect();
                if is_free('║') {
                    self.diagram.walls = walls;
                    self.symbols.push(format!("║ {name}"));
                } else {
                    self.notes.extend([vec![lead], draw(&Diagram { walls, ..blank })].concat());
                }
            }
            Layer::Choices(items) if !items.is_empty() => {
                self.notes.extend(wrapped(&lead, items.iter().map(|item| printable(&item.to_string()))));
            }
            Layer::Shapes(_) | Layer::Walls(_) | Layer::Choices(_) => self.notes.push(format!("{lead} none")),
            Layer::Choice(item) => self.notes.push(format!("{lead} {}", printable(&item.to_string()))),
            Layer::Numbers(numbers) => {
                let held = Vec::from_iter(numbers.iter().copied().filter(|&number| number != HOLE));
                // The few cells that matter would be lost among the others.
                let usual = usual(&held);
                let shown = numbers.iter().map(|&number| Some(number).filter(|&it| it != HOLE && Some(it) != usual));
                match usual {
                    Some(usual) if held.iter().all(|&number| number == usual) => {
                        self.notes.push(format!("{lead} {usual} in every cell"));
                    }
                    Some(usual) => self.add_numbers(format!("{lead} {usual} wherever no number is shown"), shown),
                    None => self.add_numbers(lead, shown),
                }
            }
            Layer::ExtraCells(digits) => {
                self.notes.extend(wrapped(&lead, digits.iter().map(|&digit| self.puzzle.symbol(digit))));
            }
            Layer::Number(number) => self.notes.push(format!("{lead} {number}")),
            _ => self.notes.push(format!("{lead} cannot be shown")),
        }
    }

    /// A grid of its own beneath the diagram.
    fn add_numbers(&mut self, heading: String, numbers: impl Iterator<Item = Option<i64>>) {
        let labels = numbers.map(|number| number.map(|number| number.to_string())).collect();
        self.notes.push(heading);
        self.notes.extend(draw(&Diagram { labels, ..Diagram::new(self.diagram.grid) }));
    }

    fn add_route(&mut self, name: &str, cells: &[Cell], is_closed: bool) {
        let grid = self.diagram.grid;
        let next = cells.iter().skip(1).chain(cells.first().filter(|_| is_closed));
        let steps = cells.iter().zip(next).map(|(from, to)| (from.place, to.place));
        let (shown, jumps): (Vec<_>, Vec<_>) = steps.partition(|&step| terminal::shows_step(grid, step));
        if jumps.is_empty() || !shown.is_empty() {
            self.symbols.push(format!("━ {name}"));
        }
        self.diagram.steps.extend(shown);
        self.notes.extend(wrapped(&format!("{name}:"), cells));
        if !jumps.is_empty() && cells[0].index().is_some() {
            let position = |square| (1..).zip(cells).find(|(_, cell)| cell.place == square).map(|found| found.0);
            self.add_numbers(format!("{name}, numbered along its way:"), grid.squares().map(position));
        }
    }

    fn legend(&self) -> Vec<String> {
        let (diagram, grid) = (&self.diagram, self.diagram.grid);
        let blanks = diagram.labels.iter().flatten().any(|label| label == "-").then(|| "- blank".into());
        let wraps = (grid.wraps_horizontally || grid.wraps_vertically).then(|| "┊ dotted edges wrap".into());
        let marks = (!diagram.marked.is_empty()).then(|| "* the two differ here".into());
        let symbols: Vec<_> = self.symbols.iter().cloned().chain(blanks).chain(wraps).chain(marks).collect();
        symbols.chunks(4).map(|line| line.join("   ")).collect()
    }
}

/// The number that at least two thirds of the cells hold.
fn usual(numbers: &[i64]) -> Option<i64> {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let middle = *sorted.get(sorted.len() / 2)?;
    (3 * numbers.iter().filter(|&&number| number == middle).count() >= 2 * numbers.len()).then_some(middle)
}
