//! A problem's own Rust function that is not a solution, such as its generator or its trace.

use super::drivers::Calls;
use super::{Engine, Failure, Lazy, batch, force};
use crate::blob::Blob;
use crate::build::{Built, Call, CompileError, Profile};
use crate::error::{Diagnostic, Error, Place, Result};
use crate::kit::{Limits, Problem, SourceSet};

pub struct Helper<'a> {
    label: String,
    pub(super) limits: Limits,
    calls: Lazy<'a, Calls<'a>>,
}

impl<'a> Helper<'a> {
    pub fn new(
        engine: &'a Engine<'a>,
        problem: &'a Problem,
        sources: SourceSet,
        call: Call,
    ) -> Self {
        Self::with_errors(engine, problem, sources, call, CompileError::in_kit)
    }

    /// `explain` turns a compile error into an error in the kit.
    pub(super) fn with_errors(
        engine: &'a Engine<'a>,
        problem: &'a Problem,
        sources: SourceSet,
        call: Call,
        explain: impl FnOnce(CompileError, &SourceSet) -> Diagnostic + Send + 'a,
    ) -> Self {
        let label = sources.label().to_owned();
        let build =
            move || match Calls::build(engine, problem, &sources, &call, Profile::Optimised)? {
                Built::Ready(calls) => Ok(calls),
                Built::Rejected(error) => Err(explain(error, &sources).into()),
            };
        let limits = engine.scaled(problem.limits).generous();
        Self { label, limits, calls: Lazy::new(Box::new(build)) }
    }

    pub fn build(&self) -> Result<()> {
        force(&self.calls).map(drop)
    }

    /// `who` is what an error calls this run.
    pub fn ask<T>(&self, who: &str, input: Blob, read: impl Fn(&[u8]) -> Option<T>) -> Result<T> {
        let failed = |_, failure: &Failure| self.blame(who, failure).into();
        Ok(self.ask_each(&[input], read, failed)?.swap_remove(0))
    }

    /// One result for each input. `failed` makes the error for the first input that has none.
    pub(super) fn ask_each<T>(
        &self,
        inputs: &[Blob],
        read: impl Fn(&[u8]) -> Option<T>,
        failed: impl Fn(usize, &Failure) -> Error,
    ) -> Result<Vec<T>> {
        let replies = batch::replies(force(&self.calls)?, &Vec::from_iter(inputs), self.limits)?;
        let results = replies.into_iter().enumerate().map(|(index, reply)| {
            let answer = reply.map_err(|failure| failed(index, &failure))?;
            read(&answer.bytes()?).ok_or_else(|| failed(index, &Failure::Garbled))
        });
        results.collect()
    }

    pub fn blame(&self, who: &str, failure: &Failure) -> Diagnostic {
        blame(&self.label, who, failure, self.limits)
    }
}

/// The error for one of the problem's own programs that failed.
pub(super) fn blame(label: &str, who: &str, failure: &Failure, limits: Limits) -> Diagnostic {
    let place = failure.place().cloned().unwrap_or_else(|| Place::file(label));
    Diagnostic::new(format!("{who} failed: {}", failure.message(limits))).at(place)
}
