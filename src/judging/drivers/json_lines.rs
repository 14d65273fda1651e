//! A whole program that stands in for a function: it reads one JSON value a line, one for each
//! parameter, and prints the answer as JSON.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::process::Process;
use super::streams::read_output;
use super::{Driver, Reply, Run};
use crate::blob::Blob;
use crate::build::runtime::channel::MOST_ANSWER_BYTES;
use crate::cancel::Cancel;
use crate::digest::Digest;
use crate::error::{Context, Result};
use crate::judging::Failure;
use crate::kit::literal::{self, LazyJson};
use crate::kit::{Function, Limits};
use crate::values::{Type, wire};
use crate::words::clipped;

/// For one array or object inside a set, a map, a struct or an enum, since those are read whole.
const MOST_PARTS: usize = 4 << 20;

pub struct JsonLines<'a> {
    pub process: Process<'a>,
    pub function: &'a Function,
}

impl Driver for JsonLines<'_> {
    fn key(&self) -> Digest {
        self.process.program.key
    }

    fn run(&self, input: &Blob, limits: Limits, cancel: Cancel) -> Result<Run> {
        let mut lines = Vec::new();
        for value in self.function.decode_input(input).items() {
            serde_json::to_writer(&mut lines, value).doing("write an input as JSON")?;
            lines.push(b'\n');
        }
        let output_kib = limits.output_kib + (MOST_ANSWER_BYTES >> 10) as u64;
        let ended = self.process.run(&lines.into(), Limits { output_kib, ..limits }, cancel)?;
        let printed = ended.captured.stderr.size();
        let answer_bytes = ended.captured.stdout.size();
        let Run { reply, mut usage, thread_crash, .. } = read_output(&self.process, ended);
        let reply = match reply {
            _ if printed > limits.output_kib << 10 => Err(Failure::Output(limits.output_kib)),
            _ if answer_bytes > MOST_ANSWER_BYTES as u64 => Err(Failure::AnswerTooLarge),
            Err(failure) => Err(failure),
            Ok(json) => encoded(self.function.answer_type(), &json.bytes()?)
                .map_err(|wrong| thread_crash.unwrap_or(wrong)),
        };
        if reply.is_ok() {
            // It is shown as the answer.
            usage.stdout.clear();
        }
        Ok(Run::new(reply, usage))
    }
}

/// Goes straight to the wire format, as a tree of JSON values would take many times the memory.
fn encoded(ty: &Type, printed: &[u8]) -> Reply {
    let mut parser = serde_json::Deserializer::from_slice(printed);
    let mut bytes = Vec::new();
    let parsed =
        Answer { ty, out: &mut bytes }.deserialize(&mut parser).and_then(|()| parser.end());
    let why = match parsed {
        _ if bytes.len() > MOST_ANSWER_BYTES => return Err(Failure::AnswerTooLarge),
        Ok(()) if wire::decode(ty, &bytes, 0).is_some() => return Ok(bytes.into()),
        Ok(()) => "the answer is not a tree: a `null` node cannot have children".to_owned(),
        Err(_) if printed.trim_ascii().is_empty() => {
            "nothing was printed; print the answer as JSON".to_owned()
        }
        Err(error) if error.is_data() => {
            format!("the output does not fit the signature: {}", clipped(&error.to_string(), 300))
        }
        Err(error) => format!(
            "the output is not one JSON value ({error}); anything else belongs on standard error"
        ),
    };
    Err(Failure::Wrong(why))
}

struct Answer<'a> {
    ty: &'a Type,
    out: &'a mut Vec<u8>,
}

impl<'de> DeserializeSeed<'de> for Answer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        match self.ty {
            Type::Option(_) => parser.deserialize_option(self),
            Type::List(_) | Type::Array(..) | Type::Tuple(_) | Type::LinkedList | Type::Tree => {
                parser.deserialize_any(self)
            }
            whole => {
                let text: &RawValue = de::Deserialize::deserialize(parser)?;
                let has_parts = matches!(whole, Type::Keyed(_) | Type::Named(_));
                let json = LazyJson::new(text, if has_parts { MOST_PARTS } else { 0 });
                let value = literal::read(whole, &json);
                let value = value.map_err(|mismatch| de::Error::custom(mismatch.unnamed()))?;
                wire::append(whole, &value, self.out);
                Ok(())
            }
        }
    }
}

