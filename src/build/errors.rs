//! The compiler's errors, told in terms of the learner's own file and nothing else.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Patch, Renderer, Snippet};

use super::Unit;
use super::compiler::{MEMORY_MIB, MESSAGES_MIB};
use super::harness::{Call, Crate};
use super::program::shown_path;
use super::rustc::{Message, Span};
use crate::error::{Diagnostic, Place};
use crate::kit::SourceSet;
use crate::sandbox::Exceeded;
use crate::words::{clipped, counted, duration, nearest};

const MOST_ERRORS_SHOWN: usize = 5;
const MOST_CHARS_EACH: usize = 4000;

#[derive(Clone)]
pub struct CompileError {
    /// Everything that there is to show.
    pub text: String,
    /// The first error in a line, and where it is.
    pub summary: String,
    pub place: Option<Place>,
    pub(super) cause: Cause,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cause {
    Source,
    NoBreakSpace,
    /// The machine could be at fault, as with a linker error.
    Unknown,
}

impl CompileError {
    pub fn without_a_place(summary: String) -> Self {
        Self { text: format!("error: {summary}"), summary, place: None, cause: Cause::Source }
    }

    /// The error for one of the problem's own programs.
    pub fn in_kit(self, sources: &SourceSet) -> Diagnostic {
        let place = self.place.unwrap_or_else(|| Place::file(sources.label()));
        // The compiler's text quotes the line already.
        let place = Place { excerpt: None, ..place };
        Diagnostic::new(format!("this file does not compile:\n{}", self.text)).at(place)
    }

    pub(super) fn overrun(exceeded: Exceeded, limit_ms: u64) -> Self {
        let limit = match exceeded {
            Exceeded::Memory => format!("memory limit of {MEMORY_MIB} MiB"),
            Exceeded::Printed => format!("output limit of {MESSAGES_MIB} MiB"),
            _ => format!("time limit of {}", duration(limit_ms as f64)),
        };
        Self::without_a_place(format!("the build ran past the compile {limit}"))
    }

    /// The same, with the likely causes in Rust.
    pub(super) fn limit(exceeded: Exceeded, limit_ms: u64) -> Self {
        let mut error = Self::overrun(exceeded, limit_ms);
        error.text += "\nhelp: look for a `const` that never finishes, a huge constant, or a macro that keeps growing";
        error
    }
}

#[derive(PartialEq)]
enum Origin {
    Source,
    /// Just past the end: the file stops in the middle of something.
    End,
    /// The generated code that calls the function.
    Call,
    Nowhere,
}

pub struct Failure<'a> {
    unit: Unit<'a>,
    written: Crate,
    path: String,
    errors: Vec<Message>,
}

impl<'a> Failure<'a> {
    pub fn new(unit: Unit<'a>, written: Crate, errors: Vec<Message>) -> Self {
        Self { unit, written, path: shown_path(unit.sources.label()), errors }
    }

    pub(super) fn wants_a_parent_module(&self) -> bool {
        self.errors.iter().any(|error| error.message.contains("leading `super`"))
    }

    pub(super) fn lacks_the_function(&self) -> bool {
        self.is_only_in_the_call()
            && self.errors.iter().any(|error| error.has_code(&["E0425", "E0599"]))
    }

    pub(super) fn has_an_ambiguous_name(&self) -> bool {
        self.errors.iter().any(|error| error.has_code(&["E0659"]))
    }

    pub(super) fn is_only_in_the_call(&self) -> bool {
        self.errors.iter().all(|error| self.origin(error) == Origin::Call)
    }

    pub fn explain(&self) -> CompileError {
        let from = |origin| {
            self.errors.iter().filter(move |error| self.origin(error) == origin).collect::<Vec<_>>()
        };
        let own = from(Origin::Source);
        if let Some(first) = own.first() {
            let mut parts: Vec<String> =
                own.iter().take(MOST_ERRORS_SHOWN).map(|error| self.render(error)).collect();
            if own.len() > MOST_ERRORS_SHOWN {
                parts.push(format!("and {}", counted(own.len() - MOST_ERRORS_SHOWN, "more error")));
            }
            let primary_first =
                first.spans.iter().filter(|span| span.is_primary).chain(&first.spans);
            let range = primary_first.filter_map(|span| self.range(span)).next();
            let place = range.map(|range| self.place_at(range.start));
            let summary = clipped(&self.scrubbed(&first.message), 300);
            let is_space = first.message.ends_with("token: \\u{a0}");
            let cause = if is_space { Cause::NoBreakSpace } else { Cause::Source };
            return CompileError { text: parts.join("\n\n"), summary, place, cause };
        }
        if !from(Origin::End).is_empty() {
            let end = self.unit.sources.main.text.trim_end().len();
            let summary = "the file ends before the code is complete";
            return self.own_error(summary, Some(end..end), None);
        }
        if let Some(error) = from(Origin::Nowhere).first() {
            let told = CompileError::without_a_place(clipped(&self.scrubbed(&error.plain()), 1000));
            return CompileError { cause: Cause::Unknown, ..told };
        }
        match self.unit.call {
            Some(call) => self.wrong_signature(call),
            None => self.own_error("this does not compile", None, None),
        }
    }

