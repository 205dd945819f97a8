//! The parameters and results of the built-in functions, layers and shapes.

use crate::program::{Builtin, Shape, ShapeOption};
use crate::types::Type;

/// What a parameter accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Anything,
    Int,
    /// A test that may be left out, and is false then.
    Switch,
    Cell,
    Direction,
    Text,
    Path,
    Regions,
    List,
    Map,
    Ints,
    IntLists,
    /// Lists of lists of numbers.
    Plans,
    /// For each cell, a map from directions to directions.
    Turns,
    /// Pairs of cells, or a map from a cell to cells.
    Steps,
    Tests,
    Cells,
    CellLists,
    /// A list of numbers or of cells.
    Sortable,
    /// A list, a map or a path.
    Collection,
    /// A list, a pair or a path.
    Sequence,
    /// A cell or a list of cells.
    Place,
    CellsOrPath,
    /// Cells, a path or regions.
    Area,
    PathOrRegions,
    /// Like an item of the first argument.
    Item,
    /// A list or path of such items.
    Items,
    /// The same, or regions if the items are cells.
    ItemsOrRegions,
}

impl Need {
    /// Whether it accepts `ty` in a call whose first argument is a list of `item`.
    pub fn accepts(self, ty: &Type, item: &Type) -> bool {
        ty.fits(&self.typical(item))
            || match self {
                Need::Sortable | Need::Place => ty.is_cells(),
                Need::Collection => ty.member().is_some(),
                Need::Sequence => matches!(ty, Type::Pair(..)),
                Need::Area | Need::PathOrRegions => ty.fits(&Type::Regions),
                Need::ItemsOrRegions => ty.fits(&Type::Regions) && item.fits(&Type::Cell),
                Need::Steps => ty.fits(&Type::Cell.map_to(Type::Cell.list())),
                _ => false,
            }
    }

    /// The first of the types that it accepts.
    pub fn typical(self, item: &Type) -> Type {
        match self {
            Need::Anything => Type::Any,
            Need::Int => Type::Int,
            Need::Switch => Type::Bool,
            Need::Steps | Need::CellLists => Type::Cell.list().list(),
            Need::Cell | Need::Place => Type::Cell,
            Need::Direction => Type::Direction,
            Need::Text => Type::Text,
            Need::Path | Need::PathOrRegions => Type::Path,
            Need::Regions => Type::Regions,
            Need::List | Need::Collection | Need::Sequence => Type::Any.list(),
            Need::Map => Type::Any.map_to(Type::Any),
            Need::Ints | Need::Sortable => Type::Int.list(),
            Need::IntLists => Type::Int.list().list(),
            Need::Plans => Type::Int.list().list().list(),
            Need::Turns => Type::Cell.map_to(Type::Direction.map_to(Type::Direction)),
            Need::Tests => Type::Bool.list(),
            Need::Cells | Need::CellsOrPath | Need::Area => Type::Cell.list(),
            Need::Item => item.clone(),
            Need::Items | Need::ItemsOrRegions => item.clone().list(),
        }
    }

    pub fn describe(self, item: &Type) -> String {
        let others = match self {
            Need::Sortable => " or of cells",
            Need::Collection => ", a map or a path",
            Need::Sequence | Need::CellsOrPath => " or a path",
            Need::Place => " or a list of cells",
            Need::Area => ", a path or regions",
            Need::PathOrRegions => " or regions",
            Need::ItemsOrRegions if *item == Type::Cell => " or regions",
            Need::Steps => " in pairs, or a map from a cell to where it may go",
            _ => "",
        };
        format!("{}{others}", self.typical(item))
    }
}

/// What a built-in gives, in terms of its first argument where that matters.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Gives {
    Int, Bool, Text, Cell, Direction, Path, Regions, Ints, IntLists, Cells, CellLists, CellNumbers,
    Same, ListOfSame, Extreme, First, Last, Zipped, Numbered, Keys, Values,
}

