//! Writes moves down. [`crate::read`] reads them back.

use std::fmt;

use serde::Serialize;

use crate::{Board, Metric, Moves};

/// The text that is gathered for each write.
pub(crate) const PIECE_BYTES: usize = 512;

/// How moves are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    /// A letter for the way each tile slides.
    #[default]
    Tile,
    /// A letter for the way the blank goes.
    Blank,
    /// The number of each tile that slides.
    Numbers,
}

/// Moves ready to print. The text is made piece by piece, so a long solution is never held as a string.
///
/// The alternate form, `{:#}`, is for people: it has a space between moves, as in `U L L` or `R2 D U3`.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    /// The moves.
    pub moves: &'a Moves,
    /// The board that they start from, and are legal on.
    pub start: &'a Board,
    /// Letters or numbers.
    pub notation: Notation,
    /// With [`Metric::Multi`], a run is written once: as `R2`, or as the number of its last tile.
    pub metric: Metric,
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of_blank = self.notation == Notation::Blank;
        let is_spaced = f.alternate() || self.notation == Notation::Numbers;
        if self.notation != Notation::Numbers && self.metric == Metric::Single {
            return if is_spaced {
                self.moves.write_spaced_letters(of_blank, f)
            } else {
                self.moves.write_letters(of_blank, f)
            };
        }

        let mut moves = self.moves.iter().peekable();
        let mut board = self.start.clone();
        let mut piece = String::new();
        let mut digits = itoa::Buffer::new();
        while let Some(step) = moves.next() {
            let mut run = 1;
            while self.metric == Metric::Multi && moves.next_if_eq(&step).is_some() {
                run += 1;
            }
            if self.notation == Notation::Numbers {
                let mut last_tile = None;
                for _ in 0..run {
                    last_tile = board.slide(step);
                }
                piece.push_str(digits.format(last_tile.ok_or(fmt::Error)?));
            } else {
                let shown = if of_blank { step.opposite() } else { step };
                piece.push(shown.letter());
                if run > 1 {
                    piece.push_str(digits.format(run));
                }
            }
            if is_spaced && moves.peek().is_some() {
                piece.push(' ');
            }
            if piece.len() >= PIECE_BYTES {
                f.write_str(&piece)?;
                piece.clear();
            }
        }
        f.write_str(&piece)
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
