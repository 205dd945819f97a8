//! The figures of the setter's tools: their results and CPU times on the flagship puzzles, and how `explain` ranks
//! easy classics against hard ones.

use crate::program::{self, items};
use crate::table;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The corpus
    corpus: PathBuf,
    /// How many puzzles of each classic list to grade, evenly spaced
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    sample: u32,
    #[command(flatten)]
    program: program::Choice,
}

struct Bench {
    binary: PathBuf,
    scratch: PathBuf,
    misses: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (binary, scratch) = (arguments.program.find_or_build()?, program::scratch()?);
    let mut bench = Bench { binary, scratch, misses: Vec::new() };
    let folder = arguments.corpus.join("flagship");
    let file = |name: &str| folder.join(format!("{name}.nine"));
    println!("| Job | Result | CPU, s | Target |\n|---|---|--:|---|");
    bench.candidates(&folder)?;
    bench.audits(&file)?;
    for (name, _) in super::flagship::unique_nines(&folder)? {
        bench.explanation(&folder.join(&name), name.trim_end_matches(".nine"))?;
    }
    for name in ["pacman-original", "radiation-9x9-3", "tunnelling-9x9-3"] {
        bench.hints(&file(name), name)?;
    }
    bench.ranking(&arguments.corpus.join("classic"), arguments.sample as usize)?;
    ensure!(bench.misses.is_empty(), "not met: {}", bench.misses.join("; "));
    Ok(())
}

impl Bench {
    /// The JSON lines of one run, and its CPU seconds.
    fn ask(&self, command: &str, file: &Path, more: &[&str]) -> Result<(Vec<Value>, f64)> {
        let mut run = program::asking(&self.binary, &format!("{command} --threads 1 --timeout 600"));
        let ran = program::measure(run.arg(file).args(more))?;
        let lines = ran.lines();
        ensure!(lines.first().is_some_and(|line| line["error"].is_null()), "`{command}` failed on {}", file.display());
        Ok((lines, ran.cpu_ms / 1000.0))
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        std::fs::write(&path, text)?;
        Ok(path)
    }

    fn row(&mut self, job: &str, result: &str, seconds: f64, target: &str, is_met: bool) {
        println!("| {job} | {result} | {seconds:.2} | {target}: {} |", if is_met { "met" } else { "NOT MET" });
        self.misses.extend((!is_met).then(|| job.to_owned()));
    }

    fn candidates(&mut self, folder: &Path) -> Result<()> {
        let (lines, seconds) = self.ask("candidates", &folder.join("pacman-without-r4c5.nine"), &[])?;
        let cell = |cell: &Value| items(cell).iter().map(Value::to_string).collect::<String>();
        let found = items(&lines[0]["candidates"]).iter().map(cell).collect::<Vec<_>>().join(",");
        let agrees = found == table::read_text(&folder.join("pacman-without-r4c5.candidates"))?.trim();
        let result = if agrees { "as the corpus lists" } else { "NOT as the corpus lists" };
        self.row("candidates: pacman-without-r4c5", result, seconds, "under 1 s", agrees && seconds < 1.0);

        let text = table::read_text(&folder.join("pacman-original.nine"))?;
        let bare: Vec<&str> = text.lines().filter(|line| !line.starts_with("givens")).collect();
        let (lines, seconds) = self.ask("candidates", &self.write("no-givens.nine", &bare.join("\n"))?, &[])?;
        let count: usize = items(&lines[0]["candidates"]).iter().map(|cell| items(cell).len()).sum();
        let is_met = lines[0]["complete"] == true && seconds < 2.0;
        self.row("candidates: Pac-Man with no givens", &format!("{count} candidates"), seconds, "under 2 s", is_met);
        Ok(())
    }

    fn audits(&mut self, file: &dyn Fn(&str) -> PathBuf) -> Result<()> {
        let names = |list: &Value, label: &str| {
            items(list).iter().any(|clue| clue["label"].as_str().is_some_and(|own| own.contains(label)))
        };
        let (lines, seconds) = self.ask("audit", &file("pacman-clue-37"), &[])?;
        let (conflict, is_minimal) = (&lines[0]["conflict"], lines[0]["complete"] == true);
        let repair = &lines[0]["repairs"][0];
        let result = format!("{} clues and houses clash", items(conflict).len());
        let is_mended = repair["cells"][0] == "r5c1" && repair["values"][0] == 38;
        let is_met = is_minimal && names(conflict, "r5c1: 37") && is_mended;
        self.row("audit: pacman-clue-37", &result, seconds, "38 first; minimal, with r5c1", is_met);
        let (lines, seconds) = self.ask("audit", &file("pacman-original"), &[])?;
        let redundant = &lines[0]["redundant"];
        let is_met = names(redundant, "r1c9: 3") && !names(redundant, "r4c5: 8");
        let result = format!("{} redundant", items(redundant).len());
        self.row("audit: pacman-original", &result, seconds, "r1c9, not r4c5", is_met);
        Ok(())
    }

