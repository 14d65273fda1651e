//! What a problem's own programs say: which inputs are legal, what the answers are, and whether
//! another answer is right.

use std::sync::OnceLock;

use super::failure::Failure;
use super::rules::RuleProgram;
use super::{Contestant, Engine, parallel};
use crate::build::{Call, CompileError, Profile, Program, Unit, WholeUnit};
use crate::digest::Digest;
use crate::error::{Context, Diagnostic, Error, Place, Result};
use crate::kit::{Compare, Limits, Problem, Source};
use crate::values::{Type, Value, wire};
use crate::words::clipped;

/// An answer keeps this many values more than the expected one has bytes.
const SPARE_VALUES: usize = 20_000;

/// An input and its right answer, both encoded.
#[derive(Debug, Clone)]
pub struct Trial {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

pub struct Oracle<'a> {
    pub engine: &'a Engine,
    pub problem: &'a Problem,
    /// The problem's limits on this machine.
    pub limits: Limits,
    pub(super) call: Call,
    /// Covers everything that decides inputs and answers.
    pub key: Digest,
    reference: OnceLock<Result<Program>>,
    rules: OnceLock<Result<Program>>,
    checker: OnceLock<Result<Program>>,
    generator: OnceLock<Result<Program>>,
}

impl<'a> Oracle<'a> {
    pub fn new(engine: &'a Engine, problem: &'a Problem) -> Self {
        let Problem { signature, domain, compare, overflow, reference, generator, .. } = problem;
        let limits = engine.scaled(problem.limits);
        let rules: Vec<&str> = problem.require.iter().map(|rule| rule.code.as_str()).collect();
        let decisive = format!(
            "{signature} {:?}",
            (&signature.returns, domain, rules, compare, overflow, limits, reference, generator)
        );
        let own = reference.iter().filter(|_| problem.is_stdio());
        let languages: Vec<_> =
            own.map(|source| problem.languages.of_file(&source.label)).collect();
        Self {
            engine,
            problem,
            limits,
            call: Call::solver(signature),
            key: engine.builder.identity.with(decisive + &format!("{languages:?}")),
            reference: OnceLock::new(),
            rules: OnceLock::new(),
            checker: OnceLock::new(),
            generator: OnceLock::new(),
        }
    }

