//! The one error type of the library.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::remedy::{Remedy, Wording};

/// Any error value: those in [`crate::error`], a reader's or an engine's, or a caller's own.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

/// What went wrong, by kind.
///
/// ```
/// use taquin_core::read::ReadError;
/// use taquin_solve::error::{Error, Remedy};
///
/// let error = Error::from("4 1 2 5 0 3".parse::<taquin_core::Board>().unwrap_err());
/// assert_eq!(error.to_string(), "line 1: these 6 cells could be 3x2 or 2x3");
/// assert!(error.downcast_ref::<ReadError>().is_some());
/// assert_eq!(error.remedies(), [Remedy::Give { setting: "size" }]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A board, a file's content or a setting makes no sense.
    #[error("{0}")]
    Invalid(Problem),
    /// A board cannot reach its goal.
    #[error("{0}")]
    Unsolvable(Problem),
    /// A limit or an interrupt came before the answer, or a walk stuck.
    #[error("{0}")]
    Limit(Problem),
    /// A file could not be read or written.
    #[error("{0}")]
    File(Problem),
    /// The work panicked: a bug in Taquin, or in the caller's heuristic.
    #[error("{0}")]
    Bug(Problem),
}

/// The content of an [`Error`]. It prints as its cause, after the places in which that arose.
#[derive(Clone)]
pub struct Problem(Box<Parts>);

#[derive(Clone)]
struct Parts {
    /// From the outermost in: a file, a line, a key.
    places: Vec<Place>,
    cause: Arc<dyn std::error::Error + Send + Sync>,
    remedies: Vec<Remedy>,
}

#[derive(Clone)]
enum Place {
    /// Each front end spells a setting in its own way.
    Setting(&'static str),
    Other(String),
}

impl Error {
    /// An [`Error::Invalid`] with this cause.
    pub fn invalid(cause: impl Into<Cause>) -> Self {
        Self::Invalid(Problem::new(cause))
    }

    /// An [`Error::Unsolvable`] with this cause.
    pub fn unsolvable(cause: impl Into<Cause>) -> Self {
        Self::Unsolvable(Problem::new(cause))
    }

    /// An [`Error::Limit`] with this cause.
    pub fn limit(cause: impl Into<Cause>) -> Self {
        Self::Limit(Problem::new(cause))
    }

    /// An [`Error::File`] with this cause.
    pub fn file(cause: impl Into<Cause>) -> Self {
        Self::File(Problem::new(cause))
    }

    /// The same error, saying where it arose.
    #[must_use]
    pub fn at(mut self, place: impl Display) -> Self {
        self.parts_mut().places.insert(0, Place::Other(place.to_string()));
        self
    }

    /// The same error, laid to a setting.
    #[must_use]
    pub fn at_setting(mut self, name: &'static str) -> Self {
        self.parts_mut().places.insert(0, Place::Setting(name));
        self
    }

    /// The same error, with one more thing that the user could do.
    #[must_use]
    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.parts_mut().remedies.push(remedy);
        self
    }

    /// The cause, if it is of this type.
    pub fn downcast_ref<C: std::error::Error + 'static>(&self) -> Option<&C> {
        self.problem().0.cause.downcast_ref()
    }

    /// What the user could do, the likeliest first. Any one may be enough.
    pub fn remedies(&self) -> &[Remedy] {
        &self.problem().0.remedies
    }

    /// The message for the users of one front end: the cause, and the remedies that are open to them.
    pub fn explain(&self, wording: &dyn Wording) -> String {
        let cause = self.problem().cause_in_place(|setting| wording.setting(setting));
        let remedies: Vec<String> = self.remedies().iter().filter_map(|remedy| remedy.worded(wording)).collect();
        if remedies.is_empty() { cause } else { format!("{cause}; {}", remedies.join(", or ")) }
    }

    fn problem(&self) -> &Problem {
        let (Self::Invalid(problem)
        | Self::Unsolvable(problem)
        | Self::Limit(problem)
        | Self::File(problem)
        | Self::Bug(problem)) = self;
        problem
    }

    fn parts_mut(&mut self) -> &mut Parts {
        let (Self::Invalid(problem)
        | Self::Unsolvable(problem)
        | Self::Limit(problem)
        | Self::File(problem)
        | Self::Bug(problem)) = self;
        &mut problem.0
    }
}

impl Problem {
    pub(super) fn new(cause: impl Into<Cause>) -> Self {
        Self(Box::new(Parts { places: Vec::new(), cause: cause.into().into(), remedies: Vec::new() }))
    }

    fn cause_in_place(&self, spell_setting: impl Fn(&str) -> String) -> String {
        let mut text = String::new();
        for place in &self.0.places {
            match place {
                Place::Setting(name) => text += &spell_setting(name),
                Place::Other(place) => text += place,
            }
            text += ": ";
        }
        text + &self.0.cause.to_string()
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause_in_place(str::to_owned))
    }
}

// `main` prints the error that it returns in this form, so it is the message and not the structure.
impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_string())
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.0.remedies == other.0.remedies && self.to_string() == other.to_string()
    }
}

impl Eq for Problem {}
