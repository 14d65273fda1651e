//! The running text of a LaTeX statement, as Markdown.

use std::collections::{BTreeMap, BTreeSet};

use super::cursor::{Cursor, without_comments};
use super::{NEXT_SAMPLE, REMAINING_SAMPLES, escaped, symbols};
use crate::import::metadata::Constants;

const MOST_DEPTH: usize = 40;
/// Of source that is read, each expansion of a macro and each level of braces counting again.
const MOST_BYTES: usize = 8 << 20;
/// These only change how the page looks.
const LAYOUT: &str = "noindent indent centering raggedright raggedleft hfill vfill smallskip medskip \
    bigskip newpage clearpage pagebreak nopagebreak tiny scriptsize footnotesize small normalsize \
    large Large LARGE huge Huge rm sf sc normalfont rmfamily sffamily scshape hline toprule midrule \
    bottomrule relax protect xspace maketitle sloppy - / @ !";
/// The same, with how many arguments each has.
const LAYOUT_WITH_ARGUMENTS: [(&str, usize); 3] = [
    (
        "vspace hspace cline cmidrule color pagestyle thispagestyle usepackage documentclass \
      usetikzlibrary phantom rowcolor cellcolor textcolor colorbox parbox scalebox raisebox \
      captionsetup enlargethispage",
        1,
    ),
    ("setlength addtolength setcounter resizebox multirow multicolumn rule", 2),
    ("definecolor", 3),
];
/// Their argument is text like any other.
const WRAPPERS: &str = "text textrm textsf textsc textnormal textup mbox fbox makebox underline centerline num numprint subfloat";

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Markdown,
    /// Without any markup.
    Plain,
    /// The same, and dashes and quotes stay as they were typed.
    Code,
}

/// Where the files beside a statement come from.
pub trait Beside {
    fn text(&self, name: &str) -> Option<String>;
    /// The name of a picture in the kit. LaTeX may leave out its extension.
    fn picture(&self, name: &str) -> String;
}

pub struct Converter<'a> {
    pub(super) beside: &'a dyn Beside,
    constants: &'a Constants,
    macros: BTreeMap<String, Macro>,
    /// Of the figure or table that has each label.
    numbers: BTreeMap<String, usize>,
    /// How many of each have had a caption, and which of the two is open.
    pub(super) captions: [usize; 2],
    pub(super) float: Option<usize>,
    depth: usize,
    fuel: usize,
    pub title: Option<String>,
    /// The commands and environments that have no translation.
    pub untranslated: BTreeSet<String>,
    /// Whether it gave up, as it does on a macro that calls itself.
    pub is_cut_short: bool,
}

struct Macro {
    arguments: usize,
    /// Makes the first argument optional.
    default: Option<String>,
    body: String,
}

impl<'a> Converter<'a> {
    pub fn new(beside: &'a dyn Beside, constants: &'a Constants) -> Self {
        Self {
            beside,
            constants,
            macros: BTreeMap::new(),
            numbers: BTreeMap::new(),
            captions: [0; 2],
            float: None,
            depth: 0,
            fuel: MOST_BYTES,
            title: None,
            untranslated: BTreeSet::new(),
            is_cut_short: false,
        }
    }

    pub fn document(&mut self, source: &str) -> String {
        let source = without_comments(source);
        // As in LaTeX, a first pass numbers what the text may refer forward to.
        self.text(&source, Style::Markdown);
        (self.captions, self.fuel, self.is_cut_short) = ([0; 2], MOST_BYTES, false);
        self.macros.clear();
        self.text(&source, Style::Markdown).trim().to_owned()
    }

    pub(super) fn nested(
        &mut self,
        source: &str,
        work: impl FnOnce(&mut Self) -> String,
    ) -> String {
        self.fuel = self.fuel.saturating_sub(source.len() + 16);
        self.is_cut_short |= self.depth == MOST_DEPTH || self.fuel == 0;
        if self.is_cut_short {
            return String::new();
        }
        self.depth += 1;
        let text = work(self);
        self.depth -= 1;
        text
    }

    pub(super) fn text(&mut self, source: &str, style: Style) -> String {
        self.nested(source, |this| {
            let (mut cursor, mut out) = (Cursor(source), String::new());
            while let Some(c) = cursor.char() {
                let piece = this.piece(c, &mut cursor, style);
                append(&mut out, &piece);
            }
            out
        })
    }

