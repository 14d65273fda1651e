//! Seeded random values. Only integer and basic IEEE arithmetic is used, so that every machine
//! agrees.

use std::sync::Arc;

use super::recursive::grow;
use super::{
    MOST_VALUES, row_bounds, row_of_width, usual_chars, usual_float_range, usual_max, usual_range,
};
use crate::values::domain::{Domain, Len, ListRules, ascending};
use crate::values::rng::Rng;
use crate::values::tree::Nodes;
use crate::values::{Keyed, Value};

/// Sizes run from 1, for tiny values, to this, for values that reach the bounds.
pub const LARGEST_SIZE: usize = 100;
/// How many times to draw again after `distinct` has removed repeats from a list.
const REFILLS: usize = 8;

/// A value that keeps to the bounds, except where `distinct` leaves too few items, or a
/// square has more rows than its rows may be long.
pub fn random(domain: &Domain, rng: &mut Rng, size: usize) -> Value {
    // Repeated values find bugs that uniform draws over a wide range would miss.
    let style = *rng.pick(&[Style::Uniform, Style::Uniform, Style::Crowded, Style::Lopsided]);
    let favourite = rng.next_u64();
    Draw { rng, size, style, favourite }.value(domain, MOST_VALUES)
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Uniform,
    /// Items come from a few values near zero.
    Crowded,
    /// Most items are one value.
    Lopsided,
}

pub(super) struct Draw<'a> {
    pub rng: &'a mut Rng,
    size: usize,
    style: Style,
    favourite: u64,
}

impl<'a> Draw<'a> {
    /// Draws evenly from the whole of the bounds.
    pub fn wide(rng: &'a mut Rng) -> Self {
        Self { rng, size: LARGEST_SIZE, style: Style::Uniform, favourite: 0 }
    }

    pub fn value(&mut self, domain: &Domain, room: usize) -> Value {
        // The style applies only to items of a collection. A single value is drawn uniformly.
        let style = if room == MOST_VALUES { Style::Uniform } else { self.style };
        match domain {
            Domain::Int { min, max, declared } => {
                let (min, max) = usual_range(*min, *max, *declared);
                Value::Int(self.integer(min, max, style))
            }
            Domain::Float { ty, range } => {
                let (min, max) = usual_float_range(*range);
                let share = self.rng.fraction();
                let number = min * (1.0 - share) + max * share;
                let tidy =
                    if self.rng.chance(50) { (number * 100.0).round() / 100.0 } else { number };
                Value::Float(ty.round(tidy).clamp(min, max))
            }
            Domain::Bool => Value::Bool(self.integer(0, 1, style) == 1),
            Domain::Char(chars) => Value::Char(self.character(usual_chars(chars), style)),
            Domain::Str { len, chars } => {
                let len = self.length(*len, room);
                let chars = usual_chars(chars);
                Value::Str((0..len).map(|_| self.character(chars, self.style)).collect())
            }
            Domain::Calls(bounds) => super::calls::random_calls(bounds, self.rng, self.size),
            Domain::Option(_) if self.rng.chance(20) => Value::None,
            Domain::Option(inner) => self.value(inner, room),
            Domain::Tuple(fields) => {
                Value::List(fields.iter().map(|field| self.value(field, room)).collect())
            }
            Domain::List { len, item, rules } => self.list(*len, item, *rules, room),
            Domain::Keyed { keyed, len, item } => self.keyed(keyed, *len, item, room),
            Domain::Named(choices) if choices.definition.is_recursive => {
                let nodes = self.length(choices.len, room);
                let is_deep = self.rng.chance(25);
                grow(self, domain, nodes, is_deep, room)
            }
            Domain::Named(choices) => {
                let variant = self.rng.pick(choices.definition.variants());
                variant.with(self.value(choices.fields_of(variant), room).into_items())
            }
            Domain::Again(_) => grow(self, domain, 0, false, room),
            Domain::Tree { len, item } => self.tree(*len, item, room),
        }
    }

