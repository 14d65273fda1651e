//! One input, given parameter by parameter: on the command line, in JSON or in a case file.

use toml::de::DeValue;

use super::document::syntax_help;
use super::{Param, Signature, literal};
use crate::error::{Diagnostic, Error, Result};
use crate::values::{Type, Value};
use crate::words::{clipped, did_you_mean, listed, shell_quoted};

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

/// Reads `name=value` pairs.
pub fn parse(signature: &Signature, arguments: &[String]) -> Result<Value> {
    let pair = |argument: &String| match argument.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => {
            // In `s = abc` the space is layout; in `s= abc` it is part of the value.
            let value = if name.ends_with(' ') { value.trim_start() } else { value };
            Ok((name.trim().to_owned(), value.to_owned()))
        }
        _ => {
            let wanted: Vec<String> =
                signature.names().map(|name| format!("{name}=VALUE")).collect();
            Err(Diagnostic::new(format!("`{}` is not a name=value pair", clipped(argument, 60)))
                .help(format!("write {}, with no spaces around the =", wanted.join(" "))))
        }
    };
    let pairs = arguments.iter().map(pair).collect::<Result<Vec<_>, _>>()?;
    collect(signature, pairs, |param, text| parse_value(&param.name, &param.typed.ty, &text))
}

/// Reads one value in TOML syntax. JSON is taken too, and so is a string that the shell has
/// stripped of its quotes.
pub fn parse_value(name: &str, ty: &Type, text: &str) -> Result<Value, Diagnostic> {
    let about = |mismatch: Box<literal::Mismatch>| mismatch.about(name);
    if matches!(ty, Type::Str | Type::Char) && !text.trim_start().starts_with(['"', '\'', '“', '‘'])
    {
        return literal::read(ty, &serde_json::Value::from(text)).map_err(about);
    }
    match (DeValue::parse(text.trim()), serde_json::from_str::<serde_json::Value>(text)) {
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
    }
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
