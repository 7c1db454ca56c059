//! Boards at an exact distance from the goal.
//!
//! Where all of them can be listed, one is drawn uniformly. Otherwise a random walk is lengthened until a search proves
//! its end to be that far away, which favours the boards that walks reach easily.

use std::fmt;
use std::sync::Arc;

use taquin_core::random::{Purpose, Stream};
use taquin_core::{Board, Budget, Halt, Label, Move, Moves, Puzzle, Size, Variant};

use super::listing::{BoardList, Listing, list};
use crate::limits::{NIBBLE_CELLS, QUICK_SEARCH_CELLS};
use crate::optimal::{Proof, SearchOptions, shortest};
use crate::position::Shape;
use crate::tables::TableStore;
use crate::variant;

/// Past this distance, on a board too large for a quick search, proving a plain walk's length is too slow. Walks then
/// take tiles away from home whenever they can, which keeps the taxicab distance close to the length.
const LONGEST_PLAIN_WALK: u64 = 50;

/// Each failure in a row lets the next walk be two moves longer, up to so many times.
const MAX_DETOURS: u64 = 8;

/// For each so many failures in a row, a walk's end may be one move nearer the goal and still be taken.
const FAILURES_PER_LOSS: u64 = 32;

const MOVES_PER_POLL: u64 = 4096;

/// Widths and heights, with the greatest distance when the blank's home is in a corner. They are from the complete
/// searches published with lightln2's SlidingTilesSolver. Those of smaller boards are found by listing.
const DIAMETERS: [(usize, usize, u64); 6] = [(6, 2, 80), (7, 2, 108), (8, 2, 140), (4, 3, 53), (5, 3, 84), (4, 4, 80)];

/// Draws boards whose shortest solution has exactly so many single-tile moves.
#[derive(Clone, Debug)]
pub struct AtDistance {
    goal: Board,
    distance: u64,
    seed: u64,
    listed: Option<Arc<BoardList>>,
    prove: Prover,
}

/// Finds a board's distance from the goal. Each kind of puzzle has its own, so that a build can leave one out.
type Prover = fn(&Board, &Board, SearchOptions, &TableStore, &Budget) -> Proof;

/// How the boards drawn are distributed. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distribution {
    /// Each of this many boards is equally likely.
    Uniform(usize),
    /// They are the ends of random walks.
    Walks,
    /// They are the ends of random walks that take tiles away from home whenever they can.
    OutwardWalks,
}

/// Why no board was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum DistanceError {
    #[error("no {size} board is more than {diameter} moves from this goal")]
    BeyondDiameter { size: Size, diameter: u64 },
    #[error("boards at a distance need a goal with no ?; a partial goal has uniform scrambles")]
    PartialGoal,
    #[error("not found: {}", if *.0 == Halt::Interrupted { "interrupted" } else { "the time ran out" })]
    NotFound(Halt),
}

fn published_diameter(goal: &Board) -> Option<u64> {
    let (shape, _) = Shape::of(goal.size(), goal.blank());
    if shape.home != 0 || !goal.is_ordinary() {
        return None;
    }
    let is_size = |width: usize, height: usize| width == shape.size.width() && height == shape.size.height();
    let (_, _, diameter) = DIAMETERS.into_iter().find(|&(width, height, _)| is_size(width, height))?;
    Some(diameter)
}

impl AtDistance {
    /// Larger boards are not listed, unless they are one line, which takes no time.
    pub const MOST_CELLS_LISTED: usize = NIBBLE_CELLS;

    /// The boards at `distance` from an ordinary goal, under `seed`.
    pub fn new(goal: Board, distance: u64, seed: u64) -> Result<Self, DistanceError> {
        Self::with_prover(goal, distance, seed, |board, goal, options, store, budget| {
            shortest(&Puzzle::new(board, goal).expect("the goal's moves lead to it"), options, store, budget)
        })
    }

    /// The same for a goal with walls, letters or identical tiles.
    pub fn of_variant(goal: Board, distance: u64, seed: u64) -> Result<Self, DistanceError> {
        if goal.labels().any(|label| label == Label::ANY) {
            return Err(DistanceError::PartialGoal);
        }
        Self::with_prover(goal, distance, seed, |board, goal, options, store, budget| {
            variant::shortest(
                &Variant::new(board, goal, None).expect("the goal's moves lead to it"),
                options,
                store,
                budget,
            )
        })
    }

    fn with_prover(goal: Board, distance: u64, seed: u64, prove: Prover) -> Result<Self, DistanceError> {
        let size = goal.size();
        if let Some(diameter) = published_diameter(&goal)
            && distance > diameter
        {
            return Err(DistanceError::BeyondDiameter { size, diameter });
        }
        let listed = match list(&goal, distance) {
            Listing::Complete(boards) => Some(Arc::new(boards)),
            Listing::TooLarge => None,
            Listing::BeyondDiameter(diameter) => return Err(DistanceError::BeyondDiameter { size, diameter }),
        };
        Ok(Self { goal, distance, seed, listed, prove })
    }

