//! Proven shortest solutions, by IDA*.
//!
//! Of all shortest solutions, the search gives the first in a fixed order of moves. That one does not depend on the
//! engine, the tables or the threads, so the search is free to change any of them between two iterations.
//!
//! The exception is a hard board. Its last iteration would be most of the work, so beams look for a solution first,
//! and IDA* has only to rule out shorter ones. Which beams run depends on the top tier's node counts alone.

mod engine;
mod iteration;
mod multi;
mod plain;
mod vector;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::Level;
use taquin_core::{Budget, Halt, Metric, Moves, Puzzle};

use self::engine::Engine;
pub use self::iteration::MAX_LISTED;
use self::iteration::{Found, Iteration, Stopped};
use self::multi::MultiEngine;
use self::plain::PlainEngine;
pub(crate) use self::vector::Shuffles;
use self::vector::VectorEngine;
use crate::approximate::beam::{self, Reached};
use crate::approximate::effort::board_cost;
use crate::position::{Position, reversed};
use crate::tables::store::{Forecast, LoadedTier, SearchKind, TableStore, TierData, TierPolicy};

/// An iteration is taken to be at least and at most so many times the size of the last.
const GROWTH: std::ops::RangeInclusive<u64> = 3..=12;

/// A rough cost of a node, on any engine.
pub(crate) const SECONDS_PER_NODE: f64 = 10e-9;

/// The work of the beams before an iteration, as a share of the iteration's.
const GUESS_SHARE: f64 = 0.05;

/// What is wanted of [`shortest`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SearchOptions {
    /// What counts as one move. Multi-tile moves need a board of at most [`crate::MAX_MULTI_CELLS`] cells.
    pub metric: Metric,
    /// Every shortest solution, rather than the first.
    pub all: bool,
    /// The most nodes to generate.
    pub max_nodes: Option<u64>,
    /// The length of a solution that the caller holds. The search ends once it has ruled out shorter ones.
    pub known_length: Option<u64>,
    /// How many boards will follow this one. Together they may repay larger tables.
    pub boards_ahead: usize,
}

/// What a search established.
#[derive(Clone, Debug)]
pub struct Proof {
    /// No solution is shorter than this.
    pub lower_bound: u64,
    /// The shortest solutions in order, up to [`MAX_LISTED`]. None, if the search ended before it had all it sought.
    pub solutions: Vec<Moves>,
    /// How many it found, listed or not.
    pub count: u64,
    /// Nodes generated.
    pub nodes: u64,
    /// Why the budget ended it, if it did.
    pub halt: Option<Halt>,
}

/// Searches a solvable puzzle.
pub fn shortest(puzzle: &Puzzle, options: SearchOptions, store: &TableStore, budget: &Budget) -> Proof {
    let (start, symmetry) = Position::of(puzzle);
    let mut proof =
        search(&start, options.metric.bound(puzzle.taxicab(), puzzle.size()) as usize, options, store, budget);
    proof.solutions = proof.solutions.into_iter().map(|moves| symmetry.undo_on(moves)).collect();
    proof
}

/// Searches a position that is known to have no solution shorter than `lower_bound`, which in single-tile moves has a
/// solution's parity.
pub(crate) fn search(
    start: &Position,
    lower_bound: usize,
    options: SearchOptions,
    store: &TableStore,
    budget: &Budget,
) -> Proof {
    let proven = lower_bound as u32;
    let mut search = Search { start, options, store, budget, proven, nodes: 0.into(), guess: None, guess_width: 0 };
    let (found, halt) = match search.run() {
        Ok(found) => (found, None),
        Err(Stopped) => (Found::default(), budget.halt()),
    };
    let (lower_bound, nodes) = (search.proven.into(), search.nodes.into_inner());
    Proof { lower_bound, solutions: found.listed, count: found.count, nodes, halt }
}

