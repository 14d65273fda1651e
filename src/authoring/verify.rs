//! Verifies a problem: every solver that comes with it must get its declared verdict.

use std::sync::Arc;

use super::lint;
pub use super::lint::orphan_cases;
use crate::build::{Built, Profile};
use crate::error::{Diagnostic, Error, Result};
use crate::explain::{MutantReport, test_mutants};
use crate::judging::{
    Engine, GiveUp, Judge, Options, Prepared, Processes, Suite, Verdict, parallel,
};
use crate::kit::attachments::Attachments;
use crate::kit::formats::Fault;
use crate::kit::languages::Language;
use crate::kit::{Kit, Linter, OWN_GROUP, Problem, SourceSet, is_own_group};
use crate::words::duration;

/// A limit should be at least this many times the slowest correct solver's time, so that the solver
/// also passes on a slower machine.
const LEAST_ROOM: f64 = 3.0;
const SUGGESTED_ROOM: f64 = 5.0;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Reference,
    Approach,
    Pitfall,
    Starter,
}

#[derive(Clone)]
pub struct SolverReport {
    pub name: String,
    /// The id of its language.
    pub language: String,
    pub role: Role,
    /// The verdicts that it may get. The starter must compile, and may then fail in any way.
    pub wanted: Vec<Verdict>,
    pub compiles: bool,
    pub verdict: Verdict,
    /// Its first failure, or its compile error.
    pub message: Option<String>,
    pub by_group: Vec<Verdict>,
    /// The id and verdict of the first case that it fails in each visible group.
    pub(super) first_failures: Vec<(String, Verdict)>,
    pub slowest_ms: f64,
    /// `slowest_ms` as a fraction of this solver's time limit.
    slowest_share: f64,
}

/// A solver whose language cannot be used on this machine.
pub struct Skipped {
    pub file: String,
    pub cause: Diagnostic,
}

#[derive(Clone, Copy)]
pub struct VerifyOptions<'a> {
    pub with_mutants: bool,
    /// If there are any, approaches and pitfalls in other languages are left out.
    pub languages: &'a [Arc<Language>],
}

impl SolverReport {
    pub fn is_as_declared(&self) -> bool {
        if self.role == Role::Starter {
            self.compiles && self.verdict != Verdict::Accepted
        } else {
            self.wanted.contains(&self.verdict)
        }
    }
}

pub struct ProblemReport {
    pub slug: String,
    pub title: String,
    pub license: Option<String>,
    pub credit: Option<String>,
    /// Whether `stress` can look for a case that is missing.
    pub can_stress: bool,
    pub cases: usize,
    pub groups: Vec<String>,
    pub solvers: Vec<SolverReport>,
    pub skipped: Vec<Skipped>,
    pub time_ms: u64,
    pub suggested_time_ms: Option<u64>,
    pub mutants: Option<MutantReport>,
    /// The kinds of teaching material that were checked.
    pub material: Vec<&'static str>,
    pub warnings: Vec<Diagnostic>,
}

impl Skipped {
    pub fn diagnostic(&self) -> Diagnostic {
        self.cause.clone().prefixed("this was not verified:").in_file(&self.file)
    }
}

impl ProblemReport {
    pub fn is_sound(&self) -> bool {
        let mut survivors = self.mutants.iter().flat_map(|mutants| &mutants.survivors);
        self.solvers.iter().all(SolverReport::is_as_declared)
            && survivors.all(|survivor| survivor.killer.is_none())
    }
}

