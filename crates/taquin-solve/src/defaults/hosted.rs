//! The defaults of WebAssembly, which has no operating system to ask.

use taquin_core::host::Host;
use taquin_search::Cache;

/// There are no folders. A host gives its own storage to [`Tables::in_storage`](crate::Tables::in_storage).
pub fn cache() -> Option<Cache> {
    None
}

/// The bytes that tables and searches may use.
pub fn memory() -> u64 {
    super::WASM_MEMORY
}

/// A seed from the host, short enough to type and to survive JSON.
pub fn fresh_seed() -> u64 {
    (Host::installed().random)().into()
}
