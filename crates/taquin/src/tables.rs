//! The pattern tables that searches share, and where they are kept.

use std::sync::{Arc, OnceLock};

use taquin_core::{Board, Budget, Metric};
use taquin_search::{Cache, Library, PrepareError};

use crate::defaults;

/// Tables in memory and on disk. They are built as the work repays them, so there is nothing to set up. Clones share
/// what is loaded: keep one for as long as there are boards to solve.
#[derive(Clone, Debug)]
pub struct Tables {
    cache: Option<Cache>,
    memory: Option<u64>,
    library: Arc<OnceLock<Library>>,
}

impl Default for Tables {
    /// With [`defaults::cache`] and [`defaults::memory`].
    fn default() -> Self {
        Self::new(defaults::cache(), None)
    }
}

impl Tables {
    /// Tables kept in `cache`, if any, that use at most `memory` bytes, or by default [`defaults::memory`].
    pub fn new(cache: Option<Cache>, memory: Option<u64>) -> Self {
        Self { cache, memory, library: Arc::default() }
    }

    /// Leaves in the cache the fastest tables for this goal and metric that fit in memory, and the smaller ones that serve easy
    /// boards. Damaged files are replaced.
    pub fn prepare(&self, goal: &Board, metric: Metric, budget: &Budget) -> Result<(), PrepareError> {
        self.library(budget).prepare(goal, metric, budget)
    }

    /// Tables are built on as many threads as the first budget to ask has.
    pub(crate) fn library(&self, budget: &Budget) -> &Library {
        let memory = || self.memory.unwrap_or_else(defaults::memory);
        self.library.get_or_init(|| Library::new(self.cache.clone(), memory(), budget.threads()))
    }
}
