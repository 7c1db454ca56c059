//! Small tables in vector registers, where a look-up for every lane is a byte shuffle. For the engines' kernels.

use fearless_simd::{prelude::*, u8x16};

/// A table of 16 bytes.
#[derive(Clone, Copy)]
pub struct Short<S: Simd>(S::u8s);

impl<S: Simd> Short<S> {
    /// The table of `entry(0..16)`.
    #[inline(always)]
    pub fn new(simd: S, entry: impl Fn(u8) -> u8) -> Self {
        Self(S::u8s::block_splat(u8x16::from_fn(simd, |index| entry(index as u8))))
    }

    /// A table with an entry for each move's number, and `otherwise` in the rest.
    pub fn by_direction(simd: S, entries: [u8; 4], otherwise: u8) -> Self {
        Self::new(simd, |direction| entries.get(usize::from(direction)).copied().unwrap_or(otherwise))
    }

    /// The entry at each lane's index. An index past the end gives a byte that varies between CPUs.
    #[inline(always)]
    pub fn at(&self, index: S::u8s) -> S::u8s {
        self.0.swizzle_dyn_within_blocks(index)
    }
}

/// A table of up to 64 bytes: one shuffle on the widest vectors, and one for every 16 bytes on the others.
#[derive(Clone, Copy)]
pub struct Long<S: Simd> {
    whole: S::u8s,
    parts: [Short<S>; 4],
    len: usize,
}

impl<S: Simd> Long<S> {
    /// The table of `entry(0..len)`.
    pub fn new(simd: S, len: usize, entry: impl Fn(usize) -> u8) -> Self {
        let mut bytes = [0; 64];
        for (index, byte) in bytes[..len].iter_mut().enumerate() {
            *byte = entry(index);
        }
        Self::load(simd, &bytes, len)
    }

    /// The table of the first `len` of these bytes.
    #[inline(always)]
    pub fn load(simd: S, bytes: &[u8; 64], len: usize) -> Self {
        let whole = S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]);
        let mut parts = [Short(whole); 4];
        for (part, block) in parts.iter_mut().zip(bytes.as_chunks::<16>().0) {
            part.0 = S::u8s::block_splat(u8x16::load_array_ref(simd, block));
        }
        Self { whole, parts, len }
    }

    /// The entry at each lane's index. An index past the end gives a byte that varies between CPUs.
    #[inline(always)]
    pub fn at(&self, index: S::u8s) -> S::u8s {
        if S::u8s::LEN == 64 {
            return self.whole.swizzle_dyn(index);
        }
        if self.len <= 16 {
            return self.parts[0].at(index);
        }
        if cfg!(target_family = "wasm") {
            // Its shuffle gives 0 past the end, and a selection costs three instructions.
            let in_part = |part: u8| self.parts[usize::from(part)].0.swizzle_dyn_precise(index ^ (part << 4));
            let first_half = self.parts[0].0.swizzle_dyn_precise(index) | in_part(1);
            return if self.len <= 32 { first_half } else { first_half | in_part(2) | in_part(3) };
        }
        // Look the low four bits up in each part, and let the high bits choose among the results.
        let low = index & 15;
        let signed = index.cast_signed();
        let first_half = signed.simd_gt(15).select(self.parts[1].at(low), self.parts[0].at(low));
        if self.len <= 32 {
            return first_half;
        }
        let second_half = signed.simd_gt(47).select(self.parts[3].at(low), self.parts[2].at(low));
        signed.simd_gt(31).select(second_half, first_half)
    }
}
