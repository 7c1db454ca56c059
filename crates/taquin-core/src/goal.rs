//! The arrangement to be reached.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Board, Size};

/// A goal: one of the three usual ones, which exist at every size, or a given board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Tiles in order, blank last.
    #[default]
    Last,
    /// Blank first, then tiles in order.
    First,
    /// Tiles in a clockwise spiral from the top left corner, with the blank at its inner end.
    Snail,
    /// Any board.
    #[serde(untagged)]
    Board(Board),
}

/// A goal board whose size is not the puzzle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is {board} but the goal is {goal}")]
pub struct GoalError {
    /// The puzzle's size.
    pub board: Size,
    /// The goal's size.
    pub goal: Size,
}

impl Goal {
    /// The goals that have names.
    pub const USUAL: [Self; 3] = [Self::Last, Self::First, Self::Snail];

    /// The usual goal of this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::USUAL.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(name.trim()))
    }

    /// The size of a goal that is a board.
    pub fn size(&self) -> Option<Size> {
        if let Self::Board(board) = self { Some(board.size()) } else { None }
    }

    /// Whether two goals are one arrangement on this size, as `first` and `0 1/2 3` are on 2x2.
    pub fn is_same_on(&self, size: Size, other: &Self) -> bool {
        self == other || self.board(size).is_ok_and(|board| other.board(size) == Ok(board))
    }

    /// The goal as a board of the given size.
    pub fn board(&self, size: Size) -> Result<Board, GoalError> {
        let cells = size.cells() as u32;
        let tiles = match self {
            Self::Last => (1..cells).chain([0]).collect(),
            Self::First => (0..cells).collect(),
            Self::Snail => snail(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => return Err(GoalError { board: size, goal: board.size() }),
        };
        Ok(Board::from_permutation(size, tiles))
    }
}

fn snail(size: Size) -> Vec<u32> {
    let width = size.width() as isize;
    let mut tiles = vec![0; size.cells()];
    // The spiral begins one step to the left of the first cell.
    let mut cell = -1;
    let mut tile = 0;
    // Legs alternate between rows and columns, and each is one shorter than the last of its kind.
    let mut leg = size.width();
    let mut next_leg = size.height() - 1;
    for offset in [1, width, -1, -width].into_iter().cycle() {
        if leg == 0 {
            break;
        }
        for _ in 0..leg {
            cell += offset;
            tile += 1;
            tiles[cell as usize] = tile;
        }
        leg -= 1;
        std::mem::swap(&mut leg, &mut next_leg);
    }
    tiles[cell as usize] = 0;
    tiles
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Last => f.write_str("last"),
            Self::First => f.write_str("first"),
            Self::Snail => f.write_str("snail"),
            Self::Board(board) => board.fmt(f),
        }
    }
}
