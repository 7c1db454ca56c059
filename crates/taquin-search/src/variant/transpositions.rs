//! The boards that a proof has expanded, each with the least price at which it was reached.
//!
//! A board is held whole, so the table may forget but is never wrong. It grows with the search, up to its memory.

use crate::memory::{Scratch, prefetch};

const FIRST_SLOTS: usize = 1 << 10;

/// A board of more words takes longer to store than the table would save. None is then stored.
const MAX_WORDS: usize = 32;

/// An entry's last word has the price above so many bits of the iteration's number, which is never 0.
const ITERATION_BITS: u32 = 20;

pub(super) struct Transpositions {
    /// For each slot, the words of a board and one more.
    entries: Scratch,
    slots: usize,
    words: usize,
    filled: usize,
    /// The bytes that it may take, with those of its old self while it grows.
    memory: usize,
}

impl Transpositions {
    /// For boards of so many words.
    pub fn new(words: usize, memory: usize) -> Option<Self> {
        let words = if words > MAX_WORDS { 0 } else { words };
        let slots = FIRST_SLOTS.min(memory / (8 * words + 8)).max(1);
        Self::with_slots(slots, words, memory)
    }

    fn with_slots(slots: usize, words: usize, memory: usize) -> Option<Self> {
        Some(Self { entries: Scratch::zeroed(slots * (words + 1) * 8).ok()?, slots, words, filled: 0, memory })
    }

    fn bytes(&self) -> usize {
        self.slots * (self.words + 1) * 8
    }

    #[inline(always)]
    fn start_of(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots as u64) >> 32) as usize * (self.words + 1)
    }

    #[inline(always)]
    pub fn prefetch(&mut self, hash: u64) {
        let start = self.start_of(hash);
        prefetch(self.entries.bytes(), 8 * start);
    }

    /// Records a visit, unless it is needless: the board has been reached for less, or in this iteration for the same
    /// and `ties_count` is false.
    #[inline(always)]
    pub fn visit(&mut self, board: &[u64], hash: u64, price: u64, iteration: u32, ties_count: bool) -> bool {
        if self.words == 0 {
            return true;
        }
        let start = self.start_of(hash);
        let entries: &mut [u64] = bytemuck::cast_slice_mut(self.entries.bytes());
        let (mark, held) = entries[start..=start + self.words].split_last_mut().expect("an entry has a mark");
        let new_mark = price << ITERATION_BITS | u64::from(iteration);
        let is_known = *mark != 0 && held.iter().zip(board).all(|(held, word)| held == word);
        if is_known && (*mark >> ITERATION_BITS < price || (*mark == new_mark && !ties_count)) {
            return false;
        }
        self.filled += usize::from(*mark == 0);
        held.iter_mut().zip(board).for_each(|(held, word)| *held = *word);
        *mark = new_mark;
        true
    }

    /// Makes room, if it is filling up and memory allows. `hash_of` must give what visits were given.
    pub fn grow(&mut self, hash_of: impl Fn(&[u64]) -> u64) {
        let slots = (4 * self.slots).min(self.memory.saturating_sub(self.bytes()) / (8 * self.words + 8)).min(1 << 30);
        if 4 * self.filled < self.slots || slots < 2 * self.slots {
            return;
        }
        let Some(mut larger) = Self::with_slots(slots, self.words, self.memory) else { return };
        let entries: &[u64] = bytemuck::cast_slice(self.entries.bytes());
        for (&mark, board) in
            entries.chunks(self.words + 1).filter_map(<[u64]>::split_last).filter(|(mark, _)| **mark != 0)
        {
            larger.visit(board, hash_of(board), mark >> ITERATION_BITS, mark as u32 % (1 << ITERATION_BITS), true);
        }
        *self = larger;
    }
}
