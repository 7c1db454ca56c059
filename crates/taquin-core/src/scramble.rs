//! Boards drawn exactly uniformly from those that can reach a goal.

use crate::Board;
use crate::random::{Purpose, Stream};

/// An endless numbered list of scrambles. Each depends only on the goal, the seed and its number.
#[derive(Clone, Debug)]
pub struct Scrambler {
    goal: Board,
    seed: u64,
}

impl Scrambler {
    /// The scrambles of `goal` under `seed`.
    pub fn new(goal: Board, seed: u64) -> Self {
        Self { goal, seed }
    }

    /// Scramble `number`: every solvable board is equally likely, the goal included.
    pub fn board(&self, number: u64) -> Board {
        self.draw(&mut self.stream(number))
    }

    /// As [`Self::board`], drawn again for as long as it is the goal. `None` on 1x1, which has no other board.
    pub fn unsolved_board(&self, number: u64) -> Option<Board> {
        if self.goal.size().cells() == 1 {
            return None;
        }
        let mut stream = self.stream(number);
        std::iter::repeat_with(|| self.draw(&mut stream)).find(|board| *board != self.goal)
    }

    fn stream(&self, number: u64) -> Stream {
        Stream::new(self.seed, Purpose::Scramble, [number, 0, 0])
    }

    fn draw(&self, stream: &mut Stream) -> Board {
        let size = self.goal.size();
        let mut tiles = self.goal.tiles().to_vec();
        if size.is_line() {
            tiles.remove(self.goal.blank());
            tiles.insert(stream.below(size.cells()), 0);
            return Board::from_permutation(size, tiles);
        }
        // A Fisher-Yates shuffle, which counts its exchanges to know the permutation's parity.
        let mut swaps = 0;
        for cell in 1..tiles.len() {
            let other = stream.below(cell + 1);
            tiles.swap(cell, other);
            swaps += usize::from(other != cell);
        }
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a shuffle keeps the blank");
        // An unsolvable board is mended by exchanging two tiles. Their cells depend only on where the blank is, so each
        // solvable board comes from exactly one unsolvable one, and the result stays uniform.
        if (swaps + size.taxicab(blank, self.goal.blank())) % 2 == 1 {
            let first = if blank < 2 { 2 } else { 0 };
            tiles.swap(first, first + 1);
        }
        Board::from_permutation(size, tiles)
    }
}
