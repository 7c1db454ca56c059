//! An experiment's design.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin_chain::{Chain, Tries, Walker};
use taquin_core::{Board, Device, Goal, Puzzle, Scrambler, Size, Verdict};
use taquin_solve::Arm;
use taquin_solve::error::{Error, Unsolvable};
use taquin_solve::words::counted;

use crate::error::LabError;

/// Many trials of several settings. Trial `n` starts from the same board in every arm of one size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    /// The heading of its report.
    pub title: Option<String>,
    /// Where trials start.
    pub starts: Starts,
    /// Where they end.
    pub goal: Goal,
    /// The settings to compare.
    pub arms: Vec<Arm>,
    /// Trials in each arm.
    pub trials: usize,
    /// The parts in which each arm is run, taking turns with the others. With two or more, CPU times are compared.
    pub batches: usize,
    /// The seed of all scrambles and steps.
    #[serde(with = "taquin_core::json_number")]
    pub seed: u64,
    /// The time that each arm may take in one run.
    pub time_limit: Option<Duration>,
}

/// Where an experiment's trials start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Starts {
    /// From uniform solvable boards other than the goal.
    Uniform(Size),
    /// The same, on a size for each arm.
    Sizes(Vec<Size>),
    /// From these boards, in turn.
    Boards(Vec<Board>),
}

/// Every `count`th trial of an experiment. It is written `I/N`, with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Starts {
    /// The size of an arm's boards, if there is one.
    fn size(&self, arm: usize) -> Option<Size> {
        match self {
            Self::Uniform(size) => Some(*size),
            Self::Sizes(sizes) => sizes.get(arm).copied(),
            Self::Boards(boards) => boards.first().map(Board::size),
        }
    }

    /// Checks that there are starts for an arm and that they can reach the goal, and returns that as a board.
    pub(crate) fn validate(&self, arm: usize, goal: &Goal) -> Result<Board, Error> {
        let boards = if let Self::Boards(boards) = self { &boards[..] } else { &[] };
        let size = self.size(arm).filter(|size| size.cells() > 1 || !boards.is_empty()).ok_or(LabError::NoStarts)?;
        for (number, board) in (1..).zip(boards) {
            if board.size() != size {
                return Err(LabError::MixedSizes { number, size: board.size(), first: size }.into());
            }
            let verdict = Verdict::of_ordinary(board, goal)?;
            Unsolvable::check(verdict).map_err(|error| error.at(format_args!("board {number} is unsolvable")))?;
        }
        Ok(goal.board(size)?)
    }

    /// Each trial's start, given the goal and the seed.
    pub(crate) fn by_trial(&self, goal: &Board, seed: u64) -> impl Fn(u64) -> Board + Sync {
        let scrambler = Scrambler::new(goal.clone(), seed);
        move |trial| match self {
            Self::Uniform(_) | Self::Sizes(_) => scrambler.unsolved_board(trial).expect("the size is not 1x1"),
            Self::Boards(boards) => boards[trial as usize % boards.len()].clone(),
        }
    }

    /// The same as puzzles.
    pub(crate) fn puzzles(&self, goal: &Board, seed: u64) -> impl Fn(u64) -> Puzzle + Sync {
        let start_of = self.by_trial(goal, seed);
        move |trial| Puzzle::new(&start_of(trial), goal).expect("every start has the goal's size")
    }

    /// If a trial's walk is trapped among a few boards, how many those are.
    pub(crate) fn circled_boards(&self, chain: &Chain, goal: &Board, seed: u64, trial: u64) -> Option<usize> {
        if !chain.has_long_history(goal.size()) {
            return None;
        }
        let start = self.by_trial(goal, seed)(trial);
        Walker::new(chain, goal, &Puzzle::new(&start, goal).ok()?, seed, trial).ok()?.circled_boards(&start, goal)
    }

    pub(crate) fn in_words(&self) -> String {
        match self {
            Self::Uniform(_) | Self::Sizes(_) => "random boards".to_owned(),
            Self::Boards(boards) => counted(boards.len() as u64, "given board"),
        }
    }
}

impl Shard {
    /// Every trial.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Whether a trial is in it.
    pub fn holds(self, trial: usize) -> bool {
        trial % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (number, count) = text.split_once('/').ok_or(LabError::BadShard)?;
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { index: number - 1, count }),
            _ => Err(LabError::BadShard.into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

/// An arm's chain and its tries, unless it is a search.
pub(crate) fn chain_of(Arm { request, .. }: &Arm) -> Option<(Chain, Tries)> {
    Some((request.method.chain()?, request.tries(request.max_steps.or(None))))
}

fn check_count(what: &'static str, found: usize, most: usize) -> Result<(), LabError> {
    if (1..=most).contains(&found) { Ok(()) } else { Err(LabError::CountOutOfRange { what, most, found }) }
}

impl Experiment {
    /// The most arms.
    pub const MAX_ARMS: usize = Arm::MAX_COUNT;

    /// The most trials in all arms together.
    pub const MAX_TRIALS: usize = 50_000_000;

    /// The most batches.
    pub const MAX_BATCHES: usize = 1000;

    /// Checks that the experiment can be run, and returns its first arm's goal.
    pub fn validate(&self) -> Result<Board, Error> {
        check_count("arms", self.arms.len(), Self::MAX_ARMS)?;
        check_count("trials in all", self.trials.saturating_mul(self.arms.len()), Self::MAX_TRIALS)?;
        check_count("batches", self.batches, Self::MAX_BATCHES.min(self.trials))?;
        let first_goal = self.starts.validate(0, &self.goal)?;
        let mut names = self.arms.iter().map(|arm| &arm.name).chain(&self.title);
        if let Some(name) = names.find(|name| name.contains(char::is_control)) {
            return Err(LabError::BadName(name.clone()).into());
        }
        for (index, arm) in self.arms.iter().enumerate() {
            if self.arms[..index].iter().any(|other| other.name == arm.name) {
                return Err(LabError::RepeatedName(arm.name.clone()).into());
            }
            let goal = if let Starts::Sizes(_) = self.starts {
                &self.starts.validate(index, &self.goal)?
            } else {
                &first_goal
            };
            arm.request.validate(goal).map_err(|error| error.at(&arm.name))?;
        }
        Ok(first_goal)
    }

    /// Checks that a results file can describe it.
    pub fn check_storable(&self) -> Result<(), Error> {
        let mut chains = self.arms.iter().filter_map(|arm| arm.request.method.chain());
        if chains.any(|chain| chain.energy().own().is_some()) {
            Err(LabError::OwnEnergyNotStorable.into())
        } else {
            Ok(())
        }
    }

    /// An arm's goal, in an experiment that is valid.
    pub(crate) fn goal_of(&self, arm: usize) -> Board {
        self.starts.size(arm).and_then(|size| self.goal.board(size).ok()).expect("the experiment has been validated")
    }

    /// Checks that the device is there and serves every arm, and makes it ready for them.
    pub(crate) fn prepare(&self, device: Device) -> Result<(), Error> {
        if device == Device::Gpu {
            self.validate()?;
            for (index, arm) in self.arms.iter().enumerate() {
                let goal = self.goal_of(index);
                let prepared = arm.request.method.chain_for_gpu().and_then(|chain| Ok(chain.prepare_gpu(&goal)?));
                prepared.map_err(|error| error.at(&arm.name))?;
            }
        }
        Ok(())
    }

    /// The trials of a batch.
    pub(crate) fn batch(&self, batch: usize) -> std::ops::Range<usize> {
        self.trials * batch / self.batches..self.trials * (batch + 1) / self.batches
    }
}
