//! What only the top level may hold: the layout, and the rules that cover the whole grid.

use super::items::{Item, Word, within};
use super::setup::Setup;
use crate::grid::{Frame, Square};
use crate::iss::table::{Form, Type};
use crate::lists::grouped;
use crate::puzzle::{Clue, FALLING, Puzzle, RISING, Value, call};
use crate::reading::{Result, ensure, fault};
use std::collections::BTreeSet;

pub fn clue(setup: &Setup, &Type { name, rule, form, .. }: &Type, item: &Item, items: &[Item]) -> Result<Clue> {
    let (grid, size) = (setup.puzzle.grid, setup.region_size());
    Ok(match name {
        "Jigsaw" => {
            Some(regions(setup, item)?).filter(|all| !all.is_empty()).map_or(Clue::NOTHING, |all| call!(rule, all))
        }
        "RegionSameValues" => same_values(setup, items)?,
        "Diagonal" => match item.number(0)? {
            1 => call!(rule, RISING),
            -1 => call!(rule, FALLING),
            _ => return Err(fault!("a diagonal is 1 or -1")),
        },
        "Windoku" => windows(setup),
        "DisjointSets" if setup.puzzle.boxes.is_none() => {
            setup.box_shape().map_or(Clue::NOTHING, |shape| call!(rule, grid.tiles(shape)))
        }
        "StrictKropki" => none_optional(items, &["WhiteDot", "BlackDot"], false).map(|()| call!(rule))?,
        "StrictXV" => none_optional(items, &["X", "V"], false).map(|()| call!(rule))?,
        "ConnectedValues" => {
            let values = item.numbers(1)?.into_iter().map(|value| setup.value(value)).collect::<Result<Vec<_>>>()?;
            let group = setup.group(item.argument(0)).filter(|extra| extra.declared);
            ensure!(group.is_some() || item.argument(0).is_empty(), "no `Var` declares this group");
            let size = (!item.argument(2).is_empty()).then(|| item.number(2)).transpose()?;
            call!(rule, values; among: group.map(|extra| Value::Name(extra.name.clone())), size: size)
        }
        "Doppelganger" if setup.puzzle.digits != (0..=grid.width.into()) => {
            return Err(fault!("this needs the values 0 to {}", grid.width));
        }
        "ChaosConstruction" => {
            ensure!(size >= 2 && grid.area() as i32 % size == 0, "{} cells cannot form regions of {size}", grid.area());
            call!(rule; size: setup.stated_region_size.map(i64::from))
        }
        "ChaosArrow" | "ChaosCount" => chaos_clue(setup, rule, item)?,
        "FullRankTies" => match item.argument(0) {
            "none" => call!(rule),
            "any" | "only-unclued" => Clue::NOTHING,
            _ => return Err(fault!("the modes are `none`, `any` and `only-unclued`")),
        },
        _ if form == Form::Setting => Clue::NOTHING,
        _ => call!(rule),
    })
}

fn regions(setup: &Setup, item: &Item) -> Result<Vec<Vec<Square>>> {
    let (grid, layout) = (setup.puzzle.grid, item.arguments.last().map_or("", |layout| layout).chars());
    let length = layout.clone().count();
    ensure!(length == grid.area(), "the layout has {length} characters for {} cells", grid.area());
    let groups = grouped(layout.zip(grid.squares())).into_iter().map(|(_, group)| group);
    if groups.len() == 1 {
        return Ok(Vec::new());
    }
    let (sizes, size) = (grid.longer_side() as usize..=setup.puzzle.digit_count(), setup.region_size() as usize);
    let (regions, unassigned): (Vec<_>, Vec<_>) = groups.partition(|group| sizes.contains(&group.len()));
    ensure!(unassigned.len() <= 1 && regions.iter().all(|it| it.len() == size), "each piece must have {size} cells");
    Ok(regions)
}