    fn origin(&self, error: &Message) -> Origin {
        let in_root = |span: &Span| span.file_name == self.path;
        let is_generated =
            |span: &Span| span.file_name.contains(&self.written.module) && !in_root(span);
        let primary = || error.spans.iter().filter(|span| span.is_primary);
        let is_the_call = |span: &Span| is_generated(span) && span.file_name.ends_with("mod.rs");
        let is_past_end = |span: &Span| in_root(span) && span.byte_start > self.written.source.end;
        if primary().flat_map(expansions).any(is_the_call) {
            Origin::Call
        } else if error.message.starts_with("expected") && primary().any(is_past_end) {
            Origin::End
        } else if error.spans.iter().any(|span| self.range(span).is_some()) {
            Origin::Source
        } else if error.spans.iter().flat_map(expansions).any(in_root) {
            Origin::End
        } else {
            Origin::Nowhere
        }
    }

    /// The part of the learner's text that a span, or the macro call behind it, points to.
    fn range(&self, span: &Span) -> Option<Range<usize>> {
        let source = &self.written.source;
        let text = &self.unit.sources.main.text;
        let span = expansions(span)
            .find(|span| span.file_name == self.path)
            .filter(|span| span.byte_start <= source.end)?;
        let within = |offset: usize| offset.clamp(source.start, source.end) - source.start;
        Some(within(span.byte_start)..within(span.byte_end))
            .filter(|range| text.get(range.clone()).is_some())
    }

    fn place_at(&self, offset: usize) -> Place {
        self.unit.sources.main.place_at(offset)
    }

    fn scrubbed(&self, text: &str) -> String {
        let module = &self.written.module;
        let paths = [&format!("{module}::"), "supplied_nodes::", "supplied::"];
        paths.iter().fold(text.to_owned(), |text, path| text.replace(path, ""))
    }

