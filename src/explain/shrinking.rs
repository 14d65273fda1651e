//! Makes a failing input smaller for as long as it stays legal and fails with the same verdict.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::sizes;
use crate::blob::Blob;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::Result;
use crate::inputs;
use crate::judging::{Attempt, Failure, Generator, Judge, Processes, Solver, Trial, Verdict};
use crate::values::Type;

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
    judge: &Judge,
    solver: &Solver,
    trial: Trial,
    attempt: Attempt,
    budget: Duration,
) -> Result<Counterexample> {
    let best = smallest(judge, solver, trial, attempt, budget)?;
    let has_trees = |generator: &&Generator| generator.function.signature.mentions(&Type::Tree);
    let generator = judge.generator().ok().filter(has_trees);
    let Some(generator) = generator.filter(|_| best.is_minimal) else { return Ok(best) };
    let function = generator.function;
    let clearer =
        inputs::with_distinct_nodes(&function.domain, &function.decode_input(&best.trial.input));
    let clearer = clearer.iter().map(|input| function.encode_input(input)).collect();
    for trial in answerable(judge, generator.rules.legal(clearer)?)? {
        let attempt = solver.attempt(&trial, Cancel::never())?;
        if attempt.verdict() == best.attempt.verdict() && !best.attempt.is_unsteady {
            return Ok(Counterexample { trial, attempt, ..best });
        }
    }
    Ok(best)
}

fn smallest(
    judge: &Judge,
    solver: &Solver,
    trial: Trial,
    attempt: Attempt,
    budget: Duration,
) -> Result<Counterexample> {
    judge.engine.report("Shrinking the failing input", None);
    let started = Instant::now();
    let verdict = attempt.verdict();
    let is_alike = |failure: &Failure| Verdict::Failed(failure.fault()) == verdict;
    let out_of_time = || started.elapsed() > budget;
    let best = Counterexample { trial, attempt, is_minimal: false };
    let mut best = sizes::shrink(judge, solver, best, Cancel::when(&out_of_time));
    let is_small = !best.trial.is_outlined(&best.trial.input);
    let (Ok(generator), true) = (judge.generator(), is_small) else { return Ok(best) };
    let function = generator.function;
    let mut tried = HashSet::new();
    'smaller: loop {
        let value = function.decode_input(&best.trial.input);
        let steps = inputs::smaller(&function.domain, &value).take_while(|_| !out_of_time());
        let mut steps = steps.map(|step| function.encode_input(&step));
        let most =
            (MOST_BATCH_BYTES / best.trial.input.size().max(1) as usize).clamp(1, LARGEST_BATCH);
        let mut size = FIRST_BATCH.min(most);
        loop {
            let is_new = |input: &Blob| input.digest().is_ok_and(|digest| !tried.contains(&digest));
            let batch: Vec<Blob> = steps.by_ref().filter(is_new).take(size).collect();
            if batch.is_empty() {
                return Ok(Counterexample { is_minimal: !out_of_time(), ..best });
            }
            let digests: Vec<Digest> = batch.iter().map(Blob::digest).collect::<Result<_>>()?;
            let legal = generator.rules.repaired(batch)?.into_iter().flatten().collect();
            let mut trials = answerable(judge, legal)?;
            let swept =
                solver.sweep(&trials, Processes::Shared, Cancel::when(&out_of_time), is_alike);
            if swept.is_err() && out_of_time() {
                return Ok(best);
            }
            if let Some((index, attempt)) = swept?.failure {
                tried.extend(trials[..index].iter().flat_map(|passed| passed.input.digest()));
                let is_unsteady = attempt.is_unsteady || best.attempt.is_unsteady;
                best.attempt = Attempt { is_unsteady, ..attempt };
                best.trial = trials.swap_remove(index);
                continue 'smaller;
            }
            tried.extend(digests);
            size = (size * 4).min(most);
        }
    }
}

/// An input that the reference cannot answer is no counterexample, so it is passed over.
pub(super) fn answerable(judge: &Judge, mut inputs: Vec<Blob>) -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    while !inputs.is_empty() {
        let answers = judge.reference()?.answers(&Vec::from_iter(&inputs))?;
        let answered = inputs.drain(..answers.len()).zip(answers);
        trials.extend(answered.filter_map(|(input, answer)| Some(Trial::new(input, answer.ok()?))));
    }
    Ok(trials)
}
