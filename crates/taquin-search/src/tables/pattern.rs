//! Pattern tables: for a few tiles, the fewest moves *of those tiles* that bring them home.
//!
//! The other tiles are not told apart and move for free, so the distances of disjoint patterns add up to a lower
//! bound. The blank is not forgotten: the pattern's tiles cut the other cells into *regions*, and a state records which
//! region holds the blank (Clausecker and Reinefeld, 2019).
//!
//! A move of a pattern's tile then changes its distance by exactly one. So an entry is one bit, the second lowest of
//! the distance, which tells a search that knows the distance before a move whether it went up or down. The distance
//! at the start is found by walking down to the goal.

mod build;
mod descent;
mod layout;
mod order;
mod transpose;

use std::sync::Arc;

use taquin_core::{Size, Symmetry};

pub(crate) use self::build::build;
pub(crate) use self::descent::Descent;
pub(crate) use self::layout::{Grid, Layout, Set, binomial};
pub(crate) use self::order::{MAX_TILES, orders};
use crate::memory::Pages;
use crate::position::{Shape, image};

/// The cells in a set, in order.
#[inline(always)]
pub(crate) fn members(mut cells: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then_some(cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// All that a table depends on. Its tiles are numbered in the order of their homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Pattern {
    pub size: Size,
    pub homes: u64,
    /// The region that holds the blank's home.
    pub blank_region: u64,
}

impl Pattern {
    /// The pattern of these homes, turned so that all its mirror images share one table, and the turn.
    pub fn of(shape: Shape, homes: u64) -> (Self, Symmetry) {
        let (size, region) = (shape.size, Grid::new(shape.size).region(homes, shape.home));
        let turned =
            |turn: Symmetry| (Self { size, homes: image(turn, homes), blank_region: image(turn, region) }, turn);
        Symmetry::keeping(size).map(turned).min_by_key(|(pattern, _)| *pattern).expect("the identity keeps the size")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }
}

pub(crate) struct Table {
    pub pattern: Pattern,
    pub layout: Arc<Layout>,
    pub bits: Pages,
}

impl Table {
    /// The entry for these cells of its tiles, which make this set, and of the blank.
    #[inline(always)]
    pub fn entry(&self, cells: &[u8; MAX_TILES], occupied: u64, blank: usize) -> usize {
        order::rank(cells, self.layout.tiles) * self.layout.row_bytes() * 8 + self.layout.group(occupied, blank)
    }

    #[inline(always)]
    pub fn bit(&self, entry: usize) -> bool {
        self.bits[entry / 8] >> (entry % 8) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};

    use taquin_core::Budget;

    use super::*;

    /// Distances by a plain search over the tiles' cells and the blank's, in which other tiles move for free.
    fn plain_distances(size: Size, homes: u64, blank_home: usize) -> HashMap<(Vec<u8>, usize), u32> {
        let mut distances = HashMap::new();
        let mut open = VecDeque::from([(members(homes).map(|cell| cell as u8).collect::<Vec<_>>(), blank_home, 0)]);
        while let Some((cells, blank, distance)) = open.pop_front() {
            if distances.contains_key(&(cells.clone(), blank)) {
                continue;
            }
            for (_, target) in size.moves_from(blank) {
                let after: Vec<u8> =
                    cells.iter().map(|&cell| if cell == target as u8 { blank as u8 } else { cell }).collect();
                if after == cells {
                    open.push_front((after, target, distance))
                } else {
                    open.push_back((after, target, distance + 1))
                }
            }
            distances.insert((cells, blank), distance);
        }
        distances
    }

    #[test]
    fn every_entry_gives_the_distance_that_a_plain_search_finds() {
        for (size, homes, blank_home) in [
            ("2x2", 0b1110, 0),
            ("3x3", 0b1_0000_0000, 4),
            ("3x3", 0b0_0101_1010, 0),
            ("3x3", 0b1_1101_1010, 0),
            ("4x2", 0b1110_1111, 4),
            ("5x2", 0b11100_10110, 0),
            ("4x3", 0b0001_0011_1010, 0),
            ("8x8", 0b11 << 62, 0),
        ] {
            let size: Size = size.parse().unwrap();
            let pattern = Pattern { size, homes, blank_region: Grid::new(size).region(homes, blank_home) };
            let layout = Arc::new(Layout::new(size, pattern.tiles()));
            let table = Table { pattern, bits: build(pattern, &layout, &Budget::default()).unwrap(), layout };
            for ((cells, blank), distance) in plain_distances(size, homes, blank_home) {
                assert_eq!(Descent::new(&table, &cells, blank).count() as u32, distance, "{size} {cells:?} {blank}");
            }
        }
    }
}
