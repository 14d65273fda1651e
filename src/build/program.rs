//! A built program, in any language, and how to start it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{TempDir, TempPath};

use super::runtime::channel::BACKTRACE_VARIABLE;
use super::tools::{Blanks, Tools};
use crate::digest::Digest;
use crate::error::Place;
use crate::kit::SourceSet;
use crate::kit::languages::Language;
use crate::sandbox::{Access, Budget, Job};

/// What the C library and the runtimes look at when they start.
const COMMON_FILES: [&str; 5] =
    ["/dev/urandom", "/dev/random", "/etc/localtime", "/usr/share/zoneinfo", "/etc/locale.alias"];

pub struct Program {
    /// Covers its source, its flags and the toolchain.
    pub key: Digest,
    pub(super) tools: Arc<Tools>,
    start: Start,
    readable: Vec<PathBuf>,
}

pub(super) enum Start {
    /// A harness calls the solution, and talks to `judge` on channels of its own.
    Harness { file: TempPath, with_backtraces: bool },
    /// An executable that reads standard input.
    Executable(TempPath),
    /// The language's `run` command, in the folder that its compiler filled.
    Command { blanks: Blanks, _folder: TempDir },
}

impl Program {
    /// `libraries` is what it must read in order to start: nothing, if it is linked statically.
    pub(super) fn new(
        key: Digest,
        tools: Arc<Tools>,
        start: Start,
        libraries: Vec<PathBuf>,
    ) -> Self {
        let mut readable = libraries;
        if !matches!(start, Start::Harness { .. }) {
            readable.extend(tools.paths(&tools.language.readable));
            readable.extend(COMMON_FILES.map(PathBuf::from));
        }
        if let Start::Command { blanks, .. } = &start {
            readable.push(blanks.folder.clone());
        }
        Self { key, tools, start, readable }
    }

    pub fn language(&self) -> &Language {
        &self.tools.language
    }

    /// The budget's memory includes the language's allowance.
    pub fn job(&self, budget: Budget) -> Job {
        let readable = Access::paths(&self.readable);
        let of_file = |file: &Path, access| Job {
            program: file.into(),
            arguments: Vec::new(),
            environment: Vec::new(),
            folder: "/".into(),
            access,
            budget,
        };
        let language = self.language();
        match &self.start {
            // A backtrace reads the executable.
            Start::Harness { file, with_backtraces: true } => Job {
                environment: vec![(BACKTRACE_VARIABLE.to_owned(), "1".into())],
                ..of_file(file, Access::ReadingSolver(readable))
            },
            Start::Harness { file, .. } if readable.is_empty() => of_file(file, Access::Solver),
            Start::Harness { file, .. } => of_file(file, Access::ReadingSolver(readable)),
            Start::Executable(file) => Job {
                environment: self.tools.variables(&language.environment, &Blanks::default()),
                ..of_file(file, Access::Program(readable))
            },
            Start::Command { blanks, .. } => {
                let memory_mib = (budget.memory_kib >> 10).saturating_sub(language.extra_mib);
                let blanks = Blanks { memory_mib, ..blanks.clone() };
                let (program, arguments) = self.tools.command(&language.run, &blanks);
                Job {
                    program,
                    arguments,
                    environment: self.tools.variables(&language.environment, &blanks),
                    folder: blanks.folder.into(),
                    access: Access::Program(readable),
                    budget,
                }
            }
        }
    }

    /// As a checker, which may also read the input and the answer, and write its feedback.
    pub fn checker_job(
        &self,
        budget: Budget,
        files: [&Path; 2],
        feedback: &Path,
        flags: &[String],
    ) -> Job {
        let mut job = self.job(budget);
        job.arguments.extend(files.map(Into::into));
        job.arguments.push(feedback.join("").into());
        job.arguments.extend(flags.iter().map(Into::into));
        let readable = [&self.readable[..], &files.map(Path::to_owned)].concat();
        Job { access: Access::Checker(Access::paths(&readable)), folder: feedback.into(), ..job }
    }

    /// What it printed, with its copy of the source called by the real file's name.
    pub fn relabelled(&self, printed: &str, sources: &SourceSet) -> String {
        match &self.start {
            Start::Command { blanks, .. } => blanks.relabelled(printed, sources.label()),
            _ => printed.to_owned(),
        }
    }
}

/// The name that a file has in its own panics. `--remap-path-prefix` splits at the last `=`.
pub(super) fn shown_path(label: &str) -> String {
    label.replace('=', "_")
}

/// The line of `sources` that a compiler's or a runtime's message blames.
pub fn blamed_place(message: &str, sources: &SourceSet) -> Option<Place> {
    let message = format!("{message}\n");
    let number = |after: &str| {
        let digits = &after[..after.find(|c: char| !c.is_ascii_digit())?];
        digits.parse().ok().filter(|line| *line > 0)
    };
    let line_in = |name: &str| {
        // Python names the innermost call last, and the others name it first.
        let python = message.rsplit_once(&format!("{name}\", line "));
        let line = python.and_then(|(_, after)| number(after));
        line.or_else(|| message.split(&format!("{name}:")).skip(1).find_map(number))
    };
    let main = [sources.label().to_owned(), shown_path(sources.label())];
    let main = main.iter().map(|name| (name, &sources.main));
    let mut files = main.chain(sources.others.iter().map(|(name, source)| (name, source)));
    files.find_map(|(name, source)| Some(source.place(line_in(name)?)))
}
