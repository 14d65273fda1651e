//! A variable and its value, with its grid or tree drawn.

use crate::explain::replay::{Change, Picture, Snapshot};
use crate::report::page::{Line, Tone::*, columns, single};
use crate::report::tree;
use crate::words::clipped;

const MOST_ROWS: usize = 16;

/// `name = value`, and its drawing below that. What `is_fresh` stands out.
pub fn variable(name: &str, change: &Change, is_fresh: bool, width: usize) -> Vec<Line> {
    let before = change.before.as_deref().filter(|_| is_fresh);
    let after = &change.after;
    let tone = if is_fresh { Note } else { Plain };
    let room = width.saturating_sub(columns(name) + 4).max(20);
    let (text, drawing) = match &after.picture {
        Some(Picture::Grid(rows)) => {
            (format!("{} × {} grid", rows.len(), rows[0].len()), grid(rows, before, width))
        }
        Some(Picture::Tree(slots)) => (clipped(&after.text, room), tree::drawn(slots, width - 2)),
        None => (excerpt(before, after, room), Vec::new()),
    };
    let indented = drawing.into_iter().map(|line| [vec![(Plain, "  ".to_owned())], line].concat());
    single(tone, format!("{name} = {text}")).into_iter().chain(indented).collect()
}

/// About `room` characters of a value, which include the first that changed.
fn excerpt(before: Option<&Snapshot>, after: &Snapshot, room: usize) -> String {
    let text = &after.text;
    let pairs = before.into_iter().flat_map(|before| before.text.chars().zip(text.chars()));
    let same = pairs.take_while(|(old, new)| old == new).count();
    let len = text.chars().count();
    if len <= room || same + 10 < room {
        return clipped(text, room);
    }
    let rest: String = text.chars().skip((same - room / 3).min(len + 2 - room)).collect();
    let from_an_item = rest.find(", ").filter(|at| *at < room / 4).unwrap_or(0);
    format!("…{}", clipped(&rest[from_an_item..], room - 1))
}

/// With row and column numbers. A cell that changed is in brackets, and is kept in view.
fn grid(rows: &[Vec<String>], before: Option<&Snapshot>, width: usize) -> Vec<Line> {
    let has_changed = |row: usize, column: usize| match before.and_then(|old| old.picture.as_ref())
    {
        Some(Picture::Grid(old)) => {
            old.get(row).and_then(|cells| cells.get(column)) != Some(&rows[row][column])
        }
        _ => false,
    };
    let count = rows[0].len();
    let mut cells = (0..rows.len()).flat_map(|row| (0..count).map(move |column| (row, column)));
    let focus = cells.find(|(row, column)| has_changed(*row, *column)).unwrap_or_default();
    let text = |row: usize, column: usize| clipped(&rows[row][column], 20);
    let widest = rows.iter().flatten().map(|cell| columns(&clipped(cell, 20))).max().unwrap_or(1);
    let cell_width = widest.max((count - 1).to_string().len()) + 2;
    let window = |centre: usize, most: usize, len: usize| {
        let start = centre.saturating_sub(most / 2).min(len.saturating_sub(most));
        start..len.min(start + most)
    };
    let shown_rows = window(focus.0, MOST_ROWS, rows.len());
    let shown_columns = window(focus.1, (width.saturating_sub(6) / cell_width).max(1), count);
    let padded = |text: String| " ".repeat(cell_width.saturating_sub(columns(&text))) + &text;
    let numbers = shown_columns.clone().map(|column| padded(format!("{column} ")));
    let mut lines = single(Faint, format!("    {}", numbers.collect::<String>().trim_end()));
    for row in shown_rows.clone() {
        let cell = |column: usize| match has_changed(row, column) {
            true => (Note, padded(format!("({})", text(row, column)))),
            false => (Plain, padded(format!("{} ", text(row, column)))),
        };
        let number = (Faint, format!("{row:>2} │"));
        lines.push([number].into_iter().chain(shown_columns.clone().map(cell)).collect());
    }
    if shown_rows.len() < rows.len() || shown_columns.len() < count {
        lines.extend(single(Faint, "(only part of it)"));
    }
    lines
}
