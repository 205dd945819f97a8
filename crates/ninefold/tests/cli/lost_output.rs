//! Output that cannot be written: a closed pipe, and a full disk.

use crate::support::*;
use std::process::{Command, Stdio};

/// Where a command takes several puzzles, the second never ends, so only giving up its search ends the run.
const COMMANDS: [&str; 12] = [
    "solve easy hard",
    "solve easy hard --json --threads 2",
    "count easy hard",
    "check easy answer",
    "candidates easy",
    "audit easy",
    "explain easy",
    "generate template --seed 1",
    "convert easy --to nine",
    "convert easy --to svg",
    "convert easy --to png",
    "rules",
];

fn folder() -> Folder {
    let template = format!("{EMPTY}givens(?)\n");
    Folder::with(&[
        ("easy", UNIQUE),
        ("hard", &endless()),
        ("answer", UNIQUE_DIGITS),
        ("template", &template),
        ("old", "kept"),
    ])
}

fn ending(mut command: Command, output: impl Into<Stdio>) -> (Option<i32>, String) {
    let ended = command.stdout(output).output().unwrap();
    (ended.status.code(), String::from_utf8(ended.stderr).unwrap())
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let folder = folder();
    for line in COMMANDS {
        // A socket can be shut for good. A pipe's other end may live on in a process that another test is starting.
        let (closed, _reader) = std::os::unix::net::UnixStream::pair().unwrap();
        closed.shutdown(std::net::Shutdown::Write).unwrap();
        let closed = std::os::fd::OwnedFd::from(closed);
        assert_eq!(ending(folder.command(line), closed), (Some(141), String::new()), "{line}");
    }
}

#[test]
fn a_full_disk_ends_every_command_with_the_cause() {
    let folder = folder();
    for line in COMMANDS {
        let (status, complaint) = ending(folder.command(line), std::fs::File::create("/dev/full").unwrap());
        assert!(status == Some(2) && complaint.contains("No space left"), "{line}: {status:?} {complaint}");
    }
}

#[test]
fn convert_replaces_no_input_and_no_puzzle() {
    let kept = [
        ("a1.nine", UNIQUE),
        ("a2.nine", "import \"shared\"\ngrid: 4x4\nsudoku()\n"),
        ("shared", "let least = 2\n"),
        ("notes.nine", "# to do\n"),
        ("damaged", &CLASSIC[1..]),
        ("killer.iss", ".Shape~4x4\n.Cage~3~R1C1~R1C2\n"),
        ("site/page.html", "<!doctype html>\"NINEFOLD_PUZZLE\""),
    ];
    let folder = Folder::with(&kept);
    for (name, _) in kept {
        folder.run(&format!("convert a2.nine --to html --site site -o {name}")).exits(2).complains("would be lost");
    }
    for format in ["nine", "pdf", "iss", "sudokupad"] {
        folder.run(&format!("convert --to {format} -o a1.nine a2.nine")).exits(2).complains("would be lost");
    }
    let mut redirected = folder.command("convert - --to iss -o killer.iss");
    redirected.stdin(std::fs::File::open(folder.path().join("killer.iss")).unwrap());
    assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    for (name, text) in kept {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    for format in ["svg", "png", "pdf", "html --site site", "iss", "sudokupad", "fpuzzles"] {
        let name = &format[..3];
        (0..2).for_each(|_| _ = folder.run(&format!("convert a1.nine --to {format} -o {name}")).exits(0));
    }
    folder.run("convert a1.nine --to fpuzzles -o sud").exits(2);
}

#[test]
fn a_file_that_cannot_be_written_leaves_the_folder_as_it_was() {
    let folder = folder();
    let path = folder.command("").get_current_dir().unwrap().to_owned();
    let with_no_room = |line: &str| {
        let mut shell = Command::new("sh");
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_ninefold")]).current_dir(&path).env("NINEFOLD_OFFLINE", "1");
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Run::of(shell, "")
    };
    with_no_room("convert easy --to svg -o old").exits(2).complains("old");
    with_no_room("generate template --seed 1 --out .").exits(2).complains("cannot save").says("givens(");
    assert_eq!(std::fs::read_to_string(path.join("old")).unwrap(), "kept");
    assert_eq!(std::fs::read_dir(path).unwrap().count(), 5);
}
