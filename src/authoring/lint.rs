//! Weaknesses in a problem that deserve a warning, but do not cause wrong verdicts.

use std::collections::{HashMap, HashSet};

use crate::error::{Diagnostic, Result};
use crate::judging::{Prepared, Trial};
use crate::kit::formats::Scoring;
use crate::kit::{Function, Interface, Kit, Problem, Signature, files, project};
use crate::values::Value;
use crate::values::domain::{CallBounds, Domain, Len, row_len};
use crate::words::listed;

pub(super) fn duplicate_cases(problem: &Problem, cases: &[&Prepared]) -> Result<Vec<Diagnostic>> {
    let mut first_with = HashMap::new();
    let mut warnings = Vec::new();
    for Prepared { id, group, content } in cases {
        let content = content.revealed();
        if content.case.is_generated() {
            continue;
        }
        // A subtask repeats the easier ones' files on purpose, so that its points depend on them.
        let is_subtask = problem.notation().takes_files() && group.scoring == Scoring::All;
        let scope = is_subtask.then_some(&group.name);
        let first = *first_with.entry((scope, content.trials[0].input.digest()?)).or_insert(id);
        if first != id {
            let warning = Diagnostic::new(format!("{id} has the same input as {first}"));
            warnings.push(
                warning.at(content.case.place.clone()).help("withdraw one, or change its input"),
            );
        }
    }
    Ok(warnings)
}

/// A generator that ignores `rng` makes the same input every time.
pub(super) fn identical_inputs(cases: &[&Prepared]) -> Result<Vec<Diagnostic>> {
    let mut warnings = Vec::new();
    for Prepared { id, content, .. } in cases {
        let content = content.revealed();
        let Some(series) = content.case.series().filter(|series| series.random > 1) else {
            continue;
        };
        let digests = content.trials.iter().map(|trial| trial.input.digest());
        if digests.collect::<Result<HashSet<_>>>()?.len() == 1 {
            let warning = Diagnostic::new(format!("the inputs of {id} are all the same"));
            let help = format!("set `random = 1`, or make {} use `rng`", series.generator);
            warnings.push(warning.at(content.case.place.clone()).help(help));
        }
    }
    Ok(warnings)
}

pub(super) fn unreached_bounds(function: &Function, cases: &[&Prepared]) -> Option<Diagnostic> {
    let Function { domain, signature, .. } = function;
    let trials = cases.iter().flat_map(|prepared| &prepared.content.revealed().trials);
    let missed_by = |trials: &[&Trial]| {
        let inputs = Vec::from_iter(trials.iter().map(|trial| function.decode_input(&trial.input)));
        let inputs = Vec::from_iter(&inputs);
        let mut unreached = Vec::new();
        match &signature.class {
            Some(class) => in_calls(class, domain, inputs, &mut unreached),
            None => in_parameters("", signature, domain, &inputs, &mut unreached),
        }
        unreached
    };
    // Large inputs are decoded one at a time.
    let (large, small): (Vec<&Trial>, Vec<_>) = trials.partition(|trial| trial.input.is_large());
    let mut unreached = missed_by(&small);
    for missed in large.chunks(1).map(missed_by) {
        unreached.retain(|bound| missed.contains(bound));
    }
    let diagnostic = Diagnostic::new(format!("no case reaches {}", listed(&unreached, "or")))
        .in_file(&function.file);
    (!unreached.is_empty())
        .then(|| diagnostic.help("add a case there, or `boundary = 20` to a [[generated]] one"))
}

fn in_calls(class: &Interface, domain: &Domain, inputs: Vec<&Value>, out: &mut Vec<String>) {
    let Domain::Calls(bounds) = domain else { return };
    for (index, (method, domain)) in class.methods.iter().zip(&bounds.methods).enumerate() {
        let calls =
            inputs.iter().flat_map(|calls| calls.items()).filter(|call| call.tag() == index);
        let name = &method.name;
        match Vec::from_iter(calls.map(Value::payload)).as_slice() {
            [] => out.push(format!("a legal call to `{name}`")),
            calls => in_parameters(&format!("{name}."), method, domain, calls, out),
        }
    }
    collect_unreached("calls", domain, inputs, out);
}

