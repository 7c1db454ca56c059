//! Where a state is in its table. A *group* is a set of occupied cells with the blank's region. A table has a row for
//! each order of the tiles, with an entry for each group.
//!
//! A horizontal move keeps the order, and how many tiles each row of the board has. Groups are sorted by those counts,
//! so all that such moves reach lies in a few cache lines, and a search comes back to the same lines again and again.

use hashbrown::HashMap;
use taquin_core::Size;

use super::members;
use super::order::MAX_TILES;

/// A board of at most 64 cells, on which a set of cells is a word.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    width: usize,
    all: u64,
    left_wall: u64,
    black: u64,
    coordinates: [[u8; 2]; 64],
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let (width, all) = (size.width(), u64::MAX >> (64 - size.cells()));
        let those = |keep: &dyn Fn(usize) -> bool| members(all).filter(|&cell| keep(cell)).map(|cell| 1 << cell).sum();
        let coordinates = std::array::from_fn(|cell| [(cell / width) as u8, (cell % width) as u8]);
        let (left_wall, black) = (those(&|cell| cell % width == 0), those(&|cell| size.taxicab(0, cell) % 2 == 1));
        Self { width, all, left_wall, black, coordinates }
    }

    /// The cells next to any of these.
    #[inline(always)]
    pub fn around(&self, cells: u64) -> u64 {
        self.entrances(cells).iter().fold(0, |all, one| all | one) & self.all
    }

    /// The free cells that the blank can reach.
    #[inline(always)]
    pub fn region(&self, occupied: u64, blank: usize) -> u64 {
        let mut region = 1 << blank;
        loop {
            let grown = region | self.around(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// Every region, in the order of their lowest cells.
    pub fn regions(&self, occupied: u64) -> impl Iterator<Item = u64> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// These cells, each pushed as far left as it will go.
    fn packed_left(&self, cells: u64) -> u64 {
        let row = u64::MAX >> (64 - self.width);
        members(self.left_wall).map(|first| ((1 << (cells >> first & row).count_ones()) - 1) << first).sum()
    }

    /// Whether an odd number of these cells are black.
    #[inline(always)]
    pub fn is_odd(&self, cells: u64) -> bool {
        (cells & self.black).count_ones() % 2 == 1
    }

    /// For each direction (up, down, left, right), the cells from which a step that way enters a region.
    #[inline(always)]
    pub fn entrances(&self, region: u64) -> [u64; 4] {
        [region << self.width, region >> self.width, region << 1 & !self.left_wall, (region & !self.left_wall) >> 1]
    }

    #[inline(always)]
    pub fn next(&self, cell: usize, direction: usize) -> usize {
        cell.wrapping_add([self.width.wrapping_neg(), self.width, usize::MAX, 1][direction])
    }

    /// A bit for each direction that leads from a cell towards another.
    #[inline(always)]
    pub fn towards(&self, from: u8, to: u8) -> u64 {
        let (from, to) = (self.coordinates[usize::from(from % 64)], self.coordinates[usize::from(to % 64)]);
        u64::from(to[0] < from[0])
            | u64::from(to[0] > from[0]) << 1
            | u64::from(to[1] < from[1]) << 2
            | u64::from(to[1] > from[1]) << 3
    }
}

const BINOMIALS: [[u64; MAX_TILES + 1]; 65] = {
    let mut table = [[0; MAX_TILES + 1]; 65];
    let mut entry = 0;
    while entry < 65 * (MAX_TILES + 1) {
        let (n, k) = (entry / (MAX_TILES + 1), entry % (MAX_TILES + 1));
        table[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => table[n - 1][k - 1] + table[n - 1][k],
        };
        entry += 1;
    }
    table
};

/// `n` choose `k`. The rank of a set is the sum of `binomial(cell, slot + 1)` over its cells.
#[inline(always)]
pub(crate) fn binomial(n: usize, k: usize) -> usize {
    BINOMIALS[n][k] as usize
}

#[inline(always)]
fn rank(set: u64) -> usize {
    members(set).enumerate().map(|(slot, cell)| binomial(cell, slot + 1)).sum()
}

/// The groups of one set of occupied cells.
#[derive(Clone, Copy)]
pub(crate) struct Set {
    pub first_group: u32,
    /// Where its map is in [`Layout::region_numbers`].
    pub map: u32,
}

/// The layout of all tables with one size and number of tiles.
pub(crate) struct Layout {
    pub grid: Grid,
    pub tiles: usize,
    /// By the rank of the set.
    pub sets: Vec<Set>,
    /// Maps from the blank's cell to the number of its region. The largest region is 0, so that sets which differ only
    /// in it share a map, and the maps in use stay in the cache.
    pub region_numbers: Vec<u8>,
    pub groups: usize,
}

/// Every set of `tiles` cells, by rank.
pub(super) fn all_sets(cells: usize, tiles: usize) -> impl Iterator<Item = u64> {
    let next = |&set: &u64| {
        let carried = set.wrapping_add(1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> set.trailing_zeros() >> 2)
    };
    std::iter::successors(Some((1 << tiles) - 1), next).take(binomial(cells, tiles))
}

impl Layout {
    pub fn new(size: Size, tiles: usize) -> Self {
        let (grid, cells) = (Grid::new(size), size.cells());
        // A set's class is known by the rank of its leftmost member. `counts` are the groups so far in each.
        let (mut sets, mut classes, mut counts) = (Vec::new(), Vec::new(), vec![0; binomial(cells, tiles)]);
        let (mut region_numbers, mut regions) = (vec![0; cells], Vec::new());
        let mut maps: HashMap<u64, u32> = HashMap::new();
        for occupied in all_sets(cells, tiles) {
            regions.clear();
            regions.extend(grid.regions(occupied));
            let largest = (0..regions.len()).max_by_key(|&index| regions[index].count_ones());
            regions.remove(largest.expect("the blank has a cell"));
            let add_map = || {
                let start = region_numbers.len();
                region_numbers.resize(start + cells, 0);
                for (number, &region) in (1..).zip(&regions) {
                    members(region).for_each(|cell| region_numbers[start + cell] = number);
                }
                start as u32
            };
            // The small regions are the connected pieces of their union, so it is enough to know them by.
            let map = if regions.is_empty() { 0 } else { *maps.entry(regions.iter().sum()).or_insert_with(add_map) };
            let class = rank(grid.packed_left(occupied));
            sets.push(Set { first_group: counts[class], map });
            classes.push(class as u32);
            counts[class] += 1 + regions.len() as u32;
        }
        let mut groups = 0;
        counts.iter_mut().for_each(|count| (*count, groups) = (groups, groups + *count));
        sets.iter_mut().zip(classes).for_each(|(set, class)| set.first_group += counts[class as usize]);
        Self { grid, tiles, sets, region_numbers, groups: groups as usize }
    }

    /// About how many groups a layout has, from a sample, without making it. It errs on the high side.
    pub fn estimate_groups(size: Size, tiles: usize) -> usize {
        const SAMPLES: usize = 97;
        let (grid, sets) = (Grid::new(size), binomial(size.cells(), tiles));
        let set_of_rank = |mut rank: usize| {
            let cell_of_slot = |slot: usize| {
                let cell = (0..size.cells()).rfind(|&cell| binomial(cell, slot + 1) <= rank).unwrap_or(0);
                rank -= binomial(cell, slot + 1);
                1 << cell
            };
            (0..tiles).rev().map(cell_of_slot).sum()
        };
        let regions: usize =
            (0..SAMPLES).map(|sample| grid.regions(set_of_rank(sample * sets / SAMPLES)).count()).sum();
        (sets * regions * 9).div_ceil(SAMPLES * 8)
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
