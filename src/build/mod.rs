//! Turns a source file into a cached executable.

mod cache;
mod compiling;
mod explain;
mod glue;
mod java;
#[allow(dead_code, reason = "solvers use it; here it is only linted and tested")]
pub mod runtime;
mod rustc;
mod setup;
#[cfg(test)]
#[allow(dead_code, reason = "solvers use it; here it is only linted")]
mod supplied_nodes;
mod toolchain;
mod tools;
mod whole;

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

pub use cache::{Cache, Held};
pub use compiling::WholeUnit;
pub use explain::{CompileError, line_of_function};
pub use glue::Call;
pub use setup::Program;
pub use toolchain::Toolchain;
pub use whole::{Whole, blamed_line};

/// The source of the node types that a solution may use without defining them.
pub const SUPPLIED_NODES: &str = include_str!("supplied_nodes.rs");

use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::kit::Source;
use crate::kit::formats::Overflow;
use crate::kit::languages::Language;
use crate::sandbox::{Protections, Sandbox};
use glue::{Crate, Form};
use rustc::Outcome;
use setup::Runtime;
use tools::Tools;

type Found = (Arc<Language>, Result<Arc<Tools>>);

/// Layers that can be switched off, to try the paths that other machines take.
#[derive(Debug, Clone, Copy)]
pub struct Features {
    pub protections: Protections,
    pub static_linking: bool,
}

pub struct Builder {
    // The launchers must end before the cache removes their scratch folder.
    pub sandbox: Sandbox,
    pub cache: Cache,
    pub toolchain: Toolchain,
    static_linking: bool,
    /// Covers everything that all builds depend on.
    pub identity: Digest,
    runtime: OnceLock<Result<Runtime>>,
    /// The other languages' toolchains that have been looked for.
    tools: Mutex<Vec<Found>>,
}

/// One file to build.
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    pub source: &'a Source,
    pub call: &'a Call,
    pub overflow: Overflow,
    pub profile: Profile<'a>,
    pub limit_ms: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Profile<'a> {
    Optimised,
    /// Optimised, and reusing the work done for earlier versions of the file at this path.
    Edited(&'a Path),
    /// Optimised, and not worth a place in the cache.
    Throwaway,
    /// With the line tables that a backtrace needs.
    Debug,
    /// Optimised, and counting each basic block that it enters.
    Counted,
}

impl Builder {
    pub fn new(features: Features, jobs: usize) -> Result<Self> {
        let cache = Cache::open()?;
        let toolchain = Toolchain::find(&cache)?;
        let sandbox = Sandbox::start(features.protections, cache.scratch(), jobs)
            .doing("start the sandbox")?;
        let Features { static_linking, .. } = features;
        let identity = setup::runtime_digest()
            .with(env!("CARGO_PKG_VERSION"))
            .with(&toolchain.identity)
            .with([u8::from(static_linking)]);
        Ok(Self {
            sandbox,
            cache,
            toolchain,
            static_linking,
            identity,
            runtime: OnceLock::new(),
            tools: Mutex::default(),
        })
    }

    /// Covers the versions of `judge` and Rust, and is the same on every machine that has them.
    pub fn portable_identity(&self) -> Digest {
        setup::runtime_digest().with(env!("CARGO_PKG_VERSION")).with(&self.toolchain.release)
    }

    /// The inner error is the file's fault; the outer one is the machine's.
    pub fn build(&self, unit: Unit) -> Result<Result<Program, CompileError>> {
        match self.build_as_written(unit)? {
            // Copying code from a web page turns its spaces into no-break ones.
            Err(error) if error.summary.ends_with("token: \\u{a0}") => {
                let source =
                    Source { text: unit.source.text.replace('\u{a0}', " "), ..unit.source.clone() };
                self.build_as_written(Unit { source: &source, ..unit })
            }
            built => Ok(built),
        }
    }

    fn build_as_written(&self, unit: Unit) -> Result<Result<Program, CompileError>> {
        let first = Form::likely(&unit.source.text);
        let mut key = self.identity.with(&unit.source.label).with(code_flags(unit).join(" "));
        for (_, text) in Crate::new(&unit.source.text, unit.call, first).files {
            key = key.with(text);
        }
        if unit.profile != Profile::Throwaway
            && let Some(program) = self.cached_program(key)
        {
            return Ok(Ok(program));
        }
        let kept = match unit.profile {
            Profile::Edited(path) => path.canonicalize().ok().and_then(|path| {
                self.cache.workspace(self.identity.with(path.as_os_str().as_encoded_bytes()))
            }),
            _ => None,
        };
        if let Some(workspace) = kept {
            match self.search_forms(unit, first, workspace.path(), true) {
                Ok(Ok(())) => {
                    return self.keep_program(key, unit.profile, workspace.path()).map(Ok);
                }
                Ok(Err(error)) if error.is_from_source => return Ok(Err(error)),
                // Damaged incremental state can cause anything, so start again without it.
                _ => workspace.discard(),
            }
        }
        let folder = self.cache.folder()?;
        match self.search_forms(unit, first, folder.path(), false)? {
            Ok(()) => self.keep_program(key, unit.profile, folder.path()).map(Ok),
            Err(error) if error.is_from_source => Ok(Err(error)),
            // A failure with no place in the file is the learner's only if this machine can build.
            Err(error) => self.prove_linking().map(|()| Err(error)),
        }
    }

