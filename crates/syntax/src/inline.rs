//! A puzzle and its imports as one text, for a link to carry.

use crate::ast::{Definition, Kind};
use crate::check::{self, Use};
use crate::{Failure, Imports, Program, Source, Span};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

/// Gives the files that a program's imports found, in the order in which they were asked for.
struct Replay<'a>(&'a Program, Cell<usize>);

impl Imports for Replay<'_> {
    fn read(&self, _: &str, _: &str) -> Result<(String, String), String> {
        let found = self.0.imported.get(self.1.replace(self.1.get() + 1)).ok_or("it was not imported before")?;
        let Source { name, text, .. } = &self.0.sources[*found];
        Ok((name.clone(), text.to_string()))
    }
}

/// The puzzle's text without its `import`s, followed by the imported definitions that it needs. Where two files mean
/// different things by a name, a definition is renamed.
pub fn self_contained(program: &Program) -> Result<String, Failure> {
    let sources = &program.sources;
    if program.imported.is_empty() {
        return Ok(sources[0].text.to_string());
    }
    let (files, settings, file) = crate::read(&sources[0].name, &sources[0].text, &Replay(program, Cell::new(0)))?;
    let own = files.modules[0].definitions.clone();
    let uses = check::uses(files, settings.grid, &file.clues);
    let mut definitions: Vec<_> = uses.iter().filter_map(|found| found.meaning.clone()).chain(own).collect();
    definitions.sort_by_key(|definition| (definition.span.file.0, definition.span.start));
    definitions.dedup_by_key(|definition| definition.span);

    let mut edits = renamings(program, &definitions, &uses);
    for (_, path) in &file.imports {
        let start = sources[0].text[..path.start as usize].rfind("import").unwrap_or(path.start as usize);
        let end = path.end + u32::from(sources[0].text[path.end as usize..].starts_with('\n'));
        edits.push((Span { start: start as u32, end, ..*path }, String::new()));
    }
    edits.sort_by_key(|(span, _)| (span.file.0, span.start));
    edits.dedup();

    let mut text = edited(sources, 0, 0..sources[0].text.len(), &edits).trim().to_owned();
    for Span { file, start, end } in definitions.iter().map(|it| it.span).filter(|span| span.file.0 > 0) {
        let start = with_comments(&sources[file.0 as usize].text, start as usize);
        text += "\n\n";
        text += &edited(sources, file.0 as usize, start..end as usize, &edits);
    }
    Ok(text + "\n")
}

/// A name stays with the library or the extra cells if any file means those by it, or else with its first definition.
fn renamings(program: &Program, definitions: &[Rc<Definition>], uses: &[Use]) -> Vec<(Span, String)> {
    let outside =
        uses.iter().filter(|found| found.meaning.is_none()).map(|it| (it.name.text.to_string(), it.is_called));
    let extras = program.grid.extras.iter().map(|group| (group.name.clone(), false));
    let mut taken: rustc_hash::FxHashSet<_> = outside.chain(extras).collect();
    let mut new_names = FxHashMap::default();
    for definition in definitions {
        let (name, is_called) = (&definition.name, definition.kind() != Kind::Value);
        if taken.insert((name.text.to_string(), is_called)) {
            continue;
        }
        let is_unused = |name: &String| !program.sources.iter().any(|source| source.text.contains(name.as_str()));
        let mut candidates = (2..).map(|number| format!("{}_{number}", name.text)).filter(is_unused);
        new_names.extend(candidates.find(|new| taken.insert((new.clone(), is_called))).map(|new| (name.span, new)));
    }
    let mentions = uses.iter().filter_map(|found| Some((&found.name, found.meaning.as_ref()?)));
    let mentions = mentions.chain(definitions.iter().map(|definition| (&definition.name, definition)));
    let edits = mentions.filter_map(|(name, definition)| {
        let new = new_names.get(&definition.name.span)?;
        // The span may take in brackets around the name.
        let text = &program.sources[name.span.file.0 as usize].text[name.span.start as usize..];
        let start = name.span.start + text.find(&*name.text)? as u32;
        Some((Span { start, end: start + name.text.len() as u32, ..name.span }, new.clone()))
    });
    edits.collect()
}

/// Where the comments directly above a definition start. A rule's wording is among them.
fn with_comments(text: &str, start: usize) -> usize {
    let lines = text[..start].trim_end_matches([' ', '\t']).split_inclusive('\n').rev();
    let comments = lines.take_while(|line| line.trim_start().starts_with('#')).map(str::len).sum::<usize>();
    text[..start].trim_end_matches([' ', '\t']).len() - comments
}

fn edited(sources: &[Source], file: usize, part: Range<usize>, edits: &[(Span, String)]) -> String {
    let (text, mut result, mut from) = (&sources[file].text, String::new(), part.start);
    for (span, new) in
        edits.iter().filter(|(span, _)| span.file.0 as usize == file && part.contains(&(span.start as usize)))
    {
        result.extend([&text[from..span.start as usize], new]);
        from = span.end as usize;
    }
    result + &text[from..part.end]
}
