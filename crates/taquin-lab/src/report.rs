//! What an experiment found. These types serialise as the command line's JSON and CSV.

mod arm;
mod comparison;
pub(crate) mod figures;
mod pages;
mod summary;

pub use self::arm::{ArmReport, StuckAt};
pub use self::comparison::Comparison;
pub(crate) use self::comparison::LEVEL;
pub use self::summary::{Report, TrialRecord};
