//! The heuristics that need no tables from the store.

use taquin_core::Size;

use super::evaluator::Evaluator;
use super::grid::Grid;
use super::terms::Estimate;
use super::tiles::Tiles;

/// No estimate at all.
pub(super) struct Blind;

impl Evaluator for Blind {
    type Memo = ();

    const MAY_BE_BLIND: bool = true;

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
        let home = tiles.home(from);
        count + i32::from(home == from) - i32::from(home == to)
    }

    #[inline(always)]
    fn value(&self, count: i32) -> f64 {
        count.into()
    }
}

/// The side of [`Manhattan`]'s table: a power of two, and enough for any packed board.
const TABLE_CELLS: usize = 32;

/// For a packed board, it holds the distance from each cell to each home. A larger board's are worked out.
pub(super) struct Manhattan(Box<[[u8; TABLE_CELLS]; TABLE_CELLS]>);

impl Manhattan {
    pub fn new(grid: &Grid) -> Self {
        let mut table = Box::new([[0; TABLE_CELLS]; TABLE_CELLS]);
        for (distances, &cell) in table.iter_mut().zip(&grid.coordinates) {
            for (distance, &home) in distances.iter_mut().zip(&grid.coordinates) {
                *distance = Size::taxicab_between(cell, home) as u8;
            }
        }
        Self(table)
    }

    #[inline(always)]
    fn distance<T: Tiles>(&self, grid: &Grid, cell: usize, home: usize) -> i32 {
        if T::IS_SMALL {
            // The remainders change nothing, and spare the bounds checks.
            self.0[cell % TABLE_CELLS][home % TABLE_CELLS].into()
        } else {
            Size::taxicab_between(grid.coordinates[cell], grid.coordinates[home]) as i32
        }
    }
}

impl Evaluator for Manhattan {
    type Memo = i32;

    const IS_CHEAP: bool = true;

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> i32 {
        let tile_cells = (0..grid.size.cells()).filter(|&cell| cell != blank);
        tile_cells.map(|cell| self.distance::<T>(grid, cell, tiles.home(cell))).sum()
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, grid: &Grid, sum: i32, tiles: &T, from: usize, to: usize) -> i32 {
        let home = tiles.home(from);
        sum + self.distance::<T>(grid, to, home) - self.distance::<T>(grid, from, home)
    }

    #[inline(always)]
    fn value(&self, sum: i32) -> f64 {
        sum.into()
    }
}

/// Of the tiles in a line that have their homes in it, those that stay must be in order already. The others leave and
/// come back, at two moves each. Counting two for each reversed pair instead would overestimate.
pub(super) struct LinearConflict {
    manhattan: Manhattan,
}

impl LinearConflict {
    pub fn new(grid: &Grid) -> Self {
        Self { manhattan: Manhattan::new(grid) }
    }
}

/// The tiles that must leave a row (axis 0) or a column (axis 1), given the home of what is in each cell.
///
/// Those that stay are a longest increasing subsequence, which patience sorting finds. Each tile replaces the least
/// pile top above it, or else starts a pile. Only a new pile lengthens the subsequence, so each replacement counts.
#[inline(always)]
fn tiles_to_leave(grid: &Grid, axis: usize, line: usize, home_in: impl Fn(usize) -> usize) -> i32 {
    let width = grid.size.width();
    let first = [line * width, line][axis];
    let stride = [1, width][axis];
    let length = [width, grid.size.height()][axis];
    // A bit for each place in the line, set if the tile that belongs there is on top of a pile.
    let mut tops = [0_u64; Size::MAX_SIDE.div_ceil(64)];
    let mut count = 0;
    for home in (0..length).map(|place| home_in(first + place * stride)) {
        if home == grid.blank_home || usize::from(grid.coordinates[home][axis]) != line {
            continue;
        }
        let place = usize::from(grid.coordinates[home][1 - axis]);
        let mut above = u64::MAX << (place % 64);
        for word in &mut tops[place / 64..length.div_ceil(64)] {
            let tops_above = *word & above;
            if tops_above != 0 {
                *word ^= 1 << tops_above.trailing_zeros();
                count += 1;
                break;
            }
            above = u64::MAX;
        }
        tops[place / 64] |= 1 << (place % 64);
    }
    count
}

impl Evaluator for LinearConflict {
    type Memo = i32;

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, blank: usize) -> i32 {
        let rows = (0..grid.size.height()).map(|row| (0, row));
        let columns = (0..grid.size.width()).map(|column| (1, column));
        let leaving: i32 =
            rows.chain(columns).map(|(axis, line)| tiles_to_leave(grid, axis, line, |cell| tiles.home(cell))).sum();
        self.manhattan.start(grid, tiles, blank) + 2 * leaving
    }

    #[inline(always)]
    fn after<T: Tiles>(&self, grid: &Grid, sum: i32, tiles: &T, from: usize, to: usize) -> i32 {
        let sum = self.manhattan.after(grid, sum, tiles, from, to);
        // Only the tile's home line across its way can change, and only if the tile enters or leaves it.
        let axis = grid.axis_of_move(from, to);
        let line = grid.coordinates[tiles.home(from)][axis];
        if line != grid.coordinates[from][axis] && line != grid.coordinates[to][axis] {
            return sum;
        }
        let exchanged = |cell: usize| if cell == from || cell == to { from + to - cell } else { cell };
        let after = tiles_to_leave(grid, axis, line.into(), |cell| tiles.home(exchanged(cell)));
        let before = tiles_to_leave(grid, axis, line.into(), |cell| tiles.home(cell));
        sum + 2 * (after - before)
    }

    #[inline(always)]
    fn value(&self, sum: i32) -> f64 {
        sum.into()
    }
}

/// A user's own.
pub(super) struct Custom<'a> {
    pub estimate: Estimate<'a>,
    pub labels: &'a [u32],
}

impl Evaluator for Custom<'_> {
    type Memo = f64;

    fn is_built_in(&self) -> bool {
        false
    }

    fn start<T: Tiles>(&self, grid: &Grid, tiles: &T, _: usize) -> f64 {
        (self.estimate)(&tiles.board(grid.size, self.labels))
    }

    fn after<T: Tiles>(&self, grid: &Grid, _: f64, tiles: &T, from: usize, to: usize) -> f64 {
        self.start(grid, &tiles.swapped(from, to), from)
    }

    fn value(&self, value: f64) -> f64 {
        value
    }
}
