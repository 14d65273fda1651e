//! Builds a whole program with its language's commands, and tells a broken program from a broken
//! toolchain.

use std::fs;
use std::path::Path;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::setup::{Body, PROGRAM_FILE};
use super::tools::{Blanks, Tools, unusable};
use super::whole::{Whole, blamed_line};
use super::{Builder, Call, CompileError, Profile, Program, Unit, java, rustc, write_files};
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::kit::formats::Overflow;
use crate::kit::languages::Language;
use crate::kit::{Limits, Source, files};
use crate::sandbox::{Access, Budget, CANNOT_START, Captured, Ending, Feed, Job, Protections};
use crate::words::{clipped, counted, grouped};

const MOST_LINES_SHOWN: usize = 40;
const PROOF_LIMIT_MS: u64 = 300_000;

/// One whole program to build.
#[derive(Clone, Copy)]
pub struct WholeUnit<'a> {
    pub language: &'a Arc<Language>,
    pub source: &'a Source,
    /// The name that the file must keep, because `others` may refer to it.
    pub name: Option<&'a str>,
    /// Further files, each under its path.
    pub others: &'a [(String, Source)],
    pub overflow: Overflow,
    pub profile: Profile<'a>,
    pub limit_ms: u64,
}

impl Builder {
    /// Fails with what to install, if the language cannot be used here.
    pub fn tools(&self, language: &Arc<Language>) -> Result<Arc<Tools>> {
        let mut known = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, found)) = known.iter().find(|(other, _)| other == language) {
            return found.clone();
        }
        let found = Tools::find(language, &self.cache).map(Arc::new);
        known.push((language.clone(), found.clone()));
        found
    }

    /// The inner error is the file's fault; the outer one is the machine's.
    pub fn build_whole(&self, unit: WholeUnit) -> Result<Result<Program, CompileError>> {
        let tools = self.tools(unit.language)?;
        if unit.language.run.is_empty() {
            return self.build_with_rustc(unit, tools);
        }
        let built = self.build_with_commands(unit, &tools)?;
        match &built {
            Err(error) if error.is_from_source => self.prove(&tools)?,
            // With no place in the file, it is the learner's only if this machine can build now.
            Err(_) => self.try_starter(&tools, usual_mib(&tools))?,
            Ok(_) => {}
        }
        Ok(built)
    }

    /// Fails unless the language's starter builds and runs. Ask before blaming a program for a crash.
    pub fn prove(&self, tools: &Arc<Tools>) -> Result<()> {
        self.prove_once(tools, usual_mib(tools), true)
    }

    /// Call this before blaming a program for how it ended: a runtime that cannot start under this
    /// memory limit, or at all, looks just like a program that crashes.
    pub fn prove_after(&self, ending: Ending, tools: &Arc<Tools>, memory_mib: u64) -> Result<()> {
        match ending {
            Ending::Exited(0) => Ok(()),
            _ => self.prove_once(tools, memory_mib, ending != Ending::Exited(CANNOT_START)),
        }
    }

    fn prove_once(&self, tools: &Arc<Tools>, memory_mib: u64, trusts_cache: bool) -> Result<()> {
        let Protections { landlock, seccomp } = self.sandbox.protections();
        let key = self
            .identity
            .with(tools.identity)
            .with([landlock, seccomp].map(u8::from))
            .with(memory_mib.to_le_bytes());
        let prove = || match self.cache.read(key).filter(|_| trusts_cache) {
            Some(_) => Ok(()),
            None => self.try_starter(tools, memory_mib).map(|()| self.cache.write(key, &[])),
        };
        let mut proofs = tools.proofs.lock().unwrap_or_else(PoisonError::into_inner);
        proofs.entry((memory_mib, trusts_cache)).or_insert_with(prove).clone()
    }

    /// The first line that the toolchain prints about itself.
    pub fn version(&self, tools: &Tools) -> Result<Option<String>> {
        if tools.language.version.is_empty() {
            return Ok(None);
        }
        let folder = self.cache.folder()?;
        let blanks = Blanks { folder: folder.path().to_owned(), ..Blanks::default() };
        let captured =
            self.run_tool(tools, &tools.language.version, &blanks, PROOF_LIMIT_MS, |_| true)?;
        Ok(printed(&captured)?
            .lines()
            .next()
            .map(|line| clipped(line.trim_start_matches("info: "), 100)))
    }

    fn try_starter(&self, tools: &Arc<Tools>, memory_mib: u64) -> Result<()> {
        let language = &tools.language;
        if language.run.is_empty() {
            return self.prove_linking();
        }
        let broken = |what: &str, cause: &str| {
            let message = format!("this machine cannot {what} a correct {} program", language.name);
            unusable(language, format!("{message}:\n{}", clipped(cause.trim(), 1000)))
        };
        let source = Source {
            label: format!("starter.{}", language.extension()),
            text: language.starter.clone(),
        };
        let unit = WholeUnit {
            language,
            source: &source,
            name: None,
            others: &[],
            overflow: Overflow::Panic,
            profile: Profile::Throwaway,
            limit_ms: PROOF_LIMIT_MS,
        };
        let program =
            self.build_with_commands(unit, tools)?.map_err(|error| broken("build", &error.text))?;
        let budget = Budget::of(Duration::from_secs(30), memory_mib, 1 << 20);
        let run = self.sandbox.run(&program.job(budget), Feed::Bytes(&[]), &|| false)?;
        match (run.measurement.exceeded, run.measurement.ending) {
            (None, Ending::Exited(0)) => Ok(()),
            (_, ending) => {
                let limit = format!("under a memory limit of {} MiB", grouped(memory_mib));
                Err(broken("run", &format!("{limit}, it {ending}\n{}", printed(&run)?)))
            }
        }
    }

    fn build_with_rustc(
        &self,
        unit: WholeUnit,
        tools: Arc<Tools>,
    ) -> Result<Result<Program, CompileError>> {
        let WholeUnit { source, overflow, profile, limit_ms, .. } = unit;
        let call = Call::none(texts(unit.others));
        let program = match self.build(Unit { source, call: &call, overflow, profile, limit_ms })? {
            Ok(program) => program,
            Err(error) => return Ok(Err(error)),
        };
        let Body::Solver { file, libraries } = program.body else { return Ok(Ok(program)) };
        let folder = self.cache.folder()?;
        fs::rename(file.path(), folder.path().join(PROGRAM_FILE)).writing(folder.path())?;
        let whole = Whole::new(tools, &source.label, folder, Blanks::default(), libraries);
        Ok(Ok(Program { key: program.key, body: Body::Whole(Box::new(whole)) }))
    }

    fn build_with_commands(
        &self,
        unit: WholeUnit,
        tools: &Arc<Tools>,
    ) -> Result<Result<Program, CompileError>> {
        let mut blanks = names(unit, tools);
        let mut written = texts(unit.others);
        written.push((blanks.source.clone(), unit.source.text.clone()));
        let key = tools
            .identity
            .with(Digest::of_parts(written.iter().flat_map(|(name, text)| [name, text])));
        let is_kept = unit.profile != Profile::Throwaway;
        let folder = match is_kept.then(|| self.restore(key)).flatten() {
            Some(folder) => folder,
            None => {
                let folder = self.cache.folder()?;
                write_files(folder.path(), &written)?;
                blanks.folder = folder.path().to_owned();
                if let Some(error) = self.run_compiler(unit, tools, &blanks)? {
                    return Ok(Err(error));
                }
                if is_kept {
                    self.store(key, folder.path())?;
                }
                folder
            }
        };
        let libraries = self.toolchain.library_paths();
        let whole = Whole::new(tools.clone(), &unit.source.label, folder, blanks, libraries);
        Ok(Ok(Program { key, body: Body::Whole(Box::new(whole)) }))
    }

    fn run_compiler(
        &self,
        unit: WholeUnit,
        tools: &Tools,
        blanks: &Blanks,
    ) -> Result<Option<CompileError>> {
        if unit.language.compile.is_empty() {
            return Ok(None);
        }
        let label = &unit.source.label;
        let error =
            |run: &Captured| Ok(explained(&blanks.relabelled(&printed(run)?, label), label));
        let has_no_place = |run: &Captured| !error(run).is_ok_and(|error| error.is_from_source);
        let command = &unit.language.compile;
        let run = self.run_tool(tools, command, blanks, unit.limit_ms, has_no_place)?;
        match (run.measurement.exceeded, run.measurement.ending) {
            (Some(limit), _) => Ok(Some(CompileError::overrun(limit, unit.limit_ms))),
            (None, Ending::Exited(0)) => {
                Ok(java::lack_of_main(unit.language, &unit.source.text, &blanks.folder))
            }
            _ => self.cache.check_room().and_then(|()| error(&run)).map(Some),
        }
    }

    /// Runs a command in `blanks.folder`, which is all that it may write.
    fn run_tool(
        &self,
        tools: &Tools,
        command: &[String],
        blanks: &Blanks,
        limit_ms: u64,
        is_unexplained: impl Fn(&Captured) -> bool,
    ) -> Result<Captured> {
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
        let job = Job {
            program,
            arguments,
            environment,
            folder: blanks.folder.clone().into(),
            access: Access::Compiler(Access::paths(&readable.concat())),
            budget: rustc::budget(limit_ms),
        };
        let has_crashed =
            |run: &Captured| run.measurement.ending != Ending::Exited(0) && is_unexplained(run);
        self.sandbox.run_with(&job, Feed::Bytes(&[]), &|| false, has_crashed)
    }

    /// Keeps each of a folder's files, and then the list of them.
    fn store(&self, key: Digest, folder: &Path) -> Result<()> {
        let found =
            WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        let names = found
            .filter_map(|entry| Some(entry.path().strip_prefix(folder).ok()?.to_str()?.to_owned()));
        let names: Vec<String> = names.collect();
        for name in &names {
            let spare = self.cache.hold(&folder.join(name), "")?;
            self.cache.write_file(key.with(name), spare.path(), "", &[])?;
        }
        self.cache.write(key, &serde_json::to_vec(&names).unwrap_or_default());
        Ok(())
    }

    fn restore(&self, key: Digest) -> Option<TempDir> {
        let names: Vec<String> = serde_json::from_slice(&self.cache.read(key)?).ok()?;
        let folder = self.cache.folder().ok()?;
        for name in names {
            let (held, path) =
                (self.cache.read_file(key.with(&name), "")?.0, folder.path().join(name));
            fs::create_dir_all(files::parent(&path))
                .and_then(|()| fs::rename(held.path(), path))
                .ok()?;
        }
        Some(folder)
    }
}

