//! Naming pieces of a puzzle to a person.

use crate::sorted;
use crate::words;
use indexmap::IndexMap;
use ninefold_lang::{Form, Piece, Pieces, Place, Telling};
use ninefold_syntax::program::{Cell, Grid};

/// A clue or a part of a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Citation {
    /// What to call it, as in `row 3`, `white_dot(r1c1, r1c2)` or `givens r1c9: 3`.
    pub label: String,
    /// What a player calls it, as in "the white dot on r1c1 and r1c2". Empty where a whole clue is meant.
    pub name: String,
    /// Whether it is a row, a column or a box in which no digit repeats.
    pub is_line: bool,
    /// Its cells, sorted. None if it is about the whole grid.
    pub cells: Vec<Cell>,
    /// The innermost public rule, or a layer.
    pub rule: String,
    /// Its statement at the top of the file, as an index into the program's clues.
    pub clue: Option<usize>,
    /// What it forbids, in its rule's words. Empty where a whole clue is meant.
    pub forbids: String,
    /// What it stands for, as indices into the puzzle's pieces. None where a whole clue is meant.
    pub pieces: Vec<usize>,
}

/// Cites pieces in the order of the file. Those with one label, such as the blocks of one rule, are cited as one.
pub fn cite(pieces: &Pieces, chosen: &[usize]) -> Vec<Citation> {
    let mut groups = IndexMap::<_, Vec<usize>>::new();
    for index in sorted(chosen.iter().copied()) {
        groups.entry((label(pieces, index), pieces.list[index].subject)).or_default().push(index);
    }
    let citation = |((label, _), group): ((String, _), Vec<usize>)| {
        let first = &pieces.list[group[0]];
        let cells = sorted(group.iter().flat_map(|&index| &pieces.list[index].cells).copied());
        let (clue, forbids) = (
            first.origin.map(|origin| origin.0),
            words::complaints(pieces, &group, |pieces, piece| pieces.list[piece].complaint.clone()),
        );
        let is_line = house_line(pieces, group[0]).is_some();
        Citation {
            label,
            name: name(pieces, group[0]),
            is_line,
            cells,
            rule: first.rule.clone(),
            clue,
            forbids,
            pieces: group,
        }
    };
    groups.into_iter().map(citation).collect()
}

/// What a setter calls a piece: its row, column or box, or else its source.
fn label(pieces: &Pieces, index: usize) -> String {
    house_line(pieces, index)
        .map_or_else(|| pieces.subjects[pieces.list[index].subject].label.clone(), |line| line.name(pieces))
}

/// What a player calls a piece, as in "row 3", "the cage at r1c1" or just "the rule".
pub fn name(pieces: &Pieces, index: usize) -> String {
    let (piece, grid) = (&pieces.list[index], &pieces.program.grid);
    let subject = &pieces.subjects[piece.subject];
    if let Some(line) = house_line(pieces, index) {
        return line.name(pieces);
    }
    if let Form::Layer(layer) = piece.form {
        return words::layer(pieces, layer);
    }
    let noun = piece.rule.replace('_', " ");
    let noun = pieces.speaks_of(&noun).then_some(noun);
    // A rule that is given some cells may still be about the whole grid.
    let is_local = || {
        let own = pieces.list.iter().filter(|other| other.subject == piece.subject);
        let reach = || sorted(own.flat_map(|other| &other.cells)).len();
        subject.cells.len() <= 2 || reach() <= (2 * subject.cells.len()).min(grid.area() as usize * 3 / 4)
    };
    let is_region = piece.form == Form::Distinct && piece.scope.len() == pieces.unknowns[piece.scope[0]].values.len();
    let place = match subject.cells[..] {
        [first, ..] if is_region && noun.is_none() && subject.cells.len() == piece.scope.len() => {
            return format!("the region of {}", grid.name(first));
        }
        [a, b] if grid.neighbours(a).into_iter().any(|other| other == b) => {
            format!("on {} and {}", grid.name(a), grid.name(b))
        }
        [first, ..] if (subject.cells.len() == 1 || !piece.cells.is_empty()) && is_local() => {
            // A row and a column of one rule may start in the same cell.
            let statement = |piece: &Piece| piece.origin.map(|origin| origin.1);
            let is_twin = |other: &Piece| {
                let cells = &pieces.subjects[other.subject].cells;
                statement(other) == statement(piece)
                    && cells.first() == Some(&first)
                    && cells.last() != subject.cells.last()
            };
            match subject.cells.last().filter(|&&last| last != first && pieces.list.iter().any(is_twin)) {
                Some(&last) => format!("from {} to {}", grid.name(first), grid.name(last)),
                None => format!("at {}", grid.name(first)),
            }
        }
        _ if piece.form == Form::Distinct => {
            if let ["the", noun, ..] = piece.complaint.split(' ').collect::<Vec<_>>()[..]
                && noun.ends_with('s')
                && pieces.speaks_of(noun)
            {
                return format!("the {noun}");
            }
            let in_grid = Vec::from_iter(piece.scope.iter().copied().filter(|&cell| cell < grid.area() as usize));
            if let Some(line) = line_of(pieces, &in_grid).filter(|_| in_grid.len() < piece.scope.len()) {
                return format!("the extended {}", line.name(pieces));
            }
            let ends = [piece.scope[0], piece.scope[piece.scope.len() - 1]].map(|end| words::name(pieces, end));
            return match piece.scope.len() {
                2 => format!("the pair {} and {}", ends[0], ends[1]),
                ..=4 => format!(
                    "the group {}",
                    Vec::from_iter(piece.scope.iter().map(|&cell| words::name(pieces, cell))).join("/")
                ),
                _ => format!("the {} from {} to {}", noun.as_deref().unwrap_or("group"), ends[0], ends[1]),
            };
        }
        _ => return "the rule".into(),
    };
    // A complaint often starts by naming its clue, as in "the beam from r1c1 arrives…".
    let words = Vec::from_iter(piece.complaint.split([' ', ',']).take(4));
    match (noun, &words[..]) {
        (Some(noun), _) => format!("the {noun} {place}"),
        (_, ["the", noun, "from" | "at" | "in", cell])
            if !place.starts_with("from") && *cell == grid.name(subject.cells[0]) && pieces.speaks_of(noun) =>
        {
            words.join(" ")
        }
        _ => format!("the clue {place}"),
    }
}

