//! Shortest solutions with no search, where one table holds every tile.
//!
//! The walk down from a board passes through boards that earlier walks have met, so the way from each is remembered.
//! In a large batch nearly every solution is then one load.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use taquin_core::{Move, Moves};

use crate::position::Position;
use crate::tables::heuristic::Part;

/// A way is its moves at two bits each, the first lowest, below a single set bit. A word holds up to 31.
const NO_MOVES: u64 = 1;

/// For each entry of the table: its way to the goal, or 0 if that is not known or is too long.
pub(crate) struct WaysDown(Vec<AtomicU64>);

impl WaysDown {
    pub fn new(part: &Part) -> Self {
        Self(bytemuck::zeroed_vec(part.table.bits.len() * 8))
    }

    pub fn solve(&self, part: &Part, start: &Position) -> Moves {
        let (mut descent, mut blank, mut new) = (part.descent(&start.cells(), start.blank), start.blank, Vec::new());
        let known = loop {
            let entry = descent.entry();
            if let way @ NO_MOVES.. = self.0[entry].load(Relaxed) {
                break way;
            }
            let Some(turned) = descent.next() else { break NO_MOVES };
            let from =
                part.turned.iter().position(|&cell| usize::from(cell) == turned).expect("a turn keeps every cell");
            new.push((entry, Move::of_blank(std::mem::replace(&mut blank, from), from, start.shape.size.width())));
        };
        let mut way = known;
        for &(entry, step) in new.iter().rev().take(known.leading_zeros() as usize / 2) {
            way = way << 2 | step as u64;
            self.0[entry].store(way, Relaxed);
        }
        let rest = (0..known.ilog2()).step_by(2).map(|shift| Move::from_bits((known >> shift) as u8));
        new.iter().map(|&(_, step)| step).chain(rest).collect()
    }
}