fn same_values(setup: &Setup, items: &[Item]) -> Result<Clue> {
    let Puzzle { grid, boxes, .. } = setup.puzzle;
    let mut houses = grid.rows_and_columns();
    houses.extend(boxes.iter().flat_map(|&shape| grid.tiles(shape)));
    for item in items.iter().filter(|item| item.kind == "Jigsaw") {
        houses.extend(regions(setup, item).map_err(|error| item.blame(error))?);
    }
    let largest = houses.iter().map(Vec::len).max().unwrap_or(0);
    houses.retain(|house| house.len() == largest);
    let says_nothing = houses.len() < 2 || largest == setup.puzzle.digit_count();
    Ok(if says_nothing { Clue::NOTHING } else { call!("same_digits", houses) })
}

fn windows(setup: &Setup) -> Clue {
    let Puzzle { grid, boxes, .. } = setup.puzzle;
    let Some(shape) = grid.box_shape(setup.stated_region_size.unwrap_or(setup.values() as i32)) else {
        return Clue::NOTHING;
    };
    if boxes == Some(shape) {
        return call!("windoku");
    }
    let starts = |length: i32| (1..grid.width - length).step_by(length as usize + 1);
    let corners = starts(shape.0).flat_map(|top| starts(shape.1).map(move |left| (top, left)));
    corners.map(|corner| call!("extra_region", Vec::from_iter(Frame::new(corner, shape).squares()))).collect()
}

/// A negative rule must know which pairs are marked, so no mark may be one of several alternatives.
fn none_optional(items: &[Item], marks: &[&str], optional: bool) -> Result<()> {
    items.iter().try_for_each(|item| {
        if optional && marks.contains(&item.kind()) {
            return Err(item.blame(fault!("this cannot stand inside `Or` when all such marks are given")));
        }
        none_optional(&item.children, marks, optional || item.kind == "Or")
    })
}

fn chaos_clue(setup: &Setup, rule: &'static str, item: &Item) -> Result<Clue> {
    let labels = setup.group("CC").ok_or_else(|| fault!("this needs `.ChaosConstruction`"))?.frame;
    let grid_cells = |names: &[Word]| -> Result<Vec<Square>> {
        let cells: Option<_> = setup.cells(names)?.into_iter().map(|cell| labels.inner(cell)).collect();
        cells.ok_or_else(|| fault!("the counted cells must be region cells, such as CC1"))
    };
    let at = setup.cell(item.argument(0))?;
    let counted = match item.arguments_from(2) {
        [] if setup.puzzle.grid.contains(at) => None,
        [] => return Err(fault!("its region cells are missing")),
        names if item.kind == "ChaosArrow" => {
            let arms = names.split(|name| name == "-").map(grid_cells).collect::<Result<Vec<_>>>()?;
            ensure!(arms.iter().all(|arm| arm[0] == arms[0][0]), "all arms must start with the same cell");
            Some(Value::from(arms))
        }
        names => Some(grid_cells(names)?.into()),
    };
    let skips_itself = !item.argument(1).is_empty() && within(item.number(1)?, 0, 1, "the offset")? == 1;
    Ok(call!(rule, at, counted; counts_itself: skips_itself.then(|| Value::flag(false))))
}

/// Declares those of ISS's own groups that clues still name, each tied to the grid so that it adds no solutions.
pub fn tie_mirror_groups(puzzle: &mut Puzzle) {
    let mut named = BTreeSet::new();
    if puzzle.extras.iter().any(|extra| !extra.declared) {
        puzzle.clues.iter_mut().for_each(|clue| clue.for_each_cell(&mut |cell| _ = named.insert(*cell)));
    }
    for extra in puzzle.extras.iter_mut().filter(|extra| !extra.declared) {
        extra.declared = extra.frame.squares().any(|cell| named.contains(&cell));
        let (cells, houses) = (Value::Name(extra.name.clone()), |name: &str| Value::Name(name.into()));
        puzzle.clues.push(match extra.name.as_str() {
            _ if !extra.declared => continue,
            "CC" => call!("region_labels", cells),
            "DGC" => call!("missing_digits", houses("rows"), cells),
            "DGR" => call!("missing_digits", houses("columns"), cells),
            "DGB" if puzzle.boxes.is_some() => call!("missing_digits", houses("boxes"), cells),
            _ => call!("givens", Value::Map(extra.frame.squares().map(|cell| (cell, 0.into())).collect())),
        });
    }
}
