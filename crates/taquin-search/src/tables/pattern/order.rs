//! The *order* of a pattern's tiles: which tile is in the lowest occupied cell, which in the next, and so on.
//!
//! Tile `i` has the digit "how many earlier tiles are in higher cells", worth `i!`. The first four tiles thus fix the
//! rank modulo 24, and those 24 orders make one *word*. A horizontal move keeps the order. A vertical one takes a whole
//! word to another, and rearranges its bits in one of a few ways. That lets the builder move 24 states at a time.

use crate::tables::binomial::MAX_CHOSEN;

/// The most tiles in a pattern. Their cells fill a `u64`, at a byte each.
pub(crate) const MAX_TILES: usize = 8;
const _: () = assert!(MAX_TILES <= MAX_CHOSEN);

/// The orders in a word.
pub(super) const WORD: usize = 24;

/// The number of entries for each set of cells and region: the tiles' orders, padded to a word.
#[inline]
pub(crate) fn orders(tiles: usize) -> usize {
    [WORD, WORD, WORD, WORD, WORD, 120, 720, 5040, 40320][tiles]
}

/// The rank of the order of the first `tiles` of these cells.
#[inline(always)]
pub(super) fn rank(cells: &[u8; MAX_TILES], tiles: usize) -> usize {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let packed = u64::from_le_bytes(*cells) | ONES << 7;
    // Horner's rule in the factorial number system, from the last tile's digit down.
    (1..tiles.min(MAX_TILES)).rev().fold(0, |rank, tile| {
        // Subtracting this tile's cell from every byte leaves the top bit set in those whose cell is no lower.
        let is_higher = (packed - ONES * u64::from(cells[tile])) >> 7 & ONES;
        // The shift drops all but the earlier tiles, and the product adds up their bytes in the highest.
        let digit = (is_higher << (64 - 8 * tile)).wrapping_mul(ONES) >> 56;
        (rank + digit as usize) * tile
    })
}

/// The inverse of [`rank`]: each tile's *slot*, which is its place among the occupied cells, from the lowest.
fn slots(tiles: usize, mut rank: usize) -> [u8; MAX_TILES] {
    let mut slots = [0; MAX_TILES];
    for tile in 1..tiles {
        let digit = rank % (tile + 1);
        rank /= tile + 1;
        let slot = (tile - digit) as u8;
        for earlier in &mut slots[..tile] {
            *earlier += u8::from(*earlier >= slot);
        }
        slots[tile] = slot;
    }
    slots
}

/// Where a move takes the orders of one word.
#[derive(Clone, Copy)]
pub(super) struct WordImage {
    pub word: u16,
    /// Which of the [`BitPermutations`] rearranges them.
    pub permutation: u8,
}

/// What taking the tile in one slot to another does to each word. The tiles between them each shift by one slot.
pub(super) fn rotation(tiles: usize, from: u8, to: u8) -> Vec<WordImage> {
    let rotate = |slot: u8| {
        if slot == from {
            return to;
        }
        let after_removal = slot - u8::from(slot > from);
        after_removal + u8::from(after_removal >= to)
    };
    let image = |word: usize| {
        let first_order = rank(&slots(tiles, word * WORD).map(rotate), tiles);
        WordImage { word: (first_order / WORD) as u16, permutation: (first_order % WORD) as u8 }
    };
    (0..orders(tiles) / WORD).map(image).collect()
}

/// The ways that a move can rearrange the bits of a word. Each is numbered by where it takes bit 0, and is applied by
/// a look-up for each of the word's three bytes.
pub(super) struct BitPermutations(Vec<[[u32; 256]; 3]>);

impl BitPermutations {
    pub fn new() -> Self {
        let tables_of = |permutation: usize| {
            let new_slots = slots(4, permutation);
            let image = |bit: usize| rank(&slots(4, bit).map(|slot| new_slots[usize::from(slot)]), 4);
            [0, 8, 16].map(|first_bit| {
                let images: [u32; 8] = std::array::from_fn(|bit| 1 << image(first_bit + bit));
                let mut table = [0; 256];
                for byte in 1..256_usize {
                    let without_lowest_bit = byte & (byte - 1);
                    table[byte] = table[without_lowest_bit] | images[byte.trailing_zeros() as usize];
                }
                table
            })
        };
        Self((0..WORD).map(tables_of).collect())
    }

    #[inline(always)]
    pub fn apply(&self, permutation: u8, word: u32) -> u32 {
        let [low, middle, high] = &self.0[usize::from(permutation)];
        let bytes = word.to_le_bytes().map(usize::from);
        low[bytes[0]] | middle[bytes[1]] | high[bytes[2]]
    }
}
