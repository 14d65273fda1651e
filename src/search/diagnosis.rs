//! Names a mistake by finding the pitfall that behaves as the learner's solver does.

use std::collections::HashSet;
use std::mem::discriminant;

use crate::build::Profile;
use crate::error::Result;
use crate::judging::{
    Attempt, Contestant, Diagnosis, Failure, Inputs, Oracle, Reply, Trial, parallel,
};
use crate::kit::formats::Fault;
use crate::kit::{Compare, Pitfall};

/// Of the cases that failed, and of those that passed, at most this many are compared.
pub(super) const MOST_CASES: usize = 30;
/// Running a pitfall into a limit is slow, so fewer of those failures are.
pub(super) const MOST_LIMIT_FAILURES: usize = 4;
const SMALLEST_PROBES: usize = 50;
const RANDOM_PROBES: usize = 20;
/// To rule out chance, the two must agree on this many answers, and not always the same one.
pub(super) const FEWEST_AGREEING: usize = 3;

type Evidence<'a> = (Trial, &'a Attempt);

/// `evidence` is what the learner's solver did on the cases that may be shown.
pub fn diagnose(learner: &Contestant, evidence: &[Evidence]) -> Result<Option<Diagnosis>> {
    let oracle = learner.oracle;
    let (mut failed, mut passed): (Vec<&Evidence>, Vec<&Evidence>) =
        evidence.iter().partition(|(_, attempt)| attempt.failure.is_some());
    failed.sort_by_cached_key(|(trial, _)| {
        (trial.input.len(), oracle.input_of(&trial.input).magnitude())
    });
    let faults: Vec<Fault> = failed
        .iter()
        .filter_map(|(_, attempt)| attempt.failure.as_ref())
        .map(Failure::fault)
        .collect();
    let could_match = |pitfall: &&Pitfall| {
        pitfall.says.is_some() && faults.iter().any(|fault| pitfall.verdicts.contains(fault))
    };
    let pitfalls: Vec<&Pitfall> = oracle.problem.pitfalls.iter().filter(could_match).collect();
    if pitfalls.is_empty() {
        return Ok(None);
    }
    oracle.engine.report("Looking for a known mistake", None);
    let by_answers = failed
        .iter()
        .any(|(_, attempt)| matches!(attempt.failure, Some(Failure::Wrong(_) | Failure::Panic(_))));
    failed.truncate(if by_answers { MOST_CASES } else { MOST_LIMIT_FAILURES });
    passed.truncate(MOST_CASES);
    let answers = if by_answers { Some(Answers::of(learner, &failed, &passed)?) } else { None };
    if !answers.as_ref().map_or(!passed.is_empty(), Answers::rule_out_chance) {
        return Ok(None);
    }
    let likenesses = parallel::map(oracle.engine.settings.jobs, &pitfalls, |_, pitfall| {
        let Ok(built) = oracle.enter(&pitfall.source, Profile::Optimised)? else {
            return Ok(Likeness::None);
        };
        match &answers {
            Some(answers) => answers.likeness(&built),
            None => likeness_of_limits(&built, pitfall, &failed, &passed),
        }
    })?;
    Ok(likeliest(&pitfalls, &likenesses))
}

pub(super) fn likeliest(pitfalls: &[&Pitfall], likenesses: &[Likeness]) -> Option<Diagnosis> {
    let best = likenesses.iter().copied().max().filter(|best| *best > Likeness::None);
    let mut matches =
        pitfalls.iter().zip(likenesses).filter(|(_, likeness)| Some(**likeness) == best);
    // Two pitfalls that match equally cannot be told apart.
    match (matches.next(), matches.next()) {
        (Some((pitfall, likeness)), None) => {
            let says = pitfall.says.clone().unwrap_or_default();
            Some(Diagnosis {
                pitfall: pitfall.name.clone(),
                says: says.trim().to_owned(),
                is_sure: *likeness == Likeness::Same,
            })
        }
        _ => None,
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    None,
    /// Both pass and overrun a limit on the same cases, which another slow solver might do too.
    Similar,
    Same,
}

/// The learner's replies to the cases and to some further inputs, failing ones first.
struct Answers {
    trials: Vec<Trial>,
    replies: Vec<Reply>,
}

fn is_panic(failure: &Failure) -> bool {
    matches!(failure, Failure::Panic(_))
}

impl Answers {
    fn of(learner: &Contestant, failed: &[&Evidence], passed: &[&Evidence]) -> Result<Self> {
        let oracle = learner.oracle;
        let is_quick = |(_, attempt): &&&Evidence| {
            attempt
                .failure
                .as_ref()
                .is_none_or(|failure| is_panic(failure) || failure.fault() == Fault::WrongAnswer)
        };
        let mut trials: Vec<Trial> =
            failed.iter().chain(passed).filter(is_quick).map(|(trial, _)| trial.clone()).collect();
        // A kit that cannot generate inputs is diagnosed on its cases alone.
        trials.extend(probes(oracle).unwrap_or_default());
        let mut seen = HashSet::new();
        trials.retain(|trial| seen.insert(trial.input.clone()));
        let mut replies = replies(learner, &trials)?;
        replies.pop_if(|last| last.as_ref().is_err_and(|failure| !is_panic(failure)));
        trials.truncate(replies.len());
        Ok(Self { trials, replies })
    }

    fn rule_out_chance(&self) -> bool {
        are_varied(self.replies.iter().flatten())
    }

    fn likeness(&self, pitfall: &Contestant) -> Result<Likeness> {
        // Most pitfalls differ on the first failing case already.
        for range in [0..1, 1..self.trials.len()] {
            let (trials, ours) = (&self.trials[range.clone()], &self.replies[range]);
            let theirs = replies(pitfall, trials)?;
            for (index, (trial, ours)) in trials.iter().zip(ours).enumerate() {
                if !theirs
                    .get(index)
                    .map_or(Ok(false), |theirs| agree(pitfall.oracle, trial, ours, theirs))?
                {
                    return Ok(Likeness::None);
                }
            }
        }
        Ok(Likeness::Same)
    }
}

fn replies(solver: &Contestant, trials: &[Trial]) -> Result<Vec<Reply>> {
    let inputs: Vec<&[u8]> = trials.iter().map(|trial| trial.input.as_slice()).collect();
    solver.oracle.engine.replies(&solver.program, &inputs, solver.limits, is_panic)
}

fn are_varied<'a>(answers: impl Iterator<Item = &'a Vec<u8>>) -> bool {
    let answers: Vec<&Vec<u8>> = answers.collect();
    answers.len() >= FEWEST_AGREEING && answers.iter().any(|answer| *answer != answers[0])
}

