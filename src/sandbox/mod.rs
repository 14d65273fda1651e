//! Runs one confined process and measures it from outside. All platform code is here.
//!
//! `judge` never starts a solver or a compiler itself. It asks a launcher, which is a fresh copy
//! of its own executable: a child inherits its parent's peak memory figure, and is slow to start
//! from a large parent.

mod child;
mod client;
mod fairness;
#[cfg(target_os = "linux")]
mod landlock;
mod launcher;
mod limits;
mod monitor;
mod protocol;
mod sample;
#[cfg(target_os = "linux")]
mod seccomp;

pub use client::{Captured, Sandbox};
pub use launcher::run_if_launcher;
pub use limits::Shortfall;
pub use protocol::{
    Access, Budget, CANNOT_START, Ending, Exceeded, Job, MOST_THREADS, Measurement, Protections,
};
