//! Writes moves down, as letters or as tile numbers.

use std::fmt;
use std::sync::LazyLock;

use serde::Serialize;

use crate::{Board, Label, Metric, Move, Moves};

/// The text that is gathered for each write.
const PIECE_BYTES: usize = 512;

/// Turns each of the four moves in a packed byte into its opposite, by exclusive-or.
const OPPOSITES: u8 = 0b0101_0101;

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

impl Notation {
    /// The notation in which to write a board's moves: this one, unless it needs numbers that would not tell the tiles
    /// apart.
    #[must_use]
    pub fn for_board(self, board: &Board) -> Self {
        if self == Self::Numbers && !board.has_numbered_tiles() { Self::Tile } else { self }
    }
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
                write_spaced_letters(self.moves, of_blank, f)
            } else {
                write_letters(self.moves, of_blank, f)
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
                let tile = last_tile.ok_or(fmt::Error)?;
                match Label(tile).as_char() {
                    Some(letter) => piece.push(letter),
                    None => piece.push_str(digits.format(tile)),
                }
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

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_letters(self, false, f)
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}

/// Writes a letter for each move or, `of_blank`, for its opposite. A packed byte's four are looked up at once.
fn write_letters(moves: &Moves, of_blank: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    static LETTERS: LazyLock<[[u8; 4]; 256]> = LazyLock::new(|| std::array::from_fn(letters_in));
    write_by_table(moves, of_blank, &LETTERS, moves.len(), f)
}

/// The same, with a space between letters.
fn write_spaced_letters(moves: &Moves, of_blank: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    static SPACED: LazyLock<[[u8; 8]; 256]> =
        LazyLock::new(|| std::array::from_fn(letters_in).map(|[a, b, c, d]| [a, b' ', b, b' ', c, b' ', d, b' ']));
    // No space follows the last letter.
    let length = (2 * moves.len()).saturating_sub(1);
    write_by_table(moves, of_blank, &SPACED, length, f)
}

/// The letters of the four moves in a packed byte.
fn letters_in(byte: usize) -> [u8; 4] {
    [0, 2, 4, 6].map(|shift| Move::from_bits(byte as u8 >> shift).letter() as u8)
}

/// Writes the table's text for each packed byte, up to `length` bytes of text in all.
fn write_by_table<const N: usize>(
    moves: &Moves,
    of_blank: bool,
    table: &[[u8; N]; 256],
    length: usize,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let flip = if of_blank { OPPOSITES } else { 0 };
    let mut piece = [[0; N]; PIECE_BYTES / 4];
    let mut left = length;
    for bytes in moves.packed().chunks(piece.len()) {
        for (text, &byte) in piece.iter_mut().zip(bytes) {
            *text = table[usize::from(byte ^ flip)];
        }
        let text = piece.as_flattened();
        let text = &text[..left.min(text.len())];
        left -= text.len();
        f.write_str(str::from_utf8(text).expect("letters are text"))?;
    }
    Ok(())
}
