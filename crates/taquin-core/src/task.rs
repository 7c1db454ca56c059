//! A board with the goal that came with it.

use crate::{Board, Goal};

/// A board to be solved or checked, and its own goal if it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// The start.
    pub board: Board,
    /// Its goal, or `None` to leave that to the caller.
    pub goal: Option<Goal>,
}

impl Task {
    /// Its goal, or the default one.
    pub fn goal_or_default(&self) -> &Goal {
        self.goal.as_ref().unwrap_or(&Goal::Last)
    }

    /// Whether it has a goal of its own, and that is another arrangement than this.
    pub fn has_other_goal_than(&self, goal: &Goal) -> bool {
        self.goal.as_ref().is_some_and(|own| !own.is_same_on(self.board.size(), goal))
    }
}

impl From<Board> for Task {
    fn from(board: Board) -> Self {
        Self { board, goal: None }
    }
}

impl From<&Board> for Task {
    fn from(board: &Board) -> Self {
        board.clone().into()
    }
}
