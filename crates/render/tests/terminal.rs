//! The terminal picture, character by character.

use ninefold_render::terminal::{self, Diagram};
use ninefold_syntax::NoImports;
use ninefold_syntax::program::{Cell, Grid};

fn grid(settings: &str) -> Grid {
    ninefold_syntax::load("test.nine", settings, &NoImports).unwrap().grid
}

fn diagram(grid: &Grid) -> Diagram<'_> {
    let labels = grid.squares().map(|square| Some((square.0 % grid.width + 1).to_string())).collect();
    Diagram { labels, ..Diagram::new(grid) }
}

fn steps(cells: &[u32]) -> Vec<(Cell, Cell)> {
    cells.windows(2).map(|step| (Cell(step[0]), Cell(step[1]))).collect()
}

fn assert_drawn(diagram: &Diagram, expected: &[&str]) {
    let drawn = terminal::draw(diagram, false);
    assert_eq!(drawn, expected, "\n{}", drawn.join("\n"));
}

#[test]
fn digits_alone_are_compact() {
    let grid = grid("grid: 2x4\nboxes: 1x2");
    let mut diagram = Diagram { marked: vec![Cell(7)], ..diagram(&grid) };
    diagram.labels[0] = None;
    assert_drawn(
        &diagram,
        &["┌──────┬──────┐", "│ .  2 │ 3  4 │", "├──────┼──────┤", "│ 1  2 │ 3  4*│", "└──────┴──────┘"],
    );
}

#[test]
fn a_path_leaves_by_a_wrapping_edge_and_comes_back() {
    let grid = grid("grid: 2x3\nboxes: none\nwrap: horizontal");
    let diagram = Diagram { steps: steps(&[1, 0, 3, 5]), shaded: vec![Cell(0), Cell(5)], ..diagram(&grid) };
    assert_drawn(&diagram, &["┌───────────┐", "┊░1░━━2   3 ┊", "┊ ┃         ┊", "┅━1   2  ░3░┅", "└───────────┘"]);
}

#[test]
fn a_loop_closes_across_the_top() {
    let grid = grid("grid: 3x1\nboxes: none\nwrap: vertical");
    let diagram = Diagram { steps: steps(&[0, 1, 2, 0]), ..diagram(&grid) };
    assert_drawn(&diagram, &["┌┈┇┈┐", "│ 1 │", "│ ┃ │", "│ 1 │", "│ ┃ │", "│ 1 │", "└┈┇┈┘"]);
}

#[test]
fn regions_have_double_borders() {
    let grid = grid("grid: 2x3\nboxes: none");
    let diagram = Diagram { regions: vec![1, 1, 2, 1, 2, 2], ..diagram(&grid) };
    assert_drawn(&diagram, &["╔═══════╦═══╗", "║ 1   2 ║ 3 ║", "║   ╔═══╝   ║", "║ 1 ║ 2   3 ║", "╚═══╩═══════╝"]);
}

#[test]
fn diagonal_steps_cross_at_a_corner() {
    let grid = grid("grid: 2x3\nboxes: none");
    let diagram = Diagram { steps: steps(&[0, 4, 3, 1, 5]), ..diagram(&grid) };
    assert_drawn(&diagram, &["┌───────────┐", "│ 1   2   3 │", "│   ╳   ╲   │", "│ 1━━━2   3 │", "└───────────┘"]);
}

#[test]
fn a_loop_along_the_lines_is_heavy_and_a_wall_is_double() {
    let grid = grid("grid: 1x3\nboxes: none");
    let corners = [(1, 1), (1, 3), (3, 3), (3, 1), (1, 1)].map(|(row, column)| grid.at_halves(row, column).unwrap().0);
    let diagram = Diagram { steps: steps(&corners), walls: Vec::from_iter(grid.at_halves(2, 5)), ..diagram(&grid) };
    assert_drawn(&diagram, &["┏━━━┓───║───┐", "┃ 1 ┃ 2 ║ 3 │", "┗━━━┛───║───┘"]);
}

#[test]
fn each_grid_has_its_frame_and_holes_are_empty() {
    let grid = grid("grid: 1x2 at r1c1, r2c3\nboxes: none");
    assert_drawn(
        &diagram(&grid),
        &["┌──────┐       ", "│ 1  2 │       ", "└──────┼──────┐", "       │ 3  4 │", "       └──────┘"],
    );
}

#[test]
fn the_largest_grid_lines_up_and_colour_adds_no_character() {
    let grid = grid("grid: 25x25");
    let diagram = Diagram {
        shaded: grid.cells().step_by(3).collect(),
        steps: steps(&Vec::from_iter((0..25).chain([49]))),
        marked: vec![Cell(3), Cell(30)],
        ..diagram(&grid)
    };
    let plain = terminal::draw(&diagram, false);
    assert!(plain.iter().all(|line| line.chars().count() == terminal::width(&diagram)));
    for (plain, coloured) in plain.iter().zip(terminal::draw(&diagram, true)) {
        assert_ne!(*plain, coloured);
        let pieces = coloured.split('\x1b').map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest));
        assert_eq!(*plain, pieces.collect::<String>());
    }
}
