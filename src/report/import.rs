//! What `import` shows a person, and its JSON.

use serde::Serialize;
use serde_json::{Value as Json, json};

use super::Invocation;
use super::case::heading;
use super::page::{Line, Page, Tone::*};
use crate::import::{
    Basis, Exercise, GroupSummary, Imported, ImportedSolver, Omission, Origin, Pasted,
};
use crate::judging::Verdict;
use crate::judging::score::rounded;
use crate::kit::formats::Scoring;
use crate::words::{clipped, counted, duration, listed};

pub fn summary(page: &mut Page, imported: &Imported) {
    let Imported { slug, title, .. } = imported;
    let title = clipped(title, 100);
    heading(page, true, &format!("Imported {title} as problems/{slug} and cases/{slug}"));
    let kind = if imported.is_scoring { "scoring" } else { "pass-fail" };
    match &imported.origin {
        Origin::Page(pasted) => return from_a_page(page, imported, pasted),
        Origin::Cargo(exercise) => page.prose_field(2, "package", &library(exercise)),
        Origin::Package => {
            page.prose_field(2, "package", &format!("{kind}, in the {} format", imported.version))
        }
    };
    page.prose_field(2, "time", &time(imported));
    let output_mib = rounded(imported.output_kib as f64 / 1024.0);
    let memory = format!("{} MiB, and {output_mib} MiB of output", imported.memory_mib);
    page.prose_field(2, "memory", &memory);
    if let Origin::Package = imported.origin {
        page.prose_field(2, "compare", &comparison(imported));
    }
    if let Some(origin) = &imported.statement {
        page.prose_field(2, "statement", &format!("from {origin}"));
    }
    if !imported.attachments.is_empty() {
        let names = imported.attachments.iter().map(|file| in_problem(file));
        let names = clipped(&listed(names, "and"), 300);
        page.prose_field(2, "beside it", &names);
    }
    let licence = match imported.license.as_str() {
        "unknown" => "unknown, so ask its owner before you hand it out".to_owned(),
        license => clipped(license, 300),
    };
    page.prose_field(2, "licence", &licence);
    if let Some(credit) = &imported.credit {
        page.prose_field(2, "credit", &clipped(credit, 600));
    }
    page.section(0, Strong, "Groups");
    page.table(2, &imported.groups.iter().map(group).collect::<Vec<_>>());
    if let Origin::Cargo(exercise) = &imported.origin {
        exercise_parts(page, imported, exercise);
    } else if !imported.solvers.is_empty() {
        page.section(0, Strong, "Submissions");
        page.table(2, &imported.solvers.iter().map(solver).collect::<Vec<_>>());
    }
    if !imported.left_behind.is_empty() {
        page.section(0, Strong, "Left behind");
        left_behind(page, &imported.left_behind);
    }
}

fn from_a_page(page: &mut Page, imported: &Imported, pasted: &Pasted) {
    let examples = imported.groups.iter().map(|group| group.cases).sum();
    page.prose_field(2, "cases", &counted(examples, "example"));
    let order = if pasted.is_unordered { "in any order" } else { "as written" };
    page.prose_field(2, "answers", &format!("compared {order}"));
    page.field(2, "bounds", pasted.bounds.iter().map(|line| vec![(Plain, line.clone())]).collect());
    if !imported.left_behind.is_empty() {
        page.section(0, Strong, "Constraints that are not bounds");
        left_behind(page, &imported.left_behind);
    }
}

pub fn next(page: &mut Page, imported: &Imported, invocation: &Invocation) {
    page.line(0, Strong, "Next");
    if let Origin::Page(_) = imported.origin {
        for (step, verb) in [("1. Write a solution: ", "start"), ("2. Judge it: ", "check")] {
            page.pieces(
                2,
                [(Plain, step), (Command, &invocation.command(verb, &imported.slug, ""))],
            );
        }
        let slug = &imported.slug;
        let more = format!(
            "Only the examples are checked. For more, put a slow but sure solution in problems/{slug}/reference.rs. `judge stress` then compares yours with it on many inputs."
        );
        return page.paragraph(2, &more);
    }
    for (step, verb) in [("1. Read the statement: ", "show"), ("2. Confirm the import: ", "verify")]
    {
        page.pieces(2, [(Plain, step), (Command, &invocation.command(verb, &imported.slug, ""))]);
    }
}

fn time(imported: &Imported) -> String {
    let basis = match &imported.time.basis {
        Basis::Default => "the default".to_owned(),
        Basis::Option => "from --time-limit".to_owned(),
        Basis::File(file) => format!("from {file}"),
        Basis::Slowest(path, ms) => {
            let name = path.trim_start_matches("submissions/");
            format!("derived from {name}, which takes {} here", duration(*ms))
        }
    };
    format!("{}, {basis}", duration(imported.time.ms as f64))
}

fn library(exercise: &Exercise) -> String {
    let mut parts =
        Vec::from_iter(exercise.features.iter().map(|name| format!("the feature `{name}`")));
    parts.extend((exercise.hints > 0).then(|| counted(exercise.hints, "hint")));
    let with = if parts.is_empty() { "" } else { ", with " };
    format!("the Cargo library `{}`{with}{}", exercise.crate_name, listed(parts, "and"))
}

