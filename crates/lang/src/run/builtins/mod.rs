//! Operators and built-in functions. Each is written for arguments of one case; choices are split here.

mod aggregates;
mod along;
pub(super) mod areas;
mod grid;
pub(super) mod groups;
mod lines;
mod lists;
mod machines;
mod positions;
pub(super) mod products;
mod progress;
pub(super) mod runs;
mod shapes;
mod shortcuts;
mod trace;

use super::interruption::{Run, no_value, too_large};
use super::{Interpreter, Value};
use crate::term::{Num, Terms, Truth};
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

impl Interpreter<'_> {
    #[inline(never)]
    pub(in crate::run) fn dispatch(&mut self, builtin: Builtin, arguments: &mut [Value]) -> Run<Value> {
        use Builtin::*;
        match builtin {
            NewShading | NewPath | NewLoop | NewRegions | NewNumber | NewNumbers => self.declare(builtin, arguments),
            NewOneOf | NewSomeOf | NewShapes | NewWalls => self.declare(builtin, arguments),
            SameShape => self.same_shape(arguments),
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
            Matches | Accepts => self.run_machine(builtin, &*arguments[0].list()?, &arguments[1..]),
            Complement | Connected | Areas | AreaAt | Label | Joined | Leads | Position => {
                self.about_areas(builtin, arguments)
            }
            _ => self.about_list(builtin, &*arguments[0].list()?, &arguments[1..]),
        }
    }

    pub(in crate::run) fn arithmetic(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Num> {
        let a = self.number_of(&arguments[0])?;
        let b = arguments.get(1).map_or(Ok(a), |b| self.number_of(b))?;
        let divisor =
            || arguments[1].as_int().filter(|&divisor| divisor != 0).ok_or_else(|| no_value("this divides by zero"));
        let terms: &mut Terms = &mut self.terms;
        Ok(match (builtin, a, b) {
            (Builtin::Negate, Num::Known(a), _) => Num::Known(-a),
            (Builtin::Add, ..) => terms.sum([a, b]),
            (Builtin::Subtract, ..) => terms.difference(a, b),
            (Builtin::Multiply, ..) => terms.product(a, b),
            (Builtin::Divide, ..) => terms.quotient(a, divisor()?),
            (Builtin::Remainder, ..) => terms.remainder(a, divisor()?),
            (Builtin::Abs, ..) => terms.abs(a),
            _ => terms.linear([(a, -1)]),
        })
    }

    fn range(&mut self, first: i64, last: i64) -> Run<Value> {
        self.charge_list((last - first + 1).max(0) as u64)?;
        Ok(Value::list_of(first..=last))
    }

    fn about_map(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Value> {
        let Value::Map(map) = &arguments[0] else { unreachable!("the caller has looked") };
        if builtin != Builtin::Index {
            self.charge(map.values.len())?;
            let list =
                if builtin == Builtin::Keys { map.keys.clone() } else { map.keys.with_items(map.values.clone()) };
            return Ok(list.into());
        }
        let key = &arguments[1];
        // A map over the grid has each cell at its own index.
        if let Some(cell) = key.as_cell()
            && map.keys.items.get(cell.index()).and_then(Value::as_cell) == Some(cell)
            && map.keys.guard(cell.index()) == Truth::TRUE
        {
            return Ok(map.values[cell.index()].clone());
        }
        let matches = self.matches_of(&map.keys, key)?;
        // Where a key is there twice the rule is broken already, but the cases must still exclude each other.
        let (firsts, found) = if map.keys.items.iter().all(Value::is_known) && map.keys.is_certain() {
            (matches.clone(), self.terms.any(matches))
        } else {
            self.first_among(&matches)
        };
        if found != Truth::TRUE {
            let shown = self.show(key);
            self.no_value_when(!found, || format!("there is no entry for {shown}"))?;
        }
        self.merge(
            firsts
                .into_iter()
                .zip(&map.values)
                .filter(|case| case.0 != Truth::FALSE)
                .map(|(g, v)| (g, v.clone()))
                .collect(),
        )
    }
}
