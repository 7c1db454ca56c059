//! What an experiment found. These types serialise as the command line's JSON and CSV.

use serde::Serialize;
use taquin_core::{Board, Place, Size, json_number};
use taquin_lab::document::{Claim, Document};
use taquin_lab::statistics::{Fit, Lifetime, Moments, Restart, median};

use super::{Arm, Comparison, Ending, Experiment, Results, Shard, Trial, comparison};

const FORMAT_VERSION: u32 = 1;

/// The results of an experiment, or of a built-in study.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this layout.
    pub format_version: u32,
    /// The seed that repeats it.
    #[serde(with = "json_number")]
    pub seed: u64,
    /// The size of its boards.
    pub size: Size,
    /// Its goal, by name or as a board.
    pub goal: String,
    /// The GPU that it was run on, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<String>,
    /// One report for each arm.
    pub arms: Vec<ArmReport>,
    /// Each arm against each later one, a measure at a time.
    pub comparisons: Vec<Comparison>,
    /// For a built-in study: each claim, what was found, and the verdict.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub claims: Vec<Claim>,
    /// For a built-in study: its experiments after the first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_experiments: Vec<Report>,
    #[serde(skip)]
    pub(super) experiment: Experiment,
    #[serde(skip)]
    pub(super) goal_board: Board,
    #[serde(skip)]
    pub(super) shard: Shard,
    /// A built-in study's own account of itself.
    #[serde(skip)]
    pub(super) written: Option<Document>,
    /// Whether it is of a built-in study that was stopped.
    #[serde(skip)]
    pub(super) is_unfinished: bool,
}

/// The results of one setting. For a search, a step is a node generated.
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
    /// Every trial, in order.
    #[serde(skip)]
    pub outcomes: Vec<Trial>,
    #[serde(skip)]
    pub(super) is_chain: bool,
    #[serde(skip)]
    pub(super) moments: Option<Moments>,
    /// For each batch, the processor time for a trial.
    #[serde(skip)]
    pub(super) batch_seconds: Vec<f64>,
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

/// One trial as a row of a table.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "these are the columns of the CSV, which the manual lists")]
#[non_exhaustive]
pub struct TrialRecord<'a> {
    pub arm: &'a str,
    pub trial: usize,
    pub status: &'static str,
    pub steps: u64,
    #[serde(serialize_with = "json_number::serialize_option")]
    pub r#try: Option<u64>,
    pub stuck_at: Option<Place>,
    pub cut_short: bool,
    #[serde(with = "json_number")]
    pub seed: u64,
    pub format_version: u32,
    pub length: Option<u64>,
    pub seconds: Option<f32>,
}

impl Report {
    /// The summary of a shard's trials.
    pub fn new(Results { experiment, goal, trials, cpu_seconds, gpu }: Results, shard: Shard) -> Self {
        let batch_sizes: Vec<usize> = (0..experiment.batches)
            .map(|batch| experiment.batch(batch).filter(|&trial| shard.holds(trial)).count())
            .collect();
        let of_arm = |((arm, mut trials), seconds): ((&Arm, Vec<Trial>), Vec<f64>)| {
            let mut numbers = 0..;
            trials.retain(|_| numbers.next().is_some_and(|number| shard.holds(number)));
            let batches = seconds.iter().zip(&batch_sizes).filter(|&(_, &size)| size > 0);
            ArmReport::new(
                arm,
                trials,
                seconds.iter().sum(),
                batches.map(|(seconds, &size)| seconds / size as f64).collect(),
            )
        };
        let arms: Vec<ArmReport> = experiment.arms.iter().zip(trials).zip(cpu_seconds).map(of_arm).collect();
        Self {
            format_version: FORMAT_VERSION,
            seed: experiment.seed,
            size: goal.size(),
            goal: experiment.goal.to_string(),
            device: gpu.map(|gpu| gpu.to_string()),
            comparisons: comparison::all(&experiment.arms, &arms),
            arms,
            claims: Vec::new(),
            other_experiments: Vec::new(),
            experiment,
            goal_board: goal,
            shard,
            written: None,
            is_unfinished: false,
        }
    }

