//! A built solver, and how it does on trials.

use std::ops::ControlFlow;

use super::Credit;
use super::batch::{Step, spot_checks};
use super::failure::Failure;
use super::oracle::{Oracle, Trial};
use super::run::{Run, Usage, budget};
use crate::build::runtime::channel::BACKTRACE_VARIABLE;
use crate::build::{Profile, Program, shown_path};
use crate::error::Result;
use crate::kit::{Limits, Source};
use crate::sandbox::{Access, Stop};
use crate::values::Value;

pub struct Contestant<'a> {
    pub oracle: &'a Oracle<'a>,
    pub source: &'a Source,
    pub program: Program,
    pub limits: Limits,
}

/// One call of a solver, judged.
#[derive(Debug, Clone, Default)]
pub struct Attempt {
    pub actual: Option<Value>,
    pub failure: Option<Failure>,
    /// What a checker awarded, if it said.
    pub credit: Option<Credit>,
    pub usage: Usage,
}

/// A pass over many trials.
#[derive(Default)]
pub struct Sweep {
    /// The first trial that fails in a process of its own.
    pub failure: Option<(usize, Attempt)>,
    /// The first trial that failed after others in one process, but passes alone.
    pub kept_state: Option<usize>,
    /// The most that a batch, or a trial that ran alone, used for one input.
    pub usage: Usage,
}

impl Contestant<'_> {
    /// Runs one trial in a fresh process.
    pub fn attempt(&self, trial: &Trial, stop: Stop) -> Result<Attempt> {
        self.judged(
            trial,
            &self.oracle.engine.run_one(&self.program, &trial.input, self.limits, stop)?,
        )
    }

    /// Runs an input whose answer is not known, so that only a crash or a limit is a failure.
    pub fn call(&self, input: &[u8]) -> Result<Attempt> {
        let Run { reply, usage } =
            self.oracle.engine.run_one(&self.program, input, self.limits, &|| false)?;
        let decoded = reply
            .and_then(|answer| self.oracle.decode_answer(&answer, &[]).ok_or(Failure::Garbled));
        let (failure, actual) =
            (decoded.as_ref().err().cloned(), decoded.ok().map(|decoded| decoded.value));
        Ok(Attempt { actual, failure, credit: None, usage })
    }

    fn judged(&self, trial: &Trial, run: &Run) -> Result<Attempt> {
        let (actual, failure) = match &run.reply {
            Ok(answer) => {
                let actual =
                    self.oracle.decode_answer(answer, &trial.expected).map(|decoded| decoded.value);
                (actual, self.oracle.faults(&[(trial, answer)])?.pop().flatten())
            }
            Err(failure) => (None, Some(failure.clone())),
        };
        Ok(Attempt { actual, failure, credit: None, usage: run.usage.clone() })
    }

    /// Runs trials in batches, up to the first failure that `counts`.
    pub fn sweep(
        &self,
        trials: &[Trial],
        stop: Stop,
        mut counts: impl FnMut(&Failure) -> bool,
    ) -> Result<Sweep> {
        let inputs: Vec<&[u8]> = trials.iter().map(|trial| trial.input.as_slice()).collect();
        let mut sweep = Sweep::default();
        self.oracle.engine.run_many(
            &self.program,
            &inputs,
            self.limits,
            stop,
            |steps, first| {
                let batched =
                    steps.iter().zip(&trials[first..]).filter_map(|(step, trial)| match step {
                        Step::Batched { answer, .. } => Some((trial, *answer)),
                        Step::Alone { .. } => None,
                    });
                let mut faults = self.oracle.faults(&batched.collect::<Vec<_>>())?.into_iter();
                for (index, step) in (first..).zip(steps) {
                    let (attempt, failed_in_batch) = match step {
                        Step::Alone { run, crashed_in_batch } => {
                            (self.judged(&trials[index], run)?, *crashed_in_batch)
                        }
                        Step::Batched { time_ms, memory_kib, .. } => {
                            match faults.next().flatten() {
                                Some(_) => (self.attempt(&trials[index], stop)?, true),
                                None => {
                                    sweep.usage.raise_to(*time_ms, *memory_kib);
                                    continue;
                                }
                            }
                        }
                    };
                    match &attempt.failure {
                        Some(failure) if counts(failure) => {
                            sweep.failure = Some((index, attempt));
                            return Ok(ControlFlow::Break(()));
                        }
                        None if failed_in_batch => {
                            sweep.kept_state = sweep.kept_state.or(Some(index))
                        }
                        _ => {}
                    }
                    sweep.usage.raise_to(attempt.usage.time_ms, attempt.usage.memory_kib);
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        // An earlier call can also make a later one right.
        let is_suspect = sweep.failure.is_none()
            && trials.len() > 1
            && self.program.whole().is_none()
            && self.source.may_keep_state();
        for index in spot_checks(if is_suspect { trials.len() } else { 0 }) {
            let attempt = self.attempt(&trials[index], stop)?;
            if attempt.failure.as_ref().is_some_and(&mut counts) {
                sweep.failure = Some((index, attempt));
            }
        }
        Ok(sweep)
    }

    /// Like `sweep`, but with a fresh process for every trial.
    pub fn sweep_apart(&self, trials: &[Trial], stop: Stop) -> Result<Sweep> {
        let mut sweep = Sweep::default();
        for (index, trial) in trials.iter().enumerate() {
            let attempt = self.attempt(trial, stop)?;
            sweep.usage.raise_to(attempt.usage.time_ms, attempt.usage.memory_kib);
            if attempt.failure.is_some() {
                sweep.failure = Some((index, attempt));
                break;
            }
        }
        Ok(sweep)
    }

    /// A panic inside the standard library, as in `sum()`, names the library's line. This reruns
    /// the input in a debug build, and moves the panic to the learner's line if it can find one.
    pub(super) fn locate(&self, failure: &mut Failure, input: &[u8]) -> Result<()> {
        if failure.line_in(&self.source.label).is_some() {
            return Ok(());
        }
        let (Failure::Panic(panic), oracle) = (failure, self.oracle) else { return Ok(()) };
        let builder = &oracle.engine.builder;
        let protections = builder.sandbox.protections();
        // A backtrace reads the executable, and only Landlock can allow that file and no other.
        if protections.seccomp && !protections.landlock {
            return Ok(());
        }
        let Ok(program) = builder.build(oracle.unit(self.source, &oracle.call, Profile::Debug))?
        else {
            return Ok(());
        };
        let limits = Limits { time_ms: 2 * self.limits.time_ms + 2000, ..oracle.generous_limits() };
        let mut job = program.job(budget(limits, 1.0, 1));
        job.environment.push((BACKTRACE_VARIABLE.to_owned(), "1".into()));
        if let Access::Solver = job.access {
            job.access = Access::ReadingSolver(Vec::new());
        }
        let Err(Failure::Panic(traced)) =
            oracle.engine.run_job(&job, input, limits, &|| false)?.reply
        else {
            return Ok(());
        };
        let file = shown_path(&self.source.label);
        let line_of = |frame: &str| {
            frame
                .split_once(&format!("{file}:"))?
                .1
                .split(':')
                .next()?
                .parse()
                .ok()
                .filter(|line| *line > 0)
        };
        if let Some(line) = traced.backtrace.lines().find_map(line_of) {
            (panic.file, panic.line) = (file, line);
        }
        Ok(())
    }
}

impl Usage {
    fn raise_to(&mut self, time_ms: f64, memory_kib: u64) {
        (self.time_ms, self.memory_kib) =
            (self.time_ms.max(time_ms), self.memory_kib.max(memory_kib));
    }
}
