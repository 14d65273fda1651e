//! Runs a problem's own generators at a given size. Their inputs may hold millions of values, so
//! large ones are kept in files and decoded one at a time.

use std::sync::Arc;

use super::generator::request;
use super::{Engine, Helper, Judge, Trial, parallel};
use crate::blob::Blob;
use crate::build::Call;
use crate::error::{Context, Diagnostic, Error, Place, Result};
use crate::kit::{Data, Example, Origin, Problem, Series, Signature};
use crate::values::{Type, encoded, wire};
use crate::words::{counted, grouped};

/// An illegal input is drawn again, until there have been this many, or this many bytes of them.
const MOST_DRAWS: u64 = 100;
const MOST_REFUSED_BYTES: u64 = 16 << 20;
const MOST_CASE_BYTES: u64 = 1 << 30;

/// One for each of `problem.generators`. None is built until it is needed.
pub(super) fn programs<'a>(engine: &'a Engine<'a>, problem: &'a Problem) -> Vec<Helper<'a>> {
    let call = || match problem.function() {
        Some(function) => Call::generator(&function.signature),
        None => {
            Call::generator(&Signature::parse("fn f(text: String) -> u8").expect("it is valid"))
        }
    };
    let helper = |sources| Helper::new(engine, problem, sources, call());
    problem.generators.iter().cloned().map(helper).collect()
}

/// What one call of a generator gave.
pub enum Draw {
    Legal(Blob),
    Illegal { why: Diagnostic, bytes: u64 },
}

impl<'a> Judge<'a> {
    fn program(&self, label: &str) -> Result<&Helper<'a>, Diagnostic> {
        let mut programs = self.problem.generators.iter().zip(&self.generators);
        let found = programs.find(|(sources, _)| sources.label() == label);
        found.map(|(_, program)| program).ok_or_else(|| Diagnostic::new(format!("{label} is gone")))
    }

    pub fn build_generator(&self, label: &str) -> Result<()> {
        self.program(label)?.build()
    }

    /// The inputs of the case at `place`, with their answers.
    pub fn series_trials(&self, series: &Series, place: &Place) -> Result<Vec<Trial>> {
        let mut trials = Vec::new();
        let mut bytes = 0;
        for index in 0..series.random {
            let origin = series.origin(index);
            let record = series.records.get(index);
            let input = self.legal_input(&origin, record.map(|one| one.input.as_str()), place)?;
            let expected = match record {
                Some(record) if record.input != input.digest()?.to_string() => {
                    return Err(changed_input(&origin, place));
                }
                Some(record) => record.expected.clone(),
                None => self.answered(origin, input.clone(), &series.flags, Some(place))?.expected,
            };
            bytes += input.size() + expected.size();
            if bytes > MOST_CASE_BYTES {
                let error = Diagnostic::new("this case's inputs and answers take more than 1 GiB");
                return Err(error.at(place.clone()).help("lower `random` or `size`").into());
            }
            trials.push(Trial::in_series(series, index, input, expected));
        }
        Ok(trials)
    }

    /// Fails unless the generator makes the same inputs when it is run again.
    pub fn check_repeatable(&self, trials: &[Trial], place: &Place) -> Result<()> {
        for trial in trials {
            let Some(origin) = &trial.origin else { continue };
            let first = trial.input.digest()?;
            if self.legal_input(origin, Some(&first.to_string()), place)?.digest()? != first {
                let message = format!(
                    "at size {}, this generator made two different inputs from one seed",
                    grouped(origin.size)
                );
                let help = "its input must depend only on `rng` and `size`; look for a loop over a HashMap or HashSet, or the clock";
                return Err(Diagnostic::new(message).in_file(&origin.generator).help(help).into());
            }
        }
        Ok(())
    }

    /// Pairs a generated input with the reference's answer.
    pub fn answered(
        &self,
        origin: Origin,
        input: Blob,
        flags: &[String],
        place: Option<&Place>,
    ) -> Result<Trial> {
        let place = place.cloned().unwrap_or_else(|| Place::file(&origin.generator));
        let input = Data::written(input, Some(place));
        let example = Example { input, expected: None, flags: flags.to_vec() };
        let trial = self.trials(&[&example])?.swap_remove(0);
        let expected = match trial.expected.is_in_memory() {
            true => Blob::stored_in(self.engine.cache().scratch(), &trial.expected.bytes()?)?,
            false => trial.expected,
        };
        Ok(Trial { expected, origin: Some(Arc::new(origin)), ..trial })
    }

    fn legal_input(&self, origin: &Origin, known: Option<&str>, place: &Place) -> Result<Blob> {
        let mut refused_bytes = 0;
        let mut draws = 0;
        loop {
            let (why, bytes) = match self.draw(origin, draws, known)? {
                Draw::Legal(input) => return Ok(input),
                Draw::Illegal { why, bytes } => (why, bytes),
            };
            refused_bytes += bytes;
            draws += 1;
            if draws < MOST_DRAWS && refused_bytes < MOST_REFUSED_BYTES {
                continue;
            }
            if known.is_some() {
                return Err(changed_input(origin, place));
            }
            let Origin { generator, size, .. } = origin;
            let tries = counted(draws as usize, "draw");
            let lead = format!("at size {}, each of {tries} from {generator} is an", grouped(size));
            return Err(why.prefixed(&lead).at(place.clone()).into());
        }
    }

    /// Calls the generator once. An input with the `known` digest has been checked before.
    pub fn draw(&self, origin: &Origin, draw: u64, known: Option<&str>) -> Result<Draw> {
        let (seed, size) = request(origin.seed, (origin.index, origin.size), draw);
        let asked = [seed, size as u64].map(u64::to_le_bytes).concat().into();
        let who = format!("at size {}, the generator", grouped(size));
        let function = self.problem.function();
        let scratch = self.engine.cache().scratch();
        let read = |reply: &[u8]| {
            let text = || encoded::text(&Type::Str, reply).map(str::as_bytes);
            Some(Blob::stored_in(scratch, if function.is_some() { reply } else { text()? }))
        };
        let made = self.program(&origin.generator)?.ask(&who, asked, read)??;
        let bytes = made.size();
        let is_known = known == Some(&made.digest()?.to_string());
        let Some(function) = function.filter(|_| !is_known) else { return Ok(Draw::Legal(made)) };
        let within_bounds = || -> Result<Draw> {
            let value = wire::decode_whole(&function.signature.input, &made.bytes()?);
            let value =
                value.ok_or("it is not of the right type").doing("read a generated input")?;
            Ok(match function.check_bounds(&value) {
                Err(why) => Draw::Illegal { why, bytes },
                // It is encoded again, so that equal inputs have equal bytes.
                Ok(()) => {
                    Draw::Legal(Blob::stored_in(scratch, &function.encode_input(&value).bytes()?)?)
                }
            })
        };
        let draw = if made.is_large() { parallel::alone(within_bounds) } else { within_bounds() }?;
        let Draw::Legal(input) = draw else { return Ok(draw) };
        Ok(match self.objections(std::slice::from_ref(&input))?.swap_remove(0) {
            Some(why) => Draw::Illegal { why, bytes },
            None => Draw::Legal(input),
        })
    }
}

fn changed_input(origin: &Origin, place: &Place) -> Error {
    let message = format!(
        "{} no longer makes the inputs that this case's answers are for. This is not your solution's fault",
        origin.generator
    );
    let help = "if that file or this case was edited, `judge update` with the handout restores it; otherwise tell whoever made the handout";
    Diagnostic::new(message).at(place.clone()).help(help).into()
}
