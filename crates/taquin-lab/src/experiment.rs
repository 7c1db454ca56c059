//! An experiment before it is summarised: as it is written, as it is designed, and its trials in memory and on disk.

mod design;
mod journal;
mod results;
mod study;
mod study_file;

pub(crate) use self::design::chain_of;
pub use self::design::{Experiment, Shard, Starts};
pub use self::journal::Journal;
pub(crate) use self::results::{Chunk, Row};
pub use self::results::{Ending, Results, Trial};
pub use self::study::Study;
