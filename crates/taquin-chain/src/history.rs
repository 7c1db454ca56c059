//! The walk's memory of where it has been, at a constant cost a step whatever its length.
//!
//! Each position is stamped with the time at which it was left. It is forbidden while its stamp is above the
//! *horizon*, which trails the clock by the history's length. Forgetting the oldest entries raises the horizon.

use std::collections::{HashMap, VecDeque};

use taquin_core::random::slide_hash;

use crate::rules::Rules;
use crate::{HistoryOf, Walk};

/// The most boards that a history holds at once: some 250 MB. A walk is stuck or has forgotten long before, unless the
/// board is very large.
const MAX_BOARDS_HELD: usize = 1 << 21;

pub(crate) struct History {
    length: u64,
    clock: u64,
    horizon: u64,
    stamps: Stamps,
}

/// When each position was last left.
enum Stamps {
    Cells(Vec<u64>),
    /// A board is known by a 128-bit hash of how it differs from the start.
    Boards {
        current: u128,
        stamps: HashMap<u128, u64>,
        by_age: VecDeque<u128>,
    },
}

impl History {
    pub fn new(walk: &Walk, cells: usize) -> Self {
        let stamps = match walk.history_of {
            HistoryOf::Cells => Stamps::Cells(vec![0; cells]),
            HistoryOf::Boards => Stamps::Boards { current: 0, stamps: HashMap::new(), by_age: VecDeque::new() },
        };
        Self { length: walk.history, clock: 0, horizon: 0, stamps }
    }

    pub fn clear(&mut self) {
        self.horizon = self.clock;
    }

    /// The positions remembered.
    pub fn len(&self) -> u64 {
        self.clock - self.horizon
    }

    /// Whether it holds as many boards as memory is allowed for.
    pub fn is_full(&self) -> bool {
        matches!(&self.stamps, Stamps::Boards { by_age, .. } if by_age.len() >= MAX_BOARDS_HELD)
    }

    /// The directions allowed from here. With `forget`, there is always one.
    #[inline(always)]
    pub fn allowed(&mut self, rules: &Rules, homes: &[u32], blank: usize, forget: bool) -> u8 {
        // 1. Find when the position in each direction was left. An illegal direction gets a time after every horizon.
        let mut left_at = [u64::MAX; 4];
        for (direction, left_at) in left_at.iter_mut().enumerate() {
            let is_legal = rules.legal[blank] >> direction & 1 == 1;
            let target = if is_legal { blank.wrapping_add_signed(rules.offsets[direction]) } else { blank };
            let stamp = match &self.stamps {
                Stamps::Cells(stamps) => stamps[target],
                Stamps::Boards { .. } if !is_legal => 0,
                Stamps::Boards { current, stamps, .. } => stamps
                    .get(&(current ^ slide_hash(rules.identity(homes[target]), [blank, target])))
                    .copied()
                    .unwrap_or(0),
            };
            *left_at = if is_legal { stamp } else { u64::MAX };
        }
        // 2. To forget just enough, raise the horizon to the oldest of them.
        if forget {
            let oldest = left_at.into_iter().fold(u64::MAX, u64::min);
            self.horizon = self.horizon.max(oldest);
        }
        // 3. Allow those that are no later than the horizon.
        (0..4).map(|direction| u8::from(left_at[direction] <= self.horizon) << direction).sum()
    }

    /// Records that the tile whose home is `home` slid from `target` into `blank`.
    #[inline(always)]
    pub fn record(&mut self, home: u32, blank: usize, target: usize) {
        self.clock += 1;
        self.horizon = self.horizon.max(self.clock.saturating_sub(self.length));
        match &mut self.stamps {
            Stamps::Cells(stamps) => stamps[blank] = self.clock,
            Stamps::Boards { current, stamps, by_age } => {
                // Boards behind the horizon are dropped, so that memory stays in proportion to the history's length.
                let expired = (by_age.len() + 1).saturating_sub((self.clock - self.horizon) as usize);
                for board in by_age.drain(..expired) {
                    stamps.remove(&board);
                }
                stamps.insert(*current, self.clock);
                by_age.push_back(*current);
                *current ^= slide_hash(home, [blank, target]);
            }
        }
    }

    /// The remembered cells, each with its age: 0 for the cell left last.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let stamps = if let Stamps::Cells(stamps) = &self.stamps { &stamps[..] } else { &[] };
        let remembered = stamps.iter().enumerate().filter(|&(_, &stamp)| stamp > self.horizon);
        remembered.map(|(cell, &stamp)| (cell, (self.clock - stamp) as usize))
    }

    /// Replaces the history with these cells, oldest first.
    pub fn set_cells(&mut self, cells: impl Iterator<Item = usize>) {
        self.clear();
        cells.for_each(|cell| self.record(0, cell, cell));
    }
}
