//! What a proposal does to the terms that speak of two tiles: reversed pairs, and strain. Counts are signed bytes.

use fearless_simd::prelude::*;
use taquin_core::Move;

use super::proposal::Proposal;

/// The reversed pairs that the move makes, less those that it undoes, on a board of this width and height.
#[inline(always)]
pub(super) fn reversals<S: Simd, const LONGEST: usize>(
    [width, height]: [usize; 2],
    proposal: &Proposal<S>,
    cells: &[S::u8s],
) -> S::u8s {
    let Proposal { tile, axis, from, to, .. } = *proposal;
    let zero = S::u8s::splat(tile.token(), 0);
    // 1. Find the line across the tile's way in which its home lies, as a packed cell with all ones in the other half,
    //    and the places along that line of the tile and its home.
    let along = !axis;
    let line = tile | along;
    let place = from & along;
    let home = tile & along;
    // 2. Gather the tiles in that line. Past its end are values that are reversed with no tile.
    let mut others = [!zero; LONGEST];
    for row in 0..height {
        let is_row = line.simd_eq((row << 4 | 15) as u8);
        for column in 0..width {
            let cell = cells[row * width + column];
            others[column] = is_row.select(cell, others[column]);
            others[row] = line.simd_eq((0xf0 | column) as u8).select(cell, others[row]);
        }
    }
    // 3. Count those whose homes are in the line too, and on the other side of the tile's.
    let mut count = zero;
    let mut places = zero;
    for &other in &others[..width.max(height)] {
        let its_place = along & places;
        let its_home = other & along;
        places += 0x11;
        let is_crossed = its_place.simd_gt(place) ^ its_home.simd_gt(home);
        let is_reversed = (other | along).simd_eq(line) & is_crossed & !its_place.simd_eq(place);
        count -= is_reversed.to_vector().cast_unsigned();
    }
    // 4. The pairs matter only if the move takes the tile into that line, or out of it.
    let joins = (to | along).simd_eq(line);
    let leaves = (from | along).simd_eq(line);
    joins.select(count, leaves.select(zero - count, zero))
}

/// The move's change in squeeze and in shear. A wall counts as a squeeze of 1, which the caller must take out again.
#[inline(always)]
pub(super) fn strain<S: Simd>(sides: [usize; 2], proposal: &Proposal<S>, cells: &[S::u8s]) -> [S::u8s; 2] {
    let Proposal { direction, blank, target, tile, .. } = *proposal;
    // A missing neighbour is read as the tile itself, with a squeeze of 1 and no shear. So is the other cell of the
    // move.
    let after = neighbours::<S>(sides, blank, tile, cells);
    let [above, below, left, right] = neighbours::<S>(sides, target, tile, cells);
    let before = [
        direction.simd_eq(Move::Up as u8).select(tile, above),
        direction.simd_eq(Move::Down as u8).select(tile, below),
        direction.simd_eq(Move::Left as u8).select(tile, left),
        direction.simd_eq(Move::Right as u8).select(tile, right),
    ];
    let after = strain_among::<S>(tile, after);
    let before = strain_among::<S>(tile, before);
    [after[0] - before[0], after[1] - before[1]]
}

/// The tiles above, below, to the left and to the right of a cell, with `missing` for those past the edge.
#[inline(always)]
fn neighbours<S: Simd>([width, height]: [usize; 2], centre: S::u8s, missing: S::u8s, cells: &[S::u8s]) -> [S::u8s; 4] {
    let [mut above, mut below, mut left, mut right] = [missing; 4];
    let mut to_centre = centre;
    for row in 0..height {
        for column in 0..width {
            let cell = row * width + column;
            let is_centre = to_centre.simd_eq(0);
            to_centre -= 1;
            if row > 0 {
                above = is_centre.select(cells[cell - width], above);
            }
            if row + 1 < height {
                below = is_centre.select(cells[cell + width], below);
            }
            if column > 0 {
                left = is_centre.select(cells[cell - 1], left);
            }
            if column + 1 < width {
                right = is_centre.select(cells[cell + 1], right);
            }
        }
    }
    [above, below, left, right]
}

/// The squeeze and the shear between a tile and its four neighbours.
#[inline(always)]
fn strain_among<S: Simd>(tile: S::u8s, [above, below, left, right]: [S::u8s; 4]) -> [S::u8s; 2] {
    let row = tile >> 4;
    let column = tile & 15;
    let squeeze = ((above >> 4) + 1).saturating_sub(row)
        + (row + 1).saturating_sub(below >> 4)
        + ((left & 15) + 1).saturating_sub(column)
        + (column + 1).saturating_sub(right & 15);
    let shear = gap::<S>(above & 15, column)
        + gap::<S>(below & 15, column)
        + gap::<S>(left >> 4, row)
        + gap::<S>(right >> 4, row);
    [squeeze, shear]
}

/// How far apart two rows, or two columns, are.
#[inline(always)]
pub(super) fn gap<S: Simd>(one: S::u8s, other: S::u8s) -> S::u8s {
    (one - other).cast_signed().abs().cast_unsigned()
}
