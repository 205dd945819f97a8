//! The pieces of source text from which puzzles are generated.
//!
//! A form is source text with holes. `<X>` is any expression of sort X, and `<+X>` binds a new variable of that sort
//! for the rest of the form; `<@X>` names that variable again.
//!
//! The sorts are `I`nt, `B`ool, `C`ell, `D`irection, a `L`ist of cells, a list of `N`umbers, a `M`ap from cells to
//! numbers, a `S`hading or regions, a list of `E`dges, a list of `G`roups of cells, and a `R`ule call. Those in lower case are known beforehand: a `c`ell, a `l`ist of
//! different cells, a small number `k` and a `t`otal.

#[rustfmt::skip]
pub const INTS: &[&str] = &[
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
    "(height * <I> - width)", "down_by(<D>)", "right_by(<D>)", "digits[<I>]", "twice(<I>)", "corner", "<M>[<C>]", "<M>.length",
    "sum(k.row * x1 for k, x1 in <M>)", "index_of(<N>, <I>)", "(1000003 * <I> - 999983 * <I>)", "(<I> // -2)", "(<I> % -3)",
    "sum(digit(a) * b for a in <L> if digit(a) > 0 for b in <N> if b != 2)", "sum(digit(m.at) * m.weight for m in every(marker))",
    "[<N>, <N>][<I>].length", "(fold s = 0 for c in <L> then 3 * s + value(c))", "max(<I>, <I>, <I>)",
    "(if (fold s = true for n in <N> then s == (n > 1)) then 2 else 0)", "count(x1 == <k> for x1 in <N>)",
    "(<I> / 2)", "(<I> / <I>)", "(<I> * 1.5)", "(<I> ^ 2)", "(<I> ^ <I>)", "(2 ^ <I>)", "from_figures(<N>)", "figures(37 * <I>).length",
    "runs(<L>, <G>).length", "max(sum(digit(c) for c in r) for r in runs(<L>, <G>))", "label(<G>, <C>)", "area_at(<C>, <G>).length",
    "areas(rooms(<E>)).length", "count(e in <E> for e in sides(<C>))", "filled(<L>).length", "total_of(<L>)",
];
#[rustfmt::skip]
pub const TESTS: &[&str] = &[
    "(<I> == <I>)", "(<I> == <I>)", "(<I> != <I>)", "(<I> < <I>)", "(<I> >= <I>)", "(<I> <= <I> <= <I>)", "(not <B>)",
    "(<B> and <B>)", "(<B> or <B>)", "(<B> or <B> or <B>)", "(<B> implies <B>)", "(<B> == <B>)", "(<C> == <C>)",
    "(<C> < <C>)", "(if <B> then <B> else <B>)", "(<C> in <L>)", "(<I> in <N>)", "(<L> == <L>)", "(<N> == <N>)",
    "distinct(<N>)", "distinct(<L>)", "connected(<L>)", "adjacent(<C>, <C>)", "all(<L><+C>|<B> for <@C> in)",
    "any(<N><+I>|<B> for <@I> in)", "([<I>, <I>] in [[1, 2], [2, 2], [3, 1], [0, 1]])", "helper(<I>, <C>)",
    "([<I>, <I>, <I>] in [[1, 2, 1], [2, 2, 1], [1, 1, 2], [2, 1, 3]])", "matches(<N>, \"1*(2|3)[^1]?.*\")",
    "accepts(<N>, [0], [0, 2], [[0, 1, 1, 3], [0, 0, 2], [1, 0, 1, -1], [1, 2, 1, 2], [2, 0, 0, 3]])",
    "follows(<N>, [[[1, 3], [2], [0, 1]], [[], [1, 2], [2, 3], [1, 2, 3]], [[2], [3], []]])",
    "(count_distinct([digit(<C>), digit(r1c1), digit(r1c2)]) == <I>)",
    "(count([<B>, <B>, <B>]) == 3)", "(sum(w for w, t in zip([2, -1, 3], [<B>, <B>, <B>]) if t) < 0)",
    "(<N> < <N>)", "([digit(<C>), digit(<C>), digit(<C>)] <= [digit(<C>), digit(<C>)] + <N>)",
    "all(a <= b for a, b in pairs(<N>))", "any(a + b == 4 for a, b in all_pairs(<N>))",
    "all(a != b for a, b in zip(<N>, <N>))", "all(sum(w) > 2 for w in windows(<N>, 2))",
    "any(sum(w) == 3 for w in chunks(<N>, 2))", "all(r.length < 3 for r in runs(<L>, <L>))",
    "(step(<C>, <D>) == none)", "any(sum(digit(c) for c in a) == <I> for a in areas(<S>))",
    "holds(<C>, <I>)", "(<I> > <I>)", "(<C> not in <L>)", "(<I> not in <N>)", "(<D> == <D>)", "(<D> in [<D>, <D>])", "(<C> in <M>)", "(<B> != <B>)",
    "(<N> != <N>)", "(<N> >= <N>)", "(<C> != none)", "(index_of(<L>, <C>) == none)", "distinct([<N>, <N>])", "(<L> in [<L>, <L>, cells])",
    "((if <B> then \"a\" else \"b\") == \"a\")", "helper(<I>, <C>)", "nested(<L>)", "nested(<L>, limit: <I>)", "<R>", "<R>", "<R>",
    "all(<L><+C>|helper(<I>, <@C>) for <@C> in)", "any(distinct(digit(c) for c in b) for b in blocks(1, 2) + blocks(2, 1))",
    "same_shape(<L>, <L>)", "same_shape(<L>, <l>, turning: true)", "same_shape(area_at(<C>, <S>), <L>, turning: true, flipping: true)",
    "(product(<N>) == <t>)", "(product([digit(c) for c in cells + <L>]) == 6 * <k>)", "(product([9999 * n for n in <N>]) > 99999 * <I>)",
    "joined(<G>, <C>, <C>)", "joined(rooms(<E>), <C>, <C>)", "blank(<C>)", "(side(<C>, right) in <E>)",
    "all(total_of(a) <= total_of(b) for a, b in pairs(runs(<L>, <G>)))", "any(r.first == <C> and r.length == 2 for r in runs(<L>, <G>))",
];
#[rustfmt::skip]
pub const CELLS: &[&str] = &[
    "<L>.first", "<L>.last", "<L>[<I>]", "step(<C>, <D>)", "cell(<I>, <I>)", "(if <B> then <C> else <C>)",
    "shift(<C>, 0, <I>)", "(fold c = <C> for n in <N> then if n > 1 then cells[c.column] else c)", "min(<L>)", "max(<C>, <C>)",
];
#[rustfmt::skip]
pub const CELL_LISTS: &[&str] = &[
    "[<L><+C>|<@C> for <@C> in|if <B>]", "[<L><+C>|<@C> for <@C> in|if <B>]", "[<C>, <C>]", "neighbours(<C>)",
    "ray(<C>, <D>)", "(not <L>)", "(<L> + <L>)", "<L>.but_first", "<L>.but_last", "<L>.reversed", "<L>.take(<I>)",
    "<L>.drop(<I>)", "unique(<L>)", "<L>.before_first(<L>)", "<L>.through_first(<L>)", "area_at(<C>, <S>)",
    "trace(<C>, <D>, {c: {right: if digit(c) == 1 then <D> else down, down: if <B> then left else none} for c in <L>})",
    "trace(r1c1, right, {c: {d: if digit(c) > 1 then direction(right_by(d), -down_by(d)) else d for d in [up, down, left, right]} for c in cells})",
    "areas(<S>).last", "(if <B> then <L> else <L>)", "rows[<I>]", "sorted([c for c in cells.reversed if <B>])",
    "columns[<I>]", "(boxes + rows)[<I>]", "blocks(1, 2)[<I>]", "keys(<M>)", "<l>", "[m.at for m in every(marker)]",
    "runs(<L>, <L>).first", "[<C>, <C>, <C>]", "runs(<L>, <G>).last", "runs(<L>, <G>)[<I>]", "filled(<L>)", "between(<C>, <C>)",
    "king_neighbours(<C>)", "ray_from(<C>, <D>)", "row_of(<C>)", "covered(<G>)",
];
#[rustfmt::skip]
pub const INT_LISTS: &[&str] = &[
    "[digit(c) for c in <L>]", "[value(c) for c in <L>]", "[<L><+C>|<I> for <@C> in]", "[<I>, <I>, <I>]",
    "(<I> % 3..<I> % 4)", "[<N><+I>|<@I> for <@I> in|if <B>]", "unique(<N>)", "(if <B> then <N> else <N>)",
    "sorted(<N>)", "(<N> + <N>)", "<N>.reversed", "<N>.take(<I>)", "<N>.before_first([<I>])", "<N>.through_first([1, 2])", "digits",
    "digits_in(<L>)", "digits_in(<C>)", "values(<M>)", "[a - b for a, b in pairs(<N>)]", "chunks(<N>, 2).last", "runs(<N>, [1, 2]).last",
    "[total_of(r) for r in runs(<L>, <G>)]", "[r.length for r in runs(<L>, <L>)]", "figures(<I> * 7)",
];
pub const DIRECTIONS: &[&str] = &[
    "(if <B> then <D> else <D>)",
    "direction(<I> % 2, 1)",
    "[up, right, down_left][<I>]",
    "direction(<I>, <I>)",
    "opposite(<D>)",
];
pub const MAPS: &[&str] = &[
    "{c: <I> for c in <l>}",
    "{c: digit(c) + 1 for c in cells if digit(c) != <I>}",
    "{<c>: <I>}",
    "{c: value(c) for c in cells}",
];
/// Calls of the library's rules.
#[rustfmt::skip]
pub const RULES: &[&str] = &[
    "cage(<l>, <t>)", "sum_cage(<l>, <t>)", "sum_cage(<L>, <I>)", "no_repeats(<L>)", "givens({<c>: digits.last})", "thermo(<l>)", "slow_thermo(<l>)",
    "whisper(<l>, <k>)", "renban(<l>)", "nabner(<l>)", "modular_line(<l>, 2)", "palindrome(<l>)", "between_line(<l>)", "lockout_line(<l>, 1)",
    "arrow([<c>], <l>)", "double_arrow(<l>)", "zipper(<l>)", "sum_line(<l>, <t>)", "sum_line(<l>, <t>, closed: true)", "equal_sums([<l>, <l>])",
    "rellik_cage(<l>, <t>)", "lunchbox(<l>, <k>)", "digital_root_cage(<l>, <t>)", "contains(<l>, [digits.first, digits.last])",
    "contains_exactly(<l>, [digits.last])", "counting_circles(<l>)", "distinct_counter(<c>, <l>)", "same_digits([<l>.take(2), <l>.take(2)])",
    "all_equal(<l>)", "value_indexer(<c>, <c>, <l>)", "column_indexer([<c>])", "white_dot(r1c1, r1c2)", "black_dot(r1c1, r1c2)", "odd(<c>)",
    "maximum(<c>)", "anti_king()", "nonconsecutive()", "anti_taxicab()", "connected_digits([digits.last])", "rows_and_columns()",
    "sandwich(r1c1, right, <k>)", "x_sum(r1c1, right, <t>)", "skyscraper(r1c1, right, <k>)", "hidden_skyscraper(r1c1, right, <k>)",
    "numbered_room(r1c1, right, <k>)", "regex_line(<l>, \"1.*|.2+\")", "pair_table(<l>, [[1, 2], [2, 2], [2, 1]])", "lying_cage(<l>, <t>)",
];
#[rustfmt::skip]
pub const STATEMENTS: &[&str] = &[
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
    "<R>", "<R>\n<R>", "require not <R>", "if <B> { <R> }", "require <R> or <R>", "require count([<R>, <R>, <R>]) == 1", "nested(<L>, <I>)",
    "no_repeats(<l>)\nsum_cage(<l>, <t>)\nrequire sum(digit(c) for c in <l>) == <I>", "rows_and_columns()\nrequire sum(value(c) for c in <l>) >= <t>",
    "if <B> { require <B> } else if <B> { require <B> } else { require <B> }", "for k, n in <M> { require digit(k) != n else \"{k}: {n}\" mark [k] }",
    "set value(<c>) = <I>\nrequire sum(value(c) for c in <L>) > <I>", "for c in <L> { set value(c) = 2 * value(c) - <k> }\n<R>",
    "multiplier(<c>, -1)\nmultiplier(<c>)\n<R>", "marker(<c>, <k>)\nrequire sum(m.weight * digit(m.at) for m in every(marker)) != <I>",
    "if true { let f(a) = a + <I>\n  let g1 = <C> else \"none\"\n  require f(digit(g1)) != f(<I>) }", "advise <B> else \"odd\"\nrequire <B>",
    "for a in areas(<S>) { require sum(value(c) for c in a) == <t> }", "for a in areas(<S>) { require <t> >= sum(digit(c) for c in a) >= <k> }",
    "if true { let g1 = <N>[<I>]\n  let g2 = g1 + <I>\n  if <B> { require g2 > <I> } }", "if true { let g1 = <L>\n  require <B> or g1.length > 1 }",
    "for g1 in <l> { find own h: number(0..3)\n  require h + digit(g1) > <I> and h * 2 != <I> }", "picky(<I>, <C>)\npicky(<I>, <C>)",
    "if <B> { picky(<I>, <C>) }", "require not picky(<I>, <C>) or <B>",
    "if <B> { find own h: shading\n  require connected(h) and <C> in h and sum(digit(c) for c in h) == <I> }",
    "if true { find own h: path(from: <c>)\n  require h.last == <C> and all(digit(a) != digit(b) for a, b in pairs([c for c in h])) }",
    "if true { find own h: regions\n  for a in areas(h).but_first { require sum(digit(c) for c in a) == <I> }\n  require not joined(h, r1c1, r1c2) }",
    "if true { find own h: number(1..3)\n  set value(<c>) = h * <I>\n  require h != <I> }\n<R>",
    "if <B> { set digits_in(<C>) = <N> }\nrequire distinct(digits_in(<L>)) or <B>", "set digits_in(<c>) = digits_in(<C>) + <N>\n<R>",
    "for c in <L> { set value(c) = value(<C>) + c.row }\nrequire sum(value(c) for c in cells) % 3 != <I>",
    "for a in <L> for b in <L> if a < b { require digit(a) + <I> != digit(b) }", "for c in <L> { set value(c) = value(c) / 2 }\n<R>",
    "blank_cells([<c>])\nrequire <B>", "blank_cells([<c>])\n<R>", "for r in runs(<L>, <G>) { <R>\n  require total_of(r) != <t> }",
    "for r in runs(<L>, <G>) { thermo(r) }", "if true { find own h: one_of(<l>)\n  require digit(h) == <I> }",
    "if true { find own h: number(0..200)\n  require h == 50 * <I> + <I> }",
    "if true { find own h: shapes(polyominoes(2), cover: <L>)\n  for a in h { require total_of(a) != <t> } }",
    "require connected(<L>)", "for r in runs(<L>, <L>) { require sum(digit(c) for c in r) != <t> }", "if <B> { draw circle(<C>), text(<c>, <I>) }\nrequire <B>",
];

