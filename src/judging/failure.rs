//! The ways that one run can fail, and what each is called.

use super::checkers::Difference;
use crate::build::runtime::channel::MOST_ANSWER_BYTES;
use crate::error::Place;
use crate::kit::Limits;
use crate::kit::formats::Fault;
use crate::sandbox::{Ending, MOST_THREADS};
use crate::values::MOST_DEPTH;
use crate::words::{duration, grouped, listed};

#[derive(Debug, Clone, PartialEq)]
pub enum Failure {
    /// Why the answer is wrong.
    Wrong(String),
    /// A program's output is not the answer.
    Differs(Box<Difference>),
    Cyclic,
    TooDeep,
    /// A case of style failed. `text` is all that its tool said, if that ran.
    Style {
        summary: String,
        text: Option<String>,
        place: Option<Place>,
    },
    /// The place is absent if it is not in the solution's own files.
    Panic {
        message: String,
        place: Option<Place>,
        /// Whether it is from a language that throws.
        is_exception: bool,
    },
    /// A test's own check failed. The sides are those of an `assert_eq!`.
    Assertion {
        message: String,
        place: Option<Place>,
        sides: Option<Box<[String; 2]>>,
    },
    /// A group of tests does not compile against the solution.
    Unbuilt {
        /// The compiler's.
        text: String,
        lacking: Vec<String>,
    },
    /// The process ended without giving an answer.
    Ended(Ending),
    /// The same, as its runtime explains it.
    Crashed {
        message: String,
        place: Option<Place>,
    },
    StackOverflow,
    /// Something other than the harness wrote the reply.
    Garbled,
    Threads,
    Time,
    Idle,
    /// With a hint from its language's table.
    Memory(Option<String>),
    /// One request for this many bytes was refused.
    Allocation(u64),
    /// It printed more than this many KiB.
    Output(u64),
    AnswerTooLarge,
}

impl Failure {
    pub fn fault(&self) -> Fault {
        match self {
            Self::Wrong(_) | Self::Differs(_) | Self::Cyclic | Self::TooDeep => Fault::WrongAnswer,
            Self::Assertion { .. } => Fault::WrongAnswer,
            Self::Unbuilt { .. } => Fault::CompileError,
            Self::Style { .. } => Fault::WrongAnswer,
            Self::Time | Self::Idle => Fault::TimeLimit,
            Self::Memory(_) | Self::Allocation(_) => Fault::MemoryLimit,
            Self::Output(_) | Self::AnswerTooLarge => Fault::OutputLimit,
            _ => Fault::RuntimeError,
        }
    }

    /// The line to blame, if one is known.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Panic { place, .. } | Self::Crashed { place, .. } => place.as_ref(),
            Self::Assertion { place, .. } => place.as_ref(),
            Self::Style { place, .. } => place.as_ref(),
            _ => None,
        }
    }

    /// What it is, wherever it happened.
    pub fn without_place(&self) -> String {
        match self {
            Self::Panic { message, .. } => message.clone(),
            Self::Crashed { .. } => String::new(),
            Self::Assertion { message, sides, .. } => format!("{message}{sides:?}"),
            _ => self.message(Limits::default()),
        }
    }

    pub fn message(&self, limits: Limits) -> String {
        let memory = format!("the memory limit of {} MiB", limits.memory_mib);
        match self {
            Self::Wrong(why) => why.clone(),
            Self::Differs(difference) => difference.message.clone(),
            Self::Style { summary, text, .. } => text.as_ref().unwrap_or(summary).clone(),
            Self::TooDeep => {
                format!(
                    "the answer is more than {MOST_DEPTH} nodes deep, which is the most that is read"
                )
            }
            Self::Cyclic => "the answer has a cycle: following its links never ends".into(),
            Self::Panic { message, place, is_exception } => {
                let verb = if *is_exception { "threw an exception" } else { "panicked" };
                let at = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
                let colon = if message.is_empty() { "" } else { ": " };
                format!("{verb}{at}{colon}{message}{}", sandbox_note(message))
            }
            Self::Assertion { message, place: Some(place), .. } => format!("{place}: {message}"),
            Self::Assertion { message, .. } => message.clone(),
            Self::Unbuilt { text, lacking } => format!("{}\n{text}", unbuilt(lacking)),
            Self::Crashed { message, .. } => format!("{message}{}", sandbox_note(message)),
            Self::Ended(Ending::Exited(code)) => {
                format!("exited without returning (exit code {code})")
            }
            Self::Ended(Ending::Signalled(libc::SIGSEGV | libc::SIGBUS)) => {
                "crashed: a stack overflow from a huge local array, or an invalid memory access"
                    .into()
            }
            Self::Ended(Ending::Signalled(libc::SIGABRT)) => "aborted without returning".into(),
            Self::Ended(ending) => ending.to_string(),
            Self::StackOverflow => format!(
                "stack overflow: the recursion filled {memory}; does it always reach a base case?"
            ),
            Self::Garbled => {
                "wrote to the channel (file descriptor 4) that judge uses for the answer".into()
            }
            Self::Threads => format!("had more than {MOST_THREADS} threads at once"),
            Self::Time => format!("ran past the time limit of {}", duration(limits.time_ms as f64)),
            Self::Idle => {
                "was still waiting long after the time limit; look for a sleep or a deadlock".into()
            }
            Self::Memory(None) => format!("used more than {memory}"),
            Self::Memory(Some(hint)) => format!("used more than {memory}; {hint}"),
            Self::Allocation(bytes) => {
                format!("asked for {} MiB at once, which is over {memory}", grouped(bytes >> 20))
            }
            Self::Output(kib) => {
                format!("printed more than the output limit of {} KiB", grouped(kib))
            }
            Self::AnswerTooLarge => {
                format!("returned an answer larger than {} MiB", MOST_ANSWER_BYTES >> 20)
            }
        }
    }
}

/// Why a group of tests did not run, with nothing of the tests themselves.
pub(super) fn unbuilt(lacking: &[String]) -> String {
    let names = listed(lacking.iter().map(|name| format!("`{name}`")), "and");
    match lacking {
        [] => "this group of tests does not compile with your solution".to_owned(),
        _ => format!("this group of tests needs {names}, which it cannot find in your solution"),
    }
}

/// Explains an error that seems to come from the sandbox.
fn sandbox_note(cause: &str) -> &'static str {
    let denials = ["unction not implemented", "ermission denied", "PermissionDenied", "ENOSYS"];
    if denials.iter().any(|text| cause.contains(text)) {
        " (a solution cannot use files, the network or other programs)"
    } else if cause.contains("/dev/stdout") {
        " (opening /dev/stdout again would erase what was printed; write to standard output itself)"
    } else {
        ""
    }
}
