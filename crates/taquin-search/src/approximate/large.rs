//! A short solution of a well-mixed board that is too large for one beam, in three stages.
//!
//! 1. A beam on a moving region brings every tile near its home.
//! 2. Beams on `blocks` put them home.
//! 3. The few that those leave wrong are repaired.

use std::sync::Mutex;

use taquin_core::{Budget, Metric, Move, Moves, on_threads};

use super::beam;
use super::blocks::{Block, blocks};
use super::construct::construct;
use super::repair::Repairer;
use super::width::WidthController;
use crate::position::Position;
use crate::tasks::TaskQueue;

/// Blocks are solved once the mean distance from home is under this. From farther, too many tiles would be left wrong.
const BLOCKS_MEAN_DISTANCE: usize = 4;

/// The solution, unless the budget halts it or the memory is too little, and the boards that the last two stages expand.
pub(crate) fn solve_large(
    start: &Position,
    metric: Metric,
    controller: &mut WidthController,
    memory: usize,
    budget: &Budget,
) -> (Option<Moves>, usize) {
    let (mut position, way_back) = start.with_home_in_corner();
    let mut moves = beam::search_by_regions(&mut position, |depth, taxicab| controller.width(depth, taxicab), budget);
    if crate::knob!("V", 0) > 0.0 {
        eprintln!("beam {} left {} time left {:?}", moves.len(), position.taxicab(), budget.time_left());
    } // KNOB

    let mut boards = 0;
    let is_near = position.taxicab() < BLOCKS_MEAN_DISTANCE * position.homes.len();
    let width = controller.last_width() * crate::knob!("RW", 2) as usize;
    let by_blocks = if is_near { finish_by_blocks(&position, metric, width, &mut boards, budget) } else { None };
    let Some(ending) = by_blocks.or_else(|| Some(construct(&position, memory, budget).ok()?.into_iter().collect()))
    else {
        return (None, boards);
    };
    ending.into_iter().chain(way_back).for_each(|step| moves.push_or_cancel(step));
    if crate::knob!("V", 0) > 0.0 {
        eprintln!("done {} time left {:?}", moves.len(), budget.time_left());
    } // KNOB
    (Some(moves), boards)
}

fn finish_by_blocks(
    start: &Position,
    metric: Metric,
    width: usize,
    boards: &mut usize,
    budget: &Budget,
) -> Option<Vec<Move>> {
    let blocks = blocks(start);
    let mut solutions: Vec<Option<Vec<Move>>> = vec![None; blocks.len()];
    let threads = budget.threads().min(blocks.len());
    let beam_budget = &budget.clone().with_threads(budget.threads() / threads);
    let tasks = TaskQueue::new(blocks.iter().zip(&mut solutions));
    let boards_expanded = Mutex::new(&mut *boards);
    on_threads(threads, || {
        let mut repairer = Repairer::new(metric, width, beam_budget);
        while let Some((block, solution)) = tasks.next_unless_halted(budget) {
            *solution = repairer.solve_by_one_beam(&block.puzzle);
        }
        **boards_expanded.lock().expect("no worker panicked") += repairer.boards;
    });

    let mut moves = Vec::new();
    for (Block { approach, .. }, solution) in blocks.into_iter().zip(solutions) {
        moves.extend(approach);
        moves.extend(solution?);
    }
    if crate::knob!("V", 0) > 0.0 {
        let e = start.after(&moves);
        eprintln!("blocks {} left {} wrong {}", moves.len(), e.taxicab(), e.wrong_cells().count());
    } // KNOB
    let mut repairer = Repairer::new(metric, width, budget);
    let solution = repairer.finish(start, moves);
    *boards += repairer.boards;
    solution
}
