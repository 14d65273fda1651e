//! Refuses random inputs that are mostly the same, since they test far less than their count says.
//!
//! It happens when `require` refuses nearly every draw, so that only trivial inputs get through.

use std::collections::BTreeMap;

use crate::error::{Diagnostic, Error, Result};
use crate::judging::{Generator, Inputs, Judge, Prepared, Trial};
use crate::kit::{Body, Function, Notation, Problem};
use crate::values::Value;
use crate::values::domain::{Domain, row_len};
use crate::words::{counted, grouped};

/// At least one in this many inputs must be new.
const MOST_COPIES: usize = 4;
/// Long runs repeat the small inputs by design, so no more different inputs than this are asked for.
const ENOUGH_DIFFERENT: usize = 25;
/// At least one in this many values of a list, string or tree must not be empty.
const MOST_EMPTY: usize = 10;

pub fn check(judge: &Judge, cases: &[&Prepared]) -> Result<()> {
    let mut errors = Vec::new();
    for prepared in cases {
        let content = prepared.content.revealed();
        judge.check_repeatable(&content.trials, &content.case.place)?;
        let Body::Generated(recipe) = &content.case.body else { continue };
        let generator = judge.generator()?;
        // The random inputs come last, and the others never repeat.
        let random = &content.trials[content.trials.len().saturating_sub(recipe.random)..];
        let finding =
            too_few_different(generator, random)?.or_else(|| empty(generator.function, random));
        if let Some(finding) = finding {
            let message =
                format!("the random inputs of {} are mostly the same: {finding}", prepared.id);
            let help = help(judge.problem, generator.function);
            errors.push(Diagnostic::new(message).at(content.case.place.clone()).help(help));
        }
    }
    Error::unless_empty(errors)
}

fn too_few_different(generator: &Generator, trials: &[Trial]) -> Result<Option<String>> {
    let mut copies: BTreeMap<_, usize> = BTreeMap::new();
    for trial in trials {
        *copies.entry(trial.input.bytes()?).or_default() += 1;
    }
    let too_many = copies.len() * MOST_COPIES + 1;
    let Some((commonest, count)) = copies.iter().max_by_key(|(_, count)| **count) else {
        return Ok(None);
    };
    if copies.len() >= ENOUGH_DIFFERENT || trials.len() < too_many {
        return Ok(None);
    }
    // Repeats are unavoidable when there are few legal inputs.
    let mut legal = Inputs::smallest(generator);
    if legal.take(too_many)?.len() < too_many && legal.is_complete() {
        return Ok(None);
    }
    Ok(Some(format!(
        "there {} only {} among the {}, and {} of them are {}",
        if copies.len() == 1 { "is" } else { "are" },
        counted(copies.len(), "different input"),
        grouped(trials.len()),
        grouped(*count),
        generator.function.show_input(&commonest.to_vec().into()).brief(),
    )))
}

/// Finds a parameter that is nearly always empty, even if the inputs as a whole are different.
fn empty(function: &Function, trials: &[Trial]) -> Option<String> {
    let Domain::Tuple(domains) = &function.domain else { return None };
    let mut empties = vec![0; domains.len()];
    for trial in trials {
        for (count, value) in empties.iter_mut().zip(function.decode_input(&trial.input).items()) {
            *count += usize::from(*value == Value::None || row_len(value) == 0);
        }
    }
    let mut parameters = function.signature.names().zip(domains).zip(empties);
    let ((name, _), count) = parameters.find(|((_, domain), count)| {
        can_hold_items(domain) && (trials.len() - count + 1) * MOST_EMPTY <= trials.len()
    })?;
    Some(format!("`{name}` is empty in {} of the {}", grouped(count), grouped(trials.len())))
}

fn can_hold_items(domain: &Domain) -> bool {
    match domain {
        Domain::Str { len, .. }
        | Domain::List { len, .. }
        | Domain::Keyed { len, .. }
        | Domain::Tree { len, .. } => len.max != Some(0),
        Domain::Option(inner) => can_hold_items(inner),
        _ => false,
    }
}

fn help(problem: &Problem, function: &Function) -> String {
    if problem.class().is_some() {
        return "a call at which the reference panics is left out, so check where it does, narrow the bounds under [input], or write generate.rs".to_owned();
    }
    let file = problem.label("generate.rs");
    let advice = match function.generator {
        Some(_) => format!("make {file} use `rng` to build varied inputs that are legal"),
        None => format!(
            "write {file}, with a `pub fn generate(rng: &mut Rng, size: usize)` that returns a legal input"
        ),
    };
    format!(
        "{advice}. A random input that breaks the bounds or `require` is dropped, so only trivial ones may be left. If few inputs are legal, narrow the bounds under [input]"
    )
}
