//! What a user can set about a chain.

use std::borrow::Cow;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};
use taquin_core::{Board, GoalError, Size};
use xxhash_rust::xxh3::Xxh3;

use crate::{ChainError, Energy, Formula, Tempering};

/// The shortest cycle of boards has 12 moves, so a history of boards needs 11 entries to do more than forbid undoing.
const BOARDS_TO_CLOSE_A_CYCLE: u64 = 11;

/// The same for cells, whose shortest cycle has 4.
const CELLS_TO_CLOSE_A_CYCLE: u64 = 3;

/// A chain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Chain {
    /// The random walk.
    Walk(Walk),
    /// Metropolis-Hastings.
    Metropolis(Metropolis),
    /// Parallel tempering.
    Tempering(Tempering),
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

impl Walk {
    /// Whether the history can do anything but keep the walk from undoing its last move. On a single line even that
    /// can leave it stuck.
    pub(crate) fn needs_history(&self, size: Size) -> bool {
        if size.is_line() { self.history > 0 } else { self.can_close_a_cycle() }
    }

    /// The walk with the shortest history that is the same chain on this size.
    fn simplest(self, size: Size) -> Self {
        if !self.needs_history(size) {
            return Self { history: self.history.min(1), ..Self::default() };
        }
        // The grid is two-coloured, so a position that was left an even number of moves ago is never a move away.
        Self { history: (self.history - 1) | 1, ..self }
    }

    /// Whether the history is long enough to forbid the last move of a cycle.
    pub(crate) fn can_close_a_cycle(&self) -> bool {
        let least = match self.history_of {
            HistoryOf::Cells => CELLS_TO_CLOSE_A_CYCLE,
            HistoryOf::Boards => BOARDS_TO_CLOSE_A_CYCLE,
        };
        self.history >= least
    }
}

impl Metropolis {
    /// Beta for the step that follows so many of a try's.
    #[inline]
    pub fn beta_after(&self, steps: u64) -> f64 {
        let Some(cooling) = self.cooling.filter(|cooling| steps < cooling.steps) else { return self.beta };
        let done = steps as f64;
        let all = cooling.steps as f64;
        let start = cooling.start_beta;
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

    /// The Hastings correction: the chance of proposing the reverse move, over that of proposing this one.
    #[inline]
    pub(crate) fn correction(&self, [before, after]: [u32; 2]) -> f64 {
        if self.hastings { f64::from(before) / f64::from(after) } else { 1.0 }
    }

    /// Whether it is the reversible chain of the taxicab energy at one temperature, which needs only a small table.
    pub(crate) fn is_taxicab(&self) -> bool {
        self.undo && self.cooling.is_none() && !self.energy.is_shaped()
    }
}

impl Chain {
    /// Its settings, or those that the replicas of tempering share, unless it is the walk.
    pub fn metropolis(&self) -> Option<&Metropolis> {
        match self {
            Self::Walk(_) => None,
            Self::Metropolis(settings) | Self::Tempering(Tempering { chain: settings, .. }) => Some(settings),
        }
    }

    /// What it descends. The walk descends nothing, and is measured by the plain energy.
    pub fn energy(&self) -> Cow<'_, Energy> {
        self.metropolis().map_or_else(Cow::default, |settings| Cow::Borrowed(&settings.energy))
    }

    /// Whether the two are known to give every path the same chance on this size, as histories 1 and 2 do.
    pub fn is_same_as(&self, other: &Self, size: Size) -> bool {
        match (self, other) {
            (Self::Walk(walk), Self::Walk(other)) => walk.simplest(size) == other.simplest(size),
            _ => self == other,
        }
    }

    /// Whether it is a walk whose history can do more than forbid undoing a move.
    pub fn has_long_history(&self, size: Size) -> bool {
        matches!(self, Self::Walk(walk) if walk.needs_history(size))
    }

    /// Checks that the settings make sense for this goal.
    pub fn validate(&self, goal: &Board) -> Result<(), ChainError> {
        if !goal.is_ordinary() {
            return Err(GoalError::NotOrdinary.into());
        }
        if let Self::Tempering(tempering) = self {
            tempering.validate()?;
        }
        let Some(settings) = self.metropolis() else { return Ok(()) };
        ChainError::check_factor("beta", settings.beta)?;
        if let Some(Cooling { shape, start_beta, .. }) = settings.cooling {
            ChainError::check_factor("beta at the start of cooling", start_beta)?;
            if shape == CoolingShape::Geometric && !(settings.beta / start_beta).is_normal() {
                return Err(ChainError::GeometricFromZero);
            }
        }
        if settings.energy.own().is_some() { Ok(()) } else { settings.energy.on(goal).map(drop) }
    }

    /// The chain's part in the name of its random streams. Different chains draw independent numbers, as a Welch test
    /// assumes, and an arm's trials do not depend on what other arms an experiment has.
    pub(crate) fn stream_number(&self, size: Size) -> u64 {
        let mut hash = Xxh3::new();
        let mut add = |word: u64| hash.update(&word.to_le_bytes());
        if let Self::Walk(walk) = self {
            [0, walk.history, walk.history_of as u64].into_iter().for_each(&mut add);
        }
        if let Some(Metropolis { beta, energy, hastings, undo, cooling }) = self.metropolis() {
            add(1 + u64::from(*hastings) + 2 * u64::from(!undo));
            add(beta.to_bits());
            add(energy.blank_weight_on(size).to_bits());
            // A setting left at its default adds nothing, so new settings leave old seeds as they were. A caller's
            // function has nothing to add, and so draws the plain energy's numbers.
            let lists = [
                (energy.tile_weights.as_deref().unwrap_or_default(), 1.0),
                (energy.blank_cells.as_deref().unwrap_or_default(), 0.0),
                (&[energy.squared, energy.misplaced, energy.reversed], 0.0),
                (
                    &[
                        f64::from(energy.formula == Formula::Fitted),
                        energy.reversed_on_edge,
                        energy.squeezed,
                        energy.sheared,
                    ],
                    0.0,
                ),
            ];
            for (list, default) in lists {
                if list.iter().any(|&number| number != default) {
                    list.iter().for_each(|number| add(number.to_bits()));
                }
            }
            if let Some(cooling) = cooling {
                [cooling.shape as u64, cooling.start_beta.to_bits(), cooling.steps].into_iter().for_each(&mut add);
            }
        }
        if let Self::Tempering(tempering) = self {
            tempering.betas(size).into_iter().for_each(|beta| add(beta.to_bits()));
        }
        hash.digest()
    }
}
