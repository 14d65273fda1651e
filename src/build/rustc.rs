//! One confined run of the compiler.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::Builder;
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::sandbox::{Access, Budget, Captured, Ending, Exceeded, Job};

pub(super) const MEMORY_MIB: u64 = 2048;
pub(super) const MESSAGES_MIB: u64 = 16;
const MOST_READ_BYTES: u64 = 2 << 20;

pub enum Outcome {
    Built,
    Failed(Vec<Message>),
    Stopped(Exceeded),
}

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

/// Compiles in `folder`, which is all that the compiler may write.
pub fn run(
    builder: &Builder,
    flags: &[String],
    runtime: Option<&Path>,
    folder: &Path,
    limit_ms: u64,
    cancel: Cancel,
) -> Result<Outcome> {
    let toolchain = &builder.toolchain;
    let mut readable = toolchain.readable_paths();
    let mut arguments: Vec<OsString> = flags.iter().map(OsString::from).collect();
    arguments.extend(
        ["--cap-lints=allow", "--error-format=json", "--json=diagnostic-short", "--sysroot"]
            .map(OsString::from),
    );
    arguments.push(toolchain.sysroot.clone().into());
    if let Some(runtime) = runtime {
        readable.push(runtime.to_owned());
        arguments
            .push(OsString::from_iter(["--extern=judge_runtime=".as_ref(), runtime.as_os_str()]));
    }
    let job = Job {
        program: toolchain.rustc.clone().into(),
        arguments,
        environment: toolchain.environment(folder),
        folder: folder.into(),
        access: Access::Compiler(Access::paths(&readable)),
        budget: budget(limit_ms),
    };
    // An error with a place in the source is never the machine's fault.
    let has_crashed = |run: &Captured| {
        run.measurement.ending != Ending::Exited(0)
            && errors(run).iter().all(|error| error.spans.is_empty())
    };
    let captured = builder.sandbox.run_with(&job, &Blob::empty(), cancel, has_crashed)?;
    match (captured.measurement.exceeded, captured.measurement.ending) {
        (Some(limit), _) => return Ok(Outcome::Stopped(limit)),
        (None, Ending::Exited(0)) => return Ok(Outcome::Built),
        _ => {}
    }
    let mut errors = errors(&captured);
    if errors.iter().all(|error| error.spans.is_empty()) {
        builder.cache.check_room()?;
    }
    if errors.is_empty() {
        let text = captured.stderr.preview(MOST_READ_BYTES);
        let first_lines: Vec<&str> =
            text.lines().filter(|line| !line.trim().is_empty()).take(3).collect();
        let message =
            format!("the compiler crashed: {}", crate::words::clipped(&first_lines.join(" "), 300));
        errors.push(Message { message, ..Message::default() });
    }
    Ok(Outcome::Failed(errors))
}

/// What any compiler may use, with the programs that it starts.
pub fn budget(limit_ms: u64) -> Budget {
    let limit = Duration::from_millis(limit_ms);
    // Where its children cannot be seen, a compiler seems idle while they work.
    let idle = if cfg!(target_os = "linux") { 2 * limit } else { 10 * limit };
    Budget { idle, ..Budget::of(limit, MEMORY_MIB, MESSAGES_MIB << 20) }
}

fn errors(run: &Captured) -> Vec<Message> {
    let text = run.stderr.preview(MOST_READ_BYTES);
    let is_error = |message: &Message| {
        message.level.starts_with("error") && !message.message.starts_with("aborting due to")
    };
    text.lines().filter_map(|line| serde_json::from_str(line).ok()).filter(is_error).collect()
}
