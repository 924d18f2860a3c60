//! Refusing work that will not fit in memory. An allocation that failed halfway would end the process.

/// Room for what no estimate counts: threads' stacks and heaps, and the driver's shader compiler.
const SPARE_BYTES: u64 = 200_000_000;
/// Work smaller than this is not worth the question.
const SMALL_BYTES: u64 = 16_000_000;

/// Work that needs more memory than the process may have.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{what} needs about {megabytes} MB of memory, and that much is not to be had")]
pub struct OutOfMemory {
    what: String,
    megabytes: u64,
}

/// Asks the system for `bytes` without touching them, and gives them back. `what` names the work.
pub(crate) fn ensure(bytes: u64, what: impl FnOnce() -> String) -> Result<(), OutOfMemory> {
    if bytes < SMALL_BYTES {
        return Ok(());
    }
    let needed = bytes + SPARE_BYTES;
    let mut trial = Vec::<u8>::new();
    let granted = trial.try_reserve_exact(usize::try_from(needed).unwrap_or(usize::MAX));
    // The compiler may otherwise leave an unused allocation out.
    std::hint::black_box(&trial);
    granted.map_err(|_| OutOfMemory { what: what(), megabytes: needed / 1_000_000 })
}
