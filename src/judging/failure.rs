//! The ways that one call can fail, and which of them a measurement shows. Nothing here does I/O.

use super::difference::Difference;
use crate::build::runtime::channel::{
    ANSWER, CYCLIC, HEADER_BYTES, MOST_ANSWER_BYTES, PANIC, REFUSED_EXIT, TOO_LARGE,
};
use crate::kit::Limits;
use crate::kit::formats::Fault;
use crate::sandbox::{Ending, Exceeded, MOST_THREADS, Measurement};
use crate::values::{Type, Value, wire};
use crate::words::{clipped, duration, grouped};

#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    /// The answer, and why it is wrong.
    Wrong(String),
    /// A program's output is not the answer.
    Differs(Box<Difference>),
    /// What a checker said of a program's output.
    Refused {
        told: String,
        for_staff: Option<String>,
    },
    Cyclic,
    Panic(Panic),
    /// A whole program ended other than by exiting with 0. The line is in its own file.
    Crashed {
        message: String,
        line: Option<usize>,
    },
    Exited(i32),
    Signalled(i32),
    StackOverflow,
    /// Something other than the runtime wrote the reply.
    Garbled,
    Threads,
    Time,
    Idle,
    Memory,
    /// The same, with what its language has to add.
    MemoryWithHint(String),
    /// One request for this many bytes was refused.
    Allocation(u64),
    Printed,
    /// A whole program printed more than this many KiB.
    Output(u64),
    AnswerTooLarge,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Panic {
    pub message: String,
    pub file: String,
    pub line: usize,
    pub backtrace: String,
}

impl Failure {
    pub fn fault(&self) -> Fault {
        match self {
            Self::Wrong(_) | Self::Differs(_) | Self::Refused { .. } | Self::Cyclic => {
                Fault::WrongAnswer
            }
            Self::Time | Self::Idle => Fault::TimeLimit,
            Self::Memory | Self::MemoryWithHint(_) | Self::Allocation(_) => Fault::MemoryLimit,
            Self::Printed | Self::Output(_) | Self::AnswerTooLarge => Fault::OutputLimit,
            _ => Fault::RuntimeError,
        }
    }

    /// The line of the file called `label` that is to blame, if one is known.
    pub fn line_in(&self, label: &str) -> Option<usize> {
        match self {
            Self::Panic(panic) if panic.file == crate::build::shown_path(label) => Some(panic.line),
            Self::Crashed { line, .. } => *line,
            _ => None,
        }
    }

    pub fn message(&self, label: &str, limits: Limits) -> String {
        let memory = format!("the memory limit of {} MiB", limits.memory_mib);
        match self {
            Self::Wrong(why)
            | Self::Crashed { message: why, .. }
            | Self::Refused { told: why, for_staff: None } => why.clone(),
            Self::Refused { told, for_staff: Some(more) } => format!("{told}\nfor staff: {more}"),
            Self::Differs(difference) => difference.message.clone(),
            Self::Cyclic => "the answer has a cycle: following its links never ends".into(),
            Self::Panic(panic) => {
                let place = self
                    .line_in(label)
                    .map(|line| format!(" at {label}:{line}"))
                    .unwrap_or_default();
                let denied = ["Function not implemented", "PermissionDenied"]
                    .iter()
                    .any(|text| panic.message.contains(text));
                let note = if denied {
                    " (a solution cannot use files, the network or other programs)"
                } else {
                    ""
                };
                let colon = if panic.message.is_empty() { "" } else { ": " };
                format!("panicked{place}{colon}{}{note}", panic.message)
            }
            Self::Exited(code) => format!("exited without returning (exit code {code})"),
            Self::Signalled(libc::SIGSEGV | libc::SIGBUS) => {
                "crashed: a stack overflow from a huge local array, or an invalid memory access"
                    .into()
            }
            Self::Signalled(libc::SIGABRT) => "aborted without returning".into(),
            Self::Signalled(signal) => Ending::Signalled(*signal).to_string(),
            Self::StackOverflow => format!(
                "stack overflow: the recursion filled {memory}; does it always reach a base case?"
            ),
            Self::Garbled => "wrote to the channel that carries its answer".into(),
            Self::Threads => format!("had more than {MOST_THREADS} threads at once"),
            Self::Time => format!("ran past the time limit of {}", duration(limits.time_ms as f64)),
            Self::Idle => {
                "was still waiting long after the time limit; look for a sleep or a deadlock".into()
            }
            Self::Memory => format!("used more than {memory}"),
            Self::MemoryWithHint(hint) => format!("used more than {memory}; {hint}"),
            Self::Allocation(bytes) => {
                format!("asked for {} MiB at once, which is over {memory}", grouped(bytes >> 20))
            }
            Self::Printed => Self::Output(limits.output_kib).message(label, limits),
            Self::Output(kib) => {
                format!("printed more than the output limit of {} KiB", grouped(kib))
            }
            Self::AnswerTooLarge => {
                format!("returned an answer larger than {} MiB", MOST_ANSWER_BYTES >> 20)
            }
        }
    }
}

