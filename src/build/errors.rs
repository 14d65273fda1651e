//! The compiler's errors, told in terms of the learner's own files and nothing else.

mod class;

use std::collections::BTreeSet;
use std::ops::Range;

use annotate_snippets::{
    Annotation, AnnotationKind, Element, Group, Level, Patch, Renderer, Snippet,
};

use super::compiler::{MEMORY_MIB, MESSAGES_MIB};
use super::harness::{Call, Crate};
use super::layout::{SOURCE_FOLDER, file_called, shown_folder};
use super::program::shown_path;
use super::rustc::{Message, Span};
use super::supplied_types::WIRE;
use super::{Unit, editions};
use crate::error::{Diagnostic, Place};
use crate::kit::project::LIBRARY;
use crate::kit::{Source, SourceSet};
use crate::sandbox::Exceeded;
use crate::words::{clipped, counted, duration, nearest};

const ONLY_STD: &str = "a solution can use only the standard library";
const NEEDS_A_FOLDER: &str = "a solution of several files is a folder with a lib.rs or main.rs, \
    and `--solution` takes that folder";
const MOST_ERRORS_SHOWN: usize = 5;
/// A library has one name, but a dependency may be mistaken for it first.
const MOST_LIBRARY_NAMES: usize = 3;
const MOST_CHARS_EACH: usize = 4000;

#[derive(Clone)]
pub struct CompileError {
    /// Everything that there is to show.
    pub text: String,
    /// The first error in a line, and where it is.
    pub summary: String,
    pub place: Option<Place>,
    /// The types, functions and methods that were looked for and not found.
    pub lacking: Vec<String>,
    /// Where each error points, in every edition that was tried. An error's main spot is first.
    pub spots: Vec<Vec<Spot>>,
    pub(super) cause: Cause,
}

/// Some bytes of the file with this label.
#[derive(Clone)]
pub struct Spot {
    pub file: String,
    pub range: Range<usize>,
}

impl Spot {
    /// Whether the other starts inside this one.
    pub fn holds(&self, other: &Self) -> bool {
        self.file == other.file && self.range.contains(&other.range.start)
    }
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
        let text = format!("error: {summary}");
        let cause = Cause::Source;
        Self { text, summary, place: None, lacking: Vec::new(), spots: Vec::new(), cause }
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
    /// The names that the project's lib.rs was offered under.
    library_names: Vec<String>,
}

/// A piece of one of the learner's files.
type Piece<'a> = (&'a Source, Range<usize>);

impl<'a> Failure<'a> {
    pub fn new(
        unit: Unit<'a>,
        written: Crate,
        errors: Vec<Message>,
        library_names: Vec<String>,
    ) -> Self {
        Self { unit, written, path: shown_path(&unit.sources.main.label), errors, library_names }
    }

    /// The name of a missing crate, if there is a lib.rs beside the root that it could mean.
    pub(super) fn wants_the_library(&self) -> Option<String> {
        self.unit
            .sources
            .other(LIBRARY)
            .filter(|_| self.library_names.len() < MOST_LIBRARY_NAMES)?;
        let mut names = self.errors.iter().filter_map(missing_crate);
        names.find(|name| self.library_names.iter().all(|known| known != name)).map(str::to_owned)
    }

    pub(super) fn wants_a_parent_module(&self) -> bool {
        self.errors.iter().any(|error| error.message.contains("leading `super`"))
    }

    pub(super) fn lacks_the_function(&self) -> bool {
        self.is_only_in_the_call()
            && self.errors.iter().any(|error| error.has_code(&["E0425", "E0599"]))
    }

    /// The names that were not found, or are private.
    fn lacking(&self) -> Vec<String> {
        let codes =
            ["E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0599", "E0603", "E0624"];
        let errors = self.errors.iter().filter(|error| error.has_code(&codes));
        let quoted = errors.flat_map(|error| {
            let count = if error.has_code(&["E0432"]) { usize::MAX } else { 1 };
            error.message.split('`').skip(1).step_by(2).take(count)
        });
        let names: BTreeSet<&str> = quoted.filter_map(|path| path.rsplit("::").next()).collect();
        names.into_iter().map(str::to_owned).collect()
    }

    pub(super) fn has_an_ambiguous_name(&self) -> bool {
        self.errors.iter().any(|error| error.has_code(&["E0659"]))
    }

    pub(super) fn is_only_in_the_call(&self) -> bool {
        self.errors.iter().all(|error| self.origin(error) == Origin::Call)
    }

    pub(super) fn edition_may_help(&self) -> bool {
        let has_library = self.unit.target.library().is_some();
        let lacks_a_name = has_library && !self.lacking().is_empty();
        let supplied = self.unit.target.call().and_then(|call| call.types.types.source.as_ref());
        let texts = self.unit.sources.files().chain(supplied).map(|file| file.text.as_str());
        !self.is_only_in_the_call()
            && !lacks_a_name
            && editions::may_matter(&self.errors, texts, has_library)
    }

