//! Generated cases whose inputs all come from one of the problem's own generators.

use std::sync::Arc;

use serde::Serialize;

use super::cases::Reader;
use super::document::Section;
use super::formats::{DigestTable, Fingerprint, GeneratedTable};
use super::loader::Loader;
use super::{Body, Case, Exact, Given, Kind, Problem, SourceSet, files};
use crate::blob::Blob;
use crate::digest::Digest;
use crate::error::{Diagnostic, Result};
use crate::inputs::LARGEST_SIZE;
use crate::words::{counted, did_you_mean, grouped};

/// The generator of a case that names none, and the folder of those with names.
const UNNAMED: &str = "generate.rs";
pub(super) const FOLDER: &str = "generators";

#[derive(Default)]
pub struct Series {
    /// The generator's name, unless it is generate.rs.
    pub name: Option<String>,
    /// The label of its file.
    pub generator: String,
    /// Without one, sizes grow from 1 to 100.
    pub size: Option<usize>,
    pub random: usize,
    pub seed: u64,
    pub flags: Vec<String>,
    /// In a handout with no reference, one for each input.
    pub records: Vec<Record>,
}

/// What a handout knows of one input.
pub struct Record {
    /// The input's digest, in hexadecimal.
    pub input: String,
    /// The answer, or else its fingerprint's hash, which is no answer to anything.
    pub expected: Blob,
    pub fingerprint: Option<Arc<Fingerprint>>,
}

/// Everything that decides one generated input.
#[derive(Clone, Serialize)]
pub struct Origin {
    /// The label of its file.
    pub generator: String,
    pub size: usize,
    #[serde(skip)]
    pub seed: u64,
    #[serde(skip)]
    pub index: usize,
}

impl Series {
    pub const MOST_INPUTS: usize = 10_000;

    pub fn origin(&self, index: usize) -> Origin {
        let size = self.size.unwrap_or(((index + 1) * LARGEST_SIZE).div_ceil(self.random));
        Origin { generator: self.generator.clone(), size, seed: self.seed, index }
    }

    /// Covers everything of its own that decides its inputs and answers.
    pub fn digest(&self, problem: &Problem) -> Result<Digest> {
        let source = problem.generator(&self.generator);
        let recipe = Digest::of_value(&(source, self.size, self.random, self.seed, &self.flags));
        self.records.iter().try_fold(recipe, |digest, record| {
            Ok(digest.with(&record.input).with(record.expected.digest()?))
        })
    }

    pub fn title(&self) -> String {
        let name = self.name.as_deref().unwrap_or("generated inputs");
        self.size.map_or(name.to_owned(), |size| format!("{name}, size {}", grouped(size)))
    }
}

impl Problem {
    pub fn generator(&self, label: &str) -> Option<&SourceSet> {
        self.generators.iter().find(|sources| sources.label() == label)
    }

    /// Those of the groups that may be shown.
    pub fn shown_series(&self) -> impl Iterator<Item = &Series> {
        let cases = self.groups.iter().filter_map(|group| group.cases.shown()).flatten();
        cases.filter_map(|case| case.series())
    }

    /// Whether a hidden group makes inputs with this generator.
    pub fn hides_inputs_from(&self, generator: &SourceSet) -> bool {
        let uses = |body: &Body| match body {
            Body::Series(series) => series.generator == generator.label(),
            _ => false,
        };
        let mut hidden = self.groups.iter().filter(|group| group.hidden);
        hidden.any(|group| group.cases.tell(|cases| cases.iter().any(|case| uses(&case.body))))
    }

    /// All but the named generators that only hidden groups use.
    pub fn open_generators(&self) -> impl Iterator<Item = &SourceSet> {
        self.generators.iter().filter(|generator| {
            generator.label() == self.label(UNNAMED)
                || !self.hides_inputs_from(generator)
                || self.shown_series().any(|series| series.generator == generator.label())
        })
    }

    /// The label of the generator with this name, or of generate.rs.
    pub fn generator_named(&self, name: Option<&str>) -> Result<String, Diagnostic> {
        if self.class().is_some() {
            let help = "its calls are made from [input], or by generate.rs; `boundary = 20` makes the longest lists";
            return Err(self.wrong_kind("a case cannot name a generator or a `size`", help));
        }
        let label = self.label(&name.map_or(UNNAMED.into(), |name| format!("{FOLDER}/{name}.rs")));
        if self.generator(&label).is_some() {
            return Ok(label);
        }
        let folder = self.label(&format!("{FOLDER}/"));
        let names = self.open_generators().filter_map(|one| one.label().strip_prefix(&folder));
        let names = names.filter_map(|file| files::stem(file, "rs"));
        let returns =
            if self.function().is_some() { "an input" } else { "the input as a `String`" };
        let help = name.and_then(|name| did_you_mean(name, names)).unwrap_or(format!(
            "write it, with a `pub fn generate(rng: &mut Rng, size: usize)` that returns {returns}"
        ));
        Err(Diagnostic::new(format!("there is no generator {label}")).help(help))
    }
}

