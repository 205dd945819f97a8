//! What a program's `draw` statements draw.

use crate::run::{Goal, Interpreter, Plain, Run, Value, Visitor, unsupported};
use crate::{Answer, Halt, Layer};
use ninefold_syntax::Program;
use ninefold_syntax::program::{Cell, Expr, Mark, Shape, ShapeOption, Spot, Stmt, StmtKind, Style};
use std::cell::RefCell;
use std::rc::Rc;
use std::str::FromStr;

/// No picture has more shapes.
const MOST_MARKS: usize = 200_000;
/// Nor more bytes in their outlines and texts.
const MOST_WRITTEN: usize = 16 << 20;
/// No length, coordinate or angle is larger in size: a thousand cells.
const LARGEST_MEASURE: i64 = 100_000;
/// No fog lies in a row or a column whose number is larger in size.
const FURTHEST_FOG: i64 = 64;

/// A puzzle's picture, before layout.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    /// In the order of the program.
    pub marks: Vec<Mark>,
    /// The `digit_text`s whose content is a number.
    pub givens: Vec<(Cell, i64)>,
}

/// Runs the `draw`s, without compiling. What depends on the solution is left out.
pub fn drawing(program: &Program) -> Result<Drawing, Halt> {
    // A miswritten clue often fails to draw too, and its rule has better words for that.
    let unknown = || Interpreter::on_unknowns(program, None);
    draw(unknown()).or_else(|halt| unknown().run(Rc::new(Plain)).and(Err(halt)))
}

/// Runs the `draw`s on a solution, which has a value for each of the compiler's `layers`.
pub fn drawing_of(program: &Program, layers: &[Layer], answer: &Answer) -> Result<Drawing, Halt> {
    draw(Interpreter::on_answer(program, layers, answer, None))
}

fn draw(mut run: Interpreter) -> Result<Drawing, Halt> {
    let painter = Rc::new(Painter::default());
    super::survey(&mut run, Goal::Draws, painter.clone())?;
    Ok(painter.drawing.take())
}

#[derive(Default)]
struct Painter {
    drawing: RefCell<Drawing>,
    /// The bytes of its outlines and texts.
    written: std::cell::Cell<usize>,
}

impl Visitor for Painter {
    fn draw(&self, run: &mut Interpreter, statement: &Stmt) -> Run<()> {
        let mut drawing = self.drawing.borrow_mut();
        let before = drawing.marks.len();
        if before == MOST_MARKS {
            let message = format!("the picture has more than {MOST_MARKS} shapes");
            return Err(unsupported(message, "look for a `draw` inside several loops"));
        }
        if run.guards.is_empty() {
            add_mark(run, statement, &mut drawing)?;
        }
        self.written.update(|written| written + drawing.marks.get(before).map_or(0, |mark| mark.text.len()));
        if self.written.get() > MOST_WRITTEN {
            let message = format!("the picture's outlines and texts are larger than {} MB", MOST_WRITTEN >> 20);
            return Err(unsupported(message, "look for a `draw` inside several loops"));
        }
        Ok(())
    }
}

fn add_mark(run: &mut Interpreter, statement: &Stmt, drawing: &mut Drawing) -> Run<()> {
    let &StmtKind::Draw { shape, ref args, ref options } = &statement.kind else { return Ok(()) };
    let values = run.eval_all(args)?;
    values.iter().try_for_each(|value| run.charge_whole(value))?;
    let Some(style) = style(run, options)?.filter(|_| values.iter().all(Value::is_known) && run.skips_nothing()) else {
        return Ok(());
    };
    let (cells, more, text) = Default::default();
    let (clue, is_built_in) = (run.site.clue, run.program.sources[statement.span.file.0 as usize].built_in);
    let span = if is_built_in { run.program.clues[clue].stmt.span } else { statement.span };
    let mut mark = Mark { shape, cells, more, direction: None, text, point: (0, 0), style, clue, span };
    for (position, (value, written)) in values.iter().zip(args).enumerate() {
        take_argument(run, &mut mark, position, value).map_err(|interruption| interruption.at(written.span))?;
    }
    let is_for_cells = [
        Shape::CornerText,
        Shape::OutsideText,
        Shape::DigitText,
        Shape::Edge,
        Shape::Outline,
        Shape::Border,
        Shape::Tint,
        Shape::Fog,
        Shape::Reveal,
        Shape::OutsideFog,
    ];
    let is_between = |place: &&Cell| run.grid.spot(**place) != Spot::Cell && is_for_cells.contains(&shape);
    if let Some(&place) = mark.cells.iter().chain(&mark.more).find(is_between) {
        let message = format!("this shape needs cells, but {} lies between them", run.grid.name(place));
        return Err(unsupported(message, "draw an edge as `line(corners(edge))`, or use `cells_at`"));
    }
    run.charge(mark.text.len() + mark.cells.len() + mark.more.len())?;
    if let (Shape::DigitText, [cell, Value::Int(digit)]) = (shape, &values[..]) {
        drawing.givens.push((cell.cell()?, *digit));
    }
    let (column, row) = mark.point;
    let is_misplaced = run.program.grid.cell(row, column).is_some() || row.abs().max(column.abs()) > FURTHEST_FOG;
    if shape == Shape::OutsideFog && is_misplaced {
        let hint = "row 0 is just above the grid, and column 0 just to its left";
        return Err(unsupported(format!("row {row}, column {column} is not a square around the grid"), hint));
    }
    let needs_no_cell = [Shape::Figure, Shape::Caption, Shape::PlainGrid, Shape::Fog, Shape::OutsideFog];
    if !mark.cells.is_empty() || needs_no_cell.contains(&shape) {
        drawing.marks.push(mark);
    }
    Ok(())
}

