//! Times `generate` on the templates, and checks each puzzle without the generator's help.

use crate::{program, table};
use anyhow::{Context, Result, ensure};
use ninefold_setting::LEVELS;
use ninefold_syntax::program::{Direction, Expr, ExprKind, Grid, StmtKind};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const RULES: [&str; 3] = ["radiation", "pacman", "tunnelling"];
/// Each with the CPU seconds that its median must stay under. Those with an invented rule have no such limit.
const TEMPLATES: [(&str, Option<f64>); 10] = [
    ("radiation-9x9", Some(20.0)),
    ("pacman-9x9", Some(30.0)),
    ("tunnelling-9x9", Some(3.0)),
    ("classic", Some(3.0)),
    ("killer", Some(3.0)),
    ("thermo", Some(3.0)),
    ("invented/lighthouses", None),
    ("invented/river", None),
    ("invented/clouds", None),
    ("invented/mirrors", None),
];
const MOST_GIVENS: usize = 6;
const SHORTEST_RADIATION_PATH: usize = 15;

#[derive(clap::Args)]
pub struct Arguments {
    /// Try the seeds from 1 to this
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Only the templates whose names contain this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Instead, ask each template of the gallery for each level that the studio offers for it
    #[arg(long)]
    levels: bool,
    /// The reference model, cpsat_reference.py, to confirm each puzzle with
    #[arg(long, value_name = "SCRIPT")]
    reference: Option<PathBuf>,
    /// A Python that has ortools
    #[arg(long, value_name = "EXE", default_value = "python3")]
    python: PathBuf,
    #[command(flatten)]
    program: program::Choice,
}

/// A puzzle that has passed the checks.
struct Made {
    seconds: f64,
    difficulty: f64,
    givens: f64,
    has_shortfall: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let binary = arguments.program.find_or_build()?;
    let cases = match arguments.levels {
        true => offered_levels()?,
        false => TEMPLATES.iter().map(|&(template, limit)| (template.to_owned(), None, limit)).collect(),
    };
    println!("| Template | Median, s | Quickest, s | Slowest, s | Difficulty | Givens | With a shortfall |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut misses = Vec::new();
    for (template, range, limit) in cases.iter().filter(|case| case.0.contains(&arguments.only)) {
        let name =
            format!("`{template}`{}", range.map_or(String::new(), |(low, high)| format!(", {low:.1} to {high:.1}")));
        let made =
            |seed| one(arguments, &binary, template, *range, seed).with_context(|| format!("{name}, seed {seed}"));
        let made: Vec<Made> = (1..=arguments.seeds).map(made).collect::<Result<_>>()?;
        let spread = |figure: fn(&Made) -> f64| {
            let mut figures = Vec::from_iter(made.iter().map(figure));
            figures.sort_by(f64::total_cmp);
            [0, figures.len() / 2, figures.len() - 1].map(|place| figures[place])
        };
        let ([quickest, median, slowest], [easiest, _, hardest]) =
            (spread(|it| it.seconds), spread(|it| it.difficulty));
        let ([fewest, _, most], short) = (spread(|it| it.givens), made.iter().filter(|it| it.has_shortfall).count());
        println!(
            "| {name} | {median:.1} | {quickest:.1} | {slowest:.1} | {easiest:.1} to {hardest:.1} | {fewest} to {most} | {short} |"
        );
        misses.extend(limit.filter(|&limit| median >= limit).map(|limit| format!("{name} under {limit} s")));
    }
    ensure!(misses.is_empty(), "missed in the median: {}", misses.join(", "));
    Ok(())
}

/// A template, the difficulties that are asked of it, and the limit on its median.
type Case = (String, Option<(f64, f64)>, Option<f64>);

fn offered_levels() -> Result<Vec<Case>> {
    let gallery: Value = serde_json::from_str(&table::read_text(&program::workspace().join("examples/gallery.json"))?)?;
    let mut cases = Vec::new();
    for template in program::items(&gallery["templates"]) {
        let file = template["file"].as_str().unwrap_or_default();
        let name = file.trim_start_matches("templates/").trim_end_matches(".nine");
        let offered = LEVELS.iter().filter(|level| program::items(&template["levels"]).contains(&json!(level.name)));
        cases.extend(offered.map(|level| (name.to_owned(), Some((level.from, level.to)), None)));
    }
    Ok(cases)
}

fn generating(binary: &Path, template: &str, seed: u32) -> Command {
    let mut command = Command::new(binary);
    command.arg("generate").arg(program::workspace().join(format!("examples/templates/{template}.nine")));
    command.args([&format!("--seed={seed}"), "--threads=1"]);
    command
}

pub fn generate(binary: &Path, rule: &str, seed: u32) -> Result<program::Measured> {
    program::succeed(&mut generating(binary, &format!("{rule}-9x9"), seed))
}

fn one(arguments: &Arguments, binary: &Path, template: &str, range: Option<(f64, f64)>, seed: u32) -> Result<Made> {
    let wanted = range.map(|(low, high)| format!("--difficulty={low}..{high}"));
    let ran = program::succeed(generating(binary, template, seed).args(&wanted).arg("--json"))?;
    let (line, name) =
        (ran.json(), format!("{}{}-{seed}.nine", template.replace('/', "-"), wanted.unwrap_or_default()));
    let (text, path) = (line["nine"].as_str().context("there is no puzzle")?, program::scratch()?.join(name));
    std::fs::write(&path, text)?;
    let solved = program::measure(program::asking(binary, "solve --threads 1").arg(&path))?.json();
    ensure!(solved["verdict"] == "unique", "it is not unique: {solved}");

    let explained = program::measure(program::asking(binary, "explain").arg(&path))?.json();
    let (difficulty, (low, high)) = (line["difficulty"].as_f64().unwrap_or(0.0), range.unwrap_or((1.0, 4.9)));
    ensure!(explained["difficulty"] == line["difficulty"], "`explain` grades it {}", explained["difficulty"]);
    ensure!(explained["solved"] == true && (low..=high).contains(&difficulty), "its difficulty is {difficulty}");

    let rule = RULES.into_iter().find(|rule| template == format!("{rule}-9x9"));
    let twin = twin(rule.unwrap_or_default(), text)?;
    let givens = twin["givens"].as_object().map_or(0, |givens| givens.len());
    if let Some(rule) = rule {
        ensure!(givens <= MOST_GIVENS, "it has {givens} givens");
        ensure!(is_real(rule, &twin, &solved), "it makes too little of its rules");
        if let Some(reference) = &arguments.reference {
            std::fs::write(path.with_extension("json"), twin.to_string())?;
            super::flagship::time_reference(&arguments.python, reference, &path, &program::digits(&solved))?;
        }
    }
    let has_shortfall = !program::items(&line["shortfalls"]).is_empty();
    Ok(Made { seconds: ran.cpu_ms / 1000.0, difficulty, givens: givens as f64, has_shortfall })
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
