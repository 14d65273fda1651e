//! Every step of a recording, from first to last.

use std::collections::HashMap;

use super::{happening, values};
use crate::explain::replay::{Event, Recording, Snapshot, Step};
use crate::report::page::{Line, Page, Tone::*, line_width};
use crate::words::clipped;

/// Deeper calls are given a number in place of more space.
const MOST_INDENTS: usize = 8;
const MARGIN: usize = 7;

pub fn listing(page: &mut Page, recording: &Recording) {
    let mut drawn: HashMap<&str, &Snapshot> = HashMap::new();
    let mut file = None;
    for step in &recording.steps {
        if file.replace(step.file) != Some(step.file) {
            page.line(0, Strong, &recording.files[step.file].label);
        }
        let indent = 2 * step.depth.min(MOST_INDENTS);
        let room = page.width.saturating_sub(MARGIN + indent + 4).max(30);
        let mut changes: Vec<Vec<Line>> = Vec::new();
        for change in &step.changes {
            let name = recording.name(change);
            // A grid that is passed down through many calls is drawn only when it changes.
            let is_drawn = change.after.picture.is_some()
                && drawn.insert(name, &change.after) == Some(&change.after);
            changes.extend((!is_drawn).then(|| values::variable(name, change, true, room)));
        }
        if step.event == Event::Resume && changes.is_empty() {
            continue;
        }
        let mut line = headline(recording, step, room);
        let margin = |number: String| (Faint, format!("{number:>4} | {:indent$}", ""));
        let mut number = step.line.to_string();
        for lines in changes {
            if lines.len() == 1 && line_width(&line) + line_width(&lines[0]) < room + 2 {
                line.push((Plain, "  ".to_owned()));
                line.extend(lines.concat());
                continue;
            }
            for next in lines {
                let next = [vec![(Plain, "    ".to_owned())], next].concat();
                let full = std::mem::replace(&mut line, next);
                page.pieces(0, [margin(std::mem::take(&mut number))].into_iter().chain(full));
            }
            // Nothing may go beside a drawing.
            line.push((Plain, " ".repeat(if line.len() > 2 { room } else { 0 })));
        }
        page.pieces(0, [margin(number)].into_iter().chain(line));
    }
    page.gap();
}

fn headline(recording: &Recording, step: &Step, room: usize) -> Line {
    let source = recording.code(step);
    let happening = happening(recording, step, room - 20);
    if matches!(step.event, Event::Call | Event::Return) {
        let depth = (step.depth > MOST_INDENTS).then(|| format!(" (depth {})", step.depth));
        return [happening, vec![(Faint, depth.unwrap_or_default())]].concat();
    }
    let text = match step.event {
        Event::Resume => (Faint, format!("  after {}", clipped(source, room - 8))),
        _ => (Plain, format!("  {}", clipped(source, room - line_width(&happening)))),
    };
    let gap = (Plain, if happening.is_empty() { "" } else { "  " }.to_owned());
    [vec![text, gap], happening].concat()
}
