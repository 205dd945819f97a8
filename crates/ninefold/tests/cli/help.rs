//! `--help`, completions and the manual page.

use crate::support::{CLASSIC, EMPTY, Folder, UNIQUE, run};

fn commands() -> Vec<String> {
    let help = run("--help", "").exits(0).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    names.map(str::to_owned).collect()
}

#[test]
fn every_command_has_examples_that_work() {
    let folder = Folder::with(&[
        ("puzzle.nine", UNIQUE),
        ("draft.nine", EMPTY),
        ("answer.txt", "12.. .... .... ...."),
        ("list.txt", &format!("{CLASSIC}\n{CLASSIC}\n")),
        ("link.txt", "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape~4x4.Thermo~R1C1~R1C2"),
        ("template.nine", "grid: 4x4\nsudoku()\ngivens(?)\n"),
    ]);
    assert!(commands().len() > 10);
    for command in commands() {
        let help = run(&format!("{command} --help"), "").exits(0).out;
        let examples = help.lines().filter_map(|line| line.strip_prefix("  ninefold ")?.split_once("  #"));
        let examples: Vec<_> = examples.map(|(arguments, _)| arguments.trim()).collect();
        assert!(!examples.is_empty(), "{command} has no example");
        // The studio serves until it is stopped, and has tests of its own.
        for example in examples.into_iter().filter(|_| command != "studio") {
            folder.run(example).exits(i32::from(command == "audit"));
        }
    }
}

#[test]
fn completions_and_the_manual_know_every_command() {
    let manual = run("manual", "").exits(0).says(".TH NINEFOLD 1").says("\\-\\-timeout").out;
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| run(&format!("completions {shell}"), "").exits(0));
    for command in commands() {
        assert!(manual.contains(&format!(".SH {}\n", command.to_uppercase())), "the manual lacks {command}");
        assert!(scripts.iter().all(|script| script.out.contains(&command) && script.out.contains("timeout")));
    }
    run("completions csh", "").exits(2).complains("possible values: bash");
}
