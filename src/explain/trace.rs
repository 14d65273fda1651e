//! Runs a problem's trace.rs, and reads what it recorded.

use crate::build::Call;
use crate::build::runtime::trace as wire_trace;
use crate::error::{Diagnostic, Result};
use crate::judging::{Engine, Helper};
use crate::kit::teaching::{TRACE, TracePlan};
use crate::kit::{Function, Kit, Problem, Shown, Signature, SourceSet};
use crate::values::{Type, Value, wire};
use crate::words::{clipped, did_you_mean, listed};

/// What follows the events in a recording: the board, the steps, the path and the changes.
const SCENERY: &str = "fn scenery(size: Option<(i32, i32)>, piece: (String, String), \
    targets: Vec<(i32, i32)>, walls: Vec<(i32, i32)>, labels: Vec<((i32, i32), String)>, \
    names: (String, String), first: i32, steps: Vec<(String, String)>, path: Vec<(i32, i32)>, \
    new_labels: Vec<(u32, (i32, i32), String)>, counts: Vec<(u32, String, i64)>) -> bool";
/// Where the steps are in it.
const STEPS: usize = 7;
const MOST_SCENERY_VALUES: usize = 2_000_000;
/// The longest side of a grid, and the furthest coordinate on the plane.
const MOST_EXTENT: i32 = 2000;

/// `(x, y)` on the plane or `(row, column)` on a grid.
pub type Square = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Frontier = wire_trace::FRONTIER as isize,
    Visit = wire_trace::VISIT as isize,
    Path = wire_trace::PATH as isize,
    Note = wire_trace::NOTE as isize,
}

pub struct Event {
    pub kind: Kind,
    pub step: u32,
    pub group: u32,
    pub level: u32,
    pub square: Square,
    /// How many steps its search took from its start to the square. It may not be the fewest.
    pub distance: u32,
}

#[derive(serde::Serialize)]
pub struct Step {
    /// The line of the solver's file, from 1.
    pub line: usize,
    pub says: String,
}

#[derive(serde::Serialize)]
pub struct Board {
    /// The rows and columns, unless it is the endless plane.
    pub size: Option<Square>,
    pub symbol: String,
    pub piece: String,
    pub targets: Vec<Square>,
    pub walls: Vec<Square>,
    pub labels: Vec<(Square, String)>,
    /// For the legend. Either may be empty.
    pub walls_are: String,
    pub labels_are: String,
    /// The number that a route gives its start: 0, or 1 where the answer counts squares.
    pub first: u32,
}

pub struct Recording {
    pub solver: String,
    pub input: Shown,
    pub answer: Value,
    pub board: Board,
    pub steps: Vec<Step>,
    pub events: Vec<Event>,
    pub path: Vec<Square>,
    /// Each of these holds once that many events have happened.
    pub new_labels: Vec<(usize, Square, String)>,
    pub counts: Vec<(usize, String, i64)>,
}

