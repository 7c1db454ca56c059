//! Exact distances and optimal moves for many boards of one size, as flat arrays.

use std::ops::ControlFlow;
use std::time::Duration;

use taquin_core::{Board, Budget, Metric, Move, Puzzle, Solvability};
use taquin_search::{Census, Quest, shortest};

use crate::error::require;
use crate::{Error, Limit, Method, Request, Tables, batch, defaults};

/// From so many small boards on, it is quicker to list every distance first.
const WORTH_A_CENSUS: usize = 4000;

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
type Row = (i32, [bool; 4]);

impl Distances {
    /// In place of the distance of a board that cannot reach the goal.
    pub const UNSOLVABLE: i32 = -1;

    /// In place of a distance that was not proven within the time limit.
    pub const UNPROVEN: i32 = -2;

    /// Each board's distance.
    pub fn of(&self, tiles: &[u32], budget: &Budget) -> Result<Vec<i32>, Error> {
        self.rows(tiles, false, budget, |(distance, _)| distance)
    }

    /// Each board's distance, and by [`Move`] whether that single-tile move brings it nearer. No move is marked on a
    /// board that has no distance.
    pub fn with_optimal_moves(&self, tiles: &[u32], budget: &Budget) -> Result<Vec<(i32, [bool; 4])>, Error> {
        require!(self.metric == Metric::Single, "optimal moves are given in the single-tile metric only");
        self.rows(tiles, true, budget, |row| row)
    }

    /// The board at an index, or why those tiles are none.
    pub fn board_at(&self, tiles: &[u32], index: usize) -> Result<Board, Error> {
        let (size, cells) = (self.goal.size(), self.goal.size().cells());
        Board::new(size, tiles[index * cells..][..cells].to_vec())
            .map_err(|error| Error::invalid(error).at(format_args!("row {index}")))
    }

    fn rows<T: Send>(
        &self,
        tiles: &[u32],
        with_moves: bool,
        budget: &Budget,
        keep: impl Fn(Row) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let (size, cells) = (self.goal.size(), self.goal.size().cells());
        require!(tiles.len().is_multiple_of(cells), "{} numbers do not make whole {size} boards", tiles.len());
        Request { method: Method::Optimal, metric: self.metric, ..Request::default() }.validate(&self.goal)?;
        let count = tiles.len() / cells;
        let mut rows = Vec::with_capacity(count);
        if cells <= Census::MAX_CELLS && count >= WORTH_A_CENSUS {
            let census = Census::new(&self.goal, self.metric);
            for (index, board) in tiles.chunks(cells).enumerate() {
                let Some(distance) = census.distance(board) else {
                    return Err(self.board_at(tiles, index).expect_err("it has no rank"));
                };
                let is_nearer = |step: Move| {
                    let (blank, mut after) = (board.iter().position(|&tile| tile == 0)?, [0; Census::MAX_CELLS]);
                    after[..cells].copy_from_slice(board);
                    after.swap(blank, size.blank_after(blank, step)?);
                    Some(census.distance(&after[..cells])? < distance)
                };
                let moves = if with_moves { Move::ALL.map(|step| is_nearer(step) == Some(true)) } else { [false; 4] };
                rows.push(keep((distance.map_or(Self::UNSOLVABLE, i32::from), moves)));
            }
            return Ok(rows);
        }
        // A bad row is found before any search, so that it wastes none.
        (0..count).try_for_each(|index| self.board_at(tiles, index).map(drop))?;
        self.tables.library(budget);
        let work = |index: usize, budget: &Budget| {
            let budget = budget.clone().with_time_limit(self.time_limit.or(Some(defaults::SEARCH_TIME)));
            let board = self.board_at(tiles, index).expect("it has been checked");
            let row = batch::isolated(|| self.search(&board, with_moves, count - index - 1, &budget));
            (row.ok().flatten().unwrap_or((Self::UNPROVEN, [false; 4])), size_of::<Row>())
        };
        batch::in_order(count, usize::MAX, budget, work, |_, row| {
            rows.push(keep(row));
            ControlFlow::Continue(())
        });
        if budget.cancel().is_cancelled() { Err(Error::Limit("interrupted".into())) } else { Ok(rows) }
    }

    /// `None` at a limit.
    fn search(&self, board: &Board, with_moves: bool, boards_ahead: usize, budget: &Budget) -> Option<Row> {
        let puzzle_of = |board: &Board| Puzzle::new(board, &self.goal).expect("the sizes agree");
        let (puzzle, quest) = (puzzle_of(board), Quest { metric: self.metric, boards_ahead, ..Quest::default() });
        if !Solvability::of(&puzzle).is_solvable() {
            return Some((Self::UNSOLVABLE, [false; 4]));
        }
        let prove = |puzzle: &Puzzle, quest: Quest| {
            Some(shortest(puzzle, quest, self.tables.library(budget), budget)).filter(|proof| proof.halt.is_none())
        };
        let (proof, mut moves) = (prove(&puzzle, quest)?, [false; 4]);
        let first = proof.solutions.first()?.iter().next();
        for (step, after) in
            Move::ALL.into_iter().filter(|_| with_moves).filter_map(|step| Some((step, board.after([step]).ok()?)))
        {
            // A neighbour is one nearer or one farther, so its search can stop short of the second.
            let quest = Quest { known_length: Some(proof.lower_bound + 1), ..quest };
            moves[step as usize] =
                first == Some(step) || prove(&puzzle_of(&after), quest)?.lower_bound < proof.lower_bound;
        }
        Some((proof.lower_bound as i32, moves))
    }
}