    /// Every trial of every arm, those of a study's other experiments included.
    pub fn trials(&self) -> impl Iterator<Item = TrialRecord<'_>> {
        let arms = std::iter::once(self)
            .chain(&self.other_experiments)
            .flat_map(|report| report.arms.iter().map(move |arm| (report, arm)));
        arms.flat_map(|(report, arm)| {
            let numbers = (0..).filter(|&number| report.shard.holds(number));
            arm.outcomes.iter().zip(numbers).map(move |(trial, number)| {
                let (status, stuck_at) = match trial.ending {
                    Ending::Solved => ("solved", None),
                    Ending::Stuck(place) => ("stuck", Some(place)),
                    Ending::Limit | Ending::Memory | Ending::CutShort => ("limit", None),
                };
                TrialRecord {
                    arm: &arm.name,
                    trial: number,
                    status,
                    steps: trial.steps,
                    r#try: arm.is_chain.then_some(trial.last_try),
                    stuck_at,
                    cut_short: trial.ending == Ending::CutShort,
                    seed: report.seed,
                    format_version: FORMAT_VERSION,
                    length: (!arm.is_chain && trial.ending == Ending::Solved).then_some(trial.length),
                    seconds: (!arm.is_chain).then_some(trial.seconds),
                }
            })
        })
    }

    /// Whether the clock or an interrupt cut any trial or a built-in study short, so that another run may differ.
    pub fn is_cut_short(&self) -> bool {
        self.is_unfinished || self.arms.iter().any(|arm| arm.cut_short > 0)
    }
}

impl ArmReport {
    fn new(arm: &Arm, outcomes: Vec<Trial>, cpu_seconds: f64, batch_seconds: Vec<f64>) -> Self {
        let count = |ending: Ending| outcomes.iter().filter(|trial| trial.ending == ending).count();
        let [corner, side, middle] =
            [Place::Corner, Place::Side, Place::Middle].map(|place| count(Ending::Stuck(place)));
        let (trials, solved, stuck) = (outcomes.len(), count(Ending::Solved), corner + side + middle);
        let (cut_short, is_chain) = (count(Ending::CutShort), arm.is_chain());
        let total_steps = outcomes.iter().map(|trial| u128::from(trial.steps)).sum();
        let of_all = |value: fn(&Trial) -> u64| {
            Moments::of(outcomes.iter().map(|trial| value(trial) as f64)).filter(|_| solved == trials)
        };
        let moments = of_all(|trial| trial.steps);
        let solved_steps = outcomes.iter().filter(|trial| trial.ending == Ending::Solved).map(|trial| trial.steps);
        let runs =
            outcomes.iter().map(|trial| Lifetime { steps: trial.steps, arrived: trial.ending == Ending::Solved });
        let has_one_cap = cut_short + count(Ending::Memory) == 0 && (is_chain || solved == trials);
        Self {
            name: arm.name.clone(),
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
            median_steps: median(solved_steps.collect(), trials).filter(|_| has_one_cap),
            steps_per_success: (0 < solved && solved < trials).then(|| total_steps as f64 / solved as f64),
            cpu_seconds,
            fit: (is_chain && stuck == 0).then(|| Fit::of(runs.clone())).flatten(),
            restart: (is_chain && has_one_cap && arm.request.restart_after.is_none())
                .then(|| Restart::best(runs))
                .flatten(),
            mean_length: of_all(|trial| trial.length).filter(|_| !is_chain).map(|lengths| lengths.mean),
            outcomes,
            is_chain,
            moments,
            batch_seconds,
        }
    }

    /// How long each trial lasted. One that stuck never arrives.
    pub(super) fn lifetimes(&self) -> impl Iterator<Item = Lifetime> + Clone {
        self.outcomes.iter().map(|trial| Lifetime {
            steps: if matches!(trial.ending, Ending::Stuck(_)) { u64::MAX } else { trial.steps },
            arrived: trial.ending == Ending::Solved,
        })
    }
}
