//! Finding the `ninefold` program, and reading what it prints.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// The given program, or else a fresh release build.
pub fn find_or_build(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = given {
        return path.canonicalize().with_context(|| format!("there is no program at {}", path.display()));
    }
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--release", "--package", "ninefold", "--message-format", "json-render-diagnostics"])
        .current_dir(workspace())
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the release build failed");
    let built = json_lines(&output.stdout).iter().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    built.context("cargo built no program")
}

pub fn json_lines(output: &[u8]) -> Vec<Value> {
    String::from_utf8_lossy(output).lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// The `digits` of a line of `solve --json`.
pub fn digits(line: &Value) -> Vec<i64> {
    line["digits"].as_array().map_or(Vec::new(), |digits| digits.iter().filter_map(Value::as_i64).collect())
}
