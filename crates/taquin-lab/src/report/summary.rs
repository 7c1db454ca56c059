//! The summary of a whole experiment.

use std::num::NonZeroU64;

use serde::Serialize;
use taquin_chain::{Chain, Sample};
use taquin_core::{Budget, Place, Size, json_number};

use super::arm::ArmReport;
use super::comparison::{self, Comparison};
use super::labels::Labels;
use crate::document::{Claim, Document};
use crate::experiment::{Ending, Experiment, Results, Shard};

const FORMAT_VERSION: u32 = 1;

/// Swap rates are measured on so many chains, or on large boards fewer, over so many sweeps of each.
const SWAP_CHAINS: usize = 8;
const SWAP_SWEEPS: u64 = 4000;
const MOST_SWAP_CELLS: usize = 4096;

/// The results of an experiment, or of a built-in study.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of this layout.
    pub format_version: u32,
    /// The seed that repeats it.
    #[serde(with = "json_number")]
    pub seed: u64,
    /// The size of its boards, or of those of its first arm.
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
    pub(crate) experiment: Experiment,
    #[serde(skip)]
    pub(crate) shard: Shard,
    /// A built-in study's own account of itself.
    #[serde(skip)]
    pub(crate) written: Option<Document>,
    /// Whether it is of a built-in study that was stopped.
    #[serde(skip)]
    pub(crate) is_unfinished: bool,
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
    pub fn new(Results { experiment, trials, cpu_seconds, gpu }: Results, shard: Shard) -> Self {
        let batch_sizes: Vec<usize> = (0..experiment.batches)
            .map(|batch| experiment.batch(batch).filter(|&trial| shard.holds(trial)).count())
            .collect();
        let labels = Labels::of(experiment.arms.iter().map(|arm| arm.name.as_str())).each;
        let mut arms = Vec::new();
        for (number, ((mut trials, seconds), label)) in trials.into_iter().zip(cpu_seconds).zip(labels).enumerate() {
            let mut numbers = 0..;
            trials.retain(|_| numbers.next().is_some_and(|number| shard.holds(number)));
            let batches = seconds.iter().zip(&batch_sizes).filter(|&(_, &size)| size > 0);
            let batch_seconds = batches.map(|(seconds, &size)| seconds / size as f64).collect();
            let size = experiment.goal_of(number).size();
            let report = ArmReport::new(&experiment.arms[number], size, trials, seconds.iter().sum(), batch_seconds);
            let (ladder, swap_rates) = measure_swaps(&experiment, number).unwrap_or_default();
            arms.push(ArmReport { label, ladder, swap_rates, ..report });
        }
        Self {
            format_version: FORMAT_VERSION,
            seed: experiment.seed,
            size: arms[0].size,
            goal: experiment.goal.to_string(),
            device: gpu.map(|gpu| gpu.to_string()),
            comparisons: comparison::all(&experiment.arms, &arms),
            arms,
            claims: Vec::new(),
            other_experiments: Vec::new(),
            experiment,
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

/// The ladder and the swap rates of an arm that is tempering. Trials do not record their swaps, so a sample is run.
fn measure_swaps(experiment: &Experiment, arm: usize) -> Option<(Vec<f64>, Vec<f64>)> {
    let chain = &experiment.arms[arm].request.method.chain()?;
    let Chain::Tempering(tempering) = chain else { return None };
    let goal = &experiment.goal_of(arm);
    let ladder = tempering.betas(goal.size());
    let sample = Sample {
        chain,
        goal,
        start_of: &experiment.starts.puzzles(goal, experiment.seed),
        seed: experiment.seed,
        chains: (MOST_SWAP_CELLS / goal.size().cells()).clamp(1, SWAP_CHAINS),
        burn_in: 0,
        thin: NonZeroU64::new(SWAP_SWEEPS * ladder.len() as u64)?,
        draws: 1,
        keeps_boards: false,
    };
    let draws = sample.run(&Budget::default().with_threads(1)).ok()??;
    Some((ladder, draws.swap_rates))
}
