//! The sets of tables that serve a shape, from the quickest to build to the strongest.
//!
//! Those that were chosen by measurement are drawn in `tiers.txt`. Other shapes get theirs by cutting the board into
//! bands.

use taquin_core::sort::sort_by_key;
use taquin_core::{Size, Symmetry};

use super::binomial::binomial;
use super::multi::{MAX_MULTI_CELLS, views};
use super::pattern::{MAX_TILES, orders};
use super::shuffles::MAX_SETS;
use crate::bits::image;
use crate::limits::MAX_PATTERN_CELLS;
use crate::position::Shape;

const DRAWN: &str = include_str!("tiers.txt");

/// Up to so many cells, one pattern holds every tile.
const COMPLETE_CELLS: usize = MAX_TILES + 1;

/// Up to so many cells, multi-tile tables with four labels build so quickly that no weaker tier is needed.
const ONE_MULTI_TIER_CELLS: usize = 12;

/// Past so many cells, an automaton of depth 12 has too many sequences to be worth building, and 10 is the most.
const DEEP_AUTOMATON_CELLS: usize = 36;

/// No table is cut from bands whose tiles have more arrangements than this.
const MAX_ARRANGEMENTS: usize = 600_000_000;

/// Each partition costs a look-up for each node, so no more than so many are made.
const MAX_PARTITIONS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tier {
    /// Each partition's parts, as sets of homes.
    pub partitions: Vec<Vec<u64>>,
    /// The depth of its automaton.
    pub depth: u32,
    /// About how many times faster it searches a hard board than the tier before, or than no tables.
    pub speedup: f64,
}

/// A shape's tiers, in order. A line has none, and nor has a board too large for pattern tables.
pub(super) fn tiers(shape: Shape) -> Vec<Tier> {
    let cells = shape.size.cells();
    if shape.size.is_line() || cells > MAX_PATTERN_CELLS {
        return Vec::new();
    }
    if cells <= COMPLETE_CELLS {
        let every_tile = ((1 << cells) - 1) ^ 1 << shape.home;
        return vec![Tier { partitions: vec![vec![every_tile]], depth: 2, speedup: f64::MAX }];
    }
    let drawn = drawn(shape);
    if drawn.is_empty() { banded(shape) } else { drawn }
}

/// A shape's tiers in the multi-tile metric. The "partitions" are the labellings of its first view, then its second.
pub(super) fn multi_tiers(shape: Shape) -> Vec<Tier> {
    let cells = shape.size.cells();
    if shape.size.is_line() || cells > MAX_MULTI_CELLS {
        return Vec::new();
    }
    let tier = |labels: usize, speedup: f64| {
        let tiles_per_label = (cells - 1).div_ceil(labels);
        // One labelling follows rows and the other blocks two rows high. Together they need a third of the nodes that
        // labellings by rows and by columns do.
        let labellings = |view: Shape| [1, 2].map(|thickness| bands(view, tiles_per_label, Along::Rows, thickness));
        Tier { partitions: views(shape).map(labellings).concat(), depth: 0, speedup }
    };
    if cells <= ONE_MULTI_TIER_CELLS { vec![tier(4, 1e4)] } else { vec![tier(3, 1e5), tier(4, 20.0)] }
}

/// Adds each partition's mirror images that keep the blank's home. They need no more tables.
fn with_mirror_images(shape: Shape, partitions: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    let mut all = Vec::new();
    for parts in partitions {
        let mirrors = Symmetry::keeping(shape.size).filter(|mirror| mirror.cell(shape.home) == shape.home);
        for mirror in mirrors.take(MAX_PARTITIONS) {
            let mut mirrored: Vec<u64> = parts.iter().map(|&part| image(mirror, part)).collect();
            mirrored.sort_unstable();
            if !all.contains(&mirrored) {
                all.push(mirrored);
            }
        }
    }
    all
}

/// The tiers that `tiers.txt` draws for a shape.
fn drawn(shape: Shape) -> Vec<Tier> {
    DRAWN.replace('\r', "").split("\n\n").filter_map(|paragraph| parse_tier(paragraph, shape)).collect()
}

