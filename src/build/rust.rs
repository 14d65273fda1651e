//! Builds Rust. `judge` never parses a learner's file: the compiler's errors steer it between the
//! forms that the file may have.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempPath;

use super::clippy::{Compilation, Steps};
use super::compiler::Outcome;
use super::errors::{Cause, Failure};
use super::harness::{Crate, Form};
use super::layout::{PROJECT_FOLDER, SOURCE_FILE, beside_root, renaming_flags};
use super::program::Start;
use super::rustc::{self, Message};
use super::tests::test_crate;
use super::tools::Tools;
use super::warnings::{self, Warning};
use super::{Builder, Built, CompileError, Profile, Program, Target, Unit, write_files};
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::formats::Overflow;
use crate::kit::project::LIBRARY;

pub(super) const PROGRAM_FILE: &str = "program";
const LIBRARY_FILE: &str = "libown.rlib";
/// In the order that they are tried.
pub const EDITIONS: [&str; 2] = ["2024", "2021"];

type Compiled = (Steps, Vec<Warning>);

impl Builder {
    pub(super) fn build_with_rustc(
        &self,
        unit: Unit,
        tools: &Arc<Tools>,
    ) -> Result<Built<Program>> {
        let form = Form::likely(&unit.sources.main.text);
        let files = written(unit, form).files;
        let names = renaming_flags(unit.sources);
        let key = self.identity.with(Digest::of_value(&(
            names,
            code_flags(unit),
            unit.target.flags(),
            files,
        )));
        let key = match unit.target {
            Target::Tests { library, package, .. } => key.with(library.key).with(&package.name),
            _ => key,
        };
        let is_kept = unit.profile != Profile::Throwaway && unit.profile.edition().is_none();
        let extension = if matches!(unit.target, Target::Library(_)) { ".rlib" } else { "" };
        let program = |file: TempPath, is_static: bool, steps: Option<Steps>, warnings| {
            let start = match unit.target {
                Target::Program | Target::Library(_) => Start::Executable(file),
                _ => Start::Harness { file, with_backtraces: unit.profile == Profile::Debug },
            };
            let libraries = if is_static { Vec::new() } else { self.toolchain.library_paths() };
            let mut program = Program::new(key, tools.clone(), start, libraries);
            program.warnings = warnings;
            if let Some(steps) = steps {
                let compilation = Compilation::new(unit, key, steps, &self.crates(unit)?);
                program.compilation = Some(compilation.into());
            }
            Ok(Built::Ready(program))
        };
        if let Some((file, note)) = is_kept.then(|| self.cache.read_file(key, extension)).flatten()
            && let Ok((is_static, steps, warnings)) = serde_json::from_slice(&note)
        {
            return program(file, is_static, steps, warnings);
        }
        let (folder, built) = self.compile_somewhere(unit, form)?;
        match built {
            // Copying code from a web page turns its spaces into no-break ones.
            Built::Rejected(CompileError { cause: Cause::NoBreakSpace, .. })
                if unit.sources.files().any(|file| file.text.contains('\u{a0}')) =>
            {
                drop(folder);
                let mut sources = unit.sources.clone();
                sources.files_mut().for_each(|file| file.text = file.text.replace('\u{a0}', " "));
                self.build_with_rustc(Unit { sources: &sources, ..unit }, tools)
            }
            Built::Rejected(error) => Ok(Built::Rejected(error)),
            Built::Ready((steps, warnings)) => {
                let steps = unit.is_linted.then_some(steps);
                let is_static = self.links_statically()?;
                let built = (*folder).as_ref().join(PROGRAM_FILE);
                let file = match is_kept {
                    true => {
                        let note =
                            serde_json::to_vec(&(is_static, &steps, &warnings)).unwrap_or_default();
                        self.cache.write_file(key, &built, extension, &note)?
                    }
                    false => self.cache.hold(&built, extension)?,
                };
                program(file, is_static, steps, warnings)
            }
        }
    }

