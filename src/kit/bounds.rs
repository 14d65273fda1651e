//! Reads a problem's `[input]` table.

use std::sync::Arc;

use super::document::{Node, Section};
use super::formats::BoundsTable;
use super::{Interface, Signature, literal};
use crate::error::Diagnostic;
use crate::values::domain::{CallBounds, Domain, Len, ListRules};
use crate::values::{CharSet, Definition, Family, Scope, Type, Value, Variant};
use crate::words::{counted, did_you_mean, listed};

/// The domain of a whole input.
pub fn read(signature: &Signature, input: Option<Section>, errors: &mut Vec<Diagnostic>) -> Domain {
    let Some(mut input) = input else { return Domain::unbounded(&signature.input) };
    let fields = signature.params.iter().map(|param| {
        let section = input.take_section(&param.name, errors);
        bounded(&param.typed.ty, section, &mut Scope::default(), errors)
    });
    let domain = Domain::Tuple(fields.collect());
    for key in input.keys() {
        let help = did_you_mean(&key, signature.names()).unwrap_or_else(|| {
            format!(
                "the signature is `{signature}`; keys such as `require` go above the first [table]"
            )
        });
        errors.push(input.error(&key, format!("there is no parameter `{key}`")).help(help));
    }
    domain
}

/// The domain of a class's calls: `calls` bounds their number, and each method has its own table.
pub fn read_calls(
    class: &Interface,
    mut input: Option<Section>,
    errors: &mut Vec<Diagnostic>,
) -> Domain {
    let mut take = |key: &str, errors: &mut _| input.as_mut()?.take_section(key, errors);
    let mut len = Len { min: 1, max: None };
    if let Some(calls) = take("calls", errors) {
        let table: BoundsTable = calls.read(errors);
        match table.len.as_deref() {
            Some(&[min, max]) if min <= max && max > 0 && calls.keys().len() == 1 => {
                len = Len { min: min.max(1), max: Some(max) };
            }
            _ => errors.push(
                calls
                    .error("len", "`calls` takes only `len = [least, greatest]`")
                    .help("that is the number of calls, and it counts the constructor"),
            ),
        }
    }
    let bounds = |method: &Signature| read(method, take(&method.name, errors), errors);
    let methods = class.methods.iter().map(bounds).collect();
    for (section, key) in input.iter().flat_map(|rest| std::iter::repeat(rest).zip(rest.keys())) {
        let help = did_you_mean(&key, class.names().chain(["calls"])).unwrap_or_else(|| {
            "bound a parameter as METHOD.PARAMETER, as in `push.val = { range = [0, 9] }`"
                .to_owned()
        });
        errors.push(section.error(&key, format!("there is no method `{key}`")).help(help));
    }
    Domain::Calls(CallBounds { len, methods })
}

fn keys_for(ty: &Type) -> &'static [&'static str] {
    let has_rows = matches!(ty.item(), Some(Type::List(_) | Type::Str));
    match ty {
        Type::Int(_) | Type::Float(_) => &["range"],
        Type::Bool | Type::Option(_) => &[],
        Type::Char => &["chars"],
        Type::Str => &["len", "chars"],
        Type::Tuple(_) => &["fields"],
        Type::Keyed(keyed) if keyed.is_map => &["len", "key", "value"],
        Type::Tree | Type::Keyed(_) => &["len", "item"],
        Type::Named(definition) => match (definition.family, definition.is_recursive) {
            _ if definition.has_no_fields() => &[],
            (Family::Struct, true) => &["len", "fields"],
            (Family::Struct, false) => &["fields"],
            (_, true) => &["len", "variants"],
            (_, false) => &["variants"],
        },
        Type::Array(..) if has_rows => &["item", "rectangular", "square", "distinct", "sorted"],
        Type::Array(..) => &["item", "distinct", "sorted"],
        _ if has_rows => &["len", "item", "rectangular", "square", "distinct", "sorted"],
        _ => &["len", "item", "distinct", "sorted"],
    }
}

