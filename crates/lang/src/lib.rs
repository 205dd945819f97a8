//! The meaning of the rule language: the compiler and the evaluator.

mod answer;

pub use answer::{Answer, Breach, Judgement, Layer, LayerKind, LayerValue};
