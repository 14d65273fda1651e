//! Checks a problem's teaching material, for `judge verify`.

use crate::build::{Built, Profile};
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Error, Result};
use crate::explain::bench;
use crate::explain::trace::{self, Recording, Tracer};
use crate::judging::{Judge, Prepared, Trial, parallel};
use crate::kit::teaching::{BENCH, TRACE, Teaching};
use crate::kit::{Kit, Shown, lesson, quiz};
use crate::values::wire;

/// How many of each generated case's inputs a trace is tried on.
const GENERATED_SAMPLE: usize = 6;

/// Returns the names of what it checked, and warnings. If it fails, it reports every error.
pub fn prove(
    judge: &Judge,
    kit: &Kit,
    cases: &[&Prepared],
) -> Result<(Vec<&'static str>, Vec<Diagnostic>)> {
    let problem = judge.problem;
    let Teaching { bench, trace, .. } = &problem.teaching;
    let checked = Error::gather([
        lesson::load(kit, problem).map(|lesson| lesson.map(|_| "lesson")),
        quiz::load(kit, problem).map(|quiz| quiz.map(|_| "quiz")),
        bench.as_ref().map(|_| bench::trials(judge, kit).map(|_| "bench")).transpose(),
        trace.as_ref().map(|_| traces(judge, kit, cases).map(|()| "trace")).transpose(),
    ])?;
    let unused = [(BENCH, "[bench]", bench.is_none()), (TRACE, "[trace]", trace.is_none())];
    let mut warnings = Vec::new();
    for (file, table, is_unused) in unused {
        if is_unused && kit.has(problem, file) {
            let warning = Diagnostic::new("this file is not used").in_file(problem.label(file));
            warnings.push(warning.help(format!("add {table} to problem.toml")));
        }
    }
    Ok((checked.into_iter().flatten().collect(), warnings))
}

/// An approach's trace must give the reference's answers, and a pitfall's must give the pitfall's.
fn traces(judge: &Judge, kit: &Kit, cases: &[&Prepared]) -> Result<()> {
    let problem = judge.problem;
    let (function, plan) = trace::plan(problem)?;
    let tracer = Tracer::build(judge.engine, kit, problem)?;
    for preset in &plan.presets {
        if let Some(illegal) = judge.generator()?.objection(preset)? {
            let preset = function.signature.describe(preset);
            let illegal = illegal.prefixed(&format!("the preset {preset} is an"));
            return Err(illegal.in_file(&function.file).into());
        }
    }
    let presets = plan.presets.iter().map(|preset| function.encode_input(preset)).collect();
    let mut trials =
        judge.reference().map_or(Ok(Vec::new()), |reference| reference.trials(presets))?;
    for all in cases.iter().map(|case| &case.content.revealed().trials) {
        let sample = all.iter().step_by(all.len().div_ceil(GENERATED_SAMPLE).max(1));
        let is_whole = |one: &&Trial| {
            !one.is_outlined(&one.input)
                && !one.is_outlined(&one.expected)
                && one.fingerprint.is_none()
        };
        trials.extend(sample.filter(is_whole).cloned());
    }
    let check = |_, name: &String| {
        let pitfall = problem.pitfalls.iter().find(|pitfall| pitfall.name == *name);
        let built = pitfall.map(|pitfall| judge.build(&pitfall.source, Profile::Optimised));
        let pitfall = built.transpose()?.and_then(Built::ready);
        let agrees = |trial: &Trial| {
            let attempt = pitfall.as_ref().map(|one| one.attempt(trial, Cancel::never()));
            let attempt = attempt.transpose()?;
            let wanted = match attempt.as_ref().map(|attempt| attempt.actual.as_deref()) {
                None => function.decode_whole_answer(&trial.expected),
                Some(Some(Shown::Answer { value, .. })) => value.clone(),
                // Where a pitfall crashes, there is no answer to match.
                Some(_) => return Ok(()),
            };
            let Recording { input, answer, .. } =
                tracer.record(Some(name), &function.decode_input(&trial.input))?;
            let encoded = wire::encode(function.answer_type(), &answer).into();
            if answer == wanted || (pitfall.is_none() && judge.accepts(trial, &encoded)?) {
                return Ok(());
            }
            let message = format!(
                "for {}, the trace of {name} answers {}, but {} answers {}",
                input.brief(),
                answer.brief(60),
                if pitfall.is_some() { "that pitfall" } else { "the reference" },
                wanted.brief(60)
            );
            let help = "a trace must search in the same way as the solver that it shows";
            Err(Error::from(Diagnostic::new(message).in_file(problem.label(TRACE)).help(help)))
        };
        Ok(trials.iter().try_for_each(agrees))
    };
    Error::gather(parallel::map(judge.engine.settings.jobs, &plan.solvers, check)?).map(drop)
}
