//! The tables that searches share, and how memory is divided between those and the searches.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;
use std::{fmt, io};

use taquin_core::{Board, Budget, Metric, Size};

use super::loaded::{LoadedTier, PatternDatabase, TierData};
use super::loader::{Loader, Resident};
use super::policy::{Forecast, TierPolicy};
use super::spec::{SearchKind, TierSpec};
use super::storage::Storage;
use super::walking::{Lines, WalkingTable};
use crate::limits::MAX_PATTERN_CELLS;
use crate::position::Shape;
use crate::variant::TableCache;

/// The most tiles in a part of the textbook heuristic, except where one table holds them all.
const TEXTBOOK_TILES: u32 = 6;

/// One part in so many of the memory is kept for searches. Tables may take the rest. WebAssembly's default is small,
/// and must still leave beams all that a default effort can use, or their moves would not be those of other platforms.
const WORKING_PARTS: usize = if cfg!(target_family = "wasm") { 2 } else { 8 };

/// A workload that repays any table, with room to multiply it and stay finite.
const ENDLESS_WORKLOAD: f64 = f64::MAX / 2.0;

/// How often a search that waits for another's build looks at its own budget.
const WAIT_INTERVAL: Duration = Duration::from_micros(200);

/// The tables that searches share. They are fetched as the work calls for them, and kept while memory allows.
///
/// Its locks guard only caches, which take nothing in until it is whole. So they stay in use after a search panics.
pub struct TableStore {
    loader: Loader,
    /// The bytes for tables and searches together.
    memory: usize,
    policies: Mutex<HashMap<(Shape, SearchKind), Arc<TierPolicy>>>,
    /// Locked while fetching, so that one table is built at a time.
    resident: Mutex<Resident>,
    textbook_patterns: Mutex<HashMap<Shape, Arc<PatternDatabase>>>,
    walking: Mutex<HashMap<Lines, Arc<WalkingTable>>>,
    pub(crate) variant_tables: TableCache,
}

/// Why the tables for a size were not left in the cache.
#[derive(Debug, thiserror::Error)]
pub enum PrepareError {
    /// The size has no tables.
    #[error(
        "{0} has no tables: they serve boards of up to 64 cells (16 for multi-tile moves), with at least two rows and two columns"
    )]
    NoTables(Size),
    /// Not even the smallest fit.
    #[error("no tables for {0} fit in the memory allowed")]
    NoMemory(Size),
    /// The budget halted the work, or the system refused memory.
    #[error("the tables were not finished")]
    Unfinished,
    /// The cache could not be written.
    #[error("cannot write to the cache")]
    Store(#[from] io::Error),
}

/// Why a textbook search has no pattern tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unavailable {
    /// The shape has no tiers.
    ForShape,
    /// They need more time or memory than is allowed.
    WithinLimits,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn shape_of(goal: &Board) -> Shape {
    Shape::of(goal.size(), goal.blank()).0
}

impl TableStore {
    /// A store that holds at most `memory` bytes, and builds on so many threads. Without a cache, it builds anew.
    pub fn new(cache: Option<Arc<dyn Storage>>, memory: u64, threads: usize) -> Self {
        let memory = memory.try_into().unwrap_or(usize::MAX);
        Self {
            loader: Loader { cache, memory: memory - memory / WORKING_PARTS, threads },
            memory,
            policies: Mutex::default(),
            resident: Mutex::default(),
            textbook_patterns: Mutex::default(),
            walking: Mutex::default(),
            variant_tables: TableCache::default(),
        }
    }

    /// Leaves in the cache every tier for this goal that fits in memory, building what is missing or damaged.
    pub fn prepare(&self, goal: &Board, metric: Metric, budget: &Budget) -> Result<(), PrepareError> {
        let specs = TierSpec::all(shape_of(goal), SearchKind::new(metric, false));
        let smallest = specs.first().ok_or(PrepareError::NoTables(goal.size()))?;
        if !self.loader.fits(smallest) {
            return Err(PrepareError::NoMemory(goal.size()));
        }
        for spec in specs.iter().take_while(|spec| self.loader.fits(spec)) {
            let fetched = self.loader.fetch(spec, &mut lock(&self.resident), budget);
            fetched.ok_or(PrepareError::Unfinished)?.stored?;
        }
        Ok(())
    }

    /// Moves searches for this goal to the fastest tables that fit, so that their node counts do not depend on what was
    /// searched before them.
    pub fn warm(&self, goal: &Board, metric: Metric, budget: &Budget) {
        let policy = self.policy(shape_of(goal), SearchKind::new(metric, false));
        self.review(&policy, ENDLESS_WORKLOAD, budget);
    }

