//! The arrangement to be reached.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Board, Costs, Label, RowAndColumn, Size};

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
    /// Any board. It may repeat tiles, and have `?` in cells that may hold anything.
    #[serde(untagged)]
    Board(#[serde(deserialize_with = "Board::deserialize_labelled")] Board),
}

/// Why a goal does not suit a board, or the work that is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
#[non_exhaustive]
pub enum GoalError {
    #[error("the board is {board} but the goal is {goal}")]
    OtherSize { board: Size, goal: Size },
    #[error(
        "this needs an ordinary puzzle; walls, letters, identical tiles and partial goals are served by solve, check, \
         shorten, scramble and pictures"
    )]
    NotOrdinary,
    #[error("tile {0} is repeated, which needs a goal that repeats it too, or has a ?")]
    Repeated(Label),
    #[error("tile {0} has no home: number the tiles by their home cells, or from 1 without gaps, or give the goal")]
    NoHome(Label),
    #[error("only a goal may have a ?")]
    AnyInStart,
    #[error("the board and the goal differ in their walls, at {0}")]
    OtherWalls(RowAndColumn),
    #[error("{}", lacking(*tile, *in_goal, *on_board))]
    Lacking { tile: Label, in_goal: usize, on_board: usize },
    #[error("tile {0} is not in the goal")]
    NotInGoal(Label),
    #[error("the board has {tiles} different tiles, but {found} costs are given: give one for each, from the lowest")]
    CostCount { tiles: usize, found: usize },
    #[error("a tile's cost must be from 1 to {}, not {}", Costs::MAX, .0)]
    CostOutOfRange(u32),
    #[error("a letter has no number to be its cost: give a list of costs, in alphabetical order")]
    CostOfLetter,
}

fn lacking(tile: Label, in_goal: usize, on_board: usize) -> String {
    match on_board {
        0 => format!("the goal has tile {tile}, but the board does not"),
        _ => format!("tile {tile} is repeated {in_goal} times in the goal, but the board has only {on_board}"),
    }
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
        self == other || self.pattern(size).is_ok_and(|board| other.pattern(size) == Ok(board))
    }

    /// The goal as an ordinary board of the given size.
    pub fn board(&self, size: Size) -> Result<Board, GoalError> {
        let board = self.pattern(size)?;
        if board.is_ordinary() { Ok(board) } else { Err(GoalError::NotOrdinary) }
    }

    /// The goal of a board of any kind. A named one is laid out round the board's walls, with the board's own tiles.
    pub fn for_board(&self, board: &Board) -> Result<Board, GoalError> {
        let pattern = self.pattern(board.size())?;
        if board.is_ordinary() || matches!(self, Self::Board(_)) { Ok(pattern) } else { lay_out(board, &pattern) }
    }

    /// The goal as a board of the given size: as it was given, or if it is named, an ordinary one.
    pub fn pattern(&self, size: Size) -> Result<Board, GoalError> {
        let cells = size.cells() as u32;
        let tiles = match self {
            Self::Last => (1..cells).chain([0]).collect(),
            Self::First => (0..cells).collect(),
            Self::Snail => snail(size),
            Self::Board(board) if board.size() == size => return Ok(board.clone()),
            Self::Board(board) => return Err(GoalError::OtherSize { board: size, goal: board.size() }),
        };
        Ok(Board::from_permutation(size, tiles))
    }
}

/// The tiles and walls of a board, arranged after the ordinary goal `usual`.
fn lay_out(board: &Board, usual: &Board) -> Result<Board, GoalError> {
    if board.labels().any(|label| label == Label::ANY) {
        return Err(GoalError::AnyInStart);
    }
    if let Some(tile) = board.repeated_tile() {
        return Err(GoalError::Repeated(tile));
    }
    let tiles = board.sorted_tiles();
    let is_open = |cell: &u32| board.tiles()[*cell as usize] != Label::WALL.0;
    let mut goal: Vec<u32> = board.labels().map(|label| if label == Label::WALL { label.0 } else { 0 }).collect();
    let homes = usual.cells_of_tiles();

    let has_no_gaps = tiles.last().is_none_or(|&last| last as usize == tiles.len());
    if has_no_gaps || tiles.iter().all(|&tile| Label(tile).is_letter()) {
        // The tiles fill the open cells in the goal's order, after the blank or before it.
        let is_blank_first = usual.blank() == 0;
        let (blank_home, tile_homes) = homes.split_at(1);
        let in_order = if is_blank_first { homes.clone() } else { [tile_homes, blank_home].concat() };
        for (cell, tile) in in_order.into_iter().filter(is_open).skip(usize::from(is_blank_first)).zip(tiles) {
            goal[cell as usize] = tile;
        }
    } else {
        // From the highest down, as a mistyped number is most often too high.
        for tile in tiles.into_iter().rev() {
            let home = homes.get(tile as usize).copied().filter(is_open).ok_or(GoalError::NoHome(Label(tile)))?;
            goal[home as usize] = tile;
        }
    }
    Ok(Board::labelled(board.size(), goal).expect("it has the board's labels"))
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
