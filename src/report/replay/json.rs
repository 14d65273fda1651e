//! The JSON of `judge replay`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::check::Replayed;
use crate::explain::replay::{Event, Picture, Recording, Repeats, Step};
use crate::judging::Verdict;
use crate::kit::Shown;

#[derive(Serialize)]
struct Replay<'a> {
    problem: &'a str,
    solution: &'a Option<String>,
    case: &'a Option<String>,
    verdict: Verdict,
    message: Option<String>,
    input: Option<&'a Shown>,
    expected: Option<&'a Shown>,
    answer: Option<&'a Shown>,
    varies: bool,
    truncated: bool,
    repeats: Option<Repeating<'a>>,
    steps: Vec<OneStep<'a>>,
}

#[derive(Serialize)]
struct OneStep<'a> {
    event: Event,
    file: &'a str,
    line: usize,
    function: &'a str,
    depth: usize,
    changed: BTreeMap<&'a str, &'a str>,
    pictures: BTreeMap<&'a str, &'a Picture>,
    returned: Option<&'a str>,
}

#[derive(Serialize)]
struct Repeating<'a> {
    lines: Vec<Line<'a>>,
    unchanged: BTreeMap<&'a str, &'a str>,
    changing: &'a [String],
    recursion: &'a Option<String>,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    line: usize,
}

pub fn replay(replayed: &Replayed) -> impl Serialize + '_ {
    let judgement = &replayed.judgement;
    let detail = judgement.details().next();
    let recording = replayed.replay.as_ref().map(|replay| &replay.recording);
    let steps = recording.iter().flat_map(|all| all.steps.iter().map(|one| step(all, one)));
    Replay {
        problem: &judgement.slug,
        solution: &judgement.solution,
        case: &replayed.case,
        verdict: judgement.verdict,
        message: judgement.message(),
        input: detail.and_then(|detail| detail.input.as_deref()),
        expected: detail.and_then(|detail| detail.expected.as_deref()),
        answer: detail.and_then(|detail| detail.attempt.as_ref()?.actual.as_deref()),
        varies: replayed.replay.as_ref().is_some_and(|replay| replay.varies),
        truncated: recording.is_some_and(|recording| recording.is_truncated),
        repeats: recording.and_then(|all| Some(repeating(all, all.repeats.as_ref()?))),
        steps: steps.collect(),
    }
}

fn step<'a>(recording: &'a Recording, step: &'a Step) -> OneStep<'a> {
    let changes = || step.changes.iter().map(|change| (recording.name(change), &*change.after));
    OneStep {
        event: step.event,
        file: &recording.files[step.file].label,
        line: step.line,
        function: recording.function(step),
        depth: step.depth,
        changed: changes().map(|(name, value)| (name, &*value.text)).collect(),
        pictures: changes()
            .filter_map(|(name, value)| Some((name, value.picture.as_ref()?)))
            .collect(),
        returned: step.returned.as_ref().map(|value| &*value.text),
    }
}

fn repeating<'a>(recording: &'a Recording, repeats: &'a Repeats) -> Repeating<'a> {
    let line = |&(file, line): &(usize, usize)| Line { file: &recording.files[file].label, line };
    Repeating {
        lines: repeats.lines.iter().map(line).collect(),
        unchanged: repeats.unchanged.iter().map(|(name, value)| (&**name, &**value)).collect(),
        changing: &repeats.changing,
        recursion: &repeats.recursion,
    }
}
