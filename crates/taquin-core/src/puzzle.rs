//! A board and its goal as one permutation, which is all that an engine needs to know of either.

use crate::{Board, GoalError, Metric, Size};

/// A board with each tile, and the blank, renamed to its home: the cell that it has in the goal. The puzzle is solved
/// when every cell holds its own number. Renaming leaves moves unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    size: Size,
    homes: Vec<u32>,
    blank: usize,
}

impl Puzzle {
    /// The task of turning `board` into `goal`.
    pub fn new(board: &Board, goal: &Board) -> Result<Self, GoalError> {
        if board.size() != goal.size() {
            return Err(GoalError { board: board.size(), goal: goal.size() });
        }
        let home_of_tile = goal.cells_of_tiles();
        let homes = board.tiles().iter().map(|&tile| home_of_tile[tile as usize]).collect();
        Ok(Self { size: board.size(), homes, blank: board.blank() })
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// For each cell, the home of what is in it.
    pub fn homes(&self) -> &[u32] {
        &self.homes
    }

    /// The blank's cell.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The blank's cell in the goal.
    pub fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    /// The sum of the tiles' taxicab distances from home. A move changes it by one, so no solution is shorter.
    pub fn taxicab(&self) -> u64 {
        self.size.total_taxicab(&self.homes, self.blank)
    }

    /// A length that no solution can beat.
    pub fn lower_bound(&self, metric: Metric) -> u64 {
        metric.lower_bound(self.size, &self.homes, self.blank)
    }
}
