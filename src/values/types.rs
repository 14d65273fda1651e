use std::sync::Arc;

use super::{Definition, Keyed, Value};

/// The shape of a value, whichever way Rust passes it: `&[T]` and `Vec<T>` are both `List`.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub enum Type {
    Int(IntType),
    Float(FloatType),
    Bool,
    Char,
    Str,
    List(Box<Type>),
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
    /// A class's calls, or their answers: a list of values, each tagged with the index of its type.
    Calls(Vec<Type>),
    Option(Box<Type>),
    /// A set or a map.
    Keyed(Arc<Keyed>),
    /// A struct or an enum.
    Named(Arc<Definition>),
    LinkedList,
    Tree,
}

impl Type {
    /// `()`: in a `Result`, or the answer of a method that returns nothing.
    pub const UNIT: Type = Type::Tuple(Vec::new());
    /// What list and tree nodes hold.
    pub const NODE_VALUE: Type = Type::Int(IntType { name: "i32", bytes: 4, signed: true });

    /// Whether this type or one inside it satisfies `test`.
    pub fn contains(&self, test: &impl Fn(&Type) -> bool) -> bool {
        self.reached().into_iter().any(test)
    }

    /// This type and all those inside it. The fields of each struct and enum come only once.
    pub fn reached(&self) -> Vec<&Type> {
        let mut found = vec![self];
        let mut next = 0;
        while let Some(&ty) = found.get(next) {
            match ty {
                Type::List(inner) | Type::Array(inner, _) | Type::Option(inner) => {
                    found.push(inner)
                }
                Type::Keyed(keyed) => found.push(&keyed.item),
                Type::Tuple(fields) | Type::Calls(fields) => found.extend(fields),
                Type::Named(definition) if !found[..next].contains(&ty) => {
                    found.extend(definition.fields().map(|field| &field.ty))
                }
                _ => {}
            }
            next += 1;
        }
        found
    }

    /// What an `Option` holds; any other type as it is.
    pub fn present(&self) -> &Type {
        if let Type::Option(inner) = self { inner } else { self }
    }

    pub fn has_floats(&self) -> bool {
        self.contains(&|ty| matches!(ty, Type::Float(_)))
    }

    /// The type of each item, for the types that are sequences.
    pub fn item(&self) -> Option<&Type> {
        match self {
            Type::List(item) | Type::Array(item, _) => Some(item),
            Type::LinkedList => Some(&Type::NODE_VALUE),
            _ => None,
        }
    }

    /// The type in words, for a message to someone who is writing a case.
    pub fn described(&self) -> String {
        match self {
            Type::Int(int) => format!("an integer ({})", int.name),
            Type::Float(_) => "a number".into(),
            Type::Bool => "true or false".into(),
            Type::Char => "a string of one character".into(),
            Type::Str => "a string".into(),
            Type::List(_) | Type::LinkedList | Type::Tree => "an array".into(),
            Type::Calls(_) => "an array of calls".into(),
            Type::Keyed(keyed) if keyed.is_table() => {
                "a table, or an array of [key, value] pairs".into()
            }
            Type::Keyed(keyed) if keyed.is_map => "an array of [key, value] pairs".into(),
            Type::Keyed(_) => "an array".into(),
            Type::Named(definition) => definition.described(),
            Type::Array(_, len) => format!("an array of {len}"),
            Type::Tuple(fields) if fields.is_empty() => "{}".into(),
            Type::Tuple(fields) => format!("an array of {}", fields.len()),
            Type::Option(inner) => format!("{}, or {{}} for None", inner.described()),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct IntType {
    pub name: &'static str,
    pub bytes: usize,
    pub signed: bool,
}

impl IntType {
    pub fn named(name: &str) -> Option<Self> {
        const WIDTHS: [(&str, &str, usize); 6] = [
            ("i8", "u8", 1),
            ("i16", "u16", 2),
            ("i32", "u32", 4),
            ("i64", "u64", 8),
            ("i128", "u128", 16),
            ("isize", "usize", size_of::<usize>()),
        ];
        WIDTHS.into_iter().find_map(|(signed, unsigned, bytes)| {
            let name = [signed, unsigned].into_iter().find(|known| *known == name)?;
            Some(Self { name, bytes, signed: name == signed })
        })
    }

    pub fn min(self) -> i128 {
        if self.signed { i128::MIN >> (128 - 8 * self.bytes) } else { 0 }
    }

    pub fn max(self) -> u128 {
        u128::MAX >> (128 - 8 * self.bytes + usize::from(self.signed))
    }

    pub fn holds(self, value: &Value) -> bool {
        match *value {
            Value::Int(n) => n >= self.min() && (n < 0 || n.unsigned_abs() <= self.max()),
            Value::Huge(n) => n <= self.max(),
            _ => false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub enum FloatType {
    F32,
    F64,
}

impl FloatType {
    /// The nearest value of this type. An `f32` goes through its shortest decimal form, so that
    /// `0.1` is shown as `0.1`.
    pub fn round(self, number: f64) -> f64 {
        match self {
            FloatType::F32 => (number as f32).to_string().parse().unwrap_or(number),
            FloatType::F64 => number,
        }
    }
}
