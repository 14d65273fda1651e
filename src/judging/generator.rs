//! Legal inputs, made from the bounds and filtered by `require`.
//!
//! Which inputs a recipe gives is part of the case file format: see `crate::inputs`.

use std::collections::VecDeque;

use super::rules::Rules;
use super::{Engine, Helper};
use crate::blob::Blob;
use crate::build::Call;
use crate::error::{Diagnostic, Error, Place, Result};
use crate::inputs::{self, LARGEST_SIZE, Smallest};
use crate::kit::{Function, Problem, Recipe};
use crate::values::rng::Rng;
use crate::values::{Value, wire};
use crate::words::grouped;

/// How many illegal candidates in a row, or bytes of them, end the search for the smallest.
const MOST_REFUSED: usize = 2_000_000;
const MOST_REFUSED_BYTES: usize = 200 << 20;
/// How many candidates one random input may take, and how many bytes all of them may.
const MOST_DRAWS: u64 = 20_000;
const MOST_CANDIDATE_BYTES: usize = 8 << 20;

pub struct Generator<'a> {
    problem: &'a Problem,
    pub function: &'a Function,
    pub rules: Rules<'a>,
    /// generate.rs, which makes the random inputs if the problem has it.
    program: Option<Helper<'a>>,
}

/// The legal inputs of a problem, smallest first, a share at a time.
pub struct Inputs<'g, 'a> {
    generator: &'g Generator<'a>,
    candidates: Smallest<'a>,
    ready: VecDeque<Blob>,
    /// Whether to stop when legal inputs seem to have run out, rather than go on to the end.
    impatient: bool,
    /// The illegal candidates since the last legal one.
    refused: usize,
    refused_bytes: usize,
    ended: bool,
    /// How many candidates have been looked at.
    pub examined: usize,
}

impl<'g, 'a> Inputs<'g, 'a> {
    pub fn smallest(generator: &'g Generator<'a>) -> Self {
        Self {
            generator,
            candidates: Smallest::new(&generator.function.domain),
            ready: VecDeque::new(),
            impatient: true,
            refused: 0,
            refused_bytes: 0,
            ended: false,
            examined: 0,
        }
    }

    /// For a domain that is known to be small enough to go through.
    pub fn all(generator: &'g Generator<'a>) -> Self {
        Self { impatient: false, ..Self::smallest(generator) }
    }

    /// Whether every legal input has been handed out.
    pub fn is_complete(&self) -> bool {
        self.ended && self.ready.is_empty() && !self.candidates.gave_up()
    }

    /// Up to `count` more inputs; fewer only at the end, or if no more can be found.
    pub fn take(&mut self, count: usize) -> Result<Vec<Blob>> {
        let function = self.generator.function;
        while self.ready.len() < count && !self.ended {
            if self.impatient
                && (self.refused > MOST_REFUSED || self.refused_bytes > MOST_REFUSED_BYTES)
            {
                break;
            }
            let wanted = (count - self.ready.len() + self.refused).min(100_000);
            let mut batch = Vec::new();
            let mut examined = 0;
            let mut bytes = 0;
            while examined < wanted && bytes < MOST_CANDIDATE_BYTES {
                let Some(candidate) = self.candidates.next() else {
                    self.ended = true;
                    break;
                };
                let encoded = function.encode_input(&candidate);
                examined += 1;
                bytes += encoded.size() as usize;
                batch.extend(function.domain.allows(&candidate).then_some(encoded));
            }
            self.examined += examined;
            let legal = self.generator.rules.legal(batch)?;
            self.refused = if legal.is_empty() { self.refused + examined } else { 0 };
            self.refused_bytes = if legal.is_empty() { self.refused_bytes + bytes } else { 0 };
            self.ready.extend(legal);
        }
        Ok(self.ready.drain(..count.min(self.ready.len())).collect())
    }
}

impl<'a> Generator<'a> {
    pub(super) fn new(
        engine: &'a Engine<'a>,
        problem: &'a Problem,
        function: &'a Function,
    ) -> Self {
        let helper =
            |sources| Helper::new(engine, problem, sources, Call::generator(&function.signature));
        let program = function.generator.clone().map(helper);
        Self { problem, function, rules: Rules::new(engine, problem, function), program }
    }

    pub(super) fn build(&self) -> Result<()> {
        self.program.iter().try_for_each(Helper::build)
    }

    pub fn generate(&self, recipe: Recipe) -> Result<Vec<Blob>> {
        let mut smallest = Inputs::smallest(self);
        let mut inputs = smallest.take(recipe.smallest)?;
        if inputs.len() < recipe.smallest && (inputs.is_empty() || !smallest.is_complete()) {
            let [legal, all] = [inputs.len(), smallest.examined].map(grouped);
            let found = format!("only {legal} of the {all} smallest candidates are legal");
            let help = "lower `smallest`, or narrow the bounds under [input]";
            return Err(self.too_strict(&found, help));
        }
        if recipe.boundary > 0 {
            // The heaviest inputs come last, and they are the ones most worth keeping.
            let edges = self.boundary_inputs()?;
            let kept = recipe.boundary.min(edges.len());
            inputs.extend((1..=kept).map(|step| edges[step * edges.len() / kept - 1].clone()));
        }
        let size = |index: usize| ((index + 1) * LARGEST_SIZE).div_ceil(recipe.random);
        let wanted = (0..recipe.random).map(|index| (index, size(index)));
        inputs.extend(self.random_inputs(recipe.seed, wanted)?);
        if inputs.is_empty() {
            let found = "no input at the edges of the bounds is legal";
            return Err(self.too_strict(found, "add `random = 30` to this case"));
        }
        Ok(inputs)
    }

