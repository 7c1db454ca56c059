//! Solves a board in parts, each small enough for one beam.
//!
//! A board with few wrong tiles comes from a short scramble, or from a beam that has stalled near the goal. Placing
//! tiles line by line would disturb all of it. It is *repaired*, in moves and time that follow those tiles and not its
//! size:
//!
//! 1. A beam takes the blank home along the trail of wrong tiles, and puts right what it can on the way.
//! 2. What it leaves falls into `clusters`, each an even permutation of some tiles that lie close together.
//! 3. Each cluster is solved as a puzzle of its own, and those moves go in by `insertion` when the blank passes by.
//! 4. A cluster that will not come apart, as when a few tiles are very far from home, is solved by `three_cycles`.
//!
//! A well-mixed board is solved in other stages:
//!
//! 1. Every tile is brought near its home: by a beam on a moving region, or on a long board by sorting.
//! 2. Those that are still far are fetched, by `carry`, and beams on `blocks` put all home.
//! 3. The few that those leave wrong are repaired.

mod blocks;
mod carry;
mod clusters;
mod insertion;
mod three_cycles;

use std::sync::atomic::{AtomicUsize, Ordering};

use taquin_core::{Budget, Metric, Move, Moves, on_threads};

use super::beam::{self, Outcome};
use super::construct::{construct_within, sort_strips};
use super::effort::{MOST_THREADS, share_of_time};
use crate::position::{Position, length, straight_path};
use crate::rectangle::is_long;
use crate::tasks::TaskQueue;

/// A narrower beam does no better than construction.
pub(crate) const MIN_WIDTH: usize = 8;

/// A board is *sparse* if at most one tile in so many is wrong.
const CELLS_PER_WRONG_TILE: usize = 2;

/// Blocks need the mean distance from home to be under this. From farther, they would leave too many tiles wrong.
const MAX_MEAN_DISTANCE_FOR_BLOCKS: usize = 4;

/// A well-mixed cluster takes far more moves than the others, so its beams are so many times narrower.
const MIXED_NARROWING: usize = 8;

/// Blocks take few of the moves and run side by side, so their beams are so many times wider than the one before them.
const BLOCK_WIDENING: usize = 2;

/// The share of the time left that a stage may take.
const STAGE_SHARE: f64 = 0.92;

/// The most levels of clusters within clusters.
const MAX_LEVELS: usize = 12;

/// The width of the beams that finish a three-cycle, which takes some twenty moves.
const THREE_CYCLE_WIDTH: usize = 100;

/// Work that is not a beam's, counted as boards expanded: going over a position's cells, and setting up a beam.
const CELLS_PER_BOARD: usize = 5;
const BOARDS_TO_SET_UP_A_CELL: usize = 8;

pub(crate) fn is_sparse(position: &Position) -> bool {
    !position.shape.size.is_line() && position.wrong_cells().count() * CELLS_PER_WRONG_TILE <= position.homes.len()
}

/// Its boards have at least two rows and columns. Its methods give `None` if the budget halts them.
pub(crate) struct PartSolver<'a> {
    metric: Metric,
    /// Of its beams.
    width: usize,
    budget: &'a Budget,
    /// How many clusters the puzzle in hand lies within.
    level: usize,
    /// The boards that those beams have expanded, about.
    pub boards: usize,
}

impl<'a> PartSolver<'a> {
    pub fn new(metric: Metric, width: usize, budget: &'a Budget) -> Self {
        Self { metric, width, budget, level: 0, boards: 0 }
    }

    /// Solves a lightly scrambled position.
    pub fn repair(&mut self, start: &Position) -> Option<Vec<Move>> {
        let moves = beam::retrace(start, self.width, &mut self.boards, self.budget);
        self.finish(start, moves)
    }

    /// Makes a solution from some moves that leave few tiles wrong.
    pub fn finish(&mut self, start: &Position, mut moves: Vec<Move>) -> Option<Vec<Move>> {
        let mut end = start.after(&moves);
        for step in straight_path(end.shape.size, end.blank, end.shape.home) {
            end.slide(step);
            moves.push(step);
        }
        let taxicab = start.taxicab();
        self.boards += start.homes.len() / CELLS_PER_BOARD;
        self.level += 1;
        let solution = insertion::insert_solutions(start, &moves, &end, &clusters::clusters(&end), |puzzle| {
            let is_much_smaller = |part: usize, whole: usize| part * 10 < whole * 9;
            let is_easier =
                is_much_smaller(puzzle.homes.len(), start.homes.len()) || is_much_smaller(puzzle.taxicab(), taxicab);
            if is_easier && self.level <= MAX_LEVELS { self.solve_part(puzzle) } else { self.solve_whole(puzzle) }
        });
        self.level -= 1;
        solution
    }

