//! Scrambles at an exact distance from the goal.

use std::ops::ControlFlow;
use std::time::Duration;

use taquin_core::{Board, Budget};
use taquin_search::{AtDistance, DistanceError, Distribution};

use crate::{Limit, Tables, batch, defaults};

/// An endless numbered list of boards whose shortest solution has a given number of single-tile moves.
#[derive(Debug)]
pub struct DistanceScrambler {
    boards: AtDistance,
    tables: Tables,
}

impl DistanceScrambler {
    /// The boards at `distance` from `goal`, under `seed`. A distance that no board is known to have is refused.
    pub fn new(goal: Board, distance: u64, seed: u64, tables: Tables) -> Result<Self, DistanceError> {
        Ok(Self { boards: tables.at_distance(goal, distance, seed)?, tables })
    }

    /// How the boards are distributed.
    pub fn distribution(&self) -> Distribution {
        self.boards.distribution()
    }

    /// Finds boards `0..count` on all threads, each within `time_limit`, and hands them to `sink` in order.
    pub fn boards(
        &self,
        count: usize,
        time_limit: Limit<Duration>,
        budget: &Budget,
        sink: impl FnMut(usize, Result<Board, DistanceError>) -> ControlFlow<()> + Send,
    ) {
        let library = self.tables.library(budget);
        let work = |index: usize, budget: &Budget| {
            let budget = budget.clone().with_time_limit(time_limit.or(Some(defaults::SEARCH_TIME)));
            let board = self.boards.board(index as u64, count - index - 1, library, &budget);
            let bytes = size_of_val(&board) + board.as_ref().map_or(0, |board| size_of_val(board.tiles()));
            (board, bytes)
        };
        batch::in_order(count, usize::MAX, budget, work, sink);
    }
}
