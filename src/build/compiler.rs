//! One confined run of any language's compiler.

use std::time::Duration;

use super::Builder;
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::sandbox::{Budget, Captured, Ending, Exceeded, Job};

pub(super) const MEMORY_MIB: u64 = 2048;
pub(super) const MESSAGES_MIB: u64 = 16;
const MOST_KEPT_BYTES: u64 = 256 << 10;

pub(super) enum Outcome<E> {
    /// With what it printed, such as warnings.
    Built(String),
    Failed(E),
    Stopped(Exceeded),
}

impl Builder {
    /// `read` finds the errors in what it printed. An error that `has_place` in the source is never
    /// put down to the machine's limits.
    pub(super) fn run_compiler<E>(
        &self,
        job: &Job,
        cancel: Cancel,
        read: impl Fn(&Captured) -> E,
        has_place: impl Fn(&E) -> bool,
    ) -> Result<Outcome<E>> {
        let has_crashed =
            |run: &Captured| run.measurement.ending != Ending::Exited(0) && !has_place(&read(run));
        let run = self.sandbox.run_with(job, &Blob::empty(), cancel, has_crashed)?;
        match (run.measurement.exceeded, run.measurement.ending) {
            (Some(limit), _) => Ok(Outcome::Stopped(limit)),
            (None, Ending::Exited(0)) => Ok(Outcome::Built(run.stderr.preview(MOST_KEPT_BYTES))),
            _ => self.cache.check_room().map(|()| Outcome::Failed(read(&run))),
        }
    }
}

/// What a compiler may use, with the programs that it starts.
pub(super) fn budget(limit_ms: u64) -> Budget {
    let limit = Duration::from_millis(limit_ms);
    // Where its children cannot be seen, a compiler seems idle while they work.
    let idle = if cfg!(target_os = "linux") { 2 * limit } else { 10 * limit };
    Budget { idle, ..Budget::of(limit, MEMORY_MIB, MESSAGES_MIB << 20) }
}
