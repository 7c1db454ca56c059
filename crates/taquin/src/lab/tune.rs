//! Fitting an energy, and testing it on fresh boards.

use std::time::Duration;

use taquin_chain::{Chain, Metropolis};
use taquin_core::{Board, Budget, Device};
use taquin_lab::tuning::{MAX_CELLS, Tuning};

use super::{Arm, EnergyFile, Experiment, FitRecord, Report, Starts};
use crate::error::require;
use crate::{Error, Goal, Limit, Method, Request, Tables, defaults};

/// The trials of the test on boards of up to 25 cells, and the cap on each; then the same for larger boards.
const TESTS: [(usize, u64); 2] = [(20_000, 100_000_000), (1000, 10_000_000)];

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
        Self { goal, hastings: false, undo: false, seed: None, time_limit: Limit::Default }
    }

    /// Runs the fit, and returns it with the report of its test.
    pub fn run(&self, budget: &Budget) -> Result<(EnergyFile, Report), Error> {
        let (size, seed) = (self.goal.size(), self.seed.unwrap_or_else(defaults::fresh_seed));
        require!(
            !size.is_line() && size.cells() <= MAX_CELLS,
            "tune serves boards of up to {MAX_CELLS} cells, with at least two rows and two columns"
        );
        if budget.device() == Device::Gpu {
            Chain::Metropolis(Metropolis::default()).prepare_gpu(&self.goal)?;
        }
        let steps = if let Limit::At(_) = self.time_limit { u64::MAX } else { defaults::tuning_steps(size) };
        let tuning = Tuning { goal: self.goal.clone(), hastings: self.hastings, undo: self.undo, seed, steps };
        let fitted = tuning.run(&budget.clone().with_time_limit(self.time_limit.or(Some(defaults::TUNING_TIME))));
        if budget.cancel().is_cancelled() {
            return Err(Error::Limit("the fit was interrupted".into()));
        }
        if fitted.generations == 0 {
            return Err(Error::Limit("the fit was stopped before it had a result; raise --time-limit".into()));
        }

        // The fit's own seeds are hashed from its seed, so the test sees none of its boards or steps.
        let (trials, cap) = TESTS[usize::from(size.cells() > 25)];
        let arm = |name: &str, settings: Metropolis| {
            let request =
                Request { method: Method::Metropolis(settings), max_steps: Limit::At(cap), ..Request::default() };
            Arm { name: name.to_owned(), request }
        };
        let plain = (size.cells() <= MOST_CELLS_COMPARED).then(|| arm("plain", Metropolis::default()));
        let experiment = Experiment {
            title: Some(format!(
                "An energy for {size}, fitted in {} generations and tested on fresh boards",
                fitted.generations
            )),
            starts: Starts::Uniform(size),
            goal: Goal::USUAL
                .into_iter()
                .find(|goal| goal.board(size).as_ref() == Ok(&self.goal))
                .unwrap_or(Goal::Board(self.goal.clone())),
            arms: plain.into_iter().chain([arm("fitted", fitted.settings.clone())]).collect(),
            trials,
            batches: 1,
            seed,
            time_limit: Some(defaults::SOLVE_TIME),
        };
        let report = experiment.run(&Tables::default(), budget)?;
        let tested = &report.arms[report.arms.len() - 1];
        let fit = FitRecord {
            seed,
            generations: fitted.generations as u64,
            trials: trials as u64,
            solved: tested.solved as u64,
            mean_steps: tested.mean_steps,
            se_steps: tested.se_steps,
        };
        Ok((EnergyFile { settings: fitted.settings, fit: Some(fit) }, report))
    }
}
