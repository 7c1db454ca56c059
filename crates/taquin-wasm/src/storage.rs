//! Tables in the host's storage.

use std::io;

use taquin::{Pages, Storage};

use crate::host;

#[derive(Debug)]
pub struct HostStorage;

impl Storage for HostStorage {
    fn has(&self, file: &str) -> bool {
        host::file_length(file) > 0
    }

    /// A file that is missing, or read only in part, fails its checksum like any other damaged one.
    fn read(&self, file: &str) -> Option<Pages> {
        Pages::filled(host::file_length(file), |bytes| host::read_file(file, bytes)).ok()
    }

    /// The host may refuse it later. The table is then built again when it is next needed.
    fn write(&self, file: &str, header: &[u8], table: &[u8]) -> io::Result<()> {
        host::write_file(file, header, table);
        Ok(())
    }
}
