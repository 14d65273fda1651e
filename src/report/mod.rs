//! Results in, text out. Nothing here runs anything or prints.

pub mod authoring;
mod calls;
mod case;
pub mod debugging;
mod diff;
pub mod explanation;
mod failed_test;
pub mod github;
pub mod gradescope;
pub mod grading;
pub mod html;
pub mod import;
pub mod json;
pub mod junit;
mod page;
pub mod practice;
mod render;
pub mod replay;
pub mod sheets;
mod streams;
mod style;
pub mod terminal;
mod tree;
pub mod verify;

pub use page::{MOST_WIDTH, Page, inert, line_width};

use crate::words::shell_quoted;

/// How the user called `judge`, so that a suggested command works when it is pasted.
#[derive(Clone)]
pub struct Invocation {
    pub program: String,
    /// The options that choose the kit and the limits.
    pub options: Vec<String>,
    /// The solution file, if the user named it.
    pub names_solution: bool,
}

impl Invocation {
    /// For a report that is read somewhere else.
    pub fn plain() -> Self {
        Self { program: "judge".to_owned(), options: Vec::new(), names_solution: false }
    }

    /// `rest` is already quoted.
    pub fn command(&self, verb: &str, slug: &str, rest: &str) -> String {
        let slug = if slug.is_empty() { String::new() } else { shell_quoted(slug) };
        let parts = [&self.program, verb, &slug, rest]
            .into_iter()
            .map(str::to_owned)
            .chain(self.options.iter().map(|option| shell_quoted(option)));
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// A command that runs the solution that was just judged.
    fn command_for(&self, judgement: &crate::judging::Judgement, verb: &str, rest: &str) -> String {
        let named = judgement.solution.as_deref().filter(|_| self.names_solution);
        let solution =
            named.map(|file| format!(" --solution {}", shell_quoted(file))).unwrap_or_default();
        self.command(verb, &judgement.slug, format!("{rest}{solution}").trim_start())
    }
}
