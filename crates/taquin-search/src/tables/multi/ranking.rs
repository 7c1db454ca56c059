//! Numbers the orders of labelled tiles, by two look-ups.
//!
//! An order is split into its *high* and *low* labels. The high ones fix how many of each kind the low ones have, so
//! the orders that share them take consecutive ranks: the first is looked up by the high labels, and the offset from
//! it by the low.

use std::collections::HashMap;

use super::labelling::{Labelling, count_labels};

pub(crate) struct Ranking {
    low_bits: usize,
    count: usize,
    /// By the high labels: the rank of the first order that has them.
    first_ranks: Vec<u32>,
    /// By the low labels: their place among those of the same counts.
    offsets: Vec<u16>,
    /// Every choice of low labels, by its counts.
    lows_by_counts: HashMap<[usize; 4], Vec<u16>>,
    /// How many tiles have each label.
    totals: [usize; 4],
    high_len: usize,
}

/// The orders that share their high labels, and so have consecutive ranks.
pub(super) struct Block<'a> {
    pub first_rank: usize,
    /// The high labels, shifted to their place in an order.
    pub high: u32,
    pub lows: &'a [u16],
}

impl Ranking {
    pub fn new(labelling: Labelling) -> Self {
        let tiles = labelling.view.size.cells() - 1;
        let low_len = tiles.div_ceil(2);
        let low_bits = 2 * low_len;
        let mut lows_by_counts = HashMap::<_, Vec<u16>>::new();
        let mut offsets = Vec::with_capacity(1 << low_bits);
        for low in 0..1 << low_bits {
            let alike = lows_by_counts.entry(count_labels(low, low_len)).or_default();
            offsets.push(alike.len() as u16);
            alike.push(low as u16);
        }
        let mut ranking = Self {
            low_bits,
            count: 0,
            first_ranks: Vec::new(),
            offsets,
            lows_by_counts,
            totals: labelling.counts(),
            high_len: tiles - low_len,
        };
        for high in 0..1 << (2 * ranking.high_len) {
            ranking.first_ranks.push(ranking.count as u32);
            ranking.count += ranking.lows_with(high).len();
        }
        ranking
    }

    /// The low labels that complete these high ones.
    fn lows_with(&self, high: u32) -> &[u16] {
        let used = count_labels(high, self.high_len);
        // If they use too many of a label, its count wraps round, and no low labels have that.
        let left = [0, 1, 2, 3].map(|label| self.totals[label].wrapping_sub(used[label]));
        self.lows_by_counts.get(&left).map_or(&[], Vec::as_slice)
    }

    /// The number of orders.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn rank(&self, order: u32) -> usize {
        let high = (order >> self.low_bits) as usize;
        let low = order as usize & ((1 << self.low_bits) - 1);
        self.first_ranks[high] as usize + usize::from(self.offsets[low])
    }

    /// All the orders, by rank.
    pub(super) fn blocks(&self) -> Vec<Block<'_>> {
        let mut blocks = Vec::new();
        for (high, &first_rank) in (0..).zip(&self.first_ranks) {
            let lows = self.lows_with(high);
            if !lows.is_empty() {
                blocks.push(Block { first_rank: first_rank as usize, high: high << self.low_bits, lows });
            }
        }
        blocks
    }
}
