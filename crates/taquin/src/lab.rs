//! The laboratory: experiments and their reports, the built-in studies, exact analysis, and fitting an energy.
//!
//! A [`Study`] is an experiment as a user writes it, with defaults left out. It resolves to an [`Experiment`], which
//! runs into [`Results`], which a [`Report`] summarises.

mod analyze;
mod comparison;
mod energy_file;
mod experiment;
mod figures;
mod journal;
mod pages;
mod report;
mod results;
mod run;
mod sheet;
mod studies;
mod study;
mod tune;

pub use taquin_lab::analysis::{Amount, Analysis, BoardAnalysis, Question};
pub use taquin_lab::document::{Claim, Document, Finding, Table, numbers};
pub use taquin_lab::statistics::{Fit, Restart};

pub use self::analyze::{describe, question};
pub use self::comparison::Comparison;
pub use self::energy_file::{EnergyFile, FitRecord};
pub use self::experiment::{Arm, Experiment, Shard, Starts};
pub use self::journal::Journal;
pub use self::report::{ArmReport, Report, StuckAt, TrialRecord};
pub use self::results::{Ending, Results, Trial};
pub use self::studies::BuiltIn;
pub use self::study::Study;
pub use self::tune::Tune;
