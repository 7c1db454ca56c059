//! The *order* of a pattern's tiles: which tile is in the lowest occupied cell, which in the next, and so on.
//!
//! Tile `i` has the digit "how many earlier tiles are in higher cells", worth `i!`. The first four tiles thus fix the
//! rank modulo 24, and those 24 orders make one *word*. A horizontal move keeps the order. A vertical one takes a whole
//! word to another, and rearranges its bits in one of a few ways. That lets the builder move 24 states at a time.

/// The most tiles in a pattern.
pub(crate) const MAX_TILES: usize = 8;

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
    // All pairs at once, a tile in each byte: a byte keeps its top bit if its cell is above the one subtracted.
    const ONES: u64 = u64::MAX / 255;
    let packed = u64::from_le_bytes(*cells) | ONES << 7;
    (1..tiles.min(MAX_TILES)).rev().fold(0, |rank, tile| {
        let above = (packed - ONES * u64::from(cells[tile])) >> 7 & ONES;
        (rank + ((above << (64 - 8 * tile)).wrapping_mul(ONES) >> 56) as usize) * tile
    })
}

/// Each tile's slot, counted from the lowest occupied cell.
fn slots(tiles: usize, mut rank: usize) -> [u8; MAX_TILES] {
    let mut slots = [0; MAX_TILES];
    for tile in 1..tiles {
        let slot = (tile - rank % (tile + 1)) as u8;
        rank /= tile + 1;
        slots[..tile].iter_mut().for_each(|other| *other += u8::from(*other >= slot));
        slots[tile] = slot;
    }
    slots
}

/// What taking the tile in one slot to another does to each word: the word that it becomes, and its twist.
pub(super) fn rotation(tiles: usize, from: u8, to: u8) -> Vec<(u16, u8)> {
    let rotate = |slot: u8| {
        let without = slot - u8::from(slot > from);
        if slot == from { to } else { without + u8::from(without >= to) }
    };
    let image = |word: usize| rank(&slots(tiles, word * WORD).map(rotate), tiles);
    (0..orders(tiles) / WORD).map(image).map(|image| ((image / WORD) as u16, (image % WORD) as u8)).collect()
}

/// The ways to rearrange a word. A *twist* is named by where it takes bit 0, and applied a byte at a time.
pub(super) struct Twists(Vec<[[u32; 256]; 3]>);

impl Twists {
    pub fn new() -> Self {
        let twist = |twist: usize| {
            let moved = slots(4, twist);
            let image = |bit: usize| rank(&slots(4, bit).map(|slot| moved[usize::from(slot)]), 4);
            [0, 8, 16].map(|first_bit| {
                let bits: [u32; 8] = std::array::from_fn(|bit| 1 << image(first_bit + bit));
                let mut table = [0; 256];
                (1..256_usize)
                    .for_each(|byte| table[byte] = table[byte & (byte - 1)] | bits[byte.trailing_zeros() as usize]);
                table
            })
        };
        Self((0..WORD).map(twist).collect())
    }

    #[inline(always)]
    pub fn apply(&self, twist: u8, word: u32) -> u32 {
        let ([low, middle, high], bytes) = (&self.0[usize::from(twist)], word.to_le_bytes().map(usize::from));
        low[bytes[0]] | middle[bytes[1]] | high[bytes[2]]
    }
}
