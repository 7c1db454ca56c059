//! What an experiment found. These types serialise as the command line's JSON and CSV.

mod answer;
mod arm;
mod comparison;
pub(crate) mod figures;
mod labels;
mod limits;
mod pages;
mod summary;
pub(crate) mod sweeps;
mod tables;

pub use self::arm::{ArmReport, StuckAt};
pub use self::comparison::Comparison;
pub(crate) use self::labels::capitalised;
pub use self::summary::{Report, TrialRecord};
pub(crate) use self::tables::swap_table;
