//! The values one step smaller than a given one, biggest steps first. Every step reduces the total
//! length or a magnitude, makes a negative number positive, or moves to an earlier variant, so
//! shrinking always ends.

use std::iter;
use std::ops::Range;

use super::{graphs, simplest, usual_chars};
use crate::values::domain::{Domain, Len, ListRules, ascending, row_len};
use crate::values::tree::Nodes;
use crate::values::{Choices, Value, Variant};

/// A scalar with its domain.
type Scalar<'a> = (&'a Domain, &'a Value);
type Steps<'a> = Box<dyn Iterator<Item = Value> + 'a>;

/// Steps that change several places at once are tried only on values up to this weight.
const MOST_FOR_JOINT_STEPS: usize = 400;

/// Smaller values within the bounds.
pub fn smaller<'a>(domain: &'a Domain, value: &'a Value) -> impl Iterator<Item = Value> + 'a {
    let joint = iter::once_with(move || joint_steps(domain, value)).flatten();
    let steps: Steps = match domain {
        Domain::Calls(bounds) => Box::new(super::calls::smaller_calls(bounds, value)),
        _ => Box::new(
            cuts(domain, value)
                .chain(graphs::steps(domain, value))
                .chain(joint)
                .chain(simplifications(domain, value)),
        ),
    };
    steps.filter(move |candidate| candidate != value && domain.allows(candidate))
}

/// Runs of indices to remove: all, halves, quarters, and so on down to single items.
pub(super) fn runs(len: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let widths = iter::successors(Some(len), |width| (*width > 1).then(|| width.div_ceil(2)));
    widths.filter(|width| *width > 0).flat_map(move |width| {
        (0..len).step_by(width).map(move |start| start..(start + width).min(len))
    })
}

fn without(value: &Value, run: &Range<usize>) -> Value {
    fn keep<T, C: FromIterator<T>>(items: impl Iterator<Item = T>, run: &Range<usize>) -> C {
        items.enumerate().filter(|(index, _)| !run.contains(index)).map(|(_, item)| item).collect()
    }
    match value {
        Value::Str(text) => Value::Str(keep(text.chars(), run)),
        _ => value.with_items(keep(value.items().iter().cloned(), run)),
    }
}

fn without_columns(grid: &Value, run: &Range<usize>) -> Value {
    Value::List(grid.items().iter().map(|row| without(row, run)).collect())
}

/// Applies `steps` to each part of a value in turn.
fn within<'a>(
    domain: &'a Domain,
    value: &'a Value,
    steps: fn(&'a Domain, &'a Value) -> Steps<'a>,
) -> Steps<'a> {
    if let Domain::Option(inner) = domain {
        return steps(inner, value);
    }
    Box::new(value.items().iter().enumerate().flat_map(move |(index, item)| {
        steps(part(domain, value, index), item).map(move |changed| {
            let mut items = value.items().to_vec();
            items[index] = changed;
            if matches!(domain, Domain::List { rules: ListRules { sorted: true, .. }, .. }) {
                items.sort_by(ascending);
            }
            value.with_items(items)
        })
    }))
}

/// The bounds on one part of `whole`.
fn part<'d>(domain: &'d Domain, whole: &Value, index: usize) -> &'d Domain {
    if let (Some(choices), Value::Variant(variant, _)) = (domain.choices(), whole) {
        return part(choices.fields_of(variant), whole, index);
    }
    match domain {
        Domain::Tuple(fields) => &fields[index],
        Domain::List { item, .. } | Domain::Keyed { item, .. } | Domain::Tree { item, .. } => item,
        Domain::Option(inner) => part(inner, whole, index),
        _ => domain,
    }
}

