//! Experiments: many trials of several settings, summarised and compared.

mod experiment;
mod report;
mod statistics;

pub use experiment::{Arm, Experiment, ExperimentError, Starts};
pub use report::{ArmReport, Comparison, Report, StuckAt};
