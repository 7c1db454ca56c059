//! The tables in memory, and how they are fetched: from memory, from the cache, or by building them.

mod loaded;
mod policy;
mod spec;

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use taquin_core::{Board, Budget, Metric, Size};

pub(crate) use self::loaded::{LineTables, LoadedTier, PatternDatabase, SearchKind, TierData};
pub(crate) use self::policy::{Forecast, TierPolicy};
use self::spec::{Item, Need, TierSpec};
use crate::memory::Pages;
use crate::position::Shape;
use crate::tables::automaton::Automaton;
use crate::tables::cache::Cache;
use crate::tables::heuristic::Part;
use crate::tables::multi::{self, Labelling, LineTable, Ranking};
use crate::tables::pattern::{self, Layout, Pattern, Table};
use crate::textbook::{Failure, WalkingTables};

/// A table that builds faster than this many seconds is not worth a file.
const WORTH_STORING: f64 = 0.004;

/// Up to so many cells, a search is often over in less time than it takes to copy its tables.
const QUICK_CELLS: usize = 16;

/// The most tiles in a part of the textbook heuristic, but where one table holds them all.
const CLASSROOM_TILES: u32 = 6;

/// One part in so many of the memory is kept for searches.
const WORKING_PARTS: usize = 8;

/// The tables that searches share. They are fetched as the work calls for them, and kept while memory allows.
///
/// Its locks guard only caches, which take nothing in until it is whole. So they stay in use after a search panics.
pub struct TableStore {
    cache: Option<Cache>,
    memory: usize,
    threads: usize,
    shelves: Mutex<HashMap<(Shape, SearchKind), Arc<TierPolicy>>>,
    /// Held while fetching, so that one table is built at a time.
    stock: Mutex<Resident>,
    classroom: Mutex<HashMap<Shape, Arc<PatternDatabase>>>,
    pub(crate) walking: WalkingTables,
}

/// What some kit still uses.
#[derive(Default)]
struct Resident {
    tables: HashMap<Pattern, Weak<Table>>,
    layouts: HashMap<(Size, usize), Weak<Layout>>,
    lines: HashMap<Labelling, Weak<LineTable>>,
}

/// Why [`TableStore::prepare`] did not leave the tables in the cache.
#[derive(Debug, thiserror::Error)]
pub enum PrepareError {
    /// The size has no tables.
    #[error(
        "{0} has no tables: they serve boards of up to 64 cells (16 for multi-tile moves), with at least two rows and two columns"
    )]
    NoTables(Size),
    /// Not even the smallest fit.
    #[error("no tables for {0} fit in the memory allowed; raise --memory")]
    NoMemory(Size),
    /// The budget halted the work, or the system refused memory.
    #[error("the tables were not finished")]
    Unfinished,
    /// The cache could not be written.
    #[error("cannot write to the cache")]
    Store(#[from] io::Error),
}

impl TableStore {
    /// A store that holds at most `memory` bytes, and builds on so many threads. Without a cache, it builds anew.
    pub fn new(cache: Option<Cache>, memory: u64, threads: usize) -> Self {
        let memory = memory.try_into().unwrap_or(usize::MAX);
        Self {
            cache,
            memory,
            threads,
            shelves: Mutex::default(),
            stock: Mutex::default(),
            classroom: Mutex::default(),
            walking: WalkingTables::default(),
        }
    }

    /// Leaves in the cache every tier for this goal that fits in memory, building what is missing or damaged.
    pub fn prepare(&self, goal: &Board, metric: Metric, budget: &Budget) -> Result<(), PrepareError> {
        let shape = Shape::of(goal.size(), goal.blank()).0;
        let mut outcome = Err(PrepareError::NoTables(goal.size()));
        for spec in TierSpec::all(shape, if metric == Metric::Multi { SearchKind::Multi } else { SearchKind::First }) {
            if spec.peak_bytes() > self.table_memory() {
                return outcome.map_err(|_| PrepareError::NoMemory(goal.size()));
            }
            let mut stored = Ok(());
            self.fetch(&mut self.stock(), &spec, budget, &mut stored).ok_or(PrepareError::Unfinished)?;
            outcome = Ok(stored?);
        }
        outcome
    }

    /// Moves searches for this goal to the fastest tables that fit, so that their node counts do not depend on what was
    /// searched before them.
    pub fn warm(&self, goal: &Board, metric: Metric, budget: &Budget) {
        let aim = if metric == Metric::Multi { SearchKind::Multi } else { SearchKind::First };
        self.policy(Shape::of(goal.size(), goal.blank()).0, aim).review(f64::MAX / 2.0, self, budget);
    }

    /// Makes the beam's weights ready, which its first use would otherwise do.
    pub fn warm_beam(&self) {
        crate::approximate::beam::load_weights();
    }

    /// The tier in use for this goal, from 0, if any is. `all` is as in [`crate::SearchOptions`].
    pub fn tier(&self, goal: &Board, all: bool) -> Option<usize> {
        self.policy(Shape::of(goal.size(), goal.blank()).0, if all { SearchKind::All } else { SearchKind::First })
            .tier()
    }

    /// The record of the searches of one shape.
    pub(crate) fn policy(&self, shape: Shape, aim: SearchKind) -> Arc<TierPolicy> {
        let mut shelves = self.shelves.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(shelves.entry((shape, aim)).or_insert_with(|| Arc::new(TierPolicy::new(shape, aim))))
    }

