//! Runs one confined process and measures it from outside. All platform code is here.
//!
//! `judge` never starts a solver or a compiler itself. It asks a launcher, which is a fresh copy
//! of its own executable: a child inherits its parent's peak memory figure, and is slow to start
//! from a large parent.

mod child;
mod client;
#[cfg(target_os = "linux")]
mod landlock;
mod launcher;
mod monitor;
mod protocol;
mod sample;
#[cfg(target_os = "linux")]
mod seccomp;

pub use client::{Captured, Feed, Sandbox, Stop, Stream, without_middle};
pub use launcher::run_if_launcher;
pub use protocol::{Access, Budget, Ending, Exceeded, Job, MOST_THREADS, Measurement, Protections};

/// Why a job ended by SIGKILL or SIGTERM without overrunning its budget. That is never its own fault.
pub const KILLED: &str = "something else killed it, perhaps for want of memory on this machine";

pub fn signal_name(signal: i32) -> String {
    match signal {
        libc::SIGABRT => "SIGABRT".into(),
        libc::SIGFPE => "SIGFPE".into(),
        libc::SIGILL => "SIGILL".into(),
        libc::SIGKILL => "SIGKILL".into(),
        libc::SIGSYS => "SIGSYS".into(),
        libc::SIGTERM => "SIGTERM".into(),
        libc::SIGTRAP => "SIGTRAP".into(),
        _ => format!("signal {signal}"),
    }
}
