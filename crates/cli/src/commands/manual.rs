//! The `manual` command.

use crate::console::Report;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use std::io;

const AFTER_HELP: &str = "\
To read it now:   ninefold manual | man -l -
To install it:    ninefold manual > ~/.local/share/man/man1/ninefold.1";

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Manual;

impl Manual {
    pub fn report(&self, json: bool) -> Report {
        Report::of_text("manual", &page().expect("writing to memory cannot fail"), json)
    }
}

/// One page for the program and all its commands, so that there is one file to install.
fn page() -> io::Result<String> {
    let mut program = crate::help::command().disable_help_subcommand(true);
    program.build();
    let mut page = Vec::new();
    let man = Man::new(program.clone()).title("NINEFOLD");
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    notes(&program, "").to_writer(&mut page)?;
    for command in program.get_subcommands() {
        let (about, usage) = (command.get_about().map(ToString::to_string), command.clone().render_usage().to_string());
        let mut heading = Roff::new();
        heading.control("SH", [command.get_name().to_uppercase().as_str()]);
        heading.text([bold(usage.trim_start_matches("Usage: "))]).control("PP", []);
        heading.text([roman(about.unwrap_or_default())]).to_writer(&mut page)?;
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        page.extend(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").bytes());
        notes(command, crate::arguments::AFTER_HELP).to_writer(&mut page)?;
    }
    Ok(String::from_utf8_lossy(&page).into_owned())
}

/// The examples and notes that end a command's help, with their lines kept, but for what the page has said already.
fn notes(command: &clap::Command, said: &str) -> Roff {
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []);
    for line in command.get_after_help().map(ToString::to_string).unwrap_or_default().trim_end_matches(said).lines() {
        roff.text([roman(line)]);
    }
    roff.control("fi", []);
    roff
}
