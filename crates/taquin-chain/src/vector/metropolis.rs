//! The Metropolis kernel.
//!
//! There is a row for each cell, holding the home of the tile there as `row << 4 | column`. A proposal reads its tile
//! by selecting among the rows, and copies it into the blank's row whether or not it is accepted: what the blank's
//! row holds means nothing. Each lane keeps its tiles' total distance from home, modulo 256, to see the goal by.

mod cases;
mod shaped;

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

pub(super) use self::cases::Cases;
pub(super) use self::shaped::{ShapedJudge, serves};
use super::chooser::Chooser;
use super::group::{Group, Lanes};
use super::{GROUPS, Kernel};
use crate::plain::Run;
use crate::rules::{REDRAW, Rules, onward};
use crate::stream::DRAWS_PER_ROUND;

const ROUNDS: usize = 4;

/// A round's words: one of directions and four of coins.
const BYTES_PER_ROUND: usize = 20;

/// A tile's sliding into the blank, in every lane.
#[derive(Clone, Copy)]
pub(super) struct Proposal<S: Simd> {
    blank: S::u8s,
    target: S::u8s,
    /// The tile's home, and its cells before and after, each packed.
    tile: S::u8s,
    from: S::u8s,
    to: S::u8s,
    /// The half of a packed cell that the move changes.
    axis: S::u8s,
    nears: S::mask8s,
}

/// Compares coins with the thresholds of proposals.
pub(super) trait Judge<S: Simd> {
    /// Whether the chains that it serves need not remember their last move.
    const ALWAYS_MAY_UNDO: bool;

    /// The lanes that accept, given the low and high bytes of their coins, and zero in those where that is in doubt.
    fn judge(&self, proposal: &Proposal<S>, cells: &[S::u8s], coin: [S::u8s; 2]) -> (S::mask8s, S::u8s);
}

/// The rows are the cells, padded to a multiple of four, then the distance, then the onward directions.
pub(super) struct MetropolisKernel<S: Simd, J> {
    tables: Tables<S>,
    judge: J,
    /// Each cell's row and column in a byte.
    packed: Vec<u8>,
    bytes: Box<[[[S::u8s; BYTES_PER_ROUND]; ROUNDS]; GROUPS]>,
}

#[derive(Clone, Copy)]
struct Tables<S: Simd> {
    chooser: Chooser<S>,
    packed: Long<S>,
    /// By direction: the half of a packed cell that it changes.
    axis: Short<S>,
    /// By direction: all ones if it takes a tile to a higher row or column.
    flip: Short<S>,
    /// By direction: those that may follow it.
    onward: Short<S>,
}

/// What a group carries from draw to draw.
#[derive(Clone, Copy)]
struct Carried<S: Simd> {
    blank: S::u8s,
    distance: S::u8s,
    onward: S::u8s,
    redraws: S::u8s,
    /// Zero in a lane that has met the goal or a coin in doubt.
    clearance: S::u8s,
    /// The last proposal's tile and the cell that it is yet to be copied to, which saves a pass over the rows.
    pending_tile: S::u8s,
    pending_cell: S::u8s,
}

impl<S: Simd, J> MetropolisKernel<S, J> {
    pub fn new(simd: S, rules: &Rules, judge: J) -> Self {
        let pack = |(row, column): (usize, usize)| (row << 4 | column) as u8;
        let packed: Vec<u8> = (0..rules.size.cells()).map(|cell| pack(rules.size.row_and_column(cell))).collect();
        let tables = Tables {
            chooser: Chooser::new(simd, rules),
            packed: Long::new(simd, packed.len(), |cell| packed[cell]),
            axis: Short::by_direction(simd, [0xf0, 0xf0, 0x0f, 0x0f], 0),
            flip: Short::by_direction(simd, [0, 0xff, 0, 0xff], 0),
            onward: Short::by_direction(simd, if rules.may_undo { [15; 4] } else { [0, 1, 2, 3].map(onward) }, 15),
        };
        Self { tables, judge, packed, bytes: Box::new([[[S::u8s::splat(simd, 0); _]; _]; _]) }
    }

