//! The boards that a beam has kept, by their hashes. A newer board takes the slot of an older one.

use crate::memory::prefetch;

/// More slots than this would be slow to reach, and a beam seldom meets a board again after so long.
const MAX_SLOTS: usize = 1 << 22;

/// A slot has the low half of a board's hash above one more than its number. The high half chooses the slot.
pub(super) struct Visited(Vec<u64>);

impl Visited {
    /// For about so many boards.
    pub fn new(boards: usize, memory: usize) -> Self {
        Self(vec![0; boards.saturating_mul(2).min(MAX_SLOTS).min(memory / size_of::<u64>()).max(1 << 10)])
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> usize {
        (((hash >> 32) * self.0.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.0, self.slot(hash));
    }

    /// Adds a board, unless it is there.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, number: u32) -> bool {
        let slot = self.slot(hash);
        let is_new = self.0[slot] >> 32 != u64::from(hash as u32);
        if is_new {
            self.0[slot] = hash << 32 | u64::from(number + 1);
        }
        is_new
    }

    /// The numbers here and there of each board that is also in another table of the same size.
    pub fn shared_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u32, u32)> + 'a {
        let is_shared = |&(&ours, &theirs): &(&u64, &u64)| (ours ^ theirs) >> 32 == 0 && ours != 0 && theirs != 0;
        self.0.iter().zip(&other.0).filter(is_shared).map(|(&ours, &theirs)| (ours as u32 - 1, theirs as u32 - 1))
    }
}
