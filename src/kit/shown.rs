//! An input or an answer in the form that reports show.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Signature, arguments};
use crate::values::compare::Comparison;
use crate::values::{Type, Value};
use crate::words::clipped;

#[derive(Clone)]
pub enum Shown {
    /// A value for each parameter.
    Arguments(Arc<Signature>, Value),
    Answer {
        value: Value,
        ty: Type,
        /// Absent if a checker decides.
        comparison: Option<Comparison>,
    },
    /// Without its middle, if it is long.
    Text(String),
}

impl Shown {
    /// On one line.
    pub fn brief(&self) -> String {
        match self {
            Self::Arguments(signature, input) => signature.describe(input),
            Self::Answer { value, .. } => value.brief(60),
            Self::Text(text) => Value::Str(clipped(text.trim_end(), 50)).to_string(),
        }
    }

    /// Orders inputs from the easiest to follow to the hardest.
    pub fn size(&self) -> (usize, u128) {
        match self {
            Self::Arguments(_, value) | Self::Answer { value, .. } => {
                (value.weight(), value.magnitude())
            }
            Self::Text(text) => (1 + text.len() / size_of::<Value>(), 0),
        }
    }

    /// As arguments for `judge run`, unless they would be too long to be of use.
    pub fn for_shell(&self) -> Option<String> {
        let Self::Arguments(signature, input) = self else { return None };
        arguments::for_shell(signature, input)
    }

    /// Whether two answers are the same, ignoring rounding, spacing, and order where any order is
    /// allowed.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(ours), Self::Text(theirs)) => {
                ours.split_ascii_whitespace().eq(theirs.split_ascii_whitespace())
            }
            (Self::Answer { value: ours, ty, comparison }, Self::Answer { value: theirs, .. }) => {
                let comparer = comparison.and_then(|how| how.for_type(ty).ok());
                comparer.map_or(ours == theirs, |how| how.difference(ours, theirs).is_none())
            }
            _ => false,
        }
    }
}

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Arguments(signature, input) => {
                serializer.collect_map(signature.names().zip(input.items()))
            }
            Self::Answer { value, .. } => value.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
        }
    }
}
