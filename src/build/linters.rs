//! Finds clippy and rustfmt, and runs them confined.

use std::path::PathBuf;

use super::compiler::budget;
use super::rustc::{self, Message};
use super::toolchain::stamp;
use super::{Builder, CompileError, PROOF_LIMIT_MS, write_files};
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::Linter;
use crate::sandbox::{Access, Captured, Ending, Job};
use crate::words::clipped;

pub(super) const CLIPPY_SETTINGS: &str = "clippy.toml";
const RUSTFMT_SETTINGS: &str = "rustfmt.toml";

/// A crate for clippy to read.
pub(super) struct ClippyInput<'a> {
    pub files: &'a [(String, String)],
    /// The flags of each run, and the crates that they may use.
    pub passes: Vec<Vec<String>>,
    pub crates: &'a [(String, PathBuf)],
    /// Covers the files and those crates.
    pub key: Digest,
    /// The text of clippy.toml.
    pub settings: &'a str,
    pub limit_ms: u64,
}

/// What a linter made of some code.
pub(super) enum Linted {
    /// With clippy's messages, or rustfmt's text.
    Finished(String),
    /// With what it printed about why.
    Failed(String),
    PastLimit(CompileError),
}

impl Builder {
    /// The one that belongs to the compiler: another could not read its libraries.
    fn linter(&self, linter: Linter) -> Result<PathBuf> {
        let file = match linter {
            Linter::Clippy => "clippy-driver",
            Linter::Rustfmt => "rustfmt",
        };
        let path = self.toolchain.rustc.with_file_name(file);
        match path.is_file() {
            true => Ok(path),
            false => {
                Err(unusable(linter, &format!("is not installed: there is no {}", path.display())))
            }
        }
    }

    /// Fails unless it is installed and works on correct code. Gives its path.
    pub fn prove_linter(&self, linter: Linter) -> Result<PathBuf> {
        match linter {
            Linter::Clippy => drop(self.clippy_on_nothing("", Vec::new())?),
            Linter::Rustfmt => {
                let tried = self.rustfmt("fn f() {}\n", "2024", PROOF_LIMIT_MS, Cancel::never())?;
                tried.or_broken(linter)?;
            }
        }
        self.linter(linter)
    }

    /// What clippy says about its own settings and flags.
    pub(super) fn clippy_on_nothing(
        &self,
        settings: &str,
        mut flags: Vec<String>,
    ) -> Result<Vec<Message>> {
        let files = [("empty.rs".to_owned(), String::new())];
        flags.extend(["empty.rs", "--crate-type=lib", "--edition=2024"].map(str::to_owned));
        let input = ClippyInput {
            files: &files,
            passes: vec![flags],
            crates: &[],
            key: self.identity,
            settings,
            limit_ms: PROOF_LIMIT_MS,
        };
        let printed = self.clippy(input, Cancel::never())?.or_broken(Linter::Clippy)?;
        Ok(rustc::messages(&printed).collect())
    }

    pub(super) fn clippy(
        &self,
        ClippyInput { files, mut passes, crates, key, settings, limit_ms }: ClippyInput,
        cancel: Cancel,
    ) -> Result<Linted> {
        let program = self.linter(Linter::Clippy)?;
        let mut last = passes.pop().unwrap_or_default();
        last.push("--emit=metadata".to_owned());
        let key = key.with(stamp(&program)).with(Digest::of_value(&(&passes, &last, settings)));
        self.remembered(key, || {
            // The settings have a folder to themselves, where no file of a solution can join them.
            let [folder, own] = [self.cache.folder()?, self.cache.folder()?];
            write_files(folder.path(), files)?;
            write_files(own.path(), &[(CLIPPY_SETTINGS.to_owned(), settings.to_owned())])?;
            let crates = Vec::from_iter(crates.iter().map(|(name, file)| (&**name, &**file)));
            let mut printed = String::new();
            for flags in passes.iter().chain([&last]) {
                let mut job = rustc::job(self, flags, &crates, folder.path(), limit_ms);
                job.program = program.clone().into();
                job.environment.push(("CLIPPY_CONF_DIR".to_owned(), own.path().into()));
                if let Access::Compiler(readable) = &mut job.access {
                    readable.push(own.path().into());
                }
                match self.run_linter(&job, &Blob::empty(), |run| &run.stderr, limit_ms, cancel)? {
                    Linted::Finished(text) => printed += &text,
                    failed => return Ok(failed),
                }
            }
            Ok(Linted::Finished(printed))
        })
    }

