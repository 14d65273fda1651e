//! A class's calls, as Rust with each answer beside its call.

use super::page::{Line, Tone::*};
use crate::judging::{CaseDetail, Failure};
use crate::kit::{Interface, Shown, abridged};
use crate::values::Value;
use crate::words::counted;

const MOST_LINES: usize = 24;

/// The calls up to the one that failed, or all of them.
pub(super) fn lines(class: &Interface, calls: &Value, detail: Option<&CaseDetail>) -> Vec<Line> {
    let calls = calls.items();
    let failing = detail.and_then(CaseDetail::failing_call);
    let failure = detail.and_then(CaseDetail::failure);
    let actual = answers(detail.and_then(|detail| detail.attempt.as_ref()?.actual.as_deref()));
    let expected = answers(detail.and_then(|detail| detail.expected.as_deref()));
    let comment = |index: usize| {
        let [expected, actual] = [expected, actual].map(|answers| answers.get(index));
        let is_wrong =
            |actual| expected.is_some_and(|right| class.difference(right, actual).is_some());
        match (expected, actual, failure) {
            (.., Some(Failure::Wrong(why))) if failing == Some(index) => Some((Bad, why.clone())),
            _ if failing == Some(index) => Some((Bad, format!("call {} panicked", index + 1))),
            _ if !class.returns_a_value(&calls[index]) => None,
            // A wrong answer may come before a panic.
            (Some(expected), Some(actual), _) if is_wrong(actual) => {
                let [expected, actual] = [expected, actual].map(|answer| class.returned(answer));
                Some((Bad, format!("expected {expected}, got {actual}")))
            }
            (_, Some(answer), _) | (Some(answer), _, None) => Some((Faint, class.returned(answer))),
            (expected, ..) => Some((Faint, format!("expected {}", class.returned(expected?)))),
        }
    };
    let line = |index: &usize| {
        let end = if failing == Some(*index) { "" } else { ";" };
        let code = (Plain, format!("{}{end}", class.statement(&calls[*index])));
        let comment = comment(*index).map(|(tone, text)| (tone, format!(" // {text}")));
        [code].into_iter().chain(comment).collect()
    };
    let note = |text: String| vec![(Faint, format!("// {text}"))];
    let shown = failing.map_or(calls.len(), |index| calls.len().min(index + 1));
    let mut lines = abridged(&Vec::from_iter(0..shown), MOST_LINES, line, note);
    if shown < calls.len() {
        lines.push(note(format!("and {}", counted(calls.len() - shown, "later call"))));
    } else if failing == Some(calls.len()) {
        lines.push(vec![(Bad, "// it panicked as the value was dropped".to_owned())]);
    }
    lines
}

fn answers(shown: Option<&Shown>) -> &[Value] {
    if let Some(Shown::Answers(_, answers)) = shown { answers.items() } else { &[] }
}
