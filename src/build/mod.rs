//! Turns source files into a cached program.

mod cache;
mod clippy;
mod commands;
mod compiler;
mod editions;
mod errors;
mod foreign;
mod forms;
mod harness;
mod java;
mod layout;
mod linters;
mod program;
mod proof;
mod quick_link;
mod reexports;
#[allow(dead_code, reason = "solvers use it; here it is only linted and tested")]
pub mod runtime;
mod rust;
mod rustc;
mod rustfmt;
mod setup;
#[cfg(test)]
#[allow(dead_code, reason = "solvers use it; here it is only linted")]
mod supplied_nodes;
mod supplied_types;
mod target;
#[cfg(test)]
#[allow(dead_code, reason = "tests problems use it; here it is only linted")]
mod test_attribute;
mod tests;
mod toolchain;
mod tools;
mod unsafe_code;
mod warnings;
pub mod words;

use std::borrow::Cow;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tempfile::TempPath;

pub use cache::Cache;
pub use clippy::{Compilation, Subject};
pub use editions::EDITIONS;
pub use errors::{CompileError, Spot, place_of_function};
pub use foreign::Foreign;
pub use harness::Call;
pub use program::{Program, blamed_place};
pub use reexports::foreign_reexport;
pub use target::Target;
pub use tests::Listed;
pub use toolchain::Toolchain;
pub use unsafe_code::unsafe_code;
pub use warnings::Warning;

use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::kit::SourceSet;
use crate::kit::formats::Overflow;
use crate::kit::languages::Language;
use crate::sandbox::Sandbox;
use errors::Cause;
use setup::Runtime;
use tools::Tools;

/// The source of the node types that a solution may use without defining them.
pub const SUPPLIED_NODES: &str = include_str!("supplied_nodes.rs");
/// For compiling `judge`'s own code, which a slow machine must not fail.
pub const PROOF_LIMIT_MS: u64 = 300_000;

type Found = (Arc<Language>, Result<Arc<Tools>>);

pub struct Builder {
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    toolchain: Toolchain,
    static_linking: bool,
    identity: Digest,
    runtime: OnceLock<Result<Runtime>>,
    quick_linker: OnceLock<Option<quick_link::Linker>>,
    /// The macro behind `#[test]`.
    attribute: OnceLock<Result<TempPath>>,
    /// The toolchains that have been looked for.
    tools: Mutex<Vec<Found>>,
}

/// One program to build.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub sources: &'a SourceSet,
    pub language: &'a Arc<Language>,
    pub target: Target<'a>,
    pub overflow: Overflow,
    /// Whether clippy may be asked about it.
    pub is_linted: bool,
    pub profile: Profile<'a>,
    pub limit_ms: u64,
    pub cancel: Cancel<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile<'a> {
    Optimised,
    /// Optimised, and reusing the work done for earlier versions of the file at this path.
    Edited(&'a Path),
    /// Optimised, and not worth a place in the cache.
    Throwaway,
    /// Not optimised, so that it builds sooner.
    Quick,
    /// With a backtrace for each panic.
    Debug,
    /// Optimised, and counting each basic block that it enters.
    Counted,
    /// Not optimised and not kept: many versions of a solution, of which some may not compile.
    Switched(Edition),
    /// No program, but the compiler's MIR, which has the type of each variable.
    Mir(Edition),
}

pub type Edition = &'static str;

impl Profile<'_> {
    /// The only edition to try, if there is one.
    fn edition(self) -> Option<Edition> {
        if let Self::Switched(edition) | Self::Mir(edition) = self { Some(edition) } else { None }
    }
}

/// How a build ended, when the machine was not at fault.
pub enum Built<T> {
    Ready(T),
    Rejected(CompileError),
}

impl<T> Built<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Built<U> {
        match self {
            Self::Ready(built) => Built::Ready(change(built)),
            Self::Rejected(error) => Built::Rejected(error),
        }
    }

    pub fn ready(self) -> Option<T> {
        if let Self::Ready(built) = self { Some(built) } else { None }
    }

    /// For one of the problem's own programs, where a compile error is an error in the kit.
    pub fn in_kit(self, sources: &SourceSet) -> Result<T> {
        match self {
            Self::Ready(built) => Ok(built),
            Self::Rejected(error) => Err(error.in_kit(sources).into()),
        }
    }
}

impl Builder {
    pub fn new(
        toolchain: Toolchain,
        sandbox: Arc<Sandbox>,
        cache: Arc<Cache>,
        static_linking: bool,
    ) -> Self {
        let identity =
            setup::runtime_digest().with(toolchain.identity).with([u8::from(static_linking)]);
        Self {
            sandbox,
            cache,
            toolchain,
            static_linking,
            identity,
            runtime: OnceLock::new(),
            quick_linker: OnceLock::new(),
            attribute: OnceLock::new(),
            tools: Mutex::default(),
        }
    }

    pub fn toolchain(&self) -> &Toolchain {
        &self.toolchain
    }

    /// Covers everything that all builds depend on.
    pub fn identity(&self) -> Digest {
        self.identity
    }

    /// Covers the versions of `judge` and Rust, and is the same on every machine that has them.
    pub fn portable_identity(&self) -> Digest {
        setup::runtime_digest().with(&self.toolchain.release)
    }

    /// Covers a language's table and its toolchain. Fails with what to install, if it has none here.
    pub fn tools_identity(&self, language: &Arc<Language>) -> Result<Digest> {
        self.tools(language).map(|tools| tools.identity)
    }

    pub fn has_missed_a_language(&self) -> bool {
        let known = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().any(|(_, found)| found.is_err())
    }

    fn tools(&self, language: &Arc<Language>) -> Result<Arc<Tools>> {
        let mut known = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = known.iter().find(|(other, _)| other == language) {
            return found.clone();
        }
        let found = Tools::find(language, &self.cache).map(Arc::new);
        known.push((language.clone(), found.clone()));
        found
    }

    pub fn build(&self, unit: Unit) -> Result<Built<Program>> {
        let sources = match unit.target {
            Target::Program => unit.sources.rooted_at("main"),
            Target::Called(call) => unit.sources.rooted_at(&call.function),
            Target::Foreign(_) | Target::Library(_) | Target::Tests { .. } => {
                Cow::Borrowed(unit.sources)
            }
        };
        let unit = Unit { sources: &sources, ..unit };
        let tools = self.tools(unit.language)?;
        let is_rustc = unit.target.is_rust() || unit.language.is_built_by_rustc();
        let built = match is_rustc {
            true => self.build_with_rustc(unit, &tools)?,
            false => self.build_with_commands(unit, &tools)?,
        };
        if matches!(built, Built::Rejected(_)) {
            self.check_types(unit, &tools)?;
        }
        match &built {
            // With no place in the source, it is the learner's only if this machine can build now.
            Built::Rejected(error) if error.cause == Cause::Unknown => self.prove_now(&tools)?,
            Built::Rejected(_) if !is_rustc => self.prove(unit.language)?,
            _ => {}
        }
        Ok(built)
    }
}

fn write_files(folder: &Path, files: &[(String, String)]) -> Result<()> {
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .writing(&path)
    })
}
