//! `judge check`: which solutions to judge, and where they come from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::arguments::{Check, Format};
use super::early::{self, EarlyReport};
use super::session::Session;
use super::student::solution;
use super::{practice, reports};
use crate::cancel::Cancel;
use crate::check::{self, Event, Request, Target};
use crate::error::{Diagnostic, Error, Result};
use crate::grading::StudentFolder;
use crate::judging::{GiveUp, Judgement, Verdict};
use crate::kit::solutions::{self, SolutionFile, SolutionText, usual_label};
use crate::kit::{Kit, Problem, files, project};
use crate::practice::Progress;
use crate::report::{Invocation, debugging, explanation, terminal};
use crate::words::listed;

/// A problem to judge, and the file that the user named for it.
struct Wanted {
    slug: String,
    named_file: Option<SolutionFile>,
}

/// The same, once the problem is loaded and its solution is looked for.
struct Work {
    problem: Problem,
    file: Option<SolutionFile>,
    is_named: bool,
}

pub fn check(session: &mut Session, arguments: &Check) -> Result<()> {
    let started = Instant::now();
    let deadline = arguments.deadline.map(|seconds| Duration::from_secs(seconds.into()));
    reports::check_destinations(&arguments.report)?;
    session.gradescope.visibility = arguments.hidden_visibility;
    session.destinations.clone_from(&arguments.report);
    let kit = session.kit()?;
    let mut targets = targets(&kit, arguments)?;
    let slugs: Vec<String> = targets.iter().map(|target| target.slug.clone()).collect();
    let open = |dir| StudentFolder::open(&kit, &slugs, dir);
    let folder = arguments.solutions.as_deref().map(open).transpose()?;
    let index = solutions::Index::read(&kit);
    let find =
        |slug: &str| folder.as_ref().map_or_else(|| index.find(slug), |folder| folder.find(slug));
    if targets.iter().all(|target| target.named_file.is_none()) {
        session.solutions_root = Some(arguments.solutions.clone().unwrap_or(kit.root().to_owned()));
    }
    let takes_all = arguments.targets.is_empty() && arguments.solution.is_none();
    match &folder {
        Some(folder) => session.warn(folder.notes.clone()),
        None if takes_all => {
            session.warn(solutions::strays(&kit)?.into_iter().map(|stray| stray.warning).collect())
        }
        None => {}
    }
    // A report that CI reads must show a zero for a solution that is not there.
    let is_for_ci = folder.is_some()
        || !arguments.report.is_empty()
        || !matches!(session.common.format, Format::Human | Format::Json);
    let is_solved = |target: &Wanted| !matches!(find(&target.slug), Ok(None));
    if takes_all && !arguments.all && arguments.assignment.is_none() {
        if targets.iter().any(is_solved) {
            targets.retain(is_solved);
        } else if !is_for_ci {
            let first = &kit.track()[0].slug;
            let help = format!("`judge start {first}` writes a starter in {}", usual_label(first));
            let message = "there is nothing to judge: no problem has a solution yet";
            return Err(Diagnostic::new(message).help(help).into());
        }
    }
    let mut work: Vec<Work> = Vec::new();
    let mut seen = HashSet::new();
    for Wanted { slug, named_file } in targets {
        let is_named = named_file.is_some();
        let load = || -> Result<Work> {
            let problem = Problem::load(&kit, &slug)?;
            let file = if !is_named && (takes_all || is_for_ci) {
                find(&slug)?
            } else {
                Some(solution(&kit, &index, &problem, named_file)?)
            };
            Ok(Work { problem, file, is_named })
        };
        let is_new = |one: &Work| {
            let path =
                one.file.as_ref().map(|file| file.path.canonicalize().unwrap_or(file.path.clone()));
            seen.insert((one.problem.slug.clone(), path))
        };
        work.extend(load().map_err(|error| session.fail(error)).ok().filter(is_new));
    }
    if let Some(choice) = &arguments.case {
        let outcomes: Vec<_> = work
            .iter()
            .map(|one| {
                if one.problem.tests().is_some() {
                    crate::judging::list_tests(&session.engine()?, &one.problem)?;
                }
                check::check_choice(choice, &one.problem, arguments.reveal)
            })
            .collect();
        let mut has_case = outcomes.iter().map(Result::is_ok);
        work.retain(|_| has_case.next() == Some(true));
        if work.is_empty() {
            return outcomes.into_iter().collect();
        }
    }
    if work.is_empty() {
        return Ok(());
    }
    let engine = if arguments.require_sandbox {
        session.confined_engine("`judge doctor` says how to fix it")?
    } else {
        session.engine()?
    };
    // Files copied from a student's folder were warned of with that folder's notes.
    let own_files = work.iter().filter_map(|one| one.file.as_ref()).filter(|file| !file.is_copy);
    session.warn(own_files.flat_map(SolutionFile::warnings).collect());
    let targets = work.iter().map(|Work { problem, file, .. }| Target {
        problem,
        solution: file.clone(),
        suite: None,
    });
    let request = Request {
        targets: targets.collect(),
        choice: arguments.case.as_deref(),
        reveal: arguments.reveal,
        is_graded: false,
        give_up: if session.is_only_for_a_person() {
            GiveUp::AfterThreeTimeouts
        } else if session.is_only_for_gradescope() {
            // Time-outs may take three quarters of the time, and each problem has an equal share.
            let all = deadline.map_or(Duration::from_secs(u32::MAX.into()), |time| time / 4 * 3);
            GiveUp::ToSaveTime(all / work.len() as u32)
        } else {
            GiveUp::Never
        },
        jobs: engine.settings.jobs,
    };
    let mut judgements = Vec::new();
    let titles = Vec::from_iter(work.iter().map(|one| one.problem.title.clone()));
    let report_from = |session: &mut Session, turn: usize, judgements: &[Judgement]| {
        session.gradescope.unfinished = titles[turn..].to_vec();
        session.report_so_far(judgements);
    };
    report_from(session, 0, &[]);
    let is_cancelled = session.cancellation();
    let is_overdue = || deadline.is_some_and(|time| started.elapsed() > time);
    let is_over = || is_cancelled() || is_overdue();
    // The report for staff, and that of one case, have more in them than an early one could.
    let is_live = session.is_live() && !arguments.reveal && arguments.case.is_none();
    let mut early: Option<EarlyReport> = None;
    let mut next = 0;
    let last_time = arguments.watched.then(|| Progress::load(&kit).0);
    check::check(&engine, &request, Cancel::when(&is_over), |event| match event {
        Event::Progress(progress) => engine.pass_on(progress),
        Event::FirstFailure(so_far) => {
            let invocation = invocation(session, arguments, work[next].is_named);
            // `watch` leads with last time's failure, and another should not flash up before it.
            let is_followed =
                last_time.as_ref().is_some_and(|last| practice::follows_another(last, so_far));
            let is_wanted = is_live && (early::is_slow(so_far) || !is_followed);
            if is_wanted && arguments.watched {
                practice::note_first_failure(&kit, so_far);
            }
            early = is_wanted.then(|| EarlyReport::start(session, so_far, invocation));
        }
        Event::Verdict(judgement) if judgement.verdict == Verdict::Accepted => {}
        Event::Verdict(judgement) => {
            early.iter_mut().for_each(|early| early.add_totals(session, judgement));
            session.progress.set_verdict(judgement.verdict_words());
        }
        Event::Finished(turn, Err(error)) => {
            next = turn + 1;
            early.take().and_then(|early| early.end(session));
            session.fail(error);
            report_from(session, turn + 1, &judgements);
        }
        Event::Finished(turn, Ok(outcome)) => {
            next = turn + 1;
            let shown = early.take().and_then(|early| early.end(session));
            let Work { problem, file, is_named } = &work[turn];
            let mut judgement = outcome.staff.unwrap_or(outcome.public);
            if let Some(last) = &last_time {
                practice::follow_last_failure(session, last, &mut judgement);
            }
            show(session, arguments, problem, &judgement, shown.as_ref(), *is_named);
            if arguments.case.is_some() && session.is_only_for_a_person() {
                help_to_debug(session, &kit, problem, file.as_ref(), &judgement);
            }
            let is_own = !is_named
                || file.as_ref().is_some_and(|file| file.is_found_in(&index, &problem.slug));
            if is_own && !is_for_ci && arguments.case.is_none() {
                let is_alone = work.len() == 1;
                let advises = !arguments.watched;
                practice::after_check(session, &kit, problem, &judgement, is_alone, advises);
            }
            judgements.push(judgement);
            report_from(session, turn + 1, &judgements);
        }
    });
    if is_overdue() && !session.gradescope.unfinished.is_empty() {
        let titles = listed(&session.gradescope.unfinished, "and");
        let error = Diagnostic::new(format!("the deadline passed with no result for {titles}"));
        session.fail(Error::judge(error.help("give it a longer `--deadline`")));
    }
    if judgements.len() > 1 {
        session.show(|page| terminal::total(page, &judgements));
    }
    session.judgements = judgements;
    Ok(())
}

