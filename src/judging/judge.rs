//! One problem on this machine: its reference, generator and checker, ready to be asked.

use super::checkers::{self, Checker, Claim};
use super::reference::Reference;
use super::{Engine, Generator, Helper, Solver, Trial, drivers, parallel, series};
use crate::blob::Blob;
use crate::build::{Built, Profile};
use crate::digest::Digest;
use crate::error::{Diagnostic, Error, Result};
use crate::kit::{Example, Limits, Problem, SourceSet};

pub struct Judge<'a> {
    pub engine: &'a Engine<'a>,
    pub problem: &'a Problem,
    /// The problem's limits on this machine.
    pub limits: Limits,
    /// Covers everything that decides inputs and answers.
    pub key: Digest,
    reference: Option<Reference<'a>>,
    generator: Option<Generator<'a>>,
    pub(super) generators: Vec<Helper<'a>>,
    pub(super) checker: Box<dyn Checker + 'a>,
}

impl<'a> Judge<'a> {
    /// Nothing is built until it is needed.
    pub fn new(engine: &'a Engine<'a>, problem: &'a Problem) -> Self {
        let limits = engine.scaled(problem.limits);
        let programs = problem.reference.iter().chain(problem.notation().checker());
        let tools = programs.map(|sources| {
            engine.builder().tools_identity(problem.language_of(sources).ok()?).ok()
        });
        let decisive =
            Digest::of_value(&(&problem.kind, problem.overflow, limits, &problem.reference));
        let key = tools.flatten().fold(engine.builder().identity().with(decisive), Digest::with);
        let reference = problem.reference.as_ref().map(|own| Reference::new(engine, problem, own));
        let generator = problem.function().map(|own| Generator::new(engine, problem, own));
        let generators = series::programs(engine, problem);
        let others = checkers::for_problem(engine, problem);
        let checker = Box::new(checkers::WithDigests { problem, others });
        Self { engine, problem, limits, key, reference, generator, generators, checker }
    }

