//! Reads a LaTeX formula, since neither the terminal nor the site typesets one.

use super::cursor::Cursor;
use super::formula::{Formula, Role};
use super::latex::{Converter, Style};
use super::symbols;

/// These only line their rows up.
const ALIGNMENTS: [&str; 5] = ["aligned", "gathered", "split", "align", "equation"];

impl Converter<'_> {
    /// Not yet escaped for Markdown. The rows of an alignment come on lines of their own.
    pub(super) fn formula(&mut self, source: &str) -> String {
        self.math(source).text()
    }

    pub(super) fn math(&mut self, source: &str) -> Formula {
        self.nested(source, |this| {
            let mut cursor = Cursor(source);
            let mut out = Formula::default();
            // Without opening quotes, two apostrophes are a double prime.
            let has_quotes = source.contains("``");
            while let Some(c) = cursor.char() {
                let piece = match c {
                    '{' => this.math(cursor.until("}")),
                    '\\' => this.math_command(&mut cursor),
                    '^' => Formula::superscript(&this.script(&mut cursor)),
                    '_' => Formula::subscript(&this.script(&mut cursor)),
                    '0'..='9' => {
                        let rest = cursor.take_while(|c| c.is_ascii_digit() || c == '.');
                        Formula::plain(format!("{c}{rest}"))
                    }
                    '<' | '>' | '=' => {
                        Formula::plain(format!(" {c}{} ", cursor.take_while(|c| "<>=".contains(c))))
                    }
                    '&' | '~' | '\n' => Formula::plain(" "),
                    '`' if cursor.eat("`") => Formula::plain("“"),
                    '\'' if has_quotes && cursor.eat("'") => Formula::plain("”"),
                    '`' => Formula::plain("'"),
                    '}' => continue,
                    _ => Formula::plain(c),
                };
                let is_base = "{\\".contains(c) && cursor.0.trim_start().starts_with(['^', '_']);
                out.append(if is_base { piece.into_base() } else { piece });
            }
            out
        })
    }

    /// Without braces, a command brings its own arguments, as in `x_\text{max}`.
    fn script(&mut self, cursor: &mut Cursor) -> String {
        cursor.take_while(char::is_whitespace);
        match cursor.eat("\\") {
            true => self.math_command(cursor).text(),
            false => self.formula(cursor.argument()),
        }
    }

    fn math_command(&mut self, cursor: &mut Cursor) -> Formula {
        let name = cursor.name();
        if let Some(expansion) = self.expand(name, cursor) {
            return self.math(&expansion);
        }
        let mut argument = |cursor: &mut Cursor| self.formula(cursor.argument());
        match name {
            "frac" | "dfrac" | "tfrac" => {
                let above = argument(cursor);
                let below = argument(cursor);
                if above.is_empty() || below.is_empty() {
                    self.untranslated.insert(format!("\\{name}"));
                }
                Formula::fraction(&above, &below)
            }
            "binom" => {
                Formula::of(Role::Name, format!("C({}, {})", argument(cursor), argument(cursor)))
            }
            "sqrt" => {
                let degree = cursor.optional().map(|degree| self.formula(degree));
                Formula::root(degree.as_deref(), &self.formula(cursor.argument()))
            }
            "pmod" => Formula::plain(format!(" (mod {})", argument(cursor))),
            "mathbb" => {
                let letters = argument(cursor);
                Formula::plain(symbols::double_struck(&letters).unwrap_or(letters))
            }
            "bar" | "overline" | "hat" | "vec" | "tilde" => {
                Formula::of(Role::Name, format!("{name}({})", argument(cursor)))
            }
            "operatorname" => {
                cursor.eat("*");
                Formula::of(Role::Name, argument(cursor))
            }
            "mathbin" | "mathrel" => Formula::plain(format!(" {} ", argument(cursor))),
            "mathrm" | "mathit" | "mathbf" | "mathsf" | "mathtt" | "mathcal" | "boldsymbol"
            | "bm" | "ensuremath" | "num" | "numprint" => self.math(cursor.argument()),
            "text" | "textrm" | "textit" | "textbf" | "textsf" | "textnormal" | "mbox" | "emph" => {
                Formula::plain(self.text(cursor.argument(), Style::Plain))
            }
            "texttt" => Formula::plain(self.typewritten(cursor.argument(), Style::Plain)),
            "verb" | "lstinline" => Formula::plain(self.code(cursor.quoted(name), Style::Plain)),
            "not" if cursor.eat("=") => Formula::plain(" ≠ "),
            "not" => Formula::plain(" not "),
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" | "bigg"
            | "Bigg" => {
                cursor.eat(".");
                Formula::default()
            }
            "label" | "tag" | "phantom" | "hspace" => {
                cursor.eat("*");
                cursor.argument();
                Formula::plain(" ")
            }
            "begin" => {
                let environment = cursor.argument();
                Formula::plain(self.rows(environment, Cursor(cursor.body(environment))))
            }
            "\\" => {
                cursor.row_spacing();
                Formula::plain("\n")
            }
            "," | ";" | ":" | " " | "\n" | "quad" | "qquad" => Formula::plain(" "),
            "!" | "displaystyle" | "textstyle" | "limits" | "nonumber" | "notag" | "rm" | "tt"
            | "bf" => Formula::default(),
            _ if symbols::is_function(name) => Formula::of(Role::Name, name),
            _ => Formula::plain(match (symbols::operator(name), symbols::symbol(name)) {
                (Some(operator), _) => format!(" {operator} "),
                (_, Some(symbol)) => symbol.to_owned(),
                _ => self.unknown(name, cursor),
            }),
        }
    }

    fn rows(&mut self, environment: &str, mut body: Cursor) -> String {
        let (open, close) = match environment.trim_end_matches('*') {
            "cases" | "dcases" => ("{ ", " }"),
            "vmatrix" => ("|[", "]|"),
            "Vmatrix" => ("‖[", "]‖"),
            name if name.ends_with("matrix") => ("[", "]"),
            "array" => {
                body.optional();
                body.argument();
                return self.cells(body).join("\n");
            }
            name => {
                self.untranslated.extend((!ALIGNMENTS.contains(&name)).then(|| name.to_owned()));
                return self.formula(body.0);
            }
        };
        format!("{open}{}{close}", self.cells(body).join("; "))
    }

    /// Each row with commas between its cells, or `1 & -2` would read as a subtraction.
    fn cells(&mut self, body: Cursor) -> Vec<String> {
        let mut rows = Vec::new();
        for row in body.split("\\\\") {
            let mut row = Cursor(row);
            row.row_spacing();
            let cell = |source| self.formula(source).trim_end_matches(',').to_owned();
            rows.push(row.split("&").into_iter().map(cell).collect::<Vec<_>>().join(", "));
        }
        rows.retain(|row| !row.is_empty());
        rows
    }
}
