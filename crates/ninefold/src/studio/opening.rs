//! `open`: from any format to `.nine` text.

use super::{Failure, Host, Reply, fields};
use crate::{Diagnostic, Error, Input};
use base64::prelude::{BASE64_STANDARD, Engine};
use ninefold_formats::Reading;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// A puzzle in any format, as `.nine` text.
#[derive(Serialize)]
pub struct Opened {
    /// The text, even if it is miswritten.
    pub source: String,
    format: String,
    unread: Vec<String>,
    recognised: Vec<String>,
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

    /// The source with `\n` for each line end, since an editor counts one as one unit.
    pub fn for_editor(&self) -> String {
        self.source.replace("\r\n", "\n").replace('\r', "\n")
    }
}

/// The first puzzle in a text or a link. `fetch` is as [`Host::fetch`].
///
/// # Errors
/// If it is in no known format.
pub fn open(text: &str, fetch: impl Fn(&str) -> Option<Result<String, String>>) -> Result<Opened, Failure> {
    let readings = crate::referee::read(text);
    let count = readings.len();
    let Some(Ok(reading)) = readings.into_iter().next() else {
        let error = Input::from_text("", text).into_iter().find_map(Result::err);
        let error = error.unwrap_or_else(|| Error::from(Diagnostic::error("there is no puzzle here")));
        return match error.short_link().and_then(fetch) {
            Some(Ok(fetched)) => open_fetched(&fetched),
            Some(Err(cause)) => Err(error.unfetched(&cause).into()),
            None => Err(error.into()),
        };
    };
    Ok(Opened::new(reading, count))
}

/// What a short link leads to is never followed further.
fn open_fetched(text: &str) -> Result<Opened, Failure> {
    open(text, (|_| None) as fn(&str) -> _)
}

pub(super) fn open_request(request: &Value, host: &dyn Host) -> Reply {
    #[derive(Deserialize)]
    struct Fields<'a> {
        text: Option<&'a str>,
        base64: Option<&'a str>,
    }
    let bytes = match fields(request)? {
        Fields { text: Some(text), .. } => text.into(),
        Fields { base64: Some(encoded), .. } => {
            BASE64_STANDARD.decode(encoded).map_err(|_| Failure::bad_input("`base64` is not base 64"))?
        }
        _ => return Err(Failure::bad_input("the request needs `text` or `base64`")),
    };
    let text = ninefold_formats::decode(&bytes).map_err(|error| Failure::bad_input(error.message))?;
    let opened = open(&text, |id| host.fetch(id))?;
    Ok(json!(Opened { source: opened.for_editor(), ..opened }))
}
