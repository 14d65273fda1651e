//! A built solution, and how it does on trials.

use std::ops::ControlFlow;

use super::batch::{self, Step, spot_checks};
use super::checkers::{Checker, Ruling};
use super::drivers::{Driver, Run, Usage};
use super::{Credit, Failure, Trial, Verdict};
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::hidden::Guarded;
use crate::kit::{Deferred, Limits, Problem, SourceSet};

/// What a program may print where no answer says how much to expect.
const UNANSWERED_OUTPUT_KIB: u64 = 32 << 10;

pub struct Solver<'a> {
    pub problem: &'a Problem,
    pub sources: SourceSet,
    pub limits: Limits,
    pub(super) driver: Box<dyn Driver + 'a>,
    pub(super) checker: &'a dyn Checker,
}

/// One run of a solver on one input, judged.
#[derive(Clone, Default)]
pub struct Attempt {
    /// Absent if there was no answer, or if it passed in a batch.
    pub actual: Option<Deferred>,
    pub failure: Option<Failure>,
    /// What a checker awarded, and what it told staff.
    pub credit: Option<Credit>,
    pub staff_note: Option<Guarded<String>>,
    pub usage: Usage,
    /// Whether this input passed in one run and failed in another. With a failure, the result
    /// varies. Without one, the failure came from state that earlier inputs left behind.
    pub is_unsteady: bool,
}

impl Attempt {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| Verdict::Failed(failure.fault()))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Processes {
    /// Inputs share processes where the driver allows it.
    Shared,
    /// Each input has its own, which is slower but times each exactly.
    Apart,
}

/// A pass over many trials.
#[derive(Default)]
pub struct Sweep {
    /// The first trial that failed.
    pub failure: Option<(usize, Attempt)>,
    /// The first trial that failed only because of state that earlier ones left behind.
    pub kept_state: Option<usize>,
    /// The most that any one input used.
    pub usage: Usage,
}