    fn distance_row(&self) -> usize {
        self.packed.len().next_multiple_of(4)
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

impl<S: Simd, J: Judge<S>> MetropolisKernel<S, J> {
    /// Accepts or rejects sliding `tile` from `target`, given the two bytes of a coin.
    #[inline(always)]
    fn decide(&self, at: &mut Carried<S>, cells: &[S::u8s], [direction, target, tile]: [S::u8s; 3], coin: [S::u8s; 2]) {
        let (tables, blank) = (&self.tables, at.blank);
        (at.pending_tile, at.pending_cell) = (tile, blank);

        // 1. The tile nears its home if that lies beyond its cell, the way it slides.
        let (axis, flip) = (tables.axis.at(direction), tables.flip.at(direction));
        let (from, to) = (tables.packed.at(target), tables.packed.at(blank));
        let nears = ((tile ^ flip) & axis).simd_lt((from ^ flip) & axis);

        // 2. Compare the coin with the threshold.
        let (below, clearance) =
            self.judge.judge(&Proposal { blank, target, tile, from, to, axis, nears }, cells, coin);
        let redraw = direction.simd_eq(REDRAW);

        // 3. Move. A redraw's target is the blank's own cell.
        at.blank = below.select(target, blank);
        at.distance = (below & !redraw).select(nears.select(at.distance - 1, at.distance + 1), at.distance);
        at.redraws = redraw.select(at.redraws + 1, at.redraws);
        at.clearance = at.clearance.min(at.distance).min(clearance);
        if !J::ALWAYS_MAY_UNDO {
            at.onward = redraw.select(at.onward, below.select(tables.onward.at(direction), at.onward | 15));
        }
    }

    /// Makes a block's draws in the first `N` groups. They take turns at each stage of a step, so that their chains of
    /// instructions overlap.
    #[inline(always)]
    fn step_all<const N: usize>(&self, groups: &mut [Group<S>; GROUPS], carried: &mut [Carried<S>; GROUPS]) {
        let chooser = &self.tables.chooser;
        let cells = groups.each_mut().map(|group| group.lanes.rows.as_chunks_mut().0);
        let mut directions = [carried[0].blank; N];
        let (mut targets, mut tiles) = (directions, directions);
        for (round, draw) in (0..ROUNDS * DRAWS_PER_ROUND).map(|draw| (draw / DRAWS_PER_ROUND, draw % DRAWS_PER_ROUND))
        {
            for index in 0..N {
                let (blank, byte) = (carried[index].blank, self.bytes[index][round][draw / 2]);
                let legal = chooser.legal.at(blank);
                let allowed = if J::ALWAYS_MAY_UNDO { legal } else { legal & carried[index].onward };
                directions[index] = chooser.direction(allowed, byte, draw);
                targets[index] = blank + chooser.offset.at(directions[index]);
            }
            for index in 0..N {
                tiles[index] = exchange(cells[index], &carried[index], targets[index]);
            }
            for index in 0..N {
                let coin = [self.bytes[index][round][4 + 2 * draw], self.bytes[index][round][5 + 2 * draw]];
                let proposal = [directions[index], targets[index], tiles[index]];
                self.decide(&mut carried[index], cells[index].as_flattened(), proposal, coin);
            }
        }
    }
}

impl<S: Simd, J: Judge<S>> Kernel<S> for MetropolisKernel<S, J> {
    const ROUNDS: usize = ROUNDS;

    fn rows(&self) -> usize {
        self.distance_row() + 2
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
        lanes.rows[self.distance_row()][lane] = distance;
        lanes.rows[self.distance_row() + 1][lane] = run.at.onward;
    }

    fn unload(&self, rules: &Rules, lanes: &Lanes<S>, lane: usize, run: &mut Run) {
        for (home, row) in run.homes.iter_mut().zip(&lanes.rows) {
            *home = u32::from(row[lane] >> 4) * rules.size.width() as u32 + u32::from(row[lane] & 15);
        }
        run.at.onward = lanes.rows[self.distance_row() + 1][lane];
    }

    #[inline(always)]
    fn advance(&mut self, simd: S, groups: &mut [Group<S>; GROUPS], used: usize) {
        let distance_row = self.distance_row();
        let (zero, ones) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 255));
        let fresh: Carried<S> = Carried {
            blank: zero,
            distance: zero,
            onward: zero,
            redraws: zero,
            clearance: ones,
            pending_tile: zero,
            pending_cell: ones,
        };
        let mut carried = [fresh; GROUPS];
        for ((group, at), bytes) in groups[..used].iter_mut().zip(&mut carried).zip(self.bytes.iter_mut()) {
            group.lanes.draw(bytes.as_flattened_mut());
            (at.blank, at.distance) = (group.lanes.blank, group.lanes.rows[distance_row]);
            at.onward = group.lanes.rows[distance_row + 1];
        }
        match used {
            1 => self.step_all::<1>(groups, &mut carried),
            2 => self.step_all::<2>(groups, &mut carried),
            _ => self.step_all::<GROUPS>(groups, &mut carried),
        }
        for (group, at) in groups[..used].iter_mut().zip(&carried) {
            exchange(group.lanes.rows.as_chunks_mut().0, at, zero);
            (group.lanes.blank, group.lanes.rows[distance_row]) = (at.blank, at.distance);
            group.lanes.rows[distance_row + 1] = at.onward;
            (group.redraws, group.suspects) = (at.redraws, at.clearance.simd_eq(0).to_bitmask());
        }
    }
}
