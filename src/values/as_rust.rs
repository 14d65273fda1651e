//! Structs, enums, sets and maps as Rust's `{:?}` shows them, and the ways to their parts.

use std::fmt::{self, Write};

use super::{Type, Value};

pub(super) fn write(out: &mut dyn Write, ty: &Type, value: &Value) -> fmt::Result {
    match (ty, value) {
        (_, Value::None) => out.write_str("None"),
        (Type::Option(inner), _) => {
            out.write_str("Some(")?;
            write(out, inner, value)?;
            out.write_char(')')
        }
        (_, Value::Char(c)) => write!(out, "{c:?}"),
        (Type::Tree, _) => write!(out, "{value}"),
        _ if value.has_parts() => write_parts(out, Some(ty), value),
        _ => write!(out, "{value}"),
    }
}

/// Only a list needs `ty`. The others know their own types.
pub(super) fn write_parts(out: &mut dyn Write, ty: Option<&Type>, value: &Value) -> fmt::Result {
    let (opening, closing) = value.brackets(ty);
    out.write_str(&opening)?;
    for index in 0..value.items().len() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        write_part(out, ty, value, index)?;
    }
    // `errors = "any"` blanks out a field, and an answer that was cut short lacks some.
    if matches!(value, Value::Variant(variant, items) if items.len() < variant.fields.len()) {
        out.write_str(if value.items().is_empty() { ".." } else { ", .." })?;
    }
    out.write_str(closing)
}

pub(super) fn write_part(
    out: &mut dyn Write,
    ty: Option<&Type>,
    whole: &Value,
    index: usize,
) -> fmt::Result {
    let part = &whole.items()[index];
    if let Value::Keyed(keyed, _) = whole
        && let (Some([key_type, value_type]), [key, value]) = (keyed.entry_types(), part.items())
    {
        write(out, key_type, key)?;
        out.write_str(": ")?;
        return write(out, value_type, value);
    }
    if let Value::Variant(variant, _) = whole
        && variant.has_named_fields()
    {
        write!(out, "{}: ", variant.fields[index].name)?;
    }
    match whole.part_type(ty, index) {
        Some(ty) => write(out, ty, part),
        None => write!(out, "{part}"),
    }
}

impl Value {
    /// What is written before and after the parts.
    pub fn brackets(&self, ty: Option<&Type>) -> (String, &'static str) {
        match (self, ty.map(Type::present)) {
            (Value::Keyed(..), _) => ("{".into(), "}"),
            (Value::Variant(variant, _), _) => match &variant.name {
                name if variant.fields.is_empty() => (name.clone(), ""),
                name if variant.has_named_fields() => (format!("{name} {{ "), " }"),
                name => (format!("{name}("), ")"),
            },
            (_, Some(Type::Tuple(fields))) => {
                ("(".into(), if fields.len() == 1 { ",)" } else { ")" })
            }
            _ => ("[".into(), "]"),
        }
    }

    /// The type of one part, if this value knows it or its own type `ty` is given.
    pub fn part_type<'a>(&'a self, ty: Option<&'a Type>, index: usize) -> Option<&'a Type> {
        match self {
            Value::Variant(variant, _) => Some(&variant.fields.get(index)?.ty),
            Value::Keyed(keyed, _) => Some(&keyed.item),
            _ => match ty?.present() {
                Type::Tuple(fields) => fields.get(index),
                list => list.item(),
            },
        }
    }

    /// Where a path of indices leads, as in `[3].name` or `["key"]`.
    pub fn place_of(&self, path: &[usize]) -> String {
        let [index, rest @ ..] = path else { return String::new() };
        let Some(part) = self.items().get(*index) else { return format!("[{index}]") };
        match (self, part.items(), rest) {
            (Value::Variant(variant, _), ..) => variant.step_to(*index) + &part.place_of(rest),
            (Value::Keyed(keyed, _), [key, _], [0, rest @ ..]) if keyed.is_map => {
                format!(".keys()[{index}]{}", key.place_of(rest))
            }
            (Value::Keyed(keyed, _), [key, value], [_, rest @ ..]) if keyed.is_map => {
                format!("[{}]{}", key.brief_as(Some(keyed.key_type()), 40), value.place_of(rest))
            }
            _ => format!("[{index}]{}", part.place_of(rest)),
        }
    }
}
