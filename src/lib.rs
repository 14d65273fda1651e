//! An online-judge style test harness and practice kit for Rust solutions.
//!
//! The command line is the product's interface; this library offers only its entry point.

// Each module imports only from those above it.
mod words;

mod cancel;
mod changes;
mod digest;
mod error;
mod parse;
mod values;

mod blob;
mod hidden;

mod inputs;
mod kit;
mod sandbox;

mod build;

mod judging;

mod doctor;
mod explain;
mod practice;

mod authoring;
mod check;

mod grading;
mod import;

mod report;

mod web;

mod cli;

#[cfg(test)]
mod properties;

/// Runs the `judge` command with this process's arguments.
///
/// Call it first thing in `main`: `judge` starts copies of the current executable to launch
/// solvers, and they must arrive here too.
pub fn main() -> std::process::ExitCode {
    sandbox::run_if_launcher().unwrap_or_else(cli::main)
}
