//! Marks in cells, and shaded cells.

use super::genres::{Genre, Look};
use super::guess::{Guess, Lead};
use super::inference::{Inference, Role};
use super::places::{chevron, covered};
use crate::drawing::{CageStyle, Colour, Hue, Mark, Point, Shape, Vec2};
use crate::grid::{Square, are_neighbours, centre, sorted, square_at, step};
use crate::lists::{clusters, grouped};
use crate::puzzle::{Clue, call};

/// Marked cells, each with its mark.
type Marked = Vec<(usize, Square)>;

pub fn cell_marks(inference: &mut Inference) {
    let groups = |inference: &Inference, is_round: bool, takes_used: bool| {
        let marks = inference.in_cells(|shape| shape.is_round() == is_round && shape.angle % 90.0 == 0.0);
        let free = marks.into_iter().filter(|(id, ..)| takes_used || inference.roles[*id] == Role::Unread);
        let colour = |shape: &Shape| shape.border.filter(|border| shape.is_hollow() && !border.is_neutral());
        grouped(free.map(|(id, square, shape)| (colour(shape).unwrap_or(shape.colour()), (id, square))))
    };
    for genre in Genre::with(|look| matches!(look, Look::GreyCircle | Look::GreySquare)) {
        let groups = groups(inference, genre.topic().look == Look::GreyCircle, false);
        let usual = |colour: Colour| colour.is("grey").then_some(genre);
        inference.try_groups(&groups, &[genre], usual, |_, _, colour, marked| {
            let guess = Guess::new(genre, marked.iter().map(|(_, square)| call!(genre.rule(), *square)));
            Some(guess.of(ids(marked)).keeping_drawing(!colour.is("grey")))
        });
    }
    // The circles of arrows and lines count too, unless the text tells them apart by colour.
    let by_colour = groups(inference, true, true);
    let all: Marked = by_colour.iter().flat_map(|(_, marked)| marked.clone()).collect();
    for lead in inference.leads(&[Genre::CountingCircles]).into_iter().filter(|_| !all.is_empty()) {
        let named = by_colour.iter().filter(|(colour, _)| colour.names().iter().any(|name| lead.says(name)));
        let named: Marked = named.flat_map(|(_, marked)| marked.clone()).collect();
        let circles = if named.is_empty() { &all } else { &named };
        let is_plain = by_colour.iter().all(|(colour, _)| colour.is("white"))
            && ids(&all).all(|id| inference.roles[id] == Role::Unread);
        let guess = Guess::new(lead.genre, [call!(lead.genre.rule(), squares(circles))]);
        inference.try_guess(lead, guess.of(ids(circles)).keeping_drawing(!is_plain));
    }
}

pub fn shaded_areas(inference: &mut Inference) {
    let grid = inference.grid;
    let shaded = inference.unread(Mark::shape).map(|(id, shape)| (id, shape.colour(), covered(grid, shape)));
    let caged = inference.unread(Mark::cage).filter_map(|(id, cage)| match cage.style {
        CageStyle::Shaded(colour) if grid.holds(&cage.squares) => Some((id, colour, cage.squares.clone())),
        _ => None,
    });
    let cells =
        shaded.chain(caged).flat_map(|(id, colour, cells)| cells.into_iter().map(move |cell| (colour, (id, cell))));
    let guess = |inference: &Inference, lead: Lead, _, marked: &Marked| {
        let guess = match lead.genre {
            Genre::Maximum | Genre::Minimum => extremes(inference, lead.genre, marked)?,
            Genre::Clones => clones(marked)?.of(ids(marked)),
            // Only a solution tells whether they index rows or columns.
            Genre::Indexer => inference.can_test.then(|| indexers(lead, squares(marked)))?.of(ids(marked)),
            _ => extra_regions(inference, marked)?.of(ids(marked)),
        };
        Some(guess.keeping_drawing(true))
    };
    inference.try_groups(&grouped(cells), &Genre::with(|look| look == Look::Shading), |_| None, guess);
    // Columns 1, 5 and 9 are often named and not shaded.
    for lead in inference.leads(&[Genre::Indexer]) {
        let is_open = lead.mention.is_some_and(|(mention, _)| !inference.met[mention]);
        let names_columns = lead.says("159") || [1, 5, 9].iter().all(|column| lead.numbers().contains(column));
        if is_open && inference.can_test && names_columns {
            let columns = Vec::from_iter((0..grid.height).flat_map(|row| [0, 4, 8].map(|column| (row, column))));
            let guess = Guess::named("indexing columns 1, 5 and 9", [call!("column_indexer", columns)]);
            inference.try_guess(lead, guess.keeping_drawing(true));
        }
    }
}

