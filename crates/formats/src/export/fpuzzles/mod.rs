//! An f-puzzles link, with the keys of its usual userscripts.

mod constraints;
mod copies;

use super::canvas::Canvas;
use super::translate::{Dialect, Gap, Said, translate};
use super::{Context, Solution, Source, Written, payload};
use ninefold_syntax::program::{Call, Cell, Shape};
use serde_json::{Value as Json, json};

/// Something that a document says.
enum Item {
    Flag(&'static str),
    /// One more in the list of this key.
    Entry(&'static str, Json),
    Given(Cell, i64),
    Candidates(Cell, Vec<i64>),
}

struct FPuzzles<'a> {
    context: &'a Context<'a>,
    size: i64,
    /// The document's regions.
    regions: Vec<Vec<Cell>>,
}

/// The puzzle as a link, or why f-puzzles cannot hold its grid. `stored` is the puzzle's stored solution.
pub fn fpuzzles(source: &Source, stored: &Option<Solution>) -> Result<Written, String> {
    let context = &Context::new(source);
    let (grid, size) = (context.grid, i64::from(context.grid.width));
    if grid.height != grid.width || context.digits() != (1..=size) || !context.has("rows_and_columns") {
        return Err("f-puzzles takes only square grids whose rows and columns hold the digits from 1, once each".into());
    }
    let writer = FPuzzles { context, size, regions: context.main_regions() };
    let (items, mut omitted) = translate(&writer, source, context);
    omitted.extend(grid.extras.iter().map(|group| format!("the extra cells `{}`: f-puzzles has none", group.name)));

    let mut document = json!({ "size": size, "grid": writer.empty_grid() });
    let about = [source.program.title.as_deref(), source.program.author.as_deref(), Some(source.rules_text)];
    for (key, text) in ["title", "author", "ruleset"].into_iter().zip(about) {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            document[key] = text.into();
        }
    }
    let fog = writer.fog(source);
    items.into_iter().chain(fog).for_each(|item| omitted.extend(writer.add(&mut document, item)));
    document["metadata"] = json!({ "unread": omitted, "ruleset": crate::fpuzzles::digest(source.rules_text) });
    match stored {
        Some(Ok(digits)) => {
            document["solution"] = digits.iter().map(|digit| digit.map_or(json!("?"), Json::from)).collect()
        }
        Some(Err(why)) => omitted.push(format!("the solution check: {why}")),
        None => {}
    }
    let outside_fog = source.marks(Shape::OutsideFog).next();
    omitted.extend(outside_fog.map(|_| "the fog outside the grid: f-puzzles has none, so clues there show".into()));
    omitted.extend(source.free_drawing());
    // Other solvers take the link's text as it stands, so it must be plain Base64.
    let payload = payload(&document);
    let length = payload.len().next_multiple_of(4);
    Ok(Written { text: format!("https://www.f-puzzles.com/?load={payload:=<length$}"), omitted })
}

impl FPuzzles<'_> {
    fn name(&self, cell: Cell) -> String {
        let (row, column) = self.context.grid.position(cell);
        format!("R{row}C{column}")
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.name(cell)).collect()
    }

    fn default_boxes(&self) -> Vec<Vec<Cell>> {
        let size = self.size as u32;
        let height = (1..=size.isqrt()).rfind(|&height| size.is_multiple_of(height)).unwrap_or(1);
        self.context.tiles((height, size / height))
    }

    fn empty_grid(&self) -> Json {
        let is_default = self.regions == self.default_boxes();
        let square = |cell: &Cell| match self.regions.iter().position(|region| region.contains(cell)) {
            _ if is_default => json!({}),
            region => json!({ "region": region }),
        };
        let rows = self.context.tiles((1, self.size as u32));
        rows.iter().map(|row| row.iter().map(square).collect::<Json>()).collect()
    }

    fn fog(&self, source: &Source) -> Vec<Item> {
        let canvas = Canvas::of_grid(source);
        let Some(lit) = canvas.lit() else { return Vec::new() };
        let lights = lit.iter().map(|at| Item::Entry("foglight", format!("R{}C{}", at[0] + 1, at[1] + 1).into()));
        let triggers = canvas.triggers().into_iter().map(|trigger| Item::Entry("triggereffect", trigger));
        lights.chain(triggers).chain([Item::Entry("negative", "foglight".into())]).collect()
    }

    /// Puts an item into the document, or says why it does not fit with those before it.
    fn add(&self, document: &mut Json, item: Item) -> Option<String> {
        let place = |cell: Cell| (cell.index() / self.size as usize, cell.index() % self.size as usize);
        match item {
            Item::Given(cell, _) | Item::Candidates(cell, _) if !self.context.is_on_grid(cell) => {}
            Item::Flag(key) => document[key] = true.into(),
            Item::Entry(key, entry) => match document[key].as_array_mut() {
                Some(entries) if key == "negative" && entries.contains(&entry) => {}
                Some(entries) => entries.push(entry),
                None => document[key] = json!([entry]),
            },
            Item::Given(cell, digit) => match &mut document["grid"][place(cell).0][place(cell).1] {
                square if square["value"].is_null() || square["value"] == digit => {
                    (square["value"], square["given"]) = (digit.into(), true.into());
                }
                _ => return self.add(document, Item::Candidates(cell, vec![digit])),
            },
            Item::Candidates(cell, mut digits) => {
                let square = &mut document["grid"][place(cell).0][place(cell).1];
                let earlier = square.get("givenPencilMarks").and_then(Json::as_array);
                digits.retain(|&digit| earlier.is_none_or(|earlier| earlier.contains(&digit.into())));
                if digits.is_empty() {
                    return Some(format!("the pencil marks in {}: they leave no digit", self.context.grid.name(cell)));
                }
                (square["givenPencilMarks"], square["centerPencilMarks"]) = (json!(digits), json!(digits));
            }
        }
        None
    }
}

impl Dialect for FPuzzles<'_> {
    type Item = Item;
    const NAME: &'static str = "f-puzzles";

    fn call(&self, call: &Call, is_listed: bool) -> Said<Item> {
        if !is_listed {
            return Err(Gap::Because("f-puzzles has no conditions"));
        }
        // What these say of extra cells is left out with those cells.
        let is_per_cell = ["givens", "pencil_marks"].contains(&call.rule.as_str());
        if !is_per_cell && call.arguments.iter().any(|(_, data)| self.context.leaves_grid(data)) {
            return Err(Gap::Because("it names extra cells"));
        }
        constraints::say(self, call)
    }

    fn any(&self, _: Vec<Vec<Item>>) -> Option<Item> {
        None
    }
}
