//! Shrinking takes every node of a tree to 0, and a tree of zeros hides which node went where.

use crate::values::Value;
use crate::values::domain::Domain;

/// The input with different values in the nodes of each tree, the plainest numbering first.
pub fn with_distinct_nodes(domain: &Domain, input: &Value) -> Vec<Value> {
    let Domain::Tuple(parameters) = domain else { return Vec::new() };
    let numbered = |keeps_values: bool| {
        let parameter = |(domain, value): (&Domain, &Value)| match domain {
            Domain::Tree { .. } => distinct(value.items(), keeps_values),
            _ => value.clone(),
        };
        Value::List(parameters.iter().zip(input.items()).map(parameter).collect())
    };
    let all = [false, true].map(numbered).into_iter();
    all.filter(|other| other != input && domain.allows(other)).collect()
}

/// With `keeps_values`, only a value that an earlier node has is replaced.
fn distinct(slots: &[Value], keeps_values: bool) -> Value {
    let mut unused = (1..).map(Value::Int).filter(|new| !keeps_values || !slots.contains(new));
    let slot = |(index, old): (usize, &Value)| match old {
        Value::None => Value::None,
        _ if keeps_values && !slots[..index].contains(old) => old.clone(),
        _ => unused.next().unwrap_or(Value::None),
    };
    Value::List(slots.iter().enumerate().map(slot).collect())
}
