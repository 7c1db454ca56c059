//! Exact distances and optimal moves for many boards of one size, as flat arrays.

use std::ops::ControlFlow;
use std::time::Duration;

use taquin_core::{Board, Budget, GoalError, Metric, Move, Puzzle, Solvability};
use taquin_search::{Census, Proof, SearchOptions, shortest};

use crate::error::{Error, RequestError, Stop};
use crate::request::{Limit, Method, Request};
use crate::tables::Tables;
use crate::{batch, defaults};

/// From so many small boards on, it is quicker to list every distance first.
const WORTH_A_CENSUS: usize = 4000;

/// How far a board is from its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    /// A shortest solution has so many moves.
    Exact(u32),
    /// The board cannot reach the goal.
    Unsolvable,
    /// The time limit came before a proof.
    Unproven,
}

/// Finds exact distances to one goal. Boards are given as their tiles, row by row, one board after another.
#[derive(Clone, Debug)]
pub struct Distances {
    /// The goal.
    pub goal: Board,
    /// What counts as one move.
    pub metric: Metric,
    /// The time for each board.
    pub time_limit: Limit<Duration>,
    /// The tables to use.
    pub tables: Tables,
}

/// A distance, and by [`Move`] whether that move is the first of a shortest solution.
type Row = (Distance, [bool; 4]);

const NO_MOVES: [bool; 4] = [false; 4];

impl Distances {
    /// Each board's distance.
    pub fn of(&self, tiles: &[u32], budget: &Budget) -> Result<Vec<Distance>, Error> {
        self.rows(tiles, false, budget, |(distance, _)| distance)
    }

    /// Each board's distance, and by [`Move`] whether that single-tile move brings it nearer. No move is marked on a
    /// board that has no exact distance.
    pub fn with_optimal_moves(&self, tiles: &[u32], budget: &Budget) -> Result<Vec<(Distance, [bool; 4])>, Error> {
        if self.metric != Metric::Single {
            return Err(RequestError::OptimalMovesAreSingle.into());
        }
        self.rows(tiles, true, budget, |row| row)
    }

    /// The board at an index, or why those tiles are none.
    pub fn board_at(&self, tiles: &[u32], index: usize) -> Result<Board, Error> {
        let size = self.goal.size();
        Board::new(size, tiles[index * size.cells()..][..size.cells()].to_vec())
            .map_err(|error| Error::invalid(error).at(format_args!("row {index}")))
    }

    fn rows<T: Send>(
        &self,
        tiles: &[u32],
        with_moves: bool,
        budget: &Budget,
        keep: impl Fn(Row) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        if !self.goal.is_ordinary() {
            return Err(GoalError::NotOrdinary.into());
        }
        let cells = self.goal.size().cells();
        if !tiles.len().is_multiple_of(cells) {
            return Err(RequestError::PartOfABoard { numbers: tiles.len(), cells }.into());
        }
        Request { method: Method::Optimal, metric: self.metric, ..Request::default() }.validate(&self.goal)?;
        let count = tiles.len() / cells;
        let mut rows = Vec::with_capacity(count);

        if cells <= Census::MAX_CELLS && count >= WORTH_A_CENSUS {
            let census = Census::new(&self.goal, self.metric);
            for (index, board) in tiles.chunks(cells).enumerate() {
                match self.look_up(board, with_moves, &census) {
                    Some(row) => rows.push(keep(row)),
                    None => return Err(self.board_at(tiles, index).expect_err("it has no rank")),
                }
            }
            return Ok(rows);
        }

        // A bad row is found before any search, so that it wastes none.
        for index in 0..count {
            self.board_at(tiles, index)?;
        }
        self.tables.build_on(budget);
        let work = |index: usize, budget: &Budget| {
            let budget = budget.clone().with_time_limit(self.time_limit.or(Some(defaults::SEARCH_TIME)));
            let board = self.board_at(tiles, index).expect("it has been checked");
            let row = batch::isolated(|| self.search(&board, with_moves, count - index - 1, &budget));
            (row.ok().flatten().unwrap_or((Distance::Unproven, NO_MOVES)), size_of::<Row>())
        };
        batch::in_order(count, count, budget, work, |_, row| {
            rows.push(keep(row));
            ControlFlow::Continue(())
        });
        if budget.cancel().is_cancelled() { Err(Stop::Interrupted.into()) } else { Ok(rows) }
    }

    /// `None` if the tiles are no board.
    #[inline]
    fn look_up(&self, tiles: &[u32], with_moves: bool, census: &Census) -> Option<Row> {
        let Some(distance) = census.distance(tiles)? else { return Some((Distance::Unsolvable, NO_MOVES)) };
        let distance_after = |step: Move| {
            let blank = tiles.iter().position(|&tile| tile == 0)?;
            let after = &mut [0; Census::MAX_CELLS][..tiles.len()];
            after.copy_from_slice(tiles);
            after.swap(blank, self.goal.size().blank_after(blank, step)?);
            census.distance(after)?
        };
        let is_nearer = |step: Move| distance_after(step).is_some_and(|after| after < distance);
        Some((Distance::Exact(distance.into()), if with_moves { Move::ALL.map(is_nearer) } else { NO_MOVES }))
    }

    /// `None` at a limit.
    fn search(&self, board: &Board, with_moves: bool, boards_ahead: usize, budget: &Budget) -> Option<Row> {
        let puzzle_of = |board: &Board| Puzzle::new(board, &self.goal).expect("the sizes agree");
        let prove = |puzzle: &Puzzle, known_length: Option<u64>| -> Option<Proof> {
            let options = SearchOptions { metric: self.metric, boards_ahead, known_length, ..SearchOptions::default() };
            let proof = shortest(puzzle, options, self.tables.store(budget), budget);
            if proof.halt.is_some() { None } else { Some(proof) }
        };
        let puzzle = puzzle_of(board);
        if !Solvability::of(&puzzle).is_solvable() {
            return Some((Distance::Unsolvable, NO_MOVES));
        }
        let proof = prove(&puzzle, None)?;
        let distance = proof.lower_bound;
        let mut moves = NO_MOVES;
        if with_moves {
            let first_move = proof.solutions.first()?.iter().next();
            for step in Move::ALL {
                let Ok(neighbour) = board.after([step]) else { continue };
                // A neighbour is one nearer or one farther, so its search can stop short of the second.
                moves[step as usize] = first_move == Some(step)
                    || prove(&puzzle_of(&neighbour), Some(distance + 1))?.lower_bound < distance;
            }
        }
        Some((Distance::Exact(distance as u32), moves))
    }
}
