//! Errors as the API gives them.

use serde_json::{Value, json};
use taquin_solve::error::{Error, Wording};
use taquin_solve::settings::{self, Operation};

/// What is wrong with a question as such.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
#[non_exhaustive]
pub enum ApiError {
    #[error("expected a JSON object")]
    NotAnObject,
    #[error("missing field `{0}`")]
    MissingField(&'static str),
    #[error("it is given both in `options` and beside them")]
    GivenTwice,
    #[error("it cannot be set through the API")]
    NotOffered,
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

/// Settings as fields of a question.
pub(super) struct Fields;

impl Wording for Fields {
    fn setting(&self, name: &str) -> String {
        name.to_owned()
    }

    fn choice(&self, name: &str, value: &str) -> String {
        format!("{name} \"{value}\"")
    }

    fn switch(&self, name: &str) -> String {
        format!("{name} true")
    }

    fn operation(&self, operation: Operation) -> Option<String> {
        matches!(operation, Operation::Solve | Operation::Experiment).then(|| format!("the endpoint {operation}"))
    }

    /// The machine is the server's to share out, and a scramble is one board.
    fn offers(&self, name: &str) -> bool {
        match settings::find(name) {
            Ok(setting) => !setting.is_of_machine && setting.name != "count",
            Err(_) => matches!(name, "size" | "goal" | "plan"),
        }
    }
}

/// An error as JSON. `error` is the whole message for someone who writes questions. A client with users of its own
/// shows them `cause`, and words the typed `remedies` itself.
pub fn refusal(error: &Error) -> Value {
    let mut refusal = json!({ "error": error.explain(&Fields) });
    add_cause(&mut refusal, error);
    refusal
}

pub(super) fn add_cause(answer: &mut Value, error: &Error) {
    answer["cause"] = error.to_string().into();
    answer["remedies"] = json!(error.remedies());
}
