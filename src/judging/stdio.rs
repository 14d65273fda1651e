//! The cases of a stdio problem: their answers, and how a program does on them.

use std::fs::File;
use std::io::{self, BufReader};

use super::blob::{BLOCK, Blob};
use super::difference::first_difference;
use super::whole::Ended;
use super::{Attempt, Contestant, Credit, Failure, Oracle};
use crate::build::{Program, Whole};
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Error, Result};
use crate::kit::{Limits, MOST_OUTPUT_KIB, Output, Source, Streams, Text};
use crate::sandbox::{Stop, Stream};
use crate::values::Value;
use crate::words::grouped;

/// What a program may print where no answer says how much to expect.
const UNANSWERED_OUTPUT_KIB: u64 = 32 << 10;

/// An input, its right answer, and how an output is compared with that.
#[derive(Debug, Clone)]
pub struct Exchange {
    pub input: Blob,
    pub answer: Blob,
    pub flags: Vec<String>,
}

/// What the comparison or the checker makes of an output.
#[derive(Default)]
pub(super) struct Ruling {
    pub failure: Option<Failure>,
    pub credit: Option<Credit>,
}

impl Exchange {
    pub fn digest(&self) -> Digest {
        self.input.digest.with(self.answer.digest).with(Digest::of_parts(&self.flags))
    }
}

fn whole(program: &Program) -> Result<&Whole> {
    program.whole().ok_or("it was built as a function").doing("run a whole program")
}

impl Oracle<'_> {
    fn output(&self) -> Result<&Output> {
        self.problem.output().ok_or("this is not a stdio problem").doing("compare outputs")
    }

    /// The exchange for a case, once its answer is known to agree with the reference.
    pub fn exchange(&self, streams: &Streams) -> Result<Exchange> {
        let cache = &self.engine.builder.cache;
        let (input, flags) = (Blob::of(&streams.input, cache)?, streams.flags.clone());
        let (answer, key) = match &streams.expected {
            Some(stated) => (Blob::of(stated, cache)?, self.key.with("agrees")),
            None => (self.answer_to(&input, &streams.input)?, self.key.with("is accepted")),
        };
        let (exchange, output) = (Exchange { input, answer, flags }, self.output()?);
        let place = &streams.expected.as_ref().unwrap_or(&streams.input).place;
        let refuse = |message: String, help: &str| {
            Err(Diagnostic::new(message).at(place.clone()).help(help).into())
        };
        if output.has_limit
            && output.checker.is_none()
            && exchange.answer.size > self.limits.output_kib << 10
        {
            let message = format!(
                "this answer is larger than the output limit of {} KiB",
                grouped(self.limits.output_kib)
            );
            return refuse(message, "raise `output_kib` under [limits], or leave it out");
        }
        // A stated answer is enough where the reference's language is not installed.
        let is_settled = match &streams.expected {
            Some(_) => self
                .problem
                .reference
                .as_ref()
                .is_none_or(|source| self.lacks_tools(source).is_some()),
            None => output.checker.is_none(),
        };
        let key = key.with(exchange.digest());
        if is_settled || cache.read(key).is_some() {
            return Ok(exchange);
        }
        let printed = self.run_reference(&exchange.input, &streams.input)?;
        match (self.rule(&exchange, &printed)?.failure, &output.checker) {
            (None, _) => {
                cache.write(key, &[]);
                Ok(exchange)
            }
            (Some(failure), Some(_)) => refuse(
                format!(
                    "the checker refuses the reference's output: {}",
                    failure.message("", self.limits)
                ),
                "correct the reference, the checker or the answer",
            ),
            (Some(failure), None) => refuse(
                format!(
                    "the reference disagrees with this answer: {}",
                    failure.message("", self.limits)
                ),
                "correct whichever is wrong, or leave the answer out",
            ),
        }
    }

    /// What the reference prints.
    fn answer_to(&self, input: &Blob, written: &Text) -> Result<Blob> {
        let (cache, key) = (&self.engine.builder.cache, self.key.with(input.digest));
        if let Some((file, _)) = cache.read_file(key, "") {
            return Blob::held(file);
        }
        let (printed, draft) = (self.run_reference(input, written)?, cache.blank(""));
        let copy = || io::copy(&mut printed.rewound()?, &mut File::create(draft.path())?);
        copy().writing(draft.path())?;
        Blob::held(cache.write_file(key, draft.path(), "", &[])?)
    }

    fn run_reference(&self, input: &Blob, written: &Text) -> Result<Stream> {
        let (Some(program), Some(source)) = (self.reference()?, &self.problem.reference) else {
            let message = format!("{} has no reference to supply the answer", self.problem.slug);
            let help = "give it with `--expected TEXT`, or as \"expected\" in a JSON line";
            return Err(Diagnostic::new(message).at(written.place.clone()).help(help).into());
        };
        self.engine.report(&format!("Preparing {}", self.problem.title), None);
        let mut limits = self.limits_for(source)?;
        // `verify` holds the reference to the limit. Here a slow machine must not become a kit's error.
        limits.time_ms = (3 * limits.time_ms).max(1000);
        if !self.output()?.has_limit {
            limits.output_kib = MOST_OUTPUT_KIB;
        }
        match self.engine.run_whole(whole(program)?, input.feed(), limits, &|| false)? {
            Ended { failure: None, output, .. } => Ok(output),
            Ended { failure: Some(failure), .. } => {
                let help = match written.place.file.is_empty() {
                    true => "mend the reference, or the input".to_owned(),
                    false => format!("mend the reference, or the input at {}", written.place),
                };
                Err(self.blame(source, "the reference", &failure, limits).help(help).into())
            }
        }
    }

    /// Why this file's language cannot be used on this machine, if it cannot.
    pub fn lacks_tools(&self, source: &Source) -> Option<Error> {
        self.engine.builder.tools(self.problem.languages.of_file(&source.label).ok()?).err()
    }

    fn rule(&self, exchange: &Exchange, printed: &Stream) -> Result<Ruling> {
        if let Some(checker) = self.checker()? {
            return self.consult(whole(checker)?, exchange, printed);
        }
        let rules = self.output()?.rules(&exchange.flags);
        let compare = || {
            let mut actual = BufReader::with_capacity(BLOCK, printed.rewound()?);
            first_difference(rules, &mut *exchange.answer.open()?, &mut actual)
        };
        let difference = compare().doing("compare the output with the answer")?;
        Ok(Ruling {
            failure: difference.map(|found| Failure::Differs(Box::new(found))),
            credit: None,
        })
    }
}

