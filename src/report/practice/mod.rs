//! What the practice commands show, in a terminal, as JSON and as HTML.

pub mod bench;
pub mod board;
mod highlight;
pub mod html;
pub mod json;
mod markdown;
pub mod reading;
pub mod track;

pub(super) use highlight::highlight;

use super::page::{Line, Page, Tone::*};

/// Commands to run next, each with what it is for.
fn steps(page: &mut Page, steps: impl IntoIterator<Item = (String, String)>) {
    let rows: Vec<Line> = steps
        .into_iter()
        .map(|(command, purpose)| vec![(Command, command), (Faint, purpose)])
        .collect();
    if !rows.is_empty() {
        page.section(0, Strong, "Next");
        page.table(2, &rows);
    }
}
