//! A compiled puzzle, and what its searches share.

use crate::budget::{Budget, granted_threads};
use crate::input::files::imports;
use crate::{BLANK, Diagnostic, Error, HOLE, Input, Options};
use ninefold_engine::{Solution, Solver, Var};
use ninefold_lang::{Answer, Compiled, Halt, Judgement};
use ninefold_setting::{Fault, search};
use ninefold_syntax::Program;
use std::fmt;
use std::path::Path;

/// Further warnings are left out.
const MOST_WARNINGS: usize = 50;
/// The bytes that the solvers of one call may take together. The compiler refuses a model that needs more for one.
pub(crate) const MOST_MEMORY: usize = 2_000_000_000;

/// A puzzle that is ready to be [solved](Self::solve), [counted](Self::count) and [checked](Self::check).
pub struct Puzzle {
    #[doc(hidden)]
    pub program: Program,
    #[doc(hidden)]
    pub compiled: Compiled,
    /// Whether the program's text was generated from another format.
    pub(crate) imported: bool,
    /// Whether some of its rules were inferred: see [`Input::recognised`].
    #[doc(hidden)]
    pub is_inferred: bool,
    pub(crate) reads_files: bool,
    warnings: Vec<Diagnostic>,
    unread: Vec<String>,
}

impl Puzzle {
    /// The one puzzle in a text or a link: short for [`Input::from_text`] and [`Input::compile`].
    ///
    /// # Errors
    /// If it is miswritten, or is a list of several puzzles.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::only(Input::from_text("<text>", text))
    }

    /// The one puzzle in a file: short for [`Input::from_file`] and [`Input::compile`].
    ///
    /// # Errors
    /// If it cannot be read, is miswritten, or is a list of several puzzles.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::only(Input::from_file(path))
    }

    fn only(inputs: Vec<Result<Input, Error>>) -> Result<Self, Error> {
        match &inputs.into_iter().collect::<Result<Vec<_>, _>>()?[..] {
            [input] => input.compile(&Options::new()),
            list => {
                let diagnostic = Diagnostic::error(format!("this is a list of {} puzzles, not one", list.len()));
                Err(diagnostic.with_hint("read a list with `Input`").into())
            }
        }
    }

    pub(crate) fn compile(input: &Input, options: &Options) -> Result<Self, Error> {
        let (budget, imported) = (Budget::start(options), input.is_imported());
        let program = ninefold_syntax::load(&input.name, input.as_nine(), imports(input.reads_files))
            .map_err(|failure| Error::of_loading(&failure, imported))?;
        let options = ninefold_lang::Options { stop: Some(&budget.signal()) };
        let compiled = ninefold_lang::compile(&program, options).map_err(|halt| halted(halt, &program, imported))?;
        let own = compiled.warnings.iter().filter(|warning| !program.warnings.contains(warning));
        let warnings = program.warnings.iter().chain(own).take(MOST_WARNINGS);
        let warnings = warnings.map(|found| Diagnostic::of_language(found, &program.sources, imported)).collect();
        Ok(Self {
            program,
            compiled,
            imported,
            is_inferred: !input.recognised().is_empty(),
            reads_files: input.reads_files,
            warnings,
            unread: input.unread().to_vec(),
        })
    }

    /// Its title.
    pub fn title(&self) -> Option<&str> {
        self.program.title.as_deref()
    }

    /// Its author.
    pub fn author(&self) -> Option<&str> {
        self.program.author.as_deref()
    }

    /// The rows of its grid.
    pub fn height(&self) -> usize {
        self.program.grid.height as usize
    }

    /// The columns of its grid.
    pub fn width(&self) -> usize {
        self.program.grid.width as usize
    }

    /// The rows and columns of a box, if the grid has boxes.
    pub fn box_size(&self) -> Option<(usize, usize)> {
        self.program.grid.box_size.map(|(rows, columns)| (rows as usize, columns as usize))
    }

    /// Whether the first and last cell of a row are neighbours.
    pub fn wraps_horizontally(&self) -> bool {
        self.program.grid.wraps_horizontally
    }

    /// Whether the first and last cell of a column are neighbours.
    pub fn wraps_vertically(&self) -> bool {
        self.program.grid.wraps_vertically
    }

    /// A digit as players see it: its number or its letter, `-` for [`BLANK`], and nothing for [`HOLE`].
    pub fn symbol(&self, digit: i64) -> String {
        match digit {
            BLANK => "-".into(),
            HOLE => String::new(),
            _ => self.program.grid.symbol(digit),
        }
    }

    /// The names of its layers, the parts of a solution. The first is `digits`.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.compiled.layers.iter().map(|layer| layer.name.as_str())
    }

    /// What works, but probably not as its setter meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The rules that an import lost: see [`Input::unread`].
    pub fn unread(&self) -> &[String] {
        &self.unread
    }

    pub(crate) fn name(&self) -> &str {
        &self.program.sources[0].name
    }

    /// The line on which one of the program's clues starts, unless the text was generated.
    pub(crate) fn line_of(&self, clue: Option<usize>) -> Option<u32> {
        let span = self.program.clues[clue.filter(|_| !self.imported)?].stmt.span;
        Some(self.program.sources[span.file.0 as usize].position(span.start).0)
    }

    #[doc(hidden)]
    pub fn failed(&self, fault: impl Into<Fault>) -> Error {
        failed(fault.into(), &self.program, self.imported)
    }

    pub(crate) fn layer_index(&self, name: &str) -> Result<usize, Diagnostic> {
        layer_index(&Vec::from_iter(self.layers()), name)
    }

    /// The layers that tell solutions apart, in order.
    pub(crate) fn judged_layers(&self, options: &Options) -> Result<Vec<usize>, Error> {
        let chosen: Result<Vec<_>, _> = options.on.iter().map(|name| self.layer_index(name)).collect();
        let chosen = chosen.map_err(|diagnostic| diagnostic.in_file(self.name()))?;
        Ok((0..self.compiled.layers.len()).filter(|layer| chosen.is_empty() || chosen.contains(layer)).collect())
    }

    /// A solver that reports one solution for each value of these layers.
    pub(crate) fn solver(&self, layers: &[usize], stop: &dyn Fn() -> bool) -> Solver {
        Solver::unless_stopped(self.compiled.model.clone(), &self.shown(layers), stop)
    }

    /// How many threads to use, if each makes so many solvers.
    pub(crate) fn threads(&self, budget: Budget, solvers_each: usize) -> usize {
        granted_threads(budget.threads).min(MOST_MEMORY / solvers_each / self.compiled.model.memory()).max(1)
    }

    /// The variables that tell values of these layers apart.
    pub(crate) fn shown(&self, layers: &[usize]) -> Vec<Var> {
        layers.iter().flat_map(|&layer| self.compiled.wiring.vars(layer)).collect()
    }

    pub(crate) fn evaluate(&self, answer: &Answer, stop: &dyn Fn() -> bool) -> Result<Judgement, Error> {
        self.compiled.evaluate(&self.program, answer, Some(stop)).map_err(|halt| self.failed(halt))
    }

    /// The engine's solution as an answer, once the evaluator has accepted it.
    pub(crate) fn verified(&self, solution: &Solution, stop: &dyn Fn() -> bool) -> Result<Answer, Error> {
        let evaluate = |answer: &_| self.compiled.evaluate(&self.program, answer, Some(stop));
        let verified = search::verified(&self.compiled.wiring, solution, evaluate);
        verified.map_err(|fault| self.failed(fault))?.ok_or_else(|| Error::stopped(self.name()))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puzzle").field("name", &self.name()).finish_non_exhaustive()
    }
}

pub(crate) fn layer_index(names: &[&str], name: &str) -> Result<usize, Diagnostic> {
    names.iter().position(|&layer| layer == name).ok_or_else(|| {
        let listed = format!("its layers are: {}", names.join(", "));
        Diagnostic::error(format!("the puzzle has no layer `{name}`")).suggesting(name, names, listed)
    })
}

pub(crate) fn failed(fault: Fault, program: &Program, imported: bool) -> Error {
    match fault {
        Fault::Halt(halt) => halted(halt, program, imported),
        Fault::Internal(cause) => Error::internal(&program.sources[0].name, &cause),
    }
}

pub(crate) fn halted(halt: Halt, program: &Program, imported: bool) -> Error {
    match halt {
        Halt::Mistake(mistake) => Diagnostic::of_language(&mistake, &program.sources, imported).into(),
        Halt::Stopped => Error::stopped(&program.sources[0].name),
    }
}
