//! Table memory from the operating system, on huge pages where it grants them: with small pages, nearly every look-up
//! would also miss the translation cache.

use std::fs::File;
use std::io;

pub(super) use memmap2::{Mmap as ReadOnly, MmapMut as Writable};

use super::HUGE_PAGE;

pub(super) const MAPS_FILES: bool = true;

pub(super) fn zeroed(len: usize) -> io::Result<Writable> {
    let mapped_len = if len > HUGE_PAGE / 2 { len.next_multiple_of(HUGE_PAGE) } else { len.max(1) };
    let map = Writable::map_anon(mapped_len)?;
    // This is only advice, and a refusal costs only speed.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

pub(super) fn finish(map: Writable) -> io::Result<ReadOnly> {
    map.make_read_only()
}

/// Mapping a file takes no time or memory of its own, however many processes use it.
#[allow(unsafe_code)]
pub(super) fn map(file: &File) -> io::Result<ReadOnly> {
    // SAFETY: the bytes must not change while they are mapped. A cache file is whole before it gets its name, and is
    // only ever replaced or removed, which leaves a mapping as it was.
    let map = unsafe { ReadOnly::map(file) }?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
