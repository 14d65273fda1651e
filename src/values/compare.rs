//! Whether an answer equals the expected one, and if not, how it differs.

use std::fmt;

use super::domain::ascending;
use super::{Family, Keyed, Type, Value, unordered};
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
    /// Whether any `Err` matches any other.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub any_error: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Difference {
    /// The first place where the two differ. A side is `None` where its list has ended.
    At {
        place: String,
        /// Their type, where they are inside a value that is shown as Rust.
        ty: Option<Type>,
        expected: Option<Value>,
        actual: Option<Value>,
    },
    /// A set or a map has the wrong keys. Each side is a set or a map too.
    Keys {
        place: String,
        missing: Value,
        extra: Value,
    },
    Items {
        missing: Vec<Value>,
        extra: Vec<Value>,
    },
}

/// A comparison that is known to suit the type of the answers.
pub struct Comparer<'a> {
    comparison: Comparison,
    answer: &'a Type,
}

impl Comparer<'_> {
    pub fn difference(&self, expected: &Value, actual: &Value) -> Option<Difference> {
        let Self { comparison, answer } = *self;
        if comparison.order == Order::Exact {
            return comparison.first_difference(expected, actual);
        }
        if comparison.any_error {
            let [expected, actual] = [expected, actual].map(with_blank_errors);
            return comparison.unordered_difference(answer, &expected, &actual);
        }
        comparison.unordered_difference(answer, expected, actual)
    }
}

fn with_blank_errors(value: &Value) -> Value {
    match value {
        Value::Variant(variant, _) if variant.is_error() => variant.with(Vec::new()),
        // Not `with_items`, which would drop the keys that have become equal.
        Value::Keyed(keyed, items) => {
            Value::Keyed(keyed.clone(), items.iter().map(with_blank_errors).collect())
        }
        _ if value.has_parts() => {
            value.with_items(value.items().iter().map(with_blank_errors).collect())
        }
        _ => value.clone(),
    }
}

/// What an answer holds when it is neither `None` nor an `Err`.
fn success(answer: &Type) -> &Type {
    match answer.present() {
        Type::Named(result) if result.family == Family::Result => {
            result.fields().next().map_or(answer, |ok| success(&ok.ty))
        }
        other => other,
    }
}

impl Comparison {
    pub fn for_type(self, answer: &Type) -> Result<Comparer<'_>, &'static str> {
        let is_list = |ty: &Type| ty.item().is_some();
        let suits = match (self.order, success(answer)) {
            (Order::Exact, _) | (_, Type::Keyed(_)) => true,
            (Order::Deep, named @ Type::Named(_)) => named.contains(&is_list),
            (_, other) => is_list(other),
        };
        let refusal = "only an answer that is a list can be unordered";
        suits.then_some(Comparer { comparison: self, answer }).ok_or(refusal)
    }

    fn unordered_difference(
        self,
        ty: &Type,
        expected: &Value,
        actual: &Value,
    ) -> Option<Difference> {
        match (ty.present().item(), expected, actual) {
            (Some(item_type), Value::List(expected), Value::List(actual)) => {
                unordered::difference(self, item_type, expected, actual)
            }
            (_, Value::Variant(ok, e), Value::Variant(other, a))
                if ok.family == Family::Result && ok == other && !ok.is_error() =>
            {
                self.unordered_difference(&ok.fields[0].ty, e.first()?, a.first()?)
            }
            _ if self.order == Order::Deep => {
                let [expected, actual] = unordered::unless_equal(self, ty, [expected, actual])?;
                self.first_difference(&expected, &actual)
            }
            _ => self.first_difference(expected, actual),
        }
    }

