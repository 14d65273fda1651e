//! A recorded run, for a person and as JSON.

pub mod json;
mod listing;
pub mod screen;
mod values;

pub use listing::listing;

use super::page::{Line, Page, Tone::*};
use super::terminal;
use crate::check::Replayed;
use crate::explain::replay::{Event, Recording, Repeats, Step};
use crate::words::{clipped, counted, grouped, listed};

const MOST_NAMED: usize = 10;

/// The input and how its run ended.
pub fn outcome(page: &mut Page, replayed: &Replayed) {
    terminal::run(page, &replayed.judgement);
    let Some(replay) = &replayed.replay else { return };
    let recording = &replay.recording;
    let all_pass = if replayed.found_no_failure { ", since no visible case fails" } else { "" };
    if let Some(case) = &replayed.case {
        page.prose_field(2, "from", &format!("the case {case}{all_pass}"));
    }
    let steps = counted(recording.steps.len(), "step");
    let steps = match recording.is_truncated {
        true => format!("only the first {steps}; `--steps N` asks for more"),
        false => steps,
    };
    page.prose_field(2, "recorded", &steps);
    if replay.varies {
        let note = "The answer varies between runs, and this is the recorded run's. Look for the \
            order of a HashMap or HashSet, a race between threads, or the clock.";
        page.prose_field(2, "note", note);
    }
    recording.repeats.iter().for_each(|repeats| repeating(page, recording, repeats));
}

pub fn repeating(page: &mut Page, recording: &Recording, repeats: &Repeats) {
    let when = match repeats.is_late {
        true => format!("After {} steps", grouped(Repeats::LATE)),
        false => "When the recording ended".to_owned(),
    };
    page.section(2, Note, &format!("{when} it was still repeating these lines"));
    let mut named_file = Some(0).filter(|_| recording.files.len() == 1);
    for &(file, line) in repeats.lines.iter().take(3 * MOST_NAMED) {
        let source = &recording.files[file];
        if named_file.replace(file) != Some(file) {
            page.line(4, Faint, &source.label);
        }
        let text = clipped(&source.place(line).excerpt.unwrap_or_default(), 76);
        page.pieces(4, [(Faint, format!("{line:>3} | ")), (Plain, text)]);
    }
    if let Some(more @ 1..) = repeats.lines.len().checked_sub(3 * MOST_NAMED) {
        page.line(4, Faint, &format!("and {}", counted(more, "more line")));
    }
    if let Some(function) = &repeats.recursion {
        page.paragraph(4, &format!("The calls to `{function}` kept going deeper."));
    }
    let unchanged = repeats.unchanged.iter().take(MOST_NAMED);
    let unchanged = unchanged.map(|(name, value)| format!("`{name} = {}`", clipped(value, 40)));
    let changing = repeats.changing.iter().take(MOST_NAMED).map(|name| format!("`{name}`"));
    let lists = [("Never changed", listed(unchanged, "and")), ("Changed", listed(changing, "and"))];
    for (label, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        page.paragraph(4, &format!("{label} meanwhile: {list}."));
    }
}

/// What happened at a step, apart from its changes. It is empty for an ordinary line.
fn happening(recording: &Recording, step: &Step, room: usize) -> Line {
    let function = recording.function(step);
    match (step.event, &step.returned) {
        (Event::Call, _) => vec![(Command, format!("call {function}"))],
        (Event::Return, None) => vec![(Command, format!("{function} returns"))],
        (Event::Return, Some(value)) => {
            vec![(Command, format!("{function} returns {}", clipped(&value.text, room)))]
        }
        (Event::True, _) => vec![(Good, "→ true".to_owned())],
        (Event::False, _) => vec![(Bad, "→ false".to_owned())],
        (Event::Arm, _) => vec![(Good, "→ matches".to_owned())],
        (Event::Line | Event::Turn | Event::Resume, _) => Vec::new(),
    }
}
