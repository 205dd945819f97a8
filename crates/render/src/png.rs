//! A scene as PNG.

use crate::geometry::PathEl;
use crate::path::Path;
use crate::scene::{Coat, Colour, Scene};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

/// The most pixels along either side.
pub const LONGEST_SIDE: u32 = 8000;
/// Unless a width is asked for, the longer side has this many pixels, or more if a cell would have too few.
const USUAL_SIDE: f64 = 1200.0;
const SMALLEST_SCALE: f64 = 0.8;
/// The pixels under all fills and strokes together, which is what painting costs. The largest PNG has 64 million.
const MOST_PAINTED: f64 = 1e9;

/// A whole PNG file, on white, unless its shapes cover it too many times over. It is narrower than `width` if a side
/// would be longer than [`LONGEST_SIDE`].
pub fn paint(scene: &Scene, width: Option<u32>) -> Option<Vec<u8>> {
    let [x, y, across, down] = scene.bounds;
    let longer = across.max(down);
    let wanted = width.map_or((USUAL_SIDE / longer).max(SMALLEST_SCALE), |width| f64::from(width) / across);
    let scale = wanted.min(f64::from(LONGEST_SIDE) / longer);
    let coats = || scene.items.iter().flat_map(|item| item.figure.coats());
    let traces = || coats().filter_map(|coat| Some((traced(&coat.path)?, coat)));
    let covered = |(path, coat): (tiny_skia::Path, Coat)| {
        let (wide, high) = (f64::from(path.bounds().width()), f64::from(path.bounds().height()));
        let (filled, stroked) =
            (coat.fill.map(|_| wide * high), coat.stroke.map(|_| 2.0 * (wide + high + coat.width) * coat.width));
        [filled, stroked].into_iter().flatten().map(|area| area.min(across * down)).sum::<f64>()
    };
    if traces().map(covered).sum::<f64>() * scale * scale > MOST_PAINTED {
        return None;
    }
    let pixels = |length: f64| ((length * scale).round() as u32).max(1);
    let mut pixmap = Pixmap::new(pixels(across), pixels(down)).expect("each side is within the limits");
    pixmap.data_mut().fill(u8::MAX);
    let view = Transform::from_scale(scale as f32, scale as f32).pre_translate(-x as f32, -y as f32);
    for (path, coat) in traces() {
        if let Some(fill) = coat.fill {
            pixmap.fill_path(&path, &brush(fill), FillRule::Winding, view, None);
        }
        if let Some(colour) = coat.stroke {
            let dash = StrokeDash::new(coat.dash.iter().map(|&length| length as f32).collect(), 0.0);
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: coat.width as f32, line_cap, line_join, dash, ..Stroke::default() };
            pixmap.stroke_path(&path, &brush(colour), &stroke, view, None);
        }
    }
    Some(pixmap.encode_png().expect("writing to memory cannot fail"))
}

fn brush(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn traced(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path.elements() {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32);
            }
            _ => builder.close(),
        }
    }
    builder.finish()
}
