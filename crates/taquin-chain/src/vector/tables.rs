//! The rule tables in vector registers, where a look-up for every lane is a byte shuffle.

use fearless_simd::prelude::*;
use taquin_core::Size;

use crate::rules::{Rules, direction_in_slot, slot};

/// Whether a cell's number can index a table, and its row and column can share a byte. Boards of one line, and 2x2,
/// are solved before a lane could be set up.
pub(super) fn fit(size: Size) -> bool {
    (5..=64).contains(&size.cells()) && !size.is_line() && size.width().max(size.height()) <= 16
}

/// A table of 16 bytes.
#[derive(Clone, Copy)]
pub(super) struct Short<S: Simd>(S::u8s);

impl<S: Simd> Short<S> {
    pub fn new(simd: S, entry: impl Fn(u8) -> u8) -> Self {
        Self(S::u8s::from_fn(simd, |lane| entry(lane as u8 % 16)))
    }

    /// A table with an entry for each direction, and one for a redraw.
    pub fn by_direction(simd: S, entries: [u8; 4], redraw: u8) -> Self {
        Self::new(simd, |direction| entries.get(usize::from(direction)).copied().unwrap_or(redraw))
    }

    #[inline(always)]
    pub fn at(&self, index: S::u8s) -> S::u8s {
        self.0.swizzle_dyn_within_blocks(index)
    }
}

/// A table of up to 64 bytes: one shuffle on the widest vectors, and one for every 16 bytes on the others.
#[derive(Clone, Copy)]
pub(super) struct Long<S: Simd> {
    whole: S::u8s,
    parts: [Short<S>; 4],
    len: usize,
}

impl<S: Simd> Long<S> {
    pub fn new(simd: S, len: usize, entry: impl Fn(usize) -> u8) -> Self {
        let entry = |index: usize| if index < len { entry(index) } else { 0 };
        let parts = [0, 16, 32, 48].map(|first| Short::new(simd, |index| entry(first + usize::from(index))));
        Self { whole: S::u8s::from_fn(simd, entry), parts, len }
    }

    #[inline(always)]
    pub fn at(&self, index: S::u8s) -> S::u8s {
        if S::u8s::LEN == 64 {
            return self.whole.swizzle_dyn(index);
        }
        if self.len <= 16 {
            return self.parts[0].at(index);
        }
        let (low, signed) = (index & 15, index.cast_signed());
        let first_half = signed.simd_gt(15).select(self.parts[1].at(low), self.parts[0].at(low));
        if self.len <= 32 {
            return first_half;
        }
        let second_half = signed.simd_gt(47).select(self.parts[3].at(low), self.parts[2].at(low));
        signed.simd_gt(31).select(second_half, first_half)
    }
}

/// Chooses directions as [`crate::rules::DIRECTION`] does, in tables small enough to shuffle.
#[derive(Clone, Copy)]
pub(super) struct Chooser<S: Simd> {
    pub legal: Long<S>,
    pub offset: Short<S>,
    /// By nibble: its slot, times 16.
    slot: Short<S>,
    /// By nibble: the bits in which its slot differs when three directions are allowed.
    change_among_three: Short<S>,
    /// By allowed directions: all ones if there are three.
    has_three: Short<S>,
    /// By slot, times 16, plus allowed directions.
    direction: Long<S>,
}

impl<S: Simd> Chooser<S> {
    pub fn new(simd: S, rules: &Rules) -> Self {
        Self {
            legal: Long::new(simd, rules.legal.len(), |cell| rules.legal[cell]),
            offset: Short::by_direction(simd, rules.offsets.map(|offset| offset as u8), 0),
            slot: Short::new(simd, |nibble| slot(nibble, false) << 4),
            change_among_three: Short::new(simd, |nibble| (slot(nibble, false) ^ slot(nibble, true)) << 4),
            has_three: Short::new(simd, |allowed| if allowed.count_ones() == 3 { 255 } else { 0 }),
            direction: Long::new(simd, 64, |index| direction_in_slot(index as u8 & 15, index as u8 >> 4)),
        }
    }

    /// The direction of a draw. `byte` holds the nibbles of an even draw and the odd one after it.
    #[inline(always)]
    pub fn direction(&self, allowed: S::u8s, byte: S::u8s, draw: usize) -> S::u8s {
        let nibble = if draw.is_multiple_of(2) { byte & 15 } else { byte >> 4 };
        let change = self.change_among_three.at(nibble) & self.has_three.at(allowed);
        self.direction.at((self.slot.at(nibble) | allowed) ^ change)
    }
}
