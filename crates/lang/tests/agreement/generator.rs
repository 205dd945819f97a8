//! Random well-typed puzzles on tiny grids.

use super::forms::{self, DEFINITIONS, GRIDS, LAYERS, STATEMENTS};
use fastrand::Rng;

/// About how many answers a puzzle may have, since each is judged. One puzzle in sixteen may have many more.
const FEW_ANSWERS: u64 = 1300;
const MANY_ANSWERS: u64 = 22_000;

struct Generator {
    random: Rng,
    width: u32,
    cells: Vec<u32>,
    layer_forms: Vec<(char, &'static str)>,
    variables: Vec<(char, String)>,
    may_call_helper: bool,
}

impl Generator {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.usize(..options.len())]
    }

    fn atom(&mut self, sort: char) -> String {
        let named: Vec<_> = self.variables.iter().filter(|variable| variable.0 == sort).collect();
        if !named.is_empty() && self.random.u8(..4) > 0 {
            return named[self.random.usize(..named.len())].1.clone();
        }
        let form = match sort {
            'I' => self.pick(&["0", "1", "2", "3", "5", "digit(<C>)", "digit(<C>)", "digit(<C>)", "digit(<C>)"]),
            'B' => self.pick(&["(digit(<C>) == 1)", "(digit(<C>) > 1)", "(digit(<C>) < digit(<C>))"]),
            'k' => self.pick(&["0", "1", "1", "2", "2", "3"]),
            't' => return self.random.u8(2..9).to_string(),
            'l' => {
                let mut cells = self.cells.clone();
                self.random.shuffle(&mut cells);
                let name = |cell: &u32| format!("r{}c{}", cell / self.width + 1, cell % self.width + 1);
                return format!(
                    "[{}]",
                    Vec::from_iter(cells.iter().take(self.random.usize(2..5)).map(name)).join(", ")
                );
            }
            'M' => "{c: digit(c) for c in <l>}",
            'R' => self.pick(forms::RULES),
            'C' | 'c' => {
                let cell = self.cells[self.random.usize(..self.cells.len())];
                return format!("r{}c{}", cell / self.width + 1, cell % self.width + 1);
            }
            'E' => self.pick(&["sides(<c>)", "edges.take(4)", "[e for c in cells if digit(c) == 1 for e in sides(c)]"]),
            'G' => self.pick(&["rows", "columns", "[<l>, <l>]", "areas(<S>)", "[<L>, <l>]"]),
            'L' => self.pick(&["cells", "rows.first", "[c for c in cells if digit(c) != 2]"]),
            'N' => "[digit(c) for c in <L>]",
            'D' => self.pick(&["right", "left", "down", "up_left"]),
            _ => "[c for c in cells if digit(c) != 1]",
        };
        self.fill(form, 0)
    }

    fn expression(&mut self, sort: char, depth: u32) -> String {
        let own: Vec<&str> = self.layer_forms.iter().filter(|form| form.0 == sort).map(|form| form.1).collect();
        if !own.is_empty() && self.random.u8(..5) < if matches!(sort, 'S' | 'E' | 'G') { 4 } else { 2 } {
            let form = self.pick(&own);
            return self.fill(form, depth.saturating_sub(1));
        }
        if depth == 0
            || sort.is_lowercase()
            || matches!(sort, 'E' | 'G')
            || self.random.u8(..10) < if matches!(sort, 'C' | 'D' | 'S') { 7 } else { 1 }
        {
            return self.atom(sort);
        }
        let form = self.pick(match sort {
            'I' => forms::INTS,
            'B' => forms::TESTS,
            'C' => forms::CELLS,
            'N' => forms::INT_LISTS,
            'D' => forms::DIRECTIONS,
            'M' => forms::MAPS,
            'R' => forms::RULES,
            _ => forms::CELL_LISTS,
        });
        let calls_helper = form.contains("helper") || form.contains("nested");
        if calls_helper && !self.may_call_helper { self.atom(sort) } else { self.fill(form, depth - 1) }
    }

    /// A loop's source is written first, out of its variable's sight, and moved behind the `in`:
    /// `start<source><+X>|head in|tail`.
    fn fill(&mut self, form: &str, depth: u32) -> String {
        let Some((before, after)) = form.split_once("<+") else { return self.fill_holes(form, depth) };
        let (start, source) = before.split_at(before.len() - 3);
        let source = self.fill_holes(source, depth);
        let sort = after.chars().next().unwrap();
        let name = format!("v{}", self.variables.len());
        let rest = after[3..].replace(&format!("<@{sort}>"), &name);
        let (head, tail) = rest.split_at(rest.rfind(" in").unwrap() + 3);
        self.variables.push((sort, name));
        let (head, tail) = (self.fill_holes(head, depth), self.fill_holes(tail.trim_start_matches('|'), depth));
        self.variables.pop();
        format!("{start}{head} {source} {tail}")
    }

    fn fill_holes(&mut self, mut form: &str, depth: u32) -> String {
        let mut text = String::new();
        while let Some(start) = form.as_bytes().windows(3).position(|hole| hole[0] == b'<' && hole[2] == b'>') {
            text += &form[..start];
            text += &self.expression(form.as_bytes()[start + 1].into(), depth);
            form = &form[start + 3..];
        }
        text + form
    }
}

