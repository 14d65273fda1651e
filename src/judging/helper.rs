//! Programs that run beside judging and never decide a verdict, such as a trace.

use super::{Failure, Oracle};
use crate::build::{Call, CompileError, Profile, Program};
use crate::error::{Diagnostic, Place, Result};
use crate::kit::Source;

pub struct Helper<'a> {
    oracle: &'a Oracle<'a>,
    source: Source,
    program: Program,
}

impl<'a> Oracle<'a> {
    pub fn build_with(
        &self,
        source: &Source,
        call: &Call,
        profile: Profile,
    ) -> Result<Result<Program, CompileError>> {
        self.engine.builder.build(self.unit(source, call, profile))
    }

    /// Builds one of the problem's own files. Whatever goes wrong with it is the kit's error.
    pub fn helper(&'a self, source: Source, call: &Call) -> Result<Helper<'a>> {
        let built = self.build_with(&source, call, Profile::Optimised)?;
        let program = built.map_err(|error| error.in_kit_file(&source))?;
        Ok(Helper { oracle: self, source, program })
    }
}

impl CompileError {
    pub fn in_kit_file(self, source: &Source) -> Diagnostic {
        let place = Place { line: self.line, ..Place::file(&source.label) };
        Diagnostic::new(format!("this file does not compile:\n{}", self.text)).at(place)
    }
}

impl Helper<'_> {
    /// Runs it in a fresh process. `who` is what an error calls this run.
    pub fn ask<T>(&self, who: &str, input: &[u8], read: impl Fn(&[u8]) -> Option<T>) -> Result<T> {
        let limits = self.oracle.generous_limits();
        let run = self.oracle.engine.run_one(&self.program, input, limits, &|| false)?;
        let reply = run.reply.and_then(|bytes| read(&bytes).ok_or(Failure::Garbled));
        Ok(reply.map_err(|failure| self.oracle.blame(&self.source, who, &failure, limits))?)
    }
}