    /// The same under another seed, without listing the boards again.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How the boards are distributed.
    pub fn distribution(&self) -> Distribution {
        let is_slow_to_prove = self.goal.size().cells() > QUICK_SEARCH_CELLS && self.distance > LONGEST_PLAIN_WALK;
        match &self.listed {
            Some(boards) => Distribution::Uniform(boards.len()),
            None if is_slow_to_prove && self.goal.is_ordinary() => Distribution::OutwardWalks,
            None => Distribution::Walks,
        }
    }

    /// Board `number`, which depends on nothing else but the goal, the distance and the seed. `boards_ahead` is as in
    /// [`SearchOptions`].
    pub fn board(
        &self,
        number: u64,
        boards_ahead: usize,
        store: &TableStore,
        budget: &Budget,
    ) -> Result<Board, DistanceError> {
        let mut stream = Stream::new(self.seed, Purpose::Scramble, [number, 1, self.distance]);
        if let Some(boards) = &self.listed {
            return Ok(boards.board(stream.below(boards.len()), self.goal.size()));
        }
        let mut board = self.goal.clone();
        let mut reached = 0;
        // The walks in a row that ended no farther away than they began.
        let mut failures = 0;
        while reached < self.distance {
            // 1. Walk on by the distance that is missing. A board may be farther than all its neighbours, so after a
            //    failure the walk may be longer.
            let detours = stream.below(1 + MAX_DETOURS.min(failures) as usize) as u64;
            let length = (self.distance - reached).saturating_add(2 * detours);
            let end = self.walk(&board, length, &mut stream, budget)?;

            // 2. Find the distance of its end. The way back is a known solution, unless it overshoots: then the search
            //    must give moves, to step back along.
            let way_back = reached + length;
            let known_length = if way_back <= self.distance { Some(way_back) } else { None };
            let options = SearchOptions { known_length, boards_ahead, ..SearchOptions::default() };
            let proof = (self.prove)(&end, &self.goal, options, store, budget);
            if let Some(halt) = proof.halt {
                return Err(DistanceError::NotFound(halt));
            }
            let end_distance = proof.lower_bound;

            // 3. Go on from there, unless it lost more ground than the failures allow.
            failures = if end_distance > reached { 0 } else { failures + 1 };
            if end_distance + failures / FAILURES_PER_LOSS >= reached {
                let excess = end_distance.saturating_sub(self.distance) as usize;
                let steps_back = proof.solutions.iter().flat_map(Moves::iter).take(excess);
                board = end.after(steps_back).expect("a solution is legal");
                reached = end_distance.min(self.distance);
            }
        }
        Ok(board)
    }

    /// The end of a walk that undoes a move only in a dead end.
    fn walk(&self, from: &Board, length: u64, stream: &mut Stream, budget: &Budget) -> Result<Board, DistanceError> {
        let size = from.size();
        let is_outward = self.distribution() == Distribution::OutwardWalks;
        let homes = if is_outward { self.goal.cells_of_tiles() } else { Vec::new() };
        let mut board = from.clone();
        let mut undo = None;
        for made in 0..length {
            if made % MOVES_PER_POLL == 0
                && let Some(halt) = budget.halt()
            {
                return Err(DistanceError::NotFound(halt));
            }
            let mut choices: Vec<(Move, usize)> =
                size.moves_from(board.blank()).filter(|&(_, cell)| board.tiles()[cell] != Label::WALL.0).collect();
            if choices.len() > 1 {
                choices.retain(|&(step, _)| Some(step) != undo);
            }
            let leaves_home = |&(_, cell): &(Move, usize)| {
                let home = homes[board.tiles()[cell] as usize] as usize;
                size.taxicab(board.blank(), home) > size.taxicab(cell, home)
            };
            if is_outward && choices.iter().any(leaves_home) {
                choices.retain(leaves_home);
            }
            let (step, _) = choices[stream.below(choices.len())];
            board.slide(step);
            undo = Some(step.opposite());
        }
        Ok(board)
    }
}

impl fmt::Display for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uniform(1) => f.write_str("all the same: only one board is at this distance"),
            Self::Uniform(count) => write!(f, "uniform over all {count} boards at this distance"),
            Self::Walks => f.write_str("not uniform: the ends of random walks, each proven to be at this distance"),
            Self::OutwardWalks => f.write_str(
                "not uniform: the ends of random walks that take tiles away from home, each proven to be at this distance",
            ),
        }
    }
}
