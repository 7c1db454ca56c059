//! The laboratory: experiments and their reports, the built-in studies, samples, exact analysis, and fitting an energy.
//!
//! A [`Study`] is an experiment as a user writes it, with defaults left out. It resolves to an [`Experiment`], which
//! runs into [`Results`], which a [`Report`] summarises. The public modules are the instruments that these use.

pub mod analysis;
mod analyze;
pub mod document;
mod error;
mod experiment;
mod report;
mod run;
mod sampling;
pub mod statistics;
mod studies;
mod threads;
mod tune;
pub mod tuning;

pub use taquin_chain::Draws;
pub use taquin_solve::{Arm, EnergyFile, FitRecord};

pub use self::analysis::{Amount, Analysis, BoardAnalysis, Question};
pub use self::analyze::pages::describe;
pub use self::analyze::{answer, question};
pub use self::document::{Claim, Document, Finding, Table, numbers};
pub use self::error::LabError;
pub use self::experiment::{Ending, Experiment, Journal, Results, Shard, Starts, Study, Trial};
pub use self::report::{ArmReport, Comparison, Report, StuckAt, TrialRecord};
pub use self::sampling::{SampleReport, Sampling};
pub use self::statistics::{Fit, Restart};
pub use self::studies::BuiltIn;
pub use self::tune::Tune;
