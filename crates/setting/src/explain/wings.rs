//! The short patterns that players of classic Sudoku know by name: wings, kites and colouring.

use super::Technique;
use super::argument::{Argument, name};
use super::board::{Board, Deduction};
use super::houses::{House, Houses};
use crate::citation::Line;
use crate::fact::{Fact, singles};
use crate::words::{self, list};
use ninefold_engine::Mask;

/// The only two places for a digit in a house.
#[derive(Clone, Copy)]
struct StrongLink<'a> {
    house: &'a House,
    ends: [usize; 2],
}

impl StrongLink<'_> {
    fn premises(&self, digit: Mask) -> impl Iterator<Item = Fact> {
        self.house.cells.iter().filter(|cell| !self.ends.contains(cell)).map(move |&cell| Fact::new(cell, !digit))
    }
}

pub struct Wings<'a> {
    pub houses: &'a Houses,
    pub board: &'a Board,
}

impl<'a> Wings<'a> {
    /// The open cells with so many candidates.
    fn with_candidates(&self, count: u32) -> Vec<usize> {
        self.houses.seers().filter(|&cell| self.board.domains[cell].count_ones() == count).collect()
    }

    /// Each, both ways round.
    fn strong_links(&self, digit: Mask) -> Vec<StrongLink<'a>> {
        let link = |house: &'a House| {
            let places = house.cells.iter().copied().filter(|&cell| self.board.domains[cell] & digit != 0);
            let [a, b] = Vec::from_iter(places.take(3)).try_into().ok().filter(|_| house.needs & digit != 0)?;
            Some([[a, b], [b, a]].map(|ends| StrongLink { house, ends }))
        };
        self.houses.list.iter().filter_map(link).flatten().collect()
    }

    fn digits(&self) -> impl Iterator<Item = Mask> {
        singles(self.houses.list.iter().fold(0, |digits, house| digits | house.needs))
    }

    /// If one of `holders` has the digit: that it leaves the cells which see them all, and by which houses they do.
    fn victims(&self, holders: &[usize], digit: Mask) -> Option<(Vec<Fact>, Vec<usize>)> {
        let sight = |cell: usize| holders.iter().map(|&holder| self.houses.shared(cell, holder)).collect();
        let open = self.houses.seers().filter(|&cell| self.board.domains[cell] & digit != 0);
        let open = open.filter(|&cell| holders.iter().all(|&holder| self.houses.sees(cell, holder)));
        let (facts, houses): (Vec<Fact>, Vec<Vec<usize>>) =
            open.filter_map(|cell| Some(Fact::new(cell, !digit)).zip(sight(cell))).unzip();
        (!facts.is_empty()).then(|| (facts, houses.concat()))
    }

    /// An XY-wing, whose pivot has two candidates, or an XYZ-wing, whose pivot has three.
    pub fn wing(&self, technique: Technique) -> Option<Deduction> {
        let (domains, pairs) = (&self.board.domains, self.with_candidates(2));
        for pivot in self.with_candidates(if technique == Technique::XyWing { 2 } else { 3 }) {
            let near = Vec::from_iter(pairs.iter().copied().filter(|&cell| self.houses.sees(pivot, cell)));
            for (a, b) in near.iter().flat_map(|&a| near.iter().filter(move |&&b| a < b).map(move |&b| (a, b))) {
                let (digit, own) = (domains[a] & domains[b], domains[pivot]);
                if !digit.is_power_of_two() || own & !digit != domains[a] ^ domains[b] {
                    continue;
                }
                let holders = if own & digit == 0 { vec![a, b] } else { vec![a, b, pivot] };
                let Some((facts, mut houses)) = self.victims(&holders, digit) else { continue };
                houses.extend([a, b].into_iter().filter_map(|cell| self.houses.shared(pivot, cell)));
                let wings = [a, b].map(|cell| (cell, domains[cell] & !digit));
                let argument = Argument::new(self.board.facts([pivot, a, b]), vec![pivot, a, b], move |pieces| {
                    let value = |mask| words::values(pieces, pivot, mask, "or");
                    let [first, second] = wings.map(|(cell, other)| {
                        format!("{} would make {} {}", value(other), words::name(pieces, cell), value(digit))
                    });
                    let (pivot, holders) = (words::name(pieces, pivot), words::names(pieces, &holders, "or"));
                    let (own, digit) = (value(own), value(digit));
                    format!("{pivot} is {own}, where {first} and {second}; so {holders} is {digit}")
                });
                let links = vec![[pivot, a], [pivot, b]];
                return Some(Argument { links, ..argument }.concluding(technique, houses, facts));
            }
        }
        None
    }

    /// Two cells with the same two candidates, which between them see both places for one of those in a house.
    pub fn w_wing(&self) -> Option<Deduction> {
        let (domains, pairs) = (&self.board.domains, self.with_candidates(2));
        let twins = pairs.iter().flat_map(|&a| pairs.iter().map(move |&b| (a, b)));
        let twins = Vec::from_iter(twins.filter(|&(a, b)| a < b && domains[a] == domains[b]));
        for digit in self.digits() {
            let links = self.strong_links(digit);
            for &(a, b) in twins.iter().filter(|twins| domains[twins.0] & digit != 0) {
                let joins = |link: &&StrongLink| self.houses.sees(a, link.ends[0]) && self.houses.sees(b, link.ends[1]);
                let (both, other) = (domains[a], domains[a] & !digit);
                let Some(link) = links.iter().find(joins) else { continue };
                let Some((facts, mut houses)) = self.victims(&[a, b], other) else { continue };
                let (ends, house) = (link.ends, link.house.piece);
                houses.extend([self.houses.shared(a, ends[0])?, self.houses.shared(b, ends[1])?, house]);
                let premises = link.premises(digit).chain(self.board.facts([a, b])).collect();
                let argument = Argument::new(premises, vec![a, b, ends[0], ends[1]], move |pieces| {
                    let [both, digit, other] = [both, digit, other].map(|mask| words::values(pieces, a, mask, "or"));
                    let (twins, places) = (words::names(pieces, &[a, b], "and"), words::names(pieces, &ends, "or"));
                    let house = name(pieces, house);
                    format!(
                        "{twins} are {both}, and the {digit} of {house}, in {places}, sees one of them; so that one is {other}"
                    )
                });
                return Some(Argument { links: vec![ends], ..argument }.concluding(Technique::WWing, houses, facts));
            }
        }
        None
    }

    /// Two strong links whose first ends see each other, so that one of their other ends has the digit.
    pub fn two_links(&self, technique: Technique) -> Option<Deduction> {
        for digit in self.digits() {
            let links = self.strong_links(digit);
            for (first, second) in links.iter().flat_map(|first| links.iter().map(move |second| (first, second))) {
                let ([a, b], [c, d]) = (first.ends, second.ends);
                let kind = match [first, second].map(|link| link.house.kind()) {
                    [Some(Line::Row), Some(Line::Row)] | [Some(Line::Column), Some(Line::Column)] => {
                        Technique::Skyscraper
                    }
                    [Some(Line::Row), Some(Line::Column)] | [Some(Line::Column), Some(Line::Row)] => Technique::Kite,
                    _ => Technique::TurbotFish,
                };
                if kind != technique || a >= c || b == d || b == c || a == d || !self.houses.sees(a, c) {
                    continue;
                }
                let Some((facts, mut houses)) = self.victims(&[b, d], digit) else { continue };
                let [one, other, joint] = [first.house.piece, second.house.piece, self.houses.shared(a, c)?];
                houses.extend([one, other, joint]);
                let premises = first.premises(digit).chain(second.premises(digit)).collect();
                let argument = Argument::new(premises, vec![a, b, c, d], move |pieces| {
                    let (digit, either) =
                        (words::values(pieces, a, digit, "or"), |x, y| words::names(pieces, &[x, y], "or"));
                    let [one, other, joint] = [one, other, joint].map(|house| name(pieces, house));
                    let (bases, tips) = (words::names(pieces, &[a, c], "and"), either(b, d));
                    let places = format!("{one} has its {digit} in {}, and {other} in {}", either(a, b), either(c, d));
                    format!("{places}; {bases} share {joint}, so {tips} is {digit}")
                });
                return Some(Argument { links: vec![[a, b], [c, d]], ..argument }.concluding(technique, houses, facts));
            }
        }
        None
    }

    /// Strong links on one digit that join up. Their ends take two colours by turns, and one colour has the digit.
    pub fn colouring(&self) -> Option<Deduction> {
        self.digits().find_map(|digit| {
            let links = self.strong_links(digit);
            let mut seen = Vec::new();
            links.iter().find_map(|start| {
                // Each cell, its colour, and the link that led to it.
                let mut reached = vec![(start.ends[0], 0, None)];
                let mut next = usize::from(seen.contains(&start.ends[0]));
                while let Some(&(cell, colour, _)) = reached.get(next) {
                    for link in links.iter().filter(|link| link.ends[0] == cell) {
                        if reached.iter().all(|other| other.0 != link.ends[1]) {
                            reached.push((link.ends[1], 1 - colour, Some(*link)));
                        }
                    }
                    seen.push(cell);
                    next += 1;
                }
                (4..=reached.len()).find_map(|size| self.of_colours(&reached[..size], digit))
            })
        })
    }

    fn of_colours(&self, reached: &[(usize, usize, Option<StrongLink>)], digit: Mask) -> Option<Deduction> {
        let colours = [0, 1].map(|colour| Vec::from_iter(reached.iter().filter(|it| it.1 == colour).map(|it| it.0)));
        let &(last, colour, _) = reached.last()?;
        let clash = colours[colour].iter().find_map(|&cell| Some((cell, self.houses.shared(cell, last)?)));
        let (facts, mut houses) = match clash {
            Some((_, house)) => (colours[colour].iter().map(|&cell| Fact::new(cell, !digit)).collect(), vec![house]),
            None => colours[1 - colour].iter().find_map(|&cell| self.victims(&[cell, last], digit))?,
        };
        let links = || reached.iter().filter_map(|it| it.2);
        houses.extend(links().map(|link| link.house.piece));
        let premises = links().flat_map(|link| Vec::from_iter(link.premises(digit))).collect();
        let (sides, joints) = (colours.clone(), Vec::from_iter(links().map(|link| link.house.piece)));
        let argument = Argument::new(premises, colours.concat(), move |pieces| {
            let digit = words::values(pieces, last, digit, "or");
            let [first, second] = sides.each_ref().map(|cells| words::names(pieces, cells, "and"));
            let joints = list(joints.iter().map(|&house| name(pieces, house)), "and");
            let end = clash.map_or("each of these cells sees both colours".to_string(), |(cell, house)| {
                format!("{} share {}", words::names(pieces, &[cell, last], "and"), name(pieces, house))
            });
            format!(
                "{joints} each have two places for {digit}, which puts it in {first}, or else in {second}; and {end}"
            )
        });
        let argument = Argument { colours: colours.into(), links: links().map(|link| link.ends).collect(), ..argument };
        Some(argument.concluding(Technique::Colouring, houses, facts))
    }
}
