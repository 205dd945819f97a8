//! Making new puzzles from a template.

use crate::budget::{Budget, granted_threads};
use crate::input::files::imports;
use crate::internal::THREAD_STACK;
use crate::options::Callback;
use crate::{Diagnostic, Error, Generated, Input, Options, Progress, Symmetry};
use ninefold_setting::generate as generator;
use std::cell::Cell;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

/// The library's rule for given digits, which are a generator's last resort.
pub(crate) const GIVENS: &str = "givens";
/// Each thread makes attempts of its own, and a run seldom counts more.
const MOST_THREADS: usize = 32;

/// A `.nine` file with parts left open, from which puzzles can be [generated](Self::generate).
///
/// ```
/// # use ninefold_core as ninefold;
/// use ninefold::{Options, Puzzle, Recipe, Template, Verdict};
///
/// let template = Template::parse("grid: 4x4\nsudoku()\n? of cage(?area(2..3), total: ?)")?;
/// let generated = template.generate(&Recipe::new(7), &Options::new())?;
/// let puzzle = Puzzle::parse(generated.nine().expect("a small killer is easy to find"))?;
/// assert_eq!(puzzle.solve(&Options::new())?.verdict(), Verdict::Unique);
/// # Ok::<(), ninefold::Error>(())
/// ```
pub struct Template {
    checked: ninefold_syntax::template::Template,
    reads_files: bool,
}

impl Template {
    /// The template in a text. It cannot `import` files.
    ///
    /// # Errors
    /// If it is miswritten.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::new(&Input::from_text("<text>", text).swap_remove(0)?)
    }

    /// The template in a file.
    ///
    /// # Errors
    /// If it cannot be read, or is miswritten.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(&Input::from_file(path).swap_remove(0)?)
    }

    /// The template that has been read as an input.
    ///
    /// # Errors
    /// If it is miswritten, or is in another format than `.nine`.
    pub fn new(input: &Input) -> Result<Self, Error> {
        if input.is_imported() {
            let error = Diagnostic::error("this is a puzzle in another format, not a template").in_file(&input.name);
            let hint = "convert it to a `.nine` file, and write `?` for what should be chosen";
            return Err(error.with_hint(hint).into());
        }
        let checked = ninefold_syntax::load_template(&input.name, input.as_nine(), imports(input.reads_files));
        let checked = checked.map_err(|failure| Error::of_loading(&failure, false))?;
        Ok(Self { checked, reads_files: input.reads_files })
    }

    /// What works, but probably not as its setter meant.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.checked.program.warnings.iter().map(|warning| self.placed(warning)).collect()
    }

    /// Makes a puzzle that is proved to have one solution on all its layers. The same template and recipe give the same
    /// puzzle on every machine, with the same version of Ninefold and any number of threads. Of `options`, only the
    /// threads, the time-out and the watcher count. A stop hands over the best puzzle so far, if there is one.
    ///
    /// # Errors
    /// [`BadInput`](crate::ErrorKind::BadInput) if the template is miswritten, or at odds with the recipe.
    pub fn generate(&self, recipe: &Recipe, options: &Options) -> Result<Generated, Error> {
        if let Some(range) = recipe.difficulty.as_ref().filter(|range| range.is_empty()) {
            return Err(Diagnostic::error(format!("no difficulty lies in {}..{}", range.start(), range.end())).into());
        }
        let request = generator::Request {
            seed: recipe.seed,
            difficulty: recipe.difficulty.clone(),
            symmetry: recipe.symmetry,
            last_resort: GIVENS,
            most_last_resorts: recipe.most_givens,
        };
        let budget = Budget::start(options);
        let made = generator::Run::new(&self.checked, &request).and_then(|run| {
            let work = || {
                let told = Cell::new(None);
                run.work(imports(self.reads_files), &|progress| {
                    let is_news = told.replace(Some(*progress)) != Some(*progress);
                    if is_news && let Some(Callback(listener)) = &recipe.listener {
                        listener(progress.attempt, progress.stage);
                    }
                    budget.is_spent(&Progress::default())
                });
            };
            std::thread::scope(|scope| {
                // If the system grants fewer threads, those share the work.
                for _ in 1..granted_threads(budget.threads).min(MOST_THREADS) {
                    drop(std::thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, work));
                }
                work();
            });
            run.finish(imports(self.reads_files), &budget.signal())
        });
        match made {
            Ok(puzzle) => Ok(Generated { puzzle: Some(puzzle), reason: None }),
            Err(generator::Failure::NoPuzzle(reason)) => {
                Ok(Generated { puzzle: None, reason: Some(self.placed(&reason)) })
            }
            Err(generator::Failure::Stopped) => Ok(Generated { puzzle: None, reason: None }),
            Err(generator::Failure::Mistake(mistake)) => Err(self.placed(&mistake).into()),
        }
    }

    /// An empty span stands for the whole file.
    fn placed(&self, found: &ninefold_syntax::Diagnostic) -> Diagnostic {
        let sources = &self.checked.program.sources;
        match &found.hint {
            Some(hint) if found.span.end == 0 => {
                Diagnostic::error(&found.message).with_hint(hint).in_file(&sources[0].name)
            }
            _ => Diagnostic::of_language(found, sources, false),
        }
    }
}

impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Template").field("name", &self.checked.program.sources[0].name).finish_non_exhaustive()
    }
}

type Listener = dyn Fn(u32, &str) + Send + Sync;

/// What is wanted of a new puzzle, beyond what its template says.
#[derive(Clone, Debug)]
pub struct Recipe {
    seed: u64,
    difficulty: Option<RangeInclusive<f64>>,
    symmetry: Option<Symmetry>,
    most_givens: Option<usize>,
    listener: Option<Callback<Arc<Listener>>>,
}

impl Recipe {
    /// A puzzle that a person can solve with no chain. The seed decides which.
    pub fn new(seed: u64) -> Self {
        Self { seed, difficulty: None, symmetry: None, most_givens: None, listener: None }
    }

    /// Only a puzzle whose difficulty, on the scale from 1 to 10 of an explanation, is in this range.
    #[must_use]
    pub fn difficulty(self, range: RangeInclusive<f64>) -> Self {
        Self { difficulty: Some(range), ..self }
    }

    /// Places the givens, and all else that the template repeats, symmetrically.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// At most this many given digits, with those that the template writes out.
    #[must_use]
    pub fn most_givens(self, givens: usize) -> Self {
        Self { most_givens: Some(givens), ..self }
    }

    /// Tells `listener`, from any thread, whenever a new stage begins: the number of the attempt, and a few words that may change.
    #[must_use]
    pub fn on_stage(self, listener: impl Fn(u32, &str) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Callback(Arc::new(listener))), ..self }
    }
}
