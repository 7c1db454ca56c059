//! A beam that still gives a solution if it stalls.

use taquin_core::{Budget, Move};

use super::beam::{self, Outcome};
use super::construct::construct;
use super::repair::repair;
use crate::position::Position;

/// The width of the beams that solve a repair's small puzzles.
const REPAIR_WIDTH: usize = 1000;

/// As [`beam::search`], but finishes by [`repair`] if the beam stalls. The moves may then be longer than was asked.
pub(crate) fn beam_with_repair(
    start: &Position,
    shorter_than: usize,
    width: impl FnMut(usize, usize) -> usize,
    budget: &Budget,
) -> Option<Vec<Move>> {
    match beam::search(start, Some(shorter_than), width, budget) {
        Outcome::Solved(moves) => Some(moves),
        Outcome::Stalled(mut moves) => {
            let ending = repair(&start.after(&moves), |puzzle| solve_small(puzzle, budget))?;
            moves.extend(ending);
            Some(moves)
        }
        Outcome::Failed => None,
    }
}

/// By a beam, or by construction if that stalls too.
fn solve_small(puzzle: &Position, budget: &Budget) -> Option<Vec<Move>> {
    if let Outcome::Solved(moves) = beam::search(puzzle, None, |_, _| REPAIR_WIDTH, budget) {
        return Some(moves);
    }
    let moves = construct(puzzle, usize::MAX, budget).ok()?;
    Some(moves.iter().collect())
}
