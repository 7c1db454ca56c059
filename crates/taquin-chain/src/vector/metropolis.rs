//! The Metropolis kernel.
//!
//! There is a row for each cell, holding the home of the tile there as `row << 4 | column`. A proposal reads its tile
//! by selecting among the rows, and copies it into the blank's row whether or not it is accepted: what the blank's
//! row holds means nothing. Each lane keeps its tiles' total distance from home, modulo 256, to see the goal by.

mod cooling;
mod pairs;
mod proposal;
mod shaped;
mod taxicab;

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

use self::proposal::{AcceptanceTest, Proposal};
pub(super) use self::shaped::{ShapedTest, serves};
pub(super) use self::taxicab::TaxicabTest;
use super::chooser::DirectionChooser;
use super::group::{Group, REDRAWN};
use super::kernel::{GROUPS, Kernel};
use super::lanes::{LaneLayout, Lanes};
use crate::directions::{ALL_DIRECTIONS, REDRAW, onward};
use crate::plain::Run;
use crate::rules::Rules;
use crate::stream::DRAWS_PER_ROUND;

/// The rounds in a block.
const ROUNDS: usize = 4;

/// A round's words: one of directions and four of coins.
const BYTES_PER_ROUND: usize = 20;

/// The rows are the cells, padded to a multiple of four, then the distance, then the onward directions.
pub(super) struct MetropolisKernel<S: Simd, T> {
    lookups: Lookups<S>,
    test: T,
    passes_goal: bool,
    /// Each cell's row and column in a byte.
    packed: Vec<u8>,
    /// The block's random bytes, by group and round.
    bytes: Box<[[[S::u8s; BYTES_PER_ROUND]; ROUNDS]; GROUPS]>,
}

/// The small tables that a step looks up by shuffling.
#[derive(Clone, Copy)]
struct Lookups<S: Simd> {
    chooser: DirectionChooser<S>,
    /// By cell: its row and column in a byte.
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
struct LoopState<S: Simd> {
    blank: S::u8s,
    distance: S::u8s,
    onward: S::u8s,
    redraws: S::u8s,
    /// Zero in a lane that may have met the goal, and in one that has had a coin in doubt.
    least_distance: S::u8s,
    margin: S::u8s,
    /// The last proposal's tile and the cell that it is yet to be copied to, which saves a pass over the rows.
    pending_tile: S::u8s,
    pending_cell: S::u8s,
}

impl<S: Simd, T> MetropolisKernel<S, T> {
    pub fn new(simd: S, rules: &Rules, test: T) -> Self {
        let pack = |(row, column): (usize, usize)| (row << 4 | column) as u8;
        let packed: Vec<u8> = (0..rules.size.cells()).map(|cell| pack(rules.size.row_and_column(cell))).collect();
        let onward = if rules.may_undo { [ALL_DIRECTIONS; 4] } else { [0, 1, 2, 3].map(onward) };
        let lookups = Lookups {
            chooser: DirectionChooser::new(simd, rules),
            packed: Long::new(simd, packed.len(), |cell| packed[cell]),
            axis: Short::by_direction(simd, [0xf0, 0xf0, 0x0f, 0x0f], 0),
            flip: Short::by_direction(simd, [0, 0xff, 0, 0xff], 0),
            onward: Short::by_direction(simd, onward, ALL_DIRECTIONS),
        };
        Self {
            lookups,
            test,
            passes_goal: rules.passes_goal,
            packed,
            bytes: Box::new([[[S::u8s::splat(simd, 0); _]; _]; _]),
        }
    }

    fn distance_row(&self) -> usize {
        self.packed.len().next_multiple_of(4)
    }
}

/// Makes the pending copy, and returns the tile in `target`. Both are done in one pass over the rows, four at a time.
#[inline(always)]
fn write_pending_and_read<S: Simd>(cells: &mut [[S::u8s; 4]], at: &LoopState<S>, target: S::u8s) -> S::u8s {
    // The target's low two bits choose among four rows, and the others say which four.
    let is_odd = (target & 1).simd_eq(1);
    let is_upper = (target & 2).simd_eq(2);
    // These two count down, so that each is relative to the four rows in hand.
    let mut to_pending = at.pending_cell;
    let mut to_target = target & !3;
    let mut tile = target;
    for four in cells {
        for (offset, cell) in (0..).zip(four.iter_mut()) {
            *cell = to_pending.simd_eq(offset).select(at.pending_tile, *cell);
        }
        let chosen = is_upper.select(is_odd.select(four[3], four[2]), is_odd.select(four[1], four[0]));
        tile = to_target.simd_eq(0).select(chosen, tile);
        to_pending -= 4;
        to_target -= 4;
    }
    tile
}

impl<S: Simd, T: AcceptanceTest<S>> MetropolisKernel<S, T> {
    /// Accepts or rejects sliding `tile` from `target`, in one group, given the two bytes of a coin. Returns the
    /// draw's entry in the path.
    #[inline(always)]
    fn decide(
        &self,
        group: usize,
        at: &mut LoopState<S>,
        cells: &[S::u8s],
        [direction, target, tile]: [S::u8s; 3],
        coin: [S::u8s; 2],
    ) -> S::u8s {
        let lookups = &self.lookups;
        let blank = at.blank;
        at.pending_tile = tile;
        at.pending_cell = blank;

        // 1. The tile nears its home if that lies beyond its cell, the way it slides.
        let axis = lookups.axis.at(direction);
        let flip = lookups.flip.at(direction);
        let from = lookups.packed.at(target);
        let to = lookups.packed.at(blank);
        let nears = ((tile ^ flip) & axis).simd_lt((from ^ flip) & axis);

        // 2. Compare the coin with the threshold.
        let proposal = Proposal { direction, blank, target, tile, from, to, axis, nears };
        let (accepted, margin) = self.test.accepts(group, &proposal, cells, coin);
        let redraw = direction.simd_eq(REDRAW);

        // 3. Move. A redraw's target is the blank's own cell.
        at.blank = accepted.select(target, blank);
        at.distance = (accepted & !redraw).select(nears.select(at.distance - 1, at.distance + 1), at.distance);
        at.redraws = redraw.select(at.redraws + 1, at.redraws);
        at.least_distance = at.least_distance.min(at.distance);
        at.margin = at.margin.min(margin);
        if !T::ALWAYS_MAY_UNDO {
            at.onward =
                redraw.select(at.onward, accepted.select(lookups.onward.at(direction), at.onward | ALL_DIRECTIONS));
        }
        redraw.select(at.blank | REDRAWN, at.blank)
    }

