//! Ever wider beams on the whole board.

use taquin_core::clock::Instant;
use taquin_core::{Budget, Metric, Move, on_threads};

use super::first::Method;
use super::improver::{Improver, PROVABLE_CELLS, RESERVED_SHARE};
use crate::approximate::beam::{self, Outcome};
use crate::approximate::{MIN_WIDTH, PartSolver, WidthController};
use crate::cost::seconds_per_beam_board;
use crate::position::reversed;
use crate::tasks::TaskQueue;

/// Each beam is so many times wider than the last, until the next would be the last that the effort allows.
const GROWTH: usize = 8;
const FIRST_WIDTH: usize = 32;

/// The width of the beams that repair what a stalled one has left, unless that was narrower.
const STALL_REPAIR_WIDTH: usize = 1000;

/// Up to so many cells, a beam's length varies more by chance than it falls with twice the width. So two beams, one
/// from each end, do better than one with the work of both.
const TWO_ENDED_CELLS: usize = 150;

/// The widest beam on a board that may be proven. A wider one has little left to find, and the proof needs the time.
const MAX_WIDTH_BEFORE_PROOF: usize = 1 << 17;

/// Which end of the solution a beam starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    FromStart,
    FromGoal,
}

/// What a beam gave.
#[derive(Default)]
struct Found {
    moves: Option<Vec<Move>>,
    /// The boards that it expanded.
    boards: usize,
}

pub(super) fn widen(improver: &mut Improver<'_>) {
    let cells = improver.cells();
    let mut max_width = improver.max_width();
    if improver.is_proof_in_reach() && cells <= PROVABLE_CELLS {
        max_width = max_width.min(MAX_WIDTH_BEFORE_PROOF);
    }

    // 1. Narrow beams, which soon give a good solution, a length for the next to beat, and the machine's speed.
    let mut width = FIRST_WIDTH;
    while width * GROWTH <= affordable_width(improver, improver.beam_share()).min(max_width) {
        let began = Instant::now();
        let budget = improver.meter.budget;
        let found = run_beam(improver, WidthController::constant(width), Direction::FromStart, budget);
        let work = record(improver, found);
        improver.meter.calibrate(work, began.elapsed(), beam::threads_for(width, budget));
        if improver.is_proven() {
            return;
        }
        if improver.is_proof_in_reach() {
            improver.prove(work * RESERVED_SHARE);
        }
        width *= GROWTH;
    }

    // 2. The widest that the effort allows: one beam, or on a small board one from each end.
    let ends = if cells <= TWO_ENDED_CELLS { 2 } else { 1 };
    let directions = &[Direction::FromStart, Direction::FromGoal][..ends];
    for found in run_side_by_side(improver, directions, max_width / ends) {
        record(improver, found);
    }
}

/// Runs beams that share the work left. Each has threads of its own if there are enough, as one beam uses several
/// poorly.
fn run_side_by_side(improver: &Improver<'_>, directions: &[Direction], max_width: usize) -> Vec<Found> {
    let share = improver.beam_share();
    let width = affordable_width(improver, share / directions.len() as f64).min(max_width);
    if width < MIN_WIDTH || improver.is_proven() {
        return Vec::new();
    }
    let threads = improver.meter.budget.threads();
    let at_once = threads.min(directions.len());
    let budget = &improver.meter.budget.clone().with_threads(threads.div_ceil(at_once));
    let time = improver.meter.time_for(share * at_once as f64 / directions.len() as f64);

    let mut results: Vec<Found> = directions.iter().map(|_| Found::default()).collect();
    let tasks = TaskQueue::new(directions.iter().zip(&mut results));
    on_threads(at_once, || {
        while let Some((&direction, found)) = tasks.next() {
            let controller = WidthController::new(width, max_width, time, expected_depth(improver), improver.taxicab);
            *found = run_beam(improver, controller, direction, budget);
        }
    });
    results
}

fn run_beam(improver: &Improver<'_>, mut controller: WidthController, direction: Direction, budget: &Budget) -> Found {
    let metric = improver.meter.metric;
    let from = match direction {
        Direction::FromStart => &improver.unsolved,
        Direction::FromGoal => &improver.unsolved.inverse(),
    };
    let mut repairer = PartSolver::new(metric, controller.planned_width.min(STALL_REPAIR_WIDTH), budget);
    let width_at = |depth, taxicab| controller.width(depth, taxicab);
    let mut moves = match beam::search(from, metric, Some(improver.length), width_at, budget) {
        Outcome::Solved(moves) => Some(moves),
        Outcome::Stalled(moves) => repairer.finish(from, moves),
        Outcome::Failed => None,
    };
    if direction == Direction::FromGoal {
        moves = moves.as_deref().map(reversed);
    }
    Found { moves, boards: controller.boards + repairer.boards }
}

/// Keeps a beam's solution if it is the best, and returns its work.
fn record(improver: &mut Improver<'_>, found: Found) -> f64 {
    if let Some(moves) = found.moves {
        improver.offer(moves.into_iter().collect(), Method::Beam);
    }
    improver.charge(found.boards, seconds_per_board(improver))
}

fn seconds_per_board(improver: &Improver<'_>) -> f64 {
    seconds_per_beam_board(improver.unsolved.shape.size, improver.meter.metric)
}

/// The width of a beam that would take this share of the work left.
fn affordable_width(improver: &Improver<'_>, share: f64) -> usize {
    let work_per_width = expected_depth(improver) as f64 * seconds_per_board(improver);
    (improver.meter.work_left() * share / work_per_width) as usize
}

/// A beam is no deeper than the best solution is long. A constructed one is far longer than a beam's, so the taxicab
/// distance gives a second estimate.
fn expected_depth(improver: &Improver<'_>) -> usize {
    improver.length.min(match improver.meter.metric {
        Metric::Single => improver.taxicab * 7 / 4 + 20,
        Metric::Multi => improver.taxicab * 3 / 4 + 10,
    })
}
