//! Chooses the patterns for a variant, at each size of table.

use taquin_core::variant::HomeDistances;
use taquin_core::{Metric, Variant};

use crate::limits::MAX_PATTERN_CELLS;
use crate::tables::binomial::{MAX_CHOSEN, binomial};

/// The most entries in a table of each level. On 4x4 they hold from two to six tiles.
const MAX_ENTRIES: [u64; 5] = [1 << 12, 1 << 16, 1 << 20, 1 << 24, 1 << 28];

/// An entry takes two bytes, and while its table is built, about as much again in queues.
const BYTES_PER_ENTRY: u64 = 4;

/// Seconds of one core to build an entry of an additive table, and of a whole one.
const SECONDS_PER_ENTRY: [f64; 2] = [5e-9, 15e-9];

/// Some kinds, and whether their table is additive.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pattern {
    pub kinds: Vec<u32>,
    pub is_additive: bool,
    entries: u64,
}

/// The patterns of one level, the additive ones first.
pub(in crate::variant) struct Tier {
    pub level: usize,
    pub(super) patterns: Vec<Pattern>,
    metric: Metric,
}

impl Tier {
    /// The tiers that fit in memory, from quick to strong. Levels count from 1, as 0 stands for no tables.
    pub fn all(variant: &Variant, metric: Metric, distances: &HomeDistances, memory: usize) -> Vec<Self> {
        if variant.size().cells() > MAX_PATTERN_CELLS {
            return Vec::new();
        }
        let tier = |(level, most)| Self { level, patterns: patterns(variant, metric, distances, most), metric };
        let mut tiers: Vec<Self> = (1..).zip(MAX_ENTRIES).map(tier).collect();
        tiers.dedup_by(|larger, smaller| larger.patterns == smaller.patterns);
        tiers.retain(|tier| (1..=memory as u64).contains(&tier.bytes()));
        tiers
    }

    fn bytes(&self) -> u64 {
        self.patterns.iter().map(|pattern| pattern.entries * BYTES_PER_ENTRY).sum()
    }

    /// The work of building it, in seconds of one core.
    pub fn work(&self) -> f64 {
        let work = |pattern: &Pattern| pattern.entries as f64 * SECONDS_PER_ENTRY[usize::from(!pattern.is_additive)];
        self.patterns.iter().map(work).sum::<f64>() * if self.metric == Metric::Multi { 4.0 } else { 1.0 }
    }

    /// Whether it is built in less time than threads would save.
    pub fn is_quick(&self) -> bool {
        self.work() < 5e-4
    }
}

fn patterns(variant: &Variant, metric: Metric, distances: &HomeDistances, most_entries: u64) -> Vec<Pattern> {
    let [supply, demand] = variant.supply_and_demand();
    let open_cells = supply.iter().sum::<u32>() as usize;
    let factor = |kind: u32| binomial(open_cells, supply[kind as usize] as usize) as u64;
    let can_be_tabled = |&kind: &u32| {
        demand[kind as usize] > 0
            && supply[kind as usize] as usize <= MAX_CHOSEN
            && factor(kind) <= most_entries / open_cells as u64
    };
    let all: Vec<u32> = (1..variant.kind_count() as u32).filter(can_be_tabled).collect();
    let home = |kind: u32| distances.homes(kind)[0] as usize;

    // Adds to a pattern the nearest of some kinds, for as long as any fits.
    let grown = |mut pattern: Pattern, candidates: &[u32]| loop {
        let fits = |&kind: &u32| !pattern.kinds.contains(&kind) && factor(kind) <= most_entries / pattern.entries;
        let distance = |&kind: &u32| pattern.kinds.iter().map(|&member| distances.get(member, home(kind))).sum::<u32>();
        let Some(kind) = candidates.iter().copied().filter(fits).min_by_key(distance) else { return pattern };
        pattern.kinds.push(kind);
        pattern.entries *= factor(kind);
    };

    // Each pattern begins as far from the blank's home as can be, where tiles hinder each other most.
    let mut additive = Vec::new();
    let mut left = all.clone();
    while let Some(&kind) = left.iter().rev().max_by_key(|&&kind| distances.get(Variant::BLANK, home(kind))) {
        let first = Pattern { kinds: vec![kind], is_additive: true, entries: open_cells as u64 * factor(kind) };
        let pattern = grown(first, &left);
        left.retain(|kind| !pattern.kinds.contains(kind));
        additive.push(pattern);
    }

    let asked_for = demand[1..].iter().sum::<u32>() as usize;
    let is_mostly_free = 3 * asked_for <= 2 * open_cells;
    let has_whole = is_mostly_free || additive.len() <= 2 || metric == Metric::Multi && open_cells < 16;
    let has_additive = !is_mostly_free && additive.len() > 1;
    let whole = additive
        .iter()
        .filter(|_| has_whole)
        .map(|pattern| Pattern { is_additive: false, ..grown(pattern.clone(), &all) });
    additive.iter().filter(|_| has_additive).cloned().chain(whole).collect()
}
