//! Boards drawn exactly uniformly from those that can reach a goal.

use crate::Board;
use crate::random::{Purpose, Stream};
use crate::variant::VariantScrambler;

/// An endless numbered list of scrambles. Each depends only on the goal, the seed and its number.
#[derive(Clone, Debug)]
pub struct Scrambler {
    goal: Board,
    seed: u64,
    /// Unless the goal is ordinary.
    variant: Option<Box<VariantScrambler>>,
}

impl Scrambler {
    /// The scrambles of `goal` under `seed`. Where it has `?`, they have the lowest tiles that it does not.
    pub fn new(goal: Board, seed: u64) -> Self {
        let variant = (!goal.is_ordinary()).then(|| Box::new(VariantScrambler::new(&goal)));
        Self { goal, seed, variant }
    }

    /// Scramble `number`: every solvable board is equally likely, the goal included.
    pub fn board(&self, number: u64) -> Board {
        self.draw(&mut self.stream(number))
    }

    /// As [`Self::board`], drawn again for as long as it is solved. `None` if the goal leaves hardly any other board,
    /// as on 1x1.
    pub fn unsolved_board(&self, number: u64) -> Option<Board> {
        /// If even half of all boards are unsolved, one of so many draws is, but for a chance of 2^-100.
        const MOST_DRAWS: usize = 100;
        let mut stream = self.stream(number);
        std::iter::repeat_with(|| self.draw(&mut stream)).take(MOST_DRAWS).find(|board| !board.matches(&self.goal))
    }

    fn stream(&self, number: u64) -> Stream {
        Stream::new(self.seed, Purpose::Scramble, [number, 0, 0])
    }

    fn draw(&self, stream: &mut Stream) -> Board {
        if let Some(variant) = &self.variant {
            return variant.draw(stream);
        }
        let size = self.goal.size();
        let mut tiles = self.goal.tiles().to_vec();
        if size.is_line() {
            tiles.remove(self.goal.blank());
            tiles.insert(stream.below(size.cells()), 0);
            return Board::from_permutation(size, tiles);
        }
        let is_odd = stream.shuffle(&mut tiles);
        let blank = tiles.iter().position(|&tile| tile == 0).expect("a shuffle keeps the blank");
        // An unsolvable board is mended by exchanging two tiles. Their cells depend only on where the blank is, so each
        // solvable board comes from exactly one unsolvable one, and the result stays uniform.
        if (usize::from(is_odd) + size.taxicab(blank, self.goal.blank())) % 2 == 1 {
            let first = if blank < 2 { 2 } else { 0 };
            tiles.swap(first, first + 1);
        }
        Board::from_permutation(size, tiles)
    }
}
