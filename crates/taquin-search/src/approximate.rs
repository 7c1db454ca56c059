//! Solutions that need not be shortest, for boards of any size.
//!
//! - `construct` always finds a solution, in time linear in its length.
//! - `beam` finds much shorter ones, at a cost in proportion to its width.
//! - `parts` cuts a board into puzzles that a beam can solve: one that is too large, or has only a few wrong tiles.
//! - `loops` and `windows` shorten any solution: one cuts out returns to the same board, and the other solves stretches
//!   again by beams.
//! - `effort` counts the work or the time that is left, and `width` fits a beam to it.
//!
//! Each is a tool by itself. [`crate::improve()`] decides which to use on a board, and for how long.

pub(crate) mod beam;
mod construct;
mod effort;
mod loops;
mod parts;
mod width;
mod windows;

pub use self::beam::{Fitting, Weights, fit, warm_beam};
pub use self::construct::Shortfall;
pub(crate) use self::construct::construct;
pub use self::effort::Effort;
pub(crate) use self::effort::{EffortMeter, MOST_THREADS, share_of_time};
pub(crate) use self::loops::without_loops;
pub(crate) use self::parts::{MIN_WIDTH, PartSolver, is_sparse};
pub(crate) use self::width::WidthController;
pub(crate) use self::windows::shorten_by_windows;
