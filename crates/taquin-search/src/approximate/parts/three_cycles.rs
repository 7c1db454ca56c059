//! Solves a few wrong tiles, however far apart, without disturbing the rest.
//!
//! Every even permutation is a product of cycles of three tiles. Each of those is a conjugate: some moves *gather* the three
//! in one spot, a small puzzle exchanges them there, and the gathering is undone, which puts back all else that it moved.
//! That takes up to a dozen moves for each step between the tiles.

use taquin_core::{Move, Size};

use crate::position::{Position, reversed, without_reversals};

/// Tiles are carried until they are within this distance of the one that stays.
const GATHERED: usize = 2;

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
        let mut gathering = Gathering { size, tiles: [first, second, third], blank: start.blank, moves: Vec::new() };
        gathering.run();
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

/// Three tiles and the blank, on a board whose other tiles do not matter.
struct Gathering {
    size: Size,
    tiles: [usize; 3],
    blank: usize,
    moves: Vec<Move>,
}

impl Gathering {
    fn run(&mut self) {
        // The tile that is nearest to the others stays.
        let spread =
            |tile: &usize| self.tiles.iter().map(|&other| self.size.taxicab(self.tiles[*tile], other)).sum::<usize>();
        let staying = (0..3).min_by_key(spread).expect("there are three");
        for tile in 0..3 {
            self.carry(tile, staying);
        }
        while self.size.taxicab(self.blank, self.tiles[staying]) > GATHERED {
            self.step_towards(self.tiles[staying], self.tiles[staying]);
        }
    }

    fn carry(&mut self, tile: usize, staying: usize) {
        let size = self.size;
        let target = self.tiles[staying];
        while size.taxicab(self.tiles[tile], target) > GATHERED {
            // Of the cells that are nearer the target, it takes the one nearer the blank. So it zigzags, which is quickest.
            let cell = self.tiles[tile];
            let neighbours = size.moves_from(cell).map(|(_, next)| next);
            let onward = neighbours.filter(|&next| size.taxicab(next, target) < size.taxicab(cell, target));
            let is_in_line = |next: usize| next + self.blank == 2 * cell;
            let next =
                onward.min_by_key(|&next| (size.taxicab(next, self.blank), is_in_line(next))).expect("it is not there");
            while self.blank != next {
                self.step_towards(next, cell);
            }
            self.step_to(cell);
        }
    }

    /// Takes the blank a step on its way to a cell, round another. It goes by distance in a straight line, so it steps aside
    /// from an obstacle and not away. It turns back only if it must, so it then gets past.
    fn step_towards(&mut self, target: usize, avoided: usize) {
        let (target_row, target_column) = self.size.row_and_column(target);
        let squared_distance = |cell: usize| {
            let (row, column) = self.size.row_and_column(cell);
            row.abs_diff(target_row).pow(2) + column.abs_diff(target_column).pow(2)
        };
        let back = self.moves.last().map(|step| step.opposite());
        let open = self.size.moves_from(self.blank).filter(|&(_, next)| next != avoided);
        let best = open.min_by_key(|&(step, next)| (Some(step) == back, squared_distance(next)));
        self.step_to(best.expect("every cell has two neighbours").1);
    }

    fn step_to(&mut self, cell: usize) {
        self.moves.push(Move::of_blank(self.blank, cell, self.size.width()));
        if let Some(tile) = self.tiles.iter_mut().find(|tile| **tile == cell) {
            *tile = self.blank;
        }
        self.blank = cell;
    }
}
