//! Lists made from lists.

use crate::run::equality::plainly_distinct;
use crate::run::interruption::{Run, no_value, unsupported};
use crate::run::limits::NEW_LIST;
use crate::run::order::ListBuilder;
use crate::run::value::{List, Map};
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::Builtin;

fn pair(a: &Value, b: &Value) -> Value {
    Value::list_of([a.clone(), b.clone()])
}

/// What a builtin that only leaves items out makes of certain ones, if that can be seen at once.
fn plain_part<'a>(builtin: Builtin, items: &'a [Value], rest: &[Value]) -> Option<&'a [Value]> {
    let count = || Some(rest[0].as_int()?.clamp(0, items.len() as i64) as usize);
    match builtin {
        Builtin::Take => Some(&items[..count()?]),
        Builtin::Drop => Some(&items[count()?..]),
        Builtin::ButFirst => items.get(1..),
        Builtin::ButLast => items.split_last().map(|parts| parts.1),
        Builtin::Unique => plainly_distinct(items)?.then_some(items),
        _ => None,
    }
}

impl Interpreter<'_> {
    pub(super) fn about_list(&mut self, builtin: Builtin, list: &List, rest: &[Value]) -> Run<Value> {
        if let Some(item) = self.first_for_complaint(builtin, list) {
            return Ok(item);
        }
        if builtin == Builtin::Join {
            return self.join(list, &*rest[0].list()?);
        }
        if let (Builtin::Index, [Value::Cell(_)]) = (builtin, rest) {
            return self.twin(list, rest[0].cell()?);
        }
        if list.order.is_some() {
            return self.about_ordered(builtin, list, rest);
        }
        // Whether an area keeps its place in a list depends on which cell turns out to be its first. What is asked of
        // such a part of the list is therefore not sure to be asked of that cell's area, and its guard must not say so.
        if !list.is_certain()
            && self.layers.are_given
            && list.iter().any(|entry| self.terms.picks_certain_area(entry.0))
        {
            let mut hide = |guard| {
                if !self.terms.picks_certain_area(guard) {
                    return guard;
                }
                let same = self.terms.new_flag(None);
                self.define(same, guard);
                self.define(guard, same);
                same
            };
            let hidden: List = list.iter().map(|(guard, item)| (hide(guard), item.clone())).collect();
            return self.about_list(builtin, &hidden, rest);
        }
        match builtin {
            Builtin::Length => return Ok(self.length(list).into()),
            Builtin::First => return self.first_item(list),
            Builtin::Last
                if list.is_certain()
                    && let Some(last) = list.items.last() =>
            {
                return Ok(last.clone());
            }
            Builtin::Index => {
                let position = self.number_of(&rest[0])?;
                return self.item_at(list, position);
            }
            Builtin::Pairs | Builtin::Zip | Builtin::Windows | Builtin::Chunks => {
                self.charge((NEW_LIST + 2) * list.items.len())?;
            }
            _ => self.charge(NEW_LIST + list.items.len())?,
        }
        if let Some(part) = list.certain().and_then(|items| plain_part(builtin, items, rest)) {
            return Ok(Value::list_of(part.iter().cloned()));
        }
        Ok(match builtin {
            Builtin::Last => self.first_item(&list.reversed())?,
            Builtin::Reversed => list.reversed().into(),
            Builtin::ButFirst => self.but_first(list).into(),
            Builtin::ButLast => self.but_first(&list.reversed()).reversed().into(),
            Builtin::Take => self.slice(list, i64::MIN, rest[0].int()?)?.into(),
            Builtin::Drop => self.slice(list, rest[0].int()? + 1, i64::MAX)?.into(),
            Builtin::Pairs => self.pairs(list, true)?.into(),
            Builtin::AllPairs => self.pairs(list, false)?.into(),
            Builtin::Windows | Builtin::Chunks => {
                self.slices(list, rest[0].int()?, builtin == Builtin::Windows)?.into()
            }
            Builtin::Zip => self.zip(list, &*rest[0].list()?)?.into(),
            Builtin::Numbered => {
                let keys = list.with_items(self.positions(list)?.into_iter().map(Value::from).collect());
                Map { keys, values: list.items.to_vec() }.into()
            }
            Builtin::IndexOf => self.index_of(list, &rest[0])?,
            Builtin::Sorted => self.sorted(list)?.into(),
            Builtin::Selections => self.selections(list, rest[0].int()?)?,
            Builtin::Unique => self.unique(list)?.into(),
            Builtin::BeforeFirst => self.up_to_first(list, &*rest[0].list()?, false)?.0.into(),
            Builtin::ThroughFirst => {
                let (items, stopped) = self.up_to_first(list, &*rest[0].list()?, true)?;
                self.merge(vec![(stopped, items.into()), (!stopped, Value::None)])?
            }
            Builtin::Runs | Builtin::RunsBy => self.runs(builtin, list, &rest[0])?.into(),
            _ => return Err(no_value("a map is needed here, but there is none")),
        })
    }

    fn join(&mut self, list: &List, other: &List) -> Run<Value> {
        self.charge_list((NEW_LIST + list.items.len() + other.items.len()) as u64)?;
        if let (Some(a), Some(b)) = (list.certain(), other.certain()) {
            let mut joined = List::with_capacity(a.len() + b.len());
            joined.items.extend_from_slice(a);
            joined.items.extend_from_slice(b);
            return Ok(joined.into());
        }
        if list.order.is_none() && other.order.is_none() {
            return Ok(list
                .iter()
                .chain(other.iter())
                .map(|(guard, item)| (guard, item.clone()))
                .collect::<List>()
                .into());
        }
        let mut joined = ListBuilder::default();
        joined.append(list);
        joined.append(other);
        Ok(joined.finish(false).into())
    }

    pub(super) fn zip(&mut self, a: &List, b: &List) -> Run<List> {
        let (a, b) = (self.by_position(a)?, self.by_position(b)?);
        Ok(a.iter().zip(b.iter()).map(|(a, b)| (self.terms.and(a.0, b.0), pair(a.1, b.1))).collect())
    }

    fn pairs(&mut self, list: &List, successive: bool) -> Run<List> {
        if !successive || !list.is_certain() {
            let pairs = (list.items.len() as u64).pow(2) / 2;
            self.charge_list(pairs)?;
            self.charge((NEW_LIST + 1) * pairs as usize)?;
        }
        let mut pairs = List::with_capacity(list.items.len());
        for (index, (mut guard, first)) in list.iter().enumerate() {
            for later in index + 1..list.items.len() {
                pairs.push(self.terms.and(guard, list.guard(later)), pair(first, &list.items[later]));
                if successive {
                    guard = self.terms.and(guard, !list.guard(later));
                }
                if guard == Truth::FALSE {
                    break;
                }
            }
        }
        Ok(pairs)
    }

    /// Overlapping windows, or chunks of which the last may be short.
    pub(super) fn slices(&mut self, list: &List, size: i64, overlap: bool) -> Run<List> {
        if size < 1 {
            return Err(no_value(format!("a list cannot be cut into pieces of {size}")));
        }
        let size = usize::try_from(size).unwrap_or(usize::MAX);
        let list = self.by_position(list)?;
        let entries: Vec<(Truth, Value)> = list.iter().map(|(guard, item)| (guard, item.clone())).collect();
        if overlap {
            self.charge_list(entries.windows(size).len() as u64 * size as u64)?;
            let window =
                |piece: &[(Truth, Value)]| (piece[size - 1].0, Value::list_of(piece.iter().map(|e| e.1.clone())));
            return Ok(entries.windows(size).map(window).collect());
        }
        Ok(entries.chunks(size).map(|piece| (piece[0].0, piece.iter().cloned().collect::<List>().into())).collect())
    }

    /// Each way to pick some of the numbers, in their order, that add up to the total.
    fn selections(&mut self, list: &List, total: i64) -> Run<Value> {
        let numbers = list.certain().and_then(|items| items.iter().map(Value::as_int).collect::<Option<Vec<i64>>>());
        let numbers = numbers.ok_or_else(|| unsupported("only known numbers have selections", "pick from `digits`"))?;
        let part = |keep: fn(i128, i128) -> i128| numbers.iter().map(|&n| keep(n.into(), 0)).sum::<i128>();
        let (mut least, mut most) = (part(i128::min), part(i128::max));
        // A partial selection is what it still needs and its latest pick; a pick is a number and the pick before it.
        let (mut partial, mut picks) = (vec![(i128::from(total), None)], Vec::new());
        for &number in &numbers {
            (least, most) = (least - i128::from(number.min(0)), most - i128::from(number.max(0)));
            self.charge_list(2 * partial.len() as u64)?;
            for index in 0..partial.len() {
                let (needed, latest) = partial[index];
                if (least..=most).contains(&(needed - i128::from(number))) {
                    partial.push((needed - i128::from(number), Some(picks.len())));
                    picks.push((number, latest));
                }
            }
            partial.retain(|way| (least..=most).contains(&way.0));
        }
        self.charge(partial.len().saturating_mul(numbers.len()))?;
        Ok(Value::list_of(partial.iter().filter(|way| way.0 == 0).map(|way| {
            let mut picked = List::with_capacity(numbers.len());
            let chain = std::iter::successors(way.1, |&pick: &usize| picks[pick].1);
            picked.items.extend(chain.map(|pick| Value::Int(picks[pick].0)));
            picked.items.reverse();
            picked
        })))
    }

    fn index_of(&mut self, list: &List, wanted: &Value) -> Run<Value> {
        let matches = self.matches_of(list, wanted)?;
        let (firsts, found) = self.first_among(&matches);
        let positions = self.positions(list)?.into_iter().map(Value::from);
        self.merge(firsts.into_iter().zip(positions).chain([(!found, Value::None)]).collect())
    }

    /// The list without the items that equal an earlier one.
    pub(super) fn unique(&mut self, list: &List) -> Run<List> {
        let mut kept = List::default();
        for (guard, item) in list.iter() {
            let seen = self.contains(&kept, item)?;
            kept.push(self.terms.and(guard, !seen), item.clone());
        }
        Ok(kept)
    }

    /// The items before the first that is in `stops`, or through it; and the test that there is such an item.
    fn up_to_first(&mut self, list: &List, stops: &List, through: bool) -> Run<(List, Truth)> {
        let mut kept = List::default();
        let mut going = Truth::TRUE;
        for (guard, item) in list.iter() {
            let is_stop = self.contains(stops, item)?;
            let stops_here = self.terms.and(guard, is_stop);
            let goes_on = self.terms.and(going, !stops_here);
            kept.push(self.terms.and(guard, if through { going } else { goes_on }), item.clone());
            going = goes_on;
        }
        Ok((kept, !going))
    }

    fn sorted(&mut self, list: &List) -> Run<List> {
        if let Some(items) = list.certain().filter(|items| items.iter().all(|item| item.as_key().is_some())) {
            let mut items = items.to_vec();
            items.sort_by_key(Value::as_key);
            return Ok(list.with_items(items));
        }
        let has_fractions = list.items.iter().any(|item| matches!(item, Value::Fraction(_)));
        let numerators = has_fractions.then(|| self.numerators([list])).transpose()?;
        let keys: Option<Vec<i64>> =
            numerators.as_ref().map_or(list, |it| &it.0[0]).items.iter().map(Value::as_key).collect();
        let keys = keys.ok_or_else(|| {
            unsupported("only known numbers or cells can be sorted", "use `min`, `max` or `count` on unknown ones")
        })?;
        let mut entries: Vec<(i64, (Truth, &Value))> = keys.into_iter().zip(list.iter()).collect();
        entries.sort_by_key(|entry| entry.0);
        Ok(entries.into_iter().map(|(_, (guard, item))| (guard, item.clone())).collect())
    }
}
