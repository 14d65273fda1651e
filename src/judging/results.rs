//! What judging one solution finds. Every report is made from these.

use serde::Serialize;

use super::suite::Content;
use super::{Attempt, Credit, Failure, GiveUp, Prepared, Solver, Trial, score};
use crate::build::Warning;
use crate::error::{Blame, Diagnostic, Error, Place, Result};
use crate::hidden::{Guarded, Harmless};
use crate::kit::formats::Fault;
use crate::kit::{Deferred, Limits, Origin, Problem, Shown};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "JE")]
    JudgeError,
    #[serde(rename = "SKIP")]
    Skipped,
    #[serde(rename = "MISSING")]
    Missing,
    #[serde(untagged)]
    Failed(Fault),
}

impl Verdict {
    pub fn words(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::JudgeError => "judge error",
            Self::Skipped => "skipped",
            Self::Missing => "no solution",
            Self::Failed(Fault::WrongAnswer) => "wrong answer",
            Self::Failed(Fault::TimeLimit) => "too slow",
            Self::Failed(Fault::MemoryLimit) => "too much memory",
            Self::Failed(Fault::OutputLimit) => "too much output",
            Self::Failed(Fault::RuntimeError) => "runtime error",
            Self::Failed(Fault::CompileError) => "compile error",
        }
    }

    pub fn is_failure(self) -> bool {
        !matches!(self, Self::Accepted | Self::Skipped)
    }
}

impl Harmless for Verdict {}
impl Harmless for Credit {}

/// The names that a group of tests needs. The problem's public files have each of them.
#[derive(Clone)]
struct Lacking(Vec<String>);
impl Harmless for Lacking {}

#[derive(Clone)]
pub struct Judgement {
    pub slug: String,
    pub title: String,
    pub limits: Limits,
    pub solution: Option<String>,
    pub verdict: Verdict,
    /// `None` after a judge error: our failure is never scored.
    pub score: Option<f64>,
    pub max_score: f64,
    /// The points of hidden groups that are not part of `max_score`.
    pub hidden_points: f64,
    /// Why any case was skipped.
    pub give_up: GiveUp,
    pub groups: Vec<GroupScore>,
    /// Why no case ran: the compiler's text, or what is missing.
    pub obstacle: Option<String>,
    /// The solution's first compile error, or else where its function starts.
    pub place: Option<Place>,
    pub diagnosis: Option<Diagnosis>,
    pub compiler_warnings: Vec<Warning>,
    pub cases: Vec<CaseResult>,
    /// The id of a case to lead with, if it fails.
    pub followed: Option<String>,
    /// What went wrong on the judge's side, outside any one case.
    errors: Vec<Diagnostic>,
}

impl Judgement {
    /// The result of a solution that did not run: every case skipped, and no points.
    pub fn unjudged(
        problem: &Problem,
        limits: Limits,
        solution: Option<&str>,
        verdict: Verdict,
        cases: &[&Prepared],
    ) -> Self {
        let skipped = |prepared: &&Prepared| CaseResult {
            id: prepared.id.clone(),
            group: prepared.group.name.clone(),
            verdict: Verdict::Skipped,
            hidden: prepared.group.hidden,
            credit: None,
            lacking: None,
            error: None,
            detail: prepared.content.map(|content| CaseDetail::of(problem, content)),
        };
        let mut judgement = Self {
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            limits,
            solution: solution.map(str::to_owned),
            verdict,
            score: None,
            max_score: 0.0,
            hidden_points: problem.hidden_points,
            give_up: GiveUp::Never,
            groups: Vec::new(),
            obstacle: None,
            place: None,
            diagnosis: None,
            compiler_warnings: Vec::new(),
            cases: cases.iter().map(skipped).collect(),
            followed: None,
            errors: Vec::new(),
        };
        if !cases.is_empty() {
            score::tally(problem, &mut judgement);
        }
        judgement
    }

