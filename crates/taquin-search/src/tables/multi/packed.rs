//! Boards packed into a word, at four bits a cell for tiles or two for labels, and multi-tile moves on them.

use taquin_core::Size;

use crate::limits::NIBBLE_CELLS;

/// The most cells that the multi-tile search serves, as it holds a board in one word.
pub const MAX_MULTI_CELLS: usize = NIBBLE_CELLS;

/// The *order* of a board's labels: the labels as they are read, with the blank's cell taken out.
#[inline(always)]
pub(super) fn without_blank(labels: u32, blank: usize) -> u32 {
    let below = (1 << (2 * blank)) - 1;
    labels & below | labels >> 2 & !below
}

/// The inverse of [`without_blank`].
#[inline(always)]
pub(super) fn with_blank(order: u32, blank: usize) -> u32 {
    let below = (1 << (2 * blank)) - 1;
    order & below | (order & !below) << 2
}

/// A move of the blank to any cell in its row or column, as it acts on the bits of a packed board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Slide {
    /// The bits that stay.
    kept: u64,
    /// The bits that move, and how far left they rotate.
    moved: u64,
    rotation: u32,
}

impl Slide {
    /// For a word of four bits a cell.
    pub fn of_tiles(size: Size, blank: usize, target: usize) -> Self {
        Self::new(size, blank, target, 4, 15)
    }

    /// For a word that holds two boards of two bits a cell, one in each half.
    pub fn of_labels(size: Size, blank: usize, target: usize) -> Self {
        Self::new(size, blank, target, 2, 3 << 32 | 3)
    }

    fn new(size: Size, blank: usize, target: usize, bits: usize, first_cell_mask: u64) -> Self {
        let is_along_row = blank / size.width() == target / size.width();
        let stride = if is_along_row { 1 } else { size.width() };
        let mask = |cell: usize| first_cell_mask << (bits * cell);
        let changed: u64 = (blank.min(target)..=blank.max(target)).step_by(stride).map(mask).sum();
        let rotation = if target < blank { bits * stride } else { 64 - bits * stride };
        Self { kept: !changed, moved: changed ^ mask(blank), rotation: rotation as u32 }
    }

    /// The blank's bits come out as zeros.
    #[inline(always)]
    pub fn apply(&self, word: u64) -> u64 {
        word & self.kept | (word & self.moved).rotate_left(self.rotation)
    }
}
