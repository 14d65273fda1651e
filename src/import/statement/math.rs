//! Formulas as plain text, since neither the terminal nor the site typesets them.

use super::cursor::Cursor;
use super::latex::{Converter, Style};
use super::symbols;

impl Converter<'_> {
    /// Not yet escaped for Markdown. The rows of an alignment come on lines of their own.
    pub(super) fn formula(&mut self, source: &str) -> String {
        let text = self.math(source);
        let line = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        text.lines().map(line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn math(&mut self, source: &str) -> String {
        self.nested(source, |this| {
            let (mut cursor, mut out) = (Cursor(source), String::new());
            // Two apostrophes are otherwise a double prime.
            let has_quotes = source.contains("``");
            while let Some(c) = cursor.char() {
                match c {
                    '{' => out += &this.math(cursor.until("}")),
                    '\\' => out += &this.math_command(&mut cursor),
                    '^' | '_' => {
                        let script = this.formula(cursor.argument()).replace(' ', "");
                        out.truncate(out.trim_end().len());
                        out += &match symbols::raised(&script).filter(|_| c == '^') {
                            Some(raised) => raised,
                            None => format!("{c}{}", bracketed(&script)),
                        };
                    }
                    '<' | '>' | '=' => out.extend([' ', c, ' ']),
                    '&' | '~' | '\n' => out.push(' '),
                    '`' if cursor.eat("`") => out.push('“'),
                    '\'' if has_quotes && cursor.eat("'") => out.push('”'),
                    '`' => out.push('\''),
                    '}' => {}
                    _ => out.push(c),
                }
            }
            out
        })
    }

    fn math_command(&mut self, cursor: &mut Cursor) -> String {
        let name = cursor.name();
        if let Some(expansion) = self.expand(name, cursor) {
            return self.math(&expansion);
        }
        let mut argument = |cursor: &mut Cursor| self.formula(cursor.argument());
        match name {
            "frac" | "dfrac" | "tfrac" => {
                format!("{}/{}", bracketed(&argument(cursor)), bracketed(&argument(cursor)))
            }
            "binom" => format!("C({}, {})", argument(cursor), argument(cursor)),
            "sqrt" => {
                let degree =
                    cursor.optional().map(|n| symbols::raised(n).unwrap_or(format!("({n})")));
                format!("{}√{}", degree.unwrap_or_default(), bracketed(&argument(cursor)))
            }
            "pmod" => format!(" (mod {})", argument(cursor)),
            "mathbb" => {
                let letters = argument(cursor);
                symbols::double_struck(&letters).unwrap_or(letters)
            }
            "bar" | "overline" | "hat" | "vec" | "tilde" => format!("{name}({})", argument(cursor)),
            "mathrm" | "mathit" | "mathbf" | "mathsf" | "mathtt" | "mathcal" | "boldsymbol"
            | "bm" | "operatorname" | "mathbin" | "mathrel" | "ensuremath" | "num" | "numprint" => {
                argument(cursor)
            }
            "text" | "textrm" | "textit" | "textbf" | "texttt" | "textsf" | "textnormal"
            | "mbox" | "emph" => self.text(cursor.argument(), Style::Plain),
            "not" if cursor.eat("=") => " ≠ ".into(),
            "not" => " not ".into(),
            "left" | "right" | "big" | "Big" | "bigl" | "bigr" | "Bigl" | "Bigr" | "bigg"
            | "Bigg" => {
                cursor.eat(".");
                String::new()
            }
            "label" | "tag" | "phantom" | "hspace" => {
                cursor.argument();
                String::new()
            }
            "begin" => {
                let environment = cursor.argument();
                let mut body = Cursor(cursor.body(environment));
                if environment == "array" {
                    body.argument();
                }
                let rows = self.formula(body.0);
                match environment {
                    "cases" => format!("{{ {} }}", rows.replace('\n', "; ")),
                    _ if environment.ends_with("matrix") => {
                        format!("[{}]", rows.replace('\n', "; "))
                    }
                    _ => rows,
                }
            }
            "\\" => "\n".into(),
            "," | ";" | ":" | " " | "\n" | "quad" | "qquad" => " ".into(),
            "!" | "displaystyle" | "textstyle" | "limits" | "nonumber" | "notag" | "rm" | "tt"
            | "bf" => String::new(),
            _ if symbols::is_function(name) => {
                format!("{}{name}", if cursor.0.starts_with(['(', '\\', '_']) { "" } else { " " })
            }
            _ => match (symbols::operator(name), symbols::symbol(name)) {
                (Some(operator), _) => format!(" {operator} "),
                (_, Some(symbol)) => symbol.to_owned(),
                _ => self.unknown(name, cursor),
            },
        }
    }
}

/// In brackets, unless it is one number or name.
fn bracketed(text: &str) -> String {
    let is_one = text.chars().count() == 1
        || text.chars().all(char::is_alphabetic)
        || text.chars().all(|c| c.is_ascii_digit());
    if is_one { text.to_owned() } else { format!("({text})") }
}
