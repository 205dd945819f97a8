//! The cells of a puzzle and how they lie.

/// A cell: those of the grid in reading order from 0, then those of each extra group. The edges and corners between the
/// grid's cells come last, and hold no digit.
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
    /// What players see for each digit in turn. Empty if that is its number.
    pub symbols: Vec<char>,
    /// Whether some rule may leave a cell blank.
    pub has_blanks: bool,
    /// For each square in reading order, whether it has no cell. Empty if all have one.
    pub holes: Vec<bool>,
    /// Rows and columns of each of the grids that lie on the board. Most boards are one grid.
    pub part_size: (u32, u32),
    /// The row and column, from 1, of the top left square of each of those grids.
    pub parts: Vec<(u32, u32)>,
    /// Rows and columns of a box. Boxes tile each of those grids.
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
    /// How many squares the grid itself has, holes included.
    #[inline]
    pub fn area(&self) -> u32 {
        self.height * self.width
    }

    /// How many cells there are, extra ones included.
    pub fn cell_count(&self) -> u32 {
        self.extras.last().map_or(self.area(), |group| group.first.0 + group.count)
    }

    /// The cells of the grid itself.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.squares().filter(|&square| !self.is_hole(square))
    }

    /// Its cells and its holes. Whatever is listed row by row has an entry for each.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        (0..self.area()).map(Cell)
    }

    /// Whether this square of the grid has no cell.
    #[inline]
    pub fn is_hole(&self, square: Cell) -> bool {
        self.holes.get(square.index()) == Some(&true)
    }

    /// Whether the board is one grid with a cell in every square.
    pub fn is_rectangle(&self) -> bool {
        self.holes.is_empty() && self.parts.len() == 1
    }

    /// The grid cell at a row and column counted from 1.
    #[inline]
    pub fn cell(&self, row: i64, column: i64) -> Option<Cell> {
        self.square(row, column).filter(|&square| !self.is_hole(square))
    }

    /// The same, even if it is a hole.
    #[inline]
    pub fn square(&self, row: i64, column: i64) -> Option<Cell> {
        let inside = (1..=i64::from(self.height)).contains(&row) && (1..=i64::from(self.width)).contains(&column);
        inside.then(|| Cell((row as u32 - 1) * self.width + column as u32 - 1))
    }

    /// Each of the board's grids cut into rectangles of this size, which must tile it. One that two grids share is
    /// listed once.
    pub fn tiles(&self, (high, wide): (u32, u32)) -> Vec<Vec<Cell>> {
        let mut corners = Vec::new();
        for &(top, left) in &self.parts {
            let earlier = corners.len();
            for row in (top..top + self.part_size.0).step_by(high as usize) {
                for column in (left..left + self.part_size.1).step_by(wide as usize) {
                    corners.extend((!corners[..earlier].contains(&(row, column))).then_some((row, column)));
                }
            }
        }
        let tile = |(top, left): (u32, u32)| {
            let mut cells = Vec::with_capacity((high * wide) as usize);
            for start in (top..top + high).map(|row| (row - 1) * self.width + left - 1) {
                cells.extend((start..start + wide).map(Cell).filter(|&square| !self.is_hole(square)));
            }
            Some(cells).filter(|cells| !cells.is_empty())
        };
        corners.into_iter().filter_map(tile).collect()
    }

    /// What stands in place of a digit for a blank cell, and for a hole.
    pub fn blank(&self) -> i64 {
        self.highest + 1
    }

    /// A digit as players see it.
    pub fn symbol(&self, digit: i64) -> String {
        let symbol = usize::try_from(digit - self.lowest).ok().and_then(|index| self.symbols.get(index));
        symbol.map_or_else(|| digit.to_string(), char::to_string)
    }

    /// The digit that players see as this letter, in either case if that leaves no doubt.
    pub fn digit_shown_as(&self, letter: char) -> Option<i64> {
        let find = |is_it: &dyn Fn(&char) -> bool| self.symbols.iter().position(is_it);
        let alike = || find(&|symbol| symbol.to_lowercase().eq(letter.to_lowercase()));
        find(&|symbol| *symbol == letter).or_else(alike).map(|index| self.lowest + index as i64)
    }

    /// The extra group that holds `cell`.
    pub fn group_of(&self, cell: Cell) -> Option<&ExtraGroup> {
        let latest = self.extras[..self.extras.partition_point(|group| group.first <= cell)].last();
        latest.filter(|group| cell.0 < group.first.0 + group.count)
    }

    fn sheet(&self, cell: Cell) -> Sheet {
        match self.group_of(cell) {
            Some(group) => Sheet { first: group.first.0, count: group.count, width: group.width },
            None => Sheet { first: 0, count: self.area(), width: self.width },
        }
    }

    /// Its row and column, counted from 1, in the grid or in its group. For an edge or a corner, see [`Self::halves`].
    #[inline]
    pub fn position(&self, cell: Cell) -> (i64, i64) {
        let Sheet { first, width, .. } = self.sheet(cell);
        (i64::from((cell.0 - first) / width) + 1, i64::from((cell.0 - first) % width) + 1)
    }

    /// The cell so many rows and columns away, following the wrap.
    #[inline]
    pub fn shift(&self, cell: Cell, down: i64, right: i64) -> Option<Cell> {
        if cell.0 >= self.cell_count() {
            return self.shift_by_halves(cell, 2 * down, 2 * right);
        }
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
        inside.then(|| Cell(sheet.first + (row * width + column) as u32)).filter(|&square| !self.is_hole(square))
    }

    /// The other cells that touch `cell` orthogonally, each once. For a corner, those at the other ends of its edges.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let ways = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        let around = if cell.0 >= self.cell_count() {
            ways.map(|(down, right)| self.shift_by_halves(cell, down, right).and(self.shift(cell, down, right)))
        } else {
            let (sheet, position) = (self.sheet(cell), self.position(cell));
            ways.map(|(down, right)| self.shift_from(&sheet, position, down, right).filter(|_| !self.is_hole(cell)))
        };
        (0..4).filter_map(move |i| around[i].filter(|&other| other != cell && !around[..i].contains(&Some(other))))
    }

    /// Whether two cells touch orthogonally.
    pub fn adjacent(&self, a: Cell, b: Cell) -> bool {
        if a.max(b).0 < self.area() && !self.wraps_horizontally && !self.wraps_vertically && self.holes.is_empty() {
            let gap = a.0.abs_diff(b.0);
            return gap == self.width || gap == 1 && !a.max(b).0.is_multiple_of(self.width);
        }
        self.neighbours(a).any(|other| other == b)
    }

    /// Its name as a file writes it: `r1c9`, `NAME[3]` for an extra cell, or `r1.5c9` for an edge.
    pub fn name(&self, cell: Cell) -> String {
        match self.group_of(cell) {
            Some(group) => format!("{}[{}]", group.name, cell.0 - group.first.0 + 1),
            None if cell.0 >= self.area() => {
                let (row, column) = self.halves(cell);
                format!("r{}c{}", row as f32 / 2.0, column as f32 / 2.0)
            }
            None => format!("r{}c{}", cell.0 / self.width + 1, cell.0 % self.width + 1),
        }
    }
}
