//! Good solutions for any board: an anytime search, which always has a solution and shortens it while its effort lasts.
//!
//! 1. Find a first solution: by repair if few tiles are wrong, and by construction.
//! 2. Try briefly for a proof, which settles a board that is nearly solved.
//! 3. Run ever wider beams, with a try at a proof after each. On a board too large for a beam, repair with ever wider
//!    ones if few tiles are wrong, and otherwise run one on a moving region.
//! 4. Shorten the result by windows, where those are likely to help.
//! 5. Spend what is left on a proof, if one is within reach.

mod first;

use std::time::{Duration, Instant};

use taquin_core::{Budget, Metric, Move, Moves, Progress, Puzzle, Symmetry};

use self::first::{Method, first_solution, is_lightly_scrambled};
use crate::approximate::beam::{self, Outcome};
use crate::approximate::{
    Effort, EffortMeter, Repairer, Shortfall, WidthController, shorten_by_windows, solve_large, without_loops,
};
use crate::cost::{SECONDS_PER_NODE, seconds_per_beam_board};
use crate::optimal::{self, SearchOptions};
use crate::position::{Position, reversed};
use crate::tables::TableStore;

/// Each beam is so many times wider than the last, until the next would be the last that the effort allows.
const GROWTH: usize = 8;
const FIRST_WIDTH: usize = 32;

/// Each repair is at most so many times wider than the last, and takes at most this share of the work left. Their lengths
/// vary much by chance, so several do better than one.
const REPAIR_GROWTH: f64 = 2.0;
const REPAIR_SHARE: f64 = 0.6;

/// The same where beams on the whole board will follow.
const EARLY_REPAIR_SHARE: f64 = 0.2;

/// A narrower beam does no better than construction.
const MIN_WIDTH: usize = 8;

/// A beam on a moving region gains nothing from being wider than this.
const MAX_REGIONAL_WIDTH: usize = 20_000;

/// On a board with a shorter side than this, a beam on a moving region does no better than construction.
const MIN_REGIONAL_SIDE: usize = 6;

/// The width of the beams that repair what a stalled one has left, unless that was narrower.
const STALL_REPAIR_WIDTH: usize = 1000;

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
    /// Also try to prove the result shortest, in single-tile moves. The number is [`SearchOptions::boards_ahead`].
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

