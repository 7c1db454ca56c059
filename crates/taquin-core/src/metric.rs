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
    /// The most tiles that one move can slide.
    pub fn longest_move(self, size: Size) -> usize {
        match self {
            Self::Single => 1,
            Self::Multi => (size.width().max(size.height()) - 1).max(1),
        }
    }

    /// A length that no solution can beat, given the home of what is in each cell.
    ///
    /// A single-tile move changes the taxicab distance by one. A multi-tile move takes at most one tile across the line
    /// between two columns. So there are at least as many moves to the left as there are tiles that must cross any one
    /// such line leftwards, and so on for each direction. A shortest solution also takes turns between rows and
    /// columns.
    pub fn lower_bound(self, size: Size, homes: &[u32], blank: usize) -> u64 {
        let by_distance = self.bound(size.total_taxicab(homes, blank), size);
        if self == Self::Single {
            return by_distance;
        }
        let coordinates = size.coordinates();
        let [vertical, horizontal] = [0, 1].map(|axis| {
            let tiles = (0..homes.len()).filter(|&cell| cell != blank);
            most_crossings(size, tiles.map(|cell| [coordinates[cell][axis], coordinates[homes[cell] as usize][axis]]))
        });
        by_distance.max(vertical + horizontal).max((2 * vertical.max(horizontal)).saturating_sub(1))
    }

    /// A lower bound in this metric, from one on single-tile moves.
    pub fn bound(self, single_moves: u64, size: Size) -> u64 {
        single_moves.div_ceil(self.longest_move(size) as u64)
    }
}

/// The most journeys along an axis that cross any one line forwards, plus the most that cross one backwards.
fn most_crossings(size: Size, journeys: impl Iterator<Item = [u16; 2]>) -> u64 {
    // For each way, how the number of journeys changes at each coordinate.
    let mut changes = [(); 2].map(|()| vec![0_i64; size.width().max(size.height())]);
    for [from, to] in journeys {
        let changes = &mut changes[usize::from(from < to)];
        changes[usize::from(from.min(to))] += 1;
        changes[usize::from(from.max(to))] -= 1;
    }
    let most = |changes: &Vec<i64>| {
        let crossings = changes.iter().scan(0, |count, change| {
            *count += change;
            Some(*count as u64)
        });
        crossings.fold(0, u64::max)
    };
    changes.iter().map(most).sum()
}
