//! Whether a board is solvable, in words that help: most unsolvable boards were meant for another goal.

use std::fmt;

use crate::{Board, Goal, GoalError, Puzzle, Solvability};

/// Whether a board reaches its goal and, if not, which of the usual goals it does reach. It prints as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The evidence.
    pub solvability: Solvability,
    /// For an unsolvable board, the usual goals that it reaches.
    pub other_goals: Vec<Goal>,
}

impl Verdict {
    /// Examines a board.
    pub fn of(board: &Board, goal: &Goal) -> Result<Self, GoalError> {
        Ok(Self::of_puzzle(board, &Puzzle::new(board, &goal.board(board.size())?)?))
    }

    /// The same, for a caller who has already made the board's puzzle.
    pub fn of_puzzle(board: &Board, puzzle: &Puzzle) -> Self {
        let solvability = Solvability::of(puzzle);
        let reaches = |goal: &Goal| {
            let puzzle = goal.board(board.size()).and_then(|goal| Puzzle::new(board, &goal));
            puzzle.is_ok_and(|puzzle| Solvability::of(&puzzle).is_solvable())
        };
        let other_goals = Goal::USUAL.into_iter().filter(|goal| !solvability.is_solvable() && reaches(goal)).collect();
        Self { solvability, other_goals }
    }

    /// Whether the goal can be reached.
    pub fn is_solvable(&self) -> bool {
        self.solvability.is_solvable()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.solvability.fmt(f)?;
        let flags: Vec<String> = self.other_goals.iter().map(|goal| format!("--goal {goal}")).collect();
        match (self.is_solvable(), flags.is_empty()) {
            (true, _) => Ok(()),
            (false, true) => f.write_str("; it reaches none of the usual goals"),
            (false, false) => write!(f, "; it is solvable with {}", flags.join(" or ")),
        }
    }
}
