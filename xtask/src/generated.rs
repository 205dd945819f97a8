//! Files that are committed, though a command writes them.

use anyhow::{Context, Result, ensure};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only check that it is up to date
    #[arg(long)]
    check: bool,
}

/// Writes or checks the file at this path in the workspace, which `cargo xtask COMMAND` makes.
pub fn update(path: &str, content: &str, command: &str, arguments: &Arguments) -> Result<()> {
    let file = crate::program::workspace().join(path);
    if arguments.check {
        let is_current = std::fs::read_to_string(&file).is_ok_and(|text| text.replace("\r\n", "\n") == content);
        ensure!(is_current, "{path} is out of date: run `cargo xtask {command}`");
        return Ok(());
    }
    std::fs::write(&file, content).with_context(|| format!("cannot write {}", file.display()))
}
