//! The causes of errors in solving. Converting one into an [`Error`] gives it its kind and its remedies.

#![allow(missing_docs, reason = "each message explains its variant and its fields")]

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use taquin_chain::{ChainError, GpuError};
use taquin_core::read::{Ambiguity, ReadError};
use taquin_core::{GoalError, Halt, Metric, Place, Verdict};
use taquin_search::textbook::Failure;
use taquin_search::{DistanceError, MAX_MULTI_CELLS, PrepareError};

use super::problem::{Error, Problem};
use super::remedy::Remedy;
use crate::operation::Operation;

const RAISE_TIME: Remedy = Remedy::Raise { setting: "time_limit" };
const RAISE_MEMORY: Remedy = Remedy::Raise { setting: "memory" };

/// A setting that does not exist, does not apply, or has a bad value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SettingError {
    #[error("there is no setting {name:?}{}", nearest.map(|name| format!("; did you mean {name}?")).unwrap_or_default())]
    Unknown { name: String, nearest: Option<&'static str> },
    #[error("expected {expected}, not {found}")]
    BadValue { expected: String, found: String },
    #[error("{0} does not take it")]
    NotOfOperation(Operation),
    #[error("it does not apply to the method {0}")]
    NotOfMethod(String),
    #[error("it belongs to the whole experiment, and not to one arm")]
    NotOfArm,
    #[error("it applies only beside another setting")]
    NeedsAnother,
    #[error("it would have no effect beside {0}")]
    Overridden(&'static str),
    #[error("it takes one value here")]
    SeveralValues,
    #[error("the list is empty")]
    EmptyList,
    #[error("it has the same value twice")]
    RepeatedValue,
    #[error("the lists make more than {most} arms")]
    TooManyArms { most: usize },
}

impl From<SettingError> for Error {
    fn from(cause: SettingError) -> Self {
        Self::invalid(cause)
    }
}

/// A request that cannot be served as it stands.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    #[error("the size of the boards is not known")]
    NoSize,
    #[error("this build has no chains, textbook searches or solvers of variants")]
    LeftOutOfBuild,
    #[error("there must be at least one thread")]
    NoThreads,
    #[error("only the optimal search lists every shortest solution")]
    AllNeedsOptimal,
    #[error("every shortest solution cannot be listed in stages")]
    AllInStages,
    #[error("multi-tile moves are proven shortest on boards of up to {MAX_MULTI_CELLS} cells")]
    MultiTileProofTooLarge,
    #[error("the weight must be a number from 0 to 1000000, not {0}")]
    WeightOutOfRange(f64),
    #[error("the number of the first try must be less than 2^63")]
    FirstTryTooLarge,
    #[error("the GPU runs the walk and Metropolis, and not {0}")]
    NotOnGpu(&'static str),
    #[error("a GPU solves a board by running many tries at once, of a million steps or so")]
    GpuNeedsRestarts,
    #[error("this needs a chain, and {0} is none")]
    NotAChain(&'static str),
    #[error("one try is watched, so it cannot restart when it sticks")]
    WatchCannotRestart,
    #[error("only auto and beam can shorten a solution")]
    CannotShorten,
    #[error("the plan cannot end at this goal")]
    PlanOfAnotherGoal,
    #[error("the moves do not solve the board")]
    NotASolution,
    #[error("a scramble has a difficulty or a distance, but not both")]
    DifficultyAndDistance,
    #[error("optimal moves are given in the single-tile metric only")]
    OptimalMovesAreSingle,
    #[error("{numbers} numbers do not make whole boards of {cells} cells")]
    PartOfABoard { numbers: usize, cells: usize },
    #[error("a fitted formula has its own terms, so the file cannot give any")]
    FormulaAndTerms,
    #[error("a goal that is given by name needs a size")]
    GoalNeedsSize,
}

impl From<RequestError> for Error {
    fn from(cause: RequestError) -> Self {
        let remedy = match cause {
            RequestError::NoSize => Remedy::Give { setting: "size" },
            RequestError::AllNeedsOptimal => Remedy::choose("method", ["optimal"]),
            RequestError::MultiTileProofTooLarge => Remedy::choose("method", ["auto"]),
            RequestError::NotOnGpu(_) | RequestError::NotAChain(_) => Remedy::choose("method", ["walk", "metropolis"]),
            RequestError::PlanOfAnotherGoal => Remedy::Omit { setting: "plan" },
            RequestError::GpuNeedsRestarts => Remedy::Give { setting: "restart_after" },
            RequestError::WatchCannotRestart => Remedy::choose("when_stuck", ["stop", "forget"]),
            _ => return Self::invalid(cause),
        };
        Self::invalid(cause).with_remedy(remedy)
    }
}

/// A board that cannot reach its goal, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unsolvable(pub Verdict);

impl Unsolvable {
    /// An error, unless the verdict is that the board is solvable.
    pub fn check(verdict: Verdict) -> Result<(), Error> {
        if verdict.is_solvable() { Ok(()) } else { Err(Self(verdict).into()) }
    }
}

impl From<Unsolvable> for Error {
    fn from(cause: Unsolvable) -> Self {
        let Unsolvable(verdict) = &cause;
        let mut remedies = vec![Remedy::CheckEntry];
        if let Some(tiles) = verdict.exchange {
            remedies.push(Remedy::Exchange { tiles: tiles.into() });
        }
        if !verdict.other_goals.is_empty() {
            remedies.push(Remedy::choose("goal", &verdict.other_goals));
        }
        remedies.into_iter().fold(Self::unsolvable(cause), Self::with_remedy)
    }
}

/// The clock, or an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    #[error("interrupted")]
    Interrupted,
    #[error("cut by the clock after {}, so another run may differ", humantime::format_duration(*.0))]
    TimeLimit(Duration),
    /// The budget's deadline, which no setting moves.
    #[error("cut by the clock, so another run may differ")]
    Deadline,
}

impl Stop {
    /// The reason for a halt of work that had this time limit.
    pub fn new(halt: Halt, time_limit: Option<Duration>) -> Self {
        match (halt, time_limit) {
            (Halt::Interrupted, _) => Self::Interrupted,
            (Halt::TimeLimit, Some(limit)) => Self::TimeLimit(limit),
            (Halt::TimeLimit, None) => Self::Deadline,
        }
    }
}

/// Why work on a solvable board ended with no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unfinished {
    #[error(transparent)]
    Stopped(Stop),
    #[error(
        "no solution has under {lower_bound} {}-tile moves; {stop}",
        if *metric == Metric::Multi { "multi" } else { "single" }
    )]
    NotProven { lower_bound: u64, metric: Metric, stop: Stop },
    #[error("no solution costs under {lower_bound}; {stop}")]
    CostNotProven { lower_bound: u64, stop: Stop },
    #[error("no solution within the limit on steps")]
    OutOfSteps,
    #[error("the history keeps the walk circling among {boards} boards, so no limit would be enough")]
    Circling { boards: usize },
    #[error("no try can arrive in under {least_steps} steps")]
    TriesTooShort { least_steps: u64 },
    #[error("the try's path or history is too long to hold")]
    TryTooLong,
    #[error("it has filled its memory")]
    OutOfMemory,
    #[error("the history forbids every move, with the blank {}", match .0 {
        Place::Corner => "in a corner",
        Place::Side => "on a side",
        Place::Middle => "in the middle",
    })]
    Stuck(Place),
}

