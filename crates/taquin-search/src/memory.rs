//! Memory for tables that are read at random. All of the crate's `unsafe` code is here and in `mapped`.

#[cfg(target_family = "wasm")]
mod allocated;
#[cfg(not(target_family = "wasm"))]
mod mapped;

use std::io;
use std::sync::atomic::AtomicU8;

#[cfg(target_family = "wasm")]
use self::allocated as platform;
#[cfg(not(target_family = "wasm"))]
use self::mapped as platform;

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// Zeroed bytes, from the start of a cache line.
pub(crate) struct Scratch {
    block: platform::Writable,
    len: usize,
}

/// A finished table's bytes, in memory of its own or mapped from its file.
pub struct Pages {
    block: platform::ReadOnly,
    range: std::ops::Range<usize>,
}

impl Scratch {
    pub fn zeroed(len: usize) -> io::Result<Self> {
        Ok(Self { block: platform::zeroed(len)?, len })
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.block[..self.len]
    }

    /// The bytes, for several threads to write.
    #[allow(unsafe_code)]
    pub fn atomic(&mut self) -> &[AtomicU8] {
        let bytes = self.bytes();
        // SAFETY: `AtomicU8` has the size and alignment of `u8`, and the result keeps the bytes borrowed exclusively.
        unsafe { std::slice::from_raw_parts(bytes.as_mut_ptr().cast(), bytes.len()) }
    }

    pub fn finish(self) -> io::Result<Pages> {
        Ok(Pages { block: platform::finish(self.block)?, range: 0..self.len })
    }
}

impl Pages {
    /// So many bytes, as `fill` leaves them. It is given zeros.
    pub fn filled(len: usize, fill: impl FnOnce(&mut [u8])) -> io::Result<Self> {
        let mut scratch = Scratch::zeroed(len)?;
        fill(scratch.bytes());
        scratch.finish()
    }

    /// All of a cache file.
    pub(crate) fn of_file(file: &std::fs::File) -> io::Result<Self> {
        let block = platform::map(file)?;
        Ok(Self { range: 0..block.len(), block })
    }

    /// A copy on huge pages, which few systems give a mapped file. The same pages, if there is no memory for one or
    /// nothing is mapped.
    pub(crate) fn on_huge_pages(self) -> Self {
        if !platform::MAPS_FILES {
            return self;
        }
        Self::filled(self.len(), |copy| copy.copy_from_slice(&self)).unwrap_or(self)
    }

    /// Without the first bytes.
    pub(crate) fn skip(self, bytes: usize) -> Self {
        Self { range: self.range.start + bytes..self.range.end, ..self }
    }
}

impl std::ops::Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.block[self.range.clone()]
    }
}

/// Starts to bring a value into the cache, without waiting for it.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    let address = values.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch cannot fault, whatever its address, and changes nothing that a program can see. Every x86-64
    // CPU has the instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // SAFETY: the same holds for every 64-bit Arm CPU.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    // On other CPUs the address goes unused.
    let _ = address;
}
