//! The functions that the host supplies, in `js/src/engine.js`.

#![allow(unsafe_code, reason = "the host is called by its C interface")]

use std::time::Duration;

use serde_json::Value;

mod imports {
    // SAFETY: these are the host's signatures. Each pointer comes with a length, and the host touches only those bytes,
    // and only during the call.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn milliseconds() -> f64;
        pub safe fn random() -> u32;
        pub safe fn lacks_memory();
        pub fn read_message(into: *mut u8, length: usize);
        pub fn reply(kind: *const u8, kind_length: usize, json: *const u8, json_length: usize);
        pub fn file_length(name: *const u8, name_length: usize) -> usize;
        pub fn read_file(name: *const u8, name_length: usize, into: *mut u8, length: usize);
        pub fn write_file(
            name: *const u8,
            name_length: usize,
            header: *const u8,
            header_length: usize,
            table: *const u8,
            table_length: usize,
        );
    }
}

pub use self::imports::lacks_memory;

pub fn time() -> Duration {
    Duration::from_secs_f64(imports::milliseconds() / 1e3)
}

pub fn random() -> u32 {
    imports::random()
}

pub fn message(length: usize) -> Vec<u8> {
    let mut message = vec![0; length];
    // SAFETY: the host writes only within the buffer.
    unsafe { imports::read_message(message.as_mut_ptr(), message.len()) };
    message
}

pub fn reply(kind: &str, content: &Value) {
    let json = content.to_string();
    // SAFETY: the host only reads the two strings.
    unsafe { imports::reply(kind.as_ptr(), kind.len(), json.as_ptr(), json.len()) }
}

/// 0 if there is no such file.
pub fn file_length(name: &str) -> usize {
    // SAFETY: the host only reads the name.
    unsafe { imports::file_length(name.as_ptr(), name.len()) }
}

/// Leaves the buffer as it was, or partly filled, if the file cannot be read.
pub fn read_file(name: &str, into: &mut [u8]) {
    // SAFETY: the host reads the name, and writes only within the buffer.
    unsafe { imports::read_file(name.as_ptr(), name.len(), into.as_mut_ptr(), into.len()) }
}

pub fn write_file(name: &str, header: &[u8], table: &[u8]) {
    // SAFETY: the host only reads the three slices.
    unsafe {
        imports::write_file(name.as_ptr(), name.len(), header.as_ptr(), header.len(), table.as_ptr(), table.len())
    }
}
