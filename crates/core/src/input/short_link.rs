//! Short links, which the library recognises and leaves to its caller to fetch.

use crate::{Diagnostic, Error, Input};
use ninefold_formats::Reading;

/// A link that only names a puzzle on SudokuPad's server.
#[derive(Clone, Debug)]
pub(crate) struct ShortLink {
    pub id: String,
    /// Its line, if it is one of a list.
    pub line: Option<u32>,
}

const WITHOUT_THE_NETWORK: &str = "use the puzzle's long link, which holds the puzzle itself; or, on a machine that \
    is online, run `ninefold convert LINK --to nine` and keep the file";

impl Error {
    /// The puzzle's id, if the input was a SudokuPad short link.
    ///
    /// The library never uses the network. Fetch `https://sudokupad.app/api/puzzle/ID`, and pass the answer to
    /// [`Input::from_text`].
    pub fn short_link(&self) -> Option<&str> {
        self.short_link.as_ref().map(|link| link.id.as_str())
    }

    /// The error for a short link that the program could not fetch.
    #[doc(hidden)]
    pub fn unfetched(&self, cause: &str) -> Error {
        let id = crate::results::shortened(self.short_link().unwrap_or_default());
        self.diagnostics()[0]
            .reworded(format!("cannot fetch the short link `{id}`: {cause}"), WITHOUT_THE_NETWORK)
            .into()
    }

    /// The puzzle in the server's answer to a short link.
    #[doc(hidden)]
    pub fn fetched(&self, answer: &str) -> Result<Input, Error> {
        let name = self.diagnostics()[0].file().unwrap_or_default();
        let unreadable = |cause: &str| self.unfetched(&format!("the server's answer cannot be read ({cause})"));
        match &Input::from_text(name, answer)[..] {
            [Ok(input)] => {
                let line = self.short_link.as_ref().and_then(|link| link.line);
                Ok(Input::new(name, Reading { line, ..input.reading.clone() }, false))
            }
            [Err(error)] => Err(unreadable(error.diagnostics().first().map_or("", Diagnostic::message))),
            _ => Err(unreadable("it is not one puzzle")),
        }
    }
}
