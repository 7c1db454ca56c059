//! What WebAssembly has no operating system to ask for.

use std::sync::OnceLock;
use std::time::Duration;

static INSTALLED: OnceLock<Host> = OnceLock::new();

/// The services of the program that runs a WebAssembly build. It must install them before any work.
#[derive(Clone, Copy, Debug)]
pub struct Host {
    /// The time since some fixed moment. It never runs backwards.
    pub time: fn() -> Duration,
    /// A number that cannot be foreseen.
    pub random: fn() -> u32,
}

impl Host {
    /// Makes this the host, unless there is one already.
    pub fn install(self) {
        INSTALLED.get_or_init(|| self);
    }

    /// The host. Panics if none has been installed.
    pub fn installed() -> &'static Self {
        INSTALLED.get().expect("a host is installed before any work")
    }
}