    /// The text as rustfmt lays it out by default. On standard input, it follows no `mod`.
    pub(super) fn rustfmt(
        &self,
        text: &str,
        edition: &str,
        limit_ms: u64,
        cancel: Cancel,
    ) -> Result<Linted> {
        let program = self.linter(Linter::Rustfmt)?;
        let key = stamp(&program).with(edition).with(text);
        self.remembered(key, || {
            let folder = self.cache.folder()?;
            write_files(folder.path(), &[(RUSTFMT_SETTINGS.to_owned(), String::new())])?;
            let job = Job {
                program: program.into(),
                arguments: ["--config-path", RUSTFMT_SETTINGS, "--edition", edition]
                    .map(Into::into)
                    .into(),
                environment: self.toolchain.environment(folder.path()),
                folder: folder.path().into(),
                access: Access::Checker(Access::paths(&self.toolchain.readable_paths())),
                budget: budget(limit_ms),
            };
            let input = text.as_bytes().to_vec().into();
            self.run_linter(&job, &input, |run| &run.stdout, limit_ms, cancel)
        })
    }

    /// What a linter printed when it finished, from the cache if it is there.
    fn remembered(&self, key: Digest, run: impl FnOnce() -> Result<Linted>) -> Result<Linted> {
        let key = self.identity.with(key);
        if let Some(printed) = self.cache.read_value(key) {
            return Ok(Linted::Finished(printed));
        }
        let linted = run()?;
        if let Linted::Finished(printed) = &linted {
            self.cache.write_value(key, printed);
        }
        Ok(linted)
    }

    /// All of the `output` is read, so that many messages cannot bury one.
    fn run_linter(
        &self,
        job: &Job,
        input: &Blob,
        output: fn(&Captured) -> &Blob,
        limit_ms: u64,
        cancel: Cancel,
    ) -> Result<Linted> {
        let has_failed = |run: &Captured| run.measurement.ending != Ending::Exited(0);
        let run = self.sandbox.run_with(job, input, cancel, has_failed)?;
        let text = |blob: &Blob| blob.bytes().map(|all| String::from_utf8_lossy(&all).into_owned());
        match run.measurement.exceeded {
            Some(limit) => Ok(Linted::PastLimit(CompileError::limit(limit, limit_ms))),
            None if has_failed(&run) => {
                self.cache.check_room()?;
                text(&run.stderr).map(Linted::Failed)
            }
            None => text(output(&run)).map(Linted::Finished),
        }
    }
}

impl Linted {
    /// For correct code, on which any failure is the tool's.
    fn or_broken(self, linter: Linter) -> Result<String> {
        match self {
            Self::Finished(value) => Ok(value),
            Self::Failed(printed) => Err(broken(linter, &printed)),
            Self::PastLimit(error) => Err(broken(linter, &error.summary)),
        }
    }
}

pub(super) fn broken(linter: Linter, printed: &str) -> Error {
    let error = rustc::messages(printed).find(Message::is_error).map(|error| error.plain());
    let cause = clipped(error.as_deref().unwrap_or(printed).trim(), 300);
    unusable(linter, &format!("does not work: {cause}"))
}

fn unusable(linter: Linter, what: &str) -> Error {
    let name = linter.name();
    let help =
        format!("a problem's `forbid` or [style] may need it; run `rustup component add {name}`");
    Error::judge(Diagnostic::new(format!("{name} {what}")).help(help))
}
