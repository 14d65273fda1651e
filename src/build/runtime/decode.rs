//! Inputs from their bytes.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;

use super::channel::HEADER_BYTES;
use super::encode::{Encode, Reply};

/// A copy of a value whose type need not be `Clone`.
pub fn copied<T: Decode + Encode>(value: &T) -> T {
    let mut reply = Reply::default();
    reply.write(value);
    Input(&reply.frame()[HEADER_BYTES..]).read()
}

pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn read<T: Decode>(&mut self) -> T {
        T::decode(self)
    }

    pub fn length(&mut self) -> usize {
        self.read::<u32>() as usize
    }

    fn take(&mut self, len: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(len);
        self.0 = rest;
        taken
    }
}

pub trait Decode: Sized {
    fn decode(input: &mut Input) -> Self;

    /// Lists and trees are options too, but travel in their own way.
    fn decode_option(input: &mut Input) -> Option<Self> {
        input.read::<bool>().then(|| input.read())
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Decode for $number {
            #[inline]
            fn decode(input: &mut Input) -> Self {
                let mut bytes = [0; size_of::<Self>()];
                bytes.copy_from_slice(input.take(size_of::<Self>()));
                Self::from_le_bytes(bytes)
            }
        }
    )*};
}
numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

macro_rules! tuples {
    ($(($($field:ident)*))*) => {$(
        impl<$($field: Decode),*> Decode for ($($field,)*) {
            fn decode(input: &mut Input) -> Self {
                ($(input.read::<$field>(),)*)
            }
        }
    )*};
}
tuples!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));
tuples!((A B C D E F G H I) (A B C D E F G H I J) (A B C D E F G H I J K) (A B C D E F G H I J K L));

impl Decode for bool {
    fn decode(input: &mut Input) -> Self {
        input.read::<u8>() == 1
    }
}

impl Decode for char {
    fn decode(input: &mut Input) -> Self {
        char::from_u32(input.read()).unwrap_or_default()
    }
}

impl Decode for String {
    fn decode(input: &mut Input) -> Self {
        let len = input.length();
        String::from_utf8_lossy(input.take(len)).into_owned()
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(input: &mut Input) -> Self {
        let len = input.length();
        let mut items = Vec::with_capacity(len);
        while items.len() < len {
            items.push(input.read());
        }
        items
    }
}

impl<T: Decode, const N: usize> Decode for [T; N] {
    fn decode(input: &mut Input) -> Self {
        std::array::from_fn(|_| input.read())
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(input: &mut Input) -> Self {
        T::decode_option(input)
    }
}

impl<T: Decode, E: Decode> Decode for Result<T, E> {
    fn decode(input: &mut Input) -> Self {
        if input.read() { Err(input.read()) } else { Ok(input.read()) }
    }
}

impl Decode for Ordering {
    fn decode(input: &mut Input) -> Self {
        input.read::<u8>().cmp(&1)
    }
}

impl Decode for () {
    fn decode(_: &mut Input) -> Self {}
}

impl<T: Decode> Decode for Box<T> {
    fn decode(input: &mut Input) -> Self {
        Box::new(input.read())
    }
}

/// Types that travel as a `Vec` or a `String` does.
macro_rules! converted {
    ($([$($generics:tt)*] $ty:ty, from $source:ty, by $convert:expr;)*) => {$(
        impl<$($generics)*> Decode for $ty {
            fn decode(input: &mut Input) -> Self {
                $convert(input.read::<$source>())
            }
        }
    )*};
}
converted! {
    [] Box<str>, from String, by Self::from;
    [] Cow<'_, str>, from String, by Self::from;
    [T: Decode] Box<[T]>, from Vec<T>, by Self::from;
    [T: Decode] VecDeque<T>, from Vec<T>, by Self::from;
    [T: Decode + Hash + Eq] HashSet<T>, from Vec<T>, by Self::from_iter;
    [T: Decode + Ord] BTreeSet<T>, from Vec<T>, by Self::from_iter;
    [K: Decode + Hash + Eq, V: Decode] HashMap<K, V>, from Vec<(K, V)>, by Self::from_iter;
    [K: Decode + Ord, V: Decode] BTreeMap<K, V>, from Vec<(K, V)>, by Self::from_iter;
}

// A reference inside another type, as in `Vec<&str>`, has no owner, so what it points to is leaked.
impl Decode for &str {
    fn decode(input: &mut Input) -> Self {
        input.read::<String>().leak()
    }
}

impl<'a, T: Decode + 'a> Decode for &'a [T] {
    fn decode(input: &mut Input) -> Self {
        input.read::<Vec<T>>().leak()
    }
}

impl<'a, T: Decode + 'a> Decode for &'a T {
    fn decode(input: &mut Input) -> Self {
        Box::leak(Box::new(input.read()))
    }
}
