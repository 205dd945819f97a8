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

/// The folder for what benchmarks write.
pub fn scratch() -> Result<PathBuf> {
    let folder = workspace().join("target/bench");
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

#[derive(clap::Args)]
pub struct Choice {
    /// The program to run, instead of a fresh release build
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

impl Choice {
    pub fn find_or_build(&self) -> Result<PathBuf> {
        let Some(path) = &self.binary else { return build("ninefold", "release") };
        path.canonicalize().with_context(|| format!("there is no program at {}", path.display()))
    }
}

/// Builds a package's program, and gives its path.
pub fn build(package: &str, profile: &str) -> Result<PathBuf> {
    let messages = cargo_build(&mut Command::new(env!("CARGO")), package, profile)?;
    messages
        .iter()
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no program")
}

/// Cargo's messages about what it built.
pub fn cargo_build(cargo: &mut Command, package: &str, profile: &str) -> Result<Vec<Value>> {
    cargo.args(["build", "--profile", profile, "--package", package, "--message-format", "json-render-diagnostics"]);
    Ok(succeed(cargo.current_dir(workspace()))?.lines())
}

/// What a process printed, and what it cost.
pub struct Measured {
    pub output: String,
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub wall_ms: f64,
    pub cpu_ms: f64,
    /// At its peak.
    pub megabytes: f64,
}

impl Measured {
    /// Those of its lines that are JSON.
    pub fn lines(&self) -> Vec<Value> {
        self.output.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    /// The last of them, or else null.
    pub fn json(&self) -> Value {
        self.lines().pop().unwrap_or_default()
    }

    pub fn exits(&self, status: i32) -> bool {
        self.status == Some(status)
    }

    pub fn says(&self, words: &[&str]) -> bool {
        words.iter().all(|word| self.output.contains(word))
    }
}

/// The program with these arguments, which spaces divide, and `--json`. It gets a file to work on last.
pub fn asking(binary: &Path, arguments: &str) -> Command {
    let mut command = Command::new(binary);
    command.args(arguments.split_whitespace()).arg("--json").stderr(Stdio::null());
    command
}

/// The program with its address space capped at 4 GB, and its CPU time so that a run ends once it has plainly failed.
/// Its errors are part of its output.
pub fn capped(binary: &Path, seconds: u32) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!(r#"ulimit -v 3906250; ulimit -t {seconds}; exec "$0" "$@" 2>&1"#)).arg(binary);
    command
}

/// Like [`measure`], but any failure of the process is an error.
pub fn succeed(command: &mut Command) -> Result<Measured> {
    let ran = measure(command)?;
    ensure!(ran.exits(0), "{} failed", command.get_program().display());
    Ok(ran)
}

pub fn measure(command: &mut Command) -> Result<Measured> {
    let started = Instant::now();
    let spawned = command.stdout(Stdio::piped()).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let mut output = Vec::new();
    child.stdout.take().context("no output")?.read_to_end(&mut output)?;
    let wait4::ResUse { status, rusage } = child.wait4()?;
    Ok(Measured {
        output: String::from_utf8_lossy(&output).into(),
        status: status.code(),
        wall_ms: started.elapsed().as_secs_f64() * 1000.0,
        cpu_ms: (rusage.utime + rusage.stime).as_secs_f64() * 1000.0,
        megabytes: rusage.maxrss as f64 / 1e6,
    })
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The `digits` of a line of `solve --json`.
pub fn digits(line: &Value) -> Vec<i64> {
    items(&line["digits"]).iter().filter_map(Value::as_i64).collect()
}
