//! The JSON API, apart from any transport: a question in, and an answer or a refusal out.
//!
//! `taquin serve` calls this from HTTP. Text in a question is only ever read as text: nothing here takes a path.
//!
//! ```
//! use taquin::api::{Call, Endpoint};
//!
//! let call = Call::new(Endpoint::Solve, serde_json::json!({"board": "1 2 3/4 5 6/7 0 8"}))?;
//! assert_eq!(call.answer(&taquin::Tables::default(), &taquin::budget()?)?["moves"], "L");
//! # Ok::<(), taquin::Error>(())
//! ```

mod caps;
mod endpoints;
mod error;
mod question;

use serde_json::Value;
use taquin_core::Budget;
use taquin_solve::settings::Operation;
use taquin_solve::{Difficulty, Error, Tables};

pub use self::error::{ApiError, refusal};
use self::question::Question;

/// What can be asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Endpoint {
    /// Whether a board is solvable, and a solution right.
    Check,
    /// A new board.
    Scramble,
    /// A solution.
    Solve,
    /// A player's next move.
    Hint,
    /// Some steps of a chain.
    Watch,
    /// A small experiment.
    #[cfg(feature = "lab")]
    Experiment,
}

impl Endpoint {
    /// Every endpoint.
    pub const ALL: &[Self] = &[
        Self::Check,
        Self::Scramble,
        Self::Solve,
        Self::Hint,
        Self::Watch,
        #[cfg(feature = "lab")]
        Self::Experiment,
    ];

    /// The operation that it is named for, and whose settings it takes.
    pub fn operation(self) -> Operation {
        match self {
            Self::Check => Operation::Check,
            Self::Scramble => Operation::Scramble,
            Self::Solve => Operation::Solve,
            Self::Hint => Operation::Hint,
            Self::Watch => Operation::Watch,
            #[cfg(feature = "lab")]
            Self::Experiment => Operation::Experiment,
        }
    }
}

/// A question whose fields have been read, and that is ready to be worked on.
#[derive(Debug)]
pub struct Call {
    endpoint: Endpoint,
    question: Question,
}

impl Call {
    /// Reads a question, which is one JSON object. A field that the endpoint would not use is an error.
    pub fn new(endpoint: Endpoint, question: Value) -> Result<Self, Error> {
        Ok(Self { endpoint, question: Question::read(question, endpoint.operation())? })
    }

    /// Whether the work may take seconds, so that a server should limit how many such run at once.
    pub fn is_search(&self) -> bool {
        let settings = || self.question.options.resolve(self.endpoint.operation()).unwrap_or_default();
        match self.endpoint {
            Endpoint::Check => settings().heuristics,
            Endpoint::Scramble => {
                let settings = settings();
                settings.distance.is_some()
                    || matches!(settings.difficulty, Some(Difficulty::Easy | Difficulty::Medium))
            }
            _ => true,
        }
    }

    /// Does the work, within the API's caps. [`refusal`] gives an error as JSON.
    pub fn answer(&self, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
        let budget = budget.clone().with_time_limit(Some(caps::MAX_TIME));
        let answer = match self.endpoint {
            Endpoint::Check => endpoints::check,
            Endpoint::Scramble => endpoints::scramble,
            Endpoint::Solve => endpoints::solve,
            Endpoint::Hint => endpoints::hint,
            Endpoint::Watch => endpoints::watch,
            #[cfg(feature = "lab")]
            Endpoint::Experiment => endpoints::experiment,
        };
        answer(&self.question, tables, &budget)
    }
}

/// The settings that each endpoint takes, with their help, their defaults and any choices.
pub fn settings() -> Value {
    let of_endpoint =
        |endpoint: &Endpoint| (endpoint.operation().to_string(), question::describe(endpoint.operation()));
    Value::Object(Endpoint::ALL.iter().map(of_endpoint).collect())
}
