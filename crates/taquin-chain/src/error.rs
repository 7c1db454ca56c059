//! Why settings were refused, or a GPU cannot be used.

use taquin_core::Size;

/// Settings that describe no chain, or one that the device cannot run.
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
    #[error("geometric cooling needs a beta above 0, at its start and at its end")]
    GeometricFromZero,
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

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
}