    /// The tier in use for this goal in single-tile moves, from 0, if any is. Searches for `all` shortest solutions
    /// have tiers of their own.
    pub fn tier(&self, goal: &Board, all: bool) -> Option<usize> {
        self.policy(shape_of(goal), SearchKind::new(Metric::Single, all)).current_tier()
    }

    pub(crate) fn policy(&self, shape: Shape, kind: SearchKind) -> Arc<TierPolicy> {
        let mut policies = lock(&self.policies);
        let policy = policies.entry((shape, kind)).or_insert_with(|| Arc::new(TierPolicy::new(shape, kind)));
        Arc::clone(policy)
    }

    /// The tables for a search's next iteration, fetching larger ones if they would repay it. The forecast is rescaled
    /// to them.
    pub(crate) fn tier_for(
        &self,
        policy: &TierPolicy,
        forecast: &mut Forecast,
        budget: &Budget,
    ) -> Option<Arc<LoadedTier>> {
        policy.select(forecast, |workload| self.review(policy, workload, budget))
    }

    /// Moves a policy to the tier that suits this workload.
    fn review(&self, policy: &TierPolicy, workload: f64, budget: &Budget) {
        let Some(mut resident) = self.lock_resident_unless_halted(budget) else { return };
        let mut upgrade = None;
        if let Some(spec) = policy.best_upgrade(workload, &self.loader, budget) {
            if !self.loader.fits_beside(spec, &resident) {
                self.evict_all_but(policy);
            }
            // Evicted tables stay in memory until the searches that are using them end.
            if self.loader.fits_beside(spec, &resident) {
                upgrade = self.loader.fetch(spec, &mut resident, budget).map(|fetched| fetched.tier);
            }
        }
        policy.finish_review(workload, upgrade);
    }

    /// Another thread may hold the lock for a long build. Waiting for it must not outlast this board's own limit.
    fn lock_resident_unless_halted(&self, budget: &Budget) -> Option<MutexGuard<'_, Resident>> {
        loop {
            match self.resident.try_lock() {
                Ok(resident) => return Some(resident),
                Err(TryLockError::Poisoned(poisoned)) => return Some(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) if budget.halt().is_some() => return None,
                Err(TryLockError::WouldBlock) => std::thread::sleep(WAIT_INTERVAL),
            }
        }
    }

    fn evict_all_but(&self, kept: &TierPolicy) {
        for policy in lock(&self.policies).values() {
            if !std::ptr::eq(policy.as_ref(), kept) {
                policy.reset();
            }
        }
    }

    /// The pattern tables of the textbook heuristic. They are always the same tier, so that node counts are too.
    pub(crate) fn textbook_patterns(&self, shape: Shape, budget: &Budget) -> Result<Arc<PatternDatabase>, Unavailable> {
        let mut databases = lock(&self.textbook_patterns);
        if let Some(database) = databases.get(&shape) {
            return Ok(Arc::clone(database));
        }
        let specs = TierSpec::all(shape, SearchKind::First);
        let has_small_parts =
            |spec: &&TierSpec| spec.tier.partitions.iter().flatten().all(|part| part.count_ones() <= TEXTBOOK_TILES);
        let spec = specs.iter().rfind(has_small_parts).or(specs.first()).ok_or(Unavailable::ForShape)?;
        if !self.loader.fits(spec) {
            return Err(Unavailable::WithinLimits);
        }
        let fetched = self.loader.fetch(spec, &mut lock(&self.resident), budget).ok_or(Unavailable::WithinLimits)?;
        let TierData::Single(database) = fetched.tier.data else { unreachable!("the tier is for single-tile moves") };
        databases.insert(shape, Arc::clone(&database));
        Ok(database)
    }

    /// The table of the walking distance along one axis.
    pub(crate) fn walking_table(&self, lines: Lines) -> Arc<WalkingTable> {
        let mut tables = lock(&self.walking);
        Arc::clone(tables.entry(lines).or_insert_with(|| Arc::new(WalkingTable::new(lines))))
    }

    /// The memory for a textbook search: its share of what the tables in use leave.
    pub(crate) fn unused_memory(&self, budget: &Budget) -> usize {
        self.memory.saturating_sub(lock(&self.resident).bytes()) / budget.sharers()
    }

    /// The memory for any other search of one board: its share of what tables may never take.
    pub(crate) fn working_memory(&self, cells: usize, budget: &Budget) -> usize {
        let has_tables = cells <= MAX_PATTERN_CELLS;
        let memory = if has_tables { self.memory / WORKING_PARTS } else { self.memory };
        memory / budget.sharers()
    }
}

impl fmt::Debug for TableStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TableStore")
            .field("cache", &self.loader.cache)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}
