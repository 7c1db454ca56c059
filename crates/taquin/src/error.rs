//! The error of everything that reads what a user wrote, or runs in the laboratory.

use std::fmt::Display;

use taquin_chain::{ChainError, GpuError};
use taquin_core::GoalError;
use taquin_core::read::ReadError;
use taquin_lab::analysis::AnalysisError;

/// What went wrong, by kind, with the message that the command line prints.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, a file or a setting makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// A board cannot reach its goal.
    #[error("{0}")]
    Unsolvable(String),
    /// A limit or an interrupt came before the answer.
    #[error("{0}")]
    Limit(String),
    /// A file could not be read or written.
    #[error("{0}")]
    File(String),
}

impl Error {
    pub(crate) fn invalid(message: impl Display) -> Self {
        Self::Invalid(message.to_string())
    }

    /// The same error, saying where it arose.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        let (Self::Invalid(message) | Self::Unsolvable(message) | Self::Limit(message) | Self::File(message)) =
            &mut self;
        *message = format!("{place}: {message}");
        self
    }
}

/// Returns [`Error::Invalid`] with a formatted message, unless a condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use require;

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::invalid(error)
    }
}

impl From<GoalError> for Error {
    fn from(error: GoalError) -> Self {
        Self::invalid(error)
    }
}

impl From<ChainError> for Error {
    fn from(error: ChainError) -> Self {
        Self::invalid(error)
    }
}

impl From<GpuError> for Error {
    fn from(error: GpuError) -> Self {
        Self::invalid(error)
    }
}

impl From<AnalysisError> for Error {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Unsolvable(_) => Self::Unsolvable(error.to_string()),
            AnalysisError::Halted(_) | AnalysisError::Memory { .. } => Self::Limit(error.to_string()),
            _ => Self::invalid(error),
        }
    }
}

/// The one of `known` that `word` is most likely a slip for.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(64).collect::<String>().to_lowercase();
    let scored = known.into_iter().map(|known| (strsim::jaro_winkler(&word, known), known));
    scored.filter(|&(score, _)| score > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, known)| known)
}
