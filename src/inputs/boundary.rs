//! Inputs at the edges of the bounds: extreme numbers, and the shortest and longest lists.

use std::sync::Arc;

use super::random::Draw;
use super::recursive::grow;
use super::{
    MOST_VALUES, Smallest, key_bounds, row_bounds, row_of_width, simplest, usual_chars,
    usual_float_range, usual_max, usual_range,
};
use crate::values::domain::{Domain, Len, ListRules, ascending};
use crate::values::rng::Rng;
use crate::values::tree::Nodes;
use crate::values::{Choices, Keyed, Value};

/// Limits on the combinations of a tuple's fields. Above them, all fields change together.
const MOST_COMBINATIONS: usize = 1000;
const MOST_COMBINED_VALUES: usize = 2 * MOST_VALUES;

/// Values within the bounds, smallest first.
pub fn boundary(domain: &Domain) -> Vec<Value> {
    let mut values = edges(domain, MOST_VALUES / 5);
    values.retain(|value| domain.allows(value));
    values.sort_by_cached_key(Value::weight);
    values
}

fn edges(domain: &Domain, room: usize) -> Vec<Value> {
    let mut values = match domain {
        Domain::Int { min, max, declared } => {
            let (min, max) = usual_range(*min, *max, *declared);
            let near = [min, min.saturating_add(1), -1, 0, 1, max.saturating_sub(1), max];
            near.map(|n| Value::Int(n.clamp(min, max))).into()
        }
        Domain::Float { range, .. } => {
            let (min, max) = usual_float_range(*range);
            [min, 0f64.clamp(min, max), max].map(Value::Float).into()
        }
        Domain::Bool => [false, true].map(Value::Bool).into(),
        Domain::Char(chars) => ends(usual_chars(chars)).map(|c| Value::Char(*c)).collect(),
        Domain::Str { len, chars } => {
            let fillers: Vec<char> = ends(usual_chars(chars)).copied().collect();
            let texts = lengths(*len, room).into_iter().flat_map(|len| patterns(&fillers, len));
            texts.map(|text| Value::Str(text.into_iter().collect())).collect()
        }
        Domain::Calls(bounds) => super::calls::boundary_calls(bounds),
        Domain::Option(inner) => [vec![Value::None], edges(inner, room)].concat(),
        Domain::Tuple(fields) => combinations(fields.iter().map(|f| edges(f, room)).collect()),
        Domain::List { len, item, rules } => (lengths(*len, room).into_iter())
            .flat_map(|len| lists(item, *rules, len, room / len.max(1)))
            .collect(),
        Domain::Keyed { keyed, len, item } => (lengths(*len, room).into_iter())
            .flat_map(|len| keyed_edges(keyed, item, len, room / len.max(1)))
            .collect(),
        Domain::Named(choices) => named_edges(domain, choices, room),
        Domain::Again(_) => simplest(domain).into_iter().collect(),
        Domain::Tree { len, item } => {
            let fillers: Vec<Value> = ends(&edges(item, room)).cloned().collect();
            let rows = lengths(*len, room).into_iter().flat_map(|len| patterns(&fillers, len));
            rows.flat_map(|row| [chain(&row, 0), chain(&row, 1), Value::List(row)]).collect()
        }
    };
    values.sort_by(ascending);
    values.dedup();
    values
}

fn ends<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.first().into_iter().chain(items.last())
}

fn lengths(len: Len, room: usize) -> Vec<usize> {
    let max = usual_max(len, room);
    let mut lengths = vec![len.min, (len.min + 1).min(max), max];
    lengths.dedup();
    lengths.retain(|len| *len <= MOST_VALUES);
    lengths
}

/// Each filler repeated, then all of them in turn.
fn patterns<T: Clone>(fillers: &[T], len: usize) -> Vec<Vec<T>> {
    let repeated = fillers.iter().map(|filler| vec![filler.clone(); len]);
    repeated.chain([fillers.iter().cycle().take(len).cloned().collect()]).collect()
}

