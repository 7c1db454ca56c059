//! The fitted energy for every size.
//!
//! The best terms change slowly with the board. On a long one, tiles start far from home and a steep energy would
//! freeze them there. On a thin one they have little room to pass, and need a gentler energy still. So each term is a
//! sum of four *traits* of the size, each times a coefficient.

use taquin_core::Board;

use super::Energy;

/// For each term, the coefficients of: 1; 4 over the longer side; 1 less the shorter side over the longer; and 1 if
/// the board is at most two cells thin.
pub type Coefficients = [[f64; 4]; 10];

/// What the example `fit_every_size` of `taquin-lab` found. Results files name this energy without listing its terms,
/// so these numbers must never change: a better fit needs another name.
pub const SHIPPED: Coefficients = [
    [1.103, 0.065, -0.477, -0.048],
    [0.497, -0.519, 0.455, -0.236],
    [0.026, 0.224, 0.004, -0.025],
    [-0.498, -0.671, 0.833, 0.043],
    [2.916, -0.382, 0.103, -1.467],
    [1.489, 0.142, 0.627, -1.285],
    [0.751, 0.017, -0.263, -0.005],
    [0.284, -0.029, -0.18, -0.04],
    [-0.149, -0.041, -0.047, -0.001],
    [0.806, -0.442, 0.161, 0.187],
];

/// The terms that these coefficients give for a goal.
pub fn terms(coefficients: &Coefficients, goal: &Board) -> Energy {
    let size = goal.size();
    let longer = size.width().max(size.height()) as f64;
    let shorter = size.width().min(size.height()) as f64;
    let traits = [1.0, 4.0 / longer.max(3.0), 1.0 - shorter / longer, f64::from(shorter <= 2.0)];
    let [
        weight,
        weight_if_remote,
        squared,
        misplaced,
        reversed,
        reversed_on_edge,
        squeezed,
        sheared,
        blank_distance,
        blank_walls,
    ] = coefficients.map(|row| row.iter().zip(traits).map(|(coefficient, value)| coefficient * value).sum::<f64>());

    let remoteness = |cell: usize| size.taxicab(cell, goal.blank()) as f64;
    let farthest = (0..size.cells()).map(remoteness).fold(1.0, f64::max);
    let tile_weight = |&home: &u32| (weight + weight_if_remote * (remoteness(home as usize) / farthest - 0.5)).max(0.0);
    let walls = |cell: usize| f64::from(4 - size.legal_moves(cell).count_ones());
    let blank = |cell: usize| blank_distance * remoteness(cell) + blank_walls * (walls(cell) - walls(goal.blank()));
    Energy {
        blank_weight: Some(0.0),
        tile_weights: Some(goal.cells_of_tiles()[1..].iter().map(tile_weight).collect()),
        blank_cells: Some((0..size.cells()).map(blank).collect()),
        squared,
        misplaced,
        reversed,
        reversed_on_edge,
        squeezed,
        sheared,
        goal: Some(goal.clone()),
        ..Energy::default()
    }
}
