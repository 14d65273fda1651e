//! Checks a problem's teaching material, for `judge verify`.

use super::bench;
use super::trace::Tracer;
use crate::build::Profile;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Oracle, Prepared, Trial, parallel};
use crate::kit::teaching::{BENCH, TRACE, TracePlan};
use crate::kit::{Kit, lesson, quiz};
use crate::values::wire;

/// How many of each generated case's inputs a trace is tried on.
const GENERATED_SAMPLE: usize = 6;

/// Fails with everything that is wrong. Otherwise gives the names of what it checked, and warnings.
pub fn prove(
    oracle: &Oracle,
    kit: &Kit,
    cases: &[&Prepared],
) -> Result<(Vec<&'static str>, Vec<Diagnostic>)> {
    let problem = oracle.problem;
    let (bench, trace) = (&problem.teaching.bench, &problem.teaching.trace);
    let checked = Error::gather([
        lesson::load(kit, problem).map(|lesson| lesson.map(|_| "lesson")),
        quiz::load(kit, problem).map(|quiz| quiz.map(|_| "quiz")),
        bench.as_ref().map(|_| bench::trials(oracle, kit).map(|_| "bench")).transpose(),
        trace.as_ref().map(|plan| traces(oracle, kit, plan, cases).map(|()| "trace")).transpose(),
    ])?;
    let unused = [(BENCH, "[bench]", bench.is_none()), (TRACE, "[trace]", trace.is_none())];
    let warnings = unused
        .iter()
        .filter(|(file, _, is_unused)| *is_unused && kit.has(problem, file))
        .map(|(file, table, _)| {
            Diagnostic::new("this file is not used")
                .in_file(problem.label(file))
                .help(format!("add {table} to problem.toml"))
        });
    Ok((checked.into_iter().flatten().collect(), warnings.collect()))
}

/// An approach's trace must give the reference's answers, and a pitfall's must give the pitfall's.
fn traces(oracle: &Oracle, kit: &Kit, plan: &TracePlan, cases: &[&Prepared]) -> Result<()> {
    let (problem, tracer) = (oracle.problem, Tracer::build(oracle, kit)?);
    for preset in &plan.presets {
        let lead = format!("the preset {} is an", problem.signature.describe(preset));
        super::check_own_input(oracle, preset, &problem.label("problem.toml"), &lead)?;
    }
    let presets = plan.presets.iter().map(|preset| oracle.encode_input(preset));
    let mut trials =
        if problem.reference.is_some() { oracle.trials(presets.collect())? } else { Vec::new() };
    for Prepared { trials: all, .. } in cases {
        trials.extend(all.iter().step_by(all.len().div_ceil(GENERATED_SAMPLE).max(1)).cloned());
    }
    let check = |_, name: &String| {
        let pitfall = problem.pitfalls.iter().find(|pitfall| pitfall.name == *name);
        let built =
            pitfall.map(|pitfall| oracle.enter(&pitfall.source, Profile::Optimised)).transpose()?;
        let pitfall = built.and_then(Result::ok);
        let agrees = |trial: &Trial| {
            let input = oracle.input_of(&trial.input);
            let own =
                pitfall.as_ref().map(|pitfall| pitfall.attempt(trial, &|| false)).transpose()?;
            // Where a pitfall crashes, there is no answer to match.
            let Some(wanted) =
                own.map_or(Some(oracle.expected_of(trial)), |attempt| attempt.actual)
            else {
                return Ok(());
            };
            let answer = tracer.record(Some(name), &input)?.answer;
            let encoded = wire::encode(oracle.answer_type(), &answer);
            if answer == wanted
                || (pitfall.is_none() && oracle.faults(&[(trial, &encoded)])? == [None])
            {
                return Ok(());
            }
            let message = format!(
                "for {}, the trace of {name} answers {}, but {} answers {}",
                problem.signature.describe(&input),
                answer.brief(60),
                if pitfall.is_some() { "that pitfall" } else { "the reference" },
                wanted.brief(60)
            );
            let help = "a trace must search just as the solver that it shows";
            Err(Error::from(Diagnostic::new(message).in_file(problem.label(TRACE)).help(help)))
        };
        Ok(trials.iter().try_for_each(agrees))
    };
    Error::gather(parallel::map(oracle.engine.settings.jobs, &plan.solvers, check)?).map(drop)
}
