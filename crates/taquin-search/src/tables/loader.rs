//! Gets the tables of a tier: each from memory if another tier holds it, or else from the cache, or else by a build.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Weak};

use taquin_core::{Budget, Size};

use super::automaton::Automaton;
use super::heuristic::Part;
use super::loaded::{LoadedTier, PatternDatabase, TierData};
use super::multi::{self, Labelling, LineTable, Ranking};
use super::pattern::{self, Layout, Pattern, PatternTable};
use super::spec::{Component, ComponentKey, SearchKind, TierSpec};
use super::storage::Storage;
use crate::limits::QUICK_SEARCH_CELLS;
use crate::memory::Pages;

/// A table that builds faster than this many seconds is not worth a file.
const WORTH_STORING: f64 = 0.004;

pub(super) struct Loader {
    pub cache: Option<Arc<dyn Storage>>,
    /// The most bytes that tables may take.
    pub memory: usize,
    /// The threads that build a table.
    pub threads: usize,
}

/// The tables in memory. The references are weak, so a table goes when the last tier that uses it does.
#[derive(Default)]
pub(super) struct Resident {
    patterns: HashMap<Pattern, Weak<PatternTable>>,
    /// By size and number of tiles.
    layouts: HashMap<(Size, usize), Weak<Layout>>,
    lines: HashMap<Labelling, Weak<LineTable>>,
}

/// A tier that was fetched.
pub(super) struct Fetched {
    pub tier: LoadedTier,
    /// Whether the tables built for it were written to the cache. A search can go on if they were not.
    pub stored: io::Result<()>,
}

impl Resident {
    pub fn bytes(&self) -> usize {
        let patterns: usize = self.patterns.values().filter_map(Weak::upgrade).map(|table| table.bits.len()).sum();
        let layouts: usize = self.layouts.values().filter_map(Weak::upgrade).map(|layout| layout.bytes()).sum();
        let lines: usize = self.lines.values().filter_map(Weak::upgrade).map(|table| table.distances.len()).sum();
        patterns + layouts + lines
    }
}

impl Loader {
    /// Whether a tier can be built, with no others in memory.
    pub fn fits(&self, spec: &TierSpec) -> bool {
        spec.peak_bytes() <= self.memory
    }

    /// Whether it can be built beside those that are.
    pub fn fits_beside(&self, spec: &TierSpec, resident: &Resident) -> bool {
        resident.bytes().saturating_add(spec.peak_bytes()) <= self.memory
    }

    /// Rough seconds of one thread to fetch a tier.
    pub fn time_to_fetch(&self, spec: &TierSpec) -> f64 {
        let time = |component: &Component| {
            let is_cached = self.cache.as_ref().is_some_and(|cache| cache.has_table(&component.name));
            if is_cached { component.load_time } else { component.build_time }
        };
        spec.components().iter().map(time).sum()
    }

    /// `None` if the budget halts the work, or the system refuses the memory.
    pub fn fetch(&self, spec: &TierSpec, resident: &mut Resident, budget: &Budget) -> Option<Fetched> {
        let shape = spec.shape;
        let budget = &budget.clone().with_threads(self.threads);
        let mut source = Source { cache: self.cache.as_deref(), size: shape.size, budget, stored: Ok(()) };
        let mut patterns = HashMap::new();
        let mut lines = HashMap::new();
        let mut automaton = None;
        for component in spec.components() {
            match component.key {
                ComponentKey::Automaton(pruning) => {
                    let words = source.load_or_build(component, || pruning.build(budget))?;
                    automaton = Some(Automaton(words));
                }
                ComponentKey::Pattern(pattern) => {
                    let table = reuse_or_make(resident.patterns.entry(pattern).or_default(), || {
                        let slot = resident.layouts.entry((pattern.size, pattern.tiles())).or_default();
                        let layout = reuse_or_make(slot, || Some(Layout::new(pattern.size, pattern.tiles())))?;
                        let bits = source.load_or_build(component, || pattern::build(pattern, &layout, budget))?;
                        Some(PatternTable { pattern, layout, bits })
                    })?;
                    patterns.insert(pattern, table);
                }
                ComponentKey::Lines(labelling) => {
                    let table = reuse_or_make(resident.lines.entry(labelling).or_default(), || {
                        let ranking = Ranking::new(labelling);
                        let distances =
                            source.load_or_build(component, || multi::build(labelling, &ranking, budget))?;
                        Some(LineTable { labelling, ranking, distances })
                    })?;
                    lines.insert(labelling, table);
                }
            }
        }
        let data = if spec.kind == SearchKind::Multi {
            TierData::Multi(spec.labellings().map(|view| view.map(|labelling| Arc::clone(&lines[&labelling]))))
        } else {
            let part = |&homes: &u64| {
                let (pattern, _) = Pattern::of(shape, homes);
                Part::new(shape, homes, Arc::clone(&patterns[&pattern]))
            };
            let partitions = spec.tier.partitions.iter().map(|parts| parts.iter().map(part).collect()).collect();
            TierData::Single(Arc::new(PatternDatabase::new(shape.size.cells(), partitions, automaton?)))
        };
        Some(Fetched { tier: LoadedTier { number: spec.number, data }, stored: source.stored })
    }
}

/// Supplies the bytes of the components of one fetch that are not in memory.
struct Source<'a> {
    cache: Option<&'a dyn Storage>,
    size: Size,
    budget: &'a Budget,
    /// The last failure to write to the cache, if any.
    stored: io::Result<()>,
}

impl Source<'_> {
    fn load_or_build(&mut self, component: &Component, build: impl FnOnce() -> Option<Pages>) -> Option<Pages> {
        let cache = match self.cache {
            Some(cache) if component.build_time > WORTH_STORING => cache,
            _ => return build(),
        };
        if let Some(pages) = cache.load_table(&component.name, || self.budget.halt().is_none()) {
            // A quick search is often over in less time than it takes to copy its tables.
            let is_worth_copying = self.size.cells() > QUICK_SEARCH_CELLS;
            return Some(if is_worth_copying { pages.on_huge_pages() } else { pages });
        }
        let pages = build()?;
        if let Err(error) = cache.store_table(&component.name, &pages) {
            self.stored = Err(error);
        }
        Some(pages)
    }
}

/// The value in `slot` if someone still holds it, or else a new one, which is noted there.
fn reuse_or_make<T>(slot: &mut Weak<T>, make: impl FnOnce() -> Option<T>) -> Option<Arc<T>> {
    if let Some(value) = slot.upgrade() {
        return Some(value);
    }
    let value = Arc::new(make()?);
    *slot = Arc::downgrade(&value);
    Some(value)
}
