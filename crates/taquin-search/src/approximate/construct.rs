//! A solution for any board, in time linear in its length.
//!
//! Carrying one tile costs three to five moves a step, nearly all wasted on going round it. So the long hauls are made
//! first, many tiles at once, by [`sort`]: that leaves every tile within a few cells of home. Then [`place`] puts them
//! home one at a time.

mod place;
mod sort;
mod workspace;

use taquin_core::{Budget, Move, Moves};

pub use self::workspace::Shortfall;
use self::workspace::{MOVES_PER_BYTE, Workspace};
use crate::position::{Position, Shape, straight_path};

/// As [`construct`], but as a list. It may give up once it has made more than `most_moves`.
pub(crate) fn construct_within(start: &Position, most_moves: usize, budget: &Budget) -> Option<Vec<Move>> {
    Some(construct(start, most_moves / MOVES_PER_BYTE, budget).ok()?.into_iter().collect())
}

/// Solves a solvable position, in moves that take at most `memory` bytes. A small board is never halted.
pub(crate) fn construct(start: &Position, memory: usize, budget: &Budget) -> Result<Moves, Shortfall> {
    let Shape { size, home: blank_home } = start.shape;
    if size.is_line() {
        return Ok(straight_path(size, start.blank, blank_home).into_iter().collect());
    }
    if start.taxicab() / MOVES_PER_BYTE > memory {
        return Err(Shortfall::OutOfMemory);
    }

    // Placing ends in the top left corner.
    let (position, way_back) = start.with_home_in_corner();
    let mut work = Workspace::new(&position, memory, budget);
    sort::sort(&mut work)?;
    place::place(&mut work)?;
    way_back.into_iter().for_each(|step| work.moves.push_or_cancel(step));
    Ok(work.moves)
}

/// Makes only the long hauls, and returns their moves. `None` if the budget halts it.
pub(super) fn sort_strips(position: &mut Position, budget: &Budget) -> Option<Moves> {
    let mut work = Workspace::new(position, usize::MAX, budget);
    sort::sort(&mut work).ok()?;
    work.moves.iter().for_each(|step| position.slide(step));
    Some(work.moves)
}
