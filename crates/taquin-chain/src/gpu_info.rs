//! A description of the GPU. `device` has the calls that get one.

use std::fmt;

/// The GPU that runs the chains under [`Device::Gpu`](taquin_core::Device::Gpu).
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
