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
mod graph;
mod grid;
mod layout;
mod order;
mod table;
mod transpose;

pub(super) use self::build::build;
pub(super) use self::descent::Descent;
pub(super) use self::layout::Layout;
pub(crate) use self::layout::SetGroups;
pub(crate) use self::order::MAX_TILES;
pub(super) use self::order::orders;
pub(super) use self::table::{Pattern, PatternTable};

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, VecDeque};
    use std::sync::Arc;

    use taquin_core::{Budget, Size};

    use super::grid::Grid;
    use super::*;
    use crate::bits::members;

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
            let table = PatternTable { pattern, bits: build(pattern, &layout, &Budget::default()).unwrap(), layout };
            for ((cells, blank), distance) in plain_distances(size, homes, blank_home) {
                assert_eq!(Descent::new(&table, &cells, blank).count() as u32, distance, "{size} {cells:?} {blank}");
            }
        }
    }
}
