//! Runs the example submissions in the sandbox: to derive a time limit, and to learn what
//! `verify` will find.

use super::data::Marking;
use super::metadata::{Metadata, Version};
use super::notes::Notes;
use super::submissions::Submission;
use crate::build::{Built, Profile};
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Credit, Engine, Judge, Prepared, Solver, Suite, Verdict, parallel};
use crate::kit::formats::{Fault, Scoring};
use crate::kit::{Problem, SourceSet};
use crate::words::{clipped, listed};

/// For each case, while the limit is not yet known.
pub const MEASURING_MS: u64 = 60_000;
const TOO_SLOW: Verdict = Verdict::Failed(Fault::TimeLimit);

pub struct TimeLimit {
    pub ms: u64,
    pub basis: Basis,
}

pub enum Basis {
    Option,
    File(&'static str),
    /// The submission that took longest on a case, and how long.
    Slowest(String, f64),
}

pub struct Trial<'a> {
    pub engine: &'a Engine<'a>,
    pub problem: &'a Problem,
    pub metadata: &'a Metadata,
    pub marking: &'a Marking<'a>,
}

/// What a submission did on the cases that it was given.
#[derive(Default)]
struct Run {
    /// With the case and the cause.
    first_failure: Option<(Verdict, String)>,
    /// Whether a case failed in the way that the package says.
    is_as_said: bool,
    /// Whether it would have passed a case that was too slow, given the safety margin.
    is_near_limit: bool,
    has_scores: bool,
    slowest_ms: f64,
}

enum Entrant<'a> {
    Ready(Box<Solver<'a>>),
    LacksTools(Error),
    /// With the first error.
    Unbuildable(String),
}

