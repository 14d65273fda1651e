//! Tries generated inputs until one breaks the solver.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::diagnosis::diagnose;
use super::locate_panic;
use super::shrinking::shrink;
use super::sizes;
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Result};
use crate::inputs::{self, LARGEST_SIZE};
use crate::judging::{
    Attempt, CaseDetail, Generator, Inputs, Judge, Judgement, Processes, Solver, Trial, parallel,
};
use crate::kit::{Problem, Shown};
use crate::words::grouped;

/// The most candidates that `--exhaustive` takes on.
const MOST_EXHAUSTIVE: u64 = 50_000_000;
const SHRINKING_TIME: Duration = Duration::from_secs(20);
/// A round grows while it is quicker than this, so a slow solver still shows progress.
const ROUND_TIME: Duration = Duration::from_millis(250);
const FIRST_SHARE: usize = 32;
const LARGEST_SHARE: usize = 32_768;
const MOST_ROUND_BYTES: u64 = 4 << 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reach {
    Count(usize),
    Exhaustive,
}

impl Reach {
    /// How many candidates there are. Fails at once for a search that could not finish.
    pub fn candidates(self, problem: &Problem) -> Result<usize> {
        let help = match (self, problem.open_generators().next()) {
            (Reach::Count(count), Some(_)) => return Ok(count),
            (Reach::Exhaustive, Some(_)) => {
                "leave out `--exhaustive`, to try its generators' inputs"
            }
            (_, None) => {
                "it needs a generate.rs; `judge run` compares your output with the reference's, on an input of your own"
            }
        };
        let function = problem.needs_a_function("it has no bounds to make inputs from", help)?;
        let size = match (self, inputs::count(&function.domain)) {
            (Reach::Count(count), _) => return Ok(count),
            (_, Some(count)) if count <= MOST_EXHAUSTIVE => return Ok(count as usize),
            (_, Some(count)) => format!("{} inputs", grouped(count)),
            (_, None) => "more inputs than can be counted".to_owned(),
        };
        let message = format!(
            "the bounds of {} allow {size}, and `--exhaustive` stops at {}",
            problem.slug,
            grouped(MOST_EXHAUSTIVE)
        );
        Err(Diagnostic::new(message).help("try a sample, as in `--count 100000`").into())
    }
}

#[derive(Default)]
pub struct StressReport {
    pub tried: usize,
    /// Whether every legal input was tried.
    pub exhaustive: bool,
    pub seed: u64,
    /// Whether there were no bounds to make inputs from.
    pub is_from_generators: bool,
    /// A result with one case.
    pub counterexample: Option<Judgement>,
    pub is_minimal: bool,
    /// An input that failed after other calls in one process, but passes alone.
    pub kept_state: Option<Shown>,
}

/// The inputs of one search: the smallest, then those at the edges, then random ones that grow.
pub(super) struct Plan<'g, 'a> {
    generator: &'g Generator<'a>,
    seed: u64,
    smallest: Inputs<'g, 'a>,
    smallest_left: usize,
    boundary: Option<std::vec::IntoIter<Blob>>,
    left: usize,
    random_made: usize,
}

impl<'g, 'a> Plan<'g, 'a> {
    pub fn new(generator: &'g Generator<'a>, reach: Reach, seed: u64) -> Self {
        let all = inputs::count(&generator.function.domain);
        let (smallest, smallest_left, left) = match reach {
            Reach::Count(count) if all.is_none_or(|all| all > count as u64) => {
                (Inputs::smallest(generator), count.div_ceil(3), count)
            }
            // A domain that fits in the count is tried whole too.
            _ => (Inputs::all(generator), usize::MAX, usize::MAX),
        };
        Self { generator, seed, smallest, smallest_left, boundary: None, left, random_made: 0 }
    }

    /// Up to `most` inputs; none at the end.
    pub fn take(&mut self, most: usize) -> Result<Vec<Blob>> {
        let mut inputs = self.smallest.take(most.min(self.smallest_left))?;
        self.smallest_left = if inputs.is_empty() { 0 } else { self.smallest_left - inputs.len() };
        // An exhaustive search uses only the smallest-first inputs.
        let is_sample = self.left < usize::MAX / 2 && !self.smallest.is_complete();
        if inputs.is_empty() && is_sample {
            if self.boundary.is_none() {
                let mut edges = self.generator.boundary_inputs()?;
                edges.truncate(self.left / 2);
                self.boundary = Some(edges.into_iter());
            }
            inputs.extend(self.boundary.iter_mut().flatten().take(most));
        }
        if inputs.is_empty() && is_sample {
            let total = self.random_made + self.left;
            // Each of these is larger than the last, so a round that was quick says little about the next.
            let most = most.min(self.left).min((total / 50).clamp(8, 1000));
            let indices = self.random_made..self.random_made + most;
            self.random_made = indices.end;
            let sizes = indices.map(|index| (index, ((index + 1) * LARGEST_SIZE).div_ceil(total)));
            inputs = self.generator.random_inputs(self.seed, sizes)?;
        }
        self.left -= inputs.len();
        Ok(inputs)
    }
}

