//! The rough costs by which solvers plan their work.
//!
//! They are constants and not measurements, so that a plan, and the moves that it finds, are the same on any machine.

/// Seconds of one core to generate a node of the optimal search, on any engine.
pub(crate) const SECONDS_PER_NODE: f64 = 10e-9;

/// Seconds of one core to expand a board of a beam. It grows with the cells because each board is copied.
pub(crate) fn seconds_per_beam_board(cells: usize) -> f64 {
    (125.0 + 0.06 * cells as f64) * 1e-9
}
