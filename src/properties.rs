//! Seeded properties of generation, shrinking, comparison and the decoders that values pass through.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use proptest::collection::vec;
use proptest::prelude::{
    Just, Strategy, any, prop_assert, prop_assert_eq, prop_assume, prop_oneof, proptest,
};
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::inputs::{LARGEST_SIZE, Smallest, boundary, count, random, smaller};
use crate::kit::types::Types;
use crate::kit::{Signature, SourceSet, arguments, literal, text};
use crate::values::compare::{Comparison, Difference, Order};
use crate::values::domain::{Domain, Len, ListRules};
use crate::values::rng::Rng;
use crate::values::{CharSet, Type, Value, wire};

const TYPES: &[&str] = &[
    "i8",
    "u128",
    "f32",
    "f64",
    "bool",
    "char",
    "String",
    "Vec<f64>",
    "Vec<Vec<i64>>",
    "[Option<u16>; 2]",
    "(String, Vec<bool>)",
    "Option<Vec<String>>",
    "Option<Box<ListNode>>",
    "Option<Rc<RefCell<TreeNode>>>",
    "Vec<Option<Rc<RefCell<TreeNode>>>>",
    "Result<(), Ordering>",
    "Option<HashMap<String, VecDeque<u8>>>",
    "BTreeMap<(i8, bool), HashSet<char>>",
    "Vec<Item>",
    "Expr",
    "Option<Branch>",
];

const OWN_TYPES: &str = "
    pub struct Point(pub i8, pub i8);
    pub struct Item { pub name: String, pub at: Option<Point>, pub kind: Kind }
    pub enum Kind { Plain, Sized(u8), Pair(bool, char), Named { x: i8 } }
    pub enum Expr { Sum(Vec<Expr>), Number(i8), Minus(Box<Expr>, Box<Expr>) }
    pub struct Branch { pub value: u8, pub left: Option<Box<Branch>>, pub right: Option<Box<Branch>> }";

fn signature(text: &str) -> Option<Signature> {
    static OWN: LazyLock<Arc<Types>> = LazyLock::new(|| {
        Types::read(SourceSet::single("types.rs", OWN_TYPES).main).unwrap().into()
    });
    Signature::with_types(text, &OWN).ok()
}

fn type_named(name: &str) -> Type {
    signature(&format!("fn f() -> {name}")).unwrap().answer().ty.clone()
}

fn samples() -> impl Strategy<Value = (Type, Value)> {
    let types = select(Vec::from_iter(TYPES.iter().copied().map(type_named)));
    (types, any::<u64>(), 1..=LARGEST_SIZE).prop_map(|(ty, seed, size)| {
        let value = random(&Domain::unbounded(&ty), &mut Rng::new(seed), size);
        (ty, value)
    })
}

fn int(min: i128, max: i128) -> Domain {
    Domain::Int { min, max, declared: true }
}

fn list(min: usize, max: usize, item: Domain, rules: ListRules) -> Domain {
    Domain::List { len: Len { min, max: Some(max) }, item: Box::new(item), rules }
}

fn small_domains() -> Vec<Domain> {
    let plain = ListRules::default();
    let len = Len { min: 0, max: Some(3) };
    let row = || list(1, 2, int(0, 2), plain);
    let fields = [
        vec![int(-3, 2), int(5, 7), int(-9, -8), Domain::Bool],
        vec![list(0, 3, int(-1, 1), plain), int(0, 1), list(1, 2, int(4, 5), plain)],
        vec![list(0, 2, row(), plain)],
        vec![list(0, 3, row(), ListRules { rectangular: true, ..plain })],
        vec![list(0, 3, row(), ListRules { square: true, ..plain })],
        vec![
            Domain::Str { len, chars: CharSet::parse("xyz").ok() },
            Domain::Option(Box::new(int(-1, 1))),
        ],
        vec![Domain::Tree { len, item: Box::new(int(0, 1)) }],
        vec![int(i128::MIN, i128::MIN + 2)],
    ];
    fields.map(Domain::Tuple).into()
}

