//! The classic techniques, on any sets of cells whose digits differ.

use super::Technique;
use super::board::{Basis, Board, Deduction};
use crate::citation::{Line, NamedLine, line_of};
use crate::fact::{self, Fact, singles};
use ninefold_engine::{Mask, bits};
use ninefold_lang::{Form, Pieces};
use std::cell::OnceCell;

/// Unknowns that all differ, unless they are blank.
pub struct House {
    pub piece: usize,
    /// Sorted, and at most 64.
    pub cells: Vec<usize>,
    /// If there are just as many values as cells, so that each is used, those values. Otherwise none.
    pub needs: Mask,
    /// The bit of a blank, if some of its cells may be blank. That is no digit, and may repeat.
    blank: Mask,
    line: Option<NamedLine>,
}

pub struct Houses {
    /// Boxes first, since that is where players look first.
    pub list: Vec<House>,
    /// For each unknown, the houses that it is in.
    pub of: Vec<Vec<usize>>,
    /// How many grids the board has.
    pub grids: usize,
    /// The unknowns up to the last that is in a house and has just the values of the first.
    seers: usize,
    /// For each two of those, one more than the piece of a house that they share, or else 0.
    sight: OnceCell<Vec<u32>>,
}

/// With more cells in houses than this, nobody looks for wings or twins.
const MOST_SEERS: usize = 400;

impl Houses {
    pub fn new(pieces: &Pieces, full: &[Mask]) -> Self {
        let distinct =
            pieces.list.iter().enumerate().filter(|(_, piece)| piece.form == Form::Distinct && piece.scope.len() <= 64);
        let house = |(piece, found): (usize, &ninefold_lang::Piece)| {
            let values = full[found.scope[0]];
            let blank = found.scope.iter().fold(0, |blank, &cell| blank | fact::blank(pieces, cell));
            let needs = if blank == 0 && values.count_ones() as usize == found.scope.len() { values } else { 0 };
            House { piece, cells: found.scope.clone(), needs, blank, line: line_of(pieces, &found.scope) }
        };
        let mut list: Vec<House> = distinct.map(house).collect();
        list.sort_by_key(|house| (house.line.is_none_or(|line| line.kind != Line::Box), house.line.is_none()));
        let mut of = vec![Vec::new(); full.len()];
        for (index, house) in list.iter().enumerate() {
            house.cells.iter().for_each(|&cell| of[cell].push(index));
        }
        let is_plain = |cell: &usize| {
            pieces.unknowns[*cell].values == pieces.unknowns[0].values && fact::blank(pieces, *cell) == 0
        };
        let plain = (0..full.len()).take_while(is_plain).filter(|&cell| !of[cell].is_empty());
        let seers = plain.last().map(|last| last + 1).filter(|&seers| seers <= MOST_SEERS).unwrap_or(0);
        Self { list, of, grids: pieces.program.grid.parts.len(), seers, sight: OnceCell::new() }
    }

    /// The cells that wings and twins are about. They have the same digits, and no blank.
    pub fn seers(&self) -> std::ops::Range<usize> {
        0..self.seers
    }

    /// The piece of a house that has both cells, if they are two of the [`seers`](Self::seers).
    pub fn shared(&self, a: usize, b: usize) -> Option<usize> {
        let sight = self.sight.get_or_init(|| {
            let mut sight = vec![0; self.seers * self.seers];
            for house in self.list.iter().rev() {
                let cells = || house.cells.iter().filter(|&&cell| cell < self.seers);
                let pairs = cells().flat_map(|a| cells().filter(move |&b| a != b).map(move |b| a * self.seers + b));
                pairs.for_each(|pair| sight[pair] = house.piece as u32 + 1);
            }
            sight
        });
        (a.max(b) < self.seers).then(|| sight[a * self.seers + b] as usize)?.checked_sub(1)
    }

    pub fn sees(&self, a: usize, b: usize) -> bool {
        self.shared(a, b).is_some()
    }

    /// Those in which each value is used.
    pub fn full(&self) -> impl Iterator<Item = &House> {
        self.list.iter().filter(|house| house.needs != 0)
    }

    /// The full rows, columns or boxes of one grid, in order.
    pub fn lines(&self, line: Line, grid: usize) -> Vec<&House> {
        let mut lines = Vec::from_iter(self.full().filter(|house| house.is(line, grid)));
        lines.sort_by_key(|house| house.cells[0]);
        lines.dedup_by_key(|house| house.cells[0]);
        lines
    }

    /// Those that hold a cell.
    fn around(&self, cell: usize) -> impl Iterator<Item = &House> {
        self.of[cell].iter().map(|&index| &self.list[index])
    }

