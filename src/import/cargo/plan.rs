//! Writes the exercise as a draft, judges its reference and its starter, and moves it into the kit.

use super::code::{Code, CodeFile, TESTS};
use super::config::Config;
use super::manifest::Manifest;
use super::{Exercise, OptionalTests};
use crate::authoring::case_text::{lines, list, quoted};
use crate::authoring::verify::{ProblemReport, Role, SolverReport, VerifyOptions, verify};
use crate::error::{Diagnostic, Error, Result};
use crate::import::draft::{self, Draft};
use crate::import::notes::Notes;
use crate::import::package::{Package, joined};
use crate::import::runner::MEASURING_MS;
use crate::import::statement::Statement;
use crate::import::{
    Basis, GroupSummary, ImportOptions, Imported, ImportedSolver, Origin, TimeLimit,
};
use crate::judging::{Engine, Verdict, list_tests};
use crate::kit::formats::{FORMAT, Scoring};
use crate::kit::teaching::STATEMENT;
use crate::kit::{Group, Limits};

/// How much may be copied. A small zip can unpack to a great deal.
const MOST_MIB: u64 = 256;

pub struct Plan<'a> {
    pub package: &'a Package,
    pub slug: String,
    pub manifest: Manifest,
    pub config: Config,
    pub code: Code,
    pub statement: Statement,
    pub hints: Vec<String>,
}

/// A case's group, and its name there.
type Test = (String, String);

