//! A problem, once it has been loaded.

use std::sync::Arc;

use super::formats::{Fault, Overflow};
use super::languages::{Language, Languages};
use super::loader::Loader;
use super::teaching::{About, Teaching};
use super::{Group, Kit, Output, Signature, cases};
use crate::error::{Diagnostic, Error, Place, Result};
use crate::values::Value;
use crate::values::compare::{Comparison, subscripts};
use crate::values::domain::Domain;

/// The most that a stdio problem may let a program print.
pub const MOST_OUTPUT_KIB: u64 = 1 << 20;

#[derive(Debug)]
pub struct Problem {
    pub slug: String,
    pub title: String,
    pub related: Vec<String>,
    pub teaching: Teaching,
    pub license: Option<String>,
    pub credit: Option<String>,
    /// Every language that the kit knows.
    pub languages: Languages,
    /// Those that a solution may be in, unless its file is named with `--solution`.
    pub takes: Vec<Arc<Language>>,
    /// For a stdio problem, `Signature::stdio()`.
    pub signature: Signature,
    pub domain: Domain,
    pub require: Vec<Rule>,
    pub points: Option<f64>,
    pub compare: Compare,
    pub overflow: Overflow,
    pub limits: Limits,
    pub reference: Option<Source>,
    pub generator: Option<Source>,
    pub approaches: Vec<Approach>,
    pub pitfalls: Vec<Pitfall>,
    pub groups: Vec<Group>,
}

/// A source file, with the name that messages give it.
#[derive(Debug, Clone)]
pub struct Source {
    pub label: String,
    pub text: String,
}

impl Source {
    /// Whether one call could leave something behind for the next in the same process. Safe Rust
    /// cannot without a `static` that can change, so this errs only towards yes.
    pub fn may_keep_state(&self) -> bool {
        let has_static = self.text.replace("'static", "").contains("static");
        let can_change =
            ["static mut", "thread_local", "Mutex", "RwLock", "Atomic", "Once", "Cell", "mpsc"];
        ["unsafe", "set_var"].iter().any(|word| self.text.contains(word))
            || (has_static && can_change.iter().any(|word| self.text.contains(word)))
    }

    pub fn place(&self, line: usize) -> Place {
        let text = line.checked_sub(1).and_then(|index| self.text.lines().nth(index));
        let excerpt = text.map(|text| crate::words::clipped(text.trim(), 100));
        Place { file: self.label.clone(), line: text.map(|_| line), excerpt }
    }
}

/// One condition of `require`.
#[derive(Debug)]
pub struct Rule {
    pub code: String,
    pub place: Place,
}

#[derive(Debug)]
pub enum Compare {
    Values(Comparison),
    Checker(Source),
    /// That of a stdio problem.
    Output(Output),
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time_ms: u64,
    /// Whether a language's allowance lengthens `time_ms`.
    pub time_allowance: bool,
    pub memory_mib: u64,
    pub output_kib: u64,
    pub compile_ms: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time_ms: 1000,
            time_allowance: true,
            memory_mib: 256,
            output_kib: 1024,
            compile_ms: 30_000,
        }
    }
}

#[derive(Debug)]
pub struct Approach {
    pub name: String,
    pub about: About,
    /// In Rust, if it is written in Rust at all.
    pub source: Source,
    /// The same in other languages.
    pub translations: Vec<Source>,
}

#[derive(Debug)]
pub struct Pitfall {
    pub name: String,
    pub source: Source,
    pub translations: Vec<Source>,
    pub verdicts: Vec<Fault>,
    pub says: Option<String>,
}

impl Problem {
    /// Loads a problem and its cases, or reports everything that is wrong with their files.
    pub fn load(kit: &Kit, slug: &str) -> Result<Self> {
        let mut errors = Vec::new();
        let languages = kit.languages()?;
        let problem = Loader { kit, slug, languages, errors: &mut errors }.problem();
        let groups = cases::load(kit, slug, problem.as_ref(), &mut errors);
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

    pub fn is_stdio(&self) -> bool {
        self.output().is_some()
    }

    /// How a stdio problem's outputs are checked.
    pub fn output(&self) -> Option<&Output> {
        if let Compare::Output(output) = &self.compare { Some(output) } else { None }
    }

    /// Refuses `what`, which needs typed inputs, if this is a stdio problem.
    pub fn needs_a_function(&self, what: &str, help: &str) -> Result<(), Diagnostic> {
        let message = format!("{} is a stdio problem, so {what}", self.slug);
        if self.is_stdio() { Err(Diagnostic::new(message).help(help)) } else { Ok(()) }
    }

    /// Rust if it is taken, or else the first language that is.
    pub fn usual_language(&self) -> &Arc<Language> {
        let rust = self.takes.iter().find(|language| language.is_rust());
        rust.or(self.takes.first()).unwrap_or(self.languages.rust())
    }

    /// A solution that compiles and fails. For a function in another language, it is the same
    /// whole program as for a stdio problem.
    pub fn starter(&self, language: &Language) -> String {
        match language.is_rust() && !self.is_stdio() {
            true => self.signature.starter(),
            false => language.starter.clone(),
        }
    }

    /// What messages call one of the problem's own files.
    pub fn label(&self, file: &str) -> String {
        format!("problems/{}/{file}", self.slug)
    }

    /// Checks an input against `[input]`. `require` needs the compiler, so it is checked elsewhere.
    pub fn check_bounds(&self, input: &Value) -> Result<(), Diagnostic> {
        self.domain.check(input).map_err(|violation| {
            let (name, path) =
                (&self.signature.params[violation.path[0]].name, &violation.path[1..]);
            Diagnostic::new(format!(
                "illegal input: `{name}{}` {}",
                subscripts(path),
                violation.reason
            ))
            .help(format!("the bounds are under [input] in {}", self.label("problem.toml")))
        })
    }
}

/// `two-sum` as `Two Sum`.
pub fn title_of(slug: &str) -> String {
    let capitalised = |word: &str| {
        let mut chars = word.chars();
        chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect::<String>()
    };
    slug.split(['-', '_']).map(capitalised).collect::<Vec<_>>().join(" ")
}