fn take_argument(run: &Interpreter, mark: &mut Mark, position: usize, value: &Value) -> Run<()> {
    use Shape::*;
    match (mark.shape, position) {
        (Caption, 0) | (OutsideFog, 1) => mark.point.0 = measure(value, -LARGEST_MEASURE)?,
        (Caption, 1) | (OutsideFog, 0) => mark.point.1 = measure(value, -LARGEST_MEASURE)?,
        (Arrow | OutsideText, 1) => mark.direction = Some(value.direction()?),
        (Figure, 0) | (Text | CornerText | DigitText | Icon, 1) | (Caption | OutsideText, 2) => match value {
            Value::None => return Err(unsupported("there is nothing to draw here", "guard the `draw` with `if`")),
            &Value::Int(digit) if mark.shape == DigitText => mark.text = run.grid.symbol(digit),
            _ => mark.text = run.show(value),
        },
        (Reveal, 1) => mark.more = cells_of(value)?,
        _ => mark.cells.extend(cells_of(value)?),
    }
    Ok(())
}

/// Nothing if an option depends on the solution. One that is `none` counts as left out.
fn style(run: &mut Interpreter, options: &[(ShapeOption, Expr)]) -> Run<Option<Style>> {
    let mut style = Style::default();
    for (option, written) in options {
        match run.eval(written)? {
            Value::None => {}
            value if !value.is_known() => return Ok(None),
            value => set_option(&mut style, *option, &value).map_err(|interruption| interruption.at(written.span))?,
        }
    }
    Ok(Some(style))
}

fn set_option(style: &mut Style, option: ShapeOption, value: &Value) -> Run<()> {
    let text = if let Value::Text(text) = value { text.trim() } else { "" };
    let checked = |is_valid: bool, what: &str, hint| match is_valid {
        true => Ok(Some(text.to_string())),
        false => Err(unsupported(format!("\"{}\" is not {what}", text.escape_debug()), hint)),
    };
    let colour = || {
        let hint = "write a CSS colour such as \"teal\" or \"#80c0ff\", or \"none\"";
        checked(text == "none" || svgtypes::Color::from_str(text).is_ok(), "a colour", hint)
    };
    match option {
        ShapeOption::Size => style.size = Some(measure(value, 0)?),
        ShapeOption::Dash => style.dash = Some(measure(value, 0)?),
        ShapeOption::Angle => style.angle = Some(measure(value, -LARGEST_MEASURE)?),
        ShapeOption::Fill => style.fill = colour()?,
        ShapeOption::Colour => style.colour = colour()?,
        ShapeOption::Halo => style.halo = colour()?,
        ShapeOption::Depth => {
            let hint = "write \"tint\", \"under\" or \"over\"";
            style.depth = checked(matches!(text, "tint" | "under" | "over"), "a depth", hint)?;
        }
        ShapeOption::Anchor => {
            let hint = "write \"start\", \"middle\" or \"end\"";
            style.anchor = checked(matches!(text, "start" | "middle" | "end"), "an anchor", hint)?;
        }
    }
    Ok(())
}

fn measure(value: &Value, least: i64) -> Run<i64> {
    let number = value.int()?;
    if !(least..=LARGEST_MEASURE).contains(&number) {
        let message = format!("this must be from {least} to {LARGEST_MEASURE}, but is {number}");
        return Err(unsupported(message, "lengths are in hundredths of a cell, and angles in degrees"));
    }
    Ok(number)
}

fn cells_of(place: &Value) -> Run<Vec<Cell>> {
    place.list().map_or_else(|_| Ok(vec![place.cell()?]), |list| list.items.iter().map(Value::cell).collect())
}
