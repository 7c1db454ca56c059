//! A lower bound on a variant's price, from pattern tables where there are any, and otherwise from distances.
//!
//! A *pattern* is a few kinds whose homes lie together. Its table has the price of solving them alone, for every place
//! of their tiles and of the blank. Tables come in two sorts. *Additive* ones charge only for their own tiles, so they
//! can be added. *Whole* ones charge for every move, and only the highest counts; they are the stronger where most
//! moves are of tiles that the goal does not ask for.

mod grid;
mod patterns;
mod table;

use std::sync::{Arc, Mutex, PoisonError};

use taquin_core::variant::HomeDistances;
use taquin_core::{Budget, Metric, Variant, on_threads};

use self::grid::Grid;
pub(super) use self::patterns::Tier;
use self::table::Table;
use crate::tasks::TaskQueue;

/// A multi-tile move is so many units, which its tiles share.
const UNITS_PER_RUN: u64 = 60;

/// The most units that one tile costs, which leaves a table room for long solutions.
const MAX_UNITS_PER_TILE: u32 = 255;

/// How prices are turned into the small whole numbers that tables hold. It always rounds down.
#[derive(Clone)]
struct Units {
    metric: Metric,
    /// The cost that one unit stands for.
    scale: u64,
    /// For each kind, the least that sliding a tile by one cell can take.
    per_slide: Vec<u64>,
}

impl Units {
    fn new(variant: &Variant, metric: Metric) -> Self {
        let costs = || (0..variant.kind_count() as u32).map(|kind| variant.cost(kind));
        let scale = costs().fold(1, u32::max).div_ceil(MAX_UNITS_PER_TILE);
        let per_slide = match metric {
            Metric::Single => costs().map(|cost| u64::from(cost / scale)).collect(),
            Metric::Multi => vec![UNITS_PER_RUN / metric.longest_move(variant.size()) as u64; variant.kind_count()],
        };
        Self { metric, scale: scale.into(), per_slide }
    }

    #[inline(always)]
    fn to_price(&self, units: u64) -> u64 {
        if self.metric == Metric::Multi { units.div_ceil(UNITS_PER_RUN) } else { units * self.scale }
    }
}

/// The tables of one tier.
#[derive(Default)]
pub(super) struct Tables {
    pub level: usize,
    /// The additive ones come first.
    tables: Vec<Table>,
    additive: usize,
}

impl Tables {
    /// `None` if the budget halts the work, or the system refuses memory.
    pub fn build(variant: &Variant, metric: Metric, tier: &Tier, budget: &Budget) -> Option<Self> {
        let grid = Grid::new(variant);
        let units = Units::new(variant, metric);
        let mut tables: Vec<Option<Table>> = tier.patterns.iter().map(|_| None).collect();
        let queue = TaskQueue::new(tier.patterns.iter().zip(&mut tables));
        on_threads(if tier.is_quick() { 1 } else { budget.threads().min(tier.patterns.len()) }, || {
            while let Some((pattern, table)) = queue.next() {
                *table = Table::build(variant, &grid, pattern, &units, budget);
            }
        });
        let additive = tier.patterns.iter().filter(|pattern| pattern.is_additive).count();
        Some(Self { level: tier.level, tables: tables.into_iter().collect::<Option<_>>()?, additive })
    }
}

/// The tables of the last goal that needed any, for the boards that follow it.
#[derive(Default)]
pub(crate) struct TableCache(Mutex<Option<(Variant, Metric, Arc<Tables>)>>);

impl TableCache {
    pub(super) fn get(&self, variant: &Variant, metric: Metric) -> Option<Arc<Tables>> {
        let held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (other, other_metric, tables) = held.as_ref()?;
        let costs =
            |variant: &Variant| (0..variant.kind_count() as u32).map(|kind| variant.cost(kind)).collect::<Vec<_>>();
        let is_same = (other.size(), other.wanted(), *other_metric) == (variant.size(), variant.wanted(), metric)
            && other.supply_and_demand() == variant.supply_and_demand()
            && costs(other) == costs(variant);
        is_same.then(|| Arc::clone(tables))
    }

