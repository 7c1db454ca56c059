//! What a caller asks of the solver.

use std::num::NonZeroU64;
use std::time::Duration;

use taquin_chain::{Metropolis, Walk};
use taquin_core::{Goal, Metric};

/// How to solve. Start from [`Request::default`] and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The arrangement to reach.
    pub goal: Goal,
    /// The way to reach it.
    pub method: Method,
    /// What counts as one move in the answer's length.
    pub metric: Metric,
    /// The time for one board. `Auto` and `Beam` use what they are given; by default they do a fixed amount of work.
    pub time_limit: Limit<Duration>,
    /// A chain's seed. With `None`, one is drawn and reported in the answer.
    pub seed: Option<u64>,
    /// A chain's steps for one board, in all tries together.
    pub max_steps: Limit<u64>,
    /// The steps after which a chain begins its next try.
    pub restart_after: Option<NonZeroU64>,
    /// The number of a chain's first try.
    pub first_try: u64,
}

/// A way to solve.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// The random walk.
    Walk(Walk),
    /// Metropolis-Hastings.
    Metropolis(Metropolis),
}

impl Method {
    /// The method's name on the command line.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Optimal | Self::AllOptimal => "optimal",
            Self::Beam => "beam",
            Self::Construct => "construct",
            Self::Walk(_) => "walk",
            Self::Metropolis(_) => "metropolis",
        }
    }
}

/// A limit that can be left to the method, set, or lifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
