//! Each of the engine's constraints for CP-SAT, by one of its own where it has one.

use super::encoding::{Translation, values};
use super::proto::{Bool, Linear, TRUE};
use ninefold_engine::{Automaton, Constraint, Lit, Lookup, Mask, Model, Tuple, Values, Var, bits};

/// A table whose rows stand for more tuples than this gets a Boolean for each row instead.
const MOST_TUPLES: f64 = 2000.0;

pub fn translate(model: &Model) -> Translation<'_> {
    let mut translation = Translation::new(model);
    for (guard, constraint) in model.constraints() {
        let guard = translation.lit(*guard);
        translation.post(guard, constraint);
    }
    translation
}

impl Translation<'_> {
    fn post(&mut self, guard: Bool, constraint: &Constraint) {
        match constraint {
            Constraint::Clause(lits) => {
                let lits = self.lits(lits.iter().copied());
                self.proto.any(&[guard], lits);
            }
            Constraint::Distinct(vars) => self.distinct(guard, vars),
            Constraint::DistinctAmong(members) => self.distinct_among(guard, members),
            Constraint::Occurs { members, held } => self.occurs(guard, members, held),
            Constraint::Ladder { rungs, height } => self.ladder(guard, rungs, *height),
            Constraint::Combinations { vars, sets } => self.combinations(guard, vars, sets),
            Constraint::Pair { first, second, allowed } => {
                let rows = (0..Mask::BITS).zip(allowed.iter()).map(|(bit, &partners)| [1 << bit, partners].into());
                self.table(guard, &[*first, *second], &Vec::from_iter(rows));
            }
            Constraint::Table { vars, rows } => self.table(guard, vars, rows),
            Constraint::Sum { terms, min, max } => {
                let terms = Vec::from_iter(terms.iter().map(|term| self.summand(term.when, &term.value)));
                self.proto.between(&[guard], Linear::total(terms), *min, *max);
            }
            Constraint::Accepts { vars, automaton } => self.accepts(guard, vars, automaton),
            Constraint::First { cases, result } => self.first(guard, cases, *result),
            Constraint::Before { pairs, or_equal } => self.before(guard, pairs, *or_equal),
            Constraint::Variety { vars, count } => self.variety(guard, vars, *count),
            Constraint::Connected(graph) => self.connected(guard, *graph),
            Constraint::Cycle(graph) => self.cycle(guard, *graph),
            Constraint::Area { graph, root, inside } => {
                for (found, stated) in self.area(*graph, *root).into_iter().zip(self.lits(inside.iter().copied())) {
                    self.proto.equivalent(&[guard], found, stated);
                }
            }
            Constraint::AreaSum { graph, root, values, min, max } => {
                let terms = self.area(*graph, *root).into_iter().zip(values.iter());
                let total = Linear::total(terms.map(|(inside, value)| self.term(inside, value)));
                self.proto.between(&[guard], total, *min, *max);
            }
            Constraint::AreasDistinct { graph, vars } => self.areas_distinct(guard, *graph, vars),
            Constraint::Division(graph) => self.division(guard, *graph),
            Constraint::Regions { graph, labels, count, size, anchors } => {
                self.regions(guard, *graph, labels, *count, *size, anchors);
            }
            Constraint::AreaTotals { graph, values, totals, height } => {
                for (rungs, total) in totals.iter().zip(self.area_totals(*graph, values)) {
                    self.ladder(guard, rungs, *height);
                    let (held, is_full) =
                        (Linear::total(self.ints(rungs)), self.lit(rungs[rungs.len() - 1].is(*height)));
                    self.proto.equal(&[guard, !is_full], held, total);
                    self.proto.between(&[guard, is_full], total, rungs.len() as i64 * i64::from(*height), i64::MAX);
                }
            }
        }
    }

    fn summand(&mut self, when: Lit, value: &Lookup) -> Linear {
        if when.var != value.var {
            let when = self.lit(when);
            return self.term(when, value);
        }
        let counted = self.domain(when.var) & when.mask;
        let table = (0..Mask::BITS).map(|bit| if counted >> bit & 1 == 0 { 0 } else { value.values.at(bit) });
        self.term(TRUE, &Lookup { var: value.var, values: Values::Table(table.collect()) })
    }

    fn distinct(&mut self, guard: Bool, vars: &[Var]) {
        if guard == TRUE {
            self.proto.all_different(&[], &self.ints(vars));
        } else {
            self.distinct_among(guard, &Vec::from_iter(vars.iter().map(|&var| (Lit::TRUE, var))));
        }
    }

    fn distinct_among(&mut self, guard: Bool, members: &[(Lit, Var)]) {
        for bit in bits(self.union(members.iter().map(|member| member.1))) {
            let holders = Linear::total(members.iter().map(|&(when, var)| {
                let both = self.lits([when, var.is(bit)]);
                self.and(&both)
            }));
            self.proto.between(&[guard], holders, 0, 1);
        }
    }

    fn occurs(&mut self, guard: Bool, members: &[(Lit, Var)], held: &[Lit]) {
        for bit in 0..Mask::BITS {
            let lacks = Vec::from_iter(members.iter().map(|&(when, var)| {
                let both = self.lits([when, var.is(bit)]);
                !self.and(&both)
            }));
            let (is_lacking, is_held) =
                (self.and(&lacks), self.lit(held.get(bit as usize).copied().unwrap_or(Lit::FALSE)));
            self.proto.equivalent(&[guard], !is_lacking, is_held);
        }
    }

    fn ladder(&mut self, guard: Bool, rungs: &[Var], height: u32) {
        rungs.iter().for_each(|&rung| self.proto.between(&[guard], self.int(rung), 0, height.into()));
        for pair in rungs.windows(2) {
            let ways = self.lits([pair[0].is(height), pair[1].is(0)]);
            self.proto.any(&[guard], ways);
        }
    }

    /// One set is chosen, and each value occurs as often as in it.
    fn combinations(&mut self, guard: Bool, vars: &[Var], sets: &[Mask]) {
        self.distinct(guard, vars);
        let chosen = Vec::from_iter(sets.iter().map(|_| self.proto.bool()));
        self.proto.equal(&[], Linear::total(chosen.iter().copied()), guard);
        for bit in bits(sets.iter().fold(self.union(vars.iter().copied()), |all, set| all | set)) {
            let holders = Linear::total(self.lits(vars.iter().map(|var| var.is(bit))));
            let wanted = sets.iter().zip(&chosen).filter(|(set, _)| *set >> bit & 1 != 0).map(|(_, &chosen)| chosen);
            self.proto.equal(&[guard], holders, Linear::total(wanted));
        }
    }

    fn table(&mut self, guard: Bool, vars: &[Var], rows: &[Tuple]) {
        let live = |row: &Tuple| Vec::from_iter(row.iter().zip(vars).map(|(mask, &var)| mask & self.domain(var)));
        let rows = Vec::from_iter(rows.iter().map(live).filter(|row| !row.contains(&0)));
        let size = |row: &Vec<Mask>| row.iter().map(|mask| f64::from(mask.count_ones())).product::<f64>();
        let tuple_count: f64 = rows.iter().map(size).sum();
        if !vars.is_empty() && !rows.is_empty() && tuple_count <= MOST_TUPLES.max(rows.len() as f64) {
            let extended = |starts: Vec<Vec<i64>>, &mask: &Mask| {
                starts.iter().flat_map(|start| values(mask).map(move |value| [&start[..], &[value]].concat())).collect()
            };
            let tuples = rows.iter().flat_map(|row| row.iter().fold(vec![Vec::new()], extended));
            return self.proto.table(&[guard], &self.ints(vars), &Vec::from_iter(tuples.flatten()));
        }
        let chosen = Vec::from_iter(rows.iter().map(|_| self.proto.bool()));
        self.proto.equal(&[], Linear::total(chosen.iter().copied()), guard);
        for (column, &var) in vars.iter().enumerate() {
            for (row, &chosen) in rows.iter().zip(&chosen) {
                let fits = self.lit(var.within(row[column]));
                self.proto.any(&[chosen], [fits]);
            }
            for bit in bits(self.domain(var)) {
                let supports = rows.iter().zip(&chosen).filter(|(row, _)| row[column] >> bit & 1 != 0);
                let is_taken = self.lit(var.is(bit));
                self.proto.any(&[guard, is_taken], supports.map(|(_, &chosen)| chosen));
            }
        }
    }

    /// CP-SAT's automata are deterministic. Any other becomes what it makes of those: a table for each step.
    fn accepts(&mut self, guard: Bool, vars: &[Var], Automaton { starts, accepts, moves }: &Automaton) {
        let read = self.union(vars.iter().copied());
        let mut steps = Vec::new();
        for (state, moves) in (0..).zip(moves) {
            for &(mask, next) in moves {
                steps.extend(values(mask & read).map(|value| [state, value, next.into()]));
            }
        }
        steps.sort_unstable();
        steps.dedup();
        let (finals, vars) = (Vec::from_iter((0..accepts.len()).filter(|&state| accepts[state])), self.ints(vars));
        if vars.is_empty() || starts.is_empty() || finals.is_empty() || steps.is_empty() {
            let is_accepted = vars.is_empty() && starts.iter().any(|&start| accepts[start as usize]);
            return self.proto.any(&[guard], is_accepted.then_some(TRUE));
        }
        if starts.len() == 1 && steps.windows(2).all(|pair| pair[0][..2] != pair[1][..2]) {
            return self.proto.automaton(&[guard], &vars, starts[0], &finals, &steps);
        }
        let mut state = self.proto.int(starts.iter().map(|&start| start.into()));
        for (position, &var) in (1..).zip(&vars) {
            let allowed = (0..accepts.len()).filter(|&state| position < vars.len() || accepts[state]);
            let next = self.proto.int(allowed.map(|state| state as i64));
            self.proto.table(&[guard], &[state, var, next], steps.as_flattened());
            state = next;
        }
    }

    fn first(&mut self, guard: Bool, cases: &[(Lit, Var)], result: Var) {
        let mut is_reached = guard;
        for &(when, var) in cases {
            let when = self.lit(when);
            self.proto.equal(&[is_reached, when], self.int(result), self.int(var));
            is_reached = self.and(&[is_reached, !when]);
        }
        self.proto.any(&[is_reached], []);
    }

    fn variety(&mut self, guard: Bool, vars: &[Var], count: Var) {
        let taken = Linear::total(bits(self.union(vars.iter().copied())).map(|bit| {
            let others = self.lits(vars.iter().map(|var| !var.is(bit)));
            !self.and(&others)
        }));
        self.proto.between(&[guard], taken.plus(-1, self.int(count)), 1, 1);
    }

    fn before(&mut self, guard: Bool, pairs: &[[Var; 2]], or_equal: bool) {
        let mut is_reached = guard;
        for pair in pairs {
            let [first, second] = pair.map(|var| self.int(var));
            let is_tied = self.are_equal(first, second);
            self.proto.between(&[is_reached], Linear::from(second).plus(-1, first), 0, i64::MAX);
            is_reached = self.and(&[is_reached, is_tied]);
        }
        self.proto.any(&[is_reached], or_equal.then_some(TRUE));
    }
}