    pub(super) fn unit<'u>(
        &self,
        source: &'u Source,
        call: &'u Call,
        profile: Profile<'u>,
    ) -> Unit<'u> {
        Unit {
            source,
            call,
            profile,
            overflow: self.problem.overflow,
            limit_ms: self.limits.compile_ms,
        }
    }

    /// Builds a solver.
    pub fn enter<'s>(
        &'s self,
        source: &'s Source,
        profile: Profile,
    ) -> Result<Result<Contestant<'s>, CompileError>> {
        let (problem, limits) = (self.problem, self.limits_for(source)?);
        let program =
            match (problem.is_stdio(), problem.languages.of_file(&source.label)?.is_rust()) {
                (false, true) => {
                    self.engine.builder.build(self.unit(source, &self.call, profile))?
                }
                (false, false) => {
                    let built =
                        self.engine.builder.build_whole(self.whole_unit(source, profile)?)?;
                    built.map(|program| program.standing_in_for(&problem.signature))
                }
                (true, _) => self.engine.builder.build_whole(self.whole_unit(source, profile)?)?,
            };
        Ok(program.map(|program| Contestant { oracle: self, source, program, limits }))
    }

    /// The problem's limits on this machine, with the allowances of this file's language.
    pub fn limits_for(&self, source: &Source) -> Result<Limits> {
        let language = self.problem.languages.of_file(&source.label)?;
        Ok(language.allowed(self.limits, self.engine.settings.time_factor))
    }

    fn whole_unit<'u>(&'u self, source: &'u Source, profile: Profile<'u>) -> Result<WholeUnit<'u>> {
        Ok(WholeUnit {
            language: self.problem.languages.of_file(&source.label)?,
            source,
            name: None,
            others: &[],
            overflow: self.problem.overflow,
            profile,
            limit_ms: self.limits_for(source)?.compile_ms,
        })
    }

    /// Builds all of the problem's own programs, side by side, and reports every one that fails.
    pub fn build_all(&self) -> Result<()> {
        let steps = [Self::reference, Self::rules, Self::checker, Self::generator];
        Error::gather(parallel::map(self.engine.settings.jobs, &steps, |_, step| Ok(step(self)))?)
            .map(drop)
    }

    fn own_program<'s>(
        &'s self,
        slot: &'s OnceLock<Result<Program>>,
        source: Option<&Source>,
        call: fn(&crate::kit::Signature) -> Call,
    ) -> Result<Option<&'s Program>> {
        let Some(source) = source else { return Ok(None) };
        let build = || {
            let (builder, profile) = (&self.engine.builder, Profile::Optimised);
            let built = match self.problem.output().map(|output| &output.checker) {
                None => {
                    builder.build(self.unit(source, &call(&self.problem.signature), profile))?
                }
                Some(Some(checker)) if checker.main.label == source.label => {
                    let (name, others) = (checker.name.as_deref(), &checker.others[..]);
                    builder.build_whole(WholeUnit {
                        name,
                        others,
                        ..self.whole_unit(source, profile)?
                    })?
                }
                Some(_) => builder.build_whole(self.whole_unit(source, profile)?)?,
            };
            Ok(built.map_err(|error| error.in_kit_file(source))?)
        };
        slot.get_or_init(build).as_ref().map(Some).map_err(Error::clone)
    }

    pub(super) fn reference(&self) -> Result<Option<&Program>> {
        self.own_program(&self.reference, self.problem.reference.as_ref(), Call::solver)
    }

    pub(super) fn generator(&self) -> Result<Option<&Program>> {
        self.own_program(&self.generator, self.problem.generator.as_ref(), Call::generator)
    }

    pub(super) fn checker(&self) -> Result<Option<&Program>> {
        let source = match &self.problem.compare {
            Compare::Values(_) => None,
            Compare::Checker(source) => Some(source),
            Compare::Output(output) => output.checker.as_ref().map(|checker| &checker.main),
        };
        self.own_program(&self.checker, source, Call::checker)
    }

    fn rules(&self) -> Result<Option<&Program>> {
        if self.problem.require.is_empty() {
            return Ok(None);
        }
        let build = || {
            let (rules, call) =
                (RuleProgram::new(self.problem), Call::rules(&self.problem.signature));
            let built =
                self.engine.builder.build(self.unit(&rules.source, &call, Profile::Optimised))?;
            built.map_err(|error| {
                rules.compile_error(self.problem, &error.summary, error.line).into()
            })
        };
        self.rules.get_or_init(build).as_ref().map(Some).map_err(Error::clone)
    }

    /// Room for the programs that are not being judged.
    pub(super) fn generous_limits(&self) -> Limits {
        let Limits { time_ms, memory_mib, .. } = self.limits;
        Limits {
            time_ms: time_ms.max(1000) * 10,
            memory_mib: (memory_mib * 2).max(1024),
            output_kib: 16 << 10,
            ..self.limits
        }
    }

    /// The error for one of the problem's own programs that failed.
    pub(super) fn blame(
        &self,
        source: &Source,
        who: &str,
        failure: &Failure,
        limits: Limits,
    ) -> Diagnostic {
        let place = failure
            .line_in(&source.label)
            .map_or(Place::file(&source.label), |line| source.place(line));
        Diagnostic::new(format!("{who} failed: {}", failure.message(&source.label, limits)))
            .at(place)
    }

    pub fn encode_input(&self, input: &Value) -> Vec<u8> {
        wire::encode(&self.problem.signature.input, input)
    }

    pub fn input_of(&self, encoded: &[u8]) -> Value {
        wire::decode_whole(&self.problem.signature.input, encoded).unwrap_or(Value::None)
    }

    pub fn answer_type(&self) -> &Type {
        &self.problem.signature.answer().ty
    }

    pub fn expected_of(&self, trial: &Trial) -> Value {
        wire::decode_whole(self.answer_type(), &trial.expected).unwrap_or(Value::None)
    }

    /// A solver's answer, cut short if it is far larger than the expected one.
    pub fn decode_answer(&self, answer: &[u8], expected: &[u8]) -> Option<wire::Decoded> {
        // A right answer may be reordered or rounded, but it is no longer than the expected one.
        wire::decode(
            self.answer_type(),
            answer,
            if answer.len() <= expected.len() { usize::MAX } else { expected.len() + SPARE_VALUES },
        )
    }

    pub fn describe(&self, input: &[u8]) -> String {
        self.problem.signature.describe(&self.input_of(input))
    }

    /// For each input, the first `require` condition that it breaks.
    pub fn broken_rules(&self, inputs: &[&[u8]]) -> Result<Vec<Option<usize>>> {
        let Some(program) = self.rules()? else { return Ok(vec![None; inputs.len()]) };
        let limits = self.generous_limits();
        let replies = self.engine.replies(program, inputs, limits, |_| false)?;
        let read = |(reply, input): (super::run::Reply, &&[u8])| match reply.as_deref() {
            Ok([0]) => Ok(None),
            Ok([1, a, b, c, d]) => {
                Ok(Some(u32::from_le_bytes([*a, *b, *c, *d]) as usize % self.problem.require.len()))
            }
            _ => {
                let cause = reply.err().unwrap_or(Failure::Garbled).message("", limits);
                let message = format!("checking `require` for {} {cause}", self.describe(input));
                Err(Diagnostic::new(message).at(self.problem.require[0].place.clone()).into())
            }
        };
        replies.into_iter().zip(inputs).map(read).collect()
    }

    pub fn broken_rule(&self, index: usize) -> Diagnostic {
        let rule = &self.problem.require[index];
        let code = rule.code.split_whitespace().collect::<Vec<_>>().join(" ");
        Diagnostic::new(format!("illegal input: it breaks the condition `{}`", clipped(&code, 200)))
            .help(format!("that condition is at {}", rule.place))
    }

    /// Checks an input that the user gave against the bounds and `require`.
    pub fn check_input(&self, input: &Value) -> Result<()> {
        self.problem.check_bounds(input)?;
        match self.broken_rules(&[&self.encode_input(input)])?[..] {
            [Some(rule)] => Err(self.broken_rule(rule).into()),
            _ => Ok(()),
        }
    }

    /// The inputs that meet `require`, in order.
    pub fn legal(&self, inputs: Vec<Vec<u8>>) -> Result<Vec<Vec<u8>>> {
        let broken = self.broken_rules(&slices(&inputs))?;
        Ok(inputs
            .into_iter()
            .zip(broken)
            .filter(|(_, rule)| rule.is_none())
            .map(|(input, _)| input)
            .collect())
    }

    /// The reference's answer to each input, up to and including its first failure.
    pub fn answers(&self, inputs: &[&[u8]]) -> Result<Vec<Result<Vec<u8>, Diagnostic>>> {
        let (Some(program), Some(source)) = (self.reference()?, &self.problem.reference) else {
            let help = format!(
                "this needs {}; a handout has it only if it was exported `--with-reference`",
                self.problem.label("reference.rs")
            );
            return Err(Diagnostic::new(format!(
                "{} has no reference to supply answers",
                self.problem.slug
            ))
            .help(help)
            .into());
        };
        // `verify` holds the reference to the limit. Here a slow machine must not become a kit's error.
        let limits = Limits { time_ms: (3 * self.limits.time_ms).max(1000), ..self.limits };
        let replies = match source.may_keep_state() {
            true => self.engine.replies_as_if_alone(program, inputs, limits)?,
            false => self.engine.replies(program, inputs, limits, |_| false)?,
        };
        let checked = |(reply, input): (super::run::Reply, &&[u8])| {
            let sound = |answer: Vec<u8>| {
                wire::decode(self.answer_type(), &answer, 0).map(|_| answer).ok_or(Failure::Garbled)
            };
            reply.and_then(sound).map_err(|failure| {
                self.blame(
                    source,
                    &format!("for {}, the reference", self.describe(input)),
                    &failure,
                    limits,
                )
                .help("mend the reference, or rule this input out with [input] or `require`")
            })
        };
        Ok(replies.into_iter().zip(inputs).map(checked).collect())
    }

    /// Pairs legal inputs with the reference's answers.
    pub fn trials(&self, inputs: Vec<Vec<u8>>) -> Result<Vec<Trial>> {
        let answers = self.answers(&slices(&inputs))?;
        inputs
            .into_iter()
            .zip(answers)
            .map(|(input, answer)| Ok(Trial { input, expected: answer? }))
            .collect()
    }

    /// For each answer, what is wrong with it. A checker that fails is the judge's error.
    pub fn faults(&self, answered: &[(&Trial, &[u8])]) -> Result<Vec<Option<Failure>>> {
        let comparison = match &self.problem.compare {
            Compare::Values(values) => values.for_type(self.answer_type()).doing("compare")?,
            Compare::Checker(source) => return self.ask_checker(source, answered),
            Compare::Output(_) => return Err("this is a stdio problem").doing("compare values"),
        };
        let fault = |(trial, answer): &(&Trial, &[u8])| {
            if trial.expected == *answer {
                return None;
            }
            let Some(actual) = self.decode_answer(answer, &trial.expected) else {
                return Some(Failure::Garbled);
            };
            if actual.cut {
                return Some(Failure::Wrong(
                    "the answer is far larger than the expected one; only its start is kept".into(),
                ));
            }
            let difference = comparison.difference(&self.expected_of(trial), &actual.value);
            difference.map(|difference| Failure::Wrong(difference.to_string()))
        };
        Ok(answered.iter().map(fault).collect())
    }

    fn ask_checker(
        &self,
        source: &Source,
        answered: &[(&Trial, &[u8])],
    ) -> Result<Vec<Option<Failure>>> {
        let Some(program) = self.checker()? else { return Ok(Vec::new()) };
        let is_sound = |answer: &[u8]| wire::decode(self.answer_type(), answer, 0).is_some();
        let sound: Vec<bool> = answered.iter().map(|(_, answer)| is_sound(answer)).collect();
        let asked = answered.iter().zip(&sound).filter(|(_, sound)| **sound);
        let questions: Vec<Vec<u8>> = asked
            .map(|((trial, answer), _)| [&trial.input[..], &trial.expected, answer].concat())
            .collect();
        let limits = self.generous_limits();
        let mut replies =
            self.engine.replies(program, &slices(&questions), limits, |_| false)?.into_iter();
        let objection = Type::Option(Box::new(Type::Str));
        let fault = |sound: bool| {
            let Some(reply) = sound.then(|| replies.next().unwrap_or(Err(Failure::Garbled))) else {
                return Ok(Some(Failure::Garbled));
            };
            match reply
                .and_then(|bytes| wire::decode(&objection, &bytes, 100).ok_or(Failure::Garbled))
            {
                Ok(wire::Decoded { value: Value::Str(why), .. }) => {
                    Ok(Some(Failure::Wrong(clipped(&why, 1000))))
                }
                Ok(_) => Ok(None),
                Err(failure) => {
                    let diagnostic = self.blame(source, "the checker", &failure, limits);
                    Err(Error::judge(
                        diagnostic
                            .help("a checker must return Err for a wrong answer, however odd"),
                    ))
                }
            }
        };
        sound.into_iter().map(fault).collect()
    }
}

pub fn slices(inputs: &[Vec<u8>]) -> Vec<&[u8]> {
    inputs.iter().map(Vec::as_slice).collect()
}
