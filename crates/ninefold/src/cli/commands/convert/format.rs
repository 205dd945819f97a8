//! The formats, and what one puzzle becomes in each.

use super::Convert;
use crate::status::Status;
use crate::task::Work;
use base64::prelude::{BASE64_STANDARD, Engine};
use clap::ValueEnum;
use ninefold::{Diagnostic, Error, Export, ExportFormat, Picture, Verdict};
use serde_json::{Value, json};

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
    pub fn json(&self) -> Value {
        match self {
            Self::Text(text) => json!(text),
            Self::Bytes(bytes) => json!(BASE64_STANDARD.encode(bytes)),
            Self::Nothing | Self::Pages(_) => Value::Null,
        }
    }
}

#[derive(Default)]
pub struct Converted {
    pub body: Body,
    /// Further fields of its JSON line.
    pub fields: Value,
    pub warnings: Vec<Diagnostic>,
    pub status: Status,
}

impl Converted {
    fn text(text: String) -> Self {
        Self { body: Body::Text(text), ..Self::default() }
    }

    fn export(export: &Export, text: String) -> Self {
        Self { fields: json!({ "omitted": export.omitted() }), warnings: export.warnings(), ..Self::text(text) }
    }
}

impl Convert {
    pub(super) fn convert(&self, work: &Work) -> Result<Converted, Error> {
        match self.to {
            Format::Nine => Ok(Converted::text(work.input.as_nine().to_owned())),
            Format::Svg => self.draw(work, |picture| Ok(Body::Text(picture.svg()))),
            Format::Png => self.draw(work, |picture| picture.png(self.width).map(Body::Bytes)),
            Format::Pdf => self.pages(work),
            Format::Sudokupad => exported(work, ExportFormat::SudokuPad),
            Format::Fpuzzles => exported(work, ExportFormat::FPuzzles),
            Format::Iss => exported(work, ExportFormat::Iss),
            Format::Html => {
                let source = work.puzzle.export(ExportFormat::Nine, &work.options())?;
                let page = self.site.as_ref().map(|site| site.playable_page(source.text()));
                Ok(page.map(|page| Converted::export(&source, page)).unwrap_or_default())
            }
        }
    }

    fn draw(&self, work: &Work, paint: impl Fn(&Picture) -> Result<Body, Error>) -> Result<Converted, Error> {
        let painted = |picture: &Picture| {
            Ok(Converted { body: paint(picture)?, warnings: picture.warnings().to_vec(), ..Converted::default() })
        };
        if !self.solution {
            return painted(&work.puzzle.picture()?);
        }
        let drawn = work.puzzle.solution_picture(&work.options())?;
        let status = match drawn.verdict() {
            None | Some(Verdict::Unique) => Status::Success,
            Some(Verdict::Unknown) => Status::Stopped,
            Some(_) => Status::Negative,
        };
        let fields = json!({ "verdict": drawn.verdict().map(|verdict| verdict.to_string()) });
        Ok(Converted { status, fields, ..drawn.picture().map(painted).transpose()?.unwrap_or_default() })
    }

    fn pages(&self, work: &Work) -> Result<Converted, Error> {
        let mut converted = self.draw(work, |picture| Ok(Body::Pages(vec![picture.clone()])))?;
        if let Body::Pages(pages) = &mut converted.body {
            converted.warnings.extend(pages[0].pdf_warning());
            if self.solution {
                pages.push(work.puzzle.picture()?);
            }
        }
        Ok(converted)
    }
}

fn exported(work: &Work, format: ExportFormat) -> Result<Converted, Error> {
    let export = work.puzzle.export(format, &work.options())?;
    Ok(Converted::export(&export, export.text().to_owned()))
}
