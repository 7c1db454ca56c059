//! Decides in linear time whether a board can reach its goal.
//!
//! A move exchanges the blank with a neighbour. That flips the parity of the permutation from board to goal, and also
//! the parity of the blank's taxicab distance from home. Both are even at the goal, so they agree on every solvable
//! board. With at least two rows and two columns the converse holds too (Johnson and Story, 1879). In a single row or
//! column tiles cannot pass each other, so only their order matters. `variant::reach` has the rule for other puzzles.

use std::fmt;

use crate::{Obstacle, Puzzle, Size};

/// The evidence for or against a board being solvable. It prints as a reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solvability {
    /// The board has at least two rows and two columns. It is solvable if the two numbers have the same parity.
    Parity {
        /// The fewest exchanges of any two cells' contents that turn the board into the goal.
        swaps: usize,
        /// The blank's taxicab distance from home.
        blank_distance: usize,
    },
    /// The board is one row or one column.
    Line {
        /// Whether the tiles are in the goal's order.
        in_order: bool,
    },
    /// The board has no walls, and identical tiles or a partial goal make it solvable.
    Interchangeable,
    /// The board has walls or is one line, and each of its blocks can be solved.
    Blocks,
    /// The board is not ordinary, and cannot be solved.
    Obstructed(Obstacle),
}

impl Solvability {
    /// Examines a puzzle.
    pub fn of(puzzle: &Puzzle) -> Self {
        Self::of_homes(puzzle.size(), puzzle.homes(), puzzle.blank())
    }

    /// The same, given its [homes](Puzzle::homes).
    pub fn of_homes(size: Size, homes: &[u32], blank: usize) -> Self {
        let blank_home = homes[blank] as usize;
        if size.is_line() {
            let tiles = homes.iter().filter(|&&home| home as usize != blank_home);
            return Self::Line { in_order: tiles.is_sorted() };
        }
        // Sort by exchanges, and count them. Each sends one tile home, which is the fewest that a cycle allows.
        // `cells` is the inverse of `homes`. It finds a cell's own tile at once, where following a cycle would be a
        // loop of unpredictable length. The two share one allocation.
        let mut both = homes.repeat(2);
        let (homes, cells) = both.split_at_mut(homes.len());
        for (cell, &home) in (0..).zip(&*homes) {
            cells[home as usize] = cell;
        }
        let mut swaps = 0;
        for cell in 0..homes.len() {
            // The tile that belongs here comes from `from`, and the one that was here goes there.
            let evicted = homes[cell];
            let from = cells[cell];
            homes[from as usize] = evicted;
            cells[evicted as usize] = from;
            swaps += usize::from(evicted as usize != cell);
        }
        Self::Parity { swaps, blank_distance: size.taxicab(blank, blank_home) }
    }

    /// Whether the goal can be reached.
    pub fn is_solvable(self) -> bool {
        match self {
            Self::Parity { swaps, blank_distance } => swaps % 2 == blank_distance % 2,
            Self::Line { in_order } => in_order,
            Self::Interchangeable | Self::Blocks => true,
            Self::Obstructed(_) => false,
        }
    }
}

impl fmt::Display for Solvability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parity = |count: usize| ["even", "odd"][count % 2];
        match *self {
            Self::Parity { swaps, blank_distance } if self.is_solvable() => write!(
                f,
                "the number of swaps from the goal ({swaps}) and the blank's distance from home ({blank_distance}) \
                 are both {}",
                parity(swaps)
            ),
            Self::Parity { swaps, blank_distance } => write!(
                f,
                "the number of swaps from the goal ({swaps}) is {} but the blank's distance from home \
                 ({blank_distance}) is {}, and every move changes the parity of both",
                parity(swaps),
                parity(blank_distance)
            ),
            Self::Line { in_order: true } => f.write_str("the tiles lie in one line, in the goal's order"),
            Self::Line { in_order: false } => {
                f.write_str("the tiles lie in one line, where they cannot pass each other, and are out of order")
            }
            Self::Interchangeable => f.write_str("some tiles can take each other's places, so parity is no obstacle"),
            Self::Blocks => f.write_str(
                "each block between bottlenecks has the tiles that it needs, in an order that its moves can reach",
            ),
            Self::Obstructed(obstacle) => obstacle.fmt(f),
        }
    }
}
