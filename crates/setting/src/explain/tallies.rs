//! How often a digit occurs in a clue's cells, and what that has to do with the houses that they lie in.

use super::Technique;
use super::argument::{Argument, name};
use super::board::{Board, Deduction};
use super::clues::Reason;
use super::houses::{House, Houses};
use super::repertoire::Repertoire;
use crate::citation::{Line, line_of};
use crate::fact::Fact;
use crate::search::{self, End, Limit};
use crate::words::{self, list};
use indexmap::IndexMap;
use ninefold_engine::{Mask, Solver};
use ninefold_lang::{Lowered, Pieces, Summand, Tally, Total};

/// The bit of a count that is 0.
pub const NONE: Mask = 1;
/// More ways to share the cells among the digits are not listed.
const MOST_WAYS_LISTED: usize = 8;

/// Some of a tally's cells, which hold a digit once at most: those in one house, or one alone.
#[derive(PartialEq)]
pub struct Part {
    /// An index into the houses.
    pub house: Option<usize>,
    pub cells: Vec<usize>,
}

/// For each tally, the ways to cut its cells into parts.
pub struct Tallies(pub Vec<Vec<Vec<Part>>>);

/// Where a tally's cells are.
pub fn place(pieces: &Pieces, cells: &[usize]) -> String {
    let ends = [cells[0], cells[cells.len() - 1]].map(|cell| words::name(pieces, cell));
    match line_of(pieces, cells) {
        Some(line) => format!("{} {}", line.kind.noun(), line.number),
        None if cells.len() == pieces.program.grid.area() as usize => "the grid".into(),
        None => format!("the {} cells from {} to {}", cells.len(), ends[0], ends[1]),
    }
}

/// The bookkeeping for a digit that has been filled in: it occurs.
pub fn count(pieces: &Pieces, board: &mut Board, cell: usize) {
    let known = Fact::new(cell, board.domains[cell]);
    for tally in pieces.tallies.iter().filter(|tally| known.mask != 0 && tally.cells.binary_search(&cell).is_ok()) {
        let (count, piece) = tally.counts[known.mask.ilog2() as usize];
        if !board.holds(!Fact::new(count, NONE)) {
            board.apply(Deduction::routine(Technique::Tally, piece, vec![!Fact::new(count, NONE)], vec![known]));
        }
    }
}

/// The bookkeeping for an unknown that has lost a value, if it is a count: a digit that does not occur is in no cell.
pub fn strike(pieces: &Pieces, board: &mut Board, unknown: usize) {
    for tally in pieces.tallies.iter().filter(|_| pieces.is_tally(unknown)) {
        if let Some(bit) = tally.counts.iter().position(|count| count.0 == unknown && board.domains[unknown] == NONE) {
            let facts = tally.cells.iter().map(|&cell| Fact::new(cell, !(1 << bit))).filter(|&fact| !board.holds(fact));
            let (facts, premises) = (Vec::from_iter(facts), vec![Fact::new(unknown, NONE)]);
            if !facts.is_empty() {
                board.apply(Deduction::routine(Technique::Tally, tally.counts[bit].1, facts, premises));
            }
        }
    }
}

impl Tallies {
    pub fn new(pieces: &Pieces, houses: &Houses) -> Self {
        let cut = |cells: &[usize], kind: Option<Line>| {
            let (mut left, mut parts) = (cells.to_vec(), Vec::new());
            let all = || houses.list.iter().enumerate().rev().filter(|it| kind.is_none() || it.1.kind() == kind);
            let inside = |house: &House, left: &[usize]| left.iter().filter(|&&cell| house.has(cell)).count();
            while let Some((index, house)) = all().max_by_key(|it| inside(it.1, &left))
                && inside(house, &left) > 0
            {
                parts.push(Part { house: Some(index), cells: left.extract_if(.., |cell| house.has(*cell)).collect() });
            }
            parts.extend(left.into_iter().map(|cell| Part { house: None, cells: vec![cell] }));
            parts
        };
        let cuts = |tally: &Tally| {
            let mut cuts = Vec::new();
            for parts in
                [Some(Line::Box), Some(Line::Row), Some(Line::Column), None].map(|kind| cut(&tally.cells, kind))
            {
                cuts.extend((!cuts.contains(&parts)).then_some(parts));
            }
            cuts.sort_by_key(Vec::len);
            cuts
        };
        Self(pieces.tallies.iter().map(cuts).collect())
    }