pub fn stress(judge: &Judge, solver: &Solver, reach: Reach, seed: u64) -> Result<StressReport> {
    let Judge { engine, problem, .. } = *judge;
    let reference = judge.reference()?;
    let candidates = reach.candidates(problem)?;
    let Ok(generator) = judge.generator() else {
        let (tried, found) = sizes::search(judge, solver, candidates, seed)?;
        let report =
            StressReport { tried, seed, is_from_generators: true, ..StressReport::default() };
        let Some(found) = found else { return Ok(report) };
        return explained(judge, solver, found.trial, found.attempt, report);
    };
    let jobs = engine.settings.jobs;
    let mut plan = Plan::new(generator, reach, seed);
    let mut report = StressReport { seed, ..StressReport::default() };
    let mut share = FIRST_SHARE;
    loop {
        let started = Instant::now();
        match reach {
            Reach::Count(_) => engine.report("Trying inputs", Some((report.tried, candidates))),
            Reach::Exhaustive => engine.report(
                &format!("{} inputs correct so far; candidates", grouped(report.tried)),
                Some((plan.smallest.examined, candidates)),
            ),
        }
        let inputs = plan.take(share * jobs)?;
        if inputs.is_empty() {
            break;
        }
        let shares: Vec<&[Blob]> = inputs.chunks(inputs.len().div_ceil(jobs)).collect();
        // Only the earliest failure is reported, so the result does not depend on the number of jobs.
        let failed = AtomicUsize::new(usize::MAX);
        let swept = parallel::map(jobs, &shares, |index, share| {
            let is_beaten = || failed.load(Ordering::Relaxed) < index;
            let sweep = reference.trials(share.to_vec()).and_then(|trials| {
                let sweep =
                    solver.sweep(&trials, Processes::Shared, Cancel::when(&is_beaten), |_| true)?;
                Ok((sweep, trials))
            });
            if !sweep.as_ref().is_ok_and(|(sweep, _)| sweep.failure.is_none()) {
                failed.fetch_min(index, Ordering::Relaxed);
            }
            Ok(sweep)
        })?;
        for outcome in swept {
            let (sweep, mut trials) = outcome?;
            let kept_state =
                sweep.kept_state.map(|index| problem.notation().show_input(&trials[index].input));
            report.kept_state = report.kept_state.or(kept_state);
            let Some((index, attempt)) = sweep.failure else {
                report.tried += trials.len();
                continue;
            };
            report.tried += index + 1;
            return explained(judge, solver, trials.swap_remove(index), attempt, report);
        }
        let is_light = inputs.iter().map(Blob::size).sum::<u64>() < MOST_ROUND_BYTES;
        let may_grow = started.elapsed() < ROUND_TIME && is_light;
        share = if may_grow { (share * 2).min(LARGEST_SHARE) } else { share.div_ceil(2) };
    }
    report.exhaustive =
        plan.smallest.is_complete() && inputs::count(&generator.function.domain).is_some();
    if report.tried == 0 {
        let none = Diagnostic::new("no input satisfies the bounds and `require`");
        return Err(none.in_file(problem.label("problem.toml")).into());
    }
    if reach == Reach::Exhaustive && !report.exhaustive {
        let too_many = Diagnostic::new("there are too many possible inputs to try them all");
        return Err(too_many.help("try `--count 100000`").into());
    }
    Ok(report)
}

/// Adds a failing input to the report, shrunk and diagnosed.
fn explained(
    judge: &Judge,
    solver: &Solver,
    trial: Trial,
    attempt: Attempt,
    report: StressReport,
) -> Result<StressReport> {
    let found = shrink(judge, solver, trial, attempt, SHRINKING_TIME)?;
    let mut detail = CaseDetail::of_attempt(judge.problem, found.trial, found.attempt);
    locate_panic(judge, solver, &mut detail)?;
    let diagnosis = diagnose(judge, solver, &[&detail]).unwrap_or_default();
    let mut counterexample = Judgement::of_one_input(solver, "stress", detail);
    counterexample.diagnosis = diagnosis;
    Ok(StressReport {
        counterexample: Some(counterexample),
        is_minimal: found.is_minimal,
        ..report
    })
}
