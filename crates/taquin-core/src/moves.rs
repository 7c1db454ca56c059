//! A sequence of moves, packed four to a byte. `notation` writes it down.

use std::iter::FusedIterator;
use std::ops::Range;

use crate::{Metric, Move};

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

    /// Adds a move at the end or, if it would undo the last, takes that away.
    #[inline]
    pub fn push_or_cancel(&mut self, step: Move) {
        match self.packed.last() {
            Some(byte) if Move::from_bits(byte >> ((self.len - 1) % 4 * 2)) == step.opposite() => {
                self.truncate(self.len - 1);
            }
            _ => self.push(step),
        }
    }

    /// Keeps only the first `len` moves.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.packed.truncate(self.len.div_ceil(4));
        // Unused bits stay zero, so that equal sequences have equal bytes.
        if !self.len.is_multiple_of(4)
            && let Some(last) = self.packed.last_mut()
        {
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
            let mut length = 1;
            while moves.next_if_eq(&step).is_some() {
                length += 1;
            }
            Some((step, length))
        })
    }

    /// The bytes that hold the moves, as [`unpack`] reads them.
    pub(crate) fn packed(&self) -> &[u8] {
        &self.packed
    }

    /// The length in a metric.
    pub fn length(&self, metric: Metric) -> usize {
        match metric {
            Metric::Single => self.len,
            Metric::Multi => {
                let continuations = self.iter().zip(self.iter().skip(1)).filter(|(step, next)| step == next).count();
                self.len - continuations
            }
        }
    }
}

impl Extend<Move> for Moves {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        // The byte being filled stays in a register.
        let mut len = self.len;
        let mut byte = if len.is_multiple_of(4) { 0 } else { self.packed.pop().unwrap_or(0) };
        for step in moves {
            byte |= (step as u8) << (len % 4 * 2);
            len += 1;
            if len.is_multiple_of(4) {
                self.packed.push(std::mem::take(&mut byte));
            }
        }
        if !len.is_multiple_of(4) {
            self.packed.push(byte);
        }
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
