//! Reads quiz.toml.

use super::document::Section;
use super::formats::{ChoiceTable, QuestionTable, QuizFile};
use super::{Kit, Problem};
use crate::error::{Diagnostic, Error, Result};

pub const FILE: &str = "quiz.toml";
/// A choice is named by a letter.
const MOST_CHOICES: usize = 26;

pub struct Question {
    pub ask: String,
    pub why: String,
    pub choices: Vec<ChoiceTable>,
    /// The index of the right choice.
    pub answer: usize,
}

pub fn letter(choice: usize) -> char {
    char::from(b'a' + (choice % MOST_CHOICES) as u8)
}

impl Question {
    /// The choice that someone means by a letter or by its number.
    pub fn choice(&self, typed: &str) -> Option<usize> {
        let typed = typed.trim().trim_end_matches([')', '.']).to_lowercase();
        let is_meant =
            |index: &usize| [letter(*index).to_string(), (index + 1).to_string()].contains(&typed);
        (0..self.choices.len()).find(is_meant)
    }
}

/// The questions, if the problem has a quiz.
pub fn load(kit: &Kit, problem: &Problem) -> Result<Option<Vec<Question>>> {
    if !kit.has(problem, FILE) {
        return Ok(None);
    }
    let document = kit.document(&problem.label(FILE))?;
    let mut top = document.parse()?;
    let mut errors = Vec::new();
    let sections = top.take_sections("question", &mut errors);
    top.read::<QuizFile>(&mut errors);
    if sections.is_empty() && errors.is_empty() {
        let help = "start each one with [[question]]";
        errors.push(top.error("question", "the quiz has no questions").help(help));
    }
    let questions = sections.into_iter().map(|section| question(section, &mut errors)).collect();
    Error::unless_empty(errors).map(|()| Some(questions))
}

fn question(mut section: Section, errors: &mut Vec<Diagnostic>) -> Question {
    let place = section.place("choices");
    let known = errors.len();
    let tables = section.take_sections("choices", errors);
    let QuestionTable { ask, why, .. } = section.read(errors);
    let choices: Vec<ChoiceTable> = tables.iter().map(|table| table.read(errors)).collect();
    // A key that could not be read would only be reported again as missing.
    if errors.len() == known {
        let texts =
            tables.iter().zip(&choices).map(|(table, choice)| (table, "text", &choice.text));
        for (table, key, text) in
            [(&section, "ask", &ask), (&section, "why", &why)].into_iter().chain(texts)
        {
            if text.trim().is_empty() {
                let help = format!("write `{key} = \"...\"`");
                errors.push(table.error(key, format!("`{key}` is missing or empty")).help(help));
            }
        }
        let right = choices.iter().filter(|choice| choice.correct).count();
        if right != 1 || !(2..=MOST_CHOICES).contains(&choices.len()) {
            let message = format!(
                "a question needs from 2 to {MOST_CHOICES} choices, and exactly one that is correct"
            );
            let help = "write `choices = [{ text = \"Yes\", correct = true }, { text = \"No\" }]`";
            errors.push(Diagnostic::new(message).at(place).help(help));
        }
    }
    let answer = choices.iter().position(|choice| choice.correct).unwrap_or_default();
    Question { ask, why, choices, answer }
}