impl From<Unfinished> for Error {
    fn from(cause: Unfinished) -> Self {
        let remedy = match cause {
            Unfinished::Stopped(stop) | Unfinished::NotProven { stop, .. } | Unfinished::CostNotProven { stop, .. } => {
                match stop {
                    Stop::TimeLimit(_) => RAISE_TIME,
                    Stop::Interrupted | Stop::Deadline => return Self::limit(cause),
                }
            }
            Unfinished::OutOfSteps => Remedy::Raise { setting: "max_steps" },
            Unfinished::TriesTooShort { .. } => Remedy::Raise { setting: "restart_after" },
            Unfinished::Circling { .. } => Remedy::Lower { setting: "history" },
            Unfinished::TryTooLong => Remedy::Lower { setting: "restart_after" },
            Unfinished::OutOfMemory => RAISE_MEMORY,
            Unfinished::Stuck(_) => Remedy::choose("when_stuck", ["forget", "restart"]),
        };
        Self::limit(cause).with_remedy(remedy)
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Unfinished::Stopped(stop).into()
    }
}

/// A panic in the work on one board, with the first line of its message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the work on this board panicked, which is a bug: {0}")]
pub struct Panicked(pub String);

impl From<Panicked> for Error {
    fn from(cause: Panicked) -> Self {
        Self::Bug(Problem::new(cause))
    }
}

