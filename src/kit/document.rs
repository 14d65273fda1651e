//! A TOML file that remembers where everything in it is, so that each error can name its line.

use std::ops::Range;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::formats::FORMAT;
use crate::error::{Diagnostic, Error, Place, Result};
use crate::words::{clipped, did_you_mean, listed};

/// Later syntax errors are mostly caused by the first ones.
const MOST_SYNTAX_ERRORS: usize = 5;

pub type Node<'a> = Spanned<DeValue<'a>>;

pub struct Document {
    label: String,
    text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(label: &str, text: String) -> Self {
        let later_lines = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(later_lines).collect();
        Self { label: label.to_owned(), text, line_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn place(&self, offset: usize) -> Place {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        let excerpt = Some(clipped(self.line(line).trim(), 100));
        Place { file: self.label.clone(), line: Some(line), excerpt }
    }

    fn line(&self, line: usize) -> &str {
        let end = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        &self.text[self.line_starts[line - 1]..end]
    }

    /// The top-level table, once its syntax and `format` are known to be good.
    pub fn parse(&self) -> Result<Section<'_>> {
        let (table, errors) = DeTable::parse_recoverable(&self.text);
        let mut diagnostics: Vec<Diagnostic> = Vec::new();
        for error in errors.iter().take(MOST_SYNTAX_ERRORS * 20) {
            let place = self.place(error.span().map_or(0, |span| span.start));
            if diagnostics.iter().all(|known| known.place.as_deref() != Some(&place)) {
                let help = syntax_help(self.line(place.line.unwrap_or(1)), error.message());
                let message = format!("not valid TOML: {}", error.message().trim());
                diagnostics.push(Diagnostic::new(message).at(place).maybe_help(help));
            }
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.place.as_ref().map(|place| place.line));
        diagnostics.truncate(MOST_SYNTAX_ERRORS);
        Error::unless_empty(diagnostics)?;
        let section = Section { document: self, start: 0, table: table.into_inner() };
        let format = section.table.get("format").and_then(|node| node.get_ref().as_integer());
        match format.map(|number| u128::from_str_radix(number.as_str(), number.radix())) {
            None | Some(Ok(FORMAT)) => Ok(section),
            Some(Ok(newer @ 1..)) => {
                let message =
                    format!("format {newer} is newer than this version reads; upgrade judge");
                Err(section.error("format", message).into())
            }
            Some(_) => {
                Err(section.error("format", "formats start at 1").help("write `format = 1`").into())
            }
        }
    }
}

/// The likely fix for a line that is not TOML.
pub(super) fn syntax_help(line: &str, message: &str) -> Option<String> {
    let has_word = |words: &[&str]| {
        line.split(|c: char| !c.is_alphanumeric()).any(|word| words.contains(&word))
    };
    let invisible = line.chars().find(|c| !c.is_ascii() && c.escape_debug().len() > 1);
    Some(if message.contains("recurs") {
        "values may be nested at most 80 deep".to_owned()
    } else if line.contains(['“', '”', '‘', '’', '„']) {
        "replace the curly quotes with straight ones: \"".to_owned()
    } else if line.contains(['−', '–']) {
        "replace the long dash with a plain minus sign: -".to_owned()
    } else if let Some(c) = invisible {
        format!("the line holds the invisible character U+{:04X}; retype it", u32::from(c))
    } else if line.trim_start().starts_with("```") {
        "remove this Markdown fence".to_owned()
    } else if line.trim_start().starts_with("//") {
        "comments start with #".to_owned()
    } else if has_word(&["null", "None"]) {
        "TOML has no null; write {} instead".to_owned()
    } else if has_word(&["True", "False", "TRUE", "FALSE"]) {
        "write true and false in lower case".to_owned()
    } else if line.trim() == "[case]" || line.trim() == "[generated]" {
        format!("write [{}], with two brackets", line.trim())
    } else {
        return None;
    })
}

/// One table of a document. Keys are taken out as they are dealt with.
pub struct Section<'a> {
    pub document: &'a Document,
    /// Where the table starts in the text.
    pub start: usize,
    table: DeTable<'a>,
}

impl<'a> Section<'a> {
    /// The line of `key`, or of the table's start if there is no such key.
    pub fn place(&self, key: &str) -> Place {
        self.document.place(self.table.get(key).map_or(self.start, |node| node.span().start))
    }

