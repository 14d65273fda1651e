//! Values laid out to be read, and two answers laid out to be compared. Differences are marked
//! with characters as well as colour.

use std::ops::Range;

use super::page::{
    Line,
    Tone::{self, *},
    columns, single, wrapped,
};
use crate::changes::Changes;
use crate::values::compare::Comparison;
use crate::values::{Type, Value};
use crate::words::{clipped, counted};

const WIDTH: usize = 70;
const MOST_ROWS: usize = 12;

/// A value by itself: a grid in rows, anything else on a line.
pub fn shown(ty: &Type, value: &Value, width: usize) -> Vec<Line> {
    match Grid::of(ty, value).filter(|grid| grid.0.len() > 1) {
        Some(grid) => grid.lines(&Window::around(&[&grid], (0, 0)), &|_, _| None),
        None if value.has_parts() => wrapped(&value.brief(3 * WIDTH), 24, width),
        None => single(Plain, value.brief(3 * WIDTH)),
    }
}

/// The expected answer and the actual one. `in_order` is absent where order does not matter.
pub fn compared(
    ty: &Type,
    in_order: Option<Comparison>,
    expected: &Value,
    actual: &Value,
    width: usize,
) -> [Vec<Line>; 2] {
    let Some(comparison) = in_order else {
        return [expected, actual].map(|value| shown(ty, value, width));
    };
    match (expected, actual, Grid::of(ty, expected), Grid::of(ty, actual)) {
        (.., Some(left), Some(right)) => grids(comparison, [&left, &right]),
        _ if expected.has_parts_like(actual) => parts(ty, comparison, [expected, actual]),
        (Value::Str(left), Value::Str(right), ..) if left.contains('\n') => texts(left, right),
        _ => [(Good, expected), (Bad, actual)]
            .map(|(tone, value)| single(tone, value.brief(3 * WIDTH))),
    }
}

/// Two lists, sets, maps or structs, with the parts that differ marked.
fn parts(ty: &Type, comparison: Comparison, sides: [&Value; 2]) -> [Vec<Line>; 2] {
    let [expected, actual] = sides.map(Value::items);
    let first = expected.iter().zip(actual).take_while(|(a, b)| comparison.same(a, b)).count();
    let start = if sides.iter().all(|side| side.fits(WIDTH)) { 0 } else { first.saturating_sub(3) };
    // Each cell is its text and what it is compared by.
    let cells = sides.map(|side| {
        let cell = |(index, item): (usize, &Value)| {
            // An item within the tolerance is not a difference, so it is compared as the expected one.
            let twin =
                expected.get(index).filter(|twin| comparison.same(twin, item)).unwrap_or(item);
            match side {
                Value::List(_) => (item.brief(WIDTH / 2), twin.to_toml()),
                Value::Keyed(..) => (side.part_brief(Some(ty), index, WIDTH / 2), twin.to_toml()),
                // A field is compared only with the field of the same name.
                _ => {
                    (side.part_brief(Some(ty), index, WIDTH), format!("{index} {}", twin.to_toml()))
                }
            }
        };
        Vec::from_iter(side.items().iter().enumerate().skip(start).take(WIDTH).map(cell))
    });
    let lens = [expected.len(), actual.len()];
    let (opening, closing) = sides[0].brackets(None);
    let keys = cells.each_ref().map(|cells| cells.iter().map(|(_, key)| key.as_str()).collect());
    let changes = Changes::between(keys);
    [(0, Good), (1, Bad)].map(|(side, tone)| {
        let opening = format!("{opening}{}", if start > 0 { "…, " } else { "" });
        let mut carets = " ".repeat(columns(&opening));
        let mut line = vec![(Plain, opening)];
        let mut shown = 0;
        for (index, (text, _)) in cells[side].iter().enumerate() {
            if carets.len() > WIDTH && index > 3 {
                break;
            }
            let is_marked = changes.touch(side, index);
            let (tone, caret) = if is_marked { (tone, "^") } else { (Plain, " ") };
            let comma = if index > 0 { ", " } else { "" };
            line.extend([(Plain, comma.to_owned()), (tone, text.clone())]);
            carets.extend([" ".repeat(comma.len()), caret.repeat(columns(text))]);
            shown += 1;
        }
        line.push((
            Plain,
            format!("{}{closing}", if start + shown < lens[side] { ", …" } else { "" }),
        ));
        if shown < lens[side] {
            line.push((Faint, format!(" ({})", counted(lens[side], "item"))));
        }
        let mut lines = vec![line];
        lines.extend(carets.contains('^').then(|| vec![(tone, carets.trim_end().to_owned())]));
        lines
    })
}

