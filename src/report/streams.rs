//! A stdio case's input and outputs, laid out in numbered lines.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::case::printed;
use super::page::{BAD, FAINT, GOOD, Line, PLAIN, Page, inert, single};
use crate::judging::{CaseDetail, Excerpt, Failure};
use crate::values::Value;
use crate::words::clipped;

const WIDTH: usize = 66;
/// How much of a long line is kept before the difference.
const LEAD: usize = 24;

/// `labels` are for the right answer and the learner's.
pub fn fields(page: &mut Page, indent: usize, detail: &CaseDetail, labels: [&str; 2]) {
    page.field(indent, "input", quoted(detail.input.as_ref()));
    let actual = detail.attempt.as_ref().and_then(|attempt| attempt.actual.as_ref());
    let outputs = match detail.failure() {
        Some(Failure::Differs(difference)) => {
            let [expected, actual] = &difference.sides;
            let digits = (expected.line.max(actual.line) + 2).to_string().len();
            [around(expected, GOOD, digits), around(actual, BAD, digits)]
        }
        _ => [detail.expected.as_ref(), actual].map(quoted),
    };
    labels.into_iter().zip(outputs).for_each(|(label, lines)| page.field(indent, label, lines));
}

fn quoted(text: Option<&Value>) -> Vec<Line> {
    match text {
        Some(Value::Str(text)) if text.is_empty() => single(FAINT, "(nothing)"),
        Some(Value::Str(text)) => printed(text),
        _ => Vec::new(),
    }
}

fn around(excerpt: &Excerpt, style: Style, digits: usize) -> Vec<Line> {
    let Excerpt { line, above, parts: [head, marked, tail], below, is_at_end } = excerpt;
    let margin = |number: u64| (FAINT, format!("{number:>digits$} | "));
    let context =
        |(number, text): (u64, &String)| vec![margin(number), (PLAIN, clipped(text, WIDTH))];
    let mut lines: Vec<Line> = (line - above.len() as u64..).zip(above).map(context).collect();
    let head = match head.chars().count() {
        count if count + marked.chars().count() <= WIDTH => head.clone(),
        count => ['…'].into_iter().chain(head.chars().skip(count.saturating_sub(LEAD))).collect(),
    };
    let width = |text: &str| inert(text).width();
    let (lead, span) = (width(&head), width(marked));
    let rest = match is_at_end {
        true => (style, format!("{}(the end)", if head.is_empty() { "" } else { " " })),
        false => (PLAIN, clipped(tail, WIDTH.saturating_sub(lead + span))),
    };
    lines.push(vec![margin(*line), (PLAIN, head), (style, marked.clone()), rest]);
    if !is_at_end {
        lines.push(vec![(PLAIN, " ".repeat(digits + 3 + lead)), (style, "^".repeat(span.max(1)))]);
    }
    lines.extend((line + 1..).zip(below).map(context));
    lines
}
