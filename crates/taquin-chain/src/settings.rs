//! What a user can set about a chain.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use taquin_core::{Board, Size};
use xxhash_rust::xxh3::Xxh3;

use crate::{Energy, GpuError};

/// One of the two chains.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chain {
    /// The random walk.
    Walk(Walk),
    /// Metropolis-Hastings.
    Metropolis(Metropolis),
}

/// The random walk: each step makes one move, uniform among those that the history allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Walk {
    /// How many of the positions left last may not be entered. 0 is the plain walk; 1 never undoes a move.
    pub history: u64,
    /// What a position is.
    pub history_of: HistoryOf,
    /// What happens when the history forbids every move.
    pub when_stuck: WhenStuck,
}

/// What the walk's history holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HistoryOf {
    /// Cells that the blank left.
    #[default]
    Cells,
    /// Whole boards.
    Boards,
}

/// What a walk does when it has no allowed move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WhenStuck {
    /// End the trial as stuck.
    #[default]
    Stop,
    /// Begin the next try from the start board.
    Restart,
    /// Drop the oldest entries until a move is allowed.
    Forget,
}

/// Metropolis-Hastings: each step proposes a move, and accepts it with a chance that falls as it raises the energy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metropolis {
    /// The inverse temperature.
    pub beta: f64,
    /// What the chain descends.
    pub energy: Energy,
    /// Whether to correct for cells having different numbers of neighbours. Without the correction, the chain's
    /// distribution is not `exp(-beta * energy)`.
    pub hastings: bool,
    /// Whether a proposal may undo the move of the step before it. If not, the chain is not reversible, and its
    /// distribution is not `exp(-beta * energy)` either.
    pub undo: bool,
    /// How each try comes to `beta`, or `None` to begin there.
    pub cooling: Option<Cooling>,
}

impl Default for Metropolis {
    fn default() -> Self {
        Self { beta: 1.0, energy: Energy::default(), hastings: true, undo: true, cooling: None }
    }
}

/// A change of beta over the first steps of each try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cooling {
    /// The curve that beta follows.
    pub shape: CoolingShape,
    /// Beta at the first step.
    pub start_beta: f64,
    /// The steps after which beta is the chain's own.
    pub steps: u64,
}

/// The curve of a [`Cooling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CoolingShape {
    /// Beta changes by the same amount at each step.
    Linear,
    /// Beta changes by the same factor at each step.
    Geometric,
    /// Beta changes with the logarithm of the step.
    Logarithmic,
}

/// How a trial is divided into tries, and when it gives up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tries {
    /// The number of the first try.
    pub first: u64,
    /// The steps after which a try is abandoned for the next.
    pub restart_after: Option<NonZeroU64>,
    /// The most steps in all tries together.
    pub max_steps: Option<u64>,
}