    pub(super) fn put(&self, variant: &Variant, metric: Metric, tables: &Arc<Tables>) {
        if self.get(variant, metric).is_none_or(|held| held.level < tables.level) {
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
                Some((variant.clone(), metric, Arc::clone(tables)));
        }
    }
}

/// The bound of a board that is being searched, kept up as its tiles slide.
pub(super) struct Heuristic<'a> {
    distances: &'a HomeDistances,
    units: Units,
    /// For each table, its entries and the index of the tiles' present places.
    tables: Vec<(&'a [u16], usize)>,
    additive: usize,
    grid: Grid,
    kinds: Vec<Tracked>,
    /// The units of the distances of the tiles that are in no additive table.
    untabled: u64,
}

/// What is kept of one kind.
#[derive(Clone, Default)]
struct Tracked {
    /// The tables that it is in, each with its stride there. A kind is in few.
    strides: Vec<(usize, usize)>,
    is_added: bool,
    /// If it is in any: the set of its tiles' cells, and that set's rank.
    cells: u64,
    rank: usize,
}

impl<'a> Heuristic<'a> {
    pub fn new(variant: &Variant, metric: Metric, distances: &'a HomeDistances, tables: &'a Tables) -> Self {
        let units = Units::new(variant, metric);
        let grid = if tables.tables.is_empty() { Grid::default() } else { Grid::new(variant) };
        let mut kinds = vec![Tracked::default(); variant.kind_count()];
        for (number, table) in tables.tables.iter().enumerate() {
            for &(kind, stride) in &table.strides {
                kinds[kind as usize].strides.push((number, stride));
                kinds[kind as usize].is_added |= number < tables.additive;
            }
        }
        let mut untabled = 0;
        for (cell, kind) in variant.tiles() {
            let tracked = &mut kinds[kind as usize];
            if !tracked.strides.is_empty() {
                tracked.cells |= 1 << cell;
                tracked.rank = grid.rank(tracked.cells);
            }
            if !tracked.is_added {
                untabled += units.per_slide[kind as usize] * u64::from(distances.least(kind, cell));
            }
        }
        let index_in =
            |table: &Table| table.strides.iter().map(|&(kind, stride)| kinds[kind as usize].rank * stride).sum();
        let indexed = tables.tables.iter().map(|table| (table.entries(), index_in(table))).collect();
        Self { distances, units, tables: indexed, additive: tables.additive, grid, kinds, untabled }
    }

    /// Follows a tile's slide.
    #[inline(always)]
    pub fn slide(&mut self, kind: u32, from: usize, to: usize) {
        let tracked = &mut self.kinds[kind as usize];
        if !tracked.is_added && self.distances.is_bound(kind) {
            let units = |cell| self.units.per_slide[kind as usize] * u64::from(self.distances.get(kind, cell));
            self.untabled = self.untabled + units(to) - units(from);
        }
        if !tracked.strides.is_empty() {
            tracked.cells ^= 1 << from | 1 << to;
            let rank = self.grid.rank(tracked.cells);
            let change = rank.wrapping_sub(std::mem::replace(&mut tracked.rank, rank));
            for &(table, stride) in &tracked.strides {
                let (_, index) = &mut self.tables[table];
                *index = index.wrapping_add(change.wrapping_mul(stride));
            }
        }
    }

    /// The bound, with the blank in this cell.
    #[inline(always)]
    pub fn value(&self, blank: usize) -> u64 {
        let place = self.grid.place(blank);
        let value = |&(entries, index): &(&[u16], usize)| u64::from(entries[index + place].saturating_sub(1));
        let (additive, whole) = self.tables.split_at(self.additive);
        let sum = self.untabled + additive.iter().map(value).sum::<u64>();
        self.units.to_price(whole.iter().map(value).fold(sum, u64::max))
    }
}
