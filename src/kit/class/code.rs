//! Calls and their answers, written as Rust.

use super::Interface;
use crate::kit::{Param, Passing};
use crate::values::{Type, Value};
use crate::words::counted;

/// A longer value is cut short, and so is no longer Rust.
const MOST_VALUE_CHARS: usize = 60;
/// How many calls one line shows before it leaves some out.
const MOST_IN_A_NAME: usize = 8;
const MOST_IN_A_LINE: usize = 16;

impl Interface {
    /// One call, without a semicolon: `let mut s = MinStack::new()` or `s.push(3)`.
    pub fn statement(&self, call: &Value) -> String {
        let initial = self.name.chars().rfind(char::is_ascii_uppercase).unwrap_or('x');
        let variable = initial.to_ascii_lowercase();
        match call.tag() {
            0 => format!("let mut {variable} = {}::{}", self.name, self.call(call)),
            _ => format!("{variable}.{}", self.call(call)),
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
        abridged(calls.items(), MOST_IN_A_NAME, |call| self.call(call), gap).join(", ")
    }

    /// What one call returned, as `{:?}` would print it.
    pub fn returned(&self, answer: &Value) -> String {
        literal(&self.methods[answer.tag()].answer().ty, answer.payload(), Spelling::PRINTED)
    }

    fn call(&self, call: &Value) -> String {
        let method = &self.methods[call.tag()];
        let arguments = method.params.iter().zip(call.payload().items());
        let arguments: Vec<String> =
            arguments.map(|(param, value)| argument(param, value)).collect();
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

/// What goes before a list and after a string.
#[derive(Clone, Copy)]
struct Spelling {
    list: &'static str,
    string: &'static str,
}

impl Spelling {
    const PRINTED: Self = Self { list: "", string: "" };
}

fn argument(param: &Param, value: &Value) -> String {
    let declared = param.declared.as_str();
    let string = if declared.contains("String") { ".to_string()" } else { "" };
    let code = literal(&param.typed.ty, value, Spelling { list: "vec!", string });
    match param.passing {
        Passing::Owned => code,
        _ if param.typed.ty == Type::Str && string.is_empty() => code,
        _ if declared.ends_with(']') => format!("&{}", code.trim_start_matches("vec!")),
        _ => format!("&{code}"),
    }
}

fn literal(ty: &Type, value: &Value, spelling: Spelling) -> String {
    let joined = |types: &mut dyn Iterator<Item = &Type>| {
        let items = types.zip(value.items()).map(|(ty, item)| literal(ty, item, spelling));
        Vec::from_iter(items).join(", ")
    };
    match (ty, value) {
        (Type::Option(_), Value::None) => "None".to_owned(),
        (Type::Option(inner), _) => format!("Some({})", literal(inner, value, spelling)),
        _ if !value.fits(MOST_VALUE_CHARS) => value.brief(MOST_VALUE_CHARS),
        (_, Value::Char(c)) => format!("{c:?}"),
        (_, Value::Str(text)) => format!("{text:?}{}", spelling.string),
        (Type::List(item), _) => {
            format!("{}[{}]", spelling.list, joined(&mut std::iter::repeat(&**item)))
        }
        (Type::Array(item, _), _) => format!("[{}]", joined(&mut std::iter::repeat(&**item))),
        (Type::Tuple(fields), _) => {
            format!("({}{})", joined(&mut fields.iter()), if fields.len() == 1 { "," } else { "" })
        }
        _ => value.brief(MOST_VALUE_CHARS),
    }
}
