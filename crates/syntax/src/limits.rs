//! Ceilings that turn a runaway input into a message.

/// Errors reported at once.
pub const ERRORS: usize = 20;
/// Bytes in a puzzle's files together.
pub const FILE_SIZE: usize = 64 << 20;
/// Bytes read for them, in which a file counts as often as it is imported.
pub const BYTES_READ: usize = 4 * FILE_SIZE;
/// Tokens in them together, which is what their memory grows with.
pub const TOKENS: usize = 5_000_000;
/// Files in a puzzle, imports included.
pub const FILES: usize = 256;
/// Levels of brackets, blocks and chained operators in one statement.
pub const NESTING: u32 = 100;
/// Levels of nesting along a chain of calls. Whatever walks a program recurses no deeper than this.
pub const DEPTH: u32 = 200;
/// Lists and maps within each other.
pub const TYPE_DEPTH: u32 = 8;
/// Times that the body of a function or `fold` is checked again for other types, in all.
pub const INSTANCES: u32 = 5_000;
/// Rows or columns of a grid.
pub const SIDE: i64 = 25;
/// Values that a cell may hold.
pub const DIGITS: i64 = 64;
/// Cells off the grid.
pub const EXTRA_CELLS: i64 = 10_000;
/// The largest count in a template.
pub const REPEATS: i64 = 1000;
