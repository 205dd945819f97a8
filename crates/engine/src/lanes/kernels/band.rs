//! Houses that cut each other into equal parts, as three rows and their three boxes do.

use crate::lanes::{Planner, Row, Sweep};
use crate::lists::Lists;
use crate::state::View;
use crate::{Var, bits};
use fearless_simd::Simd;

/// The most houses on a side of a band.
pub const MAX_SIDE: usize = 4;
/// Bands are looked for among so many houses.
const MAX_HOUSES: usize = 64;

/// `side` houses, the *lines*, that cover the same variables as `side` others, the *boxes*. Each line shares a *segment*
/// of `depth` variables with each box. It does the work of all their `Distinct`s and `Crossings` at under half the cost.
#[derive(Clone)]
pub struct Band {
    pub side: usize,
    pub depth: usize,
    /// Line by line, and in each line segment by segment.
    pub rows: Vec<Row>,
    values: u16,
}

impl Band {
    /// Adds a kernel for each band that `houses` make.
    pub fn plan(planner: &mut Planner, houses: &Lists<Var>) -> Option<()> {
        let houses = Vec::from_iter(houses.iter().take(MAX_HOUSES));
        let (mut homes, mut overlaps) = (vec![0u64; planner.var_count()], vec![[0u8; MAX_HOUSES]; houses.len()]);
        for (index, house) in houses.iter().enumerate() {
            house.iter().for_each(|var| homes[var.index()] |= 1 << index);
        }
        for (house, overlaps) in houses.iter().zip(&mut overlaps) {
            house.iter().flat_map(|var| bits(homes[var.index()])).for_each(|other| overlaps[other as usize] += 1);
        }
        let values = Vec::from_iter(houses.iter().map(|it| it.iter().fold(0, |all, &var| all | planner.domain(var))));
        // For each house, those that are already across it in a band.
        let mut crossed = vec![0u64; houses.len()];
        for (line, first_box) in (0..houses.len()).flat_map(|line| (line..houses.len()).map(move |it| (line, it))) {
            let (size, depth) = (houses[line].len(), overlaps[line][first_box] as usize);
            if !(2..size).contains(&depth) || size > MAX_SIDE * depth || crossed[line] >> first_box & 1 != 0 {
                continue;
            }
            // Disjoint houses, from `first` on, that share a segment with each of `across`.
            let gather = |first: usize, across: u64| {
                (first..houses.len()).fold(0u64, |found, house| {
                    let shares = |others, count| bits(others).all(|it| overlaps[house][it as usize] as usize == count);
                    found
                        | u64::from(values[house] == values[line] && shares(across, depth) && shares(found, 0)) << house
                })
            };
            let boxes = gather(first_box, 1 << line);
            let (lines, side) = (gather(line, boxes), boxes.count_ones() as usize);
            if side * depth != size || lines.count_ones() as usize != side || values[line].count_ones() as usize != size
            {
                continue;
            }
            let mut rows = Vec::with_capacity(side * size);
            for line in bits(lines) {
                crossed[line as usize] |= boxes;
                for own in bits(boxes) {
                    crossed[own as usize] |= lines;
                    let segment = houses[line as usize].iter().filter(|var| homes[var.index()] >> own & 1 != 0);
                    rows.extend(segment.map(|&var| planner.row(var)));
                }
            }
            planner.note_band(bits(lines | boxes).map(|house| houses[house as usize]));
            let cost = 24 * rows.len() + 40 * side * side;
            planner.add(Self { side, depth, rows, values: values[line] as u16 }, cost, 0)?;
        }
        Some(())
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, sweep: &mut Sweep<S>) {
        // The commonest shape gets a copy of its own, in which the compiler unrolls the loops.
        match (self.side, self.depth) {
            (3, 3) => self.run_as(sweep, 3, 3),
            (side, depth) => self.run_as(sweep, side.min(MAX_SIDE), depth),
        }
    }

    /// A segment *needs* the values that are fixed in it, and those with no other place in its line or in its box. They
    /// leave the rest of both, and once they are as many as its variables it holds no others.
    #[inline(always)]
    fn run_as<S: Simd>(&self, sweep: &mut Sweep<S>, side: usize, depth: usize) {
        let (rows, zero) = (&self.rows[..side * side * depth], sweep.all(0));
        let [mut once, mut twice, mut taken, mut needed] = [[[zero; MAX_SIDE]; MAX_SIDE]; 4];
        for line in 0..side {
            for own in 0..side {
                let (mut offered, mut repeated, mut fixed) = (zero, zero, zero);
                for &row in &rows[(line * side + own) * depth..][..depth] {
                    let domain = sweep.get(row);
                    repeated |= offered & domain;
                    offered |= domain;
                    fixed |= domain & domain.is_single();
                }
                (once[line][own], twice[line][own], taken[line][own]) = (offered, repeated, fixed);
            }
        }
        for line in 0..side {
            for own in 0..side {
                let (mut in_line, mut in_box) = (zero, zero);
                for step in 1..side {
                    in_line |= once[line][after(own, step, side)];
                    in_box |= once[after(line, step, side)][own];
                }
                needed[line][own] = taken[line][own] | !(in_line & in_box) & self.values;
            }
        }
        let mut faults = zero;
        for line in 0..side {
            for own in 0..side {
                let (needs, mut barred) = (needed[line][own], zero);
                for step in 1..side {
                    barred |= needed[line][after(own, step, side)] | needed[after(line, step, side)][own];
                }
                let mut last = needs;
                for _ in 1..depth {
                    last &= last - 1;
                }
                let allowed = once[line][own] & !barred & (needs | last.is_zero());
                faults |= needs & !allowed | last & (last - 1);
                let (lonely, free) = (needs & !twice[line][own], !taken[line][own]);
                for &row in &rows[(line * side + own) * depth..][..depth] {
                    let domain = sweep.get(row);
                    let hidden = domain & lonely;
                    sweep.narrow(row, (hidden | hidden.is_zero() & (free | domain.is_single())) & allowed);
                }
            }
        }
        sweep.reject(!faults.is_zero());
    }
}

/// The place so many steps further round a ring.
#[inline(always)]
fn after(place: usize, steps: usize, len: usize) -> usize {
    (if place + steps < len { place + steps } else { place + steps - len }) % MAX_SIDE
}
