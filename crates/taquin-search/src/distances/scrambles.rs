//! Boards at an exact distance from the goal.
//!
//! Where all of them can be listed, one is drawn uniformly. Otherwise a random walk is lengthened until a search proves
//! its end to be that far away, which favours the boards that walks reach easily.

use std::fmt;
use std::sync::Arc;

use taquin_core::random::{Purpose, Stream};
use taquin_core::{Board, Budget, Halt, Move, Moves, Puzzle, Size};

use crate::position::Shape;
use crate::{SearchOptions, TableStore, shortest};

/// Listing gives up at a distance with so many boards. No board of up to 10 cells has as many.
const MAX_LISTED: usize = 150_000;

/// Past this distance on a board of over 16 cells, proving a plain walk's length is too slow. Walks then take tiles
/// away from home whenever they can, which keeps the taxicab distance close to the length.
const LONGEST_PLAIN_WALK: u64 = 50;

/// The greatest distances with the blank's home in a corner, from the complete searches published with
/// lightln2's SlidingTilesSolver. Those of smaller boards are found by listing.
const DIAMETERS: [(usize, usize, u64); 6] = [(6, 2, 80), (7, 2, 108), (8, 2, 140), (4, 3, 53), (5, 3, 84), (4, 4, 80)];

/// Draws boards whose shortest solution has exactly so many single-tile moves.
#[derive(Clone, Debug)]
pub struct AtDistance {
    goal: Board,
    distance: u64,
    seed: u64,
    listed: Option<Arc<Listed>>,
}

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
    #[error("not found: {}", if *.0 == Halt::Interrupted { "interrupted" } else { "the time ran out; raise --time-limit" })]
    NotFound(Halt),
}

impl AtDistance {
    /// Larger boards are not listed, unless they are one line, which takes no time.
    pub const MOST_CELLS_LISTED: usize = 16;

    /// The boards at `distance` from `goal`, under `seed`.
    pub fn new(goal: Board, distance: u64, seed: u64) -> Result<Self, DistanceError> {
        let (size, shape) = (goal.size(), Shape::of(goal.size(), goal.blank()).0);
        let known = DIAMETERS
            .iter()
            .find(|known| (known.0, known.1, 0) == (shape.size.width(), shape.size.height(), shape.home));
        if let Some(&(_, _, diameter)) = known.filter(|known| distance > known.2) {
            return Err(DistanceError::BeyondDiameter { size, diameter });
        }
        let listed = Listed::new(&goal, distance)
            .transpose()
            .map_err(|diameter| DistanceError::BeyondDiameter { size, diameter })?;
        Ok(Self { goal, distance, seed, listed: listed.map(Arc::new) })
    }

