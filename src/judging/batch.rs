//! Many inputs in one process, for speed.
//!
//! A batch only ever vouches for answers. Whatever stops it, the input that it stopped at is run
//! again in a process of its own, and that run decides.

use std::ops::ControlFlow;
use std::time::Duration;

use super::Engine;
use super::failure::next_reply;
use super::run::{Reply, Run, budget, framed};
use crate::build::Program;
use crate::build::runtime::channel::ANSWER;
use crate::error::{Context, Result};
use crate::kit::Limits;
use crate::sandbox::{Ending, Feed, Stop};

/// An input near its limit in a batch, with warm caches, might be over it alone.
const SHARE_OF_TIME: f64 = 0.8;
/// A shorter time between replies may span many quick inputs, so their mean says more.
const LEAST_TIMED: Duration = Duration::from_millis(20);
const MOST_BYTES: usize = 16 << 20;

/// This many inputs are cheap enough to run alone when a program may keep state.
const FEW_INPUTS: usize = 100;
const SPOT_CHECKS: usize = 8;

/// A few indices below `len`, evenly spread.
pub fn spot_checks(len: usize) -> impl Iterator<Item = usize> {
    (0..len).rev().step_by(len.div_ceil(SPOT_CHECKS).max(1))
}

pub enum Step<'a> {
    /// An answer from a batch, with the batch's peak memory and about its slowest input's time.
    Batched { answer: &'a [u8], time_ms: f64, memory_kib: u64 },
    /// A run in a fresh process. `crashed_in_batch` is set if this input crashed after others.
    Alone { run: Run, crashed_in_batch: bool },
}

impl Engine {
    /// Visits the result for each input in order, until `visit` breaks.
    pub fn run_many(
        &self,
        program: &Program,
        inputs: &[&[u8]],
        limits: Limits,
        stop: Stop,
        mut visit: impl FnMut(&[Step], usize) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (mut next, mut most) = (0, inputs.len());
        while next < inputs.len() {
            let mut bytes = 0;
            let fits = |input: &&&[u8]| {
                bytes += input.len();
                bytes <= MOST_BYTES
            };
            let batch =
                &inputs[next..next + inputs[next..].iter().take(most).take_while(fits).count()];
            let mut crashed_in_batch = false;
            // A whole program reads one input and ends.
            if batch.len() > 1 && program.whole().is_none() {
                let job = program.job(budget(limits, SHARE_OF_TIME, batch.len()));
                let captured = self.builder.sandbox.run(
                    &job,
                    Feed::Bytes(&framed(batch.iter().copied())),
                    stop,
                )?;
                let measured = captured.measurement;
                let replies = captured
                    .replies
                    .read(0..measured.sound_replies)
                    .doing("read a solver's answers")?;
                let mut rest = replies.as_slice();
                let answers = std::iter::from_fn(|| next_reply(&mut rest))
                    .take_while(|(tag, _)| *tag == ANSWER);
                let answers: Vec<&[u8]> =
                    answers.map(|(_, answer)| answer).take(batch.len()).collect();
                let mean = measured.cpu / answers.len().max(1) as u32;
                let is_telling =
                    measured.longest_input > LEAST_TIMED && answers.len() == batch.len();
                let time_ms =
                    if is_telling { measured.longest_input } else { mean.min(LEAST_TIMED) }
                        .as_micros() as f64
                        / 1000.0;
                let step =
                    |answer| Step::Batched { answer, time_ms, memory_kib: measured.peak_kib };
                if visit(&answers.iter().copied().map(step).collect::<Vec<_>>(), next)?.is_break() {
                    return Ok(());
                }
                next += answers.len();
                if answers.len() == batch.len() {
                    most = most.saturating_mul(2);
                    continue;
                }
                crashed_in_batch = measured.exceeded.is_none()
                    && !answers.is_empty()
                    && measured.ending != Ending::Signalled(libc::SIGXFSZ);
                // A solver that keeps stopping early is not sent the whole remainder each time.
                most = 2 * answers.len() + 2;
            }
            let run = self.run_one(program, inputs[next], limits, stop)?;
            if visit(&[Step::Alone { run, crashed_in_batch }], next)?.is_break() {
                return Ok(());
            }
            next += 1;
        }
        Ok(())
    }

    /// The replies that fresh processes would give, up to the first failure. Many inputs still share
    /// one if their answers do not depend on their order, and a sample agrees when run alone.
    pub fn replies_as_if_alone(
        &self,
        program: &Program,
        inputs: &[&[u8]],
        limits: Limits,
    ) -> Result<Vec<Reply>> {
        let alone = |input| self.run_one(program, input, limits, &|| false).map(|run| run.reply);
        if inputs.len() > FEW_INPUTS {
            let forwards = self.replies(program, inputs, limits, |_| false)?;
            let reversed: Vec<&[u8]> = inputs.iter().rev().copied().collect();
            let backwards = self.replies(program, &reversed, limits, |_| false)?;
            let mut agree =
                forwards.len() == inputs.len() && forwards.iter().eq(backwards.iter().rev());
            for index in spot_checks(inputs.len()) {
                agree = agree && alone(inputs[index])? == forwards[index];
            }
            if agree {
                return Ok(forwards);
            }
        }
        let mut replies: Vec<Reply> = Vec::new();
        for input in inputs {
            if replies.last().is_none_or(Result::is_ok) {
                replies.push(alone(input)?);
            }
        }
        Ok(replies)
    }

    /// The reply to each input. They end early at the failure that `goes_on` refuses.
    pub fn replies(
        &self,
        program: &Program,
        inputs: &[&[u8]],
        limits: Limits,
        goes_on: impl Fn(&super::Failure) -> bool,
    ) -> Result<Vec<Reply>> {
        let mut replies: Vec<Reply> = Vec::with_capacity(inputs.len());
        self.run_many(program, inputs, limits, &|| false, |steps, _| {
            replies.extend(steps.iter().map(|step| match step {
                Step::Batched { answer, .. } => Ok(answer.to_vec()),
                Step::Alone { run, .. } => run.reply.clone(),
            }));
            let ended = matches!(replies.last(), Some(Err(failure)) if !goes_on(failure));
            Ok(if ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(replies)
    }
}
