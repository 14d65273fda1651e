//! Makes a failing input smaller for as long as it stays legal and fails with the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use crate::digest::Digest;
use crate::error::Result;
use crate::inputs;
use crate::judging::{Attempt, Contestant, Oracle, Trial, Verdict, slices};

const FIRST_BATCH: usize = 24;
const LARGEST_BATCH: usize = 2000;
const MOST_BATCH_BYTES: usize = 4 << 20;

pub struct Counterexample {
    pub trial: Trial,
    pub attempt: Attempt,
    /// Whether no single step makes it smaller. False if the time ran out first.
    pub is_minimal: bool,
}

pub fn shrink(
    contestant: &Contestant,
    trial: Trial,
    attempt: Attempt,
    budget: Duration,
) -> Result<Counterexample> {
    let oracle = contestant.oracle;
    oracle.engine.report("Shrinking the failing input", None);
    let (started, verdict) = (Instant::now(), attempt.verdict());
    let out_of_time = || started.elapsed() > budget;
    let mut best = Counterexample { trial, attempt, is_minimal: false };
    let mut tried = HashSet::new();
    'smaller: loop {
        let value = oracle.input_of(&best.trial.input);
        let steps = inputs::smaller(&oracle.problem.domain, &value).take_while(|_| !out_of_time());
        let mut steps = steps.map(|step| oracle.encode_input(&step));
        let most = (MOST_BATCH_BYTES / best.trial.input.len().max(1)).clamp(1, LARGEST_BATCH);
        let mut size = FIRST_BATCH.min(most);
        loop {
            let untried = steps.by_ref().filter(|input| !tried.contains(&Digest::of(input)));
            let batch: Vec<Vec<u8>> = untried.take(size).collect();
            if batch.is_empty() {
                return Ok(Counterexample { is_minimal: !out_of_time(), ..best });
            }
            let digests: Vec<Digest> = batch.iter().map(Digest::of).collect();
            let mut trials = answerable(oracle, oracle.legal(batch)?)?;
            match contestant
                .sweep(&trials, &out_of_time, |failure| Verdict::Failed(failure.fault()) == verdict)
            {
                Err(_) if out_of_time() => return Ok(best),
                swept => {
                    if let Some((index, attempt)) = swept?.failure {
                        tried
                            .extend(trials[..index].iter().map(|passed| Digest::of(&passed.input)));
                        (best.trial, best.attempt) = (trials.swap_remove(index), attempt);
                        continue 'smaller;
                    }
                }
            }
            tried.extend(digests);
            size = (size * 4).min(most);
        }
    }
}

/// An input that the reference cannot answer is no counterexample, so it is passed over.
fn answerable(oracle: &Oracle, mut inputs: Vec<Vec<u8>>) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    while !inputs.is_empty() {
        let answers = oracle.answers(&slices(&inputs))?;
        let answered = inputs.drain(..answers.len()).zip(answers);
        trials.extend(
            answered.filter_map(|(input, answer)| Some(Trial { input, expected: answer.ok()? })),
        );
    }
    Ok(trials)
}
