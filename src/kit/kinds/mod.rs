//! The kinds of problem. Cases hold their inputs and answers as bytes, and a kind says how people
//! write and read those.

mod class;
mod function;
mod stdio;
mod tests;

use serde::Serialize;
use serde_json::{Map, Value as Json};

pub use class::Class;
pub use function::{Compare, Function};
pub(super) use stdio::HEADERS;
pub use stdio::Stdio;
pub use tests::{PROVIDED, Package, Tests};

use super::document::{Document, Node, Section};
use super::languages::Language;
use super::{Shown, SourceSet};
use crate::blob::Blob;
use crate::error::{Diagnostic, Result};

#[derive(Serialize)]
#[allow(clippy::large_enum_variant, reason = "each problem has only one")]
pub enum Kind {
    Function(Function),
    Class(Class),
    Stdio(Stdio),
    Tests(Tests),
}

/// An input or an answer, as someone gave it.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    Toml(&'a Document, &'a Node<'a>),
    Json(&'a Json),
    /// On the command line.
    Words(&'a [String]),
}

/// What the rest of the program needs to know about a kind, apart from how to run and check it.
pub trait Notation: Sync {
    /// As in "a stdio problem".
    fn name(&self) -> &'static str;

    /// Fails unless the input is within the problem's bounds.
    fn read_input(&self, given: Given) -> Result<Blob>;
    /// `input` is the one that it answers, unless that could not be read.
    fn read_answer(&self, given: Given, input: Option<&Blob>) -> Result<Blob>;
    /// Whether a line of JSON is an input by itself, rather than a case with an `input`.
    fn is_bare_input(&self, line: &Map<String, Json>) -> bool;

    /// The TOML value, unless it cannot be written as one in `most_bytes`.
    fn write_input(&self, input: &Blob, most_bytes: u64) -> Option<String>;
    fn write_answer(&self, answer: &Blob, most_bytes: u64) -> Option<String>;

    fn show_input(&self, input: &Blob) -> Shown;
    /// An answer is cut short if it is far larger than `expected_bytes`.
    fn show_answer(&self, answer: &Blob, expected_bytes: u64) -> Shown;
    /// The same, in little memory however large the value is.
    fn outline_input(&self, input: &Blob) -> Shown {
        self.show_input(input)
    }
    fn outline_answer(&self, answer: &Blob) -> Shown {
        self.show_answer(answer, 0)
    }

    /// Whether an input or an answer may be a file of its own.
    fn takes_files(&self) -> bool;
    /// An input, as it is written in a case file and on the command line.
    fn sample_input(&self) -> [String; 2];

    /// The flags of a case whose group sets none.
    fn flags(&self) -> &[String];
    fn check_flags(&self, section: &Section, flags: &[String]) -> Option<Diagnostic>;
    fn checker(&self) -> Option<&SourceSet>;

    /// What a solution must be, in a sentence.
    fn wanted(&self, language: &Language) -> String;
    /// A solution that compiles and fails.
    fn starter(&self, language: &Language) -> String;
    /// What `judge start` writes above the starter.
    fn starter_notes(&self, _title: &str, _language: &Language) -> String {
        String::new()
    }
}
