//! Finds a state's distance, which its one bit does not tell, by walking from it down to the goal.

use super::order::MAX_TILES;
use super::table::PatternTable;
use crate::bits::members;
use crate::memory::prefetch;

#[derive(Clone, Copy)]
struct State {
    cells: [u8; MAX_TILES],
    occupied: u64,
    blank: usize,
}

/// A walk down to the goal. As an iterator it gives the cell that each tile slides from.
///
/// It goes a look-up at a time, each prefetched by the call before, so that several walks can wait for memory together.
pub(crate) struct Descent<'a> {
    table: &'a PatternTable,
    homes: [u8; MAX_TILES],
    state: State,
    entry: usize,
    /// The two low bits of the state's distance.
    low_bits: u8,
    /// The slides not yet tried, at bit `4 * tile + direction`. Those towards a tile's home are in the lower half, to
    /// be tried first, as they are the likelier to help.
    untried: u64,
    /// The neighbour being looked up, and its entry; `None` at the goal.
    pending: Option<(State, usize)>,
}

impl<'a> Descent<'a> {
    /// From these cells of the table's tiles, and of the blank.
    pub fn new(table: &'a PatternTable, cells: &[u8], blank: usize) -> Self {
        let occupied = cells.iter().map(|&cell| 1 << cell).sum();
        let mut state = State { cells: [0; _], occupied, blank };
        state.cells[..cells.len()].copy_from_slice(cells);
        let mut homes = [0; MAX_TILES];
        for (slot, home) in homes.iter_mut().zip(members(table.pattern.homes)) {
            *slot = home as u8;
        }
        let entry = table.entry(&state.cells, occupied, blank);
        // Each move changes the colour of one occupied cell, which gives the lowest bit of the distance.
        let is_odd = table.layout.grid.is_odd(occupied ^ table.pattern.homes);
        let low_bits = u8::from(table.bit(entry)) << 1 | u8::from(is_odd);
        let mut descent = Self { table, homes, state, entry, low_bits, untried: 0, pending: None };
        descent.list_slides();
        descent
    }

    /// The entry of the state reached.
    pub fn entry(&self) -> usize {
        self.entry
    }

    pub fn is_done(&self) -> bool {
        self.pending.is_none()
    }

    /// Makes one look-up and, if it leads down, the move. Returns the cell that a tile slid from.
    #[inline]
    pub fn probe(&mut self) -> Option<usize> {
        let (next, entry) = self.pending?;
        let lower = self.low_bits.wrapping_sub(1);
        let is_nearer = self.table.bit(entry) == (lower & 2 != 0);
        if !is_nearer {
            self.try_next_slide();
            return None;
        }
        self.state = next;
        self.entry = entry;
        self.low_bits = lower;
        self.list_slides();
        Some(next.blank)
    }

    /// On reaching a state: ends the walk if it is the goal, or else lists its slides and tries the first.
    #[inline(always)]
    fn list_slides(&mut self) {
        let state = &self.state;
        let grid = &self.table.layout.grid;
        if state.cells == self.homes && self.table.pattern.blank_region >> state.blank & 1 == 1 {
            self.pending = None;
            return;
        }
        let entrances = grid.entrances(grid.region(state.occupied, state.blank));
        self.untried = 0;
        for (tile, (&cell, &home)) in state.cells[..self.table.layout.tiles].iter().zip(&self.homes).enumerate() {
            let slides: u64 = (0..4).map(|direction| (entrances[direction] >> cell & 1) << direction).sum();
            let towards_home = grid.towards(cell, home);
            let likely = slides & towards_home;
            let unlikely = slides & !towards_home;
            self.untried |= (likely | unlikely << 32) << (4 * tile);
        }
        self.try_next_slide();
    }

    /// Makes the neighbour by the next untried slide the pending one, and prefetches its entry.
    #[inline(always)]
    fn try_next_slide(&mut self) {
        assert!(self.untried != 0, "every state of a solvable board but the goal has a neighbour that is nearer");
        let slide = self.untried.trailing_zeros() as usize % 32;
        self.untried &= self.untried - 1;
        let tile = slide / 4;
        let from = usize::from(self.state.cells[tile]);
        let to = self.table.layout.grid.next(from, slide % 4);
        // The cells are changed as one word, since ranking them reads them as one.
        let cells = u64::from_le_bytes(self.state.cells) ^ ((from ^ to) as u64) << (8 * tile);
        let occupied = self.state.occupied ^ 1 << from ^ 1 << to;
        let next = State { cells: cells.to_le_bytes(), occupied, blank: from };
        let entry = self.table.entry(&next.cells, next.occupied, next.blank);
        prefetch(&self.table.bits, entry / 8);
        self.pending = Some((next, entry));
    }
}

impl Iterator for Descent<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while !self.is_done() {
            if let Some(from) = self.probe() {
                return Some(from);
            }
        }
        None
    }
}
