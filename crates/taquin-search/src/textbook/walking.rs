//! Takahashi's walking distance: a bound on the vertical moves from one table, plus one on the horizontal from another.

use std::sync::Arc;

use super::evaluator::Evaluator;
use super::grid::Grid;
use super::terms::Failure;
use super::tiles::Tiles;
use crate::tables::{Lines, TableStore, WalkingTable};

/// Past so many cells, a table's states run into millions: 5x5 has 65 million.
const MAX_CELLS: usize = 16;

/// The longest side, and the longest board of one line. A table packs a count for every pair of lines into 128 bits.
const MAX_SIDE: usize = 6;
const MAX_LINE: usize = 11;

/// The tables for rows and for columns.
pub(super) struct WalkingDistance([Arc<WalkingTable>; 2]);

impl WalkingDistance {
    pub fn new(grid: &Grid, store: &TableStore) -> Result<Self, Failure> {
        let size = grid.size;
        let max_side = if size.is_line() { MAX_LINE } else { MAX_SIDE };
        if size.cells() > MAX_CELLS || size.width().max(size.height()) > max_side {
            return Err(Failure::NotServed(
                "walking-distance serves boards of up to 16 cells, with sides of at most 6",
            ));
        }
        let [home_row, home_column] = grid.coordinates[grid.blank_home];
        let rows = Lines { count: size.height(), length: size.width(), blank_home: home_row.into() };
        let columns = Lines { count: size.width(), length: size.height(), blank_home: home_column.into() };
        Ok(Self([store.walking_table(rows), store.walking_table(columns)]))
    }
}

impl Evaluator for WalkingDistance {
    /// The board's state in each table.
    type Memo = [u32; 2];

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> [u32; 2] {
        [0, 1].map(|axis| {
            let line = |cell: usize| usize::from(grid.coordinates[cell][axis]);
            let tile_cells = (0..grid.size.cells()).filter(|&cell| cell != blank);
            self.0[axis].state(tile_cells.map(|cell| (line(cell), line(tiles.home(cell)))))
        })
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, grid: &Grid, mut states: [u32; 2], tiles: &T, from: usize, to: usize) -> [u32; 2] {
        let axis = grid.axis_of_move(from, to);
        let home_line = usize::from(grid.coordinates[tiles.home(from)][axis]);
        states[axis] = self.0[axis].after(states[axis], from > to, home_line);
        states
    }

    #[inline(always)]
    fn value(&self, [rows, columns]: [u32; 2]) -> f64 {
        f64::from(self.0[0].distance(rows)) + f64::from(self.0[1].distance(columns))
    }
}
