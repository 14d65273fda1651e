//! Statements, hints, lessons and quizzes in a terminal.

use super::highlight::extension;
use super::markdown;
use crate::kit::lesson::Block;
use crate::kit::quiz::{Question, letter};
use crate::kit::{Kit, Problem, Source};
use crate::practice::QuizScore;
use crate::report::case::heading;
use crate::report::page::{COMMAND, FAINT, PLAIN, Page, STRONG, single};
use crate::words::duration;

pub fn statement(page: &mut Page, problem: &Problem, statement: Option<&str>, width: usize) {
    if !statement.is_some_and(|text| text.trim_start().starts_with("# ")) {
        page.line(0, STRONG, &problem.title);
        page.gap();
    }
    markdown::render(page, statement.unwrap_or("This problem has no statement."), 0, width);
    page.gap();
    let (teaching, limits) = (&problem.teaching, problem.limits);
    let header = format!("pub {}", problem.signature);
    let flat = |text: &str| text.replace([' ', '\n', ','], "");
    if !statement.is_some_and(|text| flat(text).contains(&flat(&header))) {
        page.field(0, "write", single(COMMAND, header));
    }
    let each =
        format!("{} and {} MiB for each case", duration(limits.time_ms as f64), limits.memory_mib);
    page.field(0, "limits", single(PLAIN, each));
    let kinds: Vec<&str> =
        teaching.difficulty.iter().chain(&teaching.tags).map(String::as_str).collect();
    page.prose_field(0, "kind", &kinds.join(", "));
    page.prose_field(0, "source", teaching.source.as_deref().unwrap_or_default());
}

pub fn hints(page: &mut Page, problem: &Problem, seen: usize, width: usize) {
    let all = &problem.teaching.hints;
    if all.is_empty() {
        return page.line(0, PLAIN, &format!("{} has no hints.", problem.title));
    }
    for (index, hint) in all.iter().take(seen).enumerate() {
        page.gap();
        page.line(
            0,
            if index + 1 == seen { STRONG } else { FAINT },
            &format!("Hint {} of {}", index + 1, all.len()),
        );
        markdown::render(page, hint, 2, width);
    }
}

/// How a lesson is to be shown.
pub struct Lesson<'a> {
    pub kit: &'a Kit,
    pub width: usize,
    /// Whether a file is in the language that the reader asked for.
    pub is_wanted: &'a dyn Fn(&Source) -> bool,
    /// The name of a file's language.
    pub language_of: &'a dyn Fn(&Source) -> String,
}

impl Lesson<'_> {
    pub fn write(&self, page: &mut Page, blocks: &[Block]) {
        for block in blocks {
            page.gap();
            match block {
                Block::Markdown(text) => markdown::render(page, text, 0, self.width),
                Block::Code(files) => self.code(page, files),
                Block::Approaches(chapters) => {
                    for (index, chapter) in chapters.iter().enumerate() {
                        page.gap();
                        page.pieces(
                            0,
                            [
                                (STRONG, format!("{}. {}", index + 1, chapter.title)),
                                (FAINT, format!(" ({})", chapter.name)),
                            ],
                        );
                        self.write(page, &chapter.blocks);
                    }
                }
                Block::Related(slugs) => {
                    for slug in slugs {
                        page.pieces(
                            0,
                            [
                                (PLAIN, format!("• {}", self.kit.card(slug).title)),
                                (FAINT, format!(" ({slug})")),
                            ],
                        );
                    }
                }
            }
        }
    }

    fn code(&self, page: &mut Page, files: &[Source]) {
        let Some(shown) = files.iter().find(|file| (self.is_wanted)(file)).or(files.first()) else {
            return;
        };
        page.line(4, FAINT, &shown.label);
        page.gap();
        markdown::code(page, &shown.text, extension(&shown.label), 4);
        let others: Vec<String> =
            files.iter().filter(|file| file.label != shown.label).map(self.language_of).collect();
        if !others.is_empty() {
            page.gap();
            page.line(
                4,
                FAINT,
                &format!("Also in {}: add --language NAME.", crate::words::listed(others, "and")),
            );
        }
    }
}

pub fn question(page: &mut Page, question: &Question, number: usize, of: usize, width: usize) {
    page.line(0, STRONG, &format!("Question {number} of {of}"));
    markdown::render(page, &question.ask, 2, width);
    page.gap();
    for (index, choice) in question.choices.iter().enumerate() {
        markdown::render_after(
            page,
            (STRONG, format!("  {}) ", letter(index))),
            &choice.text,
            width,
        );
    }
}

pub fn marked(page: &mut Page, question: &Question, chosen: usize, width: usize) {
    let is_right = chosen == question.answer;
    let verdict = match is_right {
        true => format!("Right: {}", letter(chosen)),
        false => format!("Not {}: the answer is {}", letter(chosen), letter(question.answer)),
    };
    heading(page, is_right, &verdict);
    if let Some(why) = &question.choices[chosen].why {
        markdown::render(page, why, 2, width);
        page.gap();
    }
    markdown::render(page, &question.why, 2, width);
}

pub fn score(page: &mut Page, QuizScore { right, questions }: QuizScore) {
    page.line(0, STRONG, &format!("You got {right} of {questions} right."));
}
