//! The `completions` command.

use crate::console::Report;
use clap_complete::Shell;

const AFTER_HELP: &str = "\
To load them in every new shell:

  bash        ninefold completions bash > ~/.local/share/bash-completion/completions/ninefold
  zsh         ninefold completions zsh > FOLDER_IN_FPATH/_ninefold
  fish        ninefold completions fish > ~/.config/fish/completions/ninefold.fish
  powershell  ninefold completions powershell >> $PROFILE";

/// Print tab completions for a shell
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn report(&self, json: bool) -> Report {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::help::command(), "ninefold", &mut script);
        Report::of_text("completions", &String::from_utf8_lossy(&script), json)
    }
}
