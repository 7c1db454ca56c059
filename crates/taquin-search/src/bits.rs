//! Small sets, such as sets of cells, lanes or moves, held as the bits of a word.

use taquin_core::Symmetry;

/// The members of a set, lowest first.
#[inline(always)]
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}

/// The image of a set of cells under a symmetry of the board.
pub(crate) fn image(symmetry: Symmetry, cells: u64) -> u64 {
    members(cells).map(|cell| 1 << symmetry.cell(cell)).sum()
}
