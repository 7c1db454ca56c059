//! What lasts between calls, and how a long call lets go of the interpreter.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use taquin::settings::Settings;
use taquin::{Budget, Cache, Cancel, GpuInfo, Tables, defaults};

use crate::errors::raise;

/// How often a long call looks for Ctrl-C.
const SIGNAL_TIME: Duration = Duration::from_millis(20);

/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// A cache, and a limit on memory.
type Place = (Option<Cache>, Option<u64>);

/// The tables of the latest call, with what they were given. It is locked only under the GIL.
static TABLES: Mutex<Option<(Place, Tables)>> = Mutex::new(None);

static CALLS_IN_PROGRESS: AtomicUsize = AtomicUsize::new(0);

/// The tables and the budget that the settings allow. The tables are those of the last call, if it had the same.
pub fn resources(settings: &Settings) -> PyResult<(Tables, Budget)> {
    let budget = settings.budget().map_err(raise)?;
    let place = (defaults::cache(), settings.memory_bytes());
    let mut slot = TABLES.lock().expect("no one panicked");
    slot.take_if(|(old, _)| *old != place);
    let (_, tables) = slot.get_or_insert_with(|| (place.clone(), Tables::new(place.0, place.1)));
    Ok((tables.clone(), budget))
}

/// A thread that was using the tables does not exist in the child, and would hold their locks for ever.
#[pyfunction]
pub fn after_fork() {
    if CALLS_IN_PROGRESS.swap(0, Ordering::Relaxed) > 0 {
        std::mem::forget(TABLES.lock().expect("no one panicked").take());
    }
}

/// Does some work without the GIL, counted among the calls in progress.
fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    CALLS_IN_PROGRESS.fetch_add(1, Ordering::Relaxed);
    let outcome = py.detach(work);
    CALLS_IN_PROGRESS.fetch_sub(1, Ordering::Relaxed);
    outcome
}

/// Runs Python's signal handlers, and cancels the work if one raises.
fn check_signals(cancel: &Cancel) -> PyResult<()> {
    Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())
}

/// Gives a warning, at the line that called the package.
pub fn warn<Category: pyo3::PyTypeInfo>(py: Python<'_>, message: String) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message, py.get_type::<Category>(), 2)).map(drop)
}

/// Warns if the work has not had the speed of a GPU that it asked for.
fn warn_of_gpu(py: Python<'_>, budget: &Budget) -> PyResult<()> {
    if let Some(gpu) = GpuInfo::of(budget).filter(|gpu| gpu.is_software || gpu.loss.is_some()) {
        warn::<PyRuntimeWarning>(py, format!("device=\"gpu\" is {gpu}"))?;
    }
    Ok(())
}

/// Does some work on another thread, while this one waits without the GIL. Ctrl-C cancels the work, and is raised.
pub fn run<T: Send>(py: Python<'_>, budget: &Budget, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let result = detached(py, || {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let _running = running;
                work()
            })?;
            let mut signalled = Ok(());
            while signalled.is_ok() && ended.recv_timeout(SIGNAL_TIME) == Err(mpsc::RecvTimeoutError::Timeout) {
                signalled = check_signals(budget.cancel());
            }
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signalled.map(|()| result)
        })
    })?;
    warn_of_gpu(py, budget).map(|()| result)
}

/// The same for work that calls Python. Its thread keeps one Python state, as making one takes far longer than a call.
pub fn run_calling_back<T: Send>(py: Python<'_>, budget: &Budget, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    run(py, budget, || Python::attach(|py| py.detach(work)))
}

/// As [`run`], but on this thread, for work that often reports its progress from it: each report is a chance to see
/// Ctrl-C.
pub fn run_here<T: Send>(py: Python<'_>, budget: Budget, work: impl FnOnce(Budget) -> T + Send) -> PyResult<T> {
    let caller = std::thread::current().id();
    let cancel = budget.cancel().clone();
    let watch = Arc::new(Mutex::new((Instant::now(), Ok(()))));
    let shared = Arc::clone(&watch);
    let budget = budget.with_observer(move |_| {
        if std::thread::current().id() == caller
            && let (last_look, signalled @ Ok(())) = &mut *shared.lock().expect("no one panicked")
            && last_look.elapsed() > SIGNAL_TIME
        {
            *last_look = Instant::now();
            *signalled = check_signals(&cancel);
        }
    });
    let result = detached(py, || work(budget));
    std::mem::replace(&mut watch.lock().expect("no one panicked").1, Ok(())).map(|()| result)
}

/// Whether no other thread is in a call, and so none can be holding the tables.
pub fn is_idle() -> bool {
    CALLS_IN_PROGRESS.load(Ordering::Relaxed) == 0
}
