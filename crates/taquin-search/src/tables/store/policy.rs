//! When to move to larger tables.
//!
//! The *work in hand* for a shape is what its searches have spent, the iteration about to begin, and a guess for the
//! boards still to come. The policy takes the tier for which fetching it and then doing that work is quickest. Counting
//! what is already spent bounds the regret: many small searches end by earning the tables that one large one would.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use taquin_core::Budget;

use super::{LoadedTier, Resident, SearchKind, TableStore, TierSpec};
use crate::optimal::SECONDS_PER_NODE;
use crate::position::Shape;

/// Below so many nodes, or up to so many cells, an iteration is not worth a beam.
const GUESS_NODES: u64 = 4_000_000;
const GUESS_CELLS: usize = 16;

/// The boards so far are taken as a guide to at most so many times their number.
const FORESIGHT: usize = 30;

/// No table is fetched in under so many seconds, so less work than this is not worth weighing.
const LEAST_GAIN: f64 = 2e-4;

/// No more than this share of a board's time is spent on tables.
const SHARE_OF_TIME: f64 = 0.5;

/// What one search knows of its work.
pub(crate) struct Forecast {
    /// Nodes generated since the policy last heard.
    pub spent_nodes: u64,
    /// A guess at the next iteration's.
    pub next_nodes: u64,
    boards_ahead: usize,
    max_nodes: u64,
    /// The strength of the tables that those nodes are counted on.
    strength: f64,
}

impl Forecast {
    pub fn new(boards_ahead: usize, max_nodes: Option<u64>) -> Self {
        Self { spent_nodes: 0, next_nodes: 0, boards_ahead, max_nodes: max_nodes.unwrap_or(u64::MAX), strength: 1.0 }
    }
}

pub(crate) struct TierPolicy {
    shape: Shape,
    recipes: Vec<TierSpec>,
    ledger: Mutex<Ledger>,
}

/// Work is counted in seconds without tables.
#[derive(Default)]
struct Ledger {
    kit: Option<Arc<LoadedTier>>,
    work: f64,
    boards: usize,
    /// The work in hand at which the choice is next worth weighing.
    review_at: f64,
}

impl TierPolicy {
    pub(super) fn new(shape: Shape, aim: SearchKind) -> Self {
        Self { shape, recipes: TierSpec::all(shape, aim), ledger: Mutex::default() }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn strength(&self, kit: Option<&Arc<LoadedTier>>) -> f64 {
        kit.map_or(1.0, |kit| self.recipes[kit.tier].strength)
    }

    pub fn tier(&self) -> Option<usize> {
        self.ledger().kit.as_ref().map(|kit| kit.tier)
    }

    /// Whether a beam should run before an iteration. It does so only on the top tier, and only where any search would
    /// by now have moved there, so that the moves found do not depend on when the tables arrived.
    pub fn is_time_to_guess(&self, tier: Option<usize>, next_nodes: u64) -> bool {
        let is_earned = |top: &TierSpec| {
            let building: f64 = top.needs().iter().map(|need| need.build_time).sum();
            next_nodes as f64 * SECONDS_PER_NODE * top.tier.speedup > 2.0 * building
        };
        let is_large = next_nodes >= GUESS_NODES && self.shape.size.cells() > GUESS_CELLS;
        is_large && tier == self.recipes.len().checked_sub(1) && self.recipes.last().is_none_or(is_earned)
    }

    /// Records the end of a search.
    pub fn close(&self, forecast: &Forecast) {
        let mut ledger = self.ledger();
        ledger.work += forecast.spent_nodes as f64 * SECONDS_PER_NODE * forecast.strength;
        ledger.boards += 1;
    }

    /// The tables for the next iteration, fetching larger ones if they would repay it. The forecast is rescaled to them.
    pub fn kit(&self, forecast: &mut Forecast, store: &TableStore, budget: &Budget) -> Option<Arc<LoadedTier>> {
        let mut ledger = self.ledger();
        let as_work = |nodes: u64| nodes as f64 * SECONDS_PER_NODE * forecast.strength;
        ledger.work += as_work(forecast.spent_nodes);
        let ahead = forecast.boards_ahead.min(ledger.boards * FORESIGHT) as f64 / ledger.boards.max(1) as f64;
        let in_hand = ledger.work * (1.0 + ahead) + as_work(forecast.next_nodes.min(forecast.max_nodes));
        let is_topmost = ledger.kit.as_ref().map_or(0, |kit| kit.tier + 1) == self.recipes.len();
        if !is_topmost && in_hand >= ledger.review_at {
            drop(ledger);
            self.review(in_hand, store, budget);
            ledger = self.ledger();
        }
        let strength = self.strength(ledger.kit.as_ref());
        forecast.next_nodes = (forecast.next_nodes as f64 * forecast.strength / strength) as u64;
        (forecast.spent_nodes, forecast.strength) = (0, strength);
        ledger.kit.clone()
    }

    pub(super) fn review(&self, in_hand: f64, store: &TableStore, budget: &Budget) {
        // Another thread may be building, on all the cores. Waiting for it must not outlast this board's own limit.
        let mut stock = loop {
            match store.stock.try_lock() {
                Ok(stock) => break stock,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) if budget.halt().is_some() => return,
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(200)),
            }
        };
        let fetched = self.best_recipe(in_hand, store, budget).and_then(|spec| {
            let has_room = |stock: &Resident| stock.bytes() + spec.peak_bytes() <= store.table_memory();
            if !has_room(&stock) {
                let shelves = store.shelves.lock().unwrap_or_else(PoisonError::into_inner);
                let others = shelves.values().filter(|policy| !std::ptr::eq(policy.as_ref(), self));
                others.for_each(|policy| *policy.ledger() = Ledger::default());
            }
            has_room(&stock).then(|| store.fetch(&mut stock, spec, budget, &mut Ok(())))?
        });
        let mut ledger = self.ledger();
        ledger.kit = fetched.map(Arc::new).or(ledger.kit.take());
        ledger.review_at = in_hand * 1.25;
    }

    /// The tier that does the work soonest, unless that is the one in use.
    fn best_recipe(&self, in_hand: f64, store: &TableStore, budget: &Budget) -> Option<&TierSpec> {
        let current = self.ledger().kit.clone();
        let time_allowed = budget.time_left().map_or(f64::MAX, |left| left.as_secs_f64() * SHARE_OF_TIME);
        let (mut least_time, mut best) = (in_hand / self.strength(current.as_ref()), None);
        for spec in &self.recipes[current.map_or(0, |kit| kit.tier + 1)..] {
            // A complete table is always taken: its solution need not be the one that a search would find.
            let is_complete = spec.tier.partitions[0].len() == 1;
            if least_time < LEAST_GAIN && !is_complete {
                break;
            }
            let fetching = store.time_to_fetch(spec.needs());
            let time = fetching + in_hand / spec.strength;
            let is_worth = time < least_time && fetching / store.threads as f64 <= time_allowed;
            if (is_complete || is_worth) && spec.peak_bytes() <= store.table_memory() {
                (least_time, best) = (time, Some(spec));
            }
        }
        best
    }
}
