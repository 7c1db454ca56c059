//! Lists all the boards at a distance from the goal, where they are few enough.

use std::collections::HashSet;

use taquin_core::{Board, Move, Size};

use crate::limits::NIBBLE_CELLS;

/// Listing gives up at a distance with so many boards. No board of up to 10 cells has as many.
const MAX_LAYER: usize = 150_000;

/// The same for boards that are not ordinary, as the cells in all layers together.
const MAX_LABELLED_CELLS: usize = 4_000_000;

/// The boards at a distance, in a fixed order.
#[derive(Debug)]
pub(super) enum BoardList {
    /// Four bits a cell, the first lowest.
    Packed(Vec<u64>),
    Whole(Vec<Board>),
}

/// What came of listing.
pub(super) enum Listing {
    Complete(BoardList),
    /// The boards are too many or too large to list.
    TooLarge,
    /// No board is so far away. This is the greatest distance.
    BeyondDiameter(u64),
}

pub(super) fn list(goal: &Board, distance: u64) -> Listing {
    if !goal.is_ordinary() {
        list_labelled(goal, distance)
    } else if goal.size().is_line() {
        list_line(goal, distance)
    } else if goal.size().cells() <= NIBBLE_CELLS {
        list_breadth_first(goal, distance)
    } else {
        Listing::TooLarge
    }
}

/// As [`list_breadth_first`], for boards that do not pack.
fn list_labelled(goal: &Board, distance: u64) -> Listing {
    let mut before = Vec::new();
    let mut layer = vec![goal.clone()];
    let mut cells_listed = 0;
    for reached in 0..distance {
        let mut seen: HashSet<Board> = before.into_iter().collect();
        let neighbours = layer.iter().flat_map(|board| Move::ALL.map(|step| board.after([step]))).flatten();
        let next: Vec<Board> = neighbours.filter(|board| seen.insert(board.clone())).collect();
        cells_listed += next.len() * goal.size().cells();
        if next.is_empty() {
            return Listing::BeyondDiameter(reached);
        } else if cells_listed > MAX_LABELLED_CELLS {
            return Listing::TooLarge;
        }
        before = std::mem::replace(&mut layer, next);
    }
    Listing::Complete(BoardList::Whole(layer))
}

/// On one line, the blank can only have gone straight, one way or the other.
fn list_line(goal: &Board, distance: u64) -> Listing {
    let diameter = goal.blank().max(goal.size().cells() - 1 - goal.blank()) as u64;
    if distance > diameter {
        return Listing::BeyondDiameter(diameter);
    }
    let straight = |step: Move| goal.after((0..distance).map(|_| step)).ok();
    let mut boards: Vec<Board> = Move::ALL.into_iter().filter_map(straight).collect();
    boards.dedup();
    Listing::Complete(BoardList::Whole(boards))
}

/// The graph is bipartite, so a layer's neighbours are in the next layer or the one before, and no others are kept.
fn list_breadth_first(goal: &Board, distance: u64) -> Listing {
    let size = goal.size();
    let packed_goal = goal.tiles().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile));
    let mut previous = Vec::new();
    let mut layer = vec![packed_goal];
    for reached in 0..distance {
        // 1. Find the layer's neighbours, in order.
        let mut next = Vec::new();
        for &board in &layer {
            let blank = (0..size.cells()).find(|&cell| tile_in(board, cell) == 0).expect("a board has a blank");
            next.extend(size.moves_from(blank).map(|(_, cell)| {
                let tile = tile_in(board, cell);
                board ^ tile << (4 * cell) ^ tile << (4 * blank)
            }));
        }
        next.sort_unstable();
        next.dedup();

        // 2. Take out the layer before, in one pass over both sorted lists.
        let mut old_boards = previous.iter().peekable();
        next.retain(|board: &u64| {
            while old_boards.next_if(|&old| old < board).is_some() {}
            old_boards.peek() != Some(&board)
        });
        next.shrink_to_fit();

        if next.is_empty() {
            return Listing::BeyondDiameter(reached);
        }
        if next.len() >= MAX_LAYER {
            return Listing::TooLarge;
        }
        previous = std::mem::replace(&mut layer, next);
    }
    Listing::Complete(BoardList::Packed(layer))
}

fn tile_in(packed: u64, cell: usize) -> u64 {
    packed >> (4 * cell) & 15
}

impl BoardList {
    pub fn len(&self) -> usize {
        match self {
            Self::Packed(boards) => boards.len(),
            Self::Whole(boards) => boards.len(),
        }
    }

    pub fn board(&self, index: usize, size: Size) -> Board {
        match self {
            Self::Packed(boards) => {
                let tiles = (0..size.cells()).map(|cell| tile_in(boards[index], cell) as u32);
                Board::new(size, tiles.collect()).expect("it was packed from a board")
            }
            Self::Whole(boards) => boards[index].clone(),
        }
    }
}
