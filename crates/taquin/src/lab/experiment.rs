//! An experiment's design.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use taquin_chain::{Chain, Tries};
use taquin_core::{Board, Device, Goal, Scrambler, Size, Verdict};

use crate::error::require;
use crate::{Error, Method, Request};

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

/// One setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    /// Its name in the report.
    pub name: String,
    /// Its method and limits. The goal and the seed are the experiment's.
    pub request: Request,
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
        let numbers =
            text.split_once('/').and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        let shard = numbers
            .filter(|&(index, count)| (1..=count).contains(&index))
            .map(|(index, count)| Self { index: index - 1, count });
        shard.ok_or_else(|| Error::invalid("expected I/N with I from 1 to N, such as 2/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}

impl Arm {
    pub(super) fn is_chain(&self) -> bool {
        matches!(self.request.method, Method::Walk(_) | Method::Metropolis(_))
    }

    /// Its chain and its tries, unless it is a search.
    pub(super) fn chain(&self) -> Option<(Chain, Tries)> {
        let Request { first_try, restart_after, max_steps, .. } = self.request;
        Some((self.request.method.chain()?, Tries { first: first_try, restart_after, max_steps: max_steps.or(None) }))
    }
}

impl Experiment {
    /// The most arms.
    pub const MAX_ARMS: usize = 100;

    /// The most trials in all arms together.
    pub const MAX_TRIALS: usize = 50_000_000;

    /// The most batches.
    pub const MAX_BATCHES: usize = 1000;

    /// Checks that the experiment can be run, and returns its goal.
    pub fn validate(&self) -> Result<Board, Error> {
        let (arms, all_trials) = (self.arms.len(), self.trials.saturating_mul(self.arms.len()));
        require!(
            (1..=Self::MAX_ARMS).contains(&arms),
            "an experiment has from 1 to {} arms, not {arms}",
            Self::MAX_ARMS
        );
        require!(
            (1..=Self::MAX_TRIALS).contains(&all_trials),
            "an experiment has from 1 to {} trials in all, not {all_trials}",
            Self::MAX_TRIALS
        );
        let most = Self::MAX_BATCHES.min(self.trials);
        require!(
            (1..=most).contains(&self.batches),
            "this experiment may have from 1 to {most} batches, not {}",
            self.batches
        );
        let (size, boards) = match &self.starts {
            Starts::Uniform(size) if size.cells() > 1 => (*size, &[][..]),
            Starts::Boards(boards) if !boards.is_empty() => (boards[0].size(), &boards[..]),
            _ => {
                return Err(Error::invalid(
                    "there is no board to start from: 1x1 has only the goal, and a list of boards must not be empty",
                ));
            }
        };
        for (number, board) in (1..).zip(boards) {
            require!(
                board.size() == size,
                "an experiment's boards have one size, but board {number} is {} and the first is {size}",
                board.size()
            );
            let verdict = Verdict::of(board, &self.goal)?;
            if !verdict.is_solvable() {
                return Err(Error::Unsolvable(format!("board {number} is unsolvable: {verdict}")));
            }
        }
        for name in self.arms.iter().map(|arm| &arm.name).chain(&self.title) {
            require!(
                !name.contains(char::is_control),
                "{name:?} cannot be a name or a title: it holds a control character"
            );
        }
        let goal = self.goal.board(size)?;
        for (index, arm) in self.arms.iter().enumerate() {
            require!(
                self.arms[..index].iter().all(|other| other.name != arm.name),
                "two arms are called {:?}",
                arm.name
            );
            arm.request.validate(&goal).map_err(|error| error.at(&arm.name))?;
        }
        Ok(goal)
    }

    /// Checks that the device is there and serves every arm, and makes it ready for them.
    pub(super) fn prepare(&self, device: Device) -> Result<(), Error> {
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
    pub(super) fn start_of(&self, goal: &Board) -> impl Fn(u64) -> Board + Sync {
        let scrambler = Scrambler::new(goal.clone(), self.seed);
        move |trial| match &self.starts {
            Starts::Uniform(_) => scrambler.unsolved_board(trial).expect("the size is not 1x1"),
            Starts::Boards(boards) => boards[trial as usize % boards.len()].clone(),
        }
    }

    /// The trials of a batch.
    pub(super) fn batch(&self, batch: usize) -> std::ops::Range<usize> {
        self.trials * batch / self.batches..self.trials * (batch + 1) / self.batches
    }
}
