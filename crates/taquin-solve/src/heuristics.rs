//! The values of the built-in heuristics, and the audit of a user's own.

use taquin_core::{Board, Budget, Game, Goal, Verdict};
use taquin_search::textbook;
pub use taquin_search::textbook::{
    Algorithm, Audit, Cost, Expansion, Heuristic, Inconsistency, Overestimate, Textbook,
};

use crate::error::{Error, Unsolvable};
use crate::tables::Tables;

/// A heuristic's estimate of the single-tile moves from `board` to `goal`. Pattern tables are built if they are needed.
pub fn value(heuristic: Heuristic, board: &Board, goal: &Goal, tables: &Tables, budget: &Budget) -> Result<u64, Error> {
    let puzzle = match Game::new(board, &goal.for_board(board)?, None)? {
        Game::Ordinary(puzzle) => puzzle,
        Game::Variant(variant) => return Ok(textbook::heuristic_value_of_variant(heuristic, &variant)?),
    };
    if matches!(heuristic, Heuristic::WalkingDistance | Heuristic::Patterns) {
        // Tables hold only solvable boards.
        Unsolvable::check(Verdict::of_puzzle(board, &puzzle))?;
    }
    Ok(textbook::heuristic_value(heuristic, &puzzle, tables.store(budget), budget)?)
}

/// Looks for a board on which `estimate` is above the distance to `goal`, and for a move over which it falls by more
/// than 1. Up to 9 cells it looks at every board. Beyond, it solves so many samples, drawn by `seed`, and looks at
/// every board on their way to the goal.
///
/// ```
/// # use taquin_solve as taquin;
/// # use taquin_core::{Board, Goal};
/// use taquin::{Tables, heuristics};
///
/// // Counting the blank as a misplaced tile is a common slip.
/// let goal = Goal::Last.board("3x2".parse()?)?;
/// let misplaced = |board: &Board| board.tiles().iter().zip(goal.tiles()).filter(|(a, b)| a != b).count() as f64;
/// let audit = heuristics::audit(misplaced, &goal, 0, 0, &Tables::default(), &taquin::budget()?)?;
/// let fault = audit.overestimate.unwrap();
/// assert_eq!((fault.estimate, fault.distance), (2.0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn audit(
    estimate: impl Fn(&Board) -> f64 + Sync,
    goal: &Board,
    samples: u64,
    seed: u64,
    tables: &Tables,
    budget: &Budget,
) -> Result<Audit, Error> {
    Verdict::of_ordinary(goal, &Goal::Last)?;
    Ok(textbook::audit(&estimate, goal, samples, seed, tables.store(budget), budget)?)
}