    pub(super) fn spots(&self) -> impl Iterator<Item = Vec<Spot>> {
        self.errors.iter().map(|error| {
            let (primary, others): (Vec<_>, _) = error.spans.iter().partition(|one| one.is_primary);
            let pieces = primary.into_iter().chain(others).filter_map(|span| self.piece(span));
            pieces.map(|(file, range)| Spot { file: file.label.clone(), range }).collect()
        })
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
            let piece = primary_first.filter_map(|span| self.piece(span)).next();
            let place = piece.map(|(file, range)| file.place_at(range.start));
            let summary = clipped(&self.scrubbed(&first.message), 300);
            let is_space = first.message.ends_with("token: \\u{a0}");
            let cause = if is_space { Cause::NoBreakSpace } else { Cause::Source };
            let text = parts.join("\n\n");
            let lacking = self.lacking();
            return CompileError { text, summary, place, lacking, spots: Vec::new(), cause };
        }
        if !from(Origin::End).is_empty() {
            let root = &self.unit.sources.main;
            let end = root.text.trim_end().len();
            let summary = "the file ends before the code is complete";
            return self.own_error(summary, Some((root, end..end)), None);
        }
        if let Some(error) = from(Origin::Nowhere).first() {
            let told = CompileError::without_a_place(clipped(&self.scrubbed(&error.plain()), 1000));
            return CompileError { cause: Cause::Unknown, ..told };
        }
        match self.unit.target.call() {
            Some(Call { class: Some(class), .. }) => self.wrong_class(class),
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
        } else if error.spans.iter().any(|span| self.piece(span).is_some()) {
            Origin::Source
        } else if error.spans.iter().flat_map(expansions).any(in_root) {
            Origin::End
        } else {
            Origin::Nowhere
        }
    }

    /// The part of the learner's text that a span, or the macro call behind it, points to.
    fn piece(&self, span: &Span) -> Option<Piece<'a>> {
        let sources = self.unit.sources;
        let (file, span) = expansions(span)
            .find_map(|span| Some((file_called(sources, &span.file_name)?, span)))?;
        let is_root = std::ptr::eq(file, &sources.main);
        let own = if is_root { self.written.source.clone() } else { 0..file.text.len() };
        let within = |offset: usize| offset.clamp(own.start, own.end) - own.start;
        let range = within(span.byte_start)..within(span.byte_end);
        (span.byte_start <= own.end && file.text.get(range.clone()).is_some())
            .then_some((file, range))
    }

    fn range_in(&self, file: &Source, span: &Span) -> Option<Range<usize>> {
        self.piece(span).filter(|(found, _)| found.label == file.label).map(|(_, range)| range)
    }

    fn scrubbed(&self, text: &str) -> String {
        let module = &self.written.module;
        let paths = [&format!("{module}::"), "supplied_nodes::", "supplied_types::", "supplied::"];
        let text = text.replace(&format!("{SOURCE_FOLDER}/"), shown_folder(self.unit.sources));
        paths.iter().fold(text, |text, path| text.replace(path, ""))
    }

    /// A snippet for each file that the message points into. The error's own is first.
    fn annotated<'m>(&'m self, message: &'m Message) -> Vec<Snippet<'m, Annotation<'m>>> {
        let spans = || message.spans.iter().take(20);
        let mut files: Vec<&Source> = Vec::new();
        let primary_first = spans().filter(|span| span.is_primary).chain(spans());
        for (file, _) in primary_first.filter_map(|span| self.piece(span)) {
            if files.iter().all(|known| known.label != file.label) {
                files.push(file);
            }
        }
        let annotation = |file: &Source, span: &'m Span| {
            let kind =
                if span.is_primary { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = span.label.as_deref().map(|label| self.scrubbed(label));
            Some(kind.span(self.range_in(file, span)?).label(label))
        };
        let of_file =
            |file| snippet(file).annotations(spans().filter_map(|span| annotation(file, span)));
        files.into_iter().map(of_file).collect()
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
            main = main.element(Level::HELP.message(ONLY_STD));
        }
        if let Some(name) = self.library_names.iter().find(|name| is_sought_in(error, name)) {
            let note = format!("`{name}` is taken to mean your {LIBRARY}, since {ONLY_STD}");
            main = main.element(Level::NOTE.message(note));
        }
        // The compiler's advice is to put the module beside this file, where it would not be read.
        let lacks_a_folder = error.has_code(&["E0583"]) && self.unit.sources.folder.is_none();
        if lacks_a_folder {
            main = main.element(Level::HELP.message(NEEDS_A_FOLDER));
        }
        let is_kept = |child: &&Message| !wants_a_crate(child) && !lacks_a_folder;
        for child in error.children.iter().filter(is_kept).take(8) {
            let level = if child.level == "help" { Level::HELP } else { Level::NOTE };
            let text = self.scrubbed(&child.message);
            let mut patches: Vec<(Range<usize>, String)> = Vec::new();
            let patched =
                child.spans.iter().find_map(|span| self.piece(span)).map(|(file, _)| file);
            let range_of = |span| self.range_in(patched?, span);
            for span in child.spans.iter().take(20) {
                // Alternatives to a suggestion come as more spans at the same place.
                if let (Some(range), Some(new)) = (range_of(span), &span.suggested_replacement)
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
            } else if let Some(file) = patched.filter(|_| !patches.is_empty()) {
                let patches = patches.into_iter().map(|(range, new)| Patch::new(range, new));
                later.push(level.secondary_title(text).element(snippet(file).patches(patches)));
            } else if patched.is_some() {
                later.push(level.secondary_title(text).elements(self.annotated(child)));
            }
        }
        later.insert(0, main);
        clipped(Renderer::plain().render(&later).trim_end(), MOST_CHARS_EACH)
    }

    fn wrong_signature(&self, call: &Call) -> CompileError {
        let sources = self.unit.sources;
        let named = |name: &str| find_function(sources, name);
        let function = &call.function;
        let lacks_a_field =
            self.errors.iter().any(|error| error.has_code(&["E0560", "E0609", "E0063"]));
        let names = sources
            .files()
            .flat_map(|file| file.function_names().into_iter().map(|range| &file.text[range]));
        let near = nearest(function, names);
        let mut place = named(function);
        let module = place.as_ref().and_then(|(file, _)| module_path(sources, file));
        if let Some(module) = module.filter(|_| self.lacks_the_function()) {
            let root = &sources.main.label;
            let help = format!(
                "add this line to it, and make the function `pub`:\npub use {module}::{function};"
            );
            return self.own_error(
                &format!("`{function}` cannot be called from {root}"),
                place,
                Some(help),
            );
        }
        let summary = match (&place, near) {
            _ if self.is_in_the_wire() => {
                place = None;
                "a type from types.rs is defined here too, and differently; remove your own, since it is supplied".to_owned()
            }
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
            _ if sources.main.text.trim().is_empty() => {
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

    fn is_in_the_wire(&self) -> bool {
        self.errors.iter().flat_map(|error| &error.spans).any(|span| span.file_name.contains(WIRE))
    }

    fn own_error(&self, summary: &str, piece: Option<Piece>, help: Option<String>) -> CompileError {
        if let Some((file, range)) = piece {
            return error_at(summary, file, range, help);
        }
        let origin = annotate_snippets::Origin::path(self.unit.sources.main.label.as_str());
        worded(summary, origin.into(), help)
    }
}

/// An error of `judge`'s own about a piece of a file, in the compiler's style.
pub(super) fn error_at(
    summary: &str,
    file: &Source,
    range: Range<usize>,
    help: Option<String>,
) -> CompileError {
    let place = Some(file.place_at(range.start));
    let piece = snippet(file).annotation(AnnotationKind::Primary.span(range));
    CompileError { place, ..worded(summary, piece.into(), help) }
}

fn worded(summary: &str, location: Element, help: Option<String>) -> CompileError {
    let group = Group::with_title(Level::ERROR.primary_title(summary)).element(location);
    let text =
        Renderer::plain().render(&[group.elements(help.map(|help| Level::HELP.message(help)))]);
    let text = text.trim_end().to_owned();
    CompileError { text, ..CompileError::without_a_place(summary.to_owned()) }
}

/// A span, then each macro call that it came from.
pub(super) fn expansions(span: &Span) -> impl Iterator<Item = &Span> {
    std::iter::successors(Some(span), |span| {
        span.expansion.as_ref().map(|expansion| &expansion.span)
    })
}

fn snippet<T: Clone>(file: &Source) -> Snippet<'_, T> {
    Snippet::source(file.text.as_str()).path(file.label.as_str())
}

/// The crate that an error says is not there.
fn missing_crate(error: &Message) -> Option<&str> {
    let leads = ["unlinked crate `", "crate or module `", "find crate for `", "external crate `"];
    let labels = error.spans.iter().filter_map(|span| span.label.as_ref());
    let mut texts = [&error.message].into_iter().chain(labels);
    let (_, rest) = texts.find_map(|text| leads.iter().find_map(|lead| text.split_once(lead)))?;
    let is_plain = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    rest.split('`').next().filter(is_plain)
}

/// Whether the error is about an item that this crate does not have.
fn is_sought_in(error: &Message, name: &str) -> bool {
    error.has_code(&["E0425", "E0432", "E0433"])
        && [format!("`{name}::"), format!("`{name}`")]
            .iter()
            .any(|path| error.message.contains(path))
}

/// `a::b` for a/b.rs or a/b/mod.rs. The root has none.
fn module_path(sources: &SourceSet, file: &Source) -> Option<String> {
    let (name, _) = sources.others.iter().find(|(_, other)| other.label == file.label)?;
    Some(name.strip_suffix(".rs")?.trim_end_matches("/mod").replace('/', "::"))
}

fn find_function<'s>(sources: &'s SourceSet, name: &str) -> Option<Piece<'s>> {
    sources.files().find_map(|file| Some((file, file.find_function(name)?)))
}

/// Where the sources seem to define the function called `name`.
pub fn place_of_function(sources: &SourceSet, name: &str) -> Option<Place> {
    find_function(sources, name).map(|(file, range)| file.place_at(range.start))
}
