//! The sets of tables that serve a shape, from the quickest to build to the strongest.
//!
//! Those that were chosen by measurement are drawn in `tiers.txt`. Other shapes get theirs by cutting the board into
//! bands.

use taquin_core::{Size, Symmetry};

use crate::position::Shape;
use crate::tables::multi::{MAX_MULTI_CELLS, views};
use crate::tables::pattern::{MAX_TILES, binomial, orders};

const DRAWN: &str = include_str!("tiers.txt");

/// The kernel ranks sets of cells in 20 bits.
const MAX_SETS: usize = 1 << 20;

/// No table is cut from bands whose tiles have more arrangements than this.
const MAX_ARRANGEMENTS: usize = 600_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tier {
    /// Each partition's parts, as sets of homes.
    pub partitions: Vec<Vec<u64>>,
    /// The depth of its automaton.
    pub depth: u32,
    /// About how many times faster it searches a hard board than the tier before, or than no tables.
    pub speedup: f64,
}

/// A shape's tiers, in order. A line, and a board of over 64 cells, has none.
pub(crate) fn tiers(shape: Shape) -> Vec<Tier> {
    let cells = shape.size.cells();
    if shape.size.is_line() || cells > 64 {
        return Vec::new();
    }
    if cells <= MAX_TILES + 1 {
        let every_tile = ((1 << cells) - 1) ^ 1 << shape.home;
        return vec![Tier { partitions: vec![vec![every_tile]], depth: 2, speedup: f64::MAX }];
    }
    let drawn = drawn(shape);
    if drawn.is_empty() { banded(shape) } else { drawn }
}

/// A shape's tiers in the multi-tile metric. The "partitions" are the labellings of its first view, then its second.
pub(crate) fn multi_tiers(shape: Shape) -> Vec<Tier> {
    let tiles = shape.size.cells() - 1;
    let tier = |&(labels, speedup): &(usize, f64)| {
        // Rows and blocks together need a third of the nodes that rows and columns do.
        let labellings = |view: Shape| [1, 2].map(|thickness| bands(view, tiles.div_ceil(labels), false, thickness));
        Tier { partitions: views(shape).map(labellings).concat(), depth: 0, speedup }
    };
    let tiers: &[(usize, f64)] = match tiles + 1 {
        _ if shape.size.is_line() => &[],
        ..=12 => &[(4, 1e4)],
        13..=MAX_MULTI_CELLS => &[(3, 1e5), (4, 20.0)],
        _ => &[],
    };
    tiers.iter().map(tier).collect()
}

/// Adds each partition's mirror images that keep the blank's home. They need no more tables.
fn with_mirror_images(shape: Shape, partitions: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    let mut all = Vec::new();
    for parts in partitions {
        for mirror in Symmetry::keeping(shape.size).filter(|mirror| mirror.cell(shape.home) == shape.home).take(4) {
            let mut image: Vec<u64> = parts.iter().map(|&part| crate::position::image(mirror, part)).collect();
            image.sort_unstable();
            if !all.contains(&image) {
                all.push(image);
            }
        }
    }
    all
}

fn drawn(shape: Shape) -> Vec<Tier> {
    let tier = |block: &str| {
        let mut lines = block.lines().filter(|line| !line.starts_with('#'));
        let ["depth", depth, "speedup", speedup] = lines.next()?.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let rows: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
        let picture = |index: usize| rows.iter().flat_map(move |row| row[index].bytes());
        let size = Size::new(rows[0][0].len(), rows.len()).ok()?;
        let partition = |index: usize| {
            let part =
                |letter: u8| (0..).zip(picture(index)).map(|(cell, drawn)| u64::from(drawn == letter) << cell).sum();
            (b'a'..=b'z').map(part).filter(|&part| part != 0).collect()
        };
        (shape == Shape { size, home: picture(0).position(|drawn| drawn == b'.')? }).then_some(())?;
        let partitions = with_mirror_images(shape, (0..rows[0].len()).map(partition).collect());
        Some(Tier { partitions, depth: depth.parse().ok()?, speedup: speedup.parse().ok()? })
    };
    DRAWN.replace('\r', "").split("\n\n").filter_map(tier).collect()
}

fn banded(shape: Shape) -> Vec<Tier> {
    let (size, cells) = (shape.size, shape.size.cells());
    let fits = |&tiles: &usize| {
        binomial(cells, tiles) <= MAX_SETS && binomial(cells, tiles) * orders(tiles) <= MAX_ARRANGEMENTS
    };
    let mut tiers = Vec::new();
    for tiles in (3..=MAX_TILES).filter(fits) {
        let mut partitions = vec![bands(shape, tiles, false, 2), bands(shape, tiles, true, 2)];
        if size.height() == 2 {
            partitions[1] = bands(shape, tiles, false, 1);
        }
        let mut partitions = with_mirror_images(shape, partitions);
        partitions.truncate(4);
        let depth = (2 * tiles as u32).min(if cells > 36 { 10 } else { 12 });
        tiers.push(Tier { partitions, depth, speedup: if tiers.is_empty() { 10.0 } else { 3.0 } });
    }
    tiers
}

/// Cuts a path that snakes along bands of some thickness into parts, the last and smallest at the top left.
fn bands(shape: Shape, tiles: usize, upright: bool, thickness: usize) -> Vec<u64> {
    let mut path: Vec<usize> = (0..shape.size.cells()).filter(|&cell| cell != shape.home).collect();
    let span = if upright { shape.size.width() } else { shape.size.height() };
    let last_band = (span / thickness).max(1) - 1;
    path.sort_by_key(|&cell| {
        let (row, column) = shape.size.row_and_column(cell);
        let (across, along) = if upright { (column, row) } else { (row, column) };
        // An odd line left over joins the band beside it.
        let band = (across / thickness).min(last_band);
        (band, if band.is_multiple_of(2) { along as isize } else { -(along as isize) }, across)
    });
    path.rchunks(tiles).map(|part| part.iter().map(|&cell| 1 << cell).sum()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_partition_of_every_shape_holds_each_tile_once() {
        let mut drawn_tiers = 0;
        for (width, height) in (2..=32).flat_map(|width| (2..=width.min(64 / width)).map(move |height| (width, height)))
        {
            let size = Size::new(width, height).unwrap();
            for shape in (0..size.cells())
                .map(|home| Shape { size, home })
                .filter(|shape| Shape::of(size, shape.home).0 == *shape)
            {
                drawn_tiers += drawn(shape).len();
                assert!(!tiers(shape).is_empty());
                for parts in tiers(shape).iter().flat_map(|tier| &tier.partitions) {
                    assert_eq!(
                        parts.iter().fold(1 << shape.home, |all, part| all | part),
                        u64::MAX >> (64 - size.cells())
                    );
                    assert_eq!(parts.iter().map(|part| part.count_ones() as usize).sum::<usize>(), size.cells() - 1);
                    assert!(parts.iter().all(|part| binomial(size.cells(), part.count_ones() as usize) <= MAX_SETS));
                }
            }
        }
        assert_eq!(drawn_tiers, DRAWN.lines().filter(|line| line.starts_with("depth")).count());
    }
}
