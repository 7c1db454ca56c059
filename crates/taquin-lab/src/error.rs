//! The causes of errors in the laboratory. Converting one into an [`Error`] gives it its kind and its remedies.

use std::path::PathBuf;

use taquin_core::{Halt, Size};
use taquin_solve::error::{Error, Remedy, Unsolvable};
use taquin_solve::settings::Operation;
use taquin_solve::words::grouped;

use crate::analysis::AnalysisError;
use crate::tuning::MAX_CELLS;

/// Why an experiment, a study, a sample or a fit was refused or not finished.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
#[non_exhaustive]
pub enum LabError {
    #[error("an experiment has from 1 to {most} {what}, not {found}")]
    CountOutOfRange { what: &'static str, most: usize, found: usize },
    #[error("there is no board to start from: 1x1 has only the goal, and a list of boards must not be empty")]
    NoStarts,
    #[error("an experiment's boards have one size, but board {number} is {size} and the first is {first}")]
    MixedSizes { number: usize, size: Size, first: Size },
    #[error("an experiment has one goal, but that of board {number} is not the first board's")]
    MixedGoals { number: usize },
    #[error("{0:?} cannot be a name or a title: it holds a control character")]
    BadName(String),
    #[error("two arms are called {0:?}")]
    RepeatedName(String),
    #[error("the study has its own arms; put the methods and their settings there")]
    HasOwnArms,
    #[error("expected \"uniform\", a board, or a file of boards")]
    BadStarts,
    #[error("expected I/N with I from 1 to N, such as 2/8")]
    BadShard,

    #[error("it is not a results file")]
    NotResults,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it holds another experiment: its starts, goal, arms, trials, batches or seed differ")]
    OtherExperiment,
    #[error("{0:?} is in use by another run")]
    InUse(PathBuf),
    #[error("there is no results file to merge")]
    NothingToMerge,
    #[error(
        "the files hold {ended} of the {all} trials; add the other shards, or run a shard's command again to finish it"
    )]
    MissingTrials { ended: usize, all: usize },
    #[error("the report has nothing to plot")]
    NothingToPlot,

    #[error(
        "no file can hold an energy that is a function, so these trials can be neither saved nor sent to other processes"
    )]
    OwnEnergyNotStorable,
    #[error("a list of sizes is for random boards, and these trials have boards of their own")]
    SizesAndStarts,

    #[error("a sample needs at least one chain")]
    NoChains,
    #[error("{steps} steps are too few for a draw after every {thin}")]
    NoDraws { steps: u64, thin: u64 },
    #[error("a sample has at most 10^18 steps in all")]
    SampleTooLong,
    #[error("the sample would need about {} MB, and may use {} MB", grouped(needed / 1_000_000), grouped(allowed / 1_000_000))]
    SampleTooLarge { needed: u128, allowed: u64 },

    #[error("a built-in study has its own design, and takes only a seed and a number of trials")]
    BuiltInDesign,
    #[error("a built-in study needs at least {0} trials")]
    TooFewTrials(usize),
    #[error("a built-in study measures processor time, and so runs on the CPU alone")]
    BuiltInOnGpu,
    #[error("the study was stopped before it was done")]
    StudyStopped,

    #[error("tune serves boards of up to {MAX_CELLS} cells, with at least two rows and two columns")]
    CannotTune,
    #[error("the fit was stopped before it had a result")]
    FitStopped(Halt),
}

impl From<LabError> for Error {
    fn from(cause: LabError) -> Self {
        match cause {
            LabError::MixedGoals { .. } => Self::invalid(cause).with_remedy(Remedy::Give { setting: "goal" }),
            LabError::SampleTooLarge { .. } => Self::limit(cause)
                .with_remedy(Remedy::Raise { setting: "thin" })
                .with_remedy(Remedy::Lower { setting: "steps" })
                .with_remedy(Remedy::Lower { setting: "chains" })
                .with_remedy(Remedy::Raise { setting: "memory" }),
            LabError::NoDraws { .. } => Self::invalid(cause)
                .with_remedy(Remedy::Raise { setting: "steps" })
                .with_remedy(Remedy::Lower { setting: "thin" }),
            LabError::InUse(_) => Self::file(cause),
            LabError::FitStopped(Halt::TimeLimit) => Self::limit(cause).with_remedy(RAISE_TIME),
            LabError::FitStopped(Halt::Interrupted) | LabError::StudyStopped => Self::limit(cause),
            _ => Self::invalid(cause),
        }
    }
}

const RAISE_TIME: Remedy = Remedy::Raise { setting: "time_limit" };
const MEASURE_IT: Remedy = Remedy::Use { operation: Operation::Experiment };

impl From<AnalysisError> for Error {
    fn from(cause: AnalysisError) -> Self {
        match cause {
            AnalysisError::Unsolvable(verdict) => Self::from(Unsolvable(verdict)).at("the board is unsolvable"),
            AnalysisError::Chain(cause) => cause.into(),
            AnalysisError::Halted(Halt::Interrupted) => Self::limit(cause),
            AnalysisError::Halted(Halt::TimeLimit) => Self::limit(cause).with_remedy(RAISE_TIME),
            AnalysisError::Memory { .. } => Self::limit(cause).with_remedy(Remedy::Raise { setting: "memory" }),
            AnalysisError::TooSmallToEstimate => Self::invalid(cause).with_remedy(Remedy::Omit { setting: "estimate" }),
            AnalysisError::IllConditioned => Self::invalid(cause).with_remedy(Remedy::Lower { setting: "beta" }),
            AnalysisError::LongHistory => {
                Self::invalid(cause).with_remedy(Remedy::Lower { setting: "history" }).with_remedy(MEASURE_IT)
            }
            AnalysisError::Cooling | AnalysisError::Tempering | AnalysisError::NoEstimate => {
                Self::invalid(cause).with_remedy(MEASURE_IT)
            }
            _ => Self::invalid(cause),
        }
    }
}
