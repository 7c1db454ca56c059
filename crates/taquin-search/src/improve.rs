//! Good solutions for any board: an anytime search, which always has a solution and shortens it while its effort lasts.
//!
//! 1. Construct a solution.
//! 2. Try briefly for a proof, which settles a board that is nearly solved.
//! 3. Run ever wider beams, with a try at a proof after each. On a board too large for a beam, run one on a moving region.
//! 4. Shorten the result by windows, where those are likely to help.
//! 5. Spend what is left on a proof, if one is within reach.

use taquin_core::{Budget, Moves, Progress, Puzzle, Symmetry};

use crate::approximate::{
    Effort, EffortMeter, Shortfall, WidthController, beam, beam_with_repair, construct, shorten_by_windows,
    without_loops,
};
use crate::cost::{SECONDS_PER_NODE, seconds_per_beam_board};
use crate::optimal::{self, SearchOptions};
use crate::position::{Position, reversed};
use crate::tables::TableStore;

/// Each beam is so many times wider than the last, until the next would be the last that the effort allows.
const GROWTH: usize = 8;
const FIRST_WIDTH: usize = 32;

/// A narrower beam does no better than construction.
const MIN_WIDTH: usize = 8;

/// A beam on a moving region gains nothing from being wider than this.
const MAX_REGIONAL_WIDTH: usize = 20_000;

/// On a board with a shorter side than this, a beam on a moving region does no better than construction.
const MIN_REGIONAL_SIDE: usize = 6;

/// Up to so many cells, a beam ends well, and windows would find nothing in its moves.
const RELIABLE_BEAM_CELLS: usize = 150;

/// Up to so many cells, a beam's length varies more by chance than it falls with twice the width. So two beams, one
/// from each end, do better than one with the work of both.
const TWO_ENDED_CELLS: usize = 49;

/// The widest beam on a board that may be proven. A wider one has little left to find, and the proof needs the time.
const MAX_WIDTH_BEFORE_PROOF: usize = 1 << 17;

/// The share of the work that is kept for a proof, or for windows.
const RESERVED_SHARE: f64 = 0.15;

/// The work of the try at a proof that comes before anything else.
const FIRST_PROOF_WORK: f64 = 2e-3;

/// Up to so many cells, the tables are strong enough that any board may be proven, given time. On a larger board, a
/// proof is pursued only while the lower bound is within a few moves of the best solution.
pub const PROVABLE_CELLS: usize = 25;

/// That number of moves.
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

/// What found a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Given,
    Construct,
    Beam,
    Optimal,
}

impl Method {
    fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Construct => "construct",
            Self::Beam => "beam",
            Self::Optimal => "optimal",
        }
    }
}

/// Solves a solvable puzzle. If a solution is `given`, the result is no longer than it.
pub fn improve(puzzle: &Puzzle, given: Option<Moves>, plan: Plan, store: &TableStore, budget: &Budget) -> Best {
    let (start, symmetry) = Position::of(puzzle);
    let taxicab = start.taxicab();
    let memory = store.working_memory(start.homes.len(), budget);
    let unsolved = start.cropped();

    let given = given.map(|moves| without_loops(&start, &symmetry.apply_to(moves), memory, budget));
    let constructed = construct(&unsolved, memory, budget);
    let unimproved =
        |moves, method: Method| Best { moves, method: method.name(), lower_bound: taxicab as u64, nodes: 0 };
    let (moves, method) = match (constructed, given) {
        (Ok(constructed), Some(given)) if constructed.len() < given.len() => (constructed, Method::Construct),
        (_, Some(given)) => (given, Method::Given),
        (Ok(constructed), None) => (constructed, Method::Construct),
        (Err(shortfall), None) => return unimproved(Err(shortfall), Method::Construct),
    };

    let (effort, prover) = match plan {
        Plan::Construct => return unimproved(Ok(symmetry.undo_on(moves)), method),
        Plan::Beam(effort) => (effort, None),
        Plan::Prove(effort, boards_ahead) => (effort, Some(Prover { store, boards_ahead })),
    };
    let meter = EffortMeter::new(effort, memory, budget);
    let mut improver =
        Improver { start: &start, unsolved, taxicab, prover, meter, moves, method, lower_bound: taxicab, nodes: 0 };
    improver.run();
    improver.into_best(symmetry)
}

