//! How the harness calls a type's methods. `runtime::class` has the loop.

use std::sync::Arc;

use super::Call;
use crate::kit::{Interface, Signature};

/// Comes before the code for each method, so that a compile error can be traced to one.
const MARK: &str = "/*method*/";

impl Call {
    /// Takes calls, and replies with their answers.
    pub(super) fn on_class(self, class: &Arc<Interface>) -> Self {
        let name = &class.name;
        // A path takes `&mut value` for `&self` too, and never finds a trait's method first.
        let code = |method: &Signature, receiver: &str| {
            let call = Self::solver(method);
            let arguments = call.arguments.join(", ");
            let made = format!("super::{name}::r#{}({receiver}{arguments})", call.function);
            (format!("{MARK} {}", call.reads()), call.result_type, made)
        };
        let (reads, _, made) = code(&class.methods[0], "");
        let new = format!("|input| {{ {reads} let value: super::{name} = {made}; value }}");
        let arms = class.methods.iter().enumerate().skip(1).map(|(index, method)| {
            let (reads, ty, made) = code(method, "value, ");
            format!(
                "{index} => {{ {reads} let result: {ty} = {made}; answers.push(method, &result) }}"
            )
        });
        let arms: String = arms.collect();
        let call = format!("|value, method, input, answers| match method {{ {arms} _ => {{}} }}");
        Self {
            class: Some(class.clone()),
            runner: Some("runtime::class::run"),
            variables: vec!["runtime::class::Calls".into()],
            arguments: vec!["a0".into(), new, call],
            result_type: "runtime::class::Recording".into(),
            ..self
        }
    }

    /// Makes a generator return `Calls`: a type with the class's methods, which only records them.
    pub(super) fn recording(self, class: &Arc<Interface>) -> Self {
        let method = |(index, method): (usize, &Signature)| {
            let types = method.params.iter().map(|param| &param.typed.rust).enumerate();
            let params: String = types.map(|(at, ty)| format!("a{at}: {ty}, ")).collect();
            // Nested pairs are encoded as one flat tuple is, and have no limit on their number.
            let nest = |rest, at| format!("(a{at}, {rest})");
            let arguments = (0..method.params.len()).rev().fold("()".to_owned(), nest);
            let name = &method.name;
            match index {
                0 => format!(
                    "pub fn r#{name}({params}) -> Self {{
                        let mut calls = Self(Default::default());
                        calls.0.push(0, &{arguments});
                        calls
                    }}"
                ),
                _ => format!(
                    "pub fn r#{name}(&mut self, {params}) {{ self.0.push({index}, &{arguments}) }}"
                ),
            }
        };
        let methods: String = class.methods.iter().enumerate().map(method).collect();
        Self {
            class: None,
            runner: None,
            recorder: Some(format!(
                "pub struct Calls(runtime::class::Recording); impl Calls {{ {methods} }}"
            )),
            variables: vec!["Calls".into()],
            reply: "result.0".into(),
            ..self
        }
    }

    /// Takes a class's calls, each as a list of bytes, and replies with those at which it panics.
    pub fn illegal_calls(signature: &Signature) -> Self {
        Self {
            runner: Some("runtime::class::illegal"),
            variables: vec!["Vec<Vec<u8>>".into()],
            result_type: "_".into(),
            ..Self::solver(signature)
        }
    }
}

/// The index of the method whose code is at this offset in a harness.
pub(in crate::build) fn method_at(harness: &str, offset: usize) -> Option<usize> {
    harness.get(..offset)?.matches(MARK).count().checked_sub(1)
}
