//! The pattern tables that searches share, and where they are kept.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use taquin_core::{Board, Budget, Metric};
use taquin_search::{AtDistance, Cache, DistanceError, PrepareError, Storage, TableStore};

use crate::defaults;
use crate::request::require_every_method;

/// Listing the boards at a distance takes far longer than drawing one, so this many lists are kept, of a megabyte at
/// most.
const LISTS_KEPT: usize = 32;

/// Tables in memory and on disk. They are built as the work repays them, so there is nothing to set up. Clones share
/// what is loaded: keep one for as long as there are boards to solve.
#[derive(Clone, Debug)]
pub struct Tables {
    cache: Option<Arc<dyn Storage>>,
    memory: Option<u64>,
    store: Arc<OnceLock<TableStore>>,
    lists: Arc<Mutex<HashMap<(Board, u64), AtDistance>>>,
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
        Self::in_storage(cache.map(|cache| Arc::new(cache) as Arc<dyn Storage>), memory)
    }

    /// The same, kept elsewhere than in a folder.
    pub fn in_storage(cache: Option<Arc<dyn Storage>>, memory: Option<u64>) -> Self {
        Self { cache, memory, store: Arc::default(), lists: Arc::default() }
    }

    /// Leaves in the cache the fastest tables for this goal and metric that fit in memory, and the smaller ones that
    /// serve easy boards. Damaged files are replaced.
    pub fn prepare(&self, goal: &Board, metric: Metric, budget: &Budget) -> Result<(), PrepareError> {
        self.store(budget).prepare(goal, metric, budget)
    }

    /// Fixes the threads on which tables are built. Otherwise they are those of the first search to need any, which may
    /// have only its share of the machine.
    pub fn build_on(&self, budget: &Budget) {
        self.store(budget);
    }

    pub(crate) fn at_distance(&self, goal: Board, distance: u64, seed: u64) -> Result<AtDistance, DistanceError> {
        if !goal.is_ordinary() {
            require_every_method().expect("scrambles are refused before this in a build that cannot make them");
            return AtDistance::of_variant(goal, distance, seed);
        } else if goal.size().cells() > AtDistance::MOST_CELLS_LISTED {
            return AtDistance::new(goal, distance, seed);
        }
        let mut lists = self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (goal.clone(), distance);
        if !lists.contains_key(&key) {
            if lists.len() == LISTS_KEPT {
                lists.clear();
            }
            lists.insert(key.clone(), AtDistance::new(goal, distance, seed)?);
        }
        Ok(lists[&key].clone().with_seed(seed))
    }

    /// The store is made on first use, since finding the free memory takes longer than many a chain's whole run.
    pub(crate) fn store(&self, budget: &Budget) -> &TableStore {
        let memory = || self.memory.unwrap_or_else(defaults::memory);
        self.store.get_or_init(|| TableStore::new(self.cache.clone(), memory(), budget.threads()))
    }
}
