//! Runs the example submissions in the sandbox: to derive a time limit, and to learn what
//! `verify` will find.

use super::data::Marking;
use super::metadata::{Metadata, Version};
use super::notes::Notes;
use super::submissions::ExampleSubmission;
use crate::build::{Built, Profile};
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Credit, Engine, Judge, Prepared, Solver, Suite, Verdict, parallel};
use crate::kit::formats::{Fault, Scoring};
use crate::kit::{Problem, SourceSet};
use crate::words::{clipped, listed};

/// The time limit for each case while the real limit is not yet known.
pub(super) const MEASURING_MS: u64 = 60_000;
const TOO_SLOW: Verdict = Verdict::Failed(Fault::TimeLimit);

pub struct TimeLimit {
    pub ms: u64,
    pub basis: Basis,
}

pub enum Basis {
    Default,
    Option,
    File(&'static str),
    /// The submission that took longest on a case, and how long.
    Slowest(String, f64),
}

pub struct SubmissionRunner<'a> {
    pub engine: &'a Engine<'a>,
    pub problem: &'a Problem,
    pub metadata: &'a Metadata,
    pub(super) marking: &'a Marking<'a>,
}

/// What a submission did on the cases that it was given.
#[derive(Default)]
struct Run {
    /// The verdict, and a text with the case and the cause.
    first_failure: Option<(Verdict, String)>,
    /// Whether a case failed in the way that the package says.
    fails_as_declared: bool,
    /// Whether it would have passed a case that was too slow, given the safety margin.
    is_near_limit: bool,
    has_scores: bool,
    slowest_ms: f64,
}

enum Build<'a> {
    Ready(Box<Solver<'a>>),
    LacksTools(Error),
    /// It does not compile. This is the first error.
    Unbuildable(String),
}

