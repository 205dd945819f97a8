//! The browser's types, as TypeScript.

use crate::document::PuzzleText;
use crate::{Failure, GENERAL, Operation, QUICK, SEARCHES};
use std::collections::BTreeMap;
use ts_rs::{Config, TS, TypeVisitor};

/// Each type's declaration, by its name.
#[derive(Default)]
pub struct Declarations(pub BTreeMap<String, String>);

fn config() -> Config {
    Config::new().with_large_int("number")
}

impl Declarations {
    /// `Operations`, which has those of the API, and all that it needs.
    pub fn of_api() -> Self {
        let mut types = Self::default();
        types.visit::<Failure>();
        let puzzle = types.name::<PuzzleText>() + " & ";
        let rows = [types.rows(GENERAL, ""), types.rows(QUICK, &puzzle), types.rows(SEARCHES, &puzzle)];
        types.0.insert("Operations".into(), format!("type Operations = {{\n{}}};", rows.concat()));
        types
    }

    /// Adds the table of another route.
    pub fn add_table<Context>(&mut self, name: &str, table: &[Operation<Context>]) {
        let rows = self.rows(table, "");
        self.0.insert(name.into(), format!("type {name} = {{\n{rows}}};"));
    }

    fn rows<Context>(&mut self, table: &[Operation<Context>], common_fields: &str) -> String {
        let row = |operation: &Operation<Context>| {
            let [fields, result, event] = (operation.declare)(self);
            format!("  {}: {{ fields: {common_fields}{fields}, result: {result}, event: {event} }},\n", operation.name)
        };
        table.iter().map(row).collect()
    }

    /// The types of an operation's fields, its result and its events.
    pub fn signature<Fields: TS + 'static, Result: TS + 'static>(&mut self, event: Option<String>) -> [String; 3] {
        Fields::visit_dependencies(self);
        [Fields::inline(&config()), self.name::<Result>(), event.unwrap_or("never".into())]
    }

    /// Declares a type, and gives its name.
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::visit_generics(self);
        T::name(&config())
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // A type that TypeScript has already, such as an array, has no path.
        if T::output_path().is_some() {
            let declaration = T::decl(&config());
            match self.0.insert(T::ident(&config()), declaration.clone()) {
                Some(earlier) => assert_eq!(earlier, declaration, "two types have one name"),
                None => T::visit_dependencies(self),
            }
        }
    }
}

/// The form in which pages write an answer. The library's reader takes this, and the looser forms that people type.
#[expect(dead_code, reason = "these only describe")]
pub(crate) mod answer {
    use super::{BTreeMap, TS};
    use ninefold_core::{Cell, Change, Item, Layer, internal::Entry};

    #[derive(TS)]
    #[ts(optional_fields)]
    pub struct Answer {
        digits: Vec<Option<Entry>>,
        /// One that is left out is open.
        layers: Option<BTreeMap<String, LayerValue>>,
        /// For `hint` and `explain`: earlier steps, whose findings are taken as known.
        steps: Option<Vec<EarlierStep>>,
    }

    #[derive(TS)]
    struct EarlierStep {
        changes: Vec<Change>,
        follows: Vec<Change>,
    }

    #[derive(TS)]
    #[ts(untagged)]
    enum LayerValue {
        Whole(Layer),
        Number(Option<i64>),
        Numbers(Vec<Option<Entry>>),
        Shading(PartialShading),
        Path(PartialPath),
        Regions(PartialRegions),
        Choice(PartialChoice),
    }

    /// Each is a run of steps.
    type Runs = Vec<Vec<Cell>>;

    #[derive(TS)]
    #[ts(optional_fields)]
    struct PartialShading {
        shaded: Option<Vec<Cell>>,
        unshaded: Option<Vec<Cell>>,
    }

    #[derive(TS)]
    #[ts(optional_fields)]
    struct PartialPath {
        on: Option<Vec<Cell>>,
        off: Option<Vec<Cell>>,
        steps: Option<Runs>,
        barred: Option<Runs>,
    }

    #[derive(TS)]
    #[ts(optional_fields)]
    struct PartialChoice {
        chosen: Option<Vec<Item>>,
        unchosen: Option<Vec<Item>>,
        off: Option<Vec<Cell>>,
        parted: Option<Runs>,
    }

    #[derive(TS)]
    #[ts(optional_fields)]
    struct PartialRegions {
        joined: Option<Runs>,
        parted: Option<Runs>,
    }
}