    /// Strikes a digit that has been filled in from the cells that must differ from it.
    pub fn strike(&self, board: &mut Board, cell: usize) {
        let known @ Fact { mask: digit, .. } = Fact::new(cell, board.domains[cell]);
        for house in self.around(cell).filter(|house| house.blank != digit) {
            let facts = without(board, house.cells.iter().copied().filter(|&other| other != cell), digit);
            if !facts.is_empty() {
                board.apply(Deduction::routine(Technique::NakedSingle, house.piece, facts, vec![known]));
            }
        }
    }

    /// Every digit that has one place in a house, or else one that has none.
    pub fn hidden_singles(&self, board: &Board) -> Vec<Deduction> {
        let mut found: Vec<Deduction> = Vec::new();
        for house in self.full() {
            let (mut once, mut twice, mut done) = (0, 0, 0);
            for &cell in &house.cells {
                let domain = board.domains[cell];
                (once, twice) = (once | domain, twice | once & domain);
                done |= if board.filled[cell] { domain } else { 0 };
            }
            let single = |digit, places, facts| {
                let (premises, spots) = (house.confines(places, digit), house.at(places).collect());
                pattern(Technique::HiddenSingle, vec![house.piece], facts, premises, spots, digit)
            };
            if let Some(digit) = singles(house.needs & !once).next() {
                return vec![single(digit, 0, Vec::new())];
            }
            for digit in singles(once & !twice & !done) {
                let places = house.places(board, digit);
                let fact = Fact::new(house.cells[places.trailing_zeros() as usize], digit);
                if !found.iter().any(|other| other.facts[0] == fact) {
                    found.push(single(digit, places, vec![fact]));
                }
            }
        }
        found
    }

    /// Every unknown that is down to one value and not yet filled in.
    pub fn naked_singles(&self, board: &Board) -> Vec<Deduction> {
        let single = |cell: usize| {
            let facts = board.facts([cell]);
            let houses = self.around(cell).map(|house| house.piece).collect();
            pattern(Technique::NakedSingle, houses, facts.clone(), facts, vec![cell], board.domains[cell])
        };
        (0..board.domains.len()).filter(|&cell| !board.filled[cell] && !board.is_open(cell)).map(single).collect()
    }

    /// A digit whose places in one house all lie in another.
    pub fn pointing(&self, board: &Board) -> Option<Deduction> {
        for house in &self.list {
            for digit in singles(house.needs) {
                let places = house.places(board, digit);
                if places.count_ones() < 2 {
                    continue;
                }
                for other in self.around(house.cells[places.trailing_zeros() as usize]) {
                    if other.piece == house.piece || !house.at(places).all(|cell| other.has(cell)) {
                        continue;
                    }
                    let facts = without(board, other.cells.iter().copied().filter(|&cell| !house.has(cell)), digit);
                    if !facts.is_empty() {
                        let (pieces, premises) = (vec![house.piece, other.piece], house.confines(places, digit));
                        let spots = house.at(places).collect();
                        return Some(pattern(Technique::Pointing, pieces, facts, premises, spots, digit));
                    }
                }
            }
        }
        None
    }

    /// So many cells of a house with as many candidates between them.
    pub fn naked_subset(&self, board: &Board, technique: Technique, size: u32) -> Option<Deduction> {
        self.list.iter().filter(|house| house.cells.len() > size as usize).find_map(|house| {
            let domains: Vec<Mask> = house.cells.iter().map(|&cell| board.domains[cell]).collect();
            subsets(&domains, size, &mut |places, digits| {
                let facts = without(board, house.at(!places), digits);
                let premises = house.at(places).map(|cell| Fact::new(cell, digits)).collect();
                (!facts.is_empty() && digits & house.blank == 0)
                    .then(|| pattern(technique, vec![house.piece], facts, premises, house.at(places).collect(), digits))
            })
        })
    }

    /// So many digits with as many places in a house between them.
    pub fn hidden_subset(&self, board: &Board, technique: Technique, size: u32) -> Option<Deduction> {
        self.list.iter().find_map(|house| {
            let places: Vec<Mask> = singles(house.needs).map(|digit| house.places(board, digit)).collect();
            subsets(&places, size, &mut |digits, places| {
                let (facts, premises) = (without(board, house.at(places), !digits), house.confines(places, digits));
                (!facts.is_empty())
                    .then(|| pattern(technique, vec![house.piece], facts, premises, house.at(places).collect(), digits))
            })
        })
    }

