//! Errors as the API gives them.

use serde_json::{Value, json};
use taquin_solve::error::{Error, Wording};

use super::profile::Profile;

/// What is wrong with a question as such.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
#[non_exhaustive]
pub enum ApiError {
    #[error("expected a JSON object")]
    NotAnObject,
    #[error("missing field `{0}`")]
    MissingField(&'static str),
    #[error(
        "unknown field: there is no setting {name:?}{}",
        nearest.as_ref().map(|name| format!("; did you mean {name}?")).unwrap_or_default()
    )]
    UnknownField { name: String, nearest: Option<String> },
    #[error("it is given both in `options` and beside them")]
    GivenTwice,
    #[error("it cannot be set through the API")]
    NotOffered,
    #[error("its fields board and tiles differ; pass the one that is meant, with the size and the goal as options")]
    BoardAndTilesDiffer,
    #[error("give one board; this has {0}")]
    NotOneBoard(usize),
    #[error("{what} at most {cap} here")]
    PastCap { what: &'static str, cap: String },
}

impl From<ApiError> for Error {
    fn from(cause: ApiError) -> Self {
        Self::invalid(cause)
    }
}

impl Profile {
    /// An error as JSON. `error` is the whole message for someone who writes questions. A client with users of its own
    /// goes by the `kind`, shows them `cause`, and words the typed `remedies` itself.
    pub fn refusal(self, error: &Error) -> Value {
        let kind = match error {
            Error::Unsolvable(_) => "unsolvable",
            Error::Limit(_) => "limit",
            Error::Bug(_) => "failed",
            _ => "invalid",
        };
        let mut refusal = json!({ "error": error.explain(&self), "kind": kind });
        self.add_cause(&mut refusal, error);
        refusal
    }

    pub(super) fn add_cause(self, answer: &mut Value, error: &Error) {
        answer["cause"] = error.to_string().into();
        answer["remedies"] = error.remedies().iter().map(|remedy| self.spelt(json!(remedy))).collect();
    }

    fn spelt(self, mut remedy: Value) -> Value {
        if let Some(Value::String(setting)) = remedy.get_mut("setting") {
            *setting = self.setting(setting);
        }
        remedy
    }
}
