//! Two outputs that differ, laid out in numbered lines.

use super::page::{
    Line,
    Tone::{self, *},
    columns,
};
use crate::judging::Excerpt;
use crate::words::clipped;

const WIDTH: usize = 66;
/// How much of a long line is kept before the difference.
const LEAD: usize = 24;

/// The expected output and the actual one, around their first difference.
pub fn compared([expected, actual]: &[Excerpt; 2]) -> [Vec<Line>; 2] {
    let digits = (expected.line.max(actual.line) + 2).to_string().len();
    [around(expected, Good, digits), around(actual, Bad, digits)]
}

fn around(excerpt: &Excerpt, tone: Tone, digits: usize) -> Vec<Line> {
    let Excerpt { line, above, parts: [head, marked, tail], below, is_at_end } = excerpt;
    let margin = |number: u64| (Faint, format!("{number:>digits$} | "));
    let context =
        |(number, text): (u64, &String)| vec![margin(number), (Plain, clipped(text, WIDTH))];
    let mut lines: Vec<Line> = (line - above.len() as u64..).zip(above).map(context).collect();
    let head = match head.chars().count() {
        count if count + marked.chars().count() <= WIDTH => head.clone(),
        count => ['…'].into_iter().chain(head.chars().skip(count.saturating_sub(LEAD))).collect(),
    };
    let lead = columns(&head);
    let span = columns(marked);
    let rest = match is_at_end {
        true => (tone, format!("{}(the end)", if head.is_empty() { "" } else { " " })),
        false => (Plain, clipped(tail, WIDTH.saturating_sub(lead + span))),
    };
    lines.push(vec![margin(*line), (Plain, head), (tone, marked.clone()), rest]);
    if !is_at_end {
        lines.push(vec![(Plain, " ".repeat(digits + 3 + lead)), (tone, "^".repeat(span.max(1)))]);
    }
    lines.extend((line + 1..).zip(below).map(context));
    lines
}
