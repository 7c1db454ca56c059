//! What is known of a board, in the form that every front end gives.

use std::fmt::Display;

use serde::Serialize;
use taquin_core::{Board, Budget, Costs, Game, Goal, Metric, Moves, Size};

use super::replay::Fault;
use crate::error::{Error, Unsolvable, Wording};
use crate::heuristics::{self, Heuristic};
use crate::tables::Tables;
use crate::words::{counted_moves, grouped};

/// Larger boards have pattern tables that take a second or more to build, so they must be asked for.
const QUICK_PATTERN_CELLS: usize = 16;

/// What a check found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckStatus {
    /// The board can reach its goal.
    Solvable,
    /// It cannot.
    Unsolvable,
    /// The solution given solves it.
    Solved,
    /// It is solvable, but not by the solution given.
    Wrong,
    /// The board, its goal or its solution could not be read.
    #[default]
    Invalid,
}

/// What `check` finds of a board, as one object of JSON or one row of CSV.
#[derive(Debug, Default, Serialize)]
pub struct CheckRecord {
    /// The board's place in its batch.
    pub index: usize,
    /// The board, unless it could not be read.
    pub board: Option<Board>,
    size: Option<Size>,
    /// What was found.
    pub status: CheckStatus,
    solvable: Option<bool>,
    taxicab: Option<u64>,
    length: Option<usize>,
    metric: Option<Metric>,
    /// The reason for the status.
    pub message: String,
    // Left out unless heuristics were asked for, and then null where one has no value.
    #[serde(skip_serializing_if = "Option::is_none")]
    misplaced: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    manhattan: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    linear_conflict: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    walking_distance: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patterns: Option<Option<u64>>,
    /// The goal that it was held to.
    pub goal: Option<Goal>,
    /// Only if tiles have costs: what the solution's cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) cost: Option<Option<u64>>,
    /// What is wrong, unless the status is `Solvable` or `Solved`.
    #[serde(skip)]
    pub error: Option<Error>,
}

impl CheckRecord {
    /// Examines a board that may not have been read, with the outcome of replaying a solution on it, if there is one.
    pub fn new(
        index: usize,
        board: Result<Board, impl Display>,
        goal: &Goal,
        replayed: Option<&Result<Moves, Fault>>,
        metric: Metric,
    ) -> Self {
        let mut record = match board {
            Ok(board) => Self::examine(index, board, goal.clone(), replayed, metric, None),
            Err(error) => Self::unread(index, Error::invalid(error.to_string())),
        };
        if let Some(error) = &record.error {
            record.message = error.to_string();
        }
        record
    }

    /// Adds the values of the heuristics. Past 16 cells, that of the pattern tables is left out unless `at_any_size`.
    pub fn estimate(&mut self, goal: &Goal, at_any_size: bool, tables: &Tables, budget: &Budget) {
        let value = |heuristic: Heuristic| {
            let board = self.board.as_ref()?;
            if heuristic == Heuristic::Patterns && board.size().cells() > QUICK_PATTERN_CELLS && !at_any_size {
                return None;
            }
            heuristics::value(heuristic, board, goal, tables, budget).ok()
        };
        [self.misplaced, self.manhattan, self.linear_conflict, self.walking_distance, self.patterns] =
            Heuristic::ALL.map(|(_, heuristic)| Some(value(heuristic)));
    }

    /// The heuristics whose values it has, by name.
    pub fn estimates(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let values = [self.misplaced, self.manhattan, self.linear_conflict, self.walking_distance, self.patterns];
        Heuristic::ALL.into_iter().zip(values).filter_map(|((name, _), value)| Some((name, value??)))
    }

    /// An entry that could not be examined. Like the next two, it leaves an error's message to [`Self::worded`].
    pub(super) fn unread(index: usize, error: Error) -> Self {
        Self { index, error: Some(error), ..Self::default() }
    }

    pub(super) fn examine(
        index: usize,
        board: Board,
        goal: Goal,
        replayed: Option<&Result<Moves, Fault>>,
        metric: Metric,
        costs: Option<&Costs>,
    ) -> Self {
        let game = goal.for_board(&board).and_then(|goal| Game::new(&board, &goal, costs));
        let checked = game.map(|game| (game.verdict(&board), game));
        let mut record =
            Self { index, size: Some(board.size()), board: Some(board), goal: Some(goal), ..Self::default() };
        let (verdict, game) = match checked {
            Ok(checked) => checked,
            Err(error) => return record.failed(CheckStatus::Invalid, error.into()),
        };
        record.solvable = Some(verdict.is_solvable());
        record.taxicab = Some(game.taxicab());
        if !verdict.is_solvable() {
            return record.failed(CheckStatus::Unsolvable, Unsolvable(verdict).into());
        }
        match replayed {
            None => Self { status: CheckStatus::Solvable, message: verdict.to_string(), ..record },
            Some(Err(fault)) => record.failed(CheckStatus::Wrong, fault.clone().into()),
            Some(Ok(moves)) => {
                let length = moves.length(metric);
                let mut message = format!("the solution reaches the goal in {}", counted_moves(length as u64, metric));
                if let Some(cost) = game.cost_of(moves) {
                    message += &format!(", at a cost of {}", grouped(cost));
                    record.cost = Some(Some(cost));
                }
                Self { status: CheckStatus::Solved, length: Some(length), metric: Some(metric), message, ..record }
            }
        }
    }

    pub(super) fn failed(self, status: CheckStatus, error: Error) -> Self {
        Self { status, error: Some(error), ..self }
    }

    pub(super) fn worded(mut self, wording: &dyn Wording) -> Self {
        if let Some(error) = &self.error {
            self.message = error.explain(wording);
        }
        self
    }
}
