//! Keeps the blank moving over a large board.
//!
//! Left alone, a beam sorts the tiles round the blank until no short sequence gains anything, and then stays there. So
//! the blank is drawn after a point that zigzags over the board, and goes faster where there is little to gain.

use taquin_core::{Metric, Size};

use super::score::BlankBias;

/// The point's progress is counted in so many parts of a cell.
const PARTS: usize = 64;

/// Its progress in a layer that gains, and in one that does not.
const SLOW: usize = 3;
const FAST: usize = 24;

/// The rows between one crossing of the board and the next.
const SPACING: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Sweep {
    size: Size,
    metric: Metric,
    /// The row and column where it began.
    origin: (usize, usize),
    /// The parts of a cell that it has come along rows since.
    progress: usize,
    last_taxicab: u32,
}

impl Sweep {
    /// Whether a board is far enough from its goal for a sweep to find work everywhere.
    pub fn is_useful(size: Size, taxicab: usize) -> bool {
        taxicab > size.cells()
    }

    pub fn new(size: Size, blank: usize, metric: Metric) -> Self {
        Self { size, metric, origin: size.row_and_column(blank), progress: 0, last_taxicab: 0 }
    }

    /// Moves on by one layer, whose best board is so far from the goal.
    pub fn advance(&mut self, taxicab: u32) {
        self.progress += (if self.metric == Metric::Multi { crate::knob!("MSPEED",1) as usize } else { 1 }) * if taxicab < self.last_taxicab {
            crate::knob!("SLOW", 3) as usize
        } else {
            crate::knob!("FAST", 24) as usize
        };
        self.last_taxicab = taxicab;
    }

    /// The point's row and column.
    pub fn point(&self) -> (usize, usize) {
        let columns_passed = self.progress / PARTS;
        let rows_passed = columns_passed * crate::knob!("SPACING", 3) as usize / self.size.width();
        let (origin_row, origin_column) = self.origin;
        (bounce(origin_row, rows_passed, self.size.height()), bounce(origin_column, columns_passed, self.size.width()))
    }

    /// The pull towards the point, which is in this cell of the beam's board.
    pub fn bias(metric: Metric, cell: usize) -> BlankBias {
        if metric == Metric::Multi { return BlankBias { cell, slack: crate::knob!("MSLACK",3) as u16, strength: crate::knob!("MPULL",200) as i32 }; }
        BlankBias { cell, slack: crate::knob!("SLACK", 3) as u16, strength: crate::knob!("PULL", 200) as i32 }
    }
}

/// Where a point is after going so far to and fro along a side. It turns a cell short of each wall, as the blank is
/// allowed some slack.
fn bounce(origin: usize, distance: usize, side: usize) -> usize {
    let margin = if side > 3 { 1 } else { 0 };
    let span = side - 1 - 2 * margin;
    let start = origin.saturating_sub(margin).min(span);
    let phase = (start + distance) % (2 * span);
    margin + span - span.abs_diff(phase)
}