/// Steps that make a value shorter.
fn cuts<'a>(domain: &'a Domain, value: &'a Value) -> Steps<'a> {
    let len = row_len(value);
    let removals = |bounds: &'a Len| runs(len).filter(move |run| len - run.len() >= bounds.min);
    match domain {
        _ if *value == Value::None => Box::new(iter::empty()),
        Domain::Option(inner) => Box::new(iter::once(Value::None).chain(cuts(inner, value))),
        Domain::Str { len, .. } => Box::new(removals(len).map(|run| without(value, &run))),
        Domain::List { len: bounds, rules, .. } if rules.square => {
            Box::new(removals(bounds).flat_map(move |rows| {
                let columns = [rows.clone(), 0..rows.len(), len - rows.len()..len];
                columns.map(|columns| without_columns(&without(value, &rows), &columns))
            }))
        }
        Domain::List { len, rules, .. } => {
            let rows = removals(len).map(|run| without(value, &run));
            if rules.rectangular {
                let width = value.items().first().map_or(0, row_len);
                Box::new(rows.chain(runs(width).map(|run| without_columns(value, &run))))
            } else {
                Box::new(rows.chain(within(domain, value, cuts)))
            }
        }
        Domain::Keyed { len, .. } => Box::new(
            removals(len).map(|run| without(value, &run)).chain(within(domain, value, cuts)),
        ),
        Domain::Tree { .. } => prunings(value),
        _ => match (domain.choices(), value) {
            (Some(choices), Value::Variant(variant, _)) => {
                let mut heirs = Vec::new();
                collect_heirs(choices, domain, value, &mut heirs);
                let whole =
                    other_variants(choices, variant, value).chain(heirs.into_iter().cloned());
                Box::new(whole.chain(within(domain, value, cuts)))
            }
            _ => within(domain, value, cuts),
        },
    }
}

/// The nearest values of a recursive type inside one of them. Each may take its place.
fn collect_heirs<'a>(of: &Choices, domain: &Domain, value: &'a Value, out: &mut Vec<&'a Value>) {
    for (index, item) in value.items().iter().enumerate().filter(|_| of.definition.is_recursive) {
        let domain = match part(domain, value, index) {
            Domain::Option(inner) => inner,
            other => other,
        };
        match domain.choices() {
            _ if *item == Value::None => {}
            Some(inner) if inner.definition == of.definition => out.push(item),
            _ => collect_heirs(of, domain, item, out),
        }
    }
}

/// Each variant that is lighter or earlier: at its simplest, and with these fields if they fit it.
fn other_variants<'a>(
    choices: &'a Choices,
    current: &'a Variant,
    value: &'a Value,
) -> impl Iterator<Item = Value> + 'a {
    let size = (value.weight(), current.index);
    let others = choices.variants().filter(move |(other, _)| other.index != current.index);
    others.flat_map(move |(other, fields)| {
        let types = |variant: &'a Variant| variant.fields.iter().map(|field| &field.ty);
        let kept = types(other).eq(types(current)).then(|| value.items().to_vec());
        let options = simplest(fields).map(Value::into_items).into_iter().chain(kept);
        let options = options.map(|fields| other.with(fields));
        options.filter(move |option| (option.weight(), other.index) < size)
    })
}

/// The empty tree, then each node in turn removed or replaced by one of its children.
fn prunings(tree: &Value) -> Steps<'_> {
    let nodes = Nodes::from_slots(tree.items());
    let of_root = nodes.0.first().into_iter().flat_map(|root| root.children).flatten();
    let rerooted: Vec<Value> = of_root.map(|child| nodes.to_value(child)).collect();
    let links = (0..nodes.0.len()).flat_map(|parent| [(parent, 0), (parent, 1)]);
    let relinked = links.flat_map(move |(parent, side)| {
        let Some(child) = nodes.0[parent].children[side] else { return Vec::new() };
        let heirs = nodes.0[child].children.into_iter().filter(Option::is_some);
        let relink = |heir| {
            let mut nodes = nodes.clone();
            nodes.0[parent].children[side] = heir;
            nodes.to_value(0)
        };
        iter::once(None).chain(heirs).map(relink).collect()
    });
    Box::new(iter::once(Value::List(Vec::new())).chain(rerooted).chain(relinked))
}

/// Steps that bring one scalar nearer zero.
fn simplifications<'a>(domain: &'a Domain, value: &'a Value) -> Steps<'a> {
    match (domain, value) {
        (Domain::Int { min, max, .. }, Value::Int(n)) => {
            let flipped = n.checked_neg().filter(|flipped| *flipped > 0);
            Box::new(towards(0.clamp(*min, *max), *n).chain(flipped).map(Value::Int))
        }
        (Domain::Int { max, .. }, Value::Huge(_)) => Box::new(iter::once(Value::Int(*max))),
        (Domain::Float { ty, range }, Value::Float(n)) => {
            let origin = range.map_or(0.0, |(min, max)| 0f64.clamp(min, max));
            let whole = towards(origin as i128, *n as i128).map(|whole| whole as f64);
            let rounded = [1.0, 10.0, 100.0, 1000.0].map(|scale| (n * scale).trunc() / scale);
            let steps = iter::once(origin).chain(whole).chain(rounded).chain([n.abs()]);
            let steps = steps.map(|step| Value::Float(ty.round(step)));
            Box::new(steps.filter(|step| step.order(value).is_lt()))
        }
        (Domain::Bool, Value::Bool(true)) => Box::new(iter::once(Value::Bool(false))),
        (Domain::Char(chars), Value::Char(c)) => {
            Box::new(earlier(usual_chars(chars), *c).map(Value::Char))
        }
        (Domain::Str { chars, .. }, Value::Str(text)) => {
            Box::new(text.char_indices().flat_map(move |(at, c)| {
                let before = &text[..at];
                let after = &text[at + c.len_utf8()..];
                earlier(usual_chars(chars), c)
                    .map(move |c| Value::Str(format!("{before}{c}{after}")))
            }))
        }
        _ => within(domain, value, simplifications),
    }
}

