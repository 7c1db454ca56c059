//! The state of an anytime search: the best solution so far, the lower bound, and the effort left.

use std::time::Duration;

use taquin_core::{Metric, Moves, Progress};

use super::first::Method;
use crate::approximate::{EffortMeter, beam, shorten_by_windows};
use crate::cost::SECONDS_PER_NODE;
use crate::optimal::{self, SearchOptions};
use crate::position::Position;
use crate::rectangle::is_long;
use crate::tables::TableStore;

/// Up to so many cells, a beam ends well unless the board is long, and windows would find nothing in its moves.
const RELIABLE_BEAM_CELLS: usize = 150;

/// The share of the work that is kept for a proof, or for windows.
pub(super) const RESERVED_SHARE: f64 = 0.15;

/// Up to so many cells, the tables are strong enough that any board may be proven, given time. On a larger board, a
/// proof is pursued only while the lower bound is within a few moves of the best solution.
pub const PROVABLE_CELLS: usize = 25;

/// That number of moves.
const PROVABLE_GAP: usize = 12;

/// What a try at a proof needs.
#[derive(Clone, Copy)]
pub(super) struct Prover<'a> {
    pub store: &'a TableStore,
    pub boards_ahead: usize,
}

pub(super) struct Improver<'a> {
    start: &'a Position,
    /// The part of the start that is not solved. Moves are sought there, but a proof must allow for the whole.
    pub unsolved: Position,
    pub taxicab: usize,
    /// `None` if no proof is wanted.
    prover: Option<Prover<'a>>,
    pub meter: EffortMeter<'a>,
    /// The best solution so far, its length, and what found it.
    pub moves: Moves,
    pub length: usize,
    pub method: Method,
    pub lower_bound: usize,
    pub nodes: u64,
    on_better: &'a OnBetter<'a>,
}

/// What is called when the best solution has become shorter.
type OnBetter<'a> = dyn Fn(&Improver<'_>) + Sync + 'a;

impl<'a> Improver<'a> {
    pub fn new(
        start: &'a Position,
        unsolved: Position,
        (moves, method): (Moves, Method),
        lower_bound: usize,
        prover: Option<Prover<'a>>,
        meter: EffortMeter<'a>,
        on_better: &'a OnBetter<'a>,
    ) -> Self {
        let taxicab = unsolved.taxicab();
        let length = moves.length(meter.metric);
        Self { start, unsolved, taxicab, prover, meter, moves, length, method, lower_bound, nodes: 0, on_better }
    }

    pub fn has_reliable_beams(&self) -> bool {
        self.cells() <= RELIABLE_BEAM_CELLS && !is_long(self.unsolved.shape.size)
    }

    /// The cells that beams work on.
    pub fn cells(&self) -> usize {
        self.unsolved.homes.len()
    }

    pub fn is_proven(&self) -> bool {
        self.length <= self.lower_bound
    }

    /// Whether a proof is wanted, and has a chance.
    pub fn is_proof_in_reach(&self) -> bool {
        let is_small = self.start.homes.len() <= PROVABLE_CELLS;
        let is_close = self.length <= self.lower_bound + PROVABLE_GAP;
        self.prover.is_some() && self.meter.metric == Metric::Single && (is_small || is_close)
    }

    /// Keeps a solution if it is the shortest so far.
    pub fn offer(&mut self, moves: Moves, method: Method) {
        let length = moves.length(self.meter.metric);
        if length < self.length {
            self.moves = moves;
            self.length = length;
            self.method = method;
            (self.on_better)(self);
        }
        self.meter.budget.report(Progress::Improving { length: self.length as u64 });
    }

    /// The share of the work left that beams may take.
    pub fn beam_share(&self) -> f64 {
        if self.has_reliable_beams() && !self.is_proof_in_reach() { 1.0 } else { 1.0 - RESERVED_SHARE }
    }

    /// The widest beam that fits in memory.
    pub fn max_width(&self) -> usize {
        let longest_move = self.meter.metric.longest_move(self.unsolved.shape.size);
        beam::max_width(self.cells().min(beam::MAX_CELLS), longest_move, self.meter.beam_memory())
    }

    /// Counts the work of beams that have expanded so many boards, each in so many seconds, and returns it.
    pub fn charge(&mut self, boards: usize, seconds_per_board: f64) -> f64 {
        let work = boards as f64 * seconds_per_board;
        self.nodes += boards as u64;
        self.meter.spend(work);
        work
    }

    pub fn shorten_by_windows(&mut self) {
        if !self.is_proven() {
            shorten_by_windows(self.start, &mut self.moves, self.lower_bound, &mut self.meter);
            let length = self.moves.length(self.meter.metric);
            if length < self.length {
                self.length = length;
                self.method = Method::Beam;
                (self.on_better)(self);
            }
        }
    }

    /// If a proof is wanted, spends so much work on raising the lower bound. That may also find a shortest solution.
    ///
    /// The search is in single-tile moves. Near the goal its solution is a good one in multi-tile moves too.
    pub fn prove(&mut self, work: f64) {
        let Some(Prover { store, boards_ahead }) = self.prover else { return };
        if self.is_proven() {
            return;
        }
        let options = SearchOptions {
            max_nodes: Some((work / SECONDS_PER_NODE) as u64),
            known_length: Some(self.moves.len() as u64),
            boards_ahead,
            ..SearchOptions::default()
        };
        // Under a time limit a try keeps to its own time, or its tables might take what the beams need.
        let is_last = work >= self.meter.work_left();
        let time_limit = (self.meter.is_timed() && !is_last).then(|| Duration::from_secs_f64(2.0 * work));
        let budget = self.meter.budget.clone().with_time_limit(time_limit);
        let metric = self.meter.metric;
        let known_bound = if metric == Metric::Single { self.lower_bound } else { self.taxicab };
        let mut proof = optimal::search(self.start, known_bound, options, store, &budget);
        self.meter.spend(work);
        self.lower_bound = self.lower_bound.max(metric.bound(proof.lower_bound, self.start.shape.size) as usize);
        self.nodes += proof.nodes;
        if let Some(moves) = proof.solutions.pop() {
            self.offer(moves, if metric == Metric::Single { Method::Optimal } else { Method::Beam });
        }
    }
}
