//! Makes a list of calls on one value.
//!
//! An input is a `u32` count of calls, then for each a byte with the index of its method, and its
//! arguments. The first call is to the constructor, whose index is 0. The answer has the same form,
//! with what each call returned in place of its arguments.

use std::panic::{self, AssertUnwindSafe};

use super::decode::{Decode, Input};
use super::encode::{Encode, Reply};

/// How many calls may be repeated in order to start afresh after each illegal one. Kits store
/// seeds, and this decides which calls they give, so it must never change.
const MOST_REPEATED: usize = 200_000;

/// The rest of an input, still encoded, so that each call's arguments exist only while it runs.
pub struct Calls(Vec<u8>);

impl Decode for Calls {
    fn decode(input: &mut Input) -> Self {
        Self(std::mem::take(&mut input.0).to_vec())
    }
}

/// What each call returned or, in a generator, what each is given.
#[derive(Default)]
pub struct Recording {
    count: usize,
    written: Reply,
}

impl Recording {
    pub fn push(&mut self, method: u8, value: &impl Encode) {
        if self.written.is_answer() {
            self.written.write(&(method, value));
            self.count += 1;
        }
    }
}

impl Encode for Recording {
    fn encode(&self, reply: &mut Reply) {
        reply.length(self.count);
        reply.append(&self.written);
    }
}

/// `call` is given the index of a method. After a panic, the payload is the answers so far.
pub fn run<T>(
    calls: Calls,
    new: impl Fn(&mut Input) -> T,
    call: impl Fn(&mut T, u8, &mut Input, &mut Recording),
) -> Recording {
    let mut answers = Recording::default();
    let finished = attempt(|| {
        let mut input = Input(&calls.0);
        let count = input.length();
        let constructor: u8 = input.read();
        let mut value = new(&mut input);
        answers.push(constructor, &());
        for _ in 1..count {
            call(&mut value, input.read(), &mut input, &mut answers);
        }
    });
    match finished {
        Some(()) => answers,
        None => panic::resume_unwind(Box::new(answers)),
    }
}

/// The calls to leave out so that none of the others panics, and the message, file and line of the
/// first panic.
pub fn illegal<T>(
    calls: Vec<Vec<u8>>,
    new: impl Fn(&mut Input) -> T,
    call: impl Fn(&mut T, u8, &mut Input, &mut Recording),
) -> (Vec<bool>, [String; 4]) {
    let mut is_illegal = vec![false; calls.len()];
    let mut first_panic = None;
    let mut repeated = 0;
    let mut is_clean = false;
    while !is_clean {
        let Some(mut value) = attempt(|| new(&mut Input(&calls[0][1..]))) else {
            return (vec![true; calls.len()], super::serve::take_panic());
        };
        is_clean = true;
        for (index, bytes) in calls.iter().enumerate().skip(1) {
            let mut input = Input(bytes);
            let make = || call(&mut value, input.read(), &mut input, &mut Recording::default());
            if is_illegal[index] || attempt(make).is_some() {
                continue;
            }
            is_illegal[index] = true;
            is_clean = false;
            first_panic.get_or_insert(super::serve::take_panic());
            // The panic may have left the value half changed. In a long list, starting afresh each
            // time is too slow, so the rest are tried on it anyway, and the next pass checks them.
            if repeated < MOST_REPEATED {
                repeated += index;
                break;
            }
        }
        attempt(|| drop(value));
    }
    (is_illegal, first_panic.unwrap_or_default())
}

fn attempt<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}
