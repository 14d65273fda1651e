//! Many inputs in one process, for speed.
//!
//! A pass in a batch counts. Whatever stops a batch, the input that it stopped at is run again alone.

use std::ops::ControlFlow;

use super::Failure;
use super::drivers::{Driver, Reply, Run, Usage};
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::error::Result;
use crate::kit::Limits;

const MOST_BYTES: u64 = 16 << 20;
/// This many inputs are cheap enough to run alone when a program may keep state.
const FEW_INPUTS: usize = 100;
const SPOT_CHECKS: usize = 8;

/// A few indices below `len`, evenly spread, from the last.
pub(super) fn spot_checks(len: usize) -> impl Iterator<Item = usize> {
    (0..len).rev().step_by(len.div_ceil(SPOT_CHECKS).max(1))
}

pub enum Step {
    /// The answers to several inputs in a row, from one process.
    Batched { answers: Vec<Blob>, usage: Usage },
    /// One input in a fresh process, with its crash in a batch if it had one.
    Alone { run: Box<Run>, earlier: Option<Failure> },
}

/// Visits each step with the index of its first input, until `visit` breaks.
pub fn run_each(
    driver: &dyn Driver,
    inputs: &[&Blob],
    limits: Limits,
    cancel: Cancel,
    mut visit: impl FnMut(usize, Step) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut next = 0;
    let mut most = inputs.len();
    while next < inputs.len() {
        let mut earlier = None;
        if let Some(batching) = driver.batching()
            && let count @ 2.. = batch_size(&inputs[next..], most)
        {
            let batch = batching.run_batch(&inputs[next..next + count], limits, cancel)?;
            let answered = batch.answers.len();
            if visit(next, Step::Batched { answers: batch.answers, usage: batch.usage })?.is_break()
            {
                return Ok(());
            }
            next += answered;
            if answered == count {
                most = most.saturating_mul(2);
                continue;
            }
            earlier = batch.crash;
            // A solver that keeps stopping early is not sent all the rest each time.
            most = 2 * answered + 2;
        }
        let run = driver.run(inputs[next], limits, cancel)?;
        if visit(next, Step::Alone { run: run.into(), earlier })?.is_break() {
            return Ok(());
        }
        next += 1;
    }
    Ok(())
}

fn batch_size(inputs: &[&Blob], most: usize) -> usize {
    let mut bytes = 0;
    let fits = |input: &&&Blob| {
        bytes += input.size();
        // An input that is in a file is too large for a shared process to save much.
        bytes <= MOST_BYTES && input.is_in_memory()
    };
    inputs.iter().take(most).take_while(fits).count()
}

/// The reply to each input, up to and including the first failure.
pub fn replies(driver: &dyn Driver, inputs: &[&Blob], limits: Limits) -> Result<Vec<Reply>> {
    let mut replies: Vec<Reply> = Vec::with_capacity(inputs.len());
    run_each(driver, inputs, limits, Cancel::never(), |_, step| {
        match step {
            Step::Batched { answers, .. } => replies.extend(answers.into_iter().map(Ok)),
            Step::Alone { run, .. } => replies.push(run.reply),
        }
        let has_failed = replies.last().is_some_and(Result::is_err);
        Ok(if has_failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(replies)
}

/// The answers from batches, if they are those that fresh processes would give. A program that may
/// keep state must give the same answers in reverse order, and to a sample run alone.
pub(super) fn trusted_replies(
    driver: &dyn Driver,
    inputs: &[&Blob],
    limits: Limits,
) -> Result<Option<Vec<Reply>>> {
    match driver.batching().map(|batching| batching.may_keep_state()) {
        Some(false) => return replies(driver, inputs, limits).map(Some),
        Some(true) if inputs.len() > FEW_INPUTS => {}
        _ => return Ok(None),
    }
    let agree = |ours: &Reply, theirs: &Reply| match (ours, theirs) {
        (Ok(ours), Ok(theirs)) => ours.bytes().ok() == theirs.bytes().ok(),
        _ => false,
    };
    let forwards = replies(driver, inputs, limits)?;
    let reversed: Vec<&Blob> = inputs.iter().rev().copied().collect();
    let backwards = replies(driver, &reversed, limits)?;
    let agreeing = forwards.iter().zip(backwards.iter().rev()).filter(|(a, b)| agree(a, b));
    if agreeing.count() < inputs.len() {
        return Ok(None);
    }
    for index in spot_checks(inputs.len()) {
        if !agree(&driver.run(inputs[index], limits, Cancel::never())?.reply, &forwards[index]) {
            return Ok(None);
        }
    }
    Ok(Some(forwards))
}
