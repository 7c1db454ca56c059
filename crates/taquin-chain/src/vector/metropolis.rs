//! The Metropolis kernel.
//!
//! There is a row for each cell, holding the home of the tile there as `row << 4 | column`. A proposal reads its tile
//! by selecting among the rows, and copies it into the blank's row whether or not it is accepted: what the blank's
//! row holds means nothing. Each lane keeps its tiles' total distance from home, modulo 256, to see the goal by.

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

use super::chooser::Chooser;
use super::group::{Group, Lanes};
use super::{GROUPS, Kernel};
use crate::plain::Run;
use crate::rules::{Acceptance, REDRAW, Rules};
use crate::stream::DRAWS_PER_ROUND;

const ROUNDS: usize = 4;

/// A round's words: one of directions and four of coins.
const BYTES_PER_ROUND: usize = 20;

/// The tables have room for one weight of tile.
pub(super) fn serves(acceptance: &Acceptance) -> bool {
    acceptance.thresholds.len() == 1
}

/// The rows are the cells, padded to a multiple of four, and then the distance.
pub(super) struct MetropolisKernel<S: Simd> {
    tables: Tables<S>,
    /// Each cell's row and column in a byte.
    packed: Vec<u8>,
    bytes: Box<[[[S::u8s; BYTES_PER_ROUND]; ROUNDS]; GROUPS]>,
}

#[derive(Clone, Copy)]
struct Tables<S: Simd> {
    chooser: Chooser<S>,
    packed: Long<S>,
    potential: Long<S>,
    /// By direction: the half of a packed cell that it changes.
    axis: Short<S>,
    /// By direction: all ones if it takes a tile to a higher row or column.
    flip: Short<S>,
    /// By case: the two bytes that a coin must be below.
    threshold_high: Long<S>,
    threshold_low: Long<S>,
}

/// What a group carries from draw to draw.
#[derive(Clone, Copy)]
struct Carried<S: Simd> {
    blank: S::u8s,
    distance: S::u8s,
    redraws: S::u8s,
    /// Zero in a lane that has met the goal or tied a coin.
    clearance: S::u8s,
    /// The last proposal's tile and the cell that it is yet to be copied to, which saves a pass over the rows.
    pending_tile: S::u8s,
    pending_cell: S::u8s,
}

impl<S: Simd> MetropolisKernel<S> {
    pub fn new(simd: S, rules: &Rules, acceptance: &Acceptance) -> Self {
        let packed: Vec<u8> = acceptance.coordinates.iter().map(|&[row, column]| (row << 4 | column) as u8).collect();
        // A certain acceptance does not fit in 16 bits. It becomes a tie with the highest coin, for the plain engine.
        let thresholds = acceptance.thresholds[0].map(|threshold| (threshold >> 32).min(0xffff));
        let tables = Tables {
            chooser: Chooser::new(simd, rules),
            packed: Long::new(simd, packed.len(), |cell| packed[cell]),
            potential: Long::new(simd, packed.len(), |cell| acceptance.potentials[cell]),
            axis: Short::by_direction(simd, [0xf0, 0xf0, 0x0f, 0x0f], 0),
            flip: Short::by_direction(simd, [0, 0xff, 0, 0xff], 0),
            threshold_high: Long::new(simd, 32, |case| (thresholds[case] >> 8) as u8),
            threshold_low: Long::new(simd, 32, |case| thresholds[case] as u8),
        };
        Self { tables, packed, bytes: Box::new([[[S::u8s::splat(simd, 0); _]; _]; _]) }
    }
}

/// Makes the pending copy, and returns the tile in `target`.
#[inline(always)]
fn exchange<S: Simd>(cells: &mut [[S::u8s; 4]], at: &Carried<S>, target: S::u8s) -> S::u8s {
    let (is_odd, is_upper) = ((target & 1).simd_eq(1), (target & 2).simd_eq(2));
    let (mut to_pending, mut to_target, mut tile) = (at.pending_cell, target & !3, target);
    for four in cells {
        for (offset, cell) in (0..).zip(four.iter_mut()) {
            *cell = to_pending.simd_eq(offset).select(at.pending_tile, *cell);
        }
        let chosen = is_upper.select(is_odd.select(four[3], four[2]), is_odd.select(four[1], four[0]));
        tile = to_target.simd_eq(0).select(chosen, tile);
        (to_pending, to_target) = (to_pending - 4, to_target - 4);
    }
    tile
}

