//! The board's geometry, in the forms that searches and heuristics look up.
//!
//! A move is its number in [`Move::ALL`], so that `step ^ 1` undoes `step`.

use taquin_core::{Move, Puzzle, Size, Variant};

use super::tiles::Tiles;

/// A fifth move, which leaves the blank where it is. It is the start's last move, and pads lists of moves, so that the
/// hot loops need no branch for either.
pub(super) const NO_MOVE: u8 = 4;

pub(super) struct Grid {
    pub size: Size,
    /// What stands for the blank among the tiles.
    pub blank_home: usize,
    /// For each cell, its row and column.
    pub coordinates: Vec<[u16; 2]>,
    /// For each cell of the blank, a bit for each legal move.
    legal_moves: Vec<u8>,
    /// What each move adds to the blank's cell. There are eight, so that a mask spares the bounds check.
    offsets: [isize; 8],
}

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self::with_moves(puzzle.size(), puzzle.blank_home(), &|cell| puzzle.size().legal_moves(cell))
    }

    pub fn of_variant(variant: &Variant) -> Self {
        Self::with_moves(variant.size(), Variant::BLANK as usize, &|cell| variant.legal_moves(cell))
    }

    fn with_moves(size: Size, blank_home: usize, legal_moves: &dyn Fn(usize) -> u8) -> Self {
        let mut offsets = [0; 8];
        offsets[..4].copy_from_slice(&Move::ALL.map(|step| size.blank_offset(step)));
        let legal_moves = (0..size.cells()).map(legal_moves).collect();
        Self { size, blank_home, coordinates: size.coordinates(), legal_moves, offsets }
    }

    /// The blank's cell, which a board does not record.
    #[inline(always)]
    pub fn blank_of<T: Tiles>(&self, tiles: &T) -> usize {
        (0..self.size.cells()).position(|cell| tiles.home(cell) == self.blank_home).expect("there is a blank")
    }

    /// The legal moves but the one that undoes `last`, a bit for each.
    #[inline(always)]
    pub fn onward_moves(&self, blank: usize, last: u8) -> u8 {
        self.legal_moves[blank] & !(1 << (last ^ 1))
    }

    /// The blank's cell after a move.
    #[inline(always)]
    pub fn target(&self, blank: usize, step: u8) -> usize {
        blank.wrapping_add_signed(self.offsets[usize::from(step & 7)])
    }

    /// The coordinate that differs between two adjacent cells: 0 for the row, and 1 for the column.
    #[inline(always)]
    pub fn axis_of_move(&self, from: usize, to: usize) -> usize {
        usize::from(self.coordinates[from][0] == self.coordinates[to][0])
    }
}
