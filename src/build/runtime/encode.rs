//! Answers as bytes.

use super::channel::{ANSWER, HEADER_BYTES, MOST_ANSWER_BYTES, TOO_LARGE};

/// One reply while it is written.
pub struct Reply {
    bytes: Vec<u8>,
    tag: u8,
}

impl Default for Reply {
    fn default() -> Self {
        Self { bytes: vec![0; HEADER_BYTES], tag: ANSWER }
    }
}

impl Reply {
    pub fn write<T: Encode + ?Sized>(&mut self, value: &T) {
        value.encode(self);
    }

    pub fn length(&mut self, len: usize) {
        self.write(&(len as u32));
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

impl<T: Encode + ?Sized> Encode for &T {
    fn encode(&self, reply: &mut Reply) {
        reply.write(*self);
    }
}