impl Gives {
    pub fn given(self, arguments: &[Type]) -> Type {
        let item = |index: usize| arguments.get(index).and_then(Type::member).unwrap_or(Type::Any);
        match (self, arguments.first()) {
            (Gives::Int, _) => Type::Int,
            (Gives::Bool, _) => Type::Bool,
            (Gives::Text, _) => Type::Text,
            (Gives::Extreme, _) if item(0) == Type::Cell => Type::Cell,
            (Gives::Extreme, _) if item(0) == Type::Any => Type::Any,
            (Gives::Extreme, _) => Type::Int,
            (Gives::Cell, _) => Type::Cell,
            (Gives::Direction, _) => Type::Direction,
            (Gives::Path, _) => Type::Path,
            (Gives::Regions, _) => Type::Regions,
            (Gives::Ints, _) => Type::Int.list(),
            (Gives::IntLists, _) => Type::Int.list().list(),
            (Gives::Cells, _) => Type::Cell.list(),
            (Gives::CellLists, _) => Type::Cell.list().list(),
            (Gives::CellNumbers, _) => Type::Cell.map_to(Type::Int),
            (Gives::Same | Gives::Keys, _) => item(0).list(),
            (Gives::ListOfSame, _) => item(0).list().list(),
            (Gives::First, Some(Type::Pair(part, _))) | (Gives::Last, Some(Type::Pair(_, part))) => Type::clone(part),
            (Gives::First | Gives::Last, _) => item(0),
            (Gives::Zipped, _) => match item(0).join(&item(1)) {
                Some(both) if item(0) != Type::Any && item(1) != Type::Any => both.list().list(),
                Some(_) => Type::Any.list(),
                None => Type::Pair(item(0).into(), item(1).into()).list(),
            },
            (Gives::Numbered, _) => Type::Int.map_to(item(0)),
            (Gives::Values, Some(Type::Map(_, value))) => Type::clone(value).list(),
            (Gives::Values, _) => Type::Any.list(),
        }
    }
}

pub type Parameters = &'static [(&'static str, Need)];

pub struct Signature {
    pub name: &'static str,
    pub builtin: Builtin,
    pub parameters: Parameters,
    pub gives: Gives,
}

macro_rules! signatures {
    ($($builtin:ident = $name:literal($($parameter:ident: $need:ident),*) -> $gives:ident,)*) => {
        &[$(Signature {
            name: $name,
            builtin: Builtin::$builtin,
            parameters: &[$((stringify!($parameter), Need::$need)),*],
            gives: Gives::$gives,
        }),*]
    };
}

pub static VALUES: [(&str, Builtin, Gives); 9] = [
    ("cells", Builtin::Cells, Gives::Cells),
    ("rows", Builtin::Rows, Gives::CellLists),
    ("columns", Builtin::Columns, Gives::CellLists),
    ("boxes", Builtin::Boxes, Gives::CellLists),
    ("grids", Builtin::Grids, Gives::CellLists),
    ("edges", Builtin::Edges, Gives::Cells),
    ("digits", Builtin::Digits, Gives::Ints),
    ("height", Builtin::Height, Gives::Int),
    ("width", Builtin::Width, Gives::Int),
];

