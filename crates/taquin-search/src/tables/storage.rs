//! Tables as files, wherever those are kept.
//!
//! A file is a header of text, padded to a fixed length, and then the table's bytes. The header gives the format's
//! version, the table's name (which holds all its parameters), and the length and checksum of the bytes. A file is
//! checked in full each time that it is read. Anything wrong with it makes it count as missing.

use std::{fmt, io};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::memory::Pages;

pub(super) const VERSION: u32 = 2;
pub(super) const SUFFIX: &str = ".taquin-table";
const HEADER_BYTES: usize = 256;

/// A file is checked so many bytes at a time, and the check can be given up in between.
const CHUNK_BYTES: usize = 1 << 20;

/// A place that keeps files between runs: a folder, or a browser's storage. It may lose or damage any of them.
pub trait Storage: fmt::Debug + Send + Sync {
    /// Whether it has a file of this name.
    fn has(&self, file: &str) -> bool;

    /// All of a file, if it can be read.
    fn read(&self, file: &str) -> Option<Pages>;

    /// Keeps a header and then a table as a file, in place of any of that name.
    fn write(&self, file: &str, header: &[u8], table: &[u8]) -> io::Result<()>;
}

pub(super) fn file_name(table: &str, version: u32) -> String {
    format!("{table}.v{version}{SUFFIX}")
}

fn header(name: &str, length: usize, checksum: u128) -> String {
    let text = format!("taquin table\nversion {VERSION}\nname {name}\nbytes {length}\nxxh3-128 {checksum:032x}\n");
    format!("{text:<0$}\n", HEADER_BYTES - 1)
}

/// The table in a file, if its header is the one that its name and bytes call for. `go_on` can give up a long check.
pub(super) fn verified(file: Pages, name: &str, go_on: impl Fn() -> bool) -> Option<Pages> {
    let (found_header, bytes) = file.split_at_checked(HEADER_BYTES)?;
    let mut checksum = Xxh3Default::new();
    for chunk in bytes.chunks(CHUNK_BYTES) {
        if !go_on() {
            return None;
        }
        checksum.update(chunk);
    }
    if found_header != header(name, bytes.len(), checksum.digest128()).as_bytes() {
        return None;
    }
    Some(file.skip(HEADER_BYTES))
}

impl dyn Storage + '_ {
    /// Whether a table has a file, sound or not.
    pub(super) fn has_table(&self, name: &str) -> bool {
        self.has(&file_name(name, VERSION))
    }

    /// A table, if its file is sound.
    pub(super) fn load_table(&self, name: &str, go_on: impl Fn() -> bool) -> Option<Pages> {
        verified(self.read(&file_name(name, VERSION))?, name, go_on)
    }

    pub(super) fn store_table(&self, name: &str, table: &[u8]) -> io::Result<()> {
        self.write(&file_name(name, VERSION), header(name, table.len(), xxh3_128(table)).as_bytes(), table)
    }
}
