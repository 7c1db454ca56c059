//! Tries laid out across vectors: each has one byte lane of every row.

use fearless_simd::prelude::*;

use crate::plain::Run;
use crate::rules::Rules;
use crate::stream::next_word;

/// How a kernel keeps a try in the rows of [`Lanes`].
pub(super) trait LaneLayout<S: Simd> {
    /// How many rows a try takes up.
    fn rows(&self) -> usize;

    /// Writes a try into a lane's rows.
    fn load(&self, rules: &Rules, run: &Run, lanes: &mut Lanes<S>, lane: usize);

    /// Reads a try back from a lane's rows, given its blank.
    fn unload(&self, rules: &Rules, lanes: &Lanes<S>, lane: usize, run: &mut Run);
}

/// The state of every try in a group.
#[derive(Clone)]
pub(super) struct Lanes<S: Simd> {
    /// A generator's words are four times as wide as a lane, so each quarter of the lanes has its own vectors.
    pub streams: [[S::u32s; 4]; 4],
    pub blank: S::u8s,
    /// Whatever else the kernel keeps, a byte for each lane in each row.
    pub rows: Vec<S::u8s>,
}

impl<S: Simd> Lanes<S> {
    /// Draws a word from each lane's stream for every four rows of `bytes`, and puts its bytes there, lowest first.
    #[inline(always)]
    pub fn draw(&mut self, bytes: &mut [S::u8s]) {
        let [mut a, mut b, mut c, mut d] = self.streams;
        for bytes in bytes.as_chunks_mut::<4>().0 {
            // Two rounds of deinterleaving sort the words' bytes by their place in the word.
            let (even_ab, odd_ab) = next_bytes::<S>(&mut a).deinterleave(next_bytes::<S>(&mut b));
            let (even_cd, odd_cd) = next_bytes::<S>(&mut c).deinterleave(next_bytes::<S>(&mut d));
            (bytes[0], bytes[2]) = even_ab.deinterleave(even_cd);
            (bytes[1], bytes[3]) = odd_ab.deinterleave(odd_cd);
        }
        self.streams = [a, b, c, d];
    }
}

#[inline(always)]
fn next_bytes<S: Simd>(stream: &mut [S::u32s; 4]) -> S::u8s {
    next_word::<_, u32>(stream).bitcast()
}
