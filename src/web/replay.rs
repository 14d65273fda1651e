//! A recording of the learner's own code, in the form that its page plays.

use std::collections::HashMap;
use std::sync::Arc;

use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{ProblemRequest, api, inputs, reply};
use crate::blob::Blob;
use crate::check::{self, Submission, Wanted};
use crate::error::Result;
use crate::explain::replay::{Event, Recording, Shapes, Snapshot};
use crate::explain::trace::{Board, Tracer};
use crate::judging::{Engine, Judge};
use crate::kit::Data;
use crate::report::Page;
use crate::report::replay::repeating;

/// With neither, it records the smallest failing input.
#[derive(Deserialize)]
struct Body {
    values: Option<Vec<String>>,
    case: Option<String>,
}

#[derive(Serialize)]
struct Step<'a> {
    event: Event,
    file: usize,
    line: usize,
    function: &'a str,
    depth: usize,
    /// The step that the calling function is at.
    caller: Option<usize>,
    returned: Option<&'a str>,
    /// Each name in scope, the index of its value, and whether this step changed it.
    variables: Vec<(&'a str, usize, bool)>,
}

#[derive(Serialize)]
struct Seen<'a> {
    text: &'a str,
    is_cut: bool,
    #[serde(flatten)]
    shapes: Shapes,
}

pub fn replay(request: &ProblemRequest, engine: &Engine) -> Result<Response> {
    let problem = &request.problem;
    let Body { values, case } = request.body()?;
    let submission = Submission::read(request.solution()?)?;
    check::check_replayable(problem, &submission)?;
    let judge = Judge::new(engine, problem);
    let wanted = match (values, &case) {
        (Some(values), _) => match inputs::read(&judge, &values)? {
            Ok(input) => Wanted::Input(Data::written(input, None)),
            Err(invalid) => return reply(json!({ "invalid": invalid })),
        },
        (None, Some(case)) => Wanted::Case(case),
        (None, None) => Wanted::SmallestFailure,
    };
    let replayed = check::replay(&judge, &submission, wanted, None)?;
    let judgement = &replayed.judgement;
    let (Some(replay), Some(detail)) = (&replayed.replay, judgement.details().next()) else {
        return reply(json!({ "compile_error_html": request.report_html(judgement) }));
    };
    let recording = &replay.recording;
    let input = detail.trial.as_ref().map(|trial| &trial.input);
    let actual = detail.attempt.as_ref().and_then(|attempt| attempt.actual.as_ref());
    let repeats = recording.repeats.as_ref();
    let repeats_html = repeats.map(|one| Page::html_from(|page| repeating(page, recording, one)));
    let files = recording.files.iter().map(|file| api::file(file, problem.languages.rust()));
    let (steps, seen) = steps(recording);
    let about = json!({
        "input": input.and_then(|input| inputs::write(problem, input)),
        "case": replayed.case,
        "verdict": judgement.verdict,
        "words": judgement.verdict_words(),
        "message": detail.failure().and_then(|_| judgement.cases[0].cause(judgement.limits)),
        "expected": detail.expected.as_ref().map(|answer| answer.brief()),
        "actual": actual.map(|answer| answer.brief()),
        "varies": replay.varies,
        "is_truncated": recording.is_truncated,
        "repeats_html": repeats_html,
        "files": files.collect::<Vec<_>>(),
        "board": input.and_then(|input| board(request, engine, input)),
    });
    reply(Recorded { about, steps, seen })
}

#[derive(Serialize)]
struct Recorded<'a> {
    #[serde(flatten)]
    about: Json,
    steps: Vec<Step<'a>>,
    /// Every value once, since most last for many steps.
    seen: Vec<Seen<'a>>,
}

fn steps(recording: &Recording) -> (Vec<Step<'_>>, Vec<Seen<'_>>) {
    let mut seen = Vec::new();
    let mut indexes: HashMap<*const Snapshot, usize> = HashMap::new();
    let mut steps = Vec::new();
    for (step, variables) in recording.steps.iter().zip(recording.variables_at_each_step()) {
        let variables = variables.into_iter().map(|(change, is_fresh)| {
            let value = &change.after;
            let index = *indexes.entry(Arc::as_ptr(value)).or_insert_with(|| {
                seen.push(Seen {
                    text: &value.text,
                    is_cut: value.is_cut(),
                    shapes: value.shapes(),
                });
                seen.len() - 1
            });
            (recording.name(change), index, is_fresh)
        });
        steps.push(Step {
            event: step.event,
            file: step.file,
            line: step.line,
            function: recording.function(step),
            depth: step.depth,
            caller: recording.caller(step),
            returned: step.returned.as_ref().map(|value| &*value.text),
            variables: variables.collect(),
        });
    }
    (steps, seen)
}

/// The problem's board for this input, which its trace knows. A replay is of use without one.
fn board(request: &ProblemRequest, engine: &Engine, input: &Blob) -> Option<Board> {
    let input = request.problem.function()?.decode_input(input);
    let tracer = Tracer::build(engine, &request.kit, &request.problem).ok()?;
    let mut board = tracer.record(None, &input).ok()?.board;
    // On the plane, a wall is one solver's own fence and no part of the problem.
    if board.size.is_none() {
        board.walls.clear();
    }
    Some(board)
}
