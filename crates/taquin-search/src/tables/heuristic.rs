//! A lower bound from pattern tables: the greatest, over several partitions of the tiles, of the sum of the parts.

use std::sync::Arc;

use super::pattern::{Descent, MAX_TILES, Pattern, PatternTable};
use crate::bits::members;
use crate::limits::MAX_PATTERN_CELLS;
use crate::position::{Position, Shape};
use taquin_core::sort::sort_by_key;

/// Some tiles of a partition, with their table. Parts that are mirror images share a table, so each has its own map
/// from the board's cells to the table's.
pub(crate) struct Part {
    pub table: Arc<PatternTable>,
    /// The tiles' homes, in the table's order.
    pub homes: Vec<u8>,
    /// For each cell of the board, the table's.
    pub table_cells: Vec<u8>,
}

impl Part {
    pub fn new(shape: Shape, homes: u64, table: Arc<PatternTable>) -> Self {
        let (_, symmetry) = Pattern::of(shape, homes);
        let table_cells: Vec<u8> = (0..shape.size.cells()).map(|cell| symmetry.cell(cell) as u8).collect();
        let mut homes: Vec<u8> = members(homes).map(|home| home as u8).collect();
        sort_by_key(&mut homes, |&home| table_cells[usize::from(home)]);
        Self { table, homes, table_cells }
    }

    /// The board's cell for one of the table's.
    #[inline]
    pub fn board_cell(&self, table_cell: usize) -> usize {
        let cell = self.table_cells.iter().position(|&cell| usize::from(cell) == table_cell);
        cell.expect("a symmetry keeps every cell")
    }

    /// The walk that takes these tiles home, given every tile's cell. It is in the table's cells.
    pub fn descent(&self, cells: &[u8; MAX_PATTERN_CELLS], blank: usize) -> Descent<'_> {
        let own_cells = self.own_cells(cells);
        Descent::new(&self.table, &own_cells[..self.homes.len()], self.table_cells[blank].into())
    }

    /// The distance of these tiles, given what it was `before` one of them moved.
    pub fn distance_after_move(&self, before: u8, cells: &[u8; MAX_PATTERN_CELLS], blank: usize) -> u8 {
        let own_cells = self.own_cells(cells);
        let occupied = own_cells[..self.homes.len()].iter().map(|&cell| 1 << cell).sum();
        let entry = self.table.entry(&own_cells, occupied, self.table_cells[blank].into());
        // The two candidates differ in their second lowest bit, which is what the table holds.
        let bit_if_farther = (before + 1) & 2 != 0;
        if self.table.bit(entry) == bit_if_farther { before + 1 } else { before - 1 }
    }

    /// The cells of this part's tiles, as the table numbers both.
    fn own_cells(&self, cells: &[u8; MAX_PATTERN_CELLS]) -> [u8; MAX_TILES] {
        let mut own_cells = [0; MAX_TILES];
        for (own_cell, &home) in own_cells.iter_mut().zip(&self.homes) {
            *own_cell = self.table_cells[usize::from(cells[usize::from(home)])];
        }
        own_cells
    }
}

pub(crate) struct PatternHeuristic {
    pub partitions: Vec<Vec<Part>>,
}

impl PatternHeuristic {
    /// The distance of every part of every partition, in order.
    pub fn distances(&self, position: &Position) -> Vec<u32> {
        let cells = position.cells();
        let parts = self.partitions.iter().flatten();
        let mut descents: Vec<_> = parts.map(|part| part.descent(&cells, position.blank)).collect();
        let mut distances = vec![0; descents.len()];
        // The walks take turns, so that their cache misses overlap.
        while !descents.iter().all(Descent::is_done) {
            for (descent, distance) in descents.iter_mut().zip(&mut distances) {
                *distance += u32::from(descent.probe().is_some());
            }
        }
        distances
    }

    /// The bound that those distances give.
    pub fn bound(&self, distances: &[u32]) -> u32 {
        Self::bound_of(&self.partitions, distances.iter().copied())
    }

    /// The same, for only some partitions.
    pub fn bound_of(partitions: &[Vec<Part>], mut distances: impl Iterator<Item = u32>) -> u32 {
        let sums = partitions.iter().map(|parts| distances.by_ref().take(parts.len()).sum());
        sums.max().unwrap_or(0)
    }
}
