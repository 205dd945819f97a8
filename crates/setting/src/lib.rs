//! The setter's tools. They work from a rule's definition alone, and know no particular rule.

pub mod generate;
