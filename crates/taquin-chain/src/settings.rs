//! What a user can set about a chain.

use std::num::NonZeroU64;

use taquin_core::Size;
use xxhash_rust::xxh3::Xxh3;

/// One of the two chains.
#[derive(Clone, Debug, PartialEq)]
pub enum Chain {
    /// The random walk.
    Walk(Walk),
    /// Metropolis-Hastings.
    Metropolis(Metropolis),
}

/// The random walk: each step makes one move, uniform among those that the history allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// How many of the positions left last may not be entered. 0 is the plain walk; 1 never undoes a move.
    pub history: u64,
    /// What a position is.
    pub history_of: HistoryOf,
    /// What happens when the history forbids every move.
    pub when_stuck: WhenStuck,
}

/// What the walk's history holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HistoryOf {
    /// Cells that the blank left.
    #[default]
    Cells,
    /// Whole boards.
    Boards,
}

/// What a walk does when it has no allowed move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WhenStuck {
    /// End the trial as stuck.
    #[default]
    Stop,
    /// Begin the next try from the start board.
    Restart,
    /// Drop the oldest entries until a move is allowed.
    Forget,
}

/// Metropolis-Hastings on the energy `sum of weight(tile) * taxicab(cell, home)`, the blank included.
#[derive(Clone, Debug, PartialEq)]
pub struct Metropolis {
    /// The inverse temperature.
    pub beta: f64,
    /// The blank's weight, or `None` for `1 / (width + height)`.
    pub blank_weight: Option<f64>,
    /// The weights of tiles 1, 2, 3 and so on, or `None` for 1 each.
    pub tile_weights: Option<Vec<f64>>,
    /// Whether to correct for cells having different numbers of neighbours. Without the correction, the chain's
    /// distribution is not `exp(-beta * energy)`.
    pub hastings: bool,
}

impl Default for Metropolis {
    fn default() -> Self {
        Self { beta: 1.0, blank_weight: None, tile_weights: None, hastings: true }
    }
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

/// Settings that describe no chain.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum ChainError {
    #[error("{name} must be a number from 0 to {MAX_FACTOR}, not {value}")]
    OutOfRange { name: &'static str, value: f64 },
    #[error("a {size} board needs {} tile weights, one for each tile in order, but {found} were given", size.cells() - 1)]
    WeightCount { size: Size, found: usize },
}

/// Far past the point where a chain freezes, and small enough that no product overflows.
const MAX_FACTOR: f64 = 1e6;

impl Metropolis {
    /// The blank's weight on a board of this size.
    pub fn blank_weight_on(&self, size: Size) -> f64 {
        self.blank_weight.unwrap_or(1.0 / (size.width() + size.height()) as f64)
    }
}

impl Chain {
    /// Checks that the settings make sense on a board of this size.
    pub fn validate(&self, size: Size) -> Result<(), ChainError> {
        let Self::Metropolis(settings) = self else { return Ok(()) };
        let check = |name: &'static str, value: f64| {
            if (0.0..=MAX_FACTOR).contains(&value) { Ok(()) } else { Err(ChainError::OutOfRange { name, value }) }
        };
        check("beta", settings.beta)?;
        check("the blank's weight", settings.blank_weight_on(size))?;
        match &settings.tile_weights {
            Some(weights) if weights.len() != size.cells() - 1 => {
                Err(ChainError::WeightCount { size, found: weights.len() })
            }
            weights => weights.iter().flatten().try_for_each(|&weight| check("a tile's weight", weight)),
        }
    }

    /// The chain's part in the name of its random streams. Different chains draw independent numbers, as a Welch test
    /// assumes, and an arm's trials do not depend on what other arms an experiment has.
    pub(crate) fn stream_number(&self, size: Size) -> u64 {
        let mut hash = Xxh3::new();
        let mut add = |word: u64| hash.update(&word.to_le_bytes());
        match self {
            Self::Walk(walk) => [0, walk.history, walk.history_of as u64].into_iter().for_each(add),
            Self::Metropolis(settings) => {
                add(1 + u64::from(settings.hastings));
                let weights =
                    settings.tile_weights.iter().filter(|weights| weights.iter().any(|&weight| weight != 1.0));
                let numbers = [settings.beta, settings.blank_weight_on(size)];
                numbers.iter().chain(weights.flatten()).for_each(|number| add(number.to_bits()));
            }
        }
        hash.digest()
    }
}