/// A file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("cannot read {path:?}: {error}")]
    Unreadable { path: PathBuf, error: io::Error },
    #[error("cannot write {path:?}: {error}")]
    Unwritable { path: PathBuf, error: io::Error },
    #[error("{0:?} exists")]
    Exists(PathBuf),
    #[error("there is no file {0:?}, and it is not a board or moves either")]
    NeitherFileNorText(PathBuf),
    #[error("{path:?} must end in .{}", kinds.join(" or ."))]
    WrongExtension { path: PathBuf, kinds: Vec<&'static str> },
}

impl From<FileError> for Error {
    fn from(cause: FileError) -> Self {
        match cause {
            FileError::Unreadable { .. } | FileError::Unwritable { .. } => Self::file(cause),
            FileError::Exists(_) => {
                Self::file(cause).with_remedy(Remedy::NameAnotherFile).with_remedy(Remedy::Overwrite)
            }
            FileError::NeitherFileNorText(_) | FileError::WrongExtension { .. } => Self::invalid(cause),
        }
    }
}

// The causes that the reader and the engines give.

impl From<ReadError> for Error {
    fn from(cause: ReadError) -> Self {
        let give_size = Remedy::Give { setting: "size" };
        match cause.ambiguity() {
            None => Self::invalid(cause),
            Some(Ambiguity::Shape) => Self::invalid(cause).with_remedy(give_size),
            Some(Ambiguity::SpareNumber) => {
                Self::invalid(cause).with_remedy(Remedy::choose("extra", ["index", "length"])).with_remedy(give_size)
            }
        }
    }
}

impl From<GoalError> for Error {
    fn from(cause: GoalError) -> Self {
        match cause {
            GoalError::Repeated(_) => Self::invalid(cause).with_remedy(Remedy::Give { setting: "goal" }),
            GoalError::NotInGoal(_) => Self::invalid(cause).at_setting("only"),
            GoalError::CostCount { .. } | GoalError::CostOutOfRange(_) | GoalError::CostOfLetter => {
                Self::invalid(cause).at_setting("costs")
            }
            _ => Self::invalid(cause),
        }
    }
}

impl From<GpuError> for Error {
    fn from(cause: GpuError) -> Self {
        match cause {
            GpuError::Size(_) | GpuError::History | GpuError::Replicas | GpuError::Variant => {
                Self::invalid(cause).with_remedy(Remedy::choose("device", ["cpu"]))
            }
            _ => Self::invalid(cause),
        }
    }
}

impl From<ChainError> for Error {
    fn from(cause: ChainError) -> Self {
        match cause {
            ChainError::EnergySize { .. } | ChainError::EnergyGoal => {
                let remedy = Remedy::Use { operation: Operation::Tune };
                Self::invalid(cause).with_remedy(Remedy::choose("energy", ["fitted"])).with_remedy(remedy)
            }
            ChainError::Stuck => Self::limit(cause).with_remedy(Remedy::choose("when_stuck", ["forget"])),
            ChainError::HistoryTooLong => Self::limit(cause).with_remedy(Remedy::Lower { setting: "history" }),
            ChainError::Gpu(cause) => cause.into(),
            _ => Self::invalid(cause),
        }
    }
}

impl From<DistanceError> for Error {
    fn from(cause: DistanceError) -> Self {
        match cause {
            DistanceError::BeyondDiameter { .. } | DistanceError::PartialGoal => Self::invalid(cause),
            DistanceError::NotFound(Halt::TimeLimit) => Self::limit(cause).with_remedy(RAISE_TIME),
            DistanceError::NotFound(Halt::Interrupted) => Self::limit(cause),
        }
    }
}

impl From<PrepareError> for Error {
    fn from(cause: PrepareError) -> Self {
        match cause {
            PrepareError::NoMemory(_) => Self::invalid(cause).with_remedy(RAISE_MEMORY),
            _ => Self::invalid(cause),
        }
    }
}

impl From<Failure> for Error {
    fn from(cause: Failure) -> Self {
        match cause {
            Failure::Halted(_) => Self::limit(cause),
            Failure::OutOfMemory | Failure::NoTables => Self::limit(cause).with_remedy(RAISE_MEMORY),
            Failure::NeedsOrdinary => {
                Self::invalid(cause).with_remedy(Remedy::choose("heuristic", ["manhattan", "misplaced"]))
            }
            Failure::NotServed(_) | Failure::BadEstimate { .. } => Self::invalid(cause),
        }
    }
}
