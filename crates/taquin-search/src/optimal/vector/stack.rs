//! A stack of nodes, stored by rows so that a vector loads one byte of many nodes.

use fearless_simd::prelude::*;

/// An odd number of cache lines, so that the tops of the rows fall in different sets of the cache.
const FIRST_STRIDE: usize = 64 * 17;

/// Some of the nodes in a vector.
pub(super) struct Chosen<'a, S: Simd> {
    pub rows: &'a [S::u8s],
    /// A bit for each lane that is chosen.
    pub lanes: u64,
}

pub(super) struct Stack {
    bytes: Vec<u8>,
    /// The length of a row, which is the most nodes that fit.
    stride: usize,
    pub rows: usize,
    pub len: usize,
}

impl Stack {
    pub fn new(root: &[u8]) -> Self {
        let mut bytes = vec![0; FIRST_STRIDE * root.len()];
        for (row, &byte) in bytes.chunks_mut(FIRST_STRIDE).zip(root) {
            row[0] = byte;
        }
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

    /// Triples the stride, which keeps it an odd number of cache lines.
    #[cold]
    fn grow(&mut self) {
        let mut bytes = vec![0; self.bytes.len() * 3];
        for (new, old) in bytes.chunks_mut(self.stride * 3).zip(self.bytes.chunks(self.stride)) {
            new[..self.len].copy_from_slice(&old[..self.len]);
        }
        self.bytes = bytes;
        self.stride *= 3;
    }

    /// Reads a vector of nodes, from `first` upwards.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, first: usize, rows: &mut [S::u8s]) {
        for (row, bytes) in rows.iter_mut().zip(self.bytes.chunks_exact(self.stride)) {
            *row = S::u8s::from_slice(simd, &bytes[first..first + S::u8s::LEN]);
        }
    }

    /// Pushes the chosen lanes of two vectors: lane by lane, the lower vector's first.
    #[inline(always)]
    pub fn push_interleaved<S: Simd>(&mut self, simd: S, lower: Chosen<'_, S>, upper: Chosen<'_, S>) {
        let width = S::u8s::LEN;

        // 1. Number the lanes of both vectors end to end, and interleave the numbers. That takes two vectors.
        let lanes = S::u8s::from_slice(simd, &COUNTING[..width]);
        let (first_order, second_order) = lanes.interleave(lanes + width as u8);

        // 2. Interleave the masks likewise, and keep the numbers that they choose. These shuffles serve every row.
        let lower_mask = S::mask8s::from_bitmask(simd, lower.lanes).to_vector();
        let upper_mask = S::mask8s::from_bitmask(simd, upper.lanes).to_vector();
        let (first_mask, second_mask) = lower_mask.interleave(upper_mask);
        let first_mask = S::mask8s::from_vector(first_mask);
        let second_mask = S::mask8s::from_vector(second_mask);
        let first_shuffle = first_order.compress(first_mask);
        let second_shuffle = second_order.compress(second_mask);

        // 3. Store both halves of each row. The second overwrites the unused end of the first.
        let start = self.len;
        let middle = start + first_mask.to_bitmask().count_ones() as usize;
        for ((bytes, &lower), &upper) in self.bytes.chunks_exact_mut(self.stride).zip(lower.rows).zip(upper.rows) {
            lower.concat_swizzle_dyn(upper, first_shuffle).store_slice(&mut bytes[start..start + width]);
            lower.concat_swizzle_dyn(upper, second_shuffle).store_slice(&mut bytes[middle..middle + width]);
        }
        self.len += (lower.lanes.count_ones() + upper.lanes.count_ones()) as usize;
    }
}

/// 0, 1, 2, and so on.
const COUNTING: [u8; 64] = {
    let mut bytes = [0; 64];
    let mut index = 0;
    while index < 64 {
        bytes[index] = index as u8;
        index += 1;
    }
    bytes
};
