//! The commands of the practice kit.

mod arguments;
mod reading;
mod study;
pub(super) mod watch;

use std::path::Path;

use clap::CommandFactory;

pub use arguments::Command;

use super::arguments::{Arguments, Format};
use super::console;
use super::session::Session;
use crate::authoring::bundle;
use crate::error::{Diagnostic, Result};
use crate::judging::{Judgement, Verdict};
use crate::kit::{Kit, Problem};
use crate::practice::{self, Material, Progress, Track};
use crate::report::practice::json;
use crate::report::practice::track::{self as show, Stage};
use crate::report::{Invocation, Page};
use arguments::Topic;

pub fn run(session: &mut Session, command: Command) -> Result<()> {
    let has_no_result =
        matches!(command, Command::Watch(_) | Command::Serve { .. } | Command::Completions { .. });
    if has_no_result && session.common.format == Format::Json {
        return Err(Diagnostic::new("this command has no result to give as JSON")
            .help("leave out `--format`")
            .into());
    }
    match command {
        Command::Init { dir } => init(session, &dir),
        Command::List => list(session),
        Command::Start { topic, reset, language } => {
            start(session, &topic, language.as_deref(), reset)
        }
        Command::Show(topic) => reading::show(session, &topic),
        Command::Hint { topic, number } => reading::hint(session, &topic, number.map(usize::from)),
        Command::Lesson(arguments) => reading::lesson(session, &arguments),
        Command::Quiz(arguments) => reading::quiz(session, &arguments),
        Command::Watch(topic) => watch::watch(session, &topic),
        Command::Bench { topic, solution } => study::bench(session, &topic, solution.as_deref()),
        Command::Trace(arguments) => study::trace(session, arguments),
        Command::Serve { port } => serve(session, port),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "judge", &mut script);
            console::print(&String::from_utf8_lossy(&script))
        }
    }
}

/// A bare `judge`.
pub fn welcome(session: &mut Session) -> Result<()> {
    let invocation = session.invocation(false);
    match session.kit() {
        Ok(kit) => {
            let track = load_track(session, &kit);
            session.show(|page| show::welcome(page, &track, &invocation));
            session.json(&json::track(&track));
        }
        Err(error) if session.common.kit.is_some() || !session.is_only_for_a_person() => {
            return Err(error);
        }
        Err(_) => session.show(|page| show::no_kit(page, &invocation)),
    }
    Ok(())
}

fn load_track(session: &mut Session, kit: &Kit) -> Track {
    let track = Track::load(kit);
    session.warn(track.warning.iter().cloned().collect());
    track
}

/// The problem that was named, or else the one that was last started or checked.
fn open(session: &mut Session, topic: &Topic) -> Result<(Kit, Problem)> {
    let kit = session.kit()?;
    let current = || Progress::load(&kit).0.current.filter(|slug| kit.slugs().contains(slug));
    let slug = match topic.problem.is_none().then(current).flatten() {
        Some(slug) => slug,
        None => named_or_next(&kit, topic)?,
    };
    let problem = Problem::load(&kit, &slug)?;
    Ok((kit, problem))
}

/// The problem that was named, or else the one to work on next.
fn named_or_next(kit: &Kit, topic: &Topic) -> Result<String> {
    if let Some(name) = &topic.problem {
        return kit.resolve(name).map(str::to_owned);
    }
    super::instructor::chosen_slugs(kit, &[], None)?;
    let slug = Track::load(kit).next().map(|next| next.card.slug.clone());
    Ok(slug.ok_or_else(|| {
        Diagnostic::new("every problem is solved").help("name one; `judge list` has them")
    })?)
}

fn advise(page: &mut Page, stage: Stage, kit: &Kit, problem: &Problem, invocation: &Invocation) {
    show::advice(page, stage, problem, Material::of(kit, problem), &Track::load(kit), invocation);
}

fn init(session: &mut Session, dir: &Path) -> Result<()> {
    let kit = bundle::init(dir)?;
    let track = Track::load(&kit);
    let invocation = Invocation { options: Vec::new(), ..session.invocation(false) };
    session.show(|page| show::made(page, &dir.display().to_string(), &track, &invocation));
    session.json(&json::track(&track));
    Ok(())
}

fn list(session: &mut Session) -> Result<()> {
    let kit = session.kit()?;
    let track = load_track(session, &kit);
    let invocation = session.invocation(false);
    session.show(|page| show::list(page, &track, &invocation));
    session.json(&json::track(&track));
    Ok(())
}

fn start(session: &mut Session, topic: &Topic, language: Option<&str>, reset: bool) -> Result<()> {
    let kit = session.kit()?;
    if reset && topic.problem.is_none() {
        return Err(Diagnostic::new("`--reset` needs a problem's name")
            .help("write `judge start PROBLEM --reset`")
            .into());
    }
    let problem = Problem::load(&kit, &named_or_next(&kit, topic)?)?;
    let started = practice::start(&kit, &problem, language, reset)?;
    let invocation = session.invocation(false);
    session.warn(started.warning.iter().cloned().collect());
    session.show(|page| show::started(page, &problem, &started, language, &invocation));
    session.json(&json::started(&problem, &started));
    Ok(())
}

fn serve(session: &mut Session, port: u16) -> Result<()> {
    let kit = session.kit()?;
    let server = crate::web::Server::bind(port)?;
    console::print(&format!("{}\n", server.address()))?;
    // Warn now of anything that would stop a run or weaken the sandbox, not at the first click.
    if let Err(error) = session.engine() {
        session.warn(error.diagnostics);
    }
    console::aside("Open that address in your browser. Ctrl-C stops the server.\n");
    server.run(kit.root(), session.settings()?, session.invocation(false))
}

/// Makes a result lead with the case that failed last time, or says that it passes now.
pub(super) fn follow_last_failure(
    session: &mut Session,
    last: &Progress,
    judgement: &mut Judgement,
) {
    judgement.followed = last.of(&judgement.slug).failing;
    let followed =
        judgement.cases.iter().find(|case| Some(&case.id) == judgement.followed.as_ref());
    if let Some(case) = followed
        .filter(|case| case.verdict == Verdict::Accepted && judgement.verdict != Verdict::Accepted)
    {
        session.show(|page| show::fixed(page, &case.id));
    }
}

/// Whether the case that failed last time is another than the first to fail now.
pub(super) fn follows_another(last: &Progress, so_far: &Judgement) -> bool {
    let last = last.of(&so_far.slug).failing;
    last.is_some_and(|id| so_far.first_failure().is_none_or(|case| case.id != id))
}

/// Records a failure that is shown early, since a save may cancel the check before it ends.
pub(super) fn note_first_failure(kit: &Kit, so_far: &Judgement) {
    let id = so_far.first_failure().map(|case| case.id.clone());
    Progress::change(kit, &so_far.slug, |record| record.failing = id);
}

/// Records a whole check of the learner's own solution.
pub(super) fn after_check(
    session: &mut Session,
    kit: &Kit,
    problem: &Problem,
    judgement: &Judgement,
    is_alone: bool,
    advises: bool,
) {
    let save = if is_alone { Progress::work_on } else { Progress::change };
    let (_, warning) =
        save(kit, &problem.slug, |record: &mut practice::Record| record.checked(judgement));
    // A read-only kit cannot save progress, which is not worth a warning.
    session.warn(warning.filter(|_| console::is_writable(kit.root())).into_iter().collect());
    if let Some(stage) = Stage::after(judgement).filter(|_| is_alone && advises) {
        let invocation = session.invocation(false);
        session.show(|page| advise(page, stage, kit, problem, &invocation));
    }
}
