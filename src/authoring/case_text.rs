//! Cases as TOML text.

use crate::kit::{Signature, arguments};
use crate::values::Value;

/// One `key = value` line for each that has a value.
pub fn lines<'a>(pairs: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Vec<String> {
    pairs.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?))).collect()
}

pub fn quoted(text: &str) -> String {
    Value::Str(text.to_owned()).to_toml()
}

pub fn list(texts: &[String]) -> String {
    format!("[{}]", texts.iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "))
}

/// Like `quoted`, but text of several lines keeps them.
pub fn block(text: &str) -> String {
    if !text.trim_end().contains('\n') {
        return quoted(text);
    }
    let escaped = |line: &str| {
        let line = quoted(line);
        line[1..line.len() - 1].to_owned()
    };
    format!("\"\"\"\n{}\"\"\"", text.split('\n').map(escaped).collect::<Vec<_>>().join("\n"))
}

pub fn case_lines(
    signature: &Signature,
    name: Option<&str>,
    input: &Value,
    expected: &Value,
    why: Option<&str>,
) -> Vec<String> {
    lines([
        ("name", name.map(quoted)),
        ("input", Some(arguments::to_toml(signature, input))),
        ("expected", Some(expected.to_toml())),
        ("why", why.map(quoted)),
    ])
}

/// An entry of `[[table]]`, with a blank line above it.
pub fn entry(table: &str, lines: &[String]) -> String {
    format!("\n[[{table}]]\n{}\n", lines.join("\n"))
}