    /// The same under another seed, without listing the boards again.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How the boards are distributed.
    pub fn distribution(&self) -> Distribution {
        match &self.listed {
            Some(boards) => Distribution::Uniform(boards.len()),
            None if self.goal.size().cells() > 16 && self.distance > LONGEST_PLAIN_WALK => Distribution::OutwardWalks,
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
        let (mut board, mut reached, mut failures) = (self.goal.clone(), 0, 0_u64);
        while reached < self.distance {
            // A board may be farther than all its neighbours, so each failure allows a longer walk and a small loss.
            let detour = 2 * stream.below(1 + failures.min(8) as usize) as u64;
            let length = (self.distance - reached).saturating_add(detour);
            let next = self.walk(&board, length, &mut stream, budget)?;
            let puzzle = Puzzle::new(&next, &self.goal).expect("the sizes are the same");
            let known_length = Some(reached + length).filter(|&length| length <= self.distance);
            let proof = shortest(
                &puzzle,
                SearchOptions { known_length, boards_ahead, ..SearchOptions::default() },
                store,
                budget,
            );
            if let Some(halt) = proof.halt {
                return Err(DistanceError::NotFound(halt));
            }
            failures = if proof.lower_bound > reached { 0 } else { failures + 1 };
            if proof.lower_bound + failures / 32 >= reached {
                let excess = proof.lower_bound.saturating_sub(self.distance) as usize;
                let way_back = proof.solutions.iter().flat_map(Moves::iter).take(excess);
                (board, reached) =
                    (next.after(way_back).expect("a solution is legal"), proof.lower_bound.min(self.distance));
            }
        }
        Ok(board)
    }

    /// The end of a walk that never undoes a move.
    fn walk(&self, from: &Board, length: u64, stream: &mut Stream, budget: &Budget) -> Result<Board, DistanceError> {
        let (size, homes, mut board) = (from.size(), self.goal.cells_of_tiles(), from.clone());
        let (outward, mut undo) = (self.distribution() == Distribution::OutwardWalks, None);
        for made in 0..length {
            if let Some(halt) = (made % 4096 == 0).then(|| budget.halt()).flatten() {
                return Err(DistanceError::NotFound(halt));
            }
            let mut choices: Vec<(Move, usize)> =
                size.moves_from(board.blank()).filter(|(step, _)| Some(*step) != undo).collect();
            let leaves_home = |&(_, cell): &(Move, usize)| {
                let home = homes[board.tiles()[cell] as usize] as usize;
                size.taxicab(board.blank(), home) > size.taxicab(cell, home)
            };
            if outward && choices.iter().any(leaves_home) {
                choices.retain(leaves_home);
            }
            let step = choices[stream.below(choices.len())].0;
            board.slide(step);
            undo = Some(step.opposite());
        }
        Ok(board)
    }
}

/// The boards at a distance, in a fixed order.
#[derive(Debug)]
enum Listed {
    /// Four bits a cell, the first lowest.
    Packed(Vec<u64>),
    Whole(Vec<Board>),
}

impl Listed {
    /// Or the greatest distance, if that is less. `None` if there are too many to list.
    fn new(goal: &Board, distance: u64) -> Option<Result<Self, u64>> {
        let size = goal.size();
        if size.is_line() {
            let diameter = goal.blank().max(size.cells() - 1 - goal.blank()) as u64;
            let moved = |step: Move| goal.after((0..distance).map(|_| step)).ok();
            let mut boards: Vec<Board> = Move::ALL.into_iter().filter_map(moved).collect();
            boards.dedup();
            return Some(if distance > diameter { Err(diameter) } else { Ok(Self::Whole(boards)) });
        }
        let packed = (size.cells() <= AtDistance::MOST_CELLS_LISTED)
            .then(|| goal.tiles().iter().rev().fold(0, |packed, &tile| packed << 4 | u64::from(tile)))?;
        let (mut older, mut last) = (Vec::new(), vec![packed]);
        for reached in 0..distance {
            let mut next = Vec::new();
            for &board in &last {
                let blank = (0..size.cells()).find(|cell| board >> (4 * cell) & 15 == 0).expect("a board has a blank");
                next.extend(size.moves_from(blank).map(|(_, cell)| {
                    let tile = board >> (4 * cell) & 15;
                    board ^ tile << (4 * cell) ^ tile << (4 * blank)
                }));
            }
            next.sort_unstable();
            next.dedup();
            // Every board two layers back that is among them comes up in turn, as both are in order.
            let mut older_boards = older.iter().peekable();
            next.retain(|board: &u64| {
                while older_boards.next_if(|&older| older < board).is_some() {}
                older_boards.peek() != Some(&board)
            });
            next.shrink_to_fit();
            match next.len() {
                0 => return Some(Err(reached)),
                MAX_LISTED.. => return None,
                _ => (older, last) = (last, next),
            }
        }
        Some(Ok(Self::Packed(last)))
    }

    fn len(&self) -> usize {
        match self {
            Self::Packed(boards) => boards.len(),
            Self::Whole(boards) => boards.len(),
        }
    }

    fn board(&self, index: usize, size: Size) -> Board {
        match self {
            Self::Packed(boards) => {
                let tiles = (0..size.cells()).map(|cell| (boards[index] >> (4 * cell) & 15) as u32);
                Board::new(size, tiles.collect()).expect("it was packed from a board")
            }
            Self::Whole(boards) => boards[index].clone(),
        }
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