    /// The result for one input that is in no case file. It has no score.
    pub fn of_one_input(solver: &Solver, group: &str, mut detail: CaseDetail) -> Self {
        detail.name = detail.input.as_ref().map(|input| input.brief()).unwrap_or_default();
        let verdict = detail.verdict();
        let case = CaseResult {
            id: format!("{group}/1"),
            group: group.to_owned(),
            verdict,
            hidden: false,
            credit: None,
            lacking: None,
            error: None,
            detail: Guarded::new(detail, group, false),
        };
        Self { verdict, cases: vec![case], ..solver.unjudged(&[]) }
    }

    /// The result of a failure that is not the solution's.
    pub fn failed(
        problem: &Problem,
        limits: Limits,
        solution: Option<&str>,
        cases: &[&Prepared],
        error: Error,
    ) -> Self {
        Self {
            errors: error.diagnostics,
            ..Self::unjudged(problem, limits, solution, Verdict::JudgeError, cases)
        }
    }

    /// Works out the verdict and the score from the cases.
    pub(super) fn conclude(&mut self, problem: &Problem) {
        self.verdict = match self.first_failure() {
            _ if !self.errors().is_empty() => Verdict::JudgeError,
            Some(case) => case.verdict,
            None => Verdict::Accepted,
        };
        score::tally(problem, self);
    }

    /// The result as a handout would give it.
    pub fn without_hidden_cases(mut self) -> Self {
        let hidden = Vec::from_iter(self.cases.extract_if(.., |case| case.hidden));
        let is_hidden = |group: &mut GroupScore| hidden.iter().any(|case| case.group == group.name);
        self.hidden_points +=
            self.groups.extract_if(.., is_hidden).map(|one| one.max_score).sum::<f64>();
        self.max_score = self.groups.iter().map(|group| group.max_score).sum();
        self.score = self.score.and(self.groups.iter().map(|group| group.score).sum());
        if self.obstacle.is_none() && self.verdict != Verdict::JudgeError {
            self.verdict = self.first_failure().map_or(Verdict::Accepted, |case| case.verdict);
        }
        self
    }

    /// Opens the hidden cases, and what a checker told staff.
    pub fn reveal(&mut self) {
        self.errors =
            std::mem::take(&mut self.errors).into_iter().map(Diagnostic::revealed).collect();
        for case in &mut self.cases {
            case.error = case.error.take().map(Diagnostic::revealed);
            case.detail.reveal();
            let attempt = case.detail_mut().and_then(|detail| detail.attempt.as_mut());
            if let Some(Attempt { staff_note: Some(note), .. }) = attempt {
                note.reveal();
            }
        }
    }

    /// What went wrong on the judge's side.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let mut errors: Vec<Diagnostic> = Vec::new();
        for error in self.errors.iter().chain(self.cases.iter().flat_map(|case| &case.error)) {
            error.clone().add_to(&mut errors);
        }
        errors
    }

    /// Fails with the judge's own errors, if they left this result without a verdict.
    pub fn reached(&self) -> Result<()> {
        match self.verdict {
            Verdict::JudgeError => Err(Error { blame: Blame::Judge, diagnostics: self.errors() }),
            _ => Ok(()),
        }
    }

    pub fn verdict_words(&self) -> &'static str {
        // Files were submitted, but which is the solution is for the instructor to say.
        if self.verdict == Verdict::Missing && self.score.is_none() {
            "not judged"
        } else if self.fails_only_on_style() {
            "style faults"
        } else {
            self.verdict.words()
        }
    }

    /// The cases of style come last, so the first failure tells.
    pub fn fails_only_on_style(&self) -> bool {
        self.verdict != Verdict::JudgeError
            && self.first_failure().is_some_and(CaseResult::is_style)
    }

    /// The cause of the verdict.
    pub fn message(&self) -> Option<String> {
        let is_cause =
            |case: &&CaseResult| case.verdict == self.verdict && case.verdict.is_failure();
        match self.cases.iter().find(is_cause) {
            Some(case) if case.detail().is_some() => case.message(self.limits),
            Some(case) => {
                let cause = case.unbuilt().unwrap_or(case.verdict.words().to_owned());
                Some(format!("a hidden case failed: {cause}"))
            }
            None => self.obstacle.clone().or_else(|| Some(self.errors.first()?.message.clone())),
        }
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict.is_failure())
    }

    /// The failing case that is most use to a learner: of those that may be shown, the one being
    /// followed, one with the solution's verdict, the smallest, then one that says why it is there.
    pub fn leading_failure(&self) -> Option<usize> {
        let failures = self.cases.iter().enumerate().filter(|(_, case)| case.verdict.is_failure());
        let rank = |(index, case): (usize, &CaseResult)| {
            let detail = case.detail()?;
            let is_followed = self.followed.as_ref() == Some(&case.id);
            let is_test = matches!(detail.input.as_deref(), Some(Shown::Test(_)));
            let says_why = is_test || (detail.why().is_some() && detail.generated.is_none());
            let size = detail.input.as_ref()?.size();
            Some((!is_followed, case.verdict != self.verdict, size, !says_why, index))
        };
        failures.filter_map(rank).min().map(|(.., index)| index)
    }

    /// The cases that may be shown, apart from those of style.
    pub fn details(&self) -> impl Iterator<Item = &CaseDetail> {
        self.cases.iter().filter_map(CaseResult::detail).filter(|detail| !detail.is_style)
    }
}

