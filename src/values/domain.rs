//! The values that a problem's `[input]` bounds allow.

use std::cmp::Ordering;
use std::sync::Arc;

use super::choices::Mention;
use super::{CharSet, Choices, FloatType, Keyed, MOST_DEPTH, Scope, Type, Value, Variant};
use crate::words::{counted, grouped};

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub enum Domain {
    /// `declared` is false when the range is only that of the type.
    Int {
        min: i128,
        max: i128,
        declared: bool,
    },
    Float {
        ty: FloatType,
        range: Option<(f64, f64)>,
    },
    Bool,
    Char(Option<CharSet>),
    Str {
        len: Len,
        chars: Option<CharSet>,
    },
    List {
        len: Len,
        item: Box<Domain>,
        rules: ListRules,
    },
    Tuple(Vec<Domain>),
    Calls(CallBounds),
    Option(Box<Domain>),
    /// For a map, `item` is the tuple of a key and a value.
    Keyed {
        keyed: Arc<Keyed>,
        len: Len,
        item: Box<Domain>,
    },
    Named(Arc<Choices>),
    /// A recursive type inside itself, with the same bounds at every level.
    Again(Mention),
    /// `len` counts nodes.
    Tree {
        len: Len,
        item: Box<Domain>,
    },
}

/// The lists of calls on a class. Each starts with the constructor, which `len` counts.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct CallBounds {
    pub len: Len,
    /// The tuple of each method's arguments.
    pub methods: Vec<Domain>,
}

#[derive(Debug, Clone, Copy, PartialEq, Default, serde::Serialize)]
pub struct Len {
    pub min: usize,
    pub max: Option<usize>,
}

impl Len {
    pub fn exactly(len: usize) -> Self {
        Self { min: len, max: Some(len) }
    }

    pub fn allows(self, len: usize) -> bool {
        len >= self.min && self.max.is_none_or(|max| len <= max)
    }

    fn check(self, len: usize, unit: &str) -> Result<(), Violation> {
        if self.allows(len) {
            return Ok(());
        }
        let rule = match self.max {
            Some(max) if max == self.min => format!("must have exactly {}", counted(max, unit)),
            Some(max) if len > max => format!("may have at most {}", counted(max, unit)),
            _ => format!("must have at least {}", counted(self.min, unit)),
        };
        Err(Violation::new(format!("{rule}, but it has {}", grouped(len))))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Default, serde::Serialize)]
pub struct ListRules {
    /// Every row has the same length.
    pub rectangular: bool,
    /// Every row is as long as the list.
    pub square: bool,
    pub distinct: bool,
    pub sorted: bool,
}

impl ListRules {
    pub fn even_rows(self) -> bool {
        self.rectangular || self.square
    }

    fn check(self, items: &[Value]) -> Result<(), Violation> {
        let refuse = |index, reason: String| Err(Violation::new(reason).within(index));
        if self.even_rows() {
            let rule = match self.square {
                true => "the grid must be square, with rows of length",
                false => "every row must have the first row's length,",
            };
            let width = if self.square { items.len() } else { items.first().map_or(0, row_len) };
            if let Some(index) = items.iter().position(|row| row_len(row) != width) {
                let len = row_len(&items[index]);
                let reason = format!("has length {len}, but {rule} {width}");
                return refuse(index, reason);
            }
        }
        if self.sorted
            && let Some(index) = items.windows(2).position(|w| ascending(&w[0], &w[1]).is_gt())
        {
            let reason = "is less than the item before it, but the list must be in ascending order";
            return refuse(index + 1, reason.into());
        }
        if self.distinct {
            let mut indices: Vec<usize> = (0..items.len()).collect();
            indices.sort_by(|a, b| items[*a].order(&items[*b]));
            if let Some(pair) = indices.windows(2).find(|w| items[w[0]] == items[w[1]]) {
                return refuse(
                    pair[1],
                    format!("repeats item {}, but no two items may be the same", pair[0]),
                );
            }
        }
        Ok(())
    }
}

/// The length of one row of a grid, which is a list or a string.
pub fn row_len(row: &Value) -> usize {
    match row {
        Value::Str(text) => text.chars().count(),
        _ => row.items().len(),
    }
}