    /// Compiles in the file's own workspace if it has one, and otherwise in a new folder.
    fn compile_somewhere(
        &self,
        unit: Unit,
        form: Form,
    ) -> Result<(Box<dyn AsRef<Path> + '_>, Built<Compiled>)> {
        if let Profile::Edited(path) = unit.profile
            && let Ok(path) = path.canonicalize()
            && let key = self.identity.with(path.as_os_str().as_encoded_bytes())
            // Each group of tests has a workspace of its own, where the solution cannot see it.
            && let group = unit.target.library().map_or("", |_| unit.sources.label())
            && let Some(workspace) = self.cache.workspace(key.with(group))
        {
            match self.search_forms(unit, form, workspace.as_ref(), true) {
                Err(error) if unit.cancel.is_set() => return Err(error),
                // Damaged incremental state can cause anything, so start again without it.
                Err(_) | Ok(Built::Rejected(CompileError { cause: Cause::Unknown, .. })) => {
                    workspace.discard()
                }
                Ok(built) => return Ok((Box::new(workspace), built)),
            }
        }
        let folder = self.cache.folder()?;
        let built = self.search_forms(unit, form, folder.path(), false)?;
        Ok((Box::new(folder), built))
    }

    /// Tries the forms that the file could have, guided by what the compiler objects to.
    fn search_forms(
        &self,
        unit: Unit,
        mut form: Form,
        folder: &Path,
        incremental: bool,
    ) -> Result<Built<Compiled>> {
        let mut failures = Vec::new();
        // Cargo.toml is not read, so a project's library goes by whatever name main.rs uses for it.
        let mut library_names = Vec::new();
        let is_class = unit.target.call().is_some_and(|call| call.class.is_some());
        let only = unit.profile.edition();
        for edition in EDITIONS.into_iter().filter(|one| only.is_none_or(|only| only == *one)) {
            let mut first_callee = None;
            let failure = loop {
                let written = written(unit, form);
                let linking = link(&written, edition, folder)?;
                let passes = self.passes(unit, &library_names, edition, &linking)?;
                let messages = match self.compile(unit, &passes, folder, incremental)? {
                    Outcome::Built(printed) => {
                        let warnings = warnings::read(&printed, unit.sources);
                        return Ok(Built::Ready((Steps { written, passes }, warnings)));
                    }
                    Outcome::Stopped(limit) => {
                        return Ok(Built::Rejected(CompileError::limit(limit, unit.limit_ms)));
                    }
                    Outcome::Failed(messages) => messages,
                };
                let failure = Failure::new(unit, written, messages, library_names.clone());
                if let Some(name) = failure.wants_the_library() {
                    library_names.push(name);
                } else if !form.in_module && failure.wants_a_parent_module() {
                    form.in_module = true;
                } else if !form.has_own_types && failure.has_an_ambiguous_name() {
                    form.has_own_types = true;
                } else if first_callee.is_none() && !is_class && failure.is_only_in_the_call() {
                    form.is_method = !form.is_method;
                    first_callee = Some(failure);
                } else {
                    // If the function is not here, the other form has more to say about it.
                    break first_callee.filter(|_| failure.lacks_the_function()).unwrap_or(failure);
                }
            };
            let lacks_a_name = unit.target.library().is_some() && !failure.lacking().is_empty();
            let edition_may_help = !failure.is_only_in_the_call() && !lacks_a_name;
            failures.push(failure);
            if !edition_may_help {
                break;
            }
        }
        let spots = failures.iter().flat_map(Failure::spots).collect();
        Ok(Built::Rejected(CompileError { spots, ..failures[0].explain() }))
    }

