//! What a program's `aid` statements show for a player's work. Whatever is still open is left out.

use crate::Halt;
use crate::run::{Goal, Interpreter, List, Plain, Run, Value, Visitor, unsupported};
use crate::term::Truth;
use indexmap::IndexSet;
use ninefold_syntax::program::{self, Cell, Lock, Qualifier};
use ninefold_syntax::{Diagnostic, closest};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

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

/// Lists the aids as it runs them on an empty answer, where a missing value is the setter's mistake.
struct Lister {
    aids: RefCell<Vec<Aid>>,
    codes: Vec<String>,
}

impl Visitor for Lister {
    fn aid(&self, run: &mut Interpreter, written: &program::Aid) -> Run<()> {
        entry(&mut self.aids.borrow_mut(), written, &run.program.locks, &self.codes)?;
        run_aid(run, written, &mut Aid::default(), false)
    }
}

/// Gives their values to the aids that are not locked.
struct Filler(RefCell<Vec<Aid>>);

impl Visitor for Filler {
    fn aid(&self, run: &mut Interpreter, written: &program::Aid) -> Run<()> {
        let mut aids = self.0.borrow_mut();
        let open = aids.iter_mut().find(|aid| aid.name == written.name && aid.lock.is_none());
        open.map_or(Ok(()), |aid| forgiven_if(true, run_aid(run, written, aid, true)))
    }
}

pub(crate) fn list(mut run: Interpreter, codes: &[String]) -> Result<Vec<Aid>, Halt> {
    let lister = Rc::new(Lister { aids: RefCell::default(), codes: codes.to_vec() });
    super::survey(&mut run, Goal::Aids, lister.clone())?;
    let aids = lister.aids.take();
    let names: Vec<&str> = aids.iter().map(|aid| aid.name.as_str()).collect();
    match run.program.locks.iter().find(|lock| !names.contains(&lock.aid.as_str())) {
        Some(lock) => Err(stray_lock(lock, &names).into()),
        None => Ok(aids),
    }
}

/// A missing value ends its clue and no more: a player's wrong digit can cause one.
pub(crate) fn fill(mut run: Interpreter, aids: Vec<Aid>) -> Result<Vec<Aid>, Halt> {
    let filler = Rc::new(Filler(aids.into()));
    run.walk(Goal::Sets, Rc::new(Plain))?;
    run.aim_at(Goal::Aids, filler.clone());
    for clue in 0..run.program.clues.len() {
        forgiven_if(true, run.walk_clue(clue)).map_err(|interruption| run.halt_for(*interruption))?;
    }
    Ok(filler.0.take())
}

fn forgiven_if(is_lenient: bool, result: Run<()>) -> Run<()> {
    result
        .or_else(|interruption| if is_lenient && interruption.is_missing_value() { Ok(()) } else { Err(interruption) })
}

fn run_aid(run: &mut Interpreter, written: &program::Aid, aid: &mut Aid, is_lenient: bool) -> Run<()> {
    if !run.guards.is_empty() {
        return Ok(());
    }
    let Some(Qualifier::For(binder)) = written.qualifiers.first() else {
        let value = run.eval(&written.value)?;
        return show_apart(run, String::new(), &value, aid);
    };
    run.for_each_match(&written.qualifiers, &mut |run| {
        let Some(cell) = run.frame()[binder.slots[0].0 as usize].as_cell().filter(|_| run.guards.is_empty()) else {
            return Ok(());
        };
        let shown = run.eval(&written.value).and_then(|value| aid_text(run, &value));
        let add = |text: String| {
            if !text.is_empty() {
                aid.cells.entry(cell).or_default().insert(text);
            }
        };
        forgiven_if(is_lenient, shown.map(add))
    })
}

/// A list of lists is a table, a map gives each of its values a caption, and anything else is a line of text.
fn show_apart(run: &mut Interpreter, caption: String, value: &Value, aid: &mut Aid) -> Run<()> {
    match value {
        Value::Map(map) => {
            for ((guard, key), value) in map.keys.iter().zip(&map.values) {
                if guard == Truth::TRUE && key.is_known() {
                    show_apart(run, run.show(key), value, aid)?;
                }
            }
        }
        Value::List(list) if matches!(list.items.first(), Some(Value::List(_))) => {
            let rows = list.iter().filter(|row| row.0 == Truth::TRUE);
            let rows = rows.filter_map(|row| if let Value::List(row) = row.1 { Some(row) } else { None });
            let rows = rows.map(|row| aid_row(run, row)).collect::<Run<Vec<_>>>()?;
            aid.tables.extend((!rows.is_empty()).then_some(Table { caption, rows }));
        }
        _ => match aid_text(run, value)? {
            text if text.is_empty() => {}
            text => drop(aid.lines.insert(if caption.is_empty() { text } else { format!("{caption}: {text}") })),
        },
    }
    Ok(())
}

fn aid_row(run: &mut Interpreter, row: &List) -> Run<Vec<String>> {
    row.iter().map(|(guard, item)| aid_text(run, if guard == Truth::TRUE { item } else { &Value::None })).collect()
}

/// Empty for `none`, and for what is still open.
fn aid_text(run: &mut Interpreter, value: &Value) -> Run<String> {
    let is_shown = value.is_known() && !matches!(value, Value::None) && run.skips_nothing();
    let text = if is_shown { run.show(value) } else { String::new() };
    run.charge(STEPS_A_VALUE + text.len())?;
    Ok(text)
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
