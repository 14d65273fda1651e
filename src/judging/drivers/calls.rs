//! Calls a function through its harness. Inputs and answers travel on channels of their own.

use std::io::Write;
use std::time::Duration;

use super::process::{Process, budget};
use super::{Batch, Batching, Driver, Run, Usage, explain_crash};
use crate::blob::Blob;
use crate::build::runtime::channel::{
    ANSWER, ASSERTION, CYCLIC, HEADER_BYTES, MISFIT, MOST_ANSWER_BYTES, PANIC, REFUSED_EXIT,
    TOO_DEEP, TOO_LARGE, UNCALLABLE,
};
use crate::build::{Built, Call, Foreign, Profile, Program, Target, blamed_place};
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::Result;
use crate::judging::{Engine, Failure};
use crate::kit::{Limits, Problem, SourceSet};
use crate::sandbox::{Budget, Ending};
use crate::values::{Type, wire};
use crate::words::clipped;

/// An input near its limit in a batch, with warm caches, might be over it alone.
const BATCH_SHARE_OF_TIME: f64 = 0.8;
/// A shorter time between replies may span many quick inputs, so their mean says more.
const LEAST_TIMED: Duration = Duration::from_millis(20);

pub struct Calls<'a> {
    pub(super) process: Process<'a>,
    /// What every answer must decode as, where that is known.
    pub(super) answer_type: Option<Type>,
    /// Present unless the solution is in Rust.
    pub(super) foreign: Option<Foreign<'a>>,
}

impl<'a> Calls<'a> {
    pub fn build(
        engine: &'a Engine<'a>,
        problem: &Problem,
        sources: &SourceSet,
        call: &Call,
        profile: Profile,
    ) -> Result<Built<Self>> {
        let built = Process::build(engine, problem, sources, Some(call), profile)?;
        Ok(built.map(|process| Self { process, answer_type: None, foreign: None }))
    }

    pub(super) fn foreign(
        engine: &'a Engine<'a>,
        problem: &Problem,
        sources: &SourceSet,
        foreign: Foreign<'a>,
        profile: Profile,
    ) -> Result<Built<Self>> {
        let built = engine.build_as(problem, sources, Target::Foreign(foreign), profile)?;
        Ok(built.map(|program| Self {
            answer_type: Some(foreign.signature.answer().ty.clone()),
            foreign: Some(foreign),
            ..Self::of(engine, program, sources.clone())
        }))
    }

    /// How a harness in another language says that a call failed.
    fn foreign_failure(&self, replies: &[u8]) -> Option<Failure> {
        let foreign = self.foreign?;
        let (tag, body, []) = next_reply(replies)? else { return None };
        let texts = Vec::from_iter(frames(body).take(3).map(String::from_utf8_lossy));
        let text = clipped(texts.first()?, 500);
        let wanted = foreign.wanted();
        match tag {
            PANIC => {
                let line = texts.get(2)?.parse().ok().filter(|line| *line > 0);
                let place = line.map(|line| self.process.sources.main.place(line));
                Some(Failure::Panic { message: text, place, is_exception: true })
            }
            MISFIT => Some(Failure::Wrong(format!(
                "returned {}, which does not fit; {wanted}",
                clipped(&text, 60)
            ))),
            UNCALLABLE => Some(Failure::Crashed {
                message: format!("could not be called ({text}); {wanted}"),
                place: None,
            }),
            _ => None,
        }
    }

    /// For a program that belongs to no problem.
    pub fn of(engine: &'a Engine<'a>, program: Program, sources: SourceSet) -> Self {
        Self { process: Process { engine, program, sources }, answer_type: None, foreign: None }
    }

    fn is_answer(&self, bytes: &[u8]) -> bool {
        self.answer_type.as_ref().is_none_or(|ty| wire::decode(ty, bytes, 0).is_some())
    }

