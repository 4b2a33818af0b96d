//! What this machine has to spare. Each is asked once, before a search has taken any of it.

use std::sync::LazyLock;

pub(crate) fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// What tables may take, with room left for stacks and all else.
pub(crate) fn free_memory_mb() -> usize {
    static FREE: LazyLock<usize> = LazyLock::new(|| {
        // The process may be held to less than the system has, as by `ulimit -v`.
        let mut sizes = std::iter::successors(Some(free_bytes()), |bytes| Some(bytes / 4 * 3));
        let is_granted = |&bytes: &usize| {
            let mut probe = Vec::<u8>::new();
            let is_granted = probe.try_reserve_exact(bytes).is_ok();
            std::hint::black_box(probe);
            is_granted
        };
        sizes.find(is_granted).map_or(0, |bytes| (bytes >> 20) / 8 * 7)
    });
    *FREE
}

/// These systems grant more than they have, and end a process that uses it.
#[cfg(unix)]
fn free_bytes() -> usize {
    let Ok(mut system) = sysinfo::System::new() else { return isize::MAX as usize };
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    system.available_memory().min(container).try_into().unwrap_or(usize::MAX)
}

/// Windows grants only what it has. A browser never takes back what a probe was granted.
#[cfg(not(unix))]
fn free_bytes() -> usize {
    if cfg!(windows) { isize::MAX as usize } else { 0 }
}
