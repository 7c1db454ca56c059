//! How a node is laid out as a column of bytes. A *row* is the same byte of many nodes, so it fills a vector.
//!
//! | Rows | What they hold |
//! |---|---|
//! | [`MOVES`], [`STATE`] | The automaton's word, lowest byte first |
//! | [`ALLOWANCE`] | The bound less the depth |
//! | From [`CELLS`] | The cell of each tile by its home, the blank among them |
//! | Then | The distance of every part of every partition |
//! | Then | The first moves from the subtree's root, at two bits each |

use fearless_simd::prelude::*;

/// The lanes of the widest vector.
pub(super) const MAX_LANES: usize = 64;

/// The moves not yet made, a bit for each.
pub(super) const MOVES: usize = 0;

/// The automaton's state, in three rows.
pub(super) const STATE: usize = 1;

/// How many more moves the bound allows.
pub(super) const ALLOWANCE: usize = 4;

/// The first of the tiles' cells.
pub(super) const CELLS: usize = 5;

/// Four rows as the bytes of 32-bit numbers, lowest first.
#[inline(always)]
pub(super) fn join<S: Simd>(rows: [S::u8s; 4]) -> [S::u32s; 4] {
    let even = rows[0].interleave(rows[2]);
    let odd = rows[1].interleave(rows[3]);
    let low = even.0.interleave(odd.0);
    let high = even.1.interleave(odd.1);
    [low.0.bitcast(), low.1.bitcast(), high.0.bitcast(), high.1.bitcast()]
}

/// The inverse of [`join`].
#[inline(always)]
pub(super) fn split<S: Simd>(simd: S, words: &[u32; MAX_LANES]) -> [S::u8s; 4] {
    let bytes: &[u8] = bytemuck::cast_slice(words);
    let width = S::u8s::LEN;
    let first = S::u8s::from_slice(simd, &bytes[..width]);
    let second = S::u8s::from_slice(simd, &bytes[width..2 * width]);
    let third = S::u8s::from_slice(simd, &bytes[2 * width..3 * width]);
    let fourth = S::u8s::from_slice(simd, &bytes[3 * width..4 * width]);
    let low = first.deinterleave(second);
    let high = third.deinterleave(fourth);
    let even = low.0.deinterleave(high.0);
    let odd = low.1.deinterleave(high.1);
    [even.0, odd.0, even.1, odd.1]
}
