//! Which pieces a player looks at together.

use super::Technique;
use super::houses::Houses;
use super::reasoner::Reasoner;
use super::{areas, leftovers};
use crate::{fact, sorted};
use indexmap::IndexMap;
use ninefold_lang::{Form, Piece, Pieces, Place, Total};
use ninefold_syntax::program::Cell;

/// A clue about no more numbers than this is never taken apart.
pub const LARGEST_PLAIN: usize = 16;
/// With more unknowns than this a clue is wide, and is not tried value by value.
const LARGEST_EXACT: usize = 40;
/// A statement with more wide pieces than this has one reasoner for them all.
const MOST_WIDE_APART: usize = 24;
/// A statement with more pieces than this is a rule of the whole grid, and they are no clues of their own.
const MOST_CLUES_OF_RULE: usize = 40;
/// No more pairs of clues are looked at.
const MOST_PAIRS: usize = 500;
/// An unknown that more clues read than this, such as a source of light, does not make a pair of each two.
const MOST_SHARERS: usize = 8;

/// A reasoner for each clue alone, and then for the sets of them that are worth a look. `skipped` pieces get none.
pub fn reasoners(pieces: &Pieces, houses: &Houses, totals: &[Vec<Total>], skipped: &[bool]) -> Vec<Reasoner> {
    let groups = Groups::new(pieces, houses, totals);
    let (mut found, mut clues, mut rules) = (Vec::new(), Vec::new(), Vec::new());
    let mut by_subject = vec![Vec::new(); pieces.subjects.len()];
    let own = pieces.tallies.first().map_or(pieces.list.len(), |tally| tally.counts[0].1);
    (0..own).for_each(|index| by_subject[pieces.list[index].subject].push(index));
    for (subject, group) in pieces.subjects.iter().zip(by_subject) {
        let (scope, parts) = (groups.scope(&group), Vec::from_iter(group.iter().copied().filter(|&it| !skipped[it])));
        let is_clue = !parts.is_empty() && !subject.cells.is_empty() && scope.len() <= LARGEST_EXACT;
        let is_plain = scope.len() <= LARGEST_PLAIN && scope.iter().all(|&unknown| fact::is_number(pieces, unknown));
        if !is_clue || !is_plain && group.len() > 1 {
            let (wide, small): (Vec<usize>, Vec<usize>) = parts.iter().partition(|&&piece| groups.is_wide(piece));
            found.extend(small.iter().map(|&piece| groups.alone(vec![piece])));
            found.extend(groups.of_wide(&wide));
            for alike in groups.by_statement(&small).into_iter().filter(|_| !is_clue) {
                match alike.len() {
                    ..=MOST_CLUES_OF_RULE => clues.extend(alike.into_iter().map(|piece| vec![piece])),
                    _ => rules.push(alike),
                }
            }
        }
        if is_clue {
            found.push(groups.alone(group.clone()));
            clues.push(group);
        }
    }
    // Several rules on the same two or three cells are read as one.
    let mut by_scope = IndexMap::<&[usize], Vec<usize>>::new();
    rules.iter().flatten().for_each(|&piece| by_scope.entry(&pieces.list[piece].scope).or_default().push(piece));
    found.extend(by_scope.into_values().filter(|alike| alike.len() > 1).map(|alike| groups.alone(alike)));
    for tally in &pieces.tallies {
        let mut reasoner = groups.of(Technique::DigitsInUse, [&tally.clues[..], &[tally.total]].concat());
        reasoner.is_exact = true;
        found.push(reasoner);
    }

    let areas: Vec<&Reasoner> = found
        .iter()
        .filter(|it| it.technique == Technique::AreaSum && areas::among(pieces, &it.pieces).count() > 0)
        .collect();
    let apart = pairs(&areas).filter(|(first, second)| first.scope == second.scope).take(2 * MOST_PAIRS);
    let apart = apart.map(|(a, b)| groups.of(Technique::AreasApart, [&a.pieces[..1], &b.pieces].concat()));
    found.extend(Vec::from_iter(apart));
    for (equation, used) in leftovers::equations(pieces, houses) {
        let mut reasoner = Reasoner::new(Technique::Innies, used, equation.terms.iter().map(|term| term.0).collect());
        reasoner.equation = Some(equation);
        found.push(groups.exact(reasoner));
    }
    found.extend(groups.together(clues, &rules));
    found
}

struct Groups<'a> {
    pieces: &'a Pieces<'a>,
    houses: &'a Houses,
    /// Pieces of rules for the whole grid that limit a count, such as the doublers of a row.
    limits: Vec<usize>,
    /// For each cell, the pieces of such rules that tie its own unknowns together.
    of_cell: IndexMap<Cell, Vec<usize>>,
    /// For the cells of each house, the pieces of such rules that are about just those.
    of_house: IndexMap<Vec<Cell>, Vec<usize>>,
}

