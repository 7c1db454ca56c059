//! Tests proposals under the taxicab energy, by looking up the threshold of each one's case.

use fearless_simd::prelude::*;
use taquin_core::shuffle::Long;

use super::proposal::{AcceptanceTest, Proposal};
use crate::acceptance::TaxicabAcceptance;

pub(in crate::vector) struct TaxicabTest<S: Simd> {
    potential: Long<S>,
    /// By case: the two bytes that a coin must be below.
    threshold_high: Long<S>,
    threshold_low: Long<S>,
}

impl<S: Simd> TaxicabTest<S> {
    pub fn new(simd: S, acceptance: &TaxicabAcceptance) -> Self {
        // A certain acceptance does not fit in 16 bits. It becomes a tie with the highest coin, for the plain engine.
        let thresholds = acceptance.thresholds.map(|threshold| (threshold >> 32).min(0xffff));
        Self {
            potential: Long::new(simd, acceptance.potentials.len(), |cell| acceptance.potentials[cell]),
            threshold_high: Long::new(simd, 32, |case| (thresholds[case] >> 8) as u8),
            threshold_low: Long::new(simd, 32, |case| thresholds[case] as u8),
        }
    }
}

impl<S: Simd> AcceptanceTest<S> for TaxicabTest<S> {
    const ALWAYS_MAY_UNDO: bool = true;

    #[inline(always)]
    fn accepts(
        &self,
        _: usize,
        proposal: &Proposal<S>,
        _: &[S::u8s],
        [coin_low, coin_high]: [S::u8s; 2],
    ) -> (S::mask8s, S::u8s) {
        let case =
            self.potential.at(proposal.target) - self.potential.at(proposal.blank) + TaxicabAcceptance::CASE_OFFSET;
        let case = proposal.nears.select(case, case + 1);
        let low = self.threshold_low.at(case);
        let high = self.threshold_high.at(case);
        // The high bytes decide, unless they are equal.
        let high_ties = coin_high.simd_eq(high);
        let accepted = high_ties.select(coin_low, coin_high).simd_lt(high_ties.select(low, high));
        let difference = (coin_low ^ low) | (coin_high ^ high);
        (accepted, difference)
    }
}
