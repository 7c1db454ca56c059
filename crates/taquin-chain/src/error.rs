//! Why settings were refused, a chain could not go on, or a GPU cannot be used.

use std::sync::Arc;

use taquin_core::{Board, GoalError, Size};

/// Settings that describe no chain, or one that cannot do what is asked of it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum ChainError {
    #[error("{name} must be a number from 0 to {MAX_FACTOR}, not {value}")]
    OutOfRange { name: &'static str, value: f64 },
    #[error("{name} must be a number from -{MAX_FACTOR} to {MAX_FACTOR}, not {value}")]
    TermOutOfRange { name: &'static str, value: f64 },
    #[error("a {size} board needs {} tile weights, one for each tile in order, but {found} were given", size.cells() - 1)]
    WeightCount { size: Size, found: usize },
    #[error("a {size} board needs {} numbers in blank_cells, one for each cell, but {found} were given", size.cells())]
    CellCount { size: Size, found: usize },
    #[error("the energy is for {made_for} boards, not {size}")]
    EnergySize { made_for: Size, size: Size },
    #[error("the energy is for a goal with the blank in another kind of place")]
    EnergyGoal,
    #[error(
        "with walls, identical tiles or a partial goal, the energy is the plain one, with at most a blank weight and the \
         terms squared and misplaced"
    )]
    EnergyNeedsOrdinary,
    #[error("geometric cooling needs a beta above 0, at its start and at its end")]
    GeometricFromZero,
    #[error("a ladder has from 2 to {MAX_REPLICAS} betas, one for each replica, not {0}")]
    Rungs(u64),
    #[error("tempering keeps its betas, and cannot cool")]
    TemperingCools,
    #[error("tempering has several boards at once, and so no one path to follow")]
    SeveralBoards,
    #[error("this needs an energy that is made of terms, and not a function")]
    NoTerms,
    #[error("the energy of {board} is {value}; it must be a finite number")]
    EnergyNotFinite { board: Board, value: f64 },
    #[error("the energy gave another value when it was asked about a board again")]
    EnergyNotRepeatable,
    #[error(transparent)]
    EnergyFailed(#[from] EnergyFailure),
    #[error("a 1x1 board has no move, and so no chain to sample")]
    NoMoves,
    #[error("a chain stuck before its last draw")]
    Stuck,
    #[error("a chain's history grew too long to hold")]
    HistoryTooLong,
    #[error(transparent)]
    Goal(#[from] GoalError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// Any error value.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

/// The error that a caller's own energy returned.
#[derive(Clone, Debug, thiserror::Error)]
#[error("the energy failed: {0}")]
pub struct EnergyFailure(pub Arc<dyn std::error::Error + Send + Sync>);

impl PartialEq for EnergyFailure {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The most rungs of a ladder.
pub(crate) const MAX_REPLICAS: u64 = 64;

/// Far past the point where a chain freezes, and small enough that no product overflows.
const MAX_FACTOR: f64 = 1e6;

impl ChainError {
    /// Checks a number that multiplies an energy, and so cannot be negative.
    pub(crate) fn check_factor(name: &'static str, value: f64) -> Result<(), Self> {
        if (0.0..=MAX_FACTOR).contains(&value) { Ok(()) } else { Err(Self::OutOfRange { name, value }) }
    }

    /// Checks a number that is added to an energy, and may have either sign.
    pub(crate) fn check_term(name: &'static str, value: f64) -> Result<(), Self> {
        if value.abs() <= MAX_FACTOR { Ok(()) } else { Err(Self::TermOutOfRange { name, value }) }
    }
}

/// The most cells on a GPU. A workgroup's boards and transitions then fit in the 32 kB that devices commonly have.
pub(crate) const MAX_GPU_CELLS: usize = 25;

/// Why a GPU cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum GpuError {
    #[error("this build has no GPU engine; build or install it with the cargo feature `gpu`")]
    NotBuilt,
    #[error(
        "no GPU was found; one needs a driver for Vulkan, Metal or DX12, which WGPU_BACKEND, if it is set, must allow"
    )]
    NotFound,
    #[error("the GPU {name} could not be opened: {cause}")]
    Unusable { name: String, cause: String },
    #[error("a process that was forked after the GPU was opened cannot use it; spawn the process instead")]
    Forked,
    #[error("the GPU serves boards of up to {MAX_GPU_CELLS} cells, such as 5x5, and not {0}")]
    Size(Size),
    #[error("the GPU serves histories that only forbid undoing: up to 2 cells or 10 boards, or 0 on a single line")]
    History,
    #[error("the GPU runs neither tempering nor an energy that is a function")]
    Replicas,
    #[error("the GPU serves no walls, identical tiles, partial goals or costs")]
    Variant,
}
