//! Lists of calls on a class: random ones, those at the edges of the bounds, and smaller ones.
//! They may hold illegal calls, which only the reference can find.

use std::iter;

use super::shrink::{joint_steps, runs, smaller};
use super::{LARGEST_SIZE, MOST_VALUES, boundary, random};
use crate::values::Value;
use crate::values::domain::{CallBounds, Domain, ascending};
use crate::values::rng::Rng;

/// The most calls to generate where the problem states no bound.
const UNSTATED_CALLS: usize = 100;
/// How often a method is called, against the others. Uneven odds fill a value up or drain it.
const ODDS: [usize; 6] = [0, 1, 1, 2, 4, 8];
/// How many of each method's boundary arguments are tried.
const MOST_EDGES: usize = 7;
/// Steps that remove two calls at once are tried only on lists up to this long.
const MOST_FOR_PAIRS: usize = 30;

impl CallBounds {
    fn most_generated(&self) -> usize {
        self.len.max.unwrap_or(UNSTATED_CALLS).min(MOST_VALUES / 4).max(self.len.min)
    }

    fn fields(&self, method: usize) -> &[Domain] {
        if let Domain::Tuple(fields) = &self.methods[method] { fields } else { &[] }
    }
}

/// The first `count` calls, or fewer if they would hold too many values.
fn collected(calls: impl Iterator<Item = Value>, count: usize) -> Value {
    let mut weight = 0;
    let fits = |call: &Value| {
        let has_room = weight <= MOST_VALUES;
        weight += call.weight();
        has_room
    };
    Value::List(calls.take(count).take_while(fits).collect())
}

pub(super) fn random_calls(bounds: &CallBounds, rng: &mut Rng, size: usize) -> Value {
    let span = bounds.most_generated() - bounds.len.min;
    // A fault often needs a few calls to set it up, so even the first lists are not tiny.
    let reach = (span as u64 * size.pow(3) as u64 / LARGEST_SIZE.pow(3) as u64) as usize;
    let reach = reach.max(6 + size / 2).min(span);
    let count = bounds.len.min + rng.between(reach / 2, reach);
    let mut arguments = Arguments {
        size: *rng.pick(&[1, size, size]),
        reuse_percent: *rng.pick(&[0, 40, 80]),
        earlier: Vec::new(),
    };
    // A small capacity is reached, and passed, by a short list.
    let first_size = *rng.pick(&[1, 1, size.div_ceil(4), size]);
    let first = Value::tagged(0, random(&bounds.methods[0], rng, first_size));
    let mut lots: Vec<usize> = Vec::new();
    let later = iter::repeat_with(|| {
        while lots.is_empty() || rng.between(0, count / 3 + 2) == 0 {
            let methods = 1..bounds.methods.len();
            lots = methods.flat_map(|method| iter::repeat_n(method, *rng.pick(&ODDS))).collect();
        }
        let method = *rng.pick(&lots);
        let values = bounds.fields(method).iter().map(|field| arguments.draw(field, rng));
        Value::tagged(method, Value::List(values.collect()))
    });
    collected(iter::once(first).chain(later), count)
}

/// Arguments that often repeat earlier ones, so that a key which was stored is also looked up.
struct Arguments<'a> {
    size: usize,
    reuse_percent: usize,
    earlier: Vec<(&'a Domain, Value)>,
}

impl<'a> Arguments<'a> {
    fn draw(&mut self, domain: &'a Domain, rng: &mut Rng) -> Value {
        if !self.earlier.is_empty() && rng.chance(self.reuse_percent) {
            let (its_domain, earlier) = rng.pick(&self.earlier);
            let reused = match (domain, earlier) {
                (Domain::Str { .. }, Value::Str(text)) if rng.chance(30) => {
                    let len = rng.between(0, text.chars().count());
                    Some(Value::Str(text.chars().take(len).collect()))
                }
                (Domain::Str { .. }, Value::Str(_)) => Some(earlier.clone()),
                _ => (*its_domain == domain).then(|| earlier.clone()),
            };
            if let Some(value) = reused.filter(|value| domain.allows(value)) {
                return value;
            }
        }
        let value = random(domain, rng, self.size);
        self.earlier.push((domain, value.clone()));
        value
    }
}

