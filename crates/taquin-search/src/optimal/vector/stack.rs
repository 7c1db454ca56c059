//! A stack of nodes, stored by rows so that a vector loads one byte of many nodes.

use fearless_simd::prelude::*;

/// An odd number of cache lines, so that the tops of the rows fall in different sets of the cache.
const FIRST_STRIDE: usize = 64 * 17;

pub(super) struct Stack {
    bytes: Vec<u8>,
    stride: usize,
    pub rows: usize,
    pub len: usize,
}

impl Stack {
    pub fn new(root: &[u8]) -> Self {
        let mut bytes = vec![0; FIRST_STRIDE * root.len()];
        bytes.chunks_mut(FIRST_STRIDE).zip(root).for_each(|(row, &byte)| row[0] = byte);
        Self { bytes, stride: FIRST_STRIDE, rows: root.len(), len: 1 }
    }

    pub fn byte(&self, row: usize, node: usize) -> u8 {
        self.bytes[row * self.stride + node]
    }

    /// Makes room for so many more nodes.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize) {
        while self.len + more > self.stride {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mut bytes = vec![0; self.bytes.len() * 3];
        for (new, old) in bytes.chunks_mut(self.stride * 3).zip(self.bytes.chunks(self.stride)) {
            new[..self.len].copy_from_slice(&old[..self.len]);
        }
        (self.bytes, self.stride) = (bytes, self.stride * 3);
    }

    /// Reads a vector of nodes, from `first` upwards.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize, rows: &mut [S::u8s]) {
        for (row, bytes) in rows.iter_mut().zip(self.bytes.chunks_exact(self.stride)) {
            *row = S::u8s::from_slice(simd, &bytes[first..first + S::u8s::LEN]);
        }
    }

    /// Pushes the lanes of two vectors that their masks choose: lane by lane, the lower vector's first.
    #[inline(always)]
    pub fn push_interleaved<S: Simd>(&mut self, simd: S, lower: (&[S::u8s], u64), upper: (&[S::u8s], u64)) {
        let width = S::u8s::LEN;
        let lanes = S::u8s::from_slice(simd, &COUNTING[..width]);
        let order = lanes.interleave(lanes + width as u8);
        let chosen = S::mask8s::from_bitmask(simd, lower.1).to_vector();
        let chosen = chosen.interleave(S::mask8s::from_bitmask(simd, upper.1).to_vector());
        let chosen = (S::mask8s::from_vector(chosen.0), S::mask8s::from_vector(chosen.1));
        let (first_half, second_half) = (order.0.compress(chosen.0), order.1.compress(chosen.1));
        let (start, middle) = (self.len, self.len + chosen.0.to_bitmask().count_ones() as usize);
        for ((bytes, &lower), &upper) in self.bytes.chunks_exact_mut(self.stride).zip(lower.0).zip(upper.0) {
            lower.concat_swizzle_dyn(upper, first_half).store_slice(&mut bytes[start..start + width]);
            lower.concat_swizzle_dyn(upper, second_half).store_slice(&mut bytes[middle..middle + width]);
        }
        self.len += (lower.1.count_ones() + upper.1.count_ones()) as usize;
    }
}

const COUNTING: [u8; 64] = {
    let (mut bytes, mut index) = ([0; 64], 0);
    while index < 64 {
        bytes[index] = index as u8;
        index += 1;
    }
    bytes
};
