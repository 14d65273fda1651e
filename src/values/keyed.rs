//! Sets and maps. Their items are always held in ascending order of key, so the order in which a
//! solver iterates over them never matters.

use std::sync::Arc;

use super::domain::ascending;
use super::{Type, Value};

#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Keyed {
    /// For a map, the tuple of a key and a value.
    pub item: Type,
    pub is_map: bool,
}

impl Keyed {
    pub fn key_type(&self) -> &Type {
        self.entry_types().map_or(&self.item, |[key, _]| key)
    }

    /// The types of a map's keys and values.
    pub fn entry_types(&self) -> Option<&[Type; 2]> {
        match &self.item {
            Type::Tuple(entry) if self.is_map => entry.first_chunk(),
            _ => None,
        }
    }

    /// Whether it is a map that can be written as a table.
    pub fn is_table(&self) -> bool {
        self.is_map && matches!(self.key_type(), Type::Str | Type::Char)
    }

    pub fn key<'v>(&self, item: &'v Value) -> &'v Value {
        item.items().first().filter(|_| self.is_map).unwrap_or(item)
    }

    /// Sorts the items, and keeps the first with each key.
    pub fn tidy(&self, items: &mut Vec<Value>) {
        items.sort_by(|a, b| ascending(self.key(a), self.key(b)));
        items.dedup_by(|a, b| self.key(a) == self.key(b));
    }

    pub fn with(self: &Arc<Self>, mut items: Vec<Value>) -> Value {
        self.tidy(&mut items);
        Value::Keyed(self.clone(), items.into())
    }

    /// What messages call its items.
    pub fn unit(&self) -> &'static str {
        if self.is_map { "key" } else { "item" }
    }
}