fn usual_mib(tools: &Tools) -> u64 {
    Limits::default().memory_mib + tools.language.extra_mib
}

fn texts(sources: &[(String, Source)]) -> Vec<(String, String)> {
    sources.iter().map(|(name, source)| (name.clone(), source.text.clone())).collect()
}

/// What the program's files and classes are called while it is built.
fn names(unit: WholeUnit, tools: &Tools) -> Blanks {
    let language = unit.language;
    let mut blanks = Blanks { memory_mib: rustc::MEMORY_MIB, ..Blanks::default() };
    if language.file.iter().chain(&language.run).any(|word| word.contains("class}")) {
        let java::Classes { public, main } = java::classes(&unit.source.text);
        (blanks.class, blanks.main_class) = (public, main);
    }
    let extension_of = |name: &str| {
        let ending = name.rsplit('.').next().unwrap_or_default();
        language.extensions.iter().find(|known| *known == ending)
    };
    blanks.source = match (unit.name, &language.file) {
        (Some(name), _) => name.to_owned(),
        (None, Some(file)) => tools.fill(file, &blanks),
        // The extension may matter, as `.mjs` does.
        (None, None) => {
            let own = extension_of(&unit.source.label).map(String::as_str);
            format!("solution.{}", own.unwrap_or(language.extension()))
        }
    };
    let others =
        unit.others.iter().map(|(name, _)| name).filter(|name| extension_of(name).is_some());
    blanks.sources = [&blanks.source].into_iter().chain(others).cloned().collect();
    blanks
}

