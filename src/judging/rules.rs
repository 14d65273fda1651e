//! A problem's `require` conditions, built into a program that tells legal inputs from others.

use std::fmt::Write;

use super::legal_calls::LegalCalls;
use super::{Engine, Failure, Helper};
use crate::blob::Blob;
use crate::build::{Call, CompileError};
use crate::error::{Diagnostic, Result};
use crate::kit::{Function, Notation, Param, Problem, SourceSet};
use crate::words::{clipped, one_line};

pub struct Rules<'a> {
    function: &'a Function,
    /// Absent if there are no conditions.
    program: Option<Helper<'a>>,
    /// A class has no conditions: its reference decides instead.
    calls: Option<LegalCalls<'a>>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(
        engine: &'a Engine<'a>,
        problem: &'a Problem,
        function: &'a Function,
    ) -> Self {
        let program = (!function.require.is_empty()).then(|| {
            let (text, first_lines) = source(function);
            let explain = move |error: CompileError, _: &SourceSet| {
                let line = error.place.and_then(|place| place.line);
                let index = first_lines.partition_point(|first| Some(*first) <= line);
                let message =
                    format!("this `require` condition does not compile: {}", error.summary);
                let help = format!(
                    "it must be a Rust `bool` expression on the parameters of `{}`",
                    function.signature
                );
                Diagnostic::new(message)
                    .at(function.require[index.saturating_sub(1)].place.clone())
                    .help(help)
            };
            let sources = SourceSet::single("require.rs", text);
            Helper::with_errors(engine, problem, sources, Call::rules(&function.signature), explain)
        });
        Self { function, program, calls: LegalCalls::of(engine, problem) }
    }

    pub(super) fn build(&self) -> Result<()> {
        self.calls.iter().for_each(LegalCalls::build);
        self.program.iter().try_for_each(Helper::build)
    }

    /// For each input, the index of the first condition that it breaks, or of its first illegal call.
    fn broken(&self, inputs: &[Blob]) -> Result<Vec<Option<usize>>> {
        if let Some(calls) = &self.calls {
            return calls.first_illegal(inputs);
        }
        let Some(program) = &self.program else { return Ok(vec![None; inputs.len()]) };
        let require = &self.function.require;
        let read = |reply: &[u8]| match *reply {
            [0] => Some(None),
            [1, a, b, c, d] => {
                Some(Some(u32::from_le_bytes([a, b, c, d]) as usize % require.len()))
            }
            _ => None,
        };
        program.ask_each(inputs, read, |index, failure: &Failure| {
            let input = self.function.show_input(&inputs[index]).brief();
            let message =
                format!("checking `require` for {input} {}", failure.message(program.limits));
            Diagnostic::new(message).at(require[0].place.clone()).into()
        })
    }

    /// For each input, why it is illegal, if it is.
    pub(super) fn objections(&self, inputs: &[Blob]) -> Result<Vec<Option<Diagnostic>>> {
        if let Some(calls) = &self.calls {
            return calls.objections(inputs);
        }
        let breach = |index: usize| {
            let rule = &self.function.require[index];
            let code = clipped(&one_line(&rule.code), 200);
            Diagnostic::new(format!("illegal input: it breaks the condition `{code}`"))
                .help(format!("that condition is at {}", rule.place))
        };
        Ok(self.broken(inputs)?.into_iter().map(|rule| rule.map(breach)).collect())
    }

    /// Each input if it is legal, or else what is left of a class's once its illegal calls are gone.
    pub fn repaired(&self, inputs: Vec<Blob>) -> Result<Vec<Option<Blob>>> {
        if let Some(calls) = &self.calls {
            return calls.repaired(inputs);
        }
        let broken = self.broken(&inputs)?;
        Ok(inputs
            .into_iter()
            .zip(broken)
            .map(|(input, rule)| rule.is_none().then_some(input))
            .collect())
    }

    /// The inputs that meet every condition, in order.
    pub fn legal(&self, inputs: Vec<Blob>) -> Result<Vec<Blob>> {
        let broken = self.broken(&inputs)?;
        let kept = inputs.into_iter().zip(broken).filter(|(_, rule)| rule.is_none());
        Ok(kept.map(|(input, _)| input).collect())
    }
}

/// The program, and the line on which each rule starts, so that an error can be traced to its rule.
fn source(function: &Function) -> (String, Vec<usize>) {
    let params = &function.signature.params;
    let declared: String =
        params.iter().map(|param| format!("r#{}: {}, ", param.name, param.typed.rust)).collect();
    // The problem's own types need not be `Clone`.
    let clone = |param: &Param| match function.signature.types.used_by([&param.typed.ty])[..] {
        [] => format!("Clone::clone(&r#{}), ", param.name),
        _ => format!("self::copied(&r#{}), ", param.name),
    };
    let cloned: String = params.iter().map(clone).collect();
    let mut text = format!(
        "use std::{{borrow::Cow, cell::RefCell, cmp::Ordering, collections::*, rc::Rc}};\nfn first_broken_rule({declared}) -> Option<u32> {{\n"
    );
    // A rule that panics, as `grid[0]` does on an empty grid, is not true.
    for index in 0..function.require.len() {
        let call = format!("std::panic::AssertUnwindSafe(|| self::rule_{index}({cloned}))");
        let _ = writeln!(
            text,
            "if !std::panic::catch_unwind({call}).unwrap_or(false) {{ return Some({index}); }}"
        );
    }
    text += "None }\n";
    let mut first_lines = Vec::new();
    for (index, rule) in function.require.iter().enumerate() {
        first_lines.push(text.lines().count() + 1);
        let _ = writeln!(text, "fn rule_{index}({declared}) -> bool {{\n{}\n}}", rule.code);
    }
    (text, first_lines)
}
