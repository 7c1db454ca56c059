//! One partition's look-ups for a vector of children. Each lane asks the table of the part whose tile it moved.
//!
//! The ranks of the occupied set and of the tiles' order are computed for all lanes at once, by an insertion sort on
//! whole vectors. Only the loads that follow are made lane by lane.

use fearless_simd::prelude::*;
use taquin_core::shuffle::{Long, Short};

use super::rows::{CELLS, MAX_LANES, join};
use crate::bits::members;
use crate::memory::prefetch;
use crate::position::Shape;
use crate::tables::{DIGIT_BITS, MAX_TILES, Part, SetGroups, Shuffles};

/// Stands for the tiles that a smaller part lacks. It sorts last, and adds nothing to either rank.
const NO_CELL: u8 = 255;

/// The entries that a vector of children is waiting for.
pub(super) struct Probe<'a, S: Simd> {
    /// For each lane, the byte that holds its entry.
    bytes: [&'a u8; MAX_LANES],
    /// For each lane, the entry's place in that byte, in the lowest three bits.
    bits: [u8; MAX_LANES],
    /// The part that each lane asks.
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
struct TableView<'a> {
    sets: &'a [SetGroups],
    region_numbers: &'a [u8],
    bits: &'a [u8],
    row_bytes: usize,
}

impl<'a> TableView<'a> {
    /// Finds and prefetches the entries of some lanes.
    #[inline(always)]
    fn find<S: Simd>(self, ranks: &Ranks, lanes: u64, probe: &mut Probe<'a, S>) {
        // The remainder changes nothing, and spares the bounds checks.
        for lane in members(lanes).map(|lane| lane % MAX_LANES) {
            let set = self.sets[ranks.sets[lane] as usize];
            let region = self.region_numbers[set.map as usize + usize::from(ranks.blanks[lane])];
            let group = set.first_group as usize + usize::from(region);
            let byte = usize::from(ranks.orders[lane]) * self.row_bytes + group / 8;
            probe.bytes[lane] = &self.bits[byte];
            probe.bits[lane] = group as u8;
            prefetch(self.bits, byte);
        }
    }
}

/// Looks children up in one partition.
pub(super) struct Locator<'a, S: Simd> {
    parts: &'a [Part],
    shuffles: &'a Shuffles,
    tables: Vec<TableView<'a>>,
    /// By a bit's place in a byte, its mask.
    bit_masks: Short<S>,
    shape: Shape,
    /// The row of the first part's distance.
    distance_row: usize,
}

