//! What the practice commands show, in a terminal, as JSON and as HTML.

pub mod bench;
pub mod board;
mod highlight;
pub mod html;
pub mod json;
mod markdown;
pub mod reading;
pub mod track;

use super::page::{COMMAND, FAINT, Line, Page};

/// Commands to run next, each with what it is for.
fn steps(page: &mut Page, steps: impl IntoIterator<Item = (String, String)>) {
    let rows: Vec<Line> = steps
        .into_iter()
        .map(|(command, purpose)| vec![(COMMAND, command), (FAINT, purpose)])
        .collect();
    if !rows.is_empty() {
        page.gap();
        page.line(0, super::page::STRONG, "Next");
        page.table(2, &rows);
    }
}
