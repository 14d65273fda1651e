//! One case, in full, for a person.

use super::page::{Line, Page, Tone::*, columns, single, wrapped};
use super::{calls, diff, failed_test, streams, tree};
use crate::blob::KEPT_BYTES;
use crate::build::Warning;
use crate::judging::{CaseResult, Diagnosis, Failure, Judgement};
use crate::kit::{Origin, Shown, Signature};
use crate::values::compare::{Comparison, Order};
use crate::values::{Type, Value};
use crate::words::{clipped, counted, duration, grouped};

const MOST_PRINTED_LINES: usize = 20;

pub(super) fn mebibytes(kib: u64) -> String {
    format!("{:.1} MiB", kib as f64 / 1024.0)
}

/// `labels` are for the right answer and the learner's.
pub fn fields(
    page: &mut Page,
    indent: usize,
    judgement: &Judgement,
    case: &CaseResult,
    labels: [&str; 2],
) {
    let Some(detail) = case.detail() else { return };
    if detail.is_style {
        return page.block(indent, &case.message(judgement.limits).unwrap_or_default());
    }
    let failure = detail.failure();
    let attempt = detail.attempt.as_ref();
    let actual = attempt.and_then(|attempt| attempt.actual.as_deref());
    let width = page.width;
    let lines = |shown: Option<&Shown>| shown.map(|one| lines(one, width)).unwrap_or_default();
    if let Some(Failure::Unbuilt { text, .. }) = failure {
        page.prose_field(indent, "problem", &case.unbuilt().unwrap_or_default());
        compiler_text(page, indent, text);
        return page.gap();
    }
    let mut place = failure.and_then(Failure::place);
    match detail.input.as_deref() {
        Some(Shown::Test(test)) => {
            page.field(indent, "test", failed_test::source(test, place));
            place = place.filter(|_| failed_test::marked_line(test, place).is_none());
        }
        Some(Shown::Calls(class, made)) => {
            page.field(indent, "calls", calls::lines(class, made, Some(detail)))
        }
        input => page.field(indent, "input", lines(input)),
    }
    if let Some(Origin { generator, size, .. }) = detail.origin() {
        page.prose_field(indent, "made by", &format!("{generator}, at size {}", grouped(size)));
    }
    let mut labels = labels;
    let answers = match (detail.expected.as_deref(), actual, failure) {
        (.., Some(Failure::Differs(difference))) => streams::compared(&difference.sides),
        (.., Some(Failure::Assertion { sides: Some(sides), .. })) => {
            labels = ["left", "right"];
            failed_test::compared(sides)
        }
        (
            Some(Shown::Answer { value: expected, ty, comparison }),
            Some(Shown::Answer { value, .. }),
            Some(_),
        ) => diff::compared(ty, in_order(*comparison), expected, value, width),
        (expected, ..) => [expected, actual].map(lines),
    };
    labels.into_iter().zip(answers).for_each(|(label, lines)| page.field(indent, label, lines));
    let is_steady = attempt.is_some_and(|attempt| !attempt.is_unsteady);
    let message = match (failure, detail.expected.as_deref(), actual) {
        (
            Some(Failure::Wrong(_)),
            Some(Shown::Answer { value: expected, comparison, .. }),
            Some(Shown::Answer { value, .. }),
        ) if is_steady
            && (!value.has_parts_like(expected)
                && !matches!(value, Value::List(_) | Value::Str(_))
                || [value, expected].iter().all(|side| is_short_variant(side))) =>
        {
            match in_order(*comparison) {
                // For two plain values, the message would only repeat them.
                Some(comparison) => how_far_off(comparison, expected, value),
                None => case.message(judgement.limits),
            }
        }
        (Some(Failure::Wrong(_)), ..) if is_steady && detail.failing_call().is_some() => None,
        _ => case.cause(judgement.limits),
    };
    page.prose_field(indent, "problem", &clipped(&message.unwrap_or_default(), 1200));
    if let Some((line, excerpt)) = place.and_then(|place| place.line.zip(place.excerpt.as_ref())) {
        page.field(indent, "", vec![vec![(Faint, format!("{line} | ")), (Bad, excerpt.clone())]]);
    }
    if let Some(why) = detail.why().filter(|_| failure.is_some()) {
        page.prose_field(indent, "the case", why);
    }
    let Some(usage) = attempt.map(|attempt| &attempt.usage) else { return };
    if !matches!(actual, Some(Shown::Text(_))) {
        page.field(indent, "printed", printed(&usage.stdout));
    }
    page.field(indent, "stderr", printed(&usage.stderr));
    let limits = judgement.limits;
    let time = duration(usage.time_ms);
    let limit = duration(limits.time_ms as f64);
    let memory = mebibytes(usage.memory_kib);
    // A solver that was stopped would have needed longer still.
    let at_least = if failure == Some(&Failure::Time) { "at least " } else { "" };
    let used = format!("{at_least}{time} of {limit}, and {memory} of {} MiB", limits.memory_mib);
    page.field(indent, "used", single(Plain, used));
}