    /// The bounds on one tally's counts, or else what one count says of the cells.
    pub fn deduce(&self, pieces: &Pieces, houses: &Houses, board: &Board) -> Vec<Deduction> {
        for (index, (tally, cuts)) in pieces.tallies.iter().zip(&self.0).enumerate() {
            for parts in cuts {
                let digit = |bit| Occurrences { index, tally, parts, houses, board, bit, digit: 1 << bit };
                let mut bounds = IndexMap::<_, Vec<(Occurrences, Fact)>>::new();
                for one in (0..tally.counts.len()).map(digit) {
                    if let Some((is_upper, fact)) = one.bound() {
                        let alone = (!is_upper).then_some(one.bit);
                        bounds.entry((alone, one.at_most().1)).or_default().push((one, fact));
                    }
                }
                if !bounds.is_empty() {
                    return bounds.iter().map(|(kind, alike)| Occurrences::bounds(kind.0.is_none(), alike)).collect();
                }
                if let Some(found) = (0..tally.counts.len()).find_map(|bit| digit(bit).in_cells()) {
                    return vec![found];
                }
            }
        }
        Vec::new()
    }
}

/// If so few digits may occur that they only just fill the cells, that none is rare. `totals` are those of each piece.
pub fn crowding(pieces: &Pieces, totals: &[Vec<Total>], board: &Board) -> Option<Deduction> {
    let mut limits = pieces.tallies.iter().flat_map(|tally| {
        tally.clues.iter().flat_map(move |&clue| totals[clue].iter().map(move |total| (tally, clue, total)))
    });
    limits.find_map(|(tally, clue, total)| {
        let counts = Vec::from_iter(tally.counts.iter().map(|count| count.0));
        let says_it_occurs = |it: &Summand| it.numbers[0] == 0 && it.numbers[1..].iter().all(|&number| number == 1);
        let counted = total.summands.iter().filter(|it| says_it_occurs(it)).flat_map(|it| &it.unknowns).copied();
        let is_variety = total.summands.len() == counts.len() && crate::sorted(counted) == counts;
        let digits = Some(total.max).filter(|_| is_variety && total.conditions.is_empty())?;
        let (cells, most) = (tally.cells.len() as i64, counts.iter().map(|&it| board.domains[it].ilog2()).max()?);
        let least =
            Some(cells - (digits - 1).checked_mul(most.into())?).filter(|&least| (2..=most.into()).contains(&least))?;
        let facts = counts.iter().map(|&count| Fact::new(count, NONE | Mask::MAX << least));
        let facts = Some(Vec::from_iter(facts.filter(|&fact| !board.holds(fact)))).filter(|facts| !facts.is_empty())?;
        let premises = counts.iter().map(|&count| Fact::new(count, (2 << most) - 1)).collect();
        let argument = Argument::new(premises, Vec::new(), move |_| {
            let rest = format!("{} of them fill at most {} of the {cells} cells", digits - 1, cells - least);
            format!("at most {digits} different digits occur, each at most {most} times, and {rest}")
        });
        Some(argument.concluding(Technique::DigitsInUse, [clue, tally.total], facts))
    })
}

/// One digit in one cut of one tally.
struct Occurrences<'a> {
    index: usize,
    tally: &'a Tally,
    parts: &'a [Part],
    houses: &'a Houses,
    board: &'a Board,
    bit: usize,
    digit: Mask,
}

