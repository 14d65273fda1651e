//! What a handout keeps in place of a large answer: enough to tell a right answer from a wrong one,
//! and to say roughly where a wrong one goes wrong.
//!
//! Handouts store these, so the fingerprint of an answer must never change.

use std::io::{self, BufRead, Write};

use super::formats::Fingerprint;
use super::{Compare, Kind, Problem, Shown};
use crate::blob::Blob;
use crate::digest::{Digest, Hasher};
use crate::error::{Context, Result};
use crate::values::Type;
use crate::values::compare::Order;
use crate::values::encoded::{self, Items};
use crate::values::tokens::{Rules, is_space};
use crate::words::{counted, grouped};

/// An answer is hashed in this many parts, each of which keeps this many digits.
const PARTS: usize = 32;
const PART_DIGITS: usize = 6;
const START_BYTES: u64 = 200;

/// A comparison under which all the right answers to one input have the same fingerprint.
#[derive(Clone, Copy)]
pub enum Exact<'a> {
    Values(&'a Type, Order),
    Tokens(Rules),
}

impl<'a> Exact<'a> {
    /// Absent if a checker decides, or if an answer need only be close.
    pub fn of(problem: &'a Problem, flags: &[String]) -> Option<Self> {
        if let Kind::Stdio(stdio) = &*problem.kind {
            let rules = stdio.rules(flags);
            let is_exact = problem.notation().checker().is_none() && !rules.has_tolerance();
            return is_exact.then_some(Self::Tokens(rules));
        }
        let function = problem.function()?;
        let Compare::Values(comparison) = function.compare else { return None };
        let ty = function.answer_type();
        // Only the lists that an answer is directly made of are hashed in any order.
        let has_several_encodings = |ty: &Type| match ty {
            Type::Keyed(_) | Type::Named(_) => !comparison.is_equality(),
            _ => matches!(ty, Type::Float(_) | Type::Calls(_)),
        };
        (!ty.contains(&has_several_encodings)).then_some(Self::Values(ty, comparison.order))
    }

    pub fn fingerprint(self, answer: &Blob) -> Result<Fingerprint> {
        let items = self.hash(answer, u64::MAX)?.items;
        let (sha256, parts) = self.hash(answer, items)?.finish();
        let start = match self {
            Self::Values(ty, _) => encoded::outline(ty, &answer.bytes()?),
            Self::Tokens(_) => String::from_utf8_lossy(&answer.part(0..START_BYTES)?).into_owned(),
        };
        Ok(Fingerprint { sha256, bytes: answer.size(), items, parts, start })
    }

    /// Why an answer is wrong, if it is.
    pub fn difference(self, expected: &Fingerprint, answer: &Blob) -> Result<Option<String>> {
        let hashed = self.hash(answer, expected.items)?;
        let Hashing { items, items_per_part, .. } = hashed;
        let (sha256, parts) = hashed.finish();
        if items == expected.items && sha256 == expected.sha256 {
            return Ok(None);
        }
        let unit = self.unit();
        let mut why = match items == expected.items {
            true => "the answer is wrong".to_owned(),
            false => {
                let has = counted(items as usize, unit);
                format!("the answer has {has}, but should have {}", grouped(expected.items))
            }
        };
        let [ours, theirs] =
            [&expected.parts, &parts].map(|all| all.as_bytes().chunks(PART_DIGITS));
        let right = ours.zip(theirs).take_while(|(a, b)| a == b).count() as u64 * items_per_part;
        if self.is_in_order() && expected.items > 1 && items > 0 && right < expected.items {
            let next = grouped(items_per_part.min(expected.items - right));
            why += &match right {
                0 => format!("; it first differs among its first {next} {unit}s"),
                _ => format!(
                    "; it starts with {}, and first differs among the next {next}",
                    counted(right as usize, &format!("right {unit}"))
                ),
            };
        }
        Ok(Some(why + ". The expected answer is large, so this kit has only a digest of it."))
    }

    /// What can be shown of the answer that has this fingerprint.
    pub fn show(self, Fingerprint { start, bytes, .. }: &Fingerprint) -> Shown {
        match self {
            Self::Values(..) => Shown::Outline(start.clone()),
            Self::Tokens(_) => Shown::Text(format!("{start}\n[… {} bytes in all]", grouped(bytes))),
        }
    }

    fn is_in_order(self) -> bool {
        !matches!(self, Self::Values(_, Order::Outer | Order::Deep))
    }

    fn unit(self) -> &'static str {
        match self {
            Self::Values(Type::Str, _) => "character",
            Self::Values(..) => "item",
            Self::Tokens(_) => "token",
        }
    }

    fn hash(self, answer: &Blob, expected_items: u64) -> Result<Hashing> {
        let mut hashing = Hashing::for_items(expected_items);
        match self {
            Self::Values(ty, order) => hashing.add_value(ty, order, &answer.bytes()?),
            Self::Tokens(rules) => answer
                .open()
                .and_then(|text| hashing.add_tokens(rules, text))
                .doing("read an output")?,
        }
        Ok(hashing)
    }
}

struct Hashing {
    /// The last part takes whatever comes after the expected end.
    parts: [Hasher; PARTS],
    items_per_part: u64,
    items: u64,
}

impl Hashing {
    fn for_items(expected: u64) -> Self {
        let items_per_part = expected.div_ceil(PARTS as u64).max(1);
        Self { parts: Default::default(), items_per_part, items: 0 }
    }