impl Recording {
    /// What to call a level. Only where each is a distance from the start is it called one.
    pub fn stage_name(&self) -> &'static str {
        let mut found = self.events.iter().filter(|event| event.kind == Kind::Frontier);
        if found.all(|event| event.distance == event.level) { "level" } else { "round" }
    }

    /// How many squares each level found.
    pub fn levels(&self) -> Vec<usize> {
        let mut counts = Vec::new();
        for event in self.events.iter().filter(|event| event.kind == Kind::Frontier) {
            counts.resize(event.level as usize + 1, 0);
            counts[event.level as usize] += 1;
        }
        counts
    }

    pub fn visited(&self) -> usize {
        self.events.iter().filter(|event| event.kind == Kind::Visit).count()
    }

    /// The rule of recordings that this one breaks, if any. Every player relies on them.
    fn flaw(&self) -> Option<String> {
        let Board { size, targets, walls, labels, .. } = &self.board;
        let (rows, columns) = size.unwrap_or((MOST_EXTENT + 1, MOST_EXTENT + 1));
        let least = if size.is_some() { 0 } else { -MOST_EXTENT };
        if size.is_some() && ![rows, columns].iter().all(|side| (0..=MOST_EXTENT).contains(side)) {
            return Some(format!("a grid may have at most {MOST_EXTENT} rows and columns"));
        }
        let shown =
            self.events.iter().filter(|event| matches!(event.kind, Kind::Frontier | Kind::Visit));
        let mut squares = shown
            .map(|event| &event.square)
            .chain(targets)
            .chain(walls)
            .chain(&self.path)
            .chain(labels.iter().map(|(square, _)| square))
            .chain(self.new_labels.iter().map(|(_, square, _)| square));
        if let Some(square) =
            squares.find(|(a, b)| !(least..rows).contains(a) || !(least..columns).contains(b))
        {
            return Some(format!("the square {square:?} is off the board"));
        }
        let is_in_range = |last: &Event| (last.level as usize) < wire_trace::MOST_EVENTS;
        let is_orderly = self.events.is_sorted_by_key(|event| event.level)
            && self.events.last().is_none_or(is_in_range);
        (!is_orderly).then(|| "its levels must count up from 0".to_owned())
    }
}

pub fn plan(problem: &Problem) -> Result<(&Function, &TracePlan)> {
    let function = problem.function().filter(|_| problem.class().is_none());
    let function = function
        .ok_or_else(|| problem.wrong_kind("it has no trace", "`judge run` tries one input"))?;
    let lacks = || problem.lacks("trace", &format!("{TRACE} and [trace] in problem.toml"));
    Ok((function, problem.teaching.trace.as_ref().ok_or_else(lacks)?))
}

/// The solver that `name` asks for, or else the first.
pub fn choose<'a>(problem: &'a Problem, name: Option<&str>) -> Result<(&'a str, &'a SourceSet)> {
    let (_, plan) = plan(problem)?;
    let names = || plan.solvers.iter().map(String::as_str);
    let found = names()
        .find(|known| name.is_none_or(|name| name.replace('-', "_") == known.replace('-', "_")));
    found.and_then(|name| Some((name, problem.solver(name)?))).ok_or_else(|| {
        let name = clipped(name.unwrap_or_default(), 60);
        let near = did_you_mean(&name, names()).filter(|_| problem.solver(&name).is_none());
        let help = near.unwrap_or_else(|| format!("choose {}", listed(names(), "or")));
        Diagnostic::new(format!("there is no trace of `{name}`")).help(help).into()
    })
}

pub struct Tracer<'a> {
    problem: &'a Problem,
    function: &'a Function,
    program: Helper<'a>,
}

impl<'a> Tracer<'a> {
    pub fn build(engine: &'a Engine<'a>, kit: &Kit, problem: &'a Problem) -> Result<Self> {
        let (function, _) = plan(problem)?;
        engine.report("Compiling the trace", None);
        let sources = kit.source(&problem.label(TRACE))?;
        let program = Helper::new(engine, problem, sources, Call::tracer(&function.signature));
        program.build().map(|()| Self { problem, function, program })
    }

