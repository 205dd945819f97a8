//! Items as the language's shapes.

use super::{Cage, CageStyle, Form, Head, Item, Label, Shape, Square, Stroke, centre};
use crate::colour::Colour;
use crate::drawing::{Caption, Depth, Figure, Outline, Point};
use crate::puzzle::Clue;

/// From one line of a label to the next, in font sizes.
const LINE_HEIGHT: f64 = 0.9;
/// How far a cage's outline lies inside its cells.
const INSET: f64 = 0.08;

impl Item {
    pub fn painted(&self) -> Vec<Clue> {
        let (figures, captions) = match &self.form {
            Form::Stroke(stroke) => (stroke.figures(), Vec::new()),
            Form::Shape(shape) => (vec![shape.figure()], Vec::new()),
            Form::Label(label) => (Vec::new(), label.captions()),
            Form::Cage(cage) => (Vec::from_iter(cage.figure()), Vec::from_iter(cage.caption())),
        };
        let shows = |figure: &Figure| !figure.outline.is_empty() && (figure.colour.is_some() || figure.fill.is_some());
        let figures = figures.into_iter().filter(shows).map(|figure| Figure { depth: self.depth, ..figure }.into());
        figures.chain(captions.into_iter().map(|caption| Caption { depth: self.depth, ..caption }.into())).collect()
    }
}

impl Stroke {
    fn figures(&self) -> Vec<Figure> {
        let (colour, fill) = (self.colour.map(Colour::css), self.fill.map(Colour::css));
        let figure = Figure { thickness: self.thickness, colour, fill, dash: self.dash, ..Figure::default() };
        let (Some(head), [before @ .., from, to]) = (self.head, &self.points[..]) else {
            let outline =
                if self.outline.is_empty() { Outline::default().through(&self.points) } else { self.outline.clone() };
            return vec![Figure { outline, ..figure }];
        };
        let heading = (to.y - from.y).atan2(to.x - from.x).to_degrees();
        // The stroke's own width would carry the tip past its point.
        let tip = if head.is_filled { *to } else { to.turned(-self.thickness * 0.8, 0.0, heading) };
        let barbs = head.barbs(tip, heading);
        let end = if head.is_filled { tip.turned(-head.length / 2.0, 0.0, heading) } else { tip };
        let shaft = Outline::default().through(&[before, &[*from, end]].concat());
        if !head.is_filled {
            return vec![Figure { outline: shaft.through(&barbs), ..figure }];
        }
        let outline = Outline::default().through(&barbs).closed();
        vec![Figure { outline, fill: figure.colour.clone(), ..Figure::default() }, Figure { outline: shaft, ..figure }]
    }
}

impl Head {
    fn barbs(self, tip: Point, heading: f64) -> [Point; 3] {
        let barb = |side: f64| tip.turned(-self.length, 0.0, heading + side * self.angle / 2.0);
        [barb(-1.0), tip, barb(1.0)]
    }
}

impl Shape {
    fn figure(&self) -> Figure {
        let size = (self.width - self.thickness, self.height - self.thickness);
        let has_area = size.0 > 0.0 && size.1 > 0.0;
        Figure {
            outline: if has_area {
                Outline::rectangle(self.centre, size, self.radius, self.angle)
            } else {
                Outline::default()
            },
            thickness: self.thickness,
            colour: self.border.map(Colour::css),
            fill: self.fill.map(Colour::css),
            ..Figure::default()
        }
    }
}

impl Label {
    fn captions(&self) -> Vec<Caption> {
        let Caption { at, size, .. } = self.caption;
        let lines = (0..).zip(self.caption.text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let caption = |(number, line): (u32, &str)| Caption {
            at: at.plus(0.0, f64::from(number) * LINE_HEIGHT * size),
            text: line.to_owned(),
            colour: self.caption.colour.clone(),
            halo: self.caption.halo.clone(),
            ..self.caption
        };
        lines.map(caption).collect()
    }
}

impl Cage {
    fn figure(&self) -> Option<Figure> {
        let colour = Some(self.colour.unwrap_or(Colour::BLACK).css());
        let inset = if self.style == CageStyle::Heavy { 0.0 } else { INSET };
        let figure = Figure { outline: around(&self.squares, inset), ..Figure::default() };
        match self.style {
            CageStyle::Dashed => Some(Figure { thickness: 0.02, colour, dash: 0.07, ..figure }),
            CageStyle::Heavy => Some(Figure { thickness: 0.05, colour, ..figure }),
            CageStyle::Shaded(fill) => Some(Figure { fill: Some(fill.css()), ..figure }),
            CageStyle::Hidden => None,
        }
    }

    fn caption(&self) -> Option<Caption> {
        (!self.value.is_empty() && self.style != CageStyle::Hidden).then(|| Caption {
            at: centre(self.squares[0]).plus(-0.46, -0.36),
            text: self.value.replace('\n', " "),
            size: 0.22,
            colour: self.text_colour.map(Colour::css),
            halo: Some(Colour::WHITE.css()),
            angle: 0.0,
            anchor: Some("start"),
            depth: Depth::Over,
        })
    }
}

/// The boundary of some sorted squares, drawn so far inside them.
fn around(squares: &[Square], inset: f64) -> Outline {
    let has = |square: Square| squares.binary_search(&square).is_ok();
    let step = |(row, column): Square, (down, right): Square| (row + down, column + right);
    let turned_right = |(down, right): Square| (right, -down);
    // A side is a square and the way out of it. Going clockwise, the boundary runs to the right of that way.
    let sides = squares.iter().flat_map(|&square| [(-1, 0), (0, 1), (1, 0), (0, -1)].map(|out| (square, out)));
    let mut sides: std::collections::BTreeSet<_> = sides.filter(|&(square, out)| !has(step(square, out))).collect();
    let mut outline = Outline::default();
    while let Some(mut side) = sides.first().copied() {
        let mut corners = Vec::new();
        while sides.remove(&side) {
            let (square, out) = side;
            let along = turned_right(out);
            let ahead = step(square, along);
            let corner = |reach: f64| {
                let offset = |out: i32, along: i32| f64::from(out) * (0.5 - inset) + f64::from(along) * reach;
                centre(square).plus(offset(out.1, along.1), offset(out.0, along.0))
            };
            side = if !has(ahead) {
                corners.push(corner(0.5 - inset));
                (square, along)
            } else if has(step(ahead, out)) {
                corners.push(corner(0.5 + inset));
                (step(ahead, out), (-along.0, -along.1))
            } else {
                (ahead, out)
            };
        }
        outline = outline.through(&corners).closed();
    }
    outline
}
