//! Ever wider beams on the whole board.

use std::time::Instant;

use taquin_core::Metric;

use super::first::Method;
use super::improver::{Improver, PROVABLE_CELLS, RESERVED_SHARE};
use crate::approximate::beam::{self, Outcome};
use crate::approximate::{EffortMeter, MIN_WIDTH, PartSolver, WidthController};
use crate::cost::seconds_per_beam_board;
use crate::position::reversed;

/// Each beam is so many times wider than the last, until the next would be the last that the effort allows.
const GROWTH: usize = 8;
const FIRST_WIDTH: usize = 32;

/// The width of the beams that repair what a stalled one has left, unless that was narrower.
const STALL_REPAIR_WIDTH: usize = 1000;

/// Up to so many cells, a beam's length varies more by chance than it falls with twice the width. So two beams, one
/// from each end, do better than one with the work of both.
const TWO_ENDED_CELLS: usize = 49;

/// The widest beam on a board that may be proven. A wider one has little left to find, and the proof needs the time.
const MAX_WIDTH_BEFORE_PROOF: usize = 1 << 17;

/// Which end of the solution a beam starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    FromStart,
    FromGoal,
}

pub(super) fn widen(improver: &mut Improver<'_>) {
    let cells = improver.cells();
    let mut max_width = improver.max_width();
    if improver.prover.is_some() && cells <= PROVABLE_CELLS {
        max_width = max_width.min(MAX_WIDTH_BEFORE_PROOF);
    }

    // 1. Narrow beams, which soon give a good solution, a length for the next to beat, and the machine's speed.
    let mut width = FIRST_WIDTH;
    while width * GROWTH <= affordable_width(improver, improver.beam_share()).min(max_width) {
        let controller = WidthController::constant(width);
        let work = run_beam(improver, controller, Direction::FromStart);
        if improver.is_proven() {
            return;
        }
        if improver.is_proof_in_reach() {
            improver.prove(work * RESERVED_SHARE);
        }
        width *= GROWTH;
    }

    // 2. The widest that the effort allows: one beam, or on a small board one from each end with half of the work.
    //    The second share is of what the first beam leaves.
    let share = improver.beam_share();
    let from_goal = if cells <= TWO_ENDED_CELLS { share / 2.0 } else { 0.0 };
    let from_start = (share - from_goal) / (1.0 - from_goal);
    for (share, direction) in [(from_goal, Direction::FromGoal), (from_start, Direction::FromStart)] {
        let width = affordable_width(improver, share).min(max_width);
        if width >= MIN_WIDTH && !improver.is_proven() {
            let time = improver.meter.time_for(share);
            let controller = WidthController::new(width, max_width, time, expected_depth(improver), improver.taxicab);
            run_beam(improver, controller, direction);
        }
    }
}

/// Runs one beam, and returns its work.
fn run_beam(improver: &mut Improver<'_>, mut controller: WidthController, direction: Direction) -> f64 {
    let EffortMeter { metric, budget, .. } = improver.meter;
    let from = match direction {
        Direction::FromStart => &improver.unsolved,
        Direction::FromGoal => &improver.unsolved.inverse(),
    };
    let width = controller.planned_width;
    let began = Instant::now();
    let mut repairer = PartSolver::new(metric, width.min(STALL_REPAIR_WIDTH), budget);
    let width_at = |depth, taxicab| controller.width(depth, taxicab);
    let found = match beam::search(from, metric, Some(improver.length), width_at, budget) {
        Outcome::Solved(moves) => Some(moves),
        Outcome::Stalled(moves) => repairer.finish(from, moves),
        Outcome::Failed => None,
    };
    if let Some(moves) = found {
        let moves = if direction == Direction::FromGoal { reversed(&moves) } else { moves };
        improver.offer(moves.into_iter().collect(), Method::Beam);
    }
    let work = improver.charge(controller.boards + repairer.boards, seconds_per_board(improver));
    improver.meter.calibrate(work, began.elapsed(), beam::threads_for(width, budget));
    work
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