    /// Solves a well-mixed position. `width` is asked for that of its beams, given their moves so far and the distance
    /// left. Under a time limit each stage leaves some time, so that construction can finish whatever is cut short.
    pub fn solve_mixed(&mut self, start: &Position, mut width: impl FnMut(usize, usize) -> usize) -> Option<Moves> {
        let (mut position, way_back) = start.with_home_in_corner();
        let mut moves = if is_long(start.shape.size) { sort_strips(&mut position, self.budget)? } else { Moves::new() };
        let mut last_width = None;
        let haul_width = |layers, distance| *last_width.insert(width(layers, distance));
        for step in
            beam::search_by_regions(&mut position, self.metric, haul_width, &share_of_time(self.budget, STAGE_SHARE))
        {
            moves.push_or_cancel(step);
        }

        let mut ending = None;
        if position.taxicab() < MAX_MEAN_DISTANCE_FOR_BLOCKS * position.homes.len() {
            for step in blocks::fetch_stragglers(&mut position) {
                moves.push_or_cancel(step);
            }
            let budget = &share_of_time(self.budget, STAGE_SHARE);
            let mut solver =
                PartSolver { width: last_width.unwrap_or(self.width) * BLOCK_WIDENING, budget, boards: 0, ..*self };
            ending = solver.solve_by_blocks(&position);
            self.boards += solver.boards;
        }
        let ending = ending.or_else(|| construct_within(&position, usize::MAX, self.budget))?;
        ending.into_iter().chain(way_back).for_each(|step| moves.push_or_cancel(step));
        Some(moves)
    }

    fn solve_by_blocks(&mut self, start: &Position) -> Option<Vec<Move>> {
        let blocks = blocks::blocks(start);
        let mut solutions: Vec<Option<Vec<Move>>> = vec![None; blocks.len()];
        let threads = self.budget.threads().min(MOST_THREADS).min(blocks.len()).max(1);
        let budget = &self.budget.clone().with_threads(self.budget.threads() / threads);
        let tasks = TaskQueue::new(blocks.iter().zip(&mut solutions));
        let boards = AtomicUsize::new(0);
        on_threads(threads, || {
            let mut solver = PartSolver { budget, boards: 0, ..*self };
            while let Some((block, solution)) = tasks.next_unless_halted(budget) {
                *solution = solver.solve_part(&block.puzzle);
            }
            boards.fetch_add(solver.boards, Ordering::Relaxed);
        });
        self.boards += boards.into_inner();

        let mut moves = Vec::new();
        for (block, solution) in blocks.into_iter().zip(solutions) {
            moves.extend(block.approach);
            moves.extend(solution?);
        }
        self.finish(start, moves)
    }

    /// Solves a cluster or a block, in whichever way suits it.
    fn solve_part(&mut self, puzzle: &Position) -> Option<Vec<Move>> {
        let fits_a_beam = puzzle.homes.len() <= beam::MAX_CELLS;
        let moves = if puzzle.taxicab() == 0 {
            Vec::new()
        } else if !is_sparse(puzzle) && (!fits_a_beam || is_long(puzzle.shape.size)) {
            self.solve_mixed_cluster(puzzle)?
        } else if !fits_a_beam {
            self.repair(puzzle)?
        } else {
            match self.run_beam(puzzle, self.width) {
                Outcome::Solved(moves) => moves,
                Outcome::Stalled(moves) => self.finish(puzzle, moves)?,
                Outcome::Failed => return self.solve_whole(puzzle),
            }
        };
        Some(self.or_constructed(puzzle, moves))
    }

    fn solve_mixed_cluster(&mut self, puzzle: &Position) -> Option<Vec<Move>> {
        let width = self.width / MIXED_NARROWING;
        if width < MIN_WIDTH {
            return construct_within(puzzle, usize::MAX, self.budget);
        }
        let mut hauled = 0;
        let moves = self.solve_mixed(puzzle, |moves, _| {
            hauled = moves;
            width
        });
        self.boards += hauled * width;
        Some(moves?.into_iter().collect())
    }

    /// Solves a cluster without taking it apart.
    fn solve_whole(&mut self, puzzle: &Position) -> Option<Vec<Move>> {
        if !three_cycles::is_worth_trying(puzzle) {
            return construct_within(puzzle, usize::MAX, self.budget);
        }
        let moves = three_cycles::solve(puzzle, |small| {
            if small.homes.len() <= beam::MAX_CELLS
                && let Outcome::Solved(moves) = self.run_beam(small, THREE_CYCLE_WIDTH)
            {
                return Some(moves);
            }
            if self.budget.halt().is_some() { None } else { construct_within(small, usize::MAX, self.budget) }
        })?;
        Some(self.or_constructed(puzzle, moves))
    }

    /// The shorter of these moves and a constructed solution.
    fn or_constructed(&self, puzzle: &Position, moves: Vec<Move>) -> Vec<Move> {
        // Construction disturbs every cell between the wrong tiles, so it cannot beat so few moves.
        if moves.len() < 2 * puzzle.homes.len() {
            return moves;
        }
        match construct_within(puzzle, moves.len(), self.budget) {
            Some(constructed) if length(&constructed, self.metric) < length(&moves, self.metric) => constructed,
            _ => moves,
        }
    }

    fn run_beam(&mut self, puzzle: &Position, width: usize) -> Outcome {
        self.boards += BOARDS_TO_SET_UP_A_CELL * puzzle.homes.len();
        let count_layer = |_, _| {
            self.boards += width;
            width
        };
        beam::search(puzzle, self.metric, None, count_layer, self.budget)
    }
}
