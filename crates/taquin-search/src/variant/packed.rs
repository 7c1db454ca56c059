//! A board as a proof holds it.

use taquin_core::Variant;
use xxhash_rust::xxh3::xxh3_64;

/// A board, both cell by cell and packed into words.
///
/// Its hash is the sum of each word times an odd number of its own, so a slide changes it by an amount that is known
/// before the slide is made.
pub(super) struct Packed {
    pub kinds: Vec<u32>,
    pub blank: usize,
    pub words: Vec<u64>,
    /// For each cell: its word, its lowest bit's value there, and that bit's value in the hash.
    fields: Vec<(usize, u64, u64)>,
    factors: Vec<u64>,
}

impl Packed {
    pub fn new(variant: &Variant) -> Self {
        let bits = variant.kind_count().next_power_of_two().ilog2().max(1) as usize;
        let per_word = 64 / bits;
        let cells = variant.size().cells();
        let factors: Vec<u64> =
            (0..cells.div_ceil(per_word) as u64).map(|word| xxh3_64(&word.to_le_bytes()) | 1).collect();
        let field = |cell: usize| {
            let unit = 1_u64 << (cell % per_word * bits);
            (cell / per_word, unit, unit.wrapping_mul(factors[cell / per_word]))
        };
        let fields: Vec<_> = (0..cells).map(field).collect();
        let mut words = vec![0; factors.len()];
        variant.tiles().for_each(|(cell, kind)| words[fields[cell].0] += u64::from(kind) * fields[cell].1);
        Self { kinds: variant.kinds().to_vec(), blank: variant.blank(), words, fields, factors }
    }

    pub fn hash(&self) -> u64 {
        self.hash_of(&self.words)
    }

    pub fn hash_of(&self, words: &[u64]) -> u64 {
        words.iter().zip(&self.factors).fold(0, |hash, (word, &factor)| word.wrapping_mul(factor).wrapping_add(hash))
    }

    #[inline(always)]
    pub fn change_in_hash(&self, kind: u32, from: usize, to: usize) -> u64 {
        self.fields[to].2.wrapping_sub(self.fields[from].2).wrapping_mul(kind.into())
    }

    /// Slides the tile in a cell next to the blank, and returns its kind.
    #[inline(always)]
    pub fn slide(&mut self, from: usize) -> u32 {
        let to = std::mem::replace(&mut self.blank, from);
        let kind = std::mem::take(&mut self.kinds[from]);
        self.kinds[to] = kind;
        for (word, unit, _) in [self.fields[from], self.fields[to]] {
            self.words[word] ^= u64::from(kind) * unit;
        }
        kind
    }

    pub fn is_solved(&self, variant: &Variant) -> bool {
        self.kinds.iter().enumerate().all(|(cell, &kind)| variant.accepts(cell, kind))
    }
}
