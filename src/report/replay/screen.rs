//! One step of a recording, to fill a terminal: the source, the open calls and the variables.

use super::{happening, values};
use crate::explain::replay::{Event, Recording};
use crate::report::page::{Line, Page, Tone::*, columns, single};
use crate::report::practice::highlight;
use crate::words::{clipped, counted, grouped};

const KEYS: [(&str, &str); 6] = [
    ("← →", "step"),
    ("↑ ↓", "over calls"),
    ("o", "out"),
    ("s e", "start, end"),
    ("v", "variables"),
    ("q", "quit"),
];
const MOST_CALLS: usize = 50;

pub struct Screen<'a> {
    recording: &'a Recording,
    input: &'a str,
    /// Each file's lines, in colour.
    sources: Vec<Vec<Line>>,
}

impl<'a> Screen<'a> {
    pub fn new(recording: &'a Recording, input: &'a str) -> Self {
        let sources = recording.files.iter().map(|file| highlight(&file.text, "rs")).collect();
        Self { recording, input, sources }
    }

    /// Fills at most `rows`. Variables that do not fit are on further sheets, which go round.
    pub fn draw(&self, page: &mut Page, index: usize, sheet: usize, rows: usize) {
        let recording = self.recording;
        let step = &recording.steps[index];
        let width = page.width.max(30);
        let total = grouped(recording.steps.len());
        let end = match (index + 1 == recording.steps.len(), recording.is_truncated) {
            (false, _) => "",
            (true, false) => " (the end)",
            (true, true) => " (the last that was recorded)",
        };
        let mut lines = vec![vec![
            (Strong, format!("Step {} of {total}{end}", grouped(index + 1))),
            (Faint, format!("  {}  {}", recording.files[step.file].label, self.input)),
        ]];
        let source_rows = (rows.saturating_sub(5) / 2).clamp(1, 15);
        lines.extend(self.source(index, source_rows));
        lines.push(match step.event {
            Event::Resume => vec![(Faint, "back at this line".to_owned())],
            _ => happening(recording, step, width),
        });
        lines.push(self.calls(index, width));
        let room = rows.saturating_sub(lines.len() + 2).max(2);
        let variables = self.variables(index, width, room);
        let bottom = lines.len() + room;
        if variables.len() <= room {
            lines.extend(variables);
        } else {
            let sheets: Vec<&[Line]> = variables.chunks(room - 1).collect();
            let shown = sheets[sheet % sheets.len()];
            lines.extend(shown.iter().cloned());
            let rest = counted(variables.len() - shown.len(), "more line");
            lines.extend(single(Faint, format!("… press v for {rest}")));
        }
        lines.resize(bottom, Vec::new());
        let key = |(key, purpose): (&str, &str)| {
            [(Strong, key.to_owned()), (Plain, format!(" {purpose}   "))]
        };
        lines.push(KEYS.into_iter().flat_map(key).collect());
        lines.into_iter().take(rows.max(2) - 1).for_each(|line| page.pieces(0, line));
    }

    fn source(&self, index: usize, rows: usize) -> Vec<Line> {
        let step = &self.recording.steps[index];
        let source = &self.sources[step.file];
        let first = (step.line - 1).saturating_sub(rows / 2).min(source.len().saturating_sub(rows));
        let line = |(number, text): (usize, &Line)| {
            let margin = match number == step.line {
                true => (Note, format!(">{number:>4} | ")),
                false => (Faint, format!(" {number:>4} | ")),
            };
            [margin].into_iter().chain(text.iter().cloned()).collect()
        };
        (1..).zip(source).skip(first).take(rows).map(line).collect()
    }

    /// The innermost calls that fit, the outermost first.
    fn calls(&self, index: usize, width: usize) -> Line {
        let recording = self.recording;
        let mut text = String::new();
        let mut count = 0;
        for step in recording.stack(index).take(MOST_CALLS) {
            let call = format!("{}:{}", clipped(recording.function(step), 30), step.line);
            if count > 0 && columns(&call) + columns(&text) + 20 > width {
                break;
            }
            text = if count == 0 { call } else { format!("{call} > {text}") };
            count += 1;
        }
        let outer = recording.steps[index].depth + 1 - count;
        let outer = if outer > 0 { format!("{} more > ", grouped(outer)) } else { String::new() };
        vec![(Faint, format!("in {outer}{text}"))]
    }

    /// In the order of their declarations, unless that could push a change out of sight.
    fn variables(&self, index: usize, width: usize, room: usize) -> Vec<Line> {
        let shown = |(change, is_fresh)| {
            let mut lines =
                values::variable(self.recording.name(change), change, is_fresh, width - 2);
            for (row, line) in lines.iter_mut().enumerate() {
                let mark = if is_fresh && row == 0 { (Note, "* ") } else { (Plain, "  ") };
                line.insert(0, (mark.0, mark.1.to_owned()));
            }
            (is_fresh, lines)
        };
        let mut all: Vec<_> = self.recording.variables(index).into_iter().map(shown).collect();
        if all.iter().map(|(_, lines)| lines.len()).sum::<usize>() > room {
            all.reverse();
            all.sort_by_key(|(is_fresh, _)| !is_fresh);
        }
        all.into_iter().flat_map(|(_, lines)| lines).collect()
    }
}
