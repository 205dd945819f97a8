//! What is left when the clues are read: the rest of the drawing, and the list of what is unread.

use super::MOST_MARKS;
use super::data::{FILLS_CELL, definitions};
use super::inference::{Inference, Role};
use super::places::covered;
use crate::drawing::{CageStyle, Colour, Hue, Label, Mark, MarkKind, Shape, Stroke, painted};
use crate::grid::{Square, centre, name, square_at};
use crate::lists::grouped;
use crate::puzzle::Puzzle;
use crate::text::excerpt;

/// A blank shape this near a label, in cell widths, is the label's background.
const BEHIND_LABEL: f64 = 0.25;
/// A thinner grey line is one of the grid's own.
const HAIRLINE: f64 = 0.025;
/// How many kinds of unread drawing are named. The others are counted.
const MOST_NAMED: usize = 8;

pub fn report(inference: &mut Inference) {
    drop_backings(inference);
    let sentences = inference.prose.unexplained(|mention, _| inference.met[mention]);
    let has_text = inference.puzzle.rules.contains(char::is_alphanumeric);
    if !has_text {
        inference.puzzle.unread.push("the rules, since there is no rules text".to_owned());
    }
    inference.puzzle.unread.extend_from_slice(&sentences);

    for (guess, marks) in std::mem::take(&mut inference.refuted) {
        let is_open = marks.is_empty() || marks.iter().any(|&id| inference.roles[id] == Role::Unread);
        if is_open && !inference.puzzle.unread.contains(&guess) {
            inference.puzzle.unread.push(guess);
        }
    }
    // Colours that a wholly understood text never mentions are decoration.
    let allows_colours = has_text && sentences.is_empty();
    list_drawings(inference, allows_colours);
    name_marks(inference, allows_colours);

    let marks = inference.marks.iter().zip(&inference.roles);
    let mut kept: Vec<&Mark> = marks.filter(|(_, role)| **role != Role::Replaced).map(|(mark, _)| mark).collect();
    kept.sort_by_key(|mark| mark.layer);
    inference.puzzle.drawing.extend(kept.into_iter().flat_map(painted));
}

/// The blank shape behind a label goes with it.
fn drop_backings(inference: &mut Inference) {
    let gone: Vec<_> = inference.all(Mark::label).filter(|(id, _)| inference.roles[*id] == Role::Replaced).collect();
    for (mark, role) in inference.marks.iter().zip(&mut inference.roles) {
        if let MarkKind::Shape(shape) = &mark.form
            && shape.is_blank()
            && gone.iter().any(|(_, label)| label.at.distance(shape.centre) < BEHIND_LABEL)
        {
            *role = Role::Replaced;
        }
    }
}

fn list_drawings(inference: &mut Inference, allows_colours: bool) {
    let unread = inference.marks.iter().zip(&inference.roles).filter(|(_, role)| **role == Role::Unread);
    let kinds = grouped(unread.filter_map(|(mark, _)| Some((kind_of(inference.puzzle, mark, allows_colours)?, mark))));
    let others: usize = kinds.iter().skip(MOST_NAMED).map(|(_, marks)| marks.len()).sum();
    for (kind, marks) in kinds.into_iter().take(MOST_NAMED) {
        let (count, first) = (marks.len(), marks[0]);
        let place = match place(first) {
            Some(square) if inference.grid.contains(square) => format!(" at {}", name(square)),
            Some(_) => " outside the grid".to_owned(),
            None => String::new(),
        };
        let text = first.label().map_or(String::new(), |label| format!(" \"{}\"", excerpt(label.text())));
        inference.puzzle.unread.push(match count {
            1 => format!("the {kind}{text}{place}"),
            _ if place.is_empty() => format!("{count} {kind}s"),
            _ => format!("{count} {kind}s, the first{text}{place}"),
        });
    }
    inference.puzzle.unread.extend((others > 0).then(|| format!("the rest of the drawing ({others})")));
}

