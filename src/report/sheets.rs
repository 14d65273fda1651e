//! The CSV files of a grading run.

use crate::grading::roster::{Roster, System, looks_like_a_formula};
use crate::grading::{Change, Gradebook};
use crate::judging::score::rounded;

/// Text that a spreadsheet will not evaluate.
fn text(cell: &str) -> String {
    let cell = cell.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}");
    if looks_like_a_formula(&cell) { format!("'{cell}") } else { cell }
}

fn mark(score: Option<f64>) -> String {
    score.map(|score| rounded(score).to_string()).unwrap_or_default()
}

fn sheet(rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for row in rows {
        // Where `;` or a tab is the separator, an unquoted one would open a new cell.
        let is_risky = row.iter().any(|cell| cell.starts_with('\'') || cell.contains([';', '\t']));
        let style = if is_risky { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
        // Writing to memory cannot fail.
        let _ =
            csv::WriterBuilder::new().quote_style(style).from_writer(&mut bytes).write_record(row);
    }
    bytes
}

pub fn grades(book: &Gradebook) -> Vec<u8> {
    let slugs = book.manifest.problems.iter().map(|problem| problem.slug.as_str());
    let header = ["student"].into_iter().chain(slugs).chain(["total"]).map(text).collect();
    let rows = book.rows.iter().map(|row| {
        let marks = row.marks.iter().map(|one| one.score).chain([row.total()]).map(mark);
        [text(&row.student)].into_iter().chain(marks).collect()
    });
    sheet([header].into_iter().chain(rows))
}

pub fn changes(changes: &[Change]) -> Vec<u8> {
    let rows = changes.iter().map(|change| {
        vec![text(&change.student), text(&change.slug), mark(change.old), mark(change.new)]
    });
    sheet([["student", "problem", "old", "new"].map(text).into()].into_iter().chain(rows))
}

/// A row with no mark is left out, since Canvas would take a blank as erasing the one it has.
pub fn gradebook(book: &Gradebook, roster: &Roster) -> Vec<u8> {
    let with_mark = |cells: &[String], last: String| {
        cells.iter().map(|cell| text(cell)).chain([last]).collect::<Vec<_>>()
    };
    let mut rows = vec![with_mark(&roster.columns, text(&roster.mark_column))];
    if roster.system == System::Canvas {
        let mut cells = vec![String::new(); roster.columns.len()];
        cells[0] = "Points Possible".into();
        rows.push(with_mark(&cells, mark(Some(book.manifest.max_score()))));
    }
    rows.extend(roster.rows.iter().filter_map(|row| {
        let student = row.student.as_ref()?;
        let found = book.rows.binary_search_by_key(&student, |graded| &graded.student).ok()?;
        Some(with_mark(&row.cells, mark(Some(book.rows[found].total()?))))
    }));
    sheet(rows.into_iter())
}
