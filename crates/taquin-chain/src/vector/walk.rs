//! The walk's kernel.
//!
//! Where the blank goes does not depend on the tiles. So a block first traces the blank's path in every lane, and then
//! carries the tiles along it. Each tile has a register that holds its cell in every lane, and a tile that is in the
//! blank's next cell moves to the blank's last.

use fearless_simd::prelude::*;
use taquin_core::shuffle::Short;

use super::chooser::DirectionChooser;
use super::group::{Group, MAX_DRAWS};
use super::kernel::{GROUPS, Kernel};
use super::lanes::{LaneLayout, Lanes};
use crate::directions::{ALL_DIRECTIONS, REDRAW, onward};
use crate::plain::Run;
use crate::rules::Rules;
use crate::stream::DRAWS_PER_ROUND;
use crate::{HistoryOf, Walk, WhenStuck};

/// The draws in a block.
const DRAWS: usize = MAX_DRAWS;

/// A lane is suspect when this many tiles are home at once, and the blank too.
const WATCHED_TILES: usize = 5;

/// The longest history of cells that a kernel keeps.
const MAX_HISTORY: u64 = 16;

/// An empty place in a history. It is no cell, nor a step away from one.
const NO_CELL: u8 = 128;

/// Whether this kernel serves a walk. One that can stick is over within a block or two, so of those with a history,
/// only one that forgets is worth a lane.
pub(super) fn serves(rules: &Rules, walk: &Walk) -> bool {
    let forgets_cells = walk.when_stuck == WhenStuck::Forget && walk.history_of == HistoryOf::Cells;
    !walk.needs_history(rules.size) || (forgets_cells && walk.history <= MAX_HISTORY)
}

/// The rows are: each tile's cell, padded to a multiple of eight; the onward directions; the history, newest first.
pub(super) struct WalkKernel<S: Simd> {
    chooser: DirectionChooser<S>,
    /// By direction: the directions allowed after it.
    onward: Short<S>,
    /// The home of the tile in each row.
    homes: Vec<u8>,
    blank_home: u8,
    offsets: [u8; 4],
    tile_rows: usize,
    may_undo: bool,
    /// The rows of history, or 0 if not undoing the last move is all that it does.
    history: usize,
    passes_goal: bool,
    /// For each group, its random bytes.
    bytes: Box<[[S::u8s; DRAWS / 2]; GROUPS]>,
}

impl<S: Simd> WalkKernel<S> {
    pub fn new(simd: S, rules: &Rules, walk: &Walk) -> Self {
        let mut homes: Vec<u8> = (0..rules.size.cells() as u8).collect();
        homes.remove(rules.blank_home);
        let zero = S::u8s::splat(simd, 0);
        Self {
            chooser: DirectionChooser::new(simd, rules),
            onward: Short::by_direction(simd, [0, 1, 2, 3].map(onward), ALL_DIRECTIONS),
            tile_rows: homes.len().next_multiple_of(8),
            homes,
            blank_home: rules.blank_home as u8,
            offsets: rules.offsets.map(|offset| offset as u8),
            may_undo: walk.history == 0,
            passes_goal: rules.passes_goal,
            history: if walk.needs_history(rules.size) { walk.history as usize } else { 0 },
            bytes: Box::new([[zero; _]; _]),
        }
    }

    /// Fills the paths. The groups take turns at each draw, so that their chains of instructions overlap.
    #[inline(always)]
    fn trace<const MAY_UNDO: bool, const FORGETS: bool>(&mut self, simd: S, groups: &mut [Group<S>; GROUPS]) {
        let chooser = self.chooser;
        let zero = S::u8s::splat(simd, 0);
        let mut blanks = [zero; GROUPS];
        let mut onwards = [zero; GROUPS];
        let mut redraws = [zero; GROUPS];
        for (index, group) in groups.iter().enumerate() {
            blanks[index] = group.lanes.blank;
            onwards[index] = group.lanes.rows[self.tile_rows];
        }
        for pair in 0..DRAWS / 2 {
            for half in 0..2 {
                for index in 0..GROUPS {
                    // 1. Choose among the directions that are allowed.
                    let blank = blanks[index];
                    let legal = chooser.legal.at(blank);
                    let mut allowed = if MAY_UNDO { legal } else { legal & onwards[index] };
                    let history = if FORGETS { &mut groups[index].lanes.rows[self.tile_rows + 1..] } else { &mut [] };
                    if FORGETS {
                        allowed = avoid_or_forget::<S>(history, blank, allowed, self.offsets);
                    }
                    let direction = chooser.direction(allowed, self.bytes[index][pair], half);
                    let redraw = direction.simd_eq(REDRAW);
                    // 2. Unless it is a redraw, push the blank's cell onto the history.
                    let mut newer = blank;
                    for cell in history {
                        let older = *cell;
                        *cell = redraw.select(older, newer);
                        newer = older;
                    }
                    // 3. Move the blank. A redraw is counted, and moves it by nothing.
                    redraws[index] = redraw.select(redraws[index] + 1, redraws[index]);
                    if !MAY_UNDO {
                        onwards[index] = redraw.select(onwards[index], self.onward.at(direction));
                    }
                    blanks[index] = blank + chooser.offset.at(direction);
                    groups[index].path[2 * pair + half] = blanks[index];
                }
            }
        }
        for (index, group) in groups.iter_mut().enumerate() {
            group.redraws = redraws[index];
            group.lanes.rows[self.tile_rows] = onwards[index];
        }
    }

