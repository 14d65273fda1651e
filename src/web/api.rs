//! What the pages read, and the small changes that they make. A key that ends in `html` holds safe
//! markup; every other string is text.

use axum::response::Response;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::attachments::addresses;
use super::{ProblemRequest, inputs, reply};
use crate::error::Result;
use crate::explain::{plane, trace};
use crate::kit::languages::Language;
use crate::kit::lesson::{self, Block, Listing};
use crate::kit::quiz::{self, Question};
use crate::kit::solutions::{self, SolutionFile};
use crate::kit::teaching::{STATEMENT, TracePlan};
use crate::kit::{Kit, Problem, Source};
use crate::practice::{self, Material, Progress, QuizScore, Record, Standing, Track};
use crate::report::practice::html::{self, Addresses, code_lines, is_web_address, markdown};
use crate::report::practice::json as report;

pub fn track(kit: &Kit) -> Result<Response> {
    let track = Track::load(kit);
    reply(json!({ "track": report::track(&track), "warnings": track.warning.as_slice() }))
}

pub fn problem(ProblemRequest { kit, problem, .. }: &ProblemRequest) -> Result<Response> {
    let index = solutions::Index::read(kit);
    let standing = Standing::of(&index, kit.card(&problem.slug), &Progress::load(kit).0);
    let Problem { teaching, slug, .. } = problem;
    let file = index.find(slug).ok().flatten();
    let language = |language: &Language| json!({ "id": language.id, "name": language.name, "solution": practice::starter_label(problem, language) });
    let types = problem.function().and_then(|function| function.signature.types.source.as_ref());
    let files = addresses(kit, problem, false)?;
    let related = problem.related.iter().filter_map(|name| kit.slug_named(name));
    reply(json!({
        "standing": report::standing(&standing),
        "tags": teaching.tags,
        "source": teaching.source.as_ref().filter(|address| is_web_address(address)),
        "credit": problem.credit,
        "license": problem.license,
        "signature": problem.function().map(|function| function.signature.header()),
        "time_ms": problem.limits.time_ms,
        "memory_mib": problem.limits.memory_mib,
        "forbid": problem.bans.names(),
        "style": problem.style.names(),
        "statement_html": kit.text_of(problem, STATEMENT)?.map(|text| html::statement(&text, &files)),
        "hints": hints(problem, &standing.record),
        "solution": file.as_ref().map_or_else(|| practice::starter_label(problem, problem.usual_language()), |file| file.label.clone()),
        "is_starter": file.as_ref().is_some_and(|file| practice::is_starter(kit, problem, file)),
        "is_rust": file.as_ref().is_none_or(|file| is_rust(problem, file)),
        "languages": problem.takes.iter().map(|one| language(one)).collect::<Vec<_>>(),
        "fields": inputs::fields(problem),
        "wanted": problem.function().is_none().then(|| problem.notation().wanted(problem.usual_language())),
        "types": types.map(|source| self::file(source, problem.languages.rust())),
        "has": Material::of(kit, problem),
        "lesson_spoils": standing.record.lesson_would_spoil(),
        "related": links(kit, related),
        "trace": trace::plan(problem).ok().map(|(_, plan)| trace_choices(problem, plan)),
        "map": plane::bounds(problem).and(problem.function()).map(|function| json!({ "names": function.signature.names().collect::<Vec<_>>(), "most_radius": plane::MOST_RADIUS })),
    }))
}

pub fn is_rust(problem: &Problem, file: &SolutionFile) -> bool {
    file.path.is_dir() || problem.languages.of_file(&file.label).is_ok_and(|one| one.is_rust())
}

fn links<'a>(kit: &Kit, slugs: impl Iterator<Item = &'a str>) -> Vec<Json> {
    slugs.map(|slug| json!({ "slug": slug, "title": kit.card(slug).title })).collect()
}

fn hints(problem: &Problem, record: &Record) -> Json {
    let all = &problem.teaching.hints;
    let seen: Vec<String> = all.iter().take(record.hints).map(|hint| markdown(hint)).collect();
    json!({ "total": all.len(), "seen_html": seen })
}

fn trace_choices(problem: &Problem, plan: &TracePlan) -> Json {
    let solver = |name: &String| {
        let approach = problem.approaches.iter().find(|approach| approach.name == *name);
        let approach = approach.map(|approach| &approach.about);
        let pitfall = problem.pitfalls.iter().find(|pitfall| pitfall.name == *name);
        let about = approach
            .map_or(pitfall.and_then(|pitfall| pitfall.says.as_ref()), |about| about.idea.as_ref());
        let title = approach.map_or(name, |about| &about.title);
        json!({ "name": name, "title": title, "is_pitfall": approach.is_none(), "about": about })
    };
    json!({
        "solvers": plan.solvers.iter().map(solver).collect::<Vec<_>>(),
        "params": inputs::fields(problem),
        "presets": plan.presets.iter().map(inputs::arguments_as_fields).collect::<Vec<_>>(),
    })
}

