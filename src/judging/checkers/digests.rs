//! Rules on the answers that a handout has only a digest of, and leaves the rest to another checker.

use super::{Checker, Claim, Ruling};
use crate::blob::Blob;
use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Failure, Trial};
use crate::kit::{Exact, Problem};

pub struct WithDigests<'a> {
    pub problem: &'a Problem,
    pub others: Box<dyn Checker + 'a>,
}

impl Checker for WithDigests<'_> {
    fn build(&self) -> Result<()> {
        self.others.build()
    }

    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
        if answered.iter().all(|(trial, _)| trial.fingerprint.is_none()) {
            return self.others.rule(answered);
        }
        let mut rulings = Vec::new();
        for &(trial, answer) in answered {
            let Some(expected) = &trial.fingerprint else {
                rulings.extend(self.others.rule(&[(trial, answer)])?);
                continue;
            };
            let inexact = || Error::judge(Diagnostic::new("a digest cannot decide this answer"));
            let exact = Exact::of(self.problem, &trial.flags).ok_or_else(inexact)?;
            let wrong = exact.difference(expected, answer)?.map(Failure::Wrong);
            rulings.push(wrong.map_or(Ruling::Accepted(None), Ruling::rejected));
        }
        Ok(rulings)
    }

    fn objections(&self, claims: &[Claim]) -> Result<Vec<Option<Diagnostic>>> {
        self.others.objections(claims)
    }
}
