//! `show`, `hint`, `lesson` and `quiz`.

use std::collections::BTreeSet;

use serde::Serialize;

use super::arguments::{Lesson, Quiz, Topic};
use super::{advise, console, open};
use crate::cli::session::Session;
use crate::error::{Diagnostic, Result};
use crate::kit::Problem;
use crate::kit::lesson::{self, Block, Listing};
use crate::kit::quiz::{self, Question, letter};
use crate::kit::teaching::STATEMENT;
use crate::practice::{Progress, QuizScore};
use crate::report::practice::track::{self, Stage};
use crate::report::practice::{json, reading};
use crate::words::{clipped, counted, listed};

pub fn show(session: &mut Session, topic: &Topic) -> Result<()> {
    let (kit, problem) = open(session, topic)?;
    let statement = kit.text_of(&problem, STATEMENT)?;
    let files = crate::kit::attachments::labels(&kit, &problem)?;
    let invocation = session.invocation(false);
    session.show(|page| {
        reading::statement(page, &problem, statement.as_deref(), &files);
        advise(page, Stage::Show, &kit, &problem, &invocation);
    });
    session.json(&json::statement(&problem, statement.as_deref(), &files));
    Ok(())
}

pub fn hint(session: &mut Session, topic: &Topic, number: Option<usize>) -> Result<()> {
    #[derive(Serialize)]
    struct Hints<'a> {
        problem: &'a str,
        hints: &'a [String],
        total: usize,
    }
    let (kit, problem) = open(session, topic)?;
    let all = &problem.teaching.hints;
    let invocation = session.invocation(false);
    let asked = number.map(|number| number.min(all.len()));
    let (record, warning) = Progress::change(&kit, &problem.slug, |record| match asked {
        Some(asked) => record.hints = record.hints.max(asked),
        None => record.reveal_hint(all.len()),
    });
    session.warn(warning.into_iter().collect());
    let shown = asked.unwrap_or(record.hints);
    let is_remembered = Progress::load(&kit).0.of(&problem.slug).hints >= shown;
    session.show(|page| {
        reading::hints(page, &problem, shown);
        if is_remembered {
            advise(page, Stage::Hint, &kit, &problem, &invocation);
        } else if shown < all.len() {
            track::numbered_hint(page, &problem, shown + 1, &invocation);
        }
    });
    session.json(&Hints { problem: &problem.slug, hints: &all[..shown], total: all.len() });
    Ok(())
}

pub fn lesson(session: &mut Session, arguments: &Lesson) -> Result<()> {
    #[derive(Serialize)]
    struct Text<'a> {
        problem: &'a str,
        lesson: String,
    }
    let (kit, problem) = open(session, &arguments.topic)?;
    let blocks =
        lesson::load(&kit, &problem)?.ok_or_else(|| problem.lacks("lesson", lesson::FILE))?;
    let language =
        arguments.language.as_deref().map(|name| problem.languages.named(name)).transpose()?;
    let known: BTreeSet<&String> =
        listings(&blocks).into_iter().map(|listing| &listing.language.name).collect();
    if let Some(language) = language.filter(|language| !known.contains(&language.name)) {
        let help = (!known.is_empty()).then(|| format!("it has {}", listed(known, "and")));
        return Err(Diagnostic::new(format!("this lesson has no code in {}", language.name))
            .maybe_help(help)
            .into());
    }
    let invocation = session.invocation(false);
    if !arguments.yes
        && Progress::load(&kit).0.of(&problem.slug).lesson_would_spoil()
        && !agrees_to_spoil(session, &problem)?
    {
        session.show(|page| advise(page, Stage::Show, &kit, &problem, &invocation));
        return Ok(());
    }
    let (_, warning) = Progress::change(&kit, &problem.slug, |record| record.lesson_read = true);
    session.warn(warning.into_iter().collect());
    let mut text = session.page();
    reading::Lesson { kit: &kit, language: language.map(|language| &**language) }
        .write(&mut text, &blocks);
    session.json(&Text { problem: &problem.slug, lesson: text.plain() });
    if session.is_only_for_a_person() && !console::page_through(&text) {
        session.show(|page| *page = text);
    }
    session.show(|page| advise(page, Stage::Lesson, &kit, &problem, &invocation));
    Ok(())
}

