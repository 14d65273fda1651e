//! The parts of problem.toml that teach, and that no verdict depends on.

use super::attachments::Patterns;
use super::document::{Node, Section};
use super::formats::{BenchTable, ProblemFile, TraceTable};
use super::{Given, Kit, Problem, SourceSet, text, title_of};
use crate::error::{Diagnostic, Result};
use crate::values::Value;
use crate::words::did_you_mean;

pub const STATEMENT: &str = "statement.md";
pub const BENCH: &str = "bench.rs";
pub const TRACE: &str = "trace.rs";

#[derive(Default)]
pub struct Teaching {
    pub difficulty: Option<String>,
    pub tags: Vec<String>,
    pub hints: Vec<String>,
    pub source: Option<String>,
    pub handout: Option<Patterns>,
    pub bench: Option<BenchPlan>,
    pub trace: Option<TracePlan>,
}

/// What a lesson says of an approach.
#[derive(Clone)]
pub struct About {
    pub title: String,
    pub idea: Option<String>,
    pub(super) tradeoff: Option<String>,
    pub time: Option<String>,
    pub space: Option<String>,
}

pub struct BenchPlan {
    /// Completes the sentence "n is ...".
    pub size: String,
    pub sizes: Vec<usize>,
}

pub struct TracePlan {
    pub solvers: Vec<String>,
    pub presets: Vec<Value>,
}

pub(super) fn bench(section: &Section, errors: &mut Vec<Diagnostic>) -> BenchPlan {
    let BenchTable { size, sizes } = section.read(errors);
    if section.get("size").is_none() {
        let help = "add a line such as `size = \"the length of the list\"`";
        errors.push(section.error("size", "[bench] does not say what size means").help(help));
    }
    if !(3..=20).contains(&sizes.len()) || sizes[0] == 0 || !sizes.is_sorted_by(|a, b| a < b) {
        let message = "`sizes` must be from 3 to 20 numbers above 0, each larger than the last";
        errors.push(section.error("sizes", message).help("write it as `sizes = [10, 100, 1000]`"));
    }
    BenchPlan { size: size.unwrap_or_default(), sizes }
}

pub(super) fn trace(
    section: Section,
    problem: &Problem,
    errors: &mut Vec<Diagnostic>,
) -> Option<TracePlan> {
    let presets = section.get("presets").and_then(|node| node.get_ref().as_array());
    let presets = presets.map_or(&[][..], |presets| presets);
    let TraceTable { solvers, .. } = section.read(errors);
    if solvers.is_empty() || presets.is_empty() {
        let help = "write them as `solvers = [\"name\"]` and `presets = [{ x = 1 }]`";
        errors.push(section.error("solvers", "[trace] needs `solvers` and `presets`").help(help));
    }
    for name in solvers.iter().filter(|name| problem.solver(name).is_none()) {
        errors.push(problem.no_solver(name).at(section.place("solvers")));
    }
    let function = problem.function()?;
    let preset = |node: &Node| {
        let read = function.read_arguments(Given::Toml(section.document, node));
        let place = section.document.place(node.span().start);
        read.map_err(|error| errors.extend(error.at(place).diagnostics)).ok()
    };
    Some(TracePlan { solvers, presets: presets.iter().filter_map(preset).collect() })
}

impl Problem {
    fn solvers(&self) -> impl Iterator<Item = (&String, &SourceSet, &Vec<SourceSet>)> {
        let approaches =
            self.approaches.iter().map(|one| (&one.name, &one.source, &one.translations));
        approaches
            .chain(self.pitfalls.iter().map(|one| (&one.name, &one.source, &one.translations)))
    }

    /// The approach or pitfall with this name, and its translations.
    pub(super) fn translated(&self, name: &str) -> Option<(&SourceSet, &Vec<SourceSet>)> {
        let (_, source, others) = self.solvers().find(|(known, ..)| *known == name)?;
        Some((source, others))
    }

    pub fn solver(&self, name: &str) -> Option<&SourceSet> {
        self.translated(name).map(|(source, _)| source)
    }

    /// The error for a kind of teaching material that this problem does not have.
    pub fn lacks(&self, what: &str, file: &str) -> Diagnostic {
        let help = format!(
            "that needs {}; a handout has it only if it was exported `--with-lessons`",
            self.label(file)
        );
        Diagnostic::new(format!("{} has no {what}", self.slug)).help(help)
    }

    pub(super) fn no_solver(&self, name: &str) -> Diagnostic {
        let help = did_you_mean(name, self.solvers().map(|(known, ..)| known.as_str()));
        Diagnostic::new(format!("no approach or pitfall is called `{name}`")).help(
            help.unwrap_or("list it in problem.toml, as an [[approach]] or a [[pitfall]]".into()),
        )
    }
}

/// What a list shows about a problem. It is read without the cases, even if the file has errors.
#[derive(Clone)]
pub struct Card {
    pub slug: String,
    pub title: String,
    pub difficulty: Option<String>,
    order: Option<i64>,
}

impl Kit {
    pub fn card(&self, slug: &str) -> Card {
        let ProblemFile { title, difficulty, order, .. } = self.glance(slug).unwrap_or_default();
        let title = title.unwrap_or_else(|| title_of(slug));
        Card { slug: slug.to_owned(), title, difficulty, order }
    }

    /// Every problem, in the order in which they are meant to be solved.
    pub fn track(&self) -> Vec<Card> {
        let mut cards: Vec<Card> = self.slugs().iter().map(|slug| self.card(slug)).collect();
        cards.sort_by_key(|card| (card.order.is_none(), card.order));
        cards
    }

    pub fn has(&self, problem: &Problem, file: &str) -> bool {
        self.path(&problem.label(file)).exists()
    }

    /// The text of one of a problem's Markdown files, if it has that file.
    pub fn text_of(&self, problem: &Problem, file: &str) -> Result<Option<String>> {
        let label = problem.label(file);
        if !self.has(problem, file) {
            return Ok(None);
        }
        let text = text::read(&self.path(&label), &label, text::Kind::Data)?;
        // On many Mac keyboards, the key held for `#` turns the space after it into a no-break one.
        Ok(Some(text.replace("#\u{a0}", "# ")))
    }
}
