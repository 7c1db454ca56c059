//! Good solutions for any board: a sure one first, then ever wider beams, with a try at a proof in between.

use taquin_core::{Budget, Halt, Moves, Progress, Puzzle, Symmetry};

use crate::TableStore;
use crate::approximate::beam;
use crate::approximate::construct::construct;
use crate::approximate::effort::{Effort, EffortMeter, Pace, board_cost};
use crate::approximate::loops::without_loops;
use crate::approximate::shorten;
use crate::optimal::{self, SECONDS_PER_NODE, SearchOptions};
use crate::position::{Position, reversed};

/// Each beam is so many times wider than the last, until the next would be the last that the effort allows.
const GROWTH: usize = 8;
const FIRST_WIDTH: usize = 32;

/// A narrower beam does no better than construction, and a wider herd no better than this.
const FEWEST_BOARDS: usize = 8;
const WIDEST_HERD: usize = 20_000;

/// On a board thinner than this, herding does no better than construction.
const THINNEST_HERDED: usize = 6;

/// Up to so many cells, a beam ends well, and windows would find nothing in its moves.
const SOUND_BEAM_CELLS: usize = 150;

/// Up to so many cells, the last beam is run from both ends.
const TWO_ENDED_CELLS: usize = 49;

/// The widest beam on a board that may be proven.
const ENOUGH_BEFORE_PROOF: usize = 1 << 17;

/// The share of the work that is kept for a proof, or for windows.
const OTHER_SHARE: f64 = 0.15;

/// The work of the try at a proof that comes before anything else.
const FIRST_PROOF: f64 = 2e-3;

/// On boards of more cells than this, a proof is pursued only while the bound is within a few moves of the best.
pub const PROVABLE_CELLS: usize = 25;
const PROVABLE_GAP: usize = 12;

/// How far to go.
#[derive(Clone, Copy, Debug)]
pub enum Plan {
    /// Only construct a solution.
    Construct,
    /// Shorten that by beams.
    Beam(Effort),
    /// Also try to prove the result shortest. The number is [`SearchOptions::boards_ahead`].
    Prove(Effort, usize),
}

/// The best that was found.
#[derive(Clone, Debug)]
pub struct Best {
    /// The solution, or why there is none.
    pub moves: Result<Moves, Shortfall>,
    /// The method that found it: `construct`, `beam`, `optimal`, or `given` if nothing beat the caller's.
    pub method: &'static str,
    /// No solution is shorter than this.
    pub lower_bound: u64,
    /// The boards that beams expanded, and the nodes that proofs generated.
    pub nodes: u64,
}

/// Why not even one solution was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortfall {
    /// The budget halted the work.
    Halted(Halt),
    /// Its moves would not fit in the memory allowed.
    OutOfMemory,
}

/// Solves a solvable puzzle. If a solution is `given`, the result is no longer than it.
pub fn improve(puzzle: &Puzzle, given: Option<Moves>, plan: Plan, store: &TableStore, budget: &Budget) -> Best {
    let (start, symmetry) = Position::of(puzzle);
    let (lower_bound, memory) = (start.taxicab(), store.working_memory(start.homes.len(), budget));
    let part = start.cropped();
    let constructed = || construct(&part, memory, budget);
    let (moves, method) = match given.map(|moves| without_loops(&start, &symmetry.apply_to(moves), memory, budget)) {
        None => (constructed(), "construct"),
        Some(given) => match constructed() {
            Ok(moves) if moves.len() < given.len() => (Ok(moves), "construct"),
            _ => (Ok(given), "given"),
        },
    };
    match (moves, plan) {
        (Ok(moves), Plan::Beam(effort) | Plan::Prove(effort, _)) => {
            let meter = EffortMeter::new(effort, memory, budget);
            let mut improver =
                Improver { start: &start, part, taxicab: lower_bound, meter, moves, method, lower_bound, nodes: 0 };
            improver.run(if let Plan::Prove(_, boards_ahead) = plan { Some((store, boards_ahead)) } else { None });
            improver.into_best(symmetry)
        }
        (moves, _) => Best {
            moves: moves.map(|moves| symmetry.undo_on(moves)),
            method,
            lower_bound: lower_bound as u64,
            nodes: 0,
        },
    }
}

struct Improver<'a> {
    start: &'a Position,
    /// The part of it that is not solved. Moves are sought there, but a proof must allow for the whole.
    part: Position,
    taxicab: usize,
    meter: EffortMeter<'a>,
    moves: Moves,
    method: &'static str,
    lower_bound: usize,
    nodes: u64,
}

