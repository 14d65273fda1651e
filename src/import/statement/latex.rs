//! The running text of a LaTeX statement, as Markdown.

use std::collections::{BTreeMap, BTreeSet};

use super::cursor::{Cursor, without_comments};
use super::{NEXT_SAMPLE, REMAINING_SAMPLES, escaped, longest_backticks, symbols};
use crate::import::metadata::Constants;
use crate::words::one_line;

const MOST_DEPTH: usize = 40;
/// The most source to read. Text counts again for each macro expansion and each level of braces.
const MOST_BYTES: usize = 8 << 20;
/// Stands for a space in code until the end, so that it is not merged with others. This character
/// and the next are ones that Unicode keeps for a program's own use.
const KEPT_SPACE: &str = "\u{fdd0}";
/// Becomes a space if it ends up between two letters or digits, as in `1$\frac12$`.
const GAP: &str = "\u{fdd1}";
/// These only change how the page looks.
const LAYOUT: &str = "noindent indent centering raggedright raggedleft vfill smallskip medskip \
    bigskip newpage clearpage pagebreak nopagebreak tiny scriptsize footnotesize small normalsize \
    large Large LARGE huge Huge rm sf sc normalfont rmfamily sffamily scshape hline toprule midrule \
    bottomrule relax protect xspace maketitle sloppy - / @ !";