    /// Carries the `N` tiles from row `first` along a path. With `WATCH`, returns the suspect lanes.
    #[inline(always)]
    fn carry<const N: usize, const WATCH: bool>(&self, lanes: &mut Lanes<S>, first: usize, path: &[S::u8s]) -> u64 {
        let rows: &mut [S::u8s; N] = lanes.rows[first..].first_chunk_mut().expect("the rows are padded");
        let mut cells = *rows;
        let mut blank = lanes.blank;
        let homes: [u8; WATCHED_TILES] = *self.homes.first_chunk().expect("a board that fits has five tiles");
        let mut least_difference = S::u8s::splat(blank.token(), 1);
        for &next in path {
            for cell in &mut cells {
                *cell = cell.simd_eq(next).select(blank, *cell);
            }
            if WATCH {
                // Zero only where the blank and the watched tiles are all at home.
                let mut difference = next ^ self.blank_home;
                for tile in 0..WATCHED_TILES {
                    difference |= cells[tile] ^ homes[tile];
                }
                least_difference = least_difference.min(difference);
            }
            blank = next;
        }
        *rows = cells;
        least_difference.simd_eq(0).to_bitmask()
    }
}

/// Takes from `allowed` the directions that lead into the history, newest entry first. An entry that would leave no
/// direction is forgotten, with all that are older.
#[inline(always)]
fn avoid_or_forget<S: Simd>(history: &mut [S::u8s], blank: S::u8s, mut allowed: S::u8s, offsets: [u8; 4]) -> S::u8s {
    let simd = blank.token();
    let mut forgotten = S::mask8s::splat(simd, false);
    for (age, cell) in history.iter_mut().enumerate().skip(2) {
        // The grid is two-coloured, so only every other entry can be next to the blank.
        if age.is_multiple_of(2) {
            let offset = *cell - blank;
            let mut rest = allowed;
            for (direction, wanted) in offsets.into_iter().enumerate() {
                rest = offset.simd_eq(wanted).select(rest & !(1 << direction), rest);
            }
            forgotten |= rest.simd_eq(0);
            allowed = forgotten.select(allowed, rest);
        }
        *cell = forgotten.select(S::u8s::splat(simd, NO_CELL), *cell);
    }
    allowed
}

impl<S: Simd> LaneLayout<S> for WalkKernel<S> {
    fn rows(&self) -> usize {
        self.tile_rows + 1 + self.history
    }

    fn load(&self, rules: &Rules, run: &Run, lanes: &mut Lanes<S>, lane: usize) {
        for (cell, &home) in run.homes.iter().enumerate().filter(|&(cell, _)| cell != run.at.blank) {
            // The blank has no row, so the tiles whose homes come after its own are one row up.
            let row = home as usize - usize::from(home as usize > rules.blank_home);
            lanes.rows[row][lane] = cell as u8;
        }
        lanes.rows[self.tile_rows][lane] = run.at.onward;
        let history = &mut lanes.rows[self.tile_rows + 1..];
        history.iter_mut().for_each(|row| row[lane] = NO_CELL);
        for (cell, age) in run.history.iter().flat_map(|history| history.cells()) {
            history[age][lane] = cell as u8;
        }
    }

    fn unload(&self, _: &Rules, lanes: &Lanes<S>, lane: usize, run: &mut Run) {
        for (row, &home) in lanes.rows.iter().zip(&self.homes) {
            run.homes[usize::from(row[lane])] = home.into();
        }
        run.at.onward = lanes.rows[self.tile_rows][lane];
        if let Some(history) = &mut run.history {
            let oldest_first = lanes.rows[self.tile_rows + 1..].iter().rev().map(|row| row[lane]);
            history.set_cells(oldest_first.filter(|&cell| cell != NO_CELL).map(usize::from));
        }
    }
}

impl<S: Simd> Kernel<S> for WalkKernel<S> {
    const ROUNDS: usize = DRAWS / DRAWS_PER_ROUND;

    #[inline(always)]
    fn advance(&mut self, simd: S, groups: &mut [Group<S>; GROUPS], used: usize) {
        // 1. Draw the block's random bytes.
        for (group, bytes) in groups[..used].iter_mut().zip(self.bytes.iter_mut()) {
            group.lanes.draw(bytes);
        }
        // 2. Trace the blank's path, in a loop compiled for this kind of walk.
        if self.may_undo {
            self.trace::<true, false>(simd, groups);
        } else if self.history == 0 {
            self.trace::<false, false>(simd, groups);
        } else {
            self.trace::<false, true>(simd, groups);
        }
        // 3. Carry the tiles along it, watching the first ones for the goal.
        for group in &mut groups[..used] {
            let path = &group.path[..];
            // As many tiles at a time as there are registers for: only the widest vectors come with 32.
            let carried = self.tile_rows.min(if S::u8s::LEN == 64 { 24 } else { 8 });
            let near_goal = match carried {
                24 => self.carry::<24, true>(&mut group.lanes, 0, path),
                16 => self.carry::<16, true>(&mut group.lanes, 0, path),
                _ => self.carry::<8, true>(&mut group.lanes, 0, path),
            };
            group.suspects = if self.passes_goal { 0 } else { near_goal };
            for first in (carried..self.tile_rows).step_by(8) {
                self.carry::<8, false>(&mut group.lanes, first, path);
            }
            group.lanes.blank = path[DRAWS - 1];
        }
    }
}
