//! Measures one call, for `judge bench`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

static BLOCKS: AtomicU64 = AtomicU64::new(0);

/// A counted build calls this at every basic block. An atomic addition would be several times
/// slower, so threads that run side by side lose some of their counts.
#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_pc() {
    BLOCKS.store(BLOCKS.load(Relaxed) + 1, Relaxed);
}

pub struct Meter(u64, Instant);

impl Meter {
    #[inline(never)]
    pub fn start() -> Self {
        Self(BLOCKS.load(Relaxed), Instant::now())
    }

    /// The blocks entered and the nanoseconds passed since the start.
    #[inline(never)]
    pub fn read(self) -> (u64, u64) {
        (BLOCKS.load(Relaxed) - self.0, self.1.elapsed().as_nanos() as u64)
    }
}