fn in_parameters(
    prefix: &str,
    signature: &Signature,
    domain: &Domain,
    inputs: &[&Value],
    out: &mut Vec<String>,
) {
    let Domain::Tuple(domains) = domain else { return };
    for (index, (name, domain)) in signature.names().zip(domains).enumerate() {
        let values = inputs.iter().filter_map(|input| input.items().get(index)).collect();
        collect_unreached(&format!("{prefix}{name}"), domain, values, out);
    }
}

fn collect_unreached(name: &str, domain: &Domain, mut values: Vec<&Value>, out: &mut Vec<String>) {
    values.retain(|value| **value != Value::None);
    let mut ends = |ends: [Value; 2]| {
        out.extend(
            ends.iter().filter(|end| !values.contains(end)).map(|end| format!("{name} = {end}")),
        );
    };
    let lengths = |len: &Len, measure: fn(&Value) -> usize, out: &mut Vec<String>| {
        let ends = len.max.into_iter().flat_map(|max| [len.min, max]);
        let missed = ends.filter(|end| values.iter().all(|value| measure(value) != *end));
        out.extend(missed.map(|end| format!("{name} of length {end}")));
    };
    let items = || values.iter().flat_map(|value| value.items()).collect();
    match domain {
        Domain::Int { min, max, declared: true } => ends([*min, *max].map(Value::Int)),
        Domain::Float { range: Some((min, max)), .. } => ends([*min, *max].map(Value::Float)),
        Domain::Str { len, .. } | Domain::Calls(CallBounds { len, .. }) => {
            lengths(len, row_len, out)
        }
        Domain::List { len, item, .. } | Domain::Tree { len, item } => {
            let nodes =
                |tree: &Value| tree.items().iter().filter(|slot| **slot != Value::None).count();
            lengths(len, if matches!(domain, Domain::Tree { .. }) { nodes } else { row_len }, out);
            collect_unreached(&format!("{name}[_]"), item, items(), out);
        }
        Domain::Tuple(fields) => {
            for (index, field) in fields.iter().enumerate() {
                let parts = values.iter().filter_map(|value| value.items().get(index)).collect();
                collect_unreached(&format!("{name}.{index}"), field, parts, out);
            }
        }
        Domain::Keyed { len, .. } => lengths(len, row_len, out),
        Domain::Option(inner) => collect_unreached(name, inner, values, out),
        _ => {}
    }
    out.dedup();
}

