//! A board's first solution, which is found before any effort is counted.

use taquin_core::{Budget, Metric, Moves};

use crate::approximate::{PartSolver, Shortfall, beam, construct, is_sparse, share_of_time};
use crate::position::Position;

/// The width of the beams in a first repair.
pub(super) const REPAIR_WIDTH: usize = 32;

/// What found a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Given,
    Construct,
    Beam,
    Optimal,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::Given => "given",
            Self::Construct => "construct",
            Self::Beam => "beam",
            Self::Optimal => "optimal",
        }
    }
}

/// A repair takes time for each cluster of wrong tiles, so with more than this it would not be quick.
const MAX_WRONG_TILES: usize = 5000;

/// A scramble so light that the mean distance from home is under this leaves a trail that can be followed.
const LIGHT_MEAN_DISTANCE: usize = 2;

/// Whether a position is worth repairing from the start: its wrong tiles are few, or all near home.
pub(super) fn is_lightly_scrambled(position: &Position) -> bool {
    let is_near = position.taxicab() < LIGHT_MEAN_DISTANCE * position.homes.len() && !position.shape.size.is_line();
    (is_near || is_sparse(position)) && position.wrong_cells().count() <= MAX_WRONG_TILES
}

/// The shortest of any `given` solution, a quick repair if that `may_search`, and a constructed one.
pub(super) fn first_solution(
    start: &Position,
    metric: Metric,
    given: Option<Moves>,
    may_search: bool,
    memory: usize,
    budget: &Budget,
) -> Result<(Moves, Method), Shortfall> {
    let mut found: Vec<(Moves, Method)> = given.into_iter().map(|moves| (moves, Method::Given)).collect();
    // Construction must still have time if the repair is cut short.
    let half_the_time = share_of_time(budget, 0.5);
    if may_search
        && start.homes.len() > beam::MAX_CELLS
        && is_lightly_scrambled(start)
        && let Some(moves) = PartSolver::new(metric, REPAIR_WIDTH, &half_the_time).repair(start)
    {
        found.push((moves.into_iter().collect(), Method::Beam));
    }

    // Construction may make a hundred million moves where a thousand would do. So it gets only the memory that the
    // moves in hand would fill at a byte each.
    let memory = found.iter().map(|(moves, _)| moves.len()).fold(memory, usize::min);
    match construct(start, memory, budget) {
        Ok(moves) => found.push((moves, Method::Construct)),
        Err(shortfall) if found.is_empty() => return Err(shortfall),
        Err(_) => {}
    }
    Ok(found.into_iter().min_by_key(|(moves, _)| moves.length(metric)).expect("there is a solution"))
}
