//! Ctrl-C. The first one stops the work, which then reports what it has; a second ends the program at once.

use std::sync::atomic::{AtomicBool, Ordering};

use super::exit::Exit;
use crate::Cancel;

static WAS_PRESSED: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C throw this switch, unless the program was started with it ignored, as a background job is.
pub fn watch(cancel: Cancel) -> Result<(), ctrlc::Error> {
    let handler = move || {
        if WAS_PRESSED.swap(true, Ordering::Relaxed) {
            end_if_pressed();
        }
        cancel.cancel();
    };
    match ctrlc::try_set_handler(handler) {
        Err(ctrlc::Error::MultipleHandlers) => Ok(()),
        outcome => outcome,
    }
}

/// After Ctrl-C, dies by that signal. A shell stops its loop only for a command that did, whatever its exit status.
pub fn end_if_pressed() {
    if WAS_PRESSED.load(Ordering::Relaxed) {
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT);
        std::process::exit(Exit::Interrupted as i32);
    }
}
