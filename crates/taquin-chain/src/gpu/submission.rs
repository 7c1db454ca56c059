//! Sends the launches of several threads to the device together.
//!
//! A device runs one submission after another, but the dispatches within one side by side. One thread's lanes seldom
//! fill it, and in a fit each thread has its own chain. So launches gather, and one of their threads submits them all.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use super::launch::Launch;

/// How long an idle device waits for the other threads. Those that miss a submission do their work on the CPU
/// meanwhile, and go in the next.
const GATHER_TIME: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Submissions {
    state: Mutex<State>,
    /// Wakes the thread that is gathering a submission.
    all_present: Condvar,
    /// Wakes the others.
    finished: Condvar,
}

#[derive(Default)]
struct State {
    members: usize,
    /// The launches of the next submission, and the place for the time that it takes.
    waiting: Vec<Launch>,
    next_time: Arc<OnceLock<Duration>>,
    /// Whether a thread is gathering a submission, or waiting for its end.
    is_busy: bool,
}

/// A thread's place among those that a submission waits for.
pub(super) struct Member<'a>(&'a Submissions);

impl Submissions {
    pub fn join(&self) -> Member<'_> {
        self.state().members += 1;
        Member(self)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no worker panicked")
    }

    fn wake_gatherer_if_complete(&self, state: &State) {
        if state.waiting.len() == state.members {
            self.all_present.notify_one();
        }
    }
}

impl Member<'_> {
    /// Waits until the launch has run, and returns the time of its submission. If this thread is the one to send that,
    /// it does so by calling `submit`.
    pub fn run(&self, launch: Launch, submit: impl FnOnce(&[Launch]) -> Duration) -> Duration {
        let Self(submissions) = self;

        // 1. Join the next submission, and wait until it has run or no thread is busy with one.
        let mut state = submissions.state();
        let time = Arc::clone(&state.next_time);
        state.waiting.push(launch);
        submissions.wake_gatherer_if_complete(&state);
        let must_wait = |state: &mut State| state.is_busy && time.get().is_none();
        state = submissions.finished.wait_while(state, must_wait).expect("no worker panicked");

        // 2. If it has not run, this thread gathers the others' launches and submits them all.
        if time.get().is_none() {
            state.is_busy = true;
            let is_incomplete = |state: &mut State| state.waiting.len() < state.members;
            let gathered = submissions.all_present.wait_timeout_while(state, GATHER_TIME, is_incomplete);
            let (mut state, _) = gathered.expect("no worker panicked");
            let launches = std::mem::take(&mut state.waiting);
            state.next_time = Arc::default();
            drop(state);

            time.get_or_init(|| submit(&launches));
            submissions.state().is_busy = false;
            submissions.finished.notify_all();
        }
        *time.get().expect("this thread or another has made the submission")
    }
}

impl Drop for Member<'_> {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.members -= 1;
        self.0.wake_gatherer_if_complete(&state);
    }
}
