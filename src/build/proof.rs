//! Tells a broken program from a broken machine, by building and running a correct one.

use std::sync::Arc;
use std::time::Duration;

use super::tools::{Tools, unusable};
use super::{Builder, Built, PROOF_LIMIT_MS, Profile, Program, Unit};
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::formats::Overflow;
use crate::kit::languages::Language;
use crate::kit::{Limits, SourceSet};
use crate::sandbox::{Budget, CANNOT_START, Ending};
use crate::words::{clipped, grouped};

/// Class paths and shell scripts give these a meaning of their own.
const SPECIAL_IN_PATHS: [char; 5] = [':', '*', '{', '?', '['];

impl Builder {
    /// Fails unless the language's starter builds and runs.
    pub fn prove(&self, language: &Arc<Language>) -> Result<()> {
        let tools = self.tools(language)?;
        self.prove_once(&tools, usual_mib(&tools))
    }

    /// Call this before blaming a program for how it ended: a runtime that cannot start under this
    /// memory limit, or at all, looks just like a program that crashes.
    pub fn prove_after(&self, program: &Program, ending: Ending, memory_mib: u64) -> Result<()> {
        match ending {
            Ending::Exited(CANNOT_START) => {
                self.try_starter(&program.tools, memory_mib, Profile::Optimised)
            }
            // Building the runtime proved that Rust's programs start.
            _ if program.language().is_built_by_rustc() => Ok(()),
            _ => self.prove_once(&program.tools, memory_mib),
        }
    }

    /// Fails unless this machine can build and run a program right now.
    pub(super) fn prove_now(&self, tools: &Arc<Tools>) -> Result<()> {
        self.try_starter(tools, usual_mib(tools), Profile::Throwaway)
    }

    fn prove_once(&self, tools: &Arc<Tools>, memory_mib: u64) -> Result<()> {
        let setting = Digest::of_value(&(self.sandbox.protections(), memory_mib));
        let key = self.identity.with(tools.identity).with(setting);
        if self.cache.read(key).is_none() {
            self.try_starter(tools, memory_mib, Profile::Optimised)?;
            self.cache.write(key, &[]);
        }
        Ok(())
    }

    fn try_starter(&self, tools: &Arc<Tools>, memory_mib: u64, profile: Profile) -> Result<()> {
        let language = &tools.language;
        if language.is_built_by_rustc() {
            return self.prove_linking();
        }
        let sources =
            SourceSet::single(format!("starter.{}", language.extension()), &language.starter);
        let unit = Unit {
            sources: &sources,
            language,
            target: super::Target::Program,
            overflow: Overflow::Panic,
            is_linted: false,
            profile,
            limit_ms: PROOF_LIMIT_MS,
            cancel: Cancel::never(),
        };
        let program = match self.build_with_commands(unit, tools)? {
            Built::Ready(program) => program,
            Built::Rejected(error) => return Err(self.broken(language, "build", &error.text)),
        };
        let budget = Budget::of(Duration::from_secs(30), memory_mib, 1 << 20);
        let run = self.sandbox.run(&program.job(budget), &Blob::empty(), Cancel::never())?;
        let ending = run.measurement.ending;
        if run.measurement.exceeded.is_none() && ending == Ending::Exited(0) {
            return Ok(());
        }
        let limit = format!("under a memory limit of {} MiB", grouped(memory_mib));
        Err(self.broken(language, "run", &format!("{limit}, it {ending}\n{}", run.printed())))
    }

    fn broken(&self, language: &Language, verb: &str, cause: &str) -> Error {
        let lead = format!("this machine cannot {verb} a correct {} program", language.name);
        let message = format!("{lead}:\n{}", clipped(cause.trim(), 1000));
        let cache = self.cache.root().to_string_lossy();
        let Some(special) = cache.chars().find(|c| SPECIAL_IN_PATHS.contains(c)) else {
            return unusable(language, message);
        };
        let help = format!(
            "the cache's path, {cache}, holds `{special}`, which some tools misread; set JUDGE_CACHE_DIR to a folder with a plainer path"
        );
        Error::judge(Diagnostic::new(message).help(help))
    }
}

fn usual_mib(tools: &Tools) -> u64 {
    Limits::default().memory_mib + tools.language.extra_mib
}
