//! Shortest solutions with no search, where one table holds every tile.
//!
//! The walk down from a board passes through boards that earlier walks have met, so each step is remembered. In a large
//! batch nearly all of a solution is then read off, a load a move.

use std::sync::atomic::{AtomicU32, Ordering};

use taquin_core::{Move, Moves};

use crate::heuristic::Part;
use crate::pattern::MAX_TILES;
use crate::symmetry::Position;

const CELL_BITS: u32 = 4;
const KNOWN: u32 = 1 << 31;
const GOAL: u32 = u32::MAX;

/// For each entry of the table: 0 if it has not been met, or else the next entry down and the cell that a tile slides
/// from. The whole way down from a known entry is known.
pub(crate) struct WaysDown(Vec<AtomicU32>);

impl WaysDown {
    pub fn new(part: &Part) -> Self {
        Self(std::iter::repeat_with(AtomicU32::default).take(part.table.bits.len() * 8).collect())
    }

    pub fn solve(&self, part: &Part, start: &Position) -> Moves {
        let mut descent = part.descent(&start.cells(), start.blank);
        let (first, mut new) = (descent.entry(), Vec::new());
        while self.0[descent.entry()].load(Ordering::Acquire) == 0 {
            let entry = descent.entry();
            let Some(from) = descent.next() else {
                new.push((entry, GOAL));
                break;
            };
            new.push((entry, KNOWN | (descent.entry() as u32) << CELL_BITS | from as u32));
        }
        new.into_iter().rev().for_each(|(entry, way)| self.0[entry].store(way, Ordering::Release));

        let mut unturned = [0; MAX_TILES + 1];
        part.turned.iter().enumerate().for_each(|(cell, &turned)| unturned[usize::from(turned)] = cell);
        let (mut moves, mut entry, mut blank) = (Moves::new(), first, start.blank);
        while let Some(way) = Some(self.0[entry].load(Ordering::Acquire)).filter(|&way| way != GOAL) {
            let from = unturned[way as usize % (1 << CELL_BITS)];
            moves.push(Move::of_blank(blank, from, start.shape.size.width()));
            (entry, blank) = (((way ^ KNOWN) >> CELL_BITS) as usize, from);
        }
        moves
    }
}