    /// The tables of the textbook heuristic. They are always the same, so that node counts are too.
    pub(crate) fn classroom_kit(&self, shape: Shape, budget: &Budget) -> Result<Arc<PatternDatabase>, Failure> {
        let mut kits = self.classroom.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kit) = kits.get(&shape) {
            return Ok(Arc::clone(kit));
        }
        let recipes = TierSpec::all(shape, SearchKind::First);
        let is_classic =
            |spec: &&TierSpec| spec.tier.partitions.iter().flatten().all(|part| part.count_ones() <= CLASSROOM_TILES);
        let spec = recipes.iter().rfind(is_classic).or(recipes.first());
        let spec = spec.ok_or(Failure::NotServed(
            "patterns serves boards of up to 64 cells, with at least two rows and two columns",
        ))?;
        let kit = (spec.peak_bytes() <= self.table_memory())
            .then(|| self.fetch(&mut self.stock(), spec, budget, &mut Ok(())));
        match kit.flatten() {
            Some(LoadedTier { tables: TierData::Single(kit), .. }) => Ok(Arc::clone(kits.entry(shape).or_insert(kit))),
            _ => Err(Failure::NoTables),
        }
    }

    /// The memory for a textbook search: its share of what the tables in use leave.
    pub(crate) fn share_of_memory(&self, budget: &Budget) -> usize {
        self.memory.saturating_sub(self.stock().bytes()) / budget.sharers()
    }

    /// Tables may take all the memory but what beams are left.
    fn table_memory(&self) -> usize {
        self.memory - self.memory / WORKING_PARTS
    }

    /// The memory for the search of one board, beside the tables. Large boards have none, and so get more.
    pub(crate) fn working_memory(&self, cells: usize, budget: &Budget) -> usize {
        self.memory / if cells > 64 { 1 } else { WORKING_PARTS } / budget.sharers()
    }

    fn stock(&self) -> MutexGuard<'_, Resident> {
        self.stock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Rough seconds to get these.
    fn time_to_fetch(&self, needs: &[Need]) -> f64 {
        let is_cached = |need: &Need| self.cache.as_ref().is_some_and(|cache| cache.has(&need.name));
        needs.iter().map(|need| if is_cached(need) { need.load_time } else { need.build_time }).sum()
    }

    /// Gets a tier. A failure to store a table is left in `stored`, as a search can go on without the cache.
    fn fetch(
        &self,
        stock: &mut Resident,
        spec: &TierSpec,
        budget: &Budget,
        stored: &mut io::Result<()>,
    ) -> Option<LoadedTier> {
        let (shape, tier) = (spec.shape, &spec.tier);
        let budget = &budget.clone().with_threads(self.threads);
        let settle = |pages: Pages| if shape.size.cells() > QUICK_CELLS { pages.on_huge_pages() } else { pages };
        let mut load_or_build = |need: &Need, build: &dyn Fn() -> Option<Pages>| {
            let cache = self.cache.as_ref().filter(|_| need.build_time > WORTH_STORING);
            cache.and_then(|cache| cache.load(&need.name, || budget.halt().is_none())).map(settle).or_else(|| {
                let pages = build()?;
                if let Some(Err(error)) = cache.map(|cache| cache.store(&need.name, &pages)) {
                    *stored = Err(error);
                }
                Some(pages)
            })
        };
        let (mut tables, mut lines, mut automaton) = (HashMap::new(), HashMap::new(), None);
        for need in spec.needs() {
            match need.item {
                Item::Automaton(pruning) => {
                    automaton = Some(Automaton(load_or_build(need, &|| pruning.build(budget))?));
                }
                Item::Table(pattern) => {
                    let table = shared(stock.tables.entry(pattern).or_default(), || {
                        let layouts = stock.layouts.entry((pattern.size, pattern.tiles())).or_default();
                        let layout = shared(layouts, || Some(Layout::new(pattern.size, pattern.tiles())))?;
                        let bits = load_or_build(need, &|| pattern::build(pattern, &layout, budget))?;
                        Some(Table { pattern, layout, bits })
                    });
                    tables.insert(pattern, table?);
                }
                Item::Lines(labelling) => {
                    let table = shared(stock.lines.entry(labelling).or_default(), || {
                        let ranking = Ranking::new(labelling);
                        let distances = load_or_build(need, &|| multi::build(labelling, &ranking, budget))?;
                        Some(LineTable { labelling, ranking, distances })
                    });
                    lines.insert(labelling, table?);
                }
            }
        }
        let tables = if spec.aim == SearchKind::Multi {
            TierData::Multi(spec.labellings().map(|view| view.map(|labelling| Arc::clone(&lines[&labelling]))))
        } else {
            let part = |&homes: &u64| Part::new(shape, homes, Arc::clone(&tables[&Pattern::of(shape, homes).0]));
            let partitions = tier.partitions.iter().map(|parts| parts.iter().map(part).collect()).collect();
            TierData::Single(Arc::new(PatternDatabase::new(shape.size.cells(), partitions, automaton?)))
        };
        Some(LoadedTier { tier: spec.number, tables })
    }
}

/// The value that someone still holds, or else a new one.
fn shared<T>(place: &mut Weak<T>, make: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
    place.upgrade().or_else(|| make().map(Arc::new).inspect(|value| *place = Arc::downgrade(value)))
}

impl Resident {
    fn bytes(&self) -> usize {
        let layouts = self.layouts.values().filter_map(Weak::upgrade);
        let tables: usize = self.tables.values().filter_map(Weak::upgrade).map(|table| table.bits.len()).sum();
        let lines: usize = self.lines.values().filter_map(Weak::upgrade).map(|table| table.distances.len()).sum();
        tables
            + lines
            + layouts.map(|layout| size_of_val(&layout.sets[..]) + layout.region_numbers.len()).sum::<usize>()
    }
}

impl std::fmt::Debug for TableStore {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TableStore").field("cache", &self.cache).field("memory", &self.memory).finish_non_exhaustive()
    }
}
