//! A report as lines of typed pieces. Everything passes through here, so nothing that a solver, a
//! file or a name holds can move the cursor or give a command to a CI runner.

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use Tone::{Faint, Plain};

/// Longer lines of prose are hard to read.
pub const MOST_WIDTH: usize = 88;
const LEAST_PROSE_WIDTH: usize = 40;
const LABEL_WIDTH: usize = 10;

/// What a piece of text is. `render` decides how each one looks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    Strong,
    Faint,
    Good,
    Bad,
    Note,
    Command,
    Keyword,
    TypeName,
    Literal,
    Comment,
    Marked(Marks),
}

/// Markdown's marks, which can be combined.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Marks {
    pub(super) bold: bool,
    pub(super) italic: bool,
    pub(super) struck: bool,
    pub code: bool,
}

pub type Line = Vec<(Tone, String)>;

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

/// How many columns `text` takes on a page.
pub fn columns(text: &str) -> usize {
    inert(text).width()
}

pub fn line_width(line: &Line) -> usize {
    line.iter().map(|(_, text)| columns(text)).sum()
}

#[derive(Clone)]
pub struct Page {
    lines: Vec<Line>,
    pub(super) width: usize,
}

/// A page to be kept or served, which does not depend on any terminal.
impl Default for Page {
    fn default() -> Self {
        Self::new(MOST_WIDTH)
    }
}

impl Page {
    pub fn new(width: usize) -> Self {
        Self { lines: Vec::new(), width: width.min(MOST_WIDTH) }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The first `count` lines, without any blank ones at their end.
    pub fn top(&self, count: usize) -> Self {
        let last = self.lines.iter().take(count).rposition(|line| !line.is_empty());
        Self { lines: self.lines[..last.map_or(0, |last| last + 1)].to_vec(), width: self.width }
    }

    pub fn trimmed(&self) -> Self {
        self.top(self.lines.len())
    }

    /// Adds another page below a gap, unless that page is blank.
    pub fn append(&mut self, other: &Page) {
        let other = other.trimmed();
        if !other.lines.is_empty() {
            self.gap();
            self.lines.extend(other.lines);
        }
    }

    pub(super) fn pieces<T: AsRef<str>>(
        &mut self,
        indent: usize,
        pieces: impl IntoIterator<Item = (Tone, T)>,
    ) {
        let mut line = vec![(Plain, " ".repeat(indent))];
        let mut is_blank = true;
        for (tone, text) in pieces {
            let mut text = inert(text.as_ref());
            // GitHub Actions takes a line that starts with `::` as a command, however it is indented.
            if is_blank && text.trim_start().starts_with("::") {
                text = text.replacen("::", "\\::", 1);
            }
            is_blank &= text.trim().is_empty();
            line.extend((!text.is_empty()).then_some((tone, text)));
        }
        while line.pop_if(|(tone, text)| *tone == Plain && text.trim().is_empty()).is_some() {}
        if let Some((Plain, text)) = line.last_mut() {
            text.truncate(text.trim_end().len());
        }
        self.lines.push(line);
    }

    pub(super) fn line(&mut self, indent: usize, tone: Tone, text: &str) {
        self.pieces(indent, [(tone, text)]);
    }

    /// A line with a gap above it.
    pub(super) fn section(&mut self, indent: usize, tone: Tone, text: &str) {
        self.gap();
        self.line(indent, tone, text);
    }

    /// Text whose line breaks matter.
    pub(super) fn block(&mut self, indent: usize, text: &str) {
        text.lines().for_each(|line| self.line(indent, Plain, line));
    }

    pub(super) fn paragraph(&mut self, indent: usize, text: &str) {
        wrapped(text, indent, self.width).into_iter().for_each(|line| self.pieces(indent, line));
    }

    /// A blank line, unless there is one already or nothing is above it.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(Vec::new());
        }
    }

    /// A label, with lines beside and below it.
    pub(super) fn field(&mut self, indent: usize, label: &str, lines: Vec<Line>) {
        for (index, line) in lines.into_iter().enumerate() {
            let (tone, label) = if index == 0 { (Faint, label) } else { (Plain, "") };
            self.pieces(indent, [(tone, format!("{label:LABEL_WIDTH$}"))].into_iter().chain(line));
        }
    }

    pub(super) fn prose_field(&mut self, indent: usize, label: &str, text: &str) {
        self.field(indent, label, wrapped(text, indent + LABEL_WIDTH, self.width));
    }

    /// Rows in columns that are as wide as their widest cell.
    pub(super) fn table(&mut self, indent: usize, rows: &[Line]) {
        let width = |at: usize| rows.iter().filter_map(|row| Some(columns(&row.get(at)?.1))).max();
        let widths: Vec<usize> = (0..).map_while(width).collect();
        for row in rows {
            let padded = row.iter().zip(&widths).flat_map(|((tone, cell), width)| {
                [(*tone, cell.clone()), (Plain, " ".repeat(width + 2 - columns(cell)))]
            });
            self.pieces(indent, padded);
        }
    }
}

pub fn single(tone: Tone, text: impl Into<String>) -> Vec<Line> {
    vec![vec![(tone, text.into())]]
}

/// Long words stay whole and runs of spaces are kept, since a message may be about them.
pub(super) fn wrapped(text: &str, indent: usize, width: usize) -> Vec<Line> {
    let options = wrapping(width.max(LEAST_PROSE_WIDTH).saturating_sub(indent)).break_words(false);
    let safe = text.trim().lines().map(inert).collect::<Vec<_>>().join("\n");
    let lines = if safe.is_empty() { Vec::new() } else { textwrap::wrap(&safe, options) };
    lines.into_iter().flat_map(|line| single(Plain, line)).collect()
}

pub(super) fn wrapping(room: usize) -> Options<'static> {
    let options = Options::new(room).word_splitter(WordSplitter::NoHyphenation);
    options.word_separator(WordSeparator::Custom(words))
}

/// A word starts after a space. Chinese and Japanese have none, so each wide letter can start one.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let is_wide = |c: char| c.width() == Some(2);
    let ends = line.char_indices().skip(1).zip(line.chars()).filter(move |&((_, c), before)| {
        (before == ' ' && c != ' ') || (is_wide(before) && is_wide(c) && c.is_alphanumeric())
    });
    let ends = ends.map(|((at, _), _)| at).chain([line.len()]);
    Box::new(ends.scan(0, |start, end| Some(Word::from(&line[std::mem::replace(start, end)..end]))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_aligns_wide_characters() {
        let mut page = Page::default();
        let row = |name: &str| vec![(Plain, name.to_owned()), (Plain, "x".to_owned())];
        page.table(0, &[row("日本語"), row("abcd")]);
        assert_eq!(page.plain(), "日本語  x\nabcd    x\n");
    }

    #[test]
    fn prose_breaks_between_wide_letters_but_not_inside_a_word() {
        let mut page = Page::new(40);
        page.paragraph(34, "一二三。 a-long/word");
        assert_eq!(page.plain().replace("  ", ""), "一二\n三。\na-long/word\n");
    }

    #[test]
    fn html_has_classes_for_tones_and_escapes_the_text() {
        let mut page = Page::default();
        page.pieces(1, [(Tone::Bad, "<b>"), (Plain, "\x1b[1m ")]);
        page.gap();
        assert_eq!(page.html(), r#" <span class="strong bad">&lt;b&gt;</span>\u{1b}[1m"#);
    }
}