    /// On one line, with no space around it.
    pub(super) fn phrase(&mut self, source: &str, style: Style) -> String {
        self.text(source, style)
            .replace("\\\n", " ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn piece(&mut self, c: char, cursor: &mut Cursor, style: Style) -> String {
        let is_prose = style != Style::Code;
        match c {
            '\\' => self.command(cursor, style),
            '{' => self.text(cursor.until("}"), style),
            '}' => String::new(),
            '$' if cursor.eat("$") => self.display(cursor.until("$$")),
            '$' => self.inline(cursor.until("$"), style),
            '~' => " ".into(),
            '<' if is_prose && cursor.eat("<") => "«".into(),
            '>' if is_prose && cursor.eat(">") => "»".into(),
            _ if c.is_ascii_whitespace() => {
                let breaks = cursor.take_while(|c| c.is_ascii_whitespace()).matches('\n').count();
                if breaks + usize::from(c == '\n') > 1 { "\n\n" } else { " " }.into()
            }
            '-' if is_prose && cursor.eat("--") => "—".into(),
            '-' if is_prose && cursor.eat("-") => "–".into(),
            '`' if is_prose => if cursor.eat("`") { "“" } else { "'" }.into(),
            '\'' if is_prose && cursor.eat("'") => "”".into(),
            _ => literal(c.encode_utf8(&mut [0; 4]), style),
        }
    }

    fn inline(&mut self, source: &str, style: Style) -> String {
        literal(&self.formula(source).replace('\n', "; "), style)
    }

    fn command(&mut self, cursor: &mut Cursor, style: Style) -> String {
        let name = cursor.name();
        if let Some(expansion) = self.expand(name, cursor) {
            return self.text(&expansion, style);
        }
        if name.starts_with(char::is_alphabetic) || name == "\\" {
            cursor.eat("*");
        }
        let is_among = |names: &str| names.split_whitespace().any(|known| known == name);
        if let Some((_, count)) = LAYOUT_WITH_ARGUMENTS.iter().find(|(names, _)| is_among(names)) {
            cursor.optional();
            (0..*count).for_each(|_| _ = cursor.argument());
            return String::new();
        }
        match name {
            "(" => self.inline(cursor.until("\\)"), style),
            "[" => self.display(cursor.until("\\]")),
            "ensuremath" => self.inline(cursor.argument(), style),
            "textbf" => self.marked(cursor.argument(), "**", style),
            "emph" | "textit" | "textsl" => self.marked(cursor.argument(), "*", style),
            "sout" => self.marked(cursor.argument(), "~~", style),
            "texttt" | "t" => self.marked(cursor.argument(), "`", style),
            "bf" | "bfseries" => {
                self.marked(std::mem::take(&mut cursor.0).trim_start(), "**", style)
            }
            "em" | "it" | "itshape" => {
                self.marked(std::mem::take(&mut cursor.0).trim_start(), "*", style)
            }
            "tt" | "ttfamily" => {
                self.marked(std::mem::take(&mut cursor.0).trim_start(), "`", style)
            }
            "verb" | "lstinline" => code(cursor.delimited(), style),
            "url" => format!("<{}>", address(cursor.argument())),
            "href" => {
                let target = address(cursor.argument());
                format!("[{}](<{target}>)", self.phrase(cursor.argument(), style))
            }
            "footnote" => format!(" ({})", self.phrase(cursor.argument(), style)),
            "enquote" => format!("“{}”", self.phrase(cursor.argument(), style)),
            "textsuperscript" => self.inline(&format!("^{{{}}}", cursor.argument()), style),
            "ref" | "eqref" | "autoref" | "cref" => {
                let label = cursor.argument();
                let named = || format!("“{}”", label.rsplit(':').next().unwrap_or(label));
                literal(&self.numbers.get(label).map_or_else(named, ToString::to_string), style)
            }
            "label" => {
                let label = cursor.argument().to_owned();
                self.numbers.extend(self.float.map(|kind| (label, self.captions[kind].max(1))));
                String::new()
            }
            "problemname" if !cursor.0.trim_start().starts_with('{') => String::new(),
            "problemname" => {
                self.title = Some(self.phrase(cursor.argument(), Style::Plain));
                String::new()
            }
            "nextsample" => format!("\n\n{NEXT_SAMPLE}\n\n"),
            "remainingsamples" => format!("\n\n{REMAINING_SAMPLES}\n\n"),
            "newcommand" | "renewcommand" | "providecommand" | "def" => self.define(cursor),
            "\\" | "newline" | "linebreak" => {
                cursor.optional();
                "\\\n".into()
            }
            "par" => "\n\n".into(),
            "," | ";" | ":" | " " | "\n" | "quad" | "qquad" => " ".into(),
            _ if is_among(LAYOUT) => String::new(),
            _ if is_among(WRAPPERS) => {
                cursor.optional();
                self.text(cursor.argument(), style)
            }
            _ if symbols::is_accent(name) => literal(
                &symbols::accented(name, &self.phrase(cursor.argument(), Style::Plain)),
                style,
            ),
            _ => match symbols::symbol(name) {
                Some(symbol) => {
                    // As in `Stra\ss e`, a space only ends a letter's name.
                    if name.starts_with(char::is_alphabetic) && name.len() <= 2 {
                        cursor.eat(" ");
                    }
                    literal(symbol, style)
                }
                None => (self.block(name, cursor))
                    .unwrap_or_else(|| literal(&self.unknown(name, cursor), style)),
            },
        }
    }

    fn marked(&mut self, source: &str, mark: &str, style: Style) -> String {
        if mark == "`" {
            return code(&self.phrase(source, Style::Code), style);
        }
        let text = self.text(source, style);
        match text.trim() {
            inner if inner.is_empty() || inner.contains('\n') || style != Style::Markdown => text,
            inner => text.replacen(inner, &format!("{mark}{inner}{mark}"), 1),
        }
    }

    /// The command as it was written, so that a reader can still guess at it.
    pub(super) fn unknown(&mut self, name: &str, cursor: &mut Cursor) -> String {
        let mut written = format!("\\{name}");
        self.untranslated.insert(written.clone());
        while cursor.0.starts_with('{') {
            written += &format!("{{{}}}", cursor.argument().replace('\n', " "));
        }
        written
    }

    fn define(&mut self, cursor: &mut Cursor) -> String {
        let name = cursor.argument().trim().trim_start_matches('\\').to_owned();
        let counted = cursor.optional().and_then(|count| count.trim().parse().ok());
        let default = cursor.optional().map(str::to_owned);
        let listed = cursor.take_while(|c| c == '#' || c.is_ascii_digit()).matches('#').count();
        let (arguments, body) = (counted.unwrap_or(listed).min(9), cursor.argument().to_owned());
        self.macros.insert(name, Macro { arguments, default, body });
        String::new()
    }

    /// What a macro or a constant stands for, if this is one.
    pub(super) fn expand(&mut self, name: &str, cursor: &mut Cursor) -> Option<String> {
        if name == "constant" {
            let key = cursor.argument();
            let value = self.constants.get(&format!("{key}.tex")).or(self.constants.get(key));
            return Some(
                value.map_or_else(|| format!("\\undefinedconstant{{{key}}}"), str::to_owned),
            );
        }
        let Macro { arguments, default, body } = self.macros.get(name)?;
        let mut values =
            Vec::from_iter(default.as_deref().map(|usual| cursor.optional().unwrap_or(usual)));
        values.extend((values.len()..*arguments).map(|_| cursor.argument()));
        let mut pieces = body.split('#');
        let mut expansion = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces.take_while(|_| !self.is_cut_short) {
            let number = piece.get(..1).and_then(|digit| digit.parse::<usize>().ok());
            match number.and_then(|number| values.get(number.checked_sub(1)?)) {
                _ if expansion.len() > self.fuel => break,
                Some(value) => expansion.extend([value, &piece[1..]]),
                None => expansion.extend(["#", piece]),
            }
        }
        Some(expansion)
    }
}

/// Joins two pieces of Markdown, with no more white space between them than either asks for.
fn append(out: &mut String, piece: &str) {
    if piece.starts_with("\n\n") || piece == "\\\n" {
        let kept = out.trim_end_matches(' ');
        if piece == "\\\n" && (kept.is_empty() || kept.ends_with('\n')) {
            return;
        }
        out.truncate(kept.strip_suffix("\\\n").unwrap_or(kept).trim_end().len());
    }
    *out += if out.ends_with([' ', '\n']) { piece.trim_start_matches(' ') } else { piece };
}

fn literal(text: &str, style: Style) -> String {
    if style == Style::Markdown { escaped(text) } else { text.to_owned() }
}

fn code(text: &str, style: Style) -> String {
    match text {
        _ if style != Style::Markdown || text.is_empty() => text.to_owned(),
        _ if text.contains('`') => format!("`` {text} ``"),
        _ => format!("`{text}`"),
    }
}

fn address(source: &str) -> String {
    source.replace(['\\', '<', '>', '\n'], "")
}