impl Improver<'_> {
    fn into_best(self, symmetry: Symmetry) -> Best {
        let (method, lower_bound, nodes) = (self.method, self.lower_bound as u64, self.nodes);
        Best { moves: Ok(symmetry.undo_on(self.moves)), method, lower_bound, nodes }
    }

    fn is_proven(&self) -> bool {
        self.moves.len() <= self.lower_bound
    }

    fn offer(&mut self, moves: Moves, method: &'static str) {
        if moves.len() < self.moves.len() {
            (self.moves, self.method) = (moves, method);
        }
        self.meter.budget.report(Progress::Improving { length: self.moves.len() as u64 });
    }

    fn run(&mut self, prover: Option<(&TableStore, usize)>) {
        // A board that is nearly solved needs no more than a short search, whatever its size.
        if let Some((store, boards_ahead)) = prover {
            self.prove(FIRST_PROOF, store, boards_ahead);
        }
        if self.is_proven() {
            return;
        }
        if self.part.homes.len() <= beam::MAX_CELLS {
            self.widen(prover)
        } else {
            self.herd()
        }
        let is_beam_sound = self.method == "beam" && self.part.homes.len() <= SOUND_BEAM_CELLS;
        if !self.is_proven() && !is_beam_sound {
            shorten::by_windows(self.start, &mut self.moves, self.lower_bound, &mut self.meter);
        }
        if let Some((store, boards_ahead)) = prover.filter(|_| self.may_be_provable()) {
            self.prove(self.meter.left(), store, boards_ahead);
        }
    }

    /// The share of what is left that the last beam may take.
    fn beam_share(&self, proving: bool) -> f64 {
        let needs_windows = self.part.homes.len() > SOUND_BEAM_CELLS;
        if needs_windows || (proving && self.may_be_provable()) { 1.0 - OTHER_SHARE } else { 1.0 }
    }

    fn widen(&mut self, prover: Option<(&TableStore, usize)>) {
        let cells = self.part.homes.len();
        // On a small board a beam soon has nothing left to find, and the time is better spent on the proof.
        let enough = if prover.is_some() && cells <= PROVABLE_CELLS { ENOUGH_BEFORE_PROOF } else { usize::MAX };
        let (widest, mut width) = (beam::max_width(cells, self.meter.memory).min(enough), FIRST_WIDTH);
        while width * GROWTH <= self.affordable_width(self.beam_share(prover.is_some())).min(widest) {
            let work = self.beam(width, widest, None, false);
            // On a long thin board no beam matches the constructed moves, and windows are the better use of the rest.
            if self.is_proven() || (self.method == "construct" && width > FIRST_WIDTH && cells > SOUND_BEAM_CELLS) {
                return;
            }
            if let Some((store, boards_ahead)) = prover.filter(|_| self.may_be_provable()) {
                self.prove(work * OTHER_SHARE, store, boards_ahead);
            }
            width *= GROWTH;
        }
        // Beams from the two ends go wrong in different places. Where luck outweighs width, each gets half.
        let share = self.beam_share(prover.is_some());
        let first = if cells <= TWO_ENDED_CELLS { share / 2.0 } else { 0.0 };
        for (share, backwards) in [(first, true), ((share - first) / (1.0 - first), false)] {
            let width = self.affordable_width(share).min(widest);
            if width >= FEWEST_BOARDS && !self.is_proven() {
                self.beam(width, widest, Some(share), backwards);
            }
        }
    }

    fn affordable_width(&self, share: f64) -> usize {
        let cells = self.part.homes.len().min(beam::MAX_CELLS);
        (self.meter.left() * share / (self.likely_depth() as f64 * board_cost(cells))) as usize
    }

    /// Runs one beam, and returns its work.
    fn beam(&mut self, width: usize, widest: usize, share: Option<f64>, backwards: bool) -> f64 {
        let (mut pace, from) =
            (self.pace(width, widest, share), if backwards { &self.part.inverse() } else { &self.part });
        let width = |depth, taxicab| pace.width(depth, taxicab);
        if let Some(moves) = beam::solve(from, self.moves.len(), width, self.meter.budget) {
            self.offer(if backwards { reversed(&moves) } else { moves }.into_iter().collect(), "beam");
        }
        self.charge(&pace)
    }

    fn herd(&mut self) {
        let (share, size) = (self.beam_share(false), self.part.shape.size);
        // So narrow a beam runs on one thread, however many the clock is counted on.
        let width = self.affordable_width(share) / if self.meter.is_timed() { self.meter.budget.threads() } else { 1 };
        if width < FEWEST_BOARDS || size.width().min(size.height()) < THINNEST_HERDED {
            return;
        }
        let (mut position, budget) = (self.part.clone(), self.meter.budget);
        let widest = beam::max_width(beam::MAX_CELLS, self.meter.memory).min(WIDEST_HERD);
        let mut pace = self.pace(width.min(widest), widest, Some(share));
        let mut moves = beam::herd(&mut position, |depth, taxicab| pace.width(depth, taxicab), budget);
        self.charge(&pace);
        if let Ok(rest) = construct(&position, self.meter.memory, budget) {
            moves.extend(rest.iter());
            self.offer(moves, "beam");
        }
    }

    /// Constructed moves are a poor guide to a beam's length.
    fn likely_depth(&self) -> usize {
        self.moves.len().min(self.taxicab * 7 / 4 + 20)
    }

    /// Given a share, a beam under a time limit is steered to take just that share of the time.
    fn pace(&self, width: usize, widest: usize, share: Option<f64>) -> Pace {
        let time = share.filter(|_| self.meter.is_timed()).map(|share| self.meter.time_left() * share);
        Pace::new(width, widest, time, self.likely_depth(), self.taxicab)
    }

    fn charge(&mut self, pace: &Pace) -> f64 {
        let work = pace.boards as f64 * board_cost(self.part.homes.len().min(beam::MAX_CELLS));
        self.nodes += pace.boards as u64;
        self.meter.spend(work);
        work
    }

    fn may_be_provable(&self) -> bool {
        self.start.homes.len() <= PROVABLE_CELLS || self.moves.len() <= self.lower_bound + PROVABLE_GAP
    }

    fn prove(&mut self, work: f64, store: &TableStore, boards_ahead: usize) {
        if self.is_proven() {
            return;
        }
        let (max_nodes, known_length) = (Some((work / SECONDS_PER_NODE) as u64), Some(self.moves.len() as u64));
        let options = SearchOptions { max_nodes, known_length, boards_ahead, ..SearchOptions::default() };
        let mut proof = optimal::search(self.start, self.lower_bound, options, store, self.meter.budget);
        self.meter.spend(work);
        (self.lower_bound, self.nodes) = (proof.lower_bound as usize, self.nodes + proof.nodes);
        if let Some(moves) = proof.solutions.pop() {
            self.offer(moves, "optimal");
        }
    }
}
