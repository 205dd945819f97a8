//! Which files `--output` may replace.

use super::Convert;
use super::format::Format;
use same_file::Handle;
use std::path::Path;

/// How the pictures and pages start that `convert` writes.
const PICTURES: [&[u8]; 4] = [b"<svg ", b"\x89PNG", b"%PDF", b"<!doctype html>"];

/// Why the file must stay: it is an input, or it holds a puzzle that is not an earlier export to the same format.
/// The second covers every file that a puzzle imports.
pub fn objection(convert: &Convert, path: &Path) -> Option<String> {
    // Opening a pipe could block, and writing to one replaces nothing.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let old = handle(path)?;
    let files = convert.files.iter().map(|file| if file == "-" { Handle::stdin().ok() } else { handle(file.as_ref()) });
    let is_read = files.chain(convert.site.iter().map(|site| handle(&site.path))).flatten().any(|input| input == old);
    let what = match is_read {
        true => "is being read",
        false => may_hold_work(path, convert.to).then_some("holds a puzzle or its rules")?,
    };
    Some(format!("{} {what}, and would be lost; choose another name, or delete it first", path.display()))
}

fn may_hold_work(path: &Path, to: Format) -> bool {
    let is_small = path.metadata().is_ok_and(|old| old.len() <= ninefold_formats::LARGEST_TEXT as u64);
    let Some(bytes) = is_small.then(|| std::fs::read(path).ok()).flatten() else { return true };
    if bytes.is_empty() || PICTURES.iter().any(|start| bytes.starts_with(start)) {
        return false;
    }
    let Ok(text) = ninefold_formats::decode(&bytes) else { return true };
    let is_link_to = |start: &str| text.starts_with(start) && text.lines().count() == 1;
    let is_earlier_export = match to {
        Format::Sudokupad => is_link_to("https://sudokupad.app/scl"),
        Format::Fpuzzles => is_link_to("https://www.f-puzzles.com/?load="),
        Format::Iss => text.lines().all(|line| line.starts_with(['#', '.'])) && text.matches(".Shape~").count() == 1,
        _ => false,
    };
    !is_earlier_export
        && (path.extension().is_some_and(|end| end == "nine") || ninefold_formats::resembles_puzzle(&text))
}
