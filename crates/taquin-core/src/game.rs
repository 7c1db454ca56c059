//! Sorts a board and its goal into the form that their engines take.

use crate::{Board, Costs, GoalError, Metric, Moves, Puzzle, Solvability, Variant, Verdict};

/// A board and its goal, of either form.
#[derive(Clone, Debug)]
pub enum Game {
    /// An ordinary puzzle, or one that differs only in its labels.
    Ordinary(Puzzle),
    /// Any other.
    Variant(Box<Variant>),
}

impl Game {
    /// The task of making `board` match `goal`.
    pub fn new(board: &Board, goal: &Board, costs: Option<&Costs>) -> Result<Self, GoalError> {
        if board.is_ordinary() && goal.is_ordinary() && costs.is_none() {
            return Puzzle::new(board, goal).map(Self::Ordinary);
        }
        let variant = Variant::new(board, goal, costs)?;
        Ok(match variant.as_puzzle() {
            Some(puzzle) if costs.is_none() => Self::Ordinary(puzzle),
            _ => Self::Variant(Box::new(variant)),
        })
    }

    /// The evidence for or against its being solvable.
    pub fn solvability(&self) -> Solvability {
        match self {
            Self::Ordinary(puzzle) => Solvability::of(puzzle),
            Self::Variant(variant) => variant.solvability(),
        }
    }

    /// The same, with remedies. `board` is the one that it was made from.
    pub fn verdict(&self, board: &Board) -> Verdict {
        match self {
            Self::Ordinary(puzzle) => Verdict::of_puzzle(board, puzzle),
            Self::Variant(variant) => match variant.as_puzzle() {
                Some(puzzle) => Verdict::of_puzzle(board, &puzzle),
                None => Verdict::of_variant(board, variant),
            },
        }
    }

    /// What some legal moves cost, if tiles have costs.
    pub fn cost_of(&self, moves: &Moves) -> Option<u64> {
        match self {
            Self::Variant(variant) if variant.has_costs() => Some(variant.cost_of(moves)),
            _ => None,
        }
    }

    /// The sum of the taxicab distances that tiles are bound to go.
    pub fn taxicab(&self) -> u64 {
        match self {
            Self::Ordinary(puzzle) => puzzle.taxicab(),
            Self::Variant(variant) => variant.taxicab(),
        }
    }

    /// What no solution can beat: a cost if tiles have costs, and otherwise a length.
    pub fn lower_bound(&self, metric: Metric) -> u64 {
        match self {
            Self::Ordinary(puzzle) => puzzle.lower_bound(metric),
            Self::Variant(variant) => variant.lower_bound(metric),
        }
    }
}