fn bounded(
    ty: &Type,
    section: Option<Section>,
    scope: &mut Scope,
    errors: &mut Vec<Diagnostic>,
) -> Domain {
    let section = section.filter(|section| !section.keys().is_empty());
    let Some(mut section) = section else { return Domain::in_scope(ty, scope) };
    if let Type::Option(inner) = ty {
        return Domain::Option(Box::new(bounded(inner, Some(section), scope, errors)));
    }
    for key in section.keys().iter().filter(|key| !keys_for(ty).contains(&key.as_str())) {
        let help = match keys_for(ty) {
            [] => "remove it: this type takes no bounds".to_owned(),
            keys if keys.contains(&"item") && ["range", "chars"].contains(&key.as_str()) => {
                format!("to bound each item, write `item = {{ {key} = ... }}`")
            }
            keys => did_you_mean(key, keys.iter().copied())
                .unwrap_or_else(|| format!("this type takes {}", listed(keys, "and"))),
        };
        errors.push(
            section.error(key, format!("`{key}` is not a bound on {}", ty.described())).help(help),
        );
        section.take(key);
    }
    let [item_section, key_section, value_section, variants] =
        ["item", "key", "value", "variants"].map(|key| section.take_section(key, errors));
    let table: BoundsTable = section.read(errors);
    let mut domain = Domain::unbounded(ty);
    let mut refuse = |key, message: String| errors.push(section.error(key, message));
    let stated_len = table.len.as_deref().and_then(|len| match *len {
        [min, max] if min <= max => Some(Len { min, max: Some(max) }),
        _ => {
            refuse("len", "`len` must be [least, greatest]".into());
            None
        }
    });
    let set = table.chars.as_deref().map(CharSet::parse);
    let set =
        set.and_then(|set| set.map_err(|cause| refuse("chars", format!("`chars`: {cause}"))).ok());
    let ends = section.get("range").and_then(|node| {
        range(ty, node).map_err(|error| errors.push(error.at(section.place("range")))).ok()
    });
    if let Type::Named(definition) = ty {
        return named(definition, stated_len.unwrap_or_default(), section, variants, scope, errors);
    }
    match (&mut domain, ends) {
        (Domain::Int { .. }, Some((Value::Int(min), Value::Int(max)))) => {
            domain = Domain::Int { min, max, declared: true };
        }
        (Domain::Float { range, .. }, Some((Value::Float(min), Value::Float(max)))) => {
            *range = Some((min, max));
        }
        (Domain::Char(chars), _) => *chars = set,
        (Domain::Str { len, chars }, _) => {
            *len = stated_len.unwrap_or(*len);
            *chars = set;
        }
        (Domain::Tree { len, item }, _) => {
            *len = stated_len.unwrap_or(*len);
            **item = bounded(&Type::NODE_VALUE, item_section, scope, errors);
        }
        (Domain::List { len, item, rules }, _) => {
            let BoundsTable { rectangular, square, distinct, sorted, .. } = table;
            *len = stated_len.unwrap_or(*len);
            **item = bounded(ty.item().unwrap_or(ty), item_section, scope, errors);
            *rules = ListRules { rectangular, square, distinct, sorted };
        }
        (Domain::Keyed { keyed, len, item }, _) => {
            *len = stated_len.unwrap_or(*len);
            **item = match keyed.entry_types() {
                Some([key, value]) => Domain::Tuple(vec![
                    bounded(key, key_section, scope, errors),
                    bounded(value, value_section, scope, errors),
                ]),
                None => bounded(&keyed.item, item_section, scope, errors),
            };
        }
        (Domain::Tuple(fields), _) => {
            let Type::Tuple(types) = ty else { return domain };
            *fields = in_order(types.iter(), Some(section), scope, errors);
        }
        _ => {}
    }
    domain
}

