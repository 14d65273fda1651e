//! JSON that is parsed one level at a time, as it is read. It keeps an integer's digits, which may be
//! more than `serde_json` holds, and may nest more deeply than that allows.

use std::cell::OnceCell;
use std::fmt;

use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Literal, Written};

pub struct LazyJson<'a> {
    text: &'a str,
    /// An array or an object with more parts than this is not parsed, and fits no type.
    most_parts: usize,
    parsed: OnceCell<Box<Parsed<'a>>>,
}

enum Parsed<'a> {
    Array(Vec<LazyJson<'a>>),
    Object(Vec<(String, LazyJson<'a>)>),
    Plain(serde_json::Value),
    Unfit(&'static str),
}

impl<'a> LazyJson<'a> {
    pub fn new(json: &'a RawValue, most_parts: usize) -> Self {
        Self { text: json.get(), most_parts, parsed: OnceCell::new() }
    }

    fn parse(&self) -> Parsed<'a> {
        let mut parser = serde_json::Deserializer::from_str(self.text);
        let parts = Parts(self.most_parts);
        match self.text.as_bytes() {
            [b'[', ..] => parser.deserialize_seq(parts).unwrap_or(Parsed::Unfit("an array")),
            [b'{', ..] => parser.deserialize_map(parts).unwrap_or(Parsed::Unfit("an object")),
            _ => {
                serde_json::from_str(self.text).map_or(Parsed::Unfit("out of range"), Parsed::Plain)
            }
        }
    }
}

impl Literal for LazyJson<'_> {
    fn written(&self) -> Written<'_, Self> {
        if self.text.bytes().all(|byte| b"-0123456789".contains(&byte)) {
            return Written::Int { digits: self.text.into(), radix: 10 };
        }
        match &**self.parsed.get_or_init(|| self.parse().into()) {
            Parsed::Array(items) => Written::Array(items),
            Parsed::Object(pairs) if pairs.is_empty() => Written::Nothing,
            Parsed::Object(pairs) => {
                Written::Table(pairs.iter().map(|(key, value)| (key.as_str(), value)).collect())
            }
            Parsed::Plain(serde_json::Value::Null) => Written::Nothing,
            Parsed::Plain(serde_json::Value::String(text)) => Written::Str(text),
            Parsed::Plain(serde_json::Value::Bool(flag)) => Written::Bool(*flag),
            Parsed::Plain(number) => Written::Float(number.as_f64().unwrap_or(f64::NAN)),
            Parsed::Unfit(what) => Written::Other((*what).to_owned()),
        }
    }

    fn is_empty_object(&self) -> bool {
        self.text.starts_with('{') && matches!(self.written(), Written::Nothing)
    }
}

/// Reads at most this many.
struct Parts(usize);

impl Parts {
    fn collect<T, E: Error>(
        &self,
        mut next: impl FnMut() -> Result<Option<T>, E>,
    ) -> Result<Vec<T>, E> {
        let all = std::iter::from_fn(|| next().transpose()).take(self.0.saturating_add(1));
        let parts = all.collect::<Result<Vec<T>, E>>()?;
        if parts.len() > self.0 { Err(E::custom("too many parts")) } else { Ok(parts) }
    }
}

impl<'a> Visitor<'a> for Parts {
    type Value = Parsed<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Parsed<'a>, A::Error> {
        let next = || Ok(items.next_element()?.map(|json| LazyJson::new(json, self.0)));
        self.collect(next).map(Parsed::Array)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut pairs: A) -> Result<Parsed<'a>, A::Error> {
        let next = || Ok(pairs.next_entry()?.map(|(key, json)| (key, LazyJson::new(json, self.0))));
        self.collect(next).map(Parsed::Object)
    }
}
