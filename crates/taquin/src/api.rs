//! The JSON API, apart from any transport: a question in, and an answer or a refusal out.
//!
//! `taquin serve` calls this from HTTP, and the JavaScript package from a worker. Text in a question is only ever read
//! as text: nothing here takes a path.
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
mod profile;
mod question;

use std::fmt;
use std::sync::Arc;

use serde_json::Value;
use taquin_core::Budget;
use taquin_solve::settings::Operation;
use taquin_solve::{Difficulty, Error, Tables};

use self::endpoints::{OnBest, Work};
pub use self::error::ApiError;
pub use self::profile::Profile;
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
    /// A shorter solution than one that is given.
    Shorten,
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
        Self::Shorten,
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
            Self::Shorten => Operation::Shorten,
            Self::Hint => Operation::Hint,
            Self::Watch => Operation::Watch,
            #[cfg(feature = "lab")]
            Self::Experiment => Operation::Experiment,
        }
    }
}

/// A question whose fields have been read, and that is ready to be worked on.
pub struct Call {
    endpoint: Endpoint,
    question: Question,
    on_best: Option<OnBest>,
    boards_ahead: usize,
}

impl fmt::Debug for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call")
            .field("endpoint", &self.endpoint)
            .field("question", &self.question)
            .finish_non_exhaustive()
    }
}

impl Call {
    /// Reads a question to a server, which is one JSON object. A field that the endpoint would not use is an error.
    pub fn new(endpoint: Endpoint, question: Value) -> Result<Self, Error> {
        Self::of_profile(Profile::Server, endpoint, question)
    }

    /// The same for any kind of caller.
    pub fn of_profile(profile: Profile, endpoint: Endpoint, question: Value) -> Result<Self, Error> {
        let question = Question::read(question, endpoint.operation(), profile)?;
        Ok(Self { endpoint, question, on_best: None, boards_ahead: 0 })
    }

    /// The memory that the question allows, for its [`Tables`]. `None` leaves that to the default.
    pub fn memory(&self) -> Result<Option<u64>, Error> {
        let of_machine = self.question.options.clone().split_off(|setting, _| setting.is_of_machine);
        Ok(of_machine.resolve(self.endpoint.operation())?.memory_bytes())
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

    /// The same call, giving `on_best` each solution that is [the best so far](crate::Solver::with_best_so_far).
    #[must_use]
    pub fn with_best_so_far(self, on_best: impl Fn(Value) + Send + Sync + 'static) -> Self {
        Self { on_best: Some(Arc::new(on_best)), ..self }
    }

    /// The same call, with so many [more boards expected](crate::Solver::with_boards_ahead).
    #[must_use]
    pub fn with_boards_ahead(self, boards_ahead: usize) -> Self {
        Self { boards_ahead, ..self }
    }

    /// Does the work, within any caps. [`Profile::refusal`] gives an error as JSON.
    pub fn answer(&self, tables: &Tables, budget: &Budget) -> Result<Value, Error> {
        let Self { question, boards_ahead, .. } = self;
        let profile = question.profile;
        let budget = &budget.clone().with_time_limit(profile.has_caps().then_some(caps::MAX_TIME));
        let work =
            Work { question, profile, tables, budget, on_best: self.on_best.clone(), boards_ahead: *boards_ahead };
        match self.endpoint {
            Endpoint::Check => work.check(),
            Endpoint::Scramble => work.scramble(),
            Endpoint::Solve => work.solve(),
            Endpoint::Shorten => work.shorten(),
            Endpoint::Hint => work.hint(),
            Endpoint::Watch => work.watch(),
            #[cfg(feature = "lab")]
            Endpoint::Experiment => work.experiment(),
        }
    }
}

/// The settings that each endpoint takes, with their help, their defaults, their forms and any choices.
pub fn settings(profile: Profile) -> Value {
    let of_endpoint =
        |endpoint: &Endpoint| (endpoint.operation().to_string(), question::describe(endpoint.operation(), profile));
    Value::Object(Endpoint::ALL.iter().map(of_endpoint).collect())
}
