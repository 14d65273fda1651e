//! Runs one of an instructor's `#[test]`s, and tells a failed assertion from any other panic.

use std::fmt::Debug;
use std::panic;
use std::process::ExitCode;

use super::encode::Reply;
use super::serve;

/// A value that is longer than this on one line is laid out on several.
const MOST_IN_LINE: usize = 60;
const MOST_VALUE_CHARS: usize = 1 << 18;

/// Alive while a failed assertion panics. It holds the two values of an `assert_eq!`.
///
/// It speaks when it is dropped, and not before the panic, so that `assert!` works in a `const`.
pub struct Assertion(pub Option<[String; 2]>);

impl Drop for Assertion {
    fn drop(&mut self) {
        serve::blame_assertion(self.0.take());
    }
}

impl Assertion {
    #[cold]
    pub fn unequal(left: &dyn Debug, right: &dyn Debug) -> Self {
        let mut sides = [format!("{left:?}"), format!("{right:?}")];
        if sides.iter().any(|side| side.len() > MOST_IN_LINE) {
            sides = [format!("{left:#?}"), format!("{right:#?}")];
        }
        Self(Some(sides.map(|side| side.chars().take(MOST_VALUE_CHARS).collect())))
    }
}

/// What a test may return.
pub trait Returned {
    /// Panics unless it is a success.
    fn check(self);
}

impl Returned for () {
    fn check(self) {}
}

impl Returned for ExitCode {
    fn check(self) {
        if self != Self::SUCCESS {
            fail(&format!("the test returned {self:?}"));
        }
    }
}

impl<T: Returned, E: Debug> Returned for Result<T, E> {
    fn check(self) {
        match self {
            Ok(returned) => returned.check(),
            Err(error) => fail(&format!("the test returned Err({error:?})")),
        }
    }
}

pub fn should_return<T: Returned>(test: fn() -> T) {
    test().check();
}

pub fn should_panic(test: fn(), expected: &str) {
    let Err(payload) = panic::catch_unwind(test) else {
        fail("the test should panic, but it returned");
    };
    let message = serve::message_of(&*payload);
    // An unwritten function has not earned the point.
    if message.starts_with("not yet implemented") {
        panic::resume_unwind(payload);
    }
    if !message.contains(expected) {
        fail(&format!("the panic should say {expected:?}, but it said {message:?}"));
    }
}

fn fail(message: &str) -> ! {
    let _failed = Assertion(None);
    panic!("{message}");
}

/// Runs the test that `name` names. The answer is empty: a reply that is no panic is the pass.
pub fn run(tests: &[(&str, fn())], name: &[u8], _: &mut Reply) {
    match tests.iter().find(|(known, _)| known.as_bytes() == name) {
        Some((_, test)) => test(),
        None => panic!("there is no such test"),
    }
}
