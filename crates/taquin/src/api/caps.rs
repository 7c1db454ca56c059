//! The most that one question may ask for.

use std::fmt::Display;
use std::time::Duration;

use taquin_core::Size;
use taquin_solve::error::Remedy;
use taquin_solve::{Error, Limit, Method, Request};

use super::error::ApiError;

/// The most time for one question's work.
pub(super) const MAX_TIME: Duration = Duration::from_secs(10);

const MAX_SIDE: usize = 20;

/// The most steps of a chain, and the most of those that `watch` sends.
pub(super) const MAX_STEPS: u64 = 10_000_000;
pub(super) const MAX_WATCHED_STEPS: u64 = 20_000;

/// The most shortest solutions that are listed. More are only counted.
pub(super) const MAX_LISTED: usize = 10_000;

/// The longest history, which bounds a walk's memory, and the longest trace.
const MAX_HISTORY: u64 = 1000;
const MAX_TRACE: usize = 1000;

/// `what` is the start of the message, as in "the arms are".
pub(super) fn check<T: PartialOrd + Display>(what: &'static str, value: T, cap: T) -> Result<(), Error> {
    if value <= cap { Ok(()) } else { Err(ApiError::PastCap { what, cap: cap.to_string() }.into()) }
}

pub(super) fn check_setting<T: PartialOrd + Display>(setting: &'static str, value: T, cap: T) -> Result<(), Error> {
    check("it is", value, cap).map_err(|error| error.at_setting(setting).with_remedy(Remedy::Lower { setting }))
}

pub(super) fn check_size(size: Size) -> Result<(), Error> {
    if size.width().max(size.height()) > MAX_SIDE {
        let cap = format!("{MAX_SIDE} tiles a side");
        return Err(Error::from(ApiError::PastCap { what: "a board has", cap })
            .at(size)
            .with_remedy(Remedy::Lower { setting: "size" }));
    }
    Ok(())
}

pub(super) fn check_time(limit: Limit<Duration>) -> Result<(), Error> {
    match limit.or(Some(MAX_TIME)) {
        Some(time) if time <= MAX_TIME => Ok(()),
        _ => {
            let error = Error::from(ApiError::PastCap { what: "the time limit is", cap: format!("{MAX_TIME:?}") });
            Err(error.with_remedy(Remedy::Lower { setting: "time_limit" }))
        }
    }
}

/// Refuses a request that is past a cap, and gives a chain with no limit on its steps the largest.
pub(super) fn apply(request: &mut Request) -> Result<(), Error> {
    if request.method.is_chain() {
        if request.max_steps == Limit::Default {
            request.max_steps = Limit::At(MAX_STEPS);
        }
        check_setting("max_steps", request.max_steps.or(None).unwrap_or(u64::MAX), MAX_STEPS)?;
    }
    match request.method {
        Method::Walk(walk) => check_setting("history", walk.history, MAX_HISTORY)?,
        Method::Textbook(search) => check_setting("trace", search.trace, MAX_TRACE)?,
        _ => {}
    }
    check_time(request.time_limit)
}