/// Gives names to the marks that are unread, and to the cages that keep a clue or a look of their own.
pub fn name_marks(inference: &mut Inference, allows_colours: bool) {
    let is_wanted = |&(mark, role): &(&Mark, &Role)| match role {
        Role::Unread => kind_of(inference.puzzle, mark, allows_colours).is_some(),
        Role::Kept => !allows_colours && (mark.cage().is_some() || mark.label().is_some_and(is_in_corner)),
        Role::Replaced => false,
    };
    let wanted = Vec::from_iter(inference.marks.iter().zip(&inference.roles).filter(is_wanted).map(|(mark, _)| mark));
    if wanted.len() <= MOST_MARKS {
        inference.puzzle.unread_places = definitions(inference.puzzle, &wanted, inference.marks);
    }
}

/// As a cage's clue is.
fn is_in_corner(label: &Label) -> bool {
    label.at.distance(centre(square_at(label.at)) - (0.3, 0.3)) < 0.2
}

/// What to call a mark that may carry a rule.
fn kind_of(puzzle: &Puzzle, mark: &Mark, allows_colours: bool) -> Option<String> {
    let coloured = |colour: Colour, noun: &str| Some(format!("{} {noun}", colour.name()));
    match &mark.form {
        MarkKind::Stroke(stroke) if is_part_of_grid(puzzle, stroke) => None,
        MarkKind::Stroke(Stroke { fill: Some(fill), .. }) => coloured(*fill, "shape"),
        MarkKind::Stroke(stroke) => {
            let colour = stroke.colour.filter(|colour| !colour.is("white") || stroke.head.is_some())?;
            coloured(colour, if stroke.head.is_some() { "arrow" } else { "line" })
        }
        MarkKind::Shape(shape) if shape.is_blank() => None,
        MarkKind::Shape(shape) if shape.width > FILLS_CELL && is_on_holes(puzzle, shape) => None,
        MarkKind::Shape(shape) if shape.width > FILLS_CELL && !covered(puzzle.grid, shape).is_empty() => {
            coloured(shape.colour(), "cell").filter(|_| !allows_colours)
        }
        MarkKind::Shape(shape) => {
            coloured(shape.colour(), if shape.is_round() && shape.side().is_some() { "circle" } else { "shape" })
        }
        MarkKind::Label(_) => Some("label".to_owned()),
        MarkKind::Cage(cage) => match cage.style {
            CageStyle::Dashed => Some("cage".to_owned()),
            CageStyle::Heavy => Some("outlined area".to_owned()),
            CageStyle::Shaded(colour) => coloured(colour, "area"),
            CageStyle::Hidden => cage.is_distinct.then(|| "invisible cage".to_owned()),
        },
    }
}

/// Whether a shape only paints out squares that have no cell.
fn is_on_holes(puzzle: &Puzzle, shape: &Shape) -> bool {
    let squares = covered(puzzle.grid, shape);
    !squares.is_empty() && !squares.into_iter().any(|square| puzzle.has_cell(square))
}

/// Whether a stroke only draws the grid's lines or the borders of its regions again.
fn is_part_of_grid(puzzle: &Puzzle, stroke: &Stroke) -> bool {
    let is_border = |&[a, b]: &[Square; 2]| !puzzle.grid.holds(&[a, b]) || puzzle.region_of(a) != puzzle.region_of(b);
    let is_faint = stroke.thickness < HAIRLINE && stroke.colour.is_neutral();
    let is_plain = stroke.colour.is_none_or(Colour::is_neutral);
    stroke.edges().is_some_and(|edges| is_faint || (is_plain && edges.iter().all(is_border)))
}

fn place(mark: &Mark) -> Option<Square> {
    match &mark.form {
        MarkKind::Stroke(stroke) => stroke.points.first().copied().map(square_at),
        MarkKind::Shape(shape) => Some(square_at(shape.centre)),
        MarkKind::Label(label) => Some(square_at(label.at)),
        MarkKind::Cage(cage) => Some(cage.squares[0]),
    }
}
