//! Puzzles as printable pages: one for each puzzle, with its heading and rules, and the solutions at the back.

mod file;
mod page;

use crate::font;
use crate::geometry::{Point, Rect, Size};
use crate::scene::{Anchor, Colour, Scene};
use page::Page;

/// One picture and the words that go with it.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Entry<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub rules: &'a str,
    pub scene: &'a Scene,
}

// Lengths are in points, from the page's top left corner.
const MARGIN: f64 = 54.0;
const GAP: f64 = 18.0;
const LEADING: f64 = 1.4;
const TITLE: f64 = 22.0;
const BODY: f64 = 10.5;
/// A cell is never wider than 25 mm.
const LARGEST_SCALE: f64 = 0.71;
/// Long rules flow on to further pages, rather than leave the picture less than this share of the page.
const SMALLEST_SHARE: f64 = 0.55;
const FAINT: Colour = Colour::rgb(0x555555);

/// A whole PDF file, on paper of this width and height in points.
pub fn paint(puzzles: &[Entry], solutions: &[Entry], paper: (f64, f64)) -> Vec<u8> {
    let mut book = Book { pages: Vec::new(), paper: paper.into(), y: 0.0 };
    let heading = |i: usize, entry: &Entry, count: usize| match (entry.title, count) {
        (Some(title), 1) => title.to_owned(),
        (Some(title), _) => format!("{}. {title}", i + 1),
        (None, 1) => String::new(),
        (None, _) => format!("Puzzle {}", i + 1),
    };
    for (i, entry) in puzzles.iter().enumerate() {
        book.puzzle(&heading(i, entry, puzzles.len()), entry);
    }
    let headed = solutions.iter().enumerate().map(|(i, entry)| (heading(i, entry, solutions.len()), entry.scene));
    book.solutions(&headed.collect::<Vec<_>>());
    if book.pages.is_empty() {
        book.turn();
    }
    book.number_pages();
    let only = if let [only] = puzzles { Some(only) } else { None };
    file::write(book.pages, book.paper, only.and_then(|only| only.title), only.and_then(|only| only.author))
}

struct Book {
    pages: Vec<Page>,
    paper: Size,
    /// How far the last page is filled.
    y: f64,
}

impl Book {
    fn turn(&mut self) {
        self.pages.push(Page::new(self.paper.height));
        self.y = MARGIN;
    }

    fn page(&mut self) -> &mut Page {
        self.pages.last_mut().expect("a page is begun before anything is written")
    }

    /// The size of a page within its margins.
    fn room(&self) -> Size {
        self.paper - Size::new(MARGIN, MARGIN) * 2.0
    }

    fn height_left(&self) -> f64 {
        self.paper.height - MARGIN - self.y
    }

    /// Wraps a text, and turns the page as needed. An empty line takes half the height of another.
    fn write(&mut self, text: &str, size: f64, colour: Colour, anchor: Anchor) {
        for line in font::wrapped(text, size, self.room().width) {
            let height = line_height(&line, size);
            if height > self.height_left() + 0.01 {
                self.turn();
            }
            let x = MARGIN - anchor.offset(self.room().width) + anchor.offset(font::width(&line, size));
            let start = Point::new(x, self.y + size);
            self.page().text(&line, start, size, colour);
            self.y += height;
        }
    }

    fn puzzle(&mut self, heading: &str, entry: &Entry) {
        self.turn();
        self.write(heading, TITLE, Colour::BLACK, Anchor::Middle);
        if let Some(author) = entry.author {
            self.write(&format!("by {author}"), 12.0, FAINT, Anchor::Middle);
        }
        let smallest = self.room().height * SMALLEST_SHARE;
        if self.height_left() < smallest + GAP {
            self.turn();
        }
        let rules: f64 =
            font::wrapped(entry.rules, BODY, self.room().width).iter().map(|line| line_height(line, BODY)).sum();
        let height = (self.height_left() - rules - 2.0 * GAP).max(smallest);
        let frame = Rect::from_origin_size((MARGIN, self.y + GAP / 2.0), (self.room().width, height));
        self.y = self.picture(entry.scene, frame) + GAP;
        self.write(entry.rules, BODY, Colour::BLACK, Anchor::Start);
    }

    /// One solution has a page to itself. More are set two abreast, in up to three rows.
    fn solutions(&mut self, solutions: &[(String, &Scene)]) {
        let is_large = |(_, scene): &(String, &Scene)| scene.bounds[2].max(scene.bounds[3]) > 1500.0;
        let (columns, rows) = match solutions.len() {
            count if count == 1 || solutions.iter().any(is_large) => (1, 1),
            ..=4 => (2, 2),
            _ => (2, 3),
        };
        for batch in solutions.chunks(columns * rows) {
            self.turn();
            let title = if solutions.len() == 1 { "Solution" } else { "Solutions" };
            self.write(title, TITLE, Colour::BLACK, Anchor::Middle);
            let step = ((self.room().width + GAP) / columns as f64, self.height_left() / rows as f64);
            for (i, (heading, scene)) in batch.iter().enumerate() {
                let corner = Point::new(MARGIN + step.0 * (i % columns) as f64, self.y + step.1 * (i / columns) as f64);
                let frame = Rect::from_points(corner + (0.0, GAP * 1.5), corner + step - (GAP, 0.0));
                let label = match &font::wrapped(heading, BODY, frame.width() - BODY)[..] {
                    [first, _, ..] => format!("{first}…"),
                    whole => whole.concat(),
                };
                let start = Point::new(frame.center().x - font::width(&label, BODY) / 2.0, corner.y + GAP * 1.2);
                self.page().text(&label, start, BODY, Colour::BLACK);
                self.picture(scene, frame);
            }
        }
    }

    /// Puts a scene at the top of a frame, and gives the height at which it ends.
    fn picture(&mut self, scene: &Scene, frame: Rect) -> f64 {
        let [_, _, width, height] = scene.bounds;
        let scale = (frame.width() / width).min(frame.height() / height).min(LARGEST_SCALE);
        self.page().scene(scene, Point::new(frame.center().x - width * scale / 2.0, frame.y0), scale);
        frame.y0 + height * scale
    }

    fn number_pages(&mut self) {
        if let pages @ [_, _, ..] = &mut self.pages[..] {
            for (number, page) in (1..).map(|number: u32| number.to_string()).zip(pages) {
                let start =
                    Point::new((self.paper.width - font::width(&number, 9.0)) / 2.0, self.paper.height - MARGIN / 2.0);
                page.text(&number, start, 9.0, FAINT);
            }
        }
    }
}

fn line_height(line: &str, size: f64) -> f64 {
    size * LEADING * if line.is_empty() { 0.5 } else { 1.0 }
}
