//! A solution for any board, in time linear in its length.
//!
//! Carrying one tile costs three to five moves a step, nearly all wasted on going round it. So the long hauls are made
//! first, many tiles at once, by [`sort`]: that leaves every tile within a few cells of home. Then [`place`] puts them
//! home one at a time.

mod place;
mod sort;

use taquin_core::{Budget, Move, Moves, Progress};

use crate::Shortfall;
use crate::position::{Position, reversed};

/// The budget is consulted once in so many moves, about.
const MOVES_PER_POLL: usize = 1 << 18;

/// A board being solved. Each cell holds its tile's home as `row << 16 | column`.
struct Work<'a> {
    width: usize,
    height: usize,
    homes: Vec<u32>,
    blank: usize,
    moves: Moves,
    memory: usize,
    budget: &'a Budget,
    next_poll: usize,
}

impl Work<'_> {
    /// Moves the blank to a cell next to it.
    #[inline(always)]
    fn step_to(&mut self, target: usize) {
        self.moves.push(Move::of_blank(self.blank, target, self.width));
        self.homes.swap(self.blank, target);
        self.blank = target;
    }

    fn poll(&mut self) -> Result<(), Shortfall> {
        if self.moves.len() >= self.next_poll {
            self.next_poll = self.moves.len() + MOVES_PER_POLL;
            self.budget.report(Progress::Moves { made: self.moves.len() as u64 });
            if self.moves.len() / 4 > self.memory {
                return Err(Shortfall::OutOfMemory);
            }
            self.budget.halt().map_or(Ok(()), |halt| Err(Shortfall::Halted(halt)))?;
        }
        Ok(())
    }
}

/// Solves a solvable position, in moves that take at most `memory` bytes. A small board is never halted.
pub(crate) fn construct(start: &Position, memory: usize, budget: &Budget) -> Result<Moves, Shortfall> {
    let size = start.shape.size;
    if size.is_line() {
        return Ok(straight(start, start.blank, start.shape.home).into_iter().collect());
    }
    if start.taxicab() / 4 > memory {
        return Err(Shortfall::OutOfMemory);
    }
    let packed = |&home: &u32| {
        let (row, column) = size.row_and_column(home as usize);
        (row << 16 | column) as u32
    };
    // Placing ends in the top left corner. So the goal is first changed to one whose blank has walked there.
    let to_corner = straight(start, start.shape.home, 0);
    let new_homes = Position::solved_by(size, start.shape.home, &to_corner).homes;
    let homes = start.homes.iter().map(|&home| packed(&new_homes[home as usize])).collect();
    let (width, height, moves) = (size.width(), size.height(), Moves::new());
    let mut work = Work { width, height, homes, blank: start.blank, moves, memory, budget, next_poll: MOVES_PER_POLL };
    sort::sort(&mut work)?;
    place::place(&mut work)?;
    work.moves.extend(reversed(&to_corner));
    Ok(work.moves)
}

/// Takes the blank from one cell to another, along a column and then a row.
pub(crate) fn straight(position: &Position, from: usize, to: usize) -> Vec<Move> {
    let size = position.shape.size;
    let (from, to) = (size.row_and_column(from), size.row_and_column(to));
    let vertical = std::iter::repeat_n(if to.0 > from.0 { Move::Up } else { Move::Down }, from.0.abs_diff(to.0));
    vertical
        .chain(std::iter::repeat_n(if to.1 > from.1 { Move::Left } else { Move::Right }, from.1.abs_diff(to.1)))
        .collect()
}
