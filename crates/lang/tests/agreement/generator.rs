//! Random well-typed puzzles on tiny grids.
//!
//! A form is source text with holes. `<X>` is any expression of sort X, and `<+X>` binds a new variable of that sort
//! for the rest of the form; `<@X>` names that variable again.

use fastrand::Rng;

#[rustfmt::skip]
const INTS: &[&str] = &[
    "digit(<C>)", "digit(<C>)", "value(<C>)", "(<I> + <I>)", "(<I> - <I>)", "(<I> * <I>)", "(<I> // <I>)", "(<I> % <I>)",
    "(-<I>)", "(37 * <I> + <I>)", "(<I> % 3)", "(<I> // 2)", "abs(<I>)", "min(<I>, <I>)", "max(<N>)", "min(<N>)",
    "sum(<N>)", "sum(<N>)", "product(<N>)", "count_distinct(<N>)", "count_distinct(<L>)", "<L>.length", "<N>[<I>]",
    "<N>.first", "<N>.last", "<C>.row", "<C>.column", "distance2(<C>, <C>)", "(if <B> then <I> else <I>)",
    "count(<L><+C>|<B> for <@C> in)", "index_of(<L>, <C>)", "areas(<S>).length", "runs(<L>, <L>).length",
    "sum(digit(c) for c in area_at(<C>, <S>))", "area_at(<C>, <S>).length", "{r1c1: <I>, r1c2: <I>}[<C>]",
    "(fold s = <I> for n in <N> then (s * 2 + n) % 5)", "(fold s = 0 for n in <N> then if s + n > 3 then 0 else s + n)",
    "(fold s = [0, 0] for n in <N> then if n > s[1] then [n, s[2] + 1] else s)[2]", "number(<L>)",
    "[digit(c) + c.row for c in cells + <L> if digit(<C>) > 1 or digit(c) == 2].first",
    "([digit(c) for c in cells if digit(c) != <I>] + [7]).first", "[digit(c) for c in cells + cells if digit(c) > 1].last",
    "selections([-1, 2, 0, 3, 2], <I>).length", "sum(i * n for i, n in numbered(<N>))",
];
#[rustfmt::skip]
const TESTS: &[&str] = &[
    "(<I> == <I>)", "(<I> == <I>)", "(<I> != <I>)", "(<I> < <I>)", "(<I> >= <I>)", "(<I> <= <I> <= <I>)", "(not <B>)",
    "(<B> and <B>)", "(<B> or <B>)", "(<B> or <B> or <B>)", "(<B> implies <B>)", "(<B> == <B>)", "(<C> == <C>)",
    "(<C> < <C>)", "(if <B> then <B> else <B>)", "(<C> in <L>)", "(<I> in <N>)", "(<L> == <L>)", "(<N> == <N>)",
    "distinct(<N>)", "distinct(<L>)", "connected(<L>)", "adjacent(<C>, <C>)", "all(<L><+C>|<B> for <@C> in)",
    "any(<N><+I>|<B> for <@I> in)", "([<I>, <I>] in [[1, 2], [2, 2], [3, 1], [0, 1]])", "helper(<I>, <C>)",
    "([<I>, <I>, <I>] in [[1, 2, 1], [2, 2, 1], [1, 1, 2], [2, 1, 3]])", "matches(<N>, \"1*(2|3)[^1]?.*\")",
    "accepts(<N>, [0], [0, 2], [[0, 1, 1, 3], [0, 0, 2], [1, 0, 1, -1], [1, 2, 1, 2], [2, 0, 0, 3]])",
    "(count([<B>, <B>, <B>]) == 3)", "(sum(w for w, t in zip([2, -1, 3], [<B>, <B>, <B>]) if t) < 0)",
    "(<N> < <N>)", "([digit(<C>), digit(<C>), digit(<C>)] <= [digit(<C>), digit(<C>)] + <N>)",
    "all(a <= b for a, b in pairs(<N>))", "any(a + b == 4 for a, b in all_pairs(<N>))",
    "all(a != b for a, b in zip(<N>, <N>))", "all(sum(w) > 2 for w in windows(<N>, 2))",
    "any(sum(w) == 3 for w in chunks(<N>, 2))", "all(r.length < 3 for r in runs(<L>, <L>))",
    "(step(<C>, <D>) == none)", "any(sum(digit(c) for c in a) == <I> for a in areas(<S>))",
];
#[rustfmt::skip]
const CELLS: &[&str] = &[
    "<L>.first", "<L>.last", "<L>[<I>]", "step(<C>, <D>)", "cell(<I>, <I>)", "(if <B> then <C> else <C>)",
    "shift(<C>, 0, <I>)", "(fold c = <C> for n in <N> then if n > 1 then cells[c.column] else c)",
];
#[rustfmt::skip]
const CELL_LISTS: &[&str] = &[
    "[<L><+C>|<@C> for <@C> in|if <B>]", "[<L><+C>|<@C> for <@C> in|if <B>]", "[<C>, <C>]", "neighbours(<C>)",
    "ray(<C>, <D>)", "(not <L>)", "(<L> + <L>)", "<L>.but_first", "<L>.but_last", "<L>.reversed", "<L>.take(<I>)",
    "<L>.drop(<I>)", "unique(<L>)", "<L>.before_first(<L>)", "<L>.through_first(<L>)", "area_at(<C>, <S>)",
    "trace(<C>, <D>, {c: {right: if digit(c) == 1 then <D> else down, down: if <B> then left else none} for c in <L>})",
    "trace(r1c1, right, {c: {d: if digit(c) > 1 then direction(right_by(d), -down_by(d)) else d for d in [up, down, left, right]} for c in cells})",
    "areas(<S>).last", "(if <B> then <L> else <L>)", "rows[<I>]", "sorted([c for c in cells.reversed if <B>])",
];
#[rustfmt::skip]
const INT_LISTS: &[&str] = &[
    "[digit(c) for c in <L>]", "[value(c) for c in <L>]", "[<L><+C>|<I> for <@C> in]", "[<I>, <I>, <I>]",
    "(<I> % 3..<I> % 4)", "[<N><+I>|<@I> for <@I> in|if <B>]", "unique(<N>)", "(if <B> then <N> else <N>)",
];
const DIRECTIONS: &[&str] = &["(if <B> then <D> else <D>)", "direction(<I> % 2, 1)"];
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "require <B>", "require <B>", "require <B>", "require <B>", "if <B> { require <B> } else { require <B> }",
    "<L><+C>|for <@C> in|{ require <B> }", "if <B> { helper(<I>, <C>) }", "require not helper(<I>, <C>)",
    "for a in areas(<S>) { require distinct(digit(c) for c in a) }",
    "for a in areas(<S>) { require a.length <= 2 and sum(digit(c) for c in a) > 1 }",
    "for a in areas(<S>) { require any(digit(c) == 2 for c in a) }",
    "for a in areas(<S>).but_first { require distinct(digit(c) + c.row for c in a) }",
    "for a in areas(<S>) { if <B> { require count(digit(c) == 1 for c in a) == 1 } }",
    "expect <B> else \"no\"", "for a, b in pairs(<N>) { require a != b }", "for a, b in zip(<N>, <N>) { require a <= b }",
    "for a, b in all_pairs(<L>) { require abs(digit(a) - digit(b)) != <I> }", "for i, c in numbered(<L>) { require digit(c) != i }",
    "for a, b in all_pairs(cells.take(<I> % 2 + 3)) { require 0 < abs(digit(a) - digit(b)) < 4 }",
    "for a, b in all_pairs(<L>) { require digit(a) != digit(b) and digit(a) + digit(b) != <I> }",
    "for n in [<N>] { require matches(n, \"1.*\") or matches(n, \".*2\") or accepts(n, [5], [5], [[5, 5, 0, 3]]) }",
    "for n in [<N>] { require any(distinct(n) and matches(n, p) for p in [\"1.*\", \"[23]+1?\"]) or <B> and false }",
    "for few in [cells.take(3)] { require distinct(digit(c) for c in few) and count(digit(c) > <I> for c in few) < 2 and sum(digit(c) % 3 for c in few) != 2 and sum(digit(c) // 2 for c in few) > 1 }",
    "require sum(value(c) for c in area_at(<C>, <S>)) == <I>", "if <B> { set value(<C>) = <I> }",
];

