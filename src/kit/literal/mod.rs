//! Values as people write them, in TOML or in JSON, checked against a type.

mod composite;
mod json;

use toml::de::DeValue;

pub use json::LazyJson;

use super::document::{Node, described};
use crate::error::Diagnostic;
use crate::values::{FloatType, IntType, Type, Value, tree};
use crate::words::{clipped, counted, is_number};

/// What TOML and JSON values have in common.
pub enum Written<'a, L> {
    Int {
        digits: std::borrow::Cow<'a, str>,
        radix: u32,
    },
    Float(f64),
    Bool(bool),
    Str(&'a str),
    Array(&'a [L]),
    Table(Vec<(&'a str, &'a L)>),
    /// `null`, or an empty table.
    Nothing,
    Other(String),
}

pub trait Literal: Sized {
    fn written(&self) -> Written<'_, Self>;

    /// Whether it is JSON's `{}`, which is not `None` where it can be an empty map.
    fn is_empty_object(&self) -> bool {
        false
    }

    /// Where the value starts in its file, if that is known.
    fn offset(&self) -> Option<usize> {
        None
    }
}

impl Literal for Node<'_> {
    fn written(&self) -> Written<'_, Self> {
        match self.get_ref() {
            DeValue::Integer(n) => Written::Int { digits: n.as_str().into(), radix: n.radix() },
            DeValue::Float(n) => match n.as_str().parse::<f64>() {
                Ok(number) if !number.is_infinite() || n.as_str().contains("inf") => {
                    Written::Float(number)
                }
                _ => Written::Other("a number too large for any float".into()),
            },
            DeValue::Boolean(flag) => Written::Bool(*flag),
            DeValue::String(text) => Written::Str(text),
            DeValue::Array(items) => Written::Array(items),
            DeValue::Table(table) if table.is_empty() => Written::Nothing,
            DeValue::Table(table) => {
                Written::Table(table.iter().map(|(key, node)| (&**key.get_ref(), node)).collect())
            }
            other => Written::Other(described(other)),
        }
    }

    fn offset(&self) -> Option<usize> {
        Some(self.span().start)
    }
}

impl Literal for serde_json::Value {
    fn written(&self) -> Written<'_, Self> {
        match self {
            Self::Number(n) if n.is_f64() => Written::Float(n.as_f64().unwrap_or_default()),
            Self::Number(n) => Written::Int { digits: n.to_string().into(), radix: 10 },
            Self::Bool(flag) => Written::Bool(*flag),
            Self::String(text) => Written::Str(text),
            Self::Array(items) => Written::Array(items),
            Self::Object(keys) if !keys.is_empty() => {
                Written::Table(keys.iter().map(|(key, json)| (key.as_str(), json)).collect())
            }
            Self::Object(_) | Self::Null => Written::Nothing,
        }
    }

    fn is_empty_object(&self) -> bool {
        self.as_object().is_some_and(|keys| keys.is_empty())
    }
}

/// A value that does not fit its type.
pub struct Mismatch {
    pub offset: Option<usize>,
    /// The way to the part that is wrong, as in `[3].name`.
    path: String,
    reason: String,
    help: Option<String>,
}

impl Mismatch {
    fn new(literal: &impl Literal, reason: String) -> Box<Self> {
        Box::new(Self { offset: literal.offset(), path: String::new(), reason, help: None })
    }

    fn help(mut self: Box<Self>, help: String) -> Box<Self> {
        self.help = Some(help);
        self
    }

    fn within(mut self: Box<Self>, step: &str) -> Box<Self> {
        self.path.insert_str(0, step);
        self
    }

    /// The message, for a value that has no name.
    pub fn unnamed(&self) -> String {
        format!("a value {}", self.reason)
    }

    /// The message, for a value called `name`.
    pub fn about(&self, name: &str) -> Diagnostic {
        let message = format!("`{name}{}` {}", self.path, self.reason);
        Diagnostic::new(message).maybe_help(self.help.clone())
    }
}

pub fn read<L: Literal>(ty: &Type, literal: &L) -> Result<Value, Box<Mismatch>> {
    read_at(ty, literal, 0)
}