/// Takes the next whole reply off the front of `bytes`, as its tag and its body.
pub fn next_reply<'a>(bytes: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let ([tag, len @ ..], rest) = bytes.split_first_chunk::<HEADER_BYTES>()?;
    let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*len) as usize)?;
    *bytes = rest;
    Some((*tag, body))
}

/// The limit that a process went past, if any.
pub fn overrun(measured: &Measurement, limits: Limits) -> Option<Failure> {
    let memory_kib = limits.memory_mib << 10;
    let faulted = matches!(measured.ending, Ending::Signalled(libc::SIGSEGV | libc::SIGBUS));
    let deep = measured.stack_kib > memory_kib / 4;
    Some(match (measured.exceeded, measured.ending) {
        (Some(Exceeded::Memory), _) if faulted || deep => Failure::StackOverflow,
        (None, _) if faulted && measured.peak_kib > memory_kib / 2 => Failure::StackOverflow,
        (Some(Exceeded::Memory), _) => Failure::Memory,
        (Some(Exceeded::Threads), _) => Failure::Threads,
        (Some(Exceeded::Printed), _) => Failure::Printed,
        (Some(Exceeded::Idle | Exceeded::Wall), _) => Failure::Idle,
        (Some(Exceeded::Cpu), _) | (_, Ending::Signalled(libc::SIGXCPU)) => Failure::Time,
        _ if measured.cpu.as_secs_f64() * 1000.0 > limits.time_ms as f64 => Failure::Time,
        _ => return None,
    })
}

/// The encoded answer of a process that was given one input, or how it failed.
pub fn classify<'a>(
    measured: &Measurement,
    mut replies: &'a [u8],
    stderr: &str,
    limits: Limits,
) -> Result<&'a [u8], Failure> {
    match (overrun(measured, limits), measured.ending) {
        (Some(failure), _) => return Err(failure),
        (_, Ending::Signalled(libc::SIGXFSZ)) => return Err(Failure::AnswerTooLarge),
        (_, Ending::Signalled(signal)) => {
            return Err(
                refused_allocation(stderr).map_or(Failure::Signalled(signal), Failure::Allocation)
            );
        }
        (_, Ending::Exited(code)) if ![0, REFUSED_EXIT].contains(&code) || replies.is_empty() => {
            return Err(Failure::Exited(code));
        }
        _ => {}
    }
    match next_reply(&mut replies).filter(|_| replies.is_empty()) {
        Some((ANSWER, answer)) if answer.len() <= MOST_ANSWER_BYTES => Ok(answer),
        Some((ANSWER | TOO_LARGE, _)) => Err(Failure::AnswerTooLarge),
        Some((CYCLIC, _)) => Err(Failure::Cyclic),
        Some((PANIC, body)) => Err(read_panic(body).map_or(Failure::Garbled, Failure::Panic)),
        _ => Err(Failure::Garbled),
    }
}

