//! A solver against a problem's cases.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::first_failure::{FirstFailure, Turn};
use super::results::CaseRun;
use super::suite::Content;
use super::{Attempt, Judgement, Prepared, Processes, Solver, Verdict, parallel};
use crate::cancel::Cancel;
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::kit::formats::{Fault, Scoring};
use crate::kit::{Group, Limits};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GiveUp {
    Never,
    AfterThreeTimeouts,
    AtFirstFailure,
    /// Skips the rest of a group that can earn nothing more, and of a problem whose time-outs may
    /// have taken this long.
    ToSaveTime(Duration),
}

impl GiveUp {
    /// How many of the verdicts that it `counts` end the run.
    fn failures_allowed(self, limits: Limits) -> usize {
        match self {
            Self::Never | Self::AfterThreeTimeouts => 3,
            Self::AtFirstFailure => 1,
            // A count, not a clock, so that the mark does not depend on the machine's load. A time-out
            // takes this long on half a processor.
            Self::ToSaveTime(time) => {
                (time.as_millis() / (3 * u128::from(limits.time_ms) + 1000)).max(1) as usize
            }
        }
    }

    /// Whether one failure ends the group.
    fn ends(self, group: &Group) -> bool {
        matches!(self, Self::ToSaveTime(_))
            && (group.scoring == Scoring::All || group.points == Some(0.0))
    }