pub static FUNCTIONS: &[Signature] = signatures! {
    Digit = "digit"(cell: Cell) -> Int,
    Value = "value"(cell: Cell) -> Int,
    DigitsIn = "digits_in"(cells: Place) -> Ints,
    Holds = "holds"(cell: Cell, digit: Int) -> Bool,
    Blank = "blank"(cell: Cell) -> Bool,
    Filled = "filled"(cells: Cells) -> Cells,
    Symbol = "symbol"(digit: Int) -> Text,
    Row = "row"(cell: Cell) -> Int,
    Column = "column"(cell: Cell) -> Int,
    Cell = "cell"(row: Int, column: Int) -> Cell,
    Step = "step"(cell: Cell, direction: Direction) -> Cell,
    Shift = "shift"(cell: Cell, down: Int, right: Int) -> Cell,
    Neighbours = "neighbours"(cell: Cell) -> Cells,
    Adjacent = "adjacent"(a: Cell, b: Cell) -> Bool,
    Ray = "ray"(cell: Cell, direction: Direction) -> Cells,
    Trace = "trace"(cell: Cell, direction: Direction, turns: Turns) -> Cells,
    Distance2 = "distance2"(a: Cell, b: Cell) -> Int,
    Blocks = "blocks"(height: Int, width: Int) -> CellLists,
    DownBy = "down_by"(direction: Direction) -> Int,
    RightBy = "right_by"(direction: Direction) -> Int,
    Direction = "direction"(down: Int, right: Int) -> Direction,

    Side = "side"(cell: Cell, direction: Direction) -> Cell,
    Sides = "sides"(cell: Cell) -> Cells,
    Corners = "corners"(cell: Cell) -> Cells,
    CellsAt = "cells_at"(place: Cell) -> Cells,
    Inside = "inside"(loop: Path) -> Cells,
    Rooms = "rooms"(walls: Cells) -> Regions,

    Length = "length"(list: Collection) -> Int,
    First = "first"(list: Sequence) -> First,
    Last = "last"(list: Sequence) -> Last,
    ButFirst = "but_first"(list: List) -> Same,
    ButLast = "but_last"(list: List) -> Same,
    Reversed = "reversed"(list: List) -> Same,
    Take = "take"(list: List, n: Int) -> Same,
    Drop = "drop"(list: List, n: Int) -> Same,
    Pairs = "pairs"(list: List) -> ListOfSame,
    AllPairs = "all_pairs"(list: List) -> ListOfSame,
    Windows = "windows"(list: List, n: Int) -> ListOfSame,
    Chunks = "chunks"(list: List, n: Int) -> ListOfSame,
    Zip = "zip"(a: List, b: List) -> Zipped,
    Numbered = "numbered"(list: List) -> Numbered,
    IndexOf = "index_of"(list: List, item: Item) -> Int,
    Sorted = "sorted"(list: Sortable) -> Same,
    Unique = "unique"(list: Sortable) -> Same,
    Selections = "selections"(numbers: Ints, total: Int) -> IntLists,
    Keys = "keys"(map: Map) -> Keys,
    Values = "values"(map: Map) -> Values,
    ThroughFirst = "through_first"(list: List, stops: Items) -> Same,
    BeforeFirst = "before_first"(list: List, stops: Items) -> Same,
    Runs = "runs"(list: List, members: ItemsOrRegions) -> ListOfSame,
    Sum = "sum"(list: Ints) -> Int,
    Product = "product"(list: Ints) -> Int,
    Min = "min"(list: Sortable) -> Extreme,
    Max = "max"(list: Sortable) -> Extreme,
    Abs = "abs"(n: Int) -> Int,
    All = "all"(list: Tests) -> Bool,
    Any = "any"(list: Tests) -> Bool,
    Count = "count"(list: Tests) -> Int,
    Distinct = "distinct"(list: List) -> Bool,
    CountDistinct = "count_distinct"(list: List) -> Int,
    Matches = "matches"(numbers: Ints, pattern: Text) -> Bool,
    Accepts = "accepts"(numbers: Ints, starts: Ints, ends: Ints, moves: IntLists) -> Bool,
    Follows = "follows"(numbers: Ints, plans: Plans) -> Bool,

    Connected = "connected"(cells: CellsOrPath) -> Bool,
    Areas = "areas"(cells: Area) -> CellLists,
    AreaAt = "area_at"(cell: Cell, cells: Area) -> Cells,
    Label = "label"(regions: Regions, cell: Cell) -> Int,
    Joined = "joined"(path: PathOrRegions, a: Cell, b: Cell) -> Bool,
    Leads = "leads"(path: Path, a: Cell, b: Cell) -> Bool,
    Position = "position"(path: Path, cell: Cell) -> Int,
    IsLoop = "is_loop"(list: List) -> Bool,
    SameShape = "same_shape"(a: Cells, b: Cells, turning: Switch, flipping: Switch) -> Bool,
    ShapeOf = "shape_of"(shape: Cells, turning: Switch, flipping: Switch) -> Text,
    Placements = "placements"(shape: Cells, turning: Switch, flipping: Switch) -> CellLists,
    Polyominoes = "polyominoes"(size: Int) -> CellLists,

    Known = "known"(value: Anything) -> Bool,
    SoFar = "so_far"(list: Collection) -> Same,
};

