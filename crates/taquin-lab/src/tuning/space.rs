//! The coordinates in which energies are searched for. The origin is a good first guess, and each axis is scaled so
//! that one step size suits them all.

use taquin_chain::{Energy, Metropolis};
use taquin_core::{Board, Symmetry};

/// The parameters that all tiles share. A cell's *remoteness* is its distance from the blank's home.
enum Shared {
    Weight,
    WeightByRemoteness,
    Squared,
    Misplaced,
    Reversed,
    BlankDistance,
    BlankDegree,
}

const SHARED: usize = 7;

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
    pub goal: &'a Board,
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

        // Without undoing, a chain has momentum, and needs a steeper energy to be held as near the goal.
        let first_weight = if self.undo { 1.3 } else { 1.7 };
        let weight = first_weight + 2.0 * shared(Shared::Weight);
        let weight_by_remoteness = 0.1 + 0.5 * shared(Shared::WeightByRemoteness);
        let squared = 0.4 * shared(Shared::Squared);
        let misplaced = 2.0 * shared(Shared::Misplaced);
        let tile_weight = |&home: &u32| {
            let home = home as usize;
            let remote = weight_by_remoteness * (remoteness(home) - mean_remoteness);
            // The other terms are offset here, so that they change the energy's shape more than its slope.
            (weight + remote + own(home, OfClass::TileWeight) - 2.0 * squared - 0.6 * misplaced).max(0.0)
        };
        let blank_energy = |cell: usize| {
            let degree = f64::from(size.legal_moves(cell).count_ones());
            shared(Shared::BlankDistance) * remoteness(cell)
                + 3.0 * shared(Shared::BlankDegree) * libm::log(degree)
                + 2.0 * own(cell, OfClass::Blank)
        };
        let blank_above_home = |cell: usize| blank_energy(cell) - blank_energy(goal.blank());

        let energy = Energy {
            blank_weight: Some(0.0),
            tile_weights: Some(goal.cells_of_tiles()[1..].iter().map(tile_weight).map(rounded).collect()),
            blank_cells: Some((0..size.cells()).map(blank_above_home).map(rounded).collect()),
            squared: rounded(squared),
            misplaced: rounded(misplaced),
            reversed: rounded(2.2 + 3.0 * shared(Shared::Reversed)),
            goal: Some(goal.clone()),
        };
        Metropolis { beta: 1.0, energy, hastings: self.hastings, undo: self.undo, cooling: None }
    }
}

/// To three decimals. Adding zero turns -0 into 0.
fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}
