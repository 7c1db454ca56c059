//! [`taquin::api`] as a WebAssembly module, for the worker in `js/src`.
//!
//! All that crosses is JSON and the bytes of tables, so a few imports do in place of generated bindings, and building
//! needs no tool but cargo. The host calls [`answer`] with the length of a message, and the module fetches it. Replies
//! go out through an import as the work goes on, since the host's thread is not free until it ends.
//!
//! A panic or a failed allocation ends the instance. Each is announced first, and the host then starts another.

#![cfg(target_family = "wasm")]

mod heap;
mod host;
mod session;
mod storage;

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use taquin::api::{self, Call, Endpoint, Profile};
use taquin::error::RequestError;
use taquin::{Budget, Error, Host, Progress, defaults};

use self::session::Session;

/// Progress is sent at most so often.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// A question, and how it is to be treated.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Message {
    endpoint: String,
    question: Value,
    /// Whether it is the page's, which is answered as a server would.
    #[serde(default)]
    is_of_page: bool,
    #[serde(default)]
    wants_progress: bool,
}

/// Answers the host's message of so many bytes, behind which so many more are `waiting`. The last reply is an `answer`,
/// a `refusal`, or `needsLab` if only the module with the feature `lab` could answer.
#[allow(unsafe_code, reason = "the module has no other symbol of this name")]
#[unsafe(no_mangle)]
pub extern "C" fn answer(length: usize, waiting: usize) {
    static SESSION: Mutex<Option<Session>> = Mutex::new(None);
    let mut session = SESSION.lock().expect("a panic ends the instance");
    let session = session.get_or_insert_with(start);
    let message = serde_json::from_slice::<Message>(&host::message(length));
    let is_of_page = message.as_ref().is_ok_and(|message| message.is_of_page);
    let profile = if is_of_page { Profile::Server } else { Profile::Package };
    match message.map_err(Error::invalid).and_then(|message| work(message, profile, waiting, session)) {
        Ok(answer) => host::reply("answer", &answer),
        Err(error) if error.downcast_ref() == Some(&RequestError::LeftOutOfBuild) => {
            host::reply("needsLab", &json!(true))
        }
        Err(error) => host::reply("refusal", &profile.refusal(&error)),
    }
    session.end_question();
}

fn start() -> Session {
    Host { time: host::time, random: host::random }.install();
    std::panic::set_hook(Box::new(|panic| host::reply("panic", &json!(panic.to_string()))));
    Session::default()
}

fn work(message: Message, profile: Profile, waiting: usize, session: &mut Session) -> Result<Value, Error> {
    if message.endpoint == "settings" {
        return Ok(api::settings(profile));
    }
    let endpoint = Endpoint::ALL.iter().find(|endpoint| endpoint.operation().to_string() == message.endpoint);
    let endpoint = *endpoint.ok_or(RequestError::LeftOutOfBuild)?;
    let boards_ahead = session.begin_question(endpoint == Endpoint::Solve).max(waiting);
    let mut call = Call::of_profile(profile, endpoint, message.question)?.with_boards_ahead(boards_ahead);
    let tables = session.tables_within(call.memory()?.unwrap_or_else(defaults::memory));
    let mut budget = Budget::new(NonZeroUsize::MIN);
    if message.wants_progress {
        call = call.with_best_so_far(|best| host::reply("best", &best));
        budget = budget.with_observer(send_progress());
    }
    call.answer(&tables, &budget)
}

fn send_progress() -> impl Fn(Progress) + Send + Sync {
    let last_sent = Mutex::new(host::time());
    move |progress| {
        let mut last_sent = last_sent.lock().expect("a panic ends the instance");
        let now = host::time();
        if now - *last_sent >= PROGRESS_INTERVAL {
            *last_sent = now;
            host::reply("progress", &json!(progress));
        }
    }
}
