//! Whether an answer equals the expected one, and if not, how it differs.

use std::borrow::Cow;
use std::fmt;

use super::domain::ascending;
use super::{Type, Value};
use crate::words::counted;

/// Above this many unmatched items, pairing floats by trying every pair would be too slow.
const MOST_PAIRED_ONE_BY_ONE: usize = 3000;
const SHOWN_WIDTH: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Exact,
    /// The outer list may come in any order.
    Outer,
    /// Every list, at every level, may come in any order.
    Deep,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Comparison {
    pub order: Order,
    pub tolerance: f64,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Difference {
    /// The first place where the two differ. A side is `None` where its list has ended.
    At {
        path: Vec<usize>,
        expected: Option<Value>,
        actual: Option<Value>,
    },
    Items {
        missing: Vec<Value>,
        extra: Vec<Value>,
    },
}

impl Comparison {
    pub fn difference(self, ty: &Type, expected: &Value, actual: &Value) -> Option<Difference> {
        match (self.order, expected, actual) {
            (Order::Outer | Order::Deep, Value::List(_), Value::List(_)) => {
                self.unmatched_items(ty, expected, actual)
            }
            _ => self.first_difference(expected, actual),
        }
    }

    /// How far a float may be from this one.
    pub fn allowance(self, expected: f64) -> f64 {
        self.tolerance * expected.abs().max(1.0)
    }

    /// Equality in order, with floats held to the tolerance.
    pub fn same(self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Float(e), Value::Float(a)) if e.is_finite() => {
                (a - e).abs() <= self.allowance(*e)
            }
            (Value::Float(e), Value::Float(a)) => e == a || (e.is_nan() && a.is_nan()),
            (Value::List(e), Value::List(a)) => {
                e.len() == a.len() && e.iter().zip(a).all(|(e, a)| self.same(e, a))
            }
            _ => expected == actual,
        }
    }

    fn first_difference(self, expected: &Value, actual: &Value) -> Option<Difference> {
        if self.same(expected, actual) {
            return None;
        }
        let (mut path, mut expected, mut actual) = (Vec::new(), Some(expected), Some(actual));
        while let (Some(Value::List(e)), Some(Value::List(a))) = (expected, actual) {
            let index = e.iter().zip(a).take_while(|(e, a)| self.same(e, a)).count();
            path.push(index);
            (expected, actual) = (e.get(index), a.get(index));
        }
        Some(Difference::At { path, expected: expected.cloned(), actual: actual.cloned() })
    }

    fn unmatched_items(self, ty: &Type, expected: &Value, actual: &Value) -> Option<Difference> {
        let list_type = if let Type::Option(inner) = ty { inner } else { ty };
        let item_type = list_type.item()?;
        let mut expected = self.sorted(item_type, expected).into_iter().peekable();
        let mut actual = self.sorted(item_type, actual).into_iter().peekable();
        let (mut missing, mut extra) = (Vec::new(), Vec::new());
        while let (Some(e), Some(a)) = (expected.peek(), actual.peek()) {
            if self.same(e, a) {
                expected.next();
                actual.next();
            } else if ascending(e, a).is_lt() {
                missing.extend(expected.next());
            } else {
                extra.extend(actual.next());
            }
        }
        missing.extend(expected);
        extra.extend(actual);
        // Rounding can put nearly equal items in different orders, so sorting is not enough.
        if ty.has_floats() && missing.len().max(extra.len()) <= MOST_PAIRED_ONE_BY_ONE {
            missing.retain(|e| {
                let partner = extra.iter().position(|a| self.same(e, a));
                partner.map(|index| extra.remove(index)).is_none()
            });
        }
        let owned = |items: Vec<Cow<Value>>| items.into_iter().map(Cow::into_owned).collect();
        (!missing.is_empty() || !extra.is_empty())
            .then(|| Difference::Items { missing: owned(missing), extra: owned(extra) })
    }

    fn sorted<'a>(self, item_type: &Type, list: &'a Value) -> Vec<Cow<'a, Value>> {
        let mut items: Vec<_> = list.items().iter().map(Cow::Borrowed).collect();
        if self.order == Order::Deep {
            items.iter_mut().for_each(|item| sort_deeply(item_type, item.to_mut()));
        }
        items.sort_by(|a, b| ascending(a, b));
        items
    }
}

/// A tuple's fields and a tree's slots keep their places.
fn sort_deeply(ty: &Type, value: &mut Value) {
    if let Type::Option(inner) = ty {
        return sort_deeply(inner, value);
    }
    let Value::List(items) = value else { return };
    if let Type::Tuple(fields) = ty {
        fields.iter().zip(items).for_each(|(ty, item)| sort_deeply(ty, item));
    } else if let Some(item_type) = ty.item() {
        items.iter_mut().for_each(|item| sort_deeply(item_type, item));
        items.sort_by(ascending);
    }
}

