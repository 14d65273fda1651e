//! What `judge` and its launcher say to each other, as lines of JSON over a socket.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The first argument that makes the executable a launcher.
pub(super) const LAUNCHER_ARGUMENT: &str = "--internal-launcher";
/// A job's descriptors 1 to 4: standard output, standard error, inputs and replies.
pub(super) const STREAMS: usize = 4;
pub const MOST_THREADS: u64 = 512;
/// The exit code of a solver whose file could not be started.
pub const CANNOT_START: i32 = 127;

/// Which of the Linux layers are in force. Limits on time, memory and output always are.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Protections {
    pub landlock: bool,
    pub seccomp: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub program: OsString,
    pub arguments: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    pub folder: OsString,
    pub access: Access,
    pub budget: Budget,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Access {
    /// May compute, allocate, use threads, read the clock and print.
    Solver,
    /// The same, and may read these paths: its shared libraries, or its own debug information.
    ReadingSolver(Vec<OsString>),
    /// A whole program, whose inputs are its standard input. It may do what a language's runtime
    /// needs in order to start, and read these paths.
    Program(Vec<OsString>),
    /// The same, but its harness has a solver's channels.
    Called(Vec<OsString>),
    /// Has a program's standard input and limits, and a compiler's access.
    Checker(Vec<OsString>),
    /// May read and run what is below these paths, and write only in the job's folder.
    Compiler(Vec<OsString>),
}

impl Access {
    pub(super) fn reads_standard_input(&self) -> bool {
        matches!(self, Self::Program(_) | Self::Checker(_))
    }

    pub(super) fn starts_processes(&self) -> bool {
        matches!(self, Self::Compiler(_) | Self::Checker(_))
    }

    pub fn paths(paths: &[PathBuf]) -> Vec<OsString> {
        paths.iter().map(OsString::from).collect()
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Budget {
    /// CPU time for one input.
    pub cpu: Duration,
    /// How much longer it may run. A job that ends in that time has missed narrowly.
    pub grace: Duration,
    /// How long one input may go with nothing ready to run. Waiting for a busy CPU does not count.
    pub idle: Duration,
    pub memory_kib: u64,
    /// Bytes of standard output and standard error for one input.
    pub printed: u64,
    /// How many inputs there are. Each reply starts the budget for the next afresh.
    pub inputs: usize,
}

impl Budget {
    /// For one input, with `time` both to run and to wait.
    pub fn of(time: Duration, memory_mib: u64, printed: u64) -> Self {
        let memory_kib = memory_mib << 10;
        Self { cpu: time, grace: Duration::ZERO, idle: time, memory_kib, printed, inputs: 1 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = match *self {
            Self::Exited(code) => return write!(f, "exited with code {code}"),
            Self::Signalled(libc::SIGABRT) => "SIGABRT",
            Self::Signalled(libc::SIGFPE) => "SIGFPE",
            Self::Signalled(libc::SIGILL) => "SIGILL",
            Self::Signalled(libc::SIGSYS) => "SIGSYS",
            Self::Signalled(libc::SIGTRAP) => "SIGTRAP",
            Self::Signalled(signal) => return write!(f, "was killed by signal {signal}"),
        };
        write!(f, "was killed by {name}")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Exceeded {
    Cpu,
    Idle,
    Memory,
    Printed,
    Threads,
    /// It neither ran nor waited by its own choice, for a very long time.
    Wall,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Measurement {
    pub ending: Ending,
    /// The part of the budget that was overrun, whether or not the process had to be stopped.
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    /// The most CPU time seen between two replies. It is exact only to a few milliseconds.
    pub longest_input: Duration,
    pub peak_kib: u64,
    /// The main thread's stack when it was last looked at, where the system tells.
    pub stack_kib: u64,
    /// How many bytes of replies were written while the process was known to be within budget.
    pub sound_replies: u64,
    /// The size of the longest of its outputs.
    pub largest_stream: u64,
    /// Whether the launcher itself stood still for a while, as it does when the machine is paused.
    pub was_paused: bool,
}

/// The error is the reason why the job could not be started.
pub type Outcome = Result<Measurement, String>;
