//! An input or an answer in the form that reports show.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use serde::{Serialize, Serializer};

use super::{Interface, Notation, Problem, Signature, Test, arguments};
use crate::blob::Blob;
use crate::values::compare::Comparison;
use crate::values::{Type, Value};
use crate::words::{clipped, shell_quoted};

#[derive(Clone)]
pub enum Shown {
    /// A value for each parameter.
    Arguments(Arc<Signature>, Value),
    Answer {
        value: Value,
        ty: Type,
        /// Absent if a checker decides.
        comparison: Option<Comparison>,
    },
    /// The start and the length of a large value, with a line for each parameter of an input.
    Outline(String),
    /// The calls on a class, and what each of them returned.
    Calls(Arc<Interface>, Value),
    Answers(Arc<Interface>, Value),
    /// Without its middle, if it is long.
    Text(String),
    Test(Arc<Test>),
    /// A test has no answer.
    Nothing,
}

impl Shown {
    /// On one line.
    pub fn brief(&self) -> String {
        match self {
            Self::Arguments(signature, input) => signature.describe(input),
            Self::Answer { value, .. } => value.brief(60),
            Self::Outline(text) => {
                text.lines().map(|line| clipped(line, 60)).collect::<Vec<_>>().join(", ")
            }
            Self::Calls(class, calls) => class.describe(calls),
            Self::Answers(class, answers) => class.written_answers(answers).brief(60),
            Self::Text(text) => Value::Str(clipped(text.trim_end(), 50)).to_string(),
            Self::Test(test) => test.path.clone(),
            Self::Nothing => String::new(),
        }
    }

    /// Orders inputs from the easiest to follow to the hardest.
    pub fn size(&self) -> (usize, u128) {
        match self {
            Self::Arguments(_, value) | Self::Answer { value, .. } => {
                (value.weight(), value.magnitude())
            }
            Self::Outline(_) => (usize::MAX, 0),
            Self::Calls(_, calls) | Self::Answers(_, calls) => (calls.weight(), calls.magnitude()),
            Self::Text(text) => (1 + text.len() / size_of::<Value>(), 0),
            // Tests are written to be passed in order.
            Self::Test(_) | Self::Nothing => (0, 0),
        }
    }

    /// Whether it has so few values, and such small ones, that no sound method could be slow on it.
    pub fn is_tiny(&self) -> bool {
        let is_small_number =
            |word: &str| word.parse::<i128>().map_or(word.len() < 20, |n| n.unsigned_abs() <= 100);
        match self {
            Self::Arguments(..) | Self::Calls(..) => matches!(self.size(), (..=30, ..=200)),
            Self::Text(text) => text.len() <= 60 && text.split_whitespace().all(is_small_number),
            _ => false,
        }
    }

    /// As arguments for `judge run`, unless they would be too long to be of use.
    pub fn for_shell(&self) -> Option<String> {
        match self {
            Self::Arguments(signature, input) => arguments::for_shell(signature, input),
            Self::Calls(class, calls) => class.for_shell(calls),
            Self::Text(text) => {
                let pair = format!("input={}", Value::Str(text.clone()).to_toml());
                (pair.len() < 2000).then(|| shell_quoted(&pair))
            }
            _ => None,
        }
    }

    /// Whether two answers are the same, ignoring rounding, spacing, and order where any order is
    /// allowed.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(ours), Self::Text(theirs)) => {
                ours.split_ascii_whitespace().eq(theirs.split_ascii_whitespace())
            }
            (Self::Answer { value: ours, ty, comparison }, Self::Answer { value: theirs, .. }) => {
                let comparer = comparison.and_then(|how| how.for_type(ty).ok());
                comparer.map_or(ours == theirs, |how| how.difference(ours, theirs).is_none())
            }
            (Self::Outline(ours), Self::Outline(theirs)) => ours == theirs,
            (Self::Nothing, Self::Nothing) => true,
            (Self::Answers(class, ours), Self::Answers(_, theirs)) => {
                ours.items().len() == theirs.items().len()
                    && class.first_difference(ours, theirs).is_none()
            }
            _ => false,
        }
    }
}

/// A `Shown` that is decoded when it is first looked at, which for most cases is never.
#[derive(Clone)]
pub struct Deferred(Arc<LazyLock<Box<Shown>, Decode>>);

type Decode = Box<dyn FnOnce() -> Box<Shown> + Send>;

impl Deferred {
    pub fn input(problem: &Problem, input: &Blob) -> Self {
        Self::of(problem, input, |notation, input| notation.show_input(input))
    }

    pub fn answer(problem: &Problem, answer: &Blob, expected_bytes: u64) -> Self {
        // An answer that is far too large is cut short now, so that its bytes are not kept.
        if answer.is_large() && answer.size() > expected_bytes {
            return problem.notation().show_answer(answer, expected_bytes).into();
        }
        Self::of(problem, answer, move |notation, answer| {
            notation.show_answer(answer, expected_bytes)
        })
    }

    fn of(
        problem: &Problem,
        bytes: &Blob,
        show: impl FnOnce(&dyn Notation, &Blob) -> Shown + Send + 'static,
    ) -> Self {
        // A file may be gone by the time that the report is written.
        if !bytes.is_in_memory() {
            return show(problem.notation(), bytes).into();
        }
        let kind = problem.kind.clone();
        let bytes = bytes.clone();
        Self(Arc::new(LazyLock::new(Box::new(move || show(kind.notation(), &bytes).into()))))
    }
}

impl From<Shown> for Deferred {
    fn from(shown: Shown) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(move || shown.into()))))
    }
}

impl Deref for Deferred {
    type Target = Shown;

    fn deref(&self) -> &Shown {
        &self.0
    }
}

impl Serialize for Shown {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Arguments(signature, input) => {
                serializer.collect_map(signature.names().zip(input.items()))
            }
            Self::Answer { value, .. } => value.serialize(serializer),
            Self::Calls(class, calls) => {
                serializer.collect_map([("calls", class.written_calls(calls))])
            }
            Self::Answers(class, answers) => class.written_answers(answers).serialize(serializer),
            Self::Outline(text) | Self::Text(text) => text.serialize(serializer),
            Self::Test(test) => test.text.serialize(serializer),
            Self::Nothing => serializer.serialize_none(),
        }
    }
}
