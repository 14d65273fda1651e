//! Markdown, laid out for a terminal.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::highlight::highlight;
use crate::report::page::{
    Line, Marks, Page,
    Tone::{self, *},
    columns, line_width, wrapping,
};

const LEAST_TEXT_WIDTH: usize = 12;
const NO_BREAK: char = '\u{a0}';

pub fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

pub fn language_of(kind: CodeBlockKind) -> String {
    if let CodeBlockKind::Fenced(info) = kind { info.to_string() } else { String::new() }
}

pub fn render(page: &mut Page, markdown: &str, indent: usize) {
    render_after(page, (Plain, " ".repeat(indent)), markdown);
}

/// Puts `marker` before the first line and indents the rest to match, as in a list.
pub(super) fn render_after(page: &mut Page, marker: (Tone, String), markdown: &str) {
    let margins = vec![Margin { rest: " ".repeat(columns(&marker.1)), first: Some(marker) }];
    let mut writer = Writer {
        page,
        margins,
        wants_gap: false,
        text: Vec::new(),
        marks: Vec::new(),
        lists: Vec::new(),
        links: Vec::new(),
        language: String::new(),
        row: Vec::new(),
        table: Vec::new(),
    };
    parser(markdown).for_each(|event| writer.event(event));
    writer.flush();
}

pub fn code(page: &mut Page, code: &str, language: &str, indent: usize) {
    highlight(code, language).into_iter().for_each(|line| page.pieces(indent, line));
}

/// What a list item or a quotation puts before its lines.
struct Margin {
    first: Option<(Tone, String)>,
    rest: String,
}

struct Writer<'a> {
    page: &'a mut Page,
    margins: Vec<Margin>,
    /// Whether a blank line is due before any more text.
    wants_gap: bool,
    text: Line,
    marks: Vec<Marks>,
    /// For each open list, its next number, if it has numbers.
    lists: Vec<Option<u64>>,
    links: Vec<String>,
    language: String,
    row: Vec<Line>,
    table: Vec<Vec<Line>>,
}

