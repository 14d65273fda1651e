//! Names a mistake in a stdio problem. No inputs can be made, so the cases are all the evidence.

use super::diagnosis::{FEWEST_AGREEING, Likeness, MOST_CASES, MOST_LIMIT_FAILURES, likeliest};
use crate::build::Profile;
use crate::digest::Digest;
use crate::error::Result;
use crate::judging::{
    Attempt, Contestant, Diagnosis, Exchange, Judgement, Prepared, Verdict, parallel,
};
use crate::kit::Pitfall;
use crate::kit::formats::Fault;

const WRONG: Verdict = Verdict::Failed(Fault::WrongAnswer);

/// `judgement` is the learner's result on `cases`. Only those that may be shown are used.
pub fn diagnose_program(
    learner: &Contestant,
    cases: &[&Prepared],
    judgement: &Judgement,
) -> Result<Option<Diagnosis>> {
    let oracle = learner.oracle;
    let shown = cases.iter().zip(&judgement.cases).filter_map(|(prepared, case)| {
        Some((prepared.exchange.as_ref()?, case.detail.as_ref()?.attempt.as_ref()?))
    });
    let (mut failed, mut passed): (Vec<_>, Vec<_>) =
        shown.partition(|(_, attempt)| attempt.failure.is_some());
    failed.sort_by_key(|(exchange, attempt)| (attempt.verdict() != WRONG, exchange.input.size));
    let wrong = failed.iter().filter(|(_, attempt)| attempt.verdict() == WRONG).count();
    failed.truncate(if wrong > 0 { wrong.min(MOST_CASES) } else { MOST_LIMIT_FAILURES });
    passed.truncate(MOST_CASES);
    let Some(verdict) = failed.first().map(|(_, attempt)| attempt.verdict()) else {
        return Ok(None);
    };
    let evidence = [failed, passed].concat();
    // Printing nothing, or always the same, resembles too many mistakes.
    if evidence.iter().all(|(_, attempt)| tokens(attempt) == tokens(evidence[0].1)) {
        return Ok(None);
    }
    let could_match = |pitfall: &&Pitfall| {
        pitfall.says.is_some()
            && pitfall.verdicts.iter().any(|fault| Verdict::Failed(*fault) == verdict)
            && oracle.lacks_tools(&pitfall.source).is_none()
    };
    let pitfalls: Vec<&Pitfall> = oracle.problem.pitfalls.iter().filter(could_match).collect();
    let is_telling = verdict == WRONG && evidence.len() >= FEWEST_AGREEING;
    let likenesses = parallel::map(oracle.engine.settings.jobs, &pitfalls, |_, pitfall| {
        oracle.engine.report("Looking for a known mistake", None);
        let Ok(built) = oracle.enter(&pitfall.source, Profile::Optimised)? else {
            return Ok(Likeness::None);
        };
        for (exchange, attempt) in &evidence {
            if remembered_outcome(&built, exchange)? != outcome(attempt).0 {
                return Ok(Likeness::None);
            }
        }
        Ok(if is_telling { Likeness::Same } else { Likeness::Similar })
    })?;
    Ok(likeliest(&pitfalls, &likenesses))
}

fn tokens(attempt: &Attempt) -> Digest {
    Digest::of_parts(attempt.usage.stdout.split_ascii_whitespace())
}

/// The same for two attempts with one verdict and, if that is a wrong answer, one output.
fn outcome(attempt: &Attempt) -> Digest {
    let verdict = Digest::of(attempt.verdict().words());
    if attempt.verdict() == WRONG { verdict.with(tokens(attempt)) } else { verdict }
}

/// Finding out can take a whole time limit.
fn remembered_outcome(pitfall: &Contestant, exchange: &Exchange) -> Result<Vec<u8>> {
    let cache = &pitfall.oracle.engine.builder.cache;
    let key = pitfall.program.key.with(pitfall.oracle.key).with(exchange.digest());
    if let Some(found) = cache.read(key) {
        return Ok(found);
    }
    let found = outcome(&pitfall.attempt_exchange(exchange, &|| false)?).0;
    cache.write(key, &found);
    Ok(found.into())
}
