//! Drivers: each gives inputs to a built program in one way, and reads its answers.

mod calls;
mod json_lines;
mod process;
mod streams;
mod tests;

pub use calls::Calls;
pub(super) use calls::{framed, frames};
pub(super) use process::{Process, budget};
pub(super) use streams::explain_crash;

use super::{Engine, Failure};
use crate::blob::Blob;
use crate::build::{Built, Call, Compilation, Foreign, Profile, Program};
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::Result;
use crate::kit::languages::Dialect;
use crate::kit::{Class, Group, Kind, Limits, Problem, SourceSet};
use json_lines::JsonLines;
use streams::Streams;
use tests::TestRuns;

pub trait Driver: Send + Sync {
    /// Covers the program's source, its flags and the toolchain.
    fn key(&self) -> Digest;

    /// Does side by side whatever the first run in each of these groups would have to wait for.
    fn prepare(&self, _groups: &[&Group], _jobs: usize) {}

    /// What the solution itself was built into.
    fn solution(&self) -> Option<&Program> {
        None
    }

    /// How the other crates that may expand its macros were compiled, for clippy.
    fn dependents(&self) -> Vec<&Compilation> {
        Vec::new()
    }

    /// Runs one input in a fresh process.
    fn run(&self, input: &Blob, limits: Limits, cancel: Cancel) -> Result<Run>;

    /// Absent if each input needs a process of its own.
    fn batching(&self) -> Option<&dyn Batching> {
        None
    }
}

pub trait Batching {
    /// Whether one input could leave something behind for the next.
    fn may_keep_state(&self) -> bool;

    /// Runs inputs in one process, until one fails.
    fn run_batch(&self, inputs: &[&Blob], limits: Limits, cancel: Cancel) -> Result<Batch>;
}

/// An answer, or why there is none.
pub type Reply = Result<Blob, Failure>;

pub struct Run {
    pub reply: Reply,
    pub usage: Usage,
    /// All that it wrote to standard error, if the driver keeps that.
    pub(super) stderr: Option<Blob>,
    /// What there was of the answer when the run failed.
    pub(super) unfinished: Option<Blob>,
    /// A thread's failure that left the exit code at 0. It explains a wrong answer, but does not
    /// spoil a right one.
    pub thread_crash: Option<Failure>,
}

pub struct Batch {
    pub answers: Vec<Blob>,
    /// The batch's peak memory, and about its slowest input's time.
    pub usage: Usage,
    /// How the next input failed, unless a limit that the earlier ones used up could be why.
    pub crash: Option<Failure>,
}

#[derive(Debug, Clone, Default)]
pub struct Usage {
    pub time_ms: f64,
    pub memory_kib: u64,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn new(reply: Reply, usage: Usage) -> Self {
        Self { reply, usage, stderr: None, unfinished: None, thread_crash: None }
    }
}

/// Builds a solution, with the driver for its language and this kind of problem.
pub(super) fn build<'a>(
    engine: &'a Engine<'a>,
    problem: &'a Problem,
    sources: &SourceSet,
    profile: Profile,
) -> Result<Built<Box<dyn Driver + 'a>>> {
    let process = |call| Process::build(engine, problem, sources, call, profile);
    Ok(match &*problem.kind {
        Kind::Function(function) | Kind::Class(Class { function, .. })
            if problem.language_of(sources)?.is_rust() =>
        {
            let answer_type = Some(function.answer_type().clone());
            let call = Call::solver(&function.signature);
            process(Some(&call))?
                .map(|process| Box::new(Calls { process, answer_type, foreign: None }) as _)
        }
        Kind::Function(function) | Kind::Class(Class { function, .. }) => {
            let signature = &*function.signature;
            let language = problem.language_of(sources)?;
            let foreign =
                Dialect::of(language, signature).map(|dialect| Foreign { dialect, signature });
            match foreign.filter(|foreign| foreign.suits(&sources.main)) {
                Some(foreign) => Calls::foreign(engine, problem, sources, foreign, profile)?
                    .map(|calls| Box::new(calls) as _),
                None if signature.class.is_some() => {
                    let so = format!("it cannot be solved in {}", language.name);
                    let refusal = problem.wrong_kind(&so, "write the type in Rust");
                    return Err(refusal.in_file(sources.label()).into());
                }
                None => {
                    process(None)?.map(|process| Box::new(JsonLines { process, function }) as _)
                }
            }
        }
        Kind::Stdio(_) => process(None)?.map(|process| Box::new(Streams(process)) as _),
        Kind::Tests(tests) => TestRuns::build(engine, problem, tests, sources, profile)?
            .map(|runs| Box::new(runs) as _),
    })
}