    /// A digit whose places in so many rows lie in as many columns, or the other way round. Its pieces are the lines
    /// that confine it, and then those that lose it.
    pub fn fish(&self, board: &Board, technique: Technique, size: u32) -> Option<Deduction> {
        let ways = [(Line::Row, Line::Column), (Line::Column, Line::Row)];
        (0..self.grids).flat_map(|grid| ways.map(|way| (grid, way))).find_map(|(grid, (base, cover))| {
            let bases = self.lines(base, grid);
            let across = |cell: usize| self.around(cell).find(|house| house.is(cover, grid));
            // With holes or blank cells, the same position in two rows need not be the same column.
            let lane = |cell: usize| across(cell).and_then(|house| house.line).map_or(0, |line| line.number);
            let in_lanes = |house: &House, lanes: Mask| {
                house.cells.iter().rev().fold(0, |places, &cell| places << 1 | lanes >> lane(cell) & 1)
            };
            singles(bases.first()?.needs).find_map(|digit| {
                let lanes = |house: &&House| {
                    house.at(house.places(board, digit)).fold(0, |lanes, cell| lanes | 1 << lane(cell))
                };
                subsets(&Vec::from_iter(bases.iter().map(lanes)), size, &mut |chosen, lanes| {
                    let chosen: Vec<&House> = bits(chosen).map(|index| bases[index as usize]).collect();
                    let cell_in = |wanted| chosen.iter().flat_map(|house| &house.cells).find(|&&it| lane(it) == wanted);
                    let covers: Vec<&House> = bits(lanes).map(|lane| across(*cell_in(lane)?)).collect::<Option<_>>()?;
                    let covered = covers.iter().flat_map(|house| &house.cells).copied();
                    let facts =
                        without(board, covered.filter(|&cell| !chosen.iter().any(|house| house.has(cell))), digit);
                    (!facts.is_empty()).then(|| {
                        let premises =
                            chosen.iter().flat_map(|house| house.confines(in_lanes(house, lanes), digit)).collect();
                        let corners = chosen.iter().flat_map(|house| house.at(house.places(board, digit))).collect();
                        let pieces = chosen.iter().chain(&covers).map(|house| house.piece).collect();
                        pattern(technique, pieces, facts, premises, corners, digit)
                    })
                })
            })
        })
    }
}

impl House {
    fn is(&self, kind: Line, grid: usize) -> bool {
        self.line.is_some_and(|line| (line.kind, line.grid) == (kind, grid))
    }

    pub fn kind(&self) -> Option<Line> {
        self.line.map(|line| line.kind)
    }

    pub fn has(&self, cell: usize) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// The positions of the cells that may hold the digit.
    fn places(&self, board: &Board, digit: Mask) -> Mask {
        self.cells.iter().rev().fold(0, |places, &cell| places << 1 | Mask::from(board.domains[cell] & digit != 0))
    }

    fn at(&self, places: Mask) -> impl Iterator<Item = usize> {
        bits(places).map_while(|place| self.cells.get(place as usize).copied())
    }

    /// That the digits are nowhere but at these positions.
    fn confines(&self, places: Mask, digits: Mask) -> Vec<Fact> {
        self.at(!places).map(|cell| Fact::new(cell, !digits)).collect()
    }
}

pub fn pattern(
    technique: Technique,
    pieces: Vec<usize>,
    facts: Vec<Fact>,
    premises: Vec<Fact>,
    unknowns: Vec<usize>,
    values: Mask,
) -> Deduction {
    Deduction { technique, pieces, facts, basis: Basis::Pattern { premises, unknowns, values } }
}

/// That the cells lack the digits, for those of which this is news.
fn without(board: &Board, cells: impl Iterator<Item = usize>, digits: Mask) -> Vec<Fact> {
    cells.map(|cell| Fact::new(cell, !digits)).filter(|&fact| !board.holds(fact)).collect()
}

/// Offers each choice of `size` sets, none of them single, whose union has as many members, until one is taken.
fn subsets<T>(sets: &[Mask], size: u32, take: &mut dyn FnMut(Mask, Mask) -> Option<T>) -> Option<T> {
    fn grow<T>(
        sets: &[Mask],
        size: u32,
        from: usize,
        chosen: Mask,
        union: Mask,
        take: &mut dyn FnMut(Mask, Mask) -> Option<T>,
    ) -> Option<T> {
        if chosen.count_ones() == size {
            return (union.count_ones() == size).then(|| take(chosen, union)).flatten();
        }
        let fits = |&index: &usize| sets[index].count_ones() > 1 && (union | sets[index]).count_ones() <= size;
        let mut fitting = (from..sets.len()).filter(fits);
        fitting.find_map(|index| grow(sets, size, index + 1, chosen | 1 << index, union | sets[index], take))
    }
    grow(sets, size, 0, 0, 0, take)
}
