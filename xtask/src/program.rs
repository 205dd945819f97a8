//! Finding the `ninefold` program, and reading what it prints.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

pub fn workspace() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// The given program, or else a fresh release build.
pub fn find_or_build(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = given {
        return path.canonicalize().with_context(|| format!("there is no program at {}", path.display()));
    }
    build("ninefold", "release")
}

/// Builds a package's program, and gives its path.
pub fn build(package: &str, profile: &str) -> Result<PathBuf> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--profile", profile, "--package", package, "--message-format", "json-render-diagnostics"])
        .current_dir(workspace())
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(output.status.success(), "the {profile} build of {package} failed");
    let built = json_lines(&output.stdout).iter().find_map(|message| message["executable"].as_str().map(PathBuf::from));
    built.context("cargo built no program")
}

/// What a process printed, and what it cost.
pub struct Measured {
    pub output: Vec<u8>,
    pub succeeded: bool,
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub wall_ms: f64,
    pub cpu_ms: f64,
    /// At its peak.
    pub megabytes: f64,
}

pub fn measure(command: &mut Command) -> Result<Measured> {
    let started = Instant::now();
    let spawned = command.stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let mut output = Vec::new();
    child.stdout.take().context("no output")?.read_to_end(&mut output)?;
    let wait4::ResUse { status, rusage } = child.wait4()?;
    Ok(Measured {
        output,
        succeeded: status.success(),
        status: status.code(),
        wall_ms: started.elapsed().as_secs_f64() * 1000.0,
        cpu_ms: (rusage.utime + rusage.stime).as_secs_f64() * 1000.0,
        megabytes: rusage.maxrss as f64 / 1e6,
    })
}

pub fn json_lines(output: &[u8]) -> Vec<Value> {
    String::from_utf8_lossy(output).lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
}

/// The `digits` of a line of `solve --json`.
pub fn digits(line: &Value) -> Vec<i64> {
    line["digits"].as_array().map_or(Vec::new(), |digits| digits.iter().filter_map(Value::as_i64).collect())
}
