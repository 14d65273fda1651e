//! Structs and enums: those of a problem's types.rs, and `Result` and `Ordering`.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};

use super::{Type, Value};

/// How deep the values of recursive types may nest. Code that walks a value recurses, and this many
/// levels fit in a thread's stack.
pub const MOST_DEPTH: usize = 256;

/// A struct is held as an enum with one variant.
///
/// A recursive definition refers to itself, so it is compared and shown by name alone, and its few
/// bytes are never freed.
pub struct Definition {
    /// As Rust spells it: `Point` or `Result<i32, String>`.
    pub name: String,
    pub family: Family,
    pub is_recursive: bool,
    variants: OnceLock<Vec<Arc<Variant>>>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Family {
    Struct,
    Enum,
    Result,
}

#[derive(Debug)]
pub struct Variant {
    pub name: String,
    pub index: u8,
    pub family: Family,
    pub is_recursive: bool,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    /// Its position, if it has no name.
    pub name: String,
    pub ty: Type,
    /// The Rust spelling of its type.
    pub rust: String,
}

impl Definition {
    /// The variants come later, from `define`, since they may mention this type.
    pub fn declare(name: &str, family: Family, is_recursive: bool) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), family, is_recursive, variants: OnceLock::new() })
    }

    /// Takes at most 256 variants, as a value's variant travels in one byte.
    pub fn define(&self, variants: impl IntoIterator<Item = (String, Vec<Field>)>) {
        let Self { family, is_recursive, .. } = *self;
        let variant = |((name, fields), index)| {
            Arc::new(Variant { name, index, family, is_recursive, fields })
        };
        self.variants.get_or_init(|| variants.into_iter().zip(0..=u8::MAX).map(variant).collect());
    }

    pub fn variants(&self) -> &[Arc<Variant>] {
        self.variants.get().map_or(&[], Vec::as_slice)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.variants().iter().flat_map(|variant| &variant.fields)
    }

    /// Whether each value is only a name.
    pub fn has_no_fields(&self) -> bool {
        self.fields().next().is_none()
    }

    /// Whether it is a struct with no fields.
    pub fn is_unit(&self) -> bool {
        self.family == Family::Struct && self.has_no_fields()
    }

    pub(super) fn described(&self) -> String {
        let forms = self.variants().iter().take(8).map(|variant| variant.described());
        let more = (self.variants().len() > 8).then(|| "another variant".to_owned());
        format!("`{}`, written {}", self.name, crate::words::listed(forms.chain(more), "or"))
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Serialize for Definition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(serializer)
    }
}

impl Variant {
    pub fn with(self: &Arc<Self>, fields: Vec<Value>) -> Value {
        Value::Variant(self.clone(), fields.into())
    }

    pub fn has_named_fields(&self) -> bool {
        self.fields.first().is_some_and(|field| field.name != "0")
    }

    /// Whether it is an enum's variant with one unnamed field, which is written without an array.
    pub fn is_wrapper(&self) -> bool {
        self.family != Family::Struct && self.fields.len() == 1 && !self.has_named_fields()
    }

    pub fn is_error(&self) -> bool {
        self.family == Family::Result && self.index == 1
    }

    /// The way to one field, as a case file has it: `.x`, `.Ok` or `.Add.0`.
    pub fn step_to(&self, field: usize) -> String {
        match self.family {
            Family::Struct => format!(".{}", self.fields[field].name),
            _ if self.is_wrapper() => format!(".{}", self.name),
            _ => format!(".{}.{}", self.name, self.fields[field].name),
        }
    }

    /// How it is written, with dots for its values.
    pub fn described(&self) -> String {
        let each = |text: fn(&Field) -> String| {
            self.fields.iter().map(text).collect::<Vec<_>>().join(", ")
        };
        let fields = match self.fields.len() {
            0 if self.family == Family::Struct => return "{}".to_owned(),
            0 => return format!("\"{}\"", self.name),
            _ if self.is_wrapper() => "...".to_owned(),
            _ if self.has_named_fields() => {
                format!("{{ {} }}", each(|field| format!("{} = ...", field.name)))
            }
            _ => format!("[{}]", each(|_| "...".to_owned())),
        };
        match self.family {
            Family::Struct => fields,
            _ => format!("{{ {} = {fields} }}", self.name),
        }
    }
}

/// Only variants of one type are ever compared.
impl PartialEq for Variant {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Value {
    /// How many values of recursive types this is made of.
    pub fn nodes(&self) -> usize {
        usize::from(self.is_node()) + self.items().iter().map(Value::nodes).sum::<usize>()
    }

    /// How deep those values nest.
    pub fn depth(&self) -> usize {
        usize::from(self.is_node()) + self.items().iter().map(Value::depth).max().unwrap_or(0)
    }

    pub(super) fn is_node(&self) -> bool {
        matches!(self, Value::Variant(variant, _) if variant.is_recursive)
    }
}
