//! Writing constraints, one a line. What the table cannot say has code in the module of its family.

mod groups;
mod houses;
mod lines;
mod marks;
mod outside;
mod writer;

use super::table::{LONGEST_SIDE, MOST_CELLS, MOST_VALUES, TYPES};
use crate::puzzle::notes::UNREAD;
use crate::text::{joined, one_line};
use crate::writing::{Clues, Gap, Source, Target, Translation, Written, translate};
use ninefold_syntax::program::Call;
use writer::{ItemText, Writer, side_by_side};

/// The puzzle as ISS text, or why ISS cannot hold its grid.
pub fn write(source: &Source) -> Result<Written, String> {
    source.misfit("ISS")?;
    let clues = &Clues::new(source);
    let grid = clues.grid;
    let (side, values) = (clues.frame.longer_side(), grid.highest - grid.lowest + 1);
    if side > LONGEST_SIDE || grid.cell_count() as usize > MOST_CELLS {
        return Err(format!("ISS takes at most {LONGEST_SIDE} rows and columns, and {MOST_CELLS} cells in all"));
    }
    if !(0..=1).contains(&grid.lowest) || values > MOST_VALUES {
        return Err(format!("ISS takes at most {MOST_VALUES} digits, which start at 0 or 1"));
    }
    let mut iss = Writer::new(clues, clues.has("rows_and_columns"));
    let (mut items, mut omitted) = translate(&iss);
    // ISS loses solutions of sums on a Sudoku grid whose lines lack a value, but not on a raw one.
    let sums = TYPES.iter().filter(|known| known.is_sum).map(|sum| format!(".{}~", sum.name));
    let has_sums = || sums.clone().any(|sum| items.iter().any(|item| item.text.contains(&sum)));
    if iss.is_sudoku && values > side.into() && !clues.has("doppelganger") && has_sums() {
        iss = Writer::new(clues, false);
        (items, omitted) = translate(&iss);
    }

    let about = [&source.program.title, &source.program.author].into_iter().flatten().map(|text| one_line(text));
    let about = Some(joined(about, ", by ")).filter(|about| !about.is_empty());
    let comments = about.into_iter().chain(omitted.iter().map(|rule| format!("{UNREAD} {}", one_line(rule))));
    let lines = comments.map(|comment| format!("# {comment}")).chain(iss.setup()).chain(side_by_side(items));
    let text = lines.map(|line| line + "\n").collect();
    omitted.extend(source.has_fog().then(|| "the fog: ISS has none".to_owned()));
    omitted.extend(source.letters("ISS"));
    omitted.extend(source.free_drawing());
    Ok(Written { text, omitted })
}

impl Target for Writer<'_> {
    type Item = ItemText;
    const NAME: &'static str = "ISS";

    fn clues(&self) -> &Clues<'_> {
        self.clues
    }

    fn call(&self, call: &Call, is_listed: bool) -> Translation<ItemText> {
        let families = [houses::write, groups::write, lines::write, marks::write, outside::write];
        let mut answers = families.into_iter().map(|write| write(self, call, is_listed));
        answers.find(|said| !matches!(said, Err(Gap::NoSuchRule))).unwrap_or_else(|| self.by_table(call, is_listed))
    }

    fn any(&self, options: Vec<Vec<ItemText>>) -> Option<ItemText> {
        self.either(options).pop()
    }
}
