//! What one use of a program makes of its statements.

use super::expressions::Arguments;
use super::{Body, Demand, Finding, Interpreter, Interruption, Run};
use ninefold_syntax::Span;
use ninefold_syntax::program::{Advice, Aid, Binder, Expr, RuleId, Stmt};

pub(crate) struct Require<'p> {
    pub test: &'p Expr,
    pub complaint: Option<&'p Expr>,
    pub mark: Option<&'p Expr>,
    pub span: Span,
}

pub(crate) struct RuleCall<'p> {
    pub rule: RuleId,
    pub arguments: Arguments,
    /// The same as they are written.
    pub written: &'p [Expr],
    pub is_drawn: bool,
    pub span: Span,
}

/// The walker hands it each statement that leads to the walk's goal, under whatever guards that has. Inside a rule
/// that is used as a test, it hands over only `find` and `advise`.
///
/// A method may walk on, and so be called again before it returns. That is why each takes `&self`.
pub(crate) trait Visitor {
    fn require(&self, run: &mut Interpreter, require: Require) -> Run<()> {
        let holds = run.eval_test(require.test)?;
        run.require(holds, require.span);
        Ok(())
    }

    fn demand(&self, run: &mut Interpreter, demand: &Demand) -> Run<()> {
        run.require(demand.test, demand.span);
        Ok(())
    }

    fn advise(&self, _run: &mut Interpreter, _test: &Expr, _advice: &Advice, _span: Span) -> Run<()> {
        Ok(())
    }

    /// A `find` has given the layer with this index, or else a helper.
    fn find(&self, _run: &mut Interpreter, _finding: &Finding, _layer: Option<usize>) -> Run<()> {
        Ok(())
    }

    /// A `set` that has had its effect in an earlier walk.
    fn set(&self) {}

    fn draw(&self, _run: &mut Interpreter, _draw: &Stmt) -> Run<()> {
        Ok(())
    }

    fn aid(&self, _run: &mut Interpreter, _aid: &Aid) -> Run<()> {
        Ok(())
    }

    fn call(&self, run: &mut Interpreter, call: RuleCall) -> Run<()> {
        run.enter(call.rule, call.arguments)
    }

    /// A `for` statement.
    fn repeat<'a>(&self, run: &mut Interpreter<'a>, binder: &Binder, body: Body<Interpreter<'a>>) -> Run<()> {
        run.for_each(binder, body)
    }

    /// A rule or a clue has ended early. The walk goes on after it if this forgives that.
    fn interrupted(&self, _run: &mut Interpreter, interruption: Box<Interruption>) -> Run<()> {
        Err(interruption)
    }
}

/// Collects requirements and nothing else. A value that an answer leaves missing ends its rule, and no more.
pub(crate) struct Plain;

impl Visitor for Plain {
    fn interrupted(&self, run: &mut Interpreter, interruption: Box<Interruption>) -> Run<()> {
        if interruption.is_missing_value() && run.is_sure_of_answer() { Ok(()) } else { Err(interruption) }
    }
}
