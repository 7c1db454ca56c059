//! What every method is given.

use std::borrow::Cow;
use std::time::Duration;

use taquin_core::{Board, Budget, Game, Puzzle};
use taquin_search::Best;

use crate::request::Request;

/// A user's estimate of the moves that a board needs.
pub(super) type OwnHeuristic = dyn Fn(&Board) -> f64 + Send + Sync;

/// One solvable board.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub request: &'a Request,
    pub board: &'a Board,
    /// It may have `?`.
    pub goal: &'a Board,
    pub game: &'a Game,
    /// The work of `auto` and `beam`, where no time limit is given.
    pub effort: Duration,
    /// How many follow it in its batch. They help to repay larger tables.
    pub boards_ahead: usize,
    /// Its share of the solver's budget.
    pub budget: &'a Budget,
    /// Takes each solution that is the best so far, if anyone wants them.
    pub on_better: Option<&'a (dyn Fn(Best) + Sync)>,
}

impl Job<'_> {
    /// The goal of its ordinary puzzle, with numbers in place of any letters or `?`.
    pub fn ordinary_goal(&self, puzzle: &Puzzle) -> Cow<'_, Board> {
        if self.goal.is_ordinary() {
            return Cow::Borrowed(self.goal);
        }
        Cow::Owned(puzzle.solved(self.board).renumbered().expect("the puzzle is ordinary"))
    }

    /// Its budget, with a time limit that starts now.
    pub fn budget_for(&self, time_limit: Option<Duration>) -> Budget {
        self.budget.clone().with_time_limit(time_limit)
    }
}