pub fn verify(
    engine: &Engine,
    kit: &Kit,
    problem: &Problem,
    request: VerifyOptions,
) -> Result<ProblemReport> {
    let has_generators = problem.open_generators().next().is_some();
    if request.with_mutants && !has_generators && problem.tests().is_none() {
        let why = "it has no bounds to search for an input where a mutant and the reference differ";
        problem.needs_a_function(why, "write a generate.rs, or leave out `--mutants`")?;
    }
    if let Some(reference) = problem.reference.as_ref().filter(|_| request.with_mutants)
        && !problem.language_of(reference)?.is_rust()
    {
        let error = Diagnostic::new("mutants can be made only of a reference in Rust");
        let help = "leave out `--mutants`, and write pitfalls instead";
        return Err(error.in_file(reference.label()).help(help).into());
    }
    let attachments = Attachments::of(kit, problem, false)?;
    Error::unless_empty(attachments.errors)?;
    let judge = Judge::new(engine, problem);
    judge.build_all()?;
    Error::gather(problem.generators.iter().map(|one| judge.build_generator(one.label())))?;
    let suite = Suite::prepare(&judge)?;
    // Leave out the learner's own cases, which could hide a gap in the kit's cases.
    let cases = suite.cases().filter(|case| !is_own_group(&case.group.name));
    let cases: Vec<&Prepared> = cases.filter(|case| !case.group.is_style()).collect();
    if cases.is_empty() {
        let message = format!("{} has no cases outside the group `{OWN_GROUP}`", problem.slug);
        let help = "add one with `judge case add` and another `--group`";
        return Err(Diagnostic::new(message).help(help).into());
    }
    super::variety::check(&judge, &cases)?;
    let groups: Vec<&[&Prepared]> = cases.chunk_by(|a, b| a.group.name == b.group.name).collect();
    let starter = problem.starter.clone().unwrap_or_else(|| {
        SourceSet::single("starter.rs", problem.notation().starter(problem.languages.rust()))
    });
    let (pending, skipped) = pending_solvers(&judge, &starter, request.languages)?;
    let solvers = parallel::map(engine.settings.jobs, &pending, |index, (source, blank)| {
        engine.report(&format!("Verifying {}", problem.title), Some((index, pending.len())));
        judge_by_group(&judge, source, &groups, blank.clone())
    })?;
    let (material, mut warnings) = super::teaching::prove(&judge, kit, &cases)?;
    warnings.extend(lint::loose_ends(kit, problem));
    warnings.extend(super::twins::warnings(&judge, &cases, &solvers)?);
    warnings.extend(style_faults(&judge)?);
    warnings.extend(attachments.warnings);
    warnings.extend(lint::duplicate_cases(problem, &cases)?);
    warnings.extend(lint::identical_inputs(&cases)?);
    warnings
        .extend(problem.function().and_then(|function| lint::unreached_bounds(function, &cases)));
    let correct = solvers
        .iter()
        .filter(|solver| solver.verdict == Verdict::Accepted && solver.is_as_declared());
    let slowest = correct.max_by(|a, b| a.slowest_share.total_cmp(&b.slowest_share));
    let suggested_time_ms = slowest.map(|solver| {
        round_up(solver.slowest_share * problem.limits.time_ms as f64 * SUGGESTED_ROOM)
    });
    if let (Some(solver), Some(suggested)) = (slowest, suggested_time_ms)
        && solver.slowest_share * LEAST_ROOM > 1.0
    {
        let took = duration(solver.slowest_ms);
        let limit = duration(solver.slowest_ms / solver.slowest_share);
        let name = &solver.name;
        let message =
            format!("the time limit of {limit} leaves too little room: {name} takes {took}");
        let help = format!("set `time_ms = {suggested}` under [limits]");
        warnings.push(Diagnostic::new(message).in_file(problem.label("problem.toml")).help(help));
    }
    let mutants = match (request.with_mutants, &problem.reference) {
        (true, Some(reference)) if solvers[0].is_as_declared() => {
            Some(test_mutants(&judge, reference, &cases, solvers[0].slowest_ms)?)
        }
        (true, None) => {
            let message = format!("{} has no reference to make mutants of", problem.slug);
            return Err(Diagnostic::new(message).help("leave out `--mutants`").into());
        }
        _ => None,
    };
    Ok(ProblemReport {
        slug: problem.slug.clone(),
        title: problem.title.clone(),
        license: problem.license.clone(),
        credit: problem.credit.clone(),
        can_stress: judge.generator().is_ok() || has_generators,
        cases: cases.len(),
        groups: groups.iter().map(|cases| cases[0].group.name.clone()).collect(),
        solvers,
        skipped,
        time_ms: judge.limits.time_ms,
        suggested_time_ms,
        mutants,
        material,
        warnings,
    })
}

/// Where the problem's own correct solvers would lose points for style. A learner's might have to.
fn style_faults(judge: &Judge) -> Result<Vec<Diagnostic>> {
    let problem = judge.problem;
    let correct = problem.reference.iter().chain(problem.approaches.iter().map(|one| &one.source));
    let mut warnings = Vec::new();
    for source in correct.filter(|_| !problem.style.linters.is_empty()) {
        if !problem.language_of(source)?.is_rust() {
            continue;
        }
        let Some(solver) = judge.build(source, Profile::Optimised)?.ready() else { continue };
        for linter in &problem.style.linters {
            let Some(fault) = judge.style_fault(&solver, *linter)? else { continue };
            let help = (*linter == Linter::Clippy).then(|| {
                "if learners cannot avoid a lint, list it in `allow` under [style]".into()
            });
            let message =
                format!("this would lose the points for {}:\n{}", linter.name(), fault.text);
            warnings.push(Diagnostic::new(message).in_file(source.label()).maybe_help(help));
        }
    }
    Ok(warnings)
}

/// A solver, and its report before it has run.
type PendingSolver<'a> = (&'a SourceSet, SolverReport);

