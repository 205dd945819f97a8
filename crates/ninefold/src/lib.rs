//! Solve, count, check, audit and explain variant Sudoku, under rules written in Ninefold's own language.
//!
//! ```
//! use ninefold::{Options, Puzzle, Verdict};
//!
//! let puzzle = Puzzle::parse(
//!     "grid: 4x4
//!      sudoku()
//!      givens({r1c1: 1, r2c3: 2, r3c4: 3, r4c2: 4})",
//! )?;
//! let solved = puzzle.solve(&Options::new())?;
//! assert_eq!(solved.verdict(), Verdict::Unique);
//! assert_eq!(solved.solutions()[0].digits()[..4], [1, 2, 3, 4]);
//!
//! let checked = puzzle.check("1..1 .... .... ....", &Options::new())?;
//! assert_eq!(checked.ok(), Some(false));
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! An [`Input`] is one puzzle as read from a file, a text or a link, in any format that Ninefold knows. Compiling it
//! gives a [`Puzzle`], which can be solved, counted and checked any number of times, from any thread. [`Options`]
//! limit the work. A separate evaluator, which shares no search with the solver, judges every solution before you
//! see it.
//!
//! A [`Template`] makes new puzzles. A puzzle gives a [`Picture`], or an [`Export`] for another tool:
//!
//! ```
//! use ninefold::{ExportFormat, Options, Puzzle, Recipe, Template};
//!
//! let template = Template::parse("grid: 4x4\nsudoku()\n? of thermo(?line(2..3))")?;
//! let generated = template.generate(&Recipe::new(1), &Options::new())?;
//! let puzzle = Puzzle::parse(generated.nine().expect("this template has puzzles"))?;
//! assert!(puzzle.picture()?.svg().contains("<svg"));
//! let link = puzzle.export(ExportFormat::SudokuPad, &Options::new())?;
//! assert!(link.text().starts_with("https://sudokupad.app/"));
//! # Ok::<(), ninefold::Error>(())
//! ```
//!
//! | Feature | Gives | Default |
//! |---|---|---|
//! | `print` | Pictures as PNG and PDF | Yes |
//! | `cli` | The `ninefold` program, which a user of the library does not need | Yes |

pub use ninefold_core::*;
