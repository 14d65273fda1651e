//! The small changes that can be made to a Rust file. A few kinds make the mutants of a reference,
//! and all of them are tried as repairs of a learner's solution.

mod basic;
mod calls;
mod operators;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod values;
mod walk;

use std::ops::Range;

use serde::Serialize;
use syn::visit::Visit;

pub use types::Types;

use crate::parse::parse;

#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
    /// The expression that it is part of.
    pub whole: Range<usize>,
    pub slip: Slip,
    /// From 1, for the slips that people make most often, to 9.
    pub rarity: u8,
    pub is_mutation: bool,
    /// Where a program could choose between the code with this edit and without it, best first.
    pub hosts: Vec<Host>,
}

impl Edit {
    pub fn apply(&self, text: &str) -> String {
        self.within(text, &(0..text.len()))
    }

    /// The `part` of the text that holds this edit, with the edit made.
    pub fn within(&self, text: &str, part: &Range<usize>) -> String {
        [&text[part.start..self.range.start], &self.replacement, &text[self.range.end..part.end]]
            .concat()
    }
}

/// The kind of mistake that an edit would undo.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Slip {
    Comparison,
    Range,
    Value,
    OffByOne,
    Sign,
    Arithmetic,
    Assignment,
    Condition,
    Variable,
    Method,
    Order,
    Flow,
    Type,
    Extra,
    Missing,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Host {
    pub range: Range<usize>,
    pub shape: Shape,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// A statement whose value is not used. An empty one is a place for a new statement.
    Effect,
    /// A function's body, or a statement with no semicolon.
    Block,
    Operand,
    /// The value of the constant with this name. The choice is made wherever that is used.
    Constant(String),
}

#[derive(Default)]
pub struct Survey {
    pub edits: Vec<Edit>,
    /// The offset just inside the body of each function and loop.
    pub bodies: Vec<usize>,
    /// Each name in capitals that is read while the program runs.
    pub constants: Vec<(String, Range<usize>)>,
}

/// The edits are in source order. Tests are left alone, and so is `main` unless the file is a whole
/// program. Edits that need the type of a variable are made only where `types` has it.
pub fn survey(text: &str, is_program: bool, types: &mut Types) -> Result<Survey, String> {
    parse(text, |file| {
        let mut finder = walk::Finder::new(text, is_program, types, file);
        finder.visit_file(file);
        finder.survey.edits.sort_by_key(|edit| edit.range.start);
        finder.survey.bodies.sort_unstable();
        finder.survey
    })
    .map_err(|cause| cause.to_string())
}
