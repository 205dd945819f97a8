//! Running the program, and puzzles that many tests use.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const UNIQUE: &str = "grid: 4x4\nsudoku()\ngivens({r1c1: 1, r2c3: 2, r3c4: 3, r4c2: 4})\n";
pub const UNIQUE_DIGITS: &str = "1234432121433412";
/// 288 solutions.
pub const EMPTY: &str = "grid: 4x4\nsudoku()\n";
pub const CLASSIC: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const CLASSIC_DIGITS: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// A subset sum of 64 random 44-bit numbers, which no search will finish. Its r1c1 is known, and it has a warning.
pub fn endless() -> String {
    let next = |state: &u64| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407));
    let weights: Vec<_> = std::iter::successors(Some(1), next).skip(1).take(64).map(|state| state >> 20).collect();
    let target = weights.iter().sum::<u64>() / 2;
    format!(
        "grid: 8x8\ndigits: 0..1\ngivens({{r1c1: 1}})\nlet weights = {weights:?}\n\
         require sum(digit(c) * weights[c.row * 8 + c.column - 8] for c in cells) == {target}\n\
         advise height < 8 else \"this will take a while\"\n"
    )
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn example(name: &str) -> String {
    root().join("examples").join(name).display().to_string()
}

/// A puzzle that tests know in detail, so that it must not change as an example may.
pub fn kept_puzzle(name: &str) -> String {
    root().join("crates/ninefold/tests/cli/puzzles").join(name).display().to_string()
}

pub fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(arguments).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env("TERM", "xterm");
    // No test may reach SudokuPad's server.
    command.env("NINEFOLD_OFFLINE", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// What one run printed.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(mut command: Command, input: impl AsRef<[u8]>) -> Self {
        let mut child = command.spawn().unwrap();
        // A program that refuses its arguments never reads its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }

    /// Every line, each of which must have `file` and `ms`.
    #[track_caller]
    pub fn lines(&self) -> Vec<Value> {
        let lines: Vec<Value> = self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(lines.iter().all(|line| line["file"].is_string() && line["ms"].is_number()), "{}", self.out);
        lines
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let [line] = self.lines().try_into().expect("exactly one line");
        line
    }
}

/// Runs a command line whose arguments hold no spaces.
pub fn run(line: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(command(&line.split(' ').collect::<Vec<_>>()), input)
}

/// A temporary folder in which to run the program.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(&line.split(' ').collect::<Vec<_>>());
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(self.command(line), "")
    }
}

/// Runs `check` with these further arguments.
pub fn check(puzzle: &str, answer: impl ToString, arguments: &str) -> Run {
    let folder = Folder::with(&[("puzzle.nine", puzzle), ("answer", &answer.to_string())]);
    folder.run(format!("check puzzle.nine answer {arguments}").trim_end())
}

/// A JSON list's items, joined.
pub fn joined(list: &Value, separator: &str) -> String {
    let item = |item: &Value| item.as_str().map_or(item.to_string(), str::to_owned);
    list.as_array().unwrap().iter().map(item).collect::<Vec<_>>().join(separator)
}

/// Whether one of these breaches marks all of these cells.
pub fn marks(breaches: &Value, cells: &[&str]) -> bool {
    let marked = |breach: &Value| cells.iter().all(|&cell| breach["cells"].as_array().unwrap().contains(&cell.into()));
    breaches.as_array().unwrap().iter().any(marked)
}