#[test]
fn smallest_goes_by_magnitude_then_value_with_positive_first() {
    let domain = Domain::Tuple(vec![int(-300, 300), int(-300, 300)]);
    let first: Vec<String> =
        Smallest::new(&domain).take(9).map(|value| value.to_string()).collect();
    assert_eq!(first.concat(), "[0, 0][0, 1][0, -1][1, 0][-1, 0][0, 2][0, -2][1, 1][1, -1]");
}

#[test]
fn smallest_yields_every_value_exactly_once() {
    for domain in small_domains() {
        let values: Vec<Value> = Smallest::new(&domain).collect();
        assert!(values.iter().all(|value| domain.allows(value)), "{domain:?}");
        let distinct: HashSet<String> = values.iter().map(Value::to_string).collect();
        assert_eq!(
            (Some(values.len() as u64), distinct.len()),
            (count(&domain), values.len()),
            "{domain:?}"
        );
    }
}

#[test]
fn smallest_goes_by_total_length_first() {
    let values: Vec<Value> = Smallest::new(&small_domains()[1]).collect();
    let key = |value: &Value| (value.weight(), value.magnitude());
    assert!(
        values
            .windows(2)
            .all(|pair| key(&pair[0]).cmp(&key(&pair[1])).then(pair[0].order(&pair[1])).is_lt())
    );
}

fn shrunk(domain: &Domain, mut value: Value) -> Value {
    let gentlest_step = |value: &Value| smaller(domain, value).last();
    while let Some(step) = gentlest_step(&value) {
        value = step;
    }
    value
}

#[test]
fn boundary_values_shrink_to_the_smallest() {
    for domain in small_domains() {
        let edges = boundary(&domain);
        assert!(!edges.is_empty());
        for value in edges {
            assert_eq!(Some(shrunk(&domain, value)), Smallest::new(&domain).next());
        }
    }
}

/// A few edits, each of which removes some items at one place and puts others there.
type Damage<T> = Vec<(Index, usize, Vec<T>)>;

fn damage<T: Clone + std::fmt::Debug + 'static>(
    alphabet: Vec<T>,
) -> impl Strategy<Value = Damage<T>> {
    vec((any::<Index>(), 0..=2usize, vec(select(alphabet), 0..=2)), 1..=3)
}

fn damaged<T>(mut items: Vec<T>, damage: Damage<T>) -> Vec<T> {
    for (place, removed, added) in damage {
        let start = place.index(items.len() + 1);
        items.splice(start..items.len().min(start + removed), added);
    }
    items
}

fn mistyped(text: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    (text, typing_mistakes()).prop_map(|(text, mistakes)| with_mistakes(&text, mistakes))
}

fn typing_mistakes() -> impl Strategy<Value = Damage<char>> {
    damage("[]{}()<>&,:;=\"'\\-.e09 é\0".chars().collect())
}

fn with_mistakes(text: &str, mistakes: Damage<char>) -> String {
    String::from_iter(damaged(text.chars().collect(), mistakes))
}

// These strategies give only the damaged data that is accepted. If nearly none is, proptest fails.

fn accepted_bytes() -> impl Strategy<Value = (Type, Vec<u8>, Value)> {
    damaged_bytes().prop_filter_map("refused", |(ty, bytes)| {
        wire::decode_whole(&ty, &bytes).map(|value| (ty, bytes, value))
    })
}

fn accepted_text() -> impl Strategy<Value = (Type, Value)> {
    (samples(), typing_mistakes()).prop_filter_map("refused", |((ty, value), mistakes)| {
        let read = arguments::parse_value("v", &ty, &with_mistakes(&value.to_toml(), mistakes));
        Some((ty, read.ok()?))
    })
}

fn accepted_signatures() -> impl Strategy<Value = (String, Type)> {
    let sound = select(TYPES.to_vec()).prop_map(|name| format!("fn f(a: {name}) -> {name}"));
    mistyped(sound).prop_filter_map("refused", |text| {
        signature(&text).map(|signature| (signature.to_string(), signature.input))
    })
}

fn accepted_files() -> impl Strategy<Value = (Vec<u8>, String)> {
    let sound: Vec<&[u8]> =
        vec![b"a = 1\r\n", b"\xef\xbb\xbfa\n", b"\xff\xfea\0\r\0\n\0", b"\xfe\xff\0a\0\n"];
    let damage = damage(vec![b'b', b'\r', b'\n', 0xc3, 0xa9, 0xd8]);
    (select(sound), damage).prop_filter_map("refused", |(sound, damage)| {
        let bytes = damaged(sound.to_vec(), damage);
        text::decode(&bytes, "f", text::Kind::Data).ok().map(|decoded| (bytes, decoded))
    })
}

