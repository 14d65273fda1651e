//! A problem's cases, checked and with their answers filled in.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::oracle::{Oracle, Trial, slices};
use super::run::framed;
use super::{Exchange, parallel};
use crate::digest::Digest;
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::kit::{Body, Case, Compare, Example, Group, about_group};
use crate::values::wire;

const MOST_FAILED_EXCHANGES: usize = 5;

pub struct Suite<'a> {
    pub cases: Vec<Prepared<'a>>,
}

pub struct Prepared<'a> {
    pub group: &'a Group,
    pub case: &'a Case,
    /// One, unless the case is generated. A stdio case has its exchange instead.
    pub trials: Vec<Trial>,
    pub exchange: Option<Exchange>,
}

impl Prepared<'_> {
    pub fn is_generated(&self) -> bool {
        matches!(self.case.body, Body::Generated(_) | Body::Written(_))
    }
}

impl<'a> Suite<'a> {
    /// Fails with every case that is illegal or that contradicts the reference.
    pub fn prepare(oracle: &Oracle<'a>) -> Result<Self> {
        let (mut cases, mut errors) = (Vec::new(), Vec::new());
        if oracle.problem.is_stdio() {
            cases = exchanges(oracle)?;
        }
        for group in oracle.problem.groups.iter().filter(|_| !oracle.problem.is_stdio()) {
            let active: Vec<&Case> =
                group.cases.iter().filter(|case| !case.is_withdrawn()).collect();
            let (cache, key) = (&oracle.engine.builder.cache, group_key(oracle, &active));
            let trials = match cache.read(key).and_then(|bytes| unpack(&bytes)) {
                Some(trials) => trials,
                None => {
                    oracle.engine.report(&format!("Preparing {}", oracle.problem.title), None);
                    oracle.build_all()?;
                    match work_out(oracle, &active) {
                        Ok(trials) => {
                            cache.write(key, &pack(&trials));
                            trials
                        }
                        Err(error) if error.blame == Blame::Judge => return Err(error),
                        Err(error) => {
                            errors.extend(
                                error
                                    .diagnostics
                                    .into_iter()
                                    .map(|error| about_group(error, &group.name, group.hidden)),
                            );
                            continue;
                        }
                    }
                }
            };
            cases.extend(active.into_iter().zip(trials).map(|(case, trials)| Prepared {
                group,
                case,
                trials,
                exchange: None,
            }));
        }
        errors.dedup();
        if cases.is_empty() && errors.is_empty() {
            let slug = &oracle.problem.slug;
            let diagnostic =
                Diagnostic::new(format!("{slug} has no cases, so there is nothing to judge"));
            let input = if oracle.problem.is_stdio() { "--input FILE" } else { "NAME=VALUE ..." };
            errors.push(
                diagnostic
                    .in_file(format!("cases/{slug}"))
                    .help(format!("add one with `judge case add {slug} {input}`")),
            );
        }
        Error::unless_empty(errors).map(|()| Self { cases })
    }
}

/// The cases of a stdio problem. Each is cached by itself, as any may be large.
fn exchanges<'a>(oracle: &Oracle<'a>) -> Result<Vec<Prepared<'a>>> {
    oracle.checker()?;
    let groups = oracle.problem.groups.iter();
    let cases = groups.flat_map(|group| group.cases.iter().map(move |case| (group, case)));
    let cases = cases.filter_map(|(group, case)| match &case.body {
        Body::Streams(streams) => Some((group, case, streams)),
        _ => None,
    });
    // A reference that is stuck would use up its time on every case, so the first few errors do.
    let failures = AtomicUsize::new(0);
    let prepare = |_, &(group, case, streams): &(&'a Group, &'a Case, _)| {
        let exchange = (failures.load(Ordering::Relaxed) < MOST_FAILED_EXCHANGES)
            .then(|| oracle.exchange(streams));
        Ok(exchange.map(|exchange| match exchange {
            Ok(exchange) => {
                Ok(Prepared { group, case, trials: Vec::new(), exchange: Some(exchange) })
            }
            Err(Error { blame, diagnostics }) => {
                failures.fetch_add(1, Ordering::Relaxed);
                let about = |error| about_group(error, &group.name, group.hidden);
                Err(Error { blame, diagnostics: diagnostics.into_iter().map(about).collect() })
            }
        }))
    };
    let prepared = parallel::map(oracle.engine.settings.jobs, &cases.collect::<Vec<_>>(), prepare)?;
    Error::gather(prepared.into_iter().flatten()).map_err(|mut error| {
        error.diagnostics.dedup();
        error
    })
}

fn group_key(oracle: &Oracle, cases: &[&Case]) -> Digest {
    let describe = |case: &&Case| {
        let mut parts = vec![match &case.body {
            Body::Generated(recipe) => format!("{recipe:?}").into_bytes(),
            _ => case.examples().len().to_le_bytes().into(),
        }];
        for example in case.examples() {
            parts.extend([
                oracle.encode_input(&example.input),
                stated_answer(oracle, example).unwrap_or_default(),
            ]);
        }
        parts
    };
    oracle.key.with(Digest::of_parts(cases.iter().flat_map(describe)))
}

