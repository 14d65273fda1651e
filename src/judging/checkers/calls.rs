//! Checks what each of a class's calls returned.

use super::{Checker, Claim, Ruling};
use crate::blob::Blob;
use crate::error::{Diagnostic, Result};
use crate::judging::{Failure, Trial};
use crate::kit::Class;
use crate::values::Value;

/// Longer answers are described by where they differ.
const MOST_PLAIN_CHARS: usize = 60;

pub struct CallChecker<'a>(pub &'a Class);

impl CallChecker<'_> {
    fn failure(&self, expected: &Blob, answer: &Blob) -> Result<Option<Failure>> {
        let Class { interface, function } = self.0;
        if expected.bytes()? == answer.bytes()? {
            return Ok(None);
        }
        let Some(actual) = function.decode_answer(answer, expected.size()) else {
            return Ok(Some(Failure::Garbled));
        };
        let expected = function.decode_whole_answer(expected);
        let mut pairs = expected.items().iter().zip(actual.value.items());
        if pairs.any(|(expected, actual)| expected.tag() != actual.tag()) {
            return Ok(Some(Failure::Garbled));
        }
        Ok(match interface.first_difference(&expected, &actual.value) {
            Some((index, difference)) => {
                let sides = [&expected, &actual.value].map(|answers| &answers.items()[index]);
                let is_plain = |side: &&Value| {
                    !side.payload().has_parts() && !matches!(side.payload(), Value::Str(_))
                };
                let [expected, actual] = sides.map(|side| interface.returned(side));
                let is_short = expected.len() + actual.len() <= MOST_PLAIN_CHARS;
                Some(Failure::Wrong(match is_short || sides.iter().all(is_plain) {
                    true => format!("expected {expected}, got {actual}"),
                    false => difference.to_string(),
                }))
            }
            None if actual.cut || expected.items().len() != actual.value.items().len() => {
                Some(Failure::Garbled)
            }
            None => None,
        })
    }
}

impl Checker for CallChecker<'_> {
    fn build(&self) -> Result<()> {
        Ok(())
    }

    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
        let rule = |(trial, answer): &(&Trial, &Blob)| {
            let failure = self.failure(&trial.expected, answer)?;
            Ok(failure.map_or(Ruling::Accepted(None), Ruling::rejected))
        };
        answered.iter().map(rule).collect()
    }

    fn objections(&self, claims: &[Claim]) -> Result<Vec<Option<Diagnostic>>> {
        let Class { interface, function } = self.0;
        let objection = |claim: &Claim| {
            let computed = claim.computed.filter(|_| claim.is_stated)?;
            let [computed, stated] = [computed, &claim.trial.expected]
                .map(|answer| function.decode_whole_answer(answer));
            let (index, _) = interface.first_difference(&computed, &stated)?;
            let call =
                interface.statement(&function.decode_input(&claim.trial.input).items()[index]);
            let [computed, stated] =
                [computed, stated].map(|answers| interface.returned(&answers.items()[index]));
            let message = format!(
                "for call {}, `{call}`, `expected` is {stated}, but the reference answers {computed}",
                index + 1
            );
            Some(
                Diagnostic::new(message)
                    .help("correct whichever is wrong, or leave `expected` out"),
            )
        };
        Ok(claims.iter().map(objection).collect())
    }
}
