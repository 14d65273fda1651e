//! One confined run of any language's compiler.

use std::cell::Cell;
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
        // The sandbox asks about each run that it makes, and returns the last.
        let last_errors = Cell::new(None);
        let has_crashed = |run: &Captured| {
            let errors = (run.measurement.ending != Ending::Exited(0)).then(|| read(run));
            let has_crashed = errors.as_ref().is_some_and(|errors| !has_place(errors));
            last_errors.set(errors);
            has_crashed
        };
        let run = self.sandbox.run_with(job, &Blob::empty(), cancel, has_crashed)?;
        match (run.measurement.exceeded, last_errors.take()) {
            (Some(limit), _) => Ok(Outcome::Stopped(limit)),
            (None, None) => Ok(Outcome::Built(run.stderr.preview(MOST_KEPT_BYTES))),
            (None, Some(errors)) => self.cache.check_room().map(|()| Outcome::Failed(errors)),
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
