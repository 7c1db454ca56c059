//! A queue of tasks that threads share.

use std::sync::Mutex;

use taquin_core::Budget;

/// Hands out the items of an iterator, in order, to whichever thread asks.
pub(crate) struct TaskQueue<I>(Mutex<I>);

impl<I: Iterator> TaskQueue<I> {
    pub fn new(tasks: I) -> Self {
        Self(Mutex::new(tasks))
    }

    #[inline]
    pub fn next(&self) -> Option<I::Item> {
        self.0.lock().expect("no worker panicked").next()
    }

    #[inline]
    pub fn next_unless_halted(&self, budget: &Budget) -> Option<I::Item> {
        let task = self.next()?;
        if budget.halt().is_some() { None } else { Some(task) }
    }
}