fn exercise_parts(page: &mut Page, imported: &Imported, exercise: &Exercise) {
    page.section(0, Strong, "Code");
    let provided = exercise.provided.iter().map(|file| {
        vec![(Plain, in_problem(file).to_owned()), (Faint, "given to every solution".to_owned())]
    });
    page.table(2, &imported.solvers.iter().map(solver).chain(provided).collect::<Vec<_>>());
    if !exercise.optional_tests.is_empty() {
        page.section(0, Strong, "Optional tests, which are left out");
    }
    for optional in &exercise.optional_tests {
        let tests = match optional.tests.len() {
            0 => "more tests".to_owned(),
            count => format!("{}: {}", counted(count, "test"), listed(&optional.tests, "and")),
        };
        page.paragraph(
            2,
            &format!("The feature `{}` adds {}", optional.feature, clipped(&tests, 600)),
        );
        page.paragraph(
            6,
            &format!("to switch it on, write `{}` at the top of problem.toml", optional.setting),
        );
    }
}

/// A file's path from its problem's folder.
fn in_problem(label: &str) -> &str {
    label.splitn(3, '/').last().unwrap_or(label)
}

fn comparison(imported: &Imported) -> String {
    let how = imported
        .validator
        .as_ref()
        .map_or("tokens".to_owned(), |path| format!("by the checker from {path}/"));
    match imported.flags.as_deref() {
        None => format!("{how}, with the flags in each group.toml"),
        Some([]) => how,
        Some(flags) => format!("{how}, with {}", clipped(&flags.join(" "), 200)),
    }
}

fn group(group: &GroupSummary) -> Line {
    let points = rounded(group.points);
    let notes = [(group.hidden, "hidden"), (group.scoring == Scoring::All, "all or nothing")];
    let notes: Vec<&str> =
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
    vec![
        (Plain, group.name.clone()),
        (Plain, counted(group.cases, "case")),
        (Plain, format!("{points} point{}", if points == 1.0 { "" } else { "s" })),
        (if notes.is_empty() { Plain } else { Faint }, notes.join(", ")),
    ]
}

fn solver(solver: &ImportedSolver) -> Line {
    let words = solver.verdicts.iter().map(|fault| Verdict::Failed(*fault).words());
    let wanted = match solver.verdicts.len() {
        0 => Verdict::Accepted.words().to_owned(),
        5.. => "any failure".to_owned(),
        _ => listed(words, "or"),
    };
    vec![(Plain, in_problem(&solver.file).to_owned()), (Faint, wanted)]
}

/// Files in a row that have the same reason share a paragraph.
fn left_behind(page: &mut Page, omissions: &[Omission]) {
    for alike in omissions.chunk_by(|a, b| a.reason == b.reason) {
        let folder =
            alike[0].path.trim_end_matches('/').rfind('/').map_or("", |at| &alike[0].path[..=at]);
        let others =
            alike[1..].iter().map(|one| one.path.strip_prefix(folder).unwrap_or(&one.path));
        let paths = listed([alike[0].path.as_str()].into_iter().chain(others), "and");
        page.paragraph(2, &clipped(&paths, 1000));
        page.paragraph(6, &alike[0].reason);
    }
}

pub fn json(imported: &Imported) -> impl Serialize + '_ {
    #[derive(Serialize)]
    struct Limits {
        time_ms: u64,
        memory_mib: u64,
        output_kib: u64,
    }
    #[derive(Serialize)]
    struct Submission<'a> {
        submission: &'a str,
        file: &'a str,
        wanted: Vec<Verdict>,
    }
    #[derive(Serialize)]
    struct Import<'a> {
        problem: &'a str,
        title: &'a str,
        package_format: &'a str,
        license: &'a str,
        credit: &'a Option<String>,
        limits: Limits,
        derived_from: Option<Json>,
        validator: &'a Option<String>,
        statement: &'a Option<String>,
        attachments: &'a [String],
        groups: &'a [GroupSummary],
        solvers: Vec<Submission<'a>>,
        left_behind: &'a [Omission],
        #[serde(flatten)]
        exercise: Option<&'a Exercise>,
    }
    let solvers = imported.solvers.iter().map(|solver| {
        let faults = solver.verdicts.iter().copied().map(Verdict::Failed);
        let wanted =
            faults.chain(solver.verdicts.is_empty().then_some(Verdict::Accepted)).collect();
        Submission { submission: &solver.submission, file: &solver.file, wanted }
    });
    let slowest = match &imported.time.basis {
        Basis::Slowest(path, ms) => Some(json!({ "submission": path, "time_ms": ms })),
        Basis::Default | Basis::Option | Basis::File(_) => None,
    };
    let Imported { memory_mib, output_kib, .. } = *imported;
    Import {
        problem: &imported.slug,
        title: &imported.title,
        package_format: imported.version,
        license: &imported.license,
        credit: &imported.credit,
        limits: Limits { time_ms: imported.time.ms, memory_mib, output_kib },
        derived_from: slowest,
        validator: &imported.validator,
        statement: &imported.statement,
        attachments: &imported.attachments,
        groups: &imported.groups,
        solvers: solvers.collect(),
        left_behind: &imported.left_behind,
        exercise: if let Origin::Cargo(exercise) = &imported.origin {
            Some(exercise)
        } else {
            None
        },
    }
}