impl Plan<'_> {
    pub fn carry_out(
        &self,
        request: &ImportOptions,
        engine: &Engine,
        mut notes: Notes,
    ) -> Result<Imported> {
        self.check_size()?;
        let features = self.manifest.default_features();
        let draft = Draft::start(request.root, &self.slug)?;
        self.write(&draft)?;
        let limit_ms = request.time_ms.unwrap_or(MEASURING_MS);
        self.write_settings(&draft, &features, limit_ms)?;
        let (tests, report) = self.prove(&draft, engine).map_err(|error| self.blame(error))?;
        let optional_tests = self.optional_tests(&draft, engine, &tests)?;
        let time = self.time_limit(request, &report);
        self.write_settings(&draft, &features, time.ms)?;
        draft.load()?;
        draft.finish()?;
        self.warn(&report, &mut notes);
        let groups = tests.chunk_by(|a, b| a.0 == b.0).map(|tests| GroupSummary {
            name: tests[0].0.clone(),
            cases: tests.len(),
            points: tests.len() as f64,
            scoring: Scoring::Each,
            hidden: false,
        });
        let provided = self.code.provided.iter();
        notes.left_behind.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Imported {
            slug: self.slug.clone(),
            title: self.statement.title.clone(),
            version: "cargo",
            is_scoring: true,
            origin: Origin::Cargo(Exercise {
                crate_name: self.manifest.crate_name.clone(),
                features,
                allows_unsafe: self.unsafe_file().is_some(),
                hints: self.hints.len(),
                provided: provided.map(|file| self.own(&joined("provided", &file.name))).collect(),
                optional_tests,
            }),
            license: self.manifest.license.clone().unwrap_or_else(|| "unknown".to_owned()),
            credit: self.config.credit(&self.manifest.authors),
            time,
            memory_mib: Limits::default().memory_mib,
            output_kib: Limits::default().output_kib,
            validator: None,
            flags: None,
            statement: self.statement.origin.clone(),
            attachments: self.statement.files.iter().map(|(name, _)| self.own(name)).collect(),
            groups: groups.collect(),
            solvers: report.solvers.iter().map(|solver| self.imported(solver)).collect(),
            left_behind: notes.left_behind,
            warnings: [self.package.guesses.take_warnings(), notes.warnings].concat(),
        })
    }

    fn own(&self, file: &str) -> String {
        format!("problems/{}/{file}", self.slug)
    }

    /// Each file that is copied as it is: its name in the kit, and in the exercise.
    fn copies(&self) -> impl Iterator<Item = (String, String)> {
        let data = self.code.test_data.iter();
        let data = data.map(|name| (format!("cases/{}/{name}", self.slug), joined(TESTS, name)));
        data.chain(self.statement.files.iter().map(|(name, path)| (self.own(name), path.clone())))
    }

    fn check_size(&self) -> Result<(), Diagnostic> {
        let sizes = self.copies().map(|(_, path)| self.package.size(&path));
        if sizes.fold(0, u64::saturating_add) >> 20 < MOST_MIB {
            return Ok(());
        }
        let message = format!("its tests' data and its pictures take more than {MOST_MIB} MiB");
        Err(self.package.error("", message).help("remove the largest files"))
    }

    fn write(&self, draft: &Draft) -> Result<()> {
        self.copies().try_for_each(|(label, path)| draft.copy(&label, self.package, &path))?;
        for (label, file) in self.code.placed(&self.slug) {
            draft.write(&label, &file.text)?;
        }
        draft.write(&self.own(STATEMENT), &self.statement.markdown)
    }

    fn write_settings(&self, draft: &Draft, features: &[String], time_ms: u64) -> Result<()> {
        let hints: String = self.hints.iter().map(|one| format!("  {},\n", quoted(one))).collect();
        let why_unsafe = "[]  # the exercise's own code uses `unsafe`";
        let top = lines([
            ("format", Some(FORMAT.to_string())),
            ("kind", Some(quoted("tests"))),
            ("title", Some(quoted(&self.statement.title))),
            ("crate", Some(quoted(&self.manifest.crate_name))),
            ("features", (!features.is_empty()).then(|| list(features))),
            ("forbid", self.unsafe_file().map(|_| why_unsafe.to_owned())),
            ("source", self.config.source_url.as_deref().map(quoted)),
            ("license", self.manifest.license.as_deref().map(quoted)),
            ("credit", self.config.credit(&self.manifest.authors).as_deref().map(quoted)),
            ("hints", (!hints.is_empty()).then(|| format!("[\n{hints}]"))),
        ]);
        let text = format!("{}\n\n[limits]\ntime_ms = {time_ms}\n", top.join("\n"));
        draft.write(&self.own("problem.toml"), &text)
    }

    fn unsafe_file(&self) -> Option<&CodeFile> {
        let Code { starter, provided, reference, .. } = &self.code;
        starter.iter().chain(provided).chain(reference).find(|file| file.tokens().has_unsafe())
    }

    /// Refuses the exercise unless `verify` accepts its reference and rejects its starter.
    fn prove(&self, draft: &Draft, engine: &Engine) -> Result<(Vec<Test>, ProblemReport)> {
        let tests = tests_of(draft, engine)?;
        let options = VerifyOptions { with_mutants: false, languages: &[] };
        let report = verify(engine, &draft.kit()?, &draft.load()?, options)?;
        // A reference that fails is an error in `verify`. A starter need not even compile.
        let is_solved =
            |one: &&SolverReport| one.role == Role::Starter && one.verdict == Verdict::Accepted;
        if let Some(starter) = report.solvers.iter().find(is_solved) {
            let message = "the starter passes every test, so it would hand out the answer";
            let help = "keep a copy to give to `--reference`, and replace the bodies in src/ with `todo!()`";
            return Err(Diagnostic::new(message)
                .in_file(&self.root_of(starter).1.origin)
                .help(help)
                .into());
        }
        Ok((tests, report))
    }

    /// A solver's root file, and its name in the kit.
    fn root_of(&self, solver: &SolverReport) -> (String, &CodeFile) {
        let index = if solver.role == Role::Starter { 0 } else { self.code.starter.len() };
        self.code.placed(&self.slug).swap_remove(index)
    }

    fn imported(&self, solver: &SolverReport) -> ImportedSolver {
        let (file, root) = self.root_of(solver);
        let fault = if let Verdict::Failed(fault) = solver.verdict { Some(fault) } else { None };
        let submission = self.package.within(&root.origin).to_owned();
        ImportedSolver { submission, file, verdicts: Vec::from_iter(fault) }
    }

    /// The draft is removed after an error, so messages must name the exercise's files.
    fn blame(&self, error: Error) -> Error {
        let placed = self.code.placed(&self.slug);
        placed.iter().fold(error, |error, (label, file)| draft::renamed(error, label, &file.origin))
    }

    /// Tries each feature that the tests name, and sees which cases it adds.
    fn optional_tests(
        &self,
        draft: &Draft,
        engine: &Engine,
        usual: &[Test],
    ) -> Result<Vec<OptionalTests>> {
        let mut all = Vec::new();
        for feature in self.manifest.optional_features() {
            if !self.code.tests.iter().any(|file| file.text.contains(&quoted(feature))) {
                continue;
            }
            let features = self.manifest.features_with(feature);
            self.write_settings(draft, &features, MEASURING_MS)?;
            // If they cannot be listed, the feature is still reported.
            let tests = tests_of(draft, engine).unwrap_or_default().into_iter();
            let added = tests.filter(|test| !usual.contains(test));
            all.push(OptionalTests {
                feature: feature.clone(),
                tests: added.map(|(group, name)| format!("{group}/{name}")).collect(),
                setting: format!("features = {}", list(&features)),
            });
        }
        Ok(all)
    }

    fn time_limit(&self, request: &ImportOptions, report: &ProblemReport) -> TimeLimit {
        let usual = Limits::default().time_ms;
        let reference = report.solvers.iter().find(|solver| solver.role == Role::Reference);
        match (request.time_ms, reference.zip(report.suggested_time_ms)) {
            (Some(ms), _) => TimeLimit { ms, basis: Basis::Option },
            (None, Some((solver, ms))) if ms > usual => {
                let basis = Basis::Slowest(self.imported(solver).submission, solver.slowest_ms);
                TimeLimit { ms, basis }
            }
            _ => TimeLimit { ms: usual, basis: Basis::Default },
        }
    }

    fn warn(&self, report: &ProblemReport, notes: &mut Notes) {
        if let Some(file) = self.unsafe_file() {
            let warning = Diagnostic::new("this uses `unsafe`, so problem.toml has `forbid = []`");
            let help = "with `unsafe`, a solution could fake a test's result, so read the solutions that you grade";
            notes.warnings.push(warning.in_file(&file.origin).help(help));
        }
        if let Some(starter) = report.solvers.iter().find(|solver| !solver.compiles) {
            let help = "`judge verify` fails until it does; a body can be `todo!()`";
            let warning = Diagnostic::new("the starter does not compile").help(help);
            notes.warnings.push(warning.in_file(self.root_of(starter).0));
        }
        if report.solvers.iter().all(|solver| solver.role != Role::Reference) {
            let message =
                "there is no reference, so nothing shows that the tests can be passed here";
            let help = format!(
                "put a solution in {}, and run `judge verify {}`",
                self.own("reference.rs"),
                self.slug
            );
            notes.warnings.push(self.package.error("", message).help(help));
        }
    }
}

fn tests_of(draft: &Draft, engine: &Engine) -> Result<Vec<Test>> {
    let problem = draft.load()?;
    list_tests(engine, &problem)?;
    let named = |group: &Group| {
        let cases = group.cases.revealed().iter();
        Vec::from_iter(
            cases.map(|case| (group.name.clone(), case.name.clone().unwrap_or_default())),
        )
    };
    Ok(problem.groups.iter().flat_map(named).collect())
}
