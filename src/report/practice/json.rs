//! The practice commands' JSON. Keys may be added here, but never renamed or removed.

use serde::Serialize;

use super::bench::conclusions;
use crate::explain::bench::{Bench, Series};
use crate::explain::trace::{Recording, Square};
use crate::kit::quiz::{Question, letter};
use crate::kit::{Problem, Shown};
use crate::practice::{QuizScore, Standing, Started, Status, Track};
use crate::values::Value;

pub fn standing(Standing { card, status, record }: &Standing) -> impl Serialize + '_ {
    #[derive(Serialize)]
    struct Entry<'a> {
        slug: &'a str,
        title: &'a str,
        status: &'a Status,
        difficulty: &'a Option<String>,
        hints_seen: usize,
        quiz: Option<QuizScore>,
    }
    Entry {
        slug: &card.slug,
        title: &card.title,
        status,
        difficulty: &card.difficulty,
        hints_seen: record.hints,
        quiz: record.quiz,
    }
}

pub fn track(track: &Track) -> impl Serialize + '_ {
    #[derive(Serialize)]
    struct List<'a, Entry> {
        problems: Vec<Entry>,
        next: Option<&'a String>,
    }
    let next = track.next().map(|next| &next.card.slug);
    List { problems: track.standings.iter().map(standing).collect(), next }
}

pub fn statement<'a>(
    problem: &'a Problem,
    statement: Option<&'a str>,
    attachments: &'a [String],
) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Statement<'a> {
        problem: &'a str,
        title: &'a str,
        difficulty: &'a Option<String>,
        tags: &'a [String],
        source: &'a Option<String>,
        credit: &'a Option<String>,
        license: &'a Option<String>,
        languages: Vec<&'a String>,
        signature: Option<String>,
        time_ms: u64,
        memory_mib: u64,
        forbid: Vec<&'a str>,
        style: Vec<&'a str>,
        statement: Option<&'a str>,
        attachments: &'a [String],
    }
    Statement {
        problem: &problem.slug,
        title: &problem.title,
        difficulty: &problem.teaching.difficulty,
        tags: &problem.teaching.tags,
        source: &problem.teaching.source,
        credit: &problem.credit,
        license: &problem.license,
        languages: problem.takes.iter().map(|language| &language.id).collect(),
        signature: problem.function().map(|function| function.signature.to_string()),
        time_ms: problem.limits.time_ms,
        memory_mib: problem.limits.memory_mib,
        forbid: problem.bans.names(),
        style: problem.style.names(),
        statement,
        attachments,
    }
}

pub fn started<'a>(problem: &'a Problem, started: &'a Started) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Start<'a> {
        problem: &'a str,
        solution: &'a str,
        written: bool,
        backup: &'a Option<String>,
    }
    let Started { file, is_written, backup, .. } = started;
    Start { problem: &problem.slug, solution: file, written: *is_written, backup }
}

/// A question's answer is given only once the learner has answered it.
pub fn quiz<'a>(
    problem: &'a Problem,
    questions: &'a [Question],
    chosen: &'a [usize],
) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Asked<'a> {
        ask: &'a str,
        choices: Vec<&'a String>,
        chosen: Option<char>,
        answer: Option<char>,
        right: Option<bool>,
        why: Option<&'a String>,
    }
    #[derive(Serialize)]
    struct Quiz<'a> {
        problem: &'a str,
        questions: Vec<Asked<'a>>,
    }
    let question = |(index, question): (usize, &'a Question)| {
        let chosen = chosen.get(index).copied();
        Asked {
            ask: &question.ask,
            choices: question.choices.iter().map(|choice| &choice.text).collect(),
            chosen: chosen.map(letter),
            answer: chosen.map(|_| letter(question.answer)),
            right: chosen.map(|chosen| chosen == question.answer),
            why: chosen.map(|_| &question.why),
        }
    };
    Quiz { problem: &problem.slug, questions: questions.iter().enumerate().map(question).collect() }
}

pub fn bench<'a>(problem: &'a Problem, bench: &'a Bench) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Measured<'a> {
        problem: &'a str,
        size_means: &'a str,
        fitted_to: &'a str,
        solvers: &'a [Series],
        conclusions: Vec<String>,
    }
    Measured {
        problem: &problem.slug,
        size_means: &bench.meaning,
        fitted_to: if bench.is_counted { "work" } else { "time" },
        solvers: &bench.solvers,
        conclusions: conclusions(bench),
    }
}

pub fn trace<'a>(problem: &'a Problem, recording: &'a Recording) -> impl Serialize + 'a {
    #[derive(Serialize)]
    struct Trace<'a> {
        problem: &'a str,
        approach: &'a str,
        input: &'a Shown,
        answer: &'a Value,
        levels: Vec<usize>,
        path: &'a [Square],
        visited: usize,
    }
    Trace {
        problem: &problem.slug,
        approach: &recording.solver,
        input: &recording.input,
        answer: &recording.answer,
        levels: recording.levels(),
        path: &recording.path,
        visited: recording.visited(),
    }
}
