//! A recorded search in a terminal, one level to a frame.

use crate::explain::trace::{Kind, Recording, Square};
use crate::kit::Problem;
use crate::report::page::{
    Marks, Page,
    Tone::{self, *},
};
use crate::words::{capitalised, clipped, counted, grouped};

const MOST_LISTED: usize = 12;

#[derive(Clone, Default)]
struct Cell {
    is_wall: bool,
    is_start: bool,
    is_target: bool,
    /// The first and last levels that found a square in it.
    levels: Option<(usize, usize)>,
    /// Its place along the path.
    stop: Option<usize>,
}

pub struct Frames<'a> {
    recording: &'a Recording,
    cells: Vec<Vec<Cell>>,
    /// How many squares wide and high each cell is.
    scale: i32,
    /// What a level is called.
    stage: &'static str,
    pub levels: Vec<usize>,
}

impl<'a> Frames<'a> {
    /// The board shrinks to fit within this many columns and rows of the terminal.
    pub fn new(recording: &'a Recording, columns: usize, rows: usize) -> Self {
        let board = &recording.board;
        // On the plane, y grows upwards.
        let turned = |(a, b): Square| if board.size.is_some() { (a, b) } else { (-b, a) };
        let found = || recording.events.iter().filter(|event| event.kind == Kind::Frontier);
        let marked = board.targets.iter().chain(&board.walls).chain(&recording.path).copied();
        let corners = board
            .size
            .into_iter()
            .flat_map(|(rows, columns)| [(0, 0), ((rows - 1).max(0), (columns - 1).max(0))]);
        let all = found().map(|event| event.square).chain(marked).chain(corners).map(turned);
        let widen = |[top, left, bottom, right]: [i32; 4], [row, column, ..]: [i32; 4]| {
            [top.min(row), left.min(column), bottom.max(row), right.max(column)]
        };
        let [top, left, bottom, right] =
            all.map(|(row, column)| [row, column, row, column]).reduce(widen).unwrap_or_default();
        let height = bottom - top;
        let width = right - left;
        let scale = 1 + (height / rows.max(4) as i32).max(width / (columns / 2).max(4) as i32);
        let blank_row = vec![Cell::default(); (width / scale) as usize + 1];
        let mut cells = vec![blank_row; (height / scale) as usize + 1];
        let mut change = |square: Square, change: &dyn Fn(&mut Cell)| {
            let (row, column) = turned(square);
            change(&mut cells[((row - top) / scale) as usize][((column - left) / scale) as usize]);
        };
        board.walls.iter().for_each(|wall| change(*wall, &|cell| cell.is_wall = true));
        board.targets.iter().for_each(|target| change(*target, &|cell| cell.is_target = true));
        let mut groups = std::collections::HashSet::new();
        for (event, level) in found().map(|event| (event, event.level as usize)) {
            let is_start = groups.insert(event.group) || level == 0;
            change(event.square, &|cell| {
                cell.is_start |= is_start;
                cell.levels = Some((cell.levels.map_or(level, |(first, _)| first), level));
            });
        }
        for (index, square) in recording.path.iter().enumerate() {
            change(*square, &|cell| cell.stop = Some(index + board.first as usize));
        }
        Self { recording, cells, scale, stage: recording.stage_name(), levels: recording.levels() }
    }

    pub fn heading(&self, page: &mut Page, problem: &Problem) {
        let Recording { solver, input, board, .. } = self.recording;
        page.line(0, Strong, &format!("{}: {solver}", problem.title));
        page.line(2, Plain, &clipped(&input.brief(), 76));
        let stage = self.stage;
        let walls = if board.walls_are.is_empty() { "blocked" } else { &board.walls_are };
        let mut legend = vec![format!("S start   @ this {stage}   o earlier {stage}s")];
        legend.extend((!board.targets.is_empty()).then(|| "T target".to_owned()));
        legend.extend((!board.walls.is_empty()).then(|| format!("# {}", walls.to_lowercase())));
        page.line(2, Faint, &legend.join("   "));
        if self.scale > 1 {
            page.line(2, Faint, &format!("Each mark stands for {0} × {0} squares.", self.scale));
        }
    }

    pub fn level(&self, page: &mut Page, level: usize) {
        let so_far: usize = self.levels[..=level].iter().sum();
        let squares = counted(self.levels[level], "square");
        let found = format!(": {squares} found, {} so far", grouped(so_far));
        page.pieces(2, [(Strong, format!("{} {level}", capitalised(self.stage))), (Plain, found)]);
        self.board(page, |cell| symbol(cell, level));
    }

    /// The last frame, with the path on it, and the result.
    pub fn ending(&self, page: &mut Page) {
        let Recording { path, answer, board, .. } = self.recording;
        page.line(2, Strong, if path.is_empty() { "The end" } else { "The path" });
        self.board(page, |cell| match cell.stop {
            Some(stop) if path.len() + board.first as usize <= 10 => {
                (Note, char::from(b'0' + stop as u8))
            }
            Some(_) => (Note, '*'),
            None => symbol(cell, usize::MAX),
        });
        page.gap();
        page.prose_field(2, "answer", &answer.brief(200));
        let squares = path.iter().map(|square| format!("{square:?}"));
        page.prose_field(2, "path", &abridged(squares.collect(), " → "));
        let sizes = self.levels.iter().map(ToString::to_string);
        page.prose_field(2, &format!("{}s", self.stage), &abridged(sizes.collect(), ", "));
        page.prose_field(2, "visited", &counted(self.recording.visited(), "square"));
    }

    fn board(&self, page: &mut Page, symbol: impl Fn(&Cell) -> (Tone, char)) {
        for row in &self.cells {
            let marks = row.iter().map(&symbol);
            page.pieces(3, marks.map(|(tone, symbol)| (tone, format!(" {symbol}"))));
        }
    }
}

fn symbol(cell: &Cell, level: usize) -> (Tone, char) {
    match cell.levels {
        _ if cell.is_target => {
            (Note, if cell.is_wall && cell.levels.is_none() { '#' } else { 'T' })
        }
        _ if cell.is_start => (Strong, 'S'),
        Some((first, last)) if (first..=last).contains(&level) => {
            (Marked(Marks { bold: true, code: true, ..Marks::default() }), '@')
        }
        Some((first, _)) if first < level => (Plain, 'o'),
        _ if cell.is_wall => (Faint, '#'),
        _ => (Faint, '·'),
    }
}

fn abridged(mut items: Vec<String>, separator: &str) -> String {
    if items.len() > MOST_LISTED {
        items.splice(MOST_LISTED - 4..items.len() - 2, ["…".to_owned()]);
    }
    items.join(separator)
}
