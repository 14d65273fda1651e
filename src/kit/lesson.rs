//! Reads lesson.md: Markdown, with directives that bring in what the problem's other files hold.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, Parser, Tag};

use super::languages::Language;
use super::teaching::About;
use super::{Kit, Problem, Source, SourceSet};
use crate::error::{Diagnostic, Error, Result};
use crate::words::{did_you_mean, one_line};

pub const FILE: &str = "lesson.md";
const DIRECTIVES: [&str; 5] = ["approach", "end", "code", "comparison", "related"];

pub enum Block {
    Markdown(String),
    /// One solver, in each language that it is written in. Its own comes first.
    Code(Vec<Listing>),
    Approaches(Vec<Chapter>),
    /// The slugs of those related problems that the kit has.
    Related(Vec<String>),
}

pub struct Listing {
    pub source: Source,
    /// The other Rust files, if the solver is a folder.
    pub modules: Vec<Source>,
    pub language: Arc<Language>,
}

impl Listing {
    pub fn of(problem: &Problem, sources: &SourceSet) -> Result<Self, Diagnostic> {
        let modules =
            sources.files().skip(1).filter(|file| file.label.ends_with(".rs")).cloned().collect();
        Ok(Self {
            source: sources.main.clone(),
            modules,
            language: problem.language_of(sources)?.clone(),
        })
    }
}

/// The part of a lesson that is about one approach.
pub struct Chapter {
    pub name: String,
    pub title: String,
    pub blocks: Vec<Block>,
}

pub fn load(kit: &Kit, problem: &Problem) -> Result<Option<Vec<Block>>> {
    let Some(text) = kit.text_of(problem, FILE)? else { return Ok(None) };
    let file = Source { label: problem.label(FILE), text };
    let quoted = code_ranges(&file.text);
    let mut errors = Vec::new();
    let mut reader = Reader { kit, problem, blocks: Vec::new(), open: None };
    let mut offset = 0;
    for (index, line) in file.text.split_inclusive('\n').enumerate() {
        let is_quoted = |at: usize| quoted.iter().any(|range| range.contains(&(offset + at)));
        let opening = line.match_indices("{{").map(|(at, _)| at).find(|at| !is_quoted(*at));
        let whole = line.trim().strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}"));
        let outcome = match (opening, whole) {
            (Some(_), Some(words)) => {
                reader.directive(&words.split_whitespace().collect::<Vec<_>>())
            }
            (Some(at), None)
                if DIRECTIVES.iter().any(|word| line[at + 2..].trim_start().starts_with(word)) =>
            {
                Err(Diagnostic::new("a directive stands alone on its line, between {{ and }}")
                    .help("to show this as text, put it in `backticks`"))
            }
            _ => {
                reader.write(line);
                Ok(())
            }
        };
        errors.extend(outcome.err().map(|error| error.at(file.place(index + 1))));
        offset += line.len();
    }
    reader.close();
    Error::unless_empty(errors).map(|()| Some(reader.blocks))
}

/// Within code, a directive is only text.
fn code_ranges(markdown: &str) -> Vec<Range<usize>> {
    let events = Parser::new(markdown).into_offset_iter();
    let blocks = events
        .filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_)) | Event::Code(_)));
    blocks.map(|(_, range)| range).collect()
}

struct Reader<'a> {
    kit: &'a Kit,
    problem: &'a Problem,
    blocks: Vec<Block>,
    /// The approach whose chapter is being read.
    open: Option<&'a About>,
}

impl<'a> Reader<'a> {
    fn current(&mut self) -> &mut Vec<Block> {
        if self.open.is_none() {
            return &mut self.blocks;
        }
        let Some(Block::Approaches(chapters)) = self.blocks.last_mut() else { unreachable!() };
        &mut chapters.last_mut().expect("an open chapter was pushed").blocks
    }

    fn write(&mut self, markdown: &str) {
        let blocks = self.current();
        match blocks.last_mut() {
            Some(Block::Markdown(text)) => *text += markdown,
            _ if markdown.trim().is_empty() => {}
            _ => blocks.push(Block::Markdown(markdown.to_owned())),
        }
    }

