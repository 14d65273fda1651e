//! Names a mistake by finding the pitfall that behaves as the learner's solver does.

use std::collections::HashSet;
use std::mem::discriminant;
use std::ops::ControlFlow;

use crate::build::Profile;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::Result;
use crate::judging::{
    Attempt, CaseDetail, Diagnosis, Failure, Inputs, Judge, Processes, Solver, Trial, parallel,
};
use crate::kit::formats::Fault;
use crate::kit::{Deferred, Pitfall, Shown};

/// Of the cases that failed, and of those that passed, at most this many are compared.
const MOST_CASES: usize = 30;
/// Running a pitfall into a limit is slow, so fewer of those failures are.
const MOST_LIMIT_FAILURES: usize = 4;
const SMALLEST_PROBES: usize = 50;
const RANDOM_PROBES: usize = 20;
/// To rule out chance, the two must agree on this many answers, and not always the same one.
const FEWEST_AGREEING: usize = 3;

/// What the learner's solver did on one input.
struct Evidence {
    trial: Trial,
    failure: Option<Failure>,
    answer: Option<Deferred>,
}

impl Evidence {
    fn of(judge: &Judge, trial: &Trial, attempt: &Attempt) -> Self {
        let expected = || trial.show_expected(judge.problem);
        let answer = match &attempt.failure {
            None => Some(attempt.actual.clone().unwrap_or_else(expected)),
            Some(failure) if failure.fault() == Fault::WrongAnswer => attempt.actual.clone(),
            Some(_) => None,
        };
        Self { trial: trial.clone(), failure: attempt.failure.clone(), answer }
    }

    /// Whether it has an answer or a panic, which say far more than a limit or a crash does.
    fn has_detail(&self) -> bool {
        self.answer.is_some() || matches!(self.failure, Some(Failure::Panic { .. }))
    }

