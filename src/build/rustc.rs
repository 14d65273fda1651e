//! Runs the Rust compiler, and reads its errors.

use std::ffi::OsString;
use std::path::Path;

use serde::Deserialize;

use super::Builder;
use super::compiler::{Outcome, budget};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::sandbox::{Access, Captured, Job};
use crate::words::clipped;

const MOST_READ_BYTES: u64 = 2 << 20;

/// One of the compiler's JSON diagnostics.
#[derive(Default, Deserialize)]
pub struct Message {
    pub message: String,
    pub level: String,
    pub code: Option<Code>,
    pub spans: Vec<Span>,
    pub children: Vec<Message>,
}

#[derive(Deserialize)]
pub struct Code {
    pub code: String,
}

#[derive(Deserialize)]
pub struct Span {
    pub file_name: String,
    pub(super) byte_start: usize,
    pub(super) byte_end: usize,
    pub(super) line_start: usize,
    pub(super) is_primary: bool,
    pub label: Option<String>,
    pub(super) suggested_replacement: Option<String>,
    pub expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
pub struct Expansion {
    pub span: Span,
}

impl Message {
    pub(super) fn is_error(&self) -> bool {
        self.level.starts_with("error") && !self.message.starts_with("aborting due to")
    }

    pub fn has_code(&self, codes: &[&str]) -> bool {
        self.code.as_ref().is_some_and(|code| codes.contains(&code.code.as_str()))
    }

    /// The message and its notes, without any source.
    pub fn plain(&self) -> String {
        let notes = self.children.iter().map(|child| child.message.trim());
        // One note is the linker's whole command line.
        let lines = [self.message.trim()]
            .into_iter()
            .chain(notes.filter(|note| !note.contains("\"-o\"") && !note.contains("are omitted")));
        lines.collect::<Vec<_>>().join("\n")
    }
}

pub(super) fn run(
    builder: &Builder,
    mut job: Job,
    cancel: Cancel,
) -> Result<Outcome<Vec<Message>>> {
    job.arguments.push("--cap-lints=allow".into());
    let has_place = |errors: &Vec<Message>| errors.iter().any(|error| !error.spans.is_empty());
    builder.run_compiler(&job, cancel, errors, has_place)
}

/// Compiles in `folder`, which is all that the compiler may write. It may use `crates`, by their names.
pub(super) fn job(
    builder: &Builder,
    flags: &[String],
    crates: &[(&str, &Path)],
    folder: &Path,
    limit_ms: u64,
) -> Job {
    let toolchain = &builder.toolchain;
    let mut readable = toolchain.readable_paths();
    let mut arguments: Vec<OsString> = flags.iter().map(OsString::from).collect();
    let own = ["--error-format=json", "--json=diagnostic-short", "--sysroot"];
    arguments.extend(own.map(OsString::from));
    arguments.push(toolchain.sysroot.clone().into());
    for (name, file) in crates {
        readable.push(file.into());
        arguments
            .push(OsString::from_iter([format!("--extern={name}=").as_ref(), file.as_os_str()]));
    }
    let mut environment = toolchain.environment(folder);
    if cfg!(target_os = "linux") {
        // Huge pages spare the compiler's allocator half of its page faults.
        environment.push(("MALLOC_CONF".to_owned(), "thp:always,narenas:1".into()));
    }
    Job {
        program: toolchain.rustc.clone().into(),
        arguments,
        environment,
        folder: folder.into(),
        access: Access::Compiler(Access::paths(&readable)),
        budget: budget(limit_ms),
    }
}

pub(super) fn messages(printed: &str) -> impl Iterator<Item = Message> {
    printed.lines().filter_map(|line| serde_json::from_str(line).ok())
}

fn errors(run: &Captured) -> Vec<Message> {
    let text = run.stderr.preview(MOST_READ_BYTES);
    let mut errors: Vec<Message> = messages(&text).filter(Message::is_error).collect();
    if errors.is_empty() {
        let start: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).take(3).collect();
        let message = format!("the compiler crashed: {}", clipped(&start.join(" "), 300));
        errors.push(Message { message, ..Message::default() });
    }
    errors
}
