//! Where a state is in its table. A *group* is a set of occupied cells with the blank's region. A table has a row for
//! each order of the tiles, with an entry for each group.
//!
//! A horizontal move keeps the order, and how many tiles each row of the board has. Groups are sorted by those counts,
//! so all that such moves reach lies in a few cache lines, and a search comes back to the same lines again and again.

use hashbrown::HashMap;
use taquin_core::Size;

use super::grid::Grid;
use crate::bits::members;
use crate::tables::binomial::binomial;

/// A set's place among those of its size, in the combinatorial number system.
#[inline(always)]
fn rank(set: u64) -> usize {
    members(set).enumerate().map(|(slot, cell)| binomial(cell, slot + 1)).sum()
}

/// The inverse of [`rank`], for sets of `tiles` out of so many cells.
fn unrank(mut rank: usize, cells: usize, tiles: usize) -> u64 {
    let mut set = 0;
    for slot in (0..tiles).rev() {
        let cell = (0..cells).rfind(|&cell| binomial(cell, slot + 1) <= rank).unwrap_or(0);
        rank -= binomial(cell, slot + 1);
        set |= 1 << cell;
    }
    set
}

/// Every set of `tiles` cells, by rank.
pub(super) fn all_sets(cells: usize, tiles: usize) -> impl Iterator<Item = u64> {
    // Gosper's hack gives the next larger word with as many bits set.
    let next = |&set: &u64| {
        let carried = set.wrapping_add(1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> set.trailing_zeros() >> 2)
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take(binomial(cells, tiles))
}

/// The groups of one set of occupied cells. They are consecutive, one for each region.
#[derive(Clone, Copy)]
pub(crate) struct SetGroups {
    pub first_group: u32,
    /// Where its map begins in [`Layout::region_numbers`].
    pub map: u32,
}

/// The layout of all tables with one size and number of tiles.
pub(crate) struct Layout {
    pub grid: Grid,
    pub tiles: usize,
    /// By the rank of the set.
    pub sets: Vec<SetGroups>,
    /// Maps from the blank's cell to the number of its region. The largest region is 0, so that sets which differ only
    /// in it share a map, and the maps in use stay in the cache.
    pub region_numbers: Vec<u8>,
    pub groups: usize,
}

impl Layout {
    // Inlined, its loop would make a browser spend longer optimising the loader than a first search takes.
    #[inline(never)]
    pub fn new(size: Size, tiles: usize) -> Self {
        let grid = Grid::new(size);
        let cells = size.cells();

        // 1. Give each set its map, and number its groups within its *class*: the sets with as many tiles in each row.
        //    A class is known by the rank of its leftmost member.
        let mut sets = Vec::new();
        let mut class_of_set = Vec::new();
        let mut class_sizes = vec![0; binomial(cells, tiles)];
        // The first map is all zeros, for the sets that leave one region.
        let mut region_numbers = vec![0; cells];
        // The small regions are the connected pieces of their union, so the union is enough to know a map by.
        let mut maps_by_union: HashMap<u64, u32> = HashMap::new();
        let mut small_regions = Vec::new();
        for occupied in all_sets(cells, tiles) {
            small_regions.clear();
            small_regions.extend(grid.regions(occupied));
            let largest = (0..small_regions.len()).max_by_key(|&index| small_regions[index].count_ones());
            small_regions.remove(largest.expect("the blank has a cell"));
            let map = if small_regions.is_empty() {
                0
            } else {
                let union = small_regions.iter().sum();
                *maps_by_union.entry(union).or_insert_with(|| append_map(&mut region_numbers, cells, &small_regions))
            };
            let class = rank(grid.packed_left(occupied));
            sets.push(SetGroups { first_group: class_sizes[class], map });
            class_of_set.push(class as u32);
            class_sizes[class] += 1 + small_regions.len() as u32;
        }

        // 2. Lay the classes end to end.
        let mut class_starts = class_sizes;
        let mut groups = 0;
        for start in &mut class_starts {
            let class_size = std::mem::replace(start, groups);
            groups += class_size;
        }
        for (set, class) in sets.iter_mut().zip(class_of_set) {
            set.first_group += class_starts[class as usize];
        }
        Self { grid, tiles, sets, region_numbers, groups: groups as usize }
    }

    /// About how many groups a layout has, from a sample, without making it. An eighth is added, to err on the high
    /// side.
    pub fn estimate_groups(size: Size, tiles: usize) -> usize {
        const SAMPLES: usize = 97;
        let grid = Grid::new(size);
        let sets = binomial(size.cells(), tiles);
        let sample = (0..SAMPLES).map(|index| unrank(index * sets / SAMPLES, size.cells(), tiles));
        let regions: usize = sample.map(|occupied| grid.regions(occupied).count()).sum();
        (sets * regions * 9).div_ceil(SAMPLES * 8)
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.sets[..]) + self.region_numbers.len()
    }

    #[inline]
    pub fn group(&self, occupied: u64, blank: usize) -> usize {
        let set = self.sets[rank(occupied)];
        set.first_group as usize + usize::from(self.region_numbers[set.map as usize + blank])
    }

    /// The size of a table's row.
    #[inline]
    pub fn row_bytes(&self) -> usize {
        self.groups.div_ceil(8)
    }
}

/// Appends a map that numbers these regions from 1, and returns where it begins.
fn append_map(region_numbers: &mut Vec<u8>, cells: usize, regions: &[u64]) -> u32 {
    let start = region_numbers.len();
    region_numbers.resize(start + cells, 0);
    for (number, &region) in (1..).zip(regions) {
        for cell in members(region) {
            region_numbers[start + cell] = number;
        }
    }
    start as u32
}