/// Reads `fields`, where they have no names.
fn in_order<'t>(
    types: impl ExactSizeIterator<Item = &'t Type>,
    mut section: Option<Section>,
    scope: &mut Scope,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Domain> {
    let count = types.len();
    let tables = section.as_mut().map_or(Vec::new(), |section| {
        let message = format!("`fields` needs {}, one for each field", counted(count, "table"));
        let wrong = section.error("fields", message).help("write {} for a field with no bounds");
        let tables = section.take_sections("fields", errors);
        if tables.is_empty() || tables.len() == count {
            return tables;
        }
        errors.push(wrong);
        Vec::new()
    });
    let mut tables = tables.into_iter();
    types.map(|ty| bounded(ty, tables.next(), scope, errors)).collect()
}

/// A struct takes `fields`, and an enum takes the same for each of its `variants`.
fn named(
    definition: &Arc<Definition>,
    len: Len,
    section: Section,
    mut variants: Option<Section>,
    scope: &mut Scope,
    errors: &mut Vec<Diagnostic>,
) -> Domain {
    if scope.is_inside(definition) {
        let message = format!("`{}` has the same bounds at every level", definition.name);
        errors.push(section.error("", message).help("state them once, for the outermost one"));
        return Domain::in_scope(&Type::Named(definition.clone()), scope);
    }
    let mut own = Some(section).filter(|_| definition.family == Family::Struct);
    let domain = scope.bound(definition, len, |variant, scope| {
        let section = own.take().or_else(|| variants.as_mut()?.take_section(&variant.name, errors));
        fields(variant, section, scope, errors)
    });
    let names = definition.variants().iter().map(|variant| variant.name.as_str());
    refuse_the_rest(variants, &format!("a variant of `{}`", definition.name), names, errors);
    domain
}

fn fields(
    variant: &Variant,
    mut section: Option<Section>,
    scope: &mut Scope,
    errors: &mut Vec<Diagnostic>,
) -> Vec<Domain> {
    if variant.is_wrapper() {
        return vec![bounded(&variant.fields[0].ty, section, scope, errors)];
    }
    for key in section.iter().flat_map(Section::keys).filter(|_| variant.family != Family::Struct) {
        let message = format!("`{key}` is not a bound on the variant `{}`", variant.name);
        let wrong = section.iter().map(|section| section.error(&key, &message));
        errors.extend(wrong.filter(|_| key != "fields").map(|one| one.help("it takes `fields`")));
    }
    if !variant.has_named_fields() {
        return in_order(variant.fields.iter().map(|field| &field.ty), section, scope, errors);
    }
    let mut table = section.as_mut().and_then(|section| section.take_section("fields", errors));
    let domains = variant.fields.iter().map(|field| {
        let section = table.as_mut().and_then(|table| table.take_section(&field.name, errors));
        bounded(&field.ty, section, scope, errors)
    });
    let domains = domains.collect();
    let names = variant.fields.iter().map(|field| field.name.as_str());
    refuse_the_rest(table, &format!("a field of `{}`", variant.name), names, errors);
    domains
}

fn refuse_the_rest<'n>(
    rest: Option<Section>,
    what: &str,
    known: impl Iterator<Item = &'n str> + Clone,
    errors: &mut Vec<Diagnostic>,
) {
    let Some(rest) = rest else { return };
    for key in rest.keys() {
        let help = did_you_mean(&key, known.clone())
            .unwrap_or_else(|| format!("the choices are {}", listed(known.clone(), "and")));
        errors.push(rest.error(&key, format!("`{key}` is not {what}")).help(help));
    }
}

fn range(ty: &Type, node: &Node) -> Result<(Value, Value), Diagnostic> {
    let pair = Type::Array(Box::new(ty.clone()), 2);
    let ends = literal::read(&pair, node).map_err(|mismatch| mismatch.about("range"))?;
    match ends.items() {
        [Value::Int(min), Value::Int(max)] if min <= max => {}
        [Value::Float(min), Value::Float(max)]
            if min <= max && min.is_finite() && max.is_finite() => {}
        [_, Value::Huge(_)] => {
            return Err(Diagnostic::new(format!("`range` cannot go above {}", i128::MAX))
                .help("state a larger bound in `require`"));
        }
        _ => return Err(Diagnostic::new("`range` must be [least, greatest], both finite")),
    }
    Ok((ends.items()[0].clone(), ends.items()[1].clone()))
}
