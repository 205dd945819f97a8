//! `gallery`: the examples that `examples/gallery.json` lists.

use crate::{Host, Reply};
use ninefold_syntax::tooling::{self, Vocabulary};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub(crate) static GALLERY: LazyLock<Gallery> =
    LazyLock::new(|| serde_json::from_str(file("gallery.json")).expect("a test reads the gallery"));

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Gallery {
    /// The flagship rule sets come first.
    groups: Vec<Group>,
    templates: Vec<Exhibit>,
    /// The rule whose map takes the digits that a setter types on the grid.
    pub digit_rule: String,
    /// What a new puzzle starts from. The first is the default.
    blanks: Vec<Exhibit>,
    /// Those that a palette shows first.
    #[serde(skip_serializing)]
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub common_rules: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Group {
    title: String,
    blurb: String,
    puzzles: Vec<Exhibit>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(from = "Entry")]
struct Exhibit {
    /// Stable, and safe in a URL.
    id: String,
    title: String,
    author: Option<String>,
    /// A few words, such as "4×4 warm-up".
    note: String,
    source: String,
    /// The names of the levels that a template reaches.
    levels: Vec<String>,
}

/// An exhibit as `gallery.json` has it.
#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    File {
        file: String,
        note: String,
        #[serde(default)]
        levels: Vec<String>,
    },
    Blank {
        title: String,
        note: String,
        source: String,
    },
}

impl From<Entry> for Exhibit {
    fn from(entry: Entry) -> Self {
        match entry {
            Entry::Blank { title, note, source } => Self {
                id: format!("blank-{}", title.replace('×', "x")),
                title,
                author: None,
                note,
                source,
                levels: Vec::new(),
            },
            Entry::File { file: name, note, levels } => {
                let (id, source) = (name.trim_end_matches(".nine").replace('/', "-"), file(&name).to_owned());
                let settings = tooling::outline(&source, &Vocabulary::default()).settings;
                let setting = |name| settings.iter().find(|setting| setting.0 == name).map(|setting| setting.1.clone());
                Self {
                    title: setting("title").unwrap_or(id.clone()),
                    id,
                    author: setting("author"),
                    note,
                    source,
                    levels,
                }
            }
        }
    }
}

fn file(name: &str) -> &'static str {
    let text = FILES.iter().find(|file| file.0 == name).and_then(|file| str::from_utf8(file.1).ok());
    text.expect("a test reads the gallery")
}

pub(crate) fn gallery(_: &Arc<dyn Host>) -> Reply<&'static Gallery> {
    Ok(&GALLERY)
}

/// What a new puzzle starts from.
pub fn blank() -> &'static str {
    &GALLERY.blanks[0].source
}