    /// Makes a block's draws in the first `N` groups. They take turns at each stage of a step, so that their chains of
    /// instructions overlap.
    #[inline(always)]
    fn step_all<const N: usize>(&self, groups: &mut [Group<S>; GROUPS], states: &mut [LoopState<S>; GROUPS]) {
        let chooser = &self.lookups.chooser;
        let parts = groups.each_mut().map(|group| (group.lanes.rows.as_chunks_mut().0, &mut *group.path));
        let mut directions = [states[0].blank; N];
        let mut targets = directions;
        let mut tiles = directions;
        for draw_in_block in 0..ROUNDS * DRAWS_PER_ROUND {
            let round = draw_in_block / DRAWS_PER_ROUND;
            let draw = draw_in_block % DRAWS_PER_ROUND;
            // 1. Propose a move.
            for index in 0..N {
                let blank = states[index].blank;
                let byte = self.bytes[index][round][draw / 2];
                let legal = chooser.legal.at(blank);
                let allowed = if T::ALWAYS_MAY_UNDO { legal } else { legal & states[index].onward };
                directions[index] = chooser.direction(allowed, byte, draw);
                targets[index] = blank + chooser.offset.at(directions[index]);
            }
            // 2. Find the tile that would slide.
            for index in 0..N {
                tiles[index] = write_pending_and_read(parts[index].0, &states[index], targets[index]);
            }
            // 3. Accept or reject. A round's coins follow its four bytes of directions.
            for index in 0..N {
                let coin = [self.bytes[index][round][4 + 2 * draw], self.bytes[index][round][5 + 2 * draw]];
                let proposal = [directions[index], targets[index], tiles[index]];
                let cells = parts[index].0.as_flattened();
                parts[index].1[draw_in_block] = self.decide(index, &mut states[index], cells, proposal, coin);
            }
        }
    }
}

impl<S: Simd, T> LaneLayout<S> for MetropolisKernel<S, T> {
    fn rows(&self) -> usize {
        self.distance_row() + 2
    }

    fn load(&self, _: &Rules, run: &Run, lanes: &mut Lanes<S>, lane: usize) {
        let mut distance = 0_u8;
        for (cell, &home) in run.homes.iter().enumerate() {
            let here = self.packed[cell];
            let home = self.packed[home as usize];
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
}

impl<S: Simd, T: AcceptanceTest<S>> Kernel<S> for MetropolisKernel<S, T> {
    const ROUNDS: usize = ROUNDS;

    #[inline(always)]
    fn advance(&mut self, simd: S, groups: &mut [Group<S>; GROUPS], used: usize) {
        let distance_row = self.distance_row();
        let zero = S::u8s::splat(simd, 0);
        let ones = S::u8s::splat(simd, 255);
        let fresh: LoopState<S> = LoopState {
            blank: zero,
            distance: zero,
            onward: zero,
            redraws: zero,
            least_distance: ones,
            margin: ones,
            pending_tile: zero,
            pending_cell: ones,
        };
        // 1. Draw the block's random bytes, and take up each group's state.
        let mut states = [fresh; GROUPS];
        for ((group, at), bytes) in groups[..used].iter_mut().zip(&mut states).zip(self.bytes.iter_mut()) {
            group.lanes.draw(bytes.as_flattened_mut());
            at.blank = group.lanes.blank;
            at.distance = group.lanes.rows[distance_row];
            at.onward = group.lanes.rows[distance_row + 1];
        }
        self.test.begin_block(&groups[..used], ROUNDS * DRAWS_PER_ROUND);
        // 2. Make the draws.
        match used {
            1 => self.step_all::<1>(groups, &mut states),
            2 => self.step_all::<2>(groups, &mut states),
            _ => self.step_all::<GROUPS>(groups, &mut states),
        }
        // 3. Make the last pending copy, and put the state back.
        for (group, at) in groups[..used].iter_mut().zip(&states) {
            write_pending_and_read(group.lanes.rows.as_chunks_mut().0, at, zero);
            group.lanes.blank = at.blank;
            group.lanes.rows[distance_row] = at.distance;
            group.lanes.rows[distance_row + 1] = at.onward;
            group.redraws = at.redraws;
            group.certain = !at.margin.simd_eq(0).to_bitmask();
            let near_goal = if self.passes_goal { 0 } else { at.least_distance.simd_eq(0).to_bitmask() };
            group.suspects = near_goal | !group.certain;
        }
    }
}