    /// Whether, floats apart, an answer is right only if it is equal to the expected one.
    pub fn is_equality(self) -> bool {
        self.order == Order::Exact && !self.any_error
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
            (Value::Variant(e, _), Value::Variant(a, _)) if self.any_error && e.is_error() => {
                e == a
            }
            _ if expected.has_parts_like(actual) => {
                let [e, a] = [expected, actual].map(Value::items);
                e.len() == a.len() && e.iter().zip(a).all(|(e, a)| self.same(e, a))
            }
            _ => expected == actual,
        }
    }

    pub(super) fn first_difference(self, expected: &Value, actual: &Value) -> Option<Difference> {
        if self.same(expected, actual) {
            return None;
        }
        let whole = expected;
        let mut path = Vec::new();
        let mut ty = None;
        let mut sides = [Some(expected), Some(actual)];
        while let [Some(expected), Some(actual)] = sides
            && is_worth_entering(expected, actual)
        {
            let [e, a] = [expected, actual].map(Value::items);
            if let Value::Keyed(keyed, _) = expected {
                let [missing, extra] =
                    [[e, a], [a, e]].map(|[one, other]| lacking(keyed, one, other));
                if !missing.is_empty() || !extra.is_empty() {
                    let [missing, extra] = [missing, extra].map(|items| keyed.with(items));
                    return Some(Difference::Keys { place: whole.place_of(&path), missing, extra });
                }
            }
            let index = e.iter().zip(a).take_while(|(e, a)| self.same(e, a)).count();
            path.push(index);
            ty = expected.part_type(ty, index);
            sides = [e.get(index), a.get(index)];
        }
        let [expected, actual] = sides.map(|side| side.cloned());
        Some(Difference::At { place: whole.place_of(&path), ty: ty.cloned(), expected, actual })
    }
}

/// Two short values of an enum, such as `Ok(3)` and `Ok(4)`, are clearer whole.
fn is_worth_entering(expected: &Value, actual: &Value) -> bool {
    let is_short_enum = |value: &Value| {
        matches!(value, Value::Variant(variant, _) if variant.family != Family::Struct)
            && value.fits(SHOWN_WIDTH / 3)
    };
    expected.has_parts_like(actual) && !(is_short_enum(expected) && is_short_enum(actual))
}

/// The items of `one` whose keys `other` does not have.
fn lacking(keyed: &Keyed, one: &[Value], other: &[Value]) -> Vec<Value> {
    let is_lacking = |item: &&Value| {
        other.binary_search_by(|known| ascending(keyed.key(known), keyed.key(item))).is_err()
    };
    one.iter().filter(is_lacking).cloned().collect()
}

impl Difference {
    pub fn whole(expected: Option<Value>, actual: Option<Value>) -> Self {
        Self::At { place: String::new(), ty: None, expected, actual }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Difference::At { place, ty, expected, actual } => {
                let mut place = place.clone();
                let mut sides = [expected, actual].map(|side| match side {
                    Some(value) => value.brief_as(ty.as_ref(), SHOWN_WIDTH),
                    None => "the end of the list".to_owned(),
                });
                if let (Some(Value::Str(e)), Some(Value::Str(a))) = (expected, actual) {
                    let index = e.chars().zip(a.chars()).take_while(|(e, a)| e == a).count();
                    let comma = if place.is_empty() { "" } else { ", " };
                    place += &format!("{comma}character {index}");
                    sides = [e, a].map(|text| text_around(text, index));
                }
                if !place.is_empty() {
                    write!(f, "first difference at {place}: ")?;
                }
                write!(f, "expected {}, got {}", sides[0], sides[1])
            }
            Difference::Keys { place, missing, extra } => {
                if !place.is_empty() {
                    write!(f, "first difference at {place}: ")?;
                }
                let part = |(side, label): (&Value, &str)| match side {
                    Value::Keyed(keyed, items) if !items.is_empty() => {
                        let shown =
                            crate::words::clipped(&side.brief(SHOWN_WIDTH * 2), SHOWN_WIDTH);
                        Some(format!("{} {label}: {shown}", counted(items.len(), keyed.unit())))
                    }
                    _ => None,
                };
                let parts = [(missing, "missing"), (extra, "extra")].into_iter().filter_map(part);
                f.write_str(&parts.collect::<Vec<_>>().join("; "))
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
        Comparison { order, tolerance: 1e-6, any_error: false }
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
