//! The generator behind every try, xoshiro128++, and how its words are spent.
//!
//! A try draws in *rounds* of eight draws. The first word of a round holds eight nibbles, lowest first, each choosing
//! a direction. Metropolis then takes four more words, holding eight 16-bit coins. A coin that ties with its threshold
//! takes one further word at that moment.

use std::ops::{Add, BitOr, BitXor, Shl, Shr};

pub(crate) const DRAWS_PER_ROUND: usize = 8;

/// Advances the generator and returns its next word. `Word` is one wrapping 32-bit number or a vector of them, and
/// `Shift` is whatever it is shifted by.
#[inline(always)]
pub(crate) fn next_word<Word, Shift>(state: &mut [Word; 4]) -> Word
where
    Word: Copy + Add<Output = Word> + BitOr<Output = Word> + BitXor<Output = Word>,
    Word: Shl<Shift, Output = Word> + Shr<Shift, Output = Word>,
    Shift: From<u8>,
{
    let [a, b, c, d] = *state;
    let sum = a + d;
    let mixed = b ^ d;
    *state = [a ^ mixed, a ^ b ^ c, a ^ c ^ (b << 9.into()), (mixed << 11.into()) | (mixed >> 21.into())];
    ((sum << 7.into()) | (sum >> 25.into())) + a
}

#[cfg(test)]
mod tests {
    use std::num::Wrapping;

    use rand_xoshiro::Xoshiro128PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    #[test]
    fn the_generator_is_xoshiro128_plus_plus() {
        let words = [0x0123_4567_u32, 0x89ab_cdef, 0xdead_beef, 42];
        let mut reference = Xoshiro128PlusPlus::from_seed(words.map(u32::to_le_bytes).concat().try_into().unwrap());
        let mut state = words.map(Wrapping);
        for _ in 0..1000 {
            assert_eq!(super::next_word::<_, usize>(&mut state).0, reference.next_u32());
        }
    }
}
