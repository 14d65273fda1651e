//! The requests that compile and run something.
//!
//! What is wrong with the learner's file or input is an answer like any other, not a failed request.

use axum::response::Response;
use serde::{Deserialize, Serialize, Serializer};

use super::{Request, api, json};
use crate::build::CompileError;
use crate::check::{self, Submission};
use crate::error::{Blame, Diagnostic, Error, Result};
use crate::judging::{Engine, GiveUp, Judgement, Options, Oracle};
use crate::kit::lesson::Listing;
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::{Problem, arguments};
use crate::practice::{self, Progress};
use crate::report::object::object;
use crate::report::practice::{bench::method, html, json as report};
use crate::report::{Page, terminal};
use crate::study::trace::{self, Event, Tracer};
use crate::study::{bench, plane};
use crate::values::Value;
use crate::values::compare::subscripts;
use crate::values::domain::Domain;

impl Request<'_> {
    fn engine(&self) -> Result<Engine> {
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

    fn report_html(&self, mut judgement: Judgement) -> String {
        let mut page = Page::default();
        terminal::check(&mut page, &judgement, &self.site.invocation);
        judgement.errors.iter_mut().for_each(Diagnostic::conceal);
        terminal::errors(&mut page, &judgement.errors);
        html::terminal(&page)
    }

    fn compile_error(&self, oracle: &Oracle, error: CompileError) -> Result<Response> {
        let judgement =
            Submission::read(self.solution()?)?.compile_error(oracle, error, &[], false);
        json(object! { compile_error_html: self.report_html(judgement) })
    }
}

pub fn check(request: &Request) -> Result<Response> {
    let Request { kit, problem, .. } = request;
    // Taken first, so that a save during the run is seen as one.
    let fingerprint = practice::fingerprint(&solutions::Index::read(kit), &problem.slug);
    let (file, engine) = (request.solution()?, request.engine()?);
    let options = Options {
        give_up: GiveUp::AfterThreeTimeouts,
        reveal: false,
        jobs: engine.settings.jobs,
        apart: false,
    };
    let mut warnings = kit.guesses().take_warnings();
    warnings.extend(file.warning());
    let judgement = check::check(&engine, problem, Some(file), None, options)?;
    let (_, warning) = Progress::work_on(kit, &problem.slug, |record| record.checked(&judgement));
    warnings.extend(warning);
    let cases = judgement
        .cases
        .iter()
        .map(|case| object! { id: &case.id, verdict: case.verdict, words: case.verdict.words() });
    json(object! {
        fingerprint: fingerprint,
        verdict: judgement.verdict,
        words: judgement.verdict_words(),
        cases: cases.collect::<Vec<_>>(),
        pitfall: judgement.diagnosis.as_ref().map(|diagnosis| &diagnosis.pitfall),
        failing_input: failing_input(&judgement),
        report_html: request.report_html(judgement.clone()),
        warnings: warnings,
    })
}

/// The leading failure's input as the visualiser takes it, if it is small enough for an address.
fn failing_input(judgement: &Judgement) -> Option<Vec<String>> {
    let input = judgement.cases[judgement.leading_failure()?].detail.as_ref()?.input.as_ref()?;
    (!judgement.signature.is_stdio() && input.weight() < 500)
        .then(|| input.items().iter().map(Value::to_toml).collect())
}

pub fn bench(request: &Request) -> Result<Response> {
    let (Request { kit, problem, .. }, engine) = (request, request.engine()?);
    let oracle = Oracle::new(&engine, problem);
    match bench::bench(&oracle, kit, solutions::find(kit, &problem.slug)?.as_ref())? {
        Ok(bench) => {
            json(object! { bench: report::bench(problem, &bench), method: method(&bench) })
        }
        Err(error) => request.compile_error(&oracle, error),
    }
}

#[derive(Deserialize)]
struct TraceRequest {
    solver: Option<String>,
    /// A value for each parameter, as it was typed.
    values: Vec<String>,
    #[serde(default)]
    without_events: bool,
}

