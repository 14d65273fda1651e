//! Reads problem.toml and the programs beside it.

use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::document::Section;
use super::formats::{
    ApproachTable, CompareMode, Fault, Kind, LimitsTable, PitfallTable, ProblemFile,
};
use super::languages::Languages;
use super::problem::{Approach, MOST_OUTPUT_KIB, Rule};
use super::teaching::{self, About, Teaching};
use super::{Compare, Kit, Limits, Pitfall, Problem, Signature, Source, bounds, title_of};
use crate::error::{Diagnostic, Place, Result};
use crate::values::Type;
use crate::values::compare::{Comparison, Order};
use crate::words::listed;

const DEFAULT_TOLERANCE: f64 = 1e-6;
/// The keys that need a signature.
const FUNCTION_KEYS: [&str; 6] = ["signature", "also_check", "require", "input", "bench", "trace"];

pub(super) struct Loader<'a> {
    pub kit: &'a Kit,
    pub slug: &'a str,
    pub languages: &'a Languages,
    pub errors: &'a mut Vec<Diagnostic>,
}

impl Loader<'_> {
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.errors.extend(error.diagnostics)).ok()
    }

    pub fn label(&self, file: &str) -> String {
        format!("problems/{}/{file}", self.slug)
    }

    fn optional_source(&mut self, file: &str) -> Option<Source> {
        let label = self.label(file);
        self.kit.path(&label).symlink_metadata().ok()?;
        self.keep(self.kit.source(&label).map_err(Into::into))
    }

    /// Goes on past an error where it can, so what it returns is sound only if there was none.
    pub fn problem(&mut self) -> Option<Problem> {
        let document = self.keep(self.kit.document(&self.label("problem.toml")))?;
        let mut top = self.keep(document.parse())?;
        let is_stdio = top.get("kind").is_some_and(|kind| {
            Kind::deserialize(kind.clone().into_deserializer())
                .is_ok_and(|kind| kind == Kind::Stdio)
        });
        for key in FUNCTION_KEYS.into_iter().filter(|_| is_stdio) {
            let diagnostic = top.error(key, format!("a stdio problem has no `{key}`"));
            let help = "that is for a function; remove it, or remove `kind`";
            self.errors.extend(top.take(key).map(|_| diagnostic.help(help)));
        }
        let limits = top.take_section("limits", self.errors);
        let has_output_limit =
            limits.as_ref().is_some_and(|limits| limits.get("output_kib").is_some());
        let limits = limits.map(|section| self.limits(&section, is_stdio));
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
        let takes =
            self.languages.taken_by(&file).map_err(|error| error.at(top.place("languages")).into());
        let takes = self.keep(takes).unwrap_or_default();
        let signature = if is_stdio { Signature::stdio() } else { self.signature(&top, &file)? };
        let rule_nodes = top.get("require").and_then(|node| node.get_ref().as_array());
        let rule_places =
            rule_nodes.into_iter().flatten().map(|node| document.place(node.span().start));
        let rule = |(code, place): (&String, Place)| Rule { code: code.clone(), place };
        let mut problem = Problem {
            teaching: Teaching::of(&file),
            slug: self.slug.to_owned(),
            domain: bounds::read(&signature, input, self.errors),
            require: file.require.iter().zip(rule_places).map(rule).collect(),
            compare: match is_stdio {
                true => Compare::Output(self.output(&top, &file, has_output_limit)),
                false => self.compare(&top, &file, &signature.answer().ty),
            },
            title: file.title.unwrap_or_else(|| title_of(self.slug)),
            related: file.related,
            license: file.license,
            credit: file.credit,
            languages: self.languages.clone(),
            takes,
            signature,
            points: file.points,
            overflow: file.overflow,
            limits: limits.unwrap_or_default(),
            reference: if is_stdio {
                self.program("reference")
            } else {
                self.optional_source("reference.rs")
            },
            generator: self.optional_source("generate.rs").filter(|_| !is_stdio),
            approaches,
            pitfalls,
            groups: Vec::new(),
        };
        problem.teaching.bench = bench.map(|section| teaching::bench(&section, self.errors));
        problem.teaching.trace =
            trace.map(|section| teaching::trace(section, &problem, self.errors));
        Some(problem)
    }

    fn signature(&mut self, top: &Section, file: &ProblemFile) -> Option<Signature> {
        if top.get("signature").is_none() {
            let help = "add a line such as `signature = \"fn add(a: i32, b: i32) -> i32\"` above the first [table], or `kind = \"stdio\"` for a whole program";
            self.errors.push(top.error("signature", "the problem has no `signature`").help(help));
        }
        let signature = Signature::parse(file.signature.as_deref()?);
        let mut signature =
            self.keep(signature.map_err(|error| error.at(top.place("signature")).into()))?;
        if let Some(Err(error)) = file.also_check.as_deref().map(|name| signature.also_check(name))
        {
            self.errors.push(error.at(top.place("also_check")));
        }
        if top.get("flags").is_some() || file.compare == Some(CompareMode::Tokens) {
            let key = if top.get("flags").is_some() { "flags" } else { "compare" };
            self.errors.push(
                top.error(key, "only a stdio problem compares tokens").help("remove this line"),
            );
        }
        Some(signature)
    }

    fn limits(&mut self, section: &Section, is_stdio: bool) -> Limits {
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
            time_allowance: table.time_allowance.unwrap_or(default.time_allowance),
            memory_mib: within("memory_mib", table.memory_mib, 8, 65_536)
                .unwrap_or(default.memory_mib),
            output_kib: within(
                "output_kib",
                table.output_kib,
                0,
                if is_stdio { MOST_OUTPUT_KIB } else { 32_768 },
            )
            .unwrap_or(default.output_kib),
            compile_ms: within("compile_ms", table.compile_ms, 1000, 3_600_000)
                .unwrap_or(default.compile_ms),
        }
    }

    fn compare(&mut self, top: &Section, file: &ProblemFile, answer: &Type) -> Compare {
        let order = match file.compare.unwrap_or(CompareMode::Exact) {
            CompareMode::Exact | CompareMode::Tokens => Order::Exact,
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
        let comparison =
            Comparison { order, tolerance: file.tolerance.unwrap_or(DEFAULT_TOLERANCE) };
        if let Err(cause) = comparison.for_type(answer) {
            self.errors
                .push(top.error("compare", cause).help("remove this line, or write a checker"));
        }
        Compare::Values(comparison)
    }

    /// The files in one of the problem's folders that are called `stem`, in any language. Rust's is first.
    fn sources(&mut self, folder: &str, stem: &str) -> Option<Vec<Source>> {
        let names = self.keep(self.kit.entries(self.label(folder).trim_end_matches('/')))?;
        let rank = |name: &String| {
            let (_, language) = self.languages.split(name).filter(|(found, _)| *found == stem)?;
            let rank = self.languages.all().iter().position(|known| known.id == language.id);
            Some((rank, self.label(&format!("{folder}{name}"))))
        };
        let mut labels: Vec<_> = names.iter().filter_map(rank).collect();
        labels.sort();
        labels
            .iter()
            .map(|(_, label)| self.keep(self.kit.source(label).map_err(Into::into)))
            .collect()
    }

    /// The one program called `stem` beside problem.toml, in any language.
    pub(super) fn program(&mut self, stem: &str) -> Option<Source> {
        let mut sources = self.sources("", stem)?;
        if sources.len() > 1 {
            let both = listed(sources.iter().map(|source| &source.label), "and");
            let diagnostic = Diagnostic::new(format!("there is more than one {stem}: {both}"));
            self.errors.push(diagnostic.in_file(&sources[1].label).help("keep one"));
        }
        sources.pop()
    }

    /// Its name, its source and that source's translations.
    fn solver(
        &mut self,
        section: &Section,
        folder: &str,
        name: Option<String>,
    ) -> Option<(String, Source, Vec<Source>)> {
        let plain = |name: &String| !name.is_empty() && !name.contains(['/', '\\', '.']);
        let Some(name) = name.filter(plain) else {
            let message =
                format!("`name` must be that of a file in {folder}/, without its extension");
            self.errors.push(section.error("name", message));
            return None;
        };
        let mut sources = self.sources(&format!("{folder}/"), &name)?.into_iter();
        let Some(source) = sources.next() else {
            let label = self.label(&format!("{folder}/{name}.rs"));
            let diagnostic = section.error("name", format!("{label} does not exist"));
            self.errors.push(diagnostic.help("write it, in any language, or remove this entry"));
            return None;
        };
        Some((name, source, sources.collect()))
    }

    fn approach(&mut self, section: &Section) -> Option<Approach> {
        let table: ApproachTable = section.read(self.errors);
        let (name, source, translations) =
            self.solver(section, "approaches", table.name.clone())?;
        Some(Approach { about: About::of(&name, table), name, source, translations })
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
        let (name, source, translations) = self.solver(section, "pitfalls", table.name)?;
        Some(Pitfall { name, source, translations, verdicts, says: table.says })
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
