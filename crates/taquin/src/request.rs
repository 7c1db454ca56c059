//! What a caller asks of the solver.

use std::num::NonZeroU64;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin_chain::{Chain, Metropolis, Walk};
use taquin_core::{Board, Device, Goal, Metric};

use taquin_search::MAX_MULTI_CELLS;

use crate::Error;
use crate::error::require;
use crate::heuristics::{Algorithm, Textbook};

/// How to solve. Start from [`Request::default`] and set what differs.
// Results files hold an arm's request, so these names and those of its parts are a stored format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Request {
    /// The arrangement to reach, for every board that has no goal of its own.
    #[serde(skip)]
    pub goal: Goal,
    /// The way to reach it.
    pub method: Method,
    /// What counts as one move in the answer's length.
    pub metric: Metric,
    /// The time for one board. `Auto` and `Beam` use what they are given; by default they do a fixed amount of work.
    pub time_limit: Limit<Duration>,
    /// A chain's seed. With `None`, one is drawn and reported in the answer.
    #[serde(skip)]
    pub seed: Option<u64>,
    /// A chain's steps for one board, in all tries together.
    pub max_steps: Limit<u64>,
    /// The steps after which a chain begins its next try.
    pub restart_after: Option<NonZeroU64>,
    /// The number of a chain's first try.
    #[serde(with = "taquin_core::json_number")]
    pub first_try: u64,
}

/// A way to solve.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// A proven shortest solution where that is cheap, and otherwise the best found.
    #[default]
    Auto,
    /// A proven shortest solution.
    Optimal,
    /// Every shortest solution, proven.
    AllOptimal,
    /// A short solution by beam search, with no attempt at a proof.
    Beam,
    /// A solution in time linear in its length.
    Construct,
    /// Breadth-first search, greedy search, A* or IDA*.
    Textbook(Textbook),
    /// The random walk.
    Walk(Walk),
    /// Metropolis-Hastings.
    Metropolis(Metropolis),
}

impl Request {
    /// Asks for every shortest solution, which only the optimal search can give.
    pub fn list_all(&mut self) -> Result<(), Error> {
        require!(matches!(self.method, Method::Auto | Method::Optimal), "--all needs --method optimal");
        self.method = Method::AllOptimal;
        Ok(())
    }

    /// Checks that the device can help to solve a board in this way.
    pub(crate) fn validate_device(&self, device: Device) -> Result<(), Error> {
        if device == Device::Gpu {
            self.method.chain_for_gpu()?.validate_for_gpu()?;
            require!(
                self.restart_after.is_some(),
                "a GPU solves a board by running many tries at once; give --restart-after, such as 1e6"
            );
        }
        Ok(())
    }

    /// Checks that the method and its settings can serve this goal.
    pub(crate) fn validate(&self, goal: &Board) -> Result<(), Error> {
        let proves = matches!(self.method, Method::Optimal | Method::AllOptimal);
        require!(
            self.metric == Metric::Single || !proves || goal.size().cells() <= MAX_MULTI_CELLS,
            "multi-tile moves are proven shortest on boards of up to {MAX_MULTI_CELLS} cells; use --method auto"
        );
        if let Method::Textbook(Textbook { weight, .. }) = self.method {
            require!((0.0..=1e6).contains(&weight), "the weight must be a number from 0 to 1000000, not {weight}");
        }
        Ok(self.method.chain().map_or(Ok(()), |chain| chain.validate(goal))?)
    }
}

impl Method {
    /// The chain, unless the method is a search.
    pub fn chain(&self) -> Option<Chain> {
        match self {
            Self::Walk(walk) => Some(Chain::Walk(*walk)),
            Self::Metropolis(settings) => Some(Chain::Metropolis(settings.clone())),
            _ => None,
        }
    }

    pub(crate) fn chain_for_gpu(&self) -> Result<Chain, Error> {
        let refusal = || Error::Invalid(format!("the GPU runs --method walk or metropolis, and not {}", self.name()));
        self.chain().ok_or_else(refusal)
    }

    /// The method's name on the command line.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Optimal | Self::AllOptimal => "optimal",
            Self::Beam => "beam",
            Self::Construct => "construct",
            Self::Textbook(settings) => match settings.algorithm {
                Algorithm::Bfs => "bfs",
                Algorithm::Greedy => "greedy",
                Algorithm::AStar => "astar",
                Algorithm::IdaStar => "idastar",
            },
            Self::Walk(_) => "walk",
            Self::Metropolis(_) => "metropolis",
        }
    }
}

/// A limit that can be left to the method, set, or lifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit<T> {
    /// The method's own, from [`crate::defaults`].
    #[default]
    Default,
    /// This one.
    At(T),
    /// None at all.
    Lifted,
}

impl<T> Limit<T> {
    /// The limit in force, given the default.
    pub fn or(self, default: Option<T>) -> Option<T> {
        match self {
            Self::Default => default,
            Self::At(limit) => Some(limit),
            Self::Lifted => None,
        }
    }
}
