//! The terminal picture, character by character.

use ninefold_render::{Board, Route, terminal};

fn board(height: usize, width: usize) -> Board {
    let numbers = (0..height * width).map(|cell| Some((cell % width + 1) as i64)).collect();
    Board { height, width, numbers, ..Board::default() }
}

fn assert_drawn(board: &Board, expected: &[&str]) {
    let drawn = terminal::draw(board, false);
    assert_eq!(drawn, expected, "\n{}", drawn.join("\n"));
}

#[test]
fn digits_alone_are_compact() {
    let mut board = Board { box_size: Some((1, 2)), marked: vec![7], ..board(2, 4) };
    board.numbers[0] = None;
    assert_drawn(
        &board,
        &["┌──────┬──────┐", "│ .  2 │ 3  4 │", "├──────┼──────┤", "│ 1  2 │ 3  4*│", "└──────┴──────┘"],
    );
}

#[test]
fn a_path_leaves_by_a_wrapping_edge_and_comes_back() {
    let routes = vec![Route { cells: vec![1, 0, 3, 5], closed: false }];
    let shaded = vec![true, false, false, false, false, true];
    let board = Board { wraps_horizontally: true, routes, shaded, ..board(2, 3) };
    assert_drawn(&board, &["┌───────────┐", "┊░1░━━2   3 ┊", "┊ ┃         ┊", "┅━1   2  ░3░┅", "└───────────┘"]);
}

#[test]
fn a_loop_closes_across_the_top() {
    let routes = vec![Route { cells: vec![0, 1, 2], closed: true }];
    let board = Board { wraps_vertically: true, routes, ..board(3, 1) };
    assert_drawn(&board, &["┌┈┇┈┐", "│ 1 │", "│ ┃ │", "│ 1 │", "│ ┃ │", "│ 1 │", "└┈┇┈┘"]);
}

#[test]
fn regions_have_double_borders() {
    let board = Board { regions: vec![1, 1, 2, 1, 2, 2], ..board(2, 3) };
    assert_drawn(&board, &["╔═══════╦═══╗", "║ 1   2 ║ 3 ║", "║   ╔═══╝   ║", "║ 1 ║ 2   3 ║", "╚═══╩═══════╝"]);
}

#[test]
fn the_largest_grid_lines_up_and_colour_adds_no_character() {
    let board = Board {
        box_size: Some((5, 5)),
        shaded: (0..625).map(|cell| cell % 3 == 0).collect(),
        routes: vec![Route { cells: (0..25).chain([49]).collect(), closed: false }],
        marked: vec![3, 30],
        ..board(25, 25)
    };
    let plain = terminal::draw(&board, false);
    assert!(plain.iter().all(|line| line.chars().count() == terminal::width(&board)));
    for (plain, coloured) in plain.iter().zip(terminal::draw(&board, true)) {
        assert_ne!(*plain, coloured);
        let pieces = coloured.split('\x1b').map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest));
        assert_eq!(*plain, pieces.collect::<String>());
    }
}
