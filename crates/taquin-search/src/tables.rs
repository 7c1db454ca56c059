//! Tables.

pub(crate) mod automaton;
pub(crate) mod cache;
pub(crate) mod complete;
pub(crate) mod heuristic;
pub(crate) mod multi;
pub(crate) mod pattern;
pub(crate) mod store;
pub(crate) mod tier;
