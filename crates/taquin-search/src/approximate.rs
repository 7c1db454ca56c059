//! Solutions that need not be shortest, for boards of any size.
//!
//! - `construct` always finds a solution, in time linear in its length.
//! - `beam` finds much shorter ones, at a cost in proportion to its width.
//! - `repair` solves a board with few wrong tiles: one that is lightly scrambled, or on which a beam has stalled.
//! - `large` brings a board that no one beam can hold near its goal, and finishes it by `blocks`.
//! - `loops` and `windows` shorten any solution: one cuts out returns to the same board, and the other solves stretches
//!   again by beams.
//! - `effort` counts the work or the time that is left, and `width` fits a beam to it.
//!
//! Each is a tool by itself. [`crate::improve()`] decides which to use on a board, and for how long.

pub(crate) mod beam;
mod blocks;
mod construct;
mod effort;
mod large;
mod loops;
mod repair;
mod width;
mod windows;

pub use self::beam::{Fitting, Weights, fit, warm_beam};
pub use self::construct::Shortfall;
pub(crate) use self::construct::construct;
pub use self::effort::Effort;
pub(crate) use self::effort::EffortMeter;
pub(crate) use self::large::solve_large;
pub(crate) use self::loops::without_loops;
pub(crate) use self::repair::{Repairer, is_sparse};
pub(crate) use self::width::WidthController;
pub(crate) use self::windows::shorten_by_windows;
