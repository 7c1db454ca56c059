//! Binomial coefficients, which count and rank sets of cells.

use crate::limits::MAX_PATTERN_CELLS;

/// The greatest `k`: the most tiles in a pattern, or with one label.
pub(crate) const MAX_CHOSEN: usize = 8;

/// Pascal's triangle.
const BINOMIALS: [[usize; MAX_CHOSEN + 1]; MAX_PATTERN_CELLS + 1] = {
    let mut table = [[0_usize; MAX_CHOSEN + 1]; MAX_PATTERN_CELLS + 1];
    table[0][0] = 1;
    let mut n = 1;
    while n <= MAX_PATTERN_CELLS {
        table[n][0] = 1;
        let mut k = 1;
        while k <= MAX_CHOSEN {
            table[n][k] = table[n - 1][k - 1].saturating_add(table[n - 1][k]);
            k += 1;
        }
        n += 1;
    }
    table
};

/// `n` choose `k`, or `usize::MAX` if that is less.
#[inline(always)]
pub(crate) fn binomial(n: usize, k: usize) -> usize {
    BINOMIALS[n][k]
}
