//! Every list of calls, cheapest first. A call costs one, and one more for each set of arguments
//! that is smaller than its own. So longer lists get their turn, however wide the bounds are.

use super::Smallest;
use crate::values::Value;
use crate::values::domain::CallBounds;

pub(super) struct SmallestCalls<'a> {
    bounds: &'a CallBounds,
    /// For each method, the arguments that are known so far, and the source of the later ones.
    arguments: Vec<(Vec<Value>, Smallest<'a>)>,
    /// The list that was handed out last.
    chosen: Vec<Choice>,
    /// What each list costs at present, and how much of that `chosen` leaves over.
    cost: usize,
    left: usize,
}

#[derive(Clone, Copy)]
struct Choice {
    method: usize,
    rank: usize,
}

impl<'a> SmallestCalls<'a> {
    pub fn new(bounds: &'a CallBounds) -> Self {
        let arguments = bounds.methods.iter().map(|own| (Vec::new(), Smallest::new(own))).collect();
        Self { bounds, arguments, chosen: Vec::new(), cost: bounds.len.min - 1, left: 0 }
    }

    pub fn gave_up(&self) -> bool {
        self.arguments.iter().any(|(_, later)| later.gave_up())
    }

    fn exists(&mut self, Choice { method, rank }: Choice) -> bool {
        let (known, later) = &mut self.arguments[method];
        known.extend(later.by_ref().take((rank + 1).saturating_sub(known.len())));
        rank < known.len()
    }

    /// The first choice for the next call, from this one on, that could lead to a whole list.
    fn first_from(&mut self, mut choice: Choice) -> Option<Choice> {
        let count = self.chosen.len() + 1;
        let methods = if count == 1 { 1 } else { self.arguments.len() };
        let most = self.left.checked_sub(1 + self.bounds.len.min.saturating_sub(count))?;
        let least = if Some(count) == self.bounds.len.max { most } else { 0 };
        while choice.method < methods {
            choice.rank = choice.rank.max(least);
            if choice.rank <= most && self.exists(choice) {
                return Some(choice);
            }
            choice = Choice { method: choice.method + 1, rank: 0 };
        }
        None
    }

    /// Moves to the next list of the present cost, if there is one.
    fn advance(&mut self) -> bool {
        let mut next = self.chosen.is_empty().then_some(Choice { method: 0, rank: 0 });
        loop {
            if let Some(choice) = next.and_then(|from| self.first_from(from)) {
                self.chosen.push(choice);
                self.left -= choice.rank + 1;
                if self.left == 0 {
                    return true;
                }
                next = Some(Choice { method: 1, rank: 0 });
            } else {
                let Some(last) = self.chosen.pop() else { return false };
                self.left += last.rank + 1;
                next = Some(Choice { rank: last.rank + 1, ..last });
            }
        }
    }
}

impl Iterator for SmallestCalls<'_> {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        if self.chosen.is_empty() || !self.advance() {
            self.cost += 1;
            self.left = self.cost;
            // Any list but the cheapest can be made one cheaper, so a cost with none is the end.
            self.advance().then_some(())?;
        }
        let call = |Choice { method, rank }: &Choice| {
            Value::tagged(*method, self.arguments[*method].0[*rank].clone())
        };
        Some(Value::List(self.chosen.iter().map(call).collect()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::inputs::{Smallest, boundary, count, random, smaller};
    use crate::values::Value;
    use crate::values::domain::{CallBounds, Domain, Len};
    use crate::values::rng::Rng;

    fn stack(min: usize, max: usize, greatest: i128) -> Domain {
        let number = || Domain::Tuple(vec![Domain::Int { min: 1, max: greatest, declared: true }]);
        let methods = vec![number(), number(), Domain::Tuple(Vec::new())];
        Domain::Calls(CallBounds { len: Len { min, max: Some(max) }, methods })
    }

    #[test]
    fn every_list_comes_once() {
        for (min, max, wanted) in [(1, 1, 3), (1, 4, 3 * (1 + 4 + 16 + 64)), (3, 4, 3 * (16 + 64))]
        {
            let domain = stack(min, max, 3);
            let all: Vec<Value> = Smallest::new(&domain).collect();
            assert!(all.iter().all(|calls| domain.allows(calls)));
            assert_eq!(all.iter().map(Value::to_toml).collect::<HashSet<_>>().len(), wanted);
            assert_eq!((all.len(), count(&domain)), (wanted, Some(wanted as u64)));
        }
    }

    #[test]
    fn wide_bounds_do_not_hold_back_longer_lists() {
        let domain = stack(1, 200, 1_000_000);
        assert!(Smallest::new(&domain).take(50).any(|calls| calls.items().len() == 5));
    }

    #[test]
    fn every_list_starts_with_its_only_constructor_and_shrinking_ends() {
        let domain = stack(2, 40, 1000);
        let drawn = (1..=100).map(|size| random(&domain, &mut Rng::new(size as u64), size));
        let edges = boundary(&domain);
        assert!([2, 40].iter().all(|len| edges.iter().any(|calls| calls.items().len() == *len)));
        for mut calls in drawn.chain(edges) {
            loop {
                let mut constructors = calls.items().iter().map(|call| call.tag() == 0);
                assert!(constructors.next().unwrap() && !constructors.any(|is| is), "{calls}");
                assert!(domain.allows(&calls), "{calls}");
                let Some(step) = smaller(&domain, &calls).next() else { break };
                calls = step;
            }
            assert_eq!(calls.items().len(), 2);
            assert_eq!(calls.items()[0].payload().items(), [Value::Int(1)]);
        }
    }
}
