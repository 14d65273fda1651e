//! What `import` shows a person, and its JSON.

use serde::Serialize;

use super::Invocation;
use super::case::heading;
use super::object::object;
use super::page::{COMMAND, FAINT, Line, PLAIN, Page, STRONG};
use crate::import::{Basis, GroupSummary, Imported, ImportedSolver, Omission};
use crate::judging::Verdict;
use crate::judging::score::rounded;
use crate::kit::formats::Scoring;
use crate::words::{clipped, counted, duration, listed};

pub fn summary(page: &mut Page, imported: &Imported) {
    let Imported { slug, title, .. } = imported;
    heading(
        page,
        true,
        &format!("Imported {} as problems/{slug} and cases/{slug}", clipped(title, 100)),
    );
    let kind = if imported.is_scoring { "scoring" } else { "pass-fail" };
    page.prose_field(2, "package", &format!("{kind}, in the {} format", imported.version));
    page.prose_field(2, "time", &time(imported));
    let output_mib = rounded(imported.output_kib as f64 / 1024.0);
    page.prose_field(
        2,
        "memory",
        &format!("{} MiB, and {output_mib} MiB of output", imported.memory_mib),
    );
    page.prose_field(2, "compare", &comparison(imported));
    if let Some(origin) = &imported.statement {
        page.prose_field(2, "statement", &format!("from {origin}"));
    }
    if !imported.attachments.is_empty() {
        let names =
            imported.attachments.iter().map(|file| file.splitn(3, '/').last().unwrap_or(file));
        let names = clipped(&listed(names, "and"), 300);
        page.prose_field(2, "beside it", &format!("{names}, which `export` does not hand out"));
    }
    page.prose_field(
        2,
        "licence",
        &match imported.license.as_str() {
            "unknown" => "unknown, so ask its owner before you hand it out".to_owned(),
            license => clipped(license, 300),
        },
    );
    if let Some(credit) = &imported.credit {
        page.prose_field(2, "credit", &clipped(credit, 600));
    }
    section(page, "Groups");
    page.table(2, &imported.groups.iter().map(group).collect::<Vec<_>>());
    if !imported.solvers.is_empty() {
        section(page, "Submissions");
        page.table(2, &imported.solvers.iter().map(solver).collect::<Vec<_>>());
    }
    if !imported.left_behind.is_empty() {
        section(page, "Left behind");
        left_behind(page, &imported.left_behind);
    }
}

pub fn next(page: &mut Page, imported: &Imported, invocation: &Invocation) {
    page.line(0, STRONG, "Next");
    for (step, verb) in [("1. Read the statement: ", "show"), ("2. Confirm the import: ", "verify")]
    {
        page.pieces(2, [(PLAIN, step), (COMMAND, &invocation.command(verb, &imported.slug, ""))]);
    }
}

fn section(page: &mut Page, title: &str) {
    page.gap();
    page.line(0, STRONG, title);
}

fn time(imported: &Imported) -> String {
    let basis = match &imported.time.basis {
        Basis::Option => "from --time-limit".to_owned(),
        Basis::File(file) => format!("from {file}"),
        Basis::Slowest(path, ms) => {
            format!(
                "derived from {}, which takes {} here",
                path.trim_start_matches("submissions/"),
                duration(*ms)
            )
        }
    };
    format!("{}, {basis}", duration(imported.time.ms as f64))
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
        (PLAIN, group.name.clone()),
        (PLAIN, counted(group.cases, "case")),
        (PLAIN, format!("{points} point{}", if points == 1.0 { "" } else { "s" })),
        (if notes.is_empty() { PLAIN } else { FAINT }, notes.join(", ")),
    ]
}

fn solver(solver: &ImportedSolver) -> Line {
    let words = solver.verdicts.iter().map(|fault| Verdict::Failed(*fault).words());
    let wanted = match solver.verdicts.len() {
        0 => Verdict::Accepted.words().to_owned(),
        5.. => "any failure".to_owned(),
        _ => listed(words, "or"),
    };
    vec![(PLAIN, solver.file.splitn(3, '/').last().unwrap_or_default().to_owned()), (FAINT, wanted)]
}

/// Neighbours with one reason share a paragraph.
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
    let groups = imported.groups.iter().map(|group| {
        object! {
            name: &group.name,
            cases: group.cases,
            points: group.points,
            scoring: if group.scoring == Scoring::All { "all" } else { "each" },
            hidden: group.hidden,
        }
    });
    let solvers = imported.solvers.iter().map(|solver| {
        let faults = solver.verdicts.iter().copied().map(Verdict::Failed);
        let wanted: Vec<_> =
            faults.chain(solver.verdicts.is_empty().then_some(Verdict::Accepted)).collect();
        object! { submission: &solver.submission, file: &solver.file, wanted: wanted }
    });
    let slowest = match &imported.time.basis {
        Basis::Slowest(path, ms) => Some(object! { submission: path, time_ms: ms }),
        Basis::Option | Basis::File(_) => None,
    };
    object! {
        problem: &imported.slug,
        title: &imported.title,
        package_format: imported.version,
        license: &imported.license,
        credit: &imported.credit,
        limits: object! { time_ms: imported.time.ms, memory_mib: imported.memory_mib, output_kib: imported.output_kib },
        derived_from: slowest,
        validator: &imported.validator,
        statement: &imported.statement,
        attachments: &imported.attachments,
        groups: groups.collect::<Vec<_>>(),
        solvers: solvers.collect::<Vec<_>>(),
        left_behind: &imported.left_behind,
    }
}
