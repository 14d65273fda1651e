//! Text for a terminal. Everything passes through here, so nothing that a solver, a file or a
//! name holds can move the cursor or give a command to a CI runner.

use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anstyle::{AnsiColor, Style};

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTE: Style = AnsiColor::Yellow.on_default().bold();
pub const COMMAND: Style = AnsiColor::Cyan.on_default();

/// Longer lines of prose are hard to read.
pub const MOST_WIDTH: usize = 88;
const LEAST_WIDTH: usize = 40;
const LABEL_WIDTH: usize = 10;

static WIDTH: AtomicUsize = AtomicUsize::new(MOST_WIDTH);

/// Wraps all prose from now on for a terminal of this many columns.
pub fn fit_to(columns: usize) {
    WIDTH.store(columns.clamp(LEAST_WIDTH, MOST_WIDTH), Relaxed);
}

/// One line in pieces, each with a style.
pub type Line = Vec<(Style, String)>;

/// `text` with control characters, line breaks among them, spelt out.
pub fn inert(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '\t' => safe += "    ",
            _ if is_control(c) => safe.extend(c.escape_default()),
            _ => safe.push(c),
        }
    }
    safe.replace("##[", "##\\[").replace("##vso[", "##vso\\[")
}

pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[derive(Default)]
pub struct Page {
    text: String,
}

impl Page {
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text without its colours.
    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(&self.text).to_string()
    }

    pub(super) fn pieces<T: AsRef<str>>(
        &mut self,
        indent: usize,
        pieces: impl IntoIterator<Item = (Style, T)>,
    ) {
        let mut line = " ".repeat(indent);
        let mut is_blank = true;
        for (style, text) in pieces {
            let mut text = inert(text.as_ref());
            // GitHub Actions takes a line that starts with `::` as a command, however it is indented.
            if is_blank && text.trim_start().starts_with("::") {
                text = text.replacen("::", "\\::", 1);
            }
            is_blank &= text.trim().is_empty();
            // An empty piece's codes would hide the spaces before it from the trimming below.
            if !text.is_empty() {
                let _ = write!(line, "{style}{text}{style:#}");
            }
        }
        let _ = writeln!(self.text, "{}", line.trim_end());
    }

    pub(super) fn line(&mut self, indent: usize, style: Style, text: &str) {
        self.pieces(indent, [(style, text)]);
    }

    /// Text whose line breaks matter.
    pub(super) fn block(&mut self, indent: usize, text: &str) {
        text.lines().for_each(|line| self.line(indent, PLAIN, line));
    }

    pub(super) fn paragraph(&mut self, indent: usize, text: &str) {
        wrapped(text, indent).into_iter().for_each(|line| self.pieces(indent, line));
    }

    /// A blank line, unless there is one already or nothing is above it.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// A label, with lines beside and below it.
    pub(super) fn field(&mut self, indent: usize, label: &str, lines: Vec<Line>) {
        for (index, line) in lines.into_iter().enumerate() {
            let label = format!("{:LABEL_WIDTH$}", if index == 0 { label } else { "" });
            self.pieces(
                indent,
                [(if index == 0 { FAINT } else { PLAIN }, label)].into_iter().chain(line),
            );
        }
    }

    pub(super) fn prose_field(&mut self, indent: usize, label: &str, text: &str) {
        self.field(indent, label, wrapped(text, indent + LABEL_WIDTH));
    }

    /// Rows in columns that are as wide as their widest cell.
    pub(super) fn table(&mut self, indent: usize, rows: &[Line]) {
        let width = |column: usize| {
            rows.iter()
                .filter_map(|row| row.get(column))
                .map(|(_, cell)| inert(cell).chars().count())
                .max()
        };
        let widths: Vec<usize> = (0..).map_while(width).collect();
        for row in rows {
            let padded = row.iter().zip(&widths).flat_map(|((style, cell), width)| {
                [
                    (*style, cell.clone()),
                    (PLAIN, " ".repeat(width + 2 - inert(cell).chars().count())),
                ]
            });
            self.pieces(indent, padded);
        }
    }
}

pub fn single(style: Style, text: impl Into<String>) -> Vec<Line> {
    vec![vec![(style, text.into())]]
}

pub fn wrapped(text: &str, indent: usize) -> Vec<Line> {
    let (mut lines, width) = (Vec::new(), WIDTH.load(Relaxed));
    for written in text.trim().lines() {
        let mut line = String::new();
        // Splitting at single spaces keeps runs of them, which may be what a message is about.
        for word in written.split(' ') {
            if !line.is_empty() && indent + line.chars().count() + word.chars().count() > width {
                lines.push(std::mem::take(&mut line));
            }
            line.extend([word, " "]);
        }
        lines.push(line);
    }
    lines.into_iter().map(|line| vec![(PLAIN, line.trim_end().to_owned())]).collect()
}
