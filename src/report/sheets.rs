//! The CSV files of a grading run.

use crate::grading::roster::{Roster, System};
use crate::grading::{Change, Gradebook, Score, looks_like_a_formula};

/// Text that a spreadsheet will not evaluate.
fn text(cell: &str) -> String {
    let cell = cell.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}");
    if looks_like_a_formula(&cell) { format!("'{cell}") } else { cell }
}

fn mark(score: Option<Score>) -> String {
    score.map(|score| score.to_string()).unwrap_or_default()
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
        let marks = row.cells.iter().chain([&row.total]).map(|cell| mark(cell.score));
        [text(&row.student)].into_iter().chain(marks).collect()
    });
    sheet([header].into_iter().chain(rows))
}

/// It has a column of reasons only if there are any, so that older readers see no difference.
pub fn changes(changes: &[Change]) -> Vec<u8> {
    let width = if changes.iter().any(|change| change.reason.is_some()) { 5 } else { 4 };
    let rows = changes.iter().map(|Change { student, slug, old, new, reason }| {
        [text(student), text(slug), mark(*old), mark(*new), text(reason.as_deref().unwrap_or(""))]
    });
    let header = ["student", "problem", "old", "new", "reason"].map(text);
    sheet([header].into_iter().chain(rows).map(|row| row[..width].to_vec()))
}

/// A row with no mark is left out, since Canvas would take a blank as erasing the one it has.
/// Moodle has no mark for an excusal.
pub fn gradebook(book: &Gradebook, roster: &Roster) -> Vec<u8> {
    let with_mark = |cells: &[String], last: String| {
        cells.iter().map(|cell| text(cell)).chain([last]).collect::<Vec<_>>()
    };
    let mut rows = vec![with_mark(&roster.columns, text(&roster.mark_column))];
    if roster.system == System::Canvas {
        let mut cells = vec![String::new(); roster.columns.len()];
        cells[0] = "Points Possible".into();
        rows.push(with_mark(&cells, mark(Some(Score::Points(book.manifest.max_score())))));
    }
    rows.extend(roster.rows.iter().filter_map(|row| {
        let total = book.row(row.student.as_ref()?)?.total.score?;
        (total != Score::Excused || roster.system == System::Canvas)
            .then(|| with_mark(&row.cells, total.to_string()))
    }));
    sheet(rows.into_iter())
}