    fn likeness(&self, pitfall: &Pitfall, theirs: &Attempt) -> Likeness {
        let without_numbers = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        let same_if = |agree| if agree { Likeness::Same } else { Likeness::None };
        let (Some(ours), Some(failure)) = (&self.failure, &theirs.failure) else {
            return same_if(self.failure.is_none() && theirs.failure.is_none());
        };
        match (&self.answer, ours, failure) {
            (Some(answer), ..) => same_if(
                failure.fault() == Fault::WrongAnswer
                    && theirs.actual.as_ref().is_some_and(|actual| actual.is_like(answer)),
            ),
            (_, Failure::Panic { message: ours, .. }, Failure::Panic { message, .. }) => {
                same_if(without_numbers(ours) == without_numbers(message))
            }
            _ if self.has_detail() || !pitfall.verdicts.contains(&ours.fault()) => Likeness::None,
            // Every endless loop looks like every other, and so do most crashes.
            (_, Failure::Time | Failure::Idle | Failure::Crashed { .. }, _) => Likeness::Similar,
            _ if discriminant(ours) == discriminant(failure) => Likeness::Same,
            _ if [ours.fault(), failure.fault()] == [Fault::MemoryLimit; 2] => Likeness::Same,
            _ => Likeness::Similar,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    None,
    /// Both fail on the same cases, which another wrong solver might do too.
    Similar,
    Same,
}

/// `details` are the learner's results on the cases that may be shown.
pub(super) fn diagnose(
    judge: &Judge,
    learner: &Solver,
    details: &[&CaseDetail],
) -> Result<Option<Diagnosis>> {
    let faults: Vec<Fault> =
        details.iter().filter_map(|one| Some(one.failure()?.fault())).collect();
    let could_match = |pitfall: &&Pitfall| {
        pitfall.says.is_some()
            && faults.iter().any(|fault| pitfall.verdicts.contains(fault))
            && judge.engine.lacks_tools(judge.problem, &pitfall.source).is_none()
    };
    let pitfalls: Vec<&Pitfall> = judge.problem.pitfalls.iter().filter(could_match).collect();
    if pitfalls.is_empty() {
        return Ok(None);
    }
    judge.engine.report("Looking for a known mistake", None);
    let Some((evidence, ceiling)) = gather(judge, learner, details)? else { return Ok(None) };
    let likeness = |_, pitfall: &&Pitfall| {
        let built = judge.build(&pitfall.source, Profile::Optimised)?;
        let Some(solver) = built.ready() else { return Ok(Likeness::None) };
        Ok(compare(judge, &solver, pitfall, &evidence)?.min(ceiling))
    };
    let likenesses = parallel::map(judge.engine.settings.jobs, &pitfalls, likeness)?;
    let best = likenesses.iter().copied().max().filter(|best| *best > Likeness::None);
    let matches = pitfalls.iter().zip(likenesses).filter(|(_, likeness)| Some(*likeness) == best);
    // Two pitfalls that match equally cannot be told apart.
    let [(pitfall, likeness)] = matches.collect::<Vec<_>>()[..] else { return Ok(None) };
    Ok(Some(Diagnosis {
        pitfall: pitfall.name.clone(),
        says: pitfall.says.as_deref().unwrap_or_default().trim().to_owned(),
        is_sure: likeness == Likeness::Same,
        is_by_answers: faults.contains(&Fault::WrongAnswer),
    }))
}

/// Whether a diagnosis could not tell a solver, with these results, from a pitfall.
pub fn behaves_like(
    judge: &Judge,
    solver: &Solver,
    details: &[&CaseDetail],
    pitfall: &Pitfall,
) -> Result<bool> {
    let Some((evidence, _)) = gather(judge, solver, details)? else { return Ok(false) };
    let Some(other) = judge.build(&pitfall.source, Profile::Optimised)?.ready() else {
        return Ok(false);
    };
    Ok(compare(judge, &other, pitfall, &evidence)? == Likeness::Same)
}

/// What to compare, and the most that agreeing on it can show. Absent if it can show nothing.
fn gather(
    judge: &Judge,
    learner: &Solver,
    details: &[&CaseDetail],
) -> Result<Option<(Vec<Evidence>, Likeness)>> {
    let mut failures: Vec<_> = details.iter().filter(|one| one.failure().is_some()).collect();
    failures.sort_by_cached_key(|one| {
        (one.trial.as_ref().map(|trial| trial.input.size()), one.input.as_deref().map(Shown::size))
    });
    let evidence =
        |one: &&CaseDetail| Some(Evidence::of(judge, one.trial.as_ref()?, one.attempt.as_ref()?));
    let failed = || failures.iter().copied().filter_map(evidence);
    let passed =
        details.iter().filter(|one| one.failure().is_none()).filter_map(evidence).take(MOST_CASES);
    let mut all: Vec<Evidence> = failed().filter(Evidence::has_detail).take(MOST_CASES).collect();
    let is_by_answers = !all.is_empty();
    all.extend(passed);
    if is_by_answers {
        // A kit that cannot generate inputs is diagnosed on its cases alone.
        let mut probes = probes(judge).unwrap_or_default();
        let mut seen: HashSet<_> = all.iter().map(|one| one.trial.input.digest().ok()).collect();
        probes.retain(|probe| seen.insert(probe.input.digest().ok()));
        learner.attempt_each(&probes, Processes::Shared, Cancel::never(), |index, attempt| {
            let found = Evidence::of(judge, &probes[index], &attempt);
            if !found.has_detail() {
                return ControlFlow::Break(());
            }
            all.push(found);
            ControlFlow::Continue(())
        })?;
    }
    let answers: Vec<&Shown> = all.iter().filter_map(|one| one.answer.as_deref()).collect();
    let are_varied = answers.iter().any(|answer| !answer.is_like(answers[0]));
    // Giving nothing, or always the same, resembles too many mistakes.
    if answers.is_empty() || (is_by_answers && !are_varied) {
        return Ok(None);
    }
    let is_enough = are_varied && answers.len() >= FEWEST_AGREEING;
    all.extend(failed().take(if is_by_answers { 0 } else { MOST_LIMIT_FAILURES }));
    Ok(Some((all, if is_enough { Likeness::Same } else { Likeness::Similar })))
}

fn probes(judge: &Judge) -> Result<Vec<Trial>> {
    let generator = judge.generator()?;
    let mut inputs = Inputs::smallest(generator).take(SMALLEST_PROBES)?;
    let sizes = (0..RANDOM_PROBES).map(|index| (index, 2 * index + 1));
    inputs.extend(generator.random_inputs(0, sizes)?);
    judge.reference()?.trials(inputs)
}

/// The least likeness on any input. Each is cached, as finding out can take a whole time limit.
fn compare(
    judge: &Judge,
    solver: &Solver,
    pitfall: &Pitfall,
    evidence: &[Evidence],
) -> Result<Likeness> {
    let cache = judge.engine.cache();
    let basis = solver.key().with(judge.key).with(Digest::of_value(&pitfall.verdicts));
    let mut least = Likeness::Same;
    let mut unknown: Vec<(&Evidence, Digest)> = Vec::new();
    for one in evidence {
        let failure = one.failure.as_ref().map(Failure::without_place);
        let key = basis
            .with(one.trial.digest()?)
            .with(Digest::of_value(&(failure, one.answer.as_deref())));
        match cache.read(key).as_deref() {
            Some([0]) => return Ok(Likeness::None),
            Some([1]) => least = Likeness::Similar,
            Some(_) => {}
            None => unknown.push((one, key)),
        }
    }
    let is_quick = evidence.iter().all(Evidence::has_detail);
    let processes = if is_quick { Processes::Shared } else { Processes::Apart };
    // Most pitfalls differ on the first input already.
    let (first, rest) = unknown.split_at(unknown.len().min(1));
    for share in [first, rest] {
        let trials: Vec<Trial> = share.iter().map(|(one, _)| one.trial.clone()).collect();
        solver.attempt_each(&trials, processes, Cancel::never(), |index, attempt| {
            let (one, key) = share[index];
            let likeness = one.likeness(pitfall, &attempt);
            cache.write(key, &[likeness as u8]);
            least = least.min(likeness);
            if least == Likeness::None { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if least == Likeness::None {
            break;
        }
    }
    Ok(least)
}