    /// Why an input is outside the bounds or breaks a condition, if it does.
    pub fn objection(&self, input: &Value) -> Result<Option<Diagnostic>> {
        match self.function.check_bounds(input) {
            Ok(()) => Ok(self.rules.objections(&[self.function.encode_input(input)])?.remove(0)),
            Err(outside) => Ok(Some(outside)),
        }
    }

    pub fn boundary_inputs(&self) -> Result<Vec<Blob>> {
        let edges = inputs::boundary(&self.function.domain);
        let edges = edges.iter().map(|input| self.function.encode_input(input)).collect();
        Ok(self.rules.repaired(edges)?.into_iter().flatten().collect())
    }

    /// One legal input for each index and size. Each is the first legal one of its own sequence of
    /// candidates, so it does not depend on which others are asked for.
    pub fn random_inputs(
        &self,
        seed: u64,
        wanted: impl Iterator<Item = (usize, usize)>,
    ) -> Result<Vec<Blob>> {
        let wanted: Vec<(usize, usize)> = wanted.collect();
        let mut found: Vec<Option<Blob>> = vec![None; wanted.len()];
        let mut draws = vec![0u64; wanted.len()];
        // Until a candidate has been seen, it is assumed to be large.
        let mut largest = None;
        let mut wasted_bytes = 0;
        while let Some(first) = found.iter().position(Option::is_none) {
            if draws[first] >= MOST_DRAWS || wasted_bytes > MOST_REFUSED_BYTES * 5 {
                let file = self.problem.label("generate.rs");
                let help = format!("narrow the bounds under [input], or write {file}");
                let found = format!("none of {} random candidates is legal", grouped(draws[first]));
                return Err(self.too_strict(&found, &help));
            }
            let room = largest
                .map_or(64, |bytes: usize| (MOST_CANDIDATE_BYTES / bytes.max(1)).clamp(1, 20_000));
            let open = (first..wanted.len()).filter(|slot| found[*slot].is_none());
            let pending = |slot: usize| {
                (draws[slot]..(2 * draws[slot] + 1).min(MOST_DRAWS)).map(move |draw| (slot, draw))
            };
            let asked: Vec<(usize, u64)> = open.flat_map(pending).take(room).collect();
            let requests = asked.iter().map(|(slot, draw)| request(seed, wanted[*slot], *draw));
            let candidates = self.candidates(&requests.collect::<Vec<_>>())?;
            let within_bounds = candidates.iter().flatten().cloned().collect::<Vec<_>>();
            let mut repaired = self.rules.repaired(within_bounds)?.into_iter();
            for ((slot, draw), candidate) in asked.into_iter().zip(candidates) {
                let size = candidate.as_ref().map_or(0, |input| input.size() as usize);
                let legal = candidate.and_then(|_| repaired.next()?);
                draws[slot] = draw + 1;
                largest = largest.max(Some(size));
                if found[slot].is_none() {
                    wasted_bytes = if legal.is_some() { 0 } else { wasted_bytes + size };
                    found[slot] = legal;
                }
            }
        }
        Ok(found.into_iter().flatten().collect())
    }

    /// For each seed and size, an encoded input, unless it is outside the bounds.
    fn candidates(&self, requests: &[(u64, usize)]) -> Result<Vec<Option<Blob>>> {
        let function = self.function;
        let encoded =
            |input: Value| function.domain.allows(&input).then(|| function.encode_input(&input));
        let Some(program) = &self.program else {
            let draw = |(seed, size): &(u64, usize)| {
                inputs::random(&function.domain, &mut Rng::new(*seed), *size)
            };
            return Ok(requests.iter().map(draw).map(encoded).collect());
        };
        let asked: Vec<Blob> = requests
            .iter()
            .map(|(seed, size)| [seed.to_le_bytes(), (*size as u64).to_le_bytes()].concat().into())
            .collect();
        let read = |reply: &[u8]| wire::decode_whole(&function.signature.input, reply).map(encoded);
        program.ask_each(&asked, read, |_, failure| program.blame("the generator", failure).into())
    }

    fn too_strict(&self, finding: &str, help: &str) -> Error {
        if self.problem.class().is_some() {
            let message = format!(
                "cannot generate calls, because the reference panics at nearly all of them: {finding}"
            );
            let help = "fix the reference, or change the bounds under [input]";
            return Diagnostic::new(message).in_file(&self.function.file).help(help).into();
        }
        let first_rule = self.function.require.first();
        let place = first_rule.map_or(Place::file(&self.function.file), |rule| rule.place.clone());
        let message = format!(
            "cannot generate inputs, because almost nothing satisfies the bounds and `require`: {finding}"
        );
        Diagnostic::new(message).at(place).help(help).into()
    }
}

/// The seed and size of one candidate. Later draws vary the size, in case none of the size that
/// was asked for is legal.
pub(super) fn request(seed: u64, (index, size): (usize, usize), draw: u64) -> (u64, usize) {
    let mix = |state: u64, part: u64| Rng::new(state ^ part).next_u64();
    let seed = mix(mix(mix(0, seed), index as u64), draw);
    (seed, if draw < 100 { size } else { Rng::new(!seed).between(1, LARGEST_SIZE) })
}