impl Solver<'_> {
    /// Covers its source, its flags and the toolchain.
    pub fn key(&self) -> Digest {
        self.driver.key()
    }

    pub fn may_keep_state(&self) -> bool {
        self.driver.batching().is_some_and(|batching| batching.may_keep_state())
    }

    /// Runs one trial in a fresh process.
    pub fn attempt(&self, trial: &Trial, cancel: Cancel) -> Result<Attempt> {
        let limits = self.limits.with_room_for(2 * trial.expected_bytes().div_ceil(1024));
        self.judged(trial, self.driver.run(&trial.input, limits, cancel)?)
    }

    /// Runs an input whose answer is not known, so that only a crash or a limit is a failure.
    pub fn attempt_unchecked(&self, input: &Blob) -> Result<Attempt> {
        let limits = self.limits.with_room_for(UNANSWERED_OUTPUT_KIB);
        let run = self.driver.run(input, limits, Cancel::never())?;
        Ok(Self::observed(run, |answer| Deferred::answer(self.problem, answer, 0)))
    }

    /// Either of those, with all that the run wrote to standard error.
    pub fn attempt_keeping_stderr(
        &self,
        trial: &Trial,
        is_checked: bool,
    ) -> Result<(Attempt, Blob)> {
        let limits = self.limits.with_room_for(UNANSWERED_OUTPUT_KIB);
        let mut run = self.driver.run(&trial.input, limits, Cancel::never())?;
        let stderr = run.stderr.take().unwrap_or_else(Blob::empty);
        let attempt = match is_checked {
            true => self.judged(trial, run)?,
            false => Self::observed(run, |answer| Deferred::answer(self.problem, answer, 0)),
        };
        Ok((attempt, stderr))
    }

    fn observed(run: Run, show: impl FnOnce(&Blob) -> Deferred) -> Attempt {
        let actual = run.reply.as_ref().ok().or(run.unfinished.as_ref()).map(show);
        Attempt { actual, failure: run.reply.err(), usage: run.usage, ..Attempt::default() }
    }

    fn judged(&self, trial: &Trial, run: Run) -> Result<Attempt> {
        let ruling = match &run.reply {
            Ok(answer) => self.rule(&[(trial, answer)])?.swap_remove(0),
            Err(failure) => Ruling::rejected(failure.clone()),
        };
        Ok(self.ruled(trial, run, ruling))
    }

    fn ruled(&self, trial: &Trial, mut run: Run, ruling: Ruling) -> Attempt {
        // A generated case that passes shows no answer, and outlining a large one takes time.
        if let (Ruling::Accepted(credit), Ok(answer)) = (&ruling, &run.reply)
            && trial.is_outlined(answer)
        {
            return Attempt { credit: *credit, usage: run.usage, ..Attempt::default() };
        }
        let thread_crash = run.thread_crash.take();
        let attempt = Self::observed(run, |answer| trial.show_answer(self.problem, answer));
        match ruling {
            Ruling::Accepted(credit) => Attempt { credit, ..attempt },
            Ruling::Rejected { failure, staff_note } => {
                Attempt { failure: Some(thread_crash.unwrap_or(failure)), staff_note, ..attempt }
            }
        }
    }

    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
        let rulings = self.checker.rule(answered)?;
        if rulings.len() != answered.len() {
            return Err(Error::judge(Diagnostic::new("the checker did not rule on every answer")));
        }
        Ok(rulings)
    }

    /// Visits the attempt at each trial in order, until `visit` breaks.
    pub fn attempt_each(
        &self,
        trials: &[Trial],
        processes: Processes,
        cancel: Cancel,
        mut visit: impl FnMut(usize, Attempt) -> ControlFlow<()>,
    ) -> Result<()> {
        if processes == Processes::Apart || self.driver.batching().is_none() {
            for (index, trial) in trials.iter().enumerate() {
                if visit(index, self.attempt(trial, cancel)?).is_break() {
                    break;
                }
            }
            return Ok(());
        }
        let inputs: Vec<&Blob> = trials.iter().map(|trial| &trial.input).collect();
        batch::run_each(&*self.driver, &inputs, self.limits, cancel, |first, step| match step {
            Step::Alone { run, earlier } => {
                let earlier =
                    earlier.map(|failure| Attempt { failure: Some(failure), ..Attempt::default() });
                Ok(visit(first, self.reconcile(earlier, self.judged(&trials[first], *run)?)))
            }
            Step::Batched { answers, usage } => {
                let rulings = self.rule(&Vec::from_iter(trials[first..].iter().zip(&answers)))?;
                for (index, (answer, ruling)) in (first..).zip(answers.into_iter().zip(rulings)) {
                    let trial = &trials[index];
                    let attempt = match ruling {
                        Ruling::Accepted(credit) => {
                            Attempt { credit, usage: usage.clone(), ..Attempt::default() }
                        }
                        rejected => {
                            let earlier =
                                self.ruled(trial, Run::new(Ok(answer), usage.clone()), rejected);
                            self.reconcile(Some(earlier), self.attempt(trial, cancel)?)
                        }
                    };
                    if visit(index, attempt).is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                Ok(ControlFlow::Continue(()))
            }
        })
    }

    /// A failure in a batch is excused by a pass alone only if kept state could explain it.
    fn reconcile(&self, in_batch: Option<Attempt>, alone: Attempt) -> Attempt {
        match in_batch.filter(|_| alone.failure.is_none()) {
            None => alone,
            Some(_) if self.may_keep_state() => Attempt { is_unsteady: true, ..alone },
            Some(failed) => {
                let usage = Usage { stdout: String::new(), stderr: String::new(), ..alone.usage };
                Attempt { is_unsteady: true, usage, ..failed }
            }
        }
    }

    /// Runs trials up to the first failure that `counts`.
    pub fn sweep(
        &self,
        trials: &[Trial],
        processes: Processes,
        cancel: Cancel,
        counts: impl Fn(&Failure) -> bool,
    ) -> Result<Sweep> {
        let mut sweep = Sweep::default();
        self.attempt_each(trials, processes, cancel, |index, attempt| {
            if attempt.failure.as_ref().is_some_and(&counts) {
                sweep.failure = Some((index, attempt));
                return ControlFlow::Break(());
            }
            if attempt.is_unsteady && attempt.failure.is_none() {
                sweep.kept_state.get_or_insert(index);
            }
            sweep.usage.time_ms = sweep.usage.time_ms.max(attempt.usage.time_ms);
            sweep.usage.memory_kib = sweep.usage.memory_kib.max(attempt.usage.memory_kib);
            ControlFlow::Continue(())
        })?;
        // An earlier call can also make a later one right.
        let has_shared = processes == Processes::Shared && trials.len() > 1;
        if sweep.failure.is_none() && has_shared && self.may_keep_state() {
            for index in spot_checks(trials.len()) {
                let attempt = self.attempt(&trials[index], cancel)?;
                if attempt.failure.as_ref().is_some_and(&counts) {
                    sweep.failure = Some((index, attempt));
                }
            }
        }
        Ok(sweep)
    }
}
