//! Following one try of a chain step by step, with its energy.

use serde::Serialize;
use taquin_chain::{Chain, Landscape, Walk, Walker, WhenStuck};
use taquin_core::{Board, Budget, Move, Puzzle, Verdict};

use crate::error::{Error, RequestError, Stop, Unsolvable};
use crate::request::require_every_method;

/// The budget is looked at once in so many steps.
const STEPS_PER_POLL: u64 = 4096;

/// The steps of a chain's first try, which are those that `solve` takes with the same seed. Each is a move, or `None`
/// for a rejected proposal. They end at the goal, or where the walk sticks.
pub struct Watch {
    walker: Walker,
    landscape: Landscape,
    board: Board,
    goal: Board,
    status: WatchStatus,
}

/// How a watched chain stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum WatchStatus {
    /// It can go on.
    Running,
    /// It is at the goal.
    Solved,
    /// It has no allowed move.
    Stuck,
}

/// A stretch of a watched chain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Watched {
    /// Each step, with the energy after it.
    pub steps: Vec<(Option<Move>, f64)>,
    /// How the chain stands after them.
    pub status: WatchStatus,
}

impl Watch {
    /// The chain at its start.
    pub fn new(chain: &Chain, start: &Board, goal: &Board, seed: u64) -> Result<Self, Error> {
        require_every_method()?;
        let puzzle = Puzzle::new(start, goal)?;
        Unsolvable::check(Verdict::of_puzzle(start, &puzzle)).map_err(|error| error.at("the board is unsolvable"))?;
        Ok(Self {
            walker: Walker::new(chain, goal, &puzzle, seed, 0)?,
            landscape: chain.energy().on(goal)?,
            board: start.clone(),
            goal: goal.clone(),
            status: if start == goal { WatchStatus::Solved } else { WatchStatus::Running },
        })
    }

    /// The steps of a chain that have these numbers. A client that keeps no state can thus follow a long run.
    pub fn stretch(
        chain: &Chain,
        start: &Board,
        goal: &Board,
        seed: u64,
        wanted: std::ops::Range<u64>,
        budget: &Budget,
    ) -> Result<Watched, Error> {
        if matches!(chain, Chain::Walk(Walk { when_stuck: WhenStuck::Restart, .. })) {
            return Err(RequestError::WatchCannotRestart.into());
        }
        let mut watch = Self::new(chain, start, goal, seed)?;
        let mut steps = Vec::new();
        for number in 0..wanted.end {
            if number.is_multiple_of(STEPS_PER_POLL)
                && let Some(halt) = budget.halt()
            {
                return Err(Stop::new(halt, None).into());
            }
            let Some(step) = watch.next() else { break };
            if wanted.contains(&number) {
                steps.push((step, watch.energy()));
            }
        }
        Ok(Watched { steps, status: watch.status })
    }

    /// How the chain stands.
    pub fn status(&self) -> WatchStatus {
        self.status
    }

    /// The energy of the board that it is at. A walk is given the plain energy.
    pub fn energy(&self) -> f64 {
        self.landscape.energy(&Puzzle::new(&self.board, &self.goal).expect("the sizes agree"))
    }
}

impl Iterator for Watch {
    type Item = Option<Move>;

    fn next(&mut self) -> Option<Option<Move>> {
        if self.status != WatchStatus::Running {
            return None;
        }
        let Some(step) = self.walker.next() else {
            self.status = WatchStatus::Stuck;
            return None;
        };
        if let Some(step) = step {
            self.board.slide(step);
            // Comparing the blanks first spares most comparisons of whole boards.
            if self.board.blank() == self.goal.blank() && self.board == self.goal {
                self.status = WatchStatus::Solved;
            }
        }
        Some(step)
    }
}
