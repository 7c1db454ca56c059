//! What a cell shows.

use std::fmt;

use serde::Serialize;

/// What a cell shows: the blank, a number, a letter, a wall, or in a goal `?`. A [`Board`](crate::Board) holds the
/// number inside, in which a tile's number is itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

/// This bit marks a character.
const CHARACTER: u32 = 1 << 30;

impl Label {
    /// The largest number that a tile may show.
    pub const MAX_NUMBER: u32 = 999_999_999;
    /// The blank.
    pub const BLANK: Self = Self(0);
    /// A cell that nothing enters, written `=`.
    pub const WALL: Self = Self(CHARACTER | '=' as u32);
    /// A cell of a goal that may hold anything, written `?`.
    pub const ANY: Self = Self(CHARACTER | '?' as u32);

    /// The label of a letter in either case, of `=` or of `?`.
    pub fn of_char(sign: char) -> Option<Self> {
        let mut capitals = sign.to_uppercase();
        // The capital of a few letters is two, as SS is of ß. Those stay as they are.
        let sign = if capitals.len() == 1 { capitals.next()? } else { sign };
        (sign.is_alphabetic() || sign == '=' || sign == '?').then_some(Self(CHARACTER | sign as u32))
    }

    /// Its character, unless it is a number or the blank.
    pub fn as_char(self) -> Option<char> {
        char::from_u32(self.0 ^ CHARACTER)
    }

    /// Whether it is a letter.
    pub fn is_letter(self) -> bool {
        self.as_char().is_some_and(char::is_alphabetic)
    }

    /// Whether it is a number or a letter, and so slides.
    pub fn is_tile(self) -> bool {
        !matches!(self, Self::BLANK | Self::WALL | Self::ANY)
    }

    pub(crate) fn is_valid(self) -> bool {
        self.0 <= Self::MAX_NUMBER || self.as_char().and_then(Self::of_char) == Some(self)
    }

    /// Its name in a sentence: `the blank`, or `tile 7`.
    pub(crate) fn in_words(self) -> String {
        if self == Self::BLANK { "the blank".to_owned() } else { format!("tile {self}") }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_char() {
            Some(sign) => sign.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

impl Serialize for Label {
    /// A number as a number, and a character as a string.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_char() {
            Some(sign) => serializer.serialize_char(sign),
            None => serializer.serialize_u32(self.0),
        }
    }
}
