//! Standard output, standard error, the progress line and Ctrl-C. All printing goes through here.

use crate::json;
use crate::status::Status;
use ninefold_core::internal::{break_if, lock};
use ninefold_core::{Diagnostic, Error, ErrorKind};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// What a shell reports for a program whose reader went away.
const CLOSED_PIPE: i32 = 141;
const FIRST_PROGRESS: Duration = Duration::from_millis(500);
const BETWEEN_PROGRESS: Duration = Duration::from_millis(100);
/// How long work may take to notice Ctrl-C, for instance while it waits for input, before the program just ends.
const GRACE: Duration = Duration::from_secs(1);

pub static CONSOLE: LazyLock<Console> = LazyLock::new(Console::new);

/// What to print about one puzzle.
#[derive(Default)]
pub struct Report {
    pub output: String,
    pub diagnostics: Vec<Diagnostic>,
    /// A failure that the program itself found, rather than the library.
    pub complaint: Option<String>,
    pub status: Status,
}

impl Report {
    /// An error of the library's, with nothing yet for standard output.
    pub fn of_error(error: &Error) -> Self {
        let status = if error.kind() == ErrorKind::BadInput { Status::BadInput } else { Status::Internal };
        Self { diagnostics: error.diagnostics().to_vec(), status, ..Self::default() }
    }

    /// A text as it stands, or as one field of a line of JSON.
    pub fn of_text(field: &str, text: &str, json: bool) -> Self {
        let output = if json { json::line(&json::field(field, text)) } else { text.to_owned() };
        Self { output, ..Self::default() }
    }
}

pub struct Console {
    pub colour: bool,
    colour_on_stderr: bool,
    shows_progress: bool,
    started: Instant,
    interrupted: AtomicBool,
    /// Held during all printing, so that nothing interleaves.
    progress: Mutex<ProgressLine>,
}

struct ProgressLine {
    visible: bool,
    due: Duration,
}

impl Console {
    fn new() -> Self {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let capable = std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");
        let forced = is_set("CLICOLOR_FORCE") && std::env::var_os("CLICOLOR_FORCE").is_some_and(|value| value != "0");
        let coloured = |terminal: bool| !is_set("NO_COLOR") && (forced || terminal && capable);
        let stderr_is_terminal = io::stderr().is_terminal();
        Self {
            colour: coloured(io::stdout().is_terminal()),
            colour_on_stderr: coloured(stderr_is_terminal),
            shows_progress: stderr_is_terminal && capable,
            started: Instant::now(),
            interrupted: AtomicBool::new(false),
            progress: Mutex::new(ProgressLine { visible: false, due: FIRST_PROGRESS }),
        }
    }

    /// From now on, Ctrl-C asks the work to stop instead of killing it.
    pub fn catch_interrupts(&'static self) {
        // If no handler can be set, Ctrl-C still ends the program, only without a last report.
        let _ = ctrlc::set_handler(|| {
            self.interrupted.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            std::process::exit(Status::Stopped.code().into());
        });
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// On a terminal, and once the work has lasted a while, shows `text` in a line that rewrites itself.
    pub fn show_progress(&self, text: impl FnOnce() -> String) {
        if !self.shows_progress {
            return;
        }
        let Ok(mut line) = self.progress.try_lock() else { return };
        let elapsed = self.started.elapsed();
        if elapsed >= line.due {
            *line = ProgressLine { visible: true, due: elapsed + BETWEEN_PROGRESS };
            // Wrapping is off meanwhile, since a wrapped line could not be rewritten.
            to_stderr(&format!("\r\x1b[?7l{:.1} s: {}\x1b[K\x1b[?7h", elapsed.as_secs_f64(), text()));
        }
    }

    /// For the library's watcher: shows the progress, and stops the work after Ctrl-C.
    pub fn watch(&self, text: impl FnOnce() -> String) -> ControlFlow<()> {
        self.show_progress(text);
        break_if(self.is_interrupted())
    }

    fn take_screen(&self) -> MutexGuard<'_, ProgressLine> {
        let mut line = lock(&self.progress);
        if std::mem::take(&mut line.visible) {
            to_stderr("\r\x1b[K");
        }
        line
    }

    /// Prints a report and gives its status. If the output cannot be written, the program ends.
    pub fn print(&self, report: &Report) -> Status {
        let _screen = self.take_screen();
        for diagnostic in &report.diagnostics {
            to_stderr(&format!("{}\n\n", diagnostic.render(self.colour_on_stderr)));
        }
        if let Some(complaint) = &report.complaint {
            to_stderr(&format!("error: {complaint}\n"));
        }
        self.write(report.output.as_bytes());
        report.status
    }

    /// Writes to standard output, or else ends the program.
    pub fn write(&self, bytes: &[u8]) {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(CLOSED_PIPE),
            Err(error) => {
                to_stderr(&format!("error: cannot write the output: {error}\n"));
                std::process::exit(Status::BadInput.code().into())
            }
        }
    }

    /// A remark for a person, on standard error.
    pub fn note(&self, text: &str) {
        let _screen = self.take_screen();
        to_stderr(&format!("{text}\n"));
    }

    /// The text in a style, if the output is in colour.
    pub fn paint(&self, text: &str, style: Style) -> String {
        let code = match style {
            Style::Heading => "1",
            Style::Good => "1;32",
            Style::Doubtful => "1;33",
            Style::Bad => "1;31",
        };
        if self.colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

#[derive(Clone, Copy)]
pub enum Style {
    Heading,
    Good,
    Doubtful,
    Bad,
}

impl Style {
    /// The line that sums a result up.
    pub fn says(self, word: &str, meaning: impl Display) -> String {
        format!("{}: {meaning}", CONSOLE.paint(word, self))
    }
}

fn to_stderr(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = io::stderr().write_all(text.as_bytes());
}