fn listings(blocks: &[Block]) -> Vec<&Listing> {
    let files = blocks.iter().flat_map(|block| match block {
        Block::Code(files) => files.iter().collect(),
        Block::Approaches(chapters) => {
            chapters.iter().flat_map(|chapter| listings(&chapter.blocks)).collect()
        }
        _ => Vec::new(),
    });
    files.collect()
}

fn agrees_to_spoil(session: &Session, problem: &Problem) -> Result<bool> {
    let title = crate::report::inert(&problem.title);
    let prompt = format!(
        "You have not solved {title} yet, and the lesson shows how.\nRead it anyway? [y/N] "
    );
    let answer = session.is_only_for_a_person().then(|| console::ask(&prompt)).flatten();
    let answer = answer.ok_or_else(|| {
        Diagnostic::new(format!("the lesson would spoil {}, which is not solved", problem.slug))
            .help("add `--yes` to read it anyway")
    })?;
    Ok(["y", "yes"].contains(&answer.to_lowercase().as_str()))
}

pub fn quiz(session: &mut Session, arguments: &Quiz) -> Result<()> {
    let (kit, problem) = open(session, &arguments.topic)?;
    let questions = quiz::load(&kit, &problem)?.ok_or_else(|| problem.lacks("quiz", quiz::FILE))?;
    let mut chosen = given_answers(&questions, &arguments.answers)?;
    for (index, question) in questions.iter().enumerate() {
        session.show(|page| reading::question(page, question, index + 1, questions.len()));
        if index == chosen.len() && session.is_only_for_a_person() {
            chosen.extend(ask(question));
        }
        let Some(choice) = chosen.get(index) else { break };
        session.show(|page| reading::marked(page, question, *choice));
    }
    if chosen.len() == questions.len() {
        let score = QuizScore::of(&questions, &chosen);
        let invocation = session.invocation(false);
        let (_, warning) = Progress::change(&kit, &problem.slug, |record| record.took_quiz(score));
        session.warn(warning.into_iter().collect());
        session.show(|page| {
            reading::score(page, score);
            advise(page, Stage::Quiz, &kit, &problem, &invocation);
        });
    } else {
        let note =
            format!("Stopped after {}, so there is no score.", counted(chosen.len(), "answer"));
        session.show(|page| track::note(page, &note));
    }
    session.json(&json::quiz(&problem, &questions, &chosen));
    Ok(())
}

fn letters(question: &Question) -> String {
    format!("a to {}", letter(question.choices.len() - 1))
}

fn given_answers(questions: &[Question], answers: &[String]) -> Result<Vec<usize>> {
    if !answers.is_empty() && answers.len() != questions.len() {
        let message =
            format!("the quiz has {}, not {}", counted(questions.len(), "question"), answers.len());
        return Err(Diagnostic::new(message)
            .help("give a letter for each, with commas between")
            .into());
    }
    let choice = |((question, answer), number): ((&Question, &String), usize)| {
        let message = format!("question {number} has no choice `{}`", clipped(answer, 20));
        Ok(question.choice(answer).ok_or_else(|| {
            Diagnostic::new(message).help(format!("choose from {}", letters(question)))
        })?)
    };
    questions.iter().zip(answers).zip(1..).map(choice).collect()
}

/// Asks until it gets a choice. The end of the input, or `quit`, stops the quiz.
fn ask(question: &Question) -> Option<usize> {
    console::aside("\n");
    loop {
        let typed = console::ask(&format!("Your answer ({}, or q to stop): ", letters(question)))?;
        match question.choice(&typed) {
            None if !["q", "quit"].contains(&typed.to_lowercase().as_str()) => {}
            choice => return choice,
        }
    }
}
