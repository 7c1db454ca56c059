//! Works on many items at once, and hands their results on in order, in bounded memory.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, PoisonError};

use taquin_core::{Budget, on_threads};

use crate::error::Panicked;

/// Work pauses while the results that wait for an earlier one weigh this many bytes.
const MAX_WAITING_BYTES: usize = 16 << 20;

/// The items that have been begun, waiting for their turn at the sink.
struct Queue<T, Sink> {
    /// The index of the first item that has not been handed on.
    first: usize,
    /// A place for each item that has been taken since, with its weight once it is done.
    places: VecDeque<Option<(T, usize)>>,
    waiting_bytes: usize,
    sink: Sink,
    closed: bool,
    paused_threads: usize,
}

/// Calls `work` on `0..count`, at most `at_once` at a time, and `sink` on each result in order. `work` gets its share
/// of the threads, and also returns its result's size in bytes. No new item is begun once the budget is cancelled or
/// the sink breaks.
pub(crate) fn in_order<T: Send>(
    count: usize,
    at_once: usize,
    budget: &Budget,
    work: impl Fn(usize, &Budget) -> (T, usize) + Sync,
    sink: impl FnMut(usize, T) -> ControlFlow<()> + Send,
) {
    let threads = budget.threads().min(count).min(at_once).max(1);
    let share = budget.clone().shared_by(threads);
    let queue = Queue { first: 0, places: VecDeque::new(), waiting_bytes: 0, sink, closed: false, paused_threads: 0 };
    let shared = Mutex::new(queue);
    let has_room = Condvar::new();
    let take_items = || {
        let mut queue = shared.lock().expect("no worker panicked");
        loop {
            queue.paused_threads += 1;
            let is_full = |queue: &mut Queue<T, _>| queue.waiting_bytes > MAX_WAITING_BYTES && !queue.closed;
            queue = has_room.wait_while(queue, is_full).expect("no worker panicked");
            queue.paused_threads -= 1;
            let index = queue.first + queue.places.len();
            if index == count || queue.closed || budget.cancel().is_cancelled() {
                // The items still in hand may borrow this worker's threads.
                return budget.lend_threads(share.threads());
            }
            queue.places.push_back(None);
            drop(queue);
            let done = work(index, &share);
            queue = shared.lock().expect("no worker panicked");
            queue.finish(index, done);
            if queue.paused_threads > 0 {
                has_room.notify_all();
            }
        }
    };
    on_threads(threads, || {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(take_items)) {
            // The item will never be done, so no thread may wait for it.
            shared.lock().unwrap_or_else(PoisonError::into_inner).closed = true;
            has_room.notify_all();
            resume_unwind(panic);
        }
    });
    // What was lent must not outlast the batch.
    budget.borrow_threads();
}

/// Does the work of one board. If it panics, the error is that board's alone, and the batch can go on.
pub(crate) fn isolated<T>(work: impl FnOnce() -> T) -> Result<T, Panicked> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let cause = cause.and_then(|cause| cause.lines().next()).unwrap_or("no cause was given");
        Panicked(cause.to_owned())
    })
}

impl<T, Sink: FnMut(usize, T) -> ControlFlow<()>> Queue<T, Sink> {
    fn finish(&mut self, index: usize, (result, bytes): (T, usize)) {
        self.waiting_bytes += bytes;
        self.places[index - self.first] = Some((result, bytes));
        while let Some((result, bytes)) = self.places.front_mut().and_then(Option::take) {
            self.places.pop_front();
            self.closed = self.closed || (self.sink)(self.first, result).is_break();
            self.first += 1;
            self.waiting_bytes -= bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn results_come_in_order_and_work_waits_for_a_slow_first_item() {
        let begun = AtomicUsize::new(0);
        let mut seen = Vec::new();
        let work = |index: usize, _: &Budget| {
            begun.fetch_add(1, Ordering::Relaxed);
            if index == 0 {
                std::thread::sleep(std::time::Duration::from_millis(50));
                assert!(begun.load(Ordering::Relaxed) <= 4 + 4);
            }
            (index * 2, MAX_WAITING_BYTES / 4)
        };
        in_order(100, 4, &Budget::default().with_threads(4), work, |index, result| {
            seen.push((index, result));
            if index == 59 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(seen, (0..60).map(|index| (index, index * 2)).collect::<Vec<_>>());
    }

    #[test]
    fn a_panic_that_is_not_isolated_ends_the_batch_and_does_not_hang_it() {
        let work = |index: usize, _: &Budget| {
            if index == 0 {
                std::thread::sleep(std::time::Duration::from_millis(50));
                panic!("the first item fails");
            }
            ((), MAX_WAITING_BYTES)
        };
        let budget = Budget::default().with_threads(3);
        assert!(isolated(|| in_order(100, 3, &budget, work, |_, ()| ControlFlow::Continue(()))).is_err());
    }
}
