//! Named random streams. A stream depends on its name alone, never on a thread, a vector lane or an earlier draw.
//!
//! Users record seeds, so the hash, the generator and the way that numbers are drawn here must never change.

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_128;

/// What a stream is used for. Streams of different purposes are independent.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// One scrambled board.
    Scramble = 1,
    /// One try of a chain.
    Try = 2,
    /// The start of an iteration in exact analysis.
    Analysis = 3,
    /// The seed of one generation of a fit.
    Tuning = 4,
    /// One sample of an audit.
    Audit = 5,
    /// One replica of a try of tempering, or its swaps.
    Replica = 6,
}

/// The xoshiro128++ state that starts the stream of this name.
pub fn stream_state(seed: u64, purpose: Purpose, numbers: [u64; 3]) -> [u32; 4] {
    let name = [seed, purpose as u64, numbers[0], numbers[1], numbers[2]].map(u64::to_le_bytes);
    // The generator never leaves the state of all zeros.
    let state = xxh3_128(name.as_flattened()).max(1);
    [0, 32, 64, 96].map(|shift| (state >> shift) as u32)
}

/// What a tile's sliding between two cells changes in a board's hash, by exclusive-or. The tile is known by its home.
#[inline]
pub fn slide_hash(home: u32, cells: [usize; 2]) -> u128 {
    let [from, to] = cells.map(|cell| xxh3_128(&(u64::from(home) << 32 | cell as u64).to_le_bytes()));
    from ^ to
}

/// A stream of exactly uniform choices.
#[derive(Clone, Debug)]
pub struct Stream(Xoshiro128PlusPlus);

impl Stream {
    /// The stream of this name.
    pub fn new(seed: u64, purpose: Purpose, numbers: [u64; 3]) -> Self {
        let mut bytes = [0; 16];
        bytes.copy_from_slice(stream_state(seed, purpose, numbers).map(u32::to_le_bytes).as_flattened());
        Self(Xoshiro128PlusPlus::from_seed(bytes))
    }

    /// Shuffles by Fisher and Yates's method, and says whether the permutation is odd.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) -> bool {
        let mut is_odd = false;
        for place in 1..items.len() {
            let other = self.below(place + 1);
            items.swap(place, other);
            is_odd ^= other != place;
        }
        is_odd
    }

    /// A number in `0..count`, by multiplication with rejection (Lemire, 2019).
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        let count = count as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(count);
            if product as u32 >= count || product as u32 >= count.wrapping_neg() % count {
                return (product >> 32) as usize;
            }
        }
    }
}