/// The size in the message that the standard library prints before it aborts.
fn refused_allocation(stderr: &str) -> Option<u64> {
    stderr.rsplit_once("memory allocation of ")?.1.split_once(" bytes failed")?.0.parse().ok()
}

fn read_panic(body: &[u8]) -> Option<Panic> {
    let fields = wire::decode(&Type::Array(Box::new(Type::Str), 4), body, 10_000)?.value;
    let [Value::Str(message), Value::Str(file), Value::Str(line), Value::Str(backtrace)] =
        fields.items()
    else {
        return None;
    };
    let line = line.parse().unwrap_or(0);
    Some(Panic {
        message: clipped(message, 2000),
        file: clipped(file, 4096),
        line,
        backtrace: backtrace.clone(),
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::values::rng::Rng;

    const CLEAN: Measurement = Measurement {
        ending: Ending::Exited(0),
        exceeded: None,
        cpu: Duration::from_millis(1000),
        longest_input: Duration::from_millis(1000),
        peak_kib: 2000,
        stack_kib: 132,
        sound_replies: 0,
        largest_stream: 0,
        was_paused: false,
    };
    const SEVEN: &[u8] = &[ANSWER, 1, 0, 0, 0, 7];

    fn outcome(measured: Measurement, replies: &[u8]) -> Result<&[u8], Failure> {
        classify(&measured, replies, "", Limits::default())
    }

    #[test]
    fn an_answer_counts_only_from_a_clean_run_within_the_limits() {
        assert_eq!(outcome(CLEAN, SEVEN), Ok(&[7][..]));
        assert_eq!(
            outcome(Measurement { cpu: Duration::from_micros(1_000_001), ..CLEAN }, SEVEN),
            Err(Failure::Time)
        );
        assert_eq!(
            outcome(Measurement { exceeded: Some(Exceeded::Memory), ..CLEAN }, SEVEN),
            Err(Failure::Memory)
        );
        assert_eq!(
            outcome(Measurement { ending: Ending::Exited(3), ..CLEAN }, SEVEN),
            Err(Failure::Exited(3))
        );
        assert_eq!(outcome(CLEAN, &[]), Err(Failure::Exited(0)));
        assert_eq!(outcome(CLEAN, &SEVEN.repeat(2)), Err(Failure::Garbled));
    }

    #[test]
    fn memory_spent_on_the_stack_is_a_stack_overflow() {
        let over = Measurement { exceeded: Some(Exceeded::Memory), peak_kib: 270_000, ..CLEAN };
        assert_eq!(
            outcome(Measurement { stack_kib: 200_000, ..over }, &[]),
            Err(Failure::StackOverflow)
        );
        assert_eq!(
            outcome(Measurement { ending: Ending::Signalled(libc::SIGSEGV), ..over }, &[]),
            Err(Failure::StackOverflow)
        );
    }

    #[test]
    fn arbitrary_replies_pass_only_as_exactly_one_answer_frame() {
        let (mut rng, mut accepted) = (Rng::new(1), 0);
        for _ in 0..50_000 {
            let mut bytes = vec![
                *rng.pick(&[ANSWER, PANIC, CYCLIC, TOO_LARGE, 0]),
                rng.between(0, 20),
                0,
                0,
                *rng.pick(&[0, 0, 255]),
            ];
            bytes.extend((0..rng.between(0, 20)).map(|_| rng.between(0u8, 2)));
            bytes.truncate(rng.between(0, 40));
            let is_one_answer = bytes.len() >= 5
                && bytes[0] == ANSWER
                && bytes[4] == 0
                && usize::from(bytes[1]) == bytes.len() - 5;
            assert_eq!(outcome(CLEAN, &bytes).is_ok(), is_one_answer, "{bytes:?}");
            accepted += usize::from(is_one_answer);
        }
        assert!(accepted > 100);
    }
}
