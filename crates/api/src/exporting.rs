//! `export`: the puzzle as a file or a link.

use crate::document::Document;
use crate::{Failure, Reply};
use ninefold_core::{ExportFormat, Picture, Verdict};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// A link goes without its solution check, and says so, if the search for that takes longer.
const SOLUTION_CHECK: Duration = Duration::from_secs(30);
/// Letters of a title that go into a file's name.
const LONGEST_STEM: usize = 60;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ExportFormat"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Nine,
    Svg,
    Png,
    Pdf,
    SudokuPad,
    FPuzzles,
    Iss,
}

/// Those that this build has.
pub(crate) const FORMATS: &[Format] = &[
    Format::Nine,
    Format::Svg,
    #[cfg(feature = "print")]
    Format::Png,
    #[cfg(feature = "print")]
    Format::Pdf,
    Format::SudokuPad,
    Format::FPuzzles,
    Format::Iss,
];

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Exported {
    /// A link or a text format.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// PNG and PDF.
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
    /// What the format cannot say.
    omitted: Vec<String>,
    mime: &'static str,
    /// A file name to offer.
    name: String,
}

impl Exported {
    fn text(text: String, omitted: Vec<String>) -> Self {
        Self { text: Some(text), omitted, ..Self::default() }
    }

    #[cfg(feature = "print")]
    fn bytes(bytes: &[u8], omitted: Vec<String>) -> Self {
        let base64 = Some(base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes));
        Self { base64, omitted, ..Self::default() }
    }
}

pub(crate) fn export(document: &Document, format: Format, solution: Option<bool>) -> Reply<Exported> {
    let is_solution = solution == Some(true) && matches!(format, Format::Svg | Format::Png | Format::Pdf);
    let (mime, extension, exported) = match format {
        Format::Nine => ("text/plain", "nine", Exported::text(self_contained(document)?, Vec::new())),
        Format::Svg => {
            let (picture, omitted) = picture(document, is_solution)?;
            ("image/svg+xml", "svg", Exported::text(picture.svg(), omitted))
        }
        #[cfg(feature = "print")]
        Format::Png => {
            let (picture, omitted) = picture(document, is_solution)?;
            ("image/png", "png", Exported::bytes(&picture.png(None)?, omitted))
        }
        #[cfg(feature = "print")]
        Format::Pdf => ("application/pdf", "pdf", pdf(document, is_solution)?),
        #[cfg(not(feature = "print"))]
        Format::Png | Format::Pdf => return Err(Failure::bad_input("this build makes no PNG and no PDF")),
        Format::SudokuPad => ("text/plain", "sudokupad.txt", for_tool(document, ExportFormat::SudokuPad)?),
        Format::FPuzzles => ("text/plain", "fpuzzles.txt", for_tool(document, ExportFormat::FPuzzles)?),
        Format::Iss => ("text/plain", "iss", for_tool(document, ExportFormat::Iss)?),
    };
    let name = format!("{}{}.{extension}", stem(document), if is_solution { "-solution" } else { "" });
    Ok(Exported { mime, name, ..exported })
}

/// The source, with what it imports written into it. One that is miswritten is given as it is.
fn self_contained(document: &Document) -> Reply<String> {
    let Ok(program) = document.program(false) else { return Ok(document.source.clone()) };
    ninefold_syntax::self_contained(&program).map_err(|failure| Failure::bad_input(failure.to_string()))
}

fn for_tool(document: &Document, format: ExportFormat) -> Reply<Exported> {
    let export = document.puzzle()?.export(format, &document.options().timeout(SOLUTION_CHECK))?;
    Ok(Exported::text(export.text().into(), export.omitted().into()))
}

/// With the messages of its warnings.
fn picture(document: &Document, is_solution: bool) -> Reply<(Picture, Vec<String>)> {
    let picture = if is_solution { solution_picture(document)? } else { document.puzzle()?.picture()? };
    let warnings = picture.warnings().iter().map(|warning| warning.message().into()).collect();
    Ok((picture, warnings))
}

fn solution_picture(document: &Document) -> Reply<Picture> {
    let drawn = document.puzzle()?.solution_picture(&document.options().timeout(SOLUTION_CHECK))?;
    drawn.picture().cloned().ok_or_else(|| match drawn.verdict() {
        _ if document.host.is_stopped() => Failure::stopped(),
        Some(Verdict::Unknown) => Failure::bad_input("the search ran out of time before it found a solution to draw"),
        _ => Failure::bad_input("the puzzle has no solution to draw"),
    })
}

/// A solution comes after its puzzle.
#[cfg(feature = "print")]
fn pdf(document: &Document, is_solution: bool) -> Reply<Exported> {
    let (picture, mut omitted) = picture(document, is_solution)?;
    omitted.extend(picture.pdf_warning().map(|warning| warning.message().into()));
    let pages = if is_solution { vec![document.puzzle()?.picture()?, picture] } else { vec![picture] };
    Ok(Exported::bytes(&Picture::pdf(&pages, ninefold_core::Paper::A4), omitted))
}

/// The title as a file's name.
fn stem(document: &Document) -> String {
    let settings = ninefold_syntax::tooling::outline(&document.source, &Default::default()).settings;
    let title = settings.into_iter().find(|setting| setting.0 == "title").unwrap_or_default().1;
    let title: String = title.to_lowercase().chars().take(LONGEST_STEM).collect();
    let words = Vec::from_iter(title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    if words.is_empty() { "puzzle".into() } else { words.join("-") }
}