    fn snippet<T: Clone>(&self) -> Snippet<'a, T> {
        Snippet::source(self.unit.sources.main.text.as_str())
            .path(self.unit.sources.main.label.as_str())
    }

    fn annotated<'m>(&'m self, message: &'m Message) -> Option<Snippet<'m, Annotation<'m>>> {
        let annotation = |span: &'m Span| {
            let kind =
                if span.is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = span.label.as_deref().map(|label| self.scrubbed(label));
            Some(kind.span(self.range(span)?).label(label))
        };
        let annotations: Vec<_> = message.spans.iter().take(20).filter_map(annotation).collect();
        (!annotations.is_empty()).then(|| self.snippet().annotations(annotations))
    }

    fn render(&self, error: &Message) -> String {
        let mut title = Level::ERROR.primary_title(clipped(&self.scrubbed(&error.message), 1000));
        if let Some(code) = &error.code {
            title = title.id(&code.code);
        }
        let mut main = Group::with_title(title).elements(self.annotated(error));
        let mut later = Vec::new();
        let wants_a_crate = |child: &Message| {
            child.message.contains("missing a crate") || child.message.contains("cargo add")
        };
        if error.children.iter().any(wants_a_crate) {
            main =
                main.element(Level::HELP.message("a solution can use only the standard library"));
        }
        for child in error.children.iter().filter(|child| !wants_a_crate(child)).take(8) {
            let level = if child.level == "help" { Level::HELP } else { Level::NOTE };
            let text = self.scrubbed(&child.message);
            let mut patches: Vec<(Range<usize>, String)> = Vec::new();
            for span in child.spans.iter().take(20) {
                // Alternatives to a suggestion come as more spans at the same place.
                if let (Some(range), Some(new)) = (self.range(span), &span.suggested_replacement)
                    && patches
                        .last()
                        .is_none_or(|(last, _)| last.end <= range.start && last.start < range.start)
                {
                    patches.push((range, self.scrubbed(new)));
                }
            }
            // The compiler puts a missing import beside the generated one, after the end of the file.
            let new = child.spans.first().and_then(|span| span.suggested_replacement.as_deref());
            let import = new.filter(|new| new.starts_with("use ") && patches.is_empty());
            if let Some(import) = import {
                main = main
                    .element(level.message(format!("{text}: {}", self.scrubbed(import.trim()))));
            } else if child.spans.is_empty() {
                main = main.element(level.message(text));
            } else if !patches.is_empty() {
                let patches = patches.into_iter().map(|(range, new)| Patch::new(range, new));
                later.push(level.secondary_title(text).element(self.snippet().patches(patches)));
            } else if let Some(snippet) = self.annotated(child) {
                later.push(level.secondary_title(text).element(snippet));
            }
        }
        later.insert(0, main);
        clipped(Renderer::plain().render(&later).trim_end(), MOST_CHARS_EACH)
    }

    fn wrong_signature(&self, call: &Call) -> CompileError {
        let text = &self.unit.sources.main.text;
        let functions = function_names(text);
        let named =
            |name: &str| functions.iter().find(|range| text[(*range).clone()] == *name).cloned();
        let function = &call.function;
        let lacks_a_field =
            self.errors.iter().any(|error| error.has_code(&["E0560", "E0609", "E0063"]));
        let near = nearest(function, functions.iter().map(|range| &text[range.clone()]));
        let mut place = named(function);
        let summary = match (&place, near) {
            (Some(_), _) if call.uses_nodes() && lacks_a_field => {
                place = None;
                "a node type of your own must have the usual fields and no others".to_owned()
            }
            (Some(_), _) if self.lacks_the_function() => format!(
                "`{function}` is inside another function, module or `impl`, where it cannot be called"
            ),
            (Some(_), _) => {
                format!("`{function}` does not have the signature that the problem asks for")
            }
            (None, Some(near)) => {
                place = named(near);
                format!("there is no function `{function}`; is `{near}` a misspelling of it?")
            }
            _ if text.trim().is_empty() => {
                format!("the file is empty, so there is no function `{function}`")
            }
            _ => format!("there is no function `{function}`"),
        };
        let help = format!(
            "write it at the top level or inside `impl Solution`, like this:\n{} {{ ... }}",
            call.wanted
        );
        self.own_error(&summary, place, Some(help))
    }

    fn own_error(
        &self,
        summary: &str,
        range: Option<Range<usize>>,
        help: Option<String>,
    ) -> CompileError {
        let place = range.as_ref().map(|range| self.place_at(range.start));
        let group = Group::with_title(Level::ERROR.primary_title(summary));
        let group = match range {
            Some(range) => {
                group.element(self.snippet().annotation(AnnotationKind::Primary.span(range)))
            }
            None => group
                .element(annotate_snippets::Origin::path(self.unit.sources.main.label.as_str())),
        };
        let text =
            Renderer::plain().render(&[group.elements(help.map(|help| Level::HELP.message(help)))]);
        let text = text.trim_end().to_owned();
        CompileError { text, summary: summary.to_owned(), place, cause: Cause::Source }
    }
}

/// A span, then each macro call that it came from.
fn expansions(span: &Span) -> impl Iterator<Item = &Span> {
    std::iter::successors(Some(span), |span| {
        span.expansion.as_ref().map(|expansion| &expansion.span)
    })
}

/// Where the sources seem to define the function called `name`.
pub fn place_of_function(sources: &SourceSet, name: &str) -> Option<Place> {
    sources.files().find_map(|file| {
        let mut names = function_names(&file.text).into_iter();
        Some(file.place_at(names.find(|range| file.text[range.clone()] == *name)?.start))
    })
}

/// Where the text seems to name a function. This only improves a message, so a guess will do.
fn function_names(text: &str) -> Vec<Range<usize>> {
    let name_after = |(at, keyword): (usize, &str)| {
        let before: String =
            text[..at].chars().rev().take_while(|c| *c != '\n').take(200).collect();
        let start = at + keyword.len();
        let len = text[start..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(text.len() - start);
        (len > 0 && !before.contains("//")).then_some(start..start + len)
    };
    text.match_indices("fn ").filter_map(name_after).take(1000).collect()
}
