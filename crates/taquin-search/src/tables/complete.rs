//! Shortest solutions with no search, where one pattern table holds every tile.
//!
//! The walk down from a board passes through boards that earlier walks have met, so the path from each is remembered.
//! In a large batch nearly every solution is then one load.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use taquin_core::{Move, Moves};

use super::heuristic::Part;
use crate::position::Position;

// A path is packed as its moves at two bits each, the first lowest, below a single set bit. A word holds up to 31.
const EMPTY_PATH: u64 = 1;

/// The word of a path that is not known, or is too long. It is zero so that new memory needs no filling.
const UNKNOWN: u64 = 0;

/// For each entry of the table, its path to the goal.
pub(super) struct SolutionMemo(Vec<AtomicU64>);

impl SolutionMemo {
    pub fn new(part: &Part) -> Self {
        Self(bytemuck::zeroed_vec(part.table.bits.len() * 8))
    }

    pub fn solve(&self, part: &Part, start: &Position) -> Moves {
        // 1. Walk down to the goal, or to an entry whose path is known.
        let mut descent = part.descent(&start.cells(), start.blank);
        let mut blank = start.blank;
        let mut walked = Vec::new();
        let known = loop {
            let entry = descent.entry();
            let path = self.0[entry].load(Relaxed);
            if path != UNKNOWN {
                break path;
            }
            let Some(table_cell) = descent.next() else { break EMPTY_PATH };
            let target = part.board_cell(table_cell);
            walked.push((entry, Move::of_blank(blank, target, start.shape.size.width())));
            blank = target;
        };

        // 2. Remember the paths of the entries passed, nearest the goal first, for as long as they fit a word.
        let room = known.leading_zeros() as usize / 2;
        let mut path = known;
        for &(entry, step) in walked.iter().rev().take(room) {
            path = path << 2 | step as u64;
            self.0[entry].store(path, Relaxed);
        }

        // 3. The solution is the walk, and then the known path.
        let known_moves = (0..known.ilog2()).step_by(2).map(|shift| Move::from_bits((known >> shift) as u8));
        walked.iter().map(|&(_, step)| step).chain(known_moves).collect()
    }
}
