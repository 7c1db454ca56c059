//! The distance of every board of up to 9 cells, for batches so large that even reading off a solution is too slow.

use taquin_core::{Board, Metric, Move};

const UNREACHED: u8 = u8::MAX;

/// For one goal and metric, by the lexicographic rank of a board's tiles.
pub struct Census(Vec<u8>);

/// `None` unless these are the numbers below their count, each once.
#[inline]
fn rank(tiles: &[u32]) -> Option<usize> {
    // For each tile, four bits count the smaller ones that are still to come.
    let (mut rank, mut smaller, mut used) = (0, 0x8_7654_3210_u64, 0_u32);
    for (place, &tile) in tiles.iter().enumerate() {
        let tile = tile.min(15);
        rank = rank * (tiles.len() - place) + (smaller >> (4 * tile) & 15) as usize;
        (smaller, used) = (smaller.wrapping_sub(0x1_1111_1110 << (4 * tile)), used | 1 << tile);
    }
    (used == (1 << tiles.len()) - 1).then_some(rank)
}

impl Census {
    /// The most cells.
    pub const MAX_CELLS: usize = 9;

    /// By breadth-first search from the goal, in some milliseconds.
    pub fn new(goal: &Board, metric: Metric) -> Self {
        let (size, cells) = (goal.size(), goal.size().cells());
        let reach = if metric == Metric::Multi { cells } else { 1 };
        let run = |blank: usize, step: Move| {
            std::iter::successors(size.blank_after(blank, step), move |&cell| size.blank_after(cell, step))
                .take(reach)
                .collect()
        };
        let runs: Vec<[Vec<usize>; 4]> = (0..cells).map(|blank| Move::ALL.map(|step| run(blank, step))).collect();
        let (mut distances, mut first) = (vec![UNREACHED; (1..=cells).product()], [0; Self::MAX_CELLS]);
        first[..cells].copy_from_slice(goal.tiles());
        distances[rank(goal.tiles()).expect("it is a board")] = 0;
        let mut layer = vec![(first, goal.blank())];
        for distance in 1..UNREACHED {
            for (tiles, blank) in std::mem::take(&mut layer) {
                for run in &runs[blank] {
                    let (mut tiles, mut blank) = (tiles, blank);
                    for &target in run {
                        tiles.swap(std::mem::replace(&mut blank, target), target);
                        let known = &mut distances[rank(&tiles[..cells]).expect("it is a board")];
                        layer.extend((*known == UNREACHED).then_some((tiles, blank)));
                        *known = distance.min(*known);
                    }
                }
            }
        }
        Self(distances)
    }

    /// `None` if the tiles are no board, and `Some(None)` if it is unsolvable.
    #[inline]
    pub fn distance(&self, tiles: &[u32]) -> Option<Option<u8>> {
        rank(tiles).map(|rank| Some(self.0[rank]).filter(|&distance| distance != UNREACHED))
    }
}
