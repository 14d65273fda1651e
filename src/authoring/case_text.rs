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
