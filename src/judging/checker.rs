//! Asks a stdio problem's checker, as the Kattis package format asks an output validator.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use super::run::budget;
use super::stdio::{Exchange, Ruling};
use super::{Credit, Failure, Oracle};
use crate::build::Whole;
use crate::error::{Context, Diagnostic, Error, Place, Result};
use crate::kit::Limits;
use crate::sandbox::{Ending, Feed, Stream};
use crate::words::clipped;

const ACCEPTED: i32 = 42;
const WRONG_ANSWER: i32 = 43;
const MOST_MESSAGE_CHARS: usize = 1000;

impl Oracle<'_> {
    pub(super) fn consult(
        &self,
        checker: &Whole,
        exchange: &Exchange,
        output: &Stream,
    ) -> Result<Ruling> {
        let (engine, folder) = (self.engine, self.engine.builder.cache.folder()?);
        let [input, answer, feedback] =
            ["input", "answer", "feedback"].map(|name| folder.path().join(name));
        fs::create_dir(&feedback).writing(&feedback)?;
        let files = [
            exchange.input.as_file(&input).writing(&input)?,
            exchange.answer.as_file(&answer).writing(&answer)?,
        ];
        let limits =
            Limits { time_ms: 60_000, memory_mib: 2048, output_kib: 16 << 10, ..Limits::default() };
        let limits = checker.language().allowed(engine.scaled(limits), engine.settings.time_factor);
        let job = checker.checker_job(budget(limits, 1.0, 1), files, &feedback, &exchange.flags);
        let ended = engine.run_whole_job(checker, &job, Feed::Stream(output), limits, &|| false)?;
        let failed = |cause: String, line, help: &str| {
            let diagnostic = Diagnostic::new(format!("the checker failed: {cause}"));
            Error::judge(diagnostic.at(Place { line, ..Place::file(&checker.label) }).help(help))
        };
        let read = |name: &str| note(&feedback.join(name)).doing("read the checker's feedback");
        match (&ended.failure, ended.ending) {
            (_, Ending::Exited(ACCEPTED)) if ended.is_within_limits => {
                credit(read("score.txt")?, read("score_multiplier.txt")?)
                    .map(|credit| Ruling { failure: None, credit })
                    .map_err(|cause| {
                        failed(cause, None, "write one number to one of the two files")
                    })
            }
            (_, Ending::Exited(WRONG_ANSWER)) if ended.is_within_limits => {
                let told = read("teammessage.txt")?
                    .unwrap_or_else(|| "the checker rejects this output".into());
                let failure = Failure::Refused { told, for_staff: read("judgemessage.txt")? };
                Ok(Ruling { failure: Some(failure), credit: None })
            }
            (failure, _) => {
                engine.builder.prove(&checker.tools)?;
                let label = &checker.label;
                let cause = failure
                    .as_ref()
                    .map_or("exited with code 0".into(), |failure| failure.message(label, limits));
                let help = "a checker must exit with 42 for a right output and 43 for a wrong one, however odd";
                Err(failed(
                    cause,
                    failure.as_ref().and_then(|failure| failure.line_in(label)),
                    help,
                ))
            }
        }
    }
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
