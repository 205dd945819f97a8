//! The setter's tools, against enumeration and against solvers that see only what a result cites.

mod audits;
mod candidates;
mod choices;
mod explanations;
mod repairs;
mod replay;
mod support;
mod techniques;
mod wording;
