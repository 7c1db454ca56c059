//! What goes wrong, and what a user can do about it.
//!
//! An [`Error`] has a kind (its variant), a typed cause, and typed [`Remedy`]s. It prints as its cause alone. The
//! library cannot know whether its user would write `--time-limit` or `time_limit=`, so each front end has a
//! [`Wording`], with which [`Error::explain`] adds the remedies that its own users can follow.

mod causes;
mod problem;
mod remedy;

pub use taquin_search::textbook::Failure;

pub use self::causes::{FileError, Panicked, RequestError, SettingError, Stop, Unfinished, Unsolvable};
pub use self::problem::{Cause, Error, Problem};
pub use self::remedy::{Remedy, Wording};
