//! The commands that students run, apart from `check`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::arguments::{Run, Stress, Subject};
use super::input;
use super::session::Session;
use crate::authoring::add::{self, NewCase};
use crate::check::{self, Submission};
use crate::error::{Diagnostic, Result};
use crate::judging::{Engine, Judgement, Oracle, Verdict};
use crate::kit::languages::Languages;
use crate::kit::solutions::{self, Index, SolutionFile, label_in};
use crate::kit::{Kit, OWN_GROUP, Problem, arguments, files};
use crate::report::json;
use crate::report::object::object;
use crate::report::{self, terminal};
use crate::search::{self, Reach, StressReport};
use crate::values::Value;

pub fn solution(
    kit: &Kit,
    index: &Index,
    problem: &Problem,
    named: Option<SolutionFile>,
) -> Result<SolutionFile> {
    let found = if named.is_some() { named } else { index.find(&problem.slug)? };
    found.ok_or_else(|| {
        let help = format!(
            "`judge start {}` writes a starter in {}",
            problem.slug,
            label_in(&problem.slug, problem.usual_language())
        );
        let mut error = crate::error::Error::from(
            Diagnostic::new(format!("{} has no solution yet", problem.slug)).help(help),
        );
        let is_near = |stray: &Diagnostic| {
            stray.help.as_ref().is_some_and(|help| {
                help.contains(&problem.slug)
                    || help.contains(&format!("solutions/{}.", problem.slug.replace('-', "_")))
            })
        };
        error
            .diagnostics
            .extend(solutions::strays(kit).unwrap_or_default().into_iter().filter(is_near));
        error
    })
}

fn open(session: &mut Session, kit: &Kit, subject: &Subject) -> Result<(Problem, Submission)> {
    let problem = Problem::load(kit, kit.resolve(&subject.problem)?)?;
    let file = solution(
        kit,
        &Index::read(kit),
        &problem,
        subject.solution.as_deref().map(SolutionFile::at),
    )?;
    session.warn(file.warning().into_iter().collect());
    Ok((problem, Submission::read(file)?))
}

pub fn run(session: &mut Session, arguments: &Run) -> Result<()> {
    let kit = session.kit()?;
    let (problem, submission) = open(session, &kit, &arguments.subject)?;
    let (values, file) = (&arguments.values, arguments.input.as_deref());
    let judgement = if problem.is_stdio() {
        let (text, _copy) = input::read(values, file)?;
        check::run_program(&Oracle::new(&session.engine()?, &problem), &submission, text)?
    } else {
        input::refuse_file(&problem, file)?;
        let input = arguments::parse(&problem.signature, values)?;
        problem.check_bounds(&input)?;
        check::run(&Oracle::new(&session.engine()?, &problem), &submission, input)?
    };
    session.show(|page| terminal::run(page, &judgement));
    session.record(&judgement);
    session.json(&json::results(&[judgement]));
    Ok(())
}

pub fn stress(session: &mut Session, arguments: &Stress) -> Result<()> {
    let kit = session.kit()?;
    let (problem, submission) = open(session, &kit, &arguments.subject)?;
    let help = "`judge run` compares your output with the reference's, on an input of your own";
    problem.needs_a_function("it has no bounds to make inputs from", help)?;
    let reach = if arguments.exhaustive {
        Reach::Exhaustive
    } else {
        Reach::Count(arguments.count as usize)
    };
    reach.candidates(&problem)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let engine = session.engine()?;
    let oracle = Oracle::new(&engine, &problem);
    // Asking for no answers fails if there is no reference to give any.
    let contestant = match submission
        .enter(&oracle, || oracle.build_all().and_then(|()| oracle.answers(&[])))?
        .0
    {
        Ok(contestant) => contestant,
        Err(error) => {
            let judgement = submission.compile_error(&oracle, error, &[], false);
            session.show(|page| terminal::run(page, &judgement));
            session.record(&judgement);
            session.json(&json::stress(
                &judgement,
                &StressReport { seed, ..StressReport::default() },
                None,
            ));
            return Ok(());
        }
    };
    let report = search::stress(&contestant, reach, seed)?;
    let found = report
        .counterexample
        .as_ref()
        .and_then(|judgement| judgement.cases.first()?.detail.as_ref()?.input.clone());
    let saved =
        found.filter(|_| arguments.save).map(|input| save(&engine, &kit, &problem.slug, input));
    let (id, note) =
        saved.and_then(|saved| saved.map_err(|error| session.fail(error)).ok()).unzip();
    let subject = Judgement::blank(
        &problem,
        oracle.limits,
        Some(&contestant.source.label),
        Verdict::Accepted,
    );
    let invocation = session.invocation(arguments.subject.solution.is_some());
    session.show(|page| {
        terminal::stress(page, &subject, &report, reach, note.as_deref(), &invocation)
    });
    session.reject_unless(report.counterexample.is_none());
    session.json(&json::stress(&subject, &report, id.as_deref()));
    Ok(())
}

/// Keeps a counterexample as a case. Returns the case's id, and a sentence about it.
fn save(engine: &Engine, kit: &Kit, slug: &str, input: Value) -> Result<(String, String)> {
    let _lock = files::lock(kit.root());
    let problem = add::load(kit, slug)?;
    let oracle = Oracle::new(engine, &problem);
    if let Some(id) = add::known_inputs(&oracle, OWN_GROUP).remove(&oracle.encode_input(&input)) {
        return Ok((id.clone(), format!("This input is already the case {id}.")));
    }
    let mut added =
        add::add(kit, &oracle, OWN_GROUP, false, &[NewCase::typed(input, None, None, None)])?;
    let (id, ..) = added.cases.swap_remove(0);
    Ok((
        id.clone(),
        format!("Saved as the case {id} in {}; `judge check` now runs it.", added.file),
    ))
}

pub fn update(session: &mut Session, source: Option<&Path>) -> Result<()> {
    let update = crate::authoring::update::update(&session.kit()?, source)?;
    session.show(|page| report::authoring::update(page, &update));
    // The kit is read again, for its new revision.
    session.kit()?;
    let kept: Vec<_> =
        update.kept.iter().map(|(file, copy)| object! { file: file, copy: copy }).collect();
    session.json(&object! { added: &update.added, changed: &update.changed, removed: &update.removed, kept: kept });
    Ok(())
}

pub fn doctor(session: &mut Session) -> Result<()> {
    let engine = session.engine_without_notice()?;
    let findings = crate::doctor::examine(&engine)?;
    // Outside a kit, this finds the built-in languages alone.
    let kit = Kit::find(session.common.kit.as_deref());
    let languages = kit.map_or_else(|_| Languages::built_in(), |kit| kit.languages().cloned())?;
    let languages = crate::doctor::languages(&engine, &languages)?;
    session.show(|page| terminal::doctor(page, &findings, &languages));
    session.json(&object! { findings: findings, languages: languages });
    Ok(())
}