impl<'de> Visitor<'de> for Answer<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.ty.described())
    }

    fn visit_none<E>(self) -> Result<(), E> {
        self.out.push(0);
        Ok(())
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        self.out.push(1);
        let ty = if let Type::Option(inner) = self.ty { inner } else { self.ty };
        Answer { ty, ..self }.deserialize(parser)
    }

    /// An empty linked list or tree is often `null`.
    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        if !matches!(self.ty, Type::LinkedList | Type::Tree) {
            return Err(E::invalid_type(de::Unexpected::Unit, &self));
        }
        self.out.extend([0; 4]);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let slot = Type::Option(Box::new(Type::NODE_VALUE));
        let fixed = match self.ty {
            Type::Tuple(fields) => Some(fields.len()),
            Type::Array(_, len) => Some(*len),
            _ => None,
        };
        let start = self.out.len();
        self.out.extend(fixed.is_none().then_some([0; 4]).into_iter().flatten());
        // How many items count, and where they end. A tree's trailing gaps do not.
        let mut count = 0;
        let mut kept = (0, self.out.len());
        while fixed != Some(count) {
            let ty = match self.ty {
                Type::Tuple(fields) => &fields[count],
                other => other.item().unwrap_or(&slot),
            };
            let before = self.out.len();
            if items.next_element_seed(Answer { ty, out: self.out })?.is_none() {
                break;
            }
            count += 1;
            if *self.ty != Type::Tree || self.out[before] != 0 {
                kept = (count, self.out.len());
            }
            if self.out.len() > MOST_ANSWER_BYTES {
                return Err(de::Error::custom("too large"));
            }
        }
        match fixed {
            Some(len) if count < len || items.next_element::<de::IgnoredAny>()?.is_some() => {
                return Err(de::Error::custom(format!("an array must have {len} items")));
            }
            Some(_) => {}
            None => self.out[start..start + 4].copy_from_slice(&(kept.0 as u32).to_le_bytes()),
        }
        self.out.truncate(kept.1);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::Signature;

    fn read(returns: &str, printed: &str) -> Option<String> {
        let signature = Signature::parse(&format!("fn f() -> {returns}")).unwrap();
        let ty = &signature.answer().ty;
        Some(
            wire::decode_whole(ty, &encoded(ty, printed.as_bytes()).ok()?.bytes().unwrap())
                .unwrap()
                .to_string(),
        )
    }

    #[test]
    fn an_answer_is_exactly_one_value_of_the_right_type() {
        let tree = "Option<Rc<RefCell<TreeNode>>>";
        let list = "Option<Box<ListNode>>";
        let most = u128::MAX.to_string();
        for (returns, printed, wanted) in [
            ("i32", " -4\r\n", Some("-4")),
            ("u128", &most, Some(most.as_str())),
            ("f64", "2", Some("2.0")),
            ("f64", "\"inf\"", Some("inf")),
            (
                "Vec<(char, Option<bool>)>",
                "[\n[\"a\", null],\n[\"\\u00e9\", true]]",
                Some("[[\"a\", null], [\"é\", true]]"),
            ),
            ("[Vec<u8>; 2]", "[[], [1]]", Some("[[], [1]]")),
            (tree, "[1, null, 2, null, null]", Some("[1, null, 2]")),
            (list, "null", Some("[]")),
            ("HashMap<char, u8>", r#"{"b": 1, "a": 2}"#, Some("{'a': 2, 'b': 1}")),
            ("Result<(), String>", r#"{"Ok": null}"#, Some("Ok(())")),
            ("BTreeSet<u8>", "[1, 1]", None),
            (tree, "[null, 1]", None),
            ("i32", "", None),
            ("i32", "4 4", None),
            ("i32", "4.0", None),
            ("i32", "\"4\"", None),
            ("i32", "4294967300", None),
            ("f64", "NaN", None),
            ("bool", "True", None),
            ("Vec<i32>", "null", None),
            ("(i32, i32)", "[1]", None),
            ("(i32, i32)", "[1, 2, 3]", None),
        ] {
            assert_eq!(read(returns, printed).as_deref(), wanted, "{returns} {printed}");
        }
    }
}
