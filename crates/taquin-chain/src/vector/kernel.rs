//! What the driver asks of a kernel.

use fearless_simd::prelude::*;

use super::group::Group;
use super::lanes::LaneLayout;

/// A step is a long chain of dependent instructions, so several vectors are needed to keep the processor busy.
pub(super) const GROUPS: usize = 4;

pub(super) trait Kernel<S: Simd>: LaneLayout<S> {
    /// The length of a block.
    const ROUNDS: usize;

    /// Takes the first `used` groups through a block, and sets their `redraws` and `suspects`.
    fn advance(&mut self, simd: S, groups: &mut [Group<S>; GROUPS], used: usize);
}
