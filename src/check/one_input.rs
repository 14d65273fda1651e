//! `judge run`: a solution on one input.

use super::Submission;
use crate::blob::Blob;
use crate::build::Built;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::explain::locate_panic;
use crate::judging::{CaseDetail, Judge, Judgement, Solver, Trial};
use crate::kit::{Case, Data, Example, Group, is_own_group};

/// The answer comes from a visible case with that input, or else from the reference. With neither,
/// only a crash or a limit is a failure.
pub fn run(judge: &Judge, submission: &Submission, input: Data) -> Result<Judgement> {
    match attempt(judge, submission, input)? {
        Built::Ready((solver, mut detail)) => {
            locate_panic(judge, &solver, &mut detail)?;
            Ok(Judgement::of_one_input(&solver, "run", detail))
        }
        Built::Rejected(error) => Ok(submission.rejected(judge, error, &[])),
    }
}

pub(super) fn attempt<'j>(
    judge: &'j Judge,
    submission: &Submission,
    input: Data,
) -> Result<Built<(Solver<'j>, CaseDetail)>> {
    let bytes = input.load(judge.engine.cache().scratch())?;
    let (built, trial) = submission.build(judge, || answered(judge, input, &bytes))?;
    let solver = match built {
        Built::Ready(solver) => solver,
        Built::Rejected(error) => return Ok(Built::Rejected(error)),
    };
    let detail = match trial {
        Some(trial) => {
            let attempt = solver.attempt(&trial, Cancel::never())?;
            CaseDetail::of_attempt(judge.problem, trial, attempt)
        }
        None => {
            let attempt = solver.attempt_unchecked(&bytes)?;
            let trial = Trial::new(bytes, Blob::empty());
            CaseDetail { expected: None, ..CaseDetail::of_attempt(judge.problem, trial, attempt) }
        }
    };
    Ok(Built::Ready((solver, detail)))
}

fn answered(judge: &Judge, input: Data, bytes: &Blob) -> Result<Option<Trial>> {
    let problem = judge.problem;
    let digest = bytes.digest()?;
    // The reference knows better than an answer that the learner wrote down.
    let is_trusted = |group: &&Group| problem.reference.is_none() || !is_own_group(&group.name);
    let visible =
        problem.groups.iter().filter(is_trusted).filter_map(|group| group.cases.shown()).flatten();
    for example in visible.flat_map(Case::examples) {
        if example.input.load(judge.engine.cache().scratch())?.digest()? == digest {
            return Ok(judge.trials(&[example])?.pop());
        }
    }
    if problem.reference.is_none() {
        return judge.check_input(bytes.clone()).map(|()| None);
    }
    let example = Example { input, expected: None, flags: problem.notation().flags().to_vec() };
    Ok(judge.trials(&[&example])?.pop())
}
