//! Cutting the covered parts out of figures, so that nothing is left of them.

use crate::font;
use crate::geometry::{Point, Rect, corners, grown, meets, union};
use crate::path::Path;
use crate::scene::{Coat, Colour, Figure};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{BezPath, PathEl, Shape, Stroke};

/// How far a straight line may stray from the curve that it stands for.
const TOLERANCE: f64 = 0.05;
/// A stroke with more dashes than this is cut as a solid one.
const MOST_DASHES: f64 = 5000.0;

type Polygons = Vec<Vec<[f64; 2]>>;

/// The figure itself if none of it lies in the rectangles that `cover` it, and otherwise plain areas in its colours.
pub fn clear_parts(figure: &Figure, cover: &[Rect]) -> Vec<Figure> {
    let coats = figure.coats();
    let ink = match figure {
        // The viewer's font draws such a text, within its frame and well clear of the corners.
        Figure::Text { text, size, .. } if !font::missing(text).is_empty() => {
            figure.bounds().map(|frame| grown(frame, -0.15 * size))
        }
        _ => union(coats.iter().filter_map(Coat::bounds)),
    };
    let over = cover.iter().filter(|&&rectangle| ink.is_some_and(|ink| meets(rectangle, ink)));
    let over: Polygons = over.map(|&rectangle| corners(rectangle).map(|at| [at.x, at.y]).into()).collect();
    if over.is_empty() {
        return vec![figure.clone()];
    }
    let polygon = |ring: Vec<[f64; 2]>| Path::polygon(&Vec::from_iter(ring.iter().map(|&[x, y]| Point { x, y })));
    let cut = |(colour, area): (Colour, Polygons)| {
        let rings = area.overlay(&over, OverlayRule::Difference, FillRule::NonZero).into_iter().flatten();
        let data = Some(Path::from_iter(rings.map(polygon)).to_string()).filter(|data| !data.is_empty())?;
        Some(Figure::Path { data, fill: Some(colour), stroke: None, width: 0.0, dash: Vec::new() })
    };
    coats.iter().flat_map(areas).filter_map(cut).collect()
}

/// What a coat paints in each of its colours, from the bottom.
fn areas(coat: &Coat) -> impl Iterator<Item = (Colour, Polygons)> {
    let path = &coat.path.0;
    let stroked = || {
        let is_dashed = path.perimeter(1.0) < MOST_DASHES * coat.dash.iter().sum::<f64>();
        let style = Stroke::new(coat.width).with_dashes(0.0, coat.dash.iter().copied().filter(|_| is_dashed));
        kurbo::stroke(path, &style, &Default::default(), TOLERANCE)
    };
    let (fill, stroke) = (coat.fill.map(|it| (it, polygons(path))), coat.stroke.map(|it| (it, polygons(&stroked()))));
    fill.into_iter().chain(stroke)
}

fn polygons(path: &BezPath) -> Polygons {
    let mut rings = Polygons::new();
    kurbo::flatten(path, TOLERANCE, |element| match (element, rings.last_mut()) {
        (PathEl::MoveTo(to), _) => rings.push(vec![[to.x, to.y]]),
        (PathEl::LineTo(to), Some(ring)) if to.is_finite() => ring.push([to.x, to.y]),
        _ => {}
    });
    rings
}
