//! What the program borrows from a static site: the self-contained page, whose WebAssembly it cannot build itself.

use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A JSON string in the page, which the puzzle's source replaces.
const MARKER: &str = "\"NINEFOLD_PUZZLE\"";
pub const HOW_TO_MAKE: &str = "`cargo xtask site`, in a checkout of Ninefold, writes one to target/site";

#[derive(Clone)]
pub struct Site {
    /// Where the page was read.
    pub path: PathBuf,
    /// Without a puzzle.
    pub page: Arc<str>,
}

impl Site {
    pub fn open(folder: &str) -> Result<Self, String> {
        let path = Path::new(folder).join("page.html");
        let page = std::fs::read_to_string(&path);
        let page = page.map_err(|error| format!("cannot read its page.html: {error}; {HOW_TO_MAKE}"))?;
        if !page.contains(MARKER) {
            return Err(format!("it is not a Ninefold site; {HOW_TO_MAKE}"));
        }
        Ok(Self { path, page: page.into() })
    }

    pub fn playable_page(&self, source: &str) -> String {
        // With no `<`, nothing in a puzzle can end the element that holds it.
        self.page.replacen(MARKER, &serde_json::Value::from(source).to_string().replace('<', "\\u003c"), 1)
    }
}