/// Solves a solvable puzzle in few moves of a metric. If a solution is `given`, the result is no longer than it.
pub fn improve(
    puzzle: &Puzzle,
    metric: Metric,
    given: Option<Moves>,
    plan: Plan,
    store: &TableStore,
    budget: &Budget,
) -> Best {
    let (start, symmetry) = Position::of(puzzle);
    let lower_bound = start.lower_bound(metric);
    let memory = store.working_memory(start.homes.len(), budget);
    let unsolved = start.cropped();

    let given = given.map(|moves| without_loops(&start, &symmetry.apply_to(moves), memory, budget));
    let unimproved =
        |moves, method: Method| Best { moves, method: method.name(), lower_bound: lower_bound as u64, nodes: 0 };
    let may_search = !matches!(plan, Plan::Construct);
    let (moves, method) = match first_solution(&unsolved, metric, given, may_search, memory, budget) {
        Ok(first) => first,
        Err(shortfall) => return unimproved(Err(shortfall), Method::Construct),
    };

    let (effort, prover) = match plan {
        Plan::Construct => return unimproved(Ok(symmetry.undo_on(moves)), method),
        Plan::Prove(effort, boards_ahead) if metric == Metric::Single => (effort, Some(Prover { store, boards_ahead })),
        Plan::Beam(effort) | Plan::Prove(effort, _) => (effort, None),
    };
    let mut improver = Improver {
        start: &start,
        taxicab: unsolved.taxicab(),
        unsolved,
        prover,
        meter: EffortMeter::new(effort, metric, memory, budget),
        length: moves.length(metric),
        moves,
        method,
        lower_bound,
        nodes: 0,
    };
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
    /// The best solution so far, its length, and what found it.
    moves: Moves,
    length: usize,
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
            // On a lightly scrambled board, one beam may follow the trail home too soon, and pay to come back.
            if self.cells() > RELIABLE_BEAM_CELLS && is_lightly_scrambled(&self.unsolved) {
                self.run_widening_repairs(EARLY_REPAIR_SHARE);
            }
            self.run_widening_beams();
        } else if is_lightly_scrambled(&self.unsolved) {
            self.run_widening_repairs(REPAIR_SHARE);
        } else {
            self.run_regional_beam();
        }
        let is_from_reliable_beam = self.method == Method::Beam && self.cells() <= RELIABLE_BEAM_CELLS;
        if !self.is_proven() && !is_from_reliable_beam {
            shorten_by_windows(self.start, &mut self.moves, self.lower_bound, &mut self.meter);
            self.length = self.moves.length(self.meter.metric);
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
        self.length <= self.lower_bound
    }

    /// Whether a proof is wanted, and has a chance.
    fn is_proof_in_reach(&self) -> bool {
        let is_small = self.start.homes.len() <= PROVABLE_CELLS;
        let is_close = self.length <= self.lower_bound + PROVABLE_GAP;
        self.prover.is_some() && (is_small || is_close)
    }

    /// Keeps a solution if it is the shortest so far.
    fn offer(&mut self, moves: Moves, method: Method) {
        let length = moves.length(self.meter.metric);
        if length < self.length {
            self.moves = moves;
            self.length = length;
            self.method = method;
        }
        self.meter.budget.report(Progress::Improving { length: self.length as u64 });
    }

    fn offer_found(&mut self, moves: Vec<Move>) {
        self.offer(moves.into_iter().collect(), Method::Beam);
    }

    /// The share of the work left that beams may take.
    fn beam_share(&self) -> f64 {
        let needs_windows = self.cells() > RELIABLE_BEAM_CELLS;
        if needs_windows || self.is_proof_in_reach() { 1.0 - RESERVED_SHARE } else { 1.0 }
    }

    fn run_widening_beams(&mut self) {
        let cells = self.cells();
        let mut max_width = self.max_width();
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
        let EffortMeter { metric, budget, .. } = self.meter;
        let began = Instant::now();
        let width_at = |depth, taxicab| controller.width(depth, taxicab);
        let mut repairer = Repairer::new(metric, width.min(STALL_REPAIR_WIDTH), budget);
        let found = match beam::search(from, metric, Some(self.length), width_at, budget) {
            Outcome::Solved(moves) => Some(moves),
            Outcome::Stalled(moves) => repairer.finish(from, moves),
            Outcome::Failed => None,
        };
        let boards = controller.boards + repairer.boards;
        if let Some(moves) = found {
            self.offer_found(if direction == Direction::FromGoal { reversed(&moves) } else { moves });
        }
        let work = self.charge(boards);
        self.meter.calibrate(work, began.elapsed(), beam::threads_for(width, budget));
        work
    }

    /// Repairs the board again and again, each time with wider beams.
    fn run_widening_repairs(&mut self, share: f64) {
        let EffortMeter { metric, budget, .. } = self.meter;
        let mut width = 2 * first::REPAIR_WIDTH;
        while !self.is_proven() && self.meter.work_left() > 0.0 {
            let began = Instant::now();
            let mut repairer = Repairer::new(metric, width, budget);
            let Some(moves) = repairer.solve(&self.unsolved) else { return };
            let boards = repairer.boards;
            self.offer_found(moves);
            let work = self.charge(boards);

            // Most of these beams are too narrow for threads, so under a time limit it is the time that counts.
            let times_affordable = if self.meter.is_timed() {
                self.meter.time_left() / began.elapsed().as_secs_f64()
            } else {
                self.meter.work_left() / work
            };
            let growth = (times_affordable * share).min(REPAIR_GROWTH);
            let wider = ((width as f64 * growth) as usize).min(self.max_width().min(MAX_REGIONAL_WIDTH));
            if wider <= width {
                return;
            }
            width = wider;
        }
    }

    /// Brings the tiles home by beams on parts of the board.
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
        let max_width = self.max_width().min(MAX_REGIONAL_WIDTH);
        let mut controller = self.width_controller(width.min(max_width), max_width, Some(share));
        let (found, boards) =
            solve_large(&self.unsolved, self.meter.metric, &mut controller, self.meter.memory, budget);
        self.charge(controller.boards + boards);
        if let Some(moves) = found {
            self.offer(moves, Method::Beam);
        }
    }

    fn seconds_per_board(&self) -> f64 {
        // A beam on a moving region makes single-tile moves in either metric.
        let metric = if self.cells() <= beam::MAX_CELLS { self.meter.metric } else { Metric::Single };
        seconds_per_beam_board(self.unsolved.shape.size, metric)
    }

    fn max_width(&self) -> usize {
        let longest_move = self.meter.metric.longest_move(self.unsolved.shape.size);
        beam::max_width(self.cells().min(beam::MAX_CELLS), longest_move, self.meter.memory)
    }

    /// The width of a beam that would take this share of the work left.
    fn affordable_width(&self, share: f64) -> usize {
        let work_per_width = self.expected_depth() as f64 * self.seconds_per_board();
        (self.meter.work_left() * share / work_per_width) as usize
    }

    /// A beam is no deeper than the best solution is long. A constructed one is far longer than a beam's, so the
    /// taxicab distance gives a second estimate.
    fn expected_depth(&self) -> usize {
        match self.meter.metric {
            Metric::Multi if self.cells() <= beam::MAX_CELLS => self.length.min(self.taxicab * 3 / 4 + 10),
            _ if self.cells() > beam::MAX_CELLS => self.moves.len().min(self.taxicab * 7 / 4 + 10 * self.cells()),
            _ => self.moves.len().min(self.taxicab * 7 / 4 + 20),
        }
    }

    /// Given a share, a beam under a time limit is steered to take just that share of the time.
    fn width_controller(&self, width: usize, max_width: usize, share: Option<f64>) -> WidthController {
        let time = match share {
            Some(share) if self.meter.is_timed() => Some(self.meter.time_left() * share),
            _ => None,
        };
        WidthController::new(width, max_width, time, self.expected_depth(), self.taxicab)
    }

    /// Counts the work of beams that have expanded so many boards, and returns it.
    fn charge(&mut self, boards: usize) -> f64 {
        let work = boards as f64 * self.seconds_per_board();
        self.nodes += boards as u64;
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
            known_length: Some(self.length as u64),
            boards_ahead,
            ..SearchOptions::default()
        };
        // Under a time limit a try keeps to its own time, or its tables might take what the beams need.
        let is_last = work >= self.meter.work_left();
        let time_limit = (self.meter.is_timed() && !is_last).then(|| Duration::from_secs_f64(2.0 * work));
        let budget = self.meter.budget.clone().with_time_limit(time_limit);
        let mut proof = optimal::search(self.start, self.lower_bound, options, store, &budget);
        self.meter.spend(work);
        self.lower_bound = proof.lower_bound as usize;
        self.nodes += proof.nodes;
        if let Some(moves) = proof.solutions.pop() {
            self.offer(moves, Method::Optimal);
        }
    }
}
