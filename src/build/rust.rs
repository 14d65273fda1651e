//! Builds Rust, or finds it in the cache.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempPath;

use super::clippy::{Compilation, Steps};
use super::compiler::Outcome;
use super::errors::Cause;
use super::forms::{Compiled, Reading, Tried};
use super::harness::{Crate, Form};
use super::layout::{PROJECT_FOLDER, SOURCE_FILE, beside_root, renaming_flags};
use super::program::Start;
use super::rustc;
use super::tests::test_crate;
use super::tools::Tools;
use super::warnings;
use super::{Builder, Built, CompileError, Profile, Program, Target, Unit, write_files};
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::formats::Overflow;
use crate::kit::project::LIBRARY;

pub(super) const PROGRAM_FILE: &str = "program";
const LIBRARY_FILE: &str = "libown.rlib";
pub(super) const STRIP: &str = "-Cstrip=symbols";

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
        let (folder, built) = self.compile_somewhere(unit)?;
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
            Built::Ready(Compiled { steps, warnings, .. }) => {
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

    pub(super) fn compile(
        &self,
        unit: Unit,
        reading: &Reading,
        folder: &Path,
        incremental: bool,
    ) -> Result<Tried> {
        let written = written(unit, reading.form);
        let linking = link(&written, &reading.edition, folder)?;
        let passes = self.passes(unit, &reading.library_names, &reading.edition, &linking)?;
        let steps = Steps { written, passes };
        let crates = self.crates(unit)?;
        // The quick link leaves out the symbols that a backtrace needs.
        let is_stripped = steps.passes.iter().flatten().any(|flag| flag == STRIP);
        let is_linked = is_stripped && !matches!(unit.target, Target::Library(_));
        let linker = is_linked.then(|| self.quick_linker()).flatten();
        let mut printed = String::new();
        for mut flags in steps.passes.clone() {
            flags.extend(warnings::flags());
            flags.extend(incremental.then(|| "-Cincremental=state".to_owned()));
            let mut job = rustc::job(self, &flags, &crates, folder, unit.limit_ms);
            linker.iter().for_each(|linker| linker.serve(&mut job));
            match rustc::run(self, job, unit.cancel)? {
                Outcome::Built(more) => printed += &more,
                failed => return Ok((steps, failed)),
            }
        }
        Ok((steps, Outcome::Built(printed)))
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
        Profile::Quick | Profile::Switched(_) => {
            &["-Copt-level=0", "-Cdebug-assertions=off", STRIP]
        }
        Profile::Counted => &[
            "-Copt-level=3",
            STRIP,
            "-Ccodegen-units=1",
            "-Cpasses=sancov-module",
            "-Cllvm-args=-sanitizer-coverage-level=3",
            "-Cllvm-args=-sanitizer-coverage-trace-pc",
        ],
        Profile::Mir(_) => &["--emit=mir"],
        // These are built many at a time. One unit needs no ThinLTO pass, so it takes less CPU time.
        Profile::Throwaway => &["-Copt-level=3", STRIP, "-Ccodegen-units=1"],
        _ => &["-Copt-level=3", STRIP],
    };
    let overflow = format!("-Coverflow-checks={checks}");
    // Clippy sets this, so without it a solution could show clippy other code.
    let cfg = unit.is_linted.then_some(&"--cfg=clippy");
    profile.iter().chain(cfg).map(|flag| (*flag).to_owned()).chain([overflow]).collect()
}
