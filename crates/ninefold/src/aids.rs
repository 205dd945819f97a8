//! The rules' own solving aids, as the studio shows them.

use crate::{Error, Puzzle};
use ninefold_lang::Work;
use serde::Serialize;
use std::collections::BTreeMap;

/// An aid and what it shows.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Aid {
    pub name: String,
    /// Its wording, which may be empty.
    pub about: String,
    pub locked: bool,
    /// Where to find the code, while it is locked.
    pub hint: Option<String>,
    /// By the cell's name.
    pub cells: BTreeMap<String, String>,
    /// What belongs to no cell, a value a line.
    pub text: Option<String>,
    pub tables: Vec<Table>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Table {
    pub caption: String,
    pub rows: Vec<Vec<String>>,
}

impl Puzzle {
    /// Each aid with what it shows for the work so far. `codes` are those that the player has typed.
    pub(crate) fn aids(&self, work: &Work, codes: &[String]) -> Result<Vec<Aid>, Error> {
        let aids = self.compiled.aids(&self.program, work, codes).map_err(|halt| self.failed(halt.into()))?;
        Ok(aids.into_iter().map(|aid| self.shown_aid(aid)).collect())
    }

    /// The aids without their values. It fails if one is miswritten, or a lock names none of them.
    pub(crate) fn aid_list(&self) -> Result<Vec<Aid>, Error> {
        let aids = self.compiled.aid_list(&self.program, &[]).map_err(|halt| self.failed(halt.into()))?;
        Ok(aids.into_iter().map(|aid| self.shown_aid(aid)).collect())
    }

    fn shown_aid(&self, aid: ninefold_lang::Aid) -> Aid {
        let in_cell = |(cell, values)| (self.program.grid.name(cell), Vec::from_iter(values).join(" / "));
        Aid {
            name: aid.name,
            about: aid.wording,
            locked: aid.lock.is_some(),
            hint: aid.lock.filter(|hint| !hint.is_empty()),
            cells: aid.cells.into_iter().map(in_cell).collect(),
            text: Some(Vec::from_iter(aid.lines).join("\n")).filter(|text| !text.is_empty()),
            tables: aid.tables.into_iter().map(|table| Table { caption: table.caption, rows: table.rows }).collect(),
        }
    }
}
