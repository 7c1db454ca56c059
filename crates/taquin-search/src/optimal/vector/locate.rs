//! One partition's look-ups for a vector of children. Each lane asks the table of the part whose tile it moved.
//!
//! The ranks of the occupied set and of the tiles' order are computed for all lanes at once, by an insertion sort on
//! whole vectors. Only the loads that follow are made lane by lane.

use std::sync::Arc;

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

use super::{CELLS, MAX_LANES};
use crate::memory::prefetch;
use crate::position::Shape;
use crate::tables::heuristic::Part;
use crate::tables::pattern::{MAX_TILES, Set, binomial, members};

/// Stands for the tiles that a smaller part lacks. It sorts last, and adds nothing to either rank.
const NO_CELL: u8 = 255;

/// A set's rank is summed in four digits of five bits, so that eight terms cannot overflow a byte.
const DIGIT_BITS: usize = 5;

/// The entries that a vector of children is waiting for.
pub(super) struct Probe<'a, S: Simd> {
    /// The entry's byte, and its bit in the lowest three.
    bytes: [&'a u8; MAX_LANES],
    bits: [u8; MAX_LANES],
    part: S::u8s,
}

impl<S: Simd> Probe<'_, S> {
    pub fn new(simd: S) -> Self {
        Self { bytes: [&0; _], bits: [0; _], part: S::u8s::splat(simd, 0) }
    }
}

/// For each lane: the rank of the occupied set, the blank's cell, and the rank of the tiles' order.
struct Ranks {
    sets: [u32; MAX_LANES],
    blanks: [u8; MAX_LANES],
    orders: [u16; MAX_LANES],
}

/// A table, as the scalar loop needs it.
#[derive(Clone, Copy)]
struct Source<'a> {
    sets: &'a [Set],
    region_numbers: &'a [u8],
    bits: &'a [u8],
    row_bytes: usize,
}

impl<'a> Source<'a> {
    /// Finds and prefetches the entries of some lanes.
    #[inline(always)]
    fn find<S: Simd>(self, ranks: &Ranks, lanes: u64, probe: &mut Probe<'a, S>) {
        for lane in members(lanes).map(|lane| lane % MAX_LANES) {
            let set = self.sets[ranks.sets[lane] as usize];
            let region = self.region_numbers[set.map as usize + usize::from(ranks.blanks[lane])];
            let group = set.first_group as usize + usize::from(region);
            let byte = usize::from(ranks.orders[lane]) * self.row_bytes + group / 8;
            (probe.bytes[lane], probe.bits[lane]) = (&self.bits[byte], group as u8);
            prefetch(self.bits, byte);
        }
    }
}

/// The bytes of a partition's shuffle tables. A search of an easy board is too short to work them out each time.
pub(crate) struct Shuffles {
    /// For each part, the table's cell for each of the board's, unless they are the same.
    turns: Vec<Option<[u8; 64]>>,
    part_of_tile: [u8; 64],
    /// The first part that uses each table. Parts that are mirror images share one.
    tables: Vec<usize>,
    table_of_tile: [u8; 64],
    /// For each slot, the digits of what its cell adds to the set's rank, but for those that are always zero.
    terms: Vec<Vec<[u8; 64]>>,
}

impl Shuffles {
    pub fn new(cells: usize, parts: &[Part]) -> Self {
        let table = |entry: &dyn Fn(usize) -> u8| std::array::from_fn(|cell| entry(cell.min(cells - 1)));
        let part_of = |tile: usize| parts.iter().position(|part| part.homes.contains(&(tile as u8))).unwrap_or(0) as u8;
        let term = |slot: usize| {
            let shifts =
                (0..4).map(|digit| digit * DIGIT_BITS).filter(|&shift| binomial(cells - 1, slot + 1) >> shift > 0);
            shifts.map(|shift| table(&|cell| (binomial(cell, slot + 1) >> shift) as u8 & 31)).collect()
        };
        let shares = |part: usize, other: usize| Arc::ptr_eq(&parts[part].table, &parts[other].table);
        let tables: Vec<usize> = (0..parts.len()).filter(|&part| !(0..part).any(|other| shares(part, other))).collect();
        let table_of =
            |tile: usize| tables.iter().position(|&part| shares(part, part_of(tile).into())).unwrap_or(0) as u8;
        Self {
            table_of_tile: table(&table_of),
            tables,
            turns: parts
                .iter()
                .map(|part| (!part.turned.is_sorted()).then(|| table(&|cell| part.turned[cell])))
                .collect(),
            part_of_tile: table(&part_of),
            terms: (0..parts.iter().map(|part| part.homes.len()).max().unwrap_or(0)).map(term).collect(),
        }
    }
}

pub(super) struct Locator<'a, S: Simd> {
    parts: &'a [Part],
    shuffles: &'a Shuffles,
    sources: Vec<Source<'a>>,
    bit_masks: Short<S>,
    shape: Shape,
    distance_row: usize,
}

