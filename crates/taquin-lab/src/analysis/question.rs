//! What is asked about a chain.

use taquin_chain::Chain;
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
    /// The most steps for which curves are followed, or `None` for as many as take some seconds.
    pub horizon: Option<u64>,
    /// The seed of an estimate.
    pub seed: u64,
    /// The most bytes to use.
    pub memory: u64,
}

impl Question {
    /// Whether it is a walk that does nothing but, perhaps, avoid undoing its last move, and can never stick.
    pub(super) fn is_simple_walk(&self) -> bool {
        matches!(self.chain, Chain::Walk(_)) && !self.chain.has_long_history(self.size)
    }
}
