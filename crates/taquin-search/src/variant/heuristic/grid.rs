//! Sets of cells, and their ranks.

use taquin_core::{Move, Variant};

use crate::bits::members;
use crate::limits::MAX_PATTERN_CELLS;
use crate::tables::binomial::binomial;

/// The open cells of a board of up to 64, as sets in a word. An open cell's *place* is its number among them.
pub(super) struct Grid {
    pub open: u64,
    places: [u8; MAX_PATTERN_CELLS],
    pub cells: Vec<u8>,
    /// For each move, the cells from which the blank can make it, and what that adds to its cell.
    pub movable: [u64; 4],
    pub offsets: [isize; 4],
}

impl Default for Grid {
    fn default() -> Self {
        Self { open: 0, places: [0; MAX_PATTERN_CELLS], cells: Vec::new(), movable: [0; 4], offsets: [0; 4] }
    }
}

impl Grid {
    pub fn new(variant: &Variant) -> Self {
        let mut grid = Self { offsets: Move::ALL.map(|step| variant.size().blank_offset(step)), ..Self::default() };
        for cell in (0..variant.size().cells()).filter(|&cell| variant.kinds()[cell] != Variant::WALL) {
            grid.open |= 1 << cell;
            grid.places[cell] = grid.cells.len() as u8;
            grid.cells.push(cell as u8);
            variant.moves_from(cell).for_each(|(step, _)| grid.movable[step as usize] |= 1 << cell);
        }
        grid
    }

    #[inline(always)]
    pub fn place(&self, cell: usize) -> usize {
        self.places[cell % MAX_PATTERN_CELLS].into()
    }

    /// The rank of a set of cells among those of its size, in the order of their numbers.
    #[inline(always)]
    pub fn rank(&self, cells: u64) -> usize {
        let lowest = self.place(cells.trailing_zeros() as usize);
        let others = members(cells & (cells - 1)).zip(2..).map(|(cell, chosen)| binomial(self.place(cell), chosen));
        lowest + others.sum::<usize>()
    }

    /// Every set of so many cells, by rank.
    pub fn sets(&self, count: u32) -> Vec<u64> {
        let mut sets = vec![0_u64];
        for _ in 0..count {
            let with_highest =
                |cell: usize| sets.iter().take_while(move |&&set| set < 1 << cell).map(move |set| set | 1 << cell);
            sets = members(self.open).flat_map(with_highest).collect();
        }
        sets
    }

    /// The cells that the blank is in after a move from any of these.
    #[inline(always)]
    pub fn after(&self, cells: u64, step: usize) -> u64 {
        (cells & self.movable[step]).rotate_left(self.offsets[step] as u32)
    }

    /// The cells that the blank can reach without moving a tile in `occupied`.
    #[inline(always)]
    pub fn region(&self, mut cells: u64, occupied: u64) -> u64 {
        loop {
            let wider = (0..4).fold(cells, |wider, step| wider | self.after(cells, step)) & !occupied;
            if wider == cells {
                return cells;
            }
            cells = wider;
        }
    }
}