fn extra_regions(inference: &Inference, marked: &Marked) -> Option<Guess> {
    let touch_corners = |a: &Square, b: &Square| (a.0 - b.0).abs().max((a.1 - b.1).abs()) == 1;
    let cells = squares(marked);
    let ways = [vec![cells.clone()], clusters(cells.clone(), are_neighbours), clusters(cells, touch_corners)];
    let are_houses =
        |regions: &Vec<Vec<Square>>| regions.iter().all(|region| region.len() == inference.puzzle.digit_count());
    let regions = ways.into_iter().find(are_houses)?.into_iter();
    Some(Guess::new(Genre::ExtraRegion, regions.map(|region| call!("extra_region", sorted(region)))))
}

/// Shaded cells that are larger or smaller than their neighbours. Any chevrons in a cell say which.
fn extremes(inference: &Inference, genre: Genre, marked: &Marked) -> Option<Guess> {
    let chevrons =
        Vec::from_iter(inference.all(Mark::stroke).filter_map(|(id, line)| Some((id, chevron(&line.points)?))));
    let mut guess = Guess::new(genre, []);
    for &(id, square) in marked {
        let own = chevrons.iter().filter(|(_, (at, _))| square_at(*at) == square);
        let points_out = |(at, way): (Point, Vec2)| (at - centre(square)).dot(way) > 0.0;
        if own.clone().all(|(_, sign)| points_out(*sign) == (genre == Genre::Maximum)) {
            guess.add(call!(genre.rule(), square), own.map(|(id, _)| *id).chain([id]));
        }
    }
    // Each of these rules looks at the others of its kind, so they are tested together.
    let together = Clue::All(guess.parts.concat());
    (!guess.parts.is_empty()).then(|| Guess { parts: vec![vec![together]], ..guess })
}

fn ids(marked: &Marked) -> impl Iterator<Item = usize> {
    marked.iter().map(|(id, _)| *id)
}

fn squares(marked: &Marked) -> Vec<Square> {
    sorted(marked.iter().map(|(_, square)| *square))
}

/// Areas of one shape hold the same digits. Each must have a partner.
fn clones(marked: &Marked) -> Option<Guess> {
    let areas = clusters(squares(marked), are_neighbours).into_iter().map(sorted);
    let outline = |area: &Vec<Square>| Vec::from_iter(area.iter().map(|square| step(area[0], *square)));
    let families = clusters(areas, |a, b| outline(a) == outline(b));
    let pairs =
        families.iter().flat_map(|family| family.windows(2)).map(|pair| call!("clone", &pair[0][..], &pair[1][..]));
    families.iter().all(|family| family.len() > 1).then(|| Guess::new(Genre::Clones, pairs))
}

fn indexers(lead: Lead, squares: Vec<Square>) -> Guess {
    let mut ways = ["column_indexer", "row_indexer", "box_indexer"].map(|rule| call!(rule, &squares[..])).to_vec();
    ways.truncate(if lead.says("box") { 3 } else { 2 });
    Guess { parts: vec![ways], ..Guess::new(lead.genre, []) }
}