impl<S: Simd> Tables<S> {
    /// Accepts or rejects sliding `tile` from `target`, given the two bytes of a coin.
    #[inline(always)]
    fn decide(&self, at: &mut Carried<S>, direction: S::u8s, target: S::u8s, tile: S::u8s, coin: [S::u8s; 2]) {
        (at.pending_tile, at.pending_cell) = (tile, at.blank);

        // 1. The tile nears its home if that lies beyond its cell, the way it slides.
        let (axis, flip) = (self.axis.at(direction), self.flip.at(direction));
        let nears = ((tile ^ flip) & axis).simd_lt((self.packed.at(target) ^ flip) & axis);
        let case = self.potential.at(target) - self.potential.at(at.blank) + Acceptance::CASE_OFFSET;
        let case = nears.select(case, case + 1);

        // 2. Compare the coin with the threshold.
        let [coin_low, coin_high] = coin;
        let (low, high) = (self.threshold_low.at(case), self.threshold_high.at(case));
        let level = coin_high.simd_eq(high);
        let below = level.select(coin_low, coin_high).simd_lt(level.select(low, high));
        let redraw = direction.simd_eq(REDRAW);

        // 3. Move. A redraw's target is the blank's own cell.
        at.blank = below.select(target, at.blank);
        at.distance = (below & !redraw).select(nears.select(at.distance - 1, at.distance + 1), at.distance);
        at.redraws = redraw.select(at.redraws + 1, at.redraws);
        at.clearance = at.clearance.min(at.distance).min((coin_low ^ low) | (coin_high ^ high));
    }
}

impl<S: Simd> MetropolisKernel<S> {
    /// Makes a block's draws in the first `N` groups. They take turns at each stage of a step, so that their chains of
    /// instructions overlap.
    #[inline(always)]
    fn step_all<const N: usize>(&self, groups: &mut [Group<S>; GROUPS], carried: &mut [Carried<S>; GROUPS]) {
        let (tables, chooser) = (&self.tables, &self.tables.chooser);
        let cells = groups.each_mut().map(|group| group.lanes.rows.as_chunks_mut().0);
        let mut directions = [carried[0].blank; N];
        let (mut targets, mut tiles) = (directions, directions);
        for (round, draw) in (0..ROUNDS * DRAWS_PER_ROUND).map(|draw| (draw / DRAWS_PER_ROUND, draw % DRAWS_PER_ROUND))
        {
            for index in 0..N {
                let (blank, byte) = (carried[index].blank, self.bytes[index][round][draw / 2]);
                directions[index] = chooser.direction(chooser.legal.at(blank), byte, draw);
                targets[index] = blank + chooser.offset.at(directions[index]);
            }
            for index in 0..N {
                tiles[index] = exchange(cells[index], &carried[index], targets[index]);
            }
            for index in 0..N {
                let coin = [self.bytes[index][round][4 + 2 * draw], self.bytes[index][round][5 + 2 * draw]];
                tables.decide(&mut carried[index], directions[index], targets[index], tiles[index], coin);
            }
        }
    }
}

impl<S: Simd> Kernel<S> for MetropolisKernel<S> {
    const ROUNDS: usize = ROUNDS;

    fn rows(&self) -> usize {
        self.packed.len().next_multiple_of(4) + 1
    }

    fn load(&self, _: &Rules, run: &Run, lanes: &mut Lanes<S>, lane: usize) {
        let mut distance = 0_u8;
        for (cell, &home) in run.homes.iter().enumerate() {
            let (here, home) = (self.packed[cell], self.packed[home as usize]);
            lanes.rows[cell][lane] = home;
            if cell != run.at.blank {
                distance = distance.wrapping_add((here >> 4).abs_diff(home >> 4) + (here & 15).abs_diff(home & 15));
            }
        }
        lanes.rows[self.rows() - 1][lane] = distance;
    }

    fn unload(&self, rules: &Rules, lanes: &Lanes<S>, lane: usize, run: &mut Run) {
        for (home, row) in run.homes.iter_mut().zip(&lanes.rows) {
            *home = u32::from(row[lane] >> 4) * rules.size.width() as u32 + u32::from(row[lane] & 15);
        }
    }

    #[inline(always)]
    fn advance(&mut self, simd: S, groups: &mut [Group<S>; GROUPS], used: usize) {
        let distance_row = self.rows() - 1;
        let (zero, ones) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 255));
        let fresh: Carried<S> = Carried {
            blank: zero,
            distance: zero,
            redraws: zero,
            clearance: ones,
            pending_tile: zero,
            pending_cell: ones,
        };
        let mut carried = [fresh; GROUPS];
        for ((group, at), bytes) in groups[..used].iter_mut().zip(&mut carried).zip(self.bytes.iter_mut()) {
            group.lanes.draw(bytes.as_flattened_mut());
            (at.blank, at.distance) = (group.lanes.blank, group.lanes.rows[distance_row]);
        }
        match used {
            1 => self.step_all::<1>(groups, &mut carried),
            2 => self.step_all::<2>(groups, &mut carried),
            _ => self.step_all::<GROUPS>(groups, &mut carried),
        }
        for (group, at) in groups[..used].iter_mut().zip(&carried) {
            exchange(group.lanes.rows.as_chunks_mut().0, at, zero);
            (group.lanes.blank, group.lanes.rows[distance_row]) = (at.blank, at.distance);
            (group.redraws, group.suspects) = (at.redraws, at.clearance.simd_eq(0).to_bitmask());
        }
    }
}