fn lists(item: &Domain, rules: ListRules, len: usize, room: usize) -> Vec<Value> {
    let rows = match (rules.square, rules.rectangular) {
        (true, _) => vec![row_of_width(item, len)],
        (_, true) => {
            lengths(row_bounds(item), room).iter().map(|w| row_of_width(item, *w)).collect()
        }
        _ => vec![item.clone()],
    };
    let mut lists = Vec::new();
    for row in rows {
        let edges = edges(&row, room);
        // With only the two ends, a grid of 0, 1 and 2 would never hold a 1.
        let middle = edges.get(edges.len() / 2).filter(|_| edges.len() > 2);
        let fillers: Vec<Value> = ends(&edges).chain(middle).cloned().collect();
        lists.extend(patterns(&fillers, len));
    }
    if let Domain::Int { min, max, declared } = *item {
        let (min, max) = usual_range(min, max, declared);
        lists.push((min..=max).take(len).map(Value::Int).collect());
        lists.push((min..=max).rev().take(len).map(Value::Int).collect());
    }
    if rules.sorted {
        lists.iter_mut().for_each(|items| items.sort_by(ascending));
    }
    lists.into_iter().filter(|items| items.len() == len).map(Value::List).collect()
}

/// Keys cannot repeat, so after those at the edges come the smallest ones.
fn keyed_edges(keyed: &Arc<Keyed>, item: &Domain, len: usize, room: usize) -> Vec<Value> {
    let key = key_bounds(keyed, item);
    let rising = edges(key, room);
    let falling = rising.iter().rev().cloned().collect();
    let small = Smallest::new(key).take(2 * len + 100).filter(|small| key.allows(small));
    let small: Vec<Value> = small.take(len).collect();
    let values = match item {
        Domain::Tuple(entry) if keyed.is_map => edges(&entry[1], room),
        _ => Vec::new(),
    };
    let fillers: Vec<Value> = ends(&values).cloned().collect();
    let mut all = Vec::new();
    for mut keys in [rising, falling] {
        keys.truncate(len);
        let others: Vec<Value> = small.iter().filter(|key| !keys.contains(key)).cloned().collect();
        keys.extend(others);
        keys.truncate(len);
        if !keyed.is_map {
            all.push(keyed.with(keys));
            continue;
        }
        for values in patterns(&fillers, len) {
            let entry = |(key, value): (&Value, Value)| Value::List(vec![key.clone(), value]);
            all.push(keyed.with(keys.iter().zip(values).map(entry).collect()));
        }
    }
    all
}

/// Each variant at its edges. A recursive type also gets its fewest and most nodes, both bushy and deep.
fn named_edges(domain: &Domain, choices: &Choices, room: usize) -> Vec<Value> {
    let mut all = Vec::new();
    for (variant, fields) in choices.variants() {
        all.extend(edges(fields, room).into_iter().map(|fields| variant.with(fields.into_items())));
    }
    if choices.definition.is_recursive && domain.fewest_nodes() < usize::MAX {
        let mut rng = Rng::new(0);
        for nodes in lengths(choices.len, room) {
            let mut draw = Draw::wide(&mut rng);
            all.extend([false, true].map(|is_deep| grow(&mut draw, domain, nodes, is_deep, room)));
        }
        // A list of these takes only the first, middle and last, so those must be legal.
        all.retain(|value| domain.allows(value));
    }
    all
}

/// A tree in which every node hangs on the same side of the one before.
fn chain(values: &[Value], side: usize) -> Value {
    let mut nodes = Nodes::default();
    for (index, value) in values.iter().enumerate() {
        nodes.attach(index.checked_sub(1).map(|parent| (parent, side)), value.clone());
    }
    nodes.to_value(0)
}

fn combinations(fields: Vec<Vec<Value>>) -> Vec<Value> {
    let all = fields.iter().fold(1usize, |product, field| product.saturating_mul(field.len()));
    let heaviest = |field: &Vec<Value>| field.iter().map(Value::weight).max().unwrap_or(0);
    let weight = all.saturating_mul(fields.iter().map(heaviest).sum());
    let in_step = all > MOST_COMBINATIONS || weight > MOST_COMBINED_VALUES;
    let count = if in_step { fields.iter().map(Vec::len).max().unwrap_or(0) } else { all };
    let combination = |mut number: usize| {
        let choose = |field: &Vec<Value>| {
            let choice = field[number % field.len()].clone();
            number /= if in_step { 1 } else { field.len() };
            choice
        };
        Value::List(fields.iter().map(choose).collect())
    };
    (0..count.min(all)).map(combination).collect()
}