    /// The flags for each run of the compiler. A project's own library comes first, if it is used.
    fn passes(
        &self,
        unit: Unit,
        library_names: &[String],
        edition: &str,
        linking: &[String],
    ) -> Result<Vec<Vec<String>>> {
        let mut flags = code_flags(unit);
        flags.extend(self.runtime()?.link_flags.iter().cloned());
        flags.extend(renaming_flags(unit.sources));
        let mut passes = Vec::new();
        if !library_names.is_empty() {
            let root = beside_root(LIBRARY);
            let kind = "--crate-type=rlib";
            let own = [&root, "--crate-name=own", kind, "--edition", edition, "-o", LIBRARY_FILE];
            passes.push([&flags[..], &own.map(str::to_owned)].concat());
        }
        flags.extend(library_names.iter().map(|name| format!("--extern={name}={LIBRARY_FILE}")));
        passes.push([&flags, linking, &unit.target.flags()].concat());
        Ok(passes)
    }

    /// The crates that it may use, apart from its own.
    fn crates<'a>(&'a self, unit: Unit<'a>) -> Result<Vec<(&'a str, &'a Path)>> {
        let mut crates = Vec::new();
        if !matches!(unit.target, Target::Library(_)) {
            crates.push(("judge_runtime", &*self.runtime()?.library));
        }
        if let Some(solution) = unit.target.library() {
            crates.extend([solution, ("judge_attribute", self.attribute()?)]);
        }
        Ok(crates)
    }

    fn compile(
        &self,
        unit: Unit,
        passes: &[Vec<String>],
        folder: &Path,
        incremental: bool,
    ) -> Result<Outcome<Vec<Message>>> {
        let crates = self.crates(unit)?;
        let mut printed = String::new();
        for mut flags in passes.iter().cloned() {
            flags.extend(warnings::flags());
            flags.extend(incremental.then(|| "-Cincremental=state".to_owned()));
            match rustc::run(self, &flags, &crates, folder, unit.limit_ms, unit.cancel)? {
                Outcome::Built(more) => printed += &more,
                failed => return Ok(failed),
            }
        }
        Ok(Outcome::Built(printed))
    }
}

fn written(unit: Unit, form: Form) -> Crate {
    match unit.target {
        Target::Tests { paths, .. } => test_crate(unit.sources, paths),
        target => Crate::new(unit.sources, target.call(), form),
    }
}

/// Writes a crate into `folder`, and gives the flags that link it into `PROGRAM_FILE` there.
pub(super) fn link(written: &Crate, edition: &str, folder: &Path) -> Result<[String; 5]> {
    // A workspace may still have a module that the learner has since deleted.
    let _ = fs::remove_dir_all(folder.join(PROJECT_FOLDER));
    write_files(folder, &written.files)?;
    let _ = fs::remove_file(folder.join(PROGRAM_FILE));
    Ok([SOURCE_FILE, "--edition", edition, "-o", PROGRAM_FILE].map(str::to_owned))
}

fn code_flags(unit: Unit) -> Vec<String> {
    let checks = if unit.overflow == Overflow::Panic { "on" } else { "off" };
    let profile: &[&str] = match unit.profile {
        Profile::Debug => &["-Copt-level=0", "-Cdebuginfo=line-tables-only"],
        Profile::Quick => &["-Copt-level=0", "-Cdebug-assertions=off", "-Cstrip=symbols"],
        Profile::Counted => &[
            "-Copt-level=3",
            "-Cstrip=symbols",
            "-Ccodegen-units=1",
            "-Cpasses=sancov-module",
            "-Cllvm-args=-sanitizer-coverage-level=3",
            "-Cllvm-args=-sanitizer-coverage-trace-pc",
        ],
        Profile::Switched(_) => &["-Copt-level=0", "-Cdebug-assertions=off", "-Cstrip=symbols"],
        Profile::Mir(_) => &["--emit=mir"],
        _ => &["-Copt-level=3", "-Cstrip=symbols"],
    };
    let overflow = format!("-Coverflow-checks={checks}");
    // Clippy sets this, so without it a solution could show clippy other code.
    let cfg = unit.is_linted.then_some(&"--cfg=clippy");
    profile.iter().chain(cfg).map(|flag| (*flag).to_owned()).chain([overflow]).collect()
}
