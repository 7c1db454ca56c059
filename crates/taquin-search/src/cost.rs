//! The rough costs by which solvers plan their work.
//!
//! They are constants and not measurements, so that a plan, and the moves that it finds, are the same on any machine.

use taquin_core::{Metric, Size};

/// Seconds of one core to generate a node of the optimal search, on any engine.
pub(crate) const SECONDS_PER_NODE: f64 = 10e-9;

/// Up to so many cells, a beam in single-tile moves scores a board's inverse too, which is worth its time there.
pub(crate) const MAX_TWO_SIDED_CELLS: usize = 256;

/// Seconds of one core to expand a board of a beam. It grows with the cells because each board is copied, and in
/// multi-tile moves with the children, of which there is one for each tile in the blank's row or column.
pub(crate) fn seconds_per_beam_board(size: Size, metric: Metric) -> f64 {
    let of_children = match metric {
        Metric::Single if size.cells() <= MAX_TWO_SIDED_CELLS => 205.0,
        Metric::Single => 145.0,
        Metric::Multi => 45.0 + 27.0 * (size.width().min(64) + size.height().min(64) - 2) as f64,
    };
    (of_children + 0.06 * size.cells() as f64) * 1e-9
}
