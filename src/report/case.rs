//! One case, in full, for a person.

use super::page::{BAD, FAINT, GOOD, Line, NOTE, PLAIN, Page, single};
use super::{diff, streams};
use crate::judging::{CaseDetail, Diagnosis, Failure, Judgement};
use crate::values::Value;
use crate::words::{clipped, counted, duration};

const MOST_PRINTED_LINES: usize = 20;

pub fn mebibytes(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

/// `labels` are for the right answer and the learner's.
pub fn fields(
    page: &mut Page,
    indent: usize,
    judgement: &Judgement,
    detail: &CaseDetail,
    labels: [&str; 2],
) {
    let (is_stdio, failure) = (judgement.signature.is_stdio(), detail.failure());
    let actual = detail.attempt.as_ref().and_then(|attempt| attempt.actual.as_ref());
    if is_stdio {
        streams::fields(page, indent, detail, labels);
    } else {
        values(page, indent, judgement, detail, labels);
    }
    // For two plain values, the message would only repeat them.
    let is_evident = matches!((failure, actual), (Some(Failure::Wrong(_)), Some(actual)) if judgement.in_order.is_some() && !matches!(actual, Value::List(_) | Value::Str(_)));
    if let Some(message) = detail.message.as_ref().filter(|_| !is_evident) {
        page.prose_field(indent, "problem", &clipped(message, 1200));
    }
    if let (true, Some(comparison), Some(Value::Float(expected)), Some(Value::Float(actual))) =
        (is_evident, judgement.in_order, &detail.expected, actual)
        && (expected - actual).is_finite()
    {
        let (off, allowed) = ((expected - actual).abs(), comparison.allowance(*expected));
        page.field(
            indent,
            "problem",
            single(PLAIN, format!("off by {off:.1e}, where {allowed:.1e} is allowed")),
        );
    }
    if let Some((line, excerpt)) =
        detail.place.as_ref().and_then(|place| place.line.zip(place.excerpt.as_ref()))
    {
        page.field(indent, "", vec![vec![(FAINT, format!("{line} | ")), (BAD, excerpt.clone())]]);
    }
    if let Some(why) = detail.why.as_ref().filter(|_| failure.is_some()) {
        page.prose_field(indent, "why", why);
    }
    let Some(usage) = detail.attempt.as_ref().map(|attempt| &attempt.usage) else { return };
    page.field(indent, "printed", printed(if is_stdio { "" } else { &usage.stdout }));
    page.field(indent, "stderr", printed(&usage.stderr));
    let limits = judgement.limits;
    let (time, limit, memory) =
        (duration(usage.time_ms), duration(limits.time_ms as f64), mebibytes(usage.memory_kib));
    // A solver that was stopped would have needed longer still.
    let at_least = if failure == Some(&Failure::Time) { "at least " } else { "" };
    let used = format!("{at_least}{time} of {limit}, and {memory} of {} MiB", limits.memory_mib);
    page.field(indent, "used", single(PLAIN, used));
}

fn values(
    page: &mut Page,
    indent: usize,
    judgement: &Judgement,
    detail: &CaseDetail,
    labels: [&str; 2],
) {
    if let Some(input) = &detail.input {
        page.field(indent, "input", input_lines(judgement, input));
    }
    let (ty, failure) = (&judgement.signature.answer().ty, detail.failure());
    let actual = detail.attempt.as_ref().and_then(|attempt| attempt.actual.as_ref());
    let answers = match (&detail.expected, actual, failure) {
        (Some(expected), Some(actual), Some(_)) => {
            diff::compared(ty, judgement.in_order, expected, actual)
        }
        (expected, ..) => [expected.as_ref(), actual]
            .map(|value| value.map(|value| diff::shown(ty, value)).unwrap_or_default()),
    };
    labels.into_iter().zip(answers).for_each(|(label, lines)| page.field(indent, label, lines));
}

fn input_lines(judgement: &Judgement, input: &Value) -> Vec<Line> {
    let signature = &judgement.signature;
    let shown: Vec<Vec<Line>> = signature
        .params
        .iter()
        .zip(input.items())
        .map(|(param, value)| diff::shown(&param.typed.ty, value))
        .collect();
    let brief = signature.describe(input);
    if brief.len() <= 70 && !brief.contains('…') && shown.iter().all(|lines| lines.len() == 1) {
        return single(PLAIN, brief);
    }
    let labelled = signature.names().zip(shown).flat_map(|(name, lines)| {
        lines.into_iter().enumerate().map(move |(index, line)| {
            let label = if index == 0 {
                format!("{name} = ")
            } else {
                " ".repeat(name.chars().count() + 3)
            };
            [(PLAIN, label)].into_iter().chain(line).collect()
        })
    });
    labelled.collect()
}

pub fn printed(text: &str) -> Vec<Line> {
    let lines: Vec<&str> = text.lines().collect();
    let quoted = |line: &&str| vec![(FAINT, "| ".to_owned()), (PLAIN, clipped(line, 200))];
    if lines.len() <= MOST_PRINTED_LINES {
        return lines.iter().map(quoted).collect();
    }
    let (half, is_cut) = (MOST_PRINTED_LINES / 2, text.contains(" bytes left out …]"));
    let left_out =
        if is_cut { "more lines".to_owned() } else { counted(lines.len() - 2 * half, "more line") };
    let (head, tail) =
        (lines[..half].iter().map(quoted), lines[lines.len() - half..].iter().map(quoted));
    head.chain(single(FAINT, format!("… {left_out} …"))).chain(tail).collect()
}

pub fn diagnosis(page: &mut Page, diagnosis: Option<&Diagnosis>) {
    let Some(Diagnosis { pitfall, says, is_sure }) = diagnosis else { return };
    page.gap();
    let heading = if *is_sure {
        "Your solution behaves like a known mistake"
    } else {
        "Only a guess: it fails on the same cases as a known mistake"
    };
    page.pieces(2, [(NOTE, heading), (FAINT, &format!(" ({pitfall})"))]);
    page.paragraph(4, says);
}

pub fn heading(page: &mut Page, is_good: bool, text: &str) {
    let (style, mark) = if is_good { (GOOD, "✓") } else { (BAD, "✗") };
    page.gap();
    page.line(0, style, &format!("{mark} {text}"));
}