/// A `find`, and the forms of each sort that it adds.
type LayerForms = (&'static str, &'static [(char, &'static str)]);

#[rustfmt::skip]
const PATH_FORMS: &[(char, &str)] = &[
    ('L', "[c for c in p]"), ('S', "(not p)"), ('C', "p.first"), ('C', "p.last"), ('I', "p.length"),
    ('I', "position(p, <C>)"), ('B', "joined(p, <C>, <C>)"), ('B', "leads(p, <C>, <C>)"), ('B', "(<C> in p)"),
];
const REGION_FORMS: &[(char, &str)] = &[('S', "g"), ('S', "g"), ('B', "joined(g, <C>, <C>)")];
const LABEL_FORMS: &[(char, &str)] = &[('S', "g"), ('S', "g"), ('B', "joined(g, <C>, <C>)"), ('I', "label(g, <C>)")];
const LAYERS: &[LayerForms] = &[
    ("", &[]),
    ("", &[]),
    ("find w: shading", &[('L', "w"), ('S', "w"), ('S', "(not w)"), ('B', "(<C> in w)")]),
    ("find w: shading", &[('L', "w"), ('S', "w"), ('B', "connected(not w)")]),
    ("find k: number([0, 2, 70])", &[('I', "k")]),
    ("find m: numbers(0..1)", &[('I', "m[<C>]"), ('N', "values(m)")]),
    ("find p: path(from: r1c1, to: [r1c1, r1c2])", PATH_FORMS),
    ("find p: path()", PATH_FORMS),
    ("find p: loop", PATH_FORMS),
    ("find g: regions", REGION_FORMS),
    ("find g: regions(size: 2)", LABEL_FORMS),
    ("find g: regions(count: 2)", LABEL_FORMS),
];

struct Generator {
    random: Rng,
    size: (u32, u32),
    layer_forms: &'static [(char, &'static str)],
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
            'C' => return format!("r{}c{}", self.random.u32(1..=self.size.0), self.random.u32(1..=self.size.1)),
            'L' => self.pick(&["cells", "rows.first", "[c for c in cells if digit(c) != 2]"]),
            'N' => "[digit(c) for c in <L>]",
            'D' => self.pick(&["right", "left", "down", "up_left"]),
            _ => "[c for c in cells if digit(c) != 1]",
        };
        self.fill(form, 0)
    }

    fn expression(&mut self, sort: char, depth: u32) -> String {
        let own: Vec<&str> = self.layer_forms.iter().filter(|form| form.0 == sort).map(|form| form.1).collect();
        if !own.is_empty() && self.random.u8(..5) < if sort == 'S' { 4 } else { 1 } {
            let form = self.pick(&own);
            return self.fill(form, depth.saturating_sub(1));
        }
        if depth == 0 || self.random.u8(..10) < if matches!(sort, 'C' | 'D' | 'S') { 7 } else { 1 } {
            return self.atom(sort);
        }
        let form = self.pick(match sort {
            'I' => INTS,
            'B' => TESTS,
            'C' => CELLS,
            'N' => INT_LISTS,
            'D' => DIRECTIONS,
            _ => CELL_LISTS,
        });
        if form.contains("helper") && !self.may_call_helper { self.atom(sort) } else { self.fill(form, depth - 1) }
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

pub fn puzzle(seed: u64) -> String {
    let random = Rng::with_seed(seed);
    let mut generator =
        Generator { random, size: (2, 2), layer_forms: &[], variables: Vec::new(), may_call_helper: false };
    let (find, layer_forms) = generator.pick(LAYERS);
    let (height, width, digits) = match find {
        "" => generator.pick(&[(2, 2, "0..3"), (2, 3, "1..3"), (1, 4, "1..5")]),
        _ if seed.is_multiple_of(16) => (2, 3, "1..2"),
        _ => generator.pick(&[(2, 2, "1..3"), (2, 2, "0..2"), (2, 2, "1..2"), (1, 4, "1..2"), (1, 3, "1..3")]),
    };
    let wrap = generator.pick(&["none", "none", "horizontal", "both"]);
    generator.size = (height, width);
    generator.variables = vec![('I', "x".into()), ('C', "y".into())];
    let helper = generator.fill("require <B>\n  let z = <I> else \"none\"\n  if z > 1 { require <B> }", 1);
    generator.variables.clear();
    (generator.layer_forms, generator.may_call_helper) = (layer_forms, true);
    let mut text = format!("grid: {height}x{width}\ndigits: {digits}\nwrap: {wrap}\n{find}\n");
    text += &format!("rule helper(x: Int, y: Cell) {{\n  {helper}\n}}\n");
    for _ in 0..generator.random.u32(1..=2) {
        let (form, depth) = (generator.pick(STATEMENTS), generator.random.u32(1..=4));
        text += &generator.fill(form, depth);
        text.push('\n');
    }
    text
}
