//! Solves a board whose wrong tiles are few, in moves and time that follow those tiles and not the board's size.
//!
//! Such a board comes from a short scramble, or from a beam that has stalled near the goal. Placing tiles line by line
//! would disturb all of it. Instead:
//!
//! 1. A beam takes the blank home along the trail of wrong tiles, and puts right what it can on the way.
//! 2. What it leaves falls into `clusters`, each an even permutation of some tiles that lie close together.
//! 3. Each cluster is solved as a small puzzle of its own, and those moves go in by `insertion` at the moment when the
//!    blank passes by. A cluster's puzzle is solved in the same way, if it is still too large for one beam.
//! 4. A cluster that will not come apart, as when a few tiles are very far from home, is solved by `three_cycles`.

mod clusters;
mod insertion;
mod three_cycles;

use taquin_core::{Budget, Metric, Move};

use super::beam::{self, Outcome};
use super::construct::construct_within;
use crate::position::{Position, length, straight_path};

/// A board is *sparse* if at most one tile in so many is wrong.
const CELLS_PER_WRONG_TILE: usize = 2;

/// The most levels of clusters within clusters.
const MAX_LEVELS: usize = 12;

/// Work that is not a beam's, counted as boards expanded: going over a position's cells several times, and setting up a beam.
const CELLS_PER_BOARD: usize = 5;
const BOARDS_TO_SET_UP_A_CELL: usize = 8;

/// The width of the beams that finish a three-cycle, which takes some twenty moves.
const THREE_CYCLE_WIDTH: usize = 200;

pub(crate) fn is_sparse(position: &Position) -> bool {
    !position.shape.size.is_line() && position.wrong_cells().count() * CELLS_PER_WRONG_TILE <= position.homes.len()
}

/// Repairs boards of at least two rows and columns. Its methods give `None` if the budget halts them.
pub(crate) struct Repairer<'a> {
    metric: Metric,
    /// Of every beam.
    width: usize,
    budget: &'a Budget,
    /// The boards that those beams have expanded, about.
    pub boards: usize,
}

impl<'a> Repairer<'a> {
    pub fn new(metric: Metric, width: usize, budget: &'a Budget) -> Self {
        Self { metric, width, budget, boards: 0 }
    }

    /// Solves a lightly scrambled position.
    pub fn solve(&mut self, start: &Position) -> Option<Vec<Move>> {
        let moves = self.retrace(start);
        self.finish_at(0, start, moves)
    }

    /// Solves a position that one beam can hold.
    pub fn solve_by_one_beam(&mut self, start: &Position) -> Option<Vec<Move>> {
        if start.taxicab() == 0 { Some(Vec::new()) } else { self.solve_cluster(0, start) }
    }

    /// Makes a solution from some moves that leave few tiles wrong.
    pub fn finish(&mut self, start: &Position, moves: Vec<Move>) -> Option<Vec<Move>> {
        self.finish_at(0, start, moves)
    }

    fn finish_at(&mut self, level: usize, start: &Position, mut moves: Vec<Move>) -> Option<Vec<Move>> {
        let mut end = start.after(&moves);
        for step in straight_path(end.shape.size, end.blank, end.shape.home) {
            end.slide(step);
            moves.push(step);
        }
        let taxicab = start.taxicab();
        self.boards += start.homes.len() / CELLS_PER_BOARD;
        insertion::insert_solutions(start, &moves, &end, &clusters::clusters(&end), |puzzle| {
            let is_much_smaller = |part: usize, whole: usize| part * 10 < whole * 9;
            let is_easier =
                is_much_smaller(puzzle.homes.len(), start.homes.len()) || is_much_smaller(puzzle.taxicab(), taxicab);
            if is_easier && level < MAX_LEVELS {
                self.solve_cluster(level + 1, puzzle)
            } else {
                self.solve_whole(puzzle)
            }
        })
    }

    fn solve_cluster(&mut self, level: usize, puzzle: &Position) -> Option<Vec<Move>> {
        let moves = if puzzle.homes.len() <= beam::MAX_CELLS {
            match self.run_beam(puzzle, self.width) {
                Outcome::Solved(moves) => moves,
                Outcome::Stalled(moves) => self.finish_at(level, puzzle, moves)?,
                Outcome::Failed => return self.solve_whole(puzzle),
            }
        } else if is_sparse(puzzle) {
            let moves = self.retrace(puzzle);
            self.finish_at(level, puzzle, moves)?
        } else {
            return self.solve_whole(puzzle);
        };
        Some(self.or_constructed(puzzle, moves))
    }

    /// Solves a cluster without taking it apart.
    fn solve_whole(&mut self, puzzle: &Position) -> Option<Vec<Move>> {
        if !is_sparse(puzzle) {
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

    /// The shorter of these moves and a constructed solution, which wins on a long thin cluster.
    fn or_constructed(&self, puzzle: &Position, moves: Vec<Move>) -> Vec<Move> {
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

    fn retrace(&mut self, start: &Position) -> Vec<Move> {
        beam::retrace(start, self.width, &mut self.boards, self.budget)
    }
}
