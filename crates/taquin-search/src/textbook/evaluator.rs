//! Heuristics that need no tables, and what a search asks of any heuristic.

use taquin_core::{Board, Size};

use super::tiles::Tiles;
use super::{Estimate, Grid};

/// A heuristic that follows a board from move to move.
pub(super) trait Evaluator {
    /// What it remembers of a board.
    type Memo: Copy;

    /// Whether [`Self::after`] costs less than a wrongly predicted branch, and is harmless where `from` is `to`.
    const IS_CHEAP: bool = false;

    /// Whether it is built in, and so quick, and never negative.
    const IS_TRUSTED: bool = true;

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> Self::Memo;

    /// The memo after the tile in `from` slides to `to`. `tiles` is the board before.
    fn after<T: Tiles>(&self, grid: &Grid, memo: Self::Memo, tiles: &T, from: usize, to: usize) -> Self::Memo;

    fn value(&self, memo: Self::Memo) -> f64;
}

/// No estimate at all.
pub(super) struct Blind;

impl Evaluator for Blind {
    type Memo = ();

    fn start<T: Tiles>(&self, _: &Grid, _: &T, _: usize) {}

    fn after<T: Tiles>(&self, _: &Grid, (): (), _: &T, _: usize, _: usize) {}

    fn value(&self, (): ()) -> f64 {
        0.0
    }
}

pub(super) struct Misplaced;

impl Evaluator for Misplaced {
    type Memo = i32;

    const IS_CHEAP: bool = true;

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> i32 {
        (0..grid.size.cells()).filter(|&cell| cell != blank && tiles.home(cell) != cell).count() as i32
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, _: &Grid, count: i32, tiles: &T, from: usize, to: usize) -> i32 {
        count + i32::from(tiles.home(from) == from) - i32::from(tiles.home(from) == to)
    }

    #[inline(always)]
    fn value(&self, count: i32) -> f64 {
        count.into()
    }
}

/// For a board of up to 32 cells, the distance from each cell to each home.
pub(super) struct Manhattan(Box<[[u8; 32]; 32]>);

impl Manhattan {
    pub fn new(grid: &Grid) -> Self {
        let (mut table, cells) = (Box::new([[0; 32]; 32]), grid.size.cells().min(32));
        for (cell, home) in (0..cells).flat_map(|cell| (0..cells).map(move |home| (cell, home))) {
            table[cell][home] = Size::taxicab_between(grid.coordinates[cell], grid.coordinates[home]) as u8;
        }
        Self(table)
    }

    #[inline(always)]
    fn distance<T: Tiles>(&self, grid: &Grid, cell: usize, home: usize) -> i32 {
        match T::IS_SMALL {
            true => self.0[cell % 32][home % 32].into(),
            false => Size::taxicab_between(grid.coordinates[cell], grid.coordinates[home]) as i32,
        }
    }
}

impl Evaluator for Manhattan {
    type Memo = i32;

    const IS_CHEAP: bool = true;

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> i32 {
        (0..grid.size.cells())
            .filter(|&cell| cell != blank)
            .map(|cell| self.distance::<T>(grid, cell, tiles.home(cell)))
            .sum()
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, grid: &Grid, sum: i32, tiles: &T, from: usize, to: usize) -> i32 {
        sum + self.distance::<T>(grid, to, tiles.home(from)) - self.distance::<T>(grid, from, tiles.home(from))
    }

    #[inline(always)]
    fn value(&self, sum: i32) -> f64 {
        sum.into()
    }
}

/// Of the tiles in a line that have their homes in it, those that stay must be in order already. The others leave and
/// come back, at two moves each. Counting two for each reversed pair instead would overestimate.
pub(super) struct LinearConflict(pub Manhattan);

/// The tiles that must leave a row (axis 0) or a column (axis 1), given the home of what is in each cell.
#[inline(always)]
fn leavers(grid: &Grid, axis: usize, line: usize, home_in: impl Fn(usize) -> usize) -> i32 {
    let (width, height) = (grid.size.width(), grid.size.height());
    let (first, stride, length) = [(line * width, 1, width), (line, width, height)][axis];
    // Patience sorting: the ends of the rising sequences so far, a bit each. A tile that takes the place of one does
    // not lengthen the longest, and so is a leaver.
    let (mut ends, mut count) = ([0_u64; Size::MAX_SIDE.div_ceil(64)], 0);
    for home in (0..length).map(|place| home_in(first + place * stride)) {
        if home != grid.blank_home && usize::from(grid.coordinates[home][axis]) == line {
            let place = usize::from(grid.coordinates[home][1 - axis]);
            let mut above = u64::MAX << (place % 64);
            for word in &mut ends[place / 64..length.div_ceil(64)] {
                let higher = *word & std::mem::replace(&mut above, u64::MAX);
                if higher != 0 {
                    (*word, count) = (*word ^ (higher & higher.wrapping_neg()), count + 1);
                    break;
                }
            }
            ends[place / 64] |= 1 << (place % 64);
        }
    }
    count
}

impl Evaluator for LinearConflict {
    type Memo = i32;

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> i32 {
        let lines = (0..grid.size.height()).map(|row| (0, row)).chain((0..grid.size.width()).map(|column| (1, column)));
        self.0.start(grid, tiles, blank)
            + 2 * lines.map(|(axis, line)| leavers(grid, axis, line, |cell| tiles.home(cell))).sum::<i32>()
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, grid: &Grid, sum: i32, tiles: &T, from: usize, to: usize) -> i32 {
        // Only the tile's home line across its way can change, and only if the tile enters or leaves it.
        let axis = usize::from(grid.coordinates[from][0] == grid.coordinates[to][0]);
        let (line, sum) = (grid.coordinates[tiles.home(from)][axis], self.0.after(grid, sum, tiles, from, to));
        if line != grid.coordinates[from][axis] && line != grid.coordinates[to][axis] {
            return sum;
        }
        let moved = |cell: usize| tiles.home(if cell == from || cell == to { from + to - cell } else { cell });
        sum + 2 * (leavers(grid, axis, line.into(), moved) - leavers(grid, axis, line.into(), |cell| tiles.home(cell)))
    }

    #[inline(always)]
    fn value(&self, sum: i32) -> f64 {
        sum.into()
    }
}

/// A user's own.
pub(super) struct Custom<'a> {
    pub estimate: Estimate<'a>,
    pub goal: &'a Board,
}

impl Evaluator for Custom<'_> {
    type Memo = f64;

    const IS_TRUSTED: bool = false;

    fn start<T: Tiles>(&self, _: &Grid, tiles: &T, _: usize) -> f64 {
        (self.estimate)(&tiles.board(self.goal))
    }

    fn after<T: Tiles>(&self, grid: &Grid, _: f64, tiles: &T, from: usize, to: usize) -> f64 {
        self.start(grid, &tiles.swapped(from, to), from)
    }

    fn value(&self, value: f64) -> f64 {
        value
    }
}
