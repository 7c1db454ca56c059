//! A partition as small tables of bytes, in which one shuffle instruction looks up a whole vector of cells or tiles.
//!
//! They are made once, with the tier: a search of an easy board is too short to work them out each time.

use std::sync::Arc;

use super::binomial::binomial;
use super::heuristic::Part;
use crate::limits::MAX_PATTERN_CELLS;

/// A set's rank is summed in four digits of five bits, so that eight terms cannot overflow a byte.
pub(crate) const DIGIT_BITS: usize = 5;
const DIGITS: usize = 4;

/// The most sets of cells that those digits can rank.
pub(super) const MAX_SETS: usize = 1 << (DIGITS * DIGIT_BITS);

/// A byte for each cell, or for each tile by its home.
type ByteTable = [u8; MAX_PATTERN_CELLS];

pub(crate) struct Shuffles {
    /// For each part, the table's cell for each of the board's. `None` if they are the same.
    pub table_cells: Vec<Option<ByteTable>>,
    pub part_of_tile: ByteTable,
    /// The first part that uses each table. Parts that are mirror images share one.
    pub first_part_of_table: Vec<usize>,
    pub table_of_tile: ByteTable,
    /// For each slot of a sorted set, the digits of what its cell adds to the set's rank. High digits that are always
    /// zero are left out.
    pub rank_terms: Vec<Vec<ByteTable>>,
}

/// A table of `entry` for each cell, padded with its last value.
fn byte_table(cells: usize, entry: impl Fn(usize) -> usize) -> ByteTable {
    std::array::from_fn(|cell| entry(cell.min(cells - 1)) as u8)
}

fn rank_digits(cells: usize, slot: usize) -> Vec<ByteTable> {
    let term = |cell: usize| binomial(cell, slot + 1);
    let shifts = (0..DIGITS).map(|digit| digit * DIGIT_BITS);
    let used_shifts = shifts.filter(|&shift| term(cells - 1) >> shift > 0);
    used_shifts.map(|shift| byte_table(cells, |cell| (term(cell) >> shift) % (1 << DIGIT_BITS))).collect()
}

impl Shuffles {
    pub fn new(cells: usize, parts: &[Part]) -> Self {
        let share_table = |part: usize, other: usize| Arc::ptr_eq(&parts[part].table, &parts[other].table);
        let is_first_user = |part: usize| !(0..part).any(|other| share_table(part, other));
        let first_part_of_table: Vec<usize> = (0..parts.len()).filter(|&part| is_first_user(part)).collect();

        // The blank is in no part. Its bytes are never used, so any value will do.
        let part_of = |tile: usize| parts.iter().position(|part| part.homes.contains(&(tile as u8))).unwrap_or(0);
        let table_of =
            |tile: usize| first_part_of_table.iter().position(|&part| share_table(part, part_of(tile))).unwrap_or(0);
        let table_cells_of = |part: &Part| {
            let is_identity = part.table_cells.is_sorted();
            if is_identity { None } else { Some(byte_table(cells, |cell| part.table_cells[cell].into())) }
        };
        let most_tiles = parts.iter().map(|part| part.homes.len()).max().unwrap_or(0);
        Self {
            table_cells: parts.iter().map(table_cells_of).collect(),
            part_of_tile: byte_table(cells, part_of),
            table_of_tile: byte_table(cells, table_of),
            first_part_of_table,
            rank_terms: (0..most_tiles).map(|slot| rank_digits(cells, slot)).collect(),
        }
    }
}