    /// The answer in the last of a process's replies, or how it failed.
    fn last_reply(&self, failure: Option<Failure>, mut bytes: Vec<u8>) -> Result<Blob, Failure> {
        if let Some(told) = self.foreign_failure(&bytes).filter(|_| failure.is_none()) {
            return Err(told);
        }
        if !self.is_answer(last_reply(failure, &bytes, &self.process.sources)?) {
            return Err(Failure::Garbled);
        }
        bytes.drain(..HEADER_BYTES);
        Ok(bytes.into())
    }
}

impl Driver for Calls<'_> {
    fn key(&self) -> Digest {
        self.process.program.key
    }

    fn solution(&self) -> Option<&Program> {
        Some(&self.process.program)
    }

    fn run(&self, input: &Blob, limits: Limits, cancel: Cancel) -> Result<Run> {
        let frame = match input.is_in_memory() {
            true => framed([input.bytes()?]).into(),
            false => Blob::written_in(self.process.engine.cache().scratch(), |file| {
                file.write_all(&(input.size() as u32).to_le_bytes())?;
                input.copy_to(file)
            })?,
        };
        let ended = self.process.run(&frame, limits, cancel)?;
        let replies = &ended.captured.replies;
        let size = if ended.captured.measurement.exceeded.is_some() { 0 } else { replies.size() };
        let replies = replies.part(0..size)?;
        let unfinished = answers_before_a_panic(&replies).filter(|answers| self.is_answer(answers));
        let unfinished = unfinished.map(|answers| answers.to_vec().into());
        let failure = ended.failure.map(|failure| match self.foreign {
            Some(_) => explain_crash(failure, &ended.stderr, &self.process.sources),
            None => failure,
        });
        let run = Run::new(self.last_reply(failure, replies), ended.usage);
        Ok(Run { unfinished, stderr: Some(ended.captured.stderr), ..run })
    }

    fn batching(&self) -> Option<&dyn Batching> {
        Some(self)
    }
}

impl Batching for Calls<'_> {
    fn may_keep_state(&self) -> bool {
        let sources = &self.process.sources;
        self.foreign
            .map_or_else(|| sources.may_keep_state(), |one| one.may_keep_state(&sources.main))
    }

    fn run_batch(&self, inputs: &[&Blob], limits: Limits, cancel: Cancel) -> Result<Batch> {
        let alone = budget(limits);
        let cpu = alone.cpu.mul_f64(BATCH_SHARE_OF_TIME);
        let shared = Budget { cpu, grace: Duration::ZERO, inputs: inputs.len(), ..alone };
        let job = self.process.program.job(shared);
        let frames = framed(inputs.iter().map(|input| input.bytes()).collect::<Result<Vec<_>>>()?);
        let ended = self.process.run_job(&job, &frames.into(), &[0], cancel)?;
        let measured = ended.captured.measurement;
        let replies = ended.captured.replies.part(0..measured.sound_replies)?;
        let mut rest = replies.as_slice();
        let mut answers = Vec::new();
        while let Some((ANSWER, answer, after)) = next_reply(rest)
            && answers.len() < inputs.len()
            && self.is_answer(answer)
        {
            answers.push(Blob::from(answer.to_vec()));
            rest = after;
        }
        let is_complete = answers.len() == inputs.len();
        let time = match is_complete && measured.longest_input > LEAST_TIMED {
            true => measured.longest_input,
            false => (measured.cpu / answers.len().max(1) as u32).min(LEAST_TIMED),
        };
        let usage = Usage {
            time_ms: time.as_micros() as f64 / 1000.0,
            memory_kib: measured.peak_kib,
            ..Usage::default()
        };
        // Earlier inputs can leak memory or threads without keeping any state.
        let is_own = |failure: &Failure| {
            measured.ending != Ending::Exited(REFUSED_EXIT)
                && matches!(failure, Failure::Panic { .. } | Failure::Ended(_) | Failure::Cyclic)
        };
        let crash = self.last_reply(ended.failure, rest.to_vec()).err().filter(is_own);
        Ok(Batch { answers, usage, crash: crash.filter(|_| !is_complete) })
    }
}

