//! The bounds on a struct or an enum, which may hold itself.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Serialize, Serializer};

use super::domain::{Domain, Len};
use super::{Definition, Variant};

pub struct Choices {
    pub definition: Arc<Definition>,
    /// For a recursive type: how many nodes the whole may have.
    pub len: Len,
    /// For each variant, the tuple of its fields.
    fields: OnceLock<Vec<Domain>>,
    fewest_nodes: OnceLock<usize>,
}

/// A further mention of a recursive type's bounds. It is compared and shown by name, so that those
/// come to an end.
#[derive(Clone)]
pub struct Mention(Arc<Choices>);

/// The recursive types that have bounds already, inside the outermost of them.
#[derive(Clone, Default)]
pub struct Scope(Vec<Arc<Choices>>);

impl Scope {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether this type's bounds are still being read, so that this place is inside it.
    pub fn is_inside(&self, definition: &Arc<Definition>) -> bool {
        self.find(definition).is_some_and(|choices| choices.fields.get().is_none())
    }

    pub(super) fn again(&self, definition: &Arc<Definition>) -> Option<Domain> {
        Some(Domain::Again(Mention(self.find(definition)?.clone())))
    }

    fn find(&self, definition: &Arc<Definition>) -> Option<&Arc<Choices>> {
        self.0.iter().rfind(|choices| choices.definition == *definition)
    }

    /// `fields` gives the bounds on one variant's fields.
    pub fn bound(
        &mut self,
        definition: &Arc<Definition>,
        len: Len,
        mut fields: impl FnMut(&Variant, &mut Scope) -> Vec<Domain>,
    ) -> Domain {
        let choices = Arc::new(Choices {
            definition: definition.clone(),
            len,
            fields: OnceLock::new(),
            fewest_nodes: OnceLock::new(),
        });
        let is_outermost = self.is_empty();
        self.0.extend(definition.is_recursive.then(|| choices.clone()));
        let variants = definition.variants().iter();
        let all = variants.map(|variant| Domain::Tuple(fields(variant, self))).collect();
        choices.fields.get_or_init(|| all);
        if is_outermost {
            self.0.clear();
        }
        Domain::Named(choices)
    }
}

impl Choices {
    /// Each variant, with the tuple of its fields.
    pub fn variants(&self) -> impl Iterator<Item = (&Arc<Variant>, &Domain)> + Clone {
        self.definition.variants().iter().zip(self.all_fields())
    }

    pub fn fields_of(&self, variant: &Variant) -> &Domain {
        &self.all_fields()[usize::from(variant.index)]
    }

    fn all_fields(&self) -> &[Domain] {
        self.fields.get().map_or(&[], Vec::as_slice)
    }

    /// `open` holds the types that this one is inside. The smallest value never repeats one.
    fn fewest_nodes<'a>(&'a self, open: &mut Vec<&'a Choices>) -> usize {
        if open.iter().any(|outer| std::ptr::eq(*outer, self)) {
            return usize::MAX;
        }
        open.push(self);
        let inside = self.all_fields().iter().map(|fields| fields.fewest_within(open)).min();
        open.pop();
        inside.unwrap_or(usize::MAX).saturating_add(self.definition.is_recursive.into())
    }
}

impl Domain {
    pub fn choices(&self) -> Option<&Choices> {
        match self {
            Domain::Named(choices) | Domain::Again(Mention(choices)) => Some(choices),
            _ => None,
        }
    }

    /// Whether a value can hold one of a recursive type.
    pub fn has_nodes(&self) -> bool {
        match self {
            Domain::Again(_) => true,
            Domain::Named(choices) => {
                choices.definition.is_recursive || choices.all_fields().iter().any(Self::has_nodes)
            }
            Domain::List { item, .. } | Domain::Keyed { item, .. } | Domain::Option(item) => {
                item.has_nodes()
            }
            Domain::Tuple(fields) => fields.iter().any(Self::has_nodes),
            _ => false,
        }
    }

    /// How many values of recursive types a value must hold, or `usize::MAX` if it could never end.
    pub fn fewest_nodes(&self) -> usize {
        self.fewest_within(&mut Vec::new())
    }

    fn fewest_within<'a>(&'a self, open: &mut Vec<&'a Choices>) -> usize {
        match (self, self.choices()) {
            (_, Some(choices)) if open.is_empty() => {
                *choices.fewest_nodes.get_or_init(|| choices.fewest_nodes(open))
            }
            (_, Some(choices)) => choices.fewest_nodes(open),
            (Domain::List { len, item, .. } | Domain::Keyed { len, item, .. }, _) => {
                if len.min == 0 { 0 } else { item.fewest_within(open).saturating_mul(len.min) }
            }
            (Domain::Tuple(fields), _) => {
                fields.iter().map(|field| field.fewest_within(open)).fold(0, usize::saturating_add)
            }
            _ => 0,
        }
    }
}

impl Choices {
    fn stated(&self) -> (&Definition, Len, &[Domain]) {
        (&self.definition, self.len, self.all_fields())
    }
}

impl PartialEq for Choices {
    fn eq(&self, other: &Self) -> bool {
        self.stated() == other.stated()
    }
}

impl fmt::Debug for Choices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.stated().fmt(f)
    }
}

impl Serialize for Choices {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.stated().serialize(serializer)
    }
}

impl PartialEq for Mention {
    fn eq(&self, other: &Self) -> bool {
        self.0.definition == other.0.definition
    }
}

impl fmt::Debug for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.definition.fmt(f)
    }
}

impl Serialize for Mention {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.definition.serialize(serializer)
    }
}
