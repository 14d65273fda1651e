//! Compares lists whose items may come in any order.

use std::borrow::Cow;

use super::compare::{Comparison, Difference, Order};
use super::domain::ascending;
use super::{Type, Value, pairing};

pub(super) fn difference(
    comparison: Comparison,
    item_type: &Type,
    expected: &[Value],
    actual: &[Value],
) -> Option<Difference> {
    let items = Items { comparison, ty: item_type };
    let sides = [expected, actual].map(|side| items.sorted(side));
    let [expected, actual] =
        sides.each_ref().map(|side| side.iter().map(Cow::as_ref).collect::<Vec<_>>());
    let [missing, extra] = items.unpaired([&expected, &actual]);
    let owned = |side: &[&Value], indices: Vec<usize>| {
        indices.into_iter().map(|index| side[index].clone()).collect()
    };
    (!missing.is_empty() || !extra.is_empty()).then(|| Difference::Items {
        missing: owned(&expected, missing),
        extra: owned(&actual, extra),
    })
}

/// Two values with every list in them sorted, unless they are equal in some order.
pub(super) fn unless_equal(
    comparison: Comparison,
    ty: &Type,
    sides: [&Value; 2],
) -> Option<[Value; 2]> {
    let mut sides = sides.map(Value::clone);
    sides.iter_mut().for_each(|side| sort_deeply(ty, side));
    (!Items { comparison, ty }.are_equal(&sides[0], &sides[1])).then_some(sides)
}

/// How the items of one list are compared.
#[derive(Clone, Copy)]
struct Items<'a> {
    comparison: Comparison,
    ty: &'a Type,
}

/// An item, split into what must be equal and what need only be close.
struct Parts {
    index: usize,
    exact: Value,
    floats: Vec<f64>,
}

impl Items<'_> {
    fn sorted(self, items: &[Value]) -> Vec<Cow<'_, Value>> {
        let mut items: Vec<_> = items.iter().map(Cow::Borrowed).collect();
        if self.has_unordered_lists() {
            items.iter_mut().for_each(|item| sort_deeply(self.ty, item.to_mut()));
        }
        items.sort_by(|a, b| ascending(a, b));
        items
    }

    fn has_unordered_lists(self) -> bool {
        self.comparison.order == Order::Deep && self.ty.contains(&|ty| ty.item().is_some())
    }

    /// The indices that are left on each side when as many items as possible are paired. Both
    /// sides are sorted.
    fn unpaired(self, sides @ [expected, actual]: [&[&Value]; 2]) -> [Vec<usize>; 2] {
        let mut left = [Vec::new(), Vec::new()];
        if expected.len() == actual.len()
            && expected.iter().zip(actual).all(|(e, a)| self.comparison.same(e, a))
        {
            return left;
        }
        if !self.ty.has_floats() {
            for (expected, actual) in equal_runs(expected, actual, |item| item) {
                let paired = expected.len().min(actual.len());
                left[0].extend(expected.skip(paired));
                left[1].extend(actual.skip(paired));
            }
            return left;
        }
        // Rounding can put nearly equal items in different orders, so sorting is not enough.
        let parts = sides.map(|side| self.parts(side));
        for (expected, actual) in equal_runs(&parts[0], &parts[1], |parts| &parts.exact) {
            let run = Run { items: self, sides, parts: [&parts[0][expected], &parts[1][actual]] };
            let [expected, actual] =
                run.parts.map(|side| side.iter().map(|one| &one.floats[..]).collect::<Vec<_>>());
            for (side, found) in pairing::unpaired(&expected, &actual, &run).iter().enumerate() {
                left[side].extend(found.iter().map(|place| run.parts[side][*place].index));
            }
        }
        left.iter_mut().for_each(|indices| indices.sort_unstable());
        left
    }

    /// In order of their exact parts.
    fn parts(self, items: &[&Value]) -> Vec<Parts> {
        let split = |(index, item): (usize, &&Value)| {
            let mut floats = Vec::new();
            let mut exact = without_floats(item, &mut floats);
            if self.has_unordered_lists() {
                sort_deeply(self.ty, &mut exact);
                // If floats can be paired in any way, they can be paired in ascending order. That
                // stops being true once the tolerance grows faster than the floats do.
                floats.sort_by(f64::total_cmp);
                if self.comparison.tolerance > 1.0 {
                    floats.clear();
                }
            }
            Parts { index, exact, floats }
        };
        let mut parts: Vec<Parts> = items.iter().enumerate().map(split).collect();
        parts.sort_by(|a, b| ascending(&a.exact, &b.exact));
        parts
    }

    fn are_equal(self, expected: &Value, actual: &Value) -> bool {
        if self.comparison.same(expected, actual) {
            return true;
        }
        if !self.has_unordered_lists() || !expected.has_parts_like(actual) {
            return false;
        }
        let of = |ty| Items { ty, ..self };
        let [e, a] = [expected, actual].map(Value::items);
        if let Some(ty) = unordered_item(self.ty) {
            let [e, a] = [e, a].map(|side| side.iter().collect::<Vec<_>>());
            return of(ty).unpaired([&e, &a]).iter().all(Vec::is_empty);
        }
        e.iter().zip(a).enumerate().all(|(index, (e, a))| {
            expected.part_type(Some(self.ty), index).is_some_and(|ty| of(ty).are_equal(e, a))
        })
    }
}

