//! Writes moves down. [`crate::read`] reads them back.

use std::fmt;

use serde::Serialize;

use crate::{Board, Metric, Move, Moves};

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

pub(crate) fn write_letters(mut moves: impl Iterator<Item = Move>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut piece = String::new();
    loop {
        piece.clear();
        piece.extend(moves.by_ref().take(4096).map(Move::letter));
        if piece.is_empty() {
            return Ok(());
        }
        f.write_str(&piece)?;
    }
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of_blank = self.notation == Notation::Blank;
        let mut moves = self.moves.iter().map(|step| if of_blank { step.opposite() } else { step }).peekable();
        if self.notation != Notation::Numbers && self.metric == Metric::Single {
            return write_letters(moves, f);
        }
        let mut board = self.start.clone();
        let mut separator = "";
        while let Some(step) = moves.next() {
            let mut run = 1;
            while self.metric == Metric::Multi && moves.next_if_eq(&step).is_some() {
                run += 1;
            }
            if self.notation == Notation::Numbers {
                let tile = (0..run).fold(None, |_, _| board.slide(step)).ok_or(fmt::Error)?;
                write!(f, "{separator}{tile}")?;
                separator = " ";
            } else if run == 1 {
                write!(f, "{}", step.letter())?;
            } else {
                write!(f, "{}{run}", step.letter())?;
            }
        }
        Ok(())
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
