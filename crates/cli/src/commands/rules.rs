//! The `rules` command.

use crate::console::{CONSOLE, Report, Style};
use crate::json;
use ninefold_core::Rule;
use serde::Serialize;

/// The longest line of the list.
const SCREEN: usize = 110;

/// List the library's rules and helpers, or show one of them
#[derive(clap::Args)]
pub struct Rules {
    /// The rule or helper to show
    name: Option<String>,
}

impl Rules {
    pub fn report(&self, json: bool) -> Report {
        let output = match self.name.as_deref().map(Rule::named) {
            None if json => Rule::all().iter().map(as_json).collect(),
            None => list(&Rule::all(), &Rule::helpers()),
            Some(Ok(rule)) if json => as_json(&rule),
            Some(Ok(rule)) => page(&rule),
            Some(Err(error)) => {
                let output = if json { json::line(&json::failure(&error)) } else { String::new() };
                return Report { output, ..Report::of_error(&error) };
            }
        };
        Report { output, ..Report::default() }
    }
}

#[derive(Serialize)]
struct RuleJson<'a> {
    name: &'a str,
    topic: &'a str,
    signature: &'a str,
    wording: &'a str,
    definition: &'a str,
    example: Option<&'a str>,
}

fn as_json(rule: &Rule) -> String {
    let (name, topic, signature, wording) = (rule.name(), rule.topic(), rule.signature(), rule.wording());
    json::line(&RuleJson { name, topic, signature, wording, definition: rule.definition(), example: rule.example() })
}

fn list(rules: &[Rule], helpers: &[Rule]) -> String {
    let column = rules.iter().chain(helpers).map(|rule| rule.name().len()).max().unwrap_or(0);
    let topics = rules.chunk_by(|a, b| a.topic() == b.topic()).map(|topic| (topic[0].topic(), topic));
    let mut lines = Vec::new();
    for (heading, members) in topics.chain([("helpers, for rules of your own", helpers)]) {
        lines.push(CONSOLE.paint(heading, Style::Heading));
        lines.extend(members.iter().map(|rule| {
            format!("  {:column$}  {}", rule.name(), opening(rule.wording(), SCREEN.saturating_sub(column + 4)))
        }));
        lines.push(String::new());
    }
    lines.join("\n") + "\n`ninefold rules NAME` shows the definition of a rule or a helper, and a rule's example.\n"
}

/// As many whole words of the wording as fit in one line.
fn opening(wording: &str, room: usize) -> String {
    let mut line = String::new();
    for word in wording.split_whitespace() {
        if line.chars().count() + word.chars().count() + 2 > room {
            return line + "…";
        }
        line.extend([word, " "]);
    }
    line.trim_end().to_owned()
}

fn page(rule: &Rule) -> String {
    let section = |heading: &str, text: &str| {
        let indented: Vec<_> = text.lines().map(|line| format!("  {line}").trim_end().to_owned()).collect();
        format!("{}\n{}\n", CONSOLE.paint(heading, Style::Heading), indented.join("\n"))
    };
    let mut sections = vec![section(rule.signature(), rule.wording()), section("Definition", rule.definition())];
    sections.extend(rule.example().map(|example| section("Example", example)));
    sections.join("\n")
}
