//! What a clue can be.

use crate::budget::Budget;
use crate::input::files::imports;
use crate::puzzle::{failed, halted, layer_index};
use crate::{Choices, Error, Input, Options};
use ninefold_setting::OpenNumbers;

impl Input {
    /// For a puzzle with `?` in place of some numbers in its clues: the values of each that leave a solution, and
    /// whether that is then the only one. While one `?` is tried, the others may be anything. If the work is stopped,
    /// some values stay open. `on_news` is shown what is known so far, whenever that is more.
    ///
    /// There is nothing for a puzzle with no `?`, nor for a template that leaves more than numbers open.
    ///
    /// ```
    /// # use ninefold_core as ninefold;
    /// use ninefold::{Input, Options};
    ///
    /// let input = Input::from_text("draft", "grid: 4x4\nsudoku()\ncage([r1c1, r1c2], total: ?)").remove(0)?;
    /// let found = input.choices(&Options::new(), |_| ())?.expect("it has a `?`");
    /// assert_eq!(found.list().iter().map(|choice| choice.value()).collect::<Vec<_>>(), [3, 4, 5, 6, 7]);
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is miswritten whatever the values, if `options` name a layer that it lacks, if the work is stopped before
    /// it starts, or if Ninefold contradicts itself.
    pub fn choices(&self, options: &Options, mut on_news: impl FnMut(&Choices)) -> Result<Option<Choices>, Error> {
        if self.is_imported() || !self.as_nine().contains('?') {
            return Ok(None);
        }
        let (budget, imports) = (Budget::start(options), imports(self.reads_files));
        let template = ninefold_syntax::load_template(&self.name, self.as_nine(), imports)
            .map_err(|failure| Error::of_loading(&failure, false))?;
        let (program, stop) = (&template.program, &budget.signal());
        let Some(open) = OpenNumbers::new(&template, imports).map_err(|halt| halted(halt, program, false))? else {
            return Ok(None);
        };
        let program = open.program();
        let layers = open.layers(stop).map_err(|halt| halted(halt, program, false))?;
        for name in &options.on {
            layer_index(&Vec::from_iter(layers.iter().map(String::as_str)), name)
                .map_err(|it| it.in_file(&self.name))?;
        }
        let found = open.choices(&options.on, stop, &mut |so_far| on_news(&Choices::new(program, so_far)));
        Ok(Some(Choices::new(program, &found.map_err(|fault| failed(fault, program, false))?)))
    }
}
