//! A finished table, and where a board is in it.

use super::labelling::Labelling;
use super::packed::without_blank;
use super::ranking::Ranking;
use crate::memory::Pages;

pub(crate) struct LineTable {
    pub labelling: Labelling,
    pub ranking: Ranking,
    /// By the blank's row, and then by rank.
    pub distances: Pages,
}

impl LineTable {
    /// The entry of a board, given its labels and its blank's cell and row.
    #[inline(always)]
    pub fn entry(&self, labels: u32, blank: usize, row: usize) -> usize {
        row * self.ranking.count() + self.ranking.rank(without_blank(labels, blank))
    }
}
