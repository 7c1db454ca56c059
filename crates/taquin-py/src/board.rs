//! `taquin.Board`, and reading boards from Python's values.

mod class;
mod methods;
mod read;

pub use self::class::PyBoard;
pub use self::read::{Reading, all, claim, give_goal, goal, one, refuse_characters};
