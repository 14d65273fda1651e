//! Cases as TOML text.

use crate::judging::Trial;
use crate::kit::Notation;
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

/// A trial's `input` and `expected`, unless either cannot be written in `most_bytes`.
pub(super) fn trial_lines(
    notation: &dyn Notation,
    trial: &Trial,
    most_bytes: u64,
) -> Option<Vec<String>> {
    let input = notation.write_input(&trial.input, most_bytes)?;
    let expected = notation.write_answer(&trial.expected, most_bytes)?;
    Some(lines([("input", Some(input)), ("expected", Some(expected))]))
}

/// The line of a key whose value is text, if it has one.
pub fn text_line(key: &str, text: Option<&str>) -> Vec<String> {
    lines([(key, text.map(quoted))])
}

/// An entry of `[[table]]`, with a blank line above it.
pub fn entry(table: &str, lines: &[String]) -> String {
    format!("\n[[{table}]]\n{}\n", lines.join("\n"))
}
