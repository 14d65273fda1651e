//! A package's YAML files. Their keys change type from version to version, so they are read as a
//! tree in which every scalar is the text that was written, and every value knows its line.

use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{NonFiniteFloatPolicy, Spanned, UserMessageFormatter};

use super::notes::Notes;
use super::package::Package;
use crate::error::{Diagnostic, Result};
use crate::kit::{Source, text};
use crate::words::{clipped, listed};

#[derive(Clone)]
pub struct Node {
    file: Arc<File>,
    line: Option<usize>,
    /// The key that it is under.
    pub key: String,
    value: Value,
}

struct File {
    path: String,
    source: Source,
}

#[derive(Clone)]
enum Value {
    Empty,
    Text(String),
    List(Vec<Node>),
    Map(Vec<Node>),
}

impl Node {
    /// A file that is absent has no keys.
    pub fn read(package: &Package, path: &str) -> Result<Self> {
        Self::read_with(package, path, str::to_owned)
    }

    pub(super) fn read_with(
        package: &Package,
        path: &str,
        fill: impl Fn(&str) -> String,
    ) -> Result<Self> {
        let text = match package.has(path) {
            true => package.filled(path, text::Kind::Data, fill)?,
            false => String::new(),
        };
        let source = Source { label: package.label(path), text };
        let file = Arc::new(File { path: path.to_owned(), source });
        let blank =
            Self { file: file.clone(), line: None, key: String::new(), value: Value::Empty };
        if file.source.text.is_empty() {
            return Ok(blank);
        }
        let options = serde_saphyr::options! {
            with_snippet: false,
            non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        };
        let raw = serde_saphyr::from_str_with_options(&file.source.text, options).map_err(|error| {
            let said = error.render_with_formatter(&UserMessageFormatter);
            let said = said.split(" at line ").next().unwrap_or_default();
            let line = error.location().map(|at| at.line() as usize);
            Self { line, ..blank.clone() }
                .error(format!("not valid YAML: {}", clipped(said, 200)))
                .help("write `key: value` once for each key, indent with spaces, and quote a value that holds `: `")
        })?;
        let top = Self { line: None, ..blank.child(String::new(), None, raw) };
        match top.value {
            Value::Empty | Value::Map(_) => Ok(top),
            _ => Err(top.error("this file has no keys").help("write `key: value` lines").into()),
        }
    }

    fn child(&self, key: String, key_line: Option<u64>, raw: Spanned<Raw>) -> Self {
        let line = Some(key_line.unwrap_or(raw.referenced.line()) as usize);
        let span = raw.defined.span();
        let value = match raw.value {
            Raw::Empty => Value::Empty,
            Raw::Text(text) => Value::Text(text),
            // A title may be `1.10` or `No`, and a tolerance `1e-6`.
            Raw::Typed(text) => {
                let range = span.byte_offset().zip(span.byte_len());
                let written = range.and_then(|(start, len)| {
                    self.file.source.text.get(start as usize..)?.get(..len as usize)
                });
                Value::Text(written.map_or(text, str::to_owned))
            }
            Raw::List(items) => Value::List(
                items.into_iter().map(|one| self.child(key.clone(), None, one)).collect(),
            ),
            Raw::Map(pairs) => {
                let pair = |(key, value): (Spanned<String>, _)| {
                    self.child(key.value, Some(key.referenced.line()), value)
                };
                Value::Map(pairs.into_iter().map(pair).collect())
            }
        };
        Self { file: self.file.clone(), line, key, value }
    }