    pub fn error(&self, key: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.place(key))
    }

    pub fn keys(&self) -> Vec<String> {
        self.table.keys().map(|key| key.get_ref().to_string()).collect()
    }

    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        self.table.get(key)
    }

    pub fn take(&mut self, key: &str) -> Option<Node<'a>> {
        self.table.remove(key)
    }

    pub(super) fn take_section(&mut self, key: &str, errors: &mut Vec<Diagnostic>) -> Option<Self> {
        let node = self.take(key)?;
        self.section(key, node, errors)
    }

    /// The tables of `[[key]]`.
    pub(super) fn take_sections(&mut self, key: &str, errors: &mut Vec<Diagnostic>) -> Vec<Self> {
        let wrong = self.error(key, format!("`{key}` must be a list of tables"));
        match self.take(key).map(Spanned::into_inner) {
            None => Vec::new(),
            Some(DeValue::Array(nodes)) => {
                nodes.into_iter().filter_map(|node| self.section(key, node, errors)).collect()
            }
            Some(_) => {
                errors
                    .push(wrong.help(format!("start each one with [[{key}]], with two brackets")));
                Vec::new()
            }
        }
    }

    pub fn section(&self, key: &str, node: Node<'a>, errors: &mut Vec<Diagnostic>) -> Option<Self> {
        let document = self.document;
        let start = node.span().start;
        match node.into_inner() {
            DeValue::Table(table) => Some(Self { document, start, table }),
            other => {
                errors.push(not_a_table(key, &other).at(document.place(start)));
                None
            }
        }
    }

    /// The keys that are left, as a `T`. A bad key is reported and passed over, so that one run
    /// finds them all.
    pub fn read<T: DeserializeOwned + Default>(&self, errors: &mut Vec<Diagnostic>) -> T {
        let mut table = self.table.clone();
        // Each bad key needs another pass over the table, so stop after 50 of them.
        for _ in 0..50 {
            let node = Spanned::new(self.start..self.start, DeValue::Table(table.clone()));
            let error = match T::deserialize(node.into_deserializer()) {
                Ok(value) => return value,
                Err(error) => error,
            };
            let at = error.span().map_or(self.start, |span| span.start);
            let holds = |span: Range<usize>| span.contains(&at);
            let culprit = table.iter().find(|(key, node)| holds(key.span()) || holds(node.span()));
            let key = culprit.map(|(key, _)| key.get_ref().to_string());
            errors.push(explain(key.as_deref(), error.message()).at(self.document.place(at)));
            if key.and_then(|key| table.remove(key.as_str())).is_none() {
                break;
            }
        }
        T::default()
    }
}

pub(super) fn not_a_table(key: &str, value: &DeValue) -> Diagnostic {
    Diagnostic::new(format!("`{key}` must be a table, but this is {}", described(value)))
        .help("a table is written { name = value, ... }")
}

pub fn described(value: &DeValue) -> String {
    let name = value.type_str();
    format!("{} {name}", if name.starts_with(['a', 'i']) { "an" } else { "a" })
}

/// Rewrites serde's message for someone who is editing TOML.
fn explain(key: Option<&str>, message: &str) -> Diagnostic {
    let key = clipped(key.unwrap_or("this table"), 60);
    let (_, choices) = message.rsplit_once(", expected ").unwrap_or_default();
    let known: Vec<&str> = choices.split('`').skip(1).step_by(2).collect();
    let found = message.split('`').nth(1).unwrap_or_default();
    let help = |word| {
        did_you_mean(word, known.iter().copied())
            .unwrap_or_else(|| format!("the choices here are {}", listed(&known, "and")))
    };
    if message.starts_with("unknown field") {
        let is_misplaced = [
            "points",
            "forbid",
            "hidden",
            "scoring",
            "require",
            "compare",
            "hints",
            "signature",
            "title",
        ]
        .contains(&key.as_str());
        let help = if is_misplaced {
            format!("{}; a key for the whole file goes above its first [table]", help(&key))
        } else {
            help(&key)
        };
        return Diagnostic::new(format!("unknown key `{key}`")).help(help);
    }
    if message.starts_with("unknown variant") {
        return Diagnostic::new(format!("`{key}` cannot be \"{}\"", clipped(found, 60)))
            .help(help(found));
    }
    let wanted = match choices {
        "u64" | "usize" | "u32" => "a whole number, 0 or more",
        "f64" => "a number",
        "a boolean" => "true or false",
        "a sequence" => "an array, in [ ]",
        "a map" => "a table",
        "" => return Diagnostic::new(format!("`{key}`: {message}")),
        other => other,
    };
    let quoted = message.contains(": string ") && choices != "a sequence";
    Diagnostic::new(format!("`{key}` must be {wanted}")).maybe_help(match choices {
        "a string" if key == "withdrawn" => {
            Some("give the reason, as in `withdrawn = \"a typo\"`".to_owned())
        }
        "a string" => Some("put it in double quotes".to_owned()),
        _ => quoted.then(|| "write it without quotes".to_owned()),
    })
}
