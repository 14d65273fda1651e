//! Cases from a generator as they are handed out: the generator, and digests of what it makes.

use super::case_text::{lines, quoted};
use crate::blob::KEPT_BYTES;
use crate::error::{Diagnostic, Result};
use crate::judging::{Suite, Trial};
use crate::kit::formats::Fingerprint;
use crate::kit::{Case, Exact, Problem, Series, SourceSet, is_own_group};
use crate::words::grouped;

const SMALLER: &str = "lower `size` or `random`, hide the group, or export `--with-reference`";

/// The keys that say which inputs a series has.
pub(super) fn recipe(series: &Series) -> Vec<String> {
    lines([
        ("generator", series.name.as_deref().map(quoted)),
        ("size", series.size.map(|size| size.to_string())),
        ("random", Some(series.random.to_string())),
        ("seed", (series.seed > 0).then(|| series.seed.to_string())),
    ])
}

/// The key `digests`, unless an answer that must be written out does not fit in `most_bytes`.
pub(super) fn digests(
    problem: &Problem,
    trials: &[Trial],
    most_bytes: u64,
) -> Result<Option<String>> {
    let mut text = "digests = [\n".to_owned();
    for trial in trials {
        let written = |most| {
            let answer = Some(&trial.expected).filter(|answer| answer.size() <= most)?;
            Some(format!("expected = {}", problem.notation().write_answer(answer, most)?))
        };
        let answer = match (&trial.fingerprint, Exact::of(problem, &trial.flags)) {
            (Some(known), _) => Some(fingerprint(known)),
            (None, None) => written(most_bytes),
            (None, Some(exact)) => match written(KEPT_BYTES) {
                None => Some(fingerprint(&exact.fingerprint(&trial.expected)?)),
                short => short,
            },
        };
        let Some(answer) = answer.filter(|_| text.len() as u64 <= most_bytes) else {
            return Ok(None);
        };
        text += &format!("  {{ input = \"{}\", {answer} }},\n", trial.input.digest()?);
    }
    Ok(Some(text + "]"))
}

pub(super) fn too_large(case: &Case) -> Diagnostic {
    let message = "this case's answers do not fit in a case file, and a digest works only where an answer is compared exactly";
    Diagnostic::new(message).at(case.place.clone()).help(SMALLER)
}

fn fingerprint(Fingerprint { sha256, bytes, items, parts, start }: &Fingerprint) -> String {
    let [sha256, parts, start] = [sha256, parts, start].map(|text| quoted(text));
    format!(
        "answer = {{ sha256 = {sha256}, bytes = {bytes}, items = {items}, parts = {parts}, start = {start} }}"
    )
}

/// Those that the handed-out cases use. With the reference, all but the hidden groups' own.
pub(super) fn generators(problem: &Problem, with_reference: bool) -> Vec<&SourceSet> {
    let groups = problem.groups.iter().filter(|group| !is_own_group(&group.name));
    let cases = groups.filter_map(|group| group.cases.shown()).flatten();
    let used: Vec<&str> = cases.filter_map(|case| Some(&*case.series()?.generator)).collect();
    let is_unnamed = |generator: &SourceSet| generator.label() == problem.label("generate.rs");
    let is_handed_out = |generator: &&SourceSet| {
        used.contains(&generator.label())
            || (with_reference && (is_unnamed(generator) || !problem.hides_inputs_from(generator)))
    };
    problem.generators.iter().filter(is_handed_out).collect()
}

/// What an instructor may not expect of the handout.
pub(super) fn warnings(problem: &Problem, suite: &Suite, with_reference: bool) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for generator in generators(problem, with_reference) {
        if problem.hides_inputs_from(generator) {
            let message = "this generator is handed out, and a hidden group uses it too, so anyone who guesses that group's `size` and `seed` can make its inputs";
            let help = "give the hidden group a generator of its own, or a long random `seed`";
            warnings.push(Diagnostic::new(message).in_file(generator.label()).help(help));
        }
    }
    let cases = suite.cases().filter(|case| !with_reference && !is_own_group(&case.group.name));
    for content in cases.filter_map(|case| case.content.shown()) {
        let is_bulky = |trial: &&Trial| {
            trial.is_outlined(&trial.expected) && Exact::of(problem, &trial.flags).is_none()
        };
        let bytes: u64 =
            content.trials.iter().filter(is_bulky).map(|one| one.expected.size()).sum();
        if bytes > 0 {
            let message = format!(
                "this case's answers, {} KiB or more, are written out in full, because a digest works only where an answer is compared exactly",
                grouped(bytes >> 10)
            );
            warnings.push(Diagnostic::new(message).at(content.case.place.clone()).help(SMALLER));
        }
    }
    warnings
}
