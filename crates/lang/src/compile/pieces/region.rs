//! Some pieces as a model of one region.

use super::{Attempt, Lowered, Pieces, sorted};
use crate::compile::anchors::find_anchors;
use crate::compile::lowering::Lowering;
use crate::run::Unknowns;
use crate::{Halt, LayerKind};
use ninefold_engine::Lit;
use ninefold_syntax::program::Cell;

/// What some pieces ask of any one region of a layer. It may allow more than they do, but never less.
pub struct OneRegion {
    /// The model.
    pub lowered: Lowered,
    /// Each cell, with the literal that it is in the region.
    pub members: Vec<(Cell, Lit)>,
    /// If the pieces that always bind give each region just one of some cells, those.
    pub anchors: Vec<Cell>,
}

impl Pieces<'_> {
    /// Like [`lower`](Self::lower), for a layer that is a division into regions.
    pub fn lower_one_region(&self, layer: usize, always: &[usize], switched: &[&[usize]]) -> Result<OneRegion, Halt> {
        let declared = &self.declared[layer];
        let (&Unknowns::Regions(id), &LayerKind::Regions { size, .. }) = (&declared.unknowns, &declared.layer.kind)
        else {
            unreachable!("the layer is a division")
        };
        let all = always.iter().chain(switched.iter().copied().flatten());
        let scope = sorted(all.flat_map(|&piece| &self.list[piece].scope));
        let requirements = self.requirements(always);
        let focus = |lowering: &mut Lowering| {
            let (space, found) =
                (lowering.terms.space(id), find_anchors(&lowering.terms, [declared].into_iter(), &requirements));
            let mut anchors = found.into_values().next().map_or(Vec::new(), |found| found.anchors);
            let is_in_each = space.labels.first().is_some_and(|&it| lowering.terms.values(it).len() == anchors.len());
            lowering.focus_on(id, size, (&anchors, i64::from(is_in_each)..=1));
            anchors.retain(|_| is_in_each);
            let members = lowering.focus.iter().flat_map(|focus| &focus.members).copied();
            let anchors = anchors.iter().map(|&node| space.cells[node as usize]).collect();
            (space.cells.iter().copied().zip(members).collect(), anchors)
        };
        let Attempt { lowered, forms: (members, anchors), .. } =
            self.lower_with(&scope, &[], (always, switched), focus)?;
        Ok(OneRegion { lowered, members, anchors })
    }
}