    /// `input` must be legal.
    pub fn record(&self, solver: Option<&str>, input: &Value) -> Result<Recording> {
        let Self { problem, function, .. } = *self;
        let (solver, SourceSet { main: source, .. }) = choose(problem, solver)?;
        let mut request = wire::encode(&function.signature.input, input);
        wire::append(&Type::Str, &Value::Str(solver.to_owned()), &mut request);
        let input = function.show_arguments(input.clone());
        let who = format!("for {}, the trace of {solver}", input.brief());
        let ty =
            Type::Tuple(vec![Signature::parse(SCENERY)?.input, function.answer_type().clone()]);
        let (events, rest) = self.program.ask(&who, request.into(), |reply| decode(reply, &ty))?;
        let refuse = |flaw: String| {
            Diagnostic::new(format!("{who} cannot be played: {flaw}")).in_file(problem.label(TRACE))
        };
        let [scenery, answer] = rest.items() else { unreachable!("it was decoded as a pair") };
        let part = |index: usize| scenery.items()[index].items();
        let step = |step: &Value| {
            let [wanted, says] = [0, 1].map(|index| text(&step.items()[index], 300));
            let lines = source.text.lines().zip(1..).filter(|(line, _)| line.contains(&wanted));
            let lines: Vec<_> = lines.collect();
            let [(_, line)] = lines[..] else {
                let flaw = format!("`{wanted}` is in {} lines of {}", lines.len(), source.label);
                return Err(refuse(flaw).help("a step's `line` is text that occurs in exactly one"));
            };
            Ok(Step { line, says })
        };
        let squares = |index| part(index).iter().map(square).collect();
        let label = |label: &Value| (square(&label.items()[0]), text(&label.items()[1], 8));
        let new_label = |change: &Value| {
            let parts = change.items();
            (number(&parts[0]) as usize, square(&parts[1]), text(&parts[2], 8))
        };
        let count = |change: &Value| {
            let parts = change.items();
            (number(&parts[0]) as usize, text(&parts[1], 12), number(&parts[2]))
        };
        let recording = Recording {
            solver: solver.to_owned(),
            input,
            answer: answer.clone(),
            board: Board {
                size: (!part(0).is_empty()).then(|| square(&scenery.items()[0])),
                symbol: text(&part(1)[0], 2),
                piece: text(&part(1)[1], 30),
                targets: squares(2),
                walls: squares(3),
                labels: part(4).iter().map(label).collect(),
                walls_are: text(&part(5)[0], 30),
                labels_are: text(&part(5)[1], 60),
                first: u32::from(number(&scenery.items()[6]) == 1),
            },
            steps: part(STEPS).iter().map(step).collect::<Result<_, _>>()?,
            events,
            path: squares(8),
            new_labels: part(9).iter().map(new_label).collect(),
            counts: part(10).iter().map(count).collect(),
        };
        recording.flaw().map_or(Ok(recording), |flaw| Err(refuse(flaw).into()))
    }
}

/// The events are read directly, because as values they would take ten times the memory.
fn decode(reply: &[u8], rest_type: &Type) -> Option<(Vec<Event>, Value)> {
    let (count, rest) = reply.split_first_chunk()?;
    let size = size_of::<wire_trace::Event>();
    let (events, rest) = rest.split_at_checked(u32::from_le_bytes(*count) as usize * size)?;
    let rest = wire::decode(rest_type, rest, MOST_SCENERY_VALUES).filter(|rest| !rest.cut)?.value;
    let steps = rest.items()[0].items()[STEPS].items().len();
    let event = |fields: &[[u8; 4]; 7]| {
        let field = |index: usize| i32::from_le_bytes(fields[index]);
        let kinds = [Kind::Frontier, Kind::Visit, Kind::Path, Kind::Note];
        Some(Event {
            kind: kinds.into_iter().find(|kind| *kind as i32 == field(0))?,
            step: u32::try_from(field(1)).ok().filter(|step| (*step as usize) < steps)?,
            group: field(2) as u32,
            level: field(3) as u32,
            square: (field(4), field(5)),
            distance: field(6) as u32,
        })
    };
    let (events, _) = events.as_chunks().0.as_chunks();
    Some((events.iter().map(event).collect::<Option<_>>()?, rest))
}

fn square(pair: &Value) -> Square {
    match pair.items() {
        [Value::Int(a), Value::Int(b)] => (*a as i32, *b as i32),
        _ => (0, 0),
    }
}

fn number(value: &Value) -> i64 {
    if let Value::Int(number) = value { *number as i64 } else { 0 }
}

fn text(value: &Value, most_chars: usize) -> String {
    match value {
        Value::Str(text) => clipped(text, most_chars),
        _ => String::new(),
    }
}
