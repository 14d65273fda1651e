//! Which of a class's calls are illegal: those at which the reference panics.

use super::drivers::framed;
use super::{Engine, Failure, Helper};
use crate::blob::Blob;
use crate::build::{Call, blamed_place};
use crate::error::{Diagnostic, Result};
use crate::kit::{Class, Notation, Problem, SourceSet};
use crate::values::{Type, Value, wire};

pub struct LegalCalls<'a> {
    class: &'a Class,
    reference: &'a SourceSet,
    program: Helper<'a>,
}

/// What the reference made of one input.
struct Finding {
    is_illegal: Vec<bool>,
    first_panic: Failure,
}

impl Finding {
    fn first(&self) -> Option<usize> {
        self.is_illegal.iter().position(|is_illegal| *is_illegal)
    }
}

impl<'a> LegalCalls<'a> {
    /// Absent unless the problem is a class with a reference.
    pub fn of(engine: &'a Engine<'a>, problem: &'a Problem) -> Option<Self> {
        let class = problem.class()?;
        let reference = problem.reference.as_ref()?;
        let call = Call::illegal_calls(&class.function.signature);
        let program = Helper::new(engine, problem, reference.clone(), call);
        Some(Self { class, reference, program })
    }

    pub fn build(&self) {
        // An error here is the reference's, and is reported where that is built.
        let _ = self.program.build();
    }

    /// For each input, the index of its first illegal call.
    pub fn first_illegal(&self, inputs: &[Blob]) -> Result<Vec<Option<usize>>> {
        Ok(self.ask(inputs)?.iter().map(Finding::first).collect())
    }

    /// Each input without its illegal calls, if what is left is within the bounds.
    pub fn repaired(&self, inputs: Vec<Blob>) -> Result<Vec<Option<Blob>>> {
        let function = &self.class.function;
        let repair = |(finding, input): (Finding, Blob)| {
            if finding.first().is_none() {
                return Some(input);
            }
            let calls = function.decode_input(&input);
            let kept = calls.items().iter().zip(finding.is_illegal).filter(|(_, illegal)| !illegal);
            let kept = Value::List(kept.map(|(call, _)| call.clone()).collect());
            function.domain.allows(&kept).then(|| function.encode_input(&kept))
        };
        Ok(self.ask(&inputs)?.into_iter().zip(inputs).map(repair).collect())
    }

    /// For each input, why it is illegal, if it is.
    pub fn objections(&self, inputs: &[Blob]) -> Result<Vec<Option<Diagnostic>>> {
        let objection = |(finding, input): (Finding, &Blob)| {
            let index = finding.first()?;
            let calls = self.class.function.decode_input(input);
            let call = self.class.interface.statement(calls.items().get(index)?);
            let panic = finding.first_panic.message(self.program.limits);
            let message =
                format!("illegal input: at call {}, `{call}`, the reference {panic}", index + 1);
            let help = "leave that call out, or fix the reference if the call should be legal";
            Some(Diagnostic::new(message).help(help))
        };
        Ok(self.ask(inputs)?.into_iter().zip(inputs).map(objection).collect())
    }

    fn ask(&self, inputs: &[Blob]) -> Result<Vec<Finding>> {
        let fields = Type::Array(Box::new(Type::Str), 4);
        let reply = Type::Tuple(vec![Type::List(Box::new(Type::Bool)), fields]);
        let read = |bytes: &[u8]| {
            let reply = wire::decode_whole(&reply, bytes)?;
            let [flags, fields] = reply.items() else { return None };
            let [Value::Str(message), Value::Str(file), Value::Str(line), _] = fields.items()
            else {
                return None;
            };
            let place = blamed_place(&format!("{file}:{line}"), self.reference);
            Some(Finding {
                is_illegal: flags.items().iter().map(|flag| *flag == Value::Bool(true)).collect(),
                first_panic: Failure::Panic {
                    message: message.clone(),
                    place,
                    is_exception: false,
                },
            })
        };
        let requests: Vec<Blob> = inputs.iter().map(|input| self.request(input)).collect();
        self.program.ask_each(&requests, read, |index, failure| {
            let who =
                format!("for {}, the reference", self.class.show_input(&inputs[index]).brief());
            let help = "fix the reference, or make it panic at a call that is not allowed";
            self.program.blame(&who, failure).help(help).into()
        })
    }

    /// The calls, each with its length, so that one can be passed over.
    fn request(&self, input: &Blob) -> Blob {
        let calls = self.class.function.decode_input(input);
        let encode = |call: &Value| {
            let mut bytes = vec![call.tag() as u8];
            wire::append(
                &self.class.interface.methods[call.tag()].input,
                call.payload(),
                &mut bytes,
            );
            bytes
        };
        let count = (calls.items().len() as u32).to_le_bytes();
        [&count[..], &framed(calls.items().iter().map(encode))].concat().into()
    }
}
