//! Checks a function's answers: by comparing values, or with the problem's checker.rs.

use super::{Checker, Claim, Ruling};
use crate::blob::Blob;
use crate::build::Call;
use crate::error::{Context, Diagnostic, Error, Result};
use crate::judging::{Engine, Failure, Helper, Trial, parallel};
use crate::kit::{Compare, Function, Limits, Problem};
use crate::values::compare::{Comparison, Order};
use crate::values::encoded::{self, Items};
use crate::values::{Type, Value, wire};
use crate::words::clipped;

pub struct ValueChecker<'a> {
    function: &'a Function,
    method: Method<'a>,
}

enum Method<'a> {
    Compare(Comparison),
    Ask(Box<Helper<'a>>),
}

impl<'a> ValueChecker<'a> {
    pub fn new(engine: &'a Engine<'a>, problem: &'a Problem, function: &'a Function) -> Self {
        let method = match &function.compare {
            Compare::Values(comparison) => Method::Compare(*comparison),
            Compare::Checker(sources) => {
                let call = Call::checker(&function.signature);
                Method::Ask(Helper::new(engine, problem, sources.clone(), call).into())
            }
        };
        Self { function, method }
    }

    fn compare(&self, comparison: Comparison, trial: &Trial, answer: &Blob) -> Result<Ruling> {
        let is_large = trial.is_outlined(&trial.expected);
        let is_identical = match is_large {
            true => trial.expected.digest()? == answer.digest()?,
            false => trial.expected.bytes()? == answer.bytes()?,
        };
        match (is_identical, is_large) {
            (true, _) => Ok(Ruling::Accepted(None)),
            (false, true) => parallel::alone(|| self.compare_large(comparison, trial, answer)),
            (false, false) => self.compare_decoded(comparison, trial, answer),
        }
    }

    /// Goes item by item where it can, so that neither answer is decoded whole.
    fn compare_large(&self, how: Comparison, trial: &Trial, answer: &Blob) -> Result<Ruling> {
        let sides = [trial.expected.bytes()?, answer.bytes()?];
        let items = sides.each_ref().map(|side| Items::of(self.function.answer_type(), side));
        let (Order::Exact, [Some(expected), Some(actual)]) = (how.order, items) else {
            return self.compare_decoded(how, trial, answer);
        };
        let why = encoded::first_difference(how, expected, actual).map(|found| found.to_string());
        Ok(why.map_or(Ruling::Accepted(None), |why| Ruling::rejected(Failure::Wrong(why))))
    }

    fn compare_decoded(
        &self,
        comparison: Comparison,
        trial: &Trial,
        answer: &Blob,
    ) -> Result<Ruling> {
        let why = match self.function.decode_answer(answer, trial.expected.size()) {
            None => return Ok(Ruling::rejected(Failure::Garbled)),
            Some(actual) if actual.cut => Some(
                "the answer is far larger than the expected one; only its start is kept".into(),
            ),
            Some(actual) => {
                let expected = self.function.decode_whole_answer(&trial.expected);
                let comparer = comparison.for_type(self.function.answer_type()).doing("compare")?;
                comparer.difference(&expected, &actual.value).map(|found| found.to_string())
            }
        };
        Ok(why.map_or(Ruling::Accepted(None), |why| Ruling::rejected(Failure::Wrong(why))))
    }
}

fn ask(checker: &Helper, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
    let question = |(trial, answer): &(&Trial, &Blob)| {
        Ok([trial.input.bytes()?, trial.expected.bytes()?, answer.bytes()?].concat().into())
    };
    let questions = answered.iter().map(question).collect::<Result<Vec<Blob>>>()?;
    let objection = Type::Option(Box::new(Type::Str));
    let read = |reply: &[u8]| match wire::decode(&objection, reply, 100)?.value {
        Value::None => Some(Ruling::Accepted(None)),
        Value::Str(why) => Some(Ruling::rejected(Failure::Wrong(clipped(&why, 1000)))),
        _ => None,
    };
    checker.ask_each(&questions, read, |_, failure| {
        let help = "a checker must return Err for a wrong answer, however odd";
        Error::judge(checker.blame("the checker", failure).help(help))
    })
}

impl Checker for ValueChecker<'_> {
    fn build(&self) -> Result<()> {
        if let Method::Ask(checker) = &self.method { checker.build() } else { Ok(()) }
    }

    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
        match &self.method {
            Method::Ask(checker) => ask(checker, answered),
            Method::Compare(comparison) => answered
                .iter()
                .map(|(trial, answer)| self.compare(*comparison, trial, answer))
                .collect(),
        }
    }

    /// A stated answer is judged like a solution's, against the reference's.
    fn objections(&self, claims: &[Claim]) -> Result<Vec<Option<Diagnostic>>> {
        let stated = || claims.iter().filter(|claim| claim.is_stated);
        let against = |claim: &Claim| Trial {
            expected: claim.computed.unwrap_or(&claim.trial.expected).clone(),
            ..claim.trial.clone()
        };
        let trials: Vec<Trial> = stated().map(against).collect();
        let answered: Vec<_> =
            trials.iter().zip(stated().map(|claim| &claim.trial.expected)).collect();
        let mut rulings = self.rule(&answered)?.into_iter().zip(&answered);
        let brief = |answer| self.function.decode_whole_answer(answer).brief(60);
        let objection = |claim: &Claim| {
            let ruled = if claim.is_stated { rulings.next() } else { None };
            let Some((Ruling::Rejected { failure, .. }, (trial, claimed))) = ruled else {
                return None;
            };
            let why = failure.message(Limits::default());
            let message = match self.method {
                Method::Ask(_) => format!("the checker refuses `expected`: {why}"),
                Method::Compare(_) => format!(
                    "`expected` is {}, but the reference answers {}",
                    brief(claimed),
                    brief(&trial.expected)
                ),
            };
            let help = "correct whichever is wrong, or leave `expected` out";
            Some(Diagnostic::new(message).help(help))
        };
        Ok(claims.iter().map(objection).collect())
    }
}
