//! Work on values that are too large to decode whole. A decoded number takes 32 bytes.

use super::compare::{Comparison, Difference};
use super::{Type, Value, wire};
use crate::words::{clipped, counted};

const OUTLINE_CHARS: usize = 120;

/// The items of an encoded list, each as its own bytes.
pub struct Items<'a> {
    pub ty: &'a Type,
    rest: &'a [u8],
}

impl<'a> Items<'a> {
    /// Absent if the value is not a list.
    pub fn of(ty: &'a Type, bytes: &'a [u8]) -> Option<Self> {
        match ty {
            Type::Option(inner) => Self::of(inner, bytes.strip_prefix(&[1])?),
            Type::Array(item, _) => Some(Self { ty: item, rest: bytes }),
            _ => Some(Self { ty: ty.item()?, rest: bytes.get(size_of::<u32>()..)? }),
        }
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        wire::take(self.ty, &mut self.rest)
    }
}

/// The text of an encoded string.
pub fn text<'a>(ty: &Type, bytes: &'a [u8]) -> Option<&'a str> {
    std::str::from_utf8(bytes.get(size_of::<u32>()..).filter(|_| *ty == Type::Str)?).ok()
}

/// A value's start and its length, on one line.
pub fn outline(ty: &Type, bytes: &[u8]) -> String {
    let Some(start) = wire::decode(ty, bytes, OUTLINE_CHARS) else { return String::new() };
    if !start.cut {
        return start.value.brief(OUTLINE_CHARS);
    }
    let items = Items::of(ty, bytes).map(|items| counted(items.count(), "item"));
    let len = items.or_else(|| Some(counted(text(ty, bytes)?.chars().count(), "character")));
    let len = len.map(|len| format!(" ({len})")).unwrap_or_default();
    let text = clipped(&start.value.to_string(), OUTLINE_CHARS);
    // Half of a number would read as another number.
    match text.rsplit_once(", ").filter(|_| *ty != Type::Str) {
        Some((whole_items, _)) => format!("{whole_items}, …{len}"),
        None => text + &len,
    }
}

/// Where two lists first differ, if their order matters.
pub fn first_difference(
    comparison: Comparison,
    mut expected: Items,
    mut actual: Items,
) -> Option<Difference> {
    let ty = expected.ty;
    let decoded = |bytes| wire::decode_whole(ty, bytes).unwrap_or(Value::None);
    let pairs = std::iter::from_fn(|| Some([expected.next(), actual.next()]));
    let pairs = pairs.take_while(|pair| *pair != [None, None]).enumerate();
    pairs.filter(|(_, [ours, theirs])| ours != theirs).find_map(|(index, pair)| {
        let mut difference = match pair.map(|side| side.map(decoded)) {
            [Some(expected), Some(actual)] => comparison.first_difference(&expected, &actual)?,
            [expected, actual] => Difference::whole(expected, actual),
        };
        if let Difference::At { place, .. } | Difference::Keys { place, .. } = &mut difference {
            place.insert_str(0, &format!("[{index}]"));
        }
        Some(difference)
    })
}

/// The same value, with every list in it sorted.
pub fn sorted_deeply(ty: &Type, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut value = wire::decode_whole(ty, bytes)?;
    super::unordered::sort_deeply(ty, &mut value);
    Some(wire::encode(ty, &value))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::compare::Order;

    fn list(item: Type) -> Type {
        Type::List(Box::new(item))
    }

    fn rows(rows: &[&[i128]]) -> Value {
        let row = |row: &&[i128]| Value::List(row.iter().copied().map(Value::Int).collect());
        Value::List(rows.iter().map(row).collect())
    }

    #[test]
    fn comparing_item_by_item_finds_what_comparing_whole_values_does() {
        let ty = list(list(Type::NODE_VALUE));
        let comparison = Comparison { order: Order::Exact, tolerance: 0.0, any_error: false };
        let all = [rows(&[]), rows(&[&[1]]), rows(&[&[1], &[2, 3]]), rows(&[&[1], &[2, 4], &[]])];
        for (expected, actual) in all.iter().flat_map(|a| all.iter().map(move |b| (a, b))) {
            let [ours, theirs] = [expected, actual].map(|value| wire::encode(&ty, value));
            let [ours, theirs] = [&ours, &theirs].map(|bytes| Items::of(&ty, bytes).unwrap());
            let whole = comparison.first_difference(expected, actual);
            assert_eq!(first_difference(comparison, ours, theirs), whole);
        }
    }

    #[test]
    fn an_outline_has_the_whole_length() {
        let ty = list(Type::NODE_VALUE);
        let bytes = wire::encode(&ty, &Value::List((0..5000).map(Value::Int).collect()));
        let text = outline(&ty, &bytes);
        assert!(text.starts_with("[0, 1, 2") && text.ends_with(", 31, … (5,000 items)"), "{text}");
    }
}