pub fn trace(request: &Request) -> Result<Response> {
    let (Request { kit, problem, .. }, engine) = (request, request.engine()?);
    let TraceRequest { solver, values, without_events } = request.body()?;
    let (solver, source) = trace::choose(problem, solver.as_deref())?;
    let oracle = Oracle::new(&engine, problem);
    let input = match read_input(problem, &values) {
        Ok(input) => input,
        Err(invalid) => return json(object! { invalid: invalid }),
    };
    match oracle.check_input(&input) {
        Err(Error { blame: Blame::Input, diagnostics }) if diagnostics[0].place.is_none() => {
            return json(
                object! { invalid: [Invalid { field: None, message: diagnostics[0].message.clone() }] },
            );
        }
        other => other?,
    }
    let recording = Tracer::build(&oracle, kit)?.record(Some(solver), &input)?;
    let board = &recording.board;
    json(object! {
        trace: report::trace(problem, &recording),
        answer_text: recording.answer.brief(120),
        board: object! { size: board.size, symbol: &board.symbol, piece: &board.piece, targets: &board.targets, walls: &board.walls, labels: &board.labels },
        code: api::code(&Listing::of(problem, source)?),
        steps: recording.steps.iter().map(|step| object! { line: step.line, says: &step.says }).collect::<Vec<_>>(),
        events: Events(if without_events { &[] } else { &recording.events }),
    })
}

/// What is wrong with one field, or with the input as a whole.
#[derive(Serialize)]
struct Invalid<'a> {
    field: Option<&'a str>,
    message: String,
}

fn read_input<'a>(problem: &'a Problem, values: &[String]) -> Result<Value, Vec<Invalid<'a>>> {
    let domains = if let Domain::Tuple(domains) = &problem.domain { &domains[..] } else { &[] };
    let (mut items, mut invalid) = (Vec::new(), Vec::new());
    for (index, (param, domain)) in problem.signature.params.iter().zip(domains).enumerate() {
        let (name, ty) = (&param.name, &param.typed.ty);
        let read = arguments::parse_value(name, ty, values.get(index).map_or("", String::as_str));
        let wanted = if ty.item().is_some() {
            format!("a {}, written as in the presets", param.declared)
        } else {
            ty.described()
        };
        let read = read.map_err(|_| format!("{name} must be {wanted}"));
        let legal = read.and_then(|value| match (domain.check(&value), domain) {
            (Ok(()), _) => Ok(value),
            (Err(_), Domain::Int { min, max, .. }) => {
                Err(format!("{name} must be from {min} to {max}"))
            }
            (Err(breach), _) => {
                Err(format!("{name}{} {}", subscripts(&breach.path), breach.reason))
            }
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
struct MapRequest {
    centre: [i64; 2],
    radius: u32,
}

pub fn map(request: &Request) -> Result<Response> {
    let MapRequest { centre, radius } = request.body()?;
    let (submission, engine) = (Submission::read(request.solution()?)?, request.engine()?);
    let oracle = Oracle::new(&engine, &request.problem);
    let contestant = match submission.enter(&oracle, || oracle.build_all())?.0 {
        Ok(contestant) => contestant,
        Err(error) => return request.compile_error(&oracle, error),
    };
    let plane = plane::map(&contestant, centre, radius, &|| request.waiter.strong_count() == 0)?;
    let squares = plane.squares.iter().map(|square| {
        let attempt = square.attempt.as_ref();
        let failure = attempt.and_then(|attempt| attempt.failure.as_ref());
        object! {
            at: &square.input,
            expected: square.expected.brief(40),
            actual: attempt.and_then(|attempt| Some(attempt.actual.as_ref()?.brief(40))),
            verdict: attempt.map(|attempt| attempt.verdict()),
            message: failure.map(|failure| failure.message(&contestant.source.label, oracle.limits)),
        }
    });
    json(
        object! { ranges: plane.ranges.clone().map(|range| range.into_inner()), squares: squares.collect::<Vec<_>>() },
    )
}