fn stated_answer(oracle: &Oracle, example: &Example) -> Option<Vec<u8>> {
    example.expected.as_ref().map(|(value, _)| wire::encode(oracle.answer_type(), value))
}

fn work_out(oracle: &Oracle, cases: &[&Case]) -> Result<Vec<Vec<Trial>>> {
    let examples: Vec<&Example> = cases.iter().flat_map(|case| case.examples()).collect();
    let mut written = oracle.settle(&examples)?.into_iter();
    let trials = |case: &&Case| match case.body {
        Body::Generated(recipe) => oracle.trials(oracle.generate(recipe)?),
        _ => Ok(written.by_ref().take(case.examples().len()).collect()),
    };
    cases.iter().map(trials).collect()
}

impl Oracle<'_> {
    /// The trial for each example, once it is known to meet `require` and agree with the reference.
    pub fn settle(&self, examples: &[&Example]) -> Result<Vec<Trial>> {
        let inputs: Vec<Vec<u8>> =
            examples.iter().map(|example| self.encode_input(&example.input)).collect();
        let (mut legal, mut errors) = (Vec::new(), Vec::new());
        let broken = self.broken_rules(&slices(&inputs))?;
        for ((example, input), rule) in examples.iter().zip(inputs).zip(broken) {
            match rule {
                Some(rule) => errors.push(self.broken_rule(rule).at(example.input_place.clone())),
                None => legal.push((*example, input)),
            }
        }
        let stated: Vec<Option<Vec<u8>>> =
            legal.iter().map(|(example, _)| stated_answer(self, example)).collect();
        let answers = match self.problem.reference {
            Some(_) => {
                self.answers(&legal.iter().map(|(_, input)| input.as_slice()).collect::<Vec<_>>())?
            }
            None => stated.iter().map(|answer| Ok(answer.clone().unwrap_or_default())).collect(),
        };
        let mut trials = Vec::new();
        for ((example, input), answer) in legal.iter_mut().zip(answers) {
            match answer {
                Ok(expected) => trials.push(Trial { input: std::mem::take(input), expected }),
                Err(error) if example.input_place.line.is_none() => errors.push(error),
                Err(error) => {
                    errors.push(error.help(format!(
                        "mend the reference, or the input at {}",
                        example.input_place
                    )))
                }
            }
        }
        let claims =
            trials.iter().zip(&stated).zip(&legal).filter_map(|((trial, stated), (example, _))| {
                Some(((trial, stated.as_deref()?), example.expected.as_ref()?))
            });
        let (answered, claims): (Vec<_>, Vec<_>) = claims.unzip();
        for ((fault, (value, place)), (trial, _)) in
            self.faults(&answered)?.into_iter().zip(claims).zip(&answered)
        {
            let Some(fault) = fault else { continue };
            let (claimed, answer) = (value.brief(60), self.expected_of(trial).brief(60));
            let message = match self.problem.compare {
                Compare::Checker(_) => {
                    format!("the checker refuses `expected`: {}", fault.message("", self.limits))
                }
                _ => format!("`expected` is {claimed}, but the reference answers {answer}"),
            };
            errors.push(
                Diagnostic::new(message)
                    .at(place.clone())
                    .help("correct whichever is wrong, or leave `expected` out"),
            );
        }
        Error::unless_empty(errors)?;
        // Where several answers are right, reports show the one that the case states.
        for (trial, stated) in trials.iter_mut().zip(stated) {
            if let Some(stated) = stated {
                trial.expected = stated;
            }
        }
        Ok(trials)
    }
}

fn pack(cases: &[Vec<Trial>]) -> Vec<u8> {
    let case = |trials: &Vec<Trial>| {
        framed(trials.iter().flat_map(|trial| [&trial.input[..], &trial.expected]))
    };
    framed(slices(&cases.iter().map(case).collect::<Vec<_>>()))
}

fn unpack(bytes: &[u8]) -> Option<Vec<Vec<Trial>>> {
    fn frames(mut bytes: &[u8]) -> Option<Vec<&[u8]>> {
        let mut frames = Vec::new();
        while let Some((len, rest)) = bytes.split_first_chunk() {
            let frame;
            (frame, bytes) = rest.split_at_checked(u32::from_le_bytes(*len) as usize)?;
            frames.push(frame);
        }
        Some(frames)
    }
    let trial = |pair: &[&[u8]]| Trial { input: pair[0].to_vec(), expected: pair[1].to_vec() };
    frames(bytes)?
        .into_iter()
        .map(|case| Some(frames(case)?.chunks_exact(2).map(trial).collect()))
        .collect()
}
