//! What a search asks of any heuristic, and of the rules that a variant changes.

use super::grid::Grid;
use super::tiles::Tiles;

/// A heuristic that is computed incrementally: it keeps a small memo of each board, and updates that over a move.
pub(super) trait Evaluator {
    type Memo: Copy;

    /// Whether [`Self::after`] costs less than a wrongly predicted branch, and is harmless where `from` is `to`.
    const IS_CHEAP: bool = false;

    /// Whether it serves the searches that use no heuristic. IDA* is spared their tests.
    const MAY_BE_BLIND: bool = false;

    /// A built-in heuristic is quick and never negative. A user's may be neither, so each of its values is checked.
    #[inline(always)]
    fn is_built_in(&self) -> bool {
        true
    }

    /// The memo of a board, from its tiles alone.
    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> Self::Memo;

    /// The memo after the tile in `from` slides to `to`. `tiles` is the board before.
    fn after<T: Tiles>(&self, grid: &Grid, memo: Self::Memo, tiles: &T, from: usize, to: usize) -> Self::Memo;

    fn value(&self, memo: Self::Memo) -> f64;

    /// Whether a board is solved. `goal` is the ordinary puzzle's.
    #[inline(always)]
    fn is_goal<T: Tiles>(&self, tiles: &T, goal: &T) -> bool {
        tiles == goal
    }

    /// What sliding the tile in a cell adds to `g`.
    #[inline(always)]
    fn cost<T: Tiles>(&self, _tiles: &T, _from: usize) -> u32 {
        1
    }

    /// The `g` of a board at this depth, whose memo has come down from the start.
    #[inline(always)]
    fn g(&self, _memo: Self::Memo, depth: u32) -> f64 {
        depth.into()
    }
}
