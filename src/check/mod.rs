//! Solutions from their files to explained results. The command line, `watch`, the site and grading
//! all come in through `check`.

mod choice;
mod explanation;
mod one_input;
mod replay;
mod submission;

use std::sync::{Mutex, OnceLock, PoisonError};

pub use choice::check_choice;
pub use explanation::{Explanation, explain_solution};
pub use one_input::run;
pub use replay::{Replayed, Wanted, check_replayable, replay};
pub use submission::{Submission, missing};

use crate::build::Built;
use crate::cancel::Cancel;
use crate::error::{Blame, Error, Result};
use crate::explain::explain;
use crate::judging::{
    Engine, GiveUp, Judge, Judgement, Options, Prepared, Processes, Progress, Solver, Suite,
};
use crate::kit::Problem;
use crate::kit::solutions::SolutionFile;

/// One learner's solutions.
pub struct Request<'a> {
    pub targets: Vec<Target<'a>>,
    /// What `--case` names.
    pub choice: Option<&'a str>,
    /// Whether to make a result for staff too.
    pub reveal: bool,
    /// Makes one in any case, but explains it only if that could name a mistake.
    pub is_graded: bool,
    pub give_up: GiveUp,
    pub jobs: usize,
}

pub struct Target<'a> {
    pub problem: &'a Problem,
    pub solution: Option<SolutionFile>,
    /// The problem's cases, if the caller has prepared them already.
    pub suite: Option<&'a Suite<'a>>,
}

/// `usize` is the index of a target. Targets finish in order.
pub enum Event<'e> {
    Progress(Progress),
    /// The first shown case that fails, while later ones still run. It is the only case with a
    /// verdict so far, so the score means nothing. It comes at most once, for the next target to
    /// finish, and not in grading. The finished result may lead with a smaller failure.
    FirstFailure(&'e Judgement),
    /// The verdict and the score are final. The explanation may be still to come.
    Verdict(&'e Judgement),
    /// The error is one in the kit. A failure of the judge's own is a result with no score.
    Finished(usize, Result<Box<Outcome>>),
}

pub struct Outcome {
    pub public: Judgement,
    /// The same run, with the hidden cases shown and explained.
    pub staff: Option<Judgement>,
}

impl Outcome {
    /// The result of a solution that did not run.
    pub fn unexplained(public: Judgement, reveal: bool) -> Self {
        let mut staff = reveal.then(|| public.clone());
        staff.iter_mut().for_each(Judgement::reveal);
        Self { public, staff }
    }
}

/// Judges and explains each target. Once `cancel` is set, it ends with no more events.
///
/// A run can leave marks on the machine, such as a file's access time, for a later run to read. So
/// every run that the learner will be shown ends before their first run on a hidden case starts.
pub fn check(
    engine: &Engine,
    request: &Request,
    cancel: Cancel,
    on_event: impl FnMut(Event) + Send,
) {
    let on_event = Mutex::new(on_event);
    let emit = |event: Event| {
        if !cancel.is_set() {
            on_event.lock().unwrap_or_else(PoisonError::into_inner)(event);
        }
    };
    let engine = engine.for_work(cancel, |progress| emit(Event::Progress(progress)));
    let checks = request.targets.iter().map(|target| {
        let judge = Judge::new(&engine, target.problem);
        Check { request, target, judge, suite: OnceLock::new() }
    });
    let checks: Vec<Check> = checks.collect();
    let finish = |index: usize, started: Result<Started>| {
        let check = &checks[index];
        let outcome =
            started.and_then(|started| Error::instead_of_a_panic(|| check.finish(started, &emit)));
        emit(Event::Finished(index, outcome.or_else(|error| check.failed(error)).map(Box::new)));
    };
    let mut waiting = Vec::new();
    for (index, check) in checks.iter().enumerate() {
        let tell = |so_far: &Judgement| emit(Event::FirstFailure(so_far));
        let on_failure = (waiting.is_empty() && !request.is_graded).then_some(&tell as _);
        let mut started = Error::instead_of_a_panic(|| check.start(on_failure));
        if waiting.is_empty() && !started.as_ref().is_ok_and(Started::has_hidden_runs) {
            finish(index, started);
        } else {
            started.iter_mut().for_each(|started| check.explain(started));
            waiting.push((index, started));
        }
    }
    for (index, started) in waiting {
        finish(index, started);
    }
}

type OnFailure<'f> = Option<&'f (dyn Fn(&Judgement) + Sync)>;

/// The work on one target.
struct Check<'a> {
    request: &'a Request<'a>,
    target: &'a Target<'a>,
    judge: Judge<'a>,
    suite: OnceLock<Suite<'a>>,
}

