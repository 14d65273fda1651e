//! The requests that compile and run something.
//!
//! A mistake in the learner's file or input gets a normal response, not an HTTP error.

use axum::response::Response;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::json;

use super::{ProblemRequest, api, reply};
use crate::build::{Built, CompileError};
use crate::cancel::Cancel;
use crate::check::{self, Submission, Target};
use crate::error::{Diagnostic, Result};
use crate::explain::trace::{self, Event, Tracer};
use crate::explain::{bench, plane};
use crate::judging::{Engine, GiveUp, Judge, Judgement, Verdict};
use crate::kit::lesson::Listing;
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::{Function, Shown, arguments};
use crate::practice::{self, Progress};
use crate::report::practice::{bench::method, json as report};
use crate::report::{Page, terminal};
use crate::values::Value;
use crate::values::domain::{Domain, Violation};

impl ProblemRequest<'_> {
    fn engine(&self) -> Result<Engine<'static>> {
        Engine::start(self.site.settings, |_| ())
    }

    fn solution(&self) -> Result<SolutionFile> {
        let slug = &self.problem.slug;
        let missing = || {
            Diagnostic::new(format!("{slug} has no solution yet"))
                .help(format!("`judge start {slug}` writes a starter"))
        };
        Ok(solutions::find(&self.kit, slug)?.ok_or_else(missing)?)
    }

    fn is_abandoned(&self) -> bool {
        self.waiter.strong_count() == 0
    }

    fn report_html(&self, judgement: &Judgement) -> String {
        let mut page = Page::default();
        terminal::check(&mut page, judgement, &self.site.invocation);
        terminal::errors(&mut page, &judgement.errors());
        page.html()
    }

    fn compile_error(&self, judge: &Judge, error: CompileError) -> Result<Response> {
        let judgement = Submission::read(self.solution()?)?.rejected(judge, error, &[]);
        reply(json!({ "compile_error_html": self.report_html(&judgement) }))
    }
}

pub fn check(request: &ProblemRequest) -> Result<Response> {
    let ProblemRequest { kit, problem, .. } = request;
    // Taken first, so that the page notices a save made during the run.
    let fingerprint = practice::fingerprint(&solutions::Index::read(kit), &problem.slug);
    let file = request.solution()?;
    let mut warnings = kit.guesses().take_warnings();
    warnings.extend(file.warnings());
    let engine = request.engine()?;
    let targets = vec![Target { problem, solution: Some(file), suite: None }];
    let give_up = GiveUp::AfterThreeTimeouts;
    let jobs = engine.settings.jobs;
    let wanted =
        check::Request { targets, choice: None, reveal: false, is_graded: false, give_up, jobs };
    let mut finished = Err(Diagnostic::new("the page stopped waiting for this check").into());
    check::check(&engine, &wanted, Cancel::when(&|| request.is_abandoned()), |event| {
        if let check::Event::Finished(_, outcome) = event {
            finished = outcome;
        }
    });
    let judgement = finished?.public;
    warnings.extend(Progress::work_on(kit, &problem.slug, |record| record.checked(&judgement)).1);
    let cases = judgement.cases.iter().map(
        |case| json!({ "id": case.id, "verdict": case.verdict, "words": case.verdict.words() }),
    );
    reply(json!({
        "fingerprint": fingerprint,
        "verdict": judgement.verdict,
        "words": judgement.verdict_words(),
        "cases": cases.collect::<Vec<_>>(),
        "pitfall": judgement.diagnosis.as_ref().map(|diagnosis| &diagnosis.pitfall),
        "failing_input": failing_input(&judgement),
        "report_html": request.report_html(&judgement),
        "warnings": warnings,
    }))
}

/// The leading failure's input as the visualiser takes it, if it is small enough for an address.
fn failing_input(judgement: &Judgement) -> Option<Vec<String>> {
    match judgement.cases[judgement.leading_failure()?].detail()?.input.as_deref()? {
        Shown::Arguments(_, input) if input.weight() < 500 => {
            Some(input.items().iter().map(Value::to_toml).collect())
        }
        _ => None,
    }
}

