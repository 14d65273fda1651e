//! One input, given parameter by parameter: on the command line, in JSON or in a case file.

use toml::de::DeValue;

use super::document::syntax_help;
use super::{Param, Signature, literal, typed};
use crate::error::{Diagnostic, Error, Result};
use crate::values::{Type, Value};
use crate::words::{clipped, counted, did_you_mean, listed, shell_quoted};

/// Puts named values in the order of the parameters, and reports every one that is unknown,
/// repeated, missing or of the wrong type.
pub fn collect<V>(
    signature: &Signature,
    given: impl IntoIterator<Item = (String, V)>,
    read: impl Fn(&Param, V) -> Result<Value, Diagnostic>,
) -> Result<Value> {
    let mut slots: Vec<Option<Option<Value>>> = vec![None; signature.params.len()];
    let mut errors = Vec::new();
    for (name, written) in given {
        let Some(index) = signature.params.iter().position(|param| param.name == name) else {
            let help = did_you_mean(&name, signature.names())
                .unwrap_or_else(|| format!("the signature is `{signature}`"));
            errors.push(Diagnostic::new(format!("there is no parameter `{name}`")).help(help));
            continue;
        };
        let value = read(&signature.params[index], written).map_err(|error| errors.push(error));
        if slots[index].replace(value.ok()).is_some() {
            errors.push(Diagnostic::new(format!("`{name}` is given twice")));
        }
    }
    let missing = signature.names().zip(&slots).filter(|(_, slot)| slot.is_none());
    let missing: Vec<String> = missing.map(|(name, _)| format!("`{name}`")).collect();
    if !missing.is_empty() {
        let diagnostic =
            Diagnostic::new(format!("no value is given for {}", listed(missing, "or")));
        errors.push(diagnostic.help(format!("the signature is `{signature}`")));
    }
    Error::unless_empty(errors)?;
    Ok(Value::List(slots.into_iter().flatten().flatten().collect()))
}

/// Reads the words of a command: `x=2 y=1`, `Input: x = 2, y = 1`, or the bare values in order.
pub fn parse(signature: &Signature, words: &[String]) -> Result<Value> {
    let line = words.join(" ").replace('\u{a0}', " ");
    let line = typed::after_label(&line, "Input").unwrap_or(&line);
    let is_word_each = words.len() >= signature.params.len();
    let word_pairs = words.iter().map(|word| pair(signature, word)).collect::<Option<_>>();
    let pairs = match word_pairs.filter(|_| is_word_each).or_else(|| typed::named_values(line)) {
        Some(pairs) => pairs,
        None => in_order(signature, words, line)?,
    };
    let pairs = pairs.into_iter().map(|(name, text)| {
        (signature.param_like(name).map_or(name, |param| &param.name).to_owned(), text)
    });
    collect(signature, pairs, |param, text| parse_value(&param.name, &param.typed.ty, text))
}

/// A word that is `name=value`.
fn pair<'w>(signature: &Signature, word: &'w str) -> Option<(&'w str, &'w str)> {
    let (name, value) = word.split_once('=').filter(|(name, _)| typed::is_name(name.trim()))?;
    // In `s = abc` the space is layout; in `s= abc` it is part of the value.
    let value = if name.ends_with(' ') { value.trim_start() } else { value };
    let name = name.trim();
    Some((name, signature.param_like(name).map_or(value, |param| without_comma(param, value))))
}

/// Values that have no names: a word for each parameter, or all of them in a line.
fn in_order<'w>(
    signature: &'w Signature,
    words: &'w [String],
    line: &'w str,
) -> Result<Vec<(&'w str, &'w str)>, Diagnostic> {
    let params = &signature.params;
    let is_labelled = words.first().is_some_and(|word| typed::after_label(word, "Input").is_some());
    let values = match words.len() == params.len() && !is_labelled {
        true => params.iter().zip(words).map(|(param, word)| without_comma(param, word)).collect(),
        false => typed::bare_values(line),
    };
    if values.len() == params.len() {
        return Ok(signature.names().zip(values).collect());
    }
    let [given, wanted] = [values.len(), params.len()].map(|count| counted(count, "value"));
    let message = format!("`{}` is {given}, but the function takes {wanted}", clipped(line, 60));
    let pairs: Vec<String> = signature.names().map(|name| format!("{name} = VALUE")).collect();
    Err(Diagnostic::new(message).help(format!("write '{}'", pairs.join(", "))))
}

/// In `x=2, y=1` the comma is layout, but unquoted text may end in one.
fn without_comma<'w>(param: &Param, value: &'w str) -> &'w str {
    let is_kept = is_unquoted_text(&param.typed.ty, value);
    value.strip_suffix(',').filter(|_| !is_kept).unwrap_or(value)
}

fn is_unquoted_text(ty: &Type, text: &str) -> bool {
    matches!(ty, Type::Str | Type::Char) && !text.trim_start().starts_with(['"', '\'', '“', '‘'])
}

/// Reads one value in TOML syntax. JSON is taken too, and so is a string that the shell has
/// stripped of its quotes.
pub fn parse_value(name: &str, ty: &Type, text: &str) -> Result<Value, Diagnostic> {
    let about = |mismatch: Box<literal::Mismatch>| mismatch.about(name);
    if is_unquoted_text(ty, text) {
        return literal::read(ty, &serde_json::Value::from(text)).map_err(about);
    }
    let read = match (DeValue::parse(text.trim()), serde_json::from_str::<serde_json::Value>(text))
    {
        (Ok(node), _) => literal::read(ty, &node).map_err(about),
        (Err(_), Ok(json)) => literal::read(ty, &json).map_err(about),
        (Err(error), Err(_)) => {
            let quoting = match ty {
                Type::Int(_) | Type::Float(_) => "write a number as in 7, -12 or 0.5".to_owned(),
                _ => format!(
                    "`{name}` must be {}; put the whole pair in single quotes if it has spaces or quotes",
                    ty.described()
                ),
            };
            let diagnostic = Diagnostic::new(format!("cannot read `{name}={}`", clipped(text, 60)));
            Err(diagnostic.help(syntax_help(text, error.message()).unwrap_or(quoting)))
        }
    };
    let lacks_quotes =
        ty.item().is_some() && holds_only_text(ty) && !text.contains(['"', '\'', '“', '‘']);
    let help = "the quotes are missing: write [\"a\", \"1\"], not [a, 1]. A shell removes them unless the whole input is in single quotes";
    read.map_err(|error| if lacks_quotes { error.help(help) } else { error })
}

fn holds_only_text(ty: &Type) -> bool {
    matches!(ty, Type::Str | Type::Char) || ty.item().is_some_and(holds_only_text)
}

/// The input as pairs that a shell passes to `parse`, unless they are too long to be of use.
pub fn for_shell(signature: &Signature, input: &Value) -> Option<String> {
    let pair = |(name, value): (&str, &Value)| shell_quoted(&format!("{name}={}", value.to_toml()));
    let pairs = (input.weight() < 1000).then(|| signature.names().zip(input.items()).map(pair))?;
    Some(pairs.collect::<Vec<_>>().join(" ")).filter(|pairs| pairs.len() < 2000)
}

/// The input as a TOML inline table.
pub fn to_toml(signature: &Signature, input: &Value) -> String {
    let key = |name: &str| if name.is_ascii() { name.to_owned() } else { format!("\"{name}\"") };
    let pair = |(name, value): (&str, &Value)| format!("{} = {}", key(name), value.to_toml());
    let pairs: Vec<String> = signature.names().zip(input.items()).map(pair).collect();
    format!("{{ {} }}", pairs.join(", "))
}
