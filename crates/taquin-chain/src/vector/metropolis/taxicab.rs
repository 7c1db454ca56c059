//! Judges proposals under the plain energy, by looking up the threshold of each one's case.

use fearless_simd::prelude::*;
use taquin_core::shuffle::Long;

use super::{Judge, Proposal};
use crate::rules::Acceptance;

pub(in crate::vector) struct Cases<S: Simd> {
    potential: Long<S>,
    /// By case: the two bytes that a coin must be below.
    threshold_high: Long<S>,
    threshold_low: Long<S>,
}

impl<S: Simd> Cases<S> {
    pub fn new(simd: S, acceptance: &Acceptance) -> Self {
        // A certain acceptance does not fit in 16 bits. It becomes a tie with the highest coin, for the plain engine.
        let thresholds = acceptance.thresholds.map(|threshold| (threshold >> 32).min(0xffff));
        Self {
            potential: Long::new(simd, acceptance.potentials.len(), |cell| acceptance.potentials[cell]),
            threshold_high: Long::new(simd, 32, |case| (thresholds[case] >> 8) as u8),
            threshold_low: Long::new(simd, 32, |case| thresholds[case] as u8),
        }
    }
}

impl<S: Simd> Judge<S> for Cases<S> {
    const ALWAYS_MAY_UNDO: bool = true;

    #[inline(always)]
    fn judge(&self, proposal: &Proposal<S>, _: &[S::u8s], [coin_low, coin_high]: [S::u8s; 2]) -> (S::mask8s, S::u8s) {
        let case = self.potential.at(proposal.target) - self.potential.at(proposal.blank) + Acceptance::CASE_OFFSET;
        let case = proposal.nears.select(case, case + 1);
        let (low, high) = (self.threshold_low.at(case), self.threshold_high.at(case));
        let level = coin_high.simd_eq(high);
        (level.select(coin_low, coin_high).simd_lt(level.select(low, high)), (coin_low ^ low) | (coin_high ^ high))
    }
}
