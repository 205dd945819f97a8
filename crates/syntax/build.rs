//! Embeds `rules/` with a sorted index of its definitions, so that a puzzle pays only for those it uses.

#[path = "src/wording.rs"]
mod wording;

use std::fmt::Write as _;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("rules");
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(&folder).map_err(|cause| format!("{}: {cause}", folder.display()))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "nine"));
    paths.sort();

    let mut files = String::new();
    let mut entries = Vec::new();
    for (file, path) in paths.iter().enumerate() {
        let text = fs::read_to_string(path)?;
        let topic = path.file_stem().unwrap_or_default().to_string_lossy();
        writeln!(files, "File {{ topic: {topic:?}, text: {text:?} }},")?;
        for range in definitions(&text) {
            let (kind, name, signature) = head(&text[range.clone()]);
            let wording = wording::above(&text, range.start);
            let example = fs::read_to_string(folder.join(format!("examples/{name}.nine"))).ok();
            let example = example.filter(|_| kind == "Rule");
            let entry = format!(
                "Entry {{ name: {name:?}, kind: Kind::{kind}, file: {file}, range: {range:?}, \
                 signature: {signature:?}, wording: {wording:?}, example: {example:?} }},\n"
            );
            entries.push((name.to_owned(), entry));
        }
    }
    entries.sort();
    let entries: String = entries.into_iter().map(|(_, entry)| entry).collect();
    let code = format!("static FILES: &[File] = &[\n{files}];\nstatic ENTRIES: &[Entry] = &[\n{entries}];\n");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("library.rs"), code)?)
}

/// A definition starts in column 0 and runs to the last line of code before the next one.
fn definitions(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let end = start + line.trim_end().len();
        if ["rule ", "let ", "find "].iter().any(|word| line.starts_with(word)) {
            found.push(start..end);
        } else if let Some(last) = found.last_mut().filter(|_| end > start && !line.starts_with('#')) {
            last.end = end;
        }
        start += line.len();
    }
    found
}

/// The kind, name and one-line signature of a definition.
fn head(definition: &str) -> (&'static str, &str, String) {
    let (word, rest) = definition.split_once(' ').unwrap_or_default();
    let rest = rest.trim_start();
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
    if !rest.trim_start().starts_with('(') {
        return ("Value", name, name.to_owned());
    }
    let mut parameters = String::new();
    let (mut depth, mut in_text, mut in_comment) = (0, false, false);
    for c in rest.trim_start().chars() {
        match c {
            '\n' => in_comment = false,
            _ if in_comment => {}
            '"' => in_text = !in_text,
            _ if in_text => {}
            '#' => in_comment = true,
            '(' => depth += 1,
            ')' => depth -= 1,
            _ => {}
        }
        if depth == 0 {
            break;
        }
        parameters.extend(Some(c).filter(|_| !in_comment));
    }
    let parameters = parameters[1..].split_whitespace().collect::<Vec<_>>().join(" ");
    let kind = if word == "rule" { "Rule" } else { "Function" };
    (kind, name, format!("{name}({})", parameters.trim_end_matches(',')))
}