impl<'a> Groups<'a> {
    fn new(pieces: &'a Pieces<'a>, houses: &'a Houses, totals: &[Vec<Total>]) -> Self {
        let (limits, of_cell, of_house) = Default::default();
        let mut groups = Self { pieces, houses, limits, of_cell, of_house };
        let full =
            houses.list.iter().filter(|house| house.cells.len() > 3 && crate::citation::is_house(pieces, house.piece));
        groups.of_house = full.map(|house| (groups.cells(&house.cells), Vec::new())).collect();
        let is_general = |piece: &Piece| {
            pieces.subjects[piece.subject].cells.is_empty()
                && piece.scope.len() > 1
                && piece.scope.iter().all(|&unknown| matches!(pieces.unknowns[unknown].place, Place::Cell(_)))
        };
        for (index, piece) in pieces.list.iter().enumerate().filter(|entry| is_general(entry.1)) {
            let cells = groups.cells(&piece.scope);
            let is_limit = |total: &Total| {
                total.conditions.is_empty()
                    && total.max <= 2
                    && total.summands.iter().all(|summand| summand.numbers.iter().all(|&number| number >= 0))
            };
            if let [cell] = cells[..] {
                groups.of_cell.entry(cell).or_default().push(index);
            } else if cells.len() > 4 && !totals[index].is_empty() && totals[index].iter().all(is_limit) {
                groups.limits.push(index);
            }
            groups.of_house.get_mut(&cells).into_iter().for_each(|own| own.push(index));
        }
        groups.limits.retain(|&limit| {
            totals[limit][0].summands.iter().all(|summand| {
                summand.unknowns.len() <= 2 && summand.unknowns.last().is_some_and(|&it| !fact::is_number(pieces, it))
            })
        });
        groups
    }

    fn is_wide(&self, piece: usize) -> bool {
        let piece = &self.pieces.list[piece];
        piece.scope.len() > LARGEST_EXACT || matches!(piece.form, Form::Connected | Form::Layer(_)) || self.roams(piece)
    }

    /// Whether the piece totals an area that may spread over most of the grid, and not just over a box or the like.
    fn roams(&self, piece: &Piece) -> bool {
        matches!(piece.form, Form::AreaSum(_))
            && 2 * self.cells(&piece.scope).len() > self.pieces.program.grid.area() as usize
    }

    fn scope(&self, group: &[usize]) -> Vec<usize> {
        sorted(group.iter().flat_map(|&piece| &self.pieces.list[piece].scope).copied())
    }

    fn cells(&self, scope: &[usize]) -> Vec<Cell> {
        sorted(scope.iter().flat_map(|&unknown| self.pieces.unknowns[unknown].place.cells()))
    }

    fn by_statement(&self, group: &[usize]) -> Vec<Vec<usize>> {
        let mut statements = IndexMap::<_, Vec<usize>>::new();
        group.iter().for_each(|&piece| statements.entry(self.pieces.list[piece].origin).or_default().push(piece));
        statements.into_values().collect()
    }

    fn of(&self, technique: Technique, group: Vec<usize>) -> Reasoner {
        let scope = self.scope(&group);
        Reasoner::new(technique, group, scope)
    }

    /// The reasoner as one that tries every value, with what the houses and the like forbid within its scope.
    fn exact(&self, mut reasoner: Reasoner) -> Reasoner {
        reasoner.is_exact = true;
        // With its houses, a clue on most of the grid would be the puzzle itself, and trying it would be a search.
        let (cells, area) = (self.cells(&reasoner.scope).len(), self.pieces.program.grid.area() as usize);
        if cells > LARGEST_PLAIN / 2 && 2 * cells > area {
            return reasoner;
        }
        reasoner.houses = houses_among(self.houses, &reasoner);
        let has_flag = |unknown: &&usize| reasoner.scope.contains(unknown) && !fact::is_number(self.pieces, **unknown);
        let binds = |&limit: &usize| self.pieces.list[limit].scope.iter().filter(has_flag).count() > 1;
        let limits = self.limits.iter().copied().filter(|limit| !reasoner.pieces.contains(limit)).filter(binds);
        let is_limit = matches!(reasoner.pieces[..], [only] if self.limits.contains(&only));
        reasoner.houses.extend(Vec::from_iter(limits.filter(|_| !is_limit)));
        reasoner
    }

