//! Checks what a program printed: token by token, or with a checker that is asked as the Kattis
//! package format asks an output validator.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::difference::first_difference;
use super::{Checker, Claim, Ruling};
use crate::blob::Blob;
use crate::build::Profile;
use crate::cancel::Cancel;
use crate::error::{Context, Diagnostic, Error, Place, Result};
use crate::hidden::Guarded;
use crate::judging::drivers::{Process, budget, explain_crash};
use crate::judging::{Credit, Engine, Failure, Lazy, Trial, force};
use crate::kit::{Limits, Notation, Problem, Stdio};
use crate::sandbox::Ending;
use crate::words::{clipped, grouped};

const ACCEPTED: i32 = 42;
const WRONG_ANSWER: i32 = 43;
const MOST_MESSAGE_CHARS: usize = 1000;

pub struct OutputChecker<'a> {
    stdio: &'a Stdio,
    limits: Limits,
    program: Option<Lazy<'a, Process<'a>>>,
}

impl<'a> OutputChecker<'a> {
    pub fn new(engine: &'a Engine<'a>, problem: &'a Problem, stdio: &'a Stdio) -> Self {
        let program = stdio.checker().map(|sources| {
            let build = move || {
                Process::build(engine, problem, sources, None, Profile::Optimised)?.in_kit(sources)
            };
            Lazy::new(Box::new(build))
        });
        Self { stdio, limits: problem.limits, program }
    }

    fn rule_on(&self, trial: &Trial, output: &Blob) -> Result<Ruling> {
        if let Some(program) = &self.program {
            return consult(force(program)?, trial, output);
        }
        let rules = self.stdio.rules(&trial.flags);
        let compare =
            || first_difference(rules, &mut *trial.expected.open()?, &mut *output.open()?);
        Ok(match compare().doing("compare the output with the answer")? {
            Some(found) => Ruling::rejected(Failure::Differs(Box::new(found))),
            None => Ruling::Accepted(None),
        })
    }

    fn objection(&self, claim: &Claim) -> Result<Option<Diagnostic>> {
        let Limits { output_kib, output_grows, .. } = self.limits;
        let has_program = self.program.is_some();
        if !output_grows && !has_program && claim.trial.expected.size() > output_kib << 10 {
            let limit = grouped(output_kib);
            let message = format!("this answer is larger than the output limit of {limit} KiB");
            let help = "raise `output_kib` under [limits], or leave it out";
            return Ok(Some(Diagnostic::new(message).help(help)));
        }
        let Some(output) = claim.computed.filter(|_| claim.is_stated || has_program) else {
            return Ok(None);
        };
        let Ruling::Rejected { failure, staff_note } = self.rule_on(claim.trial, output)? else {
            return Ok(None);
        };
        let (lead, help) = match has_program {
            true => (
                "the checker refuses the reference's output",
                "correct the reference, the checker or the answer",
            ),
            false => (
                "the reference disagrees with this answer",
                "correct whichever is wrong, or leave the answer out",
            ),
        };
        let message = format!("{lead}: {}", failure.message(self.limits));
        let told = Diagnostic::new(&message).maybe_at(claim.place.cloned()).help(help);
        let mut whole = told.clone();
        whole.message.extend(staff_note.map(|note| format!("\nfor staff: {}", note.revealed())));
        Ok(Some(told.for_staff(whole)))
    }
}

impl Checker for OutputChecker<'_> {
    fn build(&self) -> Result<()> {
        self.program.iter().try_for_each(|program| force(program).map(drop))
    }

    fn rule(&self, answered: &[(&Trial, &Blob)]) -> Result<Vec<Ruling>> {
        answered.iter().map(|(trial, output)| self.rule_on(trial, output)).collect()
    }

    fn objections(&self, claims: &[Claim]) -> Result<Vec<Option<Diagnostic>>> {
        claims.iter().map(|claim| self.objection(claim)).collect()
    }
}

