//! What a caller may ask about the GPU, in builds with and without the feature `gpu`.

use std::fmt;

use taquin_core::{Board, Budget, Device, Size};

use crate::rules::{Kind, Rules};
use crate::{Chain, ChainError};

/// The most cells on a GPU. A workgroup's boards and transitions then fit in the 32 kB that devices commonly have.
pub(crate) const MAX_GPU_CELLS: usize = 25;

/// The GPU that runs the chains under [`Device::Gpu`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GpuInfo {
    /// The driver's name for it.
    pub name: String,
    /// `Vulkan`, `Metal` or `Dx12`.
    pub backend: String,
    /// Whether it is only a program on the CPU that acts as a GPU.
    pub is_software: bool,
    /// Why it has stopped working, if it has. The CPU then does its work, with the same results.
    pub loss: Option<String>,
}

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

impl GpuInfo {
    /// The GPU as it is now. The first call opens it, and it stays open.
    pub fn get() -> Result<Self, GpuError> {
        #[cfg(feature = "gpu")]
        return crate::gpu::Context::shared().map(crate::gpu::Context::info);
        #[cfg(not(feature = "gpu"))]
        Err(GpuError::NotBuilt)
    }

    /// The GPU that work under this budget uses, if it uses one.
    pub fn of(budget: &Budget) -> Option<Self> {
        match budget.device() {
            Device::Cpu => None,
            Device::Gpu => Self::get().ok(),
        }
    }
}

impl fmt::Display for GpuInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, through {}", self.name, self.backend)?;
        if self.is_software {
            write!(f, ", a software device that runs on the CPU")?;
        }
        match &self.loss {
            Some(cause) => write!(f, ", until it was lost ({cause}) and the CPU took over"),
            None => Ok(()),
        }
    }
}

impl Chain {
    /// Checks what does not depend on the board: that a GPU serves this chain on some.
    pub fn validate_for_gpu(&self) -> Result<(), GpuError> {
        match self {
            Self::Walk(walk) if walk.can_close_a_cycle() => Err(GpuError::History),
            _ => Ok(()),
        }
    }

    /// Checks that there is a GPU and that it serves this chain. Its kernel is compiled now, so that no trial is
    /// charged for that.
    pub fn prepare_gpu(&self, goal: &Board) -> Result<(), ChainError> {
        let rules = Rules::on(self, goal, Device::Gpu);
        #[cfg(feature = "gpu")]
        if let Ok(rules) = &rules {
            crate::gpu::compile(crate::gpu::Context::shared()?, rules);
        }
        rules.map(drop)
    }
}

impl Rules {
    /// The rules, if the device is there and serves them.
    pub fn on(chain: &Chain, goal: &Board, device: Device) -> Result<Self, ChainError> {
        let rules = Self::new(chain, goal)?;
        if device == Device::Gpu {
            if rules.size.cells() > MAX_GPU_CELLS {
                return Err(GpuError::Size(rules.size).into());
            }
            if matches!(&rules.kind, Kind::Walk(walk) if walk.needs_history(&rules)) {
                return Err(GpuError::History.into());
            }
            GpuInfo::get()?;
        }
        Ok(rules)
    }
}
