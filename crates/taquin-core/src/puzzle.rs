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
    /// The task of turning one ordinary board into another. For other boards there is [`crate::Variant`].
    pub fn new(board: &Board, goal: &Board) -> Result<Self, GoalError> {
        if board.size() != goal.size() {
            return Err(GoalError::OtherSize { board: board.size(), goal: goal.size() });
        }
        if !board.is_ordinary() || !goal.is_ordinary() {
            return Err(GoalError::NotOrdinary);
        }
        let home_of_tile = goal.cells_of_tiles();
        let homes = board.tiles().iter().map(|&tile| home_of_tile[tile as usize]).collect();
        Ok(Self { size: board.size(), homes, blank: board.blank() })
    }

    /// The task of bringing what is in each cell, the blank included, to its home.
    ///
    /// # Panics
    ///
    /// Unless each cell is one home.
    pub fn of_homes(size: Size, homes: Vec<u32>, blank: usize) -> Self {
        let homes = Board::new(size, homes).expect("each cell is one home").tiles().to_vec();
        Self { size, homes, blank }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// For each cell, the home of what is in it.
    pub fn homes(&self) -> &[u32] {
        &self.homes
    }

    /// The board that it was made from, with every tile at home.
    pub fn solved(&self, board: &Board) -> Board {
        let mut tiles = vec![0; self.homes.len()];
        self.homes.iter().zip(board.tiles()).for_each(|(&home, &tile)| tiles[home as usize] = tile);
        Board::labelled(self.size, tiles).expect("it has the board's labels")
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
