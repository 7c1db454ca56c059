//! When to move to larger tables.
//!
//! The *workload* of a shape is what its searches have spent, plus the iteration about to begin, plus a guess for the
//! boards still to come. The policy takes the tier for which fetching it and then doing that much work is quickest.
//! Counting what is already spent bounds the regret, as in renting skis until the rent equals their price: many small
//! searches end by earning the tables that one large one would.
//!
//! Work is counted in seconds without tables, so that work done on different tiers can be added.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use taquin_core::Budget;

use super::loaded::LoadedTier;
use super::loader::Loader;
use super::spec::{SearchKind, TierSpec};
use crate::cost::SECONDS_PER_NODE;
use crate::position::Shape;

/// The boards so far are taken as a guide to at most so many times their number.
const MAX_EXTRAPOLATION: usize = 30;

/// No table is fetched in under so many seconds, so less work than this is not worth weighing.
const LEAST_GAIN: f64 = 2e-4;

/// No more than this share of a board's time is spent on tables.
const SHARE_OF_TIME: f64 = 0.5;

/// The choice is weighed again once the workload has grown by this factor.
const REVIEW_GROWTH: f64 = 1.25;

/// What one search knows of its work, past and to come.
pub(crate) struct Forecast {
    /// Nodes generated that the policy has not yet counted.
    pub spent_nodes: u64,
    /// A guess at the next iteration's.
    pub next_nodes: u64,
    boards_ahead: usize,
    max_nodes: Option<u64>,
    /// The total speed-up of the tier that those nodes are counted on.
    speedup: f64,
}

impl Forecast {
    pub fn new(boards_ahead: usize, max_nodes: Option<u64>) -> Self {
        Self { spent_nodes: 0, next_nodes: 0, boards_ahead, max_nodes, speedup: 1.0 }
    }

    fn as_work(&self, nodes: u64) -> f64 {
        nodes as f64 * SECONDS_PER_NODE * self.speedup
    }

    /// The work of the next iteration, as far as the limit on nodes lets it go.
    fn next_work(&self) -> f64 {
        self.as_work(self.max_nodes.map_or(self.next_nodes, |limit| self.next_nodes.min(limit)))
    }
}

/// Chooses the tier for all searches of one shape and kind.
pub(crate) struct TierPolicy {
    specs: Vec<TierSpec>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    current: Option<Arc<LoadedTier>>,
    work_done: f64,
    boards_done: usize,
    /// The workload at which the choice is next worth weighing.
    review_at: f64,
}

impl State {
    /// The number of the tier above the one in use.
    fn next_tier(&self) -> usize {
        self.current.as_ref().map_or(0, |tier| tier.number + 1)
    }

    fn workload(&self, forecast: &Forecast) -> f64 {
        let boards_ahead = forecast.boards_ahead.min(self.boards_done * MAX_EXTRAPOLATION);
        let ahead_per_board_done = boards_ahead as f64 / self.boards_done.max(1) as f64;
        self.work_done * (1.0 + ahead_per_board_done) + forecast.next_work()
    }
}

impl TierPolicy {
    pub(super) fn new(shape: Shape, kind: SearchKind) -> Self {
        Self { specs: TierSpec::all(shape, kind), state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn speedup(&self, state: &State) -> f64 {
        state.current.as_ref().map_or(1.0, |tier| self.specs[tier.number].total_speedup)
    }

    /// The number of the tier in use, if any is.
    pub(super) fn current_tier(&self) -> Option<usize> {
        self.state().current.as_ref().map(|tier| tier.number)
    }

    /// Whether `tier` is the top one, and an iteration of so many nodes would by itself have repaid building it. Every
    /// search then runs that iteration on that tier, whatever was searched or cached before.
    pub fn is_surely_on_top_tier(&self, tier: Option<usize>, next_nodes: u64) -> bool {
        let Some(top) = self.specs.last() else { return true };
        if tier != Some(top.number) {
            return false;
        }
        let build_time: f64 = top.components().iter().map(|component| component.build_time).sum();
        let time_on_tier_below = next_nodes as f64 * SECONDS_PER_NODE * top.tier.speedup;
        time_on_tier_below > 2.0 * build_time
    }

    /// Records the end of a search.
    pub fn finish_search(&self, forecast: &Forecast) {
        let mut state = self.state();
        state.work_done += forecast.as_work(forecast.spent_nodes);
        state.boards_done += 1;
    }

    /// Records a search's work so far, and gives the tier for its next iteration. The forecast is rescaled to that
    /// tier.
    ///
    /// If the choice is due to be weighed, `review` is first called with the workload, and with no lock held.
    pub(super) fn select(&self, forecast: &mut Forecast, review: impl FnOnce(f64)) -> Option<Arc<LoadedTier>> {
        let mut state = self.state();
        state.work_done += forecast.as_work(forecast.spent_nodes);
        forecast.spent_nodes = 0;

        let workload = state.workload(forecast);
        if state.next_tier() < self.specs.len() && workload >= state.review_at {
            drop(state);
            review(workload);
            state = self.state();
        }

        let speedup = self.speedup(&state);
        forecast.next_nodes = (forecast.next_nodes as f64 * forecast.speedup / speedup) as u64;
        forecast.speedup = speedup;
        state.current.clone()
    }

    /// The tier that does the workload soonest, unless that is the one in use.
    pub(super) fn best_upgrade(&self, workload: f64, loader: &Loader, budget: &Budget) -> Option<&TierSpec> {
        let state = self.state();
        let candidates = &self.specs[state.next_tier()..];
        let mut least_time = workload / self.speedup(&state);
        drop(state);

        let time_allowed = budget.time_left().map(|left| left.as_secs_f64() * SHARE_OF_TIME);
        let mut best = None;
        for spec in candidates {
            // A complete table is always taken. Its solution need not be the one that a search would find, and the
            // answer must not depend on the boards that came before.
            if least_time < LEAST_GAIN && !spec.is_complete() {
                break;
            }
            let fetch_time = loader.time_to_fetch(spec);
            let time = fetch_time + workload / spec.total_speedup;
            let is_in_time = time_allowed.is_none_or(|allowed| fetch_time / loader.threads as f64 <= allowed);
            let is_wanted = spec.is_complete() || (time < least_time && is_in_time);
            if is_wanted && loader.fits(spec) {
                least_time = time;
                best = Some(spec);
            }
        }
        best
    }

    /// Records that the choice was weighed at this workload, and takes the tier that was fetched, if any.
    pub(super) fn finish_review(&self, workload: f64, upgrade: Option<LoadedTier>) {
        let mut state = self.state();
        if let Some(tier) = upgrade {
            state.current = Some(Arc::new(tier));
        }
        state.review_at = workload * REVIEW_GROWTH;
    }

    /// Lets go of the tier in use, and forgets the work that earned it.
    pub(super) fn reset(&self) {
        *self.state() = State::default();
    }
}