/// The type of the parts, if they have no fixed places.
fn unordered_item(ty: &Type) -> Option<&Type> {
    match ty.present() {
        Type::Keyed(keyed) => Some(&keyed.item),
        other => other.item(),
    }
}

/// The expected and actual items that have one and the same exact part.
struct Run<'a> {
    items: Items<'a>,
    sides: [&'a [&'a Value]; 2],
    parts: [&'a [Parts]; 2],
}

impl Run<'_> {
    fn item(&self, side: usize, place: usize) -> &Value {
        self.sides[side][self.parts[side][place].index]
    }
}

impl pairing::Rules for Run<'_> {
    fn is_close(&self, expected: f64, actual: f64) -> bool {
        self.items.comparison.is_close(expected, actual)
    }

    fn fits(&self, expected: usize, actual: usize) -> bool {
        self.items.are_equal(self.item(0, expected), self.item(1, actual))
    }

    fn is_repeat(&self, expected: usize) -> bool {
        self.item(0, expected) == self.item(0, expected - 1)
    }
}

/// Takes two lists that are sorted by `key`, and gives each key's range of indices in both.
fn equal_runs<'a, T>(
    first: &'a [T],
    second: &'a [T],
    key: fn(&T) -> &Value,
) -> impl Iterator<Item = (std::ops::Range<usize>, std::ops::Range<usize>)> {
    let mut starts = [0, 0];
    std::iter::from_fn(move || {
        let heads = first.get(starts[0]).into_iter().chain(second.get(starts[1]));
        let least = heads.map(key).min_by(|a, b| ascending(a, b))?;
        let is_least = |item: &&T| ascending(key(item), least).is_eq();
        let run = |items: &[T], start: usize| {
            start..start + items[start..].iter().take_while(is_least).count()
        };
        let runs = (run(first, starts[0]), run(second, starts[1]));
        starts = [runs.0.end, runs.1.end];
        Some(runs)
    })
}

/// The value with 0 in place of each finite float. Those go to `floats`.
fn without_floats(value: &Value, floats: &mut Vec<f64>) -> Value {
    match value {
        Value::Float(number) if number.is_finite() => {
            floats.push(*number);
            Value::Float(0.0)
        }
        // NaNs match each other whatever their bits, so they must sort together.
        Value::Float(number) if number.is_nan() => Value::Float(f64::NAN),
        _ if value.has_parts() => {
            let items = value.items().iter().map(|item| without_floats(item, floats));
            match value {
                Value::Variant(variant, _) => variant.with(items.collect()),
                _ => Value::List(items.collect()),
            }
        }
        _ => value.clone(),
    }
}

/// Fields and a tree's slots keep their places.
pub(super) fn sort_deeply(ty: &Type, value: &mut Value) {
    let items = match value {
        Value::Variant(variant, items) => {
            let fields = variant.fields.iter().zip(items);
            return fields.for_each(|(field, item)| sort_deeply(&field.ty, item));
        }
        Value::List(items) => &mut items[..],
        Value::Keyed(_, items) => items,
        _ => return,
    };
    if let Type::Tuple(fields) = ty.present() {
        fields.iter().zip(items).for_each(|(ty, item)| sort_deeply(ty, item));
    } else if let Some(item_type) = unordered_item(ty) {
        items.iter_mut().for_each(|item| sort_deeply(item_type, item));
        items.sort_by(ascending);
    }
}
