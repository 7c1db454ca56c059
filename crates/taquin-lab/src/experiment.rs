//! An experiment's design, and running it.

use std::time::Duration;

use taquin_chain::{Chain, ChainError, Tries, run_trials};
use taquin_core::{Board, Budget, Goal, GoalError, Puzzle, Scrambler, Size, Verdict};

use crate::{ArmReport, Report};

/// Many trials of several settings. Trial `n` starts from the same board in every arm.
#[derive(Clone, Debug)]
pub struct Experiment {
    /// Where trials start.
    pub starts: Starts,
    /// Where they end.
    pub goal: Goal,
    /// The settings to compare.
    pub arms: Vec<Arm>,
    /// Trials in each arm.
    pub trials: usize,
    /// The seed of all scrambles and steps.
    pub seed: u64,
    /// The time that each arm may take.
    pub time_limit: Option<Duration>,
}

/// Where an experiment's trials start.
#[derive(Clone, Debug)]
pub enum Starts {
    /// From uniform solvable boards other than the goal.
    Uniform(Size),
    /// From these boards, in turn.
    Boards(Vec<Board>),
}

/// One setting.
#[derive(Clone, Debug)]
pub struct Arm {
    /// Its name in the report.
    pub name: String,
    /// The chain.
    pub chain: Chain,
    /// Its restarts, and its limit for each trial.
    pub tries: Tries,
}

/// Why an experiment cannot be run. Nothing has been run when one is returned.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum ExperimentError {
    #[error("an experiment has from 1 to {most} arms, not {0}", most = Experiment::MAX_ARMS)]
    Arms(usize),
    #[error("an experiment has from 1 to {most} trials in all, not {0}", most = Experiment::MAX_TRIALS)]
    Trials(usize),
    #[error("there is no board to start from: 1x1 has only the goal, and a list of boards must not be empty")]
    NoStart,
    #[error("an experiment's boards have one size, but board {} is {size} and the first is {first}", index + 1)]
    MixedSizes { index: usize, size: Size, first: Size },
    #[error("board {} is unsolvable: {verdict}", index + 1)]
    Unsolvable { index: usize, verdict: Verdict },
    #[error(transparent)]
    Goal(#[from] GoalError),
    #[error(transparent)]
    Chain(#[from] ChainError),
}

impl Experiment {
    /// The most arms.
    pub const MAX_ARMS: usize = 100;

    /// The most trials in all arms together. Each takes about 40 bytes.
    pub const MAX_TRIALS: usize = 50_000_000;

    /// Runs the arms one after another, each on all the budget's threads.
    pub fn run(&self, budget: &Budget) -> Result<Report, ExperimentError> {
        let goal = self.validated_goal()?;
        let scrambler = Scrambler::new(goal.clone(), self.seed);
        let start_of = |trial: u64| {
            let puzzle = match &self.starts {
                Starts::Uniform(_) => {
                    Puzzle::new(&scrambler.unsolved_board(trial).expect("the size is not 1x1"), &goal)
                }
                Starts::Boards(boards) => Puzzle::new(&boards[trial as usize % boards.len()], &goal),
            };
            puzzle.expect("every start has the goal's size")
        };
        let mut arms = Vec::new();
        for arm in &self.arms {
            let budget = budget.clone().with_time_limit(self.time_limit);
            let trials = run_trials(&arm.chain, arm.tries, &goal, start_of, self.trials, self.seed, &budget)?;
            arms.push(ArmReport::new(arm.name.clone(), trials));
        }
        Ok(Report::new(self.seed, goal.size(), self.goal.to_string(), arms))
    }

    fn validated_goal(&self) -> Result<Board, ExperimentError> {
        if !(1..=Self::MAX_ARMS).contains(&self.arms.len()) {
            return Err(ExperimentError::Arms(self.arms.len()));
        }
        let all_trials = self.trials.saturating_mul(self.arms.len());
        if !(1..=Self::MAX_TRIALS).contains(&all_trials) {
            return Err(ExperimentError::Trials(all_trials));
        }
        let (first, boards) = match &self.starts {
            Starts::Uniform(size) if size.cells() > 1 => (*size, &[][..]),
            Starts::Boards(boards) if !boards.is_empty() => (boards[0].size(), &boards[..]),
            _ => return Err(ExperimentError::NoStart),
        };
        for (index, board) in boards.iter().enumerate() {
            if board.size() != first {
                return Err(ExperimentError::MixedSizes { index, size: board.size(), first });
            }
            let verdict = Verdict::of(board, &self.goal)?;
            if !verdict.is_solvable() {
                return Err(ExperimentError::Unsolvable { index, verdict });
            }
        }
        self.arms.iter().try_for_each(|arm| arm.chain.validate(first))?;
        Ok(self.goal.board(first)?)
    }
}
