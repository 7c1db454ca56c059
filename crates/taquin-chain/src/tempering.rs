//! What a user can set about parallel tempering.

use serde::{Deserialize, Serialize};
use taquin_core::Size;

use crate::error::MAX_REPLICAS;
use crate::{ChainError, Metropolis};

/// A chosen ladder runs from the chain's beta down to this share of it, where a board melts within some hundred steps.
const HOTTEST_SHARE: f64 = 0.5;

/// Parallel tempering: *replicas* of a Metropolis chain run side by side, each at one beta of a *ladder*. After every
/// step of them all, neighbours on the ladder may swap their boards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tempering {
    /// The energy and the rules of every replica. Its beta is the coldest of a ladder that is chosen. It cannot cool.
    pub chain: Metropolis,
    /// The betas in any order, or `None` to have them chosen.
    pub ladder: Option<Vec<f64>>,
    /// The rungs of a ladder that is chosen, or `None` for as many as suit the size.
    pub replicas: Option<u64>,
}

impl Tempering {
    /// The ladder on a board of this size, coldest first.
    pub fn betas(&self, size: Size) -> Vec<f64> {
        if let Some(ladder) = &self.ladder {
            let mut betas = ladder.clone();
            betas.sort_by(|a, b| b.total_cmp(a));
            return betas;
        }
        // An energy's spread grows as the root of the cells. Swaps stay frequent if the rungs do too.
        let rungs = self.replicas.unwrap_or(1 + size.cells().isqrt() as u64).min(MAX_REPLICAS);
        let beta = |rung: u64| self.chain.beta * libm::pow(HOTTEST_SHARE, rung as f64 / (rungs - 1) as f64);
        (0..rungs).map(beta).collect()
    }

    pub(crate) fn validate(&self) -> Result<(), ChainError> {
        if self.chain.cooling.is_some() {
            return Err(ChainError::TemperingCools);
        }
        let rungs = self.ladder.as_ref().map(|betas| betas.len() as u64).or(self.replicas);
        if let Some(found) = rungs.filter(|rungs| !(2..=MAX_REPLICAS).contains(rungs)) {
            return Err(ChainError::Rungs(found));
        }
        self.ladder.iter().flatten().try_for_each(|&beta| ChainError::check_factor("each beta of the ladder", beta))
    }
}