fn damaged_bytes() -> impl Strategy<Value = (Type, Vec<u8>)> {
    (samples(), damage(vec![0, 1, 2, 0x7f, 0x80, 0xd8, 0xff])).prop_map(|((ty, value), damage)| {
        let bytes = damaged(wire::encode(&ty, &value), damage);
        (ty, bytes)
    })
}

/// Two lists of rows. Their floats are so near each other that many ways of pairing them nearly work.
fn close_lists() -> impl Strategy<Value = [Vec<Value>; 2]> {
    let float = prop_oneof![
        20 => (0..5).prop_map(f64::from),
        1 => select(vec![f64::NAN, -f64::NAN, f64::INFINITY, -3.0]),
    ];
    let nudged = (float, -1..=1, 0..25).prop_map(|(float, step, luck)| {
        let step = f64::from(if luck == 0 { 3 * step } else { step });
        [float, float + step].map(|float| Value::Float(float / 8.0))
    });
    let sides = |pairs: Vec<[Value; 2]>| {
        [0, 1].map(|side| pairs.iter().map(|pair| pair[side].clone()).collect::<Vec<_>>())
    };
    let row = vec(nudged, 1..=2).prop_map(move |pairs| sides(pairs).map(Value::List));
    vec(row, 0..=7).prop_map(sides)
}

