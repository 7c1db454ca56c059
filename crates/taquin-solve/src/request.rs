//! What a caller asks of the solver.

mod limit;
mod method;

use std::num::NonZeroU64;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin_chain::Tries;
use taquin_core::{Board, Costs, Device, Goal, GoalError, Metric, Part, Size, json_number};
use taquin_search::MAX_MULTI_CELLS;
use taquin_search::textbook::Textbook;

pub use self::limit::Limit;
pub use self::method::Method;
pub(crate) use self::method::require_every_method;
use crate::defaults;
use crate::error::{Error, RequestError};
use crate::stages::Stages;

/// The heaviest weight of a textbook search. Far below it, the search is already greedy.
const MAX_WEIGHT: f64 = 1e6;

/// Tries are numbered from below this, so that there is room to count on.
const FIRST_TRY_LIMIT: u64 = 1 << 63;

/// How to solve. Start from [`Request::default`] and set what differs.
// Results files hold an arm's request, so these names and those of its parts are a stored format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Request {
    /// The arrangement to reach, for every board that has no goal of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub goal: Goal,
    /// The way to reach it.
    pub method: Method,
    /// What counts as one move in the answer's length.
    pub metric: Metric,
    /// The time for one board, from when its turn comes. `Auto` and `Beam` use what they are given; by default they do
    /// a fixed amount of work.
    pub time_limit: Limit<Duration>,
    /// A chain's seed. With `None`, one is drawn and reported in the answer.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(serialize_with = "json_number::serialize_option", deserialize_with = "read_seed")]
    pub seed: Option<u64>,
    /// A chain's steps for one board, in all tries together.
    pub max_steps: Limit<u64>,
    /// The steps after which a chain begins its next try.
    pub restart_after: Option<NonZeroU64>,
    /// The number of a chain's first try.
    #[serde(with = "json_number")]
    pub first_try: u64,
    /// The part of each goal that is to be reached, if not all.
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Part>,
    /// What each tile costs to slide. The cost then takes the place of the length, as what is to be least.
    #[serde(skip_serializing_if = "is_default")]
    pub costs: Option<Costs>,
    /// The stages in which to solve, each of them by itself.
    #[serde(skip_serializing_if = "is_default")]
    pub stages: Option<Stages>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn read_seed<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    Ok(Option::<json_number::JsonNumber>::deserialize(deserializer)?.map(|seed| seed.0))
}

/// One of the requests that an experiment compares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// Its name in the report.
    pub name: String,
    /// Its method and limits. The goal and the seed are the experiment's.
    pub request: Request,
}

impl Arm {
    /// The most arms in an experiment.
    pub const MAX_COUNT: usize = 100;
}

impl From<Method> for Request {
    fn from(method: Method) -> Self {
        Self { method, ..Self::default() }
    }
}

impl Request {
    /// Asks for every shortest solution, which only the optimal search can give.
    pub fn list_all(&mut self) -> Result<(), Error> {
        if !matches!(self.method, Method::Auto | Method::Optimal | Method::AllOptimal) {
            return Err(RequestError::AllNeedsOptimal.into());
        }
        self.method = Method::AllOptimal;
        Ok(())
    }

    /// Whether boards of this size are *small*: a shortest solution in the request's metric is in reach for every one,
    /// so [`Method::Auto`] seeks nothing less.
    pub fn is_small(&self, size: Size) -> bool {
        let is_thin = size.width().min(size.height()) == 2;
        let most_cells = match self.metric {
            Metric::Single if is_thin => defaults::AUTO_OPTIMAL_THIN_CELLS,
            Metric::Single => defaults::AUTO_OPTIMAL_CELLS,
            // Only the optimal search counts multi-tile moves, so it gets every board that it serves.
            Metric::Multi => MAX_MULTI_CELLS,
        };
        size.cells() <= most_cells
    }

    /// The goal that a board is held to: `goal`, or [only](Self::only) a part of it.
    pub fn narrow(&self, goal: Goal, board: &Board) -> Result<Goal, GoalError> {
        match &self.only {
            Some(part) => Ok(Goal::Board(part.of(&goal.for_board(board)?)?)),
            None => Ok(goal),
        }
    }

    /// How a chain's trial is divided into tries, given its limit on steps.
    pub fn tries(&self, max_steps: Option<u64>) -> Tries {
        Tries { first: self.first_try, restart_after: self.restart_after, max_steps }
    }

    /// Checks that the device can help to solve a board in this way.
    pub fn validate_device(&self, device: Device) -> Result<(), Error> {
        if device == Device::Gpu {
            self.method.chain_for_gpu()?.validate_for_gpu()?;
            if self.restart_after.is_none() {
                return Err(RequestError::GpuNeedsRestarts.into());
            }
        }
        Ok(())
    }

    /// Checks that the method and its settings can serve this ordinary goal.
    pub fn validate(&self, goal: &Board) -> Result<(), Error> {
        let proves = matches!(self.method, Method::Optimal | Method::AllOptimal);
        if proves && self.metric == Metric::Multi && goal.size().cells() > MAX_MULTI_CELLS {
            return Err(RequestError::MultiTileProofTooLarge.into());
        }
        self.validate_ranges()?;
        if let Some(chain) = self.method.chain() {
            require_every_method()?;
            chain.validate(goal)?;
        }
        Ok(())
    }

    /// Checks what does not depend on the puzzle.
    pub(crate) fn validate_ranges(&self) -> Result<(), Error> {
        if self.stages.is_some() && self.method == Method::AllOptimal {
            return Err(RequestError::AllInStages.into());
        }
        if let Method::Textbook(Textbook { weight, .. }) = self.method
            && !(0.0..=MAX_WEIGHT).contains(&weight)
        {
            return Err(RequestError::WeightOutOfRange(weight).into());
        }
        if self.first_try >= FIRST_TRY_LIMIT {
            return Err(RequestError::FirstTryTooLarge.into());
        }
        Ok(())
    }
}
