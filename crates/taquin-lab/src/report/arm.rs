//! The summary of one arm's trials.

use serde::Serialize;
use taquin_core::{Place, Size};
use taquin_solve::Arm;

use crate::experiment::{Ending, Trial};
use crate::statistics::{Fit, Lifetime, Moments, Restart, median};

/// The results of one setting. For a search, a step is a node generated.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ArmReport {
    /// The arm's name.
    pub name: String,
    /// The size of its boards.
    pub size: Size,
    /// Trials asked for: `solved + stuck + limit`.
    pub trials: usize,
    /// Trials that reached the goal.
    pub solved: usize,
    /// Trials that stuck.
    pub stuck: usize,
    /// Trials that met any limit.
    pub limit: usize,
    /// Those of `limit` that the arm's time or an interrupt cut short, or kept from beginning.
    pub cut_short: usize,
    /// Where the stuck trials stuck.
    pub stuck_at: StuckAt,
    /// Steps in all trials.
    pub total_steps: u128,
    /// The mean steps, if every trial was solved.
    pub mean_steps: Option<f64>,
    /// The standard error of that mean.
    pub se_steps: Option<f64>,
    /// The standard deviation of one trial's steps.
    pub sd_steps: Option<f64>,
    /// The median steps, with unsolved trials counted as the longest. `None` if it falls among them, or if any trial
    /// was cut short.
    pub median_steps: Option<f64>,
    /// All steps over solved trials, if only some were solved.
    pub steps_per_success: Option<f64>,
    /// Processor time for the whole arm, summed over the threads. For a search, its trials' times added up. On a GPU,
    /// the time on the clock.
    pub cpu_seconds: f64,
    /// For a chain with no stuck trial: the laws that best fit its steps.
    pub fit: Option<Fit>,
    /// For a chain that ran without restarts: the best cut-off.
    pub restart: Option<Restart>,
    /// For a search that solved every trial: the mean length of its solutions.
    pub mean_length: Option<f64>,
    /// For tempering: its betas, coldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ladder: Vec<f64>,
    /// For tempering: the share of swaps accepted between each of those and the next, in a short sample of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub swap_rates: Vec<f64>,
    /// What tells it from the other arms, in words.
    #[serde(skip)]
    pub(crate) label: String,
    /// Every trial, in order.
    #[serde(skip)]
    pub outcomes: Vec<Trial>,
    #[serde(skip)]
    pub(crate) is_chain: bool,
    #[serde(skip)]
    pub(crate) moments: Option<Moments>,
    /// For each batch, the processor time for a trial.
    #[serde(skip)]
    pub(crate) batch_seconds: Vec<f64>,
}

/// How many trials stuck with the blank in each kind of place.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct StuckAt {
    /// In a corner.
    pub corner: usize,
    /// On a side.
    pub side: usize,
    /// In the middle.
    pub middle: usize,
}

impl ArmReport {
    pub(super) fn new(arm: &Arm, size: Size, outcomes: Vec<Trial>, cpu_seconds: f64, batch_seconds: Vec<f64>) -> Self {
        let count = |ending: Ending| outcomes.iter().filter(|trial| trial.ending == ending).count();
        let [corner, side, middle] =
            [Place::Corner, Place::Side, Place::Middle].map(|place| count(Ending::Stuck(place)));
        let trials = outcomes.len();
        let solved = count(Ending::Solved);
        let stuck = corner + side + middle;
        let cut_short = count(Ending::CutShort);
        let is_chain = arm.request.method.is_chain();
        let total_steps = outcomes.iter().map(|trial| u128::from(trial.steps)).sum();
        let of_all = |value: fn(&Trial) -> u64| {
            if solved == trials { Moments::of(outcomes.iter().map(|trial| value(trial) as f64)) } else { None }
        };
        let moments = of_all(|trial| trial.steps);
        let solved_steps = outcomes.iter().filter(|trial| trial.ending == Ending::Solved).map(|trial| trial.steps);
        let runs =
            outcomes.iter().map(|trial| Lifetime { steps: trial.steps, arrived: trial.ending == Ending::Solved });
        // A median or a cut-off is sound only if every unsolved trial ran longer than all the solved ones.
        let has_one_cap = cut_short + count(Ending::Memory) == 0 && (is_chain || solved == trials);
        let could_restart = is_chain && has_one_cap && arm.request.restart_after.is_none();
        Self {
            name: arm.name.clone(),
            label: arm.name.clone(),
            size,
            ladder: Vec::new(),
            swap_rates: Vec::new(),
            trials,
            solved,
            stuck,
            limit: trials - solved - stuck,
            cut_short,
            stuck_at: StuckAt { corner, side, middle },
            total_steps,
            mean_steps: moments.map(|moments| moments.mean),
            se_steps: moments.and_then(Moments::standard_error),
            sd_steps: moments.and_then(Moments::deviation),
            median_steps: if has_one_cap { median(solved_steps.collect(), trials) } else { None },
            steps_per_success: (0 < solved && solved < trials).then(|| total_steps as f64 / solved as f64),
            cpu_seconds,
            fit: if is_chain && stuck == 0 { Fit::of(runs.clone()) } else { None },
            restart: if could_restart { Restart::best(runs) } else { None },
            mean_length: if is_chain { None } else { of_all(|trial| trial.length).map(|lengths| lengths.mean) },
            outcomes,
            is_chain,
            moments,
            batch_seconds,
        }
    }

    /// How long each trial lasted. One that stuck never arrives.
    pub(crate) fn lifetimes(&self) -> impl Iterator<Item = Lifetime> + Clone {
        self.outcomes.iter().map(|trial| Lifetime {
            steps: if matches!(trial.ending, Ending::Stuck(_)) { u64::MAX } else { trial.steps },
            arrived: trial.ending == Ending::Solved,
        })
    }
}