impl Contestant<'_> {
    /// Runs one case of a stdio problem.
    pub fn attempt_exchange(&self, exchange: &Exchange, stop: Stop) -> Result<Attempt> {
        let ended = self.run_on(&exchange.input, 2 * exchange.answer.size.div_ceil(1024), stop)?;
        let ruling = match ended.failure {
            Some(_) => Ruling::default(),
            None => self.oracle.rule(exchange, &ended.output)?,
        };
        Ok(attempt(ended, ruling))
    }

    /// Runs an input whose answer is not known, so that only a crash or a limit is a failure.
    pub fn feed(&self, input: &Blob) -> Result<Attempt> {
        Ok(attempt(self.run_on(input, UNANSWERED_OUTPUT_KIB, &|| false)?, Ruling::default()))
    }

    fn run_on(&self, input: &Blob, room_kib: u64, stop: Stop) -> Result<Ended> {
        let room_kib = if self.oracle.output()?.has_limit { 0 } else { room_kib };
        let limits = Limits { output_kib: self.limits.output_kib + room_kib, ..self.limits };
        self.oracle.engine.run_whole(whole(&self.program)?, input.feed(), limits, stop)
    }
}

fn attempt(ended: Ended, ruling: Ruling) -> Attempt {
    Attempt {
        actual: Some(Value::Str(ended.usage.stdout.clone())),
        failure: ended.failure.or(ruling.failure.map(|wrong| ended.thread_crash.unwrap_or(wrong))),
        credit: ruling.credit,
        usage: ended.usage,
    }
}
