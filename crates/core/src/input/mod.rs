//! What comes in: puzzles as they are read, before any rule is looked at; answers; and the rule library.

pub(crate) mod answer;
pub(crate) mod files;
pub(crate) mod rules;
pub(crate) mod short_link;
mod stream;

use crate::results::shortened;
use crate::{Diagnostic, Error, Options, Puzzle};
use files::OpenFile;
use ninefold_formats::{Format, ReadError, Reading};
use ninefold_syntax::NoImports;
use short_link::ShortLink;
use std::cell::LazyCell;
use std::path::Path;
use stream::Stream;

/// One puzzle, read from any format that Ninefold knows but not yet compiled.
///
/// The format is recognised by content. A list of classic grids is many inputs, so each way of reading gives a list.
/// It is never empty, and a bad puzzle in it does not spoil the others.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    #[doc(hidden)]
    pub reading: Reading,
    pub(crate) reads_files: bool,
}

impl Input {
    /// The puzzles in a text or a link. Messages call it `name`. Such a puzzle cannot `import` files.
    pub fn from_text(name: &str, text: &str) -> Vec<Result<Input, Error>> {
        match ninefold_formats::decode(text.as_bytes()) {
            Ok(text) => Self::from_decoded(name, &text, false),
            Err(error) => vec![Err(Diagnostic::of_reading_line(error, name, "").into())],
        }
    }

    /// The puzzles in a file. They may `import` files beside it.
    pub fn from_file(path: impl AsRef<Path>) -> Vec<Result<Input, Error>> {
        Stream::new(OpenFile::file(path.as_ref())).collect()
    }

    /// The puzzles that a command-line argument stands for: a path, a link, or `-` for standard input. Puzzles from
    /// standard input `import` from the current folder.
    ///
    /// A long list of one-line grids is read as its puzzles are asked for, so it may have any length.
    pub fn from_argument(argument: &std::ffi::OsStr) -> impl Iterator<Item = Result<Input, Error>> + Send + use<> {
        match argument.to_str() {
            Some(link) if ninefold_formats::is_link(link) && !Path::new(link).exists() => {
                Stream::of(Self::from_text(&shortened(link), link))
            }
            _ => Stream::new(OpenFile::argument(argument)),
        }
    }

    /// Only `.nine` text can import, whatever `reads_files` says.
    #[doc(hidden)]
    pub fn new(name: &str, reading: Reading, reads_files: bool) -> Self {
        Input { name: name.to_owned(), reads_files: reads_files && reading.format == Format::Nine, reading }
    }

    #[doc(hidden)]
    pub fn from_decoded(name: &str, text: &str, reads_files: bool) -> Vec<Result<Input, Error>> {
        let input = |reading| Self::new(name, reading, reads_files);
        let readings = ninefold_formats::read_tested(text, Some(&referee));
        if readings.is_empty() {
            return vec![Err(Diagnostic::error("there is no puzzle here").in_file(name).into())];
        }
        let is_list = readings.len() > 1;
        // The readers count a lone CR as the end of a line too.
        let lines = LazyCell::new(|| Vec::from_iter(text.lines().flat_map(|line| line.split('\r'))));
        let failure = |mut cause: ReadError| {
            let line = cause.position.filter(|_| is_list).map(|(line, _)| line);
            let short_link = cause.short_link.take().map(|id| Box::new(ShortLink { id: id.into(), line }));
            let mut error =
                Error::from(match cause.position.and_then(|(line, _)| lines.get(line.saturating_sub(1) as usize)) {
                    Some(line) => Diagnostic::of_reading_line(cause, name, line),
                    None => Diagnostic::of_reading(cause, name, text),
                });
            error.short_link = short_link;
            error
        };
        readings.into_iter().map(|reading| reading.map(input).map_err(failure)).collect()
    }

    /// Whether its `.nine` text was generated from another format.
    pub(crate) fn is_imported(&self) -> bool {
        self.reading.format != Format::Nine
    }

    /// The line on which it stands, if it is one of a list.
    pub fn line(&self) -> Option<u32> {
        self.reading.line
    }

    /// The rules that were inferred from a drawing and its text, as they must be for SudokuPad's format. If there are
    /// any, every result is about that reading, which may differ from what the setter meant. A converted file
    /// keeps the list as `# recognised:` comments.
    pub fn recognised(&self) -> &[String] {
        &self.reading.recognised
    }

    /// The rules that its format holds only as prose or decoration. Every result is about the puzzle without them.
    pub fn unread(&self) -> &[String] {
        &self.reading.unread
    }

    /// The same puzzle as the text of a `.nine` file.
    pub fn as_nine(&self) -> &str {
        &self.reading.nine
    }

    /// Checks the puzzle and prepares it for searching, within the time-out and under the watcher of `options`.
    ///
    /// # Errors
    /// [`BadInput`](crate::ErrorKind::BadInput) if it is miswritten; [`Stopped`](crate::ErrorKind::Stopped).
    pub fn compile(&self, options: &Options) -> Result<Puzzle, Error> {
        Puzzle::compile(self, options)
    }
}

/// The evaluator judges what an import guesses: whether the digits break no rule of this text.
fn referee(nine: &str, digits: &[Option<i64>]) -> bool {
    let Ok(program) = ninefold_syntax::load("<guess>", nine, &NoImports) else { return false };
    ninefold_lang::evaluate_digits(&program, digits).is_ok_and(|judgement| judgement.broken.is_empty())
}