fn invocation(session: &Session, arguments: &Check, is_named: bool) -> Invocation {
    let mut invocation = session.invocation(is_named);
    if let Some(dir) = &arguments.solutions {
        invocation.options.extend(["--solutions".to_owned(), dir.display().to_string()]);
    }
    invocation
}

/// `shown` is the judgement so far, if the start of the report is out already.
fn show(
    session: &mut Session,
    arguments: &Check,
    problem: &Problem,
    judgement: &Judgement,
    shown: Option<&Judgement>,
    is_named: bool,
) {
    let invocation = invocation(session, arguments, is_named);
    let advises =
        session.is_only_for_a_person() && !arguments.watched && arguments.solutions.is_none();
    session.show(|page| {
        match shown {
            Some(so_far) => terminal::findings(page, so_far, judgement, &invocation),
            None => terminal::check(page, judgement, &invocation),
        }
        if advises {
            explanation::pointer(page, problem, judgement, &invocation);
        }
    });
    session.record(judgement);
}

/// Shows the failing input whole, and a test for it. What is too long to show goes to a file.
fn help_to_debug(
    session: &mut Session,
    kit: &Kit,
    problem: &Problem,
    file: Option<&SolutionFile>,
    judgement: &Judgement,
) {
    let Some(case) = judgement.leading_failure().map(|index| &judgement.cases[index]) else {
        return;
    };
    let Some(detail) = case.detail() else { return };
    let rust = match file.map(SolutionFile::read) {
        Some(Ok(SolutionText::Source(sources))) => Some(sources),
        _ => None,
    };
    let rust = rust.filter(|sources| problem.language_of(sources).is_ok_and(|one| one.is_rust()));
    for aid in debugging::aids(problem, &case.id, detail, rust.as_ref().map(|one| &*one.main.text))
    {
        let label = format!(
            ".judge/cases/{}/{}.{}",
            problem.slug,
            case.id.replace('/', "-"),
            aid.extension
        );
        let path = aid.needs_a_file().then(|| kit.path(&label));
        let write = |path: &PathBuf| files::write_atomically(path, &aid.text.bytes()?);
        let here = std::env::current_dir().unwrap_or_default();
        let shown = path
            .as_ref()
            .map(|path| path.strip_prefix(&here).unwrap_or(path).display().to_string());
        match path.iter().try_for_each(write) {
            Ok(()) => session.show(|page| aid.show(page, judgement, shown.as_deref())),
            Err(error) => session.warn(error.diagnostics),
        }
    }
}