/// Settings that describe no chain, or one that the device cannot run.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum ChainError {
    #[error("{name} must be a number from 0 to {MAX_FACTOR}, not {value}")]
    OutOfRange { name: &'static str, value: f64 },
    #[error("{name} must be a number from -{MAX_FACTOR} to {MAX_FACTOR}, not {value}")]
    TermOutOfRange { name: &'static str, value: f64 },
    #[error("a {size} board needs {} tile weights, one for each tile in order, but {found} were given", size.cells() - 1)]
    WeightCount { size: Size, found: usize },
    #[error("a {size} board needs {} numbers in blank_cells, one for each cell, but {found} were given", size.cells())]
    CellCount { size: Size, found: usize },
    #[error("the energy is for {made_for} boards, not {size}")]
    EnergySize { made_for: Size, size: Size },
    #[error("the energy is for a goal with the blank in another kind of place")]
    EnergyGoal,
    #[error("geometric cooling needs a beta and a start-beta above 0")]
    GeometricFromZero,
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// Far past the point where a chain freezes, and small enough that no product overflows.
const MAX_FACTOR: f64 = 1e6;

impl ChainError {
    pub(crate) fn unless_factor(name: &'static str, value: f64) -> Result<(), Self> {
        if (0.0..=MAX_FACTOR).contains(&value) { Ok(()) } else { Err(Self::OutOfRange { name, value }) }
    }

    pub(crate) fn unless_term(name: &'static str, value: f64) -> Result<(), Self> {
        if value.abs() <= MAX_FACTOR { Ok(()) } else { Err(Self::TermOutOfRange { name, value }) }
    }
}

impl Metropolis {
    /// Beta for the step that follows so many of a try's.
    #[inline]
    pub fn beta_after(&self, steps: u64) -> f64 {
        let Some(cooling) = self.cooling.filter(|cooling| steps < cooling.steps) else { return self.beta };
        let (done, all, start) = (steps as f64, cooling.steps as f64, cooling.start_beta);
        match cooling.shape {
            CoolingShape::Linear => start + (self.beta - start) * done / all,
            CoolingShape::Geometric => start * libm::pow(self.beta / start, done / all),
            CoolingShape::Logarithmic => start + (self.beta - start) * libm::log1p(done) / libm::log1p(all),
        }
    }

    /// The chance of accepting a proposal, given beta times its rise in energy, and the numbers of legal moves before
    /// and after it.
    #[inline]
    pub fn chance(&self, cost: f64, degrees: [u32; 2]) -> f64 {
        // `libm` gives the same bits on every platform, which the system's `exp` does not.
        (libm::exp(-cost) * self.correction(degrees)).min(1.0)
    }

    #[inline]
    pub(crate) fn correction(&self, [before, after]: [u32; 2]) -> f64 {
        if self.hastings { f64::from(before) / f64::from(after) } else { 1.0 }
    }

    /// Whether it is the chain of the plain energy at one temperature, which needs only a small table.
    pub(crate) fn is_plain(&self) -> bool {
        self.undo && self.cooling.is_none() && !self.energy.is_shaped()
    }
}

impl Chain {
    /// Checks that the settings make sense for this goal.
    pub fn validate(&self, goal: &Board) -> Result<(), ChainError> {
        let Self::Metropolis(settings) = self else { return Ok(()) };
        ChainError::unless_factor("beta", settings.beta)?;
        if let Some(Cooling { shape, start_beta, .. }) = settings.cooling {
            ChainError::unless_factor("start-beta", start_beta)?;
            if shape == CoolingShape::Geometric && !(settings.beta / start_beta).is_normal() {
                return Err(ChainError::GeometricFromZero);
            }
        }
        settings.energy.on(goal).map(drop)
    }

    /// The chain's part in the name of its random streams. Different chains draw independent numbers, as a Welch test
    /// assumes, and an arm's trials do not depend on what other arms an experiment has.
    pub(crate) fn stream_number(&self, size: Size) -> u64 {
        let mut hash = Xxh3::new();
        let mut add = |word: u64| hash.update(&word.to_le_bytes());
        match self {
            Self::Walk(walk) => [0, walk.history, walk.history_of as u64].into_iter().for_each(add),
            Self::Metropolis(Metropolis { beta, energy, hastings, undo, cooling }) => {
                add(1 + u64::from(*hastings) + 2 * u64::from(!undo));
                [*beta, energy.blank_weight_on(size)].map(f64::to_bits).into_iter().for_each(&mut add);
                // A setting left at its default adds nothing, so new settings leave old seeds as they were.
                let terms = energy.terms();
                let lists = [
                    (energy.tile_weights.as_deref(), 1.0),
                    (energy.blank_cells.as_deref(), 0.0),
                    (Some(&terms[..]), 0.0),
                ];
                for (list, default) in lists {
                    let list = list.filter(|list| list.iter().any(|&number| number != default));
                    list.into_iter().flatten().for_each(|number| add(number.to_bits()));
                }
                if let Some(cooling) = cooling {
                    [cooling.shape as u64, cooling.start_beta.to_bits(), cooling.steps].into_iter().for_each(add);
                }
            }
        }
        hash.digest()
    }
}
