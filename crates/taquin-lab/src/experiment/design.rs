//! An experiment's design.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin_chain::{Chain, Tries};
use taquin_core::{Board, Device, Goal, Scrambler, Size, Verdict};
use taquin_solve::Arm;
use taquin_solve::error::{Error, Unsolvable};

use crate::error::LabError;

/// Many trials of several settings. Trial `n` starts from the same board in every arm.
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
    /// From these boards, in turn.
    Boards(Vec<Board>),
}

/// Every `count`th trial of an experiment. It is written `I/N`, with `I` from 1 to `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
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

    /// Checks that the experiment can be run, and returns its goal.
    pub fn validate(&self) -> Result<Board, Error> {
        check_count("arms", self.arms.len(), Self::MAX_ARMS)?;
        check_count("trials in all", self.trials.saturating_mul(self.arms.len()), Self::MAX_TRIALS)?;
        check_count("batches", self.batches, Self::MAX_BATCHES.min(self.trials))?;
        let (size, boards) = match &self.starts {
            Starts::Uniform(size) if size.cells() > 1 => (*size, &[][..]),
            Starts::Boards(boards) if !boards.is_empty() => (boards[0].size(), &boards[..]),
            _ => return Err(LabError::NoStarts.into()),
        };
        for (number, board) in (1..).zip(boards) {
            if board.size() != size {
                return Err(LabError::MixedSizes { number, size: board.size(), first: size }.into());
            }
            let verdict = Verdict::of(board, &self.goal)?;
            Unsolvable::check(verdict).map_err(|error| error.at(format_args!("board {number} is unsolvable")))?;
        }
        let mut names = self.arms.iter().map(|arm| &arm.name).chain(&self.title);
        if let Some(name) = names.find(|name| name.contains(char::is_control)) {
            return Err(LabError::BadName(name.clone()).into());
        }
        let goal = self.goal.board(size)?;
        for (index, arm) in self.arms.iter().enumerate() {
            if self.arms[..index].iter().any(|other| other.name == arm.name) {
                return Err(LabError::RepeatedName(arm.name.clone()).into());
            }
            arm.request.validate(&goal).map_err(|error| error.at(&arm.name))?;
        }
        Ok(goal)
    }

    /// Checks that the device is there and serves every arm, and makes it ready for them.
    pub(crate) fn prepare(&self, device: Device) -> Result<(), Error> {
        if device == Device::Gpu {
            let goal = self.validate()?;
            for arm in &self.arms {
                let prepared = arm.request.method.chain_for_gpu().and_then(|chain| Ok(chain.prepare_gpu(&goal)?));
                prepared.map_err(|error| error.at(&arm.name))?;
            }
        }
        Ok(())
    }

    /// Each trial's start, given the goal.
    pub(crate) fn start_of(&self, goal: &Board) -> impl Fn(u64) -> Board + Sync {
        let scrambler = Scrambler::new(goal.clone(), self.seed);
        move |trial| match &self.starts {
            Starts::Uniform(_) => scrambler.unsolved_board(trial).expect("the size is not 1x1"),
            Starts::Boards(boards) => boards[trial as usize % boards.len()].clone(),
        }
    }

    /// The trials of a batch.
    pub(crate) fn batch(&self, batch: usize) -> std::ops::Range<usize> {
        self.trials * batch / self.batches..self.trials * (batch + 1) / self.batches
    }
}
