//! Layers of which a player has drawn a part.

use super::layers::region_count;
use super::path::{OpenPath, Path};
use super::{Declared, Interpreter, Unknowns, Value};
use crate::sketch::Sketch;
use crate::term::{LEAF_VALUES, Leaf, Origin, Truth};
use crate::{Layer, LayerKind};
use ninefold_syntax::program::Cell;
use std::rc::Rc;

impl Interpreter<'_> {
    /// Adds a layer that is known as far as a settled sketch goes. Nothing ties its unknowns to each other, so this
    /// serves the evaluator alone.
    pub fn add_sketch(&mut self, layer: Layer, sketch: &Sketch) {
        let value = match layer.kind {
            LayerKind::Regions { size, count } => self.sketched_regions(sketch, region_count(self.grid, size, count)),
            _ => Value::Path(Rc::new(Path::open(Rc::new(self.sketched_path(sketch))))),
        };
        self.layers.list.push(Declared { layer, unknowns: Unknowns::None, value, squares: self.grid.area() });
    }

    fn tests(&mut self, known: impl IntoIterator<Item = Option<bool>>) -> Vec<Truth> {
        known.into_iter().map(|known| known.map_or_else(|| self.terms.new_flag(None), Truth::of)).collect()
    }

    fn sketched_path(&mut self, sketch: &Sketch) -> OpenPath {
        let (on, used) = (
            self.tests(sketch.stops.iter().map(|stop| sketch.on[stop.index()])),
            self.tests(sketch.linked.iter().copied()),
        );
        let possible = sketch.ends().map(|allowed| {
            let left: Vec<Cell> = allowed.iter().copied().filter(|&cell| sketch.may_end_in(cell)).collect();
            if left.is_empty() { allowed.to_vec() } else { left }
        });
        let ends = (!sketch.kind.is_loop()).then(|| {
            possible.each_ref().map(|cells| {
                let is_end =
                    |cell| if cells.contains(&cell) { (cells.len() == 1).then_some(true) } else { Some(false) };
                self.tests(sketch.stops.iter().copied().map(is_end))
            })
        });
        // Steps have a direction as far as they hang on a known end.
        let [head, tail] = possible.map(|cells| if let [only] = cells[..] { sketch.walk(only) } else { Vec::new() });
        let mut forwards: Vec<_> = sketch.linked.iter().map(|linked| linked.filter(|&linked| !linked)).collect();
        for (a, b) in
            head.windows(2).map(|step| (step[0], step[1])).chain(tail.windows(2).map(|step| (step[1], step[0])))
        {
            if let Ok(edge) = sketch.edges.binary_search(&(a.min(b), a.max(b))) {
                forwards[edge] = Some(a < b);
            }
        }
        let (stops, forwards) = (sketch.stops.clone(), self.tests(forwards).into());
        OpenPath { stops, on, edges: sketch.edges.clone(), used, ends, forwards, track: Default::default() }
    }

    fn sketched_regions(&mut self, sketch: &Sketch, count: Option<u32>) -> Value {
        let mut links = self.tests(sketch.linked.iter().copied()).into_iter();
        let mut space = self.grid_space(|_, _, _| links.next().unwrap_or(Truth::FALSE));
        let count = count.filter(|&count| count as usize <= LEAF_VALUES);
        space.labels = count.map_or_else(Vec::new, |count| self.sketched_labels(sketch, count.into()));
        Value::Regions(self.terms.add_space(space))
    }

    /// Joined cells share a label. It is at most the number of groups so far. A group that surely starts a region
    /// comes after all those before it that do.
    fn sketched_labels(&mut self, sketch: &Sketch, count: i64) -> Vec<Leaf> {
        let (joined, enclosed) = (sketch.surely_linked(), sketch.possibly_linked());
        let (mut labels, mut groups, mut sure_starts) = (Vec::new(), 0, 0);
        for cell in self.grid.cells() {
            if joined[cell.index()] != cell.0 {
                labels.push(labels[sketch.stops.partition_point(|stop| stop.0 < joined[cell.index()])]);
                continue;
            }
            let starts_region = enclosed[cell.index()] == cell.0;
            groups += 1;
            let least = if starts_region { sure_starts + 1 } else { 1 };
            sure_starts = sure_starts.max(least);
            let values = (least.min(count)..=count.min(groups)).collect();
            labels.push(self.terms.new_leaf(values, Origin::Chosen(Some(cell))));
        }
        labels
    }
}