fn consult(checker: &Process, trial: &Trial, output: &Blob) -> Result<Ruling> {
    let engine = checker.engine;
    let folder = engine.cache().folder()?;
    let feedback = folder.path().join("feedback");
    fs::create_dir(&feedback).writing(&feedback)?;
    let input = as_file(&trial.input, folder.path().join("input"))?;
    let answer = as_file(&trial.expected, folder.path().join("answer"))?;
    let limits =
        Limits { time_ms: 60_000, memory_mib: 2048, output_kib: 16 << 10, ..Limits::default() };
    let language = checker.program.language();
    let limits = language.allowed(engine.scaled(limits), engine.settings.time_factor);
    let job =
        checker.program.checker_job(budget(limits), [&input, &answer], &feedback, &trial.flags);
    let ended = checker.run_job(&job, output, &[ACCEPTED, WRONG_ANSWER], Cancel::never())?;
    let label = checker.sources.label();
    let failed = |cause: String, place: Option<&Place>, help: &str| {
        let place = Place { excerpt: None, ..place.cloned().unwrap_or_else(|| Place::file(label)) };
        Error::judge(Diagnostic::new(format!("the checker failed: {cause}")).at(place).help(help))
    };
    let read = |name: &str| note(&feedback.join(name)).doing("read the checker's feedback");
    if let Some(failure) = ended.failure {
        let failure = explain_crash(failure, &ended.stderr, &checker.sources);
        let help =
            "a checker must exit with 42 for a right output and 43 for a wrong one, however odd";
        return Err(failed(failure.message(limits), failure.place(), help));
    }
    if ended.captured.measurement.ending == Ending::Exited(ACCEPTED) {
        return credit(read("score.txt")?, read("score_multiplier.txt")?)
            .map(Ruling::Accepted)
            .map_err(|cause| failed(cause, None, "write one number to one of the two files"));
    }
    let told = read("teammessage.txt")?.unwrap_or("the checker rejects this output".into());
    let staff_note = read("judgemessage.txt")?.map(|note| Guarded::new(note, label, true));
    Ok(Ruling::Rejected { failure: Failure::Wrong(told), staff_note })
}

/// A file that holds the bytes: the one that they are in, or else a new one at `spare`.
fn as_file(bytes: &Blob, spare: PathBuf) -> Result<PathBuf> {
    if let Some(path) = bytes.path() {
        // A checker runs in another folder.
        return std::path::absolute(path).doing("find a case's file");
    }
    fs::File::create(&spare).and_then(|mut file| bytes.copy_to(&mut file)).writing(&spare)?;
    Ok(spare)
}

/// The start of a feedback file, if the checker wrote anything there.
fn note(path: &Path) -> io::Result<Option<String>> {
    // A link could lead to a file that the checker itself may not read.
    if !path.symlink_metadata().is_ok_and(|about| about.is_file()) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(8 * MOST_MESSAGE_CHARS as u64).read_to_end(&mut bytes)?;
    let text = clipped(String::from_utf8_lossy(&bytes).trim(), MOST_MESSAGE_CHARS);
    Ok(Some(text).filter(|text| !text.is_empty()))
}

fn credit(points: Option<String>, share: Option<String>) -> Result<Option<Credit>, String> {
    let number = |text: String, most: f64, file: &str| {
        let number = text.parse().ok().filter(|number| (0.0..=most).contains(number));
        number.ok_or_else(|| format!("it wrote `{}` to {file}", clipped(&text, 40)))
    };
    Ok(match (points, share) {
        (Some(_), Some(_)) => return Err("it wrote both score.txt and score_multiplier.txt".into()),
        (Some(text), None) => Some(Credit::Points(number(text, f64::MAX, "score.txt")?)),
        (None, Some(text)) => {
            Some(Credit::Share(number(text, 1.0, "score_multiplier.txt, which takes 0 to 1")?))
        }
        (None, None) => None,
    })
}
