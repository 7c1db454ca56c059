//! Moves, and sequences of them.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::notation::PIECE_BYTES;

/// One tile sliding into the blank, named for the way the **tile** goes. The blank goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Move {
    /// The tile below the blank slides up.
    Up,
    /// The tile above the blank slides down.
    Down,
    /// The tile to the right of the blank slides left.
    Left,
    /// The tile to the left of the blank slides right.
    Right,
}

impl Move {
    /// Every move, in the order of its number.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move numbered by the low two bits.
    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        Self::ALL[usize::from(bits & 3)]
    }

    /// The move that takes the blank from a cell to one next to it, on a board so wide.
    #[inline]
    pub fn of_blank(from: usize, to: usize, width: usize) -> Self {
        Self::from_bits(u8::from(from.abs_diff(to) != width) << 1 | u8::from(to < from))
    }

    /// The move that undoes this one.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::from_bits(self as u8 ^ 1)
    }

    /// Whether the tile stays in its column.
    #[inline]
    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// `U`, `D`, `L` or `R`.
    #[inline]
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// `up`, `down`, `left` or `right`.
    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

impl fmt::Display for Move {
    /// Writes the move's [letter](Self::letter).
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.letter(), f)
    }
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// Each tile that slides.
    #[default]
    Single,
    /// Each run of tiles that slide the same way.
    Multi,
}

/// A sequence of moves, at two bits each: a chain's path can have billions. It prints as tile letters.
///
/// ```
/// use taquin_core::{Board, Move, Moves};
///
/// let moves: Moves = "up L2".parse()?;
/// assert_eq!(moves.to_string(), "ULL");
///
/// let board: Board = "1 2 3/0 5 6/4 7 8".parse()?;
/// assert_eq!(board.after(&moves)?.to_string(), "1 2 3/4 5 6/7 8 0");
/// for step in moves {
///     assert!(matches!(step, Move::Up | Move::Left), "{step}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    packed: Vec<u8>,
    len: usize,
}

impl Moves {
    /// No moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of single-tile moves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, step: Move) {
        if self.len.is_multiple_of(4) {
            self.packed.push(0);
        }
        self.packed[self.len / 4] |= (step as u8) << (self.len % 4 * 2);
        self.len += 1;
    }

    /// Keeps only the first `len` moves.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.packed.truncate(self.len.div_ceil(4));
        if let Some(last) = self.packed.last_mut().filter(|_| !self.len.is_multiple_of(4)) {
            *last &= (1 << (self.len % 4 * 2)) - 1;
        }
    }

    /// Each move replaced by its image, in place and four at a time.
    #[must_use]
    pub fn mapped(mut self, image: impl Fn(Move) -> Move) -> Self {
        let images = Move::ALL.map(|step| image(step) as u8);
        for byte in &mut self.packed {
            *byte = [0, 2, 4, 6].map(|shift| images[usize::from(*byte >> shift & 3)] << shift).iter().sum();
        }
        self.truncate(self.len);
        self
    }

    /// The moves in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone + '_ {
        (0..self.len).map(|index| unpack(&self.packed, index))
    }

    /// The runs of tiles that slide the same way, each with its length.
    pub fn runs(&self) -> impl Iterator<Item = (Move, usize)> + '_ {
        let mut moves = self.iter().peekable();
        std::iter::from_fn(move || {
            let step = moves.next()?;
            Some((step, 1 + std::iter::from_fn(|| moves.next_if_eq(&step)).count()))
        })
    }

    /// Writes a letter for each move or, `of_blank`, for its opposite. A byte's four are looked up at once.
    pub(crate) fn write_letters(&self, of_blank: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        static LETTERS: LazyLock<[[u8; 4]; 256]> = LazyLock::new(|| {
            std::array::from_fn(|byte| [0, 2, 4, 6].map(|shift| Move::from_bits(byte as u8 >> shift).letter() as u8))
        });
        let (letters, flip) = (&*LETTERS, if of_blank { 0b0101_0101 } else { 0 });
        let (mut piece, mut left) = ([[0; 4]; PIECE_BYTES / 4], self.len);
        self.packed.chunks(piece.len()).try_for_each(|bytes| {
            piece.iter_mut().zip(bytes).for_each(|(four, &byte)| *four = letters[usize::from(byte ^ flip)]);
            let text = &piece.as_flattened()[..left.min(PIECE_BYTES)];
            left -= text.len();
            f.write_str(str::from_utf8(text).expect("letters are text"))
        })
    }

    /// Like [`Self::write_letters`], with a space between letters.
    pub(crate) fn write_spaced_letters(&self, of_blank: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        static LETTERS: LazyLock<[[[u8; 2]; 4]; 256]> = LazyLock::new(|| {
            let spaced = |bits: u8| [Move::from_bits(bits).letter() as u8, b' '];
            std::array::from_fn(|byte| [0, 2, 4, 6].map(|shift| spaced(byte as u8 >> shift)))
        });
        let letters = &*LETTERS;
        let flip = if of_blank { 0b0101_0101 } else { 0 };
        let mut piece = [[[0; 2]; 4]; PIECE_BYTES / 4];
        // No space follows the last letter.
        let mut bytes_left = (2 * self.len).saturating_sub(1);
        for bytes in self.packed.chunks(piece.len()) {
            for (four, &byte) in piece.iter_mut().zip(bytes) {
                *four = letters[usize::from(byte ^ flip)];
            }
            let text = piece.as_flattened().as_flattened();
            let text = &text[..bytes_left.min(text.len())];
            bytes_left -= text.len();
            f.write_str(str::from_utf8(text).expect("letters are text"))?;
        }
        Ok(())
    }

    /// The length in a metric.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Single => self.len,
            Metric::Multi => {
                self.len - self.iter().zip(self.iter().skip(1)).filter(|(step, next)| step == next).count()
            }
        }
    }
}