/// Definitions that forms may use. `helper` and `nested` call no rule but each other.
pub const DEFINITIONS: &str = "let corner = digit(r1c1) + <k>
let twice(n) = n + n
rule marker(at: Cell, weight: Int = 1) { }
marker(<c>)
rule picky(n: Int, at: Cell) {
  find own h: number(0..2)
  if h > 0 { find own i: number(1..2)
    require [digit(at), n][i] == h + 1 }
  require h + n != 2 and h + n > 1
}
rule nested(few: [Cell], limit: Int? = none) {
  for c in few { if digit(c) > <k> { require not helper(digit(c), c) } }
  if limit != none { expect few.length <= limit else \"too many\" }
}
";

/// Forms that a layer adds, each with its sort.
pub type LayerForms = &'static [(char, &'static str)];

#[rustfmt::skip]
const PATH: LayerForms = &[
    ('L', "p"), ('L', "p"), ('L', "reversed(p)"), ('N', "[digit(c) for c in p]"), ('N', "[n for c in p for n in <N> if n != digit(c)]"),
    ('M', "{c: digit(c) for c in p}"), ('N', "[a.row * 2 - b.column for a in p for b in p if a != b].take(3)"),
    ('N', "[sum(w) for w in windows([digit(c) for c in p.but_first], 3)]"), ('R', "thermo(p)"), ('R', "whisper(p, 1)"), ('R', "palindrome(p)"),
    ('L', "[c for c in p]"), ('S', "(not p)"), ('C', "p.first"), ('C', "p.last"), ('I', "p.length"),
    ('I', "position(p, <C>)"), ('B', "joined(p, <C>, <C>)"), ('B', "leads(p, <C>, <C>)"), ('B', "(<C> in p)"),
    ('S', "p"), ('R', "snake_path(p)"), ('R', "no_diagonal_touch(p)"), ('R', "path_whisper(p, 1)"), ('B', "connected(not p)"),
    ('L', "p"), ('G', "runs(p, rows)"), ('G', "runs(p, <L>)"), ('N', "[total_of(r) for r in runs(p, columns)]"), ('R', "region_sum_line(p)"),
    ('R', "renban(p)"), ('R', "zipper(p)"), ('R', "sum_line(p, <t>)"), ('R', "lunchbox(p, <k>)"), ('R', "between_line(p)"),
    ('R', "modular_line(p, 2)"), ('L', "[c for c in p if digit(c) != <I>]"), ('I', "(fold s = 0 for c in p then (2 * s + digit(c)) % 5)"),
];
const LOOP: LayerForms = &[('L', "inside(p)"), ('S', "inside(p)"), ('L', "p"), ('N', "[digit(c) for c in p]")];
#[rustfmt::skip]
const FENCE: LayerForms = &[
    ('E', "edges_of(f1)"), ('L', "inside(f1)"), ('S', "inside(f1)"), ('S', "rooms(f1)"), ('I', "count(e in f1 for e in sides(<c>))"),
    ('I', "f1.length"), ('B', "(corners(<C>).first in f1)"),
];
const WALLS: LayerForms = &[('E', "x2"), ('S', "rooms(x2)"), ('I', "x2.length")];
const SHAPES: LayerForms = &[
    ('G', "t1"),
    ('L', "area_at(<C>, t1)"),
    ('S', "covered(t1)"),
    ('I', "t1.length"),
    ('B', "distinct(shape_of(s1) for s1 in t1)"),
    ('B', "(shape_of(area_at(<C>, t1), turning: true) == \"XX\")"),
];
#[rustfmt::skip]
const BLANKS: LayerForms = &[
    ('L', "b1"), ('S', "b1"), ('S', "filled(cells)"), ('B', "blank(<C>)"), ('R', "rows_and_columns()"),
];
#[rustfmt::skip]
const SHADING: LayerForms = &[
    ('L', "w"), ('S', "w"), ('S', "(not w)"), ('B', "(<C> in w)"), ('B', "connected(not w)"), ('B', "connected(w)"),
    ('R', "wall(w)"), ('R', "killer_areas(w, {<c>: <t>})"),
];
const REGIONS: LayerForms = &[('S', "g"), ('S', "g"), ('B', "joined(g, <C>, <C>)")];
const LABELS: LayerForms = &[('S', "g"), ('S', "g"), ('B', "joined(g, <C>, <C>)"), ('I', "label(g, <C>)")];
const NUMBERS: LayerForms = &[('I', "m1[<C>]"), ('N', "values(m1)"), ('M', "m1")];
const SEVERAL: LayerForms = &[('I', "ks[<I>]"), ('N', "ks")];
const PATHS: LayerForms = &[
    ('B', "(<C> in ps[1])"),
    ('I', "sum(q.length for q in ps)"),
    ('L', "[c for q in ps for c in q]"),
    ('L', "ps[<I>]"),
    ('S', "(not ps[2])"),
];

