//! The terminal picture, character by character.

use ninefold_render::terminal::{self, Diagram, Route};

fn diagram(height: usize, width: usize) -> Diagram {
    let numbers = (0..height * width).map(|cell| Some((cell % width + 1) as i64)).collect();
    Diagram { height, width, numbers, ..Diagram::default() }
}

fn assert_drawn(diagram: &Diagram, expected: &[&str]) {
    let drawn = terminal::draw(diagram, false);
    assert_eq!(drawn, expected, "\n{}", drawn.join("\n"));
}

#[test]
fn digits_alone_are_compact() {
    let mut diagram = Diagram { box_size: Some((1, 2)), marked: vec![7], ..diagram(2, 4) };
    diagram.numbers[0] = None;
    assert_drawn(
        &diagram,
        &["┌──────┬──────┐", "│ .  2 │ 3  4 │", "├──────┼──────┤", "│ 1  2 │ 3  4*│", "└──────┴──────┘"],
    );
}

#[test]
fn a_path_leaves_by_a_wrapping_edge_and_comes_back() {
    let routes = vec![Route { cells: vec![1, 0, 3, 5], closed: false }];
    let shaded = vec![true, false, false, false, false, true];
    let diagram = Diagram { wraps_horizontally: true, routes, shaded, ..diagram(2, 3) };
    assert_drawn(&diagram, &["┌───────────┐", "┊░1░━━2   3 ┊", "┊ ┃         ┊", "┅━1   2  ░3░┅", "└───────────┘"]);
}

#[test]
fn a_loop_closes_across_the_top() {
    let routes = vec![Route { cells: vec![0, 1, 2], closed: true }];
    let diagram = Diagram { wraps_vertically: true, routes, ..diagram(3, 1) };
    assert_drawn(&diagram, &["┌┈┇┈┐", "│ 1 │", "│ ┃ │", "│ 1 │", "│ ┃ │", "│ 1 │", "└┈┇┈┘"]);
}

#[test]
fn regions_have_double_borders() {
    let diagram = Diagram { regions: vec![1, 1, 2, 1, 2, 2], ..diagram(2, 3) };
    assert_drawn(&diagram, &["╔═══════╦═══╗", "║ 1   2 ║ 3 ║", "║   ╔═══╝   ║", "║ 1 ║ 2   3 ║", "╚═══╩═══════╝"]);
}

#[test]
fn the_largest_grid_lines_up_and_colour_adds_no_character() {
    let diagram = Diagram {
        box_size: Some((5, 5)),
        shaded: (0..625).map(|cell| cell % 3 == 0).collect(),
        routes: vec![Route { cells: (0..25).chain([49]).collect(), closed: false }],
        marked: vec![3, 30],
        ..diagram(25, 25)
    };
    let plain = terminal::draw(&diagram, false);
    assert!(plain.iter().all(|line| line.chars().count() == terminal::width(&diagram)));
    for (plain, coloured) in plain.iter().zip(terminal::draw(&diagram, true)) {
        assert_ne!(*plain, coloured);
        let pieces = coloured.split('\x1b').map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest));
        assert_eq!(*plain, pieces.collect::<String>());
    }
}
