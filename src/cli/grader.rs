//! The commands that grade a class, or set grading up.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::arguments::{Ci, Grade, Merge};
use super::instructor::chosen_slugs;
use super::session::Session;
use crate::authoring::ci::{self, Service};
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::grading::roster::Roster;
use crate::grading::{self, Gradebook, Manifest, Row, Store, adjustments};
use crate::judging::parallel;
use crate::kit::{Problem, files};
use crate::report::grading::Feedback;
use crate::report::{self, html, sheets};

pub fn grade(session: &mut Session, arguments: &Grade) -> Result<()> {
    let kit = session.kit()?;
    let slugs = chosen_slugs(&kit, &[], arguments.assignment.as_deref())?;
    let problems = Error::gather(slugs.iter().map(|slug| Problem::load(&kit, slug)))?;
    let column = arguments.column.as_deref().or(arguments.assignment.as_deref()).unwrap_or("judge");
    let read_roster = |path| Roster::read(path, column, kit.guesses());
    let roster = arguments.roster.as_deref().map(read_roster).transpose()?;
    let read_adjustments = |path| adjustments::read(path, kit.guesses());
    let adjustments = arguments.adjust.as_deref().map(read_adjustments).transpose()?;
    let assignment =
        arguments.assignment.as_deref().map(|name| kit.assignment(name)).transpose()?;
    let resolved = |path: &std::path::Path| {
        path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_default()
    };
    if resolved(&arguments.out).starts_with(resolved(&arguments.submissions)) {
        return Err(Diagnostic::new("the results would be inside the submissions")
            .help("give `--out` a folder elsewhere")
            .into());
    }
    let engine = match arguments.allow_unsandboxed {
        true => session.engine()?,
        false => session.confined_engine(
            "`judge doctor` says how to fix it; `--allow-unsandboxed` grades anyway",
        )?,
    };
    let request = grading::GradingJob {
        submissions: &arguments.submissions,
        problems: &problems,
        roster,
        shard: arguments.shard,
        reveal: arguments.reveal,
        render: report::grading::render,
        release_hidden: arguments.release_hidden,
        fresh: arguments.fresh,
        adjustments,
        late_penalty: assignment.map_or(0.0, |assignment| assignment.late_penalty),
    };
    let (store, book) = grading::grade(&engine, &kit, &arguments.out, request)?;
    conclude(session, &store, &book, false)
}

pub fn merge(session: &mut Session, arguments: &Merge) -> Result<()> {
    let (store, book) = grading::merge(&arguments.shards, &arguments.out)?;
    conclude(session, &store, &book, true)
}

/// Writes one student's files.
fn publish(store: &Store, manifest: &Manifest, row: &Row) -> Result<()> {
    let stem = Store::file_stem(&row.student);
    let (notes, results) = store.results(row)?;
    let staff = manifest.reveal.then_some(("staff/", true));
    for (folder, for_staff) in [("", false)].into_iter().chain(staff) {
        let feedback = Feedback { manifest, row, notes: &notes, results: &results, for_staff };
        let page = html::feedback(&feedback);
        store.write(&format!("{folder}feedback/{stem}.html"), page.as_bytes())?;
        store.write(&format!("{folder}results/{stem}.json"), &feedback.json()?)?;
    }
    Ok(())
}

/// Writes the files that people read, and reports.
fn conclude(
    session: &mut Session,
    store: &Store,
    book: &Gradebook,
    was_merged: bool,
) -> Result<()> {
    // Each write waits for the disk, so a few threads help on any machine.
    parallel::map(4, &book.rows, |_, row| publish(store, &book.manifest, row))?;
    let changes = store.changes(book)?;
    store.write("grades.csv", &sheets::grades(book))?;
    store.write("changes.csv", &sheets::changes(&changes))?;
    store.write("overview.html", html::overview(book).as_bytes())?;
    match &book.manifest.roster {
        Some(roster) => store.write("gradebook.csv", &sheets::gradebook(book, roster))?,
        // One from an earlier run would now be out of date.
        None => store.remove("gradebook.csv")?,
    }
    store.finish(book)?;
    session.warn(report::grading::warnings(book));
    let errors = report::grading::judge_errors(book);
    if !errors.is_empty() {
        let help = "the mark is blank; grading again retries it";
        let diagnostics = errors.into_iter().map(|error| Diagnostic::new(error).help(help));
        session.fail(Error { blame: Blame::Judge, diagnostics: diagnostics.collect() });
    }
    let dir = store.dir().display().to_string();
    session.show(|page| report::grading::summary(page, book, &dir, changes.len(), was_merged));
    session.json(&report::grading::summary_json(book, changes.len()));
    Ok(())
}

pub fn ci(session: &mut Session, arguments: &Ci) -> Result<()> {
    let kit = session.kit()?;
    let assignment =
        arguments.assignment.as_deref().map(|name| files::stem(name, "toml").unwrap_or(name));
    let slugs = chosen_slugs(&kit, &[], assignment)?;
    let problems = Error::gather(slugs.iter().map(|slug| Problem::load(&kit, slug)))?;
    let rust = session.engine_without_notice()?.rust_version().to_owned();
    if rust.contains('-') {
        return Err(Diagnostic::new(format!("Rust {rust} cannot be pinned"))
            .help("run this with a stable toolchain")
            .into());
    }
    let Ci { service, allow_unsandboxed, .. } = *arguments;
    let shown = arguments.out.as_deref().unwrap_or(service.usual_file().as_ref());
    let shown = shown.display().to_string();
    let path = arguments.out.clone().unwrap_or_else(|| kit.path(service.usual_file()));
    let visibility = arguments.hidden_visibility.to_possible_value();
    let request = ci::Setup {
        service,
        install_from: &arguments.install_from,
        rev: arguments.rev.as_deref(),
        sha256: arguments.sha256.as_ref(),
        rust: &rust,
        assignment,
        slugs: &slugs,
        problems: &problems,
        allow_unsandboxed,
        deadline: arguments.deadline,
        hidden_visibility: visibility.as_ref().map_or("visible", PossibleValue::get_name),
    };
    let ci::Written { rust, warnings } = ci::write(&kit, &request, &path)?;
    session.show(|page| report::authoring::ci(page, &shown, rust, service == Service::Gradescope));
    session.warn(warnings);
    session.json(&serde_json::json!({ "files": [shown] }));
    Ok(())
}
