//! The trials of an experiment, as far as they have been run.

use serde::{Deserialize, Serialize};
use taquin_chain::{End, GpuInfo, Outcome};
use taquin_core::{Place, json_number};
use taquin_solve::{Answer, Error, Status};

use super::design::Experiment;
use crate::error::LabError;

/// How a trial ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// It reached the goal.
    Solved,
    /// It met its limit on steps, or a search's limit on time.
    Limit,
    /// A walk's history grew too large to hold, or a search lacked memory. A search is run again on resuming.
    Memory,
    /// The arm's time or an interrupt stopped it, or kept it from beginning. It is run again on resuming.
    #[default]
    #[serde(skip)]
    CutShort,
    /// It stuck, with the blank in this place.
    #[serde(untagged)]
    Stuck(Place),
}

/// One run of one arm.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// How it ended.
    pub ending: Ending,
    /// A chain's steps in all its tries, or the nodes that a search generated.
    pub steps: u64,
    /// The number of a chain's last try.
    pub last_try: u64,
    /// The length of a search's solution.
    pub length: u64,
    /// A search's time.
    pub seconds: f32,
}

impl From<Outcome> for Trial {
    fn from(Outcome { end, steps, last_try, .. }: Outcome) -> Self {
        let ending = match end {
            End::Solved => Ending::Solved,
            End::Stuck(place) => Ending::Stuck(place),
            End::Capped => Ending::Limit,
            End::OutOfMemory => Ending::Memory,
            End::Halted(_) => Ending::CutShort,
        };
        Self { ending, steps, last_try, ..Self::default() }
    }
}

impl From<&Answer> for Trial {
    fn from(answer: &Answer) -> Self {
        let ending = match answer.status {
            Status::Solved => Ending::Solved,
            _ if answer.lacked_memory() => Ending::Memory,
            _ => Ending::Limit,
        };
        let steps = answer.nodes.unwrap_or(0);
        let length = answer.length().unwrap_or(0);
        Self { ending, steps, last_try: 0, length, seconds: answer.elapsed.as_secs_f32() }
    }
}

/// A trial in a results file: its number, and then the fields of [`Trial`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Row(pub u64, pub Ending, u64, #[serde(with = "json_number")] u64, u64, f32);

impl Row {
    pub fn new(number: u64, trial: Trial) -> Self {
        Self(number, trial.ending, trial.steps, trial.last_try, trial.length, trial.seconds)
    }
}

/// Some trials of one batch of one arm, and the time that they took. It is one line of a results file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chunk {
    pub arm: usize,
    pub batch: usize,
    pub cpu_seconds: f64,
    pub trials: Vec<Row>,
}

/// An experiment, and what has come of each trial.
#[derive(Clone, Debug)]
pub struct Results {
    pub(crate) experiment: Experiment,
    /// By arm and trial.
    pub(crate) trials: Vec<Vec<Trial>>,
    /// By arm and batch.
    pub(crate) cpu_seconds: Vec<Vec<f64>>,
    /// The GPU of the latest run. It is not stored.
    pub(crate) gpu: Option<GpuInfo>,
}

impl Results {
    /// An experiment with no trial run, if it can be run.
    pub fn new(experiment: Experiment) -> Result<Self, Error> {
        experiment.validate()?;
        let arms = experiment.arms.len();
        let trials = vec![vec![Trial::default(); experiment.trials]; arms];
        Ok(Self { cpu_seconds: vec![vec![0.0; experiment.batches]; arms], trials, experiment, gpu: None })
    }

    /// The experiment.
    pub fn experiment(&self) -> &Experiment {
        &self.experiment
    }

    /// The trials, in all arms together, that have ended.
    pub fn ended(&self) -> usize {
        self.trials.iter().flatten().filter(|trial| trial.ending != Ending::CutShort).count()
    }

    /// Whether another run could change a trial. The memory allowed is no part of the experiment, and may be raised.
    pub(crate) fn is_open(&self, arm: usize, trial: usize) -> bool {
        match self.trials[arm][trial].ending {
            Ending::CutShort => true,
            Ending::Memory => !self.experiment.arms[arm].request.method.is_chain(),
            _ => false,
        }
    }

    /// Takes in some trials. Those that are no longer open are kept as they were, and their time is not counted again.
    pub(crate) fn add(&mut self, chunk: &Chunk) -> Result<(), Error> {
        if chunk.arm >= self.trials.len() || chunk.batch >= self.experiment.batches {
            return Err(LabError::Damaged("there is no such arm or batch".to_owned()).into());
        }
        let mut is_new = chunk.trials.is_empty();
        let mut search_seconds = 0.0;
        for &Row(number, ending, steps, last_try, length, seconds) in &chunk.trials {
            if number >= self.experiment.trials as u64 {
                return Err(LabError::Damaged(format!("there is no trial {number}")).into());
            }
            if self.is_open(chunk.arm, number as usize) {
                let trial = &mut self.trials[chunk.arm][number as usize];
                search_seconds += f64::from(seconds) - f64::from(trial.seconds);
                *trial = Trial { ending, steps, last_try, length, seconds };
                is_new = true;
            }
        }
        // A search's trials have times of their own, and a chain's only that of the chunk.
        if is_new {
            let is_chain = self.experiment.arms[chunk.arm].request.method.is_chain();
            self.cpu_seconds[chunk.arm][chunk.batch] += if is_chain { chunk.cpu_seconds } else { search_seconds };
        }
        Ok(())
    }

    /// Every trial that has ended, a batch of an arm at a time.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = Chunk> {
        let batches =
            (0..self.trials.len()).flat_map(|arm| (0..self.experiment.batches).map(move |batch| (arm, batch)));
        let chunk = |(arm, batch): (usize, usize)| {
            let rows = self.experiment.batch(batch).map(|number| Row::new(number as u64, self.trials[arm][number]));
            let trials = rows.filter(|row| row.1 != Ending::CutShort).collect();
            Chunk { arm, batch, cpu_seconds: self.cpu_seconds[arm][batch], trials }
        };
        batches.map(chunk).filter(|chunk| !chunk.trials.is_empty())
    }
}