/// The same, with how many arguments each has.
const LAYOUT_WITH_ARGUMENTS: [(&str, usize); 3] = [
    (
        "vspace cline cmidrule color pagestyle thispagestyle usepackage documentclass \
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
    /// For each label, the number of its figure or table.
    numbers: BTreeMap<String, usize>,
    /// How many figures and tables have had a caption. `float` says which of the two kinds is open.
    pub(super) captions: [usize; 2],
    pub(super) float: Option<usize>,
    depth: usize,
    fuel: usize,
    pub title: Option<String>,
    /// The commands and environments that have no translation.
    pub(super) untranslated: BTreeSet<String>,
    /// Whether it gave up, as it does on a macro that calls itself.
    pub(super) is_cut_short: bool,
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
        self.captions = [0; 2];
        self.fuel = MOST_BYTES;
        self.is_cut_short = false;
        self.macros.clear();
        finished(self.text(&source, Style::Markdown).trim())
    }

    pub(super) fn nested<T: Default>(
        &mut self,
        source: &str,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.fuel = self.fuel.saturating_sub(source.len() + 16);
        self.is_cut_short |= self.depth == MOST_DEPTH || self.fuel == 0;
        if self.is_cut_short {
            return T::default();
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    pub(super) fn text(&mut self, source: &str, style: Style) -> String {
        self.nested(source, |this| {
            let mut cursor = Cursor(source);
            let mut out = String::new();
            while let Some(c) = cursor.char() {
                let piece = this.piece(c, &mut cursor, style);
                append(&mut out, &piece);
            }
            out
        })
    }

    /// On one line, with no space around it.
    pub(super) fn phrase(&mut self, source: &str, style: Style) -> String {
        one_line(&self.text(source, style).replace("\\\n", " "))
    }

    fn piece(&mut self, c: char, cursor: &mut Cursor, style: Style) -> String {
        let is_prose = style != Style::Code;
        match c {
            '\\' => self.command(cursor, style),
            '{' => self.text(cursor.until("}"), style),
            '}' => String::new(),
            '$' if cursor.eat("$") => self.display(cursor.until("$$")),
            '$' => self.inline(cursor.until("$"), style),
            '~' => fixed_space(style),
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
        let formula = self.math(source);
        let text = literal(&formula.text().replace('\n', "; "), style);
        let gap = |is_open| if is_open { GAP } else { "" };
        format!("{}{text}{}", gap(formula.has_open_start()), gap(formula.has_open_end()))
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
            "texttt" | "t" => self.typewritten(cursor.argument(), style),
            "bf" | "bfseries" => self.marked(cursor.rest(), "**", style),
            "em" | "it" | "itshape" => self.marked(cursor.rest(), "*", style),
            "tt" | "ttfamily" => self.typewritten(cursor.rest(), style),
            "verb" | "lstinline" => self.code(cursor.quoted(name), style),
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
                self.title = Some(finished(&self.phrase(cursor.argument(), Style::Plain)));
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
            " " => fixed_space(style),
            "," | ";" | ":" | "\n" | "quad" | "qquad" | "hfill" => " ".into(),
            "hspace" => {
                cursor.argument();
                " ".into()
            }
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
        let text = self.text(source, style);
        match text.trim() {
            inner if inner.is_empty() || inner.contains('\n') || style != Style::Markdown => text,
            inner => text.replacen(inner, &format!("{mark}{inner}{mark}"), 1),
        }
    }

    /// Text in a typewriter font is code. Each of its lines stays a line.
    pub(super) fn typewritten(&mut self, source: &str, style: Style) -> String {
        let text = self.text(source, Style::Code);
        if style == Style::Code {
            return text;
        } else if text == " " {
            return self.code(&text, style);
        }
        let text = text.replace("\\\n", "\n");
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let lines: Vec<String> = lines.map(|line| self.code(line, style)).collect();
        let space = |is_there| if is_there { " " } else { "" };
        let between = if style == Style::Markdown { "\\\n" } else { "\n" };
        [space(text.starts_with(' ')), &lines.join(between), space(text.ends_with(' '))].concat()
    }

    pub(super) fn code(&mut self, text: &str, style: Style) -> String {
        let text = text.replace(KEPT_SPACE, " ");
        // Only a code span shows several spaces in a row.
        if style == Style::Plain && text.contains("  ") {
            self.untranslated.insert(format!("the spaces in `{}`", finished(&text)));
        }
        // Markdown takes one space off each end of a span that has both.
        let is_padded = text.starts_with(' ') && text.ends_with(' ') && !text.trim().is_empty();
        let span = match text {
            _ if style != Style::Markdown || text.is_empty() => text,
            _ if text.contains('`') || is_padded => {
                let fence = "`".repeat(longest_backticks(&text) + 1);
                format!("{fence} {text} {fence}")
            }
            _ => format!("`{text}`"),
        };
        span.replace(' ', KEPT_SPACE)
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
        let arguments = counted.unwrap_or(listed).min(9);
        let body = cursor.argument().to_owned();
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
    // Two code spans that touch would read as one, with backticks in it.
    let is_lone = |rest: Option<&str>| rest.is_some_and(|rest| !rest.is_empty());
    if is_lone(out.strip_suffix('`').filter(|rest| !rest.ends_with('`')))
        && is_lone(piece.strip_prefix('`').filter(|rest| !rest.starts_with('`')))
    {
        out.pop();
        return out.push_str(&piece[1..]);
    }
    *out += if out.ends_with([' ', '\n']) { piece.trim_start_matches(' ') } else { piece };
}

fn literal(text: &str, style: Style) -> String {
    if style == Style::Markdown { escaped(text) } else { text.to_owned() }
}

fn fixed_space(style: Style) -> String {
    if style == Style::Code { KEPT_SPACE } else { " " }.to_owned()
}

/// With `GAP` and `KEPT_SPACE` replaced.
fn finished(text: &str) -> String {
    let mut out = String::new();
    for piece in text.split(GAP) {
        if out.ends_with(char::is_alphanumeric) && piece.starts_with(char::is_alphanumeric) {
            out.push(' ');
        }
        out += piece;
    }
    out.replace(KEPT_SPACE, " ")
}

fn address(source: &str) -> String {
    source.replace(['\\', '<', '>', '\n'], "")
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Nothing;

    impl Beside for Nothing {
        fn text(&self, _: &str) -> Option<String> {
            None
        }

        fn picture(&self, name: &str) -> String {
            name.to_owned()
        }
    }

    /// The Markdown, and what a warning would name.
    fn convert(source: &str) -> (String, String) {
        let constants = Constants::default();
        let mut converter = Converter::new(&Nothing, &constants);
        let markdown = converter.document(source);
        (markdown, Vec::from_iter(converter.untranslated).join(" "))
    }

    #[track_caller]
    fn assert_converts(pairs: &[(&str, &str)]) {
        for (source, markdown) in pairs {
            assert_eq!(convert(source), (markdown.to_string(), String::new()), "{source}");
        }
    }

    #[test]
    fn a_fraction_stays_apart_from_its_neighbours() {
        assert_converts(&[
            (r"$1\frac{1}{2}$", "1 1/2"),
            (r"1$\frac12$ or ($\frac12$)", "1 1/2 or (1/2)"),
            (r"$12 \tfrac34 x$", "(12 3/4) x"),
            (r"$2\frac{n}{3}$", "2(n/3)"),
            (r"$0.5\frac12$", "0.5(1/2)"),
            (r"$\frac{1}{2}gt^2$", "(1/2)gt²"),
            (r"${\frac12}\mathrm{g}$", "(1/2)g"),
            (r"\def\half{\frac12}$\half x$", "(1/2) x"),
            (r"$\frac{a}{bc}$", "a/(bc)"),
            (r"$\frac{a}{b}\frac{c}{d}$", "(a/b)(c/d)"),
            (r"$\frac{\frac ab}{c}$", "(a/b)/c"),
            (r"$a/\frac bc$", "a/(b/c)"),
            (r"$a \bmod \frac bc$", "a mod (b/c)"),
            (r"$\frac ab^2$", "(a/b)²"),
            (r"$\frac n2!$", "(n/2)!"),
            (r"$\left(\frac n2\right)!$", "(n/2)!"),
            (r"$1 + \frac n2 \le \lceil\frac n3\rceil$", "1 + n/2 ≤ ⌈n/3⌉"),
        ]);
    }

    #[test]
    fn scripts_and_roots_show_where_they_end() {
        assert_converts(&[
            (r"$2^{k}n$", "2^k n"),
            (r"$2^k$th", "2^k th"),
            (r"$2^{kn}$", "2^(kn)"),
            (r"$2^k(n+1)$", "2^k (n+1)"),
            (r"$2^{a \bmod b}$", "2^(a mod b)"),
            (r"$2^{n - 1}$", "2ⁿ⁻¹"),
            (r"${2^2}^3 + {10}^9$", "(2²)³ + 10⁹"),
            (r"$x^\frac12$", "x^(1/2)"),
            (r"$x^{2}3$", "x²3"),
            (r"$a_{i}b_{i}$", "a_i b_i"),
            (r"$a_{1}2 + a_{12}$", "a_1 2 + a_12"),
            (r"$x_\text{max}y$", "x_max y"),
            (r"$\log_2n$", "log_2 n"),
            (r"$\sqrt{2}x$", "(√2)x"),
            (r"$\sqrt{2x}$", "√(2x)"),
            (r"$\sqrt{xy}$", "√(xy)"),
            (r"$\sqrt2^3$", "(√2)³"),
            (r"$2\sqrt[3]{x}$", "2(³√x)"),
            (r"$\sqrt[k]{x}$", "x^(1/k)"),
        ]);
    }

    #[test]
    fn names_signs_and_cells_stay_apart() {
        assert_converts(&[
            (r"$n\log\log{n}$", "n log log n"),
            (r"$k\operatorname{lcm}(a,b)$", "k lcm(a,b)"),
            (r"$n\binom nk + a\bar x$", "n C(n, k) + a bar(x)"),
            (r"$a<=b$", r"a \<= b"),
            (r"$1\hspace{1em}2$ 3\hspace{1em}4", "1 2 3 4"),
            (r"$\{1,\dots,n\}$ $2{,}000$", "{1,…,n} 2,000"),
            (r"$\begin{pmatrix}1 & -2\\[2pt] 3 & 4\end{pmatrix}$", "[1, -2; 3, 4]"),
            (r"$\begin{vmatrix}a & b\end{vmatrix}$", "|[a, b]|"),
            (r"$\begin{cases}1, & x=0\\ 2 & -x=1\end{cases}$", "{ 1, x = 0; 2, -x = 1 }"),
            (r"\begin{align}a\\ &- b\end{align}", "> a\\\n> \\- b"),
        ]);
    }

    #[test]
    fn code_keeps_every_character() {
        assert_converts(&[
            (r"\texttt{a~~b} \texttt{x\ \ y} \texttt{p  q}", "`a  b` `x  y` `p q`"),
            (r"\texttt{ } and \verb| a |", "` ` and `  a  `"),
            (r"\footnote{\verb|a  b|}", "(`a  b`)"),
            (r"\texttt{1 2\\3 4}", "`1 2`\\\n`3 4`"),
            (r"\texttt{a}\texttt{b}", "`ab`"),
            (r"\texttt{a << 1}", "`a << 1`"),
            (r"\verb|a``b|", "``` a``b ```"),
            (r"\lstinline{c%d} \lstinline[language=C]|e%f| end", "`c%d` `e%f` end"),
            (r"$\verb|a_b|$ $\texttt{a--b}$", "a_b a--b"),
        ]);
    }

    #[test]
    fn what_cannot_keep_its_meaning_is_named() {
        for (source, named) in [
            (r"${a \over b}$", r"\over"),
            (r"\def\f{\frac}$\f12$", r"\frac"),
            (r"$\begin{CD}a\end{CD}$", "CD"),
            (r"$\texttt{a~~b}$", "the spaces in `a  b`"),
        ] {
            assert_eq!(convert(source).1, named);
        }
    }
}
