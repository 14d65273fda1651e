//! Structs, enums, sets and maps, as people write them.

use std::sync::Arc;

use super::{LazyJson, Literal, Mismatch, Written, each, read_at, wrong_type};
use crate::values::domain::ascending;
use crate::values::{Definition, Family, Keyed, MOST_DEPTH, Type, Value, Variant};
use crate::words::{clipped, did_you_mean, listed};

type Read<T> = Result<T, Box<Mismatch>>;

pub(super) fn named<L: Literal>(
    definition: &Arc<Definition>,
    literal: &L,
    depth: usize,
) -> Read<Value> {
    // TOML cannot nest deeply, so a recursive type may also be written as JSON in a string.
    if let (true, Written::Str(text)) = (definition.is_recursive, literal.written())
        && depth == 0
        && text.starts_with(['{', '['])
        && let Ok(json) = serde_json::from_str(text)
    {
        return variant(definition, &LazyJson::new(json, usize::MAX), depth);
    }
    variant(definition, literal, depth)
}

fn variant<L: Literal>(definition: &Arc<Definition>, literal: &L, depth: usize) -> Read<Value> {
    let depth = deeper(definition, literal, depth)?;
    let (variant, parts) = fields(definition, literal)?;
    let mut values = Vec::with_capacity(parts.len());
    for (index, (field, part)) in variant.fields.iter().zip(parts).enumerate() {
        let value = part.map_or(Ok(Value::None), |part| read_at(&field.ty, part, depth));
        values.push(value.map_err(|mismatch| mismatch.within(&variant.step_to(index)))?);
    }
    Ok(variant.with(values))
}

/// How many values of recursive types are open inside this one.
fn deeper(definition: &Definition, literal: &impl Literal, depth: usize) -> Read<usize> {
    match depth + usize::from(definition.is_recursive) {
        depth @ ..=MOST_DEPTH => Ok(depth),
        _ => Err(Mismatch::new(literal, format!("is more than {MOST_DEPTH} nodes deep"))),
    }
}

/// Which variant is written, and what is written for each of its fields. An `Option` may be left out.
fn fields<'a, L: Literal>(
    definition: &'a Arc<Definition>,
    literal: &'a L,
) -> Read<(&'a Arc<Variant>, Vec<Option<&'a L>>)> {
    let (name, content) = match (definition.family, literal.written()) {
        (Family::Struct, _) => (definition.name.as_str(), Some(literal)),
        (_, Written::Str(name)) => (name, None),
        (_, Written::Table(pairs)) if pairs.len() == 1 => (pairs[0].0, Some(pairs[0].1)),
        _ => return Err(wrong_type(&Type::Named(definition.clone()), literal)),
    };
    let variants = definition.variants();
    let Some(variant) = variants.iter().find(|variant| variant.name == name) else {
        let reason = format!(
            "cannot be `{}`, which is not a variant of `{}`",
            clipped(name, 40),
            definition.name
        );
        return Err(unknown(literal, reason, name, variants.iter().map(|one| one.name.as_str())));
    };
    let count = variant.fields.len();
    let parts = match (content, content.filter(|_| !variant.is_wrapper()).map(Literal::written)) {
        (None, _) | (_, Some(Written::Nothing)) if count == 0 => Vec::new(),
        (Some(_), None) => vec![content],
        (Some(table), Some(Written::Table(pairs))) if variant.has_named_fields() => {
            by_name(variant, table, &pairs)?
        }
        (Some(table), Some(Written::Nothing)) if variant.has_named_fields() => {
            by_name(variant, table, &[])?
        }
        (_, Some(Written::Array(items))) if items.len() == count && !variant.has_named_fields() => {
            items.iter().map(Some).collect()
        }
        // serde writes a struct of one unnamed field without the array.
        (_, Some(written))
            if count == 1
                && !variant.has_named_fields()
                && !matches!(written, Written::Array(_)) =>
        {
            vec![content]
        }
        _ if variant.family == Family::Struct => {
            return Err(wrong_type(&Type::Named(definition.clone()), literal));
        }
        _ => {
            return Err(Mismatch::new(literal, format!("must be written {}", variant.described())));
        }
    };
    Ok((variant, parts))
}

fn by_name<'a, L: Literal>(
    variant: &Variant,
    table: &L,
    pairs: &[(&str, &'a L)],
) -> Read<Vec<Option<&'a L>>> {
    let mut parts = vec![None; variant.fields.len()];
    for &(key, part) in pairs {
        let Some(index) = variant.fields.iter().position(|field| field.name == key) else {
            let reason =
                format!("has `{}`, which is not a field of `{}`", clipped(key, 40), variant.name);
            let names = variant.fields.iter().map(|field| field.name.as_str());
            return Err(unknown(part, reason, key, names));
        };
        if parts[index].replace(part).is_some() {
            return Err(Mismatch::new(part, format!("has the field `{key}` twice")));
        }
    }
    let absent = variant.fields.iter().zip(&parts).filter(|(_, part)| part.is_none());
    let needed = absent.filter(|(field, _)| !matches!(field.ty, Type::Option(_)));
    let needed: Vec<String> = needed.map(|(field, _)| format!("`{}`", field.name)).collect();
    if needed.is_empty() {
        return Ok(parts);
    }
    let reason = format!("has no value for {}", listed(needed, "or"));
    Err(Mismatch::new(table, reason).help(format!("write it as {}", variant.described())))
}

fn unknown<'n>(
    literal: &impl Literal,
    reason: String,
    name: &str,
    known: impl Iterator<Item = &'n str> + Clone,
) -> Box<Mismatch> {
    let choices = || format!("the choices are {}", clipped(&listed(known.clone(), "and"), 300));
    Mismatch::new(literal, reason).help(did_you_mean(name, known.clone()).unwrap_or_else(choices))
}

pub(super) fn keyed<L: Literal>(keyed: &Arc<Keyed>, literal: &L, depth: usize) -> Read<Value> {
    let mut items = match (literal.written(), keyed.entry_types()) {
        (Written::Array(items), _) => each(items, std::iter::repeat(&keyed.item), depth)?,
        (Written::Nothing, Some(_)) => Vec::new(),
        (Written::Table(pairs), Some([key_type, value_type])) if keyed.is_table() => {
            let entry = |(key, value): (&str, &L)| {
                let key = text_key(key_type, key).map_err(|why| Mismatch::new(value, why))?;
                let value = read_at(value_type, value, depth);
                let value = value.map_err(|wrong| wrong.within(&format!("[{}]", key.brief(40))))?;
                Ok(Value::List(vec![key, value]))
            };
            pairs.into_iter().map(entry).collect::<Read<_>>()?
        }
        _ => return Err(wrong_type(&Type::Keyed(keyed.clone()), literal)),
    };
    items.sort_by(|a, b| ascending(keyed.key(a), keyed.key(b)));
    match items.windows(2).find(|pair| keyed.key(&pair[0]) == keyed.key(&pair[1])) {
        None => Ok(keyed.with(items)),
        Some(pair) => {
            let key = keyed.key(&pair[0]).brief(60);
            Err(Mismatch::new(literal, format!("has the {} {key} twice", keyed.unit())))
        }
    }
}

/// A table's key, as a string or a character.
fn text_key(ty: &Type, key: &str) -> Result<Value, String> {
    match (ty, key.parse()) {
        (Type::Str, _) => Ok(Value::Str(key.to_owned())),
        (_, Ok(c)) => Ok(Value::Char(c)),
        _ => {
            Err(format!("has the key {}, which is not one character", Value::Str(clipped(key, 40))))
        }
    }
}
