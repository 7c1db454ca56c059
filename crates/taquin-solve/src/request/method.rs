//! The ways to solve.

use serde::{Deserialize, Serialize};
use taquin_chain::{Chain, Metropolis, Tempering, Walk};
use taquin_search::textbook::{Algorithm, Textbook};

use crate::error::{Error, RequestError};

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
    /// A search of an AI course, from breadth-first search to IDA*.
    Textbook(Textbook),
    /// The random walk.
    Walk(Walk),
    /// Metropolis-Hastings.
    Metropolis(Metropolis),
    /// Parallel tempering.
    Tempering(Tempering),
}

impl Method {
    /// Every method that has a name of its own, with its default settings.
    pub fn named() -> [Self; 14] {
        let textbook = |algorithm| Self::Textbook(Textbook::new(algorithm));
        [
            Self::Auto,
            Self::Optimal,
            Self::Beam,
            Self::Construct,
            textbook(Algorithm::Bfs),
            textbook(Algorithm::Dfs),
            textbook(Algorithm::Ids),
            textbook(Algorithm::Ucs),
            textbook(Algorithm::Greedy),
            textbook(Algorithm::AStar),
            textbook(Algorithm::IdaStar),
            Self::walk(),
            Self::metropolis(),
            Self::tempering(),
        ]
    }

    /// The random walk, with no history.
    pub fn walk() -> Self {
        Self::Walk(Walk::default())
    }

    /// Metropolis-Hastings, with the plain energy and a beta of 1.
    pub fn metropolis() -> Self {
        Self::Metropolis(Metropolis::default())
    }

    /// Parallel tempering, with the plain energy and a ladder that is chosen for the board, from a beta of 1 down.
    pub fn tempering() -> Self {
        Self::Tempering(Tempering::default())
    }

    /// Its name in every front end.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Optimal | Self::AllOptimal => "optimal",
            Self::Beam => "beam",
            Self::Construct => "construct",
            Self::Textbook(settings) => settings.algorithm.name(),
            Self::Walk(_) => "walk",
            Self::Metropolis(_) => "metropolis",
            Self::Tempering(_) => "tempering",
        }
    }

    /// Whether it is the walk, Metropolis or tempering. Every other method is a search.
    pub fn is_chain(&self) -> bool {
        matches!(self, Self::Walk(_) | Self::Metropolis(_) | Self::Tempering(_))
    }

    /// The chain, unless the method is a search.
    pub fn chain(&self) -> Option<Chain> {
        match self {
            Self::Walk(walk) => Some(Chain::Walk(*walk)),
            Self::Metropolis(settings) => Some(Chain::Metropolis(settings.clone())),
            Self::Tempering(settings) => Some(Chain::Tempering(settings.clone())),
            _ => None,
        }
    }

    /// The chain, for work that only a chain can do.
    pub fn required_chain(&self) -> Result<Chain, Error> {
        self.chain().ok_or_else(|| RequestError::NotAChain(self.name()).into())
    }

    /// The chain, for a GPU, which runs no search.
    pub fn chain_for_gpu(&self) -> Result<Chain, Error> {
        self.chain().ok_or_else(|| RequestError::NotOnGpu(self.name()).into())
    }
}

/// Refuses the chains, the textbook searches and the solvers of variants in a build that leaves them out, to be a
/// smaller download. Whatever follows a call is then never reached, and the linker drops it.
#[inline(always)]
pub(crate) fn require_every_method() -> Result<(), RequestError> {
    if cfg!(any(not(target_family = "wasm"), feature = "every-method")) {
        Ok(())
    } else {
        Err(RequestError::LeftOutOfBuild)
    }
}
