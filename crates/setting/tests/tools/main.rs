//! The setter's tools, against enumeration and against solvers that see only what a result cites.

mod audits;
mod candidates;
mod explanations;
mod replay;
mod support;
mod techniques;
mod wording;
