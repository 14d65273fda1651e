//! A built whole program, in any language, and how to start it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::setup::PROGRAM_FILE;
use super::tools::{Blanks, Tools};
use crate::kit::Signature;
use crate::kit::languages::Language;
use crate::sandbox::{Access, Budget, Job};

/// What the C library and the runtimes look at when they start.
const COMMON_FILES: [&str; 5] =
    ["/dev/urandom", "/dev/random", "/etc/localtime", "/usr/share/zoneinfo", "/etc/locale.alias"];

#[derive(Debug)]
pub struct Whole {
    pub tools: Arc<Tools>,
    /// What messages call its source.
    pub label: String,
    /// The function that it stands in for, on JSON lines.
    pub function: Option<Signature>,
    blanks: Blanks,
    readable: Vec<PathBuf>,
    _folder: TempDir,
}

impl Whole {
    pub(super) fn new(
        tools: Arc<Tools>,
        label: &str,
        folder: TempDir,
        blanks: Blanks,
        mut readable: Vec<PathBuf>,
    ) -> Self {
        readable.extend(tools.paths(&tools.language.readable));
        readable.extend(COMMON_FILES.map(PathBuf::from));
        readable.push(folder.path().to_owned());
        let blanks = Blanks { folder: folder.path().to_owned(), ..blanks };
        Self { tools, label: label.to_owned(), function: None, blanks, readable, _folder: folder }
    }

    pub fn language(&self) -> &Language {
        &self.tools.language
    }

    /// The budget's memory includes the language's allowance.
    pub fn job(&self, budget: Budget) -> Job {
        let language = self.language();
        let memory_mib = (budget.memory_kib >> 10).saturating_sub(language.extra_mib);
        let blanks = Blanks { memory_mib, ..self.blanks.clone() };
        let (program, arguments) = match language.run.is_empty() {
            true => (blanks.folder.join(PROGRAM_FILE).into(), Vec::new()),
            false => self.tools.command(&language.run, &blanks),
        };
        Job {
            program,
            arguments,
            environment: self.tools.variables(&language.environment, &blanks),
            access: Access::Program(Access::paths(&self.readable)),
            folder: blanks.folder.into(),
            budget,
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
    pub fn relabelled(&self, printed: &str) -> String {
        self.blanks.relabelled(printed, &self.label)
    }
}

impl Blanks {
    pub(super) fn relabelled(&self, printed: &str, label: &str) -> String {
        // A runtime may name the folder by its real path.
        let folders = self.folder.canonicalize().into_iter().chain([self.folder.clone()]);
        let text = folders.fold(printed.to_owned(), |text, folder| {
            text.replace(&format!("{}/", folder.display()), "")
        });
        if self.source.is_empty() { text } else { text.replace(&self.source, label) }
    }
}

/// The line of the file called `label` that a compiler's or a runtime's message blames.
pub fn blamed_line(message: &str, label: &str) -> Option<usize> {
    let number = |after: &str| after[..after.find(|c: char| !c.is_ascii_digit())?].parse().ok();
    let message = format!("{message}\n");
    // Python names the innermost call last, and the others name it first.
    let python =
        message.rsplit_once(&format!("{label}\", line ")).and_then(|(_, after)| number(after));
    python.or_else(|| message.split(&format!("{label}:")).skip(1).find_map(number))
}
