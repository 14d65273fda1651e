//! A built program, in any language, and how to start it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{TempDir, TempPath};

use super::runtime::channel::BACKTRACE_VARIABLE;
use super::tools::{Blanks, Tools};
use super::{Compilation, Warning};
use crate::digest::Digest;
use crate::error::Place;
use crate::kit::languages::Language;
use crate::kit::{Source, SourceSet};
use crate::sandbox::{Access, Budget, Job};

/// What the C library and the runtimes look at when they start.
const COMMON_FILES: [&str; 5] =
    ["/dev/urandom", "/dev/random", "/etc/localtime", "/usr/share/zoneinfo", "/etc/locale.alias"];

pub struct Program {
    /// Covers its source, its flags and the toolchain.
    pub key: Digest,
    /// Present if clippy may be asked about it.
    pub compilation: Option<Box<Compilation>>,
    pub warnings: Vec<Warning>,
    pub(super) tools: Arc<Tools>,
    start: Start,
    readable: Vec<PathBuf>,
}

pub(super) enum Start {
    /// A harness calls the solution, and talks to `judge` on channels of its own.
    Harness { file: TempPath, with_backtraces: bool },
    /// An executable that reads standard input, or a library, which is only linked to.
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
        Self { key, compilation: None, warnings: Vec::new(), tools, start, readable }
    }

    pub(super) fn file(&self) -> Option<&Path> {
        if let Start::Executable(file) = &self.start { Some(file) } else { None }
    }

    pub fn language(&self) -> &Language {
        &self.tools.language
    }

    /// What the compiler wrote, for a profile that makes text.
    pub fn text(&self) -> std::io::Result<String> {
        match &self.start {
            Start::Harness { file, .. } | Start::Executable(file) => std::fs::read_to_string(file),
            Start::Command { .. } => Ok(String::new()),
        }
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
                let (run, access) = match &blanks.launch {
                    Some(launch) => (launch.command(&language.run), Access::Called(readable)),
                    None => (language.run.clone(), Access::Program(readable)),
                };
                let (program, arguments) = self.tools.command(&run, &blanks);
                Job {
                    program,
                    arguments,
                    environment: self.tools.variables(&language.environment, &blanks),
                    folder: blanks.folder.into(),
                    access,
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
            Start::Command { blanks, .. } => blanks.relabelled(printed, &sources.main.label),
            _ => printed.to_owned(),
        }
    }
}

/// The name that a file has in its own panics. `--remap-path-prefix` splits at the last `=`.
pub(super) fn shown_path(label: &str) -> String {
    label.replace('=', "_")
}

/// The line of `sources` that a compiler's or a runtime's message blames.
pub fn blamed_place<'s>(message: &str, sources: &'s SourceSet) -> Option<Place> {
    let message = format!("{message}\n");
    let number = |after: &str| {
        let digits = &after[..after.find(|c: char| !c.is_ascii_digit())?];
        digits.parse().ok().filter(|line| *line > 0)
    };
    // The offset in the message, and the line.
    let mention = |name: &str| {
        // Python names the innermost call last, and the others name it first.
        let python = message.rsplit_once(&format!("{name}\", line "));
        python.and_then(|(before, after)| Some((before.len(), number(after)?))).or_else(|| {
            let prefix = format!("{name}:");
            let mut own = message.match_indices(&prefix).filter(|(at, _)| !is_std(&message[..*at]));
            own.find_map(|(at, _)| Some((at, number(&message[at + prefix.len()..])?)))
        })
    };
    let by_label = |file: &'s Source| {
        let (at, line) = mention(&file.label).or_else(|| mention(&shown_path(&file.label)))?;
        Some((at, file, line))
    };
    let labelled = sources.files().filter_map(by_label).min_by_key(|(at, ..)| *at);
    // Only rustc is told the labels of the other files.
    let mut others = sources.others.iter().filter(|(name, _)| !name.ends_with(".rs"));
    let by_name = || others.find_map(|(name, file)| Some(file.place(mention(name)?.1)));
    labelled.map(|(_, file, line)| file.place(line)).or_else(by_name)
}

/// Whether the text ends within a path in Rust's standard library, which has a mod.rs of its own.
fn is_std(before: &str) -> bool {
    let path = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    path.contains("/library/") && (path.contains("/rustc/") || path.contains("/rustlib/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backtrace_blames_the_innermost_of_the_learners_files() {
        let file = |label: &str| Source { label: label.into(), text: "\n".repeat(9) };
        let others = vec![("mod.rs".into(), file("mod.rs")), ("a/mod.rs".into(), file("a/mod.rs"))];
        let sources = SourceSet { others, ..file("lib.rs").into() };
        let trace =
            "at /rustc/1f/library/core/src/iter/mod.rs:1:5\nat ./a/mod.rs:2:5\nat ./lib.rs:3:5";
        assert_eq!(blamed_place(trace, &sources).unwrap().to_string(), "a/mod.rs:2");
    }
}