    fn directive(&mut self, words: &[&str]) -> Result<(), Diagnostic> {
        let kit = self.kit;
        let problem = self.problem;
        match *words {
            ["approach", name] => self.begin(name)?,
            ["end"] => self.close(),
            ["code", name] => {
                let listings = listings(problem, name)?;
                self.current().push(Block::Code(listings));
            }
            ["comparison"] => self.write(&comparison(problem)),
            ["related"] => {
                let slugs = problem.related.iter().filter_map(|name| kit.slug_named(name));
                self.current().push(Block::Related(slugs.map(str::to_owned).collect()));
            }
            _ => {
                let word = words.first().copied().filter(|word| !DIRECTIVES.contains(word));
                let help = word.and_then(|word| did_you_mean(word, DIRECTIVES)).unwrap_or(
                    "they are {{approach NAME}}, {{end}}, {{code NAME}}, {{comparison}} and {{related}}".into(),
                );
                return Err(Diagnostic::new("a lesson has no such directive").help(help));
            }
        }
        Ok(())
    }

    fn begin(&mut self, name: &str) -> Result<(), Diagnostic> {
        let problem = self.problem;
        let found = problem.approaches.iter().find(|approach| approach.name == name);
        let about = &found
            .ok_or_else(|| match problem.solver(name) {
                Some(_) => Diagnostic::new(format!("`{name}` is a pitfall, not an approach"))
                    .help(format!("{{{{code {name}}}}} shows its code")),
                None => problem.no_solver(name),
            })?
            .about;
        self.close();
        let chapter =
            Chapter { name: name.to_owned(), title: about.title.clone(), blocks: Vec::new() };
        match self.blocks.last_mut() {
            Some(Block::Approaches(chapters)) => chapters.push(chapter),
            _ => self.blocks.push(Block::Approaches(vec![chapter])),
        }
        self.open = Some(about);
        self.write(&format!("{}\n\n", plain(&about.idea)));
        Ok(())
    }

    fn close(&mut self) {
        let Some(About { time, space, tradeoff, .. }) = self.open else { return };
        let costs = [("Time", time), ("Space", space), ("Trade-off", tradeoff)];
        let given = costs.iter().filter(|(_, text)| text.is_some());
        let list: String =
            given.map(|(name, text)| format!("* **{name}:** {}\n", plain(text))).collect();
        self.write(&format!("\n\n{list}"));
        self.open = None;
    }
}

/// A solver's own file, and then its translations in the order of the table of languages.
fn listings(problem: &Problem, name: &str) -> Result<Vec<Listing>, Diagnostic> {
    let (source, translations) = problem.translated(name).ok_or_else(|| problem.no_solver(name))?;
    let sources = [source].into_iter().chain(translations);
    let mut listings =
        sources.map(|source| Listing::of(problem, source)).collect::<Result<Vec<_>, _>>()?;
    listings[1..].sort_by_key(|listing| {
        problem.languages.all().iter().position(|known| known.id == listing.language.id)
    });
    Ok(listings)
}

fn comparison(problem: &Problem) -> String {
    let row = |About { title, time, space, tradeoff, .. }: &About| {
        let cells = [&Some(title.clone()), time, space, tradeoff].map(plain);
        // In a table, a bar ends a cell even within code.
        format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
    };
    let rows: String = problem.approaches.iter().map(|approach| row(&approach.about)).collect();
    format!("\n| Approach | Time | Space | Trade-off |\n|---|---|---|---|\n{rows}\n")
}

/// Metadata as Markdown that reads just as it was written, apart from `code`.
fn plain(text: &Option<String>) -> String {
    let line = one_line(text.as_deref().unwrap_or_default());
    let has_code = line.matches('`').count().is_multiple_of(2);
    let mut escaped = String::new();
    let mut in_code = false;
    for c in line.chars() {
        if has_code && c == '`' {
            in_code = !in_code;
        } else if !in_code && c != '|' && c.is_ascii_punctuation() {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}
