//! The parts of a LaTeX statement that stand apart: headings, lists, tables, code and pictures.

use super::cursor::{Cursor, VERBATIM, without_comments};
use super::latex::{Converter, Style};
use super::{escaped, fenced};

const FORMULAS: [&str; 7] =
    ["equation", "align", "gather", "multline", "eqnarray", "displaymath", "math"];
const FLOATS: [&str; 2] = ["Figure", "Table"];
const MOST_COLUMNS: usize = 50;

fn apart(text: &str) -> String {
    format!("\n\n{}\n\n", text.trim_matches(['\n', ' ']).trim_end_matches('\\'))
        .replace("\n\n\n\n", "\n\n")
}

/// `text` with `first` before its first line, and `rest` before the others.
fn hanging(first: &str, rest: &str, text: &str) -> String {
    let line = |(index, line): (usize, &str)| {
        format!("{}{line}", if index == 0 { first } else { rest }).trim_end().to_owned()
    };
    text.trim().lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

impl Converter<'_> {
    /// `None` if the command is not one of these.
    pub(super) fn block(&mut self, name: &str, cursor: &mut Cursor) -> Option<String> {
        let mut phrase = |cursor: &mut Cursor| self.phrase(cursor.argument(), Style::Markdown);
        Some(apart(&match name {
            "section" => format!("## {}", phrase(cursor)),
            "subsection" => format!("### {}", phrase(cursor)),
            "subsubsection" | "paragraph" => format!("#### {}", phrase(cursor)),
            "caption" => {
                cursor.optional();
                let text = phrase(cursor);
                let Some(kind) = self.float else { return Some(apart(&text)) };
                self.captions[kind] += 1;
                format!("{} {}: {text}", FLOATS[kind], self.captions[kind])
            }
            "epigraph" => format!("> {}\n>\n> — {}", phrase(cursor), phrase(cursor)),
            "includegraphics" => {
                cursor.optional();
                self.picture(cursor.argument())
            }
            "illustration" => {
                let _width = cursor.argument();
                let file = cursor.argument();
                let caption = phrase(cursor);
                format!("{}\n\n{caption}", self.picture(file))
            }
            "input" | "include" | "verbatiminput" | "lstinputlisting" => {
                cursor.optional();
                let file = cursor.argument();
                match self.beside.text(file).or_else(|| self.beside.text(&format!("{file}.tex"))) {
                    Some(text) if name.starts_with("in") => {
                        return Some(self.text(&without_comments(&text), Style::Markdown));
                    }
                    Some(text) => self.nested(&text, |_| fenced(&text)),
                    None => self.missing(&format!("\\{name}{{{file}}}")),
                }
            }
            "begin" => {
                let name = cursor.argument();
                self.environment(name.trim_end_matches('*'), Cursor(cursor.body(name)))
            }
            _ => return None,
        }))
    }

    pub(super) fn display(&mut self, source: &str) -> String {
        apart(&hanging("> ", "> ", &escaped(&self.formula(source)).replace('\n', "\\\n")))
    }

    fn picture(&self, file: &str) -> String {
        format!("![Picture]({})", self.beside.picture(file.trim()))
    }

    fn missing(&mut self, what: &str) -> String {
        self.untranslated.insert(what.to_owned());
        format!("*(Not converted: {})*", escaped(what))
    }

    fn environment(&mut self, name: &str, mut body: Cursor) -> String {
        if FORMULAS.contains(&name) {
            return self.display(body.0);
        } else if VERBATIM.contains(&name) {
            // Options can only be on the first line.
            let (first, rest) = body.0.split_once('\n').unwrap_or(("", body.0));
            let is_setup = first.trim().is_empty() || first.starts_with(['[', '{']);
            return fenced(if is_setup { rest } else { body.0 }.trim_end_matches([' ', '\t']));
        }
        body.optional();
        let arguments = match name {
            "tabular" | "longtable" | "minipage" | "subfigure" | "multicols" => 1,
            "tabularx" | "wrapfigure" | "wraptable" => 2,
            _ => 0,
        };
        (0..arguments).for_each(|_| _ = body.argument());
        match name {
            "itemize" | "enumerate" | "description" => self.list(name == "enumerate", body),
            "tabular" | "tabularx" | "longtable" => self.table(body),
            "quote" | "quotation" => hanging("> ", "> ", &self.text(body.0, Style::Markdown)),
            "Input" | "Output" | "Interaction" | "Scoring" => {
                format!("## {name}\n\n{}", self.text(body.0, Style::Markdown).trim())
            }
            "comment" => String::new(),
            "tikzpicture" | "picture" => self.missing(name),
            "figure" | "wrapfigure" | "table" | "wraptable" | "subfigure" => {
                let kind = (name != "subfigure").then_some(usize::from(name.ends_with("table")));
                let outer = std::mem::replace(&mut self.float, kind);
                let text = self.text(body.0, Style::Markdown);
                self.float = outer;
                text
            }
            "center" | "flushleft" | "flushright" | "document" | "minipage" | "multicols"
            | "small" | "large" | "samepage" => self.text(body.0, Style::Markdown),
            _ => {
                self.untranslated.insert(name.to_owned());
                self.text(body.0, Style::Markdown)
            }
        }
    }

    fn list(&mut self, is_numbered: bool, body: Cursor) -> String {
        let item = |(number, source): (usize, &str)| {
            let mut cursor = Cursor(source);
            let label = cursor.optional().map(|label| format!("\\textbf{{{label}}} "));
            let text = self.text(&(label.unwrap_or_default() + cursor.0), Style::Markdown);
            let marker = if is_numbered { format!("{number}. ") } else { "- ".to_owned() };
            hanging(&marker, &" ".repeat(marker.len()), text.trim_end().trim_end_matches('\\'))
        };
        let items = body.split("\\item").into_iter().enumerate().skip(1);
        items.map(item).collect::<Vec<_>>().join("\n")
    }

    fn table(&mut self, body: Cursor) -> String {
        let mut rows: Vec<Vec<String>> = Vec::new();
        for row in body.split("\\\\") {
            let mut row = Cursor(row);
            let mut cells = Vec::new();
            row.optional();
            for source in row.split("&") {
                cells.push(self.phrase(source, Style::Markdown).replace('|', "\\|"));
                let span = source
                    .split_once("\\multicolumn")
                    .and_then(|(_, rest)| Cursor(rest).argument().parse().ok());
                cells.extend((1..span.unwrap_or(1).min(MOST_COLUMNS)).map(|_| String::new()));
            }
            rows.extend(cells.iter().any(|cell| !cell.is_empty()).then_some(cells));
        }
        // Markdown takes the number of columns from the first row.
        let width = rows.iter().map(Vec::len).max().unwrap_or_default();
        if let Some(first) = rows.first_mut() {
            first.resize(width, String::new());
            rows.insert(1, vec!["---".to_owned(); width]);
        }
        rows.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
    }
}
