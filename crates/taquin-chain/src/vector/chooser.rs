//! The choice of a direction, which both kernels share.

use fearless_simd::prelude::*;
use taquin_core::Size;
use taquin_core::shuffle::{Long, Short};

use crate::directions::{direction_in_slot, slot};
use crate::rules::Rules;

/// Whether a cell's number can index a table, and its row and column can share a byte. Boards of one line, and 2x2,
/// are solved before a lane could be set up.
pub(super) fn fits(size: Size) -> bool {
    (5..=64).contains(&size.cells()) && !size.is_line() && size.width().max(size.height()) <= 16
}

/// Chooses directions as [`crate::directions::DIRECTION`] does, in tables small enough to shuffle.
#[derive(Clone, Copy)]
pub(super) struct DirectionChooser<S: Simd> {
    /// By cell: the directions that are legal with the blank there.
    pub legal: Long<S>,
    /// By direction: what it adds to the blank's cell, which for a redraw is 0.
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

impl<S: Simd> DirectionChooser<S> {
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
