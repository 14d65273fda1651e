//! Reads problem.toml and the Rust files beside it.

use std::path::Path;

use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::document::Section;
use super::formats::{
    ApproachTable, CompareMode, Fault, LimitsTable, Overflow, PitfallTable, ProblemFile,
};
use super::teaching::{self, About, Teaching};
use super::{Group, Kit, Signature, bounds, cases, text};
use crate::error::{Diagnostic, Error, Place, Result};
use crate::values::compare::{Comparison, Order, subscripts};
use crate::values::domain::Domain;
use crate::values::{Type, Value};

const DEFAULT_TOLERANCE: f64 = 1e-6;

#[derive(Debug)]
pub struct Problem {
    pub slug: String,
    pub title: String,
    pub related: Vec<String>,
    pub teaching: Teaching,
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

/// A Rust file, with the name that messages give it.
#[derive(Debug, Clone)]
pub struct Source {
    pub label: String,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path, label: &str) -> Result<Self, Diagnostic> {
        Ok(Self { label: label.to_owned(), text: text::read(path, label, text::Kind::Rust)? })
    }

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
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time_ms: u64,
    pub memory_mib: u64,
    pub output_kib: u64,
    pub compile_ms: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time_ms: 1000, memory_mib: 256, output_kib: 1024, compile_ms: 30_000 }
    }
}

#[derive(Debug)]
pub struct Approach {
    pub name: String,
    pub about: About,
    pub source: Source,
}

#[derive(Debug)]
pub struct Pitfall {
    pub name: String,
    pub source: Source,
    pub verdicts: Vec<Fault>,
    pub says: Option<String>,
}

