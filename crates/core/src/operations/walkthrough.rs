//! A solve path as one illustrated page, with no script and nothing to load.

use crate::internal::LEVELS;
use crate::{Change, Ending, Error, Explained, Link, Place, Puzzle, Role, Step};
use ninefold_render::layout::frame::{self, Frame, Note, Sign};
use ninefold_render::layout::lay_out;
use ninefold_render::svg::{self, escaped};
use ninefold_syntax::program::Cell;
use std::collections::HashSet;

const STYLE: &str = "\
body{max-width:62em;margin:2em auto;padding:0 1em;font:16px/1.5 system-ui,sans-serif;color:#1c1e24;background:#fff}
h1,h3{margin:0}h3{font-size:1.05em}p{margin:.5em 0}a{color:#1857c4}small,summary,.quoted{color:#5b6070}summary{cursor:pointer}
section{display:flex;flex-wrap:wrap;gap:.5em 2em;align-items:flex-start;padding:1em 0;border-top:1px solid #ddd;break-inside:avoid}
section>svg{flex:0 1 25em;max-width:100%}section>div{flex:1 1 20em;min-width:0;overflow-wrap:anywhere}
body>details{padding:.5em 0;border-top:1px solid #ddd}ol,ul{padding-left:1.8em}li{margin:.25em 0}
mark{padding:0 .4em;border-radius:.3em;background:#ffe9a8}";

const KEY: &str = "In the pictures, yellow cells are where to look, and small digits are their candidates before the step. \
What the step finds is green, and the candidates that it rules out are red. A supposition and what follows from it are \
purple, and numbered as in the text. A ring marks a cell that a path visits, and a cross one that it avoids. \
Cells beside the grid are numbered row by row.";

impl Puzzle {
    /// One of this puzzle's solve paths as a page of HTML that is fit to post: the rules, the key steps, and then each
    /// step beside a picture of its argument. Routine steps are folded away. Fog is not shown.
    ///
    /// # Errors
    /// As for [`picture`](Self::picture).
    pub fn walkthrough(&self, explained: &Explained) -> Result<String, Error> {
        let (drawing, grid) = (self.drawing(None)?, &self.program.grid);
        let (scene, givens) =
            (lay_out(&self.program, &drawing.marks, None).0, HashSet::from_iter(drawing.givens.iter().map(|it| it.0)));
        let view = format!(
            r#"viewBox="{}" role="img" stroke-linecap="round" stroke-linejoin="round""#,
            scene.bounds.map(|it| it.to_string()).join(" ")
        );
        let beside = |frame: &Frame, id: &str, words: String| {
            let picture = format!(
                r##"<svg {view} aria-label="The grid"><use href="#puzzle"/>{}</svg>"##,
                frame.svg(grid, &drawing.marks)
            );
            format!("<section id=\"{id}\">{picture}<div>{words}</div></section>\n")
        };
        let title = escaped(self.title().unwrap_or("Untitled puzzle"));
        let author = self.author().map(|author| format!("By {}. ", escaped(author))).unwrap_or_default();
        let unread = if self.unread().is_empty() {
            ""
        } else {
            "<p><mark>These steps leave out some rules that could not be read.</mark></p>"
        };
        let mut page = format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>{title}: a walk-through</title>\n<style>\n{STYLE}\n{}\n</style>\n<h1>{title}</h1>\n<p>{author}{}</p>{unread}\n\
             <svg width=\"0\" height=\"0\" style=\"position:absolute\"><defs><g id=\"puzzle\">{}</g></defs></svg>\n",
            frame::STYLE,
            verdict(explained),
            svg::elements(&scene, true),
        );
        page += &beside(&Frame::default(), "rules", format!("<h3>Rules</h3>{}", paragraphs(&self.rules_text())));
        let numbered = Vec::from_iter((1..).zip(explained.steps()));
        let key = |&(number, step): &(usize, &Step)| {
            let first = if step.role() == Role::BreakIn { " <mark>Break-in</mark>" } else { "" };
            format!("<li><a href=\"#step{number}\">Step {number}</a>: {}{first}</li>", escaped(&step.headline()))
        };
        let keys = String::from_iter(numbered.iter().filter(|it| it.1.is_key()).map(key));
        page.extend((!keys.is_empty()).then(|| format!("<h2>Key steps</h2>\n<ul>{keys}</ul>\n")));
        page += &format!("<h2>All steps</h2>\n<p><small>{KEY}</small></p>\n");
        let mut known = self.notes(&explained.start, &givens, false);
        for run in numbered.chunk_by(|a, b| a.1.role() == Role::Routine && b.1.role() == Role::Routine) {
            let ((first, step), last) = (run[0], run[run.len() - 1].0);
            page += &match step.role() {
                Role::Routine => {
                    let name = if first == last { format!("Step {first}") } else { format!("Steps {first} to {last}") };
                    let steps = String::from_iter(run.iter().map(|it| format!("<li>{}</li>", words(it.1))));
                    format!("<details><summary>{name}: routine</summary><ol start=\"{first}\">{steps}</ol></details>\n")
                }
                _ => beside(
                    &self.frame(step, known.clone(), &givens),
                    &format!("step{first}"),
                    format!("<h3>Step {first} {}</h3>{}", tags(step), words(step)),
                ),
            };
            for (_, step) in run {
                known.extend(
                    [self.notes(step.changes(), &givens, true), self.notes(step.follows(), &givens, false)].concat(),
                );
            }
        }
        let left = explained.candidates().iter().filter(|it| it.possible().len() > 1);
        let end = Frame { known, pencil: left.filter_map(|it| self.pencil(it, &[])).collect(), ..Frame::default() };
        Ok(page + &beside(&end, "end", format!("<h3>The end</h3><p>{}</p>", verdict(explained))) + "</html>\n")
    }

    fn frame(&self, step: &Step, known: Vec<Note>, givens: &HashSet<Cell>) -> Frame {
        let places = |cells: &[crate::Cell]| Vec::from_iter(cells.iter().map(|cell| cell.place));
        // Inner cases exclude each other, so only the outer line of a chain is drawn.
        let links = || (1..).zip(step.chain()).filter(|it| it.1.depth() == 0);
        let place =
            |(number, link): (usize, &Link)| Some((number, link.changes().first()?.place().cells().first()?.place));
        let mut supposed = Vec::from_iter(links().flat_map(|it| self.notes(it.1.changes(), givens, true)));
        let found = self.notes(step.changes(), givens, true);
        supposed.retain(|note| found.iter().all(|other| other.1 != note.1 || matches!(note.0, Sign::Digit(_))));
        Frame {
            known,
            found,
            supposed,
            cells: places(step.cells()),
            pencil: step.candidates().iter().filter_map(|it| self.pencil(it, step.changes())).collect(),
            order: links().filter_map(place).collect(),
            colours: step.colours().iter().map(|cells| places(cells)).collect(),
            links: step.links().iter().map(|link| [link[0].place, link[1].place]).collect(),
        }
    }

    fn has_digits(&self, layer: &str, place: &Place) -> bool {
        matches!(place, Place::Number(cell) if layer == "digits" || cell.index().is_none())
    }

    /// The candidates of a digit, with those that the changes rule out.
    fn pencil(&self, left: &crate::Candidates, changes: &[Change]) -> Option<(Cell, Vec<(String, bool)>)> {
        let own = changes.iter().filter(|change| (change.layer(), change.place()) == (left.layer(), left.place()));
        let gone = Vec::from_iter(own.flat_map(Change::removed));
        let marks = left.possible().iter().map(|digit| (self.symbol(*digit), gone.contains(&digit)));
        self.has_digits(left.layer(), left.place()).then(|| (left.place().cells()[0].place, marks.collect()))
    }

    /// What a player writes down for these changes. A step that a path does not take is worth a cross only if a step `says` so.
    fn notes(&self, changes: &[Change], givens: &HashSet<Cell>, says: bool) -> Vec<Note> {
        let note = |change: &Change| {
            let sign = match (change.place(), change.value()?) {
                (Place::Number(cell), _)
                    if givens.contains(&cell.place) && self.has_digits(change.layer(), change.place()) =>
                {
                    return None;
                }
                (place, digit) if self.has_digits(change.layer(), place) => Sign::Digit(self.symbol(digit)),
                (Place::Number(_), number) => Sign::Number(number.to_string()),
                (Place::Shaded(_), 0) => Sign::Unshaded,
                (Place::Shaded(_), _) => Sign::Shaded,
                (Place::Visited(_), 0) => Sign::Avoided,
                (Place::Visited(_), 1) if says => Sign::Visited,
                (Place::Step(..), 0) if says => Sign::NoStep,
                (Place::Step(..), 1) => Sign::Step,
                (Place::Joined(..), 0) => Sign::Border,
                (Place::Joined(..), _) => Sign::Joined,
                (Place::Chosen(_), 1) => Sign::Chosen,
                _ => return None,
            };
            Some((sign, change.place().cells().iter().map(|cell| cell.place).collect()))
        };
        changes.iter().filter_map(note).collect()
    }
}

fn verdict(explained: &Explained) -> String {
    let (difficulty, steps) = (explained.difficulty(), crate::internal::counted(explained.steps().len(), "step"));
    let level = LEVELS.iter().rfind(|level| level.from <= difficulty).unwrap_or(&LEVELS[0]).name.to_lowercase();
    match explained.ending() {
        Ending::Solved => format!("Solved in {steps}. Difficulty {difficulty:.1} of 10: {level}."),
        Ending::Ambiguous => format!("After {steps} logic goes no further, since there are several solutions."),
        Ending::Contradiction => "These steps end in a contradiction.".into(),
        Ending::Stuck => format!("After {steps} the next is harder than was asked for."),
        _ => format!("This is only the start: {steps}."),
    }
}

fn tags(step: &Step) -> String {
    let role = match step.role() {
        Role::BreakIn => "<mark>Break-in</mark> ",
        Role::Key => "<mark>Key</mark> ",
        _ => "",
    };
    format!("<small>{role}{}, {:.1}</small>", step.technique(), step.grade())
}

fn paragraphs(text: &str) -> String {
    let class = |line: &str| if line.starts_with("The rule: ") { " class=\"quoted\"" } else { "" };
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| format!("<p{}>{}</p>", class(line), escaped(line)))
        .collect()
}

fn words(step: &Step) -> String {
    let link = |link: &Link| format!("<li style=\"margin-left:{}em\">{}</li>", link.depth(), escaped(link.text()));
    let chain = String::from_iter(step.chain().iter().map(link));
    paragraphs(step.text()) + &if chain.is_empty() { chain } else { format!("<ol>{chain}</ol>") }
}
