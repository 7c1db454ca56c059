//! What a long computation may spend, and how it is stopped.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use crate::clock::Instant;
use crate::{InstructionSet, Progress};

/// A switch that stops work from another thread or a signal handler. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks all work that holds this switch to stop.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why work stopped before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The time limit passed.
    TimeLimit,
    /// It was cancelled.
    Interrupted,
}

/// What runs the two chains. It changes speed, never results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The processor.
    #[default]
    Cpu,
    /// A graphics processor, in a build with the feature `gpu`.
    Gpu,
}

/// The threads and time that one computation may use, its stop switch, and the observer of its progress.
#[derive(Clone)]
pub struct Budget {
    threads: NonZeroUsize,
    sharers: usize,
    instructions: InstructionSet,
    device: Device,
    deadline: Option<Instant>,
    cancel: Cancel,
    spare_threads: Arc<AtomicUsize>,
    observer: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
}

impl Default for Budget {
    /// All cores, with no time limit.
    fn default() -> Self {
        Self::new(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN))
    }
}

impl Budget {
    /// A budget of so many threads, with no time limit.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self {
            threads,
            sharers: 1,
            instructions: InstructionSet::default(),
            device: Device::default(),
            deadline: None,
            cancel: Cancel::default(),
            spare_threads: Arc::default(),
            observer: None,
        }
    }

    /// The same budget on another number of threads, at least one.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN), ..self }
    }

    /// The budget of each of so many computations that run side by side.
    #[must_use]
    pub fn shared_by(self, sharers: usize) -> Self {
        let threads = self.threads() / sharers.max(1);
        Self { sharers: self.sharers * sharers.max(1), ..self.with_threads(threads) }
    }

    /// How many computations run side by side under this budget, and so must share memory.
    pub fn sharers(&self) -> usize {
        self.sharers
    }

    /// The same budget under a ceiling on vector instructions.
    #[must_use]
    pub fn with_instructions(self, instructions: InstructionSet) -> Self {
        Self { instructions, ..self }
    }

    /// The same budget, with its chains on this device.
    #[must_use]
    pub fn with_device(self, device: Device) -> Self {
        Self { device, ..self }
    }

    /// The same budget, ending no later than `limit` from now.
    #[must_use]
    pub fn with_time_limit(self, limit: Option<Duration>) -> Self {
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        Self { deadline: deadline.into_iter().chain(self.deadline).min(), ..self }
    }

    /// The same budget with no end but its switch, for a short step that saves the work before it.
    #[must_use]
    pub fn without_time_limit(self) -> Self {
        Self { deadline: None, ..self }
    }

    /// The same budget with a switch of its own, which stops no other work.
    #[must_use]
    pub fn with_own_cancel(self) -> Self {
        Self { cancel: Cancel::default(), spare_threads: Arc::default(), ..self }
    }

    /// The same budget, calling `observer` often and from any thread.
    #[must_use]
    pub fn with_observer(self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { observer: Some(Arc::new(observer)), ..self }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.threads.get()
    }

    /// The ceiling on vector instructions.
    pub fn instructions(&self) -> InstructionSet {
        self.instructions
    }

    /// What runs the chains.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The switch that stops all work under this budget and its clones.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Why work must stop now, if it must.
    pub fn halt(&self) -> Option<Halt> {
        if self.cancel.is_cancelled() {
            Some(Halt::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Some(Halt::TimeLimit)
        } else {
            None
        }
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Offers idle threads to other work under this budget's clones: at the end of a batch, to its last boards.
    pub fn lend_threads(&self, count: usize) {
        self.spare_threads.fetch_add(count, Ordering::Relaxed);
    }

    /// Takes every thread on offer, and returns how many. They are to be lent again afterwards.
    pub fn borrow_threads(&self) -> usize {
        self.spare_threads.swap(0, Ordering::Relaxed)
    }

    /// Tells the observer how far the work has come.
    pub fn report(&self, progress: Progress) {
        if let Some(observer) = &self.observer {
            observer(progress);
        }
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("threads", &self.threads).field("deadline", &self.deadline).finish()
    }
}

/// Runs `work` once on each of up to `threads` threads, this one included, and waits for them all.
///
/// The calls must share their work through a queue: where the system refuses a thread, fewer calls are made. There is
/// no pool, so nothing outlives the call and a forked process inherits no dead threads.
pub fn on_threads(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            if std::thread::Builder::new().spawn_scoped(scope, &work).is_err() {
                break;
            }
        }
        work();
    });
}
