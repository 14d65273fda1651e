//! The warnings and errors of an import, collected so that one run reports them all.

use serde::Serialize;

use crate::error::{Diagnostic, Error, Result};

const MOST_REFUSALS: usize = 20;

/// A part of the package that the kit does not have.
#[derive(Serialize)]
pub struct Omission {
    /// From the top of the package.
    pub path: String,
    pub reason: String,
}

#[derive(Default)]
pub struct Notes {
    pub left_behind: Vec<Omission>,
    pub warnings: Vec<Diagnostic>,
    refusals: Vec<Diagnostic>,
}

impl Notes {
    pub fn leave(&mut self, path: impl Into<String>, reason: impl Into<String>) {
        self.left_behind.push(Omission { path: path.into(), reason: reason.into() });
    }

    pub fn refuse(&mut self, refusal: Diagnostic) {
        if self.refusals.len() < MOST_REFUSALS && !self.refusals.contains(&refusal) {
            self.refusals.push(refusal);
        }
    }

    /// Returns the value. An error is recorded as a refusal, and gives `None`.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        let refuse = |error: Error| error.diagnostics.into_iter().for_each(|one| self.refuse(one));
        result.map_err(Into::into).map_err(refuse).ok()
    }

    pub(super) fn unless_refused(&mut self) -> Result<()> {
        Error::unless_empty(std::mem::take(&mut self.refusals))
    }
}