    /// Tries the forms that the file could have, guided by what the compiler objects to.
    fn search_forms(
        &self,
        unit: Unit,
        mut form: Form,
        folder: &Path,
        incremental: bool,
    ) -> Result<Result<(), CompileError>> {
        let mut shown = None;
        for edition in ["2024", "2021"] {
            let mut first_callee = None;
            let failure = loop {
                let written = Crate::new(&unit.source.text, unit.call, form);
                let messages = match self.compile(unit, &written, edition, folder, incremental)? {
                    Outcome::Built => return Ok(Ok(())),
                    Outcome::Stopped(limit) => {
                        return Ok(Err(CompileError::limit(limit, unit.limit_ms)));
                    }
                    Outcome::Failed(messages) => messages,
                };
                let failure = explain::Failure::new(unit, written, messages);
                if !form.in_module && failure.wants_a_parent_module() {
                    form.in_module = true;
                } else if !form.has_own_types && failure.has_an_ambiguous_name() {
                    form.has_own_types = true;
                } else if first_callee.is_none() && failure.is_only_in_the_call() {
                    (form.is_method, first_callee) = (!form.is_method, Some(failure));
                } else {
                    // If the function is not here, the other form has more to say about it.
                    break first_callee.filter(|_| failure.lacks_the_function()).unwrap_or(failure);
                }
            };
            let edition_may_help = !failure.is_only_in_the_call();
            shown.get_or_insert(failure);
            if !edition_may_help {
                break;
            }
        }
        Ok(shown.map_or(Ok(()), |failure| Err(failure.explain())))
    }

    fn compile(
        &self,
        unit: Unit,
        written: &Crate,
        edition: &str,
        folder: &Path,
        incremental: bool,
    ) -> Result<Outcome> {
        let runtime = self.runtime()?;
        let mut flags = code_flags(unit);
        flags.extend(runtime.link_flags.iter().cloned());
        flags.extend(incremental.then(|| "-Cincremental=state".to_owned()));
        flags.push(format!(
            "--remap-path-prefix={}={}",
            glue::SOURCE_FILE,
            shown_path(&unit.source.label)
        ));
        self.link_with(&runtime.library, written, edition, flags, folder, unit.limit_ms)
    }

    fn link_with(
        &self,
        library: &Path,
        written: &Crate,
        edition: &str,
        mut flags: Vec<String>,
        folder: &Path,
        limit_ms: u64,
    ) -> Result<Outcome> {
        write_files(folder, &written.files)?;
        let _ = fs::remove_file(folder.join(setup::PROGRAM_FILE));
        flags.extend(
            [
                glue::SOURCE_FILE,
                "--crate-name=solution",
                "--crate-type=bin",
                "--edition",
                edition,
                "-o",
                setup::PROGRAM_FILE,
            ]
            .map(str::to_owned),
        );
        rustc::run(self, &flags, Some(library), folder, limit_ms)
    }
}

/// The name that a file has in its own panics. `--remap-path-prefix` splits at the last `=`.
pub fn shown_path(label: &str) -> String {
    label.replace('=', "_")
}

fn code_flags(unit: Unit) -> Vec<String> {
    let checks = if unit.overflow == Overflow::Panic { "on" } else { "off" };
    let profile: &[&str] = match unit.profile {
        Profile::Debug => &["-Copt-level=0", "-Cdebuginfo=line-tables-only"],
        Profile::Counted => &[
            "-Copt-level=3",
            "-Cstrip=symbols",
            "-Ccodegen-units=1",
            "-Cpasses=sancov-module",
            "-Cllvm-args=-sanitizer-coverage-level=3",
            "-Cllvm-args=-sanitizer-coverage-trace-pc",
        ],
        _ => &["-Copt-level=3", "-Cstrip=symbols"],
    };
    profile
        .iter()
        .map(|flag| (*flag).to_owned())
        .chain([format!("-Coverflow-checks={checks}")])
        .collect()
}

fn write_files(folder: &Path, files: &[(String, String)]) -> Result<()> {
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .writing(&path)
    })
}
