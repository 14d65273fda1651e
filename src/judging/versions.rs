//! Runs a program that holds many versions of one solution. `build/runtime/switch.rs` is its side.
//!
//! What it finds is never a verdict: the program is not optimised, and has other limits.

use std::ops::ControlFlow;

use super::batch::{self, Step};
use super::checkers::{Checker, Ruling};
use super::drivers::{Calls, Driver, Reply};
use super::{Failure, Judge, Trial};
use crate::blob::Blob;
use crate::build::runtime::switch::{ANSWERED, CUT_OFF};
use crate::build::{Built, Call, Edition, Profile};
use crate::cancel::Cancel;
use crate::error::Result;
use crate::kit::{Limits, SourceSet};

pub struct Versions<'a> {
    calls: Calls<'a>,
    checker: &'a dyn Checker,
    pub limits: Limits,
}

/// One version on one input. A step is a call of one of its functions, or a turn of a loop.
#[derive(Clone, Copy)]
pub struct Tryout<'t> {
    pub version: u32,
    pub trial: &'t Trial,
    pub most_steps: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// With the steps that it took.
    Right(u64),
    Wrong(u64),
    CutOff,
}

impl<'a> Versions<'a> {
    pub fn build(judge: &'a Judge, sources: &SourceSet, edition: Edition) -> Result<Built<Self>> {
        let call = Call::switched(&judge.generator()?.function.signature);
        let profile = Profile::Switched(edition);
        let built = Calls::build(judge.engine, judge.problem, sources, &call, profile)?;
        Ok(built.map(|calls| Self { calls, checker: &*judge.checker, limits: judge.limits }))
    }

    /// `time_ms` ends a run that hangs where no steps are counted, as in the standard library.
    pub fn run(&self, tryouts: &[Tryout], time_ms: u64, cancel: Cancel) -> Result<Vec<Fate>> {
        let input = |one: &Tryout| {
            let choice = [&one.version.to_le_bytes()[..], &one.most_steps.to_le_bytes()].concat();
            Ok([&choice, &*one.trial.input.bytes()?].concat().into())
        };
        let inputs = tryouts.iter().map(input).collect::<Result<Vec<Blob>>>()?;
        let replies = self.replies(&inputs, Limits { time_ms, ..self.limits }, cancel)?;
        let mut fates = Vec::new();
        let mut answers = Vec::new();
        for (index, reply) in replies.iter().enumerate() {
            let bytes = reply.as_ref().ok().map(Blob::bytes).transpose()?.unwrap_or_default();
            fates.push(match (reply, bytes.split_last_chunk::<9>()) {
                (Err(Failure::Time), _) | (_, Some((_, [.., CUT_OFF]))) => Fate::CutOff,
                (_, Some((answer, [steps @ .., ending]))) => {
                    answers.extend((*ending == ANSWERED).then(|| (index, answer.to_vec().into())));
                    Fate::Wrong(u64::from_le_bytes(*steps))
                }
                _ => Fate::Wrong(0),
            });
        }
        let answered = answers.iter().map(|(index, answer)| (tryouts[*index].trial, answer));
        for ((index, _), is_right) in answers.iter().zip(self.are_right(&Vec::from_iter(answered)))
        {
            if let (true, Fate::Wrong(steps)) = (is_right, fates[*index]) {
                fates[*index] = Fate::Right(steps);
            }
        }
        Ok(fates)
    }

    fn replies(&self, inputs: &[Blob], limits: Limits, cancel: Cancel) -> Result<Vec<Reply>> {
        if self.calls.batching().is_none_or(|batching| batching.may_keep_state()) {
            return inputs
                .iter()
                .map(|one| Ok(self.calls.run(one, limits, cancel)?.reply))
                .collect();
        }
        let mut replies = Vec::new();
        batch::run_each(&self.calls, &Vec::from_iter(inputs), limits, cancel, |_, step| {
            match step {
                Step::Batched { answers, .. } => replies.extend(answers.into_iter().map(Ok)),
                Step::Alone { run, .. } => replies.push(run.reply),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(replies)
    }

    /// An answer so odd that the checker fails on it is not right.
    fn are_right(&self, answered: &[(&Trial, &Blob)]) -> Vec<bool> {
        match self.checker.rule(answered) {
            Ok(rulings) => rulings.iter().map(|one| matches!(one, Ruling::Accepted(_))).collect(),
            Err(_) if answered.len() < 2 => vec![false; answered.len()],
            Err(_) => answered.chunks(1).flat_map(|one| self.are_right(one)).collect(),
        }
    }
}
