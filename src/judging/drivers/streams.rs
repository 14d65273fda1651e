//! Runs a whole program, which reads its input and prints its answer.

use super::process::{Ended, Process, named_by_runtime};
use super::{Driver, Run};
use crate::blob::Blob;
use crate::build::Program;
use crate::build::blamed_place;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::Result;
use crate::judging::Failure;
use crate::kit::{Limits, SourceSet};
use crate::sandbox::Ending;
use crate::words::clipped;

pub struct Streams<'a>(pub Process<'a>);

impl Driver for Streams<'_> {
    fn key(&self) -> Digest {
        self.0.program.key
    }

    fn solution(&self) -> Option<&Program> {
        Some(&self.0.program)
    }

    fn run(&self, input: &Blob, limits: Limits, cancel: Cancel) -> Result<Run> {
        let ended = self.0.run(input, limits, cancel)?;
        let stderr = Some(ended.captured.stderr.clone());
        Ok(Run { stderr, ..read_output(&self.0, ended) })
    }
}

/// Takes standard output as the answer.
pub(super) fn read_output(process: &Process, ended: Ended) -> Run {
    let Ended { captured, failure, usage, stderr } = ended;
    let language = process.program.language();
    let has_lost_a_thread = language.thread_crash.iter().any(|sign| stderr.contains(sign));
    let thread_crash = has_lost_a_thread.then(|| {
        named_by_runtime(&stderr, language)
            .unwrap_or_else(|| crashed("a thread crashed", &stderr, &process.sources))
    });
    match failure {
        None => Run { thread_crash, ..Run::new(Ok(captured.stdout), usage) },
        Some(failure) => {
            let failure = explain_crash(failure, &stderr, &process.sources);
            Run { unfinished: Some(captured.stdout), ..Run::new(Err(failure), usage) }
        }
    }
}

/// Adds the line and the cause that a program's runtime printed as it crashed.
pub fn explain_crash(failure: Failure, stderr: &str, sources: &SourceSet) -> Failure {
    let Failure::Ended(ending) = failure else { return failure };
    let how = match ending {
        Ending::Signalled(libc::SIGSEGV | libc::SIGBUS) => "crashed on an invalid memory access",
        Ending::Signalled(libc::SIGFPE) => {
            "crashed on an arithmetic error, such as division by zero"
        }
        Ending::Signalled(libc::SIGABRT) => "aborted",
        _ => &ending.to_string(),
    };
    crashed(how, stderr, sources)
}

fn crashed(how: &str, stderr: &str, sources: &SourceSet) -> Failure {
    let place = blamed_place(stderr, sources);
    let at = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
    let cause = cause(stderr).map(|cause| format!(": {}", clipped(cause, 500))).unwrap_or_default();
    Failure::Crashed { message: format!("{how}{at}{cause}"), place }
}

/// The line of standard error that most likely says what went wrong.
fn cause(stderr: &str) -> Option<&str> {
    if let Some((_, after)) = stderr.rsplit_once(" panicked at ") {
        return after.lines().nth(1);
    }
    let is_telling = |line: &&str| {
        let names_an_error = ["Error", "Exception", "Assertion", "terminate called"]
            .iter()
            .any(|word| line.contains(word));
        (names_an_error && !line.starts_with([' ', '\t'])) || line.starts_with("  what():")
    };
    let line = stderr.lines().rfind(is_telling)?;
    let line = line.trim_start_matches("  what():");
    Some(line.trim_start_matches("Exception in thread \"main\"").trim())
}
