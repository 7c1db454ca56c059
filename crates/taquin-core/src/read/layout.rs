//! The third stage: decides which scanned lines belong to one board, shapes and checks it, and gives it its goal.

mod aligned;
pub(super) mod assemble;
mod batch;
mod blocks;
mod extra_numbers;
pub(super) mod goals;
mod grid;
mod headings;
mod missing_row;

pub(super) use batch::read;
