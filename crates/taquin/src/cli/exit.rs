//! The exit statuses.

use crate::{Error, Fault};

/// A batch exits with the highest of its boards'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    No = 1,
    BadInput = 2,
    Limit = 3,
    Bug = 4,
    Interrupted = 130,
}

impl Exit {
    pub fn of_error(error: &Error) -> Self {
        match error {
            Error::Unsolvable(_) => Self::No,
            // A wrong solution was read without trouble; the answer is that it does not work.
            _ if error.downcast_ref::<Fault>().is_some() => Self::No,
            Error::Limit(_) => Self::Limit,
            Error::Bug(_) => Self::Bug,
            _ => Self::BadInput,
        }
    }

    /// The status of one board, which has this error if it has any.
    pub fn of_board(error: Option<&Error>) -> Self {
        error.map_or(Self::Done, Self::of_error)
    }
}
