//! `judge explain`: a failing input, the known mistake that fits, and the line to look at.

use super::Submission;
use crate::build::Built;
use crate::error::{Error, Result};
use crate::explain::{self, Reach, Search};
use crate::judging::{Engine, GiveUp, Judge, Judgement, Options, Processes, Suite, Verdict};
use crate::kit::Problem;

/// How many inputs are tried on a solution that passes every visible case.
const STRESS_COUNT: usize = 1000;

pub struct Explanation {
    /// On the visible cases, or else on a generated input that fails. Its score means nothing.
    pub judgement: Judgement,
    /// How many generated inputs were tried, if it passed every visible case.
    pub stressed: Option<usize>,
    pub has_hidden_cases: bool,
    /// Absent if no input fails.
    pub search: Option<Search>,
}

/// Takes the problem whole, so that it can drop the hidden cases, and those of style, before
/// anything runs.
pub fn explain_solution(
    engine: &Engine,
    mut problem: Problem,
    submission: &Submission,
) -> Result<Explanation> {
    let has_hidden_cases = problem.groups.iter().any(|group| group.hidden);
    problem.groups.retain(|group| !group.hidden && !group.is_style());
    let judge = Judge::new(engine, &problem);
    let prepare = || match problem.groups.is_empty() && has_hidden_cases {
        true => Ok(Suite::unprepared(&problem)),
        false => Suite::prepare(&judge),
    };
    let (built, suite) = submission.build(&judge, prepare)?;
    let cases = Vec::from_iter(suite.cases());
    let solver = match built {
        Built::Ready(solver) => solver,
        Built::Rejected(error) => {
            let judgement = submission.rejected(&judge, error, &[]);
            return Ok(Explanation { judgement, stressed: None, has_hidden_cases, search: None });
        }
    };
    engine.report(&format!("Judging {}", solver.sources.label()), None);
    let jobs = engine.settings.jobs;
    let options =
        Options { give_up: GiveUp::AfterThreeTimeouts, jobs, processes: Processes::Shared };
    let mut judgement = solver.judge(&cases, options)?;
    judgement.reached()?;
    let mut stressed = None;
    if judgement.verdict != Verdict::Accepted {
        // As in `check`, the failure is still worth showing if it cannot be explained.
        let _ = Error::instead_of_a_panic(|| explain::explain(&judge, &solver, &mut judgement));
    } else if judge.reference().is_ok() && judge.generator().is_ok() {
        let report = explain::stress(&judge, &solver, Reach::Count(STRESS_COUNT), 0)?;
        stressed = Some(report.tried);
        judgement = report.counterexample.unwrap_or(judgement);
    }
    let search = (judgement.verdict != Verdict::Accepted)
        .then(|| explain::repair(&judge, &solver.sources, &cases, &judgement))
        .transpose()?;
    // The line is proved, so a guess could only lead away from it.
    judgement.diagnosis.take_if(|one| !one.is_sure && matches!(search, Some(Search::Found(_))));
    Ok(Explanation { judgement, stressed, has_hidden_cases, search })
}
