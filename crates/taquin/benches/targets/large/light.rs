//! Boards that are scrambled as games do it, by a short walk, solved with the default effort.

use std::fs;

use taquin::{Board, Goal, Move, Size};
use taquin_core::random::{Purpose, Stream};

use super::solve;
use crate::{Bench, row, scratch};

const WALK_MOVES: usize = 1000;

#[derive(Clone, Copy, Debug)]
enum Walk {
    /// Any move, so that many undo the one before.
    Plain,
    NeverUndoing,
    /// The same, with a bias up and to the left.
    Drifting,
    /// Out to each of three patches of 6x6 cells in turn, and round inside it.
    Patches,
}

/// A board that is being scrambled.
struct Scramble {
    board: Board,
    moves: usize,
    last: Option<Move>,
    stream: Stream,
}

impl Scramble {
    fn slide(&mut self, step: Move) {
        if self.board.slide(step).is_some() {
            self.moves += 1;
            self.last = Some(step);
        }
    }

    /// Makes so many random moves, among those that take the blank to an allowed cell.
    fn wander(&mut self, walk: Walk, moves: usize, is_allowed: impl Fn(usize) -> bool) {
        let end = self.moves + moves;
        while self.moves < end {
            let step = match self.stream.below(if matches!(walk, Walk::Drifting) { 18 } else { 16 }) {
                16 => Move::Down,
                17 => Move::Right,
                even => Move::from_bits(even as u8),
            };
            let may_go = self.board.size().blank_after(self.board.blank(), step).is_some_and(&is_allowed);
            if may_go && (matches!(walk, Walk::Plain) || self.last != Some(step.opposite())) {
                self.slide(step);
            }
        }
    }

    fn visit_patch(&mut self) {
        let size = self.board.size();
        let [top, left] = [size.height(), size.width()].map(|side| side - 6 - self.stream.below(side.min(100) - 5));
        let corner = top * size.width() + left;
        let is_nearer = |from: usize, to: usize| size.taxicab(to, corner) < size.taxicab(from, corner);
        while let Some((step, _)) =
            size.moves_from(self.board.blank()).find(|&(_, to)| is_nearer(self.board.blank(), to))
        {
            self.slide(step);
        }
        self.wander(Walk::Patches, WALK_MOVES / 6, |cell| {
            let (row, column) = size.row_and_column(cell);
            (top..top + 6).contains(&row) && (left..left + 6).contains(&column)
        });
    }
}

fn scramble(size: Size, walk: Walk) -> Scramble {
    let board = Goal::Last.board(size).expect("every size has this goal");
    let stream = Stream::new(taquin::fresh_seed(), Purpose::Scramble, [0; 3]);
    let mut scramble = Scramble { board, moves: 0, last: None, stream };
    match walk {
        Walk::Patches => (0..3).for_each(|_| scramble.visit_patch()),
        _ => scramble.wander(walk, WALK_MOVES, |_| true),
    }
    scramble
}

pub fn run(bench: &Bench) {
    for walk in [Walk::Plain, Walk::NeverUndoing, Walk::Drifting, Walk::Patches] {
        let sizes = ["20x20", "40x40", "100x100", "300x7", "1000x1000"].iter().cycle().take(bench.boards.div_ceil(7));
        let scrambles: Vec<Scramble> = sizes.map(|size| scramble(size.parse().expect("it is a size"), walk)).collect();
        let text: String = scrambles.iter().map(|scramble| format!("{}\n", scramble.board)).collect();
        fs::write(scratch("boards.txt"), text).expect("the scratch folder is writable");
        let (answers, note) = solve(&scratch("boards.txt"), "--threads 2");
        let lengths = answers.iter().map(|answer| answer["length"].as_f64().expect("it is solved"));
        let mut ratios: Vec<f64> =
            lengths.zip(&scrambles).map(|(length, scramble)| length / scramble.moves as f64).collect();
        ratios.sort_by(f64::total_cmp);
        let measured = format!(
            "median {:.2} x the scramble, worst {:.2}, {note}",
            ratios[ratios.len() / 2],
            ratios[ratios.len() - 1]
        );
        row(&format!("A walk: {walk:?}"), &measured, "1.5; 3");
    }
}
