//! A problem whose solution is a library crate, and whose cases are an instructor's `#[test]`s.

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::{Given, Notation};
use crate::blob::Blob;
use crate::error::{Diagnostic, Result};
use crate::kit::document::Section;
use crate::kit::formats::ProblemFile;
use crate::kit::languages::Language;
use crate::kit::loader::Loader;
use crate::kit::teaching::STATEMENT;
use crate::kit::{Shown, Source, SourceSet, Test, files, text};

pub const PROVIDED: &str = "provided";
const OTHER_KINDS_KEYS: [&str; 9] = [
    "signature",
    "also_check",
    "require",
    "input",
    "bench",
    "trace",
    "compare",
    "flags",
    "tolerance",
];

#[derive(Serialize)]
pub struct Tests {
    pub package: Package,
    /// The modules that a solution may declare, each under its path from the solution's root.
    pub provided: Vec<(String, Source)>,
    /// A name that it mentions is no secret, even where a hidden test uses it.
    #[serde(skip)]
    pub statement: String,
}

/// What Cargo.toml would say of a solution.
#[derive(Serialize)]
pub struct Package {
    pub name: String,
    pub features: Vec<String>,
}

impl Package {
    pub fn name_for(slug: &str, stated: Option<&str>) -> String {
        stated.unwrap_or(slug).replace('-', "_")
    }

    pub fn may_be_called(name: &str) -> bool {
        let is_taken = ["std", "core", "alloc"].contains(&name) || name.starts_with("judge_");
        !is_taken
            && name.is_ascii()
            && syn::parse_str::<syn::Ident>(name).is_ok_and(|one| one == name)
    }
}

impl Tests {
    /// A solution with the kit's copy of each provided module, in place of any of its own.
    pub fn with_provided(&self, solution: &SourceSet) -> SourceSet {
        let mut sources = solution.clone();
        sources.others.retain(|(path, _)| self.provided.iter().all(|(taken, _)| taken != path));
        sources.others.extend(self.provided.iter().cloned());
        sources
    }

    /// What a command that takes an input says.
    pub fn has_no_inputs(slug: &str) -> Diagnostic {
        let help = format!(
            "write one in a file such as cases/{slug}/mine.rs; `judge check {slug} --case NAME` runs it alone"
        );
        Diagnostic::new("a tests problem has no inputs: its cases are `#[test]` functions")
            .help(help)
    }
}

impl Notation for Tests {
    fn name(&self) -> &'static str {
        "tests"
    }

    fn read_input(&self, _: Given) -> Result<Blob> {
        Err(Self::has_no_inputs("PROBLEM").into())
    }

    fn read_answer(&self, _: Given, _: Option<&Blob>) -> Result<Blob> {
        Err(Self::has_no_inputs("PROBLEM").into())
    }

    fn is_bare_input(&self, _: &Map<String, Json>) -> bool {
        false
    }

    fn write_input(&self, _: &Blob, _: u64) -> Option<String> {
        None
    }

    fn write_answer(&self, _: &Blob, _: u64) -> Option<String> {
        None
    }

    fn show_input(&self, input: &Blob) -> Shown {
        Test::from_input(input).map_or(Shown::Nothing, |test| Shown::Test(test.into()))
    }

    fn show_answer(&self, _: &Blob, _: u64) -> Shown {
        Shown::Nothing
    }

    fn takes_files(&self) -> bool {
        false
    }

    fn sample_input(&self) -> [String; 2] {
        ["", "a `#[test]`"].map(str::to_owned)
    }

    fn flags(&self) -> &[String] {
        &[]
    }

    fn check_flags(&self, section: &Section, _: &[String]) -> Option<Diagnostic> {
        Some(section.error("flags", "a tests problem has no `flags`").help("remove this line"))
    }

    fn checker(&self) -> Option<&SourceSet> {
        None
    }

    fn wanted(&self, _: &Language) -> String {
        format!("It should be a library, which the tests use as `{}`.", self.package.name)
    }

    fn starter(&self, _: &Language) -> String {
        let modules = self.provided.iter().filter_map(|(path, _)| files::stem(path, "rs"));
        let modules = modules.filter(|name| !name.contains('/'));
        let modules: String = modules.map(|name| format!("pub mod {name};\n")).collect();
        let name = &self.package.name;
        format!(
            "// The tests use this file as the crate `{name}`, so they see what is `pub`.\n{modules}"
        )
    }
}

impl Loader<'_> {
    pub(in crate::kit) fn tests(&mut self, top: &mut Section, file: &ProblemFile) -> Tests {
        for key in OTHER_KINDS_KEYS {
            let diagnostic = top.error(key, format!("a tests problem has no `{key}`"));
            let help = "its tests say what is right; remove this";
            self.errors.extend(top.take(key).map(|_| diagnostic.help(help)));
        }
        let takes = self.languages.taken_by(file).unwrap_or_default();
        if takes.iter().any(|language| !language.is_rust()) {
            let diagnostic = top.error("languages", "a tests problem takes only Rust");
            self.errors.push(diagnostic.help("remove this line"));
        }
        let name = Package::name_for(self.slug, file.crate_name.as_deref());
        if !Package::may_be_called(&name) {
            let diagnostic = top.error("crate", format!("`{name}` cannot be the name of a crate"));
            self.errors.push(diagnostic.help("give the tests another, as in `crate = \"heap\"`"));
        }
        let is_feature = |feature: &String| {
            feature.chars().all(|c| c.is_ascii_alphanumeric() || "_-+.".contains(c))
        };
        if !file.features.iter().all(is_feature) {
            let message = "a feature's name is made of letters, digits, `_` and `-`";
            self.errors.push(top.error("features", message));
        }
        let folder = self.label(PROVIDED);
        let mut labels = files::walk(self.kit.root(), &folder);
        labels.retain(|label| label.ends_with(".rs"));
        let read = |label: &String| {
            Some((label[folder.len() + 1..].to_owned(), self.keep(self.kit.source(label))?.main))
        };
        let provided = labels.iter().filter_map(read).collect();
        let label = self.label(STATEMENT);
        let statement = text::read(&self.kit.path(&label), &label, text::Kind::Data);
        let package = Package { name, features: file.features.clone() };
        Tests { package, provided, statement: statement.unwrap_or_default() }
    }

    /// For every other kind.
    pub(in crate::kit) fn refuse_tests_keys(&mut self, top: &Section) {
        for key in ["crate", "features"].into_iter().filter(|key| top.get(key).is_some()) {
            let diagnostic = top.error(key, format!("only a tests problem has `{key}`"));
            self.errors.push(diagnostic.help("remove it, or set `kind = \"tests\"`"));
        }
    }
}
