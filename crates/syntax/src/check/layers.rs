//! A name that nothing defines may be that of a layer which some rule finds. Only running the puzzle shows whether that
//! rule is called, so here it just lends the name its type.

use super::Checker;
use crate::ast::{Body, Definition, ExprKind, Kind, Stmt, StmtKind};
use crate::types::Type;
use crate::{Span, library};
use std::rc::Rc;

impl Checker {
    /// The type of the layer that answers call by this name: `path`, or `path2` for the second of that name.
    pub(super) fn layer_type(&mut self, name: &str, span: Span) -> Option<Type> {
        if let Some((ty, _)) = self.found_as(name, span) {
            return Some(ty);
        }
        let stem = Some(name.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|&stem| stem != name)?;
        let (ty, is_list) = self.found_as(stem, span)?;
        if is_list { ty.member() } else { Some(ty) }
    }

    /// The type of a `find` of that name, and whether it makes a list of layers. The user's rules come first.
    fn found_as(&mut self, name: &str, span: Span) -> Option<(Type, bool)> {
        let visible = self.files.modules.get(span.file.0 as usize).into_iter().flat_map(|module| &module.visible);
        let mut rules: Vec<Rc<Definition>> =
            visible.flat_map(|&(file, _)| self.files.modules[file].definitions.iter().cloned()).collect();
        let ways = [format!("find {name}:"), format!("find shared {name}:")];
        let mentions =
            |entry: &&library::Entry| entry.kind == Kind::Rule && ways.iter().any(|way| entry.text().contains(way));
        rules.extend(library::entries().iter().find(mentions).and_then(|entry| self.library_definition(entry)));
        rules.iter().find_map(|rule| {
            let Body::Rule(_, body) = &rule.body else { return None };
            let (place, is_list) = find_among(body, name)?;
            if self.active.iter().all(|active| active.span != rule.name.span) {
                let id = self.rule_id(rule);
                self.reach_rule(id, span);
            }
            Some((self.layers.get(&place)?.clone(), is_list))
        })
    }
}

/// The place of the name in the first `find` of a layer that has it, and whether that is a list.
fn find_among(body: &[Stmt], wanted: &str) -> Option<(Span, bool)> {
    body.iter().find_map(|stmt| match &stmt.kind {
        StmtKind::Define(definition, _) => match &definition.body {
            Body::Value(value) => match &value.kind {
                ExprKind::Find(name, sharing, layers) if *name.text == *wanted && !sharing.is_own() => {
                    Some((name.span, matches!(layers.kind, ExprKind::ListOf(..))))
                }
                _ => None,
            },
            _ => None,
        },
        StmtKind::For(_, body) => find_among(body, wanted),
        StmtKind::If { then, otherwise, .. } => find_among(then, wanted).or_else(|| find_among(otherwise, wanted)),
        _ => None,
    })
}