/// `None` if the paragraph is only comments, or draws another shape.
fn parse_tier(paragraph: &str, shape: Shape) -> Option<Tier> {
    let mut lines = paragraph.lines().filter(|line| !line.starts_with('#'));
    let heading: Vec<&str> = lines.next()?.split(' ').collect();
    let ["depth", depth, "speedup", speedup] = heading[..] else { return None };

    // The partitions are side by side, so a line of text has one row of each.
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    let letters_of = |partition: usize| rows.iter().flat_map(move |row| row[partition].bytes());
    let size = Size::new(rows[0][0].len(), rows.len()).ok()?;
    let home = letters_of(0).position(|letter| letter == b'.')?;
    if shape != (Shape { size, home }) {
        return None;
    }
    let parts_of = |partition: usize| {
        let mut parts = [0_u64; 26];
        for (cell, letter) in letters_of(partition).enumerate() {
            if letter.is_ascii_lowercase() {
                parts[usize::from(letter - b'a')] |= 1 << cell;
            }
        }
        parts.into_iter().filter(|&part| part != 0).collect()
    };
    let partitions = with_mirror_images(shape, (0..rows[0].len()).map(parts_of).collect());
    Some(Tier { partitions, depth: depth.parse().ok()?, speedup: speedup.parse().ok()? })
}

/// A tier for each number of tiles in a part, from three to as many as a table can hold.
fn banded(shape: Shape) -> Vec<Tier> {
    let cells = shape.size.cells();
    let max_depth = if cells > DEEP_AUTOMATON_CELLS { 10 } else { 12 };
    let mut tiers = Vec::new();
    for tiles in 3..=MAX_TILES {
        let sets = binomial(cells, tiles);
        if sets > MAX_SETS || sets.saturating_mul(orders(tiles)) > MAX_ARRANGEMENTS {
            continue;
        }
        let first = bands(shape, tiles, Along::Rows, 2);
        // On two rows, bands of columns would give much the same parts as the first partition.
        let second = if shape.size.height() == 2 {
            bands(shape, tiles, Along::Rows, 1)
        } else {
            bands(shape, tiles, Along::Columns, 2)
        };
        let mut partitions = with_mirror_images(shape, vec![first, second]);
        partitions.truncate(MAX_PARTITIONS);
        let depth = (2 * tiles as u32).min(max_depth);
        let speedup = if tiers.is_empty() { 10.0 } else { 3.0 };
        tiers.push(Tier { partitions, depth, speedup });
    }
    tiers
}

/// The way that bands run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Along {
    Rows,
    Columns,
}

/// Cuts a path that snakes along bands of some thickness into parts, the last and smallest at the top left.
fn bands(shape: Shape, tiles: usize, direction: Along, thickness: usize) -> Vec<u64> {
    let lines = if direction == Along::Rows { shape.size.height() } else { shape.size.width() };
    let last_band = (lines / thickness).max(1) - 1;
    let mut path: Vec<usize> = (0..shape.size.cells()).filter(|&cell| cell != shape.home).collect();
    sort_by_key(&mut path, |&cell| {
        let (row, column) = shape.size.row_and_column(cell);
        let (across, along) = if direction == Along::Rows { (row, column) } else { (column, row) };
        // An odd line left over joins the band beside it.
        let band = (across / thickness).min(last_band);
        let along_path = if band.is_multiple_of(2) { along as isize } else { -(along as isize) };
        (band, along_path, across)
    });
    path.rchunks(tiles).map(|part| part.iter().map(|&cell| 1 << cell).sum()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_partition_of_every_shape_holds_each_tile_once() {
        let mut drawn_tiers = 0;
        let sides = (2..=32).flat_map(|width| (2..=width.min(64 / width)).map(move |height| (width, height)));
        for (width, height) in sides {
            let size = Size::new(width, height).unwrap();
            let shapes = (0..size.cells()).map(|home| Shape { size, home });
            for shape in shapes.filter(|shape| Shape::of(size, shape.home).0 == *shape) {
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