impl Occurrences<'_> {
    fn places(&self, cells: &[usize]) -> impl Iterator<Item = usize> {
        cells.iter().copied().filter(|&cell| self.board.domains[cell] & self.digit != 0)
    }

    fn is_open(&self, part: &Part) -> bool {
        self.places(&part.cells).next().is_some()
    }

    fn holder(&self, part: &Part) -> Option<usize> {
        part.cells.iter().copied().find(|&cell| self.board.domains[cell] == self.digit)
    }

    /// Whether the part surely holds the digit.
    fn is_sure(&self, part: &Part) -> bool {
        let needs = |house: &House| house.needs != 0 && self.places(&house.cells).all(|it| part.cells.contains(&it));
        self.holder(part).is_some() || part.house.is_some_and(|house| needs(&self.houses.list[house]))
    }

    fn lacking<'c>(&self, cells: impl IntoIterator<Item = &'c usize>) -> Vec<Fact> {
        cells.into_iter().map(|&cell| Fact::new(cell, !self.digit)).collect()
    }

    /// Why it occurs no more often: the premises, and each open part as its house, or else as its one cell.
    fn at_most(&self) -> (Vec<Fact>, Vec<Result<usize, usize>>) {
        let (open, closed): (Vec<&Part>, Vec<&Part>) = self.parts.iter().partition(|part| self.is_open(part));
        let spot = |part: &&Part| part.house.map(|house| self.houses.list[house].piece).ok_or(part.cells[0]);
        (self.lacking(closed.iter().flat_map(|part| &part.cells)), open.iter().map(spot).collect())
    }

    /// Why it occurs no less often, in the same form.
    fn at_least(&self) -> (Vec<Fact>, Vec<Result<usize, usize>>) {
        let reason = |part: &Part| match self.holder(part) {
            Some(cell) => Some((vec![Fact::new(cell, self.digit)], Err(cell))),
            None => part.house.map(|house| &self.houses.list[house]).map(|house| {
                (self.lacking(house.cells.iter().filter(|cell| !part.cells.contains(cell))), Ok(house.piece))
            }),
        };
        let (premises, spots): (Vec<_>, _) =
            self.parts.iter().filter(|part| self.is_sure(part)).filter_map(reason).unzip();
        (premises.concat(), spots)
    }

    /// How many parts surely hold it, how many may, and what is known of its count.
    fn figures(&self) -> (u32, u32, Mask) {
        let open = self.parts.iter().filter(|part| self.is_open(part));
        let (least, most) = open.fold((0, 0), |(least, most), part| (least + u32::from(self.is_sure(part)), most + 1));
        (least, most, self.board.domains[self.tally.counts[self.bit].0])
    }

    /// A new bound on its count, and whether that is the upper one.
    fn bound(&self) -> Option<(bool, Fact)> {
        let ((least, most, count), unknown) = (self.figures(), self.tally.counts[self.bit].0);
        match count {
            _ if count.ilog2() > most => Some((true, Fact::new(unknown, (2 << most) - 1))),
            _ if count.trailing_zeros() < least => Some((false, Fact::new(unknown, Mask::MAX << least))),
            _ => None,
        }
    }

    /// One deduction for digits that are bounded by the same parts.
    fn bounds(is_upper: bool, alike: &[(Self, Fact)]) -> Deduction {
        let (others, facts) = (alike[1..].iter().map(|it| &it.0), alike.iter().map(|it| it.1).collect());
        let premises = others.clone().flat_map(|other| other.at_most().0).collect();
        let definitions = others.map(|other| other.tally.counts[other.bit].1).collect();
        alike[0].0.conclude(is_upper, premises, definitions, facts, |_, bound, _, _| bound)
    }

    fn in_cells(&self) -> Option<Deduction> {
        let (least, most, count) = self.figures();
        let mut unsure = self.parts.iter().filter(|part| least < most && self.is_open(part) && !self.is_sure(part));
        let known = self.board.facts([self.tally.counts[self.bit].0]);
        if count.ilog2() == least {
            let places = unsure.flat_map(|part| self.places(&part.cells)).collect::<Vec<_>>();
            let facts = self.lacking(&places);
            let say = move |_: &Pieces, bound, digit, place| match least {
                0 => format!("there is no {digit} in {place}"),
                _ => format!("{bound}, and there can be no more of them in {place}"),
            };
            return (!facts.is_empty()).then(|| self.conclude(false, known, Vec::new(), facts, say));
        }
        if count.trailing_zeros() != most {
            return None;
        }
        unsure.find_map(|part| {
            let places = Vec::from_iter(self.places(&part.cells));
            let around = self.houses.of[places[0]].iter().map(|&house| &self.houses.list[house]);
            let mut around = around.filter(|house| places.iter().all(|&cell| house.has(cell)));
            let others = |house: &House| Vec::from_iter(self.places(&house.cells).filter(|it| !places.contains(it)));
            let (facts, houses) = match places[..] {
                [only] => (vec![Fact::new(only, self.digit)], Vec::new()),
                _ => around
                    .find(|house| !others(house).is_empty())
                    .map(|it| (self.lacking(&others(it)), vec![it.piece]))?,
            };
            let premises = [&known[..], &self.lacking(part.cells.iter().filter(|it| !places.contains(it)))].concat();
            let say = move |pieces: &Pieces, bound, digit, place| {
                let cells = words::names(pieces, &places, "or");
                format!("there must be {most} of the digit {digit} in {place}, and {bound}; so one is in {cells}")
            };
            Some(self.conclude(true, premises, houses, facts, say))
        })
    }

    /// A deduction from the upper or the lower bound. `say` gets the bound's words, the digit and the tally's place.
    fn conclude(
        &self,
        is_upper: bool,
        mut premises: Vec<Fact>,
        houses: Vec<usize>,
        facts: Vec<Fact>,
        say: impl Fn(&Pieces, String, String, String) -> String + 'static,
    ) -> Deduction {
        let (own, spots) = if is_upper { self.at_most() } else { self.at_least() };
        premises.extend(own);
        let used = spots.iter().filter_map(|spot| spot.ok()).chain(houses).chain([self.tally.counts[self.bit].1]);
        let (used, index, cell, mask) = (Vec::from_iter(used), self.index, self.tally.cells[0], self.digit);
        let argument = Argument::new(premises, Vec::new(), move |pieces| {
            let digit = words::values(pieces, cell, mask, "or");
            let houses = Vec::from_iter(spots.iter().filter_map(|spot| spot.ok()));
            let houses = (!houses.is_empty()).then(|| crate::citation::labels(pieces, &houses));
            let cells = spots.iter().filter_map(|spot| spot.err()).map(|cell| words::name(pieces, cell));
            let (each, all) = (if spots.len() > 1 { "each of " } else { "" }, list(cells.chain(houses), "and"));
            let bound = match (is_upper, spots.len()) {
                (true, 0) => "none of those cells has room for such a digit".to_string(),
                (true, _) => format!("those cells have room for such a digit only once in {each}{all}"),
                (false, _) => format!("those cells have the {digit} of {each}{all}"),
            };
            say(pieces, bound, digit, pieces.tallies[index].name.clone())
        });
        argument.concluding(Technique::Tally, used, facts)
    }
}

