//! Solutions from their files to explained results. The command line, `watch`, the site and grading
//! all come in through `check`.

mod choice;
mod one_input;
mod submission;

use std::sync::{Mutex, OnceLock, PoisonError};

pub use choice::check_choice;
pub use one_input::run;
pub use submission::{Submission, missing};

use crate::build::Built;
use crate::cancel::Cancel;
use crate::error::{Blame, Error, Result};
use crate::explain::explain;
use crate::judging::{
    Engine, GiveUp, Judge, Judgement, Options, Prepared, Processes, Progress, Solver, Suite,
    Verdict,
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
    let checks: Vec<Check> = (request.targets.iter())
        .map(|target| Check {
            request,
            target,
            judge: Judge::new(&engine, target.problem),
            suite: OnceLock::new(),
        })
        .collect();
    let finish = |index: usize, stage: Result<Stage>| {
        let check = &checks[index];
        let outcome =
            stage.and_then(|stage| Error::instead_of_a_panic(|| check.finish(stage, &emit)));
        emit(Event::Finished(index, outcome.or_else(|error| check.failed(error)).map(Box::new)));
    };
    let mut waiting = Vec::new();
    for (index, check) in checks.iter().enumerate() {
        let stage = Error::instead_of_a_panic(|| check.start());
        if waiting.is_empty() && !matches!(stage, Ok(Stage::HiddenLeft(_))) {
            finish(index, stage);
        } else {
            waiting.push((index, stage.map(|stage| check.explain_early(stage))));
        }
    }
    for (index, stage) in waiting {
        finish(index, stage);
    }
}

struct Check<'a> {
    request: &'a Request<'a>,
    target: &'a Target<'a>,
    judge: Judge<'a>,
    suite: OnceLock<Suite<'a>>,
}

enum Stage<'s> {
    /// There is nothing to run.
    Over(Box<Judgement>),
    /// The shown cases have run, and there are no others.
    Judged(Box<Running<'s>>),
    HiddenLeft(Box<Running<'s>>),
}

struct Running<'s> {
    solver: Solver<'s>,
    cases: Vec<&'s Prepared<'s>>,
    judgement: Judgement,
    is_explained: bool,
}

impl Check<'_> {
    fn chosen<'s>(&self, suite: &'s Suite<'s>) -> Vec<&'s Prepared<'s>> {
        let Request { choice, reveal, .. } = *self.request;
        let is_chosen = |case: &&Prepared| {
            choice.is_none_or(|choice| choice::means(choice, self.target.problem, case, reveal))
        };
        suite.cases().filter(is_chosen).collect()
    }

    /// Builds the solution while the cases are prepared, and runs those that are shown.
    fn start(&self) -> Result<Stage<'_>> {
        let judge = &self.judge;
        let prepare = || match self.target.suite {
            Some(suite) => Ok(suite),
            None => Suite::prepare(judge).map(|suite| self.suite.get_or_init(|| suite) as &Suite),
        };
        let Some(file) = &self.target.solution else {
            return Ok(Stage::Over(
                missing(judge.problem, judge.limits, &self.chosen(prepare()?)).into(),
            ));
        };
        let submission = Submission::read(file.clone())?;
        let (built, suite) = submission.build(judge, prepare)?;
        let cases = self.chosen(suite);
        let solver = match built {
            Built::Ready(solver) => solver,
            Built::Rejected(error) => {
                return Ok(Stage::Over(submission.rejected(judge, error, &cases).into()));
            }
        };
        let has_hidden = cases.iter().any(|case| case.group.hidden);
        let judgement = solver.unjudged(&cases);
        let mut running = Box::new(Running { solver, cases, judgement, is_explained: false });
        self.run_cases(&mut running, false)?;
        Ok(if has_hidden { Stage::HiddenLeft(running) } else { Stage::Judged(running) })
    }

    fn run_cases(&self, running: &mut Running, hidden: bool) -> Result<()> {
        let Running { solver, cases, judgement, .. } = running;
        let Request { give_up, jobs, .. } = *self.request;
        let options = Options { give_up, jobs, processes: Processes::Shared };
        let activity = format!("Judging {}", solver.sources.label());
        let on_case = |done| self.judge.engine.report(&activity, Some((done, cases.len())));
        solver.run_cases(judgement, cases, |case| case.group.hidden == hidden, options, on_case)
    }

    /// For a result that has to wait for hidden cases, its own or an earlier target's.
    fn explain_early<'s>(&self, mut stage: Stage<'s>) -> Stage<'s> {
        if let Stage::Judged(running) | Stage::HiddenLeft(running) = &mut stage {
            self.explain(&running.solver, &mut running.judgement);
            running.is_explained = true;
        }
        stage
    }

    fn explain(&self, solver: &Solver, judgement: &mut Judgement) {
        if let Verdict::Failed(_) = judgement.verdict {
            // Ignore errors here, so that explaining never changes the score.
            let _ = Error::instead_of_a_panic(|| explain(&self.judge, solver, judgement));
        }
    }

    fn finish(&self, stage: Stage, emit: &impl Fn(Event)) -> Result<Outcome> {
        let running = match stage {
            Stage::Over(judgement) => {
                emit(Event::Verdict(&judgement));
                return Ok(Outcome::unexplained(*judgement, self.request.reveal));
            }
            Stage::Judged(running) => running,
            Stage::HiddenLeft(mut running) => {
                self.run_cases(&mut running, true)?;
                running
            }
        };
        let Running { solver, mut judgement, is_explained, .. } = *running;
        emit(Event::Verdict(&judgement));
        if !is_explained {
            self.explain(&solver, &mut judgement);
        }
        judgement.place = submission::start_of(self.target.problem, &solver.sources);
        let has_hidden = judgement.cases.iter().any(|case| case.hidden);
        let mut outcome = Outcome::unexplained(judgement, self.request.reveal);
        if let Some(staff) = outcome.staff.as_mut().filter(|_| has_hidden) {
            self.explain(&solver, staff);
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
        Ok(Outcome::unexplained(judgement, self.request.reveal))
    }
}
