//! The coordinates in which energies are searched for. The origin is the fitted energy for every size, and each axis is
//! scaled so that one step size suits them all.

use taquin_chain::{Energy, Metropolis, fitted};
use taquin_core::{Board, Symmetry};

/// The parameters that all tiles share. A cell's *remoteness* is its distance from the blank's home.
enum Shared {
    Weight,
    WeightByRemoteness,
    Squared,
    Misplaced,
    Reversed,
    ReversedOnEdge,
    Squeezed,
    Sheared,
    BlankDistance,
    BlankDegree,
}

const SHARED: usize = 10;

/// The parameters that each class of cells has to itself.
enum OfClass {
    /// The weight of the tile whose home is there.
    TileWeight,
    /// The blank's energy there.
    Blank,
}

const PER_CLASS: usize = 2;

/// A point has the shared parameters, and then those of each class. Cells that are mirror images about the blank's home
/// are one class.
pub(super) struct Space<'a> {
    goal: &'a Board,
    hastings: bool,
    undo: bool,
    class_of_cell: Vec<usize>,
    classes: usize,
}

impl<'a> Space<'a> {
    pub fn new(goal: &'a Board, hastings: bool, undo: bool) -> Self {
        let size = goal.size();
        let home = goal.blank();
        let mirrors = || Symmetry::keeping(size).filter(|mirror| mirror.cell(home) == home);
        // A class is known by its lowest cell.
        let least_image = |cell: usize| mirrors().map(|mirror| mirror.cell(cell)).fold(cell, usize::min);
        let firsts: Vec<usize> = (0..size.cells()).filter(|&cell| least_image(cell) == cell).collect();
        let class_of = |cell: usize| firsts.partition_point(|&first| first < least_image(cell));
        let class_of_cell = (0..size.cells()).map(class_of).collect();
        Self { goal, hastings, undo, class_of_cell, classes: firsts.len() }
    }

    pub fn dimensions(&self) -> usize {
        SHARED + PER_CLASS * self.classes
    }

    /// The chain at a point.
    pub fn settings(&self, point: &[f64]) -> Metropolis {
        let goal = self.goal;
        let size = goal.size();
        let shared = |name: Shared| point[name as usize];
        let own = |cell: usize, name: OfClass| point[SHARED + PER_CLASS * self.class_of_cell[cell] + name as usize];
        let remoteness = |cell: usize| size.taxicab(cell, goal.blank()) as f64;
        let mean_remoteness = (0..size.cells()).map(remoteness).sum::<f64>() / size.cells() as f64;

        let origin = fitted::terms(&fitted::SHIPPED, goal);
        // Without undoing, a chain has momentum, and needs a steeper energy to be held as near the goal.
        let scale = if self.undo { 0.8 } else { 1.0 };
        let squared = 0.3 * shared(Shared::Squared);
        let misplaced = 1.5 * shared(Shared::Misplaced);
        let tile_weight = |(&home, first): (&u32, f64)| {
            let home = home as usize;
            let remote = 0.3 * shared(Shared::WeightByRemoteness) * (remoteness(home) - mean_remoteness);
            let change = 1.5 * shared(Shared::Weight) + remote + own(home, OfClass::TileWeight);
            // The other terms are offset here, so that they change the energy's shape more than its slope.
            (scale * first + change - 2.0 * squared - 0.6 * misplaced).max(0.0)
        };
        let first_blank = origin.blank_cells.unwrap_or_default();
        let blank_energy = |cell: usize| {
            let degree = f64::from(size.legal_moves(cell).count_ones());
            scale * first_blank[cell]
                + 0.5 * shared(Shared::BlankDistance) * remoteness(cell)
                + 3.0 * shared(Shared::BlankDegree) * libm::log(degree)
                + 1.5 * own(cell, OfClass::Blank)
        };
        let blank_above_home = |cell: usize| blank_energy(cell) - blank_energy(goal.blank());

        let homes = &goal.cells_of_tiles()[1..];
        let tile_weights = homes.iter().zip(origin.tile_weights.unwrap_or_default()).map(tile_weight);
        let energy = Energy {
            tile_weights: Some(tile_weights.map(rounded).collect()),
            blank_cells: Some((0..size.cells()).map(blank_above_home).map(rounded).collect()),
            squared: rounded(scale * origin.squared + squared),
            misplaced: rounded(scale * origin.misplaced + misplaced),
            reversed: rounded(scale * origin.reversed + 3.0 * shared(Shared::Reversed)),
            reversed_on_edge: rounded(scale * origin.reversed_on_edge + 3.0 * shared(Shared::ReversedOnEdge)),
            squeezed: rounded(scale * origin.squeezed + 0.7 * shared(Shared::Squeezed)),
            sheared: rounded(scale * origin.sheared + 0.5 * shared(Shared::Sheared)),
            ..origin
        };
        Metropolis { beta: 1.0, energy, hastings: self.hastings, undo: self.undo, cooling: None }
    }
}

/// To three decimals. Adding zero turns -0 into 0.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