impl<'a, S: Simd> Locator<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, shape: Shape, parts: &'a [Part], shuffles: &'a Shuffles, distance_row: usize) -> Self {
        let source = |part: &'a Part| {
            let (layout, bits) = (&part.table.layout, &part.table.bits[..]);
            Source { sets: &layout.sets, region_numbers: &layout.region_numbers, bits, row_bytes: layout.row_bytes() }
        };
        let bit_masks = Short::new(simd, |bit| 1 << (bit % 8));
        Self {
            parts,
            shuffles,
            sources: shuffles.tables.iter().map(|&part| source(&parts[part])).collect(),
            bit_masks,
            shape,
            distance_row,
        }
    }

    #[inline(always)]
    fn look_up(&self, table: &[u8; 64], cell: S::u8s) -> S::u8s {
        Long::load(cell.token(), table, self.shape.size.cells()).at(cell)
    }

    #[inline(always)]
    fn turned(&self, turn: &Option<[u8; 64]>, cell: S::u8s) -> S::u8s {
        match turn {
            Some(turn) => self.look_up(turn, cell),
            None => cell,
        }
    }

    /// Ranks each child that is alive, given the home of the tile that it moved, and prefetches its entry.
    #[inline(always)]
    pub fn locate(&self, children: &[S::u8s], tile: S::u8s, alive: u64, probe: &mut Probe<'a, S>) {
        match self.shuffles.terms.len() {
            ..=4 => self.locate_among::<4>(children, tile, alive, probe),
            5 | 6 => self.locate_among::<6>(children, tile, alive, probe),
            _ => self.locate_among::<MAX_TILES>(children, tile, alive, probe),
        }
    }

    #[inline(always)]
    fn locate_among<const TILES: usize>(
        &self,
        children: &[S::u8s],
        tile: S::u8s,
        alive: u64,
        probe: &mut Probe<'a, S>,
    ) {
        let simd = tile.token();
        let (zero, nowhere) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, NO_CELL));

        // 1. Gather each lane's cells from the rows of its part.
        probe.part = self.look_up(&self.shuffles.part_of_tile, tile);
        let (mut cells, mut blank) = ([nowhere; TILES], zero);
        for (number, (part, turn)) in (0..).zip(self.parts.iter().zip(&self.shuffles.turns)) {
            let asks = probe.part.simd_eq(number);
            for (index, cell) in cells.iter_mut().enumerate() {
                if let Some(&home) = part.homes.get(index) {
                    *cell = asks.select(self.turned(turn, children[CELLS + usize::from(home)]), *cell);
                }
            }
            blank = asks.select(self.turned(turn, children[CELLS + self.shape.home]), blank);
        }

        // 2. Sort them. A tile's digit in the order is the number of cells that it passes on the way in.
        let mut digits = [zero; MAX_TILES];
        for tile in 1..TILES {
            let mut carried = cells[tile];
            let inserted = carried;
            for cell in &mut cells[..tile] {
                digits[tile] = cell.simd_gt(inserted).select(digits[tile] + 1, digits[tile]);
                (*cell, carried) = (cell.min(carried), cell.max(carried));
            }
            cells[tile] = carried;
        }

        // 3. The order's rank.
        let mut ranks = Ranks { sets: [0; _], blanks: [0; _], orders: [0; _] };
        let twice = |digit: S::u8s| digit + digit;
        let low = (digits[1] + twice(digits[2] + twice(digits[3]) + digits[3]) + ((twice(digits[4]) + digits[4]) << 3))
            .widen();
        let (middle, high) = ((digits[5] + twice(twice(digits[6]) + digits[6])).widen(), digits[7].widen());
        (low.0 + (middle.0 + high.0 * 42) * 120).store_slice(&mut ranks.orders[..S::u16s::LEN]);
        (low.1 + (middle.1 + high.1 * 42) * 120).store_slice(&mut ranks.orders[S::u16s::LEN..S::u8s::LEN]);

        // 4. The set's rank.
        let mut sums = [zero; 4];
        for (&cell, term) in cells.iter().zip(&self.shuffles.terms) {
            let absent = cell.simd_eq(nowhere);
            for (index, sum) in sums.iter_mut().enumerate() {
                if let Some(digit) = term.get(index) {
                    *sum = absent.select(*sum, *sum + self.look_up(digit, cell));
                }
            }
        }
        for (quarter, sums) in ranks.sets.chunks_mut(S::u32s::LEN).zip(super::join::<S>(sums)) {
            let pairs = (sums & 0x00ff_00ff) + ((sums & 0xff00_ff00) >> (8 - DIGIT_BITS as u32));
            ((pairs & 0xffff) + (pairs >> 16 << (2 * DIGIT_BITS as u32))).store_slice(quarter);
        }

        // 5. The entries, a table at a time, so that the loop keeps the table in registers.
        blank.store_slice(&mut ranks.blanks[..S::u8s::LEN]);
        let table = self.look_up(&self.shuffles.table_of_tile, tile);
        for (number, source) in (0..).zip(&self.sources) {
            source.find(&ranks, alive & table.simd_eq(number).to_bitmask(), probe);
        }
    }

    /// Reads the entries, sets the children's distances, and returns their sums.
    #[inline(always)]
    pub fn update(&self, parents: &[S::u8s], children: &mut [S::u8s], alive: u64, probe: &Probe<'a, S>) -> S::u8s {
        let simd = probe.part.token();
        let mut bytes = [0; MAX_LANES];
        for lane in members(alive).map(|lane| lane % MAX_LANES) {
            bytes[lane] = *probe.bytes[lane];
        }
        let bit = self.bit_masks.at(S::u8s::from_slice(simd, &probe.bits[..S::u8s::LEN]) & 7);
        let bit_is_clear = (S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]) & bit).simd_eq(0);
        let rows = self.distance_row..self.distance_row + self.parts.len();
        let mut sum = S::u8s::splat(simd, 0);
        for (number, (child, &distance)) in (0..).zip(children[rows.clone()].iter_mut().zip(&parents[rows])) {
            // The new distance is the neighbour whose second bit is the entry.
            let rises = ((distance - 1) & 2).simd_eq(0) ^ bit_is_clear;
            *child = probe.part.simd_eq(number).select(rises.select(distance + 1, distance - 1), distance);
            sum += *child;
        }
        sum
    }
}
