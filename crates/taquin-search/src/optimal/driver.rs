//! The outer loop of IDA*: which bound, tables and engine each iteration has.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use taquin_core::{Budget, Halt, Metric, Moves, Puzzle};

use super::engine::Engine;
use super::iteration::{Found, Iteration, Stopped};
use super::multi::MultiEngine;
use super::plain::PlainEngine;
use super::vector::{self, VectorEngine};
use crate::approximate::beam::{self, Outcome};
use crate::cost::{SECONDS_PER_NODE, seconds_per_beam_board};
use crate::limits::QUICK_SEARCH_CELLS;
use crate::position::{Position, reversed};
use crate::tables::{Forecast, LoadedTier, SearchKind, TableStore, TierData, TierPolicy};

/// An iteration is expected to be at least and at most so many times the size of the last.
const MIN_GROWTH: u64 = 3;
const MAX_GROWTH: u64 = 12;

/// An iteration of fewer nodes than this is not worth a beam.
const MIN_NODES_FOR_BEAMS: u64 = 4_000_000;

/// The work of the beams before an iteration, as a share of the iteration's.
const BEAM_SHARE: f64 = 0.05;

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
    /// The shortest solutions in order, up to [`crate::MAX_LISTED`]. None, if the search ended before it had all it
    /// sought.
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
    let lower_bound = options.metric.bound(puzzle.taxicab(), puzzle.size());
    let mut proof = search(&start, lower_bound as usize, options, store, budget);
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
    let mut search = Search {
        start,
        options,
        store,
        budget,
        lower_bound: lower_bound as u32,
        nodes: AtomicU64::new(0),
        incumbent: None,
        widest_beam: 0,
    };
    let (found, halt) = match search.run() {
        Ok(found) => (found, None),
        Err(Stopped) => (Found::default(), budget.halt()),
    };
    Proof {
        lower_bound: search.lower_bound.into(),
        solutions: found.listed,
        count: found.count,
        nodes: search.nodes.into_inner(),
        halt,
    }
}

struct Search<'a> {
    start: &'a Position,
    options: SearchOptions,
    store: &'a TableStore,
    budget: &'a Budget,
    /// No solution is shorter than this.
    lower_bound: u32,
    nodes: AtomicU64,
    /// The shortest solution that a beam has found.
    incumbent: Option<Moves>,
    widest_beam: usize,
}

/// The iterations on one tier.
struct Deepening<'a> {
    /// The tier's number, or `None` for no tables.
    tier: Option<usize>,
    engine: Box<dyn Engine + 'a>,
    /// The bound of the next iteration.
    bound: u32,
    /// The nodes of the last iteration, or 0 before the first.
    last_nodes: u64,
}

impl<'a> Search<'a> {
    fn run(&mut self) -> Result<Found, Stopped> {
        if self.lower_bound == 0 {
            return Ok(Found::only(Moves::new()));
        }
        let policy = self.store.policy(self.start.shape, SearchKind::new(self.options.metric, self.options.all));
        let mut forecast = Forecast::new(self.options.boards_ahead, self.options.max_nodes);
        let found = self.deepen(&policy, &mut forecast);
        policy.finish_search(&forecast);
        found
    }

