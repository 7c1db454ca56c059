//! What a search asks of any heuristic.

use super::grid::Grid;
use super::tiles::Tiles;

/// A heuristic that is computed incrementally: it keeps a small memo of each board, and updates that over a move.
pub(super) trait Evaluator {
    type Memo: Copy;

    /// Whether [`Self::after`] costs less than a wrongly predicted branch, and is harmless where `from` is `to`.
    const IS_CHEAP: bool = false;

    /// A built-in heuristic is quick and never negative. A user's may be neither, so each of its values is checked.
    const IS_BUILT_IN: bool = true;

    /// The memo of a board, from its tiles alone.
    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> Self::Memo;

    /// The memo after the tile in `from` slides to `to`. `tiles` is the board before.
    fn after<T: Tiles>(&self, grid: &Grid, memo: Self::Memo, tiles: &T, from: usize, to: usize) -> Self::Memo;

    fn value(&self, memo: Self::Memo) -> f64;
}
