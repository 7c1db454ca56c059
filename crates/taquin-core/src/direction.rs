//! A single move: the direction in which a tile slides.

use std::fmt;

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
        // The high bit of a move's number is set for Left and Right, and the low bit for Down and Right.
        let is_horizontal = from.abs_diff(to) != width;
        Self::from_bits(u8::from(is_horizontal) << 1 | u8::from(to < from))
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
