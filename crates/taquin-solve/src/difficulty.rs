//! Levels for a game.

use taquin_core::Size;

use crate::value::named_values;

/// How hard a scramble is for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    /// 8 moves from the goal.
    Easy,
    /// 20 moves from the goal.
    Medium,
    /// Any board but the goal, each equally likely.
    Hard,
}

named_values!(Difficulty, [("easy", Difficulty::Easy), ("medium", Difficulty::Medium), ("hard", Difficulty::Hard)]);

impl Difficulty {
    /// The distance of its boards on this size, unless they are at any. On the smallest sizes it is less, so that such
    /// boards exist and the levels stay apart. A single line has too few boards for levels.
    pub fn distance(self, size: Size) -> Option<u64> {
        let cells = size.cells() as u64;
        match self {
            _ if size.is_line() => None,
            Self::Easy => Some((cells - 1).min(8)),
            Self::Medium => Some((2 * cells - 3).min(20)),
            Self::Hard => None,
        }
    }
}
