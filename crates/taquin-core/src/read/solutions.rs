//! Reads solutions: bare moves, or records of them in a table, in JSON or in Taquin's own output.

mod claims;
mod entries;
mod moves;

pub use claims::{Claim, Solutions, read_claim, read_moves};
pub use moves::WrittenMoves;
