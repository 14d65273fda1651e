//! `judge replay`: choosing the input, running it as usual, and then recording it.
//!
//! No hidden case is run, since a run can leave marks on the machine for a later one to read.

use super::choice::{check_choice, means};
use super::{Submission, one_input};
use crate::build::Built;
use crate::cancel::Cancel;
use crate::error::{Diagnostic, Result};
use crate::explain::replay::{Replay, record};
use crate::explain::{locate_panic, shrink_generated};
use crate::judging::{
    CaseDetail, GiveUp, Judge, Judgement, Options, Prepared, Processes, Solver, Suite,
};
use crate::kit::{Data, Problem};

/// A solver, and its ordinary run on one input.
type Ran<'j> = Built<(Solver<'j>, CaseDetail)>;

pub enum Wanted<'a> {
    Input(Data),
    /// What `--case` names.
    Case(&'a str),
    SmallestFailure,
}

pub struct Replayed {
    /// The ordinary run, as its one case.
    pub judgement: Judgement,
    /// The id of the case that the input is from.
    pub case: Option<String>,
    /// Whether a failing input was wanted, and no visible case has one.
    pub found_no_failure: bool,
    /// Absent if the solution does not compile.
    pub replay: Option<Replay>,
}

/// Fails unless there is Rust of the learner's own to record.
pub fn check_replayable(problem: &Problem, submission: &Submission) -> Result<()> {
    if problem.tests().is_some() {
        let slug = &problem.slug;
        let message = format!("cannot replay {slug}: its cases are `#[test]`s, not inputs");
        let help = format!(
            "run the test in your editor's debugger; `judge check {slug} --case NAME` shows what it prints"
        );
        return Err(Diagnostic::new(message).help(help).into());
    }
    let Built::Ready(sources) = &submission.sources else { return Ok(()) };
    let language = problem.language_of(sources)?;
    if language.is_rust() && language.is_built_by_rustc() {
        return Ok(());
    }
    let why = match language.is_rust() {
        true => "this kit builds Rust with commands of its own".to_owned(),
        false => format!("it is in {}, and only Rust can be recorded", language.name),
    };
    let help = "`judge run` runs it on one input, and shows what it prints";
    Err(Diagnostic::new(format!("cannot replay {}: {why}", sources.label())).help(help).into())
}

pub fn replay(
    judge: &Judge,
    submission: &Submission,
    wanted: Wanted,
    most_steps: Option<usize>,
) -> Result<Replayed> {
    let is_failure_wanted = matches!(wanted, Wanted::SmallestFailure);
    let (built, case) = match wanted {
        Wanted::Input(input) => (one_input::attempt(judge, submission, input)?, None),
        Wanted::Case(choice) => from_cases(judge, submission, Some(choice))?,
        Wanted::SmallestFailure => from_cases(judge, submission, None)?,
    };
    let (solver, mut detail) = match built {
        Built::Ready(ran) => ran,
        Built::Rejected(error) => {
            let judgement = submission.rejected(judge, error, &[]);
            return Ok(Replayed { judgement, case, found_no_failure: false, replay: None });
        }
    };
    let found_no_failure = is_failure_wanted && detail.failure().is_none();
    let replay = Some(record(judge, &solver, &mut detail, most_steps)?);
    locate_panic(judge, &solver, &mut detail)?;
    let judgement = Judgement::of_one_input(&solver, "replay", detail);
    Ok(Replayed { judgement, case, found_no_failure, replay })
}

/// The run of the smallest failing input among the chosen cases, or else of their first input.
fn from_cases<'j>(
    judge: &'j Judge,
    submission: &Submission,
    choice: Option<&str>,
) -> Result<(Ran<'j>, Option<String>)> {
    let problem = judge.problem;
    choice.map(|choice| check_choice(choice, problem, false)).transpose()?;
    let (built, suite) = submission.build(judge, || Suite::prepare(judge))?;
    let is_chosen = |case: &&Prepared| {
        !case.group.hidden && choice.is_none_or(|choice| means(choice, problem, case, false))
    };
    let cases: Vec<&Prepared> = suite.cases().filter(is_chosen).collect();
    let first = cases.iter().find_map(|case| Some((case, case.content.shown()?.trials.first()?)));
    let Some((first_case, first_trial)) = first else {
        let message = match choice {
            Some(choice) => format!("`{choice}` is hidden, so it cannot be replayed"),
            None => format!("{} has no visible case to replay", problem.slug),
        };
        let [_, sample] = problem.notation().sample_input();
        let help = format!("give an input of your own, as in {sample}");
        return Err(Diagnostic::new(message).help(help).into());
    };
    let solver = match built {
        Built::Ready(solver) => solver,
        Built::Rejected(error) => return Ok((Built::Rejected(error), None)),
    };
    judge.engine.report("Looking for a failing input", None);
    let jobs = judge.engine.settings.jobs;
    let options =
        Options { give_up: GiveUp::AfterThreeTimeouts, jobs, processes: Processes::Shared };
    let mut judgement = solver.judge(&cases, options)?;
    judgement.reached()?;
    shrink_generated(judge, &solver, &mut judgement)?;
    let failed = judgement.leading_failure().map(|index| &judgement.cases[index]);
    let (id, detail) = match failed.and_then(|case| Some((&case.id, case.detail()?))) {
        Some((id, detail)) => (id, detail.clone()),
        None => {
            let attempt = solver.attempt(first_trial, Cancel::never())?;
            (&first_case.id, CaseDetail::of_attempt(problem, first_trial.clone(), attempt))
        }
    };
    Ok((Built::Ready((solver, CaseDetail { why: None, ..detail })), Some(id.clone())))
}