pub static LAYERS: &[Signature] = signatures! {
    NewShading = "shading"() -> Cells,
    NewPath = "path"(from: Place, to: Place, steps: Steps, through: Place, crossing: Switch) -> Path,
    NewLoop = "loop"(steps: Steps, through: Place, crossing: Switch) -> Path,
    NewRegions = "regions"(size: Int, count: Int) -> Regions,
    NewNumber = "number"(choices: Ints) -> Int,
    NewNumbers = "numbers"(choices: Ints) -> CellNumbers,
    NewOneOf = "one_of"(choices: List) -> First,
    NewSomeOf = "some_of"(choices: List, count: Int) -> Same,
    NewShapes = "shapes"(choices: CellLists, count: Int, cover: Cells) -> CellLists,
    NewWalls = "walls"() -> Cells,
};

pub fn function(name: &str) -> Option<&'static Signature> {
    FUNCTIONS.iter().find(|signature| signature.name == name)
}

pub struct ShapeSignature {
    pub name: &'static str,
    pub shape: Shape,
    /// The shape's own parameters, then its options.
    pub parameters: Parameters,
}

/// The parameters of shapes that may be left out.
pub static OPTIONS: [(&str, ShapeOption); 8] = [
    ("size", ShapeOption::Size),
    ("fill", ShapeOption::Fill),
    ("colour", ShapeOption::Colour),
    ("halo", ShapeOption::Halo),
    ("depth", ShapeOption::Depth),
    ("dash", ShapeOption::Dash),
    ("angle", ShapeOption::Angle),
    ("anchor", ShapeOption::Anchor),
];

macro_rules! shapes {
    ($($shape:ident = $name:ident($($parameter:ident: $need:ident),*),)*) => {
        &[$(ShapeSignature {
            name: stringify!($name),
            shape: Shape::$shape,
            parameters: &[$((stringify!($parameter), Need::$need)),*],
        }),*]
    };
}

/// Options can be given by position, so a new one goes last.
pub static SHAPES: &[ShapeSignature] = shapes! {
    Circle = circle(place: Place, size: Int, fill: Text, colour: Text, depth: Text, dash: Int),
    Square = square(place: Place, size: Int, fill: Text, colour: Text, depth: Text, dash: Int, angle: Int),
    Diamond = diamond(place: Place, size: Int, fill: Text, colour: Text, depth: Text, dash: Int),
    Text = text(place: Place, content: Anything, size: Int, colour: Text, depth: Text, angle: Int, halo: Text),
    CornerText = corner_text(cell: Cell, content: Anything, size: Int, colour: Text, depth: Text, halo: Text),
    OutsideText = outside_text(
        cell: Cell, direction: Direction, content: Anything, size: Int, colour: Text, depth: Text, angle: Int
    ),
    DigitText = digit_text(cell: Cell, content: Anything, size: Int, colour: Text),
    Line = line(cells: Cells, size: Int, colour: Text, depth: Text, dash: Int),
    ArrowLine = arrow_line(cells: Cells, size: Int, colour: Text, depth: Text, dash: Int),
    Arrow = arrow(place: Place, direction: Direction, size: Int, colour: Text, depth: Text),
    Edge = edge(a: Cell, b: Cell, size: Int, colour: Text, depth: Text, dash: Int),
    Outline = outline(cells: Cells, colour: Text, depth: Text, dash: Int, size: Int),
    Border = border(cells: Cells, colour: Text, depth: Text, dash: Int, size: Int),
    Tint = tint(cells: Cells, colour: Text, depth: Text),
    Icon = icon(place: Place, outline: Text, size: Int, fill: Text, colour: Text, depth: Text, dash: Int, angle: Int),
    Figure = figure(outline: Text, size: Int, fill: Text, colour: Text, depth: Text, dash: Int),
    Caption = caption(
        x: Int, y: Int, content: Anything, size: Int, colour: Text, halo: Text, angle: Int, anchor: Text, depth: Text
    ),
    PlainGrid = plain_grid(),
    Fog = fog(lit: Cells),
    Reveal = reveal(when: Cells, cells: Cells),
    OutsideFog = outside_fog(row: Int, column: Int, when: Cells),
};