/// A target whose shown cases have run.
struct Started<'s> {
    /// Absent if there is no solution, or it does not compile.
    solver: Option<Solver<'s>>,
    cases: Vec<&'s Prepared<'s>>,
    judgement: Judgement,
    is_explained: bool,
}

impl Started<'_> {
    fn has_hidden_runs(&self) -> bool {
        self.solver.is_some() && self.cases.iter().any(|case| case.group.hidden)
    }
}

impl Check<'_> {
    fn chosen<'s>(&self, suite: &'s Suite<'s>) -> Vec<&'s Prepared<'s>> {
        let Request { choice, reveal, .. } = *self.request;
        let means = |choice, case| choice::means(choice, self.target.problem, case, reveal);
        suite.cases().filter(|case| choice.is_none_or(|choice| means(choice, *case))).collect()
    }

    /// Builds the solution while the cases are prepared, and runs those that are shown.
    fn start(&self, on_failure: OnFailure) -> Result<Started<'_>> {
        let judge = &self.judge;
        let prepare = || match self.target.suite {
            Some(suite) => Ok(suite),
            None => Suite::prepare(judge).map(|suite| self.suite.get_or_init(|| suite) as &Suite),
        };
        let Some(file) = &self.target.solution else {
            let cases = self.chosen(prepare()?);
            let judgement = missing(judge.problem, judge.limits, &cases);
            return Ok(Started { solver: None, cases, judgement, is_explained: true });
        };
        let submission = Submission::read(file.clone())?;
        let (built, suite) = submission.build(judge, prepare)?;
        let cases = self.chosen(suite);
        let (judgement, solver) = match built {
            Built::Ready(solver) => (solver.unjudged(&cases), Some(solver)),
            Built::Rejected(error) => (submission.rejected(judge, error, &cases), None),
        };
        let mut started = Started { solver, cases, judgement, is_explained: false };
        self.run_cases(&mut started, false, on_failure)?;
        Ok(started)
    }

    fn run_cases(&self, started: &mut Started, hidden: bool, on_failure: OnFailure) -> Result<()> {
        let Started { solver: Some(solver), cases, judgement, .. } = started else { return Ok(()) };
        let Request { give_up, jobs, .. } = *self.request;
        let options = Options { give_up, jobs, processes: Processes::Shared };
        let activity = format!("Judging {}", solver.sources.label());
        let on_case = |done| self.judge.engine.report(&activity, Some((done, cases.len())));
        let is_chosen = |case: &Prepared| case.group.hidden == hidden;
        solver.run_cases(judgement, cases, is_chosen, options, on_case, on_failure)
    }

    fn explain(&self, started: &mut Started) {
        if let (Some(solver), false) = (&started.solver, started.is_explained) {
            // Ignore errors here, so that explaining never changes the score.
            let _ =
                Error::instead_of_a_panic(|| explain(&self.judge, solver, &mut started.judgement));
        }
        started.is_explained = true;
    }

    fn finish(&self, mut started: Started, emit: &impl Fn(Event)) -> Result<Outcome> {
        self.run_cases(&mut started, true, None)?;
        if let Some(solver) = &started.solver {
            self.judge.mark_style(solver, &mut started.judgement, &started.cases)?;
        }
        emit(Event::Verdict(&started.judgement));
        self.explain(&mut started);
        let Judgement { cases, diagnosis, .. } = &started.judgement;
        let may_name_a_mistake = !self.target.problem.pitfalls.is_empty()
            && diagnosis.as_ref().is_none_or(|diagnosis| !diagnosis.is_sure);
        let staff_has_more = cases.iter().any(|case| case.hidden && case.verdict.is_failure())
            && (self.request.reveal || may_name_a_mistake);
        let mut outcome = self.unexplained(started.judgement);
        if let Some(judgement) = outcome.staff.take_if(|_| staff_has_more) {
            started = Started { judgement, is_explained: false, ..started };
            self.explain(&mut started);
            outcome.staff = Some(started.judgement);
        }
        Ok(outcome)
    }

    fn failed(&self, error: Error) -> Result<Outcome> {
        if error.blame == Blame::Input {
            return Err(error);
        }
        let Target { problem, solution, suite } = self.target;
        let unprepared = Suite::unprepared(problem);
        let cases = self.chosen(suite.unwrap_or(&unprepared));
        let label = solution.as_ref().map(|file| file.label.as_str());
        let judgement = Judgement::failed(problem, self.judge.limits, label, &cases, error);
        Ok(self.unexplained(judgement))
    }

    fn unexplained(&self, judgement: Judgement) -> Outcome {
        Outcome::unexplained(judgement, self.request.reveal || self.request.is_graded)
    }
}
