//! What `grade` and `merge` report, apart from the sheets and pages.

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::case::heading;
use super::json::{self, Header};
use super::page::{Page, Tone::*};
use super::{Invocation, terminal};
use crate::error::{Context, Diagnostic, Result};
use crate::grading::{Gradebook, Manifest, Record, Rendered};
use crate::judging::Judgement;
use crate::judging::score::rounded;
use crate::words::{counted, grouped};

/// A result as it is stored. The commands in it are for the student's own copy of the handout.
pub fn render(judgement: &Judgement) -> Result<Rendered> {
    let mut text = Vec::new();
    json::write_bare(&mut text, &json::result(judgement)).doing("encode a result")?;
    Ok(Rendered {
        json: serde_json::from_slice(&text).doing("encode a result")?,
        text: terminal::plain(judgement, &Invocation::plain()),
        errors: judgement.errors().iter().map(|error| error.message.clone()).collect(),
    })
}

/// results/<student>.json, in the format of `check`.
pub fn student_json(
    manifest: &Manifest,
    record: &Record,
    results: &[&Rendered],
) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Student<'a> {
        student: &'a str,
        results: Vec<&'a RawValue>,
    }
    let header = Header {
        rustc: Some(manifest.rustc.clone()),
        kit_revision: Some(manifest.kit_revision.clone()),
        sandbox: Some(manifest.sandbox),
        time_factor: manifest.time_factor,
        errors: results.iter().flat_map(|result| &result.errors).map(Diagnostic::new).collect(),
        warnings: record.notes.iter().map(Diagnostic::new).collect(),
    };
    let results = results.iter().map(|result| &*result.json).collect();
    let mut bytes = Vec::new();
    json::write(&mut bytes, &header, &Student { student: &record.student, results })
        .doing("encode a result")?;
    Ok(bytes)
}

/// The marks that are blank because the judge failed.
pub fn judge_errors(book: &Gradebook) -> Vec<String> {
    let mut errors = Vec::new();
    for row in &book.rows {
        for mark in row.marks.iter().filter(|mark| mark.is_judge_error) {
            let why = mark.why_blank.as_deref().unwrap_or("judge error");
            errors.push(format!("{}: no mark for {}: {why}", row.student, mark.slug));
        }
    }
    errors
}

/// The files that were not graded, and the students who could not be matched.
pub fn file_notes(book: &Gradebook) -> Vec<String> {
    let mut notes = book.manifest.notes.clone();
    for row in &book.rows {
        notes.extend(row.notes.iter().map(|note| format!("{}: {note}", row.student)));
    }
    notes
}

pub fn summary(page: &mut Page, book: &Gradebook, dir: &str, changes: usize, was_merged: bool) {
    let manifest = &book.manifest;
    let students = counted(book.rows.len(), "student");
    let problems = counted(manifest.problems.len(), "problem");
    let part = match manifest.shard {
        (index, count @ 2..) => format!(" (shard {index}/{count})"),
        _ => String::new(),
    };
    let did = if was_merged { "Merged" } else { "Graded" };
    heading(page, judge_errors(book).is_empty(), &format!("{did} {students} on {problems}{part}"));
    let unchanged = grouped(book.rows.len() * manifest.problems.len() - book.judged);
    let blank =
        book.rows.iter().flat_map(|row| &row.marks).filter(|mark| mark.score.is_none()).count();
    let facts = [
        (!was_merged)
            .then(|| format!("Judged {}; {unchanged} unchanged.", counted(book.judged, "result"))),
        (changes > 0).then(|| format!("{} changed.", counted(changes, "mark"))),
        (blank > 0).then(|| format!("{} left blank.", counted(blank, "mark"))),
    ];
    page.paragraph(2, &facts.into_iter().flatten().collect::<Vec<_>>().join(" "));
    let files = [
        (true, "grades.csv", "the marks"),
        (manifest.roster.is_some(), "gradebook.csv", "the totals, to import"),
        (changes > 0, "changes.csv", "what differs from the last run"),
        (true, "overview.html", "the class at a glance"),
        (true, "feedback/", "a page for each student, safe to send"),
        (true, "results/", "each student's results as JSON"),
        (manifest.reveal, "staff/", "the same with the hidden cases; do not send these"),
    ];
    let row = |(_, file, what): (bool, &str, &str)| {
        vec![(Plain, format!("{}/{file}", dir.trim_end_matches('/'))), (Faint, what.to_owned())]
    };
    let written = files.into_iter().filter(|(is_written, ..)| *is_written);
    page.table(2, &written.map(row).collect::<Vec<_>>());
}

pub fn summary_json(book: &Gradebook, changes: usize) -> impl Serialize + '_ {
    #[derive(Serialize)]
    struct Summary {
        students: Vec<Json>,
        judged: usize,
        changed: usize,
    }
    let students = book
        .rows
        .iter()
        .map(|row| json!({ "student": row.student, "total": row.total().map(rounded) }));
    Summary { students: students.collect(), judged: book.judged, changed: changes }
}