#[derive(Deserialize)]
struct StartBody {
    language: Option<String>,
}

pub fn start(request: &ProblemRequest) -> Result<Response> {
    let StartBody { language } = request.body()?;
    let started = practice::start(&request.kit, &request.problem, language.as_deref(), false)?;
    reply(json!({ "solution": started.file, "warnings": started.warning.as_slice() }))
}

pub fn see_code(ProblemRequest { kit, problem, .. }: &ProblemRequest) -> Result<Response> {
    let (_, warning) = Progress::change(kit, &problem.slug, |record| record.code_seen = true);
    reply(json!({ "warnings": warning.as_slice() }))
}

#[derive(Deserialize)]
struct HintBody {
    /// How many the page shows. With it, a request that comes twice spends one hint.
    seen: Option<usize>,
}

pub fn hint(request: &ProblemRequest) -> Result<Response> {
    let ProblemRequest { kit, problem, .. } = request;
    let HintBody { seen } = request.body()?;
    let (record, warning) = Progress::change(kit, &problem.slug, |record| {
        if seen.is_none_or(|seen| seen >= record.hints) {
            record.reveal_hint(problem.teaching.hints.len());
        }
    });
    reply(json!({ "hints": hints(problem, &record), "warnings": warning.as_slice() }))
}

pub fn lesson(ProblemRequest { kit, problem, .. }: &ProblemRequest) -> Result<Response> {
    let lesson =
        lesson::load(kit, problem)?.ok_or_else(|| problem.lacks("lesson", lesson::FILE))?;
    let (_, warning) = Progress::change(kit, &problem.slug, |record| record.lesson_read = true);
    reply(
        json!({ "blocks": blocks(kit, &addresses(kit, problem, true)?, &lesson), "warnings": warning.as_slice() }),
    )
}

fn blocks(kit: &Kit, files: &Addresses, lesson: &[Block]) -> Vec<Json> {
    let block = |block: &Block| match block {
        Block::Markdown(text) => json!({ "kind": "text", "html": html::illustrated(text, files) }),
        Block::Code(files) => {
            json!({ "kind": "code", "files": files.iter().map(code).collect::<Vec<_>>() })
        }
        Block::Related(slugs) => {
            json!({ "kind": "related", "problems": links(kit, slugs.iter().map(String::as_str)) })
        }
        Block::Approaches(chapters) => {
            let chapters = chapters.iter().map(|one| json!({ "name": one.name, "title": one.title, "blocks": blocks(kit, files, &one.blocks) }));
            json!({ "kind": "approaches", "approaches": chapters.collect::<Vec<_>>() })
        }
    };
    lesson.iter().map(block).collect()
}

pub fn file(source: &Source, language: &Language) -> Json {
    let lines_html = code_lines(&source.text, language.extension());
    json!({ "file": source.label, "language": language.name, "lines_html": lines_html })
}

pub fn code(Listing { source, modules, language }: &Listing) -> Json {
    let mut code = file(source, language);
    code["modules"] = modules.iter().map(|module| file(module, language)).collect();
    code
}

fn questions(ProblemRequest { kit, problem, .. }: &ProblemRequest) -> Result<Vec<Question>> {
    Ok(quiz::load(kit, problem)?.ok_or_else(|| problem.lacks("quiz", quiz::FILE))?)
}

pub fn quiz(request: &ProblemRequest) -> Result<Response> {
    let question = |question: &Question| {
        let choices: Vec<String> =
            question.choices.iter().map(|choice| markdown(&choice.text)).collect();
        json!({ "ask_html": markdown(&question.ask), "choices_html": choices })
    };
    reply(json!({ "questions": questions(request)?.iter().map(question).collect::<Vec<_>>() }))
}

#[derive(Deserialize)]
struct Answers {
    answers: Vec<Option<usize>>,
}

/// Marks the questions that are answered. Once they all are, the score is kept.
pub(super) fn mark_quiz(request: &ProblemRequest) -> Result<Response> {
    let questions = questions(request)?;
    let Answers { answers } = request.body()?;
    let chosen = |(index, question): (usize, &Question)| {
        answers.get(index)?.filter(|choice| *choice < question.choices.len())
    };
    let chosen: Vec<Option<usize>> = questions.iter().enumerate().map(chosen).collect();
    let all: Option<Vec<usize>> = chosen.iter().copied().collect();
    let score = all.map(|all| QuizScore::of(&questions, &all));
    let warning = score.and_then(|score| {
        Progress::change(&request.kit, &request.problem.slug, |record| record.took_quiz(score)).1
    });
    let marks = questions.iter().zip(chosen).map(|(question, choice)| {
        let choice = &question.choices[choice?];
        Some(json!({
            "answer": question.answer,
            "why_html": markdown(&question.why),
            "choice_why_html": choice.why.as_deref().map(markdown),
        }))
    });
    reply(
        json!({ "marks": marks.collect::<Vec<_>>(), "score": score, "warnings": warning.as_slice() }),
    )
}
