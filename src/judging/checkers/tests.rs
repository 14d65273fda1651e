//! A test checks the solution by itself. Its harness replies, with nothing, only once it has passed.

use super::{Checker, Claim, Ruling};
use crate::blob::Blob;
use crate::error::{Diagnostic, Result};
use crate::judging::{Failure, Trial};

pub struct Returned;

impl Checker for Returned {
    fn build(&self) -> Result<()> {
        Ok(())
    }

    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
        let rule = |(_, answer): &(&Trial, &Blob)| match answer.size() {
            0 => Ruling::Accepted(None),
            _ => Ruling::rejected(Failure::Garbled),
        };
        Ok(answered.iter().map(rule).collect())
    }

    fn objections(&self, claims: &[Claim]) -> Result<Vec<Option<Diagnostic>>> {
        Ok(vec![None; claims.len()])
    }
}
