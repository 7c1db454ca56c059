//! What a tier is made of, and rough figures for what that costs in time and memory.

use std::cmp::Reverse;
use std::sync::OnceLock;

use taquin_core::Metric;
use taquin_core::sort::sort_by_key;

use super::automaton::Pruning;
use super::binomial::binomial;
use super::multi::{LABELLINGS, Labelling, views};
use super::pattern::{Layout, Pattern, orders};
use super::tier::{Tier, multi_tiers, tiers};
use crate::position::Shape;

/// What a search is after, which decides the tables that it can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SearchKind {
    /// One shortest solution in single-tile moves.
    First,
    /// All of them, so that its automaton may prune none.
    All,
    /// Shortest solutions in multi-tile moves.
    Multi,
}

impl SearchKind {
    pub fn new(metric: Metric, all: bool) -> Self {
        match metric {
            Metric::Multi => Self::Multi,
            Metric::Single if all => Self::All,
            Metric::Single => Self::First,
        }
    }
}

/// One tier of one shape, for one kind of search.
pub(super) struct TierSpec {
    pub shape: Shape,
    pub kind: SearchKind,
    /// Its place among the shape's tiers, from 0.
    pub number: usize,
    pub tier: Tier,
    /// How many times faster it searches than no tables.
    pub total_speedup: f64,
    /// Worked out on first use, as an easy board never asks.
    components: OnceLock<Vec<Component>>,
}

impl TierSpec {
    /// A shape's tiers, weakest first.
    pub fn all(shape: Shape, kind: SearchKind) -> Vec<Self> {
        let tiers = if kind == SearchKind::Multi { multi_tiers(shape) } else { tiers(shape) };
        let mut specs = Vec::new();
        let mut total_speedup = 1.0;
        for (number, tier) in tiers.into_iter().enumerate() {
            total_speedup *= tier.speedup;
            specs.push(Self { shape, kind, number, tier, total_speedup, components: OnceLock::new() });
        }
        specs
    }

    /// Whether one table holds every tile.
    pub fn is_complete(&self) -> bool {
        self.tier.partitions[0].len() == 1
    }

    /// In the order of building: the largest tables first, while there is most room.
    pub fn components(&self) -> &[Component] {
        self.components.get_or_init(|| match self.kind {
            SearchKind::First | SearchKind::All => self.single_tile_components(),
            SearchKind::Multi => self.multi_tile_components(),
        })
    }

    fn single_tile_components(&self) -> Vec<Component> {
        let parts = self.tier.partitions.iter().flatten();
        let mut patterns: Vec<Pattern> = parts.map(|&homes| Pattern::of(self.shape, homes).0).collect();
        sort_by_key(&mut patterns, |pattern| (Reverse(pattern.tiles()), *pattern));
        patterns.dedup();
        let pruning = Pruning { size: self.shape.size, depth: self.tier.depth, strict: self.kind == SearchKind::All };
        let mut components = vec![Component::automaton(pruning)];
        components.extend(patterns.into_iter().map(Component::pattern));
        components
    }

    fn multi_tile_components(&self) -> Vec<Component> {
        let mut labellings = self.labellings().as_flattened().to_vec();
        sort_by_key(&mut labellings, |labelling| (labelling.view.size, labelling.view.home, labelling.labels));
        labellings.dedup();
        labellings.into_iter().map(Component::lines).collect()
    }

    /// For the multi-tile metric: each view's labellings.
    pub fn labellings(&self) -> [[Labelling; LABELLINGS]; 2] {
        let labelling = |view: usize, which: usize| {
            Labelling::new(views(self.shape)[view], &self.tier.partitions[view * LABELLINGS + which])
        };
        [0, 1].map(|view| std::array::from_fn(|which| labelling(view, which)))
    }

    /// The most memory in use while it is built.
    pub fn peak_bytes(&self) -> usize {
        let mut held = 0;
        let mut peak = 0;
        for component in self.components() {
            held += component.bytes;
            peak = peak.max(held + component.scratch_bytes);
        }
        peak
    }
}

/// One table or automaton of a tier, and what it takes to get.
#[derive(Clone, Debug)]
pub(super) struct Component {
    pub key: ComponentKey,
    /// Its name in the cache.
    pub name: String,
    /// Memory to hold it.
    bytes: usize,
    /// Further memory while building it.
    scratch_bytes: usize,
    /// Rough seconds of one thread to build it.
    pub build_time: f64,
    /// The same, to read it from the cache.
    pub load_time: f64,
}

/// All that a component's bytes depend on.
#[derive(Clone, Copy, Debug)]
pub(super) enum ComponentKey {
    Pattern(Pattern),
    Automaton(Pruning),
    Lines(Labelling),
}

impl Component {
    fn pattern(pattern: Pattern) -> Self {
        let size = pattern.size;
        let tiles = pattern.tiles();
        let sets = binomial(size.cells(), tiles);
        let groups = Layout::estimate_groups(size, tiles);
        let bytes = (groups as u64 * orders(tiles) as u64 / 8) as usize;
        let edges = groups * tiles * 4;
        let cells = size.cells() as f64;
        Self {
            key: ComponentKey::Pattern(pattern),
            name: format!("{size}-pattern-{:x}-{:x}", pattern.homes, pattern.blank_region),
            bytes: bytes + sets * 16,
            scratch_bytes: bytes * 3 / 2 + groups * 32 + edges * 16,
            build_time: bytes as f64 * cells * 1.2e-9 + edges as f64 * cells * 3e-9,
            load_time: bytes as f64 * 0.1e-9 + sets as f64 * 60e-9,
        }
    }

    fn lines(labelling: Labelling) -> Self {
        const RANKING_BYTES: usize = 1 << 19;
        let Shape { size, home } = labelling.view;
        let entries = labelling.entries();
        let column_moves = size.cells() - size.width();
        Self {
            key: ComponentKey::Lines(labelling),
            name: format!("{size}-lines-{home}-{:x}", labelling.labels),
            bytes: entries + RANKING_BYTES,
            scratch_bytes: 1 << 19,
            build_time: entries as f64 * (column_moves + 6) as f64 * 4e-9,
            load_time: entries as f64 * 0.1e-9,
        }
    }

    fn automaton(pruning: Pruning) -> Self {
        let sequences = pruning.sequences();
        let kind = if pruning.strict { "strict" } else { "full" };
        Self {
            key: ComponentKey::Automaton(pruning),
            name: format!("{}-moves-{}-{kind}", pruning.size, pruning.depth),
            bytes: 4096 + sequences as usize * 2,
            scratch_bytes: sequences as usize * 48,
            build_time: sequences * 80e-9,
            load_time: sequences * 0.3e-9,
        }
    }
}
