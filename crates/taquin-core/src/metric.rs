//! The two ways to count moves.

use serde::{Deserialize, Serialize};

use crate::Size;

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// Each tile that slides.
    #[default]
    Single,
    /// Each run of tiles that slide the same way.
    Multi,
}

impl Metric {
    /// A lower bound in this metric, from one on single-tile moves. One move slides at most a row or a column.
    pub fn bound(self, single_moves: u64, size: Size) -> u64 {
        match self {
            Self::Single => single_moves,
            Self::Multi => {
                let longest_run = size.width().max(size.height()) as u64 - 1;
                single_moves.div_ceil(longest_run.max(1))
            }
        }
    }
}
