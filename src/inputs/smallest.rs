//! Every value of a domain, smallest first: by total length, then by the sum of magnitudes, then
//! value by value, positive first.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::shapes::{self, Shape};
use super::smallest_calls::SmallestCalls;
use crate::values::Value;
use crate::values::domain::Domain;

/// With contradictory bounds no length has any value, so the search needs a place to stop.
const MOST_EMPTY_LENGTHS: usize = 5000;

/// Also yields values that `distinct` or `sorted` would refuse, and sets and maps whose keys are out
/// of order, so that a caller can count them against its budget.
pub struct Smallest<'a> {
    domain: &'a Domain,
    /// Takes over if the values are a class's calls.
    calls: Option<SmallestCalls<'a>>,
    lengths: std::ops::RangeInclusive<usize>,
    fillings: Vec<Filling>,
    next_sum: u128,
    /// The next value of each shape that has the current sum.
    heads: BinaryHeap<Head>,
    gave_up: bool,
}

impl<'a> Smallest<'a> {
    pub fn new(domain: &'a Domain) -> Self {
        let (least, most) = shapes::total_lengths(domain);
        let lengths = least..=most;
        let heads = BinaryHeap::new();
        let calls =
            if let Domain::Calls(own) = domain { Some(SmallestCalls::new(own)) } else { None };
        Self { domain, calls, lengths, fillings: Vec::new(), next_sum: 0, heads, gave_up: false }
    }

    /// Whether the values ended early, because one length has too many shapes to hold.
    pub fn gave_up(&self) -> bool {
        self.gave_up || self.calls.as_ref().is_some_and(SmallestCalls::gave_up)
    }

    /// Moves on to the next sum that some shape can have, at this length or a later one.
    fn advance(&mut self) -> Option<()> {
        for _ in 0..MOST_EMPTY_LENGTHS {
            let sums = self.fillings.iter().map(Filling::sums);
            let reachable = sums.filter(|(_, most)| *most >= self.next_sum && !self.gave_up);
            if let Some(sum) = reachable.map(|(least, _)| least.max(self.next_sum)).min() {
                for (index, filling) in self.fillings.iter_mut().enumerate() {
                    self.heads.extend(filling.start(sum).map(|value| Head { value, index }));
                }
                self.gave_up = sum == u128::MAX;
                self.next_sum = sum.saturating_add(1);
                return Some(());
            }
            let length = self.lengths.next().filter(|_| !self.gave_up)?;
            let shapes = shapes::with_length(self.domain, length);
            self.gave_up = shapes.is_none();
            self.fillings = shapes?.into_iter().map(Filling::new).collect();
            self.next_sum = 0;
        }
        self.gave_up = true;
        None
    }
}

impl Iterator for Smallest<'_> {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        if let Some(calls) = &mut self.calls {
            return calls.next();
        }
        if self.heads.is_empty() {
            self.advance()?;
        }
        let Head { value, index } = self.heads.pop()?;
        self.heads.extend(self.fillings[index].step().map(|value| Head { value, index }));
        Some(value)
    }
}

struct Head {
    value: Value,
    index: usize,
}

impl Ord for Head {
    fn cmp(&self, other: &Self) -> Ordering {
        other.value.order(&self.value)
    }
}

impl PartialOrd for Head {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Head {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Head {}

/// Counts through the ways to fill one shape's scalars so that their magnitudes have a given sum.
struct Filling {
    shape: Shape,
    ranges: Vec<(i128, i128)>,
    /// The least and greatest sum of magnitudes from each scalar onwards.
    sums_from: Vec<(u128, u128)>,
    numbers: Vec<i128>,
}

fn magnitudes((min, max): (i128, i128)) -> (u128, u128) {
    (0.clamp(min, max).unsigned_abs(), min.unsigned_abs().max(max.unsigned_abs()))
}

impl Filling {
    fn new(shape: Shape) -> Self {
        let mut ranges = Vec::new();
        shape.ranges(&mut ranges);
        let mut sums_from = vec![(0u128, 0u128); ranges.len() + 1];
        for (index, range) in ranges.iter().enumerate().rev() {
            let (least, most) = magnitudes(*range);
            let after = sums_from[index + 1];
            sums_from[index] = (after.0.saturating_add(least), after.1.saturating_add(most));
        }
        Self { shape, numbers: vec![0; ranges.len()], ranges, sums_from }
    }

    fn sums(&self) -> (u128, u128) {
        self.sums_from[0]
    }

    fn start(&mut self, sum: u128) -> Option<Value> {
        (self.sums().0..=self.sums().1).contains(&sum).then(|| self.fill_from(0, sum))
    }

    fn step(&mut self) -> Option<Value> {
        let mut sum = 0u128;
        for index in (0..self.numbers.len()).rev() {
            let number = self.numbers[index];
            let range = self.ranges[index];
            let magnitude = number.unsigned_abs();
            sum = sum.saturating_add(magnitude);
            if number > 0 && -number >= range.0 {
                self.numbers[index] = -number;
            } else if magnitude < magnitudes(range).1
                && sum - magnitude > self.sums_from[index + 1].0
            {
                self.set(index, magnitude + 1);
            } else {
                continue;
            }
            return Some(self.fill_from(index + 1, sum - self.numbers[index].unsigned_abs()));
        }
        None
    }

    fn fill_from(&mut self, first: usize, mut sum: u128) -> Value {
        for index in first..self.numbers.len() {
            let needed = sum.saturating_sub(self.sums_from[index + 1].1);
            let magnitude = magnitudes(self.ranges[index]).0.max(needed);
            self.set(index, magnitude);
            sum = sum.saturating_sub(magnitude);
        }
        self.shape.fill(&mut self.numbers.iter())
    }

    fn set(&mut self, index: usize, magnitude: u128) {
        let positive = i128::try_from(magnitude).ok().filter(|n| *n <= self.ranges[index].1);
        self.numbers[index] = positive.unwrap_or(0i128.wrapping_sub_unsigned(magnitude));
    }
}
