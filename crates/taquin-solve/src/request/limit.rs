//! A limit with three states, since "not given" and "none" mean different things.

use serde::{Deserialize, Serialize};

/// A limit that can be left to the method, set, or lifted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Limit<T> {
    /// The method's own, from [`crate::defaults`].
    #[default]
    Default,
    /// This one.
    At(T),
    /// None at all.
    Lifted,
}

impl<T> Limit<T> {
    /// The limit in force, given the default.
    pub fn or(self, default: Option<T>) -> Option<T> {
        match self {
            Self::Default => default,
            Self::At(limit) => Some(limit),
            Self::Lifted => None,
        }
    }
}
