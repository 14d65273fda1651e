//! Markdown, laid out for a terminal.

use anstyle::{AnsiColor, Style};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::highlight::{Token, highlight};
use crate::report::page::{COMMAND, FAINT, Line, PLAIN, Page};

const LEAST_TEXT_WIDTH: usize = 12;
const NO_BREAK: char = '\u{a0}';

pub fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

pub fn render(page: &mut Page, markdown: &str, indent: usize, width: usize) {
    render_after(page, (PLAIN, " ".repeat(indent)), markdown, width);
}

/// The text hangs from `marker`, as that of a list's item does.
pub fn render_after(page: &mut Page, marker: (Style, String), markdown: &str, width: usize) {
    let margins = vec![Margin { rest: " ".repeat(marker.1.width()), first: Some(marker) }];
    let mut writer = Writer {
        page,
        width,
        margins,
        wants_gap: false,
        text: Vec::new(),
        styles: Vec::new(),
        lists: Vec::new(),
        links: Vec::new(),
        language: String::new(),
        table: Vec::new(),
    };
    parser(markdown).for_each(|event| writer.event(event));
    writer.flush();
}

pub fn code(page: &mut Page, code: &str, language: &str, indent: usize) {
    coloured(code, language).into_iter().for_each(|line| page.pieces(indent, line));
}

fn coloured(code: &str, language: &str) -> Vec<Line> {
    let style = |token| match token {
        Token::Plain => PLAIN,
        Token::Keyword => AnsiColor::Magenta.on_default(),
        Token::Type => AnsiColor::Cyan.on_default(),
        Token::Literal => AnsiColor::Yellow.on_default(),
        Token::Comment => FAINT,
    };
    let line = |tokens: Vec<(Token, String)>| {
        tokens.into_iter().map(|(token, text)| (style(token), text)).collect()
    };
    highlight(code, language).into_iter().map(line).collect()
}

/// What a list item or a quotation puts before its lines.
struct Margin {
    first: Option<(Style, String)>,
    rest: String,
}

struct Writer<'a> {
    page: &'a mut Page,
    width: usize,
    margins: Vec<Margin>,
    /// Whether a blank line is due before any more text.
    wants_gap: bool,
    text: Line,
    styles: Vec<Style>,
    /// For each open list, its next number, if it has numbers.
    lists: Vec<Option<u64>>,
    links: Vec<String>,
    language: String,
    table: Vec<Vec<Line>>,
}