/// Why a clue on a tally's counts leaves them what it does.
pub fn reason(repertoire: &Repertoire, deduction: &Deduction, domains: &[Mask]) -> Reason {
    let (pieces, used) = (repertoire.pieces, &deduction.pieces);
    let is_own = |tally: &&Tally| used.iter().any(|piece| *piece == tally.total || tally.clues.contains(piece));
    let Some(tally) = pieces.tallies.iter().find(is_own) else { return Reason::default() };
    let known = Vec::from_iter(tally.counts.iter().map(|count| (count.0, Mask::MAX, domains[count.0])));
    let known = Vec::from_iter(known.into_iter().filter(|it| it.2 != repertoire.full[it.0]));
    let mut working =
        Vec::from_iter((!known.is_empty()).then(|| format!("So far, {}.", words::changes(pieces, &known))));
    let clue = used.iter().find(|&&piece| piece != tally.total).map(|&piece| name(pieces, piece));
    let total = used.contains(&tally.total).then(|| format!("the counts must add up to {}", tally.cells.len()));
    let asked = list(clue.map(|clue| format!("{clue} must be met")).into_iter().chain(total), "and");
    let digit = |bit: usize| words::values(pieces, tally.cells[0], 1 << bit, "or");
    let way = |counts: &Vec<u32>| {
        let times = counts.iter().enumerate().filter(|entry| *entry.1 > 0);
        format!("({})", Vec::from_iter(times.map(|(bit, times)| format!("{times} × {}", digit(bit)))).join(", "))
    };
    let ways = ways(repertoire, tally, used, domains).filter(|ways| !ways.is_empty());
    working.extend(ways.map(|ways| format!("That leaves only {}.", list(ways.iter().map(way), "or"))));
    Reason { clause: Some(format!("since {asked}")), working }
}

/// The counts that meet the pieces, if those read them all and there are few.
fn ways(repertoire: &Repertoire, tally: &Tally, used: &[usize], domains: &[Mask]) -> Option<Vec<Vec<u32>>> {
    let Lowered { mut model, vars, .. } = repertoire.pieces.lower(used, &[]).ok()?;
    vars.iter().for_each(|&(unknown, var)| model.restrict(var.within(domains[unknown])));
    let var = |count: &(usize, usize)| vars.iter().find(|entry| entry.0 == count.0).map(|entry| entry.1);
    let (counts, mut ways): (Vec<_>, _) = (tally.counts.iter().map(var).collect::<Option<_>>()?, Vec::new());
    let end =
        search::each(&mut Solver::new(model, &counts), &[], Limit { work: 0, stop: repertoire.stop }, |solution| {
            ways.push(counts.iter().map(|&var| solution.bit(var)).collect());
            search::break_if(ways.len() > MOST_WAYS_LISTED)
        });
    (end == End::Exhausted).then(|| crate::sorted(ways))
}
