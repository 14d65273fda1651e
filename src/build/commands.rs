//! Builds a program with the commands in its language's table.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::compiler::{MEMORY_MIB, Outcome, budget};
use super::errors::Cause;
use super::foreign::{Foreign, JVM_FILE};
use super::program::{Start, blamed_place};
use super::tools::{Blanks, Tools};
use super::{
    Builder, Built, CompileError, PROOF_LIMIT_MS, Profile, Program, Target, Unit, java, write_files,
};
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::languages::{Dialect, Language, Languages};
use crate::kit::{SourceSet, files};
use crate::sandbox::{Access, Captured, Job};
use crate::words::{clipped, counted};

const MOST_LINES_SHOWN: usize = 40;

impl Builder {
    /// The first line that a toolchain prints about itself, and where it is.
    pub fn describe_tools(&self, language: &Arc<Language>) -> Result<String> {
        let tools = self.tools(language)?;
        let version = if language.is_built_by_rustc() {
            format!("rustc {}", self.toolchain.version)
        } else if language.version.is_empty() {
            "it works".to_owned()
        } else {
            let folder = self.cache.folder()?;
            let blanks = Blanks { folder: folder.path().to_owned(), ..Blanks::default() };
            let job = self.tool_job(&tools, &language.version, &blanks, PROOF_LIMIT_MS);
            let printed = self.sandbox.run(&job, &Blob::empty(), Cancel::never())?.printed();
            clipped(printed.lines().next().unwrap_or("it works").trim_start_matches("info: "), 100)
        };
        Ok(version
            + &tools.path().map(|path| format!(" at {}", path.display())).unwrap_or_default())
    }

    pub(super) fn build_with_commands(
        &self,
        unit: Unit,
        tools: &Arc<Tools>,
    ) -> Result<Built<Program>> {
        let mut blanks = names(unit, tools);
        let mut text = unit.sources.main.text.clone();
        // The folder has no room for what is above a Cargo project's src/.
        let others = unit.sources.others.iter().filter(|(name, _)| !name.starts_with("../"));
        let mut written =
            Vec::from_iter(others.map(|(name, file)| (name.clone(), file.text.clone())));
        if let Target::Foreign(foreign) = unit.target {
            blanks.source = foreign.file_name(&blanks.source);
            let harness = match foreign.harness(&unit.sources.main, &blanks.source) {
                Ok(harness) => harness,
                Err(error) => return Ok(Built::Rejected(*error)),
            };
            (text, written) = (harness.text, harness.others);
            let names = [&blanks.source].into_iter().chain(written.iter().map(|(name, _)| name));
            let ending = format!(".{}", unit.language.extension());
            blanks.sources = names.filter(|name| name.ends_with(&ending)).cloned().collect();
            blanks.launch = Some(harness.launch);
        }
        written.push((blanks.source.clone(), text));
        let key = tools.identity.with(Digest::of_value(&(&written, &blanks.launch)));
        let is_kept = unit.profile != Profile::Throwaway;
        let restored = is_kept.then(|| self.restore(key)).flatten();
        let is_new = restored.is_none();
        let folder = restored.map_or_else(|| self.cache.folder(), Ok)?;
        blanks.folder = folder.path().to_owned();
        if is_new {
            write_files(folder.path(), &written)?;
            if let Some(error) = self.compile_error(unit, tools, &blanks)? {
                return Ok(Built::Rejected(error));
            }
            if is_kept {
                self.store(key, folder.path())?;
            }
        }
        let start = Start::Command { blanks, _folder: folder };
        Ok(Built::Ready(Program::new(key, tools.clone(), start, self.toolchain.library_paths())))
    }

    fn compile_error(
        &self,
        unit: Unit,
        tools: &Tools,
        blanks: &Blanks,
    ) -> Result<Option<CompileError>> {
        if unit.language.compile.is_empty() {
            return Ok(None);
        }
        let main = &unit.sources.main;
        let foreign = if let Target::Foreign(foreign) = unit.target { Some(foreign) } else { None };
        let error = |run: &Captured| {
            let printed =
                foreign.map_or_else(|| run.printed(), |_| Foreign::scrubbed(&run.printed()));
            let error = explained(&blanks.relabelled(&printed, &main.label), unit.sources);
            foreign.and_then(|foreign| foreign.wrong_signature(&error, main)).unwrap_or(error)
        };
        let has_place = |error: &CompileError| error.cause != Cause::Unknown;
        let mut jobs = vec![self.tool_job(tools, &unit.language.compile, blanks, unit.limit_ms)];
        if foreign.is_some_and(|foreign| foreign.dialect == Dialect::Kotlin) {
            jobs.push(self.job_for_kotlins_harness(tools, blanks)?);
        }
        for job in jobs {
            match self.run_compiler(&job, unit.cancel, error, has_place)? {
                Outcome::Built(_) => {}
                Outcome::Failed(error) => return Ok(Some(error)),
                Outcome::Stopped(limit) => {
                    return Ok(Some(CompileError::overrun(limit, unit.limit_ms)));
                }
            }
        }
        Ok(java::lack_of_main(unit.language, &main.text, &blanks.folder)
            .filter(|_| foreign.is_none()))
    }

