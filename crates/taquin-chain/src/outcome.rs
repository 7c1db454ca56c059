//! How a trial ended.

use taquin_core::{Halt, Place};

/// How a trial ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// It reached the goal.
    Solved,
    /// The history forbade every move, with the blank in this place.
    Stuck(Place),
    /// It used up its steps.
    Capped,
    /// Its history of boards, or its path, grew too large to hold.
    OutOfMemory,
    /// It was stopped from outside, so another run may end differently.
    Halted(Halt),
}

/// The result of a trial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How it ended.
    pub end: End,
    /// Steps in all its tries, rejected proposals included.
    pub steps: u64,
    /// The number of its last try: the winner, if it was solved.
    pub last_try: u64,
    /// Steps in that try.
    pub last_try_steps: u64,
}