/// `depth` counts the values of recursive types that this one is inside.
fn read_at<L: Literal>(ty: &Type, literal: &L, depth: usize) -> Result<Value, Box<Mismatch>> {
    let refuse = |reason| Err(Mismatch::new(literal, reason));
    match (ty, literal.written()) {
        (Type::Option(inner), Written::Nothing)
            if !(literal.is_empty_object() && is_map(inner)) =>
        {
            Ok(Value::None)
        }
        (Type::Option(inner), _) => read_at(inner, literal, depth),
        (Type::Named(definition), _) => composite::named(definition, literal, depth),
        (Type::Keyed(keyed), _) => composite::keyed(keyed, literal, depth),
        (Type::Tuple(fields), Written::Nothing) if fields.is_empty() => Ok(Value::List(Vec::new())),
        (Type::Int(int), Written::Int { digits, radix }) => {
            integer(*int, &digits, radix).or_else(refuse)
        }
        (Type::Int(int), Written::Str(digits)) if is_too_big_for_toml(digits) => {
            integer(*int, digits, 10).or_else(refuse)
        }
        (Type::Float(ty), Written::Float(number)) => float(*ty, number).or_else(refuse),
        (Type::Float(ty), Written::Int { digits, radix }) => {
            match i128::from_str_radix(&digits, radix) {
                Ok(number) => float(*ty, number as f64).or_else(refuse),
                Err(_) => {
                    refuse("has too many digits; write it with an exponent, as in 1e40".into())
                }
            }
        }
        (Type::Float(_), Written::Str(name @ ("NaN" | "inf" | "-inf"))) => {
            Ok(Value::Float(name.parse().unwrap_or(f64::NAN)))
        }
        (Type::Bool, Written::Bool(flag)) => Ok(Value::Bool(flag)),
        (Type::Char, Written::Str(text)) if text.chars().count() == 1 => {
            Ok(Value::Char(text.chars().next().unwrap_or_default()))
        }
        (Type::Str, Written::Str(text)) => Ok(Value::Str(text.to_owned())),
        (Type::LinkedList | Type::Tree, Written::Str(text)) => match serde_json::from_str(text) {
            Ok(array @ serde_json::Value::Array(_)) => read(ty, &array),
            _ => refuse("must be an array, or text such as \"[1,2,3]\"".into()),
        },
        (Type::LinkedList | Type::Tree, Written::Nothing) => Ok(Value::List(Vec::new())),
        (Type::Tree, Written::Array(items)) => {
            let mut slots =
                each(items, std::iter::repeat(&Type::Option(Box::new(Type::NODE_VALUE))), depth)?;
            tree::drop_trailing_gaps(&mut slots);
            let mut layout = tree::Layout::default();
            match slots.iter().position(|slot| !layout.push(*slot != Value::None)) {
                Some(index) => {
                    refuse(format!("has no parent for item {index}: a gap has no children"))
                }
                None => Ok(Value::List(slots)),
            }
        }
        (Type::Tuple(fields), Written::Array(items)) if items.len() == fields.len() => {
            each(items, fields.iter(), depth).map(Value::List)
        }
        (Type::Array(item, len), Written::Array(items)) if items.len() == *len => {
            each(items, std::iter::repeat(&**item), depth).map(Value::List)
        }
        (Type::List(_) | Type::LinkedList, Written::Array(items)) => {
            each(items, ty.item().into_iter().cycle(), depth).map(Value::List)
        }
        _ => Err(wrong_type(ty, literal)),
    }
}

fn is_map(ty: &Type) -> bool {
    matches!(ty, Type::Keyed(keyed) if keyed.is_map)
}

fn wrong_type(ty: &Type, literal: &impl Literal) -> Box<Mismatch> {
    let written = literal.written();
    let reason = format!("must be {}, but it is {}", ty.described(), describe(&written));
    let mut mismatch = Mismatch::new(literal, reason);
    mismatch.help = likely_fix(ty, &written);
    mismatch
}

fn each<'t, L: Literal>(
    items: &[L],
    types: impl Iterator<Item = &'t Type>,
    depth: usize,
) -> Result<Vec<Value>, Box<Mismatch>> {
    let mut values = Vec::with_capacity(items.len());
    for (index, (item, ty)) in items.iter().zip(types).enumerate() {
        values.push(read_at(ty, item, depth).map_err(|wrong| wrong.within(&format!("[{index}]")))?);
    }
    Ok(values)
}

fn is_too_big_for_toml(text: &str) -> bool {
    is_number(text.strip_prefix('-').unwrap_or(text)) && text.parse::<i64>().is_err()
}

fn integer(int: IntType, digits: &str, radix: u32) -> Result<Value, String> {
    let signed = i128::from_str_radix(digits, radix).map(Value::Int);
    let value = signed.or_else(|_| u128::from_str_radix(digits, radix).map(Value::Huge));
    value.ok().filter(|value| int.holds(value)).ok_or_else(|| {
        let digits = clipped(digits, 45);
        let name = int.name;
        format!("is {digits}, which does not fit in {name} ({} to {})", int.min(), int.max())
    })
}

fn float(ty: FloatType, number: f64) -> Result<Value, String> {
    match ty.round(number) {
        rounded if rounded.is_infinite() && number.is_finite() => {
            Err(format!("is {number:e}, which does not fit in f32"))
        }
        rounded => Ok(Value::Float(rounded)),
    }
}

fn describe<L>(written: &Written<L>) -> String {
    match written {
        Written::Int { digits, .. } => format!("the integer {}", clipped(digits, 45)),
        Written::Float(number) => format!("the float {number:?}"),
        Written::Bool(flag) => flag.to_string(),
        Written::Str(text) => format!("the string {}", Value::Str(clipped(text, 40))),
        Written::Array(items) => format!("an array of {}", counted(items.len(), "item")),
        Written::Table(_) => "a table".into(),
        Written::Nothing => "empty".into(),
        Written::Other(name) => name.clone(),
    }
}

fn likely_fix<L>(ty: &Type, written: &Written<L>) -> Option<String> {
    Some(match (ty, written) {
        (Type::Int(_) | Type::Float(_), Written::Str(text))
            if text.trim().parse::<f64>().is_ok() =>
        {
            format!("write {} without quotes", clipped(text.trim(), 45))
        }
        (Type::Bool, Written::Str(_)) => "write true or false without quotes".into(),
        (Type::List(_), Written::Str(text)) if text.starts_with('[') => {
            "write it without quotes".into()
        }
        (Type::Int(_), Written::Float(number)) if number.abs() >= 9e18 => {
            "write a very large integer as a string of digits".into()
        }
        (Type::Int(_), Written::Float(number)) if number.fract() == 0.0 => {
            format!("write {number:.0}")
        }
        (Type::Str | Type::Char, Written::Int { .. } | Written::Float(_) | Written::Bool(_)) => {
            "the quotes are missing: put it in double quotes".into()
        }
        _ => return None,
    })
}
