use std::cmp::Ordering;
use std::fmt::{self, Write};

use serde::{Serialize, Serializer};

/// An input or an answer. Lists, arrays, tuples, linked lists and trees (level by level) are all
/// `List`, so a value is never nested deeper than its type. An input is the tuple of its parameters.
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
}

impl Value {
    pub(super) fn unsigned(number: u128) -> Self {
        i128::try_from(number).map_or(Value::Huge(number), Value::Int)
    }

    /// The items of a list; nothing for any other value.
    pub fn items(&self) -> &[Value] {
        match self {
            Value::List(items) => items,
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
            (Value::List(a), Value::List(b)) => {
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
        let mut line = Bounded { text: String::new(), room: width };
        if self.write(&mut line, Notation::Plain).is_ok() {
            return line.text;
        }
        let size = match self {
            Value::List(items) => crate::words::counted(items.len(), "item"),
            Value::Str(text) => crate::words::counted(text.chars().count(), "character"),
            _ => return self.to_string(),
        };
        format!("{}… ({size})", line.text)
    }

    /// Whether `brief` would show all of it.
    pub fn fits(&self, width: usize) -> bool {
        self.write(&mut Bounded { text: String::new(), room: width }, Notation::Plain).is_ok()
    }

    fn write(&self, out: &mut dyn Write, notation: Notation) -> fmt::Result {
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
            Value::List(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    out.write_str(if index == 0 { "" } else { ", " })?;
                    item.write(out, notation)?;
                }
                out.write_char(']')
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Notation {
    Plain,
    Toml,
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
            Value::List(items) => items.serialize(serializer),
        }
    }
}