    fn counts(self, verdict: Verdict) -> bool {
        match self {
            Self::Never => false,
            Self::AfterThreeTimeouts | Self::ToSaveTime(_) => {
                verdict == Verdict::Failed(Fault::TimeLimit)
            }
            Self::AtFirstFailure => verdict.is_failure(),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Options {
    pub give_up: GiveUp,
    pub jobs: usize,
    /// For the inputs of a generated case.
    pub processes: Processes,
}

impl Solver<'_> {
    /// Runs every case, and explains nothing.
    pub fn judge(&self, cases: &[&Prepared], options: Options) -> Result<Judgement> {
        let mut judgement = self.unjudged(cases);
        self.run_cases(&mut judgement, cases, |_| true, options, |_| (), None)?;
        Ok(judgement)
    }

    /// The result before any of these cases has run.
    pub fn unjudged(&self, cases: &[&Prepared]) -> Judgement {
        let label = Some(self.sources.label());
        let mut judgement =
            Judgement::unjudged(self.problem, self.limits, label, Verdict::Accepted, cases);
        let warnings = self.driver.solution().into_iter().flat_map(|program| &program.warnings);
        let provided = self.problem.provided();
        let own = warnings.filter(|one| provided.iter().all(|(_, file)| file.label != one.file));
        judgement.compiler_warnings.extend(own.cloned());
        judgement
    }

    /// Runs those of the judgement's `cases` that are chosen, and brings its verdict and score up to
    /// date. `on_case` is told how many have been run. `on_failure` is told as soon as it is certain
    /// which of them fails first, with a judgement to which only that case has been added.
    pub fn run_cases(
        &self,
        judgement: &mut Judgement,
        cases: &[&Prepared],
        is_chosen: impl Fn(&Prepared) -> bool,
        options: Options,
        on_case: impl Fn(usize) + Sync,
        on_failure: Option<&(dyn Fn(&Judgement) + Sync)>,
    ) -> Result<()> {
        let Options { give_up, jobs, processes } = options;
        let is_run = |case: &Prepared| is_chosen(case) && !case.group.is_style();
        let chosen: Vec<usize> = (0..cases.len()).filter(|index| is_run(cases[*index])).collect();
        if give_up != GiveUp::AtFirstFailure {
            let mut groups: Vec<_> = chosen.iter().map(|index| cases[*index].group).collect();
            groups.dedup_by_key(|group| &group.name);
            self.driver.prepare(&groups, jobs);
        }
        let earlier = || judgement.cases.iter().filter(|case| case.verdict != Verdict::Skipped);
        let earlier_failures = earlier().filter(|case| give_up.counts(case.verdict)).count();
        let failures_allowed =
            give_up.failures_allowed(self.limits).saturating_sub(earlier_failures);
        // Cases from `end` on are skipped. It goes by case order, so it does not depend on timing.
        let end = AtomicUsize::new(if failures_allowed == 0 { 0 } else { usize::MAX });
        let failed_turns = Mutex::new(Vec::new());
        let groups = cases.iter().map(|case| case.group).filter(|group| give_up.ends(group));
        let group_ends: HashMap<&str, AtomicUsize> =
            groups.map(|group| (&*group.name, AtomicUsize::new(usize::MAX))).collect();
        let group_end = |index: usize| group_ends.get(&*cases[index].group.name);
        let is_skipped = |turn: usize, index: usize| {
            [Some(&end), group_end(index)]
                .into_iter()
                .flatten()
                .any(|end| turn >= end.load(Relaxed))
        };
        let done = AtomicUsize::new(earlier().count());
        let first_failure = Mutex::new(FirstFailure::new());
        let outcomes = parallel::map(jobs, &chosen, |turn, index| {
            let is_unwanted = || is_skipped(turn, *index);
            if is_unwanted() {
                return Ok(None);
            }
            on_case(done.load(Relaxed));
            // Boxed, since the list of all outcomes is copied as it grows.
            let run = |content| {
                self.run_case(content, processes, Cancel::when(&is_unwanted)).map(Box::new)
            };
            let outcome = cases[*index].content.try_map(run);
            done.fetch_add(1, Relaxed);
            let verdict = outcome.as_ref().ok().map(|run| run.tell(|run| run.attempt.verdict()));
            if let Some(end) =
                group_end(*index).filter(|_| verdict.is_some_and(Verdict::is_failure))
            {
                end.fetch_min(turn + 1, Relaxed);
            }
            if verdict.is_some_and(|verdict| give_up.counts(verdict)) {
                let mut failed_turns = failed_turns.lock().unwrap_or_else(PoisonError::into_inner);
                failed_turns.push(turn);
                failed_turns.sort_unstable();
                let last = failed_turns.get(failures_allowed - 1);
                end.store(last.map_or(usize::MAX, |last| last + 1), Relaxed);
            }
            if let Some(on_failure) = on_failure {
                let ending = || match &outcome {
                    Ok(_) if verdict == Some(Verdict::Accepted) => Turn::Passed,
                    Ok(run) => Turn::Failed((*index, run.clone())),
                    Err(_) => Turn::Undecided,
                };
                let first =
                    first_failure.lock().unwrap_or_else(PoisonError::into_inner).note(turn, ending);
                if let Some((index, run)) = first {
                    let mut so_far = judgement.clone();
                    so_far.cases[index].record(self.problem, run);
                    so_far.conclude(self.problem);
                    on_failure(&so_far);
                }
            }
            Ok(Some(outcome))
        })?;
        judgement.give_up = give_up;
        for (turn, (index, outcome)) in chosen.into_iter().zip(outcomes).enumerate() {
            let case = &mut judgement.cases[index];
            match outcome.filter(|_| !is_skipped(turn, index)) {
                None => {}
                Some(Ok(run)) => case.record(self.problem, run),
                Some(Err(error)) if error.blame == Blame::Input => return Err(error),
                Some(Err(error)) => {
                    case.verdict = Verdict::JudgeError;
                    case.error = error.diagnostics.into_iter().next();
                }
            }
        }
        judgement.conclude(self.problem);
        Ok(())
    }

    fn run_case(&self, content: &Content, processes: Processes, cancel: Cancel) -> Result<CaseRun> {
        let Some(first) = content.trials.first() else {
            return Err(Error::judge(Diagnostic::new("a case has no input to run")));
        };
        if !content.case.is_generated() {
            return Ok(CaseRun { attempt: self.attempt(first, cancel)?, failed_trial: None });
        }
        let processes = if self.may_keep_state() { Processes::Apart } else { processes };
        let sweep = self.sweep(&content.trials, processes, cancel, |_| true)?;
        let (index, attempt) = sweep.failure.unzip();
        Ok(CaseRun {
            attempt: attempt.unwrap_or(Attempt { usage: sweep.usage, ..Attempt::default() }),
            failed_trial: index.map(|index| content.trials[index].clone()),
        })
    }
}