pub(super) fn boundary_calls(bounds: &CallBounds) -> Vec<Value> {
    let edges: Vec<Vec<Value>> = bounds.methods.iter().map(spread_edges).collect();
    let methods = || (1..edges.len()).filter(|method| !edges[*method].is_empty());
    let edge = |method: usize, index: usize| {
        Value::tagged(method, edges[method][index % edges[method].len()].clone())
    };
    let (takers, others): (Vec<usize>, Vec<usize>) =
        methods().partition(|method| !bounds.fields(*method).is_empty());
    let most = bounds.most_generated();
    let mut lists = Vec::new();
    let mut list = |first: usize, later: &mut dyn Iterator<Item = Value>, count: usize| {
        lists.push(collected(iter::once(edge(0, first)).chain(later), count));
    };
    let Some(last) = edges[0].len().checked_sub(1) else { return Vec::new() };
    list(0, &mut methods().cycle().map(|method| edge(method, 0)), bounds.len.min);
    for index in 0..edges.iter().map(Vec::len).max().unwrap_or(0) {
        // Each method's extreme arguments go in twice, and then each other method sees them.
        let looks = others.iter().map(|other| [&takers[..], &takers, &[*other]].concat());
        let tour: Vec<usize> =
            takers.iter().copied().chain(looks.flatten()).chain(methods()).collect();
        let count = (tour.len() + 1).clamp(bounds.len.min, most);
        list(index, &mut tour.iter().cycle().map(|method| edge(*method, index)), count);
    }
    let mut rng = Rng::new(0);
    let mut drawn = |method: usize| {
        Value::tagged(method, random(&bounds.methods[method], &mut rng, LARGEST_SIZE))
    };
    list(0, &mut methods().cycle().map(&mut drawn), most);
    // Half of the calls fill the value up, so that a method which is slow on a full one shows.
    for filler in if takers.is_empty() { &others } else { &takers } {
        let mut fill = collected(iter::repeat_with(|| drawn(*filler)), most / 2).items().to_vec();
        list(last, &mut fill.iter().cloned().chain(methods().cycle().map(&mut drawn)), most);
        fill.sort_by(ascending);
        let rest = methods().filter(|method| method != filler).cycle();
        list(last, &mut fill.into_iter().chain(rest.map(&mut drawn)), most);
    }
    lists
}

/// A few of a method's boundary arguments, from the least to the greatest.
fn spread_edges(arguments: &Domain) -> Vec<Value> {
    let edges = boundary(arguments);
    let kept = edges.len().min(MOST_EDGES);
    (0..kept).map(|step| edges[step * (edges.len() - 1) / (kept - 1).max(1)].clone()).collect()
}

/// Fewer calls first, then smaller arguments, then the two together.
pub(super) fn smaller_calls<'a>(
    bounds: &'a CallBounds,
    value: &'a Value,
) -> impl Iterator<Item = Value> + 'a {
    let calls = value.items();
    let later = calls.len().saturating_sub(1);
    let removals = runs(later).map(|run| [&calls[..=run.start], &calls[run.end + 1..]].concat());
    let simpler = move |index: usize| {
        let method = calls[index].tag();
        smaller(&bounds.methods[method], calls[index].payload()).map(move |arguments| {
            let mut changed = calls.to_vec();
            changed[index] = Value::tagged(method, arguments);
            changed
        })
    };
    // A key must change in every call that names it.
    let together = iter::once_with(move || {
        let all = calls.iter().take(10 * MOST_FOR_PAIRS);
        let domain =
            Domain::Tuple(all.clone().map(|call| bounds.methods[call.tag()].clone()).collect());
        joint_steps(&domain, &Value::List(all.map(|call| call.payload().clone()).collect()))
    });
    let together = together.flatten().map(move |arguments| {
        let changed = calls.iter().zip(arguments.items());
        let changed = changed.map(|(call, new)| Value::tagged(call.tag(), new.clone()));
        changed.chain(calls[arguments.items().len()..].iter().cloned()).collect()
    });
    // A push may go only with its pop, or with one less capacity.
    let few = if calls.len() <= MOST_FOR_PAIRS { calls.len() } else { 0 };
    let firsts = iter::once(calls.to_vec()).chain((0..few.min(1)).flat_map(simpler));
    let pairs = firsts.flat_map(move |calls| {
        let pairs = (1..few).flat_map(|second| (1..=second).map(move |first| [first, second]));
        pairs.map(move |pair| {
            let kept = calls.iter().enumerate().filter(|(index, _)| !pair.contains(index));
            kept.map(|(_, call)| call.clone()).collect()
        })
    });
    let steps = removals.chain(together).chain((0..calls.len()).flat_map(simpler)).chain(pairs);
    steps.map(Value::List)
}