/// Files that are missing, or that are there but do nothing.
pub(super) fn loose_ends(kit: &Kit, problem: &Problem) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut warn = |file: &str, message: String, help: &str| {
        warnings.push(Diagnostic::new(message).in_file(problem.label(file)).help(help))
    };
    if !kit.path(&problem.label("statement.md")).exists() {
        warn("statement.md", "the problem has no statement".into(), "write this file");
    }
    let is_project = |name: &str| project::is_project(&kit.path(&problem.label(name)));
    let is_rootless = |name: &str| kit.path(&problem.label(name)).is_dir() && !is_project(name);
    let has_checker = problem.notation().checker().is_some();
    for file in kit.entries(&problem.label("")).unwrap_or_default() {
        match problem.languages.split(&file).map_or(file.as_str(), |(stem, _)| stem) {
            "checker" if !has_checker => {
                let help = "set `compare = \"checker\"` in problem.toml";
                warn(&file, "this checker is not used".into(), help)
            }
            "reference" | "starter" if is_rootless(&file) => {
                let help = "give it a lib.rs, main.rs or mod.rs, at its top or in src/";
                warn(&file, "this folder is not used".into(), help)
            }
            "starter" if !["starter", "starter.rs"].contains(&file.as_str()) => {
                let help = "a problem's own starter is in Rust; languages.toml has the others";
                warn(&file, "this starter is not used".into(), help)
            }
            "reference"
                if problem.reference.is_none()
                    && ["reference", "reference.rs"].contains(&file.as_str()) =>
            {
                let help = "write a solution in it, however slow, as long as it is right";
                warn(&file, "this reference is still `todo!()`, so it is not used".into(), help)
            }
            "reference" if problem.reference.is_none() => {
                let help =
                    "a function's reference is reference.rs; other languages go in approaches/";
                warn(&file, "this reference is not used".into(), help)
            }
            _ => {}
        }
    }
    if let Some(name) = problem.function().and_then(|function| function.signature.unchecked()) {
        let message = format!("only the returned value is checked, not what happens to `{name}`");
        warn("problem.toml", message, &format!("add `also_check = \"{name}\"` if that matters"));
    }
    let approaches: Vec<_> = problem.approaches.iter().map(|one| &one.name).collect();
    let pitfalls: Vec<_> = problem.pitfalls.iter().map(|one| &one.name).collect();
    for (folder, table, names) in
        [("approaches", "approach", approaches), ("pitfalls", "pitfall", pitfalls)]
    {
        for file in kit.entries(&problem.label(folder)).unwrap_or_default() {
            let stem = problem.languages.split(&file).map(|(stem, _)| stem);
            let stem = stem.or(is_project(&format!("{folder}/{file}")).then_some(file.as_str()));
            if let Some(name) = stem.filter(|stem| names.iter().all(|name| name != stem)) {
                let help = format!("list it in problem.toml: [[{table}]] with name = \"{name}\"");
                let message = "this solver is not listed, so it was not verified";
                warn(&format!("{folder}/{file}"), message.into(), &help);
            }
        }
    }
    let is_handout = kit.path(super::manifest::MANIFEST).exists();
    for slug in problem.related.iter().filter(|slug| !is_handout && kit.slug_named(slug).is_none())
    {
        let message = format!("the related problem `{slug}` is not in this kit");
        warn("problem.toml", message, &kit.suggest(slug));
    }
    let folder = format!("cases/{}", problem.slug);
    if problem.tests().is_some() {
        warnings.extend(unused_test_files(kit, problem, &folder));
        return warnings;
    }
    for name in kit.entries(&folder).unwrap_or_default() {
        let label = format!("{folder}/{name}");
        if problem.groups.iter().all(|group| group.label != label) {
            let diagnostic = Diagnostic::new("this is not a case file, so it is not judged");
            let help = format!("a group is a .toml file directly in {folder}/");
            warnings.push(diagnostic.in_file(label).help(help));
        }
    }
    warnings
}

fn unused_test_files(kit: &Kit, problem: &Problem, folder: &str) -> Vec<Diagnostic> {
    let judged = problem.groups.iter().filter(|group| group.size() > 0);
    let used = judged.flat_map(|group| &group.tests).flat_map(|tests| tests.revealed().files());
    let used: Vec<&String> = used.map(|file| &file.label).collect();
    let mut labels = files::walk(kit.root(), folder);
    labels.retain(|label| !used.contains(&label) && files::stem(label, "toml").is_none());
    let warning = |label| {
        let help = format!("a group is a .rs file directly in {folder}/, with a `#[test]` in it");
        Diagnostic::new("no test that is judged is in this file, or uses it")
            .in_file(label)
            .help(help)
    };
    labels.into_iter().map(warning).collect()
}

/// Folders of cases that no problem reads.
pub fn orphan_cases(kit: &Kit) -> Vec<Diagnostic> {
    let mut names = kit.entries("cases").unwrap_or_default();
    names.retain(|name| !kit.slugs().contains(name));
    let warning = |name: &String| {
        let diagnostic = Diagnostic::new("no problem reads these cases");
        diagnostic.in_file(format!("cases/{name}")).help(kit.suggest(name))
    };
    names.iter().map(warning).collect()
}
