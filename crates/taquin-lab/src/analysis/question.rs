//! What is asked about a chain.

use taquin_chain::{Chain, HistoryOf};
use taquin_core::{Board, Goal, Size};

/// What to find out.
#[derive(Clone, Debug)]
pub struct Question {
    /// The chain.
    pub chain: Chain,
    /// The size of its boards.
    pub size: Size,
    /// Where it ends.
    pub goal: Goal,
    /// Where it begins, or `None` for a uniform solvable board other than the goal.
    pub start: Option<Board>,
    /// Whether to estimate even where an exact answer is in reach.
    pub estimate: bool,
    /// The seed of an estimate.
    pub seed: u64,
    /// The most bytes to use.
    pub memory: u64,
}

impl Question {
    /// Whether it is a walk that does nothing but, perhaps, avoid undoing its last move, and can never stick.
    pub(super) fn is_simple_walk(&self) -> bool {
        let Chain::Walk(walk) = self.chain else { return false };
        let longest_history = match walk.history_of {
            _ if self.size.is_line() => 0,
            HistoryOf::Cells => 2,
            HistoryOf::Boards => 10,
        };
        walk.history <= longest_history
    }
}
