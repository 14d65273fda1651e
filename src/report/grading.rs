//! What `grade` and `merge` report, apart from the sheets and pages.

use serde::Serialize;
use serde_json::value::RawValue;

use super::case::heading;
use super::json::{self, Header};
use super::page::{Page, Tone::*};
use super::{Invocation, terminal};
use crate::error::{Context, Diagnostic, Result};
use crate::grading::{Gradebook, Manifest, Rendered, Row, Score, StoredResult};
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

/// What one student is told, or the staff's copy of it.
pub struct Feedback<'a> {
    pub manifest: &'a Manifest,
    pub row: &'a Row,
    pub notes: &'a [String],
    pub results: &'a [StoredResult],
    pub for_staff: bool,
}

impl Feedback<'_> {
    pub fn rendered(&self) -> impl Iterator<Item = &Rendered> {
        let results = self.results.iter();
        results.map(|one| one.staff.as_ref().filter(|_| self.for_staff).unwrap_or(&one.public))
    }

    /// results/<student>.json, in the format of `check`.
    pub fn json(&self) -> Result<Vec<u8>> {
        #[derive(Serialize)]
        struct Student<'a> {
            #[serde(flatten)]
            standing: Standing<'a>,
            results: Vec<&'a RawValue>,
        }
        let manifest = self.manifest;
        let header = Header {
            rustc: Some(manifest.rustc.clone()),
            kit_revision: Some(manifest.kit_revision.clone()),
            sandbox: Some(manifest.sandbox),
            time_factor: manifest.time_factor,
            errors: self.rendered().flat_map(|one| &one.errors).map(Diagnostic::new).collect(),
            warnings: self.notes.iter().map(Diagnostic::new).collect(),
        };
        let results = self.rendered().map(|result| &*result.json).collect();
        let student = Student { standing: Standing::of(self.row), results };
        let mut bytes = Vec::new();
        json::write(&mut bytes, &header, &student).doing("encode a result")?;
        Ok(bytes)
    }
}

#[derive(Serialize)]
struct Standing<'a> {
    student: &'a str,
    total: Option<f64>,
    judged_total: Option<f64>,
    late: bool,
    adjusted: bool,
    excused: bool,
}

impl<'a> Standing<'a> {
    fn of(row: &'a Row) -> Self {
        Self {
            student: &row.student,
            total: row.total.points(),
            judged_total: row.total.judged.map(rounded),
            late: row.is_late,
            adjusted: row.is_adjusted,
            excused: row.total.score == Some(Score::Excused),
        }
    }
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

/// The marks in doubt, the files that were not graded, and the students who could not be matched.
pub fn warnings(book: &Gradebook) -> Vec<Diagnostic> {
    let mut warnings = book.doubts();
    warnings.extend(book.manifest.notes.iter().map(Diagnostic::new));
    for row in &book.rows {
        let about = |note| Diagnostic::new(format!("{}: {note}", row.student));
        warnings.extend(row.notes.iter().map(about));
    }
    warnings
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
        book.rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.score.is_none()).count();
    let students_who = |test: fn(&Row) -> bool| book.rows.iter().filter(|row| test(row)).count();
    let some = |count: usize, noun: &str, what: &str| {
        (count > 0).then(|| format!("{} {what}.", counted(count, noun)))
    };
    let facts = [
        (!was_merged)
            .then(|| format!("Judged {}; {unchanged} unchanged.", counted(book.judged, "result"))),
        some(book.carried(), "student", "kept from an earlier run"),
        some(changes, "mark", "changed"),
        some(blank, "mark", "left blank"),
        some(students_who(|row| row.is_late), "student", "late"),
        some(students_who(|row| row.is_adjusted), "student", "adjusted"),
        some(book.copies().len(), "group", "of alike solutions in the overview"),
    ];
    page.paragraph(2, &facts.into_iter().flatten().collect::<Vec<_>>().join(" "));
    let files = [
        (true, "grades.csv", "the marks"),
        (manifest.roster.is_some(), "gradebook.csv", "the totals, to import"),
        (changes > 0, "changes.csv", "each mark that changed, and why"),
        (true, "overview.html", "the class at a glance"),
        (true, "feedback/", "a page for each student, safe to send"),
        (true, "results/", "each student's results as JSON"),
        (true, "sources/", "the files that were judged"),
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
    struct Summary<'a> {
        students: Vec<Standing<'a>>,
        judged: usize,
        changed: usize,
    }
    let students = book.rows.iter().map(Standing::of);
    Summary { students: students.collect(), judged: book.judged, changed: changes }
}
