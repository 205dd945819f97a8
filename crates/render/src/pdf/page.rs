//! Painting on one page.

use crate::font;
use crate::geometry::{PathEl, Point, rounded};
use crate::scene::{Coat, Colour, Scene};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};
use std::collections::{BTreeMap, BTreeSet};

pub(super) const FONT: Name = Name(b"F");

/// A page's content, and what the file must provide for it. Its y runs downward, as a scene's does.
pub(super) struct Page {
    pub content: Content,
    /// The character that each glyph stands for.
    pub characters: BTreeMap<u16, char>,
    /// The opacities of fill and stroke that are used together.
    pub opacities: BTreeSet<[u8; 2]>,
}

pub(super) fn opacity_name([fill, stroke]: [u8; 2]) -> String {
    format!("O{fill}-{stroke}")
}

impl Page {
    pub fn new(height: f64) -> Self {
        let mut content = Content::new();
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, height as f32]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        Self { content, characters: BTreeMap::new(), opacities: BTreeSet::new() }
    }

    /// One line of selectable text, from the start of its baseline.
    pub fn text(&mut self, text: &str, start: Point, size: f64, colour: Colour) {
        let mut codes = Vec::new();
        for character in text.chars().map(font::plain) {
            let Some(glyph) = font::glyph(character) else { continue };
            self.characters.insert(glyph.0, if glyph.0 == 0 { char::REPLACEMENT_CHARACTER } else { character });
            codes.extend(glyph.0.to_be_bytes());
        }
        let ([red, green, blue], [x, y]) = (channels(colour), coordinates(start));
        self.content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, size as f32);
        self.content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&codes)).end_text();
    }

    /// A scene, with the top left corner of its bounds at `corner`.
    pub fn scene(&mut self, scene: &Scene, corner: Point, scale: f64) {
        let [x, y] = coordinates(corner - (scene.bounds[0] * scale, scene.bounds[1] * scale));
        let [left, top, width, height] = scene.bounds.map(|length| length as f32);
        self.content.save_state().transform([scale as f32, 0.0, 0.0, scale as f32, x, y]);
        self.content.rect(left, top, width, height).clip_nonzero().end_path();
        for coat in
            scene.items.iter().flat_map(|item| item.figure.coats()).filter(|coat| !coat.path.elements().is_empty())
        {
            self.coat(&coat);
        }
        self.content.restore_state();
    }

    fn coat(&mut self, coat: &Coat) {
        let content = self.content.save_state();
        let opacities = [coat.fill, coat.stroke].map(|colour| colour.map_or(u8::MAX, |colour| colour.0[3]));
        if opacities != [u8::MAX; 2] {
            self.opacities.insert(opacities);
            content.set_parameters(Name(opacity_name(opacities).as_bytes()));
        }
        if let Some([red, green, blue]) = coat.fill.map(channels) {
            content.set_fill_rgb(red, green, blue);
        }
        if let Some([red, green, blue]) = coat.stroke.map(channels) {
            content.set_stroke_rgb(red, green, blue).set_line_width(coat.width as f32);
            content.set_dash_pattern(coat.dash.iter().map(|&length| length as f32), 0.0);
        }
        for element in coat.path.elements() {
            match *element {
                PathEl::MoveTo(to) => content.move_to(to.x as f32, to.y as f32),
                PathEl::LineTo(to) => content.line_to(to.x as f32, to.y as f32),
                PathEl::CurveTo(a, b, to) => {
                    let [[x1, y1], [x2, y2], [x, y]] = [a, b, to].map(coordinates);
                    content.cubic_to(x1, y1, x2, y2, x, y)
                }
                _ => content.close_path(),
            };
        }
        match (coat.fill, coat.stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, Some(_)) => content.stroke(),
            (None, None) => content.end_path(),
        };
        content.restore_state();
    }
}

fn coordinates(point: Point) -> [f32; 2] {
    [point.x, point.y].map(|length| rounded(length) as f32)
}

fn channels(Colour([red, green, blue, _]): Colour) -> [f32; 3] {
    [red, green, blue].map(|part| f32::from(part) / 255.0)
}
