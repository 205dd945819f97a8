//! `export` and `publish`: the puzzle as a file or a link.

use super::document::Document;
use super::{Failure, Reply, fields, options};
use crate::{ExportFormat, Picture, Puzzle, json};
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;

pub(super) const FORMATS: &[&str] = &[
    "nine",
    "svg",
    #[cfg(feature = "print")]
    "png",
    #[cfg(feature = "print")]
    "pdf",
    "sudokupad",
    "fpuzzles",
    "iss",
];

/// A link goes without its solution check, and says so, if the search for that takes longer.
const SOLUTION_CHECK: Duration = Duration::from_secs(30);
/// Letters of a title that go into a file's name.
const LONGEST_STEM: usize = 60;

pub(super) fn export(document: &Document, request: &Value) -> Reply {
    #[derive(Deserialize)]
    struct Fields<'a> {
        format: &'a str,
        solution: Option<bool>,
    }
    let Fields { format, solution } = fields(request)?;
    let is_solution = solution == Some(true) && matches!(format, "svg" | "png" | "pdf");
    let picture = || picture(&*document.puzzle()?, is_solution, document);
    let (mime, extension, mut result) = match format {
        "nine" => ("text/plain", "nine", json!({ "text": self_contained(document)?, "omitted": [] })),
        "svg" => ("image/svg+xml", "svg", painted(&picture()?, |picture| Ok(json!({ "text": picture.svg() })))?),
        #[cfg(feature = "print")]
        "png" => ("image/png", "png", painted(&picture()?, |picture| Ok(binary(&picture.png(None)?)))?),
        #[cfg(feature = "print")]
        "pdf" => ("application/pdf", "pdf", pdf(picture()?, is_solution, &*document.puzzle()?)?),
        "sudokupad" => ("text/plain", "sudokupad.txt", for_tool(document, ExportFormat::SudokuPad)?),
        "fpuzzles" => ("text/plain", "fpuzzles.txt", for_tool(document, ExportFormat::FPuzzles)?),
        "iss" => ("text/plain", "iss", for_tool(document, ExportFormat::Iss)?),
        _ => return Err(Failure::bad_input(format!("the formats here are: {}", FORMATS.join(", ")))),
    };
    let name = format!("{}{}.{extension}", stem(document), if is_solution { "-solution" } else { "" });
    json::extend(&mut result, json!({ "mime": mime, "name": name }));
    Ok(result)
}

pub(super) fn publish(document: &Document, _: &Value) -> Reply {
    Ok(json!({ "source": crate::export::source_for_others(&document.program(false)?)? }))
}

/// The source, with what it imports written into it. One that is miswritten is given as it is.
fn self_contained(document: &Document) -> Result<String, Failure> {
    let Ok(program) = document.program(false) else { return Ok(document.source.to_owned()) };
    ninefold_syntax::self_contained(&program).map_err(|failure| Failure::bad_input(failure.to_string()))
}

fn for_tool(document: &Document, format: ExportFormat) -> Reply {
    let export = document.puzzle()?.export(format, &options(document.host).timeout(SOLUTION_CHECK))?;
    Ok(json!({ "text": export.text(), "omitted": export.omitted() }))
}

fn picture(puzzle: &Puzzle, is_solution: bool, document: &Document) -> Result<Picture, Failure> {
    if !is_solution {
        return Ok(puzzle.picture()?);
    }
    let drawn = puzzle.solution_picture(&options(document.host).timeout(SOLUTION_CHECK))?;
    drawn.picture().cloned().ok_or_else(|| match document.host.is_stopped() {
        true => Failure::stopped(),
        false if drawn.verdict() == Some(crate::Verdict::Unknown) => {
            Failure::bad_input("the search ran out of time before it found a solution to draw")
        }
        false => Failure::bad_input("the puzzle has no solution to draw"),
    })
}

fn painted(picture: &Picture, paint: impl FnOnce(&Picture) -> Reply) -> Reply {
    let mut result = paint(picture)?;
    result["omitted"] = picture.warnings().iter().map(|warning| warning.message()).collect();
    Ok(result)
}

#[cfg(feature = "print")]
fn binary(bytes: &[u8]) -> Value {
    json!({ "base64": base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes) })
}

/// A solution comes after its puzzle.
#[cfg(feature = "print")]
fn pdf(picture: Picture, is_solution: bool, puzzle: &Puzzle) -> Reply {
    let mut pages = Vec::from_iter(is_solution.then(|| puzzle.picture()).transpose()?);
    pages.push(picture.clone());
    let mut result = binary(&Picture::pdf(&pages, crate::Paper::A4));
    let warnings = picture.warnings().iter().cloned().chain(picture.pdf_warning());
    result["omitted"] = warnings.map(|warning| warning.message().to_owned()).collect();
    Ok(result)
}

/// The title as a file's name.
fn stem(document: &Document) -> String {
    let settings = ninefold_syntax::tooling::outline(document.source, &Default::default()).settings;
    let title = settings.into_iter().find(|setting| setting.0 == "title").unwrap_or_default().1;
    let title: String = title.to_lowercase().chars().take(LONGEST_STEM).collect();
    let words = Vec::from_iter(title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    if words.is_empty() { "puzzle".into() } else { words.join("-") }
}
