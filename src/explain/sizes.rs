//! Searches with a problem's own generators, for where there are no bounds to work from, or the
//! input is too large to shrink value by value.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::shrinking::Counterexample;
use crate::cancel::Cancel;
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::inputs::LARGEST_SIZE;
use crate::judging::{Draw, Judge, Solver, Trial, Verdict, parallel};
use crate::kit::formats::Fault;
use crate::kit::{Origin, Problem, SourceSet};

/// Every size up to this one is tried, with several draws each.
const TINY: usize = 10;
const TINY_DRAWS: usize = 10;
const ROUND: usize = 1000;

/// `count` inputs of growing size: up to 100, then at most a tenth of them up to the cases' sizes.
fn plan(problem: &Problem, count: usize, seed: u64) -> impl Iterator<Item = Origin> {
    let asked = || problem.shown_series().filter_map(|one| Some((one.size?, &*one.generator)));
    let halved = |(size, generator)| {
        let sizes = std::iter::successors(Some(size), |size: &usize| Some(size / 2));
        sizes.take_while(|size| *size > LARGEST_SIZE).map(move |size| (size, generator))
    };
    let large = Vec::from_iter(BTreeSet::from_iter(asked().flat_map(halved)));
    let large = large[..large.len().min(count / 10)].to_vec();
    let with_largest = |generator| {
        let sizes = asked().filter(|(_, used)| *used == generator).map(|(size, _)| size);
        (generator, sizes.max().unwrap_or(LARGEST_SIZE).min(LARGEST_SIZE))
    };
    let generators = problem.open_generators().map(SourceSet::label).map(with_largest);
    let small = count - large.len();
    let turns = Vec::from_iter(generators).into_iter().cycle().zip(1..=small);
    let growing = turns.map(move |((one, largest), turn)| ((turn * largest).div_ceil(small), one));
    growing.chain(large).enumerate().map(move |(index, (size, generator))| Origin {
        generator: generator.to_owned(),
        size,
        seed,
        index,
    })
}

/// Absent if the generator refuses this size, by a panic or with an illegal input.
fn trial(judge: &Judge, origin: &Origin, flags: &[String]) -> Result<Option<Trial>> {
    match judge.draw(origin, 0, None) {
        Ok(Draw::Legal(input)) => judge.answered(origin.clone(), input, flags, None).map(Some),
        Err(error) if error.blame == Blame::Judge => Err(error),
        _ => Ok(None),
    }
}

fn build_generators(judge: &Judge) -> Result<()> {
    let builds = judge.problem.open_generators().map(|one| judge.build_generator(one.label()));
    Error::gather(builds).map(drop)
}

/// The error for a search in which every draw was refused.
fn nothing_made(judge: &Judge, seed: u64) -> Error {
    let first = plan(judge.problem, 1, seed).next().map(|origin| judge.draw(&origin, 0, None));
    first.and_then(Result::err).unwrap_or_else(|| Diagnostic::new("no input could be made").into())
}

/// Inputs with their answers, to try many solvers on.
pub(super) fn sample(judge: &Judge, count: usize) -> Result<Vec<Trial>> {
    build_generators(judge)?;
    let flags = judge.problem.notation().flags();
    let trials = plan(judge.problem, count, 1).map(|origin| trial(judge, &origin, flags));
    let trials: Vec<Trial> = trials.filter_map(Result::transpose).collect::<Result<_>>()?;
    if trials.is_empty() { Err(nothing_made(judge, 1)) } else { Ok(trials) }
}

/// How many inputs were tried, and the first that failed.
pub(super) fn search(
    judge: &Judge,
    solver: &Solver,
    count: usize,
    seed: u64,
) -> Result<(usize, Option<Counterexample>)> {
    build_generators(judge)?;
    let mut origins = plan(judge.problem, count, seed).peekable();
    let mut tried = 0;
    while origins.peek().is_some() {
        let round: Vec<Origin> = origins.by_ref().take(ROUND).collect();
        // Only the earliest failure is reported, so the result does not depend on the number of jobs.
        let failed = AtomicUsize::new(usize::MAX);
        let outcomes = parallel::map(judge.engine.settings.jobs, &round, |turn, origin| {
            let is_beaten = || failed.load(Relaxed) < turn;
            if is_beaten() {
                return Ok(Ok(Tried::Refused));
            }
            judge.engine.report("Trying inputs", Some((origin.index, count)));
            let flags = judge.problem.notation().flags();
            let outcome = try_one(judge, solver, origin, flags, Cancel::when(&is_beaten));
            if matches!(outcome, Ok(Tried::Failed(_)) | Err(_)) {
                failed.fetch_min(turn, Relaxed);
            }
            Ok(outcome)
        })?;
        for outcome in outcomes {
            match outcome? {
                Tried::Refused => {}
                Tried::Passed => tried += 1,
                Tried::Failed(found) => return Ok((tried + 1, Some(*found))),
            }
        }
    }
    if tried == 0 { Err(nothing_made(judge, seed)) } else { Ok((tried, None)) }
}

enum Tried {
    Refused,
    Passed,
    Failed(Box<Counterexample>),
}

fn try_one(
    judge: &Judge,
    solver: &Solver,
    origin: &Origin,
    flags: &[String],
    cancel: Cancel,
) -> Result<Tried> {
    let Some(trial) = trial(judge, origin, flags)? else { return Ok(Tried::Refused) };
    let attempt = solver.attempt(&trial, cancel)?;
    Ok(match attempt.failure {
        Some(_) => Tried::Failed(Counterexample { trial, attempt, is_minimal: false }.into()),
        None => Tried::Passed,
    })
}

/// Asks the input's generator for a shorter one that fails with the same verdict: at growing sizes
/// until one does, and then by halving the last step.
pub(super) fn shrink(
    judge: &Judge,
    solver: &Solver,
    mut best: Counterexample,
    out_of_time: Cancel,
) -> Counterexample {
    let Some(origin) = best.trial.origin.clone() else { return best };
    let verdict = best.attempt.verdict();
    // A small input that never ends is useful. The smallest that is just too slow is not.
    let is_slow = verdict == Verdict::Failed(Fault::TimeLimit);
    let end = if is_slow { origin.size.min(LARGEST_SIZE) } else { origin.size };
    let mut fails_at = |size: usize| {
        let draws = 0..if size <= TINY { TINY_DRAWS } else { 1 };
        let found = draws.take_while(|_| !out_of_time.is_set()).find_map(|draw| {
            let origin = Origin { size, index: origin.index + draw, ..(*origin).clone() };
            // An input that the reference cannot answer is no counterexample.
            let tried = try_one(judge, solver, &origin, &best.trial.flags, out_of_time);
            let Ok(Tried::Failed(found)) = tried else { return None };
            let is_shorter = found.trial.input.size() < best.trial.input.size();
            (is_shorter && found.attempt.verdict() == verdict).then_some(found)
        });
        found.map(|found| best = *found).is_some()
    };
    let mut passing = 0;
    let mut failing = end;
    let next = |size: &usize| size.checked_add(if *size < TINY { 1 } else { size / 2 });
    for size in std::iter::successors(Some(1), next).take_while(|size| *size < end) {
        if fails_at(size) {
            failing = size;
            break;
        }
        passing = size;
    }
    while failing - passing > 1 {
        let size = passing.midpoint(failing);
        *(if fails_at(size) { &mut failing } else { &mut passing }) = size;
    }
    best
}