impl Metric {
    /// A lower bound in this metric, from one on single-tile moves. One move slides at most a row or a column.
    pub fn bound(self, single_moves: u64, size: crate::Size) -> u64 {
        match self {
            Self::Single => single_moves,
            Self::Multi => single_moves.div_ceil((size.width().max(size.height()) as u64 - 1).max(1)),
        }
    }
}

impl Extend<Move> for Moves {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        // The byte being filled stays in a register.
        let (mut len, mut byte) = (self.len, self.packed.pop_if(|_| !self.len.is_multiple_of(4)).unwrap_or(0));
        for step in moves {
            (byte, len) = (byte | (step as u8) << (len % 4 * 2), len + 1);
            if len.is_multiple_of(4) {
                self.packed.push(std::mem::take(&mut byte));
            }
        }
        self.packed.extend((!len.is_multiple_of(4)).then_some(byte));
        self.len = len;
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut collected = Self::new();
        collected.extend(moves);
        collected
    }
}

/// The move at an index of bytes that hold four each, the first in the lowest bits.
#[inline]
fn unpack(packed: &[u8], index: usize) -> Move {
    Move::from_bits(packed[index / 4] >> (index % 4 * 2))
}

/// The iterator over borrowed [`Moves`].
#[derive(Clone, Debug)]
pub struct MovesIter<'a> {
    packed: &'a [u8],
    indices: Range<usize>,
}

/// The iterator that takes ownership of [`Moves`].
#[derive(Clone, Debug)]
pub struct MovesIntoIter {
    packed: Vec<u8>,
    indices: Range<usize>,
}

impl<'a> IntoIterator for &'a Moves {
    type Item = Move;
    type IntoIter = MovesIter<'a>;

    #[inline]
    fn into_iter(self) -> MovesIter<'a> {
        MovesIter { packed: &self.packed, indices: 0..self.len }
    }
}

impl IntoIterator for Moves {
    type Item = Move;
    type IntoIter = MovesIntoIter;

    #[inline]
    fn into_iter(self) -> MovesIntoIter {
        MovesIntoIter { packed: self.packed, indices: 0..self.len }
    }
}

/// The two iterators differ only in who owns the bytes.
macro_rules! impl_iterator {
    ($iterator:ty) => {
        impl Iterator for $iterator {
            type Item = Move;

            #[inline]
            fn next(&mut self) -> Option<Move> {
                self.indices.next().map(|index| unpack(&self.packed, index))
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<Move> {
                self.indices.nth(skipped).map(|index| unpack(&self.packed, index))
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }
        }

        impl DoubleEndedIterator for $iterator {
            #[inline]
            fn next_back(&mut self) -> Option<Move> {
                self.indices.next_back().map(|index| unpack(&self.packed, index))
            }
        }

        impl ExactSizeIterator for $iterator {}

        impl FusedIterator for $iterator {}
    };
}

impl_iterator!(MovesIter<'_>);
impl_iterator!(MovesIntoIter);

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_letters(false, f)
    }
}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Moves({self})")
    }
}
