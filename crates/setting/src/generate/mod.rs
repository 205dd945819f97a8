//! From a template to a new puzzle.
