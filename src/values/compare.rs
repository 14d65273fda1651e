//! Whether an answer equals the expected one, and if not, how it differs.

use std::fmt;

use super::{Type, Value, unordered};
use crate::words::counted;

const SHOWN_WIDTH: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub enum Order {
    Exact,
    /// The outer list may come in any order.
    Outer,
    /// Every list, at every level, may come in any order.
    Deep,
}

#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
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

/// A comparison that is known to suit the type of the answers.
pub struct Comparer<'a> {
    comparison: Comparison,
    /// The type of the list's items, if they may come in any order.
    unordered_item: Option<&'a Type>,
}

impl Comparer<'_> {
    pub fn difference(&self, expected: &Value, actual: &Value) -> Option<Difference> {
        match (self.unordered_item, expected, actual) {
            (Some(item_type), Value::List(expected), Value::List(actual)) => {
                unordered::difference(self.comparison, item_type, expected, actual)
            }
            _ => self.comparison.first_difference(expected, actual),
        }
    }
}

impl Comparison {
    pub fn for_type(self, answer: &Type) -> Result<Comparer<'_>, &'static str> {
        let list = if let Type::Option(inner) = answer { inner } else { answer };
        let unordered_item = match self.order {
            Order::Exact => None,
            _ => Some(list.item().ok_or("only an answer that is a list can be unordered")?),
        };
        Ok(Comparer { comparison: self, unordered_item })
    }

    /// How far a float may be from this one.
    pub fn allowance(self, expected: f64) -> f64 {
        self.tolerance * expected.abs().max(1.0)
    }

    /// Whether a float is within the tolerance of a finite one.
    pub(super) fn is_close(self, expected: f64, actual: f64) -> bool {
        (actual - expected).abs() <= self.allowance(expected)
    }

    /// Whether two values are equal, in the same order. Floats may differ by the tolerance.
    pub fn same(self, expected: &Value, actual: &Value) -> bool {
        match (expected, actual) {
            (Value::Float(e), Value::Float(a)) if e.is_finite() => self.is_close(*e, *a),
            (Value::Float(e), Value::Float(a)) => e == a || (e.is_nan() && a.is_nan()),
            (Value::List(e), Value::List(a)) => {
                e.len() == a.len() && e.iter().zip(a).all(|(e, a)| self.same(e, a))
            }
            _ => expected == actual,
        }
    }

    pub(super) fn first_difference(self, expected: &Value, actual: &Value) -> Option<Difference> {
        if self.same(expected, actual) {
            return None;
        }
        let mut path = Vec::new();
        let mut expected = Some(expected);
        let mut actual = Some(actual);
        while let (Some(Value::List(e)), Some(Value::List(a))) = (expected, actual) {
            let index = e.iter().zip(a).take_while(|(e, a)| self.same(e, a)).count();
            path.push(index);
            expected = e.get(index);
            actual = a.get(index);
        }
        Some(Difference::At { path, expected: expected.cloned(), actual: actual.cloned() })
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
                    let comma = if path.is_empty() { "" } else { ", " };
                    place += &format!("{comma}character {index}");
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
                .for_type(&ty)
                .unwrap()
                .difference(&expected, &grid(rows, Value::Int))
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
        let comparer = comparing(Order::Outer).for_type(&ty).unwrap();
        assert_eq!(comparer.difference(&expected, &actual), None);
    }

    #[test]
    fn only_a_list_can_be_compared_in_any_order() {
        for ty in [Type::Tree, Type::Tuple(vec![Type::Bool; 2]), Type::Bool] {
            assert!(comparing(Order::Exact).for_type(&ty).is_ok());
            assert!(comparing(Order::Outer).for_type(&ty).is_err());
            assert!(comparing(Order::Deep).for_type(&ty).is_err());
        }
    }

    #[test]
    fn many_rounded_points_match_and_a_wrong_one_is_found() {
        let ty = grid_of(Type::Float(FloatType::F64));
        let mut rng = crate::values::rng::Rng::new(1);
        // Points far apart, points that each have many close neighbours, and one point repeated.
        for width in [1e3, 5e-5, 0.0] {
            let points: Vec<[f64; 2]> =
                (0..10_000).map(|_| [-1.0, rng.fraction() * width]).collect();
            let mut rounded: Vec<[f64; 2]> = (points.iter())
                .map(|point| point.map(|value| value + (rng.fraction() - 0.5) * 1.9e-6))
                .collect();
            for order in [Order::Outer, Order::Deep] {
                let comparer = comparing(order).for_type(&ty).unwrap();
                let differ = |actual: &[[f64; 2]]| {
                    comparer.difference(&grid(&points, Value::Float), &grid(actual, Value::Float))
                };
                assert_eq!(differ(&rounded), None);
                let right = std::mem::replace(&mut rounded[77], [-1.0, -7.0]);
                let report = differ(&rounded).unwrap().to_string();
                assert!(report.starts_with("1 item missing"), "{report}");
                assert!(report.contains("1 item extra") && report.contains("-7.0"), "{report}");
                rounded[77] = right;
            }
        }
    }
}
