//! The distance of every board of up to 9 cells, for batches so large that even reading off a solution is too slow.

use taquin_core::{Board, Metric, Move};

use crate::limits::ENUMERABLE_CELLS;

/// The byte of a board that cannot reach the goal.
const UNREACHED: u8 = u8::MAX;

/// The distance of every board of a small size, for one goal and metric.
pub struct Census {
    /// By the lexicographic rank of a board's tiles.
    distances: Vec<u8>,
}

/// The lexicographic rank of some tiles. `None` unless they are the numbers below their count, each once.
#[inline]
fn rank(tiles: &[u32]) -> Option<usize> {
    let mut rank = 0;
    // For each tile, four bits count the smaller ones that are still to come: its digit in the Lehmer code.
    let mut smaller_left = 0x8_7654_3210_u64;
    let mut used = 0_u32;
    for (place, &tile) in tiles.iter().enumerate() {
        // A tile too large for the shifts is not a board's, and neither is 15.
        let tile = tile.min(15);
        let digit = (smaller_left >> (4 * tile) & 15) as usize;
        rank = rank * (tiles.len() - place) + digit;
        smaller_left = smaller_left.wrapping_sub(0x1_1111_1110 << (4 * tile));
        used |= 1 << tile;
    }
    if used == (1 << tiles.len()) - 1 { Some(rank) } else { None }
}

impl Census {
    /// The most cells.
    pub const MAX_CELLS: usize = ENUMERABLE_CELLS;

    /// By breadth-first search from the goal, in some milliseconds.
    pub fn new(goal: &Board, metric: Metric) -> Self {
        let size = goal.size();
        let cells = size.cells();

        // For each cell and direction, the cells that one move can take the blank to, nearest first.
        let reach = if metric == Metric::Multi { cells } else { 1 };
        let ray = |blank: usize, step: Move| {
            let targets =
                std::iter::successors(size.blank_after(blank, step), move |&cell| size.blank_after(cell, step));
            targets.take(reach).collect()
        };
        let rays: Vec<[Vec<usize>; 4]> = (0..cells).map(|blank| Move::ALL.map(|step| ray(blank, step))).collect();

        let mut distances = vec![UNREACHED; (1..=cells).product()];
        distances[rank(goal.tiles()).expect("it is a board")] = 0;
        let mut goal_tiles = [0; Self::MAX_CELLS];
        goal_tiles[..cells].copy_from_slice(goal.tiles());
        let mut layer = vec![(goal_tiles, goal.blank())];
        for distance in 1..UNREACHED {
            for (parent, parent_blank) in std::mem::take(&mut layer) {
                for ray in &rays[parent_blank] {
                    let mut tiles = parent;
                    let mut blank = parent_blank;
                    for &target in ray {
                        tiles.swap(blank, target);
                        blank = target;
                        let known = &mut distances[rank(&tiles[..cells]).expect("it is a board")];
                        if *known == UNREACHED {
                            *known = distance;
                            layer.push((tiles, blank));
                        }
                    }
                }
            }
        }
        Self { distances }
    }

    /// `None` if the tiles are no board, and `Some(None)` if it is unsolvable.
    #[inline]
    pub fn distance(&self, tiles: &[u32]) -> Option<Option<u8>> {
        match self.distances[rank(tiles)?] {
            UNREACHED => Some(None),
            distance => Some(Some(distance)),
        }
    }
}
