//! Operators and built-in functions. Each is written for arguments of one case; choices are split here.

mod aggregates;
mod along;
pub(super) mod areas;
mod arithmetic;
mod grid;
pub(super) mod groups;
mod lines;
mod lists;
mod machines;
mod maps;
mod positions;
pub(super) mod products;
mod progress;
pub(super) mod runs;
pub(super) mod shapes;
mod shortcuts;
mod trace;

use super::interruption::{Run, too_large};
use super::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Builtin, LARGEST_NUMBER};

/// Whether the builtin can only work on a known number at this position, so that an unknown one is split.
fn needs_known(builtin: Builtin, position: usize) -> bool {
    use Builtin::*;
    match builtin {
        Range | Cell | Shift | Blocks | Direction | Take | Drop | Windows | Chunks | Selections => true,
        Polyominoes | Symbol => true,
        Over | Divide | Remainder | Power => position == 1,
        _ => false,
    }
}

/// `apply` names every builtin, and each group's function names those that it is sent.
fn misrouted(builtin: Builtin) -> ! {
    unreachable!("{builtin:?} belongs to another group")
}

impl Interpreter<'_> {
    #[inline(never)]
    pub(in crate::run) fn dispatch(&mut self, builtin: Builtin, arguments: &mut [Value]) -> Run<Value> {
        use Builtin::*;
        match builtin {
            NewShading | NewPath | NewLoop | NewRegions | NewNumber | NewNumbers => self.declare(builtin, arguments),
            NewOneOf | NewSomeOf | NewShapes | NewWalls => self.declare(builtin, arguments),
            SameShape => self.same_shape(arguments),
            IsOrdinary => Ok(Truth::of(self.is_ordinary()).into()),
            Known | SoFar => self.about_progress(builtin, &arguments[0]),
            _ => self.apply_to_cases(builtin, arguments, Truth::TRUE),
        }
    }

    /// `chosen` says which cases of the earlier arguments these are. Arguments often split on the same unknown, and
    /// then most combinations of their cases cannot occur.
    fn apply_to_cases(&mut self, builtin: Builtin, arguments: &[Value], chosen: Truth) -> Run<Value> {
        for position in 0..arguments.len() {
            let cases = match &arguments[position] {
                choice @ Value::Choice(_) => choice.clone(),
                number @ (Value::OpenInt(_) | Value::Fraction(_))
                    if needs_known(builtin, position) && !number.is_known() =>
                {
                    self.split(number)?
                }
                _ => continue,
            };
            let Value::Choice(cases) = cases else { unreachable!("a split is a choice") };
            let mut results = Vec::with_capacity(cases.len());
            for (guard, case) in cases.iter() {
                self.charge(1)?;
                let chosen = self.terms.and(chosen, *guard);
                if chosen != Truth::FALSE {
                    let mut arguments = arguments.to_vec();
                    arguments[position] = case.clone();
                    let result = self.under(*guard, |this| this.apply_to_cases(builtin, &arguments, chosen))?;
                    results.extend(result.map(|result| (*guard, result)));
                }
            }
            return self.merge(results);
        }
        let value = self.apply(builtin, arguments)?;
        if let Some(number) = value.as_number() {
            self.check_size(number)?;
        }
        Ok(value)
    }

    pub(in crate::run) fn check_size(&self, number: Num) -> Run<()> {
        let (min, max) = self.terms.bounds(number);
        if self.terms.overflowed || min < -LARGEST_NUMBER || max > LARGEST_NUMBER {
            return Err(too_large());
        }
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Value> {
        use Builtin::*;
        match builtin {
            Add | Subtract | Multiply | Divide | Remainder | Negate | Abs
                if !arguments.iter().any(super::Value::may_be_fraction) =>
            {
                self.arithmetic(builtin, arguments).map(Into::into)
            }
            Add | Subtract | Multiply | Over | Divide | Remainder | Power | Negate | Abs => {
                self.exact_arithmetic(builtin, arguments).map(Into::into)
            }
            Filled => self.filled(&arguments[0]),
            Symbol => Ok(super::Value::Text(
                arguments[0].as_int().map_or_else(|| self.show(&arguments[0]), |digit| self.grid.symbol(digit)).into(),
            )),
            Side | Sides | Corners | CellsAt | Inside | Rooms => self.about_lines(builtin, arguments),
            ShapeOf => self.shape_of(arguments),
            Placements => self.placements(arguments),
            Polyominoes => self.polyominoes(arguments[0].int()?),
            Not => Ok((!self.test_of(&arguments[0])?).into()),
            Cells | Rows | Columns | Boxes | Grids | Edges | Digits | Height | Width | Blocks => {
                self.whole_grid(builtin, arguments)
            }
            Digit | Value | Blank | Row | Column | Step | Shift | Neighbours | Adjacent | Ray | Distance2 => {
                self.about_cell(builtin, arguments[0].cell()?, &arguments[1..])
            }
            Cell => Ok(self.grid.cell(arguments[0].int()?, arguments[1].int()?).into()),
            Trace => self.trace(arguments[0].cell()?, arguments[1].direction()?, &arguments[2]),
            DownBy | RightBy | Direction => grid::about_direction(builtin, arguments),
            Range => self.range(arguments[0].int()?, arguments[1].int()?),
            Keys | Values | Index if matches!(arguments[0], super::Value::Map(_)) => self.about_map(builtin, arguments),
            DigitsIn => self.digits_in(&arguments[0]),
            IsLoop => Ok(Truth::of(arguments[0].list()?.is_ring()).into()),
            Holds if self.has_one_digit_each() => {
                let digit = self.read(Digit, self.holder(&arguments[0])?);
                self.equal(&digit, &arguments[1]).map(super::Value::Test)
            }
            Holds => {
                let held = self.digits_in(&arguments[0])?.list()?;
                self.contains(&held, &arguments[1]).map(super::Value::Test)
            }
            In => {
                let list = arguments[1].list()?;
                if let Some(place) = arguments[0].as_cell()
                    && let Some(is_taken) = self.takes_edge(place, &arguments[1], &list)?
                {
                    return Ok(is_taken.into());
                }
                self.contains(&list, &arguments[0]).map(super::Value::Test)
            }
            Sum | Product | Min | Max | All | Any | Count | Distinct | CountDistinct => {
                self.aggregate(builtin, &*arguments[0].list()?)
            }
            Matches | Accepts | Follows => self.run_machine(builtin, &*arguments[0].list()?, &arguments[1..]),
            Complement | Connected | Areas | AreaAt | Label | Joined | Leads | Position => {
                self.about_areas(builtin, arguments)
            }
            Length | First | Last | ButFirst | ButLast | Reversed | Take | Drop | Pairs | AllPairs | Windows
            | Chunks | Zip | Numbered | IndexOf | Sorted | Unique | Selections | Keys | Values | ThroughFirst
            | BeforeFirst | Runs | RunsBy | Join | Index => {
                self.about_list(builtin, &*arguments[0].list()?, &arguments[1..])
            }
            NewShading | NewPath | NewLoop | NewRegions | NewNumber | NewNumbers | NewOneOf | NewSomeOf | NewShapes
            | NewWalls | SameShape | Known | SoFar | IsOrdinary => misrouted(builtin),
        }
    }
}
