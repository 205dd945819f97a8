//! What the language provides without a definition.

/// An operator, built-in value or built-in function. Arguments are in the order of the language reference.
///
/// A new one also needs a row in `check/signature.rs` and in `tooling/help.txt`, and an arm in the interpreter's `apply`.
/// One that reads what cells hold must be named in `Expr::reads_only_grid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the language reference describes each")]
#[rustfmt::skip]
pub enum Builtin {
    // Operators. `Join` is `+` on lists and `Complement` is `not` on cells. `min(a, b)` is `min([a, b])`.
    // `Over` is `/`, and `Divide` is `//`.
    Add, Subtract, Multiply, Over, Divide, Remainder, Power, Negate, Not, Complement, Join, Range, In, Index,
    // The grid.
    Cells, Rows, Columns, Boxes, Grids, Digits, Height, Width,
    Digit, Value, DigitsIn, Holds, Blank, Filled, Symbol,
    Row, Column, Cell, Step, Shift, Neighbours, Adjacent, Ray, Trace, Distance2, Blocks,
    DownBy, RightBy, Direction,
    // Edges and corners.
    Edges, Side, Sides, Corners, CellsAt, Inside, Rooms,
    // Lists. `RunsBy` is `runs` by regions.
    Length, First, Last, ButFirst, ButLast, Reversed, Take, Drop, Pairs, AllPairs, Windows, Chunks, Zip,
    Numbered, IndexOf, Sorted, Unique, Selections, Keys, Values, ThroughFirst, BeforeFirst, Runs, RunsBy,
    Sum, Product, Min, Max, Abs, All, Any, Count, Distinct, CountDistinct, Matches, Accepts, Follows,
    // Areas, shapes and paths.
    Connected, Areas, AreaAt, Label, Joined, Leads, Position, IsLoop, SameShape, ShapeOf, Placements, Polyominoes,
    // Work in progress, only in aids and wordings. The library may ask `Known` anywhere.
    Known, SoFar,
    // Only in the library: whether no clue has a `set`, so that each cell holds one digit and counts as that.
    IsOrdinary,
    // Layers, only under `find`. An argument that is left out is `none`. Numbers that are written as a range are
    // given by its two ends.
    NewShading, NewPath, NewLoop, NewRegions, NewNumber, NewNumbers, NewOneOf, NewSomeOf, NewShapes, NewWalls,
}

/// What `draw` can put in a picture.
///
/// A new one also needs a row in `check/signature.rs` and in `tooling/help.txt`, and an arm in the interpreter's `apply`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the language reference describes each")]
#[rustfmt::skip]
pub enum Shape {
    Circle, Square, Diamond, Text, CornerText, OutsideText, Line, ArrowLine, Arrow, Edge, Outline, Border, Tint, Icon,
    DigitText, Figure, Caption, PlainGrid, Fog, Reveal, OutsideFog,
}

/// An argument of a shape that may be left out.
///
/// A new one also needs a row in `check/signature.rs` and in `tooling/help.txt`, and an arm in the interpreter's `apply`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the language reference describes each")]
#[rustfmt::skip]
pub enum ShapeOption {
    Size, Fill, Colour, Halo, Depth, Dash, Angle, Anchor,
}
