//! What the solver gives back for one board.

mod record;

use std::time::Duration;

use serde::Serialize;
use taquin_chain::GpuInfo;
use taquin_core::{Board, Goal, Metric, Moves, Place};

pub use self::record::AnswerRecord;
use crate::heuristics::Cost;

/// How solving a board ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is a solution, and it has been replayed.
    Solved,
    /// The goal cannot be reached.
    Unsolvable,
    /// A limit or an interrupt came before any solution.
    Limit,
    /// The walk had no allowed move.
    Stuck,
    /// The board could not be read, or the request does not fit it.
    Invalid,
    /// The work on it panicked: a bug in Taquin, or in the caller's heuristic.
    Failed,
}

/// The result for one board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The board, unless it could not be read.
    pub board: Option<Board>,
    /// The goal that it was to reach.
    pub goal: Goal,
    /// How solving it ended.
    pub status: Status,
    /// The method that ran, or the one asked for if none did.
    pub method: &'static str,
    /// The solution.
    pub moves: Option<Moves>,
    /// What counts as one move in [`Self::length`] and `lower_bound`.
    pub metric: Metric,
    /// No solution is shorter than this.
    pub lower_bound: Option<u64>,
    /// The nodes that a search generated.
    pub nodes: Option<u64>,
    /// What a textbook search cost.
    pub cost: Option<Box<Cost>>,
    /// Every shortest solution, if that was asked for.
    pub all: Option<AllShortest>,
    /// What a chain did.
    pub chain: Option<ChainRun>,
    /// The GPU that the chain had, if it was given one.
    pub gpu: Option<Box<GpuInfo>>,
    /// Whether the clock or an interrupt decided the solution, so that another run may give another.
    pub cut_short: bool,
    /// The time taken.
    pub elapsed: Duration,
    /// Why there is no solution.
    pub message: Option<String>,
    /// False where the method makes no claim to be shortest, even of a solution that happens to meet the bound.
    pub(crate) may_be_optimal: bool,
    /// Whether the limit that it met was that on memory.
    pub(crate) lacked_memory: bool,
}

/// Every shortest solution of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AllShortest {
    /// How many there are.
    pub count: u64,
    /// All of them, in a fixed order, unless there are more than [`crate::MAX_LISTED`]; then none.
    pub listed: Vec<Moves>,
}

/// What a chain did on one board, and all that is needed to repeat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChainRun {
    /// Its seed.
    pub seed: u64,
    /// Its last try: the winner, if it was solved.
    pub last_try: u64,
    /// Steps in all tries up to that one, rejected proposals included.
    pub steps: u64,
    /// Where the blank was, if the walk stuck.
    pub stuck_at: Option<Place>,
}

impl Answer {
    /// The solution's length.
    pub fn length(&self) -> Option<u64> {
        Some(self.moves.as_ref()?.length(self.metric) as u64)
    }

    /// Whether the solution is proven shortest.
    pub fn is_optimal(&self) -> bool {
        self.may_be_optimal && self.moves.is_some() && self.length() == self.lower_bound
    }

    /// The effective branching factor of a textbook search that found a solution.
    pub fn branching_factor(&self) -> Option<f64> {
        self.cost.as_ref()?.branching_factor(self.moves.as_ref()?.len())
    }

    /// About how much memory it holds.
    pub(crate) fn bytes(&self) -> usize {
        let solutions = self.moves.iter().chain(self.all.iter().flat_map(|all| &all.listed));
        let moves: usize = solutions.map(|moves| size_of::<Moves>() + moves.len() / 4).sum();
        let boards =
            self.board.iter().chain(self.cost.iter().flat_map(|cost| &cost.trace).map(|expansion| &expansion.board));
        let goal = self.goal.size().map_or(0, |size| size.cells() * size_of::<u32>());
        size_of::<Self>()
            + moves
            + goal
            + boards.map(|board| size_of::<Board>() + size_of_val(board.tiles())).sum::<usize>()
    }

    pub(crate) fn fail(&mut self, status: Status, message: impl ToString) {
        (self.status, self.message) = (status, Some(message.to_string()));
    }

    pub(crate) fn fail_for_memory(&mut self, message: impl ToString) {
        self.fail(Status::Limit, message);
        self.lacked_memory = true;
    }
}