/// No, one or two layers beside the digits, and a grid on which all their values can be listed.
fn layers_and_grid(random: &mut Rng, most_answers: u64) -> (Vec<forms::Layer>, (u32, u32, i64, i64)) {
    let count = [0, 0, 1, 1, 1, 1, 1, 1, 2][random.usize(..9)];
    loop {
        let layers: Vec<_> = (0..count).map(|_| LAYERS[random.usize(..LAYERS.len())]).collect();
        let grid @ (height, width, lowest, highest) = GRIDS[random.usize(..GRIDS.len())];
        let digits = ((highest - lowest + 1) as u64).pow(height * width);
        let answers = layers.iter().fold(digits, |answers, layer| answers * layer.2(height * width));
        let share_a_name = count == 2 && layers[0].0.split(':').next() == layers[1].0.split(':').next();
        let has_many_extras = highest - lowest > 4 && layers.iter().any(|layer| layer.0.starts_with("extra"));
        if (16..=most_answers).contains(&answers) && !share_a_name && !has_many_extras {
            return (layers, grid);
        }
    }
}

pub fn most_answers(seed: u64) -> u64 {
    if seed.is_multiple_of(16) { MANY_ANSWERS } else { FEW_ANSWERS }
}

pub fn puzzle(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let (layers, (height, width, lowest, highest)) = layers_and_grid(&mut random, most_answers(seed));
    let cells = (0..height * width).collect();
    let mut generator =
        Generator { random, width, cells, layer_forms: vec![], variables: vec![], may_call_helper: false };
    let wrap = generator.pick(&["none", "none", "none", "horizontal", "vertical", "both"]);
    let mut text = format!("grid: {height}x{width}\ndigits: {lowest}..{highest}\nwrap: {wrap}\n");
    // Forms may name the first two cells, so those are never holes.
    if height * width > 4 && generator.random.u8(..6) == 0 {
        let hole = generator.random.u32(2..height * width);
        text += &format!("holes: r{}c{}\n", hole / width + 1, hole % width + 1);
        generator.cells.retain(|&cell| cell != hole);
    }
    for layer in &layers {
        text += &(generator.fill(layer.0, 0) + "\n");
    }
    text += &generator.fill(DEFINITIONS, 0);
    generator.variables = vec![('I', "x".into()), ('C', "y".into())];
    let helper = generator.fill("require <B>\n  let z = <I> else \"none\"\n  if z > 1 { require <B> }", 1);
    text += &format!("rule helper(x: Int, y: Cell) {{\n  {helper}\n}}\n");
    generator.variables.clear();
    generator.layer_forms = layers.iter().flat_map(|layer| layer.1).copied().collect();
    generator.may_call_helper = true;
    for _ in 0..generator.random.u32(1..=2) {
        let (form, depth) = (generator.pick(STATEMENTS), generator.random.u32(1..=4));
        text += &(generator.fill(form, depth) + "\n");
    }
    text
}
