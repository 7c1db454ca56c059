//! What a caller may ask about the GPU, in builds with and without the feature `gpu`.

use taquin_core::{Board, Budget, Device};

use crate::error::MAX_GPU_CELLS;
use crate::rules::{ChainKind, Rules};
use crate::{Chain, ChainError, GpuError, GpuInfo};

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

impl Chain {
    /// Checks what does not depend on the board: that a GPU serves this chain on some.
    pub fn validate_for_gpu(&self) -> Result<(), GpuError> {
        match self {
            Self::Walk(walk) if walk.can_close_a_cycle() => Err(GpuError::History),
            Self::Tempering(_) => Err(GpuError::Replicas),
            _ if self.energy().own().is_some() => Err(GpuError::Replicas),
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
            chain.validate_for_gpu()?;
            if rules.size.cells() > MAX_GPU_CELLS {
                return Err(GpuError::Size(rules.size).into());
            }
            if matches!(&rules.kind, ChainKind::Walk(walk) if walk.needs_history(rules.size)) {
                return Err(GpuError::History.into());
            }
            GpuInfo::get()?;
        }
        Ok(rules)
    }
}
