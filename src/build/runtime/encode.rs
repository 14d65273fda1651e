//! Answers as bytes.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use super::channel::{ANSWER, HEADER_BYTES, MOST_ANSWER_BYTES, TOO_DEEP, TOO_LARGE};

/// One reply while it is written.
pub struct Reply {
    bytes: Vec<u8>,
    tag: u8,
    /// How many values of recursive types are open.
    depth: usize,
}

impl Default for Reply {
    fn default() -> Self {
        Self { bytes: vec![0; HEADER_BYTES], tag: ANSWER, depth: 0 }
    }
}

impl Reply {
    pub fn write<T: Encode + ?Sized>(&mut self, value: &T) {
        value.encode(self);
    }

    pub fn length(&mut self, len: usize) {
        self.write(&(len as u32));
    }

    /// Writes one node of a recursive type, unless `most_depth` of them are open already.
    pub fn node(&mut self, most_depth: usize, write: impl FnOnce(&mut Self)) {
        if self.depth == most_depth {
            self.restart(TOO_DEEP);
        } else if self.is_answer() {
            self.depth += 1;
            write(self);
            self.depth -= 1;
        }
    }

    /// Writes a set or a map in the order of its items' bytes, so that equal ones have equal bytes.
    fn keyed<T: Encode>(&mut self, items: impl ExactSizeIterator<Item = T>) {
        self.length(items.len());
        let start = self.bytes.len();
        let mut spans = Vec::with_capacity(items.len());
        for item in items {
            let before = self.bytes.len();
            self.write(&item);
            if !self.is_answer() {
                return;
            }
            spans.push((before - start) as u32..(self.bytes.len() - start) as u32);
        }
        let written = self.bytes.split_off(start);
        let bytes = |span: &std::ops::Range<u32>| &written[span.start as usize..span.end as usize];
        spans.sort_unstable_by_key(bytes);
        spans.iter().for_each(|span| self.bytes.extend_from_slice(bytes(span)));
    }

    /// Drops what was written and makes this a reply of another kind.
    pub fn restart(&mut self, tag: u8) {
        self.bytes.truncate(HEADER_BYTES);
        self.tag = tag;
    }

    /// Adds what another reply holds, or fails as that one has.
    pub fn append(&mut self, other: &Self) {
        match other.tag {
            ANSWER => self.put(&other.bytes[HEADER_BYTES..]),
            tag => self.restart(tag),
        }
    }

    pub fn is_answer(&self) -> bool {
        self.tag == ANSWER
    }

    pub fn frame(&mut self) -> &[u8] {
        let len = (self.bytes.len() - HEADER_BYTES) as u32;
        self.bytes[0] = self.tag;
        self.bytes[1..HEADER_BYTES].copy_from_slice(&len.to_le_bytes());
        &self.bytes
    }

    fn put(&mut self, bytes: &[u8]) {
        if self.bytes.len() + bytes.len() > HEADER_BYTES + MOST_ANSWER_BYTES {
            self.restart(TOO_LARGE);
        }
        if self.tag != TOO_LARGE {
            self.bytes.extend_from_slice(bytes);
        }
    }
}

pub trait Encode {
    fn encode(&self, reply: &mut Reply);

    /// Lists and trees are options too, but travel in their own way.
    fn encode_option(value: Option<&Self>, reply: &mut Reply) {
        reply.write(&value.is_some());
        if let Some(value) = value {
            reply.write(value);
        }
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Encode for $number {
            fn encode(&self, reply: &mut Reply) {
                reply.put(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

macro_rules! tuples {
    ($first:ident $($rest:ident)*) => {
        impl<$first: Encode, $($rest: Encode),*> Encode for ($first, $($rest),*) {
            #[expect(non_snake_case, reason = "each field is named after its type")]
            fn encode(&self, reply: &mut Reply) {
                let ($first, $($rest),*) = self;
                reply.write($first);
                $(reply.write($rest);)*
            }
        }
        tuples!($($rest)*);
    };
    () => {};
}
tuples!(A B C D E F G H I J K L);

impl Encode for () {
    fn encode(&self, _: &mut Reply) {}
}

impl Encode for bool {
    fn encode(&self, reply: &mut Reply) {
        reply.write(&u8::from(*self));
    }
}

impl Encode for char {
    fn encode(&self, reply: &mut Reply) {
        reply.write(&u32::from(*self));
    }
}

impl Encode for str {
    fn encode(&self, reply: &mut Reply) {
        reply.length(self.len());
        reply.put(self.as_bytes());
    }
}

impl Encode for String {
    fn encode(&self, reply: &mut Reply) {
        reply.write(self.as_str());
    }
}

impl<T: Encode> Encode for [T] {
    fn encode(&self, reply: &mut Reply) {
        reply.length(self.len());
        for item in self {
            if !reply.is_answer() {
                return;
            }
            reply.write(item);
        }
    }
}

impl<T: Encode> Encode for Vec<T> {
    fn encode(&self, reply: &mut Reply) {
        reply.write(self.as_slice());
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    fn encode(&self, reply: &mut Reply) {
        self.iter().for_each(|item| reply.write(item));
    }
}

impl<T: Encode> Encode for Option<T> {
    fn encode(&self, reply: &mut Reply) {
        T::encode_option(self.as_ref(), reply);
    }
}

impl<T: Encode, E: Encode> Encode for Result<T, E> {
    fn encode(&self, reply: &mut Reply) {
        match self {
            Ok(value) => reply.write(&(0u8, value)),
            Err(error) => reply.write(&(1u8, error)),
        }
    }
}

impl Encode for Ordering {
    fn encode(&self, reply: &mut Reply) {
        reply.write(&(*self as i8 + 1));
    }
}

impl<T: Encode> Encode for VecDeque<T> {
    fn encode(&self, reply: &mut Reply) {
        reply.length(self.len());
        self.iter().for_each(|item| reply.write(item));
    }
}

macro_rules! keyed {
    ($($name:ident<$($part:ident),*>)*) => {$(
        impl<$($part: Encode),*> Encode for $name<$($part),*> {
            fn encode(&self, reply: &mut Reply) {
                reply.keyed(self.iter());
            }
        }
    )*};
}
keyed!(HashSet<T> BTreeSet<T> HashMap<K, V> BTreeMap<K, V>);

impl Encode for Cow<'_, str> {
    fn encode(&self, reply: &mut Reply) {
        reply.write(&**self);
    }
}

impl<T: Encode + ?Sized> Encode for Box<T> {
    fn encode(&self, reply: &mut Reply) {
        reply.write(&**self);
    }
}

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, reply: &mut Reply) {
        reply.write(*self);
    }
}
