//! Examines a board, and a solution that someone claims for it.

mod checker;
mod record;
mod replay;

pub use self::checker::{Checker, Claims, Estimates};
pub use self::record::{CheckRecord, CheckStatus};
pub use self::replay::{Checked, Fault, check, check_solution, play, verify};
