//! The commands that students run, apart from `check`.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use super::arguments::{Explain, Run, Stress, Subject};
use super::input;
use super::session::Session;
use crate::authoring::add::{self, NewCase};
use crate::blob::Blob;
use crate::build::Built;
use crate::cancel::Cancel;
use crate::check::{self, Submission};
use crate::doctor::{self, Finding, Installed};
use crate::error::{Diagnostic, Error, Result};
use crate::explain::{self, Reach, StressReport};
use crate::judging::{Engine, Judge, Judgement};
use crate::kit::languages::Languages;
use crate::kit::solutions::{self, Index, SolutionFile};
use crate::kit::{Data, Kit, OWN_GROUP, Problem, files};
use crate::report::explanation::{self, Fix};
use crate::report::{self, json, terminal};

pub fn solution(
    kit: &Kit,
    index: &Index,
    problem: &Problem,
    named: Option<SolutionFile>,
) -> Result<SolutionFile> {
    let found = if named.is_some() { named } else { index.find(&problem.slug)? };
    found.ok_or_else(|| {
        let file = crate::practice::starter_label(problem, problem.usual_language());
        let help = format!("`judge start {}` writes a starter in {file}", problem.slug);
        let none = Diagnostic::new(format!("{} has no solution yet", problem.slug)).help(help);
        let strays = solutions::strays(kit).unwrap_or_default().into_iter();
        let near = strays.filter(|stray| stray.slug == Some(&problem.slug));
        Error::input([none].into_iter().chain(near.map(|stray| stray.warning)).collect())
    })
}

pub(super) fn open(
    session: &mut Session,
    kit: &Kit,
    subject: &Subject,
) -> Result<(Problem, Submission)> {
    let problem = Problem::load(kit, kit.resolve(&subject.problem)?)?;
    let named = subject.solution.as_deref().map(SolutionFile::at);
    let file = solution(kit, &Index::read(kit), &problem, named)?;
    session.warn(file.warnings());
    Ok((problem, Submission::read(file)?))
}

pub fn run(session: &mut Session, arguments: &Run) -> Result<()> {
    let kit = session.kit()?;
    let (problem, submission) = open(session, &kit, &arguments.subject)?;
    let input = input::read(&problem, &arguments.values, arguments.input.as_deref())?;
    let judgement = check::run(&Judge::new(&session.engine()?, &problem), &submission, input)?;
    show_run(session, &judgement);
    session.json(&json::results(&[judgement]));
    Ok(())
}

pub(super) fn show_run(session: &mut Session, judgement: &Judgement) {
    session.show(|page| terminal::run(page, judgement));
    session.record(judgement);
}

pub fn stress(session: &mut Session, arguments: &Stress) -> Result<()> {
    let kit = session.kit()?;
    let (problem, submission) = open(session, &kit, &arguments.subject)?;
    let count = arguments.count as usize;
    let reach = if arguments.exhaustive { Reach::Exhaustive } else { Reach::Count(count) };
    reach.candidates(&problem)?;
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000);
    let is_cancelled = session.cancellation();
    let machine = session.engine()?;
    let engine =
        machine.for_work(Cancel::when(&is_cancelled), |progress| machine.pass_on(progress));
    let judge = Judge::new(&engine, &problem);
    judge.reference()?;
    let solver = match submission.build(&judge, || judge.build_all())?.0 {
        Built::Ready(solver) => solver,
        Built::Rejected(error) => {
            let judgement = submission.rejected(&judge, error, &[]);
            show_run(session, &judgement);
            let report = StressReport { seed, ..StressReport::default() };
            session.json(&json::stress(&judgement, &report, None));
            return Ok(());
        }
    };
    let report = explain::stress(&judge, &solver, reach, seed)?;
    let found =
        report.counterexample.as_ref().and_then(|found| found.details().next()?.trial.clone());
    let wanted = found.filter(|_| arguments.save);
    let saved = wanted.map(|trial| save(&engine, &kit, &problem.slug, trial.input));
    let (id, note) =
        saved.and_then(|saved| saved.map_err(|error| session.fail(error)).ok()).unzip();
    let subject = solver.unjudged(&[]);
    let invocation = session.invocation(arguments.subject.solution.is_some());
    session.show(|page| {
        terminal::stress(page, &subject, &report, reach, note.as_deref(), &invocation)
    });
    session.reject_unless(report.counterexample.is_none());
    session.json(&json::stress(&subject, &report, id.as_deref()));
    Ok(())
}

/// Keeps a counterexample as a case. Returns the case's id, and a sentence about it.
fn save(engine: &Engine, kit: &Kit, slug: &str, input: Blob) -> Result<(String, String)> {
    let _lock = files::lock(kit.root());
    let problem = add::load(kit, slug)?;
    let judge = Judge::new(engine, &problem);
    if let Some(id) = add::known_inputs(&judge, OWN_GROUP)?.remove(&input.digest()?) {
        return Ok((id.clone(), format!("This input is already the case {id}.")));
    }
    let case = NewCase { input: Data::written(input, None), expected: None, name: None, why: None };
    let mut added = add::add(kit, &judge, OWN_GROUP, false, &[case])?;
    let id = added.cases.swap_remove(0).id;
    let note = format!("Saved as the case {id} in {}; `judge check` now runs it.", added.file);
    Ok((id, note))
}

pub fn explain(session: &mut Session, arguments: &Explain) -> Result<()> {
    let kit = session.kit()?;
    let (problem, submission) = open(session, &kit, &arguments.subject)?;
    let is_cancelled = session.cancellation();
    let machine = session.engine()?;
    let engine =
        machine.for_work(Cancel::when(&is_cancelled), |progress| machine.pass_on(progress));
    let found = check::explain_solution(&engine, problem, &submission)?;
    let invocation = session.invocation(arguments.subject.solution.is_some());
    let fix = match (arguments.fix, arguments.key) {
        (true, _) => Fix::Shown,
        (false, Some(key)) => Fix::ByKey(key),
        (false, None) => Fix::ByCommand(&invocation),
    };
    session.show(|page| explanation::explanation(page, &found, fix));
    session.record(&found.judgement);
    session.json(&json::explanation(&found, arguments.fix));
    Ok(())
}

pub fn update(session: &mut Session, source: Option<&Path>) -> Result<()> {
    let update = crate::authoring::update::update(&session.kit()?, source)?;
    session.show(|page| report::authoring::update(page, &update));
    // The kit is read again, for its new revision.
    session.kit()?;
    session.json(&update);
    Ok(())
}

pub fn doctor(session: &mut Session) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Health {
        findings: Vec<Finding>,
        languages: Vec<Installed>,
    }
    let engine = session.engine_without_notice()?;
    let findings = doctor::examine(&engine)?;
    // Outside a kit, this finds the built-in languages alone.
    let kit = Kit::find(session.common.kit.as_deref());
    let languages = kit.map_or_else(|_| Languages::built_in(), |kit| kit.languages().cloned())?;
    let languages = doctor::languages(&engine, &languages)?;
    session.show(|page| terminal::doctor(page, &findings, &languages));
    session.json(&Health { findings, languages });
    Ok(())
}
