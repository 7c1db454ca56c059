//! The most that one question to a server may ask for.

use std::fmt::Display;
use std::time::Duration;

use taquin_core::Size;
use taquin_solve::error::Remedy;
use taquin_solve::{Error, Limit, Method, Request};

use super::error::ApiError;
use super::profile::Profile;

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
fn check<T: PartialOrd + Display>(what: &'static str, value: T, cap: T) -> Result<(), Error> {
    if value <= cap { Ok(()) } else { Err(ApiError::PastCap { what, cap: cap.to_string() }.into()) }
}

pub(super) fn check_setting<T: PartialOrd + Display>(setting: &'static str, value: T, cap: T) -> Result<(), Error> {
    check("it is", value, cap).map_err(|error| error.at_setting(setting).with_remedy(Remedy::Lower { setting }))
}

impl Profile {
    pub(super) fn has_caps(self) -> bool {
        self == Self::Server
    }

    pub(super) fn cap_setting<T: PartialOrd + Display>(
        self,
        setting: &'static str,
        value: T,
        cap: T,
    ) -> Result<(), Error> {
        if self.has_caps() { check_setting(setting, value, cap) } else { Ok(()) }
    }

    pub(super) fn cap_size(self, size: Size) -> Result<(), Error> {
        if self.has_caps() && size.width().max(size.height()) > MAX_SIDE {
            let cap = format!("{MAX_SIDE} tiles a side");
            return Err(Error::from(ApiError::PastCap { what: "a board has", cap })
                .at(size)
                .with_remedy(Remedy::Lower { setting: "size" }));
        }
        Ok(())
    }

    pub(super) fn cap_time(self, limit: Limit<Duration>) -> Result<(), Error> {
        if self.has_caps() && limit.or(Some(MAX_TIME)).is_none_or(|time| time > MAX_TIME) {
            let error = Error::from(ApiError::PastCap { what: "the time limit is", cap: format!("{MAX_TIME:?}") });
            return Err(error.with_remedy(Remedy::Lower { setting: "time_limit" }));
        }
        Ok(())
    }

    /// Refuses a request that is past a cap, and gives a chain with no limit on its steps the largest.
    pub(super) fn cap_request(self, request: &mut Request) -> Result<(), Error> {
        if self.has_caps() && request.method.is_chain() {
            if request.max_steps == Limit::Default {
                request.max_steps = Limit::At(MAX_STEPS);
            }
            self.cap_setting("max_steps", request.max_steps.or(None).unwrap_or(u64::MAX), MAX_STEPS)?;
        }
        match request.method {
            Method::Walk(walk) => self.cap_setting("history", walk.history, MAX_HISTORY)?,
            Method::Textbook(search) => self.cap_setting("trace", search.trace, MAX_TRACE)?,
            _ => {}
        }
        self.cap_time(request.time_limit)
    }

    /// Holds an experiment to the caps, and shares the time among its arms.
    #[cfg(feature = "lab")]
    pub(super) fn cap_experiment(
        self,
        experiment: &mut taquin_lab::Experiment,
        has_step_limit: bool,
    ) -> Result<(), Error> {
        /// The most trials in all arms together, and the most arms.
        const MAX_TRIALS: usize = 20_000;
        const MAX_ARMS: usize = 9;

        for arm in &mut experiment.arms {
            if !has_step_limit {
                // An experiment's own default is past the cap.
                arm.request.max_steps = Limit::Default;
            }
            self.cap_request(&mut arm.request)?;
        }
        let arms = experiment.arms.len();
        check("the arms are", arms, MAX_ARMS)?;
        check("the trials of all arms are", experiment.trials.saturating_mul(arms), MAX_TRIALS)?;
        let share_of_time = MAX_TIME / arms as u32;
        experiment.time_limit = Some(experiment.time_limit.map_or(share_of_time, |limit| limit.min(share_of_time)));
        Ok(())
    }
}