pub(super) fn compiler_text(page: &mut Page, indent: usize, text: &str) {
    page.gap();
    for line in text.lines() {
        page.line(indent, if line.starts_with("error") { Bad } else { Plain }, line);
    }
}

/// The comparison, if an answer must match item by item, so that a diff of the two means something.
fn in_order(comparison: Option<Comparison>) -> Option<Comparison> {
    comparison.filter(|comparison| comparison.order == Order::Exact)
}

fn is_short_variant(value: &Value) -> bool {
    matches!(value, Value::Variant(..)) && value.fits(30)
}

fn how_far_off(comparison: Comparison, expected: &Value, actual: &Value) -> Option<String> {
    let (Value::Float(expected), Value::Float(actual)) = (expected, actual) else { return None };
    let off = (expected - actual).abs();
    let allowed = comparison.allowance(*expected);
    off.is_finite().then(|| format!("off by {off:.1e}, where {allowed:.1e} is allowed"))
}

fn lines(shown: &Shown, width: usize) -> Vec<Line> {
    match shown {
        Shown::Arguments(signature, input) => argument_lines(signature, input, width),
        Shown::Answer { value, ty, .. } => diff::shown(ty, value, width),
        Shown::Outline(text) => wrapped(text, 16, width),
        Shown::Calls(class, made) => calls::lines(class, made, None),
        // Each is shown beside its call.
        Shown::Answers(..) => Vec::new(),
        Shown::Text(text) if text.is_empty() => single(Faint, "(nothing)"),
        Shown::Text(text) => printed(text),
        Shown::Test(test) => failed_test::source(test, None),
        Shown::Nothing => Vec::new(),
    }
}

fn argument_lines(signature: &Signature, input: &Value, width: usize) -> Vec<Line> {
    let values = signature.params.iter().zip(input.items());
    let with_drawing = |ty: &Type, value: &Value| {
        let drawing = (*ty == Type::Tree).then(|| tree::drawn(value, width.saturating_sub(24)));
        [diff::shown(ty, value, width), drawing.unwrap_or_default()].concat()
    };
    let shown: Vec<Vec<Line>> =
        values.map(|(param, value)| with_drawing(&param.typed.ty, value)).collect();
    let brief = signature.describe(input);
    let is_whole = input.items().iter().all(|value| value.fits(60));
    if brief.len() <= 70 && is_whole && shown.iter().all(|lines| lines.len() == 1) {
        return single(Plain, brief);
    }
    let labelled = signature.names().zip(shown).flat_map(|(name, lines)| {
        lines.into_iter().enumerate().map(move |(index, line)| {
            let label =
                if index == 0 { format!("{name} = ") } else { " ".repeat(columns(name) + 3) };
            [(Plain, label)].into_iter().chain(line).collect()
        })
    });
    labelled.collect()
}

fn printed(text: &str) -> Vec<Line> {
    let lines: Vec<&str> = text.lines().collect();
    let quoted = |line: &&str| vec![(Faint, "| ".to_owned()), (Plain, clipped(line, 200))];
    if lines.len() <= MOST_PRINTED_LINES {
        return lines.iter().map(quoted).collect();
    }
    let half = MOST_PRINTED_LINES / 2;
    // A longer text has lost its middle already, so its lines cannot be counted.
    let left_out = match text.len() as u64 > KEPT_BYTES {
        true => "more lines".to_owned(),
        false => counted(lines.len() - 2 * half, "more line"),
    };
    let head = lines[..half].iter().map(quoted);
    let tail = lines[lines.len() - half..].iter().map(quoted);
    head.chain(single(Faint, format!("… {left_out} …"))).chain(tail).collect()
}

/// What may be behind a failure: the compiler's warnings, and the known mistake that fits.
pub fn clues(page: &mut Page, judgement: &Judgement) {
    if !judgement.compiler_warnings.is_empty() {
        page.section(2, Note, "The compiler warns");
    }
    for Warning { file, line, message } in &judgement.compiler_warnings {
        page.paragraph(4, &format!("{file}:{line}: {message}"));
    }
    let Some(Diagnosis { pitfall, says, is_sure, is_by_answers }) = &judgement.diagnosis else {
        return;
    };
    page.gap();
    let heading = match (is_sure, is_by_answers) {
        (true, true) => "Your answers match those of a known mistake",
        (true, false) => "Your failures match those of a known mistake",
        (false, _) => "Only a guess: it fails on the same cases as a known mistake",
    };
    page.pieces(2, [(Note, heading), (Faint, &format!(" ({pitfall})"))]);
    page.paragraph(4, says);
}

pub fn heading(page: &mut Page, is_good: bool, text: &str) {
    let (tone, mark) = if is_good { (Good, "✓") } else { (Bad, "✗") };
    page.section(0, tone, &format!("{mark} {text}"));
}
