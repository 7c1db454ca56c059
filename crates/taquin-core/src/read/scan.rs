//! The second stage: sorts the lines of a text into cells, sizes, gaps and prose, and takes off their labels.

mod classify;
mod labels;
mod lines;
pub(super) mod scanned;
mod scanner;
pub(super) mod separators;
pub(super) mod skipped;
mod titles;

pub(super) use lines::scan;
