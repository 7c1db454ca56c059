//! A lower bound from pattern tables: the greatest, over several partitions of the tiles, of the sum of the parts.

use std::sync::Arc;

use crate::position::{Position, Shape};
use crate::tables::pattern::{Descent, MAX_TILES, Pattern, Table, members};

/// Some tiles, and how their table sees them.
pub(crate) struct Part {
    pub table: Arc<Table>,
    /// Their homes, in the table's order.
    pub homes: Vec<u8>,
    /// For each cell of the board, the table's.
    pub turned: Vec<u8>,
}

impl Part {
    pub fn new(shape: Shape, homes: u64, table: Arc<Table>) -> Self {
        let turn = Pattern::of(shape, homes).1;
        let turned: Vec<u8> = (0..shape.size.cells()).map(|cell| turn.cell(cell) as u8).collect();
        let mut homes: Vec<u8> = members(homes).map(|home| home as u8).collect();
        homes.sort_by_key(|&home| turned[usize::from(home)]);
        Self { table, homes, turned }
    }

    /// The walk that takes these tiles home, given every tile's cell. It is in the table's cells.
    pub fn descent(&self, cells: &[u8; 64], blank: usize) -> Descent<'_> {
        Descent::new(&self.table, &self.seen(cells)[..self.homes.len()], self.turned[blank].into())
    }

    /// The distance of these tiles, given what it was before one of them moved.
    pub fn distance_beside(&self, before: u8, cells: &[u8; 64], blank: usize) -> u8 {
        let seen = self.seen(cells);
        let occupied = seen[..self.homes.len()].iter().map(|&cell| 1 << cell).sum();
        let bit = self.table.bit(self.table.entry(&seen, occupied, self.turned[blank].into()));
        if bit == ((before + 1) & 2 != 0) { before + 1 } else { before - 1 }
    }

    fn seen(&self, cells: &[u8; 64]) -> [u8; MAX_TILES] {
        let mut seen = [0; MAX_TILES];
        for (seen, &home) in seen.iter_mut().zip(&self.homes) {
            *seen = self.turned[usize::from(cells[usize::from(home)])];
        }
        seen
    }
}

pub(crate) struct Heuristic {
    pub partitions: Vec<Vec<Part>>,
}

impl Heuristic {
    /// The distance of every part of every partition, in order.
    pub fn distances(&self, position: &Position) -> Vec<u32> {
        let cells = position.cells();
        let mut descents: Vec<_> =
            self.partitions.iter().flatten().map(|part| part.descent(&cells, position.blank)).collect();
        let mut distances = vec![0; descents.len()];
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
        partitions.iter().map(|parts| distances.by_ref().take(parts.len()).sum()).max().unwrap_or(0)
    }
}