impl Problem {
    /// Loads a problem and its cases, or reports everything that is wrong with their files.
    pub fn load(kit: &Kit, slug: &str) -> Result<Self> {
        let mut errors = Vec::new();
        let problem = Loader { kit, slug, errors: &mut errors }.problem();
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

struct Loader<'a> {
    kit: &'a Kit,
    slug: &'a str,
    errors: &'a mut Vec<Diagnostic>,
}

impl Loader<'_> {
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.errors.extend(error.diagnostics)).ok()
    }

    fn label(&self, file: &str) -> String {
        format!("problems/{}/{file}", self.slug)
    }

    fn optional_source(&mut self, file: &str) -> Option<Source> {
        let label = self.label(file);
        self.kit.path(&label).symlink_metadata().ok()?;
        self.keep(self.kit.source(&label))
    }

    /// Goes on past an error where it can, so what it returns is sound only if there was none.
    fn problem(&mut self) -> Option<Problem> {
        let document = self.keep(self.kit.document(&self.label("problem.toml")))?;
        let mut top = self.keep(document.parse())?;
        let limits = top.take_section("limits", self.errors).map(|section| self.limits(&section));
        let input = top.take_section("input", self.errors);
        let approaches = top.take_sections("approach", self.errors);
        let approaches = approaches.iter().filter_map(|section| self.approach(section)).collect();
        let pitfalls = top.take_sections("pitfall", self.errors);
        let pitfalls = pitfalls.iter().filter_map(|section| self.pitfall(section)).collect();
        let bench = top.take_section("bench", self.errors);
        let trace = top.take_section("trace", self.errors);
        let file: ProblemFile = top.read(self.errors);
        check_amount(&top, "points", file.points, self.errors);
        check_amount(&top, "tolerance", file.tolerance, self.errors);
        if top.get("signature").is_none() {
            let help = "add a line such as `signature = \"fn add(a: i32, b: i32) -> i32\"` above the first [table]";
            self.errors.push(top.error("signature", "the problem has no `signature`").help(help));
        }
        let signature = Signature::parse(file.signature.as_deref()?);
        let mut signature =
            self.keep(signature.map_err(|error| error.at(top.place("signature")).into()))?;
        if let Some(Err(error)) = file.also_check.as_deref().map(|name| signature.also_check(name))
        {
            self.errors.push(error.at(top.place("also_check")));
        }
        let rule_nodes = top.get("require").and_then(|node| node.get_ref().as_array());
        let rule_places =
            rule_nodes.into_iter().flatten().map(|node| document.place(node.span().start));
        let rule = |(code, place): (&String, Place)| Rule { code: code.clone(), place };
        let mut problem = Problem {
            teaching: Teaching::of(&file),
            slug: self.slug.to_owned(),
            domain: bounds::read(&signature, input, self.errors),
            require: file.require.iter().zip(rule_places).map(rule).collect(),
            compare: self.compare(&top, &file, &signature.answer().ty),
            title: file.title.unwrap_or_else(|| title_of(self.slug)),
            related: file.related,
            signature,
            points: file.points,
            overflow: file.overflow,
            limits: limits.unwrap_or_default(),
            reference: self.optional_source("reference.rs"),
            generator: self.optional_source("generate.rs"),
            approaches,
            pitfalls,
            groups: Vec::new(),
        };
        problem.teaching.bench = bench.map(|section| teaching::bench(&section, self.errors));
        problem.teaching.trace =
            trace.map(|section| teaching::trace(section, &problem, self.errors));
        Some(problem)
    }

    fn limits(&mut self, section: &Section) -> Limits {
        let (table, default): (LimitsTable, _) = (section.read(self.errors), Limits::default());
        let mut within = |key, value: Option<u64>, least: u64, most: u64| {
            if value.is_some_and(|value| value < least || value > most) {
                self.errors
                    .push(section.error(key, format!("`{key}` must be from {least} to {most}")));
            }
            value
        };
        Limits {
            time_ms: within("time_ms", table.time_ms, 1, 3_600_000).unwrap_or(default.time_ms),
            memory_mib: within("memory_mib", table.memory_mib, 8, 65_536)
                .unwrap_or(default.memory_mib),
            output_kib: within("output_kib", table.output_kib, 0, 32_768)
                .unwrap_or(default.output_kib),
            compile_ms: within("compile_ms", table.compile_ms, 1000, 3_600_000)
                .unwrap_or(default.compile_ms),
        }
    }

    fn compare(&mut self, top: &Section, file: &ProblemFile, answer: &Type) -> Compare {
        let order = match file.compare {
            CompareMode::Exact => Order::Exact,
            CompareMode::Unordered => Order::Outer,
            CompareMode::UnorderedDeep => Order::Deep,
            CompareMode::Checker => match self.optional_source("checker.rs") {
                Some(source) => return Compare::Checker(source),
                None => {
                    let help = "it holds `pub fn check(<the parameters>, expected: R, actual: R) -> Result<(), String>`";
                    let message =
                        format!("`compare = \"checker\"` needs {}", self.label("checker.rs"));
                    self.errors.push(top.error("compare", message).help(help));
                    Order::Exact
                }
            },
        };
        let list = if let Type::Option(inner) = answer { inner } else { answer };
        if order != Order::Exact && list.item().is_none() {
            let diagnostic = top.error("compare", "only an answer that is a list can be unordered");
            self.errors.push(diagnostic.help("remove this line, or write a checker"));
        }
        Compare::Values(Comparison {
            order,
            tolerance: file.tolerance.unwrap_or(DEFAULT_TOLERANCE),
        })
    }

    fn solver(
        &mut self,
        section: &Section,
        folder: &str,
        name: Option<String>,
    ) -> Option<(String, Source)> {
        let plain = |name: &String| !name.is_empty() && !name.contains(['/', '\\', '.']);
        let Some(name) = name.filter(plain) else {
            let message = format!("`name` must be that of a file in {folder}/, without `.rs`");
            self.errors.push(section.error("name", message));
            return None;
        };
        let label = self.label(&format!("{folder}/{name}.rs"));
        if !self.kit.path(&label).exists() {
            let diagnostic = section.error("name", format!("{label} does not exist"));
            self.errors.push(diagnostic.help("write that file, or remove this entry"));
            return None;
        }
        Some((name, self.keep(self.kit.source(&label))?))
    }

    fn approach(&mut self, section: &Section) -> Option<Approach> {
        let table: ApproachTable = section.read(self.errors);
        let (name, source) = self.solver(section, "approaches", table.name.clone())?;
        Some(Approach { about: About::of(&name, table), name, source })
    }

    fn pitfall(&mut self, section: &Section) -> Option<Pitfall> {
        let table: PitfallTable = section.read(self.errors);
        let verdicts = section.get("verdict").map_or(Ok(vec![Fault::WrongAnswer]), |node| {
            let deserializer = node.clone().into_deserializer();
            if node.get_ref().is_array() {
                Vec::deserialize(deserializer)
            } else {
                Fault::deserialize(deserializer).map(|one| vec![one])
            }
        });
        let verdicts = verdicts.unwrap_or_default();
        if verdicts.is_empty() {
            let message = "`verdict` must be \"WA\", \"TLE\", \"MLE\", \"OLE\", \"RE\" or \"CE\", or a list of them";
            self.errors.push(section.error("verdict", message));
        }
        let (name, source) = self.solver(section, "pitfalls", table.name)?;
        Some(Pitfall { name, source, verdicts, says: table.says })
    }
}

pub(super) fn check_amount(
    section: &Section,
    key: &str,
    amount: Option<f64>,
    errors: &mut Vec<Diagnostic>,
) {
    if amount.is_some_and(|amount| !(0.0..=1e9).contains(&amount)) {
        errors.push(section.error(key, format!("`{key}` must be from 0 to 1000000000")));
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