/// A declaration, its forms, and about how many values it can have on a grid of so many cells.
pub type Layer = (&'static str, LayerForms, fn(u32) -> u64);

const WALKS: fn(u32) -> u64 = |cells| 2 << cells;
const DENSE_WALKS: fn(u32) -> u64 = |cells| 1 << (3 * cells / 2);
const DIVISIONS: fn(u32) -> u64 = |cells| [1, 1, 2, 5, 15, 52, 203, 877, 4140, 21147][cells as usize];

pub const LAYERS: &[Layer] = &[
    ("find w: shading", SHADING, |cells| 1 << cells),
    ("find w: shading", SHADING, |cells| 1 << cells),
    ("find w: shading", SHADING, |cells| 1 << cells),
    ("find k1: number([0, 2, 70])", &[('I', "k1")], |_| 3),
    ("find ks: [number(-1..1) for _ in 1..2]", SEVERAL, |_| 9),
    ("find m1: numbers(0..1)", NUMBERS, |cells| 1 << cells),
    ("find m1: numbers([-3, 20])", NUMBERS, |cells| 1 << cells),
    ("extra E: 2", &[('C', "E[1]"), ('C', "E[r1c2]"), ('C', "E[<I>]"), ('L', "E"), ('c', "E[2]")], |_| 16),
    ("find p: path(from: r1c1, to: [r1c1, r1c2])", PATH, WALKS),
    ("find p: path(from: <l>, to: <c>)", PATH, WALKS),
    ("find p: path(to: <l>)", PATH, WALKS),
    ("find p: path()", PATH, WALKS),
    ("find p: loop", PATH, WALKS),
    ("find p: path(from: <c>, steps: king_steps)", PATH, DENSE_WALKS),
    ("find p: path(steps: king_steps, through: <l>, crossing: true)", PATH, DENSE_WALKS),
    ("find p: loop(steps: king_steps + knight_steps)", PATH, DENSE_WALKS),
    ("find p: path(steps: {c: ray(c, right) + [step(c, down), <c>] for c in cells})", PATH, DENSE_WALKS),
    ("find p: path(to: <c>, steps: maze_steps(sides(<c>).take(1), king_steps) + [[<c>, <c>]])", PATH, DENSE_WALKS),
    (
        "find p: path(from: [c for c in cells if digit(c) == 1], through: [c for c in cells if digit(c) == 2])",
        PATH,
        WALKS,
    ),
    ("find p: path(steps: [[a, b] for a, b in king_steps if digit(a) != digit(b)])", PATH, DENSE_WALKS),
    ("find p: loop(through: cells)", PATH, WALKS),
    ("find p: loop(steps: king_steps, crossing: true)", LOOP, DENSE_WALKS),
    ("find p: loop", LOOP, WALKS),
    ("find f1: loop(steps: grid_lines)", FENCE, |cells| 16 << cells),
    ("find x2: walls", WALLS, |cells| 1 << (2 * cells + 2)),
    ("find x2: some_of(edges.take(5))", WALLS, |_| 32),
    ("find k1: number(-3..90)", &[('I', "k1"), ('I', "(k1 // 30)")], |_| 94),
    ("find k1: number([3 * n for n in 0..70])", &[('I', "k1"), ('I', "(k1 % 4)")], |_| 211),
    ("find o1: one_of(<l>)", &[('C', "o1")], |_| 8),
    ("find o1: one_of([up, right, down_left])", &[('D', "o1")], |_| 8),
    ("find o1: one_of([<l>, <l>, [<c>]])", &[('L', "o1"), ('S', "o1")], |_| 8),
    ("find o1: one_of([0.5, 2, 1 / 3])", &[('I', "o1")], |_| 8),
    ("find o1: some_of(<l>, count: 1)", &[('L', "o1"), ('S', "o1")], |_| 8),
    ("find t1: shapes(polyominoes(2))", SHAPES, |cells| 1 << cells),
    ("find t1: shapes(blocks(1, 1) + placements([r1c1, r1c2]), cover: cells)", SHAPES, |cells| 1 << (2 * cells - 2)),
    ("find t1: shapes([<l>, <l>, [<c>], [<c>]], count: 2)", SHAPES, |_| 16),
    ("find b1: some_of(<l>.take(3))\nblank_cells(b1)", BLANKS, |_| 16),
    ("find b1: some_of(<l>.take(2))\nblank_cells(b1)", BLANKS, |_| 8),
    ("find ps: [path(from: c) for c in [r1c1, r1c2]]", PATHS, |cells| 4 << (2 * cells)),
    ("find g: regions", REGIONS, DIVISIONS),
    ("find g: regions(size: 2)", LABELS, DIVISIONS),
    ("find g: regions(size: width)", LABELS, DIVISIONS),
    ("find g: regions(count: 2)", LABELS, DIVISIONS),
    ("find g: regions(count: 3)", LABELS, DIVISIONS),
];

/// Height, width, and the lowest and highest digit. More than 16 digits do not fit the engine's lanes.
#[rustfmt::skip]
pub const GRIDS: &[(u32, u32, i64, i64)] = &[
    (2, 2, 0, 3), (2, 3, 1, 3), (1, 4, 1, 5), (2, 2, 1, 3), (2, 2, 0, 2), (2, 2, 1, 2), (1, 4, 1, 2), (1, 3, 1, 3),
    (2, 3, 1, 2), (3, 2, 1, 2), (2, 2, -2, 2), (1, 3, 1, 9), (1, 2, 0, 20), (1, 2, -3, 59), (3, 3, 1, 2), (2, 4, 1, 2),
    (2, 3, 1, 1), (3, 3, 2, 2), (2, 4, 1, 1), (2, 3, 1, 4), (2, 2, 1, 1),
];