impl Writer<'_> {
    fn style(&self) -> Style {
        self.styles.last().copied().unwrap_or(PLAIN)
    }

    fn event(&mut self, event: Event) {
        match event {
            Event::Start(tag) => self.start(tag),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.text.push((self.style(), text.to_string()))
            }
            Event::Code(text) => {
                // Wrapping merges spaces, and a reader may have to count these.
                let counts = text.contains("  ") || text.trim() != &*text;
                let shown = text.chars().map(|c| if counts && c == ' ' { NO_BREAK } else { c });
                self.text.push((COMMAND | self.style().get_effects(), shown.collect()))
            }
            Event::SoftBreak => self.text.push((PLAIN, " ".into())),
            Event::HardBreak => self.flush(),
            Event::Rule => {
                self.put(vec![(FAINT, "─".repeat(self.room()))]);
                self.wants_gap = true;
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { .. } | Tag::Strong | Tag::TableHead => {
                self.styles.push(self.style().bold())
            }
            Tag::Emphasis => self.styles.push(self.style().italic()),
            Tag::Strikethrough => self.styles.push(self.style().strikethrough()),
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
                self.margins.push(Margin {
                    rest: " ".repeat(marker.width()),
                    first: Some((PLAIN, marker)),
                });
            }
            Tag::BlockQuote(_) => {
                self.flush();
                self.margins.push(Margin { first: None, rest: "│ ".into() });
            }
            Tag::CodeBlock(kind) => {
                self.flush();
                self.language = if let CodeBlockKind::Fenced(info) = kind {
                    info.to_string()
                } else {
                    String::new()
                };
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong | TagEnd::Emphasis | TagEnd::Strikethrough => drop(self.styles.pop()),
            TagEnd::Link | TagEnd::Image => {
                let address = self.links.pop().unwrap_or_default();
                if self.text.last().is_none_or(|(_, text)| *text != address) {
                    self.text.push((FAINT, format!(" ({address})")));
                }
            }
            TagEnd::Heading(level) => {
                let length = width(&self.text).min(self.room());
                self.styles.pop();
                self.flush();
                if level <= HeadingLevel::H2 {
                    self.put(vec![(
                        FAINT,
                        if level == HeadingLevel::H1 { "═" } else { "─" }.repeat(length),
                    )]);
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
                for line in coloured(&code, &self.language) {
                    self.put([(PLAIN, "    ".to_owned())].into_iter().chain(line).collect());
                }
                self.wants_gap = true;
            }
            TagEnd::TableCell => {
                if self.table.is_empty() {
                    self.table.push(Vec::new());
                }
                self.table
                    .last_mut()
                    .into_iter()
                    .for_each(|row| row.push(std::mem::take(&mut self.text)));
            }
            TagEnd::TableHead | TagEnd::TableRow => {
                self.styles.clear();
                self.table.push(Vec::new());
            }
            TagEnd::Table => self.put_table(),
            _ => {}
        }
    }

    fn room(&self) -> usize {
        let margins: usize = self.margins.iter().map(|margin| margin.rest.width()).sum();
        self.width.saturating_sub(margins).max(LEAST_TEXT_WIDTH)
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
            let style = if margin.rest.trim().is_empty() { PLAIN } else { FAINT };
            margin.first.take().unwrap_or((style, margin.rest.clone()))
        });
        self.page.pieces(0, margins.chain(line));
    }

    /// The widest columns give way first, and their cells wrap.
    fn put_table(&mut self) {
        let mut rows = std::mem::take(&mut self.table);
        rows.retain(|row| !row.is_empty());
        let widest =
            |column: usize| rows.iter().filter_map(|row| Some(width(row.get(column)?))).max();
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
                    let padding = " ".repeat((column + 2).saturating_sub(width(&line)));
                    line.into_iter().chain([(PLAIN, padding)])
                });
                self.put(padded.collect());
            }
            if index == 0 {
                let rules: Vec<String> = widths.iter().map(|width| "─".repeat(*width)).collect();
                self.put(vec![(FAINT, rules.join("  "))]);
            }
        }
        self.wants_gap = true;
    }
}

fn width(line: &Line) -> usize {
    line.iter().map(|(_, text)| text.width()).sum()
}

/// Breaks at spaces, and within a word only if it is longer than a line.
fn wrap(text: &Line, room: usize) -> Vec<Line> {
    let mut chars: Vec<(Style, char)> =
        text.iter().flat_map(|(style, text)| text.chars().map(|c| (*style, c))).collect();
    keep_pairs_whole(&mut chars);
    let columns = |c: char| c.width().unwrap_or(1);
    let (mut lines, mut used): (Vec<Line>, usize) = (Vec::new(), 0);
    for word in chars.split(|(_, c)| matches!(c, ' ' | '\n')).filter(|word| !word.is_empty()) {
        let length: usize = word.iter().map(|(_, c)| columns(*c)).sum();
        let follows = !lines.is_empty() && used + 1 + length <= room;
        let space = follows.then_some((word[0].0, ' '));
        for (index, (style, c)) in space.iter().chain(word).enumerate() {
            if (index == 0 && !follows) || used + columns(*c) > room {
                lines.push(Vec::new());
                used = 0;
            }
            used += columns(*c);
            let c = if *c == NO_BREAK { &' ' } else { c };
            let Some(line) = lines.last_mut() else { continue };
            match line.last_mut() {
                Some((last, text)) if last == style => text.push(*c),
                _ => line.push((*style, c.to_string())),
            }
        }
    }
    lines
}

/// Stops a line from breaking inside something as short as `(5, 5)`.
fn keep_pairs_whole(chars: &mut [(Style, char)]) {
    for open in 0..chars.len() {
        let near = chars[open..].iter().take(12).position(|(_, c)| *c == ')');
        let length = near.filter(|_| chars[open].1 == '(').unwrap_or_default();
        for (_, c) in chars[open..open + length].iter_mut().filter(|(_, c)| *c == ' ') {
            *c = NO_BREAK;
        }
    }
}
