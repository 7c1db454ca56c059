//! A pattern, and its finished table.

use std::sync::Arc;

use taquin_core::{Size, Symmetry};

use super::grid::Grid;
use super::layout::Layout;
use super::order::{self, MAX_TILES};
use crate::bits::image;
use crate::memory::Pages;
use crate::position::Shape;

/// All that a table depends on. Its tiles are numbered in the order of their homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub size: Size,
    pub homes: u64,
    /// The region that holds the blank's home.
    pub blank_region: u64,
}

impl Pattern {
    /// The pattern of these homes, and the symmetry that leads to it. It is the least of their mirror images, so that
    /// all of those share one table.
    pub fn of(shape: Shape, homes: u64) -> (Self, Symmetry) {
        let size = shape.size;
        let region = Grid::new(size).region(homes, shape.home);
        let images = Symmetry::keeping(size).map(|symmetry| {
            let pattern = Self { size, homes: image(symmetry, homes), blank_region: image(symmetry, region) };
            (pattern, symmetry)
        });
        images.min_by_key(|(pattern, _)| *pattern).expect("the identity keeps the size")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}

pub(crate) struct PatternTable {
    pub pattern: Pattern,
    pub layout: Arc<Layout>,
    pub bits: Pages,
}

impl PatternTable {
    /// The entry of a state, given its tiles' cells, the same cells as a set, and the blank's cell.
    #[inline(always)]
    pub fn entry(&self, cells: &[u8; MAX_TILES], occupied: u64, blank: usize) -> usize {
        let row = order::rank(cells, self.layout.tiles);
        row * self.layout.row_bytes() * 8 + self.layout.group(occupied, blank)
    }

    /// The second lowest bit of an entry's distance.
    #[inline(always)]
    pub fn bit(&self, entry: usize) -> bool {
        self.bits[entry / 8] >> (entry % 8) & 1 == 1
    }
}
