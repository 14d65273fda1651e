//! One run of a whole program, and how it ended.

use super::Engine;
use super::blob::KEPT_BYTES;
use super::failure::{Failure, overrun};
use super::run::{GRACE, Usage, budget};
use crate::build::{Whole, blamed_line};
use crate::error::{Context, Result};
use crate::kit::Limits;
use crate::sandbox::{
    Access, Captured, Ending, Exceeded, Feed, Job, Measurement, Stop, Stream, without_middle,
};
use crate::words::clipped;

/// How much of standard error is searched for the cause of a crash.
const SEARCHED_BYTES: u64 = 256 << 10;

pub struct Ended {
    /// Absent if it exited with 0, within its limits.
    pub failure: Option<Failure>,
    /// A thread's failure that left the exit code at 0. It explains a wrong output, but does not
    /// spoil a right one.
    pub thread_crash: Option<Failure>,
    pub ending: Ending,
    pub is_within_limits: bool,
    pub usage: Usage,
    pub output: Stream,
    pub stderr_bytes: u64,
}

impl Engine {
    pub(super) fn run_whole(
        &self,
        program: &Whole,
        input: Feed,
        limits: Limits,
        stop: Stop,
    ) -> Result<Ended> {
        let ended = self.run_whole_job(
            program,
            &program.job(budget(limits, GRACE, 1)),
            input,
            limits,
            stop,
        )?;
        if ended.is_within_limits {
            self.builder.prove_after(ended.ending, &program.tools, limits.memory_mib)?;
        }
        Ok(ended)
    }

    pub(super) fn run_whole_job(
        &self,
        program: &Whole,
        job: &Job,
        input: Feed,
        limits: Limits,
        stop: Stop,
    ) -> Result<Ended> {
        let has_crashed = |run: &Captured| match job.access {
            Access::Checker(_) => !matches!(run.measurement.ending, Ending::Exited(42 | 43)),
            _ => run.measurement.ending != Ending::Exited(0),
        };
        let captured = self.builder.sandbox.run_with(job, input, stop, has_crashed)?;
        let run = || {
            let measured = &captured.measurement;
            let stderr = program.relabelled(&captured.stderr.text(SEARCHED_BYTES)?);
            let kept = |range: std::ops::Range<u64>| {
                Ok(stderr.as_bytes()[range.start as usize..range.end as usize].to_vec())
            };
            let stderr_bytes = captured.stderr.size()?;
            let usage = Usage {
                time_ms: measured.cpu.as_micros() as f64 / 1000.0,
                memory_kib: measured.peak_kib,
                stdout: captured.stdout.text(KEPT_BYTES)?,
                stderr: match stderr_bytes {
                    ..=SEARCHED_BYTES => without_middle(stderr.len() as u64, KEPT_BYTES, kept)?,
                    _ => program.relabelled(&captured.stderr.text(KEPT_BYTES)?),
                },
            };
            let signs = &program.language().thread_crash;
            let has_lost_a_thread = signs.iter().any(|sign| stderr.contains(sign));
            let failure = classify(program, measured, &stderr, limits, false);
            let thread_crash = has_lost_a_thread
                .then(|| classify(program, measured, &stderr, limits, true))
                .flatten();
            std::io::Result::Ok(Ended {
                failure,
                thread_crash,
                ending: measured.ending,
                is_within_limits: overrun(measured, limits).is_none(),
                usage,
                output: captured.stdout,
                stderr_bytes,
            })
        };
        run().doing("run a program")
    }
}

fn classify(
    program: &Whole,
    measured: &Measurement,
    stderr: &str,
    limits: Limits,
    has_lost_a_thread: bool,
) -> Option<Failure> {
    let language = program.language();
    let has_crashed = (has_lost_a_thread || measured.ending != Ending::Exited(0))
        && matches!(measured.exceeded, None | Some(Exceeded::Memory));
    let says = |signs: &[String]| has_crashed && signs.iter().any(|sign| stderr.contains(sign));
    if says(&language.stack_overflow) {
        return Some(Failure::StackOverflow);
    }
    if says(&language.out_of_memory) {
        return Some(Failure::Memory);
    }
    let how = match (overrun(measured, limits), measured.ending) {
        (Some(Failure::Printed), _) | (None, Ending::Signalled(libc::SIGXFSZ)) => {
            return Some(Failure::Output(limits.output_kib));
        }
        (Some(Failure::Memory), _) => {
            return Some(
                language.memory_hint.clone().map_or(Failure::Memory, Failure::MemoryWithHint),
            );
        }
        (Some(failure), _) => return Some(failure),
        (None, Ending::Exited(0)) if has_lost_a_thread => "a thread crashed".into(),
        (None, Ending::Exited(0)) => return None,
        (None, Ending::Exited(code)) => format!("exited with code {code}"),
        (None, Ending::Signalled(libc::SIGSEGV | libc::SIGBUS)) => {
            "crashed on an invalid memory access".into()
        }
        (None, Ending::Signalled(libc::SIGFPE)) => {
            "crashed on a division by zero or a like error".into()
        }
        (None, Ending::Signalled(libc::SIGABRT)) => "aborted".into(),
        (None, ending) => ending.to_string(),
    };
    let line = blamed_line(stderr, &program.label);
    let place = line.map(|line| format!(" at {}:{line}", program.label)).unwrap_or_default();
    let cause = cause(stderr).map(|cause| format!(": {}", clipped(cause, 500))).unwrap_or_default();
    let is_denied =
        ["Function not implemented", "function not implemented", "ermission denied", "ENOSYS"]
            .iter()
            .any(|text| cause.contains(text));
    let note = if is_denied {
        " (a solution cannot use files, the network or other programs)"
    } else if cause.contains("/dev/stdout") {
        " (opening /dev/stdout again would erase what was printed; write to standard output itself)"
    } else {
        ""
    };
    Some(Failure::Crashed { message: format!("{how}{place}{cause}{note}"), line })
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
    Some(
        ["  what():", "Exception in thread \"main\""]
            .iter()
            .fold(line, |line, start| line.trim_start_matches(start))
            .trim(),
    )
}