/// `[3][0]` for the path 3, 0.
pub fn subscripts(path: &[usize]) -> String {
    path.iter().map(|index| format!("[{index}]")).collect()
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Difference::At { path, expected, actual } => {
                let mut place = subscripts(path);
                let mut sides = [expected, actual].map(|side| match side {
                    Some(value) => value.brief(SHOWN_WIDTH),
                    None => "the end of the list".to_owned(),
                });
                if let (Some(Value::Str(e)), Some(Value::Str(a))) = (expected, actual) {
                    let index = e.chars().zip(a.chars()).take_while(|(e, a)| e == a).count();
                    place +=
                        &format!("{}character {index}", if path.is_empty() { "" } else { ", " });
                    sides = [e, a].map(|text| text_around(text, index));
                }
                if !place.is_empty() {
                    write!(f, "first difference at {place}: ")?;
                }
                write!(f, "expected {}, got {}", sides[0], sides[1])
            }
            Difference::Items { missing, extra } => {
                let parts = [(missing, "missing"), (extra, "extra")].map(|(items, label)| {
                    let shown = Value::List(items.iter().take(SHOWN_WIDTH).cloned().collect());
                    let shown = crate::words::clipped(&shown.brief(SHOWN_WIDTH * 2), SHOWN_WIDTH);
                    let count = counted(items.len(), "item");
                    (!items.is_empty()).then(|| format!("{count} {label}: {shown}"))
                });
                f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
            }
        }
    }
}

fn text_around(text: &str, index: usize) -> String {
    let start = index.saturating_sub(SHOWN_WIDTH / 2);
    let window: String = text.chars().skip(start).take(SHOWN_WIDTH).collect();
    let before = if start > 0 { "…" } else { "" };
    let after = if text.chars().nth(start + SHOWN_WIDTH).is_some() { "…" } else { "" };
    format!("{before}{}{after}", Value::Str(window))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::FloatType;

    fn comparing(order: Order) -> Comparison {
        Comparison { order, tolerance: 1e-6 }
    }

    fn grid<T: Copy, const N: usize>(rows: &[[T; N]], cell: fn(T) -> Value) -> Value {
        Value::List(rows.iter().map(|row| Value::List(row.map(cell).into())).collect())
    }

    fn grid_of(cell: Type) -> Type {
        Type::List(Box::new(Type::List(Box::new(cell))))
    }

    #[test]
    fn tolerance_is_relative_above_one_and_never_reaches_integers() {
        let same = |e, a| comparing(Order::Exact).same(&Value::Float(e), &Value::Float(a));
        assert!(same(1e6, 1e6 + 0.9) && same(0.0, 9e-7) && same(f64::NAN, f64::NAN));
        assert!(!same(0.0, 2e-6) && !same(1.0, f64::NAN) && !same(1.0, f64::INFINITY));
        assert!(!same(f64::INFINITY, 1e308));
        assert!(!comparing(Order::Exact).same(&Value::Int(1_000_000), &Value::Int(1_000_001)));
    }

    #[test]
    fn unordered_counts_repeats_and_only_deep_sorts_rows() {
        let ty = grid_of(Type::NODE_VALUE);
        let expected = grid(&[[1, 2], [1, 2], [3, 4]], Value::Int);
        let differ = |order, rows: &[[i128; 2]]| {
            comparing(order)
                .difference(&ty, &expected, &grid(rows, Value::Int))
                .map(|d| d.to_string())
        };
        assert_eq!(differ(Order::Outer, &[[3, 4], [1, 2], [1, 2]]), None);
        assert_eq!(differ(Order::Deep, &[[4, 3], [2, 1], [1, 2]]), None);
        assert_eq!(
            differ(Order::Outer, &[[3, 4], [4, 3], [1, 2]]).unwrap(),
            "1 item missing: [[1, 2]]; 1 item extra: [[4, 3]]"
        );
        assert_eq!(
            differ(Order::Exact, &[[1, 2], [1, 5]]).unwrap(),
            "first difference at [1][1]: expected 2, got 5"
        );
    }

    #[test]
    fn rounding_that_changes_the_sort_order_still_matches() {
        let expected = grid(&[[1.0, 5.0], [1.0, 7.0]], Value::Float);
        let actual = grid(&[[1.0 + 1e-9, 5.0], [1.0 - 1e-9, 7.0]], Value::Float);
        let ty = grid_of(Type::Float(FloatType::F64));
        assert_eq!(comparing(Order::Outer).difference(&ty, &expected, &actual), None);
    }
}
