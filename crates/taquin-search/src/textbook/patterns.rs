//! The optimal search's pattern tables as a textbook heuristic.

use std::sync::Arc;

use taquin_core::Budget;

use super::evaluator::Evaluator;
use super::grid::Grid;
use super::terms::Failure;
use super::tiles::Tiles;
use crate::limits::MAX_PATTERN_CELLS;
use crate::position::Shape;
use crate::tables::{Part, PatternDatabase, PatternHeuristic, TableStore, Unavailable};

/// The most parts, in all partitions together, whose distances a node holds.
const MAX_PARTS: usize = 32;

pub(super) struct Patterns {
    database: Arc<PatternDatabase>,
    /// How many of its partitions are used.
    partitions: usize,
    /// Each cell of the board as a cell of its shape, which the tables are for.
    shape_cells: Vec<u8>,
}

impl Patterns {
    pub fn new(grid: &Grid, store: &TableStore, budget: &Budget) -> Result<Self, Failure> {
        let (shape, symmetry) = Shape::of(grid.size, grid.blank_home);
        let database = store.textbook_patterns(shape, budget).map_err(|reason| match reason {
            Unavailable::ForShape => {
                Failure::NotServed("patterns serves boards of up to 64 cells, with at least two rows and two columns")
            }
            Unavailable::WithinLimits => Failure::NoTables,
        })?;
        let all_partitions = &database.heuristic.partitions;
        let partitions = all_partitions.len().min(MAX_PARTS / all_partitions[0].len());
        let shape_cells = (0..grid.size.cells()).map(|cell| symmetry.cell(cell) as u8).collect();
        Ok(Self { database, partitions, shape_cells })
    }

    fn partitions(&self) -> &[Vec<Part>] {
        &self.database.heuristic.partitions[..self.partitions]
    }

    /// The cell of each tile, by its home, in the shape.
    #[inline(always)]
    fn cells<T: Tiles>(&self, tiles: &T) -> [u8; MAX_PATTERN_CELLS] {
        let mut cells = [0; MAX_PATTERN_CELLS];
        for (cell, &shape_cell) in self.shape_cells.iter().enumerate() {
            let home = self.shape_cells[tiles.home(cell)];
            cells[usize::from(home)] = shape_cell;
        }
        cells
    }
}

impl Evaluator for Patterns {
    /// The distance of each part.
    type Memo = [u8; MAX_PARTS];

    fn start<T: Tiles>(&self, _: &Grid, tiles: &T, blank: usize) -> Self::Memo {
        let cells = self.cells(tiles);
        let mut distances = [0; MAX_PARTS];
        for (distance, part) in distances.iter_mut().zip(self.partitions().iter().flatten()) {
            *distance = part.descent(&cells, self.shape_cells[blank].into()).count() as u8;
        }
        distances
    }

    fn after<T: Tiles>(&self, _: &Grid, mut distances: Self::Memo, tiles: &T, from: usize, to: usize) -> Self::Memo {
        let home = self.shape_cells[tiles.home(from)];
        let mut cells = self.cells(tiles);
        cells[usize::from(home)] = self.shape_cells[to];
        for (distance, part) in distances.iter_mut().zip(self.partitions().iter().flatten()) {
            if part.homes.contains(&home) {
                *distance = part.distance_after_move(*distance, &cells, self.shape_cells[from].into());
            }
        }
        distances
    }

    fn value(&self, distances: Self::Memo) -> f64 {
        PatternHeuristic::bound_of(self.partitions(), distances.into_iter().map(u32::from)).into()
    }
}
