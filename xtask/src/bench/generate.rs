//! Times `generate` on the flagship 9×9 templates, and checks each puzzle without the generator's help.

use crate::program;
use anyhow::{Context, Result, ensure};
use ninefold_syntax::program::{Direction, Expr, ExprKind, Grid, StmtKind};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const RULES: [&str; 3] = ["radiation", "pacman", "tunnelling"];
const MOST_SECONDS: f64 = 60.0;
const MOST_GIVENS: usize = 6;
const SHORTEST_RADIATION_PATH: usize = 15;

#[derive(clap::Args)]
pub struct Arguments {
    /// Try the seeds from 1 to this
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// The reference model, cpsat_reference.py, to confirm each puzzle with
    #[arg(long, value_name = "SCRIPT")]
    reference: Option<PathBuf>,
    /// A Python that has ortools
    #[arg(long, value_name = "EXE", default_value = "python3")]
    python: PathBuf,
    #[command(flatten)]
    program: program::Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let binary = arguments.program.find_or_build()?;
    let folder = program::scratch()?;
    println!("| Template | Median, s | Quickest, s | Slowest, s | Givens |\n|---|--:|--:|--:|--:|");
    let mut misses = Vec::new();
    for rule in RULES {
        let runs = (1..=arguments.seeds).map(|seed| {
            let path = folder.join(format!("{rule}-9x9-{seed}.nine"));
            one(arguments, &binary, rule, seed, &path).with_context(|| path.display().to_string())
        });
        let (mut times, mut givens): (Vec<f64>, Vec<usize>) = runs.collect::<Result<_>>()?;
        times.sort_by(f64::total_cmp);
        givens.sort_unstable();
        let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|place| times[place]);
        println!(
            "| {rule}-9x9 | {median:.1} | {least:.1} | {most:.1} | {} to {} |",
            givens[0],
            givens[givens.len() - 1]
        );
        misses.extend((median >= MOST_SECONDS).then_some(rule));
    }
    ensure!(misses.is_empty(), "not under {MOST_SECONDS} s in the median: {}", misses.join(", "));
    Ok(())
}

pub fn generate(binary: &Path, rule: &str, seed: u32) -> Result<program::Measured> {
    let template = program::workspace().join(format!("examples/templates/{rule}-9x9.nine"));
    program::succeed(Command::new(binary).arg("generate").arg(template).arg(format!("--seed={seed}")))
}

/// The CPU seconds that the puzzle took, and its number of givens.
fn one(arguments: &Arguments, binary: &Path, rule: &str, seed: u32, path: &Path) -> Result<(f64, usize)> {
    let ran = generate(binary, rule, seed)?;
    std::fs::write(path, &ran.output)?;
    let solved = program::measure(program::asking(binary, "solve --threads 1").arg(path))?.json();
    ensure!(solved["verdict"] == "unique", "it is not unique: {solved}");

    let twin = twin(rule, &ran.output)?;
    let givens = twin["givens"].as_object().map_or(0, |givens| givens.len());
    ensure!(givens <= MOST_GIVENS, "it has {givens} givens");
    ensure!(is_real(rule, &twin, &solved), "it makes too little of its rules");
    if let Some(reference) = &arguments.reference {
        std::fs::write(path.with_extension("json"), twin.to_string())?;
        super::flagship::time_reference(&arguments.python, reference, path, &program::digits(&solved))?;
    }
    Ok((ran.cpu_ms / 1000.0, givens))
}

/// Whether the radiation path is long, Pac-Man goes round the edge, or every beam tunnels.
fn is_real(rule: &str, twin: &Value, solved: &Value) -> bool {
    let cells = |list: &Value| program::items(list).iter().filter_map(position).collect::<Vec<_>>();
    let (path, detectors, digits) =
        (cells(&solved["layers"]["path"]), cells(&twin["detectors"]), program::digits(solved));
    let tunnels = |emitter: &Value| {
        let way = Direction::NAMED.iter().find(|way| emitter[2] == way.0)?.1;
        let step = |&(row, column): &(i64, i64)| Some((row + i64::from(way.down), column + i64::from(way.right)));
        let mut beam =
            std::iter::successors(position(&emitter[0]), step).skip(1).take_while(|cell| !detectors.contains(cell));
        let energy = emitter[1].as_i64()?;
        beam.find(|(row, column)| digits[(row * 9 + column - 10) as usize] > energy)
    };
    match rule {
        "radiation" => path.len() >= SHORTEST_RADIATION_PATH,
        "pacman" => path.windows(2).any(|step| step[0].1.abs_diff(step[1].1) > 1),
        _ => twin["emitters"].as_array().is_some_and(|all| all.iter().all(|emitter| tunnels(emitter).is_some())),
    }
}

fn position(cell: &Value) -> Option<(i64, i64)> {
    let (row, column) = cell.as_str()?.strip_prefix('r')?.split_once('c')?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// The puzzle as the reference model reads it.
pub fn twin(rule: &str, text: &str) -> Result<Value> {
    let program = ninefold_syntax::load("generated", text, &ninefold_syntax::NoImports)?;
    let mut twin = json!({ "rule": rule, "size": 9 });
    let (mut detectors, mut emitters) = (Vec::new(), Vec::new());
    for clue in &program.clues {
        let StmtKind::Call { rule, args, .. } = &clue.stmt.kind else { continue };
        let values: Vec<Value> = args.iter().map(|argument| literal(&program.grid, argument)).collect();
        let names: &[&str] = match program.rules[rule.0 as usize].name.as_str() {
            "givens" => &["givens"],
            "radiation" => &["sources", "scientist", "exit", "dosimeter"],
            "pacman" => &["start", "ghosts", "dots", "clues"],
            "detector" => {
                detectors.extend(values);
                continue;
            }
            "emitter" => {
                emitters.push(values);
                continue;
            }
            _ => &[],
        };
        names.iter().zip(values).for_each(|(name, value)| twin[name] = value);
    }
    if !emitters.is_empty() {
        (twin["detectors"], twin["emitters"]) = (json!(detectors), json!(emitters));
    }
    Ok(twin)
}

fn literal(grid: &Grid, expr: &Expr) -> Value {
    match &expr.kind {
        ExprKind::Int(number) => json!(number),
        ExprKind::Cell(cell) => json!(grid.name(*cell)),
        ExprKind::Direction(way) => json!(Direction::NAMED.iter().find(|named| named.1 == *way).map(|named| named.0)),
        ExprKind::List(items) => items.iter().map(|item| literal(grid, item)).collect(),
        ExprKind::Map(entries) => {
            let name = |key| literal(grid, key).as_str().unwrap_or_default().to_owned();
            entries.iter().map(|(key, value)| (name(key), literal(grid, value))).collect()
        }
        _ => Value::Null,
    }
}
