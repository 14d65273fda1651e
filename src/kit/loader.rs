//! Reads problem.toml and the programs beside it.

use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::attachments::Patterns;
use super::document::Section;
use super::formats::{ApproachTable, Fault, KindName, LimitsTable, PitfallTable, ProblemFile};
use super::languages::Languages;
use super::problem::{Approach, MOST_OUTPUT_KIB};
use super::teaching::{self, About, Teaching};
use super::{
    Bans, Kind, Kit, Limits, Pitfall, Problem, SourceSet, Style, files, project, starter, title_of,
};
use crate::error::{Diagnostic, Error, Result};
use crate::words::listed;

/// The most that a function may be allowed to print.
const MOST_PRINTED_KIB: u64 = 32 << 10;

pub(super) struct Loader<'a> {
    pub kit: &'a Kit,
    pub slug: &'a str,
    pub languages: &'a Languages,
    pub errors: &'a mut Vec<Diagnostic>,
}

impl Loader<'_> {
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Error>>) -> Option<T> {
        result.map_err(|error| self.errors.extend(error.into().diagnostics)).ok()
    }

    pub fn label(&self, file: &str) -> String {
        format!("problems/{}/{file}", self.slug)
    }

    pub(super) fn optional_source(&mut self, file: &str) -> Option<SourceSet> {
        let label = self.label(file);
        self.kit.path(&label).symlink_metadata().ok()?;
        self.keep(self.kit.source(&label))
    }

    /// `stem.rs`, or the folder `stem`, in the problem's folder.
    pub(super) fn rust_solver(&mut self, stem: &str) -> Option<SourceSet> {
        let file = self.optional_source(&format!("{stem}.rs"));
        self.folder_or(stem, file)
    }

    /// The solver in the folder `stem`, or else `file`. It is an error to have both.
    fn folder_or(&mut self, stem: &str, file: Option<SourceSet>) -> Option<SourceSet> {
        let label = self.label(stem);
        if !project::is_project(&self.kit.path(&label)) {
            return file;
        }
        if let Some(file) = file {
            let diagnostic = Diagnostic::new(format!("there is also a folder {label}/"));
            self.errors.push(diagnostic.in_file(file.label()).help("keep one"));
        }
        self.keep(self.kit.project(&label))
    }

    fn reference_program(&mut self) -> Option<SourceSet> {
        let file = self.program("reference");
        self.folder_or("reference", file)
    }

    /// Goes on past an error where it can, so what it returns is sound only if there was none.
    pub fn problem(&mut self) -> Option<Problem> {
        let document = self.keep(self.kit.document(&self.label("problem.toml")))?;
        let mut top = self.keep(document.parse())?;
        let limits = top.take_section("limits", self.errors);
        let approaches = top.take_sections("approach", self.errors);
        let approaches = approaches.iter().filter_map(|section| self.approach(section)).collect();
        let pitfalls = top.take_sections("pitfall", self.errors);
        let pitfalls = pitfalls.iter().filter_map(|section| self.pitfall(section)).collect();
        let file: ProblemFile = top.read(self.errors);
        check_amount(&top, "points", file.points, self.errors);
        check_amount(&top, "hidden_points", file.hidden_points, self.errors);
        check_amount(&top, "tolerance", file.tolerance, self.errors);
        let takes =
            self.languages.taken_by(&file).map_err(|error| error.at(top.place("languages")));
        let takes = self.keep(takes).unwrap_or_default();
        if file.kind != KindName::Class {
            self.refuse_class_keys(&top);
        }
        let (kind, limits, reference) = match file.kind {
            KindName::Function => {
                let limits = self.limits(limits, Limits::default(), MOST_PRINTED_KIB);
                let function = self.function(&mut top, &file)?;
                (Kind::Function(function), limits, self.rust_solver("reference"))
            }
            KindName::Class => {
                let limits = self.limits(limits, Limits::default(), MOST_PRINTED_KIB);
                let class = self.class(&mut top, &file)?;
                (Kind::Class(class), limits, self.rust_solver("reference"))
            }
            KindName::Stdio => {
                let default = Limits { output_grows: true, ..Limits::default() };
                let limits = self.limits(limits, default, MOST_OUTPUT_KIB);
                (Kind::Stdio(self.stdio(&mut top, &file)), limits, self.reference_program())
            }
            KindName::Tests => {
                let limits = self.limits(limits, Limits::default(), MOST_PRINTED_KIB);
                let tests = self.tests(&mut top, &file);
                (Kind::Tests(tests), limits, self.rust_solver("reference"))
            }
        };
        if matches!(file.kind, KindName::Stdio | KindName::Tests) && top.get("errors").is_some() {
            let diagnostic = top.error("errors", "only a function or a class problem has `errors`");
            self.errors.push(diagnostic.help("remove this line"));
        }
        if file.kind != KindName::Tests {
            self.refuse_tests_keys(&top);
        }
        let style = top.take_section("style", self.errors);
        let mut problem = Problem {
            teaching: Teaching {
                difficulty: file.difficulty,
                tags: file.tags,
                hints: file.hints,
                source: file.source,
                handout: Some(Patterns { globs: file.handout, place: top.place("handout") }),
                ..Teaching::default()
            },
            slug: self.slug.to_owned(),
            title: file.title.unwrap_or_else(|| title_of(self.slug)),
            related: file.related,
            allows_repair: file.repair.unwrap_or(true),
            license: file.license,
            credit: file.credit,
            languages: self.languages.clone(),
            takes,
            generators: self.generators(&kind),
            kind: kind.into(),
            points: file.points,
            hidden_points: file.hidden_points.unwrap_or(0.0),
            bans: Bans::read(&top, file.kind, self.errors),
            style: style.map(|section| Style::read(&section, self.errors)).unwrap_or_default(),
            overflow: file.overflow,
            limits,
            reference: reference.filter(|sources| !starter::is_unwritten(&sources.main.text)),
            starter: self.rust_solver("starter"),
            approaches,
            pitfalls,
            groups: Vec::new(),
        };
        let bench = top.take_section("bench", self.errors);
        problem.teaching.bench = bench.map(|section| teaching::bench(&section, self.errors));
        let trace = top.take_section("trace", self.errors);
        problem.teaching.trace =
            trace.and_then(|section| teaching::trace(section, &problem, self.errors));
        Some(problem)
    }

    fn limits(
        &mut self,
        section: Option<Section>,
        default: Limits,
        most_output_kib: u64,
    ) -> Limits {
        let Some(section) = section else { return default };
        let table: LimitsTable = section.read(self.errors);
        let mut within = |key, value: Option<u64>, least: u64, most: u64| {
            if value.is_some_and(|value| value < least || value > most) {
                let message = format!("`{key}` must be from {least} to {most}");
                self.errors.push(section.error(key, message));
            }
            value
        };
        Limits {
            time_ms: within("time_ms", table.time_ms, 1, 3_600_000).unwrap_or(default.time_ms),
            time_allowance: table.time_allowance.unwrap_or(default.time_allowance),
            memory_mib: within("memory_mib", table.memory_mib, 8, 65_536)
                .unwrap_or(default.memory_mib),
            output_kib: within("output_kib", table.output_kib, 0, most_output_kib)
                .unwrap_or(default.output_kib),
            output_grows: default.output_grows && table.output_kib.is_none(),
            compile_ms: within("compile_ms", table.compile_ms, 1000, 3_600_000)
                .unwrap_or(default.compile_ms),
        }
    }

    /// The files in one of the problem's folders that are called `stem`, in any language. Rust's is first.
    fn sources(&mut self, folder: &str, stem: &str) -> Option<Vec<SourceSet>> {
        let names = self.keep(self.kit.entries(self.label(folder).trim_end_matches('/')))?;
        let rank = |name: &String| {
            let (_, language) = self.languages.split(name).filter(|(found, _)| *found == stem)?;
            let rank = self.languages.all().iter().position(|known| known.id == language.id);
            Some((rank, self.label(&format!("{folder}{name}"))))
        };
        let mut labels: Vec<_> = names.iter().filter_map(rank).collect();
        labels.sort();
        labels.iter().map(|(_, label)| self.keep(self.kit.source(label))).collect()
    }

    /// The one program called `stem` beside problem.toml, in any language.
    pub(super) fn program(&mut self, stem: &str) -> Option<SourceSet> {
        let mut sources = self.sources("", stem)?;
        if sources.len() > 1 {
            let both = listed(sources.iter().map(SourceSet::label), "and");
            let diagnostic = Diagnostic::new(format!("there is more than one {stem}: {both}"));
            self.errors.push(diagnostic.in_file(sources[1].label()).help("keep one"));
        }
        sources.pop()
    }

    /// Its name, its source and that source's translations.
    fn solver(
        &mut self,
        section: &Section,
        folder: &str,
        name: Option<String>,
    ) -> Option<(String, SourceSet, Vec<SourceSet>)> {
        let plain = |name: &String| !name.is_empty() && !name.contains(['/', '\\', '.']);
        let Some(name) = name.filter(plain) else {
            let message =
                format!("`name` must be that of a file in {folder}/, without its extension");
            self.errors.push(section.error("name", message));
            return None;
        };
        let mut sources = self.sources(&format!("{folder}/"), &name)?.into_iter().peekable();
        let file = sources.next_if(|first| files::stem(first.label(), "rs").is_some());
        let in_rust = self.folder_or(&format!("{folder}/{name}"), file);
        let Some(source) = in_rust.or_else(|| sources.next()) else {
            let label = self.label(&format!("{folder}/{name}.rs"));
            let diagnostic = section.error("name", format!("{label} does not exist"));
            self.errors.push(diagnostic.help("write it, in any language, or remove this entry"));
            return None;
        };
        Some((name, source, sources.collect()))
    }

    fn approach(&mut self, section: &Section) -> Option<Approach> {
        let ApproachTable { name, title, idea, tradeoff, time, space } = section.read(self.errors);
        let (name, source, translations) = self.solver(section, "approaches", name)?;
        let title = title.unwrap_or_else(|| title_of(&name));
        let about = About { title, idea, tradeoff, time, space };
        Some(Approach { name, about, source, translations })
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
