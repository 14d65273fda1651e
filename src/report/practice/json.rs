//! The practice commands' JSON. Keys may be added here, but never renamed or removed.

use serde::Serialize;

use super::bench::conclusions;
use crate::explain::bench::Bench;
use crate::explain::trace::Recording;
use crate::kit::Problem;
use crate::kit::quiz::{Question, letter};
use crate::practice::{Standing, Track};
use crate::report::object::object;

pub fn standing(Standing { card, status, record }: &Standing) -> impl Serialize + '_ {
    object! {
        slug: &card.slug,
        title: &card.title,
        status: status,
        difficulty: &card.difficulty,
        hints_seen: record.hints,
        quiz: record.quiz,
    }
}

pub fn track(track: &Track) -> impl Serialize + '_ {
    object! {
        problems: track.standings.iter().map(standing).collect::<Vec<_>>(),
        next: track.next().map(|next| &next.card.slug),
    }
}

pub fn statement<'a>(problem: &'a Problem, statement: Option<&'a str>) -> impl Serialize + 'a {
    object! {
        problem: &problem.slug,
        title: &problem.title,
        difficulty: &problem.teaching.difficulty,
        tags: &problem.teaching.tags,
        source: &problem.teaching.source,
        credit: &problem.credit,
        license: &problem.license,
        languages: problem.takes.iter().map(|language| &language.id).collect::<Vec<_>>(),
        signature: problem.function().map(|function| function.signature.to_string()),
        time_ms: problem.limits.time_ms,
        memory_mib: problem.limits.memory_mib,
        statement: statement,
    }
}

/// A question's answer is given only beside the learner's own.
pub fn quiz<'a>(
    problem: &'a Problem,
    questions: &'a [Question],
    chosen: &'a [usize],
) -> impl Serialize + 'a {
    let question = |(index, question): (usize, &'a Question)| {
        let chosen = chosen.get(index).copied();
        object! {
            ask: &question.ask,
            choices: question.choices.iter().map(|choice| &choice.text).collect::<Vec<_>>(),
            chosen: chosen.map(letter),
            answer: chosen.map(|_| letter(question.answer)),
            right: chosen.map(|chosen| chosen == question.answer),
            why: chosen.map(|_| &question.why),
        }
    };
    object! { problem: &problem.slug, questions: questions.iter().enumerate().map(question).collect::<Vec<_>>() }
}

pub fn bench<'a>(problem: &'a Problem, bench: &'a Bench) -> impl Serialize + 'a {
    let solvers = bench.solvers.iter().map(|series| {
        object! {
            name: &series.name,
            growth: series.growth,
            sizes: series.points.iter().map(|point| object! {
                size: point.size,
                work: point.work,
                time_ms: point.time_ms,
                memory_kib: point.memory_kib,
            }).collect::<Vec<_>>(),
            stopped: series.stopped.map(|(size, fault)| object! { size: size, verdict: fault }),
        }
    });
    object! {
        problem: &problem.slug,
        size_means: &bench.meaning,
        fitted_to: if bench.is_counted { "work" } else { "time" },
        solvers: solvers.collect::<Vec<_>>(),
        conclusions: conclusions(bench),
    }
}

pub fn trace<'a>(problem: &'a Problem, recording: &'a Recording) -> impl Serialize + 'a {
    object! {
        problem: &problem.slug,
        approach: &recording.solver,
        input: &recording.input,
        answer: &recording.answer,
        levels: recording.levels(),
        path: &recording.path,
        visited: recording.visited(),
    }
}