fn probes(oracle: &Oracle) -> Result<Vec<Trial>> {
    let mut inputs = Inputs::smallest(oracle).take(SMALLEST_PROBES)?;
    inputs.extend(oracle.random_inputs(0, (0..RANDOM_PROBES).map(|index| (index, 2 * index + 1)))?);
    oracle.trials(inputs)
}

fn agree(oracle: &Oracle, trial: &Trial, ours: &Reply, theirs: &Reply) -> Result<bool> {
    let without_numbers = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    Ok(match (ours, theirs, &oracle.problem.compare) {
        (Ok(ours), Ok(theirs), _) if ours == theirs => true,
        (Ok(ours), Ok(theirs), Compare::Checker(_)) => {
            oracle.faults(&[(trial, ours), (trial, theirs)])? == [None, None]
        }
        (Ok(ours), Ok(theirs), Compare::Values(_)) => {
            oracle.faults(&[(&Trial { input: Vec::new(), expected: theirs.clone() }, ours)])?
                == [None]
        }
        (Err(Failure::Panic(ours)), Err(Failure::Panic(theirs)), _) => {
            without_numbers(&ours.message) == without_numbers(&theirs.message)
        }
        _ => false,
    })
}

/// For a learner whose only failures are overruns and crashes, which carry no answer to compare.
fn likeness_of_limits(
    solver: &Contestant,
    pitfall: &Pitfall,
    failed: &[&Evidence],
    passed: &[&Evidence],
) -> Result<Likeness> {
    let mut is_same = are_varied(passed.iter().map(|(trial, _)| &trial.expected));
    for (trial, attempt) in passed.iter().chain(failed) {
        let theirs = failure_kind(solver, trial)?;
        let declared = attempt
            .failure
            .as_ref()
            .is_none_or(|failure| pitfall.verdicts.contains(&failure.fault()));
        if !declared || theirs.is_some() != attempt.failure.is_some() {
            return Ok(Likeness::None);
        }
        // Every endless loop looks like every other.
        let is_telling = |failure: &Failure| failure.fault() != Fault::TimeLimit;
        is_same &= attempt
            .failure
            .as_ref()
            .is_none_or(|failure| is_telling(failure) && theirs == Some(kind(failure)));
    }
    Ok(if is_same { Likeness::Same } else { Likeness::Similar })
}

fn kind(failure: &Failure) -> Vec<u8> {
    match failure {
        Failure::Memory | Failure::Allocation(_) => b"memory".into(),
        _ => format!("{:?}", discriminant(failure)).into(),
    }
}

/// How a pitfall fails on one input, remembered because finding out can take a whole time limit.
fn failure_kind(solver: &Contestant, trial: &Trial) -> Result<Option<Vec<u8>>> {
    let (cache, key) = (
        &solver.oracle.engine.builder.cache,
        solver.program.key.with(solver.oracle.key).with(&trial.input),
    );
    let found = match cache.read(key) {
        Some(found) => found,
        None => {
            let found =
                solver.attempt(trial, &|| false)?.failure.as_ref().map(kind).unwrap_or_default();
            cache.write(key, &found);
            found
        }
    };
    Ok(Some(found).filter(|kind| !kind.is_empty()))
}