    /// The pieces, and what ties together the unknowns that they read in each cell.
    fn with_cells(&self, mut group: Vec<usize>) -> Vec<usize> {
        let scope = self.scope(&group);
        let read = |piece: usize| self.pieces.list[piece].scope.iter().filter(|it| scope.contains(it)).count();
        let ties = self.cells(&scope).into_iter().filter_map(|cell| self.of_cell.get(&cell)).flatten();
        group.extend(Vec::from_iter(ties.copied().filter(|&piece| read(piece) > 1 && !group.contains(&piece))));
        group
    }

    fn alone(&self, mut group: Vec<usize>) -> Reasoner {
        let list = &self.pieces.list;
        let forms = group.iter().map(|&piece| &list[piece].form).filter(|form| **form != Form::Distinct);
        let technique = match forms.collect::<Vec<_>>()[..] {
            [Form::Sum(_)] => Technique::Combinations,
            [Form::Connected] => Technique::Connectivity,
            [Form::Layer(_)] => Technique::WholeLayer,
            [Form::DistinctAmong(_)] => Technique::AreaRepeats,
            [Form::AreaSum(_)] if group.iter().any(|&piece| self.is_wide(piece)) => Technique::AreaSum,
            _ => Technique::Clue,
        };
        if technique == Technique::AreaSum {
            let scope = self.scope(&group);
            group.extend(list.iter().position(|it| matches!(it.form, Form::DistinctAmong(_)) && it.scope == scope));
        }
        match matches!(technique, Technique::Combinations | Technique::Clue)
            && self.scope(&group).len() <= LARGEST_EXACT
        {
            // A house's own requirement, such as its one doubler, is tried in every way with the rest of the house.
            true if group.len() == 1 && self.of_house.values().any(|own| own.len() > 2 && own.contains(&group[0])) => {
                let mut reasoner = self.of(technique, group);
                (reasoner.is_exact, reasoner.is_propagated) = (true, true);
                reasoner
            }
            true => self.exact(self.of(technique, self.with_cells(group))),
            false => self.of(technique, group),
        }
    }

    /// For the wide pieces of one subject. Together they may say more, through what no player writes down, such as
    /// the direction of a path.
    fn of_wide(&self, wide: &[usize]) -> Vec<Reasoner> {
        let apart = |alike: Vec<usize>| match alike.len() {
            ..=MOST_WIDE_APART => alike.into_iter().map(|piece| self.alone(vec![piece])).collect(),
            _ => vec![self.of(Technique::Clue, alike)],
        };
        let mut found: Vec<Reasoner> = self.by_statement(wide).into_iter().flat_map(apart).collect();
        let is_plain = |&piece: &usize| matches!(self.pieces.list[piece].form, Form::Connected | Form::Layer(_));
        found.extend((!wide.iter().all(is_plain)).then(|| self.of(Technique::WholeRule, wide.to_vec())));
        found
    }

    /// The houses in which a scope has two or more cells.
    fn homes(&self, scope: &[usize]) -> Vec<usize> {
        let cells = self.cells(scope);
        let shares = |house: &Vec<Cell>| cells.iter().filter(|cell| house.binary_search(cell).is_ok()).count() > 1;
        self.of_house.keys().enumerate().filter(|entry| shares(entry.1)).map(|entry| entry.0).collect()
    }

    /// The pieces, with all that fills a house on the layers that they read, if that says more and is not too much.
    fn with_house(&self, technique: Technique, group: &[usize], home: usize) -> Option<Reasoner> {
        let (scope, layer) = (self.scope(group), |unknown: &usize| self.pieces.unknowns[*unknown].layer);
        let layers = sorted(scope.iter().map(layer));
        let is_read = |&piece: &usize| self.pieces.list[piece].scope.iter().all(|it| layers.contains(&layer(it)));
        let added = self.of_house[home].iter().copied().filter(|piece| !group.contains(piece)).filter(is_read);
        let whole = self.of(technique, self.with_cells(group.iter().copied().chain(added).collect()));
        let is_loose = |&piece: &usize| self.houses.list.iter().any(|house| house.piece == piece && house.needs == 0);
        let says_more = whole.scope != scope && !whole.pieces[group.len()..].iter().all(is_loose);
        (says_more && whole.scope.len() <= LARGEST_EXACT).then(|| self.exact(whole))
    }

