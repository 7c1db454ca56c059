//! Uniform scrambles of a goal with walls, identical tiles or letters.
//!
//! With the blank in one cell, each block has its own set of arrangements: a ring's rotations, or the even ones. Any
//! one way to another cell turns those, one for one, into the boards with the blank there. Where tiles are alike,
//! every board that shows is the same number of these.

use super::{Blocks, Variant};
use crate::random::Stream;
use crate::{Board, Label};

#[derive(Clone, Debug)]
pub(crate) struct VariantScrambler {
    /// The goal, with a tile or the blank in each `?`.
    solved: Variant,
    blocks: Blocks,
    /// Whether the goal leaves so much open that it is reached from either parity.
    has_any_parity: bool,
}

impl VariantScrambler {
    pub fn new(goal: &Board) -> Self {
        let solved = filled_in(goal);
        let solved = Variant::new(&solved, &solved, None).expect("a board suits itself");
        let open = goal.labels().enumerate().filter(|&(cell, label)| label == Label::ANY && cell != goal.blank());
        let has_any_parity = open.count() >= 2 && !solved.has_walls();
        Self { blocks: Blocks::of(&solved), solved, has_any_parity }
    }

    pub fn draw(&self, stream: &mut Stream) -> Board {
        let mut board = self.solved.clone();
        for block in self.blocks.iter() {
            let mut tiles: Vec<u32> = block.own.iter().map(|&cell| board.kinds[cell as usize]).collect();
            if block.is_ring {
                let turn = stream.below(tiles.len());
                tiles.rotate_left(turn);
            } else if stream.shuffle(&mut tiles) && !self.has_any_parity {
                tiles.swap(0, 1);
            }
            block.own.iter().zip(tiles).for_each(|(&cell, kind)| board.kinds[cell as usize] = kind);
        }
        let others = self.blocks.cells();
        let blank = others.get(stream.below(others.len() + 1)).map_or(board.blank(), |&cell| cell as usize);
        let board = board.after(board.way_to(blank));
        board.board_of(board.kinds.iter().copied())
    }
}

/// A goal with the blank in its last `?` unless it is named, and in the others the lowest numbers or letters that the
/// goal does not have.
fn filled_in(goal: &Board) -> Board {
    let named = goal.sorted_tiles();
    let is_lettered = goal.labels().any(Label::is_letter);
    let letters = ('A'..=char::MAX).filter(|letter| letter.is_uppercase()).filter_map(Label::of_char).cycle();
    let all: Box<dyn Iterator<Item = u32>> =
        if is_lettered { Box::new(letters.map(|letter| letter.0)) } else { Box::new(1..) };
    let mut unused = all.filter(|tile| named.binary_search(tile).is_err());
    let fill = |(cell, label): (usize, Label)| match label {
        _ if cell == goal.blank() => 0,
        Label::ANY => unused.next().expect("the list is endless"),
        _ => label.0,
    };
    Board::labelled(goal.size(), goal.labels().enumerate().map(fill).collect()).expect("it has one blank")
}