fn targets(kit: &Kit, arguments: &Check) -> Result<Vec<Wanted>> {
    let of_file = |path: &Path| {
        let slug = solutions::problem_of(kit, path)?.to_owned();
        Ok(Wanted { slug, named_file: Some(SolutionFile::at(path)) })
    };
    let is_file = |target: &str| {
        kit.slug_named(target).is_none()
            && (kit.languages().is_ok_and(|languages| languages.split(target).is_some())
                || (target.contains(['/', '.']) && Path::new(target).is_file())
                || project::is_project(Path::new(target)))
    };
    let of_argument = |target: &String| match is_file(target) {
        true => of_file(Path::new(target)),
        false => kit.resolve(target).map(|slug| Wanted {
            slug: slug.to_owned(),
            named_file: arguments.solution.as_deref().map(SolutionFile::at),
        }),
    };
    let slugs = match (&arguments.targets[..], &arguments.solution) {
        ([], Some(path)) => return Ok(vec![of_file(path)?]),
        ([first, rest @ ..], Some(_)) if is_file(first) || !rest.is_empty() => {
            return Err(Diagnostic::new("`--solution` goes with exactly one problem")
                .help("write `judge check PROBLEM --solution FILE`")
                .into());
        }
        ([_, ..], _) => return arguments.targets.iter().map(of_argument).collect(),
        ([], None) => super::instructor::chosen_slugs(kit, &[], arguments.assignment.as_deref())?,
    };
    Ok(slugs.into_iter().map(|slug| Wanted { slug, named_file: None }).collect())
}