fn texts(expected: &str, actual: &str) -> [Vec<Line>; 2] {
    let changes = Changes::in_lines([expected, actual]);
    let first = changes.first().saturating_sub(2);
    [(expected, Good, 0), (actual, Bad, 1)].map(|(text, tone, side)| {
        let line = |(index, text): (usize, &str)| {
            let is_marked = changes.touch(side, index);
            let (tone, mark) = if is_marked { (tone, '>') } else { (Plain, ' ') };
            vec![
                (Faint, format!("{:>3}", index + 1)),
                (tone, format!("{mark} {}", Value::Str(clipped(text, WIDTH)))),
            ]
        };
        let lines: Vec<Line> =
            text.split_inclusive('\n').enumerate().skip(first).take(MOST_ROWS).map(line).collect();
        if lines.is_empty() {
            single(tone, Value::Str(clipped(text, WIDTH)).to_string())
        } else {
            lines
        }
    })
}

/// A list of lists of scalars.
struct Grid<'a>(Vec<&'a [Value]>);

impl<'a> Grid<'a> {
    fn of(ty: &Type, value: &'a Value) -> Option<Self> {
        let cell = ty.item()?.item()?;
        let rows: Vec<&[Value]> = value.items().iter().map(Value::items).collect();
        let is_flat =
            matches!(cell, Type::Int(_) | Type::Float(_) | Type::Bool | Type::Char | Type::Str);
        (is_flat && rows.iter().any(|row| !row.is_empty())).then_some(Self(rows))
    }

    fn cell(&self, row: usize, column: usize) -> Option<&Value> {
        self.0.get(row)?.get(column)
    }

    fn width(&self) -> usize {
        self.0.iter().map(|row| row.len()).max().unwrap_or(0)
    }

    fn lines(&self, window: &Window, mark: &dyn Fn(usize, usize) -> Option<Tone>) -> Vec<Line> {
        let padded = |text: String| {
            " ".repeat((window.cell_width + 2).saturating_sub(columns(&text))) + &text
        };
        let line = |row: usize| {
            let cell = |column: usize| {
                let text = cell_text(&self.0[row][column]);
                match mark(row, column) {
                    Some(tone) => (tone, padded(format!("({text})"))),
                    None => (Plain, padded(format!(" {text} "))),
                }
            };
            let opening = if window.columns.start > 0 { "[…" } else { "[" };
            let closing = if window.columns.end < self.0[row].len() { "…]" } else { "]" };
            let cells =
                window.columns.clone().take_while(|column| *column < self.0[row].len()).map(cell);
            [(Faint, opening.to_owned())]
                .into_iter()
                .chain(cells)
                .chain([(Faint, closing.to_owned())])
                .collect()
        };
        let rows = window.rows.start.min(self.0.len())..window.rows.end.min(self.0.len());
        let mut lines: Vec<Line> = rows.clone().map(line).collect();
        if rows.len() < self.0.len() || window.columns.len() < self.width() {
            let size = format!("{} × {}", self.0.len(), self.width());
            let corner = format!("row {}, column {}", rows.start, window.columns.start);
            lines.extend(single(Faint, format!("(part of {size}, from {corner})")));
        }
        lines
    }
}

fn cell_text(cell: &Value) -> String {
    match cell {
        Value::Char(c) if c.is_ascii_graphic() => c.to_string(),
        _ => clipped(&cell.brief(30), 24),
    }
}

/// The part of a grid that fits.
struct Window {
    rows: Range<usize>,
    columns: Range<usize>,
    cell_width: usize,
}

impl Window {
    fn around(grids: &[&Grid], (row, column): (usize, usize)) -> Self {
        let span = |centre: usize, len: usize| {
            if centre < len { 0..len } else { centre - len / 2..centre - len / 2 + len }
        };
        let rows = span(row, MOST_ROWS);
        let near = span(column, WIDTH / 3);
        let cells = grids
            .iter()
            .flat_map(|grid| grid.0.iter().take(rows.end).skip(rows.start))
            .flat_map(|row| row.iter().take(near.end).skip(near.start));
        let cell_width = cells.map(|cell| columns(&cell_text(cell))).max().unwrap_or(1);
        Self { rows, columns: span(column, WIDTH / (cell_width + 2)), cell_width }
    }
}

fn grids(comparison: Comparison, grids: [&Grid; 2]) -> [Vec<Line>; 2] {
    let differs = |row, column| match (grids[0].cell(row, column), grids[1].cell(row, column)) {
        (Some(expected), Some(actual)) => !comparison.same(expected, actual),
        (expected, actual) => expected.is_some() || actual.is_some(),
    };
    let row_width =
        |row: usize| grids.iter().filter_map(|grid| grid.0.get(row)).map(|cells| cells.len()).max();
    let mut cells = (0..)
        .map_while(|row| Some((row, row_width(row)?)))
        .flat_map(|(row, width)| (0..width).map(move |column| (row, column)));
    let first = cells.find(|(row, column)| differs(*row, *column));
    let window = Window::around(&grids, first.unwrap_or_default());
    [(grids[0], Good), (grids[1], Bad)].map(|(grid, tone)| {
        grid.lines(&window, &|row, column| differs(row, column).then_some(tone))
    })
}
