//! `gallery`: the examples that `examples/gallery.json` lists.

use super::{Failure, Kind, Reply};
use ninefold_syntax::tooling::{self, Vocabulary};
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::LazyLock;

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

static MANIFEST: LazyLock<Manifest> = LazyLock::new(|| {
    serde_json::from_str(file("gallery.json").unwrap_or_default()).expect("a test reads the manifest")
});

#[derive(Deserialize)]
struct Manifest {
    /// The rule whose map takes the digits that a setter types on the grid.
    digit_rule: String,
    /// Those that a palette shows first.
    common_rules: Vec<String>,
    groups: Vec<Group>,
    templates: Vec<Exhibit>,
    blanks: Vec<Blank>,
}

#[derive(Deserialize)]
struct Group {
    title: String,
    blurb: String,
    puzzles: Vec<Exhibit>,
}

#[derive(Deserialize)]
struct Exhibit {
    file: String,
    note: String,
}

#[derive(Deserialize)]
struct Blank {
    title: String,
    note: String,
    source: String,
}

fn file(name: &str) -> Option<&'static str> {
    str::from_utf8(FILES.iter().find(|file| file.0 == name)?.1).ok()
}

pub(super) fn digit_rule() -> &'static str {
    &MANIFEST.digit_rule
}

pub(super) fn common_rules() -> &'static [String] {
    &MANIFEST.common_rules
}

/// What a new puzzle starts from.
pub fn blank() -> &'static str {
    &MANIFEST.blanks[0].source
}

pub(super) fn gallery() -> Reply {
    let exhibits = |listed: &[Exhibit]| listed.iter().map(exhibit).collect::<Reply>();
    let group =
        |group: &Group| Ok(json!({ "title": group.title, "blurb": group.blurb, "puzzles": exhibits(&group.puzzles)? }));
    let blanks = MANIFEST.blanks.iter().map(|Blank { title, note, source }| {
        json!({ "id": format!("blank-{}", title.replace('×', "x")), "title": title, "author": null, "note": note, "source": source })
    });
    Ok(json!({
        "groups": MANIFEST.groups.iter().map(group).collect::<Reply>()?,
        "templates": exhibits(&MANIFEST.templates)?,
        "digit_rule": digit_rule(),
        "blanks": blanks.collect::<Value>(),
    }))
}

fn exhibit(Exhibit { file: name, note }: &Exhibit) -> Reply {
    let source = file(name).ok_or_else(|| Failure::new(Kind::Internal, format!("the gallery lacks {name}")))?;
    let settings = tooling::outline(source, &Vocabulary::default()).settings;
    let setting = |name: &str| settings.iter().find(|setting| setting.0 == name).map(|setting| &setting.1);
    let id = name.trim_end_matches(".nine").replace('/', "-");
    let title = setting("title").unwrap_or(&id);
    Ok(json!({ "id": id, "title": title, "author": setting("author"), "note": note, "source": source }))
}