fn pending_solvers<'a>(
    judge: &'a Judge,
    starter: &'a SourceSet,
    only: &[Arc<Language>],
) -> Result<(Vec<PendingSolver<'a>>, Vec<Skipped>)> {
    let problem = judge.problem;
    let accepted = vec![Verdict::Accepted];
    let mut all = Vec::new();
    if let Some(source) = &problem.reference {
        all.push(("reference", Role::Reference, source, accepted.clone()));
    }
    for one in &problem.approaches {
        for source in [&one.source].into_iter().chain(&one.translations) {
            all.push((one.name.as_str(), Role::Approach, source, accepted.clone()));
        }
    }
    for one in &problem.pitfalls {
        let wanted: Vec<Verdict> = one.verdicts.iter().copied().map(Verdict::Failed).collect();
        for source in [&one.source].into_iter().chain(&one.translations) {
            all.push((one.name.as_str(), Role::Pitfall, source, wanted.clone()));
        }
    }
    all.push(("starter", Role::Starter, starter, Vec::new()));
    let mut pending = Vec::new();
    let mut skipped = Vec::new();
    for (name, role, source, wanted) in all {
        let language = problem.language_of(source)?;
        if matches!(role, Role::Approach | Role::Pitfall)
            && !only.is_empty()
            && !only.contains(language)
        {
            continue;
        }
        if let Some(error) = judge.engine.lacks_tools(problem, source) {
            let skip = |cause| Skipped { file: source.label().to_owned(), cause };
            skipped.extend(error.diagnostics.into_iter().map(skip));
            continue;
        }
        let file = source.label().rsplit('/').next().unwrap_or(name);
        let blank = SolverReport {
            name: if language.is_rust() { name } else { file }.to_owned(),
            language: language.id.clone(),
            role,
            wanted,
            compiles: true,
            verdict: Verdict::Accepted,
            message: None,
            by_group: Vec::new(),
            first_failures: Vec::new(),
            slowest_ms: 0.0,
            slowest_share: 0.0,
        };
        pending.push((source, blank));
    }
    Ok((pending, skipped))
}

fn judge_by_group(
    judge: &Judge,
    source: &SourceSet,
    groups: &[&[&Prepared]],
    mut report: SolverReport,
) -> Result<SolverReport> {
    // The reference only supplies answers, so it may use what learners may not.
    let built = match report.role {
        Role::Reference => judge.build(source, Profile::Optimised)?,
        _ => judge.build_within_bans(source, Profile::Optimised)?,
    };
    let solver = match built {
        Built::Ready(solver) => solver,
        Built::Rejected(error) => {
            report.verdict = Verdict::Failed(Fault::CompileError);
            report.compiles = false;
            report.message = Some(error.text);
            report.by_group = vec![report.verdict; groups.len()];
            return Ok(report);
        }
    };
    // A process for each input gives exact times, but some runtimes take far longer to start than
    // to answer. Their generated inputs share processes, as they do in `check`.
    let starts_slowly = judge.problem.language_of(source)?.starts_slowly();
    let processes = if starts_slowly { Processes::Shared } else { Processes::Apart };
    let options = Options { give_up: GiveUp::AtFirstFailure, jobs: 1, processes };
    for cases in groups {
        let mut judgement = solver.judge(cases, options)?;
        judgement.reveal();
        judgement.reached().map_err(|mut error| {
            let who = match report.role {
                Role::Starter if judge.problem.starter.is_none() => {
                    "the starter, which computes nothing"
                }
                _ => source.label(),
            };
            let case = judgement.first_failure().map_or("a case", |case| &case.id);
            for diagnostic in &mut error.diagnostics {
                diagnostic.message += &format!("\nIt was judging {who}, on {case}.");
            }
            error
        })?;
        if let (Verdict::Accepted, Some(case)) = (report.verdict, judgement.first_failure()) {
            let input = case.detail().and_then(|detail| Some(detail.input.as_ref()?.brief()));
            let [input, cause] = [input, judgement.message()].map(Option::unwrap_or_default);
            report.verdict = case.verdict;
            report.message = Some(format!("{} ({input}): {cause}", case.id));
        }
        let times =
            judgement.details().filter_map(|detail| Some(detail.attempt.as_ref()?.usage.time_ms));
        report.slowest_ms = times.fold(report.slowest_ms, f64::max);
        report.slowest_share = report.slowest_ms / solver.limits.time_ms as f64;
        let first = judgement.first_failure().filter(|case| !case.hidden);
        report.first_failures.extend(first.map(|case| (case.id.clone(), case.verdict)));
        report.by_group.push(judgement.verdict);
    }
    Ok(report)
}

/// Rounds up to 100, 200, 300, 500, 1000 and so on.
fn round_up(ms: f64) -> u64 {
    let figures = (2..8).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10u64.pow(power)));
    figures.into_iter().find(|figure| *figure as f64 >= ms).unwrap_or(ms as u64)
}