fn printed(captured: &Captured) -> Result<String> {
    let [stdout, stderr] = [&captured.stdout, &captured.stderr].map(|stream| stream.text(64 << 10));
    stdout.and_then(|stdout| Ok(stdout + &stderr?)).doing("read the compiler's messages")
}

fn explained(text: &str, label: &str) -> CompileError {
    // Node.js follows a syntax error with a trace of its own insides.
    let is_noise = |line: &&str| line.starts_with("    at ") || line.starts_with("Node.js v");
    let kept: Vec<&str> = text.lines().filter(|line| !is_noise(line)).collect();
    let first = kept.iter().position(|line| line.to_lowercase().contains("error"));
    let summary = first.map_or("the compiler failed", |index| kept[index]);
    let line = blamed_line(summary, label).or_else(|| blamed_line(text, label));
    let mut shown: Vec<String> =
        kept.iter().take(MOST_LINES_SHOWN).map(|line| clipped(line, 300)).collect();
    if kept.len() > MOST_LINES_SHOWN {
        shown.push(format!("and {}", counted(kept.len() - MOST_LINES_SHOWN, "more line")));
    }
    let shown = shown.join("\n");
    let text = if shown.trim().is_empty() { summary } else { shown.trim_end() }.to_owned();
    CompileError { text, summary: clipped(summary, 300), line, is_from_source: line.is_some() }
}