impl SubmissionRunner<'_> {
    /// Runs `submissions`, updates their verdicts, and removes those that a kit cannot keep.
    pub(super) fn run_all(
        &self,
        submissions: &mut Vec<ExampleSubmission>,
        given: Option<TimeLimit>,
        notes: &mut Notes,
    ) -> Result<TimeLimit> {
        let engine = self.engine;
        let jobs = engine.settings.jobs;
        let judge = Judge::new(engine, self.problem);
        judge.build_all()?;
        let suite = Suite::prepare(&judge)?;
        let source =
            |one: &ExampleSubmission| SourceSet::single(self.problem.label(&one.file()), &one.text);
        let sources: Vec<SourceSet> = submissions.iter().map(source).collect();
        let mut builds = parallel::map(jobs, &sources, |index, _| {
            engine.report_overall("Building the submissions", index, sources.len());
            if let Some(error) = engine.lacks_tools(self.problem, &sources[index]) {
                return Ok(Build::LacksTools(error));
            }
            Ok(match judge.build(&sources[index], Profile::Optimised)? {
                Built::Ready(solver) => Build::Ready(Box::new(solver)),
                Built::Rejected(error) => Build::Unbuildable(error.summary),
            })
        })?;
        let is_derived = given.is_none();
        let all = &*submissions;
        let is_measured =
            |one: &ExampleSubmission| is_derived && one.expectation.bounds_from_below();
        // With no limit, this runs those that decide the limit. With one, it runs the rest.
        let run_each = |builds: &[Build], activity: &str, limit_ms: Option<f64>| {
            parallel::map(jobs, builds, |index, build| {
                engine.report_overall(activity, index, all.len());
                let Build::Ready(solver) = build else { return Ok(None) };
                let is_due = is_measured(&all[index]) == limit_ms.is_none();
                is_due.then(|| self.run(solver, &all[index], &suite, limit_ms)).transpose()
            })
        };
        let measured = run_each(&builds, "Timing the submissions", None)?;
        let limit = given.map_or_else(|| self.derive(all, &builds, &measured), Ok)?;
        let limit_ms = limit.ms as f64 * engine.settings.time_factor;
        for (build, one) in builds.iter_mut().zip(all) {
            if let Build::Ready(solver) = build {
                let has_margin =
                    is_derived && one.expectation.bounds_from_above(self.metadata.version);
                let margin = if has_margin { self.metadata.limits.margin } else { 1.0 };
                solver.limits.time_ms = (limit_ms * margin).ceil() as u64;
            }
        }
        let others = run_each(&builds, "Trying the submissions", Some(limit_ms))?;
        let runs = measured.into_iter().zip(others).map(|(first, second)| first.or(second));
        for ((mut one, build), run) in std::mem::take(submissions).into_iter().zip(builds).zip(runs)
        {
            if self.keep_or_leave(&mut one, build, run.unwrap_or_default(), is_derived, notes) {
                submissions.push(one);
            }
        }
        Ok(limit)
    }

    /// Without a limit, it runs every case. With one, it stops at the first expected failure.
    fn run(
        &self,
        solver: &Solver,
        submission: &ExampleSubmission,
        suite: &Suite,
        limit_ms: Option<f64>,
    ) -> Result<Run> {
        let mut run = Run::default();
        for prepared in suite.cases() {
            let attempt =
                solver.attempt(&prepared.content.revealed().trials[0], Cancel::never())?;
            self.check_score(prepared, attempt.credit, submission)?;
            let is_over = limit_ms.is_some_and(|limit| attempt.usage.time_ms > limit);
            let verdict = if is_over { TOO_SLOW } else { attempt.verdict() };
            run.is_near_limit |= verdict != attempt.verdict();
            run.has_scores |= attempt.credit.is_some();
            if verdict != TOO_SLOW {
                run.slowest_ms = run.slowest_ms.max(attempt.usage.time_ms);
            }
            if verdict != Verdict::Accepted && run.first_failure.is_none() {
                let cause = attempt.failure.as_ref().map(|failure| failure.message(solver.limits));
                let cause =
                    cause.map(|cause| format!(" ({})", clipped(&cause.replace('\n', "; "), 200)));
                run.first_failure =
                    Some((verdict, format!("{}{}", prepared.id, cause.unwrap_or_default())));
            }
            // The format has no verdict for too much output, so that stands for any failure.
            run.fails_as_declared |= submission.verdicts.iter().any(|fault| {
                verdict == Verdict::Failed(*fault) || verdict == Verdict::Failed(Fault::OutputLimit)
            });
            let is_done =
                if limit_ms.is_some() { run.fails_as_declared } else { verdict == TOO_SLOW };
            if is_done || !submission.expectation.permits(verdict) {
                break;
            }
        }
        Ok(run)
    }

    /// Refuses a score that a kit would treat differently: one that the package ignores, or one above
    /// what the case is worth.
    fn check_score(
        &self,
        prepared: &Prepared,
        credit: Option<Credit>,
        submission: &ExampleSubmission,
    ) -> Result<()> {
        let Metadata { is_scoring, validator_scores, version, .. } = *self.metadata;
        if credit.is_some() && !(is_scoring && (validator_scores || version != Version::Legacy)) {
            let message = format!(
                "the validator gives {} a score on {}, but the package does not use its scores",
                submission.path, prepared.id
            );
            let help = "change it so that it writes no score file, or make this a scoring problem that takes the validator's scores";
            return Err(Diagnostic::new(message).help(help).into());
        }
        let Some(Credit::Points(points)) = credit else { return Ok(()) };
        let group = self.marking.groups.iter().find(|group| group.name == prepared.group.name);
        let Some(group) = group.filter(|group| group.points > 0.0) else { return Ok(()) };
        let worth = group.points
            / if group.scoring == Scoring::All { 1.0 } else { group.cases.len() as f64 };
        if points <= worth * (1.0 + 1e-6) {
            return Ok(());
        }
        let message = format!(
            "the validator gives {} {points} points on {}, which is worth {worth}",
            submission.path, prepared.id
        );
        let help = "the cases of a group are worth the same here; raise its maximum, or give such cases groups of their own";
        Err(Diagnostic::new(message).help(help).into())
    }

    fn derive(
        &self,
        all: &[ExampleSubmission],
        builds: &[Build],
        runs: &[Option<Run>],
    ) -> Result<TimeLimit> {
        let timed = all.iter().zip(runs).filter_map(|(one, run)| Some((one, run.as_ref()?)));
        let sound = timed.filter(|(one, run)| !(one.is_approach() && run.first_failure.is_some()));
        let has_approach = sound.clone().any(|(one, _)| one.is_approach());
        let slowest = sound.max_by(|a, b| a.1.slowest_ms.total_cmp(&b.1.slowest_ms));
        if let Some((one, run)) = slowest.filter(|_| has_approach) {
            let ms = run.slowest_ms / self.engine.settings.time_factor;
            let basis = Basis::Slowest(one.path.clone(), ms);
            return Ok(TimeLimit { ms: self.metadata.limits.derive_ms(ms), basis });
        }
        let lead = "the package gives no time limit, and none can be derived";
        let help = "give one with `--time-limit SECONDS`";
        let mut cause = "it has no accepted submission that can be timed here".to_owned();
        for ((one, build), run) in
            all.iter().zip(builds).zip(runs).filter(|((one, _), _)| one.is_approach())
        {
            match (build, run.as_ref().and_then(|run| run.first_failure.as_ref())) {
                (Build::LacksTools(error), _) => {
                    let mut error = error.clone();
                    let without = Diagnostic::new(format!("{lead} without that"));
                    error.diagnostics.push(without.help(help));
                    return Err(error);
                }
                (Build::Unbuildable(error), _) => {
                    cause = format!("{} does not compile: {error}", one.path)
                }
                (_, Some((_, failure))) => cause = format!("{} fails {failure}", one.path),
                _ => {}
            }
        }
        Err(Diagnostic::new(format!("{lead}: {cause}")).help(help).into())
    }

    /// False if the submission is to be left behind.
    fn keep_or_leave(
        &self,
        one: &mut ExampleSubmission,
        build: Build,
        run: Run,
        is_derived: bool,
        notes: &mut Notes,
    ) -> bool {
        let file = self.problem.label(&one.file());
        let mut warn = |message: String, help: &str| {
            notes.warnings.push(Diagnostic::new(message).in_file(&file).help(help))
        };
        let said = match &one.verdicts[..] {
            [] => Verdict::Accepted.words().to_owned(),
            faults => listed(faults.iter().map(|fault| Verdict::Failed(*fault).words()), "or"),
        };
        let fix = "`judge verify` fails until you remove it, or change the limits in problem.toml";
        match (build, run.first_failure) {
            (Build::Unbuildable(error), _) => {
                let reason = format!("it does not compile here: {}", clipped(&error, 200));
                notes.leave(&one.path, reason);
                return false;
            }
            (Build::LacksTools(error), _) => {
                let untimed = is_derived && one.expectation.bounds_from_below();
                let effect =
                    if untimed { ", so the time limit may be too short for it" } else { "" };
                for cause in error.diagnostics {
                    let help = cause.help.as_deref().unwrap_or("see `judge doctor`");
                    warn(format!("this was not run{effect}: {}", cause.message), help);
                }
            }
            (_, None) if one.is_approach() => {}
            (_, None) if one.expectation.is_partial && run.has_scores => {
                notes.leave(
                    &one.path,
                    "it passes every case for a lower score, and `verify` checks only verdicts",
                );
                return false;
            }
            (_, None) => warn(format!("this passes every case, but the package says: {said}"), fix),
            (_, Some((Verdict::Failed(fault), _))) if run.fails_as_declared => {
                // `verify` looks only at the first failure, but the package accepts any failing case.
                one.verdicts.extend((!one.verdicts.contains(&fault)).then_some(fault));
                if run.is_near_limit {
                    let message = "this is too slow by less than the package's safety margin";
                    warn(
                        message.to_owned(),
                        "it may pass on a faster machine; consider a lower `time_ms` in problem.toml",
                    );
                }
            }
            (_, Some((_, failure))) => {
                warn(format!("this fails {failure}, but the package says: {said}"), fix)
            }
        }
        true
    }
}
