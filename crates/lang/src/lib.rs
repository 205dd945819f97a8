//! The meaning of the rule language. [`compile`] lowers a program to the engine's model, and [`evaluate`] judges an
//! answer with no search. Neither knows any particular rule.

mod answer;
mod compile;
mod evaluate;
mod halt;
mod layer;
mod run;
mod sketch;
mod survey;
mod term;

pub use answer::{Answer, Breach, Judgement, LayerValue, Marks, Work};
pub use compile::pieces::formula;
pub use compile::pieces::{
    Area, Form, Lowered, Members, OneRegion, Piece, Pieces, Place, Subject, Summand, Tally, Telling, Total, Unknown,
    listed_source,
};
pub use compile::{Compiled, Options, Wiring, compile};
pub use evaluate::{evaluate, evaluate_digits};
pub use halt::Halt;
pub use layer::{Layer, LayerKind, NumberSet, Pick, Steps, describe};
pub use ninefold_syntax::program::{Call, Calls, Claim, Data, Mark, Style};
pub use run::StopSignal;
pub use survey::aids::{Aid, Table};
pub use survey::arguments::{fitting_numbers, work_out};
pub use survey::calls::calls;
pub use survey::drawing::{Drawing, drawing, drawing_of};
pub use survey::wordings::Wordings;
