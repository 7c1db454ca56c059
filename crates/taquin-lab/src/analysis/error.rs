//! Why a chain could not be analysed.

use taquin_chain::ChainError;
use taquin_core::{Budget, GoalError, Halt, Verdict};

use super::limits::{BYTES_PER_STATE, MAX_EXACT_CELLS};

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum AnalysisError {
    #[error("a 1x1 board has only the goal, and no chain")]
    OneCell,
    #[error("the board is unsolvable: {0}")]
    Unsolvable(Verdict),
    #[error("a chain that cools has no one set of equations")]
    Cooling,
    #[error("tempering has several boards at once, and so too many states")]
    Tempering,
    #[error(
        "this chain is analysed only exactly, on boards of up to {MAX_EXACT_CELLS} cells; estimates are for the walk \
         with a history of at most 2 cells or 10 boards"
    )]
    NoEstimate,
    #[error("the board is too small for an estimate to hold")]
    TooSmallToEstimate,
    #[error("the history has too many states to list")]
    LongHistory,
    #[error("the chain has {states} states, which need about {} MB", (states * BYTES_PER_STATE) / 1_000_000)]
    Memory { states: u64 },
    #[error("the chain is so slow that its equations cannot be solved in double precision")]
    IllConditioned,
    #[error("{}", if *.0 == Halt::Interrupted { "interrupted" } else { "not done in time" })]
    Halted(Halt),
    #[error(transparent)]
    Goal(#[from] GoalError),
    #[error(transparent)]
    Chain(#[from] ChainError),
}

/// Fails if the budget says to stop.
pub(super) fn check_halt(budget: &Budget) -> Result<(), AnalysisError> {
    match budget.halt() {
        Some(halt) => Err(AnalysisError::Halted(halt)),
        None => Ok(()),
    }
}
