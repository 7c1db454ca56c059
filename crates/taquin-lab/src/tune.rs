//! Fitting an energy, and testing it on fresh boards.

use std::time::Duration;

use taquin_chain::{Chain, Metropolis};
use taquin_core::{Board, Budget, Device, Goal, Halt};
use taquin_solve::settings::Settings;
use taquin_solve::{Arm, EnergyFile, Error, FitRecord, Limit, Method, Request, Tables, defaults};

use crate::error::LabError;
use crate::experiment::{Experiment, Starts};
use crate::report::Report;
use crate::tuning::{MAX_CELLS, Tuning};

/// Beyond so many cells a trial is slow, and the test has fewer and shorter ones.
const MOST_CELLS_FULLY_TESTED: usize = 25;

/// The plain energy is shown beside the fit, up to so many cells. Beyond, it would take most of the time.
const MOST_CELLS_COMPARED: usize = 20;

/// What to fit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tune {
    /// The goal.
    pub goal: Board,
    /// Whether the chain makes the Hastings correction. By default it does not, which is faster.
    pub hastings: bool,
    /// Whether its proposals may undo a move. By default they may not, which is faster.
    pub undo: bool,
    /// The seed of the fit, or `None` to draw one.
    pub seed: Option<u64>,
    /// The time for the fit. By default it does a fixed amount of work; given a time, it uses that.
    pub time_limit: Limit<Duration>,
}

impl Tune {
    /// A fit for this goal, with every default.
    pub fn new(goal: Board) -> Self {
        let Metropolis { hastings, undo, .. } = defaults::tuned_chain();
        Self { goal, hastings, undo, seed: None, time_limit: Limit::Default }
    }

    /// A fit for this goal, by the settings of [`Operation::Tune`](taquin_solve::settings::Operation::Tune).
    pub fn with_settings(goal: Board, settings: &Settings) -> Self {
        let mut tune = Self { seed: settings.seed, time_limit: settings.time_limit, ..Self::new(goal) };
        if let Method::Metropolis(chain) = &settings.request.method {
            tune.hastings = chain.hastings;
            tune.undo = chain.undo;
        }
        tune
    }

    /// Runs the fit, and returns it with the report of its test.
    pub fn run(&self, budget: &Budget) -> Result<(EnergyFile, Report), Error> {
        let size = self.goal.size();
        if size.is_line() || size.cells() > MAX_CELLS {
            return Err(LabError::CannotTune.into());
        }
        if budget.device() == Device::Gpu {
            Chain::Metropolis(Metropolis::default()).prepare_gpu(&self.goal)?;
        }
        let seed = self.seed.unwrap_or_else(defaults::fresh_seed);
        let steps = if let Limit::At(_) = self.time_limit { u64::MAX } else { defaults::tuning_steps(size) };
        let tuning = Tuning { goal: self.goal.clone(), hastings: self.hastings, undo: self.undo, seed, steps };
        let fitted = tuning.run(&budget.clone().with_time_limit(self.time_limit.or(Some(defaults::TUNING_TIME))));
        if budget.cancel().is_cancelled() {
            return Err(LabError::FitStopped(Halt::Interrupted).into());
        }
        if fitted.generations == 0 {
            return Err(LabError::FitStopped(Halt::TimeLimit).into());
        }

        let report = self.test(&fitted.settings, fitted.generations, seed).run(&Tables::default(), budget)?;
        let tested = &report.arms[report.arms.len() - 1];
        let mut fit = FitRecord::default();
        fit.seed = seed;
        fit.generations = fitted.generations as u64;
        fit.trials = tested.trials as u64;
        fit.solved = tested.solved as u64;
        fit.mean_steps = tested.mean_steps;
        fit.se_steps = tested.se_steps;
        Ok((EnergyFile::new(fitted.settings, Some(fit)), report))
    }

    /// The experiment that tests a fit. The fit's own seeds are hashed from `seed`, so this sees none of its boards or
    /// steps.
    fn test(&self, fitted: &Metropolis, generations: usize, seed: u64) -> Experiment {
        let size = self.goal.size();
        let (trials, max_steps) =
            if size.cells() <= MOST_CELLS_FULLY_TESTED { (20_000, 100_000_000) } else { (1000, 10_000_000) };
        let arm = |name: &str, chain: Metropolis| {
            let mut request = Request::from(Method::Metropolis(chain));
            request.max_steps = Limit::At(max_steps);
            Arm { name: name.to_owned(), request }
        };
        let mut arms = vec![arm("fitted", fitted.clone())];
        if size.cells() <= MOST_CELLS_COMPARED {
            arms.insert(0, arm("plain", Metropolis::default()));
        }
        let named_goal = Goal::USUAL.into_iter().find(|goal| goal.board(size).as_ref() == Ok(&self.goal));
        Experiment {
            title: Some(format!(
                "An energy for {size}, fitted in {generations} generations and tested on fresh boards"
            )),
            starts: Starts::Uniform(size),
            goal: named_goal.unwrap_or_else(|| Goal::Board(self.goal.clone())),
            arms,
            trials,
            batches: 1,
            seed,
            time_limit: Some(defaults::SOLVE_TIME),
        }
    }
}
