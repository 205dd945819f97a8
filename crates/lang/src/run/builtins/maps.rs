//! A map's keys, values and entries.

use crate::run::interruption::Run;
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use ninefold_syntax::program::Builtin;

impl Interpreter<'_> {
    pub(super) fn about_map(&mut self, builtin: Builtin, arguments: &[Value]) -> Run<Value> {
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