    /// Its file, from the top of the package.
    pub fn path(&self) -> &str {
        &self.file.path
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message).at(self.file.source.place(self.line.unwrap_or(0)))
    }

    fn must_be(&self, what: &str, example: &str) -> Diagnostic {
        let key = clipped(&self.key, 60);
        self.error(format!("`{key}` must be {what}"))
            .help(format!("write it as in `{key}: {example}`"))
    }

    /// The values of a map, except the empty ones.
    pub fn entries(&self) -> impl Iterator<Item = &Node> {
        let all = if let Value::Map(entries) = &self.value { &entries[..] } else { &[] };
        all.iter().filter(|entry| !matches!(entry.value, Value::Empty))
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.entries().find(|entry| entry.key == key)
    }

    /// The map under `key`, if there is one.
    pub fn section(&self, key: &str, notes: &mut Notes) -> Option<&Node> {
        let node = self.get(key)?;
        if !node.is_map() {
            let help = "put each `key: value` on an indented line below it";
            notes.refuse(node.error(format!("`{key}` must hold keys of its own")).help(help));
        }
        Some(node)
    }

    pub(super) fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// The items of a list. Anything else stands for a list of one.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { std::slice::from_ref(self) }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text.trim()) } else { None }
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        self.as_text().ok_or_else(|| self.must_be("text", "some words"))
    }

    /// A list of strings, or one string with spaces between.
    pub fn words(&self) -> Result<Vec<String>, Diagnostic> {
        let word = |item: &Node| match &item.value {
            Value::Text(text) => Some(text.clone()),
            _ => None,
        };
        let words = match &self.value {
            Value::Text(text) => Some(text.split_whitespace().map(str::to_owned).collect()),
            _ => self.items().iter().map(word).collect(),
        };
        words.ok_or_else(|| self.must_be("a list of words", "[first, second]"))
    }

    pub fn number(&self, least: f64, most: f64) -> Result<f64, Diagnostic> {
        let number = self.as_text().and_then(|text| text.replace('_', "").parse().ok());
        number.filter(|number| (least..=most).contains(number)).ok_or_else(|| {
            let message = format!("`{}` must be a number from {least} to {most}", self.key);
            self.error(message).help("write it without a unit, and with a point for any decimals")
        })
    }

    /// What the text stands for, among `choices`.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        self.choose(self.as_text().unwrap_or_default(), choices)
    }

    pub fn choose<T: Copy>(&self, word: &str, choices: &[(&str, T)]) -> Result<T, Diagnostic> {
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|(_, meaning)| *meaning).ok_or_else(|| {
            self.error(format!("`{}` cannot be `{}`", self.key, clipped(word, 60)))
                .help(format!("it takes {}", listed(choices.iter().map(|(name, _)| name), "or")))
        })
    }

    pub(super) fn is_true(&self) -> bool {
        self.as_text().is_some_and(|text| ["true", "yes", "on"].contains(&&*text.to_lowercase()))
    }

    /// An unknown key is only reported, because tools add their own keys. But a likely typo of a key
    /// that affects verdicts is refused, because it would change them silently.
    pub(super) fn check_keys(&self, deciding: &[&str], others: &[&str], notes: &mut Notes) {
        for entry in self.entries() {
            let key = entry.key.as_str();
            let plain = clipped(&entry.key, 60).to_lowercase();
            if deciding.contains(&key) || others.contains(&key) {
                continue;
            }
            let unknown = format!("unknown key `{}`", clipped(key, 60));
            let is_near = |known: &&&str| {
                strsim::damerau_levenshtein(&plain, known) <= if known.len() > 6 { 2 } else { 1 }
            };
            match deciding.iter().find(is_near) {
                Some(meant) => {
                    notes.refuse(entry.error(unknown).help(format!("did you mean `{meant}`?")))
                }
                None => notes.leave(self.path(), unknown),
            }
        }
    }
}

enum Raw {
    Empty,
    Text(String),
    /// A number or a truth value.
    Typed(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<String>, Spanned<Raw>)>),
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Raw::Empty)
    }
}

macro_rules! typed {
    ($($method:ident $ty:ty),*) => {$(
        fn $method<E>(self, value: $ty) -> Result<Raw, E> {
            Ok(Raw::Typed(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for Raw {
    type Value = Raw;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    typed!(visit_bool bool, visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128, visit_f64 f64);

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Empty)
    }

    fn visit_none<E>(self) -> Result<Raw, E> {
        Ok(Raw::Empty)
    }

    fn visit_str<E>(self, text: &str) -> Result<Raw, E> {
        Ok(Raw::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Raw, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut pairs: A) -> Result<Raw, A::Error> {
        let pairs = std::iter::from_fn(|| pairs.next_entry().transpose());
        pairs.collect::<Result<_, _>>().map(Raw::Map)
    }
}
