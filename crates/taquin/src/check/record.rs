//! What is known of a board, in the form that every front end gives.

use std::fmt::Display;

use serde::Serialize;
use taquin_core::{Board, Budget, Goal, Metric, Moves, Size, Verdict};

use super::Fault;
use crate::heuristics::{self, Heuristic};
use crate::{Tables, values};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Solvable,
    Unsolvable,
    /// The solution given solves it.
    Solved,
    /// It is solvable, but not by the solution given.
    Wrong,
    #[default]
    Invalid,
}

/// What `check` finds of a board, as one object of JSON or one row of CSV.
#[derive(Debug, Default, Serialize)]
pub struct CheckRecord {
    pub(crate) index: usize,
    pub(crate) board: Option<Board>,
    size: Option<Size>,
    pub(crate) status: Status,
    solvable: Option<bool>,
    taxicab: Option<u64>,
    length: Option<usize>,
    metric: Option<Metric>,
    pub(crate) message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) misplaced: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) manhattan: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) linear_conflict: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) walking_distance: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) patterns: Option<Option<u64>>,
    pub(crate) goal: Option<Goal>,
}

/// Larger boards have pattern tables that take a second or more to build, so they must be asked for.
const QUICK_PATTERN_CELLS: usize = 16;

impl CheckRecord {
    /// Examines a board that may not have been read, with the outcome of replaying a solution on it, if there is one.
    pub fn new(
        index: usize,
        board: Result<Board, impl Display>,
        goal: &Goal,
        replayed: Option<&Result<Moves, Fault>>,
        metric: Metric,
    ) -> Self {
        let mut record = Self { index, ..Self::default() };
        match board {
            Ok(board) => record.examine(board, goal, replayed, metric),
            Err(error) => record.message = error.to_string(),
        }
        record
    }

    /// An entry that could not be examined, and why.
    #[cfg(feature = "cli")]
    pub(crate) fn unread(index: usize, cause: impl Display) -> Self {
        Self { index, message: cause.to_string(), ..Self::default() }
    }

    /// Examines a board of a batch, and replays its solution. A solvable board whose solution could not be read is invalid.
    #[cfg(feature = "cli")]
    pub(crate) fn with_solution(
        index: usize,
        task: crate::Task,
        solutions: &crate::read::Solutions,
        notation: crate::Notation,
        metric: Metric,
    ) -> Self {
        let claim = solutions.claim(index, &task);
        let goal = claim.as_ref().map_or_else(|_| solutions.goal(index, &task), |claim| claim.goal.clone());
        let replayed = match (&claim, goal.board(task.board.size())) {
            (Ok(claim), Ok(goal)) => Some(super::check_solution(&task.board, &goal, &claim.moves, notation)),
            _ => None,
        };
        let mut record = Self::new(index, Ok::<_, String>(task.board), &goal, replayed.as_ref(), metric);
        if let (Err(error), Status::Solvable) = (claim, record.status) {
            (record.status, record.message) = (Status::Invalid, format!("--solution: {error}"));
        }
        record
    }

    fn examine(&mut self, board: Board, goal: &Goal, replayed: Option<&Result<Moves, Fault>>, metric: Metric) {
        match super::check(&board, goal) {
            Ok(checked) => {
                (self.solvable, self.taxicab) = (Some(checked.verdict.is_solvable()), Some(checked.taxicab));
                self.judge(&checked.verdict, replayed, metric);
            }
            Err(error) => self.message = error.to_string(),
        }
        self.goal = Some(goal.clone());
        (self.size, self.board) = (Some(board.size()), Some(board));
    }

    /// Adds the values of the heuristics. Past 16 cells, that of the pattern tables is left out unless `at_any_size`.
    pub fn estimate(&mut self, goal: &Goal, at_any_size: bool, tables: &Tables, budget: &Budget) {
        let value = |(_, heuristic): (&str, Heuristic)| {
            let is_quick =
                |board: &&Board| heuristic != Heuristic::Patterns || board.size().cells() <= QUICK_PATTERN_CELLS;
            let board = self.board.as_ref().filter(|board| at_any_size || is_quick(board));
            Some(board.and_then(|board| heuristics::value(heuristic, board, goal, tables, budget).ok()))
        };
        [self.misplaced, self.manhattan, self.linear_conflict, self.walking_distance, self.patterns] =
            Heuristic::ALL.map(value);
    }

    fn judge(&mut self, verdict: &Verdict, replayed: Option<&Result<Moves, Fault>>, metric: Metric) {
        (self.status, self.message) = match replayed {
            _ if !verdict.is_solvable() => (Status::Unsolvable, verdict.to_string()),
            None => (Status::Solvable, verdict.to_string()),
            Some(Err(fault)) => (Status::Wrong, fault.to_string()),
            Some(Ok(moves)) => {
                let length = moves.length(metric);
                (self.length, self.metric) = (Some(length), Some(metric));
                let noun = if metric == Metric::Multi { "multi-tile move" } else { "move" };
                (Status::Solved, format!("the solution reaches the goal in {}", values::counted(length as u64, noun)))
            }
        };
    }
}
