//! Puzzles as they are read, before any rule is looked at.

use crate::diagnostic::shortened;
use crate::files::Opened;
use crate::short_link::ShortLink;
use crate::stream::Stream;
use crate::{Diagnostic, Error, Options, Puzzle};
use ninefold_formats::{Format, ReadError, Reading};
use std::cell::LazyCell;
use std::path::Path;

/// One puzzle, read from any format that Ninefold knows but not yet compiled.
///
/// The format is recognised by content. A list of classic grids is many inputs, so each way of reading gives a list.
/// It is never empty, and a bad puzzle in it does not spoil the others.
#[derive(Clone, Debug)]
pub struct Input {
    pub(crate) name: String,
    pub(crate) nine: String,
    pub(crate) imported: bool,
    pub(crate) reads_files: bool,
    line: Option<u32>,
    recognised: Vec<String>,
    unread: Vec<String>,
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
        Stream::new(Opened::file(path.as_ref())).collect()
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
            _ => Stream::new(Opened::argument(argument)),
        }
    }

    pub(crate) fn new(
        name: &str,
        Reading { nine, format, line, recognised, unread }: Reading,
        reads_files: bool,
    ) -> Self {
        let imported = !matches!(format, Format::Nine);
        Input { name: name.to_owned(), nine, imported, reads_files: reads_files && !imported, line, recognised, unread }
    }

    pub(crate) fn from_decoded(name: &str, text: &str, reads_files: bool) -> Vec<Result<Input, Error>> {
        let input = |reading| Self::new(name, reading, reads_files);
        let readings = crate::referee::read(text);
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

    pub(crate) fn on_line(self, line: Option<u32>) -> Self {
        Input { line, ..self }
    }

    /// The line on which it stands, if it is one of a list.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// The rules that were inferred from a drawing and its text, as they must be for SudokuPad's format. If there are
    /// any, every result is about that reading, which may differ from what the setter meant. A converted file
    /// keeps the list as `# recognised:` comments.
    pub fn recognised(&self) -> &[String] {
        &self.recognised
    }

    /// The rules that its format holds only as prose or decoration. Every result is about the puzzle without them.
    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    /// The same puzzle as the text of a `.nine` file.
    pub fn as_nine(&self) -> &str {
        &self.nine
    }

    /// Checks the puzzle and prepares it for searching, within the time-out and under the watcher of `options`.
    ///
    /// # Errors
    /// [`BadInput`](crate::ErrorKind::BadInput) if it is miswritten; [`Stopped`](crate::ErrorKind::Stopped).
    pub fn compile(&self, options: &Options) -> Result<Puzzle, Error> {
        Puzzle::compile(self, options)
    }
}
