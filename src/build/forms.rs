//! Finds the form that a Rust file has. `judge` never parses a learner's file: the compiler's errors
//! steer it from one form to the next.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use serde::{Deserialize, Serialize};

use super::clippy::Steps;
use super::compiler::Outcome;
use super::editions::EDITIONS;
use super::errors::{Cause, Failure};
use super::harness::Form;
use super::rustc::Message;
use super::warnings::{self, Warning};
use super::{Builder, Built, CompileError, Profile, Unit};
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::Result;

/// One way to compile a file.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Reading {
    pub form: Form,
    pub edition: String,
    /// Cargo.toml is not read, so a project's library goes by whatever name main.rs uses for it.
    pub library_names: Vec<String>,
}

pub(super) struct Compiled {
    pub steps: Steps,
    pub warnings: Vec<Warning>,
    reading: Reading,
}

pub(super) type Tried = (Steps, Outcome<Vec<Message>>);
/// The folder that has the program, and how its build ended.
type Placed<'a> = (Box<dyn AsRef<Path> + 'a>, Built<Compiled>);

impl Builder {
    /// Compiles in the file's own workspace if it has one, and otherwise in a new folder.
    pub(super) fn compile_somewhere(&self, unit: Unit) -> Result<Placed<'_>> {
        if let Profile::Edited(path) = unit.profile
            && let Ok(path) = path.canonicalize()
            && let key = self.identity.with(path.as_os_str().as_encoded_bytes())
            // Each group of tests has a workspace of its own, where the solution cannot see it.
            && let key = key.with(unit.target.library().map_or("", |_| unit.sources.label()))
            && let Some(workspace) = self.cache.workspace(key)
        {
            match self.search_in_workspace(unit, workspace.as_ref(), key.with("reading")) {
                Err(error) if unit.cancel.is_set() => return Err(error),
                // Damaged incremental state can cause anything, so start again without it.
                Err(_) | Ok((_, Built::Rejected(CompileError { cause: Cause::Unknown, .. }))) => {
                    workspace.discard()
                }
                Ok((Some(spare), built)) => return Ok((Box::new(spare), built)),
                Ok((None, built)) => return Ok((Box::new(workspace), built)),
            }
        }
        let folder = self.cache.folder()?;
        let built = search(unit, |reading| self.compile(unit, reading, folder.path(), false))?;
        Ok((Box::new(folder), built))
    }

    /// The reading that worked last time is started at once. The search still runs beside it, in a
    /// spare folder, so that the result never depends on earlier versions of the file. That folder
    /// is returned if the search ended there.
    fn search_in_workspace(
        &self,
        unit: Unit,
        workspace: &Path,
        key: Digest,
    ) -> Result<(Option<tempfile::TempDir>, Built<Compiled>)> {
        let in_workspace =
            |unit: Unit, reading: &Reading| self.compile(unit, reading, workspace, true);
        let first = Reading::first(unit);
        let last: Reading = self.cache.read_value(key).unwrap_or_else(|| first.clone());
        let (spare, built) = if last == first {
            (None, search(unit, |reading| in_workspace(unit, reading))?)
        } else {
            let spare = self.cache.folder()?;
            let has_ended = AtomicBool::new(false);
            let is_unwanted = || has_ended.load(Relaxed) || unit.cancel.is_set();
            let guess = Unit { cancel: Cancel::when(&is_unwanted), ..unit };
            thread::scope(|scope| {
                let started =
                    thread::Builder::new().spawn_scoped(scope, || in_workspace(guess, &last));
                let mut started = started.ok();
                let mut is_in_spare = true;
                let built = search(unit, |reading| {
                    let ahead = started.take_if(|_| *reading == last);
                    is_in_spare = ahead.is_none();
                    match ahead {
                        Some(ahead) => {
                            ahead.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                        }
                        None => self.compile(unit, reading, spare.path(), false),
                    }
                });
                has_ended.store(true, Relaxed);
                built.map(|built| (is_in_spare.then_some(spare), built))
            })?
        };
        if let Built::Ready(Compiled { reading, .. }) = &built
            && *reading != last
        {
            self.cache.write_value(key, reading);
        }
        Ok((spare, built))
    }
}

impl Reading {
    fn first(unit: Unit) -> Self {
        Self {
            form: Form::likely(&unit.sources.main.text),
            edition: unit.profile.edition().unwrap_or(EDITIONS[0]).to_owned(),
            library_names: Vec::new(),
        }
    }
}

/// Tries the forms that the file could have, guided by what the compiler objects to.
fn search(
    unit: Unit,
    mut compile: impl FnMut(&Reading) -> Result<Tried>,
) -> Result<Built<Compiled>> {
    let mut reading = Reading::first(unit);
    let mut failures = Vec::new();
    let is_class = unit.target.call().is_some_and(|call| call.class.is_some());
    let only = unit.profile.edition();
    for edition in EDITIONS.into_iter().filter(|one| only.is_none_or(|only| only == *one)) {
        edition.clone_into(&mut reading.edition);
        let mut first_callee = None;
        let failure = loop {
            let (steps, outcome) = compile(&reading)?;
            let messages = match outcome {
                Outcome::Built(printed) => {
                    let warnings = warnings::read(&printed, unit.sources);
                    return Ok(Built::Ready(Compiled { steps, warnings, reading }));
                }
                Outcome::Stopped(limit) => {
                    return Ok(Built::Rejected(CompileError::limit(limit, unit.limit_ms)));
                }
                Outcome::Failed(messages) => messages,
            };
            let Reading { form, library_names, .. } = &mut reading;
            let failure = Failure::new(unit, steps.written, messages, library_names.clone());
            if let Some(name) = failure.wants_the_library() {
                library_names.push(name);
            } else if !form.in_module && failure.wants_a_parent_module() {
                form.in_module = true;
            } else if !form.has_own_types && failure.has_an_ambiguous_name() {
                form.has_own_types = true;
            } else if first_callee.is_none() && !is_class && failure.is_only_in_the_call() {
                form.is_method = !form.is_method;
                first_callee = Some(failure);
            } else {
                // If the function is not here, the other form has more to say about it.
                break first_callee.filter(|_| failure.lacks_the_function()).unwrap_or(failure);
            }
        };
        let edition_may_help = failure.edition_may_help();
        failures.push(failure);
        if !edition_may_help {
            break;
        }
    }
    let spots = failures.iter().flat_map(Failure::spots).collect();
    Ok(Built::Rejected(CompileError { spots, ..failures[0].explain() }))
}
