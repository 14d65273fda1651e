//! One input in a process of its own.

use std::io;
use std::time::Duration;

use super::Engine;
use super::failure::{Failure, classify};
use crate::build::{Program, Whole};
use crate::error::{Context, Result};
use crate::kit::Limits;
use crate::sandbox::{Budget, Captured, Feed, Job, Stop};

/// A case may run this far past its limit. If it ends by then, it has missed narrowly.
pub const GRACE: f64 = 1.5;
/// How much of each of standard output and standard error is kept.
const KEPT_PRINTS: u64 = 4096;

/// The encoded answer, or why there is none.
pub type Reply = Result<Vec<u8>, Failure>;

pub struct Run {
    pub reply: Reply,
    pub usage: Usage,
}

#[derive(Debug, Clone, Default)]
pub struct Usage {
    pub time_ms: f64,
    pub memory_kib: u64,
    pub stdout: String,
    pub stderr: String,
}

pub fn budget(limits: Limits, share_of_time: f64, inputs: usize) -> Budget {
    let time = Duration::from_millis(limits.time_ms);
    Budget {
        cpu: time.mul_f64(share_of_time.min(1.0)),
        grace: time.mul_f64((share_of_time - 1.0).max(0.0)),
        idle: 2 * time + Duration::from_secs(1),
        memory_kib: limits.memory_mib << 10,
        printed: limits.output_kib << 10,
        inputs,
    }
}

pub fn framed<'a>(inputs: impl IntoIterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for input in inputs {
        bytes.extend((input.len() as u32).to_le_bytes());
        bytes.extend(input);
    }
    bytes
}

impl Engine {
    pub fn run_one(
        &self,
        program: &Program,
        input: &[u8],
        limits: Limits,
        stop: Stop,
    ) -> Result<Run> {
        if let Some(whole @ Whole { function: Some(signature), .. }) = program.whole() {
            return self.run_on_json(whole, signature, input, limits, stop);
        }
        self.run_job(&program.job(budget(limits, GRACE, 1)), input, limits, stop)
    }

    pub(super) fn run_job(
        &self,
        job: &Job,
        input: &[u8],
        limits: Limits,
        stop: Stop,
    ) -> Result<Run> {
        let captured = self.builder.sandbox.run(job, Feed::Bytes(&framed([input])), stop)?;
        read(&captured, limits).doing("run a solver")
    }
}

fn read(captured: &Captured, limits: Limits) -> io::Result<Run> {
    let measured = &captured.measurement;
    let usage = Usage {
        time_ms: measured.cpu.as_micros() as f64 / 1000.0,
        memory_kib: measured.peak_kib,
        stdout: captured.stdout.text(KEPT_PRINTS)?,
        stderr: captured.stderr.text(KEPT_PRINTS)?,
    };
    let size = if measured.exceeded.is_some() { 0 } else { captured.replies.size()? };
    let mut replies = captured.replies.read(0..size)?;
    let answer_len = classify(measured, &replies, &usage.stderr, limits).map(<[u8]>::len);
    let reply = answer_len.map(|len| {
        replies.drain(..replies.len() - len);
        replies
    });
    Ok(Run { reply, usage })
}
