use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Family, Keyed, Type, Variant, as_rust};

/// TOML nests at most 80 deep, and each level of a value may take two of those.
const MOST_LEVELS_IN_TOML: usize = 24;

/// An input or an answer. Lists, arrays, tuples, linked lists and trees (level by level) are all
/// `List`, so only a value of a recursive type is nested deeper than its type. An input is the tuple
/// of its parameters.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    None,
    Bool(bool),
    Int(i128),
    /// A `u128` above `i128::MAX`.
    Huge(u128),
    Float(f64),
    Char(char),
    Str(String),
    List(Vec<Value>),
    /// A set's items or a map's entries, in ascending order of key.
    Keyed(Arc<Keyed>, Box<[Value]>),
    /// A struct, or one variant of an enum, with its fields.
    Variant(Arc<Variant>, Box<[Value]>),
}

// `weight` depends on this, and the order of boundary inputs depends on that.
const _: () = assert!(size_of::<Value>() == 32);

impl Value {
    pub(super) fn unsigned(number: u128) -> Self {
        i128::try_from(number).map_or(Value::Huge(number), Value::Int)
    }

    /// The items, entries or fields; nothing for a value that has no parts.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
            Value::Keyed(_, items) | Value::Variant(_, items) => items,
            _ => &[],
        }
    }

    /// One item of a `Type::Calls`.
    pub fn tagged(tag: usize, payload: Value) -> Self {
        Value::List(vec![Value::Int(tag as i128), payload])
    }

    pub fn tag(&self) -> usize {
        if let [Value::Int(tag), _] = self.items() { *tag as usize } else { 0 }
    }

    pub fn payload(&self) -> &Value {
        self.items().get(1).unwrap_or(&Value::None)
    }

    pub fn into_items(self) -> Vec<Value> {
        match self {
            Value::List(items) => items,
            Value::Keyed(_, items) | Value::Variant(_, items) => items.into(),
            _ => Vec::new(),
        }
    }

    /// Whether it is the sort of value that has items, entries or fields, even if it is empty.
    pub fn has_parts(&self) -> bool {
        matches!(self, Value::List(_) | Value::Keyed(..) | Value::Variant(..))
    }

    /// Whether both have parts, and those of one stand for the same things as those of the other.
    pub fn has_parts_like(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Variant(a, _), Value::Variant(b, _)) => a == b,
            _ => self.has_parts() && other.has_parts(),
        }
    }

    /// The same sort of value, with other parts.
    pub fn with_items(&self, items: Vec<Value>) -> Value {
        match self {
            Value::Keyed(keyed, _) => keyed.with(items),
            Value::Variant(variant, _) => variant.with(items),
            _ => Value::List(items),
        }
    }

    /// How many values this is made of, itself included.
    pub fn weight(&self) -> usize {
        match self {
            Value::Str(text) => 1 + text.len() / size_of::<Value>(),
            _ => 1 + self.items().iter().map(Value::weight).sum::<usize>(),
        }
    }

    /// The sum of the magnitudes of its numbers, roughly.
    pub fn magnitude(&self) -> u128 {
        match self {
            Value::Int(n) => n.unsigned_abs(),
            Value::Huge(n) => *n,
            Value::Float(n) => n.abs() as u128,
            _ => self.items().iter().map(Value::magnitude).fold(0, u128::saturating_add),
        }
    }

    /// A total order, value by value: nearer zero first, then positive first.
    pub fn order(&self, other: &Value) -> Ordering {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => {
                (a.unsigned_abs(), *a < 0).cmp(&(b.unsigned_abs(), *b < 0))
            }
            (Value::Float(a), Value::Float(b)) => {
                a.abs().total_cmp(&b.abs()).then((*a < 0.0).cmp(&(*b < 0.0)))
            }
            (Value::Huge(a), Value::Huge(b)) => a.cmp(b),
            (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
            (Value::Char(a), Value::Char(b)) => a.cmp(b),
            (Value::Str(a), Value::Str(b)) => a.cmp(b),
            (Value::Variant(a, _), Value::Variant(b, _)) if a != b => a.index.cmp(&b.index),
            _ if self.has_parts_like(other) => {
                let [a, b] = [self, other].map(Value::items);
                let first = a.iter().zip(b).map(|(a, b)| a.order(b)).find(|order| order.is_ne());
                first.unwrap_or(a.len().cmp(&b.len()))
            }
            (Value::None, Value::None) => Ordering::Equal,
            (Value::None, _) | (_, Value::Huge(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }

    /// The value as a case file or a command line writes it.
    pub fn to_toml(&self) -> String {
        let mut text = String::new();
        let _ = self.write(&mut text, Notation::Toml);
        text
    }

    /// The value on one line of about `width` characters, however large it is.
    pub fn brief(&self, width: usize) -> String {
        self.brief_as(None, width)
    }

    /// The same, but given a type, it shows options, tuples and characters as Rust does.
    pub fn brief_as(&self, ty: Option<&Type>, width: usize) -> String {
        let mut line = Bounded { text: String::new(), room: width };
        if self.write(&mut line, ty.map_or(Notation::Plain, Notation::Rust)).is_ok() {
            return line.text;
        }
        let size = match self {
            Value::List(items) => crate::words::counted(items.len(), "item"),
            Value::Keyed(keyed, items) => crate::words::counted(items.len(), keyed.unit()),
            Value::Variant(_, fields) if !fields.is_empty() => return line.text + "…",
            Value::Str(text) => crate::words::counted(text.chars().count(), "character"),
            _ => return self.to_string(),
        };
        format!("{}… ({size})", line.text)
    }

    /// One part as it is shown within the whole, with its field's name or its key.
    pub fn part_brief(&self, ty: Option<&Type>, index: usize, width: usize) -> String {
        let part = &self.items()[index];
        let mut line = Bounded { text: String::new(), room: width };
        match as_rust::write_part(&mut line, ty, self, index) {
            Ok(()) => line.text,
            Err(_) if matches!(self, Value::List(_)) => {
                part.brief_as(self.part_type(ty, index), width)
            }
            Err(_) => line.text + "…",
        }
    }

    /// Whether `brief` would show all of it.
    pub fn fits(&self, width: usize) -> bool {
        self.write(&mut Bounded { text: String::new(), room: width }, Notation::Plain).is_ok()
    }

    fn write(&self, out: &mut dyn Write, notation: Notation) -> fmt::Result {
        if let Notation::Rust(ty) = notation {
            return as_rust::write(out, ty, self);
        }
        let toml = notation == Notation::Toml;
        match self {
            Value::None => out.write_str(if toml { "{}" } else { "null" }),
            Value::Bool(flag) => write!(out, "{flag}"),
            Value::Int(n) if toml && i64::try_from(*n).is_err() => write!(out, "\"{n}\""),
            Value::Huge(n) if toml => write!(out, "\"{n}\""),
            Value::Int(n) => write!(out, "{n}"),
            Value::Huge(n) => write!(out, "{n}"),
            Value::Float(n) if toml && n.is_nan() => out.write_str("nan"),
            Value::Float(n) => write!(out, "{n:?}"),
            Value::Char(c) => write_quoted(out, c.encode_utf8(&mut [0; 4])),
            Value::Str(text) => write_quoted(out, text),
            Value::List(items) => write_array(out, items, notation),
            Value::Keyed(..) | Value::Variant(..) if !toml => as_rust::write_parts(out, None, self),
            // An empty table would be read as `None`.
            Value::Keyed(keyed, entries) if keyed.is_table() && !entries.is_empty() => {
                write_table(out, entries.iter().filter_map(text_entry))
            }
            Value::Keyed(_, items) => write_array(out, items, notation),
            _ if self.is_node() && self.levels() > MOST_LEVELS_IN_TOML => {
                write_quoted(out, &serde_json::to_string(self).map_err(|_| fmt::Error)?)
            }
            Value::Variant(variant, fields) => match variant.family {
                Family::Struct => Fields(variant, fields).write(out),
                _ if variant.fields.is_empty() => write_quoted(out, &variant.name),
                _ => {
                    write!(out, "{{ {} = ", toml_key(&variant.name))?;
                    Fields(variant, fields).write(out)?;
                    out.write_str(" }")
                }
            },
        }
    }

    fn levels(&self) -> usize {
        1 + self.items().iter().map(Value::levels).max().unwrap_or(0)
    }
}

/// A variant's fields, without its name.
struct Fields<'a>(&'a Variant, &'a [Value]);

impl Fields<'_> {
    fn named(&self) -> impl Iterator<Item = (String, &Value)> {
        self.0.fields.iter().map(|field| field.name.clone()).zip(self.1)
    }

    fn is_empty(&self) -> bool {
        self.0.fields.iter().all(|field| field.ty == Type::UNIT)
    }

    fn write(&self, out: &mut dyn Write) -> fmt::Result {
        match self.1 {
            _ if self.is_empty() => out.write_str("{}"),
            [only] if self.0.is_wrapper() => only.write(out, Notation::Toml),
            _ if self.0.has_named_fields() => write_table(out, self.named()),
            fields => write_array(out, fields, Notation::Toml),
        }
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.1 {
            _ if self.is_empty() => serializer.serialize_unit(),
            [only] if self.0.is_wrapper() => only.serialize(serializer),
            _ if self.0.has_named_fields() => serializer.collect_map(self.named()),
            fields => fields.serialize(serializer),
        }
    }
}

/// An entry of a map whose keys are strings or characters.
fn text_entry(entry: &Value) -> Option<(String, &Value)> {
    match entry.items() {
        [Value::Str(key), value] => Some((key.clone(), value)),
        [Value::Char(key), value] => Some((key.to_string(), value)),
        _ => None,
    }
}

fn write_array(out: &mut dyn Write, items: &[Value], notation: Notation) -> fmt::Result {
    out.write_char('[')?;
    for (index, item) in items.iter().enumerate() {
        out.write_str(if index == 0 { "" } else { ", " })?;
        item.write(out, notation)?;
    }
    out.write_char(']')
}

fn write_table<'v>(
    out: &mut dyn Write,
    pairs: impl Iterator<Item = (String, &'v Value)>,
) -> fmt::Result {
    for (index, (key, value)) in pairs.enumerate() {
        write!(out, "{} {} = ", if index == 0 { '{' } else { ',' }, toml_key(&key))?;
        value.write(out, Notation::Toml)?;
    }
    out.write_str(" }")
}

/// A key of a TOML table, in quotes if it needs them.
pub fn toml_key(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_bare { key.to_owned() } else { Value::Str(key.to_owned()).to_toml() }
}

#[derive(Clone, Copy, PartialEq)]
enum Notation<'a> {
    Plain,
    Toml,
    Rust(&'a Type),
}

/// Quotes text so that it is valid TOML and nothing in it is invisible.
fn write_quoted(out: &mut dyn Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", c.escape_default())?,
            '\'' => out.write_char(c)?,
            _ if c.escape_debug().len() == 1 => out.write_char(c)?,
            '\0'..='\u{ffff}' => write!(out, "\\u{:04X}", u32::from(c))?,
            _ => write!(out, "\\U{:08X}", u32::from(c))?,
        }
    }
    out.write_char('"')
}

/// A writer that fails once it is full.
struct Bounded {
    text: String,
    room: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.room = self.room.checked_sub(text.chars().count()).ok_or(fmt::Error)?;
        self.text.push_str(text);
        Ok(())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Notation::Plain)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::None => serializer.serialize_none(),
            Value::Bool(flag) => flag.serialize(serializer),
            Value::Int(n) => n.serialize(serializer),
            Value::Huge(n) => n.serialize(serializer),
            Value::Float(n) if n.is_finite() => n.serialize(serializer),
            Value::Float(n) => serializer.collect_str(n),
            Value::Char(c) => c.serialize(serializer),
            Value::Str(text) => text.serialize(serializer),
            Value::Keyed(keyed, entries) if keyed.is_table() => {
                serializer.collect_map(entries.iter().filter_map(text_entry))
            }
            Value::List(_) | Value::Keyed(..) => self.items().serialize(serializer),
            Value::Variant(variant, fields) => match variant.family {
                Family::Struct => Fields(variant, fields).serialize(serializer),
                _ if variant.fields.is_empty() => variant.name.serialize(serializer),
                _ => serializer.collect_map([(&variant.name, Fields(variant, fields))]),
            },
        }
    }
}