/// Whether a piece's complaint reads well with no numbers put in.
pub fn has_complaint(pieces: &Pieces, index: usize) -> bool {
    let piece = &pieces.list[index];
    piece.telling == Telling::Whole
        || piece.telling == Telling::Vague && piece.complaint.contains("something other than")
}

/// What is wrong where a piece does not hold, in words for a player.
pub fn breach(pieces: &Pieces, index: usize) -> String {
    let piece = &pieces.list[index];
    match (has_complaint(pieces, index), &piece.cells[..]) {
        (true, _) => piece.complaint.replace('`', "").replace('_', " "),
        (_, cells @ [_, ..]) if name(pieces, index) == "the rule" && cells.len() <= 9 => {
            format!(
                "the rule cannot be met in {}",
                words::list(cells.iter().map(|&cell| pieces.program.grid.name(cell)), "and")
            )
        }
        _ => format!("{} cannot be met", name(pieces, index)),
    }
}

fn house_line(pieces: &Pieces, index: usize) -> Option<NamedLine> {
    is_house(pieces, index).then(|| line_of(pieces, &pieces.list[index].scope))?
}

/// Whether a piece keeps digits apart by a rule of the whole grid, and not by a clue on some cells.
pub fn is_house(pieces: &Pieces, index: usize) -> bool {
    let piece = &pieces.list[index];
    piece.form == Form::Distinct && pieces.subjects[piece.subject].cells.is_empty()
}

/// "rows 1 and 2", or "row 1 and box 2".
pub fn labels(pieces: &Pieces, houses: &[usize]) -> String {
    let lines: Option<Vec<_>> = houses.iter().map(|&house| house_line(pieces, house)).collect();
    match lines.as_deref() {
        Some(lines @ [first, _, ..]) if lines.iter().all(|line| (line.kind, line.grid) == (first.kind, first.grid)) => {
            let ending = if first.kind == Line::Box { "es" } else { "s" };
            let numbers = words::list(lines.iter().map(|line| line.number), "and");
            format!("{}{ending} {numbers}{}", first.kind.noun(), first.of_grid(pieces))
        }
        _ => words::list(houses.iter().map(|&house| name(pieces, house)), "and"),
    }
}

/// The sets of cells that have a name of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row,
    Column,
    Box,
}

impl Line {
    pub fn noun(self) -> &'static str {
        match self {
            Line::Row => "row",
            Line::Column => "column",
            Line::Box => "box",
        }
    }

    /// The number of the one of a grid that holds the cell. Rows and columns count across the board.
    fn at(self, board: &Grid, grid: usize, cell: Cell) -> Option<u32> {
        let ((top, left), (height, width)) = (board.parts[grid], board.part_size);
        let (row, column) = (cell.0 / board.width + 1, cell.0 % board.width + 1);
        let (down, right) = (row.checked_sub(top)?, column.checked_sub(left)?);
        match self {
            _ if down >= height || right >= width => None,
            Line::Row => Some(row),
            Line::Column => Some(column),
            Line::Box => board.box_size.map(|(high, wide)| down / high * (width / wide) + right / wide + 1),
        }
    }
}

/// One row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedLine {
    pub kind: Line,
    /// Which of the board's grids it is in, from 0. One that two grids share goes by the first.
    pub grid: usize,
    pub number: u32,
}

impl NamedLine {
    /// As in "row 3".
    pub fn name(self, pieces: &Pieces) -> String {
        format!("{} {}{}", self.kind.noun(), self.number, self.of_grid(pieces))
    }

    fn of_grid(self, pieces: &Pieces) -> String {
        if pieces.program.grid.parts.len() > 1 { format!(" of grid {}", self.grid + 1) } else { String::new() }
    }
}

/// The row, column or box whose digits are just these unknowns, apart from its holes and the cells known to be blank.
pub fn line_of(pieces: &Pieces, unknowns: &[usize]) -> Option<NamedLine> {
    let board = &pieces.program.grid;
    let cell = |&unknown: &usize| match pieces.unknowns[unknown] {
        ninefold_lang::Unknown { layer: 0, place: Place::Cell(cell), .. } => Some(cell),
        _ => None,
    };
    let cells: Vec<Cell> = unknowns.iter().map(cell).collect::<Option<_>>()?;
    let is_it = |(grid, kind): (usize, Line)| {
        let number = kind.at(board, grid, *cells.first()?)?;
        let is_in = |cell: &Cell| kind.at(board, grid, *cell) == Some(number);
        let members =
            board.squares().filter(is_in).filter(|cell| pieces.layers[0].is_blank(cell.index()) != Some(true));
        (cells.iter().all(is_in) && members.count() == cells.len()).then_some(NamedLine { kind, grid, number })
    };
    (0..board.parts.len())
        .flat_map(|grid| [Line::Row, Line::Column, Line::Box].map(|kind| (grid, kind)))
        .find_map(is_it)
}
