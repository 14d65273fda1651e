//! A solver against a suite.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::results::{CaseDetail, CaseResult, Judgement, Verdict};
use super::{Attempt, Contestant, Oracle, Prepared, parallel, score};
use crate::error::{Blame, Diagnostic, Result};
use crate::kit::formats::Fault;
use crate::sandbox::Stop;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GiveUp {
    Never,
    AfterThreeTimeouts,
    AtFirstFailure,
}

impl GiveUp {
    /// How many of the verdicts that `counts` end the run.
    fn patience(self) -> usize {
        if self == Self::AtFirstFailure { 1 } else { 3 }
    }

    fn counts(self, verdict: Verdict) -> bool {
        match self {
            Self::Never => false,
            Self::AfterThreeTimeouts => verdict == Verdict::Failed(Fault::TimeLimit),
            Self::AtFirstFailure => verdict.is_failure(),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub give_up: GiveUp,
    pub reveal: bool,
    pub jobs: usize,
    /// Gives each generated input a process of its own, which is slower but times each exactly.
    pub apart: bool,
}

impl Contestant<'_> {
    pub fn judge(&self, cases: &[&Prepared], options: Options) -> Result<Judgement> {
        let oracle = self.oracle;
        let activity = format!("Judging {}", self.source.label);
        // Cases after `last` are skipped. It goes by case order, so it does not depend on timing.
        let (strikes, last, done) =
            (Mutex::new(Vec::new()), AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let outcomes = parallel::map(options.jobs, cases, |index, prepared| {
            let unwanted = || index > last.load(Ordering::Relaxed);
            if options.give_up != GiveUp::AtFirstFailure {
                oracle.engine.report(&activity, Some((done.load(Ordering::Relaxed), cases.len())));
            }
            let outcome = (!unwanted()).then(|| self.run_case(prepared, options, &unwanted));
            done.fetch_add(1, Ordering::Relaxed);
            if let (Some(Ok((_, attempt))), Ok(mut strikes)) = (&outcome, strikes.lock())
                && options.give_up.counts(attempt.verdict())
            {
                strikes.push(index);
                strikes.sort_unstable();
                last.store(
                    strikes.get(options.give_up.patience() - 1).copied().unwrap_or(usize::MAX),
                    Ordering::Relaxed,
                );
            }
            Ok(outcome)
        })?;
        let mut judgement =
            oracle.unjudged(Some(&self.source.label), Verdict::Accepted, cases, true);
        judgement.limits = self.limits;
        let ran = outcomes.into_iter().take(last.into_inner().saturating_add(1));
        for ((outcome, prepared), result) in ran.zip(cases).zip(&mut judgement.cases) {
            match outcome {
                None => {}
                Some(Ok((failed_trial, attempt))) => {
                    (result.verdict, result.credit) = (attempt.verdict(), attempt.credit);
                    if let Some(detail) = &mut result.detail {
                        failed_trial
                            .inspect(|index| detail.set_trial(oracle, &prepared.trials[*index]));
                        detail.set_attempt(self, attempt);
                    }
                }
                Some(Err(error)) if error.blame == Blame::Input => return Err(error),
                Some(Err(error)) => {
                    result.verdict = Verdict::JudgeError;
                    let cause = error.diagnostics.into_iter().next();
                    if let Some(detail) = &mut result.detail {
                        detail.message = cause.as_ref().map(|cause| cause.message.clone());
                    }
                    let is_new = |cause: &Diagnostic| !judgement.errors.contains(cause);
                    let cause = cause.filter(is_new);
                    judgement.errors.extend(cause);
                }
            }
        }
        judgement.verdict = match judgement.first_failure() {
            _ if !judgement.errors.is_empty() => Verdict::JudgeError,
            Some(case) => case.verdict,
            None => Verdict::Accepted,
        };
        judgement.take_message_from_cases();
        if !options.reveal {
            judgement.conceal();
        }
        score::tally(oracle.problem, &mut judgement);
        Ok(judgement)
    }

    /// The result for one input that is in no case file. It carries no score.
    pub fn judge_outside(
        &self,
        group: &str,
        mut detail: CaseDetail,
        attempt: Attempt,
    ) -> Result<Judgement> {
        let (problem, verdict) = (self.oracle.problem, attempt.verdict());
        detail.name = detail
            .input
            .as_ref()
            .map(|input| problem.signature.describe(input))
            .unwrap_or_default();
        detail.set_attempt(self, attempt);
        self.locate_in(&mut detail)?;
        let case = CaseResult {
            id: format!("{group}/1"),
            group: group.to_owned(),
            verdict,
            hidden: false,
            credit: None,
            detail: Some(detail),
        };
        let mut judgement = Judgement {
            cases: vec![case],
            ..Judgement::blank(problem, self.limits, Some(&self.source.label), verdict)
        };
        judgement.conceal();
        Ok(judgement)
    }

    /// Traces a case's panic to the learner's own line, where that takes a rerun.
    pub fn locate_in(&self, detail: &mut CaseDetail) -> Result<()> {
        if self.program.whole().is_none()
            && let (Some(input), Some(mut attempt)) = (&detail.input, detail.attempt.clone())
            && let Some(failure) = &mut attempt.failure
        {
            self.locate(failure, &self.oracle.encode_input(input))?;
            detail.set_attempt(self, attempt);
        }
        Ok(())
    }

    /// The attempt that decides a case, and for a generated one, which of its trials failed.
    fn run_case(
        &self,
        prepared: &Prepared,
        options: Options,
        stop: Stop,
    ) -> Result<(Option<usize>, Attempt)> {
        if let Some(exchange) = &prepared.exchange {
            return Ok((None, self.attempt_exchange(exchange, stop)?));
        }
        let apart = options.apart || (prepared.is_generated() && self.source.may_keep_state());
        let sweep = match (prepared.is_generated(), apart) {
            (false, _) => return Ok((None, self.attempt(&prepared.trials[0], stop)?)),
            (true, true) => self.sweep_apart(&prepared.trials, stop)?,
            (true, false) => self.sweep(&prepared.trials, stop, |_| true)?,
        };
        Ok(match sweep.failure {
            Some((index, attempt)) => (Some(index), attempt),
            None => (None, Attempt { usage: sweep.usage, ..Attempt::default() }),
        })
    }
}

impl Oracle<'_> {
    /// The result of a solution that did not run: every case skipped, and no points.
    pub fn unjudged(
        &self,
        solution: Option<&str>,
        verdict: Verdict,
        cases: &[&Prepared],
        reveal: bool,
    ) -> Judgement {
        let skipped = |prepared: &&Prepared| {
            let Prepared { group, case, trials, exchange } = prepared;
            let detail = (reveal || !group.hidden).then(|| {
                let (name, why) = (case.title(self.problem), case.why.clone());
                let generated = prepared.is_generated().then_some(trials.len());
                let mut detail = CaseDetail {
                    name,
                    is_named: case.name.is_some(),
                    why,
                    generated,
                    ..CaseDetail::default()
                };
                match (exchange, generated) {
                    (Some(exchange), _) => detail.set_exchange(exchange),
                    (None, None) => detail.set_trial(self, &trials[0]),
                    (None, Some(_)) => {}
                }
                detail
            });
            CaseResult {
                id: case.id.clone(),
                group: group.name.clone(),
                verdict: Verdict::Skipped,
                hidden: group.hidden,
                credit: None,
                detail,
            }
        };
        let mut judgement = Judgement::blank(self.problem, self.limits, solution, verdict);
        judgement.cases = cases.iter().map(skipped).collect();
        score::tally(self.problem, &mut judgement);
        judgement
    }
}
