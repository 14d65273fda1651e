//! What judging one solution finds. Every report is made from these.

use serde::Serialize;

use super::{Attempt, Contestant, Credit, Exchange, Failure, Oracle, Trial};
use crate::error::{Blame, Diagnostic, Error, Place, Result};
use crate::kit::formats::Fault;
use crate::kit::{Compare, Limits, Problem, Signature};
use crate::values::Value;
use crate::values::compare::Order;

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

#[derive(Debug, Clone)]
pub struct Judgement {
    pub slug: String,
    pub title: String,
    pub signature: Signature,
    pub limits: Limits,
    /// Whether an answer must match item by item, so that a diff of the two means something.
    pub in_order: Option<crate::values::compare::Comparison>,
    pub solution: Option<String>,
    pub verdict: Verdict,
    /// `None` after a judge error: our failure is never scored.
    pub score: Option<f64>,
    pub max_score: f64,
    pub groups: Vec<GroupScore>,
    pub message: Option<String>,
    /// The solution's line with its first compile error, or else the one where its function starts.
    pub line: Option<usize>,
    pub diagnosis: Option<Diagnosis>,
    pub cases: Vec<CaseResult>,
    /// The id of a case to lead with, if it fails.
    pub followed: Option<String>,
    /// What went wrong on the judge's side.
    pub errors: Vec<Diagnostic>,
}

impl Judgement {
    /// A result with nothing run and nothing scored yet.
    pub fn blank(
        problem: &Problem,
        limits: Limits,
        solution: Option<&str>,
        verdict: Verdict,
    ) -> Self {
        let in_order = match problem.compare {
            Compare::Values(comparison) if comparison.order == Order::Exact => Some(comparison),
            _ => None,
        };
        Self {
            slug: problem.slug.clone(),
            title: problem.title.clone(),
            signature: problem.signature.clone(),
            limits,
            in_order,
            solution: solution.map(str::to_owned),
            verdict,
            score: None,
            max_score: 0.0,
            groups: Vec::new(),
            message: None,
            line: None,
            diagnosis: None,
            cases: Vec::new(),
            followed: None,
            errors: Vec::new(),
        }
    }

    /// Fails with the judge's own errors, if they left this result without a verdict.
    pub fn reached(&self) -> Result<()> {
        match self.verdict {
            Verdict::JudgeError => {
                Err(Error { blame: Blame::Judge, diagnostics: self.errors.clone() })
            }
            _ => Ok(()),
        }
    }

    pub fn verdict_words(&self) -> &'static str {
        // Files were submitted, but which is the solution is for the instructor to say.
        if self.verdict == Verdict::Missing && self.score.is_none() {
            "not judged"
        } else {
            self.verdict.words()
        }
    }

    /// Drops everything about the hidden cases but their verdicts, and what a checker told staff.
    pub fn conceal(&mut self) {
        for detail in self.cases.iter_mut().filter_map(|case| case.detail.as_mut()) {
            let failure = detail.attempt.as_mut().and_then(|attempt| attempt.failure.as_mut());
            if let Some(Failure::Refused { told, for_staff }) = failure {
                (detail.message, *for_staff) = (Some(told.clone()), None);
            }
        }
        for case in self.cases.iter_mut().filter(|case| case.hidden) {
            if let (Verdict::JudgeError, Some(detail)) = (case.verdict, case.detail.take()) {
                self.errors.retain(|error| Some(&error.message) != detail.message.as_ref());
                let error =
                    Diagnostic::new(format!("the judge failed on the hidden case {}", case.id));
                self.errors.push(error.help("`--reveal` shows why"));
            }
        }
        self.take_message_from_cases();
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| case.verdict.is_failure())
    }

    /// The failing case that is most use to a learner: of those that may be shown, the one being
    /// followed, one with the solution's verdict, the smallest, then one that says why it is there.
    pub fn leading_failure(&self) -> Option<usize> {
        let failures = self.cases.iter().enumerate().filter(|(_, case)| case.verdict.is_failure());
        let rank = |(index, case): (usize, &CaseResult)| {
            let detail = case.detail.as_ref()?;
            let size = detail.input.as_ref().map(|input| (input.weight(), input.magnitude()))?;
            Some((
                self.followed.as_ref() != Some(&case.id),
                case.verdict != self.verdict,
                size,
                detail.why.is_none() || detail.generated.is_some(),
                index,
            ))
        };
        failures.filter_map(rank).min().map(|(.., index)| index)
    }

    /// Sets `message` from the first failing case.
    pub fn take_message_from_cases(&mut self) {
        let is_cause =
            |case: &&CaseResult| case.verdict == self.verdict && case.verdict.is_failure();
        if let Some(case) = self.cases.iter().find(is_cause) {
            let hidden = || Some(format!("a hidden case failed: {}", case.verdict.words()));
            self.message =
                case.detail.as_ref().map_or_else(hidden, |detail| detail.message.clone());
        }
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
}

#[derive(Debug, Clone)]
pub struct CaseResult {
    pub id: String,
    pub group: String,
    pub verdict: Verdict,
    pub hidden: bool,
    pub credit: Option<Credit>,
    /// Absent for a hidden case that was not revealed, so that no report can leak it.
    pub detail: Option<CaseDetail>,
}

#[derive(Debug, Clone, Default)]
pub struct CaseDetail {
    pub name: String,
    /// Whether `name` was written by the case's author.
    pub is_named: bool,
    pub why: Option<String>,
    /// How many inputs the case stands for, if it is generated.
    pub generated: Option<usize>,
    /// Absent for a generated case that did not fail.
    pub input: Option<Value>,
    pub expected: Option<Value>,
    /// Absent if the case did not run.
    pub attempt: Option<Attempt>,
    pub message: Option<String>,
    /// The learner's line that panicked.
    pub place: Option<Place>,
}

impl CaseDetail {
    pub fn set_trial(&mut self, oracle: &Oracle, trial: &Trial) {
        (self.input, self.expected) =
            (Some(oracle.input_of(&trial.input)), Some(oracle.expected_of(trial)));
    }

    pub fn set_exchange(&mut self, exchange: &Exchange) {
        [self.input, self.expected] =
            [&exchange.input, &exchange.answer].map(|blob| Some(Value::Str(blob.preview())));
    }

    pub fn set_attempt(&mut self, contestant: &Contestant, attempt: Attempt) {
        let (source, failure) = (contestant.source, attempt.failure.as_ref());
        self.message = failure.map(|failure| failure.message(&source.label, contestant.limits));
        self.place = failure
            .and_then(|failure| failure.line_in(&source.label))
            .map(|line| source.place(line));
        self.attempt = Some(attempt);
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.attempt.as_ref()?.failure.as_ref()
    }
}

impl Attempt {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |failure| Verdict::Failed(failure.fault()))
    }
}
