//! What is left when the clues are read: the rest of the drawing, and the list of what is unread.

use super::{Inquiry, Role, label, shape};
use crate::canvas::{CageStyle, Form, Item, Square, Stroke, name, square_at};
use crate::colour::Colour;
use crate::excerpt;
use crate::puzzle::Value;

/// How many kinds of unread drawing are named. The others are counted.
const MOST_NAMED: usize = 8;

impl Inquiry<'_> {
    pub fn report(mut self) {
        self.drop_backings();
        let sentences = self.prose.unexplained(|claim, _| self.met[claim]);
        let has_text = self.puzzle.rules.contains(char::is_alphanumeric);
        if !has_text {
            self.puzzle.unread.push("the rules, since there is no rules text".to_owned());
        }
        self.puzzle.unread.extend_from_slice(&sentences);

        for (guess, items) in std::mem::take(&mut self.refuted) {
            let is_open = items.is_empty() || items.iter().any(|&item| self.roles[item] == Role::Unread);
            if is_open && !self.puzzle.unread.contains(&guess) {
                self.puzzle.unread.push(guess);
            }
        }
        // Colours that a wholly understood text never mentions are decoration.
        self.list_drawings(has_text && sentences.is_empty());

        let items = self.evidence.items.iter().zip(&self.roles);
        let mut kept: Vec<&Item> = items.filter(|(_, role)| **role != Role::Replaced).map(|(item, _)| item).collect();
        kept.sort_by_key(|item| item.layer);
        self.puzzle.drawing.extend(kept.into_iter().flat_map(Item::painted));
    }

    /// The blank shape behind a label goes with it.
    fn drop_backings(&mut self) {
        let gone: Vec<_> = self.all(label).into_iter().filter(|(id, _)| self.roles[*id] == Role::Replaced).collect();
        for (item, role) in self.evidence.items.iter().zip(&mut self.roles) {
            if let Form::Shape(shape) = &item.form
                && shape.is_blank()
                && gone.iter().any(|(_, label)| label.at.distance(shape.centre) < 0.25)
            {
                *role = Role::Replaced;
            }
        }
    }

    fn list_drawings(&mut self, allows_colours: bool) {
        let unread = self.evidence.items.iter().zip(&self.roles).filter(|(_, role)| **role == Role::Unread);
        let mut kinds: Vec<(String, Vec<&Item>)> = Vec::new();
        for (item, kind) in unread.filter_map(|(item, _)| Some((item, self.kind_of(item, allows_colours)?))) {
            match kinds.iter_mut().find(|(known, ..)| *known == kind) {
                Some((_, items)) => items.push(item),
                None => kinds.push((kind, vec![item])),
            }
        }
        let others: usize = kinds.iter().skip(MOST_NAMED).map(|(_, items)| items.len()).sum();
        for (kind, items) in kinds.into_iter().take(MOST_NAMED) {
            let places = self.places(&items).map(|places| (format!("{}s", kind.replace(' ', "_")), places));
            self.puzzle.unread_places.extend(places);
            let (count, first) = (items.len(), items[0]);
            let place = match place(first) {
                Some(square) if self.is_on_grid(square) => format!(" at {}", name(square)),
                Some(_) => " outside the grid".to_owned(),
                None => String::new(),
            };
            let text = label(&first.form).map_or(String::new(), |label| format!(" \"{}\"", excerpt(label.text())));
            self.puzzle.unread.push(match count {
                1 => format!("the {kind}{text}{place}"),
                _ if place.is_empty() => format!("{count} {kind}s"),
                _ => format!("{count} {kind}s, the first{text}{place}"),
            });
        }
        self.puzzle.unread.extend((others > 0).then(|| format!("the rest of the drawing ({others})")));
    }

    /// The cells of like items, if all of them lie in cells, or all between two, or all along or around several.
    fn places(&self, items: &[&Item]) -> Option<Value> {
        let each = |place: &dyn Fn(&Form) -> Option<Value>| {
            items.iter().map(|item| place(&item.form)).collect::<Option<Vec<_>>>()
        };
        let in_cell = |form: &Form| {
            self.cell_under(shape(form).filter(|shape| shape.width.max(shape.height) < 1.1)?.centre).map(Value::from)
        };
        let on_cells = |form: &Form| match form {
            Form::Stroke(stroke) => self.route(stroke).filter(|route| route.len() > 1).map(Value::from),
            Form::Shape(shape) => self.edge_at(shape.centre).map(|pair| pair.to_vec().into()),
            Form::Cage(cage) => {
                cage.squares.iter().all(|square| self.is_on_grid(*square)).then(|| cage.squares.clone().into())
            }
            Form::Label(_) => None,
        };
        each(&in_cell).or_else(|| each(&on_cells)).map(Value::List)
    }

    /// What to call an item that may carry a rule.
    fn kind_of(&self, item: &Item, allows_colours: bool) -> Option<String> {
        let coloured = |colour: Colour, noun: &str| Some(format!("{} {noun}", colour.name()));
        match &item.form {
            Form::Stroke(stroke) if self.is_part_of_grid(stroke) => None,
            Form::Stroke(Stroke { fill: Some(fill), .. }) => coloured(*fill, "shape"),
            Form::Stroke(stroke) => {
                let colour = stroke.colour.filter(|colour| colour.name() != "white" || stroke.head.is_some())?;
                coloured(colour, if stroke.head.is_some() { "arrow" } else { "line" })
            }
            Form::Shape(shape) if shape.is_blank() => None,
            Form::Shape(shape) if shape.width > 0.95 && !self.covered(shape).is_empty() => {
                coloured(shape.colour(), "cell").filter(|_| !allows_colours)
            }
            Form::Shape(shape) => {
                coloured(shape.colour(), if shape.is_round() && shape.side().is_some() { "circle" } else { "shape" })
            }
            Form::Label(_) => Some("label".to_owned()),
            Form::Cage(cage) => match cage.style {
                CageStyle::Dashed => Some("cage".to_owned()),
                CageStyle::Heavy => Some("outlined area".to_owned()),
                CageStyle::Shaded(colour) => coloured(colour, "area"),
                CageStyle::Hidden => cage.is_distinct.then(|| "invisible cage".to_owned()),
            },
        }
    }

    /// Whether a stroke only draws the grid's lines or the borders of its regions again.
    fn is_part_of_grid(&self, stroke: &Stroke) -> bool {
        let region =
            |square: Square| self.evidence.regions.iter().position(|region| region.binary_search(&square).is_ok());
        let is_border = |&(start, end): &(Square, Square)| {
            let across = if start.0 == end.0 { (start.0 - 1, start.1) } else { (start.0, start.1 - 1) };
            !self.is_on_grid(start) || !self.is_on_grid(across) || region(start) != region(across)
        };
        let is_faint = stroke.thickness < 0.025 && stroke.colour.is_some_and(Colour::is_neutral);
        stroke.edges().is_some_and(|edges| {
            is_faint || (edges.iter().all(is_border) && stroke.colour.is_none_or(Colour::is_neutral))
        })
    }
}

fn place(item: &Item) -> Option<Square> {
    match &item.form {
        Form::Stroke(stroke) => stroke.points.first().copied().map(square_at),
        Form::Shape(shape) => Some(square_at(shape.centre)),
        Form::Label(label) => Some(square_at(label.at)),
        Form::Cage(cage) => Some(cage.squares[0]),
    }
}
