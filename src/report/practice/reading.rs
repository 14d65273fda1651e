//! Statements, hints, lessons and quizzes in a terminal.

use super::markdown;
use crate::kit::languages::{Dialect, Language};
use crate::kit::lesson::{Block, Listing};
use crate::kit::quiz::{Question, letter};
use crate::kit::{Function, Kit, Problem};
use crate::practice::QuizScore;
use crate::report::case::heading;
use crate::report::page::{Page, Tone::*, single};
use crate::words::{duration, listed};

/// `files` are the labels of its pictures and attachments.
pub fn statement(page: &mut Page, problem: &Problem, statement: Option<&str>, files: &[String]) {
    if !statement.is_some_and(|text| text.trim_start().starts_with("# ")) {
        page.line(0, Strong, &problem.title);
        page.gap();
    }
    markdown::render(page, statement.unwrap_or("This problem has no statement."), 0);
    page.gap();
    let Problem { teaching, limits, .. } = problem;
    let languages = listed(problem.takes.iter().map(|language| &language.name), "or");
    if let Some(function) = problem.function() {
        let header = function.signature.header();
        let flat = |text: &str| text.replace([' ', '\n', ','], "");
        if !statement.is_some_and(|text| flat(text).contains(&flat(&header))) {
            page.field(0, "write", header.lines().flat_map(|line| single(Command, line)).collect());
        }
        if let Some(types) = &function.signature.types.source {
            page.field(
                0,
                "given",
                types.text.lines().flat_map(|line| single(Plain, line)).collect(),
            );
        }
        if problem.takes.iter().any(|language| !language.is_rust()) {
            let how = match problem.takes.iter().any(|one| is_on_json_lines(function, one)) {
                true => json_lines(function),
                false => "`judge start --language NAME` writes a starter in another.".to_owned(),
            };
            page.prose_field(0, "in", &format!("{languages}. {how}"));
        }
    } else if let Some(tests) = problem.tests() {
        let library = format!("a Rust library, which the tests use as `{}`", tests.package.name);
        page.prose_field(0, "write", &library);
    } else {
        let program = format!("a program that reads standard input, in {languages}");
        page.prose_field(0, "write", &program);
    }
    let each =
        format!("{} and {} MiB for each case", duration(limits.time_ms as f64), limits.memory_mib);
    page.field(0, "limits", single(Plain, each));
    page.prose_field(0, "forbids", &problem.bans.names().join(", "));
    if !problem.style.linters.is_empty() {
        let tools = listed(problem.style.names(), "and");
        page.prose_field(0, "style", &format!("marked by {tools}"));
    }
    if !files.is_empty() {
        page.field(0, "files", files.iter().flat_map(|file| single(Plain, file)).collect());
    }
    let kinds: Vec<&str> =
        teaching.difficulty.iter().chain(&teaching.tags).map(String::as_str).collect();
    page.prose_field(0, "kind", &kinds.join(", "));
    for (label, text) in
        [("source", &teaching.source), ("credit", &problem.credit), ("licence", &problem.license)]
    {
        page.prose_field(0, label, text.as_deref().unwrap_or_default());
    }
}

/// How a function problem is solved in another language.
pub(super) fn is_on_json_lines(function: &Function, language: &Language) -> bool {
    !language.is_rust() && Dialect::of(language, &function.signature).is_none()
}

pub(super) fn json_lines(function: &Function) -> String {
    let names = listed(function.signature.names(), "and");
    format!(
        "Outside Rust, write a program that reads a line of JSON for each parameter ({names}), and prints the answer as JSON."
    )
}

pub fn hints(page: &mut Page, problem: &Problem, seen: usize) {
    let all = &problem.teaching.hints;
    if all.is_empty() {
        return page.line(0, Plain, &format!("{} has no hints.", problem.title));
    }
    for (index, hint) in all.iter().take(seen).enumerate() {
        let tone = if index + 1 == seen { Strong } else { Faint };
        page.section(0, tone, &format!("Hint {} of {}", index + 1, all.len()));
        markdown::render(page, hint, 2);
    }
}

/// How a lesson is to be shown.
pub struct Lesson<'a> {
    pub kit: &'a Kit,
    /// The language that the reader asked for.
    pub language: Option<&'a Language>,
}

impl Lesson<'_> {
    pub fn write(&self, page: &mut Page, blocks: &[Block]) {
        for block in blocks {
            page.gap();
            match block {
                Block::Markdown(text) => markdown::render(page, text, 0),
                Block::Code(files) => self.code(page, files),
                Block::Approaches(chapters) => {
                    for (index, chapter) in chapters.iter().enumerate() {
                        page.gap();
                        let title = format!("{}. {}", index + 1, chapter.title);
                        page.pieces(0, [(Strong, title), (Faint, format!(" ({})", chapter.name))]);
                        self.write(page, &chapter.blocks);
                    }
                }
                Block::Related(slugs) => {
                    for slug in slugs {
                        let title = format!("• {}", self.kit.card(slug).title);
                        page.pieces(0, [(Plain, title), (Faint, format!(" ({slug})"))]);
                    }
                }
            }
        }
    }

    fn code(&self, page: &mut Page, listings: &[Listing]) {
        let is_wanted = |listing: &&Listing| {
            self.language.is_some_and(|wanted| wanted.id == listing.language.id)
        };
        let Some(Listing { source, modules, language }) =
            listings.iter().find(is_wanted).or(listings.first())
        else {
            return;
        };
        for file in [source].into_iter().chain(modules) {
            page.gap();
            page.line(4, Faint, &file.label);
            page.gap();
            markdown::code(page, &file.text, language.extension(), 4);
        }
        let ids = listings.iter().map(|listing| &listing.language.id);
        let others: Vec<&String> = ids.filter(|id| **id != language.id).collect();
        if !others.is_empty() {
            let names = listed(others, "or");
            page.section(4, Faint, &format!("In another language: --language {names}"));
        }
    }
}

pub fn question(page: &mut Page, question: &Question, number: usize, of: usize) {
    page.line(0, Strong, &format!("Question {number} of {of}"));
    markdown::render(page, &question.ask, 2);
    page.gap();
    for (index, choice) in question.choices.iter().enumerate() {
        markdown::render_after(page, (Strong, format!("  {}) ", letter(index))), &choice.text);
    }
}

pub fn marked(page: &mut Page, question: &Question, chosen: usize) {
    let is_right = chosen == question.answer;
    let verdict = match is_right {
        true => format!("Right: {}", letter(chosen)),
        false => format!("Not {}: the answer is {}", letter(chosen), letter(question.answer)),
    };
    heading(page, is_right, &verdict);
    if let Some(why) = &question.choices[chosen].why {
        markdown::render(page, why, 2);
        page.gap();
    }
    markdown::render(page, &question.why, 2);
}

pub fn score(page: &mut Page, QuizScore { right, questions }: QuizScore) {
    page.line(0, Strong, &format!("You got {right} of {questions} right."));
}
