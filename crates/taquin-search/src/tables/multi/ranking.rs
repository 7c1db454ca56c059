//! Numbers the orders of labelled tiles, by two look-ups: one for the first tiles, and one for the rest.

use std::collections::HashMap;

use super::Labelling;
use crate::tables::pattern::binomial;

/// How many of the first `len` labels, at two bits each, are of each kind.
pub(super) fn counts(labels: u32, len: usize) -> [usize; 4] {
    let mut counts = [0; 4];
    (0..len).for_each(|place| counts[(labels >> (2 * place) & 3) as usize] += 1);
    counts
}

pub(super) fn arrangements(counts: [usize; 4]) -> usize {
    (0..4).map(|label| binomial(counts[..=label].iter().sum(), counts[label])).product()
}

pub(crate) struct Ranking {
    low_bits: usize,
    count: usize,
    /// By the high labels: the rank of the first order that has them.
    firsts: Vec<u32>,
    /// By the low labels: their place among those of the same counts.
    places: Vec<u16>,
    /// Every choice of low labels, by its counts.
    lows: HashMap<[usize; 4], Vec<u16>>,
    totals: [usize; 4],
    high_len: usize,
}

impl Ranking {
    pub fn new(labelling: Labelling) -> Self {
        let (totals, tiles) = (labelling.counts(), labelling.view.size.cells() - 1);
        let (low_len, mut lows) = (tiles.div_ceil(2), HashMap::<_, Vec<u16>>::new());
        let place = |low: u32| {
            let like = lows.entry(counts(low, low_len)).or_default();
            like.push(low as u16);
            like.len() as u16 - 1
        };
        let places = (0..1 << (2 * low_len)).map(place).collect();
        let mut ranking = Self {
            low_bits: 2 * low_len,
            count: 0,
            firsts: Vec::new(),
            places,
            lows,
            totals,
            high_len: tiles - low_len,
        };
        for high in 0..1 << (2 * ranking.high_len) {
            ranking.firsts.push(ranking.count as u32);
            ranking.count += ranking.lows_with(high).len();
        }
        ranking
    }

    fn lows_with(&self, high: u32) -> &[u16] {
        let used = counts(high, self.high_len);
        self.lows
            .get(&[0, 1, 2, 3].map(|label| self.totals[label].wrapping_sub(used[label])))
            .map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn rank(&self, order: u32) -> usize {
        self.firsts[(order >> self.low_bits) as usize] as usize
            + usize::from(self.places[order as usize & ((1 << self.low_bits) - 1)])
    }

    /// The orders in runs of consecutive ranks: each run's first rank, its high labels in place, and its low labels.
    pub(super) fn runs(&self) -> Vec<(usize, u32, &[u16])> {
        let run = |(high, &first): (u32, &u32)| (first as usize, high << self.low_bits, self.lows_with(high));
        (0..).zip(&self.firsts).map(run).filter(|(.., lows)| !lows.is_empty()).collect()
    }
}