/// The order that Rust's own `sort` gives.
pub fn ascending(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a.cmp(b),
        (Value::Float(a), Value::Float(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
        _ if a.has_parts_like(b) => {
            let [a, b] = [a, b].map(Value::items);
            let first = a.iter().zip(b).map(|(a, b)| ascending(a, b)).find(|order| order.is_ne());
            first.unwrap_or(a.len().cmp(&b.len()))
        }
        _ => a.order(b),
    }
}

/// Where a value leaves its bounds, and how.
pub struct Violation {
    pub path: Vec<usize>,
    pub reason: String,
}

impl Violation {
    fn new(reason: String) -> Self {
        Self { path: Vec::new(), reason }
    }

    fn within(mut self, index: usize) -> Self {
        self.path.insert(0, index);
        self
    }
}

impl Domain {
    /// Every value of the type.
    pub fn unbounded(ty: &Type) -> Self {
        Self::in_scope(ty, &mut Scope::default())
    }

    /// The same, except that a recursive type keeps the bounds that it has in `scope`.
    pub fn in_scope(ty: &Type, scope: &mut Scope) -> Self {
        let mut inner = |ty| Box::new(Self::in_scope(ty, scope));
        let list = |len, item| Domain::List { len, item, rules: ListRules::default() };
        match ty {
            Type::Int(int) => {
                let max = i128::try_from(int.max()).unwrap_or(i128::MAX);
                Domain::Int { min: int.min(), max, declared: false }
            }
            Type::Float(ty) => Domain::Float { ty: *ty, range: None },
            Type::Bool => Domain::Bool,
            Type::Char => Domain::Char(None),
            Type::Str => Domain::Str { len: Len::default(), chars: None },
            Type::List(item) => list(Len::default(), inner(item)),
            Type::Array(item, len) => list(Len::exactly(*len), inner(item)),
            Type::LinkedList => list(Len::default(), inner(&Type::NODE_VALUE)),
            Type::Tuple(fields) => Domain::Tuple(fields.iter().map(|ty| *inner(ty)).collect()),
            Type::Calls(methods) => Domain::Calls(CallBounds {
                len: Len { min: 1, max: None },
                methods: methods.iter().map(|ty| *inner(ty)).collect(),
            }),
            Type::Keyed(keyed) => Domain::Keyed {
                keyed: keyed.clone(),
                len: Len::default(),
                item: inner(&keyed.item),
            },
            Type::Named(definition) => scope.again(definition).unwrap_or_else(|| {
                let fields = |variant: &Variant, scope: &mut Scope| {
                    variant.fields.iter().map(|field| Self::in_scope(&field.ty, scope)).collect()
                };
                scope.bound(definition, Len::default(), fields)
            }),
            Type::Option(ty) => Domain::Option(inner(ty)),
            Type::Tree => Domain::Tree { len: Len::default(), item: inner(&Type::NODE_VALUE) },
        }
    }

    pub fn allows(&self, value: &Value) -> bool {
        self.check(value).is_ok()
    }

    pub fn check(&self, value: &Value) -> Result<(), Violation> {
        let outside = |min: &dyn std::fmt::Debug, max: &dyn std::fmt::Debug| {
            Err(Violation::new(format!("must be from {min:?} to {max:?}, but it is {value}")))
        };
        let within = |domain: &Domain, index, item| domain.check(item).map_err(|v| v.within(index));
        match (self, value) {
            (_, Value::None) => Ok(()),
            (Domain::Option(inner), _) => inner.check(value),
            (Domain::Int { min, max, .. }, Value::Int(n)) if n < min || n > max => {
                outside(min, max)
            }
            (Domain::Int { min, max, declared: true }, Value::Huge(_)) => outside(min, max),
            (Domain::Float { range: Some((min, max)), .. }, Value::Float(n))
                if !(min..=max).contains(&n) =>
            {
                outside(min, max)
            }
            (Domain::Char(Some(set)), Value::Char(c)) => check_char(set, *c),
            (Domain::Str { len, chars }, Value::Str(text)) => {
                len.check(text.chars().count(), "character")?;
                chars.iter().try_for_each(|set| text.chars().try_for_each(|c| check_char(set, c)))
            }
            (Domain::List { len, item, rules }, Value::List(items)) => {
                len.check(items.len(), if rules.even_rows() { "row" } else { "item" })?;
                rules.check(items)?;
                items.iter().enumerate().try_for_each(|(index, value)| within(item, index, value))
            }
            (Domain::Calls(CallBounds { len, methods }), Value::List(calls)) => {
                len.check(calls.len(), "call")?;
                (calls.iter().enumerate()).try_for_each(|(index, call)| {
                    within(&methods[call.tag()], index, call.payload())
                })
            }
            (Domain::Tree { len, item }, Value::List(slots)) => {
                len.check(slots.iter().filter(|slot| **slot != Value::None).count(), "node")?;
                slots.iter().enumerate().try_for_each(|(index, value)| within(item, index, value))
            }
            (Domain::Keyed { keyed, len, item }, Value::Keyed(_, items)) => {
                len.check(items.len(), keyed.unit())?;
                if !items.is_sorted_by(|a, b| ascending(keyed.key(a), keyed.key(b)).is_lt()) {
                    return Err(Violation::new("has keys that repeat or are out of order".into()));
                }
                items.iter().enumerate().try_for_each(|(index, value)| within(item, index, value))
            }
            (Domain::Named(_) | Domain::Again(_), Value::Variant(variant, _)) => {
                if let (Domain::Named(choices), true) = (self, variant.is_recursive) {
                    choices.len.check(value.nodes(), "node")?;
                    if value.depth() > MOST_DEPTH {
                        return Err(Violation::new(format!(
                            "is more than {MOST_DEPTH} nodes deep"
                        )));
                    }
                }
                self.choices().map_or(Ok(()), |choices| choices.fields_of(variant).check(value))
            }
            (Domain::Tuple(fields), _) => (fields.iter().zip(value.items()).enumerate())
                .try_for_each(|(index, (field, value))| within(field, index, value)),
            _ => Ok(()),
        }
    }
}

fn check_char(set: &CharSet, c: char) -> Result<(), Violation> {
    match set.position(c) {
        Some(_) => Ok(()),
        None => {
            Err(Violation::new(format!("may hold only the characters {set}, but it has {c:?}")))
        }
    }
}
