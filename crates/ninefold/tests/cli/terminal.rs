//! What needs a terminal or a signal: colour, progress and Ctrl-C.

use crate::support::*;
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command};

/// Starts the command with its output on a terminal of its own, and gives the screen's end of that.
fn on_terminal(mut command: Command) -> (Child, File) {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let terminal = || File::options().write(true).open(&name).unwrap();
    (command.stdout(terminal()).stderr(terminal()).spawn().unwrap(), screen.into())
}

/// What appears until `wanted` does, or the program ends.
fn read_until(screen: &mut File, wanted: &str) -> String {
    let (mut seen, mut buffer) = (Vec::new(), [0; 4096]);
    while !String::from_utf8_lossy(&seen).contains(wanted) {
        let Ok(length @ 1..) = screen.read(&mut buffer) else { break };
        seen.extend(&buffer[..length]);
    }
    String::from_utf8_lossy(&seen).into_owned()
}

fn interrupt(child: &Child) {
    kill_process(Pid::from_child(child), Signal::INT).unwrap();
}

#[test]
fn colour_is_for_terminals_without_no_color() {
    let folder = Folder::with(&[("good", UNIQUE), ("bad", "sudoko()")]);
    for (file, end) in [("good", "solution"), ("bad", "`sudoku`")] {
        let coloured = |no_color| {
            let mut command = folder.command(&format!("solve {file}"));
            command.env("NO_COLOR", no_color);
            let (mut child, mut screen) = on_terminal(command);
            let seen = read_until(&mut screen, end);
            child.wait().unwrap();
            assert!(seen.contains(end), "{seen}");
            seen.contains("\x1b[0m")
        };
        assert!(coloured("") && !coloured("1"));
        let piped = folder.run(&format!("solve {file}"));
        assert!(!piped.out.contains('\x1b') && !piped.err.contains('\x1b'));
    }
}

#[test]
fn a_long_search_shows_progress_until_ctrl_c() {
    let folder = Folder::with(&[("hard", &endless())]);
    let (mut child, mut screen) = on_terminal(folder.command("solve hard --timeout 60"));
    assert!(read_until(&mut screen, "dead end").contains("searching, 0 solutions"));
    interrupt(&child);
    let seen = read_until(&mut screen, "digits shown");
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!(seen.contains("unknown") && seen.contains("interrupted"), "{seen}");
}

#[test]
fn ctrl_c_ends_a_batch_with_whole_lines() {
    let folder = Folder::with(&[("easy", UNIQUE), ("hard", &endless())]);
    let mut child = folder.command("solve easy hard easy --json --threads 1 --timeout 60").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains("\"unique\""));
    interrupt(&child);
    let rest: Vec<_> = lines.collect();
    assert_eq!(child.wait().unwrap().code(), Some(3));
    assert!(rest.len() <= 1 && rest.iter().all(|line| line.contains("\"unknown\"")), "{rest:?}");
}

#[test]
fn no_progress_goes_to_a_pipe() {
    assert_eq!(run("count - --timeout 0.8", "sudoku()").exits(3).says("at least").err, "");
}
