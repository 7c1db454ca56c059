//! The defaults that come from the operating system.

use std::path::PathBuf;

use etcetera::BaseStrategy;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};
use taquin_search::Cache;

/// Where tables are kept: `TAQUIN_CACHE_DIR`, or `taquin` in the user's cache folder. `None` if there is neither.
pub fn cache() -> Option<Cache> {
    let given = std::env::var_os("TAQUIN_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    given.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("taquin"))).map(Cache::new)
}

/// The bytes that tables and searches may use: half of what is free, within the limits of this process's control
/// groups, such as a container's or a batch job's.
pub fn memory() -> u64 {
    /// For a system that will not say.
    const MODEST: u64 = 1 << 30;
    let Ok(mut system) = System::new() else { return MODEST / 2 };
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // On macOS, `available_memory` includes what other programs are using.
    let free = match system.total_memory() {
        0 => MODEST,
        total => total.saturating_sub(system.used_memory()),
    };
    free.min(room_in_control_groups(&mut system).unwrap_or(u64::MAX)) / 2
}

fn room_in_control_groups(system: &mut System) -> Option<u64> {
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let limits = system.process(pid)?.cgroup_limits()?;
    // A group's `free_memory` counts its file cache as used, although that is given up on demand.
    Some(limits.total_memory.saturating_sub(limits.rss))
}

/// A seed from the operating system, short enough to type and to survive JSON.
pub fn fresh_seed() -> u64 {
    getrandom::u32().expect("the operating system has a source of randomness").into()
}