#[derive(Debug, Clone)]
pub struct GroupScore {
    pub name: String,
    pub score: Option<f64>,
    pub max_score: f64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Diagnosis {
    pub pitfall: String,
    pub says: String,
    /// False when the solution only fails where the pitfall does, not provably in the same way.
    #[serde(skip)]
    pub is_sure: bool,
    /// Whether wrong answers were compared, and not only crashes or limits.
    #[serde(skip)]
    pub is_by_answers: bool,
}

#[derive(Clone)]
pub struct CaseResult {
    pub id: String,
    pub group: String,
    pub verdict: Verdict,
    pub hidden: bool,
    pub(super) credit: Option<Credit>,
    /// Present if its group of tests does not compile.
    lacking: Option<Lacking>,
    /// Why the judge failed on it.
    pub(super) error: Option<Diagnostic>,
    detail: Guarded<CaseDetail>,
}

impl CaseResult {
    /// Absent for a hidden case that was not revealed.
    pub fn detail(&self) -> Option<&CaseDetail> {
        self.detail.shown()
    }

    pub fn is_style(&self) -> bool {
        self.detail.tell(|detail| detail.is_style)
    }

    pub fn detail_mut(&mut self) -> Option<&mut CaseDetail> {
        self.detail.shown_mut()
    }

    pub(super) fn record(&mut self, problem: &Problem, run: Guarded<Box<CaseRun>>) {
        self.detail.update(run, |detail, run| {
            if let Some(trial) = run.failed_trial {
                detail.set_trial(problem, trial);
            }
            detail.attempt = Some(run.attempt);
        });
        self.verdict = self.detail.tell(CaseDetail::verdict);
        self.credit = self.detail.tell(|detail| detail.attempt.as_ref()?.credit);
        self.lacking = self.detail.tell(|detail| match detail.failure()? {
            Failure::Unbuilt { lacking, .. } => Some(Lacking(lacking.clone())),
            _ => None,
        });
    }

    /// Why its group of tests did not run, in words that give no hidden test away.
    pub fn unbuilt(&self) -> Option<String> {
        Some(super::failure::unbuilt(&self.lacking.as_ref()?.0))
    }

    /// Why it failed, if that may be shown. For a class, the calls that led there come first.
    pub fn message(&self, limits: Limits) -> Option<String> {
        let cause = self.cause(limits)?;
        let Some(detail) = self.detail() else { return Some(cause) };
        let (Some(Shown::Calls(class, calls)), Some(index)) =
            (detail.input.as_deref(), detail.failing_call())
        else {
            return Some(cause);
        };
        Some(match calls.items().get(..=index) {
            Some(calls) => format!("{} // {cause}", class.one_line(calls)),
            None => format!("{} // dropping it then {cause}", class.one_line(calls.items())),
        })
    }

