//! The optimal search's pattern tables as a textbook heuristic.

use std::sync::Arc;

use taquin_core::Budget;

use super::evaluator::Evaluator;
use super::tiles::Tiles;
use super::{Failure, Grid};
use crate::TableStore;
use crate::position::Shape;
use crate::tables::heuristic::{Heuristic, Part};
use crate::tables::store::PatternDatabase;

/// The most parts, in all partitions together, whose distances a node holds.
const MAX_PARTS: usize = 32;

pub(super) struct Patterns {
    kit: Arc<PatternDatabase>,
    /// How many of the kit's partitions are used.
    partitions: usize,
    /// Each cell of the board as a cell of its shape.
    turned: Vec<u8>,
}

impl Patterns {
    pub fn new(grid: &Grid, store: &TableStore, budget: &Budget) -> Result<Self, Failure> {
        let (shape, symmetry) = Shape::of(grid.size, grid.blank_home);
        let kit = store.classroom_kit(shape, budget)?;
        let partitions = kit.heuristic.partitions.len().min(MAX_PARTS / kit.heuristic.partitions[0].len());
        Ok(Self { kit, partitions, turned: (0..grid.size.cells()).map(|cell| symmetry.cell(cell) as u8).collect() })
    }

    fn partitions(&self) -> &[Vec<Part>] {
        &self.kit.heuristic.partitions[..self.partitions]
    }

    /// The cell of each tile, by its home, in the shape.
    #[inline(always)]
    fn cells<T: Tiles>(&self, tiles: &T) -> [u8; 64] {
        let mut cells = [0; 64];
        self.turned
            .iter()
            .enumerate()
            .for_each(|(cell, &turned)| cells[usize::from(self.turned[tiles.home(cell)])] = turned);
        cells
    }
}

impl Evaluator for Patterns {
    type Memo = [u8; MAX_PARTS];

    fn start<T: Tiles>(&self, _: &Grid, tiles: &T, blank: usize) -> Self::Memo {
        let (cells, mut distances) = (self.cells(tiles), [0; MAX_PARTS]);
        for (distance, part) in distances.iter_mut().zip(self.partitions().iter().flatten()) {
            *distance = part.descent(&cells, self.turned[blank].into()).count() as u8;
        }
        distances
    }

    fn after<T: Tiles>(&self, _: &Grid, mut distances: Self::Memo, tiles: &T, from: usize, to: usize) -> Self::Memo {
        let (mut cells, home) = (self.cells(tiles), self.turned[tiles.home(from)]);
        cells[usize::from(home)] = self.turned[to];
        let moved =
            distances.iter_mut().zip(self.partitions().iter().flatten()).filter(|(_, part)| part.homes.contains(&home));
        moved
            .for_each(|(distance, part)| *distance = part.distance_beside(*distance, &cells, self.turned[from].into()));
        distances
    }

    fn value(&self, distances: Self::Memo) -> f64 {
        Heuristic::bound_of(self.partitions(), distances.into_iter().map(u32::from)).into()
    }
}
