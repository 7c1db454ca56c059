//! Solves a few wrong tiles, however far apart, without disturbing the rest.
//!
//! Every even permutation is a product of cycles of three tiles. Each of those is a conjugate: some moves *gather* the
//! three in one spot, a small puzzle exchanges them there, and the gathering is undone, which puts back all else that
//! it moved. That takes up to a dozen moves for each step between the tiles.

use taquin_core::Move;

use super::carry::Carrier;
use crate::position::{Position, reversed, without_reversals};

/// Whether this may beat construction, which takes some twenty moves for each cell of the board.
pub(super) fn is_worth_trying(position: &Position) -> bool {
    position.taxicab() < 4 * position.homes.len() && position.wrong_cells().count() * 8 < position.homes.len()
}

/// Solves a position whose blank is home, given a way to solve the small puzzles.
pub(super) fn solve(
    start: &Position,
    mut solve_small: impl FnMut(&Position) -> Option<Vec<Move>>,
) -> Option<Vec<Move>> {
    let size = start.shape.size;
    let mut homes = start.homes.clone();
    let mut wrong: Vec<usize> = start.wrong_cells().collect();
    let mut moves = Vec::new();
    while let Some(&first) = wrong.first() {
        // 1. The first tile goes home, and so does the one that it displaces, unless the two are only exchanged.
        let second = homes[first] as usize;
        let mut third = homes[second] as usize;
        if third == first {
            let others = wrong.iter().filter(|&&cell| cell != first && cell != second);
            third = *others.min_by_key(|&&cell| size.taxicab(cell, first)).expect("the permutation is even");
        }

        // 2. Gather them, exchange them, and go back.
        let mut gathering = Carrier::new(size, [first, second, third], start.blank);
        gathering.gather();
        let [a, b, c] = gathering.tiles;
        moves.extend(&gathering.moves);
        moves.extend(solve_small(&Position::of_journeys(size, gathering.blank, &[[a, b], [b, c], [c, a]]))?);
        moves.extend(reversed(&gathering.moves));

        homes.swap(first, second);
        homes.swap(first, third);
        wrong.retain(|&cell| homes[cell] as usize != cell);
    }
    Some(without_reversals(moves))
}
