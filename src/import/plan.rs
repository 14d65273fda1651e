//! Writes the problem as a draft, runs its submissions, and moves it into the kit.

use super::data::Marking;
use super::draft::{self, Draft};
use super::metadata::Metadata;
use super::notes::Notes;
use super::package::{Package, joined};
use super::runner::{self, Basis, SubmissionRunner, TimeLimit};
use super::statement::Statement;
use super::submissions::ExampleSubmission;
use super::texts::TomlWriter;
use super::validator::Validator;
use super::{GroupSummary, ImportOptions, Imported, ImportedSolver};
use crate::error::{Error, Result};
use crate::judging::Engine;
use crate::kit::teaching::STATEMENT;
use crate::kit::{GROUP_FILE, MOST_CASES};
use crate::words::grouped;

/// How much may be written. A small zip can unpack to a great deal, and links can multiply a folder.
const MOST_GIB_FROM_ZIP: u64 = 4;
const MOST_GIB: u64 = 64;

pub struct Plan<'a> {
    pub package: &'a Package,
    pub slug: String,
    pub metadata: Metadata,
    pub validator: Option<Validator>,
    pub(super) marking: Marking<'a>,
    pub statement: Statement,
}

impl Plan<'_> {
    /// Each file that is copied as it is: its name in the kit, and in the package.
    fn copies(&self) -> impl Iterator<Item = (String, String)> {
        let cases = self.marking.groups.iter().flat_map(move |group| {
            group.cases.iter().flat_map(move |(name, case)| {
                ["in", "ans"].map(|end| {
                    (format!("cases/{}/{}/{name}.{end}", self.slug, group.name), case.file(end))
                })
            })
        });
        cases.chain(self.statement.files.iter().map(|(name, path)| (self.own(name), path.clone())))
    }

    fn own(&self, file: &str) -> String {
        format!("problems/{}/{file}", self.slug)
    }

    pub fn check_size(&self) -> Result<()> {
        let refuse =
            |message: String, help: &str| Err(self.package.error("", message).help(help).into());
        if self.marking.groups.iter().map(|group| group.cases.len()).sum::<usize>() > MOST_CASES {
            let most = grouped(MOST_CASES);
            let message = format!(
                "counting the cases that are copied between groups, this has more than {most} cases"
            );
            return refuse(message, "remove some");
        }
        let sizes = self.copies().map(|(_, path)| self.package.size(&path));
        match (sizes.fold(0, u64::saturating_add) >> 30, self.package.is_zipped()) {
            (MOST_GIB_FROM_ZIP.., true) => refuse(
                format!("this unpacks to more than {MOST_GIB_FROM_ZIP} GiB"),
                "if you trust it, unpack it yourself and import the folder",
            ),
            (MOST_GIB.., _) => {
                refuse(format!("this holds more than {MOST_GIB} GiB"), "remove its largest files")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn carry_out(
        &self,
        mut submissions: Vec<ExampleSubmission>,
        request: &ImportOptions,
        engine: &Engine,
        mut notes: Notes,
    ) -> Result<Imported> {
        let Self { metadata, marking, statement, .. } = self;
        let from_option = request.time_ms.map(|ms| TimeLimit { ms, basis: Basis::Option });
        let from_file =
            metadata.limits.time_ms.map(|(ms, file)| TimeLimit { ms, basis: Basis::File(file) });
        let given = from_option.or(from_file);
        let has_checker = self.validator.is_some();
        let handout = statement.handout();
        let writer =
            TomlWriter { title: &statement.title, metadata, marking, has_checker, handout };
        let draft = Draft::start(request.root, &self.slug)?;
        let problem_file = self.own("problem.toml");
        engine.report("Copying the cases", None);
        self.write(&draft, &writer)?;
        draft.write(&problem_file, &writer.problem(runner::MEASURING_MS, &[]))?;
        let problem = draft.load().map_err(|error| self.blame_package(error))?;
        let runner = SubmissionRunner { engine, problem: &problem, metadata, marking };
        let time = runner
            .run_all(&mut submissions, given, &mut notes)
            .map_err(|error| self.blame_package(error))?;
        for one in &submissions {
            draft.write(&self.own(&one.file()), &one.text)?;
        }
        draft.write(&problem_file, &writer.problem(time.ms, &submissions))?;
        draft.load()?;
        draft.finish()?;
        let total: f64 = marking.groups.iter().map(|group| group.points).sum();
        let scale = marking.scaled_to.map_or(1.0, |points| points / total);
        let groups = marking.groups.iter().map(|group| GroupSummary {
            name: group.name.clone(),
            cases: group.cases.len(),
            points: group.points * scale,
            scoring: group.scoring,
            hidden: group.hidden,
        });
        let solver = |one: ExampleSubmission| ImportedSolver {
            file: self.own(&one.file()),
            submission: one.path,
            verdicts: one.verdicts,
        };
        notes.left_behind.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(Imported {
            slug: self.slug.clone(),
            title: statement.title.clone(),
            version: metadata.version.name(),
            is_scoring: metadata.is_scoring,
            origin: super::Origin::Package,
            license: metadata.license.clone(),
            credit: metadata.credit.clone(),
            time,
            memory_mib: metadata.limits.memory_mib,
            output_kib: metadata.limits.output_kib,
            validator: self.validator.as_ref().map(|validator| validator.folder.clone()),
            flags: writer.shared_flags().map(<[_]>::to_vec),
            statement: statement.origin.clone(),
            attachments: statement.files.iter().map(|(name, _)| self.own(name)).collect(),
            groups: groups.collect(),
            solvers: submissions.into_iter().map(solver).collect(),
            left_behind: notes.left_behind,
            warnings: [self.package.guesses.take_warnings(), notes.warnings].concat(),
        })
    }

    /// Writes everything except problem.toml and the submissions, which depend on running them.
    fn write(&self, draft: &Draft, writer: &TomlWriter) -> Result<()> {
        self.copies().try_for_each(|(label, path)| draft.copy(&label, self.package, &path))?;
        for group in &self.marking.groups {
            let label = format!("cases/{}/{}/{GROUP_FILE}", self.slug, group.name);
            draft.write(&label, &writer.group(group))?;
        }
        if let Some(Validator { folder, files }) = &self.validator {
            for file in files {
                let text = self.metadata.constants.text(self.package, &joined(folder, file))?;
                draft.write(&self.own(&joined("checker", file)), &text)?;
            }
        }
        draft.write(&self.own(STATEMENT), &self.statement.markdown)
    }

    /// The draft is removed after an error, so paths in the checker are changed to the package's
    /// paths.
    fn blame_package(&self, error: Error) -> Error {
        let Some(validator) = &self.validator else { return error };
        draft::renamed(error, &self.own("checker"), &self.package.label(&validator.folder))
    }
}
