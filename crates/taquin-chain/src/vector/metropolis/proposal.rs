//! A proposal in every lane, and the test that accepts or rejects it.

use fearless_simd::prelude::*;

use crate::vector::group::Group;

/// A tile's sliding into the blank, in every lane. A *packed* cell is `row << 4 | column`.
#[derive(Clone, Copy)]
pub(in crate::vector) struct Proposal<S: Simd> {
    pub direction: S::u8s,
    /// The numbers of the blank's cell and the tile's.
    pub blank: S::u8s,
    pub target: S::u8s,
    /// The tile's home, and its cells before and after, each packed.
    pub tile: S::u8s,
    pub from: S::u8s,
    pub to: S::u8s,
    /// The half of a packed cell that the move changes.
    pub axis: S::u8s,
    /// Whether the move takes the tile nearer its home.
    pub nears: S::mask8s,
}

/// Compares coins with the thresholds of proposals.
pub(in crate::vector) trait AcceptanceTest<S: Simd> {
    /// Whether the chains that it serves need not remember their last move.
    const ALWAYS_MAY_UNDO: bool;

    /// Learns what it needs of the lanes, before they are taken through so many draws.
    fn begin_block(&mut self, _groups: &[Group<S>], _draws: usize) {}

    /// Given a group's number, its rows and the low and high bytes of each lane's coin, returns the lanes that accept,
    /// and a byte for each lane that is zero if its answer is in doubt.
    fn accepts(&self, group: usize, proposal: &Proposal<S>, cells: &[S::u8s], coin: [S::u8s; 2])
    -> (S::mask8s, S::u8s);
}
