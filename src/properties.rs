//! Seeded properties of generation, shrinking and the decoders that their values pass through.

use std::collections::HashSet;

use crate::inputs::{LARGEST_SIZE, Smallest, boundary, count, random, smaller};
use crate::kit::{Signature, arguments, text};
use crate::values::domain::{Domain, Len, ListRules};
use crate::values::rng::Rng;
use crate::values::{CharSet, Type, Value, wire};

const TYPES: [&str; 14] = [
    "i8",
    "u128",
    "f32",
    "f64",
    "bool",
    "char",
    "String",
    "Vec<Vec<i64>>",
    "[Option<u16>; 2]",
    "(String, Vec<bool>)",
    "Option<Vec<String>>",
    "Option<Box<ListNode>>",
    "Option<Rc<RefCell<TreeNode>>>",
    "Vec<Option<Rc<RefCell<TreeNode>>>>",
];

fn type_named(name: &str) -> Type {
    Signature::parse(&format!("fn f() -> {name}")).unwrap().answer().ty.clone()
}

fn samples() -> impl Iterator<Item = (Type, Value)> {
    TYPES.into_iter().flat_map(|name| {
        let (ty, mut rng) = (type_named(name), Rng::new(11));
        (1..=LARGEST_SIZE)
            .map(move |size| (ty.clone(), random(&Domain::unbounded(&ty), &mut rng, size)))
    })
}

fn int(min: i128, max: i128) -> Domain {
    Domain::Int { min, max, declared: true }
}

fn list(min: usize, max: usize, item: Domain, rules: ListRules) -> Domain {
    Domain::List { len: Len { min, max: Some(max) }, item: Box::new(item), rules }
}

fn small_domains() -> Vec<Domain> {
    let (plain, len) = (ListRules::default(), Len { min: 0, max: Some(3) });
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

#[test]
fn random_and_boundary_values_are_legal_and_shrink_to_the_smallest() {
    for domain in small_domains() {
        let (mut rng, least) = (Rng::new(3), Smallest::new(&domain).next().unwrap());
        let edges = boundary(&domain);
        assert!(!edges.is_empty());
        for mut value in (1..=LARGEST_SIZE)
            .map(|size| random(&domain, &mut rng, size))
            .filter(|value| domain.allows(value))
            .chain(edges)
        {
            let gentlest_step = |value: &Value| smaller(&domain, value).last();
            while let Some(step) = gentlest_step(&value) {
                value = step;
            }
            assert_eq!(value, least);
        }
    }
}

#[test]
fn values_survive_the_wire_toml_and_json() {
    for (ty, value) in samples() {
        assert_eq!(wire::decode_whole(&ty, &wire::encode(&ty, &value)).as_ref(), Some(&value));
        for text in [value.to_toml(), serde_json::to_string(&value).unwrap()] {
            assert_eq!(arguments::parse_value("v", &ty, &text), Ok(value.clone()), "{text}");
        }
    }
}

fn damage<T: Clone>(items: &mut Vec<T>, rng: &mut Rng, alphabet: &[T]) {
    for _ in 0..rng.between(1, 3) {
        let at = rng.between(0, items.len());
        let end = rng.between(at, items.len().min(at + 2));
        items.splice(
            at..end,
            (0..rng.between(0, 2)).map(|_| rng.pick(alphabet).clone()).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn a_damaged_answer_is_refused_or_is_exactly_what_its_bytes_say() {
    let (mut rng, mut accepted) = (Rng::new(5), 0);
    for (ty, value) in samples().flat_map(|sample| std::iter::repeat_n(sample, 20)) {
        let mut bytes = wire::encode(&ty, &value);
        damage(&mut bytes, &mut rng, &[0, 1, 2, 0x7f, 0x80, 0xd8, 0xff]);
        let (whole, part) = (wire::decode_whole(&ty, &bytes), wire::decode(&ty, &bytes, 3));
        assert_eq!(whole.is_some(), part.is_some());
        if let (Some(whole), Some(part)) = (whole, part) {
            assert!(
                ty.has_floats()
                    || (wire::encode(&ty, &whole) == bytes && part.cut == (part.value != whole)),
                "{bytes:?}"
            );
            assert!(part.value.weight() < 10);
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}

#[test]
fn damaged_text_is_refused_or_read_as_a_value_of_its_type() {
    let (mut rng, alphabet) =
        (Rng::new(6), "[]{}()<>&,:;=\"'\\-.e09 é\0".chars().collect::<Vec<_>>());
    let mut damaged = |text: &str| {
        let mut chars = text.chars().collect();
        damage(&mut chars, &mut rng, &alphabet);
        String::from_iter(chars)
    };
    for (ty, value) in samples() {
        if let Ok(read) = arguments::parse_value("v", &ty, &damaged(&value.to_toml())) {
            assert_eq!(wire::decode_whole(&ty, &wire::encode(&ty, &read)), Some(read));
        }
    }
    for name in TYPES.iter().cycle().take(2000) {
        if let Ok(signature) = Signature::parse(&damaged(&format!("fn f(a: {name}) -> {name}"))) {
            assert_eq!(Signature::parse(&signature.to_string()).unwrap().input, signature.input);
        }
        if let Ok(set) = CharSet::parse(&damaged("a-z0-9")) {
            assert!(set.chars().is_sorted_by(|a, b| a < b));
        }
    }
}

#[test]
fn any_bytes_are_refused_or_decode_to_text_that_can_be_saved_again() {
    let mut rng = Rng::new(8);
    for _ in 0..20_000 {
        let mut bytes = rng
            .pick(&[
                &b"a = 1\r\n"[..],
                b"\xef\xbb\xbfa\n",
                b"\xff\xfea\0\r\0\n\0",
                b"\xfe\xff\0a\0\n",
            ])
            .to_vec();
        damage(&mut bytes, &mut rng, &[b'b', b'\r', b'\n', 0xc3, 0xa9, 0xd8]);
        if let Ok(decoded) = text::decode(&bytes, "f", text::Kind::Data) {
            assert!(!decoded.contains('\r'));
            assert_eq!(
                text::decode(&text::encode_like(&bytes, &decoded), "f", text::Kind::Data),
                Ok(decoded),
                "{bytes:?}"
            );
        }
    }
}