    pub fn reference(&self) -> Result<&Reference<'a>, Diagnostic> {
        self.reference.as_ref().ok_or_else(|| {
            let file = self.problem.label("reference.rs");
            let help = format!(
                "write a slow but sure solution in {file}; a handout has one only if it was exported `--with-reference`"
            );
            Diagnostic::new(format!("{} has no reference to supply answers", self.problem.slug))
                .help(help)
        })
    }

    pub fn generator(&self) -> Result<&Generator<'a>, Diagnostic> {
        let message = || format!("{} has no bounds to make inputs from", self.problem.slug);
        self.generator.as_ref().ok_or_else(|| Diagnostic::new(message()))
    }

    /// The reference, unless its language is not installed. Stated answers do without it then.
    fn usable_reference(&self) -> Option<&Reference<'a>> {
        self.reference.as_ref().filter(|reference| reference.can_run())
    }

    /// Whether checking a case runs a program, and so is worth caching.
    pub(super) fn has_programs(&self) -> bool {
        let has_rules =
            self.problem.function().is_some_and(|function| !function.require.is_empty());
        has_rules || self.reference.is_some() || self.problem.notation().checker().is_some()
    }

    /// Builds all of the problem's own programs side by side, and reports every one that fails.
    pub fn build_all(&self) -> Result<()> {
        let steps: [&(dyn Fn() -> Result<()> + Sync); 4] = [
            &|| self.usable_reference().map_or(Ok(()), Reference::build),
            &|| self.generator.iter().try_for_each(|generator| generator.rules.build()),
            &|| self.checker.build(),
            &|| self.generator.iter().try_for_each(Generator::build),
        ];
        let outcomes = parallel::map(self.engine.settings.jobs, &steps, |_, step| Ok(step()))?;
        Error::gather(outcomes).map(drop)
    }

    /// Builds a solution.
    pub fn build<'s>(&'s self, sources: &SourceSet, profile: Profile) -> Result<Built<Solver<'s>>> {
        let limits = self.engine.limits_for(self.problem, sources)?;
        let built = drivers::build(self.engine, self.problem, sources, profile)?;
        let checker = &*self.checker;
        let sources = sources.clone();
        Ok(built.map(|driver| Solver { problem: self.problem, sources, limits, driver, checker }))
    }

    pub fn accepts(&self, trial: &Trial, answer: &Blob) -> Result<bool> {
        Ok(matches!(self.checker.rule(&[(trial, answer)])?[..], [checkers::Ruling::Accepted(_)]))
    }

    /// For each input, the condition of `require` that it breaks.
    pub(super) fn objections(&self, inputs: &[Blob]) -> Result<Vec<Option<Diagnostic>>> {
        match &self.generator {
            Some(generator) => generator.rules.objections(inputs),
            None => Ok(vec![None; inputs.len()]),
        }
    }

    pub fn check_input(&self, input: Blob) -> Result<()> {
        Error::unless_empty(self.objections(&[input])?.into_iter().flatten().collect())
    }

    /// The trial for each example, once it is known to be legal and to agree with the reference.
    pub fn trials(&self, examples: &[&Example]) -> Result<Vec<Trial>> {
        let scratch = self.engine.cache().scratch();
        let inputs = Error::gather(examples.iter().map(|example| example.input.load(scratch)))?;
        let mut errors = Vec::new();
        let mut legal: Vec<(&Example, Blob)> = Vec::new();
        let objections = self.objections(&inputs)?;
        for ((example, input), objection) in examples.iter().zip(inputs).zip(objections) {
            let unanswered = (example.expected.is_none() && self.reference.is_none()).then(|| {
                let slug = &self.problem.slug;
                Diagnostic::new(format!("{slug} has no reference to supply the answer"))
                    .help("give it with `--expected`, or as \"expected\" in a JSON line")
            });
            match objection.or(unanswered) {
                Some(error) => errors.push(error.maybe_at(example.input.place.clone())),
                None => legal.push((example, input)),
            }
        }
        let computed = self.compute(&legal, &mut errors)?;
        let mut trials = Vec::new();
        for ((example, input), computed) in legal.iter().zip(&computed) {
            let stated =
                example.expected.as_ref().map(|stated| stated.load(scratch)).transpose()?;
            let trial = |expected| Trial {
                flags: example.flags.clone(),
                ..Trial::new(input.clone(), expected)
            };
            trials.extend(stated.or_else(|| computed.clone()).map(trial));
        }
        let claims =
            legal.iter().zip(&trials).zip(&computed).map(|(((example, _), trial), computed)| {
                Claim {
                    trial,
                    is_stated: example.expected.is_some(),
                    computed: computed.as_ref(),
                    place: example.expected.as_ref().unwrap_or(&example.input).place.as_ref(),
                }
            });
        let claims: Vec<Claim> = claims.collect();
        for (claim, objection) in claims.iter().zip(self.checker.objections(&claims)?) {
            errors.extend(objection.map(|objection| objection.maybe_at(claim.place.cloned())));
        }
        Error::unless_empty(errors).map(|()| trials)
    }

    /// The reference's answers, where there is one to ask. They end before its first failure.
    fn compute(
        &self,
        legal: &[(&Example, Blob)],
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Option<Blob>>> {
        let is_needed = legal.iter().any(|(example, _)| example.expected.is_none());
        let reference = if is_needed { self.reference.as_ref() } else { self.usable_reference() };
        let Some(reference) = reference else { return Ok(vec![None; legal.len()]) };
        let inputs: Vec<&Blob> = legal.iter().map(|(_, input)| input).collect();
        let mut computed = Vec::new();
        for ((example, _), answer) in legal.iter().zip(reference.answers(&inputs)?) {
            let place = example.input.place.as_ref();
            let at = place.map(|place| format!(" at {place}")).unwrap_or_default();
            match answer {
                Ok(answer) => computed.push(Some(answer)),
                Err(error) if self.problem.tests().is_some() => {
                    errors.push(error.help("fix the reference, or the test. Tests with `#[ignore]` run too, and none can open a file or start a program"))
                }
                Err(error) => {
                    errors.push(error.help(format!("fix the reference, or the input{at}")))
                }
            }
        }
        Ok(computed)
    }
}