struct Search<'a> {
    start: &'a Position,
    options: SearchOptions,
    store: &'a TableStore,
    budget: &'a Budget,
    /// No solution is shorter than this.
    proven: u32,
    nodes: AtomicU64,
    /// The shortest solution that a beam has found, and the widest beam tried.
    guess: Option<Moves>,
    guess_width: usize,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Found, Stopped> {
        if self.proven == 0 {
            return Ok(Found::only(Moves::new()));
        }
        let aim = match self.options {
            SearchOptions { metric: Metric::Multi, .. } => SearchKind::Multi,
            SearchOptions { all: true, .. } => SearchKind::All,
            _ => SearchKind::First,
        };
        let policy = self.store.policy(self.start.shape, aim);
        let mut forecast = Forecast::new(self.options.boards_ahead, self.options.max_nodes);
        let found = self.deepen(&policy, &mut forecast);
        policy.close(&forecast);
        found
    }

    fn deepen(&mut self, policy: &TierPolicy, forecast: &mut Forecast) -> Result<Found, Stopped> {
        let (mut tier, mut engine, mut bound, mut last_nodes) = (None, None, 0, 0);
        loop {
            if self.options.known_length.is_some_and(|length| length <= self.proven.into()) {
                return Ok(Found::default());
            }
            if let Some(guess) = self.guess.take_if(|guess| guess.len() <= self.proven as usize) {
                return Ok(Found::only(guess));
            }

            // 1. Take the best tables so far. New ones begin from their own bound, which costs little, and makes all
            //    that follows the same as if they had been there from the start.
            let kit = policy.kit(forecast, self.store, self.budget).filter(|_| self.proven <= vector::MAX_BOUND);
            if let Some(moves) =
                kit.as_ref().filter(|_| !self.options.all).and_then(|kit| kit.solve_exactly(self.start))
            {
                (self.proven, self.nodes) = (moves.len() as u32, (moves.len() as u64).into());
                return Ok(Found::only(moves));
            }
            let new_tier = kit.as_ref().map(|kit| kit.tier);
            let Some(engine) = engine.as_deref().filter(|_| new_tier == tier) else {
                let new = engine.insert(new_engine(self.start, kit, self.options.metric, self.budget));
                bound = if new_tier.is_some() { new.lower_bound() } else { self.proven };
                (tier, self.proven, forecast.next_nodes, last_nodes) = (new_tier, self.proven.max(bound), 0, 0);
                continue;
            };

            // 2. Before a large iteration, let a beam try to make it needless.
            let may_guess = !self.options.all && self.options.known_length.is_none();
            if may_guess && policy.is_time_to_guess(tier, forecast.next_nodes) && self.guess(forecast.next_nodes) {
                continue;
            }
            let nodes_left =
                self.options.max_nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes.load(Ordering::Relaxed));
            if forecast.next_nodes / 2 > nodes_left {
                return Err(Stopped);
            }

            // 3. Search to the bound.
            let before = self.nodes.load(Ordering::Relaxed);
            let found = self.iterate(engine, bound, forecast.next_nodes);
            let nodes = self.nodes.load(Ordering::Relaxed) - before;
            forecast.spent_nodes = nodes;
            if !found.as_ref().is_ok_and(|found| found.count == 0) {
                return found;
            }
            let growth = nodes.checked_div(last_nodes).unwrap_or(0).clamp(*GROWTH.start(), *GROWTH.end());
            // All solutions have the same parity in single-tile moves, but not in multi-tile ones.
            let step = if self.options.metric == Metric::Multi { 1 } else { 2 };
            (bound, forecast.next_nodes, last_nodes) = (bound + step, nodes * growth, nodes);
            self.proven = self.proven.max(bound);
        }
    }

    /// Runs beams from both ends, if an iteration of so many nodes justifies wider ones than before.
    fn guess(&mut self, next_nodes: u64) -> bool {
        let cells = self.start.homes.len();
        let work = next_nodes as f64 * SECONDS_PER_NODE * GUESS_SHARE;
        let width = (work / (2.0 * f64::from(self.proven) * board_cost(cells))) as usize;
        let width =
            (1 << width.max(1).ilog2()).min(beam::max_width(cells, self.store.working_memory(cells, self.budget)));
        if width <= self.guess_width || cells > beam::MAX_CELLS {
            return false;
        }
        self.guess_width = width;
        for backwards in [false, true] {
            let length = self.guess.as_ref().map_or(usize::MAX, Moves::len);
            let from = if backwards { &self.start.inverse() } else { self.start };
            if length > self.proven as usize
                && let Reached::Goal(moves) = beam::search(from, length, |_, _| width, self.budget)
            {
                self.guess = Some(if backwards { reversed(&moves) } else { moves }.into_iter().collect());
            }
        }
        true
    }

    fn iterate(&self, engine: &dyn Engine, bound: u32, expected_nodes: u64) -> Result<Found, Stopped> {
        let (cells, max_nodes) = (self.start.homes.len() as u64, self.options.max_nodes.unwrap_or(u64::MAX));
        let (budget, all, nodes) = (self.budget, self.options.all, &self.nodes);
        Iteration { engine, metric: self.options.metric, budget, bound, cells, all, expected_nodes, nodes, max_nodes }
            .run()
    }
}

fn new_engine<'a>(
    start: &'a Position,
    kit: Option<Arc<LoadedTier>>,
    metric: Metric,
    budget: &Budget,
) -> Box<dyn Engine + 'a> {
    match (kit.as_ref().map(|kit| &kit.tables), metric) {
        (None, Metric::Single) => Box::new(PlainEngine::new(start)),
        (None, Metric::Multi) => Box::new(MultiEngine::new(start, None)),
        (Some(TierData::Multi(tables)), _) => Box::new(MultiEngine::new(start, Some(tables.clone()))),
        (Some(TierData::Single(kit)), _) => {
            let level = budget.instructions().level().unwrap_or(Level::baseline());
            Box::new(VectorEngine { distances: kit.heuristic.distances(start), kit: Arc::clone(kit), level, start })
        }
    }
}