    /// Reasoners for a clue with a house, a house with a rule of the whole grid, and two clues that meet.
    fn together(&self, clues: Vec<Vec<usize>>, rules: &[Vec<usize>]) -> Vec<Reasoner> {
        let is_of_house = |clue: &[usize]| self.of_house.values().any(|own| own.contains(&clue[0]));
        let scopes = clues.into_iter().filter(|clue| !is_of_house(clue)).map(|clue| (self.scope(&clue), clue));
        let clues = Vec::from_iter(scopes.filter(|(scope, _)| scope.len() > 1));
        let mut sharers = vec![0; self.pieces.unknowns.len()];
        clues.iter().flat_map(|clue| &clue.0).for_each(|&unknown| sharers[unknown] += 1);
        let own = |scope: &[usize]| Vec::from_iter(scope.iter().copied().filter(|&it| sharers[it] <= MOST_SHARERS));
        let clues = Vec::from_iter(clues.iter().map(|(scope, clue)| (clue, scope, self.homes(&own(scope)))));
        // The pieces, and what the rules of the whole grid say of their unknowns.
        let with_rules = |group: Vec<usize>| {
            let (group, scope) = (self.with_cells(group.clone()), self.scope(&group));
            let is_inside =
                |&piece: &usize| self.pieces.list[piece].scope.iter().all(|it| scope.binary_search(it).is_ok());
            let inside =
                Vec::from_iter(rules.iter().flatten().copied().filter(is_inside).filter(|it| !group.contains(it)));
            (inside.len(), [group, inside].concat())
        };
        let mut found = Vec::new();
        for (clue, _, homes) in &clues {
            found.extend(homes.iter().filter_map(|&home| self.with_house(Technique::ClueAndHouse, clue, home)));
        }
        for house in self.of_house.values() {
            let (of_rules, whole) = with_rules(house.clone());
            if (of_rules > 1 || house.len() > 2) && self.scope(&whole).len() <= LARGEST_EXACT {
                found.push(self.exact(self.of(Technique::ClueAndHouse, whole)));
            }
        }
        let with_any = clues.iter().map(|clue| with_rules(clue.0.clone())).filter(|(of_rules, _)| *of_rules > 0);
        found.extend(with_any.map(|(_, whole)| self.exact(self.of(Technique::TwoClues, whole))));
        let mut meeting = Vec::from_iter(pairs(&clues).filter_map(|(first, second)| {
            let shared = own(first.1).iter().filter(|unknown| second.1.contains(unknown)).count();
            let homes = Vec::from_iter(first.2.iter().copied().filter(|home| second.2.contains(home)));
            let size = first.1.len() + second.1.len() - shared;
            (shared + homes.len() > 0 && size <= LARGEST_EXACT)
                .then(|| (size, [&first.0[..], second.0].concat(), homes))
        }));
        meeting.sort_by_key(|pair| pair.0);
        meeting.truncate(MOST_PAIRS);
        found.extend(meeting.iter().map(|pair| self.exact(self.of(Technique::TwoClues, with_rules(pair.1.clone()).1))));
        let with_houses = meeting.iter().flat_map(|pair| pair.2.iter().map(move |&home| (&pair.1, home)));
        let fills = |&(group, home): &(&Vec<usize>, usize)| {
            let (house, cells) =
                (self.of_house.get_index(home).map_or(&[][..], |it| it.0), self.cells(&self.scope(group)));
            2 * cells.iter().filter(|cell| house.contains(cell)).count() + 1 >= house.len()
        };
        let with_houses =
            with_houses.filter(fills).filter_map(|(group, home)| self.with_house(Technique::TwoClues, group, home));
        found.extend(with_houses.take(MOST_PAIRS / 4));
        found
    }
}

fn pairs<T>(items: &[T]) -> impl Iterator<Item = (&T, &T)> {
    (0..items.len()).flat_map(move |first| items[first + 1..].iter().map(move |second| (&items[first], second)))
}

/// The pieces of the houses that tell a reasoner something new about which of its cells differ.
pub fn houses_among(houses: &Houses, reasoner: &Reasoner) -> Vec<usize> {
    let mut members: Vec<(usize, usize)> =
        reasoner.scope.iter().flat_map(|&cell| houses.of[cell].iter().map(move |&house| (house, cell))).collect();
    members.sort_unstable();
    let is_lowered = |piece: usize| reasoner.equation.is_none() && reasoner.pieces.contains(&piece);
    let mut overlaps: Vec<_> = members.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1).collect();
    overlaps.sort_by_key(|same| (std::cmp::Reverse(same.len()), !is_lowered(houses.list[same[0].0].piece)));
    let is_summed = |cell: usize| {
        reasoner.equation.iter().any(|sum| sum.is_distinct && sum.terms.iter().any(|term| term.0 == cell))
    };
    overlaps.retain(|same| !same.iter().all(|member| is_summed(member.1)));
    let mut kept: Vec<usize> = Vec::new();
    for same in overlaps {
        if !kept.iter().any(|&house| same.iter().all(|member| houses.list[house].has(member.1))) {
            kept.push(same[0].0);
        }
    }
    kept.into_iter().map(|house| houses.list[house].piece).filter(|&piece| !is_lowered(piece)).collect()
}