impl Trial<'_> {
    /// Settles the verdicts of `submissions`, and removes those that a kit cannot keep.
    pub fn hold(
        &self,
        submissions: &mut Vec<Submission>,
        given: Option<TimeLimit>,
        notes: &mut Notes,
    ) -> Result<TimeLimit> {
        let engine = self.engine;
        let jobs = engine.settings.jobs;
        let judge = Judge::new(engine, self.problem);
        judge.build_all()?;
        let suite = Suite::prepare(&judge)?;
        let source =
            |one: &Submission| SourceSet::single(self.problem.label(&one.file()), &one.text);
        let sources: Vec<SourceSet> = submissions.iter().map(source).collect();
        let mut entrants = parallel::map(jobs, &sources, |index, _| {
            engine.report_overall("Building the submissions", index, sources.len());
            if let Some(error) = engine.lacks_tools(self.problem, &sources[index]) {
                return Ok(Entrant::LacksTools(error));
            }
            Ok(match judge.build(&sources[index], Profile::Optimised)? {
                Built::Ready(solver) => Entrant::Ready(Box::new(solver)),
                Built::Rejected(error) => Entrant::Unbuildable(error.summary),
            })
        })?;
        let is_derived = given.is_none();
        let all = &*submissions;
        let is_measured = |one: &Submission| is_derived && one.expectation.bounds_from_below();
        let measured = parallel::map(jobs, &entrants, |index, entrant| {
            engine.report_overall("Timing the submissions", index, all.len());
            let Entrant::Ready(solver) = entrant else { return Ok(None) };
            is_measured(&all[index])
                .then(|| self.run(solver, &all[index], &suite, None))
                .transpose()
        })?;
        let limit = given.map_or_else(|| self.derive(all, &entrants, &measured), Ok)?;
        let limit_ms = limit.ms as f64 * engine.settings.time_factor;
        for (entrant, one) in entrants.iter_mut().zip(all) {
            if let Entrant::Ready(solver) = entrant {
                let has_margin =
                    is_derived && one.expectation.bounds_from_above(self.metadata.version);
                let margin = if has_margin { self.metadata.limits.margin } else { 1.0 };
                solver.limits.time_ms = (limit_ms * margin).ceil() as u64;
            }
        }
        let others = parallel::map(jobs, &entrants, |index, entrant| {
            engine.report_overall("Trying the submissions", index, all.len());
            let Entrant::Ready(solver) = entrant else { return Ok(None) };
            (!is_measured(&all[index]))
                .then(|| self.run(solver, &all[index], &suite, Some(limit_ms)))
                .transpose()
        })?;
        let runs = measured.into_iter().zip(others).map(|(first, second)| first.or(second));
        for ((mut one, entrant), run) in
            std::mem::take(submissions).into_iter().zip(entrants).zip(runs)
        {
            if self.settle(&mut one, entrant, run.unwrap_or_default(), is_derived, notes) {
                submissions.push(one);
            }
        }
        Ok(limit)
    }

    /// With no limit yet, it goes through every case. With one, it stops when it has an answer.
    fn run(
        &self,
        solver: &Solver,
        submission: &Submission,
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
            run.is_as_said |= submission.verdicts.iter().any(|fault| {
                verdict == Verdict::Failed(*fault) || verdict == Verdict::Failed(Fault::OutputLimit)
            });
            let is_done = if limit_ms.is_some() { run.is_as_said } else { verdict == TOO_SLOW };
            if is_done || !submission.expectation.permits(verdict) {
                break;
            }
        }
        Ok(run)
    }

    /// A kit would count a score that the package ignores, or cut down one that is too high.
    fn check_score(
        &self,
        prepared: &Prepared,
        credit: Option<Credit>,
        submission: &Submission,
    ) -> Result<()> {
        let Metadata { is_scoring, validator_scores, version, .. } = *self.metadata;
        if credit.is_some() && !(is_scoring && (validator_scores || version != Version::Legacy)) {
            let message = format!(
                "the validator gives {} a score on {}, but the package does not use its scores",
                submission.path, prepared.id
            );
            let help = "have it write no score file, or make this a scoring problem that takes the validator's scores";
            return Err(Diagnostic::new(message).help(help).into());
        }
        let Some(Credit::Points(points)) = credit else { return Ok(()) };
        let mut groups = self.marking.groups.iter().filter(|group| group.points > 0.0);
        let Some(group) = groups.find(|group| group.name == prepared.group.name) else {
            return Ok(());
        };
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
        all: &[Submission],
        entrants: &[Entrant],
        runs: &[Option<Run>],
    ) -> Result<TimeLimit> {
        let timed = all.iter().zip(runs).filter_map(|(one, run)| Some((one, run.as_ref()?)));
        let sound = timed.filter(|(one, run)| !(one.is_approach() && run.first_failure.is_some()));
        let slowest = sound.clone().max_by(|a, b| a.1.slowest_ms.total_cmp(&b.1.slowest_ms));
        if let Some((one, run)) =
            slowest.filter(|_| sound.clone().any(|(one, _)| one.is_approach()))
        {
            let ms = run.slowest_ms / self.engine.settings.time_factor;
            return Ok(TimeLimit {
                ms: self.metadata.limits.derive_ms(ms),
                basis: Basis::Slowest(one.path.clone(), ms),
            });
        }
        let lead = "the package gives no time limit, and none can be derived";
        let help = "give one with `--time-limit SECONDS`";
        let mut cause = "it has no accepted submission that can be timed here".to_owned();
        for ((one, entrant), run) in
            all.iter().zip(entrants).zip(runs).filter(|((one, _), _)| one.is_approach())
        {
            match (entrant, run.as_ref().and_then(|run| run.first_failure.as_ref())) {
                (Entrant::LacksTools(error), _) => {
                    let mut error = error.clone();
                    error
                        .diagnostics
                        .push(Diagnostic::new(format!("{lead} without that")).help(help));
                    return Err(error);
                }
                (Entrant::Unbuildable(error), _) => {
                    cause = format!("{} does not compile: {error}", one.path)
                }
                (_, Some((_, failure))) => cause = format!("{} fails {failure}", one.path),
                _ => {}
            }
        }
        Err(Diagnostic::new(format!("{lead}: {cause}")).help(help).into())
    }

    /// False if the submission is to be left behind.
    fn settle(
        &self,
        one: &mut Submission,
        entrant: Entrant,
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
        match (entrant, run.first_failure) {
            (Entrant::Unbuildable(error), _) => {
                notes.leave(
                    &one.path,
                    format!("it does not compile here: {}", clipped(&error, 200)),
                );
                return false;
            }
            (Entrant::LacksTools(error), _) => {
                let untimed = is_derived && one.expectation.bounds_from_below();
                let effect =
                    if untimed { ", so the time limit may be too short for it" } else { "" };
                for cause in error.diagnostics {
                    warn(
                        format!("this was not run{effect}: {}", cause.message),
                        cause.help.as_deref().unwrap_or("see `judge doctor`"),
                    );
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
            (_, Some((Verdict::Failed(fault), _))) if run.is_as_said => {
                // `verify` goes by the first failure, and the package by any.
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
