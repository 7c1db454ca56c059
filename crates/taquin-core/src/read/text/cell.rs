//! One written cell in four bytes, before it is known to be part of a board.

use crate::Label;

/// A [`Label`], or one of the marks below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell(pub u32);

impl Cell {
    pub const MAX_NUMBER: u32 = Label::MAX_NUMBER;
    pub const BLANK: Self = Self(0);
    /// The blank, written so that the tiles may count from 0.
    pub const MINUS_ONE: Self = Self(Self::MAX_NUMBER + 1);
    /// Nothing between two separators: the blank, or only padding.
    pub const EMPTY: Self = Self(u32::MAX);
    /// Stands between two rows.
    pub const ROW_BREAK: Self = Self(u32::MAX - 1);
    /// The cells from here up to [`Self::ROW_BREAK`] hold text that is no tile, by its index in a list kept beside
    /// them.
    pub const FIRST_TEXT: u32 = 1 << 31;

    /// Whether it is a letter, a wall or `?`.
    pub fn is_character(self) -> bool {
        Label(self.0).as_char().is_some()
    }

    /// The label, with 0 for the blank.
    pub fn number(self) -> Option<u32> {
        match self {
            Self::MINUS_ONE => Some(0),
            Self(number @ ..Self::FIRST_TEXT) => Some(number),
            _ => None,
        }
    }

    pub fn is_blank(self) -> bool {
        self == Self::BLANK || self == Self::MINUS_ONE
    }

    /// Whether something is written in the cell.
    pub fn is_filled(self) -> bool {
        self.0 < Self::ROW_BREAK.0
    }
}
