//! Keeps the blank moving over a large board.
//!
//! Left alone, a beam sorts the tiles round the blank until no short sequence gains anything, and then stays there. So
//! the blank is drawn after a point that zigzags over the board, and goes faster where there is little to gain.

use taquin_core::{Metric, Size};

use super::score::BlankBias;

/// The point's progress is counted in so many parts of a cell.
const PARTS: usize = 64;

/// The rows between one crossing of the board and the next.
const SPACING: usize = 3;

/// How the blank is led.
#[derive(Clone, Copy)]
struct Lead {
    /// The point's progress in a layer that gains, and in one that does not.
    slow: usize,
    fast: usize,
    /// As in [`BlankBias`].
    slack: u16,
    strength: i32,
}

const SINGLE_TILE_LEAD: Lead = Lead { slow: 3, fast: 24, slack: 3, strength: 200 };

/// One move takes the blank far, so it gets more room, and the point goes faster.
const MULTI_TILE_LEAD: Lead = Lead { slow: 24, fast: 192, slack: 12, strength: 80 };

#[derive(Clone, Copy)]
pub(super) struct Sweep {
    size: Size,
    lead: Lead,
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
        let lead = if metric == Metric::Multi { MULTI_TILE_LEAD } else { SINGLE_TILE_LEAD };
        Self { size, lead, origin: size.row_and_column(blank), progress: 0, last_taxicab: 0 }
    }

    /// Moves on by one layer, whose best board is so far from the goal.
    pub fn advance(&mut self, taxicab: u32) {
        self.progress += if taxicab < self.last_taxicab { self.lead.slow } else { self.lead.fast };
        self.last_taxicab = taxicab;
    }

    /// The point's row and column.
    pub fn point(&self) -> (usize, usize) {
        let columns_passed = self.progress / PARTS;
        let rows_passed = columns_passed * SPACING / self.size.width();
        let (origin_row, origin_column) = self.origin;
        (bounce(origin_row, rows_passed, self.size.height()), bounce(origin_column, columns_passed, self.size.width()))
    }

    /// The pull towards the point, which is in this cell of the beam's board.
    pub fn bias(&self, cell: usize) -> BlankBias {
        BlankBias { cell, slack: self.lead.slack, strength: self.lead.strength }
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
