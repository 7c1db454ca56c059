//! Gives each tile of a variant one home, near to it and within the rule of parity.

use taquin_core::variant::{Block, Blocks, is_odd};
use taquin_core::{Size, Variant, sort};

/// Matches are improved by exchanges within runs of so many neighbours.
const RUN: usize = 128;

/// While no more than one tile in so many is astray, those at home are left there. Past that, it is shorter to let them
/// make way, so that no tile has to cross a finished region.
const FEW_ASTRAY: usize = 8;

/// For each cell, the home of what is in it. The blank must be in one of [`Variant::blank_ends`], and stays there.
pub(super) fn homes(variant: &Variant, blocks: &Blocks) -> Vec<u32> {
    let size = variant.size();
    let mut matcher = Matcher { variant, coordinates: size.coordinates(), homes: (0..size.cells() as u32).collect() };
    let mut places = vec![0; size.cells()];
    for block in blocks.iter() {
        if block.is_ring {
            matcher.rotate(block);
            continue;
        }
        let groups = matcher.match_block(block);
        (0..).zip(block.own).for_each(|(place, &cell)| places[cell as usize] = place);
        if is_odd(block.own.iter().map(|&cell| places[matcher.homes[cell as usize] as usize]).collect()) {
            matcher.exchange_two(&groups);
        }
    }
    matcher.homes
}

struct Matcher<'a> {
    variant: &'a Variant,
    coordinates: Vec<[u16; 2]>,
    homes: Vec<u32>,
}

impl Matcher<'_> {
    /// Takes the least rotation of a ring that solves it.
    fn rotate(&mut self, ring: Block<'_>) {
        let count = ring.own.len();
        let home = |place: usize, turn: usize| ring.own[(place + turn) % count];
        let solves = |&turn: &usize| {
            let kind = |place: usize| self.variant.kinds()[ring.own[place] as usize];
            (0..count).all(|place| self.variant.accepts(home(place, turn) as usize, kind(place)))
        };
        let turn = (0..count).flat_map(|turn| [turn, count - turn]).find(solves).expect("the ring can be solved");
        (0..count).for_each(|place| self.homes[ring.own[place] as usize] = home(place, turn));
    }

    /// Matches a block's tiles with its cells. Returns groups of cells whose tiles could exchange homes.
    fn match_block(&mut self, block: Block<'_>) -> Vec<Vec<u32>> {
        // Sorting by kind puts the cells that may hold anything last.
        let [tiles, cells] = [self.variant.kinds(), self.variant.wanted()].map(|kinds| {
            let mut keys: Vec<u64> =
                block.own.iter().map(|&cell| u64::from(kinds[cell as usize]) << 32 | u64::from(cell)).collect();
            keys.sort_unstable();
            keys
        });
        let mut cells = &cells[..];
        let mut groups = Vec::new();
        let mut spare = Vec::new();
        for alike in tiles.chunk_by(|one, other| one >> 32 == other >> 32) {
            let count = cells.partition_point(|cell| cell >> 32 <= alike[0] >> 32);
            let homes = cells.split_off(..count).expect("it is a part");
            let [mut alike, mut homes] =
                [alike, homes].map(|keys| keys.iter().map(|&key| key as u32).collect::<Vec<_>>());
            if (1..alike.len()).contains(&count) {
                let distances = self.variant.distances_from(&homes);
                sort::sort_by_key(&mut alike, |&cell| distances[cell as usize]);
            }
            spare.extend(&alike[count..]);
            self.match_up(&mut alike[..count], &mut homes);
            if alike.len() > 1 {
                groups.push(alike);
            }
        }
        let mut open: Vec<u32> = cells.iter().map(|&key| key as u32).collect();
        self.match_up(&mut spare, &mut open);
        groups.push(spare);
        groups
    }

    /// Matches tiles with as many homes, so that the sum of squared distances is small. Neighbours in the list of tiles
    /// are then near each other.
    fn match_up(&mut self, tiles: &mut [u32], homes: &mut [u32]) {
        if let ([tile], [home]) = (&*tiles, &*homes) {
            self.homes[*tile as usize] = *home;
            return;
        }
        tiles.sort_unstable();
        homes.sort_unstable();
        let not_among = |cells: &[u32], others: &[u32]| -> Vec<u32> {
            cells.iter().copied().filter(|cell| others.binary_search(cell).is_err()).collect()
        };
        let mut astray = not_among(tiles, homes);
        let mut empty = not_among(homes, tiles);
        let (tiles, homes) =
            if astray.len() * FEW_ASTRAY <= tiles.len() { (&mut astray[..], &mut empty[..]) } else { (tiles, homes) };
        self.bisect(tiles, homes);
        tiles.iter().zip(homes).for_each(|(&tile, home)| self.homes[tile as usize] = *home);
        tiles.chunks(RUN).for_each(|run| self.improve(run));
    }

    /// Orders both lists so that like places are near: each is cut in half across the longer side, and so on down.
    fn bisect(&self, tiles: &mut [u32], homes: &mut [u32]) {
        if tiles.len() < 2 {
            return;
        }
        let extent = |axis: usize| {
            let values = || homes.iter().chain(&*tiles).map(|&cell| self.coordinates[cell as usize][axis]);
            values().fold(0, u16::max) - values().fold(u16::MAX, u16::min)
        };
        let axis = usize::from(extent(1) > extent(0));
        let middle = tiles.len() / 2;
        let [(near_tiles, far_tiles), (near_homes, far_homes)] = [tiles, homes].map(|cells| {
            // A cell's number takes 20 bits, which leaves room above it for a coordinate.
            cells.iter_mut().for_each(|cell| *cell |= u32::from(self.coordinates[*cell as usize][axis]) << 20);
            cells.sort_unstable();
            cells.iter_mut().for_each(|cell| *cell &= (1 << 20) - 1);
            cells.split_at_mut(middle)
        });
        self.bisect(near_tiles, near_homes);
        self.bisect(far_tiles, far_homes);
    }

    /// Exchanges the homes of two tiles for as long as that gains anything.
    fn improve(&mut self, tiles: &[u32]) {
        let mut has_gained = true;
        while std::mem::take(&mut has_gained) {
            for (place, &one) in tiles.iter().enumerate() {
                for &other in &tiles[..place] {
                    if self.loss([one, other]) < 0 {
                        self.homes.swap(one as usize, other as usize);
                        has_gained = true;
                    }
                }
            }
        }
    }

    /// Flips the parity, by the exchange of neighbours in a group that loses least.
    fn exchange_two(&mut self, groups: &[Vec<u32>]) {
        let pairs = groups.iter().flat_map(|group| group.array_windows().copied());
        let [one, other] = pairs.min_by_key(|&pair| self.loss(pair)).expect("the block can be solved");
        self.homes.swap(one as usize, other as usize);
    }

    /// What the sum of squared distances would rise by if two tiles exchanged homes.
    fn loss(&self, [one, other]: [u32; 2]) -> i64 {
        let squared = |tile: u32, as_of: u32| {
            let [from, to] = [tile, self.homes[as_of as usize]].map(|cell| self.coordinates[cell as usize]);
            i64::from(Size::taxicab_between(from, to)).pow(2)
        };
        squared(one, other) + squared(other, one) - squared(one, one) - squared(other, other)
    }
}