    /// Adds bytes to the current item.
    fn add(&mut self, bytes: &[u8]) {
        let part = (self.items / self.items_per_part).min(PARTS as u64 - 1);
        let _ = self.parts[part as usize].write_all(bytes);
    }

    fn add_item(&mut self, bytes: &[u8]) {
        self.add(bytes);
        self.items += 1;
    }

    fn add_value(&mut self, ty: &Type, order: Order, bytes: &[u8]) {
        match (Items::of(ty, bytes), encoded::text(ty, bytes)) {
            (Some(items), _) if order == Order::Exact => items.for_each(|item| self.add_item(item)),
            (Some(items), _) => self.add_in_any_order(items, order),
            (_, Some(text)) => {
                text.chars().for_each(|c| self.add_item(c.encode_utf8(&mut [0; 4]).as_bytes()))
            }
            _ => self.add_item(bytes),
        }
    }

    /// Adds up the items' hashes, which needs no sorting and so no memory.
    fn add_in_any_order(&mut self, items: Items, order: Order) {
        let ty = items.ty;
        let mut sums = [0u128; 2];
        let mut count = 0;
        for item in items {
            let sorted = (order == Order::Deep).then(|| encoded::sorted_deeply(ty, item)).flatten();
            let digest = Digest::of(sorted.as_deref().unwrap_or(item));
            for (sum, half) in sums.iter_mut().zip(digest.0.as_chunks().0) {
                *sum = sum.wrapping_add(u128::from_le_bytes(*half));
            }
            count += 1;
        }
        self.add(sums.map(u128::to_le_bytes).as_flattened());
        self.items = count;
    }

    fn add_tokens(&mut self, rules: Rules, mut text: impl BufRead) -> io::Result<()> {
        let mut is_in_token = false;
        let mut run = Vec::new();
        loop {
            let block = text.fill_buf()?;
            let Some(first) = block.first() else { break };
            let is_gap = is_space(*first);
            run.clear();
            run.extend(block.iter().take_while(|byte| is_space(**byte) == is_gap));
            text.consume(run.len());
            if is_gap && is_in_token {
                self.add_item(b"\n");
            }
            is_in_token = !is_gap;
            if !rules.case_sensitive {
                run.make_ascii_lowercase();
            }
            if is_in_token || rules.space_change_sensitive {
                self.add(&run);
            }
        }
        if is_in_token {
            self.add_item(b"\n");
        }
        Ok(())
    }

    /// The hash of the whole, and the start of each part's.
    fn finish(self) -> (String, String) {
        let parts = self.parts.map(Hasher::finish);
        let short = parts.iter().map(|part| part.to_string()[..PART_DIGITS].to_owned());
        (Digest::of_parts(parts).to_string(), short.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::compare::Comparison;
    use crate::values::rng::Rng;
    use crate::values::{Value, wire};

    fn agrees(exact: Exact, expected: &[u8], actual: &[u8]) -> bool {
        let fingerprint = exact.fingerprint(&expected.to_vec().into()).unwrap();
        exact.difference(&fingerprint, &actual.to_vec().into()).unwrap().is_none()
    }

    /// Handouts store these, so they are never to be updated.
    #[test]
    fn fingerprints_stay_the_same() {
        let ty = Type::List(Box::new(Type::NODE_VALUE));
        let list = wire::encode(&ty, &Value::List((0..100).map(Value::Int).collect()));
        let hashes = [
            (Exact::Values(&ty, Order::Exact), list.clone()),
            (Exact::Values(&ty, Order::Outer), list),
            (Exact::Tokens(Rules::default()), b" One two\n3".into()),
        ]
        .map(|(exact, answer)| exact.fingerprint(&answer.into()).unwrap().sha256[..12].to_owned());
        assert_eq!(hashes, ["5bc832a8941e", "ec8dcb0b685b", "bcf0ccc25214"]);
    }

    #[test]
    fn a_fingerprint_accepts_just_what_the_token_comparison_does() {
        let mut rng = Rng::new(1);
        let mut text = || Vec::from_iter((0..rng.between(0, 4)).map(|_| *rng.pick(b"aA \n")));
        for flags in [&[][..], &["case_sensitive".into()], &["space_change_sensitive".into()]] {
            let rules = Rules::parse(flags).unwrap();
            for _ in 0..1500 {
                let [expected, actual] = [text(), text()];
                let is_right = rules.mismatch(&expected[..], &actual[..]).unwrap().is_none();
                let exact = Exact::Tokens(rules);
                assert_eq!(agrees(exact, &expected, &actual), is_right, "{expected:?} {actual:?}");
            }
        }
    }

    #[test]
    fn a_fingerprint_accepts_just_what_comparing_values_does() {
        let ty = Type::List(Box::new(Type::List(Box::new(Type::Bool))));
        let mut rng = Rng::new(1);
        let row = |rng: &mut Rng| {
            Value::List((0..rng.between(1, 2)).map(|_| Value::Bool(rng.chance(50))).collect())
        };
        let mut rows = || Value::List((0..rng.between(1, 2)).map(|_| row(&mut rng)).collect());
        for order in [Order::Exact, Order::Outer, Order::Deep] {
            let comparer =
                Comparison { order, tolerance: 0.0, any_error: false }.for_type(&ty).unwrap();
            for _ in 0..1000 {
                let pair = [rows(), rows()];
                let is_right = comparer.difference(&pair[0], &pair[1]).is_none();
                let [expected, actual] = pair.each_ref().map(|value| wire::encode(&ty, value));
                let exact = Exact::Values(&ty, order);
                assert_eq!(agrees(exact, &expected, &actual), is_right, "{pair:?}");
            }
        }
    }
}
