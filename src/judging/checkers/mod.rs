//! Checkers: each decides whether the answers to one kind of problem are right.

mod calls;
mod difference;
mod digests;
mod output;
mod tests;
mod values;

pub(super) use difference::Difference;
pub use difference::Excerpt;
pub(super) use digests::WithDigests;

use super::{Credit, Engine, Failure, Trial};
use crate::blob::Blob;
use crate::error::{Diagnostic, Place, Result};
use crate::hidden::Guarded;
use crate::kit::{Kind, Problem};

/// There is no default: an answer that nothing has ruled on is never accepted.
pub enum Ruling {
    /// With what a checker awarded, if it said.
    Accepted(Option<Credit>),
    Rejected {
        failure: Failure,
        staff_note: Option<Guarded<String>>,
    },
}

impl Ruling {
    pub fn rejected(failure: Failure) -> Self {
        Self::Rejected { failure, staff_note: None }
    }
}

/// A case's answer, with what is known about whether it is right.
pub struct Claim<'a> {
    pub trial: &'a Trial,
    /// Whether the trial's answer is the one in the case file, rather than the reference's.
    pub(super) is_stated: bool,
    /// The reference's answer.
    pub(super) computed: Option<&'a Blob>,
    pub place: Option<&'a Place>,
}

pub trait Checker: Sync {
    /// Builds its program, if it has one.
    fn build(&self) -> Result<()>;

    /// A ruling on each answer. A checker that fails is a judge error.
    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>>;

    /// For each claim, why the kit cannot use that answer, if it cannot.
    fn objections(&self, claims: &[Claim]) -> Result<Vec<Option<Diagnostic>>>;
}

pub(super) fn for_problem<'a>(
    engine: &'a Engine<'a>,
    problem: &'a Problem,
) -> Box<dyn Checker + 'a> {
    match &*problem.kind {
        Kind::Function(function) => Box::new(values::ValueChecker::new(engine, problem, function)),
        Kind::Class(class) => Box::new(calls::CallChecker(class)),
        Kind::Stdio(stdio) => Box::new(output::OutputChecker::new(engine, problem, stdio)),
        Kind::Tests(_) => Box::new(tests::Returned),
    }
}