impl Writer<'_> {
    fn marks(&self) -> Marks {
        self.marks.last().copied().unwrap_or_default()
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.text.push((self.marks.last().copied().map_or(Plain, Marked), text.to_string()))
            }
            Event::Code(text) => {
                // Wrapping merges spaces, and a reader may have to count these.
                let counts = text.contains("  ") || text.trim() != &*text;
                let shown = text.chars().map(|c| if counts && c == ' ' { NO_BREAK } else { c });
                self.text.push((Marked(Marks { code: true, ..self.marks() }), shown.collect()))
            }
            Event::SoftBreak => self.text.push((Plain, " ".into())),
            Event::HardBreak => self.flush(),
            Event::Rule => {
                self.put(vec![(Faint, "─".repeat(self.room()))]);
                self.wants_gap = true;
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { .. } | Tag::Strong | Tag::TableHead => {
                self.marks.push(Marks { bold: true, ..self.marks() })
            }
            Tag::Emphasis => self.marks.push(Marks { italic: true, ..self.marks() }),
            Tag::Strikethrough => self.marks.push(Marks { struck: true, ..self.marks() }),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links.push(dest_url.to_string())
            }
            Tag::List(first) => {
                self.flush();
                self.lists.push(first);
            }
            Tag::Item => {
                let marker = match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
                    _ => "• ".to_owned(),
                };
                let rest = " ".repeat(columns(&marker));
                self.margins.push(Margin { rest, first: Some((Plain, marker)) });
            }
            Tag::BlockQuote(_) => {
                self.flush();
                self.margins.push(Margin { first: None, rest: "│ ".into() });
            }
            Tag::CodeBlock(kind) => {
                self.flush();
                self.language = language_of(kind);
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough => drop(self.marks.pop()),
            TagEnd::Link | TagEnd::Image => {
                let address = self.links.pop().unwrap_or_default();
                if self.text.last().is_none_or(|(_, text)| *text != address) {
                    self.text.push((Faint, format!(" ({address})")));
                }
            }
            TagEnd::Heading(level) => {
                let length = line_width(&self.text).min(self.room());
                self.marks.pop();
                self.flush();
                if level <= HeadingLevel::H2 {
                    let rule = if level == HeadingLevel::H1 { "═" } else { "─" };
                    self.put(vec![(Faint, rule.repeat(length))]);
                }
                self.wants_gap = true;
            }
            TagEnd::Paragraph | TagEnd::HtmlBlock => {
                self.flush();
                self.wants_gap = true;
            }
            TagEnd::Item | TagEnd::BlockQuote(_) => {
                self.flush();
                self.margins.pop();
            }
            TagEnd::List(_) => {
                self.lists.pop();
                self.wants_gap |= self.lists.is_empty();
            }
            TagEnd::CodeBlock => {
                let code: String = self.text.drain(..).map(|(_, text)| text).collect();
                for line in highlight(&code, &self.language) {
                    self.put([(Plain, "    ".to_owned())].into_iter().chain(line).collect());
                }
                self.wants_gap = true;
            }
            TagEnd::TableCell => self.row.push(std::mem::take(&mut self.text)),
            TagEnd::TableHead | TagEnd::TableRow => {
                self.marks.clear();
                self.table.push(std::mem::take(&mut self.row));
            }
            TagEnd::Table => self.put_table(),
            _ => {}
        }
    }

    fn room(&self) -> usize {
        let margins: usize = self.margins.iter().map(|margin| columns(&margin.rest)).sum();
        self.page.width.saturating_sub(margins).max(LEAST_TEXT_WIDTH)
    }

    fn flush(&mut self) {
        let text = std::mem::take(&mut self.text);
        wrap(&text, self.room()).into_iter().for_each(|line| self.put(line));
    }

    fn put(&mut self, line: Line) {
        if std::mem::take(&mut self.wants_gap) {
            self.page.gap();
        }
        let margins = self.margins.iter_mut().map(|margin| {
            let tone = if margin.rest.trim().is_empty() { Plain } else { Faint };
            margin.first.take().unwrap_or((tone, margin.rest.clone()))
        });
        self.page.pieces(0, margins.chain(line));
    }

    /// If the table is too wide, its widest columns shrink first, and their cells wrap.
    fn put_table(&mut self) {
        let rows = std::mem::take(&mut self.table);
        let widest =
            |column: usize| rows.iter().filter_map(|row| Some(line_width(row.get(column)?))).max();
        let mut widths: Vec<usize> =
            (0..).map_while(widest).map(|width| width.min(self.room())).collect();
        let room = self.room().saturating_sub(2 * widths.len().saturating_sub(1));
        while widths.iter().sum::<usize>() > room {
            match widths.iter_mut().max() {
                Some(widest) if *widest > 6 => *widest -= 1,
                _ => break,
            }
        }
        for (index, row) in rows.iter().enumerate() {
            let cells: Vec<Vec<Line>> =
                row.iter().zip(&widths).map(|(cell, width)| wrap(cell, *width)).collect();
            for at in 0..cells.iter().map(Vec::len).max().unwrap_or_default() {
                let padded = cells.iter().zip(&widths).flat_map(|(cell, column)| {
                    let line = cell.get(at).cloned().unwrap_or_default();
                    let padding = " ".repeat((column + 2).saturating_sub(line_width(&line)));
                    line.into_iter().chain([(Plain, padding)])
                });
                self.put(padded.collect());
            }
            if index == 0 {
                let rules: Vec<String> = widths.iter().map(|width| "─".repeat(*width)).collect();
                self.put(vec![(Faint, rules.join("  "))]);
            }
        }
        self.wants_gap = true;
    }
}

/// Breaks at spaces, and within a word only if it is longer than a line.
fn wrap(text: &Line, room: usize) -> Vec<Line> {
    let mut chars: Vec<(Tone, char)> = Vec::new();
    for (tone, text) in text {
        chars.extend(text.replace('\n', " ").chars().map(|c| (*tone, c)));
    }
    keep_pairs_whole(&mut chars);
    chars.dedup_by(|a, b| a.1 == ' ' && b.1 == ' ');
    let plain = |chars: &[(Tone, char)]| String::from_iter(chars.iter().map(|(_, c)| c));
    // Wrapping drops only the space before each line, so the rest can be matched with their tones.
    let mut rest = chars.iter().copied().peekable();
    let with_tones = |line: &str| {
        rest.next_if(|(_, c)| *c == ' ');
        let chars: Vec<_> = rest.by_ref().take(line.chars().count()).collect();
        let runs = chars.chunk_by(|a, b| a.0 == b.0);
        runs.map(|run| (run[0].0, plain(run).replace(NO_BREAK, " "))).collect()
    };
    textwrap::fill(plain(&chars).trim_matches(' '), wrapping(room))
        .lines()
        .map(with_tones)
        .collect()
}

/// Stops a line from breaking inside something as short as `(5, 5)`.
fn keep_pairs_whole(chars: &mut [(Tone, char)]) {
    for open in 0..chars.len() {
        let near = chars[open..].iter().take(12).position(|(_, c)| *c == ')');
        let length = near.filter(|_| chars[open].1 == '(').unwrap_or_default();
        for (_, c) in chars[open..open + length].iter_mut().filter(|(_, c)| *c == ' ') {
            *c = NO_BREAK;
        }
    }
}
