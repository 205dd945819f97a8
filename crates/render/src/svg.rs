//! A scene as SVG. Texts become outlines, so the file needs no font, unless ours lacks one of their characters.

use crate::font;
use crate::geometry::rounded;
use crate::scene::{Aside, Coat, Colour, Figure, HALO, Item, Scene};

/// The size at which a viewer first shows it, in pixels for each hundredth of a cell.
const SCALE: f64 = 0.64;

/// A whole SVG file, on white.
pub fn paint(scene: &Scene, title: Option<&str>) -> String {
    let [x, y, width, height] = scene.bounds;
    let mut lines = vec![format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" width="{}" height="{}" role="img" stroke-linecap="round" stroke-linejoin="round">"#,
        (width * SCALE).round(),
        (height * SCALE).round(),
    )];
    lines.extend(title.map(|title| format!("<title>{}</title>", escaped(title))));
    lines.push(format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#, Colour::WHITE));
    lines.push(elements(scene, false));
    lines.join("\n") + "\n</svg>\n"
}

/// A line of SVG for each item. If they `make_room`, those that fill a cell step aside as they would for a digit.
pub fn elements(scene: &Scene, make_room: bool) -> String {
    let line = |item: &Item| {
        let paths = || item.figure.coats().iter().map(element).collect::<String>();
        let drawn = match &item.figure {
            Figure::Text { text, .. } => in_viewers_font(&item.figure)
                .unwrap_or_else(|| format!(r#"<g aria-label="{}">{}</g>"#, escaped(text), paths())),
            Figure::Path { .. } => paths(),
        };
        match item.aside.as_ref().filter(|_| make_room) {
            Some(Aside { scale, x, y, .. }) => {
                format!(r#"<g transform="translate({x} {y}) scale({scale})">{drawn}</g>"#)
            }
            None => drawn,
        }
    };
    Vec::from_iter(scene.items.iter().map(line)).join("\n")
}

/// A text that our font would show with boxes, such as an emoji.
fn in_viewers_font(figure: &Figure) -> Option<String> {
    let &Figure::Text { ref text, x, y, size, anchor, angle, fill, halo } = figure else { return None };
    font::missing(text).first()?;
    let anchor = anchor.name();
    let rim = halo.map(|halo| {
        format!(r#"{} stroke-width="{}" paint-order="stroke""#, paint_attributes("stroke", halo), rounded(size * HALO))
    });
    let [x, y, angle, drop, size] = [x, y, angle, size * font::CAPITAL / 2.0, size].map(rounded);
    Some(format!(
        r#"<text transform="translate({x} {y}) rotate({angle})" y="{drop}" font-family="sans-serif" font-size="{size}" text-anchor="{anchor}"{}{}>{}</text>"#,
        paint_attributes("fill", fill),
        rim.unwrap_or_default(),
        escaped(text),
    ))
}

fn element(coat: &Coat) -> String {
    let mut attributes = coat.fill.map_or(r#" fill="none""#.into(), |fill| paint_attributes("fill", fill));
    if let Some(stroke) = coat.stroke {
        attributes += &format!(r#"{} stroke-width="{}""#, paint_attributes("stroke", stroke), rounded(coat.width));
        if !coat.dash.is_empty() {
            let lengths: Vec<_> = coat.dash.iter().map(f64::to_string).collect();
            attributes += &format!(r#" stroke-dasharray="{}""#, lengths.join(" "));
        }
    }
    format!(r#"<path d="{}"{attributes}/>"#, coat.path)
}

/// Opacity has an attribute of its own, since not every editor reads eight-figure colours.
fn paint_attributes(name: &str, colour: Colour) -> String {
    let opacity = (colour != colour.opaque()).then(|| format!(r#" {name}-opacity="{}""#, rounded(colour.opacity())));
    format!(r#" {name}="{}"{}"#, colour.opaque(), opacity.unwrap_or_default())
}

/// Text that stays text in an element or an attribute, without the characters that XML forbids.
pub fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '<' | '>' | '&' | '"' | '\'' => format!("&#{};", u32::from(character)),
        _ if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') => " ".into(),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}
