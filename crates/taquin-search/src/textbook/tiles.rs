//! A board as the textbook searches hold it: for each cell, the home of what is in it. In a variant, the
//! number of its kind takes the place of the home.

use std::hash::Hash;

use taquin_core::{Board, Size};

/// Up to so many cells, a board fits one `u128` at five bits a cell.
pub(super) const QUINTET_CELLS: usize = 25;

pub(super) trait Tiles: Clone + Eq + Hash {
    /// Whether a copy costs less than a wrongly predicted branch.
    const IS_SMALL: bool;

    fn new(homes: &[u32]) -> Self;

    fn home(&self, cell: usize) -> usize;

    /// With the contents of two cells exchanged.
    fn swapped(&self, a: usize, b: usize) -> Self;

    /// The bytes that it holds on the heap.
    fn heap_bytes(cells: usize) -> usize;

    /// The board, given the label of each home.
    fn board(&self, size: Size, labels: &[u32]) -> Board {
        let tiles = (0..size.cells()).map(|cell| labels[self.home(cell)]).collect();
        Board::labelled(size, tiles).expect("it has one blank")
    }
}

macro_rules! packed {
    ($name:ident, $word:ty, $bits:literal, $doc:literal) => {
        #[doc = $doc]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub(super) struct $name($word);

        impl Tiles for $name {
            const IS_SMALL: bool = true;

            fn new(homes: &[u32]) -> Self {
                Self(homes.iter().rev().fold(0, |word, &home| word << $bits | <$word>::from(home)))
            }

            #[inline(always)]
            fn home(&self, cell: usize) -> usize {
                (self.0 >> (cell * $bits)) as usize % (1 << $bits)
            }

            #[inline(always)]
            fn swapped(&self, a: usize, b: usize) -> Self {
                let change = (self.home(a) ^ self.home(b)) as $word;
                Self(self.0 ^ change << (a * $bits) ^ change << (b * $bits))
            }

            fn heap_bytes(_: usize) -> usize {
                0
            }
        }
    };
}

packed!(Nibbles, u64, 4, "Four bits a cell, for up to 16 cells.");
packed!(Quintets, u128, 5, "Five bits a cell, for up to 25 cells.");

/// Any number of cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Unpacked(Box<[u32]>);

impl Tiles for Unpacked {
    const IS_SMALL: bool = false;

    fn new(homes: &[u32]) -> Self {
        Self(homes.into())
    }

    #[inline(always)]
    fn home(&self, cell: usize) -> usize {
        self.0[cell] as usize
    }

    fn swapped(&self, a: usize, b: usize) -> Self {
        let mut homes = self.0.clone();
        homes.swap(a, b);
        Self(homes)
    }

    fn heap_bytes(cells: usize) -> usize {
        4 * cells + 16
    }
}
