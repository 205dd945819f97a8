//! The formats, and what one puzzle becomes in each.

use super::Convert;
use crate::status::Status;
use crate::task::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::ValueEnum;
use ninefold_core::{Diagnostic, Error, Export, ExportFormat, Picture, Verdict};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Ninefold's own puzzle file
    Nine,
    /// A picture of any size
    Svg,
    /// A picture in pixels
    Png,
    /// Printable pages, with title, author and rules
    Pdf,
    /// A SudokuPad link, with drawing, rules text and solution check
    Sudokupad,
    /// An f-puzzles link
    Fpuzzles,
    /// Constraints for the Interactive Sudoku Solver
    Iss,
    /// A self-contained page to play it on, with checking and hints; needs --site
    Html,
}

impl Format {
    /// As it is typed, and as its field is called in JSON.
    pub fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf)
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Pdf)
    }
}

#[derive(Default)]
pub enum Body {
    /// A solution was asked for, and none was found.
    #[default]
    Nothing,
    Text(String),
    Bytes(Vec<u8>),
    /// A puzzle's share of a PDF.
    Pages(Vec<Picture>),
}

impl Body {
    /// What JSON has under the format's name.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Bytes(bytes) => Some(BASE64_STANDARD.encode(bytes)),
            Self::Nothing | Self::Pages(_) => None,
        }
    }
}

/// The field of a JSON line that tells how a conversion went.
#[derive(Clone, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Note {
    Omitted(Vec<String>),
    Verdict(Option<Verdict>),
    Puzzles(Vec<PuzzleJson>),
}

/// One of several puzzles in a PDF.
#[derive(Clone, Serialize)]
pub struct PuzzleJson {
    pub file: String,
    pub line: Option<u32>,
    pub unread: Vec<String>,
    #[serde(flatten)]
    pub note: Option<Note>,
}

#[derive(Default)]
pub struct Converted {
    pub body: Body,
    pub note: Option<Note>,
    pub warnings: Vec<Diagnostic>,
    pub status: Status,
}

impl Converted {
    fn text(text: String) -> Self {
        Self { body: Body::Text(text), ..Self::default() }
    }

    fn export(export: &Export, text: String) -> Self {
        Self { note: Some(Note::Omitted(export.omitted().into())), warnings: export.warnings(), ..Self::text(text) }
    }
}

impl Convert {
    pub(super) fn convert(&self, context: &Context) -> Result<Converted, Error> {
        match self.to {
            Format::Nine => Ok(Converted::text(context.input.as_nine().to_owned())),
            Format::Svg => self.draw(context, |picture| Ok(Body::Text(picture.svg()))),
            Format::Png => self.draw(context, |picture| picture.png(self.width).map(Body::Bytes)),
            Format::Pdf => self.pages(context),
            Format::Sudokupad => exported(context, ExportFormat::SudokuPad),
            Format::Fpuzzles => exported(context, ExportFormat::FPuzzles),
            Format::Iss => exported(context, ExportFormat::Iss),
            Format::Html => {
                let source = context.puzzle.export(ExportFormat::Nine, &context.options())?;
                let page = self.site.as_ref().map(|site| site.playable_page(source.text()));
                Ok(page.map(|page| Converted::export(&source, page)).unwrap_or_default())
            }
        }
    }

    fn draw(&self, context: &Context, paint: impl Fn(&Picture) -> Result<Body, Error>) -> Result<Converted, Error> {
        let painted = |picture: &Picture| {
            Ok(Converted { body: paint(picture)?, warnings: picture.warnings().to_vec(), ..Converted::default() })
        };
        if !self.solution {
            return painted(&context.puzzle.picture()?);
        }
        let drawn = context.puzzle.solution_picture(&context.options())?;
        let status = match drawn.verdict() {
            None | Some(Verdict::Unique) => Status::Success,
            Some(Verdict::Unknown) => Status::Stopped,
            Some(_) => Status::Negative,
        };
        let note = Some(Note::Verdict(drawn.verdict()));
        Ok(Converted { status, note, ..drawn.picture().map(painted).transpose()?.unwrap_or_default() })
    }

    fn pages(&self, context: &Context) -> Result<Converted, Error> {
        let mut converted = self.draw(context, |picture| Ok(Body::Pages(vec![picture.clone()])))?;
        if let Body::Pages(pages) = &mut converted.body {
            converted.warnings.extend(pages[0].pdf_warning());
            if self.solution {
                pages.push(context.puzzle.picture()?);
            }
        }
        Ok(converted)
    }
}

fn exported(context: &Context, format: ExportFormat) -> Result<Converted, Error> {
    let export = context.puzzle.export(format, &context.options())?;
    Ok(Converted::export(&export, export.text().to_owned()))
}