    fn deepen(&mut self, policy: &TierPolicy, forecast: &mut Forecast) -> Result<Found, Stopped> {
        let mut current: Option<Deepening<'a>> = None;
        loop {
            // 1. Stop if the lower bound has reached a solution that is already known.
            if self.options.known_length.is_some_and(|length| length <= self.lower_bound.into()) {
                return Ok(Found::default());
            }
            if let Some(moves) = self.incumbent.take_if(|moves| moves.len() <= self.lower_bound as usize) {
                return Ok(Found::only(moves));
            }

            // 2. Take the best tables so far. One that holds every tile leaves nothing to search.
            let mut tier = self.store.tier_for(policy, forecast, self.budget);
            if self.lower_bound > vector::MAX_BOUND {
                tier = None;
            }
            if !self.options.all
                && let Some(tier) = &tier
                && let Some(moves) = tier.solve_by_look_up(self.start)
            {
                self.lower_bound = moves.len() as u32;
                self.nodes = AtomicU64::new(moves.len() as u64);
                return Ok(Found::only(moves));
            }

            // 3. New tables begin from their own bound. That costs little, and makes all that follows the same as if
            //    they had been there from the start.
            let tier_number = tier.as_ref().map(|tier| tier.number);
            let deepening = match &mut current {
                Some(deepening) if deepening.tier == tier_number => deepening,
                _ => {
                    let engine = self.new_engine(tier.as_deref());
                    let bound = if tier.is_some() { engine.lower_bound() } else { self.lower_bound };
                    self.lower_bound = self.lower_bound.max(bound);
                    forecast.next_nodes = 0;
                    current = Some(Deepening { tier: tier_number, engine, bound, last_nodes: 0 });
                    continue;
                }
            };

            // 4. Before a large iteration, let beams try to make it needless.
            if let Some(width) = self.next_beam_width(policy, tier_number, forecast.next_nodes) {
                self.run_beams(width);
                continue;
            }

            // 5. Do not begin an iteration that has little hope of ending within the limit on nodes.
            let nodes_before = self.nodes.load(Ordering::Relaxed);
            if self.options.max_nodes.is_some_and(|limit| forecast.next_nodes / 2 > limit.saturating_sub(nodes_before))
            {
                return Err(Stopped);
            }

            // 6. Search to the bound.
            let outcome = self.iterate(deepening, forecast.next_nodes);
            let nodes = self.nodes.load(Ordering::Relaxed) - nodes_before;
            forecast.spent_nodes = nodes;
            let found = outcome?;
            if found.count > 0 {
                return Ok(found);
            }

            // 7. Raise it. All solutions have the same parity in single-tile moves, but not in multi-tile ones.
            let growth = nodes.checked_div(deepening.last_nodes).unwrap_or(MIN_GROWTH);
            forecast.next_nodes = nodes * growth.clamp(MIN_GROWTH, MAX_GROWTH);
            deepening.last_nodes = nodes;
            deepening.bound += if self.options.metric == Metric::Multi { 1 } else { 2 };
            self.lower_bound = self.lower_bound.max(deepening.bound);
        }
    }

    fn new_engine(&self, tier: Option<&LoadedTier>) -> Box<dyn Engine + 'a> {
        match tier.map(|tier| &tier.data) {
            Some(TierData::Single(database)) => {
                Box::new(VectorEngine::new(self.start, Arc::clone(database), self.budget))
            }
            Some(TierData::Multi(tables)) => Box::new(MultiEngine::new(self.start, Some(tables.clone()))),
            None if self.options.metric == Metric::Multi => Box::new(MultiEngine::new(self.start, None)),
            None => Box::new(PlainEngine::new(self.start)),
        }
    }

    /// The width of the beams to run before an iteration of so many nodes, if it justifies wider ones than before.
    fn next_beam_width(&self, policy: &TierPolicy, tier: Option<usize>, next_nodes: u64) -> Option<usize> {
        let cells = self.start.homes.len();
        let needs_one_solution = !self.options.all && self.options.known_length.is_none();
        let is_hard = next_nodes >= MIN_NODES_FOR_BEAMS && cells > QUICK_SEARCH_CELLS;
        // On a lower tier, the width and so the moves found would depend on when the tables arrived.
        if !needs_one_solution || !is_hard || cells > beam::MAX_CELLS || !policy.is_surely_on_top_tier(tier, next_nodes)
        {
            return None;
        }
        let work = next_nodes as f64 * SECONDS_PER_NODE * BEAM_SHARE;
        let work_per_width =
            2.0 * f64::from(self.lower_bound) * seconds_per_beam_board(self.start.shape.size, Metric::Single);
        let affordable = (work / work_per_width) as usize;
        let power_of_two = 1 << affordable.max(1).ilog2();
        let width = beam::max_width(cells, 1, self.store.working_memory(cells, self.budget)).min(power_of_two);
        if width > self.widest_beam { Some(width) } else { None }
    }

    /// Runs a beam from each end, to find an incumbent or a shorter one.
    fn run_beams(&mut self, width: usize) {
        self.widest_beam = width;
        for backwards in [false, true] {
            let length_to_beat = self.incumbent.as_ref().map(Moves::len);
            if length_to_beat.is_some_and(|length| length <= self.lower_bound as usize) {
                return;
            }
            let from = if backwards { &self.start.inverse() } else { self.start };
            if let Outcome::Solved(moves) =
                beam::search(from, Metric::Single, length_to_beat, |_, _| width, self.budget)
            {
                let moves = if backwards { reversed(&moves) } else { moves };
                self.incumbent = Some(moves.into_iter().collect());
            }
        }
    }

    fn iterate(&self, deepening: &Deepening<'_>, expected_nodes: u64) -> Result<Found, Stopped> {
        let iteration = Iteration {
            engine: deepening.engine.as_ref(),
            metric: self.options.metric,
            budget: self.budget,
            bound: deepening.bound,
            cells: self.start.homes.len() as u64,
            all: self.options.all,
            expected_nodes,
            nodes: &self.nodes,
            max_nodes: self.options.max_nodes,
        };
        iteration.run()
    }
}