/// `origin`, then halfway from there to `number`, and so on to the number next to it.
fn towards(origin: i128, number: i128) -> impl Iterator<Item = i128> {
    let gaps = iter::successors(Some(number.abs_diff(origin)), |gap| Some(gap / 2));
    let gaps = gaps.take_while(|gap| *gap > 0);
    // A step of two keeps parity, on which many faults depend.
    gaps.chain((number.abs_diff(origin) > 2).then_some(2)).map(move |gap| {
        if number > origin {
            number.wrapping_sub_unsigned(gap)
        } else {
            number.wrapping_add_unsigned(gap)
        }
    })
}

fn earlier(chars: &[char], c: char) -> impl Iterator<Item = char> {
    let position = chars.partition_point(|known| *known < c);
    towards(0, position as i128).map(|index| chars[index as usize])
}

/// Steps for inputs whose parts depend on each other: words of one length, a count and a list,
/// a value that appears twice.
pub(super) fn joint_steps(domain: &Domain, value: &Value) -> Vec<Value> {
    let mut scalars = Vec::new();
    if value.weight() <= MOST_FOR_JOINT_STEPS {
        collect_scalars(domain, value, &mut scalars);
    }
    let texts = scalars.iter().filter(|(_, scalar)| matches!(scalar, Value::Str(_)));
    let longest = texts.map(|(_, text)| row_len(text)).max().unwrap_or(0);
    let mut steps = Vec::new();
    for run in runs(longest) {
        let cut = |old: &Value| matches!(old, Value::Str(_)).then(|| without(old, &run));
        steps.push(replace_scalars(value, &cut));
    }
    scalars.sort_by(|a, b| b.1.order(a.1));
    for repeated in scalars.chunk_by(|a, b| a.1 == b.1).filter(|same| same.len() > 1) {
        let (domain, old) = repeated[0];
        for new in simplifications(domain, old).take(MOST_FOR_JOINT_STEPS) {
            steps.push(replace_scalars(value, &|scalar| (scalar == old).then(|| new.clone())));
        }
    }
    let parameters = value.items();
    for (first, second) in (0..parameters.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
        let [firsts, seconds] = [first, second].map(|index| {
            let domain = part(domain, value, index);
            let parameter = &parameters[index];
            match parameter {
                _ if scalars.is_empty() => Vec::new(),
                Value::Int(_) => simplifications(domain, parameter).collect(),
                _ => cuts(domain, parameter).take(MOST_FOR_JOINT_STEPS).collect(),
            }
        });
        // The smallest steps come last in each list. Those are the most likely to work together.
        let last_seconds = || seconds.iter().rev().take(3);
        let gentle = firsts.iter().rev().take(3).flat_map(|a| last_seconds().map(move |b| (a, b)));
        for (a, b) in firsts.iter().zip(&seconds).chain(gentle) {
            let mut changed = parameters.to_vec();
            changed[first] = a.clone();
            changed[second] = b.clone();
            steps.push(value.with_items(changed));
        }
    }
    steps
}

fn collect_scalars<'a>(domain: &'a Domain, value: &'a Value, out: &mut Vec<Scalar<'a>>) {
    match value {
        Value::None => {}
        _ if value.has_parts() => {
            for (index, item) in value.items().iter().enumerate() {
                collect_scalars(part(domain, value, index), item, out);
            }
        }
        _ => out.push((domain, value)),
    }
}

fn replace_scalars(value: &Value, change: &impl Fn(&Value) -> Option<Value>) -> Value {
    match value {
        _ if value.has_parts() => value
            .with_items(value.items().iter().map(|item| replace_scalars(item, change)).collect()),
        _ => change(value).unwrap_or_else(|| value.clone()),
    }
}
