//! Scrambles as a user asks for them: uniform, of a difficulty, or at an exact distance from the goal.

use std::ops::ControlFlow;
use std::time::Duration;

use taquin_core::{Board, Budget, Scrambler};
use taquin_search::{AtDistance, DistanceError, Distribution};

use crate::error::{Error, Remedy, RequestError, SettingError};
use crate::request::{Limit, require_every_method};
use crate::settings::Settings;
use crate::tables::Tables;
use crate::{batch, defaults};

/// The list of boards that some settings describe.
#[derive(Debug)]
pub struct Scrambles {
    source: Source,
    seed: u64,
    count: u64,
    time_limit: Limit<Duration>,
}

#[derive(Debug)]
enum Source {
    Uniform(Scrambler),
    /// Uniform over all boards but the goal.
    Unsolved(Scrambler),
    AtDistance(u64, DistanceScrambler),
}

impl Scrambles {
    /// Boards for this goal, by the settings of [`Operation::Scramble`](crate::settings::Operation::Scramble).
    pub fn new(goal: Board, settings: &Settings, tables: Tables) -> Result<Self, Error> {
        let Settings { distance, difficulty, time_limit, .. } = *settings;
        let seed = settings.seed.unwrap_or_else(defaults::fresh_seed);
        let distance = match (distance, difficulty) {
            (Some(_), Some(_)) => return Err(RequestError::DifficultyAndDistance.into()),
            (None, Some(difficulty)) => difficulty.distance(goal.size()),
            (None, None) if time_limit != Limit::Default => {
                let error = Error::from(SettingError::NeedsAnother).at_setting("time_limit");
                return Err(error.with_remedy(Remedy::Give { setting: "distance" }));
            }
            (distance, None) => distance,
        };
        if distance.is_some() && !goal.is_ordinary() {
            require_every_method()?;
        }
        let source = match distance {
            Some(distance) => match DistanceScrambler::new(goal.clone(), distance, seed, tables.clone()) {
                // Walls and identical tiles may leave no board so far away as a level asks.
                Err(DistanceError::BeyondDiameter { diameter, .. }) if difficulty.is_some() => {
                    Source::AtDistance(diameter, DistanceScrambler::new(goal, diameter, seed, tables)?)
                }
                scrambler => Source::AtDistance(distance, scrambler?),
            },
            None if difficulty.is_some() => Source::Unsolved(Scrambler::new(goal, seed)),
            None => Source::Uniform(Scrambler::new(goal, seed)),
        };
        Ok(Self { source, seed, count: settings.count.unwrap_or(1), time_limit })
    }

    /// The seed that repeats them.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their distance from the goal, and how they are distributed, if they are at one.
    pub fn distance(&self) -> Option<(u64, Distribution)> {
        match &self.source {
            Source::AtDistance(distance, scrambler) => Some((*distance, scrambler.distribution())),
            Source::Uniform(_) | Source::Unsolved(_) => None,
        }
    }

    /// Hands `sink` each board with its number, in order. The list ends early if the sink breaks or the budget is
    /// cancelled, or with an error at a board that is not found in time.
    pub fn draw(
        &self,
        budget: &Budget,
        mut sink: impl FnMut(u64, Board) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let mut numbers = (0..self.count).take_while(|_| !budget.cancel().is_cancelled());
        let mut outcome = Ok(());
        match &self.source {
            Source::Uniform(scrambler) => {
                let _ = numbers.try_for_each(|number| sink(number, scrambler.board(number)));
            }
            Source::Unsolved(scrambler) => {
                // There may be no board but the goal, as on 1x1.
                let board = |number| scrambler.unsolved_board(number).unwrap_or_else(|| scrambler.board(number));
                let _ = numbers.try_for_each(|number| sink(number, board(number)));
            }
            Source::AtDistance(_, scrambler) => {
                let count = self.count.try_into().unwrap_or(usize::MAX);
                scrambler.boards(count, self.time_limit, budget, |index, board| match board {
                    Ok(board) => sink(index as u64, board),
                    Err(error) => {
                        outcome = Err(Error::from(error).at(format_args!("board {}", index + 1)));
                        ControlFlow::Break(())
                    }
                });
            }
        }
        outcome
    }
}

/// An endless numbered list of boards whose shortest solution has a given number of single-tile moves.
#[derive(Debug)]
pub struct DistanceScrambler {
    boards: AtDistance,
    tables: Tables,
}

impl DistanceScrambler {
    /// The boards at `distance` from `goal`, under `seed`. A distance that no board is known to have is refused.
    pub fn new(goal: Board, distance: u64, seed: u64, tables: Tables) -> Result<Self, DistanceError> {
        Ok(Self { boards: tables.at_distance(goal, distance, seed)?, tables })
    }

    /// How the boards are distributed.
    pub fn distribution(&self) -> Distribution {
        self.boards.distribution()
    }

    /// Finds boards `0..count` on all threads, each within `time_limit`, and hands them to `sink` in order.
    pub fn boards(
        &self,
        count: usize,
        time_limit: Limit<Duration>,
        budget: &Budget,
        sink: impl FnMut(usize, Result<Board, DistanceError>) -> ControlFlow<()> + Send,
    ) {
        let store = self.tables.store(budget);
        let work = |index: usize, budget: &Budget| {
            let budget = budget.clone().with_time_limit(time_limit.or(Some(defaults::SEARCH_TIME)));
            let board = self.boards.board(index as u64, count - index - 1, store, &budget);
            let bytes = size_of_val(&board) + board.as_ref().map_or(0, |board| size_of_val(board.tiles()));
            (board, bytes)
        };
        batch::in_order(count, count, budget, work, sink);
    }
}
