//! The settings of one operation, once they have been checked.

use std::num::NonZeroU64;
use std::time::Duration;

use taquin_core::{Budget, Device};

use crate::defaults;
use crate::difficulty::Difficulty;
use crate::error::Error;
use crate::request::{Limit, Request};
use crate::tables::Tables;
use crate::value::Bytes;

/// One typed value for each setting. A field is as its method of [`super::Options`] describes it, and is `None` where
/// the operation has a default of its own.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the table of settings explains each")]
#[non_exhaustive]
pub struct Settings {
    /// The method and all its settings, with the goal, the metric, the time limit and the seed.
    pub request: Request,
    pub all: bool,
    pub time_limit: Limit<Duration>,
    pub seed: Option<u64>,
    pub count: Option<u64>,
    pub distance: Option<u64>,
    pub difficulty: Option<Difficulty>,
    pub heuristics: bool,
    pub samples: Option<u64>,
    pub steps: Option<u64>,
    pub skip: u64,
    pub chains: Option<u64>,
    pub burn_in: Option<u64>,
    pub thin: Option<NonZeroU64>,
    pub boards: bool,
    pub trials: Option<u64>,
    pub batches: Option<u64>,
    pub estimate: bool,
    pub horizon: Option<u64>,
    pub threads: Option<usize>,
    pub memory: Limit<Bytes>,
    pub device: Device,
}

impl Settings {
    /// The threads and the device that they allow.
    pub fn budget(&self) -> Result<Budget, Error> {
        Ok(defaults::budget_of(defaults::cores(), self.threads)?.with_device(self.device))
    }

    /// The most bytes that they allow, or `None` if that is left to the default.
    pub fn memory_bytes(&self) -> Option<u64> {
        match self.memory {
            Limit::Default => None,
            Limit::At(Bytes(bytes)) => Some(bytes),
            Limit::Lifted => Some(u64::MAX),
        }
    }

    /// Tables in the usual cache, within that memory.
    pub fn tables(&self) -> Tables {
        Tables::new(defaults::cache(), self.memory_bytes())
    }
}