    fn integer(&mut self, min: i128, max: i128, style: Style) -> i128 {
        let origin = 0.clamp(min, max);
        let widest = origin.abs_diff(min).max(origin.abs_diff(max));
        let reach = match style {
            Style::Lopsided if self.rng.chance(70) => {
                return Rng::new(self.favourite).between(min, max);
            }
            Style::Crowded => 3,
            _ if self.size == LARGEST_SIZE => widest,
            _ if self.rng.chance(50) => self.scaled(widest),
            _ => {
                let bits = (u128::BITS - widest.leading_zeros()) as usize;
                1 << (bits * self.size / LARGEST_SIZE)
            }
        };
        let reach = reach.max(3);
        let low = origin.saturating_sub_unsigned(reach).max(min);
        self.rng.between(low, origin.saturating_add_unsigned(reach).min(max))
    }

    fn character(&mut self, chars: &[char], style: Style) -> char {
        chars[self.integer(0, chars.len() as i128 - 1, style) as usize]
    }

    /// `size` hundredths of `span`.
    fn scaled(&self, span: u128) -> u128 {
        let size = self.size as u128;
        let largest = LARGEST_SIZE as u128;
        span / largest * size + span % largest * size / largest
    }

    /// Lengths grow with the cube of the size, so that most values are quick to run and to read.
    fn length(&mut self, len: Len, room: usize) -> usize {
        let span = usual_max(len, room) - len.min;
        let cubic = self.scaled(self.scaled(self.scaled(span as u128))) as usize;
        let reach = cubic.max(2 + self.size / 8).min(span);
        let least = if self.rng.chance(50) { reach / 2 } else { 0 };
        (len.min + self.rng.between(least, reach)).min(MOST_VALUES)
    }

    fn list(&mut self, len: Len, item: &Domain, rules: ListRules, room: usize) -> Value {
        let count = self.length(len, if rules.square { room.isqrt() } else { room });
        let room = room / (count + 1);
        let item = match (rules.square, rules.rectangular) {
            (true, _) => row_of_width(item, count),
            (_, true) => row_of_width(item, self.length(row_bounds(item), room)),
            _ => item.clone(),
        };
        let mut items: Vec<Value> = (0..count).map(|_| self.value(&item, room)).collect();
        if rules.distinct {
            self.refill(&mut items, &item, room, |items| {
                items.sort_by(ascending);
                items.dedup();
            });
            self.rng.shuffle(&mut items);
        }
        if rules.sorted {
            items.sort_by(ascending);
        }
        Value::List(items)
    }

    /// Replaces the items that `drop_repeats` removes, as far as it can.
    fn refill(
        &mut self,
        items: &mut Vec<Value>,
        item: &Domain,
        room: usize,
        drop_repeats: impl Fn(&mut Vec<Value>),
    ) {
        let count = items.len();
        let mut wide = Draw::wide(self.rng);
        for _ in 0..REFILLS {
            drop_repeats(items);
            items.resize_with(count, || wide.value(item, room));
        }
        drop_repeats(items);
    }

    fn keyed(&mut self, keyed: &Arc<Keyed>, len: Len, item: &Domain, room: usize) -> Value {
        let mut items = self.list(len, item, ListRules::default(), room).into_items();
        let room = room / (items.len() + 1);
        self.refill(&mut items, item, room, |items| keyed.tidy(items));
        keyed.with(items)
    }

    fn tree(&mut self, len: Len, item: &Domain, room: usize) -> Value {
        let deep = self.rng.chance(25);
        let mut nodes = Nodes::default();
        let mut open = vec![None];
        for _ in 0..self.length(len, room) {
            let first = if deep { open.len().saturating_sub(2) } else { 0 };
            let link = open.swap_remove(self.rng.between(first, open.len() - 1));
            let node = nodes.attach(link, self.value(item, 1));
            open.extend([Some((node, 0)), Some((node, 1))]);
        }
        nodes.to_value(0)
    }
}
