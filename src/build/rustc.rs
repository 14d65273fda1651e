//! One confined run of the compiler.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use super::Builder;
use crate::error::{Context, Result};
use crate::sandbox::{Access, Budget, Ending, Exceeded, Job, KILLED};

pub const MEMORY_MIB: u64 = 2048;
pub const MESSAGES_MIB: u64 = 16;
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
    pub byte_start: usize,
    pub byte_end: usize,
    pub is_primary: bool,
    pub label: Option<String>,
    pub suggested_replacement: Option<String>,
    pub expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
pub struct Expansion {
    pub span: Span,
}

impl Message {
    /// An error with a place may only be quoting the file. The linker gives its cause in a note.
    pub fn is_about_a_full_disk(&self) -> bool {
        self.spans.is_empty()
            && ["No space left on device", "Disk quota exceeded"]
                .iter()
                .any(|cause| self.plain().contains(cause))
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

/// Compiles in `folder`, which is all that the compiler may write.
pub fn run(
    builder: &Builder,
    flags: &[String],
    runtime: Option<&Path>,
    folder: &Path,
    limit_ms: u64,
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
    let limit = Duration::from_millis(limit_ms);
    let job = Job {
        program: toolchain.rustc.clone().into(),
        arguments,
        environment: toolchain.environment(folder),
        folder: folder.into(),
        access: Access::Compiler(Access::paths(&readable)),
        // The compiler is idle while its linker works.
        budget: Budget {
            cpu: limit,
            idle: 2 * limit,
            memory_kib: MEMORY_MIB << 10,
            printed: MESSAGES_MIB << 20,
            inputs: 1,
        },
    };
    let captured = builder.sandbox.run(&job, &[], &|| false).doing("run the compiler")?;
    match (captured.measurement.exceeded, captured.measurement.ending) {
        (Some(limit), _) => return Ok(Outcome::Stopped(limit)),
        (None, Ending::Exited(0)) => return Ok(Outcome::Built),
        (None, Ending::Signalled(libc::SIGKILL | libc::SIGTERM)) => {
            return Err(KILLED).doing("run the compiler");
        }
        _ => {}
    }
    let text = captured.stderr.text(MOST_READ_BYTES).doing("read the compiler's messages")?;
    let is_error = |message: &Message| {
        message.level.starts_with("error") && !message.message.starts_with("aborting due to")
    };
    let mut errors: Vec<Message> =
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).filter(is_error).collect();
    let is_a_killed_linker = |error: &Message| {
        error.spans.is_empty()
            && ["terminated with signal 9", "(SIGKILL)"]
                .iter()
                .any(|sign| error.plain().contains(sign))
    };
    if errors.iter().any(is_a_killed_linker) {
        return Err(KILLED).doing("run the linker");
    }
    if errors.is_empty() && text.contains("memory allocation of") {
        return Ok(Outcome::Stopped(Exceeded::Memory));
    }
    if errors.is_empty() {
        let first_lines: Vec<&str> =
            text.lines().filter(|line| !line.trim().is_empty()).take(3).collect();
        let message =
            format!("the compiler crashed: {}", crate::words::clipped(&first_lines.join(" "), 300));
        errors.push(Message { message, ..Message::default() });
    }
    Ok(Outcome::Failed(errors))
}