impl<'a, S: Simd> Locator<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, shape: Shape, parts: &'a [Part], shuffles: &'a Shuffles, distance_row: usize) -> Self {
        let view = |&part: &usize| {
            let table = &parts[part].table;
            let layout = &table.layout;
            TableView {
                sets: &layout.sets,
                region_numbers: &layout.region_numbers,
                bits: &table.bits,
                row_bytes: layout.row_bytes(),
            }
        };
        let tables = shuffles.first_part_of_table.iter().map(view).collect();
        let bit_masks = Short::new(simd, |bit| 1 << (bit % 8));
        Self { parts, shuffles, tables, bit_masks, shape, distance_row }
    }

    #[inline(always)]
    fn look_up(&self, table: &[u8; 64], cell: S::u8s) -> S::u8s {
        Long::load(cell.token(), table, self.shape.size.cells()).at(cell)
    }

    /// Cells of the board as a part's table numbers them.
    #[inline(always)]
    fn in_table(&self, table_cells: &Option<[u8; 64]>, cell: S::u8s) -> S::u8s {
        match table_cells {
            Some(table_cells) => self.look_up(table_cells, cell),
            None => cell,
        }
    }

    /// Ranks each child that is alive, given the home of the tile that it moved, and prefetches its entry.
    #[inline(always)]
    pub fn locate(&self, children: &[S::u8s], tile: S::u8s, alive: u64, probe: &mut Probe<'a, S>) {
        // The sort is unrolled for a few sizes of the largest part.
        match self.shuffles.rank_terms.len() {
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
        let zero = S::u8s::splat(simd, 0);
        let nowhere = S::u8s::splat(simd, NO_CELL);

        // 1. Gather each lane's cells from the rows of its part.
        probe.part = self.look_up(&self.shuffles.part_of_tile, tile);
        let mut cells = [nowhere; TILES];
        let mut blank = zero;
        for (number, (part, table_cells)) in (0..).zip(self.parts.iter().zip(&self.shuffles.table_cells)) {
            let asks = probe.part.simd_eq(number);
            for (index, cell) in cells.iter_mut().enumerate() {
                if let Some(&home) = part.homes.get(index) {
                    *cell = asks.select(self.in_table(table_cells, children[CELLS + usize::from(home)]), *cell);
                }
            }
            blank = asks.select(self.in_table(table_cells, children[CELLS + self.shape.home]), blank);
        }

        // 2. Sort them. A tile's digit in the order is the number of cells that it passes on the way in.
        let mut digits = [zero; MAX_TILES];
        for tile in 1..TILES {
            let inserted = cells[tile];
            let mut carried = inserted;
            for cell in &mut cells[..tile] {
                digits[tile] = cell.simd_gt(inserted).select(digits[tile] + 1, digits[tile]);
                let lower = cell.min(carried);
                carried = cell.max(carried);
                *cell = lower;
            }
            cells[tile] = carried;
        }

        // 3. Rank the order. Digit `i` is worth `i!`, so the rank is `low + 120 * (middle + 42 * high)`, where
        //    low = d1 + 2 d2 + 6 d3 + 24 d4, middle = d5 + 6 d6 and high = d7. Each of those fits a byte, and is made
        //    by additions, as x86 cannot multiply bytes.
        let mut ranks = Ranks { sets: [0; _], blanks: [0; _], orders: [0; _] };
        let twice = |digit: S::u8s| digit + digit;
        let first_three = digits[1] + twice(digits[2] + twice(digits[3]) + digits[3]);
        let fourth = (twice(digits[4]) + digits[4]) << 3;
        let low = (first_three + fourth).widen();
        let middle = (digits[5] + twice(twice(digits[6]) + digits[6])).widen();
        let high = digits[7].widen();
        (low.0 + (middle.0 + high.0 * 42) * 120).store_slice(&mut ranks.orders[..S::u16s::LEN]);
        (low.1 + (middle.1 + high.1 * 42) * 120).store_slice(&mut ranks.orders[S::u16s::LEN..S::u8s::LEN]);

        // 4. Rank the set: add up the slots' terms a digit at a time, then combine the four sums in two rounds.
        let mut sums = [zero; 4];
        for (&cell, term) in cells.iter().zip(&self.shuffles.rank_terms) {
            let absent = cell.simd_eq(nowhere);
            for (index, sum) in sums.iter_mut().enumerate() {
                if let Some(digit) = term.get(index) {
                    *sum = absent.select(*sum, *sum + self.look_up(digit, cell));
                }
            }
        }
        for (quarter, sums) in ranks.sets.chunks_mut(S::u32s::LEN).zip(join::<S>(sums)) {
            let pairs = (sums & 0x00ff_00ff) + ((sums & 0xff00_ff00) >> (8 - DIGIT_BITS as u32));
            let rank = (pairs & 0xffff) + (pairs >> 16 << (2 * DIGIT_BITS as u32));
            rank.store_slice(quarter);
        }

        // 5. Find the entries, a table at a time, so that the loop keeps the table in registers.
        blank.store_slice(&mut ranks.blanks[..S::u8s::LEN]);
        let table_asked = self.look_up(&self.shuffles.table_of_tile, tile);
        for (number, table) in (0..).zip(&self.tables) {
            table.find(&ranks, alive & table_asked.simd_eq(number).to_bitmask(), probe);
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
            // The distance rises or falls by one, and the two results differ in the bit that the table holds.
            let clear_if_lower = ((distance - 1) & 2).simd_eq(0);
            let rises = clear_if_lower ^ bit_is_clear;
            let new_distance = rises.select(distance + 1, distance - 1);
            *child = probe.part.simd_eq(number).select(new_distance, distance);
            sum += *child;
        }
        sum
    }
}
