//! Looking beyond a verdict: for the smallest input that breaks a solver, the line and the mistake
//! behind it, how its work grows, and how it searches. Nothing here can change a mark.

pub mod bench;
mod diagnosis;
mod edits;
mod mutants;
mod mutations;
pub mod plane;
mod repair;
pub mod replay;
mod shrinking;
mod sizes;
mod stress;
pub mod trace;

pub use diagnosis::behaves_like;
pub use edits::Slip;
pub use mutants::{MutantReport, Survivor, test_mutants};
pub use repair::{Evidence, Obstacle, Repair, Search, repair};
pub use stress::{Reach, StressReport, stress};

use std::time::Duration;

use crate::build::{Profile, place_of_function};
use crate::error::Result;
use crate::judging::{CaseDetail, Failure, Judge, Judgement, Solver, Verdict};
use crate::kit::Limits;

const SHRINKING_TIME: Duration = Duration::from_secs(3);

/// Shrinks the generated inputs that failed, finds the line of a panic, and names the mistake. It
/// uses only the cases that may be shown.
pub fn explain(judge: &Judge, solver: &Solver, judgement: &mut Judgement) -> Result<()> {
    let name = judge.problem.function().map_or("main", |function| &function.signature.name);
    judgement.place = place_of_function(&solver.sources, name);
    if !matches!(judgement.verdict, Verdict::Failed(_)) {
        return Ok(());
    }
    shrink_generated(judge, solver, judgement)?;
    let first = judgement.cases.iter().position(|case| matches!(case.verdict, Verdict::Failed(_)));
    let leading = judgement.leading_failure().filter(|leading| Some(*leading) != first);
    for index in first.into_iter().chain(leading) {
        if let Some(detail) = judgement.cases[index].detail_mut() {
            locate_panic(judge, solver, detail)?;
        }
    }
    judgement.diagnosis = diagnosis::diagnose(judge, solver, &Vec::from_iter(judgement.details()))?;
    Ok(())
}

/// Makes each generated input that failed smaller.
pub fn shrink_generated(judge: &Judge, solver: &Solver, judgement: &mut Judgement) -> Result<()> {
    let details = judgement.cases.iter_mut().filter_map(|case| case.detail_mut());
    for detail in details.filter(|detail| detail.generated.is_some() && judge.reference().is_ok()) {
        if let (Some(trial), Some(attempt)) = (detail.trial.clone(), detail.attempt.clone()) {
            let first = trial.input.digest()?;
            let found = shrinking::shrink(judge, solver, trial, attempt, SHRINKING_TIME)?;
            if found.trial.input.digest()? != first {
                // What the author says of the case is not about this input.
                (detail.why, detail.is_about_limits) = (None, false);
            }
            detail.set_trial(judge.problem, found.trial);
            detail.attempt = Some(found.attempt);
        }
    }
    Ok(())
}

/// A panic inside the standard library, as in `sum()`, names the library's line. This reruns the
/// input in a debug build, and moves the panic to the learner's line if it can find one.
pub fn locate_panic(judge: &Judge, solver: &Solver, detail: &mut CaseDetail) -> Result<()> {
    let failure = detail.attempt.as_mut().and_then(|attempt| attempt.failure.as_mut());
    let (Some(Failure::Panic { place: place @ None, is_exception: false, .. }), Some(trial)) =
        (failure, &detail.trial)
    else {
        return Ok(());
    };
    // A backtrace reads the executable, and only Landlock can allow that file and no other.
    let protections = judge.engine.protections();
    if protections.seccomp && !protections.landlock {
        return Ok(());
    }
    if let Some(mut debug) = judge.build(&solver.sources, Profile::Debug)?.ready() {
        debug.limits =
            Limits { time_ms: 2 * solver.limits.time_ms + 2000, ..judge.limits.generous() };
        let traced = debug.attempt_unchecked(&trial.input)?.failure;
        *place = traced.as_ref().and_then(Failure::place).cloned();
    }
    Ok(())
}
