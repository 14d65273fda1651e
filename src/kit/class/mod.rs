//! The type that a class problem asks for, and the calls that drive it.
//!
//! An input is a list of calls, and an answer a list of what each returned. Both are `Type::Calls`.

mod code;
pub(super) mod written;

use std::sync::Arc;

use serde::Serialize;

pub use code::abridged;

use super::signature::{self, Passing, Signature};
use super::typed::is_same_name;
use super::types::Types;
use crate::error::Diagnostic;
use crate::values::compare::{Comparison, Difference, Order};
use crate::values::domain::Violation;
use crate::values::{Type, Value};

/// A call names its method in one byte.
pub(super) const MOST_METHODS: usize = 256;

#[derive(Serialize)]
pub struct Interface {
    pub name: String,
    /// The constructor is first.
    pub methods: Vec<Signature>,
    pub(super) comparison: Comparison,
}

impl Interface {
    /// `is_first` says whether it is to be the constructor.
    pub(super) fn parse_method(
        text: &str,
        type_name: &str,
        is_first: bool,
        types: &Arc<Types>,
    ) -> Result<Signature, Diagnostic> {
        let (text, mut parsed) = signature::header(text)?;
        let mut inputs = std::mem::take(&mut parsed.inputs).into_iter().peekable();
        let receiver = inputs.next_if(|input| matches!(input, syn::FnArg::Receiver(_)));
        let receiver = receiver.as_ref().map(signature::written);
        parsed.inputs = inputs.collect();
        if is_first {
            let made = match std::mem::replace(&mut parsed.output, syn::ReturnType::Default) {
                syn::ReturnType::Type(_, ty) => signature::written(&ty),
                syn::ReturnType::Default => String::new(),
            };
            if receiver.is_some() || !["Self", type_name].contains(&made.as_str()) {
                return Err(Diagnostic::new("the first method must be the constructor")
                    .help("it takes no `self` and returns `Self`, as in `fn new() -> Self`"));
            }
        } else if !receiver.is_some_and(|receiver| receiver.starts_with('&')) {
            let message = format!("`{}` must take `&self` or `&mut self`", parsed.ident);
            return Err(Diagnostic::new(message).help("only the constructor, first, does not"));
        }
        let method = Signature::of_method(text, &parsed, types)?;
        match method.params.iter().find(|param| param.passing == Passing::Mutable) {
            Some(param) => Err(Diagnostic::new(format!("`{}` cannot be `&mut`", param.name))
                .help("only what a method returns is checked, so return the changed value")),
            None => Ok(method),
        }
    }

    /// The method that a case calls `name`. LeetCode writes names in camelCase, and the type's for
    /// the constructor.
    fn index_of(&self, name: &str) -> Option<usize> {
        (self.names().position(|known| known == name))
            .or((name == self.name).then_some(0))
            .or_else(|| self.names().position(|known| is_same_name(known, name)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.methods.iter().map(|method| method.name.as_str())
    }

    /// Whether a call, or an answer, is of a method that returns something.
    pub fn returns_a_value(&self, call: &Value) -> bool {
        self.methods[call.tag()].answer().ty != Type::UNIT
    }

    pub fn wants_equality(&self) -> bool {
        self.comparison.is_equality()
    }

    /// The first call whose two answers differ, and how they do.
    pub fn first_difference(
        &self,
        expected: &Value,
        actual: &Value,
    ) -> Option<(usize, Difference)> {
        let mut pairs = expected.items().iter().zip(actual.items()).enumerate();
        pairs.find_map(|(index, (ours, theirs))| Some((index, self.difference(ours, theirs)?)))
    }

    /// How two answers to one call differ. Only lists can be unordered.
    pub fn difference(&self, expected: &Value, actual: &Value) -> Option<Difference> {
        let ty = &self.methods[expected.tag()].answer().ty;
        let in_order = Comparison { order: Order::Exact, ..self.comparison };
        let comparer = self.comparison.for_type(ty).or(in_order.for_type(ty));
        match comparer.ok().filter(|_| expected.tag() == actual.tag()) {
            Some(comparer) => comparer.difference(expected.payload(), actual.payload()),
            None => Some(Difference::whole(None, None)),
        }
    }

    /// Which part of an input is outside its bounds, and how.
    pub(super) fn outside(&self, calls: &Value, violation: &Violation) -> String {
        let [call, param, path @ ..] = &violation.path[..] else {
            return format!("`calls` {}", violation.reason);
        };
        let method = &self.methods[calls.items()[*call].tag()];
        let name = &method.params[*param].name;
        let place = calls.items()[*call].payload().items()[*param].place_of(path);
        let reason = &violation.reason;
        format!("in call {}, `{}.{name}{place}` {reason}", call + 1, method.name)
    }

    /// The `impl` block, with `body` after each header.
    pub(super) fn block(&self, body: &str, between: &str) -> String {
        let methods = self.methods.iter().map(|method| format!("    pub {method}{body}\n"));
        format!("impl {} {{\n{}}}", self.name, Vec::from_iter(methods).join(between))
    }
}
