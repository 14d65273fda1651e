//! The bench, our solutions' traces, and the map of mistakes.

use axum::response::Response;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::{ProblemRequest, api, inputs, reply};
use crate::build::{Built, CompileError};
use crate::check::Submission;
use crate::error::Result;
use crate::explain::trace::{self, Event, Tracer};
use crate::explain::{bench, plane};
use crate::judging::{Engine, Judge, Verdict};
use crate::kit::lesson::Listing;
use crate::kit::solutions;
use crate::practice;
use crate::report::practice::{bench::method, json as report};
use crate::values::Value;

impl ProblemRequest<'_> {
    fn compile_error(&self, judge: &Judge, error: CompileError) -> Result<Response> {
        let judgement = Submission::read(self.solution()?)?.rejected(judge, error, &[]);
        reply(json!({ "compile_error_html": self.report_html(&judgement) }))
    }
}

/// A starter, or a solution that is not in Rust, is left out.
pub fn bench(request: &ProblemRequest, engine: &Engine) -> Result<Response> {
    let ProblemRequest { kit, problem, .. } = request;
    let judge = Judge::new(engine, problem);
    let file = solutions::find(kit, &problem.slug)?
        .filter(|file| api::is_rust(problem, file) && !practice::is_starter(kit, problem, file));
    let submission = file.map(Submission::read).transpose()?;
    match bench::bench(&judge, kit, submission.as_ref().map(|one| &one.sources))? {
        Built::Ready(bench) => {
            reply(json!({ "bench": report::bench(problem, &bench), "method": method(&bench) }))
        }
        Built::Rejected(error) => request.compile_error(&judge, error),
    }
}

#[derive(Deserialize)]
struct TraceBody {
    solver: Option<String>,
    /// A value for each parameter, as it was typed.
    values: Vec<String>,
    #[serde(default)]
    without_events: bool,
}

pub fn trace(request: &ProblemRequest, engine: &Engine) -> Result<Response> {
    let ProblemRequest { kit, problem, .. } = request;
    let TraceBody { solver, values, without_events } = request.body()?;
    let (solver, source) = trace::choose(problem, solver.as_deref())?;
    let input = match inputs::read(&Judge::new(engine, problem), &values)? {
        Ok(input) => trace::plan(problem)?.0.decode_input(&input),
        Err(invalid) => return reply(json!({ "invalid": invalid })),
    };
    let recording = Tracer::build(engine, kit, problem)?.record(Some(solver), &input)?;
    let events = if without_events { &[] } else { &recording.events[..] };
    reply(Traced {
        trace: report::trace(problem, &recording),
        answer_text: recording.answer.brief(120),
        board: &recording.board,
        code: api::code(&Listing::of(problem, source)?),
        steps: &recording.steps,
        stage: recording.stage_name(),
        events: Events(events),
        distances: events.iter().map(|event| event.distance).collect(),
        new_labels: &recording.new_labels,
        counts: &recording.counts,
    })
}

#[derive(Serialize)]
struct Traced<'a, Trace> {
    trace: Trace,
    answer_text: String,
    board: &'a trace::Board,
    code: serde_json::Value,
    steps: &'a [trace::Step],
    stage: &'a str,
    events: Events<'a>,
    distances: Vec<u32>,
    new_labels: &'a [(usize, trace::Square, String)],
    counts: &'a [(usize, String, i64)],
}

/// Six numbers to an event, in one flat list: its kind, step, group, level and square.
struct Events<'a>(&'a [Event]);

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().flat_map(|event| {
            let (a, b) = event.square;
            [event.kind as i32, event.step as i32, event.group as i32, event.level as i32, a, b]
        }))
    }
}

#[derive(Deserialize)]
struct MapBody {
    centre: [i64; 2],
    radius: u32,
}

pub fn map(request: &ProblemRequest, engine: &Engine) -> Result<Response> {
    let MapBody { centre, radius } = request.body()?;
    let submission = Submission::read(request.solution()?)?;
    let judge = Judge::new(engine, &request.problem);
    let solver = match submission.build(&judge, || judge.build_all())?.0 {
        Built::Ready(solver) => solver,
        Built::Rejected(error) => return request.compile_error(&judge, error),
    };
    let plane = plane::map(&judge, &solver, centre, radius)?;
    let squares = plane.squares.iter().map(|square| {
        let attempt = square.attempt.as_ref();
        let failure = attempt.and_then(|attempt| attempt.failure.as_ref());
        MapSquare {
            at: &square.input,
            expected: square.expected.brief(40),
            actual: attempt.and_then(|attempt| Some(attempt.actual.as_ref()?.brief())),
            verdict: attempt.map(|attempt| attempt.verdict()),
            words: attempt.map(|attempt| attempt.verdict().words()),
            message: failure.map(|failure| failure.message(solver.limits)),
        }
    });
    let ranges = plane.ranges.clone().map(|range| range.into_inner());
    reply(Map { centre: plane.centre, ranges, squares: squares.collect() })
}

/// Not made with `json!`, which cannot hold every `i128`.
#[derive(Serialize)]
struct Map<'a> {
    centre: [i128; 2],
    ranges: [(i128, i128); 2],
    squares: Vec<MapSquare<'a>>,
}

#[derive(Serialize)]
struct MapSquare<'a> {
    at: &'a Value,
    expected: String,
    actual: Option<String>,
    verdict: Option<Verdict>,
    words: Option<&'a str>,
    message: Option<String>,
}
