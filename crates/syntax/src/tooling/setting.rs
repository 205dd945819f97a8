//! Sets and removes settings. A new one goes where the language reference lists it.

use super::edit::{Outcome, refusal};
use super::layout::{self, line_end, line_start};
use super::value::quoted;
use super::{Change, range};
use crate::ast::{File, Setting, SettingValue};
use crate::parse::SETTINGS;

pub fn set(text: &str, file: &File, name: &str, value: Option<&str>) -> Outcome<Option<Change>> {
    let rank = |name: &str| SETTINGS.iter().position(|setting| *setting == name);
    let own_rank = rank(name).ok_or_else(|| refusal(0, format!("there is no setting `{name}`")))?;
    let written = match value {
        Some(content) if matches!(name, "title" | "author" | "rules") => Some(quoted(content, false)),
        Some(content) if content.trim().is_empty() || content.contains(['\n', '\r', '#']) => {
            return Err(refusal(0, format!("\"{content}\" is no value for `{name}`")));
        }
        other => other.map(|content| content.trim().to_owned()),
    };
    let settings = file.settings.iter().filter(|setting| !matches!(setting.value, SettingValue::Extra(..)));
    let whole = |setting: &Setting| setting.name.span.start as usize..setting.span.end as usize;
    let change = match (settings.clone().find(|setting| &*setting.name.text == name), written) {
        (None, None) => return Ok(None),
        (Some(old), None) => layout::removal(text, whole(old)),
        // Rules that were written over several lines stay so.
        (Some(old), Some(_)) if name == "rules" && text[range(old.span)].contains('\n') => {
            let lines = value.unwrap_or_default().split('\n').map(|line| quoted(line, false));
            let lines: Vec<_> = lines.map(|line| line[1..line.len() - 1].to_owned()).collect();
            Change::new(range(old.span), format!("\"{}\"", lines.join("\n")))
        }
        (Some(old), Some(written)) => Change::new(range(old.span), written),
        (None, Some(written)) => match settings.clone().rfind(|setting| rank(&setting.name.text) < Some(own_rank)) {
            Some(earlier) => {
                let at = line_end(text, whole(earlier).end);
                Change::new(at..at, format!("\n{name}: {written}"))
            }
            None => {
                let first = settings.map(|setting| whole(setting).start).next();
                let at = first.map_or(0, |first| line_start(text, first));
                Change::new(at..at, format!("{name}: {written}\n"))
            }
        },
    };
    Ok(Some(change))
}
