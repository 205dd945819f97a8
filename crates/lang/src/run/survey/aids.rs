//! What a program's `aid` statements show for a player's work. Whatever is still open is left out.

use super::forgiven_if;
use crate::Halt;
use crate::run::interruption::{Run, unsupported};
use crate::run::passes::Pass;
use crate::run::value::List;
use crate::run::{Interpreter, Value};
use crate::term::Truth;
use indexmap::IndexSet;
use ninefold_syntax::program::{self, Cell, Lock, Qualifier, StmtKind};
use ninefold_syntax::{Diagnostic, closest};
use std::collections::BTreeMap;

/// No puzzle has more aids.
const MOST_AIDS: usize = 100;
/// The steps that a value counts for, beyond its length, as it is kept and sent.
const STEPS_A_VALUE: usize = 200;

/// All the `aid` statements of one name. What several of them show alike is there once.
#[derive(Clone, Debug, Default)]
pub struct Aid {
    /// What players call it.
    pub name: String,
    /// The first `##` text among its statements.
    pub wording: String,
    /// If it is locked, the hint to its code. A locked aid shows nothing.
    pub lock: Option<String>,
    /// Values on cells.
    pub cells: BTreeMap<Cell, IndexSet<String>>,
    /// Values that belong to no cell.
    pub lines: IndexSet<String>,
    /// Tables, to be shown apart from the grid.
    pub tables: IndexSet<Table>,
}

/// A list of lists, as texts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// Its key, if it is in a map; or else empty.
    pub caption: String,
    /// An entry that is `none`, or still open, is empty.
    pub rows: Vec<Vec<String>>,
}

impl Interpreter<'_> {
    /// Runs the aids on an empty answer, where a missing value is the setter's mistake.
    pub fn list_aids(mut self, codes: &[String]) -> Result<Vec<Aid>, Halt> {
        let (mut aids, locks) = (Vec::new(), &self.program.locks);
        self.survey(Pass::Aid, false, &mut |this, statement| {
            let StmtKind::Aid(written) = &statement.kind else { return Ok(()) };
            entry(&mut aids, written, locks, codes)?;
            this.run_aid(written, &mut Aid::default(), false)
        })?;
        let names: Vec<&str> = aids.iter().map(|aid| aid.name.as_str()).collect();
        match locks.iter().find(|lock| !names.contains(&lock.aid.as_str())) {
            Some(lock) => Err(stray_lock(lock, &names).into()),
            None => Ok(aids),
        }
    }

    /// Gives their values to the listed aids that are not locked.
    pub fn fill_aids(mut self, aids: &mut [Aid]) -> Result<(), Halt> {
        self.survey(Pass::Aid, true, &mut |this, statement| {
            let StmtKind::Aid(written) = &statement.kind else { return Ok(()) };
            let open = aids.iter_mut().find(|aid| aid.name == written.name && aid.lock.is_none());
            open.map_or(Ok(()), |aid| forgiven_if(true, this.run_aid(written, aid, true)))
        })
        .map(drop)
    }

    fn run_aid(&mut self, written: &program::Aid, aid: &mut Aid, is_lenient: bool) -> Run<()> {
        if !self.guards.is_empty() {
            return Ok(());
        }
        let Some(Qualifier::For(binder)) = written.qualifiers.first() else {
            let value = self.eval(&written.value)?;
            return self.show_apart(String::new(), &value, aid);
        };
        self.for_each_match(&written.qualifiers, &mut |this| {
            let Some(cell) = this.slot(binder.slots[0]).as_cell().filter(|_| this.guards.is_empty()) else {
                return Ok(());
            };
            let shown = this.eval(&written.value).and_then(|value| this.aid_text(&value));
            let add = |text: String| {
                if !text.is_empty() {
                    aid.cells.entry(cell).or_default().insert(text);
                }
            };
            forgiven_if(is_lenient, shown.map(add))
        })
    }

    /// A list of lists is a table, a map gives each of its values a caption, and anything else is a line of text.
    fn show_apart(&mut self, caption: String, value: &Value, aid: &mut Aid) -> Run<()> {
        match value {
            Value::Map(map) => {
                for ((guard, key), value) in map.keys.iter().zip(&map.values) {
                    if guard == Truth::TRUE && key.is_known() {
                        self.show_apart(self.show(key), value, aid)?;
                    }
                }
            }
            Value::List(list) if matches!(list.items.first(), Some(Value::List(_))) => {
                let rows = list.iter().filter(|row| row.0 == Truth::TRUE);
                let rows = rows.filter_map(|row| if let Value::List(row) = row.1 { Some(row) } else { None });
                let rows = rows.map(|row| self.aid_row(row)).collect::<Run<Vec<_>>>()?;
                aid.tables.extend((!rows.is_empty()).then_some(Table { caption, rows }));
            }
            _ => match self.aid_text(value)? {
                text if text.is_empty() => {}
                text => drop(aid.lines.insert(if caption.is_empty() { text } else { format!("{caption}: {text}") })),
            },
        }
        Ok(())
    }

    fn aid_row(&mut self, row: &List) -> Run<Vec<String>> {
        row.iter().map(|(guard, item)| self.aid_text(if guard == Truth::TRUE { item } else { &Value::None })).collect()
    }

    /// Empty for `none`, and for what is still open.
    fn aid_text(&mut self, value: &Value) -> Run<String> {
        let text = if value.is_known() && !matches!(value, Value::None) { self.show(value) } else { String::new() };
        self.charge(STEPS_A_VALUE + text.len())?;
        Ok(text)
    }
}

/// Lists the statement's aid, if it is new.
fn entry(aids: &mut Vec<Aid>, written: &program::Aid, locks: &[Lock], codes: &[String]) -> Run<()> {
    if let Some(aid) = aids.iter_mut().find(|aid| aid.name == written.name) {
        if aid.wording.is_empty() {
            aid.wording.clone_from(&written.wording);
        }
        return Ok(());
    }
    if aids.len() == MOST_AIDS {
        return Err(unsupported(format!("a puzzle has at most {MOST_AIDS} aids"), "give related aids one name"));
    }
    let shut = locks.iter().find(|lock| lock.aid == written.name && !codes.iter().any(|code| lock.opens_with(code)));
    let (name, wording) = (written.name.clone(), written.wording.clone());
    aids.push(Aid { name, wording, lock: shut.map(|lock| lock.hint.clone()), ..Aid::default() });
    Ok(())
}

fn stray_lock(lock: &Lock, names: &[&str]) -> Diagnostic {
    let hint = match closest(&lock.aid, names.iter().copied()) {
        Some(name) => format!("did you mean \"{name}\"?"),
        None if names.is_empty() => "none of its rules has an `aid`".into(),
        None => format!("its aids are \"{}\"", names.join("\", \"")),
    };
    Diagnostic::error(lock.span, format!("the puzzle has no aid \"{}\"", lock.aid)).hint(hint)
}