/// The size of the largest pairing, by trying them all.
fn most_pairs(
    expected: &[Value],
    actual: &[Value],
    fits: &dyn Fn(&Value, &Value) -> bool,
) -> usize {
    let Some((first, rest)) = expected.split_first() else { return 0 };
    let partners = (0..actual.len()).filter(|index| fits(first, &actual[*index]));
    let paired = partners.map(|index| {
        1 + most_pairs(rest, &[&actual[..index], &actual[index + 1..]].concat(), fits)
    });
    // Pairing an item that has a partner is never worse than leaving it out.
    paired.max().unwrap_or_else(|| most_pairs(rest, actual, fits))
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_values_are_legal_and_shrink_to_the_smallest(
        domain in select(small_domains()),
        seed in any::<u64>(),
        size in 1..=LARGEST_SIZE,
    ) {
        let value = random(&domain, &mut Rng::new(seed), size);
        // The square grid may have more rows than its rows may be long. Such a draw is dropped.
        prop_assume!(domain != small_domains()[4] || value.items()[0].items().len() < 3);
        prop_assert!(domain.allows(&value), "{value}");
        prop_assert_eq!(Some(shrunk(&domain, value)), Smallest::new(&domain).next());
    }

    #[test]
    fn values_of_every_type_are_legal_and_shrink_to_nearly_nothing((ty, value) in samples()) {
        let domain = Domain::Tuple(vec![Domain::unbounded(&ty)]);
        let mut value = Value::List(vec![value]);
        let boldest_step = |value: &Value| smaller(&domain, value).next();
        while let Some(step) = boldest_step(&value) {
            prop_assert!(domain.allows(&value), "{value}");
            value = step;
        }
        prop_assert!(value.weight() <= 4 && value.magnitude() == 0, "{value}");
    }

    #[test]
    fn values_survive_the_wire_toml_and_json((ty, value) in samples()) {
        prop_assert_eq!(wire::decode_whole(&ty, &wire::encode(&ty, &value)), Some(value.clone()));
        let json = serde_json::to_value(&value).ok().filter(|json| json.is_object());
        if let Some(json) = json {
            prop_assert_eq!(literal::read(&ty, &json).ok(), Some(value.clone()), "{}", json);
        }
        let json = Some(serde_json::to_string(&value).unwrap());
        // An empty map in JSON is also `None` in TOML, which is tried first.
        for text in json.filter(|json| json != "{}").into_iter().chain([value.to_toml()]) {
            prop_assert_eq!(arguments::parse_value("v", &ty, &text), Ok(value.clone()), "{}", text);
        }
    }

    #[test]
    fn the_budget_does_not_decide_whether_an_answer_is_refused((ty, bytes) in damaged_bytes()) {
        let whole = wire::decode_whole(&ty, &bytes);
        prop_assert_eq!(whole.is_some(), wire::decode(&ty, &bytes, 3).is_some());
    }

    #[test]
    fn an_accepted_answer_is_exactly_what_its_bytes_say((ty, bytes, whole) in accepted_bytes()) {
        match <[u8; 4]>::try_from(&bytes[..]) {
            // An `f32` is read through its decimal form, which is the same for every NaN.
            Ok(bits) if ty == type_named("f32") && f32::from_le_bytes(bits).is_nan() => {
                prop_assert_eq!(whole.to_string(), "NaN")
            }
            _ => prop_assert_eq!(&wire::encode(&ty, &whole), &bytes),
        }
        let part = wire::decode(&ty, &bytes, 3).unwrap();
        // As text, because NaN does not equal itself.
        prop_assert_eq!(part.cut, part.value.to_string() != whole.to_string());
        prop_assert!(part.value.weight() < 16);
    }

    #[test]
    fn accepted_text_is_a_value_of_its_type((ty, read) in accepted_text()) {
        prop_assert!(Domain::unbounded(&ty).allows(&read));
        prop_assert_eq!(wire::decode_whole(&ty, &wire::encode(&ty, &read)), Some(read.clone()));
        prop_assert_eq!(arguments::parse_value("v", &ty, &read.to_toml()), Ok(read));
    }

    #[test]
    fn an_accepted_signature_is_shown_as_it_was_read((shown, input) in accepted_signatures()) {
        prop_assert_eq!(signature(&shown).unwrap().input, input);
    }

    #[test]
    fn a_character_set_holds_its_ranges_once_and_in_order(
        ranges in vec((b'a'..=b'm', 0..6u8), 1..5),
    ) {
        let ranges = ranges.iter().map(|(first, more)| [*first, first + more].map(char::from));
        let written: String = ranges.clone().flat_map(|[first, last]| [first, '-', last]).collect();
        let is_in_a_range = |c: &char| ranges.clone().any(|[first, last]| (first..=last).contains(c));
        let wanted: Vec<char> = ('a'..='z').filter(is_in_a_range).collect();
        let set = CharSet::parse(&written).unwrap();
        prop_assert_eq!(set.chars(), wanted);
    }

    #[test]
    fn a_mistyped_character_set_is_refused_or_in_order(text in mistyped(Just("a-z0-9".into()))) {
        match CharSet::parse(&text) {
            Ok(set) => prop_assert!(set.chars().is_sorted_by(|a, b| a < b)),
            Err(cause) => prop_assert!(text.is_empty() || cause.contains("runs backwards")),
        }
    }

    #[test]
    fn accepted_bytes_decode_to_text_that_can_be_saved_again((bytes, decoded) in accepted_files()) {
        prop_assert!(!decoded.contains('\r'));
        let saved = text::encode_like(&bytes, &decoded);
        prop_assert_eq!(text::decode(&saved, "f", text::Kind::Data), Ok(decoded));
    }

    #[test]
    fn unordered_floats_are_paired_as_well_as_they_can_be(
        [expected, actual] in close_lists(),
        order in select(vec![Order::Outer, Order::Deep]),
        tolerance in select(vec![0.0, 0.125, 0.125, 0.25, 2.0]),
    ) {
        let comparison = Comparison { order, tolerance, any_error: false };
        let same = |e: &Value, a: &Value| comparison.same(e, a);
        let fits = |e: &Value, a: &Value| match order {
            Order::Deep => {
                let len = e.items().len();
                a.items().len() == len && most_pairs(e.items(), a.items(), &same) == len
            }
            _ => same(e, a),
        };
        let left = expected.len() - most_pairs(&expected, &actual, &fits);
        let ty = type_named("Vec<Vec<f64>>");
        let comparer = comparison.for_type(&ty).unwrap();
        match comparer.difference(&Value::List(expected), &Value::List(actual)) {
            Some(Difference::Items { missing, extra }) => {
                prop_assert!(left > 0);
                prop_assert_eq!([missing.len(), extra.len()], [left; 2]);
            }
            other => prop_assert_eq!((other, left), (None, 0)),
        }
    }
}
