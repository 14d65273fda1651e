//! Finds what a problem's cases miss: changed copies of the reference that still pass them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use super::mutations::{Mutation, mutations};
use super::shrinking::shrink;
use super::sizes;
use super::stress::{Plan, Reach};
use crate::build::Profile;
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Result};
use crate::judging::{
    GiveUp, Judge, Options, Prepared, Processes, Solver, Trial, Verdict, parallel,
};
use crate::kit::formats::Fault;
use crate::kit::{Limits, Shown, Source, SourceSet};

/// A mutant this many times slower than the reference counts as hanging, and so as caught.
const SLOWDOWN: f64 = 10.0;
const LEAST_LIMIT_MS: u64 = 100;
const SAMPLE: usize = 3000;
/// A whole program needs a process for each input, so it gets fewer.
const PROGRAM_SAMPLE: usize = 300;
/// A domain this small is searched whole, if the reference can answer it in the time allowed.
const SMALL_DOMAIN: usize = 1_000_000;
const ANSWERING_TIME: Duration = Duration::from_secs(10);
const SHRINKING_TIME: Duration = Duration::from_secs(10);

#[derive(Default, serde::Serialize)]
pub struct MutantReport {
    /// Those that compile.
    pub total: usize,
    pub killed: usize,
    pub survivors: Vec<Survivor>,
    /// How many inputs each survivor was tried on.
    #[serde(skip)]
    pub searched: usize,
    /// Whether the reference is a folder, so that a line means little without its file.
    #[serde(skip)]
    pub has_several_files: bool,
}

#[derive(serde::Serialize)]
pub struct Survivor {
    pub file: String,
    pub line: usize,
    pub change: String,
    /// An input on which it differs from the reference.
    pub killer: Option<Shown>,
}

enum Fate {
    Unbuildable,
    Killed,
    Survived(Option<Shown>),
}

/// `reference_ms` is the reference's time on its slowest case.
pub fn test_mutants(
    judge: &Judge,
    reference: &SourceSet,
    cases: &[&Prepared],
    reference_ms: f64,
) -> Result<MutantReport> {
    let mutations = all_mutations(judge, reference)?;
    let time_ms = ((reference_ms * SLOWDOWN) as u64).max(LEAST_LIMIT_MS).min(judge.limits.time_ms);
    let pool = OnceLock::new();
    let done = AtomicUsize::new(0);
    let activity = format!("Trying mutants of {}", judge.problem.title);
    let fate = |_, (file, mutation): &(&Source, Mutation)| {
        let started = done.fetch_add(1, Ordering::Relaxed);
        judge.engine.report(&activity, Some((started, mutations.len())));
        let sources = edited(reference, file, mutation.apply(&file.text));
        let Some(mut mutant) = judge.build(&sources, Profile::Throwaway)?.ready() else {
            return Ok(Fate::Unbuildable);
        };
        mutant.limits = Limits { time_ms, ..judge.limits };
        let options =
            Options { give_up: GiveUp::AtFirstFailure, jobs: 1, processes: Processes::Shared };
        let judgement = mutant.judge(cases, options)?;
        judgement.reached()?;
        if judgement.verdict != Verdict::Accepted {
            return Ok(Fate::Killed);
        }
        if judge.problem.tests().is_some() {
            return Ok(Fate::Survived(None));
        }
        mutant.limits = judge.limits;
        let pool: &Vec<Trial> =
            pool.get_or_init(|| search_pool(judge)).as_ref().map_err(Clone::clone)?;
        killer(judge, &mutant, pool).map(Fate::Survived)
    };
    let fates = parallel::map(judge.engine.settings.jobs, &mutations, fate)?;
    let searched = pool.into_inner().and_then(Result::ok).map_or(0, |pool| pool.len());
    let mut report = MutantReport {
        searched,
        has_several_files: reference.folder.is_some(),
        ..MutantReport::default()
    };
    for ((file, Mutation { line, change, .. }), fate) in mutations.into_iter().zip(fates) {
        match fate {
            Fate::Unbuildable => continue,
            Fate::Killed => report.killed += 1,
            Fate::Survived(killer) => {
                report.survivors.push(Survivor { file: file.label.clone(), line, change, killer })
            }
        }
        report.total += 1;
    }
    Ok(report)
}

/// The changes to each file that the build uses. A file of tests, or an unused main.rs, has none.
fn all_mutations<'r>(
    judge: &Judge,
    reference: &'r SourceSet,
) -> Result<Vec<(&'r Source, Mutation)>> {
    let mut all = Vec::new();
    for file in reference.files().filter(|file| file.label.ends_with(".rs")) {
        let broken = || edited(reference, file, "compile_error!(\"used\");".to_owned());
        if reference.folder.is_some()
            && judge.build(&broken(), Profile::Throwaway)?.ready().is_some()
        {
            continue;
        }
        let unreadable = |cause| {
            Diagnostic::new(format!("cannot make mutants of this file, as it {cause}"))
                .in_file(&file.label)
        };
        let found = mutations(&file.text, judge.generator().is_err()).map_err(unreadable)?;
        all.extend(found.into_iter().map(|one| (file, one)));
    }
    Ok(all)
}

fn edited(sources: &SourceSet, file: &Source, text: String) -> SourceSet {
    let mut sources = sources.clone();
    if let Some(same) = sources.files_mut().find(|other| other.label == file.label) {
        same.text = text;
    }
    sources
}

/// The inputs that every survivor is tried on, with their answers.
fn search_pool(judge: &Judge) -> Result<Vec<Trial>> {
    if judge.generator().is_err() {
        return sizes::sample(judge, PROGRAM_SAMPLE);
    }
    let is_small =
        Reach::Exhaustive.candidates(judge.problem).is_ok_and(|count| count <= SMALL_DOMAIN);
    let answer = |reach, time: Duration| -> Result<Option<Vec<Trial>>> {
        let mut plan = Plan::new(judge.generator()?, reach, 1);
        let mut pool = Vec::new();
        let started = Instant::now();
        while started.elapsed() < time {
            match plan.take(pool.len().clamp(100, 10_000))? {
                inputs if inputs.is_empty() => return Ok(Some(pool)),
                inputs => pool.extend(judge.reference()?.trials(inputs)?),
            }
        }
        Ok(None)
    };
    if is_small && let Some(everything) = answer(Reach::Exhaustive, ANSWERING_TIME)? {
        return Ok(everything);
    }
    Ok(answer(Reach::Count(SAMPLE), Duration::MAX)?.unwrap_or_default())
}

fn killer(judge: &Judge, mutant: &Solver, pool: &[Trial]) -> Result<Option<Shown>> {
    // A mutant that is merely slow could take hours over a whole domain.
    let started = Instant::now();
    let out_of_time = || started.elapsed() > 6 * ANSWERING_TIME;
    let swept = mutant.sweep(pool, Processes::Shared, Cancel::when(&out_of_time), |_| true);
    let failure = if swept.is_err() && out_of_time() { None } else { swept?.failure };
    let Some((index, attempt)) = failure else { return Ok(None) };
    let is_slow = attempt.verdict() == Verdict::Failed(Fault::TimeLimit);
    let time = if is_slow { SHRINKING_TIME / 5 } else { SHRINKING_TIME };
    let found = shrink(judge, mutant, pool[index].clone(), attempt, time)?;
    Ok(Some(judge.problem.notation().show_input(&found.trial.input)))
}
