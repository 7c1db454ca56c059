//! Memory for tables that are read at random. All of the crate's `unsafe` code is here.

use std::fs::File;
use std::io;
use std::sync::atomic::AtomicU8;

use memmap2::{Mmap, MmapMut};

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// Zeroed bytes, on huge pages where the system grants them: with small pages, nearly every look-up would also miss
/// the translation cache.
pub(crate) struct Scratch {
    map: MmapMut,
    len: usize,
}

/// A finished table's bytes, in memory of its own or mapped from its file.
pub(crate) struct Pages {
    map: Mmap,
    range: std::ops::Range<usize>,
}

impl Scratch {
    pub fn zeroed(len: usize) -> io::Result<Self> {
        let mapped_len = if len > HUGE_PAGE / 2 { len.next_multiple_of(HUGE_PAGE) } else { len.max(1) };
        let map = MmapMut::map_anon(mapped_len)?;
        // This is only advice, and a refusal costs only speed.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, len })
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        &mut self.map[..self.len]
    }

    /// The bytes, for several threads to write.
    #[allow(unsafe_code)]
    pub fn atomic(&mut self) -> &[AtomicU8] {
        let bytes = self.bytes();
        // SAFETY: `AtomicU8` has the size and alignment of `u8`, and the result keeps the bytes borrowed exclusively.
        unsafe { std::slice::from_raw_parts(bytes.as_mut_ptr().cast(), bytes.len()) }
    }

    pub fn finish(self) -> io::Result<Pages> {
        Ok(Pages { map: self.map.make_read_only()?, range: 0..self.len })
    }
}

impl Pages {
    /// All of a cache file. Mapping it takes no time or memory of its own, however many processes use it.
    #[allow(unsafe_code)]
    pub fn map(file: &File) -> io::Result<Self> {
        // SAFETY: the bytes must not change while they are mapped. A cache file is whole before it gets its name, and
        // is only ever replaced or removed, which leaves a mapping as it was.
        let map = unsafe { Mmap::map(file) }?;
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { range: 0..map.len(), map })
    }

    /// A copy on huge pages, which few systems give a mapped file. The same pages, if there is no memory for one.
    pub fn on_huge_pages(self) -> Self {
        let copy = Scratch::zeroed(self.len()).and_then(|mut copy| {
            copy.bytes().copy_from_slice(&self);
            copy.finish()
        });
        copy.unwrap_or(self)
    }

    /// Without the first bytes.
    pub fn skip(self, bytes: usize) -> Self {
        Self { range: self.range.start + bytes..self.range.end, ..self }
    }
}

impl std::ops::Deref for Pages {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.map[self.range.clone()]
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
