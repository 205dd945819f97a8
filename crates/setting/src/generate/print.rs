//! The template's text, with a draft's clues in place of the open ones.

use super::draft::Draft;
use super::literal::Literal;
use super::plan::{ArgumentPattern, Plan};
use ninefold_syntax::Span;
use ninefold_syntax::program::Direction;
use ninefold_syntax::template::{OpenClue, Template};

const LINE_WIDTH: usize = 120;

pub struct Printer<'a> {
    pub template: &'a Template,
    pub plan: &'a Plan,
    pub draft: &'a Draft,
    /// Whether to leave out a call whose arguments are all empty.
    pub omits_empty: bool,
}

impl Printer<'_> {
    /// The comments on and just above a line that is replaced speak of the template, so they go too.
    pub fn text(&self) -> String {
        let Template { open, wishes, scaffolding, .. } = self.template;
        let clues = open.iter().zip(&self.plan.clues).map(|(clue, (group, forms))| {
            (clue.span, self.draft.copies(*group).filter_map(|values| self.call(clue, forms, values)).collect())
        });
        let dropped = wishes.iter().map(|wish| wish.span).chain(scaffolding.iter().copied());
        let mut edits: Vec<(Span, String)> = clues.chain(dropped.map(|span| (span, String::new()))).collect();
        edits.sort_by_key(|edit| edit.0.start);

        let (source, mut text, mut done) = (self.source(), String::new(), 0);
        for (span, replacement) in edits {
            let before: Vec<&str> = source[done..span.start as usize].split_inclusive('\n').collect();
            let is_attached = |line: &str| !line.ends_with('\n') || line.trim_start().starts_with('#');
            let attached = before.iter().rev().take_while(|line| is_attached(line)).count();
            text += &before[..before.len() - attached].concat();
            text += &replacement;
            done = source[span.end as usize..].find('\n').map_or(source.len(), |end| span.end as usize + end + 1);
            if text.trim_end_matches([' ', '\r']).ends_with("\n\n") || text.ends_with("\n\r\n") {
                done = source.len() - source[done..].trim_start_matches(['\r', '\n']).len();
            }
        }
        format!("{}\n", (text + &source[done..]).trim_end())
    }

    fn source(&self) -> &str {
        &self.template.program.sources[0].text
    }

    fn quote(&self, span: Span) -> &str {
        &self.source()[span.start as usize..span.end as usize]
    }

    fn call(&self, clue: &OpenClue, forms: &[ArgumentPattern], values: &[Literal]) -> Option<String> {
        let is_given = self.plan.groups.iter().any(|group| group.rule == clue.rule && group.is_last_resort);
        let written = clue.written.iter().map(|(name, index)| {
            (
                name.as_ref().map_or(String::new(), |name| format!("{name}: ")),
                self.argument(&forms[*index], values, is_given),
            )
        });
        let arguments: Vec<(String, Printed)> = written.collect();
        if self.omits_empty
            && arguments.iter().all(|(_, value)| matches!(value, Printed::Several(_, items) if items.is_empty()))
        {
            return None;
        }
        let rule = &self.template.program.rules[clue.rule.0 as usize].name;
        let flat: Vec<String> = arguments.iter().map(|(name, value)| format!("{name}{}", value.flat())).collect();
        let line = format!("{rule}({})\n", flat.join(", "));
        if line.len() <= LINE_WIDTH && (clue.count.is_some() || !self.quote(clue.span).contains('\n')) {
            return Some(line);
        }
        if let [(name, value)] = &arguments[..] {
            return Some(format!("{rule}({name}{})\n", value.folded("")));
        }
        let argument = |((name, value), flat): (&(String, Printed), String)| match flat.len() + 3 <= LINE_WIDTH {
            true => format!("  {flat},\n"),
            false => format!("  {name}{},\n", value.folded("  ")),
        };
        Some(format!("{rule}(\n{})\n", arguments.iter().zip(flat).map(argument).collect::<String>()))
    }

    /// If its numbers `are_digits`, they are written as the puzzle's letters.
    fn argument(&self, form: &ArgumentPattern, values: &[Literal], are_digits: bool) -> Printed {
        match form {
            ArgumentPattern::Fixed(expr) => Printed::One(self.quote(expr.span).to_string()),
            ArgumentPattern::Hole(index)
                if let (Literal::Int(digit), true) = (&values[*index], are_digits)
                    && let symbol = self.template.program.grid.symbol(*digit)
                    && symbol.chars().all(|letter| letter.is_ascii_uppercase()) =>
            {
                Printed::One(symbol)
            }
            ArgumentPattern::Hole(index) => self.literal(&values[*index]),
            ArgumentPattern::Collection { is_map, entries } => {
                let entries = self.draft.spread(entries, values);
                let parts =
                    entries.flat_map(|(forms, own)| forms.iter().map(|form| self.argument(form, own, are_digits)));
                Printed::several(*is_map, parts)
            }
        }
    }

    fn literal(&self, value: &Literal) -> Printed {
        Printed::One(match value {
            Literal::Int(number) => number.to_string(),
            Literal::OneOf(_) | Literal::Choice(..) => unreachable!("a draft that is kept has nothing open"),
            Literal::Bool(holds) => holds.to_string(),
            Literal::Cell(cell) => self.template.program.grid.name(*cell),
            Literal::Direction(way) => Direction::NAMED.iter().filter(|it| it.1 == *way).map(|it| it.0).collect(),
            Literal::List(parts) | Literal::Map(parts) => {
                return Printed::several(matches!(value, Literal::Map(_)), parts.iter().map(|part| self.literal(part)));
            }
        })
    }
}

enum Printed {
    One(String),
    /// Its brackets, and its items or entries.
    Several([char; 2], Vec<String>),
}

impl Printed {
    fn several(is_map: bool, parts: impl Iterator<Item = Printed>) -> Printed {
        let parts: Vec<String> = parts.map(|part| part.flat()).collect();
        match is_map {
            true => Printed::Several(['{', '}'], parts.chunks(2).map(|entry| entry.join(": ")).collect()),
            false => Printed::Several(['[', ']'], parts),
        }
    }

    fn flat(&self) -> String {
        match self {
            Printed::One(text) => text.clone(),
            Printed::Several([open, close], items) => format!("{open}{}{close}", items.join(", ")),
        }
    }

    /// With the items on lines of their own, as many to a line as fit.
    fn folded(&self, indent: &str) -> String {
        let Printed::Several([open, close], items) = self else { return self.flat() };
        let mut lines: Vec<String> = Vec::new();
        for item in items {
            match lines.last_mut().filter(|line| line.len() + item.len() + 2 <= LINE_WIDTH) {
                Some(line) => *line += &format!(" {item},"),
                None => lines.push(format!("{indent}  {item},")),
            }
        }
        format!("{open}\n{}\n{indent}{close}", lines.join("\n"))
    }
}
