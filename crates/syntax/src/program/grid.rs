//! The cells of a puzzle and how they lie.

/// A cell: those of the grid in reading order from 0, then those of each extra group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub u32);

impl Cell {
    /// Its position among all cells.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One of the eight directions. Each step is -1, 0 or 1, and not both are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction {
    /// Rows moved.
    pub down: i8,
    /// Columns moved.
    pub right: i8,
}

impl Direction {
    /// Each direction with its name.
    pub const NAMED: [(&'static str, Direction); 8] = [
        ("up", Direction { down: -1, right: 0 }),
        ("down", Direction { down: 1, right: 0 }),
        ("left", Direction { down: 0, right: -1 }),
        ("right", Direction { down: 0, right: 1 }),
        ("up_left", Direction { down: -1, right: -1 }),
        ("up_right", Direction { down: -1, right: 1 }),
        ("down_left", Direction { down: 1, right: -1 }),
        ("down_right", Direction { down: 1, right: 1 }),
    ];
}

/// Cells off the grid, laid out in rows of their own. They never wrap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExtraGroup {
    /// The name of its list and its layer.
    pub name: String,
    /// Its first cell.
    pub first: Cell,
    /// How many cells it has. Its last row may be short.
    pub count: u32,
    /// Cells in a row: the grid's width if the file gave only a count.
    pub width: u32,
}

/// The board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Rows.
    pub height: u32,
    /// Columns.
    pub width: u32,
    /// The smallest digit.
    pub lowest: i64,
    /// The largest digit.
    pub highest: i64,
    /// Rows and columns of a box. Boxes tile the grid.
    pub box_size: Option<(u32, u32)>,
    /// Whether the first and last cell of a row are neighbours.
    pub wraps_horizontally: bool,
    /// Whether the first and last cell of a column are neighbours.
    pub wraps_vertically: bool,
    /// The groups of extra cells, in order of their cells.
    pub extras: Vec<ExtraGroup>,
}

/// The rectangle that a cell lives in: the grid or an extra group.
struct Sheet {
    first: u32,
    count: u32,
    width: u32,
}

impl Grid {
    /// How many cells the grid itself has.
    #[inline]
    pub fn area(&self) -> u32 {
        self.height * self.width
    }

    /// How many cells there are, extra ones included.
    pub fn cell_count(&self) -> u32 {
        self.extras.last().map_or(self.area(), |group| group.first.0 + group.count)
    }

    /// The cells of the grid itself.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.area()).map(Cell)
    }

    /// The grid cell at a row and column counted from 1.
    #[inline]
    pub fn cell(&self, row: i64, column: i64) -> Option<Cell> {
        let inside = (1..=i64::from(self.height)).contains(&row) && (1..=i64::from(self.width)).contains(&column);
        inside.then(|| Cell((row as u32 - 1) * self.width + column as u32 - 1))
    }

    /// The extra group that holds `cell`.
    pub fn group_of(&self, cell: Cell) -> Option<&ExtraGroup> {
        self.extras[..self.extras.partition_point(|group| group.first <= cell)].last()
    }

    fn sheet(&self, cell: Cell) -> Sheet {
        match self.group_of(cell) {
            Some(group) => Sheet { first: group.first.0, count: group.count, width: group.width },
            None => Sheet { first: 0, count: self.area(), width: self.width },
        }
    }

    /// Its row and column, counted from 1, in the grid or in its group.
    #[inline]
    pub fn position(&self, cell: Cell) -> (i64, i64) {
        let Sheet { first, width, .. } = self.sheet(cell);
        (i64::from((cell.0 - first) / width) + 1, i64::from((cell.0 - first) % width) + 1)
    }

    /// The cell so many rows and columns away, following the wrap.
    #[inline]
    pub fn shift(&self, cell: Cell, down: i64, right: i64) -> Option<Cell> {
        self.shift_from(&self.sheet(cell), self.position(cell), down, right)
    }

    #[inline]
    fn shift_from(&self, sheet: &Sheet, (row, column): (i64, i64), down: i64, right: i64) -> Option<Cell> {
        let width = i64::from(sheet.width);
        let (mut row, mut column) = (row - 1 + down, column - 1 + right);
        if sheet.first == 0 && self.wraps_vertically {
            row = row.rem_euclid(self.height.into());
        }
        if sheet.first == 0 && self.wraps_horizontally {
            column = column.rem_euclid(width);
        }
        let inside = row >= 0 && (0..width).contains(&column) && row * width + column < i64::from(sheet.count);
        inside.then(|| Cell(sheet.first + (row * width + column) as u32))
    }

    /// The other cells that touch `cell` orthogonally, each once.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let (sheet, position) = (self.sheet(cell), self.position(cell));
        let around =
            [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| self.shift_from(&sheet, position, down, right));
        (0..4).filter_map(move |i| around[i].filter(|&other| other != cell && !around[..i].contains(&Some(other))))
    }

    /// Whether two cells touch orthogonally.
    pub fn adjacent(&self, a: Cell, b: Cell) -> bool {
        self.neighbours(a).any(|other| other == b)
    }

    /// Its name as a file writes it: `r1c9`, or `NAME[3]` for an extra cell.
    pub fn name(&self, cell: Cell) -> String {
        match self.group_of(cell) {
            Some(group) => format!("{}[{}]", group.name, cell.0 - group.first.0 + 1),
            None => format!("r{}c{}", cell.0 / self.width + 1, cell.0 % self.width + 1),
        }
    }
}
