//! The cheapest weighting of some rows that refutes them, by the simplex method.
//!
//! Scaling spreads its weights over all rows. A vertex has few, in small ratios. The program solved here is the dual: give each
//! block `t` in all, let each row be off by its price at most, and make `t` as large as can be. It has no bound unless
//! the rows clash, and then the multipliers of its constraints are the weights.

use super::Rows;

/// Anything smaller is rounding.
const TINY: f64 = 1e-7;
/// Unequal offsets of about this size keep pivots from going round in circles.
const NUDGE: f64 = 1e-4;

/// Maximises a total subject to `A x <= b` and `x >= 0`, where `b >= 0`.
struct Tableau {
    /// Each constraint and then the negated objective, with the right-hand side last.
    lines: Vec<Vec<f64>>,
    /// For each column, the constraint whose slack it now stands for, if any. Likewise for each line.
    of_columns: Vec<Option<usize>>,
    of_lines: Vec<Option<usize>>,
}

impl Tableau {
    /// The multiplier of each constraint, unless there is no bound or the work runs out.
    fn solve(mut self, work: &mut u64, most_work: u64) -> Option<Vec<f64>> {
        let (height, width) = (self.of_lines.len(), self.of_columns.len());
        // Devex: estimates of the squared length of each edge.
        let mut lengths = vec![1.0; width];
        while *work < most_work {
            let slope = |column: usize| self.lines[height][column] * self.lines[height][column] / lengths[column];
            let rising = (0..width).filter(|&column| self.lines[height][column] < -TINY);
            let Some(column) = rising.max_by(|&a, &b| slope(a).total_cmp(&slope(b))) else {
                let mut multipliers = vec![0.0; height];
                let tight = self.of_columns.iter().zip(&self.lines[height]);
                tight.for_each(|(slack, &price)| slack.iter().for_each(|&line| multipliers[line] = price));
                return Some(multipliers);
            };
            let room = |line: usize| (self.lines[line][width].max(0.0) + TINY * TINY) / self.lines[line][column];
            let limiting = (0..height).filter(|&line| self.lines[line][column] > TINY);
            let line = limiting.min_by(|&a, &b| room(a).total_cmp(&room(b)))?;
            *work += self.pivot(line, column) + 4 * (height + width) as u64;
            let entering = std::mem::replace(&mut lengths[column], 1.0);
            let ratios = lengths.iter_mut().zip(&self.lines[line]);
            ratios.for_each(|(length, ratio)| *length = length.max(ratio * ratio * entering));
        }
        None
    }

    /// Gives the work that it took.
    fn pivot(&mut self, line: usize, column: usize) -> u64 {
        let (mut own, mut touched) = (std::mem::take(&mut self.lines[line]), 0);
        let scale = 1.0 / std::mem::replace(&mut own[column], 1.0);
        own.iter_mut().for_each(|entry| *entry *= scale);
        for other in self.lines.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[column]);
            if factor.abs() > TINY * 1e-4 {
                other.iter_mut().zip(&own).for_each(|(entry, own)| *entry -= factor * own);
                touched += own.len() as u64;
            }
        }
        self.lines[line] = own;
        std::mem::swap(&mut self.of_lines[line], &mut self.of_columns[column]);
        touched / 8
    }
}

/// A weight for each row, such that the total of their sizes times their prices is least. Rows with no price get none.
pub fn cheapest(rows: &Rows, prices: &[Option<f64>], work: &mut u64, most_work: u64) -> Option<Vec<f64>> {
    let priced = || rows.list.iter().zip(prices).enumerate().filter_map(|(at, (row, &price))| Some((at, row, price?)));
    // Column 0 is `t`. A block's first share is what the others leave of that, and so needs no column.
    let (mut firsts, mut width) = (vec![None; rows.blocks.len()], 1);
    for segment in priced().flat_map(|(_, row, _)| &rows.segments[row.segments.clone()]) {
        if firsts[segment.block].is_none() {
            firsts[segment.block] = Some(width);
            width += rows.blocks[segment.block].len() - 1;
        }
    }
    let (mut lines, mut meanings) = (Vec::new(), Vec::new());
    let nudge = |line: usize| NUDGE * (1.0 + (line * 7919 % 1009) as f64 / 1009.0);
    for (index, row, price) in priced() {
        let (mut line, mut least, mut most) = (vec![0.0; width + 1], 0, 0);
        for segment in &rows.segments[row.segments.clone()] {
            let block = &rows.blocks[segment.block];
            let mut numbers = vec![0; block.len()];
            rows.entries[segment.entries.clone()].iter().for_each(|it| numbers[it.0 as usize - block.start] = it.1);
            line[0] += f64::from(numbers[0]);
            let others = line[firsts[segment.block]?..].iter_mut().zip(&numbers[1..]);
            others.for_each(|(entry, number)| *entry = f64::from(number - numbers[0]));
            (least, most) = (least + i64::from(*numbers.iter().min()?), most + i64::from(*numbers.iter().max()?));
        }
        for (sign, bound, binds) in [(1.0, row.max, row.max < most), (-1.0, row.min, row.min > least)] {
            if binds {
                let mut side = Vec::from_iter(line.iter().map(|entry| sign * entry));
                (side[0], side[width]) = (sign * (line[0] - bound as f64), price + nudge(lines.len()));
                lines.push(side);
                meanings.push((index, -sign));
            }
        }
    }
    for (block, first) in rows.blocks.iter().zip(firsts).filter_map(|(block, first)| Some((block, first?))) {
        let mut line = vec![0.0; width + 1];
        line[first..first + block.len() - 1].fill(1.0);
        (line[0], line[width]) = (-1.0, nudge(lines.len()));
        lines.push(line);
    }
    let of_lines = (0..lines.len()).map(Some).collect();
    lines.push((0..=width).map(|column| if column == 0 { -1.0 } else { 0.0 }).collect());
    *work += (lines.len() * width / 4) as u64;
    let multipliers = Tableau { lines, of_columns: vec![None; width], of_lines }.solve(work, most_work)?;
    let mut weights = vec![0.0; rows.list.len()];
    meanings.into_iter().zip(multipliers).for_each(|((row, sign), multiplier)| weights[row] += sign * multiplier);
    Some(weights)
}
