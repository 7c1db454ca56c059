//! Bitboards: the geometry of a board on which a set of cells is a word.
//!
//! A *direction* is the way that a tile steps, numbered from 0: up, down, left, right.

use taquin_core::Size;

use crate::bits::members;
use crate::limits::MAX_PATTERN_CELLS;

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: usize,
    all: u64,
    first_column: u64,
    /// The cells of one colour, as on a chessboard.
    black: u64,
    /// For each cell, its row and column.
    coordinates: [[u8; 2]; MAX_PATTERN_CELLS],
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let width = size.width();
        let all = u64::MAX >> (64 - size.cells());
        let cells_where =
            |keep: &dyn Fn(usize) -> bool| members(all).filter(|&cell| keep(cell)).map(|cell| 1 << cell).sum();
        Self {
            width,
            all,
            first_column: cells_where(&|cell| cell % width == 0),
            black: cells_where(&|cell| size.taxicab(0, cell) % 2 == 1),
            coordinates: std::array::from_fn(|cell| [(cell / width) as u8, (cell % width) as u8]),
        }
    }

    /// The cells next to any of these.
    #[inline(always)]
    pub fn around(&self, cells: u64) -> u64 {
        let [below, above, right, left] = self.entrances(cells);
        (below | above | right | left) & self.all
    }

    /// The free cells that the blank can reach, by flood fill.
    #[inline(always)]
    pub fn region(&self, occupied: u64, blank: usize) -> u64 {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.around(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Every region, in the order of their lowest cells.
    pub fn regions(&self, occupied: u64) -> impl Iterator<Item = u64> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let lowest = members(free).next()?;
            let region = self.region(occupied, lowest);
            free &= !region;
            Some(region)
        })
    }

    /// These cells, each pushed as far left as it will go.
    pub fn packed_left(&self, cells: u64) -> u64 {
        let first_row = u64::MAX >> (64 - self.width);
        let packed_row = |first_cell: usize| {
            let count = (cells >> first_cell & first_row).count_ones();
            ((1 << count) - 1) << first_cell
        };
        members(self.first_column).map(packed_row).sum()
    }

    /// Whether an odd number of these cells are black.
    #[inline(always)]
    pub fn is_odd(&self, cells: u64) -> bool {
        (cells & self.black).count_ones() % 2 == 1
    }

    /// For each direction, the cells from which a step that way enters a region.
    #[inline(always)]
    pub fn entrances(&self, region: u64) -> [u64; 4] {
        let inner = !self.first_column;
        [region << self.width, region >> self.width, region << 1 & inner, (region & inner) >> 1]
    }

    /// The cell one step away.
    #[inline(always)]
    pub fn next(&self, cell: usize, direction: usize) -> usize {
        let width = self.width as isize;
        cell.wrapping_add_signed([-width, width, -1, 1][direction])
    }

    /// A bit for each direction that leads from a cell towards another.
    #[inline(always)]
    pub fn towards(&self, from: u8, to: u8) -> u64 {
        // The remainders change nothing, and spare the bounds checks.
        let [from_row, from_column] = self.coordinates[usize::from(from) % MAX_PATTERN_CELLS];
        let [to_row, to_column] = self.coordinates[usize::from(to) % MAX_PATTERN_CELLS];
        u64::from(to_row < from_row)
            | u64::from(to_row > from_row) << 1
            | u64::from(to_column < from_column) << 2
            | u64::from(to_column > from_column) << 3
    }
}
