//! The meaning of the rule language. [`compile`] lowers a program to the engine's model, and [`evaluate`] judges an
//! answer with no search. Neither knows any particular rule.

mod answer;
mod compile;
mod evaluate;
mod halt;
mod run;
mod sketch;
mod term;

pub use answer::{Answer, Breach, Judgement, Layer, LayerKind, LayerValue, Marks, Work};
pub use compile::pieces::{Area, Form, Lowered, Members, Piece, Pieces, Place, Unknown};
pub use compile::{Compiled, Options, Wiring, compile};
pub use evaluate::{evaluate, evaluate_digits, trial};
pub use halt::Halt;
pub use ninefold_syntax::program::{Call, Calls, Claim, Data, Mark, Style};
pub use run::survey::aids::{Aid, Table};
pub use run::survey::calls::calls;
pub use run::survey::drawing::{Drawing, drawing, drawing_of};
pub use run::survey::wordings::Wordings;
pub use run::{StopSignal, Subject, listed_source};
