//! Pictures, and the `convert` command that writes them.

mod command;
mod layout;
mod snapshots;

use crate::support::root;
use ninefold::{Options, Picture, Puzzle};

fn open(path: &str) -> Puzzle {
    Puzzle::open(root().join(path)).unwrap()
}

fn fixture(name: &str) -> Puzzle {
    open(&format!("crates/ninefold/tests/cli/pictures/{name}.nine"))
}

fn solved(puzzle: &Puzzle) -> Picture {
    puzzle.solution_picture(&Options::new().threads(1)).unwrap().picture().unwrap().clone()
}

/// The values of an attribute in some SVG, in order.
fn attributes<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    svg.split(&format!(" {name}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

/// Left, top, right and bottom of the last path in some SVG.
fn extent(svg: &str) -> [f64; 4] {
    let data = attributes(svg, "d").pop().unwrap();
    let bounds = ninefold_render::path::Path::parse(data).unwrap().bounds().unwrap();
    [bounds.x0, bounds.y0, bounds.x1, bounds.y1]
}