/// What a try at a proof needs.
#[derive(Clone, Copy)]
struct Prover<'a> {
    store: &'a TableStore,
    boards_ahead: usize,
}

/// Which end of the solution a beam starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    FromStart,
    FromGoal,
}

struct Improver<'a> {
    start: &'a Position,
    /// The part of the start that is not solved. Moves are sought there, but a proof must allow for the whole.
    unsolved: Position,
    taxicab: usize,
    /// `None` if no proof is wanted.
    prover: Option<Prover<'a>>,
    meter: EffortMeter<'a>,
    /// The best solution so far, and what found it.
    moves: Moves,
    method: Method,
    lower_bound: usize,
    nodes: u64,
}

impl Improver<'_> {
    fn run(&mut self) {
        // A board that is nearly solved needs no more than a short search, whatever its size.
        self.prove(FIRST_PROOF_WORK);
        if self.is_proven() {
            return;
        }
        if self.cells() <= beam::MAX_CELLS {
            self.run_widening_beams();
        } else {
            self.run_regional_beam();
        }
        let is_from_reliable_beam = self.method == Method::Beam && self.cells() <= RELIABLE_BEAM_CELLS;
        if !self.is_proven() && !is_from_reliable_beam {
            shorten_by_windows(self.start, &mut self.moves, self.lower_bound, &mut self.meter);
        }
        if self.is_proof_in_reach() {
            self.prove(self.meter.work_left());
        }
    }

    fn into_best(self, symmetry: Symmetry) -> Best {
        Best {
            moves: Ok(symmetry.undo_on(self.moves)),
            method: self.method.name(),
            lower_bound: self.lower_bound as u64,
            nodes: self.nodes,
        }
    }

    /// The cells that beams work on.
    fn cells(&self) -> usize {
        self.unsolved.homes.len()
    }

    fn is_proven(&self) -> bool {
        self.moves.len() <= self.lower_bound
    }

    /// Whether a proof is wanted, and has a chance.
    fn is_proof_in_reach(&self) -> bool {
        let is_small = self.start.homes.len() <= PROVABLE_CELLS;
        let is_close = self.moves.len() <= self.lower_bound + PROVABLE_GAP;
        self.prover.is_some() && (is_small || is_close)
    }

    /// Keeps a solution if it is the shortest so far.
    fn offer(&mut self, moves: Moves, method: Method) {
        if moves.len() < self.moves.len() {
            self.moves = moves;
            self.method = method;
        }
        self.meter.budget.report(Progress::Improving { length: self.moves.len() as u64 });
    }

    /// The share of the work left that beams may take.
    fn beam_share(&self) -> f64 {
        let needs_windows = self.cells() > RELIABLE_BEAM_CELLS;
        if needs_windows || self.is_proof_in_reach() { 1.0 - RESERVED_SHARE } else { 1.0 }
    }

    fn run_widening_beams(&mut self) {
        let cells = self.cells();
        let mut max_width = beam::max_width(cells, self.meter.memory);
        if self.prover.is_some() && cells <= PROVABLE_CELLS {
            max_width = max_width.min(MAX_WIDTH_BEFORE_PROOF);
        }

        // 1. Narrow beams, which soon give a good solution, and a length for the next to beat.
        let mut width = FIRST_WIDTH;
        while width * GROWTH <= self.affordable_width(self.beam_share()).min(max_width) {
            let work = self.run_beam(width, max_width, None, Direction::FromStart);
            // On a long thin board no beam matches the constructed moves, and windows are the better use of the rest.
            let beams_are_losing =
                self.method == Method::Construct && width > FIRST_WIDTH && cells > RELIABLE_BEAM_CELLS;
            if self.is_proven() || beams_are_losing {
                return;
            }
            if self.is_proof_in_reach() {
                self.prove(work * RESERVED_SHARE);
            }
            width *= GROWTH;
        }

        // 2. The widest that the effort allows: one beam, or on a small board one from each end with half of the work.
        //    The second share is of what the first beam leaves.
        let share = self.beam_share();
        let from_goal = if cells <= TWO_ENDED_CELLS { share / 2.0 } else { 0.0 };
        let from_start = (share - from_goal) / (1.0 - from_goal);
        for (share, direction) in [(from_goal, Direction::FromGoal), (from_start, Direction::FromStart)] {
            let width = self.affordable_width(share).min(max_width);
            if width >= MIN_WIDTH && !self.is_proven() {
                self.run_beam(width, max_width, Some(share), direction);
            }
        }
    }

    /// Runs one beam, and returns its work.
    fn run_beam(&mut self, width: usize, max_width: usize, share: Option<f64>, direction: Direction) -> f64 {
        let mut controller = self.width_controller(width, max_width, share);
        let from = match direction {
            Direction::FromStart => &self.unsolved,
            Direction::FromGoal => &self.unsolved.inverse(),
        };
        let width_at = |depth, taxicab| controller.width(depth, taxicab);
        if let Some(mut moves) = beam_with_repair(from, self.moves.len(), width_at, self.meter.budget) {
            if direction == Direction::FromGoal {
                moves = reversed(&moves);
            }
            self.offer(moves.into_iter().collect(), Method::Beam);
        }
        self.charge(&controller)
    }

    /// Brings the tiles near their homes by a beam on a moving region, and constructs the rest of the solution.
    fn run_regional_beam(&mut self) {
        let budget = self.meter.budget;
        let size = self.unsolved.shape.size;
        let share = self.beam_share();
        let mut width = self.affordable_width(share);
        if self.meter.is_timed() {
            // The time left was counted on every thread, but so narrow a beam runs on one.
            width /= budget.threads();
        }
        if width < MIN_WIDTH || size.width().min(size.height()) < MIN_REGIONAL_SIDE {
            return;
        }
        let mut position = self.unsolved.clone();
        let max_width = beam::max_width(beam::MAX_CELLS, self.meter.memory).min(MAX_REGIONAL_WIDTH);
        let mut controller = self.width_controller(width.min(max_width), max_width, Some(share));
        let mut moves =
            beam::search_by_regions(&mut position, |depth, taxicab| controller.width(depth, taxicab), budget);
        self.charge(&controller);
        if let Ok(rest) = construct(&position, self.meter.memory, budget) {
            moves.extend(rest.iter());
            self.offer(moves, Method::Beam);
        }
    }

    fn seconds_per_board(&self) -> f64 {
        seconds_per_beam_board(self.cells().min(beam::MAX_CELLS))
    }

    /// The width of a beam that would take this share of the work left.
    fn affordable_width(&self, share: f64) -> usize {
        let work_per_width = self.expected_depth() as f64 * self.seconds_per_board();
        (self.meter.work_left() * share / work_per_width) as usize
    }

    /// A beam is no deeper than the best solution is long. A constructed one is far longer than a beam's, so the
    /// taxicab distance gives a second estimate.
    fn expected_depth(&self) -> usize {
        self.moves.len().min(self.taxicab * 7 / 4 + 20)
    }

    /// Given a share, a beam under a time limit is steered to take just that share of the time.
    fn width_controller(&self, width: usize, max_width: usize, share: Option<f64>) -> WidthController {
        let time = match share {
            Some(share) if self.meter.is_timed() => Some(self.meter.time_left() * share),
            _ => None,
        };
        WidthController::new(width, max_width, time, self.expected_depth(), self.taxicab)
    }

    /// Counts the work of a beam that has ended, and returns it.
    fn charge(&mut self, controller: &WidthController) -> f64 {
        let work = controller.boards as f64 * self.seconds_per_board();
        self.nodes += controller.boards as u64;
        self.meter.spend(work);
        work
    }

    /// If a proof is wanted, spends so much work on raising the lower bound. That may also find a shortest solution.
    fn prove(&mut self, work: f64) {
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
        let mut proof = optimal::search(self.start, self.lower_bound, options, store, self.meter.budget);
        self.meter.spend(work);
        self.lower_bound = proof.lower_bound as usize;
        self.nodes += proof.nodes;
        if let Some(moves) = proof.solutions.pop() {
            self.offer(moves, Method::Optimal);
        }
    }
}
