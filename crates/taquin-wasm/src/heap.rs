//! A hard limit on the heap.
//!
//! Tables and searches keep to their memory by estimates, and nothing counts a long answer. A browser grants memory
//! that it does not have, and kills the page that then uses it. So the limit is kept here, where passing it costs only
//! the worker.

#![allow(unsafe_code, reason = "an allocator is unsafe to implement")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::host;

/// The room for questions and answers, and for the error of the estimates, beyond the memory that is allowed.
const MARGIN: u64 = 64_000_000;

#[global_allocator]
static HEAP: Heap = Heap { used: AtomicUsize::new(0), limit: AtomicUsize::new(usize::MAX) };

struct Heap {
    used: AtomicUsize,
    limit: AtomicUsize,
}

/// Sets the limit for work that may use so many bytes.
pub fn allow(memory: u64) {
    HEAP.limit.store(memory.saturating_add(MARGIN).try_into().unwrap_or(usize::MAX), Relaxed);
}

impl Heap {
    /// Makes a block of `size` bytes in place of one of `old_size`, if there is room.
    fn counted(&self, old_size: usize, size: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        let used = (self.used.load(Relaxed) - old_size).saturating_add(size);
        let has_room = size <= old_size || used <= self.limit.load(Relaxed);
        let block = if has_room { allocate() } else { std::ptr::null_mut() };
        if block.is_null() {
            host::lacks_memory();
        } else {
            self.used.store(used, Relaxed);
        }
        block
    }
}

// SAFETY: each call goes to the system's allocator as it came, or fails with null, as any allocation may. The module
// has one thread, so the count needs no atomic update.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        self.counted(0, layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        self.counted(layout.size(), size, || unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.used.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}
