//! The commands that instructors run.

use std::io::Read;
use std::path::Path;

use super::arguments::{AddCase, Export, New, Verify};
use super::input;
use super::session::Session;
use crate::authoring::add::{self, NewCase, NewSeries};
use crate::authoring::{self, MANIFEST, case_lines, scaffold};
use crate::error::{Blame, Context, Diagnostic, Error, Result};
use crate::judging::Judge;
use crate::kit::starter::Wanted;
use crate::kit::types::Types;
use crate::kit::{Data, Given, Kit, OWN_GROUP, Problem, Series, Source, files, text};
use crate::report;
use crate::report::json;

const DEFAULT_GROUP: &str = "extra";

/// The problems that were named, or an assignment's, or all of them. Never none.
pub(super) fn chosen_slugs(
    kit: &Kit,
    named: &[String],
    assignment: Option<&str>,
) -> Result<Vec<String>> {
    match (named, assignment, kit.slugs()) {
        (_, Some(name), _) => Ok(kit.assignment(name)?.slugs),
        ([], _, []) => {
            Err(Diagnostic::new("this kit has no problems").help("`judge new` makes one").into())
        }
        ([], _, all) => Ok(all.to_vec()),
        _ => named.iter().map(|name| kit.resolve(name).map(str::to_owned)).collect(),
    }
}

pub fn new(session: &mut Session, arguments: &New) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Made<'a> {
        problem: &'a str,
        files: &'a [String],
    }
    let root = session.root_for_new_problem();
    let slug = arguments.slug.as_str();
    let made = match &arguments.signature {
        Some(signature) => {
            let types = arguments.types.as_deref().map(read_types).transpose()?.unwrap_or_default();
            match Wanted::by(signature, &types.into())? {
                Wanted::Function(signature) => scaffold::create(&root, slug, &signature)?,
                class => scaffold::create_class_from(&root, slug, &class)?,
            }
        }
        None if arguments.class => scaffold::create_class(&root, slug)?,
        None if arguments.tests => scaffold::create_tests(&root, slug)?,
        None => scaffold::create_stdio(&root, slug, arguments.language.as_deref())?,
    };
    let invocation = session.invocation(false);
    session.show(|page| report::authoring::scaffold(page, slug, &made, &invocation));
    session.json(&Made { problem: slug, files: &made.files });
    Ok(())
}

fn read_types(path: &Path) -> Result<Types> {
    let label = path.display().to_string();
    let text = text::read(path, &label, text::Kind::Source)?;
    Ok(Types::read(Source { label, text })?)
}

pub(super) fn add_case(session: &mut Session, arguments: AddCase) -> Result<()> {
    let kit = session.kit()?;
    let lines = arguments.from.as_deref().map(read_lines).transpose()?;
    let _lock = files::lock(kit.root());
    let problem = add::load(&kit, kit.resolve(&arguments.problem)?)?;
    let notation = problem.notation();
    let usual = if kit.path(MANIFEST).exists() { OWN_GROUP } else { DEFAULT_GROUP };
    let group =
        arguments.group.as_deref().map_or(usual, |name| files::stem(name, "toml").unwrap_or(name));
    let AddCase { hidden, name, why, .. } = arguments;
    let added = if let Some(generator) = arguments.generator {
        let series = Series {
            generator: problem.generator_named(Some(&generator))?,
            name: Some(generator),
            size: arguments.size.map(|size| size as usize),
            random: arguments.random.into(),
            seed: arguments.seed as u64,
            ..Series::default()
        };
        let case = NewSeries { series, name, why };
        add::add_series(&kit, &Judge::new(&session.engine()?, &problem), group, hidden, case)?
    } else {
        let cases = match lines {
            Some((label, text)) => case_lines::read(notation, &label, text)?,
            None => {
                let input = input::read(&problem, &arguments.values, arguments.input.as_deref())?;
                let expected = arguments
                    .expected
                    .map(|text| notation.read_answer(Given::Words(&[text]), input.in_memory()));
                let expected = expected.transpose()?.map(|bytes| Data::written(bytes, None));
                vec![NewCase { input, expected, name, why }]
            }
        };
        add::add(&kit, &Judge::new(&session.engine()?, &problem), group, hidden, &cases)?
    };
    session.show(|page| report::authoring::added(page, &added));
    // The kit is read again, for its new revision.
    session.kit()?;
    session.json(&added);
    Ok(())
}

/// A file's name and text.
fn read_lines(path: &Path) -> Result<(String, String)> {
    let kind = text::Kind::Data;
    if path != "-" {
        let label = path.display().to_string();
        return Ok((label.clone(), text::read(path, &label, kind)?));
    }
    let label = "standard input";
    let mut bytes = Vec::new();
    let mut input = std::io::stdin().take(kind.most_bytes() + 1);
    input.read_to_end(&mut bytes).doing("read standard input")?;
    Ok((label.to_owned(), text::decode(&bytes, label, kind)?))
}

pub fn verify(session: &mut Session, arguments: &Verify) -> Result<()> {
    let kit = session.kit()?;
    let slugs = chosen_slugs(&kit, &arguments.problems, arguments.assignment.as_deref())?;
    if arguments.problems.is_empty() && arguments.assignment.is_none() {
        session.warn(authoring::verify::orphan_cases(&kit));
        for error in kit.assignments()?.iter().filter_map(|name| kit.assignment(name).err()) {
            session.fail(error);
        }
    }
    let named = arguments.language.iter().map(|name| Ok(kit.languages()?.named(name)?.clone()));
    let languages = named.collect::<Result<Vec<_>>>()?;
    let wanted =
        authoring::verify::VerifyOptions { with_mutants: arguments.mutants, languages: &languages };
    let engine = session.engine()?;
    let invocation = session.invocation(false);
    let is_ci =
        std::env::var_os("CI").is_some_and(|set| !["", "0", "false"].iter().any(|off| set == *off));
    let mut reports = Vec::new();
    for slug in slugs {
        let report = Problem::load(&kit, &slug)
            .and_then(|problem| authoring::verify::verify(&engine, &kit, &problem, wanted));
        let Ok(report) = report.map_err(|error| session.fail(error)) else { continue };
        session.show(|page| report::verify::problem(page, &report, &invocation));
        session.reject_unless(report.is_sound());
        let diagnostics = report.skipped.iter().map(|one| one.diagnostic()).collect();
        // In CI a skipped solver is an error, since nobody reads the log of a job that passes.
        if is_ci && !report.skipped.is_empty() {
            session.fail(Error { blame: Blame::Judge, diagnostics });
        } else {
            session.warn(diagnostics);
        }
        reports.push(report);
    }
    session.json(&json::verify(&reports));
    Ok(())
}

pub fn export(session: &mut Session, arguments: &Export) -> Result<()> {
    let kit = session.kit()?;
    let slugs = chosen_slugs(&kit, &[], arguments.assignment.as_deref())?;
    let assignments = match &arguments.assignment {
        Some(name) => vec![files::stem(name, "toml").unwrap_or(name).to_owned()],
        None => kit.assignments()?,
    };
    let contents = authoring::export::ExportOptions {
        slugs: &slugs,
        assignments: &assignments,
        with_reference: arguments.with_reference || arguments.with_lessons,
        with_lessons: arguments.with_lessons,
    };
    let handout = authoring::export::export(&session.engine()?, &kit, &arguments.dir, &contents)?;
    session.show(|page| {
        report::authoring::handout(page, &arguments.dir.display().to_string(), &slugs, &handout)
    });
    session.warn(handout.warnings.clone());
    session.json(&handout);
    Ok(())
}
