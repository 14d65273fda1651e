//! Calls and their answers, written as Rust.

use super::Interface;
use crate::kit::{Param, rust_code};
use crate::values::Value;
use crate::words::counted;

/// In a report, a longer value is cut short, and so is no longer Rust.
const MOST_VALUE_CHARS: usize = 60;
/// How many calls one line shows before it leaves some out.
const MOST_IN_A_NAME: usize = 8;
const MOST_IN_A_LINE: usize = 16;

impl Interface {
    /// One call, without a semicolon: `let mut s = MinStack::new()` or `s.push(3)`.
    pub fn statement(&self, call: &Value) -> String {
        self.statement_within(call, MOST_VALUE_CHARS)
    }

    pub fn statement_within(&self, call: &Value, most_chars: usize) -> String {
        let initial = self.name.chars().rfind(char::is_ascii_uppercase).unwrap_or('x');
        let variable = initial.to_ascii_lowercase();
        match call.tag() {
            0 => format!("let mut {variable} = {}::{}", self.name, self.call(call, most_chars)),
            _ => format!("{variable}.{}", self.call(call, most_chars)),
        }
    }

    /// The statements on one line, without the middle ones if they are many.
    pub fn one_line(&self, calls: &[Value]) -> String {
        let statement = |call| format!("{};", self.statement(call));
        let gap = |more| format!("/* {more} */");
        let line = abridged(calls, MOST_IN_A_LINE, statement, gap).join(" ");
        line.trim_end_matches(';').to_owned()
    }

    /// As in `new(), push(3), get_min()`.
    pub fn describe(&self, calls: &Value) -> String {
        let gap = |more| format!("… {more} …");
        abridged(calls.items(), MOST_IN_A_NAME, |call| self.call(call, MOST_VALUE_CHARS), gap)
            .join(", ")
    }

    /// What one call returned, as `{:?}` would print it.
    pub fn returned(&self, answer: &Value) -> String {
        answer.payload().brief_as(Some(&self.methods[answer.tag()].answer().ty), MOST_VALUE_CHARS)
    }

    fn call(&self, call: &Value, most_chars: usize) -> String {
        let method = &self.methods[call.tag()];
        let arguments = method.params.iter().zip(call.payload().items());
        let argument = |(param, value): (&Param, &Value)| match value.fits(most_chars) {
            true => rust_code::argument(param, value),
            false => value.brief(most_chars),
        };
        let arguments = Vec::from_iter(arguments.map(argument));
        format!("{}({})", method.name, arguments.join(", "))
    }
}

/// Each call as `each` makes it, with `gap` in place of the middle ones beyond `most`.
pub fn abridged<'c, C, T>(
    calls: &'c [C],
    most: usize,
    each: impl Fn(&'c C) -> T,
    gap: impl Fn(String) -> T,
) -> Vec<T> {
    if calls.len() <= most + 1 {
        return calls.iter().map(each).collect();
    }
    // The last calls say most about a failure.
    let (first, rest) = calls.split_at(most / 4);
    let (middle, last) = rest.split_at(calls.len() - most);
    let gap = gap(counted(middle.len(), "more call"));
    first.iter().map(&each).chain([gap]).chain(last.iter().map(&each)).collect()
}