impl Loader<'_> {
    pub(super) fn generators(&mut self, kind: &Kind) -> Vec<SourceSet> {
        let unnamed = match kind {
            Kind::Function(function) => function.generator.clone(),
            Kind::Class(class) => return Vec::from_iter(class.function.generator.clone()),
            _ => self.optional_source(UNNAMED),
        };
        let folder = self.label(FOLDER);
        let names = self.kit.path(&folder).is_dir().then(|| self.kit.entries(&folder));
        let names = names.and_then(|names| self.keep(names)).unwrap_or_default();
        let names = names.iter().filter(|name| name.ends_with(".rs"));
        let named = names.filter_map(|name| self.optional_source(&format!("{FOLDER}/{name}")));
        unnamed.into_iter().chain(named).collect()
    }
}

impl Reader<'_> {
    /// Whether a `[[generated]]` entry is a series, and not made from the bounds.
    pub(super) fn is_series(&self, section: &Section) -> bool {
        let has = |key| section.get(key).is_some();
        let is_stdio = self.problem.is_some_and(|problem| matches!(*problem.kind, Kind::Stdio(_)));
        let has_own_key = has("generator") || has("size") || has("digests");
        !has("withdrawn") && (has_own_key || (is_stdio && !has("written")))
    }

    pub(super) fn series(&mut self, position: usize, mut section: Section) -> Option<Case> {
        let errors_before = self.errors.len();
        let digests = section.take_sections("digests", &mut self.errors);
        let table: GeneratedTable = section.read(&mut self.errors);
        let problem = self.problem.filter(|_| self.errors.len() == errors_before)?;
        let stray = ["smallest", "boundary", "written"].into_iter();
        for key in stray.filter(|key| section.get(key).is_some()) {
            let (message, help) = match problem.function() {
                Some(_) => (
                    format!("`{key}` cannot be used with `generator` or `size`"),
                    "move it to a [[generated]] entry of its own",
                ),
                None => (
                    format!("a stdio problem has no bounds, so `{key}` cannot be used here"),
                    "remove it; `random` says how many inputs the generator makes",
                ),
            };
            self.errors.push(section.error(key, message).help(help));
        }
        let random = if section.get("random").is_some() { table.random } else { 1 };
        if !(1..=Series::MOST_INPUTS).contains(&random) {
            let message =
                format!("with a generator, `random` is from 1 to {}", grouped(Series::MOST_INPUTS));
            self.errors.push(section.error("random", message));
        }
        if digests.is_empty() && self.lacks_reference() {
            let error = section.error("", "generated inputs need a reference for their answers");
            self.errors.push(error.help("write the problem's reference"));
        } else if !digests.is_empty() && digests.len() != random {
            let message = format!(
                "this case has {} but {}",
                counted(random, "input"),
                counted(digests.len(), "digest")
            );
            self.errors.push(section.error("random", message).help(RESTORE));
        }
        let generator = problem.generator_named(table.generator.as_deref());
        let generator =
            generator.map_err(|error| self.errors.push(error.at(section.place("generator"))));
        let records =
            digests.into_iter().filter_map(|digest| self.record(problem, digest)).collect();
        let GeneratedTable { generator: name, size, seed, why, .. } = table;
        let flags = self.flags.clone();
        let series =
            Series { name, generator: generator.ok()?, size, random, seed, flags, records };
        let body = Body::Series(series.into());
        Some(Case {
            position,
            name: table.name,
            why,
            is_about_limits: table.about_limits,
            place: section.place(""),
            body,
        })
    }

    fn record(&mut self, problem: &Problem, mut section: Section) -> Option<Record> {
        let written = section.take("expected");
        let DigestTable { input, answer, .. } = section.read(&mut self.errors);
        let is_hash = |text: &str| text.len() == 64 && text.bytes().all(|c| c.is_ascii_hexdigit());
        let message = match (written, answer) {
            _ if !is_hash(&input) => "`input` must be a SHA-256 digest here",
            (Some(node), None) => {
                let read =
                    problem.notation().read_answer(Given::Toml(section.document, &node), None);
                let place = section.place("");
                let expected =
                    read.map_err(|error| self.errors.extend(error.at(place).diagnostics));
                return Some(Record { input, expected: expected.ok()?, fingerprint: None });
            }
            (None, Some(_)) if Exact::of(problem, &self.flags).is_none() => {
                "an answer can be a digest only if it is compared exactly"
            }
            (None, Some(answer)) if is_hash(&answer.sha256) && answer.bytes <= u32::MAX.into() => {
                let expected = answer.sha256.clone().into_bytes().into();
                return Some(Record { input, expected, fingerprint: Some(answer.into()) });
            }
            _ => "this digest needs either `expected`, or a whole `answer`",
        };
        self.errors.push(section.error("", message).help(RESTORE));
        None
    }
}

const RESTORE: &str =
    "`judge export` writes `digests`; `judge update` with the handout restores them";
