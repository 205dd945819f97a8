//! `open`: from any format to `.nine` text.

use crate::{Failure, Host, Reply};
use base64::prelude::{BASE64_STANDARD, Engine};
use ninefold_core::Input;
use ninefold_formats::Reading;
use serde::Serialize;
use std::sync::Arc;

/// A puzzle in any format, as `.nine` text.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Opened {
    /// The text, even if it is miswritten. Of a list of grids, the first.
    pub source: String,
    /// Its name for people, such as "SudokuPad"; "Ninefold" for `.nine` text.
    format: String,
    /// The rules that were not understood.
    unread: Vec<String>,
    /// The rules that were guessed from a drawing.
    recognised: Vec<String>,
    /// How many puzzles the text held.
    count: usize,
}

impl Opened {
    fn new(Reading { nine, format, unread, recognised, .. }: Reading, count: usize) -> Self {
        Self { source: nine, format: format.to_string(), unread, recognised, count }
    }

    /// A text that is taken to be `.nine`, whatever it looks like.
    pub fn as_it_stands(text: &str) -> Self {
        Self::new(ninefold_formats::nine(text), 1)
    }

    /// The same with `\n` for each line end, since an editor counts one as one unit.
    pub fn for_editor(self) -> Self {
        Self { source: self.source.replace("\r\n", "\n").replace('\r', "\n"), ..self }
    }
}

/// The first puzzle in a text or a link. `fetch` is as [`Host::fetch`].
pub fn open(text: &str, fetch: &dyn Fn(&str) -> Option<Result<String, String>>) -> Reply<Opened> {
    let mut inputs = Input::from_decoded("", text, false);
    let count = inputs.len();
    inputs.swap_remove(0).map(|input| Opened::new(input.reading, count)).or_else(|error| {
        match error.short_link().and_then(fetch) {
            // What a short link leads to is never followed further.
            Some(Ok(fetched)) => open(&fetched, &|_| None),
            Some(Err(cause)) => Err(error.unfetched(&cause).into()),
            None => Err(error.into()),
        }
    })
}

pub(crate) fn open_sent(host: &Arc<dyn Host>, text: Option<String>, base64: Option<String>) -> Reply<Opened> {
    let bytes = match (text, base64) {
        (Some(text), _) => text.into_bytes(),
        (_, Some(encoded)) => {
            BASE64_STANDARD.decode(encoded).map_err(|_| Failure::bad_input("`base64` is not base 64"))?
        }
        _ => return Err(Failure::bad_input("the request needs `text` or `base64`")),
    };
    let text = ninefold_formats::decode(&bytes).map_err(|error| Failure::bad_input(error.message))?;
    Ok(open(&text, &|id| host.fetch(id))?.for_editor())
}