    /// The message, for a report that shows the calls by themselves.
    pub fn cause(&self, limits: Limits) -> Option<String> {
        let Some(detail) = self.detail() else { return self.unbuilt() };
        let Some(attempt) = &detail.attempt else {
            return Some(self.error.as_ref()?.message.clone());
        };
        let mut message = attempt.failure.as_ref()?.message(limits);
        if detail.is_stuck() {
            message += "\nThis input is tiny, so your code probably never ends, or repeats the same work many times.";
        }
        if attempt.is_unsteady {
            message += "\nThe result varies between runs: this input passed when it was run again. Look for the order of a HashMap or HashSet, a race between threads, or the clock.";
        }
        let note = attempt.staff_note.as_ref().and_then(Guarded::shown);
        message.extend(note.map(|note| format!("\nfor staff: {note}")));
        Some(message)
    }
}

/// What running a case adds to its result.
#[derive(Clone)]
pub(super) struct CaseRun {
    pub attempt: Attempt,
    /// The input at which a generated case failed.
    pub failed_trial: Option<Trial>,
}

#[derive(Clone, Default)]
pub struct CaseDetail {
    pub name: String,
    /// Whether `name` was written by the case's author.
    pub is_named: bool,
    pub why: Option<String>,
    pub is_about_limits: bool,
    /// Whether a linter decides it, so that it has no input.
    pub is_style: bool,
    /// How many inputs the case stands for, if it is generated.
    pub generated: Option<usize>,
    /// These three are absent for a generated case that did not fail.
    pub trial: Option<Trial>,
    pub input: Option<Deferred>,
    pub expected: Option<Deferred>,
    /// Absent if the case did not run.
    pub attempt: Option<Attempt>,
}

impl CaseDetail {
    fn of(problem: &Problem, Content { case, trials }: &Content) -> Self {
        let mut detail = Self {
            name: case.title(problem),
            is_named: case.name.is_some(),
            why: case.why.clone(),
            is_about_limits: case.is_about_limits,
            is_style: case.linter().is_some(),
            generated: (case.is_generated() && !trials.is_empty()).then_some(trials.len()),
            ..Self::default()
        };
        if let Some(trial) = trials.first().filter(|_| !case.is_generated()) {
            detail.set_trial(problem, trial.clone());
        }
        detail
    }

    pub fn of_attempt(problem: &Problem, trial: Trial, attempt: Attempt) -> Self {
        let mut detail = Self { attempt: Some(attempt), ..Self::default() };
        detail.set_trial(problem, trial);
        detail
    }

    pub fn set_trial(&mut self, problem: &Problem, trial: Trial) {
        self.input = Some(trial.show_input(problem));
        self.expected = Some(trial.show_expected(problem));
        self.trial = Some(trial);
    }

    /// What the author says about the case, unless it would distract from a limit that was passed.
    pub fn why(&self) -> Option<&str> {
        let fault = self.failure().map(Failure::fault);
        let is_limit =
            matches!(fault, Some(Fault::TimeLimit | Fault::MemoryLimit | Fault::OutputLimit));
        self.why.as_deref().filter(|_| !is_limit || self.is_about_limits)
    }

    /// Whether it used up its time or memory on an input that should need next to none.
    fn is_stuck(&self) -> bool {
        matches!(self.failure(), Some(Failure::Time | Failure::Memory(_)))
            && !self.is_about_limits
            && self.input.as_deref().is_some_and(Shown::is_tiny)
    }

    /// The generator and the size that the input came from.
    pub fn origin(&self) -> Option<&Origin> {
        self.trial.as_ref()?.origin.as_deref()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.attempt.as_ref()?.failure.as_ref()
    }

    /// The index of a class's call that panicked, or that first gave a wrong answer. It is past the
    /// last call if the panic came as the value was dropped.
    pub fn failing_call(&self) -> Option<usize> {
        let Some(Shown::Answers(class, actual)) = self.attempt.as_ref()?.actual.as_deref() else {
            return None;
        };
        match (self.failure()?, self.expected.as_deref()) {
            (Failure::Panic { .. }, _) => Some(actual.items().len()),
            (Failure::Wrong(_), Some(Shown::Answers(_, expected))) => {
                class.first_difference(expected, actual).map(|(index, _)| index)
            }
            _ => None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.attempt.as_ref().map_or(Verdict::Skipped, Attempt::verdict)
    }
}
