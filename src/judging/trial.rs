//! An input with its right answer, and how reports show them.

use std::sync::Arc;

use crate::blob::Blob;
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::formats::Fingerprint;
use crate::kit::{Deferred, Exact, Origin, Problem, Series};

#[derive(Clone)]
pub struct Trial {
    pub input: Blob,
    /// With a fingerprint, this is only the answer's hash.
    pub expected: Blob,
    pub fingerprint: Option<Arc<Fingerprint>>,
    /// For the comparison or the checker.
    pub flags: Vec<String>,
    /// How one of the problem's generators made the input, if it was given a size.
    pub origin: Option<Arc<Origin>>,
}

impl Trial {
    pub fn new(input: Blob, expected: Blob) -> Self {
        Self { input, expected, fingerprint: None, flags: Vec::new(), origin: None }
    }

    pub(super) fn in_series(series: &Series, index: usize, input: Blob, expected: Blob) -> Self {
        Self {
            fingerprint: series.records.get(index).and_then(|record| record.fingerprint.clone()),
            flags: series.flags.clone(),
            origin: Some(series.origin(index).into()),
            ..Self::new(input, expected)
        }
    }

    pub fn digest(&self) -> Result<Digest> {
        Ok(self.input.digest()?.with(self.expected.digest()?).with(Digest::of_parts(&self.flags)))
    }

    pub(super) fn expected_bytes(&self) -> u64 {
        self.fingerprint.as_ref().map_or(self.expected.size(), |expected| expected.bytes)
    }

    /// Whether reports show only the start of this input or answer. One that was written is whole.
    pub fn is_outlined(&self, value: &Blob) -> bool {
        self.origin.is_some() && value.is_large()
    }

    pub fn show_input(&self, problem: &Problem) -> Deferred {
        if self.is_outlined(&self.input) {
            return problem.notation().outline_input(&self.input).into();
        }
        Deferred::input(problem, &self.input)
    }

    pub fn show_expected(&self, problem: &Problem) -> Deferred {
        let digest = self
            .fingerprint
            .as_ref()
            .and_then(|expected| Some(Exact::of(problem, &self.flags)?.show(expected).into()));
        digest.unwrap_or_else(|| self.show_answer(problem, &self.expected))
    }

    pub(super) fn show_answer(&self, problem: &Problem, answer: &Blob) -> Deferred {
        if self.is_outlined(answer) {
            return problem.notation().outline_answer(answer).into();
        }
        Deferred::answer(problem, answer, self.expected_bytes())
    }
}