    fn explanation(&mut self, file: &Path, name: &str) -> Result<()> {
        let (lines, seconds) = self.ask("explain", file, &[])?;
        let (line, steps) = (&lines[0], items(&lines[0]["steps"]));
        let cases = steps.iter().filter(|step| step["technique"] == "cases").count();
        let ending = line["ending"].as_str().unwrap_or_default();
        let result = format!("{ending}, difficulty {}, {} steps, {cases} by cases", line["difficulty"], steps.len());
        // The corpus counts solutions by their digits, so a shading or a path may have several values.
        let is_done = line["solved"] == true
            || ending == "ambiguous" && self.ask("solve", file, &[])?.0[0]["verdict"] == "multiple";
        let (target, limit) =
            if name == "pacman-original" { ("to the end, under 30 s", 30.0) } else { ("to the end", f64::MAX) };
        self.row(&format!("explain: {name}"), &result, seconds, target, is_done && seconds < limit);
        Ok(())
    }

    /// Plays the puzzle by hints alone, each from the steps of those before it.
    fn hints(&mut self, file: &Path, name: &str) -> Result<()> {
        let (mut steps, mut times) = (Vec::<Value>::new(), Vec::new());
        loop {
            let path = self.write("answer.json", &json!({ "steps": steps }).to_string())?;
            let (lines, seconds) = self.ask("explain", file, &["--hint", "--from", &path.to_string_lossy()])?;
            if lines[0]["ending"] != "hint" {
                ensure!(lines[0]["solved"] == true, "hints do not solve {name}");
                break;
            }
            times.push(seconds);
            let next = items(&lines[0]["steps"]);
            ensure!(next.iter().any(|step| !steps.contains(step)), "a hint for {name} says nothing new");
            steps.extend_from_slice(next);
        }
        times.sort_by(f64::total_cmp);
        let (slowest, quick) =
            (times.last().context("no hints")?, times.iter().filter(|&&seconds| seconds < 1.0).count());
        let result = format!("{quick} of {} under 1 s; slowest {slowest:.2} s", times.len());
        let (median, is_met) = (times[times.len() / 2], 10 * quick >= 9 * times.len());
        self.row(&format!("median hint: {name}"), &result, median, "nine in ten under 1 s", is_met);
        Ok(())
    }

    fn ranking(&mut self, folder: &Path, sample: usize) -> Result<()> {
        let mut graded = Vec::new();
        for name in ["17-clue-sample", "hardest-1106"] {
            let text = table::read_text(&folder.join(format!("{name}.txt")))?;
            let grids: Vec<&str> = text.lines().filter(|line| line.len() >= 81 && !line.starts_with('#')).collect();
            let chosen: Vec<&str> = grids.iter().copied().step_by((grids.len() / sample).max(1)).take(sample).collect();
            let (lines, seconds) = self.ask("explain", &self.write("classics.txt", &chosen.join("\n"))?, &[])?;
            let solved = lines.iter().filter(|line| line["solved"] == true);
            let mut grades = Vec::from_iter(solved.filter_map(|line| line["difficulty"].as_f64()));
            ensure!(!grades.is_empty(), "no puzzle of {name} was solved");
            grades.sort_by(f64::total_cmp);
            let [least, median, most] = [0, grades.len() / 2, grades.len() - 1].map(|index| grades[index]);
            let result = format!("difficulty {least:.1} to {most:.1}, median {median:.1}");
            let job = format!("explain: {} of {name}", chosen.len());
            self.row(&job, &result, seconds, "all solved", grades.len() == chosen.len());
            graded.push(grades);
        }
        let below: usize = graded[0].iter().map(|easy| graded[1].iter().filter(|&hard| easy < hard).count()).sum();
        let share = below as f64 / (graded[0].len() * graded[1].len()) as f64;
        println!("\nThe 17-clue puzzle is graded lower in {:.2}% of all pairs.", 100.0 * share);
        self.misses.extend((share < 0.99).then(|| "the ranking".into()));
        Ok(())
    }
}
