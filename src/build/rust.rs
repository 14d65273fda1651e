//! Builds Rust. `judge` never parses a learner's file: the compiler's errors steer it between the
//! forms that the file may have.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempPath;

use super::compiler::Outcome;
use super::errors::{Cause, Failure};
use super::harness::{Crate, Form};
use super::layout::{PROJECT_FOLDER, SOURCE_FILE, beside_root, renaming_flags};
use super::program::Start;
use super::rustc::{self, Message};
use super::tools::Tools;
use super::{Builder, Built, CompileError, Profile, Program, Unit, write_files};
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::formats::Overflow;
use crate::kit::project::LIBRARY;

pub(super) const PROGRAM_FILE: &str = "program";
const LIBRARY_FILE: &str = "libown.rlib";

impl Builder {
    pub(super) fn build_with_rustc(
        &self,
        unit: Unit,
        tools: &Arc<Tools>,
    ) -> Result<Built<Program>> {
        let form = Form::likely(&unit.sources.main.text);
        let files = Crate::new(unit.sources, unit.call, form).files;
        let names = renaming_flags(unit.sources);
        let key = self.identity.with(Digest::of_value(&(names, code_flags(unit), files)));
        let is_kept = unit.profile != Profile::Throwaway;
        let program = |file: TempPath, is_static: bool| {
            let start = match unit.call {
                Some(_) => Start::Harness { file, with_backtraces: unit.profile == Profile::Debug },
                None => Start::Executable(file),
            };
            let libraries = if is_static { Vec::new() } else { self.toolchain.library_paths() };
            Built::Ready(Program::new(key, tools.clone(), start, libraries))
        };
        if let Some((file, note)) = is_kept.then(|| self.cache.read_file(key, "")).flatten() {
            return Ok(program(file, note == [1]));
        }
        let (folder, error) = self.compile_somewhere(unit, form)?;
        match error {
            // Copying code from a web page turns its spaces into no-break ones.
            Some(CompileError { cause: Cause::NoBreakSpace, .. })
                if unit.sources.files().any(|file| file.text.contains('\u{a0}')) =>
            {
                drop(folder);
                let mut sources = unit.sources.clone();
                sources.files_mut().for_each(|file| file.text = file.text.replace('\u{a0}', " "));
                self.build_with_rustc(Unit { sources: &sources, ..unit }, tools)
            }
            Some(error) => Ok(Built::Rejected(error)),
            None => {
                let is_static = self.links_statically()?;
                let built = (*folder).as_ref().join(PROGRAM_FILE);
                let file = match is_kept {
                    true => self.cache.write_file(key, &built, "", &[u8::from(is_static)])?,
                    false => self.cache.hold(&built, "")?,
                };
                Ok(program(file, is_static))
            }
        }
    }

    /// Compiles in the file's own workspace if it has one, and otherwise in a new folder.
    fn compile_somewhere(
        &self,
        unit: Unit,
        form: Form,
    ) -> Result<(Box<dyn AsRef<Path> + '_>, Option<CompileError>)> {
        if let Profile::Edited(path) = unit.profile
            && let Ok(path) = path.canonicalize()
            && let Some(workspace) =
                self.cache.workspace(self.identity.with(path.as_os_str().as_encoded_bytes()))
        {
            match self.search_forms(unit, form, workspace.as_ref(), true) {
                Err(error) if unit.cancel.is_set() => return Err(error),
                // Damaged incremental state can cause anything, so start again without it.
                Err(_) | Ok(Some(CompileError { cause: Cause::Unknown, .. })) => {
                    workspace.discard()
                }
                Ok(error) => return Ok((Box::new(workspace), error)),
            }
        }
        let folder = self.cache.folder()?;
        let error = self.search_forms(unit, form, folder.path(), false)?;
        Ok((Box::new(folder), error))
    }

    /// Tries the forms that the file could have, guided by what the compiler objects to.
    fn search_forms(
        &self,
        unit: Unit,
        mut form: Form,
        folder: &Path,
        incremental: bool,
    ) -> Result<Option<CompileError>> {
        let mut shown = None;
        // Cargo.toml is not read, so a project's library goes by whatever name main.rs uses for it.
        let mut library_names = Vec::new();
        for edition in ["2024", "2021"] {
            let mut first_callee = None;
            let failure = loop {
                let written = Crate::new(unit.sources, unit.call, form);
                let messages = match self.compile(
                    unit,
                    &written,
                    &library_names,
                    edition,
                    folder,
                    incremental,
                )? {
                    Outcome::Built => return Ok(None),
                    Outcome::Stopped(limit) => {
                        return Ok(Some(CompileError::limit(limit, unit.limit_ms)));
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
                } else if first_callee.is_none() && failure.is_only_in_the_call() {
                    form.is_method = !form.is_method;
                    first_callee = Some(failure);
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
        Ok(shown.map(|failure| failure.explain()))
    }

    fn compile(
        &self,
        unit: Unit,
        written: &Crate,
        library_names: &[String],
        edition: &str,
        folder: &Path,
        incremental: bool,
    ) -> Result<Outcome<Vec<Message>>> {
        let runtime = self.runtime()?;
        let mut flags = code_flags(unit);
        flags.extend(runtime.link_flags.iter().cloned());
        flags.extend(incremental.then(|| "-Cincremental=state".to_owned()));
        flags.extend(renaming_flags(unit.sources));
        let linking = link(written, edition, folder)?;
        if !library_names.is_empty() {
            let root = beside_root(LIBRARY);
            let kind = "--crate-type=rlib";
            let own = [&root, "--crate-name=own", kind, "--edition", edition, "-o", LIBRARY_FILE];
            let flags = [&flags[..], &own.map(str::to_owned)].concat();
            match rustc::run(self, &flags, None, folder, unit.limit_ms, unit.cancel)? {
                Outcome::Built => {}
                failed => return Ok(failed),
            }
        }
        flags.extend(library_names.iter().map(|name| format!("--extern={name}={LIBRARY_FILE}")));
        flags.extend(linking);
        rustc::run(self, &flags, Some(&runtime.library), folder, unit.limit_ms, unit.cancel)
    }
}

/// Writes a crate into `folder`, and gives the flags that link it into `PROGRAM_FILE` there.
pub(super) fn link(written: &Crate, edition: &str, folder: &Path) -> Result<[String; 7]> {
    // A workspace may still have a module that the learner has since deleted.
    let _ = fs::remove_dir_all(folder.join(PROJECT_FOLDER));
    write_files(folder, &written.files)?;
    let _ = fs::remove_file(folder.join(PROGRAM_FILE));
    let kind = "--crate-type=bin";
    Ok([SOURCE_FILE, "--crate-name=solution", kind, "--edition", edition, "-o", PROGRAM_FILE]
        .map(str::to_owned))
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
    let overflow = format!("-Coverflow-checks={checks}");
    profile.iter().map(|flag| (*flag).to_owned()).chain([overflow]).collect()
}
