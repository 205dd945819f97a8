//! The `convert` command.

mod destination;
mod document;
mod format;

use crate::arguments::{AFTER_HELP, Search};
use crate::site::{self, Site};
use crate::status::Status;
use crate::task::{Context, Task};
use crate::{batch, json};
use format::{Converted, Format};
use ninefold_core::{Diagnostic, Error};
use serde::Serialize;
use std::ffi::OsString;
use std::path::PathBuf;

/// Write a puzzle as a picture, or in another format
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Convert {
    /// The puzzle. A PDF takes several, and so does --json
    #[arg(required = true, value_name = "FILE")]
    files: Vec<OsString>,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Draw the solution; in a PDF, add the solutions at the back
    #[arg(long, alias = "solutions")]
    solution: bool,
    /// The width of a PNG
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(16..=8000))]
    width: Option<u32>,
    /// The size of a PDF's pages [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = ["a4", "letter"])]
    paper: Option<String>,
    /// The static site from which a playable page takes its solver
    #[arg(long, value_name = "FOLDER", value_parser = Site::open)]
    site: Option<Site>,
    #[command(flatten)]
    search: Search,
}

impl Convert {
    pub fn execute(&self, json: bool) -> Status {
        if self.is_batch(json) { batch::run(self, json) } else { document::write(self, json) }
    }

    /// Whether each puzzle gets a line of JSON. Otherwise all make one document.
    fn is_batch(&self, json: bool) -> bool {
        json && self.destination().is_none() && self.to != Format::Pdf
    }

    fn destination(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| path.as_os_str() != "-")
    }
}

impl Task for Convert {
    type Found = Converted;

    fn puzzles(&self) -> (&[OsString], &Search) {
        (&self.files, &self.search)
    }

    fn objection(&self, is_list: bool, json: bool) -> Option<String> {
        let (name, takes_one) = (self.to.name(), !self.is_batch(json) && self.to != Format::Pdf);
        let options = [
            ("--solution", self.solution && !self.to.is_picture()),
            ("--width", self.width.is_some() && self.to != Format::Png),
            ("--paper", self.paper.is_some() && self.to != Format::Pdf),
            ("--site", self.site.is_some() && self.to != Format::Html),
        ];
        let for_all = if json { "leave out --output" } else { "use --json" };
        let holds_one = format!("a .{name} file holds one");
        if let Some((option, _)) = options.into_iter().find(|option| option.1) {
            Some(format!("{option} means nothing with --to {name}"))
        } else if self.to == Format::Html && self.site.is_none() {
            Some(format!("--to html needs --site with the folder of a static site: {}", site::HOW_TO_MAKE))
        } else if takes_one && is_list {
            let file = self.files[0].display();
            Some(format!("{file} is a list of puzzles, but {holds_one}; pass a single line, or {for_all} for them all"))
        } else {
            (takes_one && self.files.len() > 1).then(|| {
                format!("there are several puzzles, but {holds_one}; pass just one, or {for_all} for them all")
            })
        }
    }

    fn run(&self, context: &Context) -> Result<Converted, Error> {
        self.convert(context)
    }

    fn status(&self, converted: &Converted) -> Status {
        converted.status
    }

    fn warnings(&self, converted: &Converted) -> Vec<Diagnostic> {
        converted.warnings.clone()
    }

    fn json(&self, converted: Option<&Converted>) -> impl Serialize {
        let body = json::field(self.to.name(), converted.and_then(|converted| converted.body.text()));
        json::Both { first: body, second: converted.and_then(|converted| converted.note.clone()) }
    }

    /// A batch is only ever JSON.
    fn plain(&self, _: &Converted, _: &Context, _: &str) -> Vec<String> {
        Vec::new()
    }
}
