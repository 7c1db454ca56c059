//! Standard output, the progress line and Ctrl-C.
//!
//! Results must appear as soon as they are ready, but a system call for each would dominate a large batch. So they
//! gather in a buffer, which a background thread empties a hundred times a second. The same thread draws progress.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::exit::Exit;
use super::interrupt;
use super::progress::ProgressLine;
use crate::{Budget, Device, GpuInfo, Progress};

const TICK: Duration = Duration::from_millis(10);

const BUFFER_BYTES: usize = 1 << 16;

/// Prints a line on standard error. If that is closed, there is no one left to tell.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Standard output, written with the progress line out of the way.
struct Screen(ProgressBar);

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.suspend(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

pub struct Console {
    buffer: Mutex<BufWriter<Screen>>,
    bar: ProgressBar,
    latest: Arc<Mutex<Option<Progress>>>,
}

/// Writes into the console's buffer. Its `flush` marks the end of a result, and costs no system call.
pub struct Handle<'a>(&'a Console);

impl Write for Handle<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.buffer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Console {
    /// Runs a command's work. Its budget is cancelled by Ctrl-C or a closed pipe, and reports to the progress line.
    pub fn run(budget: Budget, work: impl FnOnce(&Self, Budget) -> anyhow::Result<Exit>) -> anyhow::Result<Exit> {
        interrupt::watch(budget.cancel().clone())?;
        let mut has_working_gpu = budget.device() == Device::Gpu;
        if has_working_gpu {
            note(format_args!("Device: {}.", GpuInfo::get().map_err(crate::Error::from)?));
        }
        let bar =
            ProgressBar::new_spinner().with_style(ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")?);
        let buffer = Mutex::new(BufWriter::with_capacity(BUFFER_BYTES, Screen(bar.clone())));
        let console = Self { buffer, bar, latest: Arc::default() };
        let latest = Arc::clone(&console.latest);
        let cancel = budget.cancel().clone();
        let budget = if console.bar.is_hidden() {
            budget
        } else {
            budget.with_observer(move |progress| *latest.lock().expect("no one panicked") = Some(progress))
        };
        let exit = std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let console = &console;
            let cancel = &cancel;
            let mut line = ProgressLine::new();
            scope.spawn(move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    if console.flush().is_err() {
                        cancel.cancel();
                    }
                    console.draw(&mut line);
                    if has_working_gpu && let Ok(GpuInfo { loss: Some(cause), .. }) = GpuInfo::get() {
                        console
                            .note(format_args!("The GPU was lost ({cause}). The CPU goes on, with the same results."));
                        has_working_gpu = false;
                    }
                }
            });
            let exit = work(console, budget);
            drop(running);
            exit
        });
        console.bar.finish_and_clear();
        console.flush()?;
        exit
    }

    /// A writer whose pieces reach the console a result at a time.
    pub fn out(&self) -> BufWriter<Handle<'_>> {
        BufWriter::with_capacity(BUFFER_BYTES, Handle(self))
    }

    /// Prints whole results.
    pub fn print(&self, bytes: &[u8]) -> io::Result<()> {
        self.buffer().write_all(bytes)
    }

    /// Prints a line on standard error, after all the results so far.
    pub fn note(&self, message: impl Display) {
        // A failure here is met again, and reported, by the last flush.
        let _ = self.flush();
        self.bar.suspend(|| note(message));
    }

    pub fn flush(&self) -> io::Result<()> {
        self.buffer().flush()
    }

    /// Takes the progress line away for good.
    pub fn clear_progress(&self) {
        *self.latest.lock().expect("no one panicked") = None;
        self.bar.finish_and_clear();
    }

    pub fn is_terminal(&self) -> bool {
        io::stdout().is_terminal()
    }

    fn buffer(&self) -> MutexGuard<'_, BufWriter<Screen>> {
        self.buffer.lock().expect("no one panicked")
    }

    fn draw(&self, line: &mut ProgressLine) {
        let latest = self.latest.lock().expect("no one panicked").to_owned();
        if let Some(message) = latest.and_then(|progress| line.describe(progress)) {
            self.bar.set_message(message);
            self.bar.tick();
        }
    }
}
