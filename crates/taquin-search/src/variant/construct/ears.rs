//! Cuts a block into a core and ears.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use taquin_core::Variant;
use taquin_core::variant::Block;

use super::mover::Mover;

/// A path whose two ends are among the cells before it.
#[derive(Clone)]
pub(super) struct Ear {
    pub ends: [usize; 2],
    /// The cells between those, from the first end.
    pub cells: Vec<usize>,
}

impl Ear {
    pub fn reversed(&self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], cells: self.cells.iter().rev().copied().collect() }
    }
}

pub(super) struct Ears {
    /// A cycle.
    pub core: Vec<usize>,
    /// In the order in which they are added to it. There is at least one.
    pub ears: Vec<Ear>,
}

impl Ears {
    /// Of a block that is no ring, and whose cells are the mover's free ones.
    ///
    /// Cells that may hold anything come first, so that they are filled last, if at all. Otherwise the nearest come
    /// first, each by its shortest ear, which keeps the cells that are still free together.
    pub fn of(board: &Variant, block: Block<'_>, mover: &mut Mover<'_>) -> Self {
        let size = board.size();
        let is_named = |cell: usize| cell != block.entrance && board.wanted()[cell] != Variant::ANY;
        let square_at = |cell: usize| {
            let (row, column) = size.row_and_column(cell);
            let square = [cell, cell + 1, cell + 1 + size.width(), cell + size.width()];
            let fits = row + 1 < size.height() && column + 1 < size.width();
            (fits && square.iter().all(|&cell| mover.is_free(cell))).then_some(square)
        };
        let rank = |square: &[usize; 4]| {
            let distance: usize = square.iter().map(|&cell| size.taxicab(cell, block.entrance)).sum();
            (square.iter().any(|&cell| is_named(cell)), distance)
        };
        let core = match block.cells().filter_map(square_at).min_by_key(rank) {
            Some(mut square) => {
                let nearest = (0..4).min_by_key(|&corner| size.taxicab(square[corner], block.entrance)).unwrap_or(0);
                square.rotate_left(nearest);
                square.to_vec()
            }
            None => {
                let (_, next) =
                    board.moves_from(block.entrance).find(|&(_, next)| mover.is_free(next)).expect("it has cells");
                let back =
                    mover.search(next, |from, cell| from != next && cell == block.entrance, Some(block.entrance));
                [vec![next], back.expect("it is a block")].concat()
            }
        };

        let mut is_taken = vec![false; size.cells()];
        let mut frontier = BinaryHeap::new();
        let mut ears = Vec::new();
        let mut added = core.clone();
        loop {
            added.iter().for_each(|&cell| is_taken[cell] = true);
            for &cell in &added {
                for (_, next) in board.moves_from(cell).filter(|&(_, next)| mover.is_free(next) && !is_taken[next]) {
                    let distance = mover.squared_distance(next, core[0]);
                    frontier.push(Reverse(
                        u64::from(is_named(next)) << 63 | distance << 40 | (next as u64) << 20 | cell as u64,
                    ));
                }
            }
            let cells_of = |Reverse(key): Reverse<u64>| [20, 0].map(|shift| (key >> shift) as usize % (1 << 20));
            let Some([first, end]) =
                std::iter::from_fn(|| frontier.pop()).map(cells_of).find(|&[cell, _]| !is_taken[cell])
            else {
                return Self { core, ears };
            };
            let onward =
                mover.search(first, |_, cell| cell != end && is_taken[cell], Some(end)).expect("it is a block");
            added = [vec![first], onward].concat();
            let other_end = added.pop().expect("the path arrives");
            ears.push(Ear { ends: [end, other_end], cells: added.clone() });
        }
    }
}
