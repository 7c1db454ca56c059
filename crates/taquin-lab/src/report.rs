//! What an experiment found. These types serialise as the command line's JSON.

use serde::Serialize;
use taquin_chain::{End, Outcome, Trials};
use taquin_core::{Halt, Place, Size};

use crate::statistics::{Moments, Welch, median};

/// The results of an experiment.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this layout.
    pub format_version: u32,
    /// The seed that repeats it.
    pub seed: u64,
    /// The size of its boards.
    pub size: Size,
    /// Its goal, by name or as a board.
    pub goal: String,
    /// One report for each arm.
    pub arms: Vec<ArmReport>,
    /// Each arm against each later one.
    pub comparisons: Vec<Comparison>,
}

/// The results of one setting.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ArmReport {
    /// The arm's name.
    pub name: String,
    /// Trials asked for: `solved + stuck + limit`.
    pub trials: usize,
    /// Trials that reached the goal.
    pub solved: usize,
    /// Trials that stuck.
    pub stuck: usize,
    /// Trials that met any limit.
    pub limit: usize,
    /// Those of `limit` that the clock or an interrupt cut short, or kept from beginning.
    pub cut_short: usize,
    /// Where the stuck trials stuck.
    pub stuck_at: StuckAt,
    /// Steps in all trials.
    pub total_steps: u64,
    /// The mean steps, if every trial was solved.
    pub mean_steps: Option<f64>,
    /// The standard error of that mean.
    pub se_steps: Option<f64>,
    /// The median steps, with unsolved trials counted as the longest. `None` if it falls among them, or if any trial
    /// was cut short.
    pub median_steps: Option<f64>,
    /// All steps over solved trials, if only some were solved.
    pub steps_per_success: Option<f64>,
    /// Processor time for the whole arm, summed over the threads.
    pub cpu_seconds: f64,
    /// Every trial, in order.
    #[serde(skip)]
    pub outcomes: Vec<Outcome>,
    #[serde(skip)]
    moments: Option<Moments>,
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

/// A one-tailed Welch test of whether arm `b` takes fewer steps than arm `a`. The numbers are `None` unless every
/// trial of both was solved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The earlier arm's name.
    pub a: String,
    /// The later arm's name.
    pub b: String,
    /// What was compared.
    pub measure: &'static str,
    /// The mean of `a` over the mean of `b`.
    pub ratio: Option<f64>,
    /// Welch's statistic, positive if `a` has the greater mean.
    pub t: Option<f64>,
    /// Its degrees of freedom.
    pub df: Option<f64>,
    /// The chance of so high a `t` if the two means were equal.
    pub p_one_tailed: Option<f64>,
}

impl Report {
    pub(crate) fn new(seed: u64, size: Size, goal: String, arms: Vec<ArmReport>) -> Self {
        let pairs = arms.iter().enumerate().flat_map(|(index, a)| arms[index + 1..].iter().map(move |b| (a, b)));
        let comparisons = pairs.map(|(a, b)| Comparison::new(a, b)).collect();
        Self { format_version: 1, seed, size, goal, arms, comparisons }
    }
}

impl ArmReport {
    pub(crate) fn new(name: String, Trials { outcomes, cpu_time }: Trials) -> Self {
        let count = |end: End| outcomes.iter().filter(|outcome| outcome.end == end).count();
        let [corner, side, middle] = [Place::Corner, Place::Side, Place::Middle].map(|place| count(End::Stuck(place)));
        let (trials, solved, stuck) = (outcomes.len(), count(End::Solved), corner + side + middle);
        let cut_short = count(End::Halted(Halt::TimeLimit)) + count(End::Halted(Halt::Interrupted));
        let steps = outcomes.iter().map(|outcome| outcome.steps);
        let total_steps = steps.clone().sum();
        let moments = Moments::of(steps).filter(|_| solved == trials);
        let solved_steps = outcomes.iter().filter(|outcome| outcome.end == End::Solved).map(|outcome| outcome.steps);
        Self {
            name,
            trials,
            solved,
            stuck,
            limit: trials - solved - stuck,
            cut_short,
            stuck_at: StuckAt { corner, side, middle },
            total_steps,
            mean_steps: moments.map(|moments| moments.mean),
            se_steps: moments.and_then(Moments::standard_error),
            median_steps: median(solved_steps.collect(), trials).filter(|_| cut_short + count(End::OutOfMemory) == 0),
            steps_per_success: (0 < solved && solved < trials).then(|| total_steps as f64 / solved as f64),
            cpu_seconds: cpu_time.as_secs_f64(),
            outcomes,
            moments,
        }
    }
}

impl Comparison {
    fn new(a: &ArmReport, b: &ArmReport) -> Self {
        let both = a.moments.zip(b.moments);
        let test = both.and_then(|(a, b)| Welch::greater(a, b));
        Self {
            a: a.name.clone(),
            b: b.name.clone(),
            measure: "steps",
            ratio: both.map(|(a, b)| a.mean / b.mean).filter(|ratio| ratio.is_finite()),
            t: test.map(|test| test.t),
            df: test.map(|test| test.degrees_of_freedom),
            p_one_tailed: test.map(|test| test.p_one_tailed),
        }
    }
}
