//! A problem, once it has been loaded.

use std::sync::Arc;

use serde::Serialize;

use super::formats::{Fault, Overflow};
use super::languages::{Language, Languages};
use super::loader::Loader;
use super::teaching::{About, Teaching};
use super::{
    Bans, Class, Function, Group, Kind, Kit, Linter, Notation, Source, SourceSet, Style, Tests,
    cases,
};
use crate::error::{Diagnostic, Error, Result};
use crate::words::capitalised;

/// The most that a stdio problem may let a program print.
pub const MOST_OUTPUT_KIB: u64 = 1 << 20;

pub struct Problem {
    pub slug: String,
    pub title: String,
    pub related: Vec<String>,
    pub teaching: Teaching,
    /// Whether `explain` may suggest a line and an edit.
    pub allows_repair: bool,
    pub license: Option<String>,
    pub credit: Option<String>,
    /// Every language that the kit knows.
    pub languages: Languages,
    /// Those that a solution may be in, unless its file is named with `--solution`.
    pub takes: Vec<Arc<Language>>,
    pub kind: Arc<Kind>,
    pub points: Option<f64>,
    /// What a handout left behind.
    pub hidden_points: f64,
    pub bans: Bans,
    pub style: Style,
    pub overflow: Overflow,
    pub limits: Limits,
    pub reference: Option<SourceSet>,
    /// Stands in for the generated starter in Rust.
    pub starter: Option<SourceSet>,
    /// generate.rs, and the files in generators/.
    pub generators: Vec<SourceSet>,
    pub approaches: Vec<Approach>,
    pub pitfalls: Vec<Pitfall>,
    pub groups: Vec<Group>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Limits {
    pub time_ms: u64,
    /// Whether a language's allowance lengthens `time_ms`.
    pub time_allowance: bool,
    pub memory_mib: u64,
    pub output_kib: u64,
    /// Whether each case may print its answer on top of `output_kib`.
    pub output_grows: bool,
    pub compile_ms: u64,
}

impl Limits {
    /// The limits on one case, whose answer may take up this much output.
    pub fn with_room_for(self, answer_kib: u64) -> Self {
        let room = if self.output_grows { answer_kib } else { 0 };
        Self { output_kib: self.output_kib + room, ..self }
    }

    /// For the problem's own programs, which are not being judged.
    pub fn generous(self) -> Self {
        Self {
            time_ms: self.time_ms.max(1000) * 10,
            memory_mib: (self.memory_mib * 2).max(1024),
            output_kib: 16 << 10,
            ..self
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time_ms: 1000,
            time_allowance: true,
            memory_mib: 256,
            output_kib: 1024,
            output_grows: false,
            compile_ms: 30_000,
        }
    }
}

pub struct Approach {
    pub name: String,
    pub about: About,
    /// In Rust, if it is written in Rust at all.
    pub source: SourceSet,
    /// The same in other languages.
    pub translations: Vec<SourceSet>,
}

#[derive(Serialize)]
pub struct Pitfall {
    pub name: String,
    pub source: SourceSet,
    pub translations: Vec<SourceSet>,
    pub verdicts: Vec<Fault>,
    pub says: Option<String>,
}

impl Kind {
    pub(super) fn notation(&self) -> &dyn Notation {
        match self {
            Kind::Function(function) => function,
            Kind::Class(class) => class,
            Kind::Stdio(stdio) => stdio,
            Kind::Tests(tests) => tests,
        }
    }
}

impl Problem {
    /// Loads a problem and its cases, or reports everything that is wrong with their files.
    pub fn load(kit: &Kit, slug: &str) -> Result<Self> {
        let mut errors = Vec::new();
        let languages = kit.languages()?;
        let problem = Loader { kit, slug, languages, errors: &mut errors }.problem();
        let mut groups = cases::load(kit, slug, problem.as_ref(), &mut errors);
        problem.iter().for_each(|problem| problem.style.add_group(&mut groups, &mut errors));
        match problem {
            Some(problem) if errors.is_empty() => Ok(Self { groups, ..problem }),
            _ => {
                errors.sort_by_cached_key(|error| {
                    let place = error.place.as_deref()?;
                    Some((place.file.starts_with("cases/"), place.file.clone(), place.line))
                });
                Err(Error::input(errors))
            }
        }
    }

    pub fn notation(&self) -> &dyn Notation {
        self.kind.notation()
    }

    /// The signature and bounds, if this kind of problem has them. A class is judged as a function
    /// from its calls to their answers.
    pub fn function(&self) -> Option<&Function> {
        match &*self.kind {
            Kind::Function(function) | Kind::Class(Class { function, .. }) => Some(function),
            _ => None,
        }
    }

    /// The same, for a command that cannot do without them. `so` says what follows from their lack.
    pub fn needs_a_function(&self, so: &str, help: &str) -> Result<&Function, Diagnostic> {
        self.function().ok_or_else(|| self.wrong_kind(so, help))
    }

    pub fn wrong_kind(&self, so: &str, help: &str) -> Diagnostic {
        let kind = self.notation().name();
        let help = if self.tests().is_some() { "`judge check` runs its tests" } else { help };
        Diagnostic::new(format!("{} is a {kind} problem, so {so}", self.slug)).help(help)
    }

    pub fn class(&self) -> Option<&Class> {
        if let Kind::Class(class) = &*self.kind { Some(class) } else { None }
    }

    pub fn tests(&self) -> Option<&Tests> {
        if let Kind::Tests(tests) = &*self.kind { Some(tests) } else { None }
    }

    /// The tools that its bans and its style need.
    pub fn linters(&self) -> Vec<Linter> {
        let is_needed = |linter: &Linter| {
            self.style.linters.contains(linter)
                || (*linter == Linter::Clippy && !self.bans.items.is_empty())
        };
        Linter::ALL.into_iter().filter(is_needed).collect()
    }

    /// The modules that it adds to a solution, each under its path from the solution's root.
    pub fn provided(&self) -> &[(String, Source)] {
        self.tests().map_or(&[], |tests| &tests.provided)
    }

    pub fn language_of(&self, sources: &SourceSet) -> Result<&Arc<Language>, Diagnostic> {
        self.languages.of_file(&sources.main.label)
    }

    /// Rust if it is taken, or else the first language that is.
    pub fn usual_language(&self) -> &Arc<Language> {
        let rust = self.takes.iter().find(|language| language.is_rust());
        rust.or(self.takes.first()).unwrap_or(self.languages.rust())
    }

    /// What messages call one of the problem's own files.
    pub fn label(&self, file: &str) -> String {
        format!("problems/{}/{file}", self.slug)
    }
}

/// `two-sum` as `Two Sum`.
pub fn title_of(slug: &str) -> String {
    slug.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" ")
}
