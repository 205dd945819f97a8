//! `for` and comprehensions.

use super::interruption::{Run, no_value};
use super::order::ListBuilder;
use super::value::{List, Map};
use super::{Interpreter, Value};
use crate::term::{Num, Truth};
use ninefold_syntax::program::{Binder, Builtin, Expr, ExprKind, Qualifier, Slot};

pub(crate) type Body<'b, T> = &'b mut dyn FnMut(&mut T) -> Run<()>;

/// Adds the items of one turn of a comprehension to its list.
type Emit<'b, T> = &'b mut dyn FnMut(&mut T, &mut List) -> Run<()>;

/// A list, or the keys and values of a map.
pub(super) type Entries<'v> = (&'v List, Option<&'v [Value]>);

pub(super) fn entries<'v>(binder: &Binder, source: &'v Value) -> Run<Entries<'v>> {
    match source {
        Value::Map(map) => Ok((&map.keys, Some(&map.values))),
        Value::List(list) => Ok((list, None)),
        Value::Path(path) => Ok((&path.cells, None)),
        _ => Err(no_value("a list is needed here, but there is none").at(binder.source.span)),
    }
}

impl Interpreter<'_> {
    /// Runs `body` for each item. That is in the order in which they are held, which need not be their true one.
    pub fn for_each(&mut self, binder: &Binder, body: Body<Self>) -> Run<()> {
        self.source_unless_pairs(binder, body)?.map_or(Ok(()), |source| self.for_each_of(binder, &source, body))
    }

    /// What the loop goes through. One that takes pairs apart again need not make them, and is run here instead.
    pub(super) fn source_unless_pairs(&mut self, binder: &Binder, body: Body<Self>) -> Run<Option<Value>> {
        if let (&[left, right], ExprKind::Builtin(maker, lists)) = (&binder.slots[..], &binder.source.kind)
            && matches!(maker, Builtin::Pairs | Builtin::AllPairs | Builtin::Numbered | Builtin::Zip)
        {
            let mut lists = self.eval_all(lists)?;
            if let (Some(a), Some(b)) = (lists[0].as_items(), lists[lists.len() - 1].as_items())
                && !lists[0].is_ring()
            {
                return self.for_each_pair(*maker, [left, right], [a, b], body).map(|()| None);
            }
            return self.dispatch(*maker, &mut lists).map(Some).map_err(|cause| cause.at(binder.source.span));
        }
        // `for name in [value]` is how an expression names a value.
        if let (&[slot], ExprKind::List(items)) = (&binder.slots[..], &binder.source.kind)
            && let [only] = &items[..]
        {
            self.charge(1)?;
            let value = self.eval(only)?;
            self.bind(slot, value);
            return body(self).map(|()| None);
        }
        self.eval(&binder.source).map(Some)
    }

    fn for_each_pair(&mut self, maker: Builtin, slots: [Slot; 2], [a, b]: [&[Value]; 2], body: Body<Self>) -> Run<()> {
        for (index, item) in a.iter().enumerate() {
            let partners = match maker {
                Builtin::Pairs => index + 1..index + 2,
                Builtin::AllPairs => index + 1..b.len(),
                _ => index..index + 1,
            };
            for partner in b.get(partners).unwrap_or_default() {
                self.charge(2)?;
                self.bind(
                    slots[0],
                    if maker == Builtin::Numbered { Value::Int(index as i64 + 1) } else { item.clone() },
                );
                self.bind(slots[1], partner.clone());
                body(self)?;
            }
        }
        Ok(())
    }

    /// Runs `body` with the names bound to each item in turn, under that item's guard.
    pub(super) fn for_each_of(&mut self, binder: &Binder, source: &Value, body: Body<Self>) -> Run<()> {
        if let Value::Choice(cases) = source {
            for (guard, case) in cases.iter() {
                self.under(*guard, |this| this.for_each_of(binder, case, body))?;
            }
            return Ok(());
        }
        let source = entries(binder, source)?;
        (0..source.0.items.len()).try_for_each(|index| self.take_turn(binder, source, index, body))
    }

    #[inline(always)]
    pub(super) fn take_turn(
        &mut self,
        binder: &Binder,
        (list, values): Entries,
        index: usize,
        body: Body<Self>,
    ) -> Run<()> {
        self.charge(1)?;
        let turn = |this: &mut Self| {
            let item = &list.items[index];
            match (&binder.slots[..], values) {
                (&[slot], _) => this.bind(slot, item.clone()),
                (&[key, value], Some(values)) => {
                    this.bind(key, item.clone());
                    this.bind(value, values[index].clone());
                }
                (slots, _) => this.unpack(slots, item).map_err(|cause| cause.at(binder.source.span))?,
            }
            body(this)
        };
        self.under(list.guard(index), turn).map(drop)
    }

    fn unpack(&mut self, slots: &[Slot], item: &Value) -> Run<()> {
        if let Value::List(list) = item
            && list.is_certain()
            && list.items.len() == slots.len()
        {
            slots.iter().zip(&list.items).for_each(|(&slot, part)| self.bind(slot, part.clone()));
            return Ok(());
        }
        for (position, &slot) in (1..).zip(slots) {
            *self.slot(slot) = self.for_cases(item, &mut |this, case| {
                let list = case.list()?;
                let length = this.length(&list);
                let fits = this.terms.equal(length, Num::Known(slots.len() as i64));
                this.charge_whole(case)?;
                let shown = this.show(case);
                this.no_value_when(!fits, || format!("{} items are needed here, but found {shown}", slots.len()))?;
                this.item_at(&list, Num::Known(position))
            })?;
        }
        Ok(())
    }

    pub fn for_each_match(&mut self, qualifiers: &[Qualifier], body: Body<Self>) -> Run<()> {
        let turn = |this: &mut Self| match qualifiers {
            [] => body(this),
            [Qualifier::For(binder), rest @ ..] => this.for_each(binder, &mut |this| this.for_each_match(rest, body)),
            [Qualifier::If(test), rest @ ..] => {
                let test = this.eval_test(test)?;
                this.under(test, |this| this.for_each_match(rest, body)).map(drop)
            }
        };
        self.skipping_blanks(turn).map(drop)
    }

    pub(super) fn eval_list_of(&mut self, item: &Expr, qualifiers: &[Qualifier], are_alternatives: bool) -> Run<Value> {
        let [Qualifier::For(binder), rest @ ..] = qualifiers else { unreachable!("a comprehension starts with `for`") };
        let source = self.eval(&binder.source)?;
        if let (Value::List(source), &[slot], [] | [Qualifier::If(_)]) = (&source, &binder.slots[..], rest)
            && source.order.is_none()
            && !self.grid.has_blanks
        {
            let filter = if let [Qualifier::If(test)] = rest { Some(test) } else { None };
            match source.certain() {
                Some(items) => return self.map_items(items, slot, filter, (item, are_alternatives)),
                None if filter.is_none() => return self.map_guarded(source, slot, (item, are_alternatives)),
                None => {}
            }
        }
        // A list for each case of the source keeps each case's sum or `distinct` a plain one.
        self.for_cases(&source, &mut |this, source| {
            let depth = this.depth();
            let mut made = ListBuilder::default();
            this.gather_over(binder, source, rest, &mut made, &mut |this, list| {
                let value = this.eval_item(item, are_alternatives)?;
                list.push(this.condition_since(depth), value);
                this.check_length(list)
            })?;
            Ok(made.finish(source.is_ring()).into())
        })
    }

    #[inline(always)]
    fn eval_item(&mut self, item: &Expr, is_alternative: bool) -> Run<Value> {
        if is_alternative { self.eval_alternative(item).map(Value::Test) } else { self.eval(item) }
    }

    /// Like [`Self::for_each_match`], for a list that takes over the order of its sources.
    fn gather(&mut self, qualifiers: &[Qualifier], made: &mut ListBuilder, emit: Emit<Self>) -> Run<()> {
        self.skipping_blanks(|this| this.gather_turn(qualifiers, made, emit)).map(drop)
    }

    fn gather_turn(&mut self, qualifiers: &[Qualifier], made: &mut ListBuilder, emit: Emit<Self>) -> Run<()> {
        match qualifiers {
            [] => emit(self, &mut made.list),
            [Qualifier::For(binder), rest @ ..] => {
                let source = self.source_unless_pairs(binder, &mut |this| this.gather(rest, made, emit))?;
                source.map_or(Ok(()), |source| self.gather_over(binder, &source, rest, made, emit))
            }
            [Qualifier::If(test), rest @ ..] => {
                let test = self.eval_test(test)?;
                self.under(test, |this| this.gather(rest, made, emit)).map(drop)
            }
        }
    }

    fn gather_over(
        &mut self,
        binder: &Binder,
        source: &Value,
        rest: &[Qualifier],
        made: &mut ListBuilder,
        emit: Emit<Self>,
    ) -> Run<()> {
        if !source.has_open_order() {
            return self.for_each_of(binder, source, &mut |this| this.gather(rest, made, emit));
        }
        if let Value::Choice(cases) = source {
            for (guard, case) in cases.iter() {
                self.under(*guard, |this| this.gather_over(binder, case, rest, made, emit))?;
            }
            return Ok(());
        }
        let (source, mut starts) = (entries(binder, source)?, Vec::new());
        for index in 0..source.0.items.len() {
            starts.push(made.list.items.len());
            self.take_turn(binder, source, index, &mut |this| this.gather(rest, made, emit))?;
        }
        made.follow(source.0, &starts, made.mirrors(source.0, &starts));
        Ok(())
    }

    /// The commonest comprehension, as one plain loop.
    fn map_items(
        &mut self,
        items: &[Value],
        slot: Slot,
        filter: Option<&Expr>,
        (expr, are_alternatives): (&Expr, bool),
    ) -> Run<Value> {
        self.charge(super::limits::NEW_LIST + items.len())?;
        if let (None, ExprKind::Builtin(reader @ (Builtin::Digit | Builtin::Value), operands)) = (filter, &expr.kind)
            && matches!(operands[0].kind, ExprKind::Local(read) if read == slot)
            && let Some(numbers) = self.read_all(*reader, items)
        {
            return Ok(numbers);
        }
        let mut list = List::with_capacity(items.len());
        for item in items {
            self.bind(slot, item.clone());
            match filter.map_or(Ok(Truth::TRUE), |test| self.eval_test(test))? {
                Truth::TRUE => list.push(Truth::TRUE, self.eval_item(expr, are_alternatives)?),
                guard => self
                    .under(guard, |this| this.eval_item(expr, are_alternatives))?
                    .into_iter()
                    .for_each(|value| list.push(guard, value)),
            }
        }
        Ok(list.into())
    }

    /// The same for items that may be absent.
    fn map_guarded(&mut self, source: &List, slot: Slot, (expr, are_alternatives): (&Expr, bool)) -> Run<Value> {
        self.charge(super::limits::NEW_LIST + source.items.len())?;
        let mut list = List::with_capacity(source.items.len());
        for (guard, item) in source.iter() {
            self.bind(slot, item.clone());
            if let Some(value) = self.under(guard, |this| this.eval_item(expr, are_alternatives))? {
                list.push(guard, value);
            }
        }
        Ok(list.into())
    }

    pub(super) fn eval_map_of(&mut self, key: &Expr, value: &Expr, qualifiers: &[Qualifier]) -> Run<Value> {
        let depth = self.depth();
        let (mut keys, mut values) = (ListBuilder::default(), Vec::new());
        self.gather_turn(qualifiers, &mut keys, &mut |this, keys| {
            let (key, value) = (this.eval(key)?, this.eval(value)?);
            let guard = this.condition_since(depth);
            if guard != Truth::FALSE {
                keys.push(guard, key);
                values.push(value);
            }
            this.check_length(keys)
        })?;
        let map = Map { keys: keys.finish(false), values };
        self.check_keys(&map.keys, |_| None)?;
        Ok(map.into())
    }

    fn check_length(&mut self, list: &List) -> Run<()> {
        let length = list.items.len() as u64;
        if length > super::limits::LONGEST_LIST { self.charge_list(length) } else { Ok(()) }
    }
}
