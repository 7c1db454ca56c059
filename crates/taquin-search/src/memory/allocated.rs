//! Table memory from the allocator, for WebAssembly, which can map neither pages nor files.

use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};

pub(super) const MAPS_FILES: bool = false;

const CACHE_LINE: usize = 64;

/// Bytes from the start of a cache line.
pub(super) struct Writable {
    bytes: Box<[u8]>,
    start: usize,
}

pub(super) type ReadOnly = Writable;

pub(super) fn zeroed(len: usize) -> io::Result<Writable> {
    let bytes = bytemuck::try_zeroed_slice_box::<u8>(len.saturating_add(CACHE_LINE));
    let bytes = bytes.map_err(|()| io::ErrorKind::OutOfMemory)?;
    Ok(Writable { start: bytes.as_ptr().align_offset(CACHE_LINE), bytes })
}

pub(super) fn finish(block: Writable) -> io::Result<ReadOnly> {
    Ok(block)
}

pub(super) fn map(_: &File) -> io::Result<ReadOnly> {
    Err(io::ErrorKind::Unsupported.into())
}

impl Deref for Writable {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl DerefMut for Writable {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}
