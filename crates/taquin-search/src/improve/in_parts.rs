//! Spends an effort on solving a board in parts.

use taquin_core::Metric;
use taquin_core::clock::Instant;

use super::first::{Method, REPAIR_WIDTH};
use super::improver::Improver;
use crate::approximate::{EffortMeter, MIN_WIDTH, MOST_THREADS, PartSolver, WidthController, beam};
use crate::cost::seconds_per_beam_board;
use crate::rectangle::is_long;

/// Each repair is at most so many times wider than the last. Their lengths vary much by chance, so several do better
/// than one.
const REPAIR_GROWTH: f64 = 2.0;

/// Beams on parts gain nothing from being wider than this.
const MAX_WIDTH: usize = 20_000;

/// The moves that blocks take for each tile that is wrong, about.
const MOVES_PER_TILE_IN_BLOCKS: usize = 10;

/// Repairs the board again and again with wider beams, while the next would take no more than a share of the work left.
pub(super) fn repair(improver: &mut Improver<'_>, share: f64) {
    let EffortMeter { metric, budget, .. } = improver.meter;
    let mut width = 2 * REPAIR_WIDTH;
    // Small knots are often undone in fewer runs by a search for single-tile moves, so the two metrics take turns.
    for metric in [Metric::Single, metric].into_iter().cycle() {
        if improver.is_proven() || improver.meter.work_left() == 0.0 {
            return;
        }
        let began = Instant::now();
        let mut solver = PartSolver::new(metric, width, budget);
        let Some(moves) = solver.repair(&improver.unsolved) else { return };
        improver.offer(moves.into_iter().collect(), Method::Beam);
        let work = improver.charge(solver.boards, seconds_per_board(improver, Metric::Single));

        // Most of these beams are too narrow for threads, so under a time limit it is the time that counts.
        let times_affordable = match improver.meter.time_for(share) {
            Some(time) => time / began.elapsed().as_secs_f64(),
            None => improver.meter.work_left() * share / work,
        };
        let wider = (width as f64 * times_affordable.min(REPAIR_GROWTH)) as usize;
        let wider = wider.min(improver.max_width()).min(MAX_WIDTH);
        if wider <= width {
            return;
        }
        width = wider;
    }
}

/// Solves a well-mixed board once, with the widest beams that the effort allows.
pub(super) fn solve_mixed(improver: &mut Improver<'_>) {
    let EffortMeter { metric, budget, .. } = improver.meter;
    let unsolved = &improver.unsolved;
    let size = unsolved.shape.size;
    let mut of_haul = improver.taxicab * 7 / 4;
    if is_long(size) {
        // Sorting takes no time to speak of, and leaves each tile about the square root of the length from home.
        let after_sorting = size.cells() * size.width().max(size.height()).isqrt();
        of_haul = if beam::has_room_for_regions(size) { of_haul.min(after_sorting) } else { 0 };
    }
    let single_moves = of_haul + MOVES_PER_TILE_IN_BLOCKS * unsolved.wrong_cells().count();
    let layers = if metric == Metric::Multi { single_moves / 2 } else { single_moves };

    // So narrow a beam runs on one thread.
    let share = improver.beam_share();
    let time = improver.meter.time_for(share);
    let seconds = time.unwrap_or(improver.meter.work_left() * share);
    let max_width = (improver.max_width() / MOST_THREADS).min(MAX_WIDTH);
    let width = ((seconds / (layers as f64 * seconds_per_board(improver, metric))) as usize).min(max_width);
    if width < MIN_WIDTH {
        return;
    }
    let mut controller = WidthController::new(width, max_width, time, layers, improver.taxicab);
    let mut solver = PartSolver::new(metric, width, budget);
    if let Some(moves) = solver.solve_mixed(unsolved, |depth, taxicab| controller.width(depth, taxicab)) {
        improver.offer(moves, Method::Beam);
    }
    improver.charge(controller.boards + solver.boards, seconds_per_board(improver, metric));
}

fn seconds_per_board(improver: &Improver<'_>, metric: Metric) -> f64 {
    seconds_per_beam_board(beam::region_size(improver.unsolved.shape.size), metric)
}
