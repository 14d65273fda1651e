//! A page's examples, as the entries of a case file.

use super::text::is_heading;
use crate::authoring::case_text::{entry, lines, quoted};
use crate::error::Diagnostic;
use crate::import::notes::Notes;
use crate::kit::starter::Wanted;
use crate::kit::typed::{after_label, bare_values, named_values};
use crate::kit::{Signature, arguments};
use crate::words::{clipped, one_line};

pub struct Example {
    input: String,
    output: String,
}

pub fn find(lines: &[String]) -> Vec<Example> {
    let is_labelled =
        |line: &str, labels: &[&str]| labels.iter().any(|label| after_label(line, label).is_some());
    let ends = |line: &str| {
        is_heading(line) || is_labelled(line, &["Input", "Output", "Explanation", "Note"])
    };
    let parts = Vec::from_iter(lines.chunk_by(|_, next| !ends(next)).map(|part| part.join("\n")));
    let example = |pair: &[String]| {
        let [input, output] = [after_label(&pair[0], "Input")?, after_label(&pair[1], "Output")?];
        Some(Example { input: input.trim().to_owned(), output: output.trim().to_owned() })
    };
    parts.windows(2).filter_map(example).collect()
}

/// Anything that cannot be read is a refusal in `notes`.
pub fn case_file(examples: &[Example], wanted: &Wanted, page: &str, notes: &mut Notes) -> String {
    let mut text = "# The examples in the statement.\n".to_owned();
    for (number, example) in (1..).zip(examples) {
        let about = |diagnostic: Diagnostic| {
            diagnostic.prefixed(&format!("in example {number},")).in_file(page)
        };
        let answer = bare_values(&example.output).first().copied().unwrap_or_default();
        let more = example.output.split_once(answer).and_then(|(_, rest)| rest.lines().next());
        if let Some(more) =
            more.map(|more| more.trim_matches([' ', ',', '.'])).filter(|more| !more.is_empty())
        {
            let warning =
                Diagnostic::new(format!("`{}` after the answer is not checked", clipped(more, 60)));
            notes
                .warnings
                .push(about(warning).help("a `checker.rs` can check what is more than one value"));
        }
        let values = match wanted {
            Wanted::Function(signature) => function_values(signature, &example.input, answer),
            // A class's cases take LeetCode's arrays as they are, and are checked when they are loaded.
            Wanted::Class { .. } => {
                Ok([one_line(&example.input), one_line(answer)].map(|text| quoted(&text)))
            }
        };
        match values {
            Ok([input, expected]) => {
                let name = quoted(&format!("example {number}"));
                let keys = [("name", name), ("input", input), ("expected", expected)];
                text += &entry("case", &lines(keys.map(|(key, value)| (key, Some(value)))));
            }
            Err(errors) => errors.into_iter().for_each(|error| notes.refuse(about(error))),
        }
    }
    text
}

fn function_values(
    signature: &Signature,
    input: &str,
    answer: &str,
) -> Result<[String; 2], Vec<Diagnostic>> {
    // The starter's names may differ from the page's, but their order does not.
    let named = named_values(input).filter(|pairs| pairs.len() == signature.params.len());
    let renamed =
        named.filter(|pairs| pairs.iter().any(|(name, _)| signature.param_like(name).is_none()));
    let words = match renamed {
        Some(pairs) => signature
            .names()
            .zip(pairs)
            .map(|(name, (_, value))| format!("{name}={value}"))
            .collect(),
        None => vec![format!("Input: {input}")],
    };
    let input = arguments::parse(signature, &words).map_err(|error| error.diagnostics)?;
    let answer = arguments::parse_value("Output", &signature.answer().ty, answer)
        .map_err(|error| vec![error])?;
    Ok([arguments::to_toml(signature, &input), answer.to_toml()])
}