/// Each part with its length in front.
pub fn framed(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for part in parts {
        bytes.extend((part.as_ref().len() as u32).to_le_bytes());
        bytes.extend(part.as_ref());
    }
    bytes
}

/// The parts that `framed` joined.
pub fn frames(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let len = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
        bytes.split_off(..len as usize)
    })
}

/// The first reply's tag and body, and the bytes after it.
fn next_reply(bytes: &[u8]) -> Option<(u8, &[u8], &[u8])> {
    let ([tag, len @ ..], rest) = bytes.split_first_chunk::<HEADER_BYTES>()?;
    let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*len) as usize)?;
    Some((*tag, body, rest))
}

fn last_reply<'b>(
    failure: Option<Failure>,
    bytes: &'b [u8],
    sources: &SourceSet,
) -> Result<&'b [u8], Failure> {
    let refused = Failure::Ended(Ending::Exited(REFUSED_EXIT));
    match (failure, next_reply(bytes)) {
        (failure, Some((tag @ (PANIC | ASSERTION), body, [])))
            if failure.as_ref().is_none_or(|one| *one == refused) =>
        {
            Err(read_panic(tag, body, sources).unwrap_or(Failure::Garbled))
        }
        (Some(failure), _) => Err(failure),
        _ if bytes.is_empty() => Err(Failure::Ended(Ending::Exited(0))),
        (_, Some((ANSWER, answer, []))) if answer.len() <= MOST_ANSWER_BYTES => Ok(answer),
        (_, Some((ANSWER | TOO_LARGE, _, []))) => Err(Failure::AnswerTooLarge),
        (_, Some((TOO_DEEP, _, []))) => Err(Failure::TooDeep),
        (_, Some((CYCLIC, _, []))) => Err(Failure::Cyclic),
        _ => Err(Failure::Garbled),
    }
}

/// A class sends them after the panic's four strings.
fn answers_before_a_panic(replies: &[u8]) -> Option<&[u8]> {
    let (PANIC, body, _) = next_reply(replies)? else { return None };
    let strings: usize = frames(body).take(4).map(|text| size_of::<u32>() + text.len()).sum();
    body.get(strings..).filter(|answers| !answers.is_empty())
}

fn read_panic(tag: u8, body: &[u8], sources: &SourceSet) -> Option<Failure> {
    let mut texts = frames(body).map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    let mut text = || texts.next();
    let [message, file, line, backtrace] = [text()?, text()?, text()?, text()?];
    let message = clipped(&message, 2000);
    let place = blamed_place(&format!("{file}:{line}\n{backtrace}"), sources);
    if tag == PANIC {
        return Some(Failure::Panic { message, place, is_exception: false });
    }
    let sides = text().zip(text()).map(|sides| Box::new(sides.into()));
    Some(Failure::Assertion { message, place, sides })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::rng::Rng;

    #[test]
    fn arbitrary_replies_pass_only_as_exactly_one_answer_frame() {
        let sources = SourceSet::single("p.rs", "");
        let mut rng = Rng::new(1);
        let mut accepted = 0;
        for _ in 0..50_000 {
            let tag = *rng.pick(&[ANSWER, PANIC, CYCLIC, TOO_LARGE, 0]);
            let mut bytes = vec![tag, rng.between(0, 20), 0, 0, *rng.pick(&[0, 0, 255])];
            bytes.extend((0..rng.between(0, 20)).map(|_| rng.between(0u8, 2)));
            bytes.truncate(rng.between(0, 40));
            let is_one_answer = bytes.len() >= 5
                && bytes[0] == ANSWER
                && bytes[4] == 0
                && usize::from(bytes[1]) == bytes.len() - 5;
            assert_eq!(last_reply(None, &bytes, &sources).is_ok(), is_one_answer, "{bytes:?}");
            assert!(last_reply(Some(Failure::Time), &bytes, &sources).is_err());
            accepted += usize::from(is_one_answer);
        }
        assert!(accepted > 100);
    }
}