    /// It is the one for Java.
    fn job_for_kotlins_harness(&self, tools: &Tools, blanks: &Blanks) -> Result<Job> {
        let blanks = Blanks { sources: vec![JVM_FILE.to_owned()], ..blanks.clone() };
        let job = self.tool_job(
            tools,
            &Languages::built_in()?.named("java")?.compile,
            &blanks,
            PROOF_LIMIT_MS,
        );
        if Path::new(&job.program).is_file() {
            return Ok(job);
        }
        let message = format!(
            "calling a Kotlin solution needs {}, which was not found",
            job.program.display()
        );
        Err(Error::judge(
            Diagnostic::new(message).help("install a whole JDK, and not only its runtime"),
        ))
    }

    /// A command that runs in `blanks.folder`, which is all that it may write.
    fn tool_job(&self, tools: &Tools, command: &[String], blanks: &Blanks, limit_ms: u64) -> Job {
        let language = &tools.language;
        let readable = [
            self.toolchain.readable_paths(),
            tools.own_folders(),
            tools.paths(&language.readable),
            tools.paths(&language.compiler_readable),
            vec!["/dev/urandom".into(), "/dev/random".into()],
        ];
        let mut environment = self.toolchain.environment(&blanks.folder);
        let own = [&language.environment, &language.compiler_environment]
            .map(|table| tools.variables(table, blanks));
        for (name, value) in
            [("PATH".to_owned(), tools.search_path())].into_iter().chain(own.concat())
        {
            environment.retain(|(known, _)| *known != name);
            environment.push((name, value));
        }
        let (program, arguments) = tools.command(command, blanks);
        Job {
            program,
            arguments,
            environment,
            folder: blanks.folder.clone().into(),
            access: Access::Compiler(Access::paths(&readable.concat())),
            budget: budget(limit_ms),
        }
    }

    /// Keeps each of a folder's files, and then the list of them.
    fn store(&self, key: Digest, folder: &Path) -> Result<()> {
        let found =
            WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let names = found
            .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_str()?.to_owned()));
        let names: Vec<String> = names.collect();
        for name in &names {
            self.cache.copy_file(key.with(name), &folder.join(name))?;
        }
        self.cache.write_value(key, &names);
        Ok(())
    }

    fn restore(&self, key: Digest) -> Option<TempDir> {
        let names: Vec<String> = self.cache.read_value(key)?;
        let folder = self.cache.folder().ok()?;
        for name in names {
            let (held, _) = self.cache.read_file(key.with(&name), "")?;
            let path = folder.path().join(name);
            fs::create_dir_all(files::parent(&path)).and_then(|()| fs::rename(&held, path)).ok()?;
        }
        Some(folder)
    }
}

/// What the program's files and classes are called while it is built.
fn names(unit: Unit, tools: &Tools) -> Blanks {
    let language = unit.language;
    let mut blanks = Blanks { memory_mib: MEMORY_MIB, ..Blanks::default() };
    if language.file.iter().chain(&language.run).any(|word| word.contains("class}")) {
        let classes = java::classes(&unit.sources.main.text);
        blanks.class = classes.public;
        blanks.main_class = classes.main;
    }
    let extension_of = |name: &str| {
        let ending = name.rsplit('.').next().unwrap_or_default();
        language.extensions.iter().find(|known| *known == ending)
    };
    blanks.source = match (&unit.sources.main_name, &language.file) {
        (Some(name), _) => name.to_owned(),
        (None, Some(file)) => tools.fill(file, &blanks),
        // The extension may matter, as `.mjs` does.
        (None, None) => {
            let own = extension_of(&unit.sources.main.label).map(String::as_str);
            format!("solution.{}", own.unwrap_or(language.extension()))
        }
    };
    let others = unit.sources.others.iter().map(|(name, _)| name);
    let others = others.filter(|name| extension_of(name).is_some());
    blanks.sources = [&blanks.source].into_iter().chain(others).cloned().collect();
    blanks
}

fn explained(text: &str, sources: &SourceSet) -> CompileError {
    // Node.js follows a syntax error with a trace of its own insides.
    let is_noise = |line: &&str| line.starts_with("    at ") || line.starts_with("Node.js v");
    let kept: Vec<&str> = text.lines().filter(|line| !is_noise(line)).collect();
    let is_error = |line: &&str| line.to_lowercase().contains("error") && !line.contains("warning");
    let summary = kept.iter().copied().find(is_error).unwrap_or("the compiler failed");
    // Some compilers give the place on a line of its own. A warning's place says nothing of the error.
    let elsewhere = || blamed_place(text, sources).filter(|_| !text.contains("warning"));
    let place = blamed_place(summary, sources).or_else(elsewhere);
    let cause = if place.is_some() { Cause::Source } else { Cause::Unknown };
    let mut shown: Vec<String> =
        kept.iter().take(MOST_LINES_SHOWN).map(|line| clipped(line, 300)).collect();
    if kept.len() > MOST_LINES_SHOWN {
        shown.push(format!("and {}", counted(kept.len() - MOST_LINES_SHOWN, "more line")));
    }
    let shown = shown.join("\n");
    let text = if shown.trim().is_empty() { summary } else { shown.trim_end() }.to_owned();
    CompileError { text, place, cause, ..CompileError::without_a_place(clipped(summary, 300)) }
}