pub fn bench(request: &ProblemRequest) -> Result<Response> {
    let ProblemRequest { kit, problem, .. } = request;
    let engine = request.engine()?;
    let judge = Judge::new(&engine, problem);
    let submission = solutions::find(kit, &problem.slug)?.map(Submission::read).transpose()?;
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

pub fn trace(request: &ProblemRequest) -> Result<Response> {
    let ProblemRequest { kit, problem, .. } = request;
    let engine = request.engine()?;
    let TraceBody { solver, values, without_events } = request.body()?;
    let (solver, source) = trace::choose(problem, solver.as_deref())?;
    let judge = Judge::new(&engine, problem);
    let generator = judge.generator()?;
    let input = match read_input(generator.function, &values) {
        Ok(input) => input,
        Err(invalid) => return reply(json!({ "invalid": invalid })),
    };
    if let Some(Diagnostic { message, .. }) = generator.objection(&input)? {
        return reply(json!({ "invalid": [Invalid { field: None, message }] }));
    }
    let recording = Tracer::build(&engine, kit, problem)?.record(Some(solver), &input)?;
    reply(Traced {
        trace: report::trace(problem, &recording),
        answer_text: recording.answer.brief(120),
        board: &recording.board,
        code: api::code(&Listing::of(problem, source)?),
        steps: &recording.steps,
        events: Events(if without_events { &[] } else { &recording.events }),
    })
}

#[derive(Serialize)]
struct Traced<'a, Trace> {
    trace: Trace,
    answer_text: String,
    board: &'a trace::Board,
    code: serde_json::Value,
    steps: &'a [trace::Step],
    events: Events<'a>,
}

/// What is wrong with one field, or with the input as a whole.
#[derive(Serialize)]
struct Invalid<'a> {
    field: Option<&'a str>,
    message: String,
}

fn read_input<'a>(function: &'a Function, values: &[String]) -> Result<Value, Vec<Invalid<'a>>> {
    let domains = if let Domain::Tuple(domains) = &function.domain { &domains[..] } else { &[] };
    let mut items = Vec::new();
    let mut invalid = Vec::new();
    for (index, (param, domain)) in function.signature.params.iter().zip(domains).enumerate() {
        let name = &param.name;
        let ty = &param.typed.ty;
        let read = arguments::parse_value(name, ty, values.get(index).map_or("", String::as_str));
        let wanted = match ty.item() {
            Some(_) => format!("a {}, written as in the presets", param.declared),
            None => ty.described(),
        };
        let read = read.map_err(|_| format!("{name} must be {wanted}"));
        let outside = |value: &Value, breach: Violation| match domain {
            Domain::Int { min, max, .. } => format!("{name} must be from {min} to {max}"),
            _ => format!("{name}{} {}", value.place_of(&breach.path), breach.reason),
        };
        let legal = read.and_then(|value| {
            domain.check(&value).map_err(|breach| outside(&value, breach)).map(|()| value)
        });
        items.extend(legal.map_err(|message| invalid.push(Invalid { field: Some(name), message })));
    }
    if invalid.is_empty() { Ok(Value::List(items)) } else { Err(invalid) }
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

pub fn map(request: &ProblemRequest) -> Result<Response> {
    let MapBody { centre, radius } = request.body()?;
    let submission = Submission::read(request.solution()?)?;
    let engine = request.engine()?;
    let judge = Judge::new(&engine, &request.problem);
    let solver = match submission.build(&judge, || judge.build_all())?.0 {
        Built::Ready(solver) => solver,
        Built::Rejected(error) => return request.compile_error(&judge, error),
    };
    let plane =
        plane::map(&judge, &solver, centre, radius, Cancel::when(&|| request.is_abandoned()))?;
    let squares = plane.squares.iter().map(|square| {
        let attempt = square.attempt.as_ref();
        let failure = attempt.and_then(|attempt| attempt.failure.as_ref());
        MapSquare {
            at: &square.input,
            expected: square.expected.brief(40),
            actual: attempt.and_then(|attempt| Some(attempt.actual.as_ref()?.brief())),
            verdict: attempt.map(|attempt| attempt.verdict()),
            message: failure.map(|failure| failure.message(solver.limits)),
        }
    });
    let ranges = plane.ranges.clone().map(|range| range.into_inner());
    reply(Map { ranges, squares: squares.collect() })
}

/// Not made with `json!`, which cannot hold every `i128`.
#[derive(Serialize)]
struct Map<'a> {
    ranges: [(i128, i128); 2],
    squares: Vec<MapSquare<'a>>,
}

#[derive(Serialize)]
struct MapSquare<'a> {
    at: &'a Value,
    expected: String,
    actual: Option<String>,
    verdict: Option<Verdict>,
    message: Option<String>,
}
