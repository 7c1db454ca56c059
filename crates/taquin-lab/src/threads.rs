//! Sharing a list of long jobs among threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use taquin_core::on_threads;

/// The result of `work` for each item, in their order. That is also the order in which threads take them.
pub(crate) fn map_on_threads<T: Sync, R: Send + Sync>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    on_threads(threads.min(items.len()), || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(index)
        {
            results[index].get_or_init(|| work(item));
        }
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
