//! Why a puzzle is broken and what mends it, which clues it does not need, or which one more it could do with.

mod additions;
mod breakage;
mod copies;
mod kinds;
mod removals;
mod repairs;

pub use additions::Addition;
pub use breakage::Breakage;
pub use repairs::Repair;

use crate::amend::{Part, Tester, Writer, parts};
use crate::conflict::unless_stopped;
use crate::search::End;
use crate::{Citation, Fault, Stop};
use ninefold_lang::Compiled;
use ninefold_syntax::{Imports, Program};

/// What an audit found, by the number of solutions.
#[derive(Clone, Debug)]
pub enum Finding {
    /// The search for solutions was stopped.
    Unknown,
    /// There is no solution.
    Broken(Breakage),
    /// There is one solution. Each of these clues could go, though perhaps no two of them.
    Unique(Vec<Citation>),
    /// There are several. These clues would each leave the fewest, best first.
    Multiple(Vec<Addition>),
}

/// The result of [`audit`].
#[derive(Clone, Debug)]
pub struct Audit {
    /// What it found.
    pub finding: Finding,
    /// Whether it ran to its end. If not, a conflict may be too large and the other lists too short.
    pub complete: bool,
}

/// What an audit needs besides the puzzle.
#[derive(Clone, Copy)]
pub struct AuditRequest<'a> {
    /// The names of the layers that tell solutions apart. None means all.
    pub on: &'a [String],
    /// The name of the library's rule that gives digits, in a map.
    pub digit_rule: &'a str,
    /// Those with which the puzzle was loaded.
    pub imports: &'a dyn Imports,
}

/// What all stages of an audit share.
struct Auditor<'a> {
    program: &'a Program,
    compiled: Compiled,
    request: AuditRequest<'a>,
    parts: Vec<Part>,
    tester: Tester<'a>,
    writer: Writer<'a>,
}

/// Audits a puzzle. While that goes on, `report` is shown what is known so far of one that is broken.
pub fn audit(
    program: &Program,
    request: AuditRequest,
    stop: Stop,
    report: &mut dyn FnMut(&Breakage),
) -> Result<Audit, Fault> {
    let tester = Tester::new(request.on, stop);
    let compiled = tester.compile(program)?;
    let (answers, end) = tester.two_solutions(program, &compiled, u64::MAX)?;
    let writer = Writer::new(program, request.imports);
    let auditor = Auditor { program, compiled, request, parts: parts(program), tester, writer };
    let (finding, complete) = match (&answers[..], end) {
        (_, End::Stopped) => (Finding::Unknown, false),
        ([], _) => {
            let mut breakage = Breakage::default();
            let complete = unless_stopped(auditor.examine(&mut breakage, report))?.is_some();
            (Finding::Broken(breakage), complete)
        }
        ([answer], _) => {
            let (redundant, complete) = auditor.redundant(answer)?;
            (Finding::Unique(redundant), complete)
        }
        _ => (Finding::Multiple(auditor.additions()?), !stop()),
    };
    Ok(Audit { finding, complete })
}
